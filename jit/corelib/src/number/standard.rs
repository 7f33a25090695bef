//! The standard numeric formats that apply to every kind of number.

use super::digits::exponent_text;
use super::{Digits, MAX_PRECISION};

pub(super) fn format(mut number: Digits, letter: char, precision: Option<usize>) -> Option<String> {
    if precision.is_some_and(|precision| precision > MAX_PRECISION) {
        return None;
    }
    let precision = precision.map(|precision| precision as i32);
    let (places, e) = (precision.unwrap_or(2), if letter.is_lowercase() { 'e' } else { 'E' });
    let text = match letter.to_ascii_uppercase() {
        'F' => fixed(&mut number, places, false),
        'N' => fixed(&mut number, places, true),
        'P' => {
            number.shift(2);
            fixed(&mut number, places, true) + " %"
        }
        'C' => {
            let text = fixed(&mut number, places, true);
            return Some(if number.is_negative {
                format!("(¤{text})")
            } else {
                format!("¤{text}")
            });
        }
        'E' => {
            let count = precision.unwrap_or(6) + 1;
            number.round(count);
            mantissa(&number, count) + &exponent_text(e, number.exponent(), 3, true)
        }
        'G' | 'R' => {
            let all = number.count().max(number.point);
            let count = precision.filter(|&count| count != 0).unwrap_or(all);
            number.round(count);
            if number.point > count || number.exponent() < -4 {
                mantissa(&number, number.count()) + &exponent_text(e, number.exponent(), 2, true)
            } else {
                let places = (number.count() - number.point).max(0);
                fixed(&mut number, places, false)
            }
        }
        _ => return None,
    };
    Some(number.sign().to_owned() + &text)
}

fn fixed(number: &mut Digits, places: i32, has_groups: bool) -> String {
    number.round(number.point + places);
    let (mut text, point) = (String::new(), number.point);
    for power in (0..point.max(1)).rev() {
        text.push(number.at(point - 1 - power));
        text.extend((has_groups && power != 0 && power % 3 == 0).then_some(','));
    }
    text + if places > 0 { "." } else { "" } + &number.text(point..point + places)
}

fn mantissa(number: &Digits, count: i32) -> String {
    number.text(0..1) + if count > 1 { "." } else { "" } + &number.text(1..count)
}
