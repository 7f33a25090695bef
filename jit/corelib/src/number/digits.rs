//! A number as decimal digits, which every format rounds and then lays out.

#[derive(Clone)]
pub struct Digits {
    pub(super) is_negative: bool,
    /// ASCII, with no zero at either end. Zero has none.
    digits: Vec<u8>,
    /// How many digits lie before the decimal point. It is negative below 0.1.
    pub(super) point: i32,
    /// Floating-point numbers keep the sign of zero, and their first rounding breaks ties to even.
    is_float: bool,
    ties_to_even: bool,
}

impl Digits {
    /// `magnitude` divided by ten to the power of `scale`.
    pub fn of_scaled(is_negative: bool, magnitude: u128, scale: u32) -> Digits {
        let digits = magnitude.to_string().into_bytes();
        let point = digits.len() as i32 - scale as i32;
        let mut number =
            Digits { is_negative, digits, point, is_float: false, ties_to_even: false };
        number.trim();
        number
    }

    /// Every digit of a finite value.
    pub(super) fn of_float(value: f64) -> Digits {
        const MOST_DIGITS: usize = 767;
        let (digits, exponent) = super::shortest::split(&format!("{value:.MOST_DIGITS$e}"));
        let mut number = Digits {
            is_negative: value.is_sign_negative(),
            digits: digits.into_bytes(),
            point: exponent + 1,
            is_float: true,
            ties_to_even: true,
        };
        number.trim();
        number
    }

    pub(super) fn count(&self) -> i32 {
        self.digits.len() as i32
    }

    pub(super) fn sign(&self) -> &'static str {
        if self.is_negative { "-" } else { "" }
    }

    /// The power of ten of the first digit.
    pub(super) fn exponent(&self) -> i32 {
        if self.digits.is_empty() { 0 } else { self.point - 1 }
    }

    /// The digit at an index that counts from the first, with zeros on both sides.
    pub(super) fn at(&self, index: i32) -> char {
        let digit = usize::try_from(index).ok().and_then(|index| self.digits.get(index));
        digit.map_or('0', |&digit| digit.into())
    }

    pub(super) fn text(&self, indices: std::ops::Range<i32>) -> String {
        indices.map(|index| self.at(index)).collect()
    }

    /// Multiplies by a power of ten.
    pub(super) fn shift(&mut self, places: i32) {
        if !self.digits.is_empty() {
            self.point += places;
        }
    }

    /// Keeps the first `count` digits.
    pub(super) fn round(&mut self, count: i32) {
        let is_tie = self.at(count) == '5' && count + 1 == self.count();
        let stays_even =
            self.ties_to_even && is_tie && (self.at(count - 1) as u8).is_multiple_of(2);
        let rounds_up = self.at(count) >= '5' && !stays_even;
        self.ties_to_even = false;
        self.digits.truncate(count.max(0) as usize);
        if rounds_up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(last) => *last += 1,
                None => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            }
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.digits.pop_if(|digit| *digit == b'0').is_some() {}
        if self.digits.is_empty() {
            self.point = 0;
            self.is_negative &= self.is_float;
        }
    }
}

/// The end of a number in scientific notation, such as `E+03`.
pub(super) fn exponent_text(letter: char, exponent: i32, width: usize, shows_plus: bool) -> String {
    let sign = if exponent < 0 {
        "-"
    } else if shows_plus {
        "+"
    } else {
        ""
    };
    let digits = exponent.unsigned_abs().to_string();
    format!("{letter}{sign}{}{digits}", "0".repeat(width.saturating_sub(digits.len())))
}
