//! Computes operations on constants, in the form that [`Op::Constant`] holds them.

use std::cmp::Ordering;

use super::{Condition, Op, Scalar, Sign, Type};

/// The bits of a constant, and the type that says how to read them.
#[derive(Clone, Copy)]
pub struct Constant {
    pub ty: Type,
    pub bits: i64,
}

impl Constant {
    fn integer(self, sign: Sign) -> i128 {
        match (sign, self.ty) {
            (Sign::Signed, _) => self.bits.into(),
            (Sign::Unsigned, Type::I32) => (self.bits as u32).into(),
            (Sign::Unsigned, _) => (self.bits as u64).into(),
        }
    }

    pub(super) fn float(self) -> f64 {
        match self.ty {
            Type::F32 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits as u64),
        }
    }
}

/// The number of bits in the integer type `ty`.
pub fn width(ty: Type) -> u32 {
    if ty == Type::I32 { 32 } else { 64 }
}

/// The least and the greatest integer of `width` bits.
pub fn integer_range(width: u32, sign: Sign) -> (i128, i128) {
    match sign {
        Sign::Signed => (-1 << (width - 1), (1 << (width - 1)) - 1),
        Sign::Unsigned => (0, (1 << width) - 1),
    }
}

pub(super) fn float_bits(ty: Type, value: f64) -> i64 {
    if ty == Type::F32 { (value as f32).to_bits().into() } else { value.to_bits() as i64 }
}

/// The result's bits, of which the caller keeps as many as `ty` holds.
pub fn unary(op: Op, ty: Type, x: Constant) -> Option<i64> {
    Some(match op {
        Op::Neg if ty == Type::F32 => x.bits ^ 1 << 31,
        Op::Neg if ty == Type::F64 => x.bits ^ i64::MIN,
        Op::Neg => x.bits.wrapping_neg(),
        Op::Not => !x.bits,
        Op::Narrow(Scalar::I8) => (x.bits as i8).into(),
        Op::Narrow(Scalar::U8) => (x.bits as u8).into(),
        Op::Narrow(Scalar::I16) => (x.bits as i16).into(),
        Op::Narrow(Scalar::U16) => (x.bits as u16).into(),
        Op::Widen(sign) => x.integer(sign) as i64,
        Op::Truncate => x.bits,
        // Going through a double would round twice.
        Op::IntToFloat(sign) if ty == Type::F32 => (x.integer(sign) as f32).to_bits().into(),
        Op::IntToFloat(sign) => float_bits(ty, x.integer(sign) as f64),
        Op::FloatToInt(sign) => {
            let (least, greatest) = integer_range(width(ty), sign);
            (x.float() as i128).clamp(least, greatest) as i64
        }
        Op::FloatToFloat => float_bits(ty, x.float()),
        Op::Builtin(builtin) => builtin.evaluate(x)?,
        _ => return None,
    })
}

/// As [`unary`]. An operation that would raise a fault has no result.
pub fn binary(op: Op, ty: Type, x: Constant, y: Constant) -> Option<i64> {
    if let Op::Compare(condition) = op {
        return Some(holds(condition, x, y).into());
    }
    if ty.is_float() {
        // A double has enough digits that rounding its result to a float is exact rounding.
        let (x, y) = (x.float(), y.float());
        let result = match op {
            Op::Add => x + y,
            Op::Sub => x - y,
            Op::Mul => x * y,
            Op::Div(_) => x / y,
            _ => return None,
        };
        // Which NaN comes out is the processor's choice.
        return (!result.is_nan()).then(|| float_bits(ty, result));
    }
    let exact = |sign, operation: fn(i128, i128) -> Option<i128>| {
        let (least, greatest) = integer_range(width(ty), sign);
        let result = operation(x.integer(sign), y.integer(sign))?;
        (least..=greatest).contains(&result).then_some(result as i64)
    };
    let count = y.bits as u32 % width(ty);
    match op {
        Op::Add => Some(x.bits.wrapping_add(y.bits)),
        Op::Sub => Some(x.bits.wrapping_sub(y.bits)),
        Op::Mul => Some(x.bits.wrapping_mul(y.bits)),
        Op::Div(sign) => exact(sign, i128::checked_div),
        Op::Rem(sign) => exact(sign, i128::checked_rem),
        Op::CheckedAdd(sign) => exact(sign, i128::checked_add),
        Op::CheckedSub(sign) => exact(sign, i128::checked_sub),
        Op::CheckedMul(sign) => exact(sign, i128::checked_mul),
        Op::And => Some(x.bits & y.bits),
        Op::Or => Some(x.bits | y.bits),
        Op::Xor => Some(x.bits ^ y.bits),
        Op::ShiftLeft => Some(x.bits << count),
        Op::ShiftRight(sign) => Some((x.integer(sign) >> count) as i64),
        _ => None,
    }
}

pub fn holds(condition: Condition, x: Constant, y: Constant) -> bool {
    let order = if x.ty.is_float() {
        x.float().partial_cmp(&y.float())
    } else if condition.is_un() {
        // Extending the sign keeps the unsigned order.
        Some((x.bits as u64).cmp(&(y.bits as u64)))
    } else {
        Some(x.bits.cmp(&y.bits))
    };
    condition.accepts(order)
}

impl Condition {
    /// Whether this is one of the unsigned or unordered forms.
    pub fn is_un(self) -> bool {
        matches!(self, Condition::LtUn | Condition::LeUn | Condition::GtUn | Condition::GeUn)
    }

    /// Whether the condition holds for operands in this order, or in none.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        use Condition::*;
        let Some(order) = order else { return self == Ne || self.is_un() };
        match self {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Lt | LtUn => order.is_lt(),
            Le | LeUn => order.is_le(),
            Gt | GtUn => order.is_gt(),
            Ge | GeUn => order.is_ge(),
        }
    }
}
