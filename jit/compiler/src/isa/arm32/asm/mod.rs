//! The Thumb-2 assembler for Armv7-A with VFPv3: one method for each instruction form.
//!
//! Each method chooses a 16-bit encoding where there is one. An `it` block is always part of
//! one form, so nothing can come between its instructions. A 32-bit instruction is written
//! here as the manuals show it, with its first halfword on top.

mod labels;
mod operands;
#[cfg(test)]
mod tests;
mod vfp;

pub use operands::*;

use crate::emit::{CodeBuffer, Label};
use crate::host::Symbol;
use crate::ir::Scalar;
use crate::isa::arm::{Cond, Mem, Shift};
use crate::output::RelocationKind;
use crate::target::arm32::{LR, PC, SP};
use crate::target::{Reg, RegSet};

pub struct Assembler<'a> {
    pub code: &'a mut CodeBuffer,
}

fn number(reg: Reg) -> u32 {
    reg.number().into()
}

/// Whether the three-bit fields of 16-bit encodings can name all of these.
fn are_low<const N: usize>(regs: [Reg; N]) -> bool {
    regs.iter().all(|reg| reg.number() < 8)
}

/// The register fields of the 16-bit encodings that name any two registers.
fn any_two(d: Reg, m: Reg) -> u32 {
    (number(d) & 8) << 4 | number(m) << 3 | number(d) & 7
}

fn low_two(d: Reg, m: Reg) -> u32 {
    number(m) << 3 | number(d)
}

/// The register fields of most 32-bit instructions.
fn regs(d: Reg, n: Reg, m: Reg) -> u32 {
    number(n) << 16 | number(d) << 8 | number(m)
}

/// Leaves a register field zero.
const NONE: Reg = Reg::int(0);

/// Scatters twelve bits over `i:imm3:imm8`.
fn twelve_bits(value: u32) -> u32 {
    (value >> 11 & 1) << 26 | (value >> 8 & 7) << 12 | value & 0xFF
}

fn move_wide(op: MoveWideOp, d: u32, value: u16) -> u32 {
    (op as u32 | u32::from(value >> 12)) << 16 | twelve_bits(value.into()) | d << 8
}

/// A 32-bit data-processing instruction.
fn data_processing(op: u32, flags: Flags, d: Reg, n: Reg, m: Operand) -> u32 {
    let operand = match m {
        Operand::Immediate(value) => 0xF000_0000 | twelve_bits(value.encoding),
        Operand::Shifted(m, shift, by) => {
            let by = u32::from(by);
            0xEA00_0000 | (by >> 2) << 12 | (by & 3) << 6 | (shift as u32) << 4 | number(m)
        }
    };
    op << 21 | u32::from(flags == Flags::Set) << 20 | regs(d, n, NONE) | operand
}

fn narrow_alu_imm(op: AluOp, flags: Flags, d: Reg, n: Reg, value: u32) -> Option<u32> {
    let subtract = u32::from(op == AluOp::Sub);
    let words = (n == SP && flags == Flags::Any && value.is_multiple_of(4)).then_some(value / 4);
    match (op, words) {
        (AluOp::Add | AluOp::Sub, Some(words @ ..128)) if d == SP => {
            Some(0xB000 | subtract << 7 | words)
        }
        (AluOp::Add, Some(words @ ..256)) if are_low([d]) => Some(0xA800 | number(d) << 8 | words),
        _ if !are_low([d, n]) => None,
        (AluOp::Add | AluOp::Sub, _) if value < 8 => {
            Some(0x1C00 | subtract << 9 | value << 6 | low_two(d, n))
        }
        (AluOp::Add | AluOp::Sub, _) if d == n && value < 256 => {
            Some(0x3000 | subtract << 11 | number(d) << 8 | value)
        }
        (AluOp::Rsb, _) if value == 0 => Some(0x4240 | low_two(d, n)),
        _ => None,
    }
}

fn narrow_alu(op: AluOp, flags: Flags, d: Reg, n: Reg, m: Reg) -> Option<u32> {
    let low = are_low([d, n, m]);
    let (opcode, commutes) = match op {
        AluOp::Add if low => return Some(0x1800 | number(m) << 6 | low_two(d, n)),
        AluOp::Sub if low => return Some(0x1A00 | number(m) << 6 | low_two(d, n)),
        AluOp::Add if flags == Flags::Any => (0x4400, true),
        AluOp::And if low => (0x4000, true),
        AluOp::Eor if low => (0x4040, true),
        AluOp::Adc if low => (0x4140, true),
        AluOp::Sbc if low => (0x4180, false),
        AluOp::Orr if low => (0x4300, true),
        AluOp::Bic if low => (0x4380, false),
        _ => return None,
    };
    let other = if d == n { Some(m) } else { (commutes && d == m).then_some(n) };
    other.map(|other| opcode | any_two(d, other))
}

fn narrow_compare(n: Reg, m: Reg) -> u32 {
    if are_low([n, m]) { 0x4280 | low_two(n, m) } else { 0x4500 | any_two(n, m) }
}

/// Whether a load or a store encodes this [`Mem::Offset`].
pub(super) fn reaches(scalar: Scalar, offset: i32) -> bool {
    if scalar.ty().is_float() { pair_reaches(offset) } else { (-255..4096).contains(&offset) }
}

/// Whether `strd` encodes this offset. Loads and stores of floats reach as far.
pub(super) fn pair_reaches(offset: i32) -> bool {
    offset % 4 == 0 && (-1020..=1020).contains(&offset)
}

/// The sign and magnitude fields of an offset that passes [`pair_reaches`].
fn word_offset(offset: i32) -> u32 {
    assert!(pair_reaches(offset), "offset {offset} is out of reach");
    u32::from(offset >= 0) << 23 | offset.unsigned_abs() >> 2
}

fn narrow_transfer(load: bool, scalar: Scalar, t: Reg, mem: Mem) -> Option<u32> {
    let (size, load_bit) = (scalar.size(4), u32::from(load) << 11);
    let signed = load && matches!(scalar, Scalar::I8 | Scalar::I16);
    match mem {
        Mem::Offset(base, offset @ 0..) if !signed && (offset as u32).is_multiple_of(size) => {
            let units = offset as u32 / size;
            if base == SP && size == 4 && units < 256 && are_low([t]) {
                return Some(0x9000 | load_bit | number(t) << 8 | units);
            }
            let opcode = [0x7000, 0x8000, 0x6000][size.ilog2() as usize];
            (units < 32 && are_low([t, base]))
                .then(|| opcode | load_bit | units << 6 | low_two(t, base))
        }
        Mem::Indexed { base, index, shift: 0 } if are_low([t, base, index]) => {
            let opcode = match size {
                1 if signed => 0x5600,
                2 if signed => 0x5E00,
                _ => [0x5400, 0x5200, 0x5000][size.ilog2() as usize] | load_bit,
            };
            Some(opcode | number(index) << 6 | low_two(t, base))
        }
        _ => None,
    }
}

/// Integer arithmetic. The stack pointer may be an operand of `mov`, or the first source of
/// `Add` and `Sub`; only then may it also be their destination.
impl Assembler<'_> {
    #[inline]
    fn put16(&mut self, instruction: u32) {
        self.code.put(&(instruction as u16).to_le_bytes());
    }

    #[inline]
    fn put32(&mut self, instruction: u32) {
        self.code.put(&instruction.rotate_left(16).to_le_bytes());
    }

    fn put_shortest(&mut self, narrow: Option<u32>, wide: u32) {
        match narrow {
            Some(narrow) => self.put16(narrow),
            None => self.put32(wide),
        }
    }

    pub fn alu(&mut self, op: AluOp, flags: Flags, d: Reg, n: Reg, m: impl Into<Operand>) {
        debug_assert!(d != SP || n == SP, "unpredictable on hardware");
        let m = m.into();
        let narrow = match m {
            Operand::Immediate(m) => narrow_alu_imm(op, flags, d, n, m.value),
            _ => m.register().and_then(|m| narrow_alu(op, flags, d, n, m)),
        };
        self.put_shortest(narrow, data_processing(op as u32, flags, d, n, m));
    }

    pub fn add_wide(&mut self, op: AddWideOp, d: Reg, n: Reg, value: u32) {
        debug_assert!(value < 4096 && (d != SP || n == SP));
        self.put32((op as u32) << 16 | twelve_bits(value) | regs(d, n, NONE));
    }

    pub fn compare(&mut self, op: CompareOp, n: Reg, m: impl Into<Operand>) {
        let m = m.into();
        let narrow = match (op, m, m.register()) {
            (CompareOp::Cmp, Operand::Immediate(m), _) if m.value < 256 && are_low([n]) => {
                Some(0x2800 | number(n) << 8 | m.value)
            }
            (CompareOp::Cmp, _, Some(m)) => Some(narrow_compare(n, m)),
            (CompareOp::Tst, _, Some(m)) if are_low([n, m]) => Some(0x4200 | low_two(n, m)),
            (CompareOp::Cmn, _, Some(m)) if are_low([n, m]) => Some(0x42C0 | low_two(n, m)),
            _ => None,
        };
        self.put_shortest(narrow, data_processing(op as u32, Flags::Set, PC, n, m));
    }

    /// Keeps the flags.
    pub fn mov(&mut self, d: Reg, m: Reg) {
        self.put16(0x4600 | any_two(d, m));
    }

    /// May set the flags. With a shifted register, `Mov` is the shift.
    pub fn move_operand(&mut self, op: MoveOp, d: Reg, m: impl Into<Operand>) {
        let m = m.into();
        let narrow = match (op, m) {
            (MoveOp::Mov, Operand::Immediate(m)) if m.value < 256 && are_low([d]) => {
                Some(0x2000 | number(d) << 8 | m.value)
            }
            (MoveOp::Mov, Operand::Shifted(m, shift, by))
                if are_low([d, m]) && shift != Shift::Ror =>
            {
                Some((shift as u32) << 11 | u32::from(by) << 6 | low_two(d, m))
            }
            (MoveOp::Mvn, Operand::Shifted(m, Shift::Lsl, 0)) if are_low([d, m]) => {
                Some(0x43C0 | low_two(d, m))
            }
            _ => None,
        };
        self.put_shortest(narrow, data_processing(op as u32, Flags::Any, d, PC, m));
    }

    pub fn move_wide(&mut self, op: MoveWideOp, d: Reg, value: u16) {
        self.put32(move_wide(op, number(d), value));
    }

    /// `movw` and `movt`.
    pub fn symbol_address(&mut self, d: Reg, symbol: Symbol, addend: i32) {
        self.code.relocate(0, RelocationKind::ThumbMovePair, symbol, addend);
        self.move_wide(MoveWideOp::Movw, d, 0);
        self.move_wide(MoveWideOp::Movt, d, 0);
    }

    /// Shifts by the low byte of `count`, so 32 and more shift every bit out. May set the flags.
    pub fn shift(&mut self, shift: Shift, d: Reg, n: Reg, count: Reg) {
        let narrow = (d == n && are_low([d, count]))
            .then(|| [0x4080, 0x40C0, 0x4100, 0x41C0][shift as usize] | low_two(d, count));
        self.put_shortest(narrow, 0xFA00_F000 | (shift as u32) << 21 | regs(d, n, count));
    }

    pub fn extend(&mut self, extend: Extend, d: Reg, m: Reg) {
        let (byte, unsigned) = (extend as u32 >> 2, extend as u32 & 1);
        let narrow = are_low([d, m]).then(|| 0xB200 | unsigned << 7 | byte << 6 | low_two(d, m));
        self.put_shortest(narrow, 0xFA00_F080 | (extend as u32) << 20 | regs(d, PC, m));
    }

    pub fn bits(&mut self, op: BitOp, d: Reg, m: Reg) {
        let narrow = (op == BitOp::Rev && are_low([d, m])).then(|| 0xBA00 | low_two(d, m));
        self.put_shortest(narrow, op as u32 | regs(d, m, m));
    }

    /// May set the flags.
    pub fn mul(&mut self, d: Reg, n: Reg, m: Reg) {
        let narrow = (are_low([n, m]) && (d == n || d == m))
            .then(|| 0x4340 | low_two(d, if d == m { n } else { m }));
        self.put_shortest(narrow, 0xFB00_F000 | regs(d, n, m));
    }

    /// `d = a ± n * m`
    pub fn multiply_add(&mut self, op: MultiplyAddOp, d: Reg, n: Reg, m: Reg, a: Reg) {
        self.put32(op as u32 | number(a) << 12 | regs(d, n, m));
    }

    pub fn wide_multiply(&mut self, op: WideMultiplyOp, low: Reg, high: Reg, n: Reg, m: Reg) {
        debug_assert!(low != high, "unpredictable on hardware");
        self.put32((op as u32) << 16 | number(low) << 12 | regs(high, n, m));
    }
}

/// Conditional instructions. Only `compare_if` changes the flags.
impl Assembler<'_> {
    /// An `it` and one 16-bit instruction, which the buffer takes as a unit.
    fn if_then(&mut self, cond: Cond, instruction: u32) {
        self.put32((0xBF08 | (cond as u32) << 4) << 16 | instruction);
    }

    pub fn mov_if(&mut self, cond: Cond, d: Reg, m: Reg) {
        self.if_then(cond, 0x4600 | any_two(d, m));
    }

    pub fn compare_if(&mut self, cond: Cond, n: Reg, m: Reg) {
        self.if_then(cond, narrow_compare(n, m));
    }

    /// Sets `d` to 1 if the condition holds, and otherwise to 0.
    pub fn set_if(&mut self, cond: Cond, d: Reg) {
        let if_then_else = 0xBF04 | (cond as u32) << 4 | (!(cond as u32) & 1) << 3;
        let mut bytes = [0; 16];
        if are_low([d]) {
            let zero = 0x2000 | number(d) << 8;
            self.code.put(&halfwords(&[if_then_else, zero | 1, zero], &mut bytes)[..6]);
        } else {
            let zero = number(d) << 8;
            let block = [if_then_else, 0xF04F, zero | 1, 0xF04F, zero];
            self.code.put(&halfwords(&block, &mut bytes)[..10]);
        }
    }
}

/// Writes the low 16 bits of each value.
fn halfwords<'a, Out: AsMut<[u8]> + ?Sized>(values: &[u32], out: &'a mut Out) -> &'a Out {
    for (&value, out) in values.iter().zip(out.as_mut().chunks_exact_mut(2)) {
        out.copy_from_slice(&(value as u16).to_le_bytes());
    }
    out
}

/// Memory. Single integer accesses may be misaligned; all others need a multiple of 4.
impl Assembler<'_> {
    /// An index is shifted by at most 3, and a base moves by at most 255. Floats take only
    /// an offset.
    pub fn load(&mut self, scalar: Scalar, t: Reg, mem: Mem) {
        self.transfer(true, scalar, t, mem);
    }

    pub fn store(&mut self, scalar: Scalar, t: Reg, mem: Mem) {
        self.transfer(false, scalar, t, mem);
    }

    fn transfer(&mut self, load: bool, scalar: Scalar, t: Reg, mem: Mem) {
        if t.is_float() {
            return self.transfer_float(load, scalar, t, mem);
        }
        debug_assert!(scalar.size(4) <= 4);
        let byte_offset = |base: Reg, offset: i32, mode: u32| {
            assert!(offset.unsigned_abs() < 256, "{mem:?} is out of reach");
            number(base) << 16 | mode | u32::from(offset >= 0) << 9 | offset.unsigned_abs()
        };
        let operands = match mem {
            Mem::Offset(base, offset @ 0..4096) => 1 << 23 | number(base) << 16 | offset as u32,
            Mem::Offset(base, offset) => byte_offset(base, offset, 0xC00),
            Mem::PreIndex(base, offset) => byte_offset(base, offset, 0xD00),
            Mem::PostIndex(base, offset) => byte_offset(base, offset, 0x900),
            Mem::Indexed { base, index, shift } => u32::from(shift) << 4 | regs(NONE, base, index),
        };
        let signed = load && matches!(scalar, Scalar::I8 | Scalar::I16);
        let kind = u32::from(signed) << 24 | scalar.size(4).ilog2() << 21 | u32::from(load) << 20;
        let wide = 0xF800_0000 | kind | number(t) << 12 | operands;
        self.put_shortest(narrow_transfer(load, scalar, t, mem), wide);
    }

    /// `strd`, of any two registers or of one twice. There is no indexed form.
    pub fn store_pair(&mut self, first: Reg, second: Reg, mem: Mem) {
        let (opcode, base, offset) = match mem {
            Mem::Offset(base, offset) => (0xE940_0000, base, offset),
            Mem::PreIndex(base, offset) => (0xE960_0000, base, offset),
            Mem::PostIndex(base, offset) => (0xE860_0000, base, offset),
            Mem::Indexed { .. } => unreachable!("a pair takes no index"),
        };
        self.put32(opcode | number(first) << 12 | regs(second, base, NONE) | word_offset(offset));
    }

    /// Takes integer registers but sp and pc, or a run of whole doubles.
    pub fn push(&mut self, regs: RegSet) {
        self.stack_transfer(false, regs);
    }

    /// Takes the same as `push`, and pc in place of lr.
    pub fn pop(&mut self, regs: RegSet) {
        self.stack_transfer(true, regs);
    }

    fn stack_transfer(&mut self, pop: bool, regs: RegSet) {
        let first = regs.first().expect("there is a register to move");
        let narrow_extra = if pop { PC } else { LR };
        let others = (regs - narrow_extra.into()).0 as u32;
        if first.is_float() {
            self.stack_transfer_doubles(pop, first, regs.len());
        } else if others < 256 {
            let extra = u32::from(regs.contains(narrow_extra)) << 8;
            self.put16(0xB400 | u32::from(pop) << 11 | extra | others);
        } else if regs.len() == 1 {
            // A 32-bit list of one register is unpredictable.
            let mem = if pop { Mem::PostIndex(SP, 4) } else { Mem::PreIndex(SP, -4) };
            self.transfer(pop, Scalar::I32, first, mem);
        } else {
            self.put32(if pop { 0xE8BD_0000 } else { 0xE92D_0000 } | regs.0 as u32);
        }
    }

    pub fn load_exclusive(&mut self, t: Reg, base: Reg) {
        self.put32(0xE850_0F00 | number(t) << 12 | regs(NONE, base, NONE));
    }

    /// Sets `status`, which is neither of the others, to zero if the store happens.
    pub fn store_exclusive(&mut self, status: Reg, t: Reg, base: Reg) {
        self.put32(0xE840_0000 | number(t) << 12 | regs(status, base, NONE));
    }

    /// A full barrier. Armv7 has none for loads alone.
    pub fn dmb(&mut self) {
        self.put32(0xF3BF_8F5B);
    }
}

/// Control flow. A branch that cannot reach becomes its opposite, around a longer one.
impl Assembler<'_> {
    pub fn branch(&mut self, op: BranchOp, target: Label) {
        let forms = if op == BranchOp::B { labels::BRANCH } else { &labels::BRANCH[1..] };
        self.code.label_use(target, forms, op as u32);
    }

    pub fn branch_if(&mut self, cond: Cond, target: Label) {
        self.code.label_use(target, labels::CONDITIONAL, cond as u32);
    }

    /// `cbz` if `zero`, and otherwise `cbnz`, or where those do not serve, `cmp` and a branch.
    pub fn branch_on_zero(&mut self, zero: bool, n: Reg, target: Label) {
        let cond = if zero { Cond::Eq } else { Cond::Ne };
        if are_low([n]) {
            self.code.label_use(target, labels::ON_ZERO, number(n) << 8 | cond as u32);
        } else {
            self.compare(CompareOp::Cmp, n, Immediate::byte(0));
            self.branch_if(cond, target);
        }
    }

    pub fn branch_to_symbol(&mut self, op: BranchOp, target: Symbol) {
        self.code.relocate(0, RelocationKind::ThumbBranch24, target, 0);
        self.put32(op as u32);
    }

    pub fn branch_to_register(&mut self, op: RegisterBranchOp, target: Reg) {
        self.put16(op as u32 | number(target) << 3);
    }

    /// Sets the lowest bit of the address if `thumb_bit`.
    pub fn label_address(&mut self, d: Reg, label: Label, thumb_bit: bool) {
        self.code.label_use(label, labels::ADDRESS, number(d) << 1 | u32::from(thumb_bit));
    }

    pub fn nop(&mut self) {
        self.put16(0xBF00);
    }

    pub fn udf(&mut self) {
        self.put16(0xDE00);
    }
}
