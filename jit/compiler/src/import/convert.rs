//! The `conv` instructions.

use tatsu_cil::il::{Op as Il, Primitive};

use super::{Importer, Step};
use crate::ir::evaluate::{integer_range, width};
use crate::ir::{Condition, Fault, Op, Scalar, Sign, Type, Value};

impl Importer<'_> {
    pub(super) fn convert(
        &mut self,
        to: Primitive,
        checked: bool,
        source: Sign,
        next: u32,
    ) -> Step {
        use Primitive::*;
        let value = self.pop()?;
        let scalar = self.primitive_scalar(to);
        let is_unsigned = matches!(to, UInt8 | UInt16 | UInt32 | UInt64 | NativeUInt);
        let sign = if is_unsigned { Sign::Unsigned } else { Sign::Signed };
        let range = integer_range(8 * scalar.size(self.ir.pointer_size), sign);
        let result = match (self.ir.type_of(value).is_float(), scalar.ty().is_float()) {
            (true, true) => self.coerce(value, scalar.ty())?,
            (false, true) => {
                // CIL has no `conv.r4.un`. .NET reads `conv.r.un; conv.r4` as one rounding.
                let then_single = source == Sign::Unsigned
                    && !self.starts_block(next)
                    && matches!(self.decode(next)?.op, Il::Convert { to: Float32, .. });
                let value = self.integer(value)?;
                let ty = if then_single { Type::F32 } else { scalar.ty() };
                self.ir.emit(Op::IntToFloat(source), ty, &[value])
            }
            (true, false) => {
                if checked {
                    self.check_float_range(value, range)?;
                }
                self.float_to_integer(value, scalar, sign)
            }
            (false, false) if checked => {
                let value = self.integer(value)?;
                self.check_integer_range(value, source, range);
                self.resize_integer(value, scalar.ty(), source)?
            }
            (false, false) => {
                let resized = self.resize_integer(value, scalar.ty(), sign)?;
                self.ir.narrow(resized, scalar)
            }
        };
        self.push(result);
        Ok(())
    }

    fn float_to_integer(&mut self, value: Value, scalar: Scalar, sign: Sign) -> Value {
        // Small types saturate as `int32` does, and then wrap.
        let sign = if scalar.is_small() { Sign::Signed } else { sign };
        let integer = self.ir.emit(Op::FloatToInt(sign), scalar.ty(), &[value]);
        self.ir.narrow(integer, scalar)
    }

    fn check_float_range(&mut self, value: Value, (least, greatest): (i128, i128)) -> Step {
        let value = self.coerce(value, Type::F64)?;
        // One less than `long.MinValue` rounds up to it, and no double lies between them.
        let below = if least == i64::MIN.into() { Condition::LtUn } else { Condition::LeUn };
        for (condition, bound) in [(below, least - 1), (Condition::GeUn, greatest + 1)] {
            let bound = self.ir.float(Type::F64, bound as f64);
            self.ir.effect(Op::Check(condition, Fault::Overflow), &[value, bound]);
        }
        Ok(())
    }

    fn check_integer_range(&mut self, value: Value, source: Sign, (least, greatest): (i128, i128)) {
        let (source_least, source_greatest) = integer_range(width(self.ir.type_of(value)), source);
        let mut check = |condition, bound: i128| {
            self.check_against(value, condition, bound as i64, Fault::Overflow)
        };
        if greatest >= source_greatest {
            if least > source_least {
                check(Condition::Lt, least);
            }
        } else if least == 0 || source == Sign::Unsigned {
            check(Condition::GtUn, greatest);
        } else {
            check(Condition::Lt, least);
            check(Condition::Gt, greatest);
        }
    }
}
