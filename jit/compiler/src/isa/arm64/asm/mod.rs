//! The Armv8.0-A assembler: one method for each instruction form.
//!
//! An immediate that a form cannot always encode has a type of its own, or a test beside the
//! form. Finding another way is the emitter's job.

mod labels;
mod operands;
#[cfg(test)]
mod tests;

pub use operands::*;

use crate::emit::{CodeBuffer, Label};
use crate::host::Symbol;
use crate::ir::Scalar;
use crate::isa::arm::{Cond, FloatImmediate, Mem, Shift};
use crate::lir::Width;
use crate::output::RelocationKind;
use crate::target::Reg;

pub struct Assembler<'a> {
    pub code: &'a mut CodeBuffer,
}

/// The three register fields that most instructions have.
fn regs(d: Reg, n: Reg, m: Reg) -> u32 {
    u32::from(d.number()) | u32::from(n.number()) << 5 | u32::from(m.number()) << 16
}

/// Leaves a register field zero.
const NONE: Reg = Reg::int(0);

fn int_width(width: Width) -> u32 {
    u32::from(width == Width::W64) << 31
}

fn float_width(width: Width) -> u32 {
    u32::from(width == Width::W64) << 22
}

/// The base-2 logarithm of a scalar's size.
pub(super) fn scale(scalar: Scalar) -> u32 {
    scalar.size(8).trailing_zeros()
}

/// The offset in units of the scalar's size, if it is a whole number of them.
fn scaled(scalar: Scalar, offset: i32) -> Option<i32> {
    (offset.trailing_zeros() >= scale(scalar)).then(|| offset >> scale(scalar))
}

/// Whether a load or a store encodes this [`Mem::Offset`].
pub(super) fn reaches(scalar: Scalar, offset: i32) -> bool {
    matches!(scaled(scalar, offset), Some(0..4096)) || (-256..256).contains(&offset)
}

/// Whether a load or a store of two scalars encodes this offset.
pub(super) fn pair_reaches(scalar: Scalar, offset: i32) -> bool {
    matches!(scaled(scalar, offset), Some(-64..64))
}

/// Integer arithmetic. Writing 32 bits of a register clears the others.
impl Assembler<'_> {
    #[inline]
    fn put(&mut self, instruction: u32) {
        self.code.put(&instruction.to_le_bytes());
    }

    pub fn arith(&mut self, op: ArithOp, width: Width, d: Reg, n: Reg, m: impl Into<ArithOperand>) {
        let operands = match m.into() {
            ArithOperand::Immediate(value) => 0x1100_0000 | value.0 << 10 | regs(d, n, NONE),
            ArithOperand::Shifted(m, shift, by) => {
                0x0B00_0000 | (shift as u32) << 22 | u32::from(by) << 10 | regs(d, n, m)
            }
            ArithOperand::Extended(m, extend, by) => {
                0x0B20_0000 | (extend as u32) << 13 | u32::from(by) << 10 | regs(d, n, m)
            }
        };
        self.put(int_width(width) | (op as u32) << 29 | operands);
    }

    pub fn logic(&mut self, op: LogicOp, width: Width, d: Reg, n: Reg, m: Reg) {
        self.logic_shifted(op, width, [d, n, m], Shift::Lsl, 0);
    }

    pub fn logic_shifted(
        &mut self,
        op: LogicOp,
        width: Width,
        [d, n, m]: [Reg; 3],
        shift: Shift,
        by: u8,
    ) {
        let shift = (shift as u32) << 22 | u32::from(by) << 10;
        self.put(0x0A00_0000 | int_width(width) | (op as u32) << 29 | shift | regs(d, n, m));
    }

    pub fn logic_imm(&mut self, op: LogicOp, width: Width, d: Reg, n: Reg, mask: Bitmask) {
        self.put(
            0x1200_0000 | int_width(width) | (op as u32) << 29 | mask.0 << 10 | regs(d, n, NONE),
        );
    }

    pub fn mvn(&mut self, width: Width, d: Reg, m: Reg) {
        self.put(0x2A20_0000 | int_width(width) | regs(d, ZR, m));
    }

    /// Moves `value << 16 * position`: inverted, alone, or keeping the other bits.
    pub fn move_wide(&mut self, op: MoveWideOp, width: Width, d: Reg, value: u16, position: u32) {
        let operands = position << 21 | u32::from(value) << 5 | regs(d, NONE, NONE);
        self.put(0x1280_0000 | int_width(width) | (op as u32) << 29 | operands);
    }

    /// Takes the count modulo the width.
    pub fn shift(&mut self, shift: Shift, width: Width, d: Reg, n: Reg, count: Reg) {
        self.put(0x1AC0_2000 | int_width(width) | (shift as u32) << 10 | regs(d, n, count));
    }

    /// The count is below the width.
    pub fn shift_imm(&mut self, shift: Shift, width: Width, d: Reg, n: Reg, count: u32) {
        let top = width.bits() - 1;
        match shift {
            Shift::Lsl => {
                self.bitfield(false, width, d, n, count.wrapping_neg() & top, top - count)
            }
            Shift::Ror => {
                let width = int_width(width) | int_width(width) >> 9;
                self.put(0x1380_0000 | width | count << 10 | regs(d, n, n));
            }
            _ => self.bitfield(shift == Shift::Asr, width, d, n, count, top),
        }
    }

    /// From 32 bits, `to` is `W64`.
    pub fn extend(&mut self, extend: Extend, to: Width, d: Reg, n: Reg) {
        let (signed, top) = (extend as u32 & 4 != 0, (8 << (extend as u32 & 3)) - 1);
        match extend {
            Extend::Uxtw => self.logic(LogicOp::Orr, Width::W32, d, ZR, n),
            _ => self.bitfield(signed, if signed { to } else { Width::W32 }, d, n, 0, top),
        }
    }

    fn bitfield(&mut self, signed: bool, width: Width, d: Reg, n: Reg, rotation: u32, top: u32) {
        let opcode = if signed { 0x1300_0000 } else { 0x5300_0000 };
        let width = int_width(width) | int_width(width) >> 9;
        self.put(opcode | width | rotation << 16 | top << 10 | regs(d, n, NONE));
    }

    pub fn bits(&mut self, op: BitOp, width: Width, d: Reg, n: Reg) {
        let op = op as u32 | u32::from(op == BitOp::Rev && width == Width::W64);
        self.put(0x5AC0_0000 | int_width(width) | op << 10 | regs(d, n, NONE));
    }

    pub fn mul(&mut self, width: Width, d: Reg, n: Reg, m: Reg) {
        self.multiply_add(MultiplyAddOp::Madd, width, d, n, m, ZR);
    }

    /// `d = a ± n * m`
    pub fn multiply_add(
        &mut self,
        op: MultiplyAddOp,
        width: Width,
        d: Reg,
        n: Reg,
        m: Reg,
        a: Reg,
    ) {
        self.put(op as u32 | int_width(width) | u32::from(a.number()) << 10 | regs(d, n, m));
    }

    pub fn wide_multiply(&mut self, op: WideMultiplyOp, d: Reg, n: Reg, m: Reg) {
        self.put(0x9B00_7C00 | (op as u32) << 21 | regs(d, n, m));
    }

    pub fn divide(&mut self, op: DivideOp, width: Width, d: Reg, n: Reg, m: Reg) {
        self.put(0x1AC0_0000 | int_width(width) | (op as u32) << 10 | regs(d, n, m));
    }

    pub fn csel(&mut self, cond: Cond, width: Width, d: Reg, if_true: Reg, if_false: Reg) {
        self.put(0x1A80_0000 | int_width(width) | (cond as u32) << 12 | regs(d, if_true, if_false));
    }

    pub fn cset(&mut self, cond: Cond, d: Reg) {
        self.put(0x1A80_0400 | (cond.negate() as u32) << 12 | regs(d, ZR, ZR));
    }
}

/// Memory. Register 31 is the stack pointer as a base, and zero as a value.
impl Assembler<'_> {
    /// Small integers extend to 32 bits. An index is shifted by zero or by the scalar's size,
    /// and a base moves by -256 to 255.
    pub fn load(&mut self, scalar: Scalar, t: Reg, mem: Mem) {
        let signed = matches!(scalar, Scalar::I8 | Scalar::I16);
        self.transfer(if signed { 3 } else { 1 }, scalar, t, mem);
    }

    pub fn store(&mut self, scalar: Scalar, t: Reg, mem: Mem) {
        self.transfer(0, scalar, t, mem);
    }

    fn transfer(&mut self, operation: u32, scalar: Scalar, t: Reg, mem: Mem) {
        let unscaled = |base, offset: i32, mode: u32| {
            assert!((-256..256).contains(&offset), "{mem:?} is out of reach");
            (offset as u32 & 0x1FF) << 12 | mode << 10 | regs(t, base, NONE)
        };
        let operands = match mem {
            Mem::Offset(base, offset) => match scaled(scalar, offset) {
                Some(units @ 0..4096) => 1 << 24 | (units as u32) << 10 | regs(t, base, NONE),
                _ => unscaled(base, offset, 0),
            },
            Mem::PostIndex(base, offset) => unscaled(base, offset, 1),
            Mem::PreIndex(base, offset) => unscaled(base, offset, 3),
            Mem::Indexed { base, index, shift } => {
                debug_assert!(shift == 0 || u32::from(shift) == scale(scalar));
                0x0020_6800 | u32::from(shift != 0) << 12 | regs(t, base, index)
            }
        };
        let bank = u32::from(t.is_float()) << 26;
        self.put(0x3800_0000 | scale(scalar) << 30 | bank | operation << 22 | operands);
    }

    /// Loads 4 or 8 bytes into each of two registers of one bank. There is no indexed form.
    pub fn load_pair(&mut self, scalar: Scalar, first: Reg, second: Reg, mem: Mem) {
        self.pair(1 << 22, scalar, first, second, mem);
    }

    pub fn store_pair(&mut self, scalar: Scalar, first: Reg, second: Reg, mem: Mem) {
        self.pair(0, scalar, first, second, mem);
    }

    fn pair(&mut self, operation: u32, scalar: Scalar, first: Reg, second: Reg, mem: Mem) {
        let (mode, base, offset) = match mem {
            Mem::PostIndex(base, offset) => (1, base, offset),
            Mem::Offset(base, offset) => (2, base, offset),
            Mem::PreIndex(base, offset) => (3, base, offset),
            Mem::Indexed { .. } => unreachable!("a pair takes no index"),
        };
        assert!(pair_reaches(scalar, offset), "{mem:?} is out of reach");
        let wide = scale(scalar) - 2;
        let opcode =
            if first.is_float() { 0x2C00_0000 | wide << 30 } else { 0x2800_0000 | wide << 31 };
        let offset = ((offset >> scale(scalar)) as u32 & 0x7F) << 15;
        let second = u32::from(second.number()) << 10;
        self.put(opcode | mode << 23 | operation | offset | second | regs(first, base, NONE));
    }

    pub fn load_exclusive(&mut self, width: Width, t: Reg, base: Reg) {
        self.put(0x885F_7C00 | int_width(width) >> 1 | regs(t, base, NONE));
    }

    /// Sets `status`, which is neither of the others, to zero if the store happens.
    pub fn store_exclusive(&mut self, width: Width, status: Reg, t: Reg, base: Reg) {
        self.put(0x8800_7C00 | int_width(width) >> 1 | regs(t, base, status));
    }

    pub fn dmb(&mut self, barrier: Barrier) {
        self.put(0xD503_30BF | (barrier as u32) << 8);
    }

    /// `adrp` and `add`, for a symbol within 4 GB.
    pub fn symbol_address(&mut self, d: Reg, symbol: Symbol, addend: i32) {
        self.symbol_page(d, symbol, addend, RelocationKind::Arm64AddLow12);
        self.arith(ArithOp::Add, Width::W64, d, d, ArithImmediate(0));
    }

    /// `adrp` and `ldr`, for an aligned pointer within 4 GB.
    pub fn load_cell(&mut self, d: Reg, symbol: Symbol, addend: i32) {
        self.symbol_page(d, symbol, addend, RelocationKind::Arm64LoadLow12);
        self.load(Scalar::I64, d, Mem::Offset(d, 0));
    }

    fn symbol_page(&mut self, d: Reg, symbol: Symbol, addend: i32, next: RelocationKind) {
        self.code.relocate(0, RelocationKind::Arm64Page21, symbol, addend);
        self.put(0x9000_0000 | regs(d, NONE, NONE));
        self.code.relocate(0, next, symbol, addend);
    }
}

/// Floating point.
impl Assembler<'_> {
    pub fn float(&mut self, op: FloatOp, width: Width, d: Reg, n: Reg, m: Reg) {
        self.put(0x1E20_0800 | float_width(width) | (op as u32) << 12 | regs(d, n, m));
    }

    pub fn float_unary(&mut self, op: FloatUnaryOp, width: Width, d: Reg, n: Reg) {
        self.put(0x1E20_4000 | float_width(width) | (op as u32) << 15 | regs(d, n, NONE));
    }

    pub fn float_imm(&mut self, width: Width, d: Reg, value: FloatImmediate) {
        self.put(0x1E20_1000 | float_width(width) | value.bits() << 13 | regs(d, NONE, NONE));
    }

    /// `cnt` and `addv`: replaces the low 64 bits with the number of ones among them.
    pub fn count_ones(&mut self, v: Reg) {
        self.put(0x0E20_5800 | regs(v, v, NONE));
        self.put(0x0E31_B800 | regs(v, v, NONE));
    }

    pub fn fcmp(&mut self, width: Width, n: Reg, m: Reg) {
        self.put(0x1E20_2000 | float_width(width) | regs(NONE, n, m));
    }

    /// Converts from the other width.
    pub fn fcvt(&mut self, to: Width, d: Reg, n: Reg) {
        let opcode = if to == Width::W64 { 0x1E22_C000 } else { 0x1E62_4000 };
        self.put(opcode | regs(d, n, NONE));
    }

    pub fn int_to_float(&mut self, op: ToFloatOp, float: Width, int: Width, d: Reg, n: Reg) {
        self.cross_banks(op as u32, float, int, d, n);
    }

    pub fn float_to_int(&mut self, op: FromFloatOp, int: Width, float: Width, d: Reg, n: Reg) {
        self.cross_banks(op as u32, float, int, d, n);
    }

    fn cross_banks(&mut self, op: u32, float: Width, int: Width, d: Reg, n: Reg) {
        self.put(0x1E20_0000 | int_width(int) | float_width(float) | op << 16 | regs(d, n, NONE));
    }
}

/// Control flow. A short branch that cannot reach becomes its opposite, around a long one.
impl Assembler<'_> {
    pub fn branch(&mut self, op: BranchOp, target: Label) {
        self.code.label_use(target, labels::BRANCH, op as u32);
    }

    pub fn branch_if(&mut self, cond: Cond, target: Label) {
        self.code.label_use(target, labels::CONDITIONAL, 0x5400_0000 | cond as u32);
    }

    /// `cbz` if `zero`, and otherwise `cbnz`.
    pub fn branch_on_zero(&mut self, zero: bool, width: Width, t: Reg, target: Label) {
        let instruction = 0x3400_0000 | int_width(width) | u32::from(!zero) << 24;
        self.code.label_use(target, labels::CONDITIONAL, instruction | regs(t, NONE, NONE));
    }

    /// `tbz` if `zero`, and otherwise `tbnz`.
    pub fn branch_on_bit(&mut self, zero: bool, t: Reg, bit: u32, target: Label) {
        let instruction =
            0x3600_0000 | (bit >> 5) << 31 | u32::from(!zero) << 24 | (bit & 31) << 19;
        self.code.label_use(target, labels::TEST_BIT, instruction | regs(t, NONE, NONE));
    }

    pub fn branch_to_symbol(&mut self, op: BranchOp, target: Symbol) {
        self.code.relocate(0, RelocationKind::Arm64Branch26, target, 0);
        self.put(op as u32);
    }

    pub fn branch_to_register(&mut self, op: RegisterBranchOp, target: Reg) {
        self.put(0xD61F_0000 | (op as u32) << 21 | regs(NONE, target, NONE));
    }

    pub fn label_address(&mut self, d: Reg, label: Label) {
        self.code.label_use(label, labels::ADDRESS, d.number().into());
    }

    pub fn ret(&mut self) {
        self.put(0xD65F_03C0);
    }

    pub fn nop(&mut self) {
        self.put(0xD503_201F);
    }

    pub fn brk(&mut self) {
        self.put(0xD420_0000);
    }
}
