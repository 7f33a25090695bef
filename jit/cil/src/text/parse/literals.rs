//! Numbers, strings, bytes and constants.

use super::lexer::{Kind, unquote};
use super::{Name, Parser};
use crate::Result;
use crate::model::Constant;
use crate::sig::{Type, element};
use crate::text::keywords::SIMPLE_TYPES;

/// A float as it was written. One given as `float32` bits keeps them, even for a signalling NaN.
#[derive(Clone, Copy)]
pub(super) enum Real {
    Single(f32),
    Double(f64),
}

impl Real {
    pub fn to_f32(self) -> f32 {
        match self {
            Real::Single(value) => value,
            Real::Double(value) => value as f32,
        }
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Real::Single(value) => value.into(),
            Real::Double(value) => value,
        }
    }
}

/// What a whole number means where a float is due.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Integers {
    AreValues,
    AreBits,
}

/// Decimal, `0x` hexadecimal, or octal after a leading zero. Like ilasm, this keeps the low 64 bits
/// of the magnitude.
fn parse_integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => (16, &digits[2..]),
        [b'0', ..] => (8, digits),
        [_, ..] => (10, digits),
        [] => return None,
    };
    let magnitude = digits.chars().try_fold(0u64, |value, digit| {
        Some(value.wrapping_mul(radix.into()).wrapping_add(digit.to_digit(radix)?.into()))
    });
    magnitude.map(|magnitude| sign * i128::from(magnitude))
}

pub(super) fn utf16_bytes(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

impl<'a> Parser<'a> {
    pub(super) fn at_number(&self) -> bool {
        self.peek().kind == Kind::Number
    }

    /// An integer whose magnitude fits `bits` bits.
    fn integer(&mut self, bits: u32) -> Result<i128> {
        let value = parse_integer(self.ahead(0))
            .filter(|value| self.at_number() && value.abs() >> bits == 0);
        let value = value.ok_or_else(|| self.expected(format_args!("a {bits}-bit integer")))?;
        self.advance();
        Ok(value)
    }

    /// Signed or unsigned, as ilasm takes either.
    pub(super) fn int32(&mut self) -> Result<i32> {
        self.integer(32).map(|value| value as i32)
    }

    pub(super) fn int64(&mut self) -> Result<i64> {
        self.integer(64).map(|value| value as i64)
    }

    /// An integer that must fit `T` exactly.
    pub(super) fn number<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let (position, value) = (self.position, self.integer(64)?);
        T::try_from(value)
            .map_err(|_| self.error_at(position, format_args!("{value} is out of range here")))
    }

    /// `[N]`, if that comes next.
    pub(super) fn bracketed_number<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        if !self.at("[") || self.kind_ahead(1) != Kind::Number {
            return Ok(None);
        }
        self.between(["[", "]"], Self::number).map(Some)
    }

    pub(super) fn real(&mut self) -> Result<Real> {
        if self.eat("float32") {
            return Ok(Real::Single(f32::from_bits(self.parenthesised(Self::int32)? as u32)));
        }
        if self.eat("float64") {
            return Ok(Real::Double(f64::from_bits(self.parenthesised(Self::int64)? as u64)));
        }
        if self.at("(") {
            let position = self.position;
            return match *self.bytes()? {
                [a, b, c, d] => Ok(Real::Single(f32::from_le_bytes([a, b, c, d]))),
                ref bytes if let Ok(bytes) = bytes.try_into() => {
                    Ok(Real::Double(f64::from_le_bytes(bytes)))
                }
                _ => Err(self.error_at(position, "a float has four or eight bytes")),
            };
        }
        let text = self.ahead(0);
        let value =
            parse_integer(text).map(|whole| whole as i64 as f64).or_else(|| text.parse().ok());
        let value = value.filter(|_| self.at_number()).ok_or_else(|| self.expected("a number"))?;
        self.advance();
        Ok(Real::Double(value))
    }

    /// Strings in double quotes, joined by `+`.
    pub(super) fn string(&mut self) -> Result<Name<'a>> {
        let part = |this: &mut Self| match this.peek().kind {
            Kind::String => Ok(unquote(this.advance())),
            _ => Err(this.expected("a string in double quotes")),
        };
        let mut text = part(self)?;
        while self.eat("+") {
            text.to_mut().push_str(&part(self)?);
        }
        Ok(text)
    }

    /// A string in any of its forms, as UTF-16 bytes.
    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = if self.eat("bytearray") {
            self.bytes()?
        } else if self.eat("ansi") {
            [self.parenthesised(Self::string)?.as_bytes(), &[0]].concat()
        } else {
            utf16_bytes(&self.string()?)
        };
        crate::bytes::align(&mut bytes, 2);
        Ok(bytes)
    }

    /// Hexadecimal bytes in parentheses.
    pub(super) fn bytes(&mut self) -> Result<Vec<u8>> {
        self.parenthesised(Self::hex)
    }

    pub(super) fn hex(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while matches!(self.peek().kind, Kind::Word | Kind::Number) {
            for digits in self.ahead(0).as_bytes().chunks(2) {
                let byte = digits
                    .iter()
                    .try_fold(0, |byte, &digit| Some(byte << 4 | char::from(digit).to_digit(16)?));
                bytes.push(byte.ok_or_else(|| self.expected("hexadecimal bytes"))? as u8);
            }
            self.advance();
        }
        Ok(bytes)
    }

    /// The keyword of a primitive that has a fixed size, and that size.
    pub(super) fn scalar_type(&mut self) -> Result<(Type, usize)> {
        let position = self.position;
        let scalar =
            self.eat_spelling(SIMPLE_TYPES).and_then(|ty| Some((ty.clone(), ty.fixed_size()?)));
        scalar.ok_or_else(|| {
            self.position = position;
            self.expected("a value such as int32(1)")
        })
    }

    /// One value of a type from `scalar_type`, as little-endian bytes.
    pub(super) fn scalar(
        &mut self,
        (ty, size): &(Type, usize),
        integers: Integers,
    ) -> Result<Vec<u8>> {
        let is_bits = integers == Integers::AreBits && parse_integer(self.ahead(0)).is_some();
        let bits = match ty {
            Type::Bool if self.eat("true") => 1,
            Type::Bool if self.eat("false") => 0,
            Type::Float32 if !is_bits => self.real()?.to_f32().to_bits().into(),
            Type::Float64 if !is_bits => self.real()?.to_f64().to_bits(),
            _ => self.int64()? as u64,
        };
        Ok(bits.to_le_bytes()[..*size].to_vec())
    }

    /// `= value`, if that comes next.
    pub(super) fn initialiser(&mut self) -> Result<Option<Constant>> {
        if !self.eat("=") {
            return Ok(None);
        }
        Ok(Some(if self.eat("nullref") {
            Constant { element: element::CLASS, value: vec![0; 4] }
        } else if self.at("bytearray") || self.peek().kind == Kind::String {
            Constant { element: element::STRING, value: self.string_bytes()? }
        } else {
            let scalar = self.scalar_type()?;
            let value = self.parenthesised(|this| this.scalar(&scalar, Integers::AreBits))?;
            Constant { element: scalar.0.element().unwrap_or_default(), value }
        }))
    }
}
