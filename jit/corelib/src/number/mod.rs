//! Numbers as text, as .NET writes them in the invariant culture.

mod custom;
mod digits;
mod shortest;
mod standard;

pub use digits::Digits;
pub use shortest::{Float, shortest};

/// A format with a larger precision is refused, so that no format asks for a huge string.
const MAX_PRECISION: usize = 1 << 20;

/// A standard format, such as `N2`, is a letter and an optional precision.
fn standard_format(format: &str) -> Option<(char, Option<usize>)> {
    let Some(letter) = format.chars().next() else { return Some(('G', None)) };
    let precision = &format[letter.len_utf8()..];
    (letter.is_ascii_alphabetic() && precision.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| (letter, (!precision.is_empty()).then(|| precision.parse().unwrap_or(usize::MAX))))
}

/// `value` is extended from `bits` bits. Like the others, gives `None` for an invalid format.
pub fn format_integer(value: u128, bits: u32, is_signed: bool, format: &str) -> Option<String> {
    let is_negative = is_signed && value.cast_signed() < 0;
    let magnitude = if is_negative { value.wrapping_neg() } else { value };
    let digits = Digits::of_scaled(is_negative, magnitude, 0);
    let Some((letter, precision)) = standard_format(format) else {
        return Some(custom::format(digits, format));
    };
    let pattern = value & (u128::MAX >> (128 - bits));
    let (sign, text) = match letter {
        'D' | 'd' => (digits.sign(), magnitude.to_string()),
        'X' => ("", format!("{pattern:X}")),
        'x' => ("", format!("{pattern:x}")),
        'B' | 'b' => ("", format!("{pattern:b}")),
        _ => return standard::format(digits, letter, precision),
    };
    let width = Some(precision.unwrap_or(0)).filter(|&width| width <= MAX_PRECISION)?;
    Some([sign, &"0".repeat(width.saturating_sub(text.len())), &text].concat())
}

pub fn format_float<F: Float>(value: F, format: &str) -> Option<String> {
    let wide: f64 = value.into();
    if !wide.is_finite() {
        return Some(shortest(value));
    }
    let mut digits = Digits::of_float(wide);
    match standard_format(format) {
        Some((letter @ ('R' | 'r'), _) | (letter @ ('G' | 'g'), None | Some(0))) => {
            Some(shortest(value).replace('E', if letter.is_lowercase() { "e" } else { "E" }))
        }
        Some((letter, precision)) => standard::format(digits, letter, precision),
        None => {
            digits.round(F::RELIABLE_DIGITS);
            Some(custom::format(digits, format))
        }
    }
}

/// Without a format, a decimal shows as many places as its scale says.
pub fn format_decimal(digits: Digits, scale: u32, format: &str) -> Option<String> {
    match standard_format(format) {
        Some(('G' | 'g' | 'R' | 'r', None)) => standard::format(digits, 'F', Some(scale as usize)),
        Some((letter, precision)) => standard::format(digits, letter, precision),
        None => Some(custom::format(digits, format)),
    }
}
