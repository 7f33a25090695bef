//! Spells floating-point numbers as .NET's `ToString()` does in the invariant culture.

use std::fmt::LowerExp;
use std::str::FromStr;

pub trait Float: Copy + PartialEq + LowerExp + FromStr + Into<f64> {
    /// A number with more digits than this before the point is written with an exponent.
    const ROUND_TRIP_DIGITS: i32;
    /// A custom format sees only this many digits.
    const RELIABLE_DIGITS: i32;
}

impl Float for f32 {
    const ROUND_TRIP_DIGITS: i32 = 9;
    const RELIABLE_DIGITS: i32 = 7;
}

impl Float for f64 {
    const ROUND_TRIP_DIGITS: i32 = 17;
    const RELIABLE_DIGITS: i32 = 15;
}

pub fn shortest<F: Float>(value: F) -> String {
    let wide: f64 = value.into();
    if wide.is_nan() {
        return "NaN".into();
    }
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    if wide.is_infinite() {
        return format!("{sign}Infinity");
    }
    let (digits, exponent) = shortest_digits(value);
    let whole = exponent + 1;
    if whole > F::ROUND_TRIP_DIGITS || exponent < -4 {
        let (first, rest) = digits.split_at(1);
        let point = if rest.is_empty() { "" } else { "." };
        format!("{sign}{first}{point}{rest}E{exponent:+03}")
    } else if whole <= 0 {
        format!("{sign}0.{}{digits}", "0".repeat(-whole as usize))
    } else if whole as usize >= digits.len() {
        format!("{sign}{digits:0<0$}", whole as usize)
    } else {
        let (whole, fraction) = digits.split_at(whole as usize);
        format!("{sign}{whole}.{fraction}")
    }
}

/// The fewest digits that identify the value, and the power of ten of the first.
fn shortest_digits<F: Float>(value: F) -> (String, i32) {
    // .NET misjudges the gap below a power of two, which costs these two doubles their last digit.
    const ONE_DIGIT_SHORT: [u64; 2] = [0x0410 << 48, 0x3E60 << 48];
    if F::ROUND_TRIP_DIGITS == 17 && ONE_DIGIT_SHORT.contains(&value.into().abs().to_bits()) {
        return split(&format!("{value:.15e}"));
    }
    let shortest = split(&format!("{value:e}"));
    // Of two spellings that are equally near, Rust takes the larger and .NET the even one.
    let nearest = format!("{value:.0$e}", shortest.0.len() - 1);
    if nearest.parse().is_ok_and(|parsed: F| parsed == value) { split(&nearest) } else { shortest }
}

pub(super) fn split(scientific: &str) -> (String, i32) {
    let (mantissa, exponent) = scientific.split_once('e').expect("`{:e}` writes an exponent");
    let digits = mantissa.chars().filter(char::is_ascii_digit).collect();
    (digits, exponent.parse().expect("`{:e}` writes a decimal exponent"))
}

#[cfg(test)]
mod tests {
    use super::shortest;

    #[test]
    fn doubles_are_spelled_as_in_dotnet() {
        for (value, text) in [
            (-0.0, "-0"),
            (12.25, "12.25"),
            (1e16, "10000000000000000"),
            (1e17, "1E+17"),
            (1e-4, "0.0001"),
            (1.2345e-5, "1.2345E-05"),
            (5e-324, "5E-324"),
            (1.0 / f64::from(1 << 25), "2.980232238769531E-08"),
            (f64::NEG_INFINITY, "-Infinity"),
            (-f64::NAN, "NaN"),
        ] {
            assert_eq!(shortest(value), text);
        }
    }

    #[test]
    fn singles_are_spelled_as_in_dotnet() {
        for (value, text) in
            [(123456792f32, "123456790"), (1e9, "1E+09"), (1.0 / 4096.0, "0.00024414062")]
        {
            assert_eq!(shortest(value), text);
        }
    }
}
