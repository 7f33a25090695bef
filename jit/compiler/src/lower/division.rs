//! Integer division: by the hardware, by a helper on arm32, or for a constant divisor by
//! multiplying with its reciprocal (Granlund and Montgomery, 1994).

use super::Lowerer;
use super::call::Argument;
use crate::host::Helper;
use crate::ir::{self, Type};
use crate::lir::{Extension, IntOp, IntUnaryOp, Op, VReg, Width};
use crate::target::Isa;

/// `2^(bits + shift) / divisor`, rounded up, and close enough that multiplying a dividend by it
/// and dropping `bits + shift` bits gives the quotient.
#[derive(Clone, Copy)]
struct Reciprocal {
    multiplier: u128,
    shift: u32,
}

impl Reciprocal {
    /// For dividends of up to `2^precision`, and a divisor that is not a power of two.
    fn new(divisor: u64, bits: u32, precision: u32) -> Reciprocal {
        let with_shift = |shift: u32| {
            // One less than the power of two has the same quotient, and fits when that does not.
            let below = u128::MAX >> (128 - bits - shift);
            let excess = u128::from(divisor) - 1 - below % u128::from(divisor);
            let is_close = excess <= 1 << (bits + shift - precision);
            is_close.then(|| Reciprocal { multiplier: below / u128::from(divisor) + 1, shift })
        };
        let exact = divisor.ilog2() + 1 + precision - bits;
        with_shift(exact - 1)
            .or_else(|| with_shift(exact))
            .expect("the excess is below the divisor")
    }
}

impl Lowerer<'_> {
    pub(super) fn divide(&mut self, inst: &ir::Inst, signed: bool, remainder: bool) -> VReg {
        let [x, y, _] = inst.args;
        let width = self.width(inst.ty);
        if let Some(divisor) = self.ir.constant(y).filter(|divisor| !(-1..=1).contains(divisor)) {
            let dividend = self.reg(x);
            let magnitude = if signed {
                divisor.unsigned_abs()
            } else {
                divisor as u64 & u64::MAX >> (64 - width.bits())
            };
            if remainder && !signed && magnitude.is_power_of_two() {
                return self.int_constant(IntOp::And, dividend, (magnitude - 1) as i64);
            }
            let quotient = match signed {
                true => self.signed_quotient(dividend, magnitude),
                false => self.unsigned_quotient(dividend, magnitude),
            };
            if remainder {
                return self.minus_multiple(dividend, quotient, magnitude);
            }
            let negate = Op::IntUnary { op: IntUnaryOp::Negate, width };
            return if signed && divisor < 0 {
                self.value(negate, inst.ty, &[quotient])
            } else {
                quotient
            };
        }
        if self.target.isa() == Isa::Arm32 {
            let helper = match (remainder, signed) {
                (false, true) => Helper::DivI32,
                (false, false) => Helper::DivU32,
                (true, true) => Helper::RemI32,
                (true, false) => Helper::RemU32,
            };
            return self.call_helper(helper, &[x, y].map(Argument::Value)).low;
        }
        let uses = [self.reg(x), self.reg(y)];
        self.value(Op::Divide { signed, remainder, width }, inst.ty, &uses)
    }

    /// `x - quotient * divisor`
    fn minus_multiple(&mut self, x: VReg, quotient: VReg, divisor: u64) -> VReg {
        if divisor.is_power_of_two() {
            self.with_shifted(IntOp::Sub, x, quotient, IntOp::ShiftLeft, divisor.ilog2())
        } else if self.features.fused_arithmetic {
            let divisor = self.constant(self.lir.vregs[x], divisor as i64);
            self.with_product(IntOp::Sub, x, quotient, divisor)
        } else {
            let product = self.int_constant(IntOp::Mul, quotient, divisor as i64);
            self.int(IntOp::Sub, x, product)
        }
    }

    /// `x * multiplier / 2^(bits + shift)`, rounded down, for a multiplier below `2^bits`.
    fn scale(&mut self, x: VReg, multiplier: u64, shift: u32, signed: bool) -> VReg {
        let ty = self.lir.vregs[x];
        let width = self.width(ty);
        let right = if signed { IntOp::ShiftRightSigned } else { IntOp::ShiftRightUnsigned };
        if ty != self.native_int() {
            // The whole product fits one register.
            let from = if signed { Extension::I32 } else { Extension::U32 };
            let wide = self.value(Op::Extend { from, to: Width::W64 }, Type::I64, &[x]);
            let product = self.int_constant(IntOp::Mul, wide, multiplier as i64);
            let scaled = self.shift(right, product, width.bits() + shift);
            return self.value(Op::Copy, ty, &[scaled]);
        }
        let factor = self.constant(ty, multiplier as i64);
        let mut high = self.value(Op::MulHigh { signed }, ty, &[factor, x]);
        if signed && multiplier >> (width.bits() - 1) != 0 {
            // The multiplier was read as negative, so as 2^bits too small.
            high = self.int(IntOp::Add, high, x);
        }
        self.shift(right, high, shift)
    }

    fn unsigned_quotient(&mut self, x: VReg, divisor: u64) -> VReg {
        if divisor.is_power_of_two() {
            return self.shift(IntOp::ShiftRightUnsigned, x, divisor.ilog2());
        }
        let bits = self.width(self.lir.vregs[x]).bits();
        let reciprocal = Reciprocal::new(divisor, bits, bits);
        let low_bits = reciprocal.multiplier as u64 & u64::MAX >> (64 - bits);
        if reciprocal.multiplier >> bits == 0 {
            return self.scale(x, low_bits, reciprocal.shift, false);
        }
        if self.lir.vregs[x] != self.native_int() {
            // A wider multiplication has room for the top bit, and for the shift as well.
            let wide =
                self.value(Op::Extend { from: Extension::U32, to: Width::W64 }, Type::I64, &[x]);
            let quotient = self.scale(
                wide,
                (reciprocal.multiplier << (bits - reciprocal.shift)) as u64,
                0,
                false,
            );
            return self.value(Op::Copy, Type::I32, &[quotient]);
        }
        let high = self.scale(x, low_bits, 0, false);
        // The multiplier's top bit adds `x`, and (x + high) / 2 = (x - high) / 2 + high.
        let difference = self.int(IntOp::Sub, x, high);
        let mean = self.with_shifted(IntOp::Add, high, difference, IntOp::ShiftRightUnsigned, 1);
        self.shift(IntOp::ShiftRightUnsigned, mean, reciprocal.shift - 1)
    }

    /// Shifts round down, so a negative dividend needs a correction to round towards zero.
    fn signed_quotient(&mut self, x: VReg, divisor: u64) -> VReg {
        let bits = self.width(self.lir.vregs[x]).bits();
        if divisor.is_power_of_two() {
            // A divisor of two needs only the top bit, which is the sign already.
            let sign =
                self.shift(IntOp::ShiftRightSigned, x, if divisor == 2 { 0 } else { bits - 1 });
            let biased = self.with_shifted(
                IntOp::Add,
                x,
                sign,
                IntOp::ShiftRightUnsigned,
                bits - divisor.ilog2(),
            );
            return self.shift(IntOp::ShiftRightSigned, biased, divisor.ilog2());
        }
        let reciprocal = Reciprocal::new(divisor, bits, bits - 1);
        let floor = self.scale(x, reciprocal.multiplier as u64, reciprocal.shift, true);
        self.with_shifted(IntOp::Sub, floor, x, IntOp::ShiftRightSigned, bits - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The arithmetic is the same at every width, so eight bits can be tried in full.
    #[test]
    fn reciprocals_divide_every_byte_exactly() {
        for divisor in (3..=255u8).filter(|divisor| !divisor.is_power_of_two()) {
            let Reciprocal { multiplier, shift } = Reciprocal::new(divisor.into(), 8, 8);
            assert!(multiplier < 1 << 9);
            for x in 0..=255 {
                assert_eq!((x * multiplier) >> (8 + shift), x / u128::from(divisor));
            }
            let Ok(divisor) = i8::try_from(divisor) else { continue };
            let Reciprocal { multiplier, shift } = Reciprocal::new(divisor as u64, 8, 7);
            assert!(multiplier < 1 << 8);
            for x in -128..=127 {
                let floor = (x * multiplier as i32) >> (8 + shift);
                assert_eq!(floor + i32::from(x < 0), x / i32::from(divisor));
            }
        }
    }
}
