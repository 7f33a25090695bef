//! Prefixes, ModRM bytes and displacements: the parts that x64 instructions are built from.

use super::{Assembler, Mem, Rm, Size};
use crate::emit::{Label, LabelForm, ROOM};
use crate::host::Symbol;
use crate::isa::Precision;
use crate::output::RelocationKind;
use crate::target::{Reg, x64};

const REX: u8 = 0x40;
const REX_W: u8 = 0x08;

/// No instruction is longer, and saying so spares the bounds checks.
const MAX_LENGTH: usize = 15;

/// Register numbers that mean something else in an address.
const NO_INDEX: u8 = 4;
const NO_BASE: u8 = 5;
const HAS_SIB: u8 = 4;

/// An opcode with all that decides its prefixes, in one word. From the top it holds flags, a
/// mandatory prefix or zero, `0F` or zero, and the opcode proper.
#[derive(Clone, Copy)]
pub(super) struct Opcode(u32);

impl Opcode {
    const BYTE: u32 = 1 << 24;
    const WORD: u32 = 1 << 25;
    /// The r/m operand is a byte, whatever the size.
    const BYTE_RM: u32 = 1 << 26;
    /// In the place that it has in a REX prefix.
    const QWORD: u32 = 1 << 27;
    const MAP_3A: u32 = 1 << 28;
    const LOCKED: u32 = 1 << 29;
    /// What calls for a prefix other than REX, or an escape.
    const LONG: u32 = 0xFF_FF00 | Opcode::WORD | Opcode::MAP_3A | Opcode::LOCKED;

    pub const fn new(bytes: u32, size: Size) -> Opcode {
        let byte_rm = if matches!(size, Size::Byte) { Opcode::BYTE_RM } else { 0 };
        Opcode(bytes | byte_rm).with_size(size)
    }

    /// An opcode that takes no size prefix.
    pub const fn plain(bytes: u32) -> Opcode {
        Opcode::new(bytes, Size::Dword)
    }

    /// One of a pair of opcodes: `bytes` for a byte, and the next for the other sizes.
    pub const fn sized(bytes: u32, size: Size) -> Opcode {
        Opcode::new(bytes + !matches!(size, Size::Byte) as u32, size)
    }

    pub const fn scalar(last_byte: u32, precision: Precision) -> Opcode {
        Opcode::plain(if precision.is_double() { 0xF2_0F00 } else { 0xF3_0F00 } | last_byte)
    }

    pub const fn with_size(self, size: Size) -> Opcode {
        let flag = [Opcode::BYTE, Opcode::WORD, 0, Opcode::QWORD][size as usize];
        Opcode(self.0 & !(Opcode::BYTE | Opcode::WORD | Opcode::QWORD) | flag)
    }

    pub const fn byte_rm(self) -> Opcode {
        Opcode(self.0 | Opcode::BYTE_RM)
    }

    pub const fn map_3a(self) -> Opcode {
        Opcode(self.0 | Opcode::MAP_3A)
    }

    pub const fn locked(self) -> Opcode {
        Opcode(self.0 | Opcode::LOCKED)
    }

    const fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }
}

/// What comes before an instruction's r/m operand, with `reg` in its place in the ModRM byte.
#[derive(Clone, Copy)]
struct Head {
    opcode: Opcode,
    rex: u8,
    reg: u8,
}

/// A value, and how many of its bytes end the instruction.
type Immediate = (i32, u8);

/// One instruction, as it is written into the buffer.
struct Bytes<'a> {
    data: &'a mut [u8; ROOM],
    len: usize,
}

impl Bytes<'_> {
    /// Starts an instruction. `rex` holds the bits that the operands need.
    #[inline(always)]
    fn opcode(&mut self, opcode: Opcode, rex: u8) {
        let [last, escape, prefix, flags] = opcode.0.to_le_bytes();
        let rex = rex | flags & REX_W;
        if !opcode.has(Opcode::LONG) {
            self.push_if(rex != 0, rex | REX);
        } else {
            self.push_if(opcode.has(Opcode::LOCKED), 0xF0);
            self.push_if(opcode.has(Opcode::WORD), 0x66);
            self.push_if(prefix != 0, prefix);
            self.push_if(rex != 0, rex | REX);
            self.push_if(escape != 0, escape);
            self.push_if(opcode.has(Opcode::MAP_3A), 0x3A);
        }
        self.push(last);
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, byte: u8) {
        self.data[self.len & MAX_LENGTH] = byte;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline(always)]
    fn push_low_bytes(&mut self, value: i32, count: usize) {
        self.data[self.len & MAX_LENGTH..][..4].copy_from_slice(&value.to_le_bytes());
        self.len += count;
    }
}

/// Without a REX prefix, byte registers 4 to 7 are ah, ch, dh and bh.
fn byte_register_rex(is_byte: bool, number: u8) -> u8 {
    if is_byte && number >= 4 { REX } else { 0 }
}

/// No immediate but that of `mov` has more than four bytes.
fn immediate_len(size: Size) -> usize {
    (1 << size as u32).min(4)
}

impl Assembler<'_> {
    #[inline(always)]
    fn put(&mut self, opcode: Opcode, rex: u8, operands: impl FnOnce(&mut Bytes<'_>)) {
        self.code.put_with(|data| {
            let mut bytes = Bytes { data, len: 0 };
            bytes.opcode(opcode, rex);
            operands(&mut bytes);
            bytes.len
        });
    }

    pub(super) fn opcode(&mut self, opcode: Opcode) {
        self.put(opcode, 0, |_| {});
    }

    /// An opcode whose low bits name `reg`, followed by `immediate`.
    #[inline]
    pub(super) fn reg_in_opcode(&mut self, opcode: Opcode, reg: Reg, immediate: &[u8]) {
        let opcode = Opcode(opcode.0 + u32::from(reg.number() & 7));
        self.put(opcode, reg.number() >> 3, |bytes| {
            immediate.iter().for_each(|&byte| bytes.push(byte))
        });
    }

    pub(super) fn accumulator_imm(&mut self, opcode: Opcode, size: Size, value: i32) {
        self.put(opcode, 0, |bytes| bytes.push_low_bytes(value, immediate_len(size)));
    }

    #[inline(always)]
    pub(super) fn reg_rm(&mut self, opcode: Opcode, reg: Reg, rm: Rm) {
        let rex = byte_register_rex(opcode.has(Opcode::BYTE), reg.number());
        self.modrm(opcode, rex, reg.number(), rm, 0, 0);
    }

    /// `digit` is an extension of the opcode, or the number of a register that is not a byte.
    #[inline(always)]
    pub(super) fn digit_rm(&mut self, opcode: Opcode, digit: u8, rm: Rm) {
        self.modrm(opcode, 0, digit, rm, 0, 0);
    }

    #[inline]
    pub(super) fn digit_rm_imm(&mut self, opcode: Opcode, digit: u8, rm: Rm, size: Size, imm: i32) {
        self.modrm(opcode, 0, digit, rm, imm, immediate_len(size));
    }

    /// Each kind of operand has a function of its own, which keeps the common ones short.
    #[inline(always)]
    fn modrm(&mut self, opcode: Opcode, rex: u8, reg: u8, rm: Rm, imm: i32, imm_len: usize) {
        let head = Head { opcode, rex: rex | reg >> 3 << 2, reg: (reg & 7) << 3 };
        let imm = (imm, imm_len as u8);
        match rm {
            Rm::Reg(rm) => self.with_register(head, rm, imm),
            Rm::Mem(Mem::At { base: Some(base), index: None, offset }) => {
                self.with_base(head, base, offset, imm)
            }
            Rm::Mem(Mem::At { base, index, offset }) => {
                self.with_index(head, base, index, offset, imm)
            }
            Rm::Mem(Mem::Symbol(symbol, offset)) => self.with_symbol(head, symbol, offset, imm),
            Rm::Mem(Mem::Label(label)) => self.with_label(head, label, imm),
        }
    }

    #[inline(never)]
    fn with_register(
        &mut self,
        Head { opcode, rex, reg }: Head,
        rm: Reg,
        (imm, imm_len): Immediate,
    ) {
        let rex =
            rex | rm.number() >> 3 | byte_register_rex(opcode.has(Opcode::BYTE_RM), rm.number());
        self.put(opcode, rex, |bytes| {
            bytes.push(0xC0 | reg | rm.number() & 7);
            bytes.push_low_bytes(imm, imm_len.into());
        });
    }

    #[inline(never)]
    fn with_base(
        &mut self,
        Head { opcode, rex, reg }: Head,
        base: Reg,
        offset: i32,
        (imm, imm_len): Immediate,
    ) {
        let (mode, offset_len) = displacement(base, offset);
        self.put(opcode, rex | base.number() >> 3, |bytes| {
            bytes.push(mode | reg | base.number() & 7);
            bytes.push_if(base.number() & 7 == HAS_SIB, NO_INDEX << 3 | HAS_SIB);
            bytes.push_low_bytes(offset, offset_len);
            bytes.push_low_bytes(imm, imm_len.into());
        });
    }

    #[inline(never)]
    fn with_index(
        &mut self,
        Head { opcode, rex, reg }: Head,
        base: Option<Reg>,
        index: Option<(Reg, u8)>,
        offset: i32,
        (imm, imm_len): Immediate,
    ) {
        debug_assert!(index.is_none_or(|(index, shift)| index != x64::RSP && shift <= 3));
        let (mode, offset_len) = base.map_or((0, 4), |base| displacement(base, offset));
        let base = base.map_or(NO_BASE, Reg::number);
        let (index, shift) = index.map_or((NO_INDEX, 0), |(reg, shift)| (reg.number(), shift));
        self.put(opcode, rex | index >> 3 << 1 | base >> 3, |bytes| {
            bytes.push(mode | reg | HAS_SIB);
            bytes.push(shift << 6 | (index & 7) << 3 | base & 7);
            bytes.push_low_bytes(offset, offset_len);
            bytes.push_low_bytes(imm, imm_len.into());
        });
    }

    #[inline(never)]
    fn with_symbol(
        &mut self,
        Head { opcode, rex, reg }: Head,
        symbol: Symbol,
        offset: i32,
        (imm, imm_len): Immediate,
    ) {
        self.put(opcode, rex, |bytes| {
            bytes.push(reg | NO_BASE);
            bytes.push_low_bytes(0, 4);
            bytes.push_low_bytes(imm, imm_len.into());
        });
        let (field, addend) = (-4 - i32::from(imm_len), offset.wrapping_sub(imm_len.into()));
        self.code.relocate(field, RelocationKind::X64Relative32, symbol, addend);
    }

    /// The buffer counts these pieces as several instructions, which is the safe error.
    #[inline(never)]
    fn with_label(
        &mut self,
        Head { opcode, rex, reg }: Head,
        label: Label,
        (imm, imm_len): Immediate,
    ) {
        self.put(opcode, rex, |bytes| bytes.push(reg | NO_BASE));
        self.code.label_use(label, FIELD, imm_len.into());
        self.code.put(&imm.to_le_bytes()[..imm_len.into()]);
    }

    pub(super) fn branch_to_symbol(&mut self, opcode: u8, symbol: Symbol) {
        self.code.relocate(1, RelocationKind::X64Relative32, symbol, 0);
        self.code.put(&[opcode, 0, 0, 0, 0]);
    }
}

/// The mode bits for `offset` from `base`, and the bytes that it takes.
#[inline]
fn displacement(base: Reg, offset: i32) -> (u8, usize) {
    // With no displacement, the numbers of rbp and r13 mean that there is no base.
    if offset == 0 && base.number() & 7 != NO_BASE {
        (0, 0)
    } else if i8::try_from(offset).is_ok() {
        (0x40, 1)
    } else {
        (0x80, 4)
    }
}

const NEAR: std::ops::RangeInclusive<i32> = -126..=129;
const ANYWHERE: std::ops::RangeInclusive<i32> = i32::MIN..=i32::MAX;

/// Fills `out` with an opcode and the distance from the end of `out`.
fn relative(opcode: &[u8], distance: i32, out: &mut [u8]) {
    let distance = (distance - out.len() as i32).to_le_bytes();
    let (head, field) = out.split_at_mut(opcode.len());
    head.copy_from_slice(opcode);
    field.copy_from_slice(&distance[..field.len()]);
}

pub(super) static JUMP: &[LabelForm] = &[
    LabelForm {
        size: 2,
        reach: NEAR,
        encode: |_, _, distance, out| relative(&[0xEB], distance, out),
    },
    LabelForm {
        size: 5,
        reach: ANYWHERE,
        encode: |_, _, distance, out| relative(&[0xE9], distance, out),
    },
];

pub(super) static JUMP_IF: &[LabelForm] = &[
    LabelForm {
        size: 2,
        reach: NEAR,
        encode: |cond, _, distance, out| relative(&[0x70 + cond as u8], distance, out),
    },
    LabelForm {
        size: 6,
        reach: ANYWHERE,
        encode: |cond, _, distance, out| relative(&[0x0F, 0x80 + cond as u8], distance, out),
    },
];

pub(super) static CALL: &[LabelForm] = &[LabelForm {
    size: 5,
    reach: ANYWHERE,
    encode: |_, _, distance, out| relative(&[0xE8], distance, out),
}];

/// The displacement of an instruction that has `trailing` bytes after it.
static FIELD: &[LabelForm] = &[LabelForm {
    size: 4,
    reach: ANYWHERE,
    encode: |trailing, _, distance, out| relative(&[], distance - trailing as i32, out),
}];
