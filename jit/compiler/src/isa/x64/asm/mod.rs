//! The x86-64-v2 assembler: one method for each instruction form, in Intel's operand order.
//!
//! Each method chooses the shortest encoding that has the same effect on registers and flags.

mod encoding;
mod operands;
#[cfg(test)]
mod tests;

use encoding::Opcode;
pub use operands::*;

use crate::emit::{CodeBuffer, Label};
use crate::host::Symbol;
use crate::isa::Precision;

use crate::target::{Reg, x64};

pub struct Assembler<'a> {
    pub code: &'a mut CodeBuffer,
}

/// Moves.
impl Assembler<'_> {
    /// A register move or a load. A `Dword` clears the upper half.
    #[inline]
    pub fn mov(&mut self, size: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::sized(0x8A, size), dst, src.into());
    }

    #[inline(always)]
    pub fn store(&mut self, size: Size, dst: Mem, src: Reg) {
        self.reg_rm(Opcode::sized(0x88, size), src, dst.into());
    }

    /// Sets all 64 bits and keeps the flags. Pass a 32-bit value zero-extended.
    pub fn mov_imm(&mut self, dst: Reg, value: i64) {
        if let Ok(value) = u32::try_from(value) {
            self.reg_in_opcode(Opcode::new(0xB8, Size::Dword), dst, &value.to_le_bytes());
        } else if let Ok(value) = i32::try_from(value) {
            self.digit_rm_imm(Opcode::new(0xC7, Size::Qword), 0, dst.into(), Size::Dword, value);
        } else {
            self.reg_in_opcode(Opcode::new(0xB8, Size::Qword), dst, &value.to_le_bytes());
        }
    }

    /// Truncates the value to a smaller size, and sign-extends it to a `Qword`.
    pub fn store_imm(&mut self, size: Size, dst: Mem, value: i32) {
        self.digit_rm_imm(Opcode::sized(0xC6, size), 0, dst.into(), size, value);
    }

    pub fn lea(&mut self, size: Size, dst: Reg, src: Mem) {
        self.reg_rm(Opcode::new(0x8D, size), dst, src.into());
    }

    /// Zero-extends to all 64 bits.
    #[inline(always)]
    pub fn movzx(&mut self, from: Size, dst: Reg, src: impl Into<Rm>) {
        let opcode = match from {
            Size::Byte => Opcode::new(0x0FB6, Size::Dword).byte_rm(),
            Size::Word => Opcode::new(0x0FB7, Size::Dword),
            Size::Dword | Size::Qword => Opcode::new(0x8B, from),
        };
        self.reg_rm(opcode, dst, src.into());
    }

    pub fn movsx(&mut self, to: Size, from: Size, dst: Reg, src: impl Into<Rm>) {
        let opcode = match from {
            _ if from == to => Opcode::sized(0x8A, to),
            Size::Byte => Opcode::new(0x0FBE, to).byte_rm(),
            Size::Word => Opcode::new(0x0FBF, to),
            Size::Dword | Size::Qword => Opcode::new(0x63, to),
        };
        self.reg_rm(opcode, dst, src.into());
    }

    /// With memory, this is atomic and a full barrier.
    pub fn xchg(&mut self, size: Size, a: impl Into<Rm>, b: Reg) {
        self.reg_rm(Opcode::sized(0x86, size), b, a.into());
    }

    /// The size is not `Byte`. The source is read whatever the condition.
    pub fn cmov(&mut self, cond: Cond, size: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::new(0x0F40 + cond as u32, size), dst, src.into());
    }

    /// Writes the low byte only.
    pub fn set(&mut self, cond: Cond, dst: impl Into<Rm>) {
        self.digit_rm(Opcode::plain(0x0F90 + cond as u32).byte_rm(), 0, dst.into());
    }

    pub fn push(&mut self, src: Reg) {
        self.reg_in_opcode(Opcode::plain(0x50), src, &[]);
    }

    pub fn pop(&mut self, dst: Reg) {
        self.reg_in_opcode(Opcode::plain(0x58), dst, &[]);
    }
}

/// Integer arithmetic. Immediates are truncated to a smaller size and sign-extended to a `Qword`.
impl Assembler<'_> {
    pub fn alu(&mut self, op: AluOp, size: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::sized((op as u32) << 3 | 2, size), dst, src.into());
    }

    pub fn alu_mem(&mut self, op: AluOp, size: Size, dst: Mem, src: Reg) {
        self.reg_rm(Opcode::sized((op as u32) << 3, size), src, dst.into());
    }

    pub fn alu_imm(&mut self, op: AluOp, size: Size, dst: impl Into<Rm>, value: i32) {
        let dst = dst.into();
        if size != Size::Byte && i8::try_from(value).is_ok() {
            self.digit_rm_imm(Opcode::new(0x83, size), op as u8, dst, Size::Byte, value);
        } else if is_accumulator(dst) {
            self.accumulator_imm(Opcode::sized((op as u32) << 3 | 4, size), size, value);
        } else {
            self.digit_rm_imm(Opcode::sized(0x80, size), op as u8, dst, size, value);
        }
    }

    pub fn test(&mut self, size: Size, a: impl Into<Rm>, b: Reg) {
        self.reg_rm(Opcode::sized(0x84, size), b, a.into());
    }

    pub fn test_imm(&mut self, size: Size, a: impl Into<Rm>, mask: i32) {
        // A mask without the sign bit of a byte gives the same flags at every size.
        let size = if (0..0x80).contains(&mask) { Size::Byte } else { size };
        match a.into() {
            a if is_accumulator(a) => self.accumulator_imm(Opcode::sized(0xA8, size), size, mask),
            a => self.digit_rm_imm(Opcode::sized(0xF6, size), 0, a, size, mask),
        }
    }

    pub fn unary(&mut self, op: UnaryOp, size: Size, operand: impl Into<Rm>) {
        self.digit_rm(Opcode::sized(op as u32 >> 4, size), op as u8 & 7, operand.into());
    }

    pub fn imul(&mut self, size: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::new(0x0FAF, size), dst, src.into());
    }

    pub fn imul_imm(&mut self, size: Size, dst: Reg, src: impl Into<Rm>, value: i32) {
        let short = i8::try_from(value).is_ok();
        let (opcode, value_size) = if short { (0x6B, Size::Byte) } else { (0x69, size) };
        self.digit_rm_imm(Opcode::new(opcode, size), dst.number(), src.into(), value_size, value);
    }

    /// `cdq` or `cqo`: fills rdx with the sign of rax.
    pub fn extend_accumulator(&mut self, size: Size) {
        self.opcode(Opcode::new(0x99, size));
    }

    pub fn shift_imm(&mut self, op: ShiftOp, size: Size, dst: impl Into<Rm>, count: u8) {
        if count == 1 {
            self.digit_rm(Opcode::sized(0xD0, size), op as u8, dst.into());
        } else {
            let opcode = Opcode::sized(0xC0, size);
            self.digit_rm_imm(opcode, op as u8, dst.into(), Size::Byte, count.into());
        }
    }

    pub fn shift_cl(&mut self, op: ShiftOp, size: Size, dst: impl Into<Rm>) {
        self.digit_rm(Opcode::sized(0xD2, size), op as u8, dst.into());
    }

    pub fn bits(&mut self, op: BitOp, size: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::new(op as u32, size), dst, src.into());
    }

    /// Copies bit `index`, modulo the width, to the carry flag.
    pub fn bt(&mut self, size: Size, bits: Reg, index: Reg) {
        self.reg_rm(Opcode::new(0x0FA3, size), index, bits.into());
    }

    pub fn bswap(&mut self, size: Size, dst: Reg) {
        self.reg_in_opcode(Opcode::new(0x0FC8, size), dst, &[]);
    }

    /// Atomic, and a full barrier.
    pub fn locked(&mut self, op: LockedOp, size: Size, dst: Mem, src: Reg) {
        self.reg_rm(Opcode::sized(op as u32, size).locked(), src, dst.into());
    }

    /// `lock or dword [rsp], 0`: a full barrier that is quicker than `mfence`. It sets the flags.
    pub fn fence(&mut self) {
        let top = Mem::offset(x64::RSP, 0).into();
        self.digit_rm_imm(Opcode::plain(0x83).locked(), AluOp::Or as u8, top, Size::Byte, 0);
    }
}

/// Floating point. Scalar operations keep the other bits of their destination.
impl Assembler<'_> {
    pub fn load_float(&mut self, precision: Precision, dst: Reg, src: Mem) {
        self.reg_rm(Opcode::scalar(0x10, precision), dst, src.into());
    }

    pub fn store_float(&mut self, precision: Precision, dst: Mem, src: Reg) {
        self.reg_rm(Opcode::scalar(0x11, precision), src, dst.into());
    }

    /// `movups`: 16 bytes at any alignment.
    pub fn load_vector(&mut self, dst: Reg, src: Mem) {
        self.reg_rm(Opcode::plain(0x0F10), dst, src.into());
    }

    pub fn store_vector(&mut self, dst: Mem, src: Reg) {
        self.reg_rm(Opcode::plain(0x0F11), src, dst.into());
    }

    pub fn vector(&mut self, op: VectorOp, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::plain(0x0F00 | op as u32), dst, src.into());
    }

    pub fn float(&mut self, op: FloatOp, precision: Precision, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::scalar(op as u32, precision), dst, src.into());
    }

    /// Sets the flags as an unsigned `cmp` would, or zero, parity and carry all if unordered.
    pub fn ucomis(&mut self, precision: Precision, a: Reg, b: impl Into<Rm>) {
        let opcode = if precision.is_double() { 0x66_0F2E } else { 0x0F2E };
        self.reg_rm(Opcode::plain(opcode), a, b.into());
    }

    pub fn float_mask(
        &mut self,
        op: FloatMask,
        precision: Precision,
        dst: Reg,
        src: impl Into<Rm>,
    ) {
        let opcode = Opcode::scalar(0xC2, precision);
        self.digit_rm_imm(opcode, dst.number(), src.into(), Size::Byte, op as i32);
    }

    pub fn round(&mut self, mode: Rounding, precision: Precision, dst: Reg, src: impl Into<Rm>) {
        let opcode = Opcode::plain(0x66_0F0A + u32::from(precision.is_double())).map_3a();
        self.digit_rm_imm(opcode, dst.number(), src.into(), Size::Byte, mode as i32);
    }

    /// Converts from the precision `from` to the other one.
    pub fn convert_float(&mut self, from: Precision, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::scalar(0x5A, from), dst, src.into());
    }

    /// Converts a signed integer.
    pub fn int_to_float(&mut self, to: Precision, from: Size, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::scalar(0x2A, to).with_size(from), dst, src.into());
    }

    /// Truncates to a signed integer. NaN and values out of range give the smallest integer.
    pub fn float_to_int(&mut self, to: Size, from: Precision, dst: Reg, src: impl Into<Rm>) {
        self.reg_rm(Opcode::scalar(0x2C, from).with_size(to), dst, src.into());
    }

    /// `movd` or `movq` from an integer register, clearing the other bits.
    pub fn bits_to_float(&mut self, size: Size, dst: Reg, src: Reg) {
        self.reg_rm(Opcode::new(0x66_0F6E, size), dst, src.into());
    }

    /// `movd` or `movq` to an integer register.
    pub fn float_to_bits(&mut self, size: Size, dst: Reg, src: Reg) {
        self.reg_rm(Opcode::new(0x66_0F7E, size), src, dst.into());
    }
}

/// Control flow.
impl Assembler<'_> {
    pub fn jump(&mut self, target: Label) {
        self.code.label_use(target, encoding::JUMP, 0);
    }

    pub fn jump_if(&mut self, cond: Cond, target: Label) {
        self.code.label_use(target, encoding::JUMP_IF, cond as u32);
    }

    pub fn jump_indirect(&mut self, target: impl Into<Rm>) {
        self.digit_rm(Opcode::plain(0xFF), 4, target.into());
    }

    /// The needless `REX.W` is how an unwinder knows the jump for the end of an epilog.
    pub fn jump_out(&mut self, target: impl Into<Rm>) {
        self.digit_rm(Opcode::new(0xFF, Size::Qword), 4, target.into());
    }

    pub fn jump_symbol(&mut self, target: Symbol) {
        self.branch_to_symbol(0xE9, target);
    }

    pub fn call_label(&mut self, target: Label) {
        self.code.label_use(target, encoding::CALL, 0);
    }

    #[inline]
    pub fn call_indirect(&mut self, target: impl Into<Rm>) {
        self.digit_rm(Opcode::plain(0xFF), 2, target.into());
    }

    pub fn call_symbol(&mut self, target: Symbol) {
        self.branch_to_symbol(0xE8, target);
    }

    pub fn ret(&mut self) {
        self.code.put(&[0xC3]);
    }

    pub fn int3(&mut self) {
        self.code.put(&[0xCC]);
    }

    pub fn nop(&mut self) {
        self.code.put(&[0x90]);
    }
}

fn is_accumulator(operand: Rm) -> bool {
    matches!(operand, Rm::Reg(reg) if reg.number() == 0)
}
