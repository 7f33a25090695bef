//! Rounding, square roots and bit counts.

use super::{Emit, SCRATCH, precision, size};
use crate::ir::Builtin;
use crate::isa::x64::asm::{AluOp, BitOp, Cond, FloatOp, Rounding, Size, VectorOp};
use crate::lir::Width;
use crate::target::Reg;

impl Emit<'_, '_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, width: Width, dst: Reg) {
        let (src, bits) = (self.cx.input(0), width.bits());
        let rounding = match builtin {
            Builtin::Sqrt => None,
            Builtin::Floor => Some(Rounding::Down),
            Builtin::Ceiling => Some(Rounding::Up),
            Builtin::Truncate => Some(Rounding::TowardZero),
            Builtin::Round => Some(Rounding::Nearest),
            Builtin::Abs => {
                let mask = self.float_scratch();
                self.float_constant(width, mask, u64::MAX >> (65 - bits));
                return self.asm().vector(VectorOp::Andps, dst, mask);
            }
            Builtin::PopCount => return self.asm().bits(BitOp::Popcnt, size(width), dst, src),
            Builtin::TrailingZeros => return self.scan(BitOp::Bsf, width, dst, bits),
            // The count is (width - 1) ^ the highest bit's index.
            Builtin::LeadingZeros => {
                self.scan(BitOp::Bsr, width, dst, 2 * bits - 1);
                return self.asm().alu_imm(AluOp::Xor, Size::Dword, dst, bits as i32 - 1);
            }
            Builtin::ByteSwap => return self.asm().bswap(size(width), dst),
            Builtin::Reinterpret => unreachable!("lowering makes this a move"),
        };
        // These keep the rest of their destination, so they would wait for its last writer.
        if dst != src {
            self.asm().vector(VectorOp::Movaps, dst, src);
        }
        match rounding {
            Some(mode) => self.asm().round(mode, precision(width), dst, dst),
            None => self.asm().float(FloatOp::Sqrt, precision(width), dst, dst),
        }
    }

    /// The index of the lowest or highest bit that is set, or `if_none`.
    fn scan(&mut self, op: BitOp, width: Width, dst: Reg, if_none: u32) {
        let src = self.cx.input(0);
        let mut asm = self.asm();
        asm.mov_imm(SCRATCH, if_none.into());
        asm.bits(op, size(width), dst, src);
        asm.cmov(Cond::E, Size::Dword, dst, SCRATCH);
    }
}
