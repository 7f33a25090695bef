//! The floating-point instructions. A double goes by the name of its low half.

use super::{Assembler, FloatOp, FloatUnaryOp, number, word_offset};
use crate::ir::Scalar;
use crate::isa::arm::{FloatImmediate, Mem};
use crate::lir::Width;
use crate::target::Reg;

// A single's lowest bit lies apart from the other four. There are only sixteen doubles, so the
// fields of one are those of its low half.
fn field_d(reg: Reg) -> u32 {
    (number(reg) >> 1) << 12 | (number(reg) & 1) << 22
}

fn field_n(reg: Reg) -> u32 {
    (number(reg) >> 1) << 16 | (number(reg) & 1) << 7
}

fn field_m(reg: Reg) -> u32 {
    number(reg) >> 1 | (number(reg) & 1) << 5
}

fn size(width: Width) -> u32 {
    u32::from(width == Width::W64) << 8
}

impl Assembler<'_> {
    pub fn float(&mut self, op: FloatOp, width: Width, d: Reg, n: Reg, m: Reg) {
        self.put32(op as u32 | size(width) | field_d(d) | field_n(n) | field_m(m));
    }

    pub fn float_unary(&mut self, op: FloatUnaryOp, width: Width, d: Reg, m: Reg) {
        self.put32(op as u32 | size(width) | field_d(d) | field_m(m));
    }

    pub fn float_imm(&mut self, width: Width, d: Reg, value: FloatImmediate) {
        let value = (value.bits() >> 4) << 16 | value.bits() & 15;
        self.put32(0xEEB0_0A00 | size(width) | field_d(d) | value);
    }

    /// Copies the flags that `vcmp` set to where conditions read them.
    pub fn vmrs(&mut self) {
        self.put32(0xEEF1_FA10);
    }

    /// Converts from the other width.
    pub fn resize_float(&mut self, to: Width, d: Reg, m: Reg) {
        self.put32((0xEEB7_0BC0 ^ size(to)) | field_d(d) | field_m(m));
    }

    /// Converts the integer in the single `m`.
    pub fn int_to_float(&mut self, signed: bool, to: Width, d: Reg, m: Reg) {
        self.put32(0xEEB8_0A40 | u32::from(signed) << 7 | size(to) | field_d(d) | field_m(m));
    }

    /// Truncates to an integer in the single `d`. It saturates, and gives zero for NaN.
    pub fn float_to_int(&mut self, signed: bool, from: Width, d: Reg, m: Reg) {
        self.put32(0xEEBC_0AC0 | u32::from(signed) << 16 | size(from) | field_d(d) | field_m(m));
    }

    pub fn bits_to_single(&mut self, d: Reg, bits: Reg) {
        self.put32(0xEE00_0A10 | field_n(d) | number(bits) << 12);
    }

    pub fn single_to_bits(&mut self, bits: Reg, n: Reg) {
        self.put32(0xEE10_0A10 | field_n(n) | number(bits) << 12);
    }

    pub fn bits_to_double(&mut self, d: Reg, low: Reg, high: Reg) {
        self.put32(0xEC40_0B10 | number(high) << 16 | number(low) << 12 | field_m(d));
    }

    pub fn double_to_bits(&mut self, low: Reg, high: Reg, m: Reg) {
        self.put32(0xEC50_0B10 | number(high) << 16 | number(low) << 12 | field_m(m));
    }

    pub(super) fn transfer_float(&mut self, load: bool, scalar: Scalar, t: Reg, mem: Mem) {
        let Mem::Offset(base, offset) = mem else { unreachable!("a float takes only an offset") };
        let kind = u32::from(load) << 20 | u32::from(scalar == Scalar::F64) << 8;
        self.put32(0xED00_0A00 | kind | field_d(t) | number(base) << 16 | word_offset(offset));
    }

    pub(super) fn stack_transfer_doubles(&mut self, pop: bool, first: Reg, singles: u32) {
        debug_assert!(number(first).is_multiple_of(2) && singles.is_multiple_of(2));
        self.put32(if pop { 0xECBD_0B00 } else { 0xED2D_0B00 } | field_d(first) | singles);
    }
}
