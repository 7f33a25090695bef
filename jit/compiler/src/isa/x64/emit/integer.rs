//! Integer arithmetic.

use super::memory::scalar_size;
use super::{Emit, SCRATCH};
use crate::ir::Scalar;
use crate::isa::x64::asm::{AluOp, Assembler, Cond, Mem, Rm, ShiftOp, Size, UnaryOp};
use crate::lir::{Address, Block, Extension, IntOp, Rhs};
use crate::target::Reg;
use crate::target::x64::RDX;

fn alu_op(op: IntOp) -> AluOp {
    match op {
        IntOp::Add => AluOp::Add,
        IntOp::Sub => AluOp::Sub,
        IntOp::And => AluOp::And,
        IntOp::Or => AluOp::Or,
        IntOp::Xor => AluOp::Xor,
        _ => unreachable!("{op:?} has instructions of its own"),
    }
}

impl Assembler<'_> {
    /// Sets a register by the shortest means, which may change the flags.
    pub(super) fn constant(&mut self, size: Size, dst: Reg, value: i64) {
        match size {
            _ if value == 0 => self.alu(AluOp::Xor, Size::Dword, dst, dst),
            Size::Qword => self.mov_imm(dst, value),
            _ => self.mov_imm(dst, (value as u32).into()),
        }
    }

    /// `dst op= value`, by the shortest means, whatever that does to the flags.
    fn update(&mut self, op: IntOp, size: Size, dst: Rm, value: i32) {
        match (op, value) {
            (IntOp::Add, 1) | (IntOp::Sub, -1) => self.unary(UnaryOp::Inc, size, dst),
            (IntOp::Add, -1) | (IntOp::Sub, 1) => self.unary(UnaryOp::Dec, size, dst),
            (IntOp::Add, 128) => self.alu_imm(AluOp::Sub, size, dst, -128),
            _ => self.alu_imm(alu_op(op), size, dst, value),
        }
    }

    pub(super) fn mov_unless_there(&mut self, size: Size, dst: Reg, src: Reg) {
        if dst != src {
            self.mov(size, dst, src);
        }
    }
}

impl Emit<'_, '_> {
    /// The two inputs, exchanged if the second is already in `dst`. An operation that does not
    /// commute has its first input there.
    pub(super) fn two_address(&self, dst: Reg) -> (Reg, Rm) {
        let (a, b) = (self.cx.input(0), self.input(1));
        if b == dst.into() { (dst, a.into()) } else { (a, b) }
    }

    /// Uses `lea` where that saves a move or a multiplication.
    pub(super) fn wrapping(&mut self, op: IntOp, size: Size, dst: Reg, rhs: Rhs) {
        let a = self.cx.input(0);
        let sum = match (op, rhs) {
            (IntOp::Add, Rhs::Immediate(value)) if dst != a => Some(Mem::offset(a, value)),
            (IntOp::Sub, Rhs::Immediate(value)) if dst != a => {
                value.checked_neg().map(|value| Mem::offset(a, value))
            }
            (IntOp::Add | IntOp::Sub, Rhs::Immediate(value)) => {
                return self.asm().update(op, size, dst.into(), value);
            }
            (IntOp::And, Rhs::Immediate(0xFF)) => return self.asm().movzx(Size::Byte, dst, a),
            (IntOp::And, Rhs::Immediate(0xFFFF)) => return self.asm().movzx(Size::Word, dst, a),
            // The upper half of the result is zero, as a 32-bit instruction leaves it.
            (IntOp::And, Rhs::Immediate(0..)) => {
                return self.setting_flags(op, Size::Dword, dst, rhs);
            }
            (IntOp::Mul, Rhs::Immediate(factor @ (2 | 3 | 5 | 9))) => {
                Some(Mem::indexed(a, a, (factor - 1).ilog2() as u8, 0))
            }
            (IntOp::Add, Rhs::Operand) => match self.two_address(dst) {
                (a, Rm::Reg(b)) if a != dst => Some(Mem::indexed(a, b, 0, 0)),
                _ => None,
            },
            _ => None,
        };
        match sum {
            Some(sum) => self.asm().lea(size, dst, sum),
            None => self.setting_flags(op, size, dst, rhs),
        }
    }

    fn setting_flags(&mut self, op: IntOp, size: Size, dst: Reg, rhs: Rhs) {
        let op = match op {
            IntOp::Add | IntOp::Sub | IntOp::And | IntOp::Or | IntOp::Xor => alu_op(op),
            IntOp::Mul => return self.multiply(size, dst, rhs),
            IntOp::ShiftLeft => return self.shift(ShiftOp::Shl, size, dst, rhs),
            IntOp::ShiftRightSigned => return self.shift(ShiftOp::Sar, size, dst, rhs),
            IntOp::ShiftRightUnsigned => return self.shift(ShiftOp::Shr, size, dst, rhs),
            IntOp::RotateRight => return self.shift(ShiftOp::Ror, size, dst, rhs),
        };
        match rhs {
            Rhs::Immediate(value) => {
                let a = self.cx.input(0);
                self.asm().mov_unless_there(size, dst, a);
                self.asm().alu_imm(op, size, dst, value);
            }
            Rhs::Operand => {
                let (a, b) = self.two_address(dst);
                self.asm().mov_unless_there(size, dst, a);
                self.asm().alu(op, size, dst, b);
            }
        }
    }

    pub(super) fn int_from_memory(&mut self, op: IntOp, size: Size, dst: Reg, address: Address) {
        let address = self.address(address);
        match op {
            IntOp::Mul => self.asm().imul(size, dst, address),
            _ => self.asm().alu(alu_op(op), size, dst, address),
        }
    }

    pub(super) fn modify(&mut self, op: IntOp, scalar: Scalar, address: Address, rhs: Rhs) {
        let (address, size) = (self.address(address), scalar_size(scalar));
        match rhs {
            Rhs::Immediate(value) => self.asm().update(op, size, address.into(), value),
            Rhs::Operand => {
                let value = self.last_input();
                self.asm().alu_mem(alu_op(op), size, address, value);
            }
        }
    }

    fn multiply(&mut self, size: Size, dst: Reg, rhs: Rhs) {
        match rhs {
            Rhs::Immediate(value) => {
                let a = self.cx.input(0);
                self.asm().imul_imm(size, dst, a, value);
            }
            Rhs::Operand => {
                let (a, b) = self.two_address(dst);
                self.asm().mov_unless_there(size, dst, a);
                self.asm().imul(size, dst, b);
            }
        }
    }

    fn shift(&mut self, op: ShiftOp, size: Size, dst: Reg, count: Rhs) {
        match count {
            Rhs::Immediate(count) => self.asm().shift_imm(op, size, dst, count as u8),
            Rhs::Operand => self.asm().shift_cl(op, size, dst),
        }
    }

    pub(super) fn checked(
        &mut self,
        op: IntOp,
        signed: bool,
        size: Size,
        rhs: Rhs,
        overflow: Block,
    ) {
        if op == IntOp::Mul && !signed {
            let factor = match rhs {
                Rhs::Operand => self.input(1),
                Rhs::Immediate(value) => {
                    self.asm().constant(size, SCRATCH, value.into());
                    SCRATCH.into()
                }
            };
            self.asm().unary(UnaryOp::Mul, size, factor);
        } else {
            self.setting_flags(op, size, self.cx.def(0), rhs);
        }
        let overflow = self.cx.block_label(overflow);
        self.asm().jump_if(if signed { Cond::O } else { Cond::B }, overflow);
    }

    pub(super) fn divide(&mut self, signed: bool, size: Size) {
        let divisor = self.input(1);
        let mut asm = self.asm();
        if signed {
            asm.extend_accumulator(size);
            asm.unary(UnaryOp::Idiv, size, divisor);
        } else {
            asm.constant(size, RDX, 0);
            asm.unary(UnaryOp::Div, size, divisor);
        }
    }

    pub(super) fn extend(&mut self, from: Extension, to: Size, dst: Reg) {
        let src = self.input(0);
        match from {
            Extension::I8 => self.asm().movsx(to, Size::Byte, dst, src),
            Extension::I16 => self.asm().movsx(to, Size::Word, dst, src),
            Extension::I32 => self.asm().movsx(to, Size::Dword, dst, src),
            Extension::U8 => self.asm().movzx(Size::Byte, dst, src),
            Extension::U16 => self.asm().movzx(Size::Word, dst, src),
            Extension::U32 => self.asm().movzx(Size::Dword, dst, src),
        }
    }
}
