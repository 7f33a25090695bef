//! Functions of one number that the library offers and processors have instructions for.

use super::Type;
use super::evaluate::{self, Constant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// This and the next five take a float and give the same type.
    Sqrt,
    Abs,
    Floor,
    Ceiling,
    Truncate,
    /// To the nearest integer, and from halfway to the even one.
    Round,
    /// This and the next two take an integer and give an `I32`.
    PopCount,
    /// The width, for zero.
    LeadingZeros,
    /// The width, for zero.
    TrailingZeros,
    /// Takes an integer and gives the same type.
    ByteSwap,
    /// The bits of a float as the integer of its size, or the reverse.
    Reinterpret,
}

impl Builtin {
    /// The type of the result, if the function takes an operand of this type.
    pub fn result(self, operand: Type) -> Option<Type> {
        use Builtin::*;
        match (self, operand) {
            (Sqrt | Abs | Floor | Ceiling | Truncate | Round, Type::F32 | Type::F64)
            | (ByteSwap, Type::I32 | Type::I64) => Some(operand),
            (PopCount | LeadingZeros | TrailingZeros, Type::I32 | Type::I64)
            | (Reinterpret, Type::F32) => Some(Type::I32),
            (Reinterpret, Type::F64) => Some(Type::I64),
            (Reinterpret, Type::I32) => Some(Type::F32),
            (Reinterpret, Type::I64) => Some(Type::F64),
            _ => None,
        }
    }

    /// As [`evaluate::unary`].
    pub(super) fn evaluate(self, x: Constant) -> Option<i64> {
        let width = 8 * x.ty.size(0);
        let bits = x.bits as u64 & u64::MAX >> (64 - width);
        // A double has enough digits that rounding its result to a float is exact rounding.
        let float = |function: fn(f64) -> f64| {
            let result = function(x.float());
            (!result.is_nan()).then(|| evaluate::float_bits(x.ty, result))
        };
        match self {
            Builtin::Sqrt => float(f64::sqrt),
            Builtin::Abs => float(f64::abs),
            Builtin::Floor => float(f64::floor),
            Builtin::Ceiling => float(f64::ceil),
            Builtin::Truncate => float(f64::trunc),
            Builtin::Round => float(f64::round_ties_even),
            Builtin::PopCount => Some(bits.count_ones().into()),
            Builtin::LeadingZeros => Some((bits.leading_zeros() - (64 - width)).into()),
            Builtin::TrailingZeros => Some(bits.trailing_zeros().min(width).into()),
            Builtin::ByteSwap => Some((bits.swap_bytes() >> (64 - width)) as i64),
            Builtin::Reinterpret => Some(x.bits),
        }
    }
}
