//! Floating-point arithmetic, and the conversions that x64 lacks: unsigned and saturating ones.

use super::{Emit, SCRATCH, precision};
use crate::isa::Precision;
use crate::isa::x64::asm::{self, AluOp, Cond, Mem, ShiftOp, Size, UnaryOp, VectorOp};
use crate::lir::{FloatOp, Width};
use crate::target::Reg;

const TWO_TO_THE_63: f64 = (1u64 << 63) as f64;

pub(super) fn float_op(op: FloatOp) -> asm::FloatOp {
    match op {
        FloatOp::Add => asm::FloatOp::Add,
        FloatOp::Sub => asm::FloatOp::Sub,
        FloatOp::Mul => asm::FloatOp::Mul,
        FloatOp::Div => asm::FloatOp::Div,
    }
}

impl Emit<'_, '_> {
    fn pooled(&mut self, width: Width, bits: u64) -> Mem {
        Mem::Label(self.cx.code.constant(&bits.to_le_bytes()[..width.bits() as usize / 8]))
    }

    /// Also ends the register's dependence on earlier instructions.
    fn clear_float(&mut self, reg: Reg) {
        self.asm().vector(VectorOp::Xorps, reg, reg);
    }

    pub(super) fn float_constant(&mut self, width: Width, dst: Reg, bits: u64) {
        if bits == 0 {
            return self.clear_float(dst);
        }
        let constant = self.pooled(width, bits);
        self.asm().load_float(precision(width), dst, constant);
    }

    pub(super) fn float(&mut self, op: FloatOp, precision: Precision, dst: Reg) {
        let (a, b) = self.two_address(dst);
        if a != dst {
            self.asm().vector(VectorOp::Movaps, dst, a);
        }
        self.asm().float(float_op(op), precision, dst, b);
    }

    pub(super) fn float_negate(&mut self, width: Width, dst: Reg) {
        let sign = self.float_scratch();
        self.float_constant(width, sign, 1 << (width.bits() - 1));
        self.asm().vector(VectorOp::Xorps, dst, sign);
    }

    pub(super) fn float_resize(&mut self, to: Width, dst: Reg) {
        let from = if to == Width::W64 { Precision::Single } else { Precision::Double };
        let src = self.input(0);
        self.asm().convert_float(from, dst, src);
    }

    pub(super) fn int_to_float(&mut self, signed: bool, from: Size, to: Precision, dst: Reg) {
        let src = self.input(0);
        self.clear_float(dst);
        if signed {
            return self.asm().int_to_float(to, from, dst, src);
        }
        self.asm().mov(from, SCRATCH, src);
        self.asm().int_to_float(to, Size::Qword, dst, SCRATCH);
        if from == Size::Dword {
            return;
        }
        // From 2^63 on, convert half and double it. The bit that is lost still affects rounding.
        self.with_exit(|this, exit| {
            this.asm().test(Size::Qword, SCRATCH, SCRATCH);
            this.asm().jump_if(Cond::Ns, exit);
            this.with_exit(|this, even| {
                this.asm().shift_imm(ShiftOp::Shr, Size::Qword, SCRATCH, 1);
                this.asm().jump_if(Cond::Ae, even);
                this.asm().alu_imm(AluOp::Or, Size::Qword, SCRATCH, 1);
            });
            this.asm().int_to_float(to, Size::Qword, dst, SCRATCH);
            this.asm().float(asm::FloatOp::Add, to, dst, dst);
        });
    }

    /// The hardware gives the smallest integer for all that does not fit, and only from that
    /// does subtracting one overflow.
    pub(super) fn float_to_signed(&mut self, to: Size, from: Precision, dst: Reg) {
        let (src, zero) = (self.cx.input(0), self.float_scratch());
        self.with_exit(|this, exit| {
            this.asm().float_to_int(to, from, dst, src);
            this.asm().alu_imm(AluOp::Cmp, to, dst, 1);
            this.asm().jump_if(Cond::No, exit);
            this.clear_float(zero);
            let mut asm = this.asm();
            asm.constant(to, SCRATCH, 0);
            asm.ucomis(from, src, zero);
            asm.cmov(Cond::P, to, dst, SCRATCH);
            asm.jump_if(Cond::B, exit);
            asm.unary(UnaryOp::Not, to, dst);
        });
    }

    pub(super) fn float_to_unsigned(&mut self, to: Width, from: Width, dst: Reg) {
        let (src, clamped, precision) = (self.cx.input(0), self.float_scratch(), precision(from));
        let zero = self.pooled(from, 0);
        let mut asm = self.asm();
        // The maximum is the second operand if the first is NaN.
        asm.vector(VectorOp::Movaps, clamped, src);
        asm.float(asm::FloatOp::Max, precision, clamped, zero);
        asm.float_to_int(Size::Qword, precision, dst, clamped);
        if to == Width::W32 {
            asm.mov_imm(SCRATCH, u32::MAX.into());
            asm.alu(AluOp::Cmp, Size::Qword, dst, SCRATCH);
            return asm.cmov(Cond::A, Size::Dword, dst, SCRATCH);
        }
        let bits = match from {
            Width::W32 => (TWO_TO_THE_63 as f32).to_bits().into(),
            Width::W64 => TWO_TO_THE_63.to_bits(),
        };
        let bias = self.pooled(from, bits);
        // From 2^63 on, `dst` has only its top bit, and the excess gives the others.
        self.with_exit(|this, exit| {
            let mut asm = this.asm();
            asm.test(Size::Qword, dst, dst);
            asm.jump_if(Cond::Ns, exit);
            asm.float(asm::FloatOp::Sub, precision, clamped, bias);
            asm.float_to_int(Size::Qword, precision, SCRATCH, clamped);
            asm.alu(AluOp::Or, Size::Qword, dst, SCRATCH);
            asm.shift_imm(ShiftOp::Sar, Size::Qword, SCRATCH, 63);
            asm.alu(AluOp::Or, Size::Qword, dst, SCRATCH);
        });
    }
}
