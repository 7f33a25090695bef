//! The arithmetic of `System.Decimal`: a sign, a 96-bit magnitude and a power of ten to divide by.
//!
//! A result is computed exactly, and then loses digits, with ties to even, until it fits.
//! Operations give `None` where even its whole part does not.

use std::cmp::Ordering;

const MAX_SCALE: u32 = 28;
const MAGNITUDE_LIMIT: u128 = 1 << 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub is_negative: bool,
    pub magnitude: u128,
    pub scale: u32,
}

/// `high * BASE + low`, which holds the product of two magnitudes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide {
    high: u128,
    low: u128,
}

impl Wide {
    const ROOT: u128 = 10u128.pow(14);
    const BASE: u128 = Wide::ROOT * Wide::ROOT;

    fn new(high: u128, low: u128) -> Wide {
        Wide { high: high + low / Wide::BASE, low: low % Wide::BASE }
    }

    fn product(a: u128, b: u128) -> Wide {
        let [(a1, a0), (b1, b0)] = [a, b].map(|x| (x / Wide::ROOT, x % Wide::ROOT));
        let middle = a1 * b0 + a0 * b1;
        Wide::new(a1 * b1 + middle / Wide::ROOT, a0 * b0 + middle % Wide::ROOT * Wide::ROOT)
    }

    fn minus(self, smaller: Wide) -> Wide {
        let Wide { high, low } = Wide::new(self.high, self.low + Wide::BASE - smaller.low);
        Wide { high: high - smaller.high - 1, low }
    }

    fn narrow(self) -> Option<u128> {
        let value = self.high.checked_mul(Wide::BASE)?.checked_add(self.low)?;
        (value < MAGNITUDE_LIMIT).then_some(value)
    }

    fn drop_digit(&mut self) -> u128 {
        let digit = self.low % 10;
        *self = Wide { high: self.high / 10, low: (self.high % 10 * Wide::BASE + self.low) / 10 };
        digit
    }
}

impl Decimal {
    pub fn from_bytes(bytes: [u8; 16]) -> Decimal {
        let bits = u128::from_le_bytes(bytes);
        Decimal {
            is_negative: (bits as i32) < 0,
            magnitude: (bits >> 64) | u128::from((bits >> 32) as u32) << 64,
            scale: u32::from(bytes[2]).min(MAX_SCALE),
        }
    }

    pub fn to_bytes(self) -> [u8; 16] {
        let flags = u32::from(self.is_negative) << 31 | self.scale << 16;
        (self.magnitude << 64 | self.magnitude >> 64 << 32 | u128::from(flags)).to_le_bytes()
    }

    /// `is_inexact` says that digits beyond `value`, not all zero, have been dropped already.
    fn fit(
        is_negative: bool,
        mut value: Wide,
        mut scale: u32,
        mut is_inexact: bool,
    ) -> Option<Decimal> {
        let mut dropped = 0;
        loop {
            let rounds_up = dropped > 5 || dropped == 5 && (is_inexact || value.low % 2 == 1);
            let rounded = Wide::new(value.high, value.low + u128::from(rounds_up)).narrow();
            if let Some(magnitude) = rounded.filter(|_| scale <= MAX_SCALE) {
                return Some(Decimal { is_negative, magnitude, scale });
            }
            scale = scale.checked_sub(1)?;
            is_inexact |= dropped != 0;
            dropped = value.drop_digit();
        }
    }

    /// Both magnitudes at the larger scale, and that scale.
    fn align(self, other: Decimal) -> (Wide, Wide, u32) {
        let scale = self.scale.max(other.scale);
        let widen = |x: Decimal| Wide::product(x.magnitude, 10u128.pow(scale - x.scale));
        (widen(self), widen(other), scale)
    }

    pub fn compare(self, other: Decimal) -> Ordering {
        let sign = |x: Decimal| if x.magnitude == 0 { 0 } else { 1 - 2 * i32::from(x.is_negative) };
        let (a, b, _) = self.align(other);
        sign(self).cmp(&sign(other)).then(if self.is_negative { b.cmp(&a) } else { a.cmp(&b) })
    }

    pub fn plus(self, other: Decimal) -> Option<Decimal> {
        let (a, b, scale) = self.align(other);
        let (is_negative, sum) = match self.is_negative == other.is_negative {
            true => (self.is_negative, Wide::new(a.high + b.high, a.low + b.low)),
            false if a >= b => (self.is_negative, a.minus(b)),
            false => (other.is_negative, b.minus(a)),
        };
        Decimal::fit(is_negative, sum, scale, false)
    }

    pub fn times(self, other: Decimal) -> Option<Decimal> {
        let product = Wide::product(self.magnitude, other.magnitude);
        Decimal::fit(
            self.is_negative != other.is_negative,
            product,
            self.scale + other.scale,
            false,
        )
    }

    /// Long division, to one more digit than fits. The divisor is not zero.
    pub fn divided_by(self, other: Decimal) -> Option<Decimal> {
        let divisor = other.magnitude;
        let (mut quotient, mut rest) = (self.magnitude / divisor, self.magnitude % divisor);
        let (mut scale, is_exact) = (self.scale as i32 - other.scale as i32, rest == 0);
        while (scale < 0 || rest != 0 && scale <= MAX_SCALE as i32) && quotient < MAGNITUDE_LIMIT {
            (quotient, rest) = (quotient * 10 + rest * 10 / divisor, rest * 10 % divisor);
            scale += 1;
        }
        let (is_negative, scale) = (self.is_negative != other.is_negative, scale.try_into().ok()?);
        let result = Decimal::fit(is_negative, Wide::new(0, quotient), scale, rest != 0)?;
        Some(if is_exact { result } else { result.trimmed() })
    }

    /// The divisor is not zero.
    pub fn remainder(self, other: Decimal) -> Decimal {
        let (a, b, scale) = self.align(other);
        let Some(divisor) = b.narrow().filter(|_| a >= b) else { return self };
        let shifts = self.scale..scale;
        let magnitude = shifts.fold(self.magnitude % divisor, |rest, _| rest * 10 % divisor);
        Decimal { magnitude, scale, ..self }
    }

    /// `mode` is a value of `MidpointRounding`.
    pub fn round(self, places: u32, mode: u32) -> Decimal {
        let unit = 10u128.pow(self.scale.saturating_sub(places));
        let (whole, rest) = (self.magnitude / unit, self.magnitude % unit);
        let rounds_up = match mode {
            0 => 2 * rest + whole % 2 > unit,
            1 => 2 * rest >= unit,
            2 => false,
            3 => rest != 0 && self.is_negative,
            _ => rest != 0 && !self.is_negative,
        };
        Decimal { magnitude: whole + u128::from(rounds_up), scale: self.scale.min(places), ..self }
    }

    /// The same value with no zeros at the end of its fraction.
    pub fn trimmed(mut self) -> Decimal {
        while self.scale > 0 && self.magnitude.is_multiple_of(10) {
            (self.magnitude, self.scale) = (self.magnitude / 10, self.scale - 1);
        }
        self
    }

    /// Takes text that is a valid floating-point number, such as `-1.50e3`.
    pub fn parse(text: &str) -> Option<Decimal> {
        /// Beyond this, an exponent can only give zero or an overflow.
        const EXPONENT_LIMIT: i64 = 1000;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let mut scale = places as i64 - i64::from(exponent.parse::<i32>().ok()?);
        let zeros = std::iter::repeat_n(0, (-scale).clamp(0, EXPONENT_LIMIT) as usize);
        scale = scale.max(0);
        let (mut value, mut is_inexact) = (0, false);
        for digit in mantissa.chars().filter_map(|symbol| symbol.to_digit(10)).chain(zeros) {
            if value < MAGNITUDE_LIMIT {
                value = value * 10 + u128::from(digit);
            } else {
                (scale, is_inexact) = (scale - 1, is_inexact || digit != 0);
            }
        }
        let scale = scale.min(EXPONENT_LIMIT).try_into().ok()?;
        Decimal::fit(text.starts_with('-'), Wide::new(0, value), scale, is_inexact)
    }
}
