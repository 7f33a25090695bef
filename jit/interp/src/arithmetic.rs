//! What the numeric instructions compute, on the bits that registers hold.
//!
//! A 32-bit value, integer or float, is held zero-extended. Where ECMA-335 leaves room, the result
//! is that of .NET 10 on x64.

use std::cmp::Ordering;

use tatsu_cil::il::{BinaryOp, Condition, Overflow};
use tatsu_corelib::Fault;

/// A number as arithmetic sees it. A native integer is whichever has the pointer's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    I32,
    I64,
    F32,
    F64,
}

/// An integer type, as the target of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub bits: u8,
    pub signed: bool,
}

impl Integer {
    fn min(self) -> i128 {
        if self.signed { -(1 << (self.bits - 1)) } else { 0 }
    }

    fn max(self) -> i128 {
        (1 << (self.bits - u8::from(self.signed))) - 1
    }

    /// Truncates to this type, then extends to the 32 or 64 bits that it has on the stack.
    #[inline(always)]
    pub fn wrap(self, value: u64) -> u64 {
        let unused = 64 - self.bits;
        let high = value << unused;
        let extended = if self.signed { (high as i64 >> unused) as u64 } else { high >> unused };
        if self.bits == 64 { extended } else { u64::from(extended as u32) }
    }
}

/// The operand of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Wrapping(Integer),
    Checked(Integer),
    F32,
    F64,
}

fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

macro_rules! integer_operations {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        #[inline(always)]
        pub fn $name(
            op: BinaryOp,
            left: u64,
            right: u64,
            leeway: &mut Leeway,
        ) -> Result<u64, Fault> {
            use {BinaryOp::*, Overflow::*};
            let (a, b) = (left as $unsigned, right as $unsigned);
            let (x, y) = (a as $signed, b as $signed);
            let signed = |result: Option<$signed>| result.map(<$signed>::cast_unsigned);
            let mut count = || {
                leeway.overshifted |= b as u32 >= <$unsigned>::BITS;
                b as u32
            };
            let result = match op {
                Add(Wrap) => Some(a.wrapping_add(b)),
                Sub(Wrap) => Some(a.wrapping_sub(b)),
                Mul(Wrap) => Some(a.wrapping_mul(b)),
                Add(CheckSigned) => signed(x.checked_add(y)),
                Sub(CheckSigned) => signed(x.checked_sub(y)),
                Mul(CheckSigned) => signed(x.checked_mul(y)),
                Add(CheckUnsigned) => a.checked_add(b),
                Sub(CheckUnsigned) => a.checked_sub(b),
                Mul(CheckUnsigned) => a.checked_mul(b),
                Div | Rem | DivUnsigned | RemUnsigned if b == 0 => return Err(Fault::DivideByZero),
                Div => signed(x.checked_div(y)),
                Rem => signed(x.checked_rem(y)),
                DivUnsigned => Some(a / b),
                RemUnsigned => Some(a % b),
                And => Some(a & b),
                Or => Some(a | b),
                Xor => Some(a ^ b),
                ShiftLeft => Some(a.wrapping_shl(count())),
                ShiftRight => signed(Some(x.wrapping_shr(count()))),
                ShiftRightUnsigned => Some(a.wrapping_shr(count())),
            };
            result.map(u64::from).ok_or(Fault::Overflow)
        }
    };
}

integer_operations!(int32, i32, u32);
integer_operations!(int64, i64, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl FloatOp {
    /// `None` if the instruction takes only integers.
    pub fn of(op: BinaryOp) -> Option<FloatOp> {
        match op {
            BinaryOp::Add(Overflow::Wrap) => Some(FloatOp::Add),
            BinaryOp::Sub(Overflow::Wrap) => Some(FloatOp::Sub),
            BinaryOp::Mul(Overflow::Wrap) => Some(FloatOp::Mul),
            BinaryOp::Div => Some(FloatOp::Div),
            BinaryOp::Rem => Some(FloatOp::Rem),
            _ => None,
        }
    }
}

macro_rules! float_operations {
    ($name:ident, $decode:path) => {
        #[inline(always)]
        pub fn $name(op: FloatOp, left: u64, right: u64) -> u64 {
            let (x, y) = ($decode(left), $decode(right));
            let result = match op {
                FloatOp::Add => x + y,
                FloatOp::Sub => x - y,
                FloatOp::Mul => x * y,
                FloatOp::Div => x / y,
                FloatOp::Rem => x % y,
            };
            result.to_bits().into()
        }
    };
}

float_operations!(float32, single);
float_operations!(float64, f64::from_bits);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
    CheckFinite,
}

#[inline(always)]
pub fn unary(op: UnaryOp, number: Number, value: u64) -> Result<u64, Fault> {
    Ok(match (op, number) {
        (UnaryOp::Negate, Number::I32) => (value as u32).wrapping_neg().into(),
        (UnaryOp::Negate, Number::I64) => value.wrapping_neg(),
        (UnaryOp::Negate, Number::F32) => (-single(value)).to_bits().into(),
        (UnaryOp::Negate, Number::F64) => (-f64::from_bits(value)).to_bits(),
        (UnaryOp::Not, Number::I32) => (!(value as u32)).into(),
        (UnaryOp::Not, _) => !value,
        (UnaryOp::CheckFinite, Number::F32) if single(value).is_finite() => value,
        (UnaryOp::CheckFinite, Number::F64) if f64::from_bits(value).is_finite() => value,
        (UnaryOp::CheckFinite, _) => return Err(Fault::Overflow),
    })
}

/// A comparison, as the set of orderings that satisfy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    operands: Source,
    accepted: u8,
}

impl Test {
    const LESS: u8 = 1;
    const EQUAL: u8 = 2;
    const GREATER: u8 = 4;
    const UNORDERED: u8 = 8;

    pub fn new(number: Number, condition: Condition, unsigned: bool) -> Test {
        let ordered = match condition {
            Condition::Equal => Test::EQUAL,
            Condition::NotEqual => Test::LESS | Test::GREATER,
            Condition::Less => Test::LESS,
            Condition::LessOrEqual => Test::LESS | Test::EQUAL,
            Condition::Greater => Test::GREATER,
            Condition::GreaterOrEqual => Test::GREATER | Test::EQUAL,
        };
        let unordered = if unsigned { Test::UNORDERED } else { 0 };
        Test { operands: Source::new(number, unsigned), accepted: ordered | unordered }
    }

    #[inline(always)]
    pub fn holds(self, left: u64, right: u64) -> bool {
        let ordering = match self.operands {
            Source::I32 => Some((left as i32).cmp(&(right as i32))),
            Source::I64 => Some((left as i64).cmp(&(right as i64))),
            Source::U32 | Source::U64 => Some(left.cmp(&right)),
            Source::F32 => single(left).partial_cmp(&single(right)),
            Source::F64 => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
        };
        let found = match ordering {
            Some(Ordering::Less) => Test::LESS,
            Some(Ordering::Equal) => Test::EQUAL,
            Some(Ordering::Greater) => Test::GREATER,
            None => Test::UNORDERED,
        };
        self.accepted & found != 0
    }
}

impl Source {
    pub fn new(number: Number, unsigned: bool) -> Source {
        match (number, unsigned) {
            (Number::I32, false) => Source::I32,
            (Number::I32, true) => Source::U32,
            (Number::I64, false) => Source::I64,
            (Number::I64, true) => Source::U64,
            (Number::F32, _) => Source::F32,
            (Number::F64, _) => Source::F64,
        }
    }
}

#[inline(always)]
pub fn convert(source: Source, target: Target, value: u64) -> Result<u64, Fault> {
    let integer = match source {
        Source::I32 => i128::from(value as i32),
        Source::I64 => i128::from(value as i64),
        Source::U32 | Source::U64 => i128::from(value),
        Source::F32 => return convert_float(single(value).into(), target),
        Source::F64 => return convert_float(f64::from_bits(value), target),
    };
    Ok(match target {
        Target::Checked(to) if !(to.min()..=to.max()).contains(&integer) => {
            return Err(Fault::Overflow);
        }
        Target::Wrapping(to) | Target::Checked(to) => to.wrap(integer as u64),
        Target::F32 => (integer as f32).to_bits().into(),
        Target::F64 => (integer as f64).to_bits(),
    })
}

/// Operations that ran, and whose results ECMA-335 and some runtimes leave to the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leeway {
    /// A float did not fit the integer that it became.
    pub saturated: bool,
    /// A long integer became a float in a way that could round it twice.
    pub rounded: bool,
    /// A shift count was not less than the width.
    pub overshifted: bool,
}

impl Leeway {
    #[inline(always)]
    pub(crate) fn note_conversion(&mut self, source: Source, target: Target, value: u64) {
        let fits = |float: f64, to: Integer| {
            float > to.min() as f64 - 1.0 && float < (to.max() + 1) as f64
                || float == to.min() as f64
        };
        let is_long = |magnitude: u64| {
            magnitude.leading_zeros() + magnitude.trailing_zeros() < 64 - f64::MANTISSA_DIGITS
        };
        match (source, target) {
            (Source::F32, Target::Wrapping(to)) => {
                self.saturated |= !fits(single(value).into(), to)
            }
            (Source::F64, Target::Wrapping(to)) => {
                self.saturated |= !fits(f64::from_bits(value), to)
            }
            (Source::I64, Target::F32) => self.rounded |= is_long((value as i64).unsigned_abs()),
            (Source::U64, Target::F32 | Target::F64) => self.rounded |= is_long(value),
            _ => {}
        }
    }
}

fn convert_float(value: f64, target: Target) -> Result<u64, Fault> {
    // `as` truncates towards zero, saturates, and turns NaN into 0.
    let integer = value as i128;
    Ok(match target {
        Target::Checked(to) if value.is_nan() || !(to.min()..=to.max()).contains(&integer) => {
            return Err(Fault::Overflow);
        }
        Target::Checked(to) => to.wrap(integer as u64),
        // Small types saturate to `int32` and then wrap.
        Target::Wrapping(to) if to.bits < 32 => to.wrap(value as i32 as u64),
        Target::Wrapping(to) => to.wrap(integer.clamp(to.min(), to.max()) as u64),
        Target::F32 => (value as f32).to_bits().into(),
        Target::F64 => value.to_bits(),
    })
}
