//! Custom numeric formats: pictures such as `#,##0.00;(#)`.

use super::Digits;
use super::digits::exponent_text;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// `0` is always shown, and `#` only where it is significant.
    Digit {
        is_required: bool,
    },
    Point,
    Comma,
    /// `%` or `‰`, with the places by which it moves the point.
    Factor(char, i32),
    Exponent {
        letter: char,
        width: usize,
        shows_plus: bool,
    },
    Literal(char),
    EndOfSection,
}

fn parse(format: &str) -> Vec<Part> {
    let (mut parts, mut rest) = (Vec::new(), format.chars());
    while let Some(symbol) = rest.next() {
        let part = match symbol {
            '0' | '#' => Part::Digit { is_required: symbol == '0' },
            '.' => Part::Point,
            ',' => Part::Comma,
            ';' => Part::EndOfSection,
            '%' => Part::Factor(symbol, 2),
            '‰' => Part::Factor(symbol, 3),
            '\\' => {
                parts.extend(rest.next().map(Part::Literal));
                continue;
            }
            '\'' | '"' => {
                parts.extend(rest.by_ref().take_while(|&next| next != symbol).map(Part::Literal));
                continue;
            }
            'E' | 'e' => {
                let zeros = rest.as_str().strip_prefix(['+', '-']).unwrap_or(rest.as_str());
                let after = zeros.trim_start_matches('0');
                match (zeros.len() - after.len(), rest.as_str().starts_with('+')) {
                    (0, _) => Part::Literal(symbol),
                    (width, shows_plus) => {
                        rest = after.chars();
                        Part::Exponent { letter: symbol, width, shows_plus }
                    }
                }
            }
            _ => Part::Literal(symbol),
        };
        parts.push(part);
    }
    parts
}

/// What the parts of a section ask for, taken together.
#[derive(Default)]
struct Picture {
    whole_places: i32,
    fraction_places: i32,
    required_whole: i32,
    required_fraction: i32,
    shift: i32,
    has_groups: bool,
    is_scientific: bool,
}

impl Picture {
    fn of(parts: &[Part]) -> Picture {
        let (mut picture, mut is_past_point, mut commas) = (Picture::default(), false, 0);
        for &part in parts {
            match part {
                Part::Digit { is_required } if is_past_point => {
                    picture.fraction_places += 1;
                    if is_required {
                        picture.required_fraction = picture.fraction_places;
                    }
                }
                Part::Digit { is_required } => {
                    picture.whole_places += 1;
                    picture.required_whole += i32::from(is_required || picture.required_whole > 0);
                    picture.has_groups |= std::mem::take(&mut commas) > 0;
                }
                Part::Point => is_past_point = true,
                Part::Comma => commas += i32::from(!is_past_point && picture.whole_places > 0),
                Part::Factor(_, places) => picture.shift += places,
                Part::Exponent { .. } => picture.is_scientific = true,
                Part::Literal(_) | Part::EndOfSection => {}
            }
        }
        // Each comma just before the point divides by a thousand.
        picture.shift -= 3 * commas;
        picture
    }

    fn round(&self, number: &mut Digits) {
        number.shift(self.shift);
        let whole = if self.is_scientific { self.whole_places } else { number.point };
        number.round(whole + self.fraction_places);
    }
}

/// The sections are for positive numbers, negative numbers and zero. The first serves for any
/// that is absent or empty.
pub(super) fn format(mut number: Digits, format: &str) -> String {
    let parts = parse(format);
    let sections: Vec<_> = parts.split(|&part| part == Part::EndOfSection).collect();
    let usable = |index: usize| sections.get(index).is_some_and(|parts| !parts.is_empty());
    let mut index = usize::from(number.is_negative && usable(1));
    Picture::of(sections[index]).round(&mut number);
    if number.count() == 0 {
        index = if usable(2) { 2 } else { 0 };
    }
    let text = write(number.clone(), sections[index]);
    if index == 0 && !text.is_empty() { number.sign().to_owned() + &text } else { text }
}

fn write(mut number: Digits, parts: &[Part]) -> String {
    let picture = Picture::of(parts);
    let mut exponent = 0;
    if picture.is_scientific && number.count() != 0 {
        exponent = number.point - picture.whole_places;
        number.point = picture.whole_places;
    }
    let whole = number.point.max(picture.required_whole);
    let fraction = (number.count() - number.point).max(picture.required_fraction);
    let mut text = String::new();
    // The powers of ten of the next digit to write, and of the next placeholder.
    let (mut next, mut place) = (whole - 1, picture.whole_places - 1);
    let mut write_down_to = |text: &mut String, last: i32| {
        while next >= last.max(-fraction) {
            text.push(number.at(number.point - 1 - next));
            text.extend((picture.has_groups && next > 0 && next % 3 == 0).then_some(','));
            next -= 1;
        }
    };
    let mut is_past_point = false;
    for &part in parts {
        match part {
            Part::Digit { .. } => {
                write_down_to(&mut text, place);
                place -= 1;
            }
            Part::Point if !std::mem::replace(&mut is_past_point, true) => {
                write_down_to(&mut text, 0);
                text.extend((fraction > 0).then_some('.'));
            }
            Part::Exponent { letter, width, shows_plus } => {
                text += &exponent_text(letter, exponent, width, shows_plus);
            }
            Part::Factor(symbol, _) | Part::Literal(symbol) => text.push(symbol),
            Part::Point | Part::Comma | Part::EndOfSection => {}
        }
    }
    text
}
