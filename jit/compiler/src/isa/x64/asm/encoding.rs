//! Prefixes, ModRM bytes and displacements: the parts that x64 instructions are built from.

use super::{Assembler, Mem, Rm, Size};
use crate::emit::LabelForm;
use crate::host::Symbol;
use crate::isa::Precision;
use crate::output::RelocationKind;
use crate::target::{Reg, x64};

const REX: u8 = 0x40;
const REX_W: u8 = 0x48;

/// An opcode with all that decides its prefixes.
#[derive(Clone, Copy)]
pub(super) struct Opcode {
    /// From the top: a mandatory prefix or zero, `0F` or zero, and the opcode proper.
    bytes: u32,
    size: Size,
    /// The r/m operand is a byte, whatever the size.
    byte_rm: bool,
    map_3a: bool,
    locked: bool,
}

impl Opcode {
    pub const fn new(bytes: u32, size: Size) -> Opcode {
        Opcode { bytes, size, byte_rm: matches!(size, Size::Byte), map_3a: false, locked: false }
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
        Opcode { size, ..self }
    }

    pub const fn byte_rm(self) -> Opcode {
        Opcode { byte_rm: true, ..self }
    }

    pub const fn map_3a(self) -> Opcode {
        Opcode { map_3a: true, ..self }
    }

    pub const fn locked(self) -> Opcode {
        Opcode { locked: true, ..self }
    }
}

/// The bytes of one instruction, gathered so that the buffer grows once.
#[derive(Default)]
struct Bytes {
    data: [u8; 16],
    len: usize,
}

impl Bytes {
    /// Starts an instruction. `rex` holds the bits that the operands need.
    #[inline]
    fn start(opcode: Opcode, rex: u8) -> Bytes {
        let [last, escape, prefix, _] = opcode.bytes.to_le_bytes();
        let rex = if opcode.size == Size::Qword { rex | REX_W } else { rex };
        let mut bytes = Bytes::default();
        bytes.push_if(opcode.locked, 0xF0);
        bytes.push_if(opcode.size == Size::Word, 0x66);
        bytes.push_if(prefix != 0, prefix);
        bytes.push_if(rex != 0, rex | REX);
        bytes.push_if(escape != 0, escape);
        bytes.push_if(opcode.map_3a, 0x3A);
        bytes.push(last);
        bytes
    }

    #[inline]
    fn push_if(&mut self, wanted: bool, byte: u8) {
        self.data[self.len % 16] = byte;
        self.len += usize::from(wanted);
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        self.push_if(true, byte);
    }

    #[inline]
    fn push_low_bytes(&mut self, value: i32, count: usize) {
        self.data[self.len..self.len + 4].copy_from_slice(&value.to_le_bytes());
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
    #[inline]
    fn put(&mut self, bytes: Bytes) {
        self.code.put_prefix(&bytes.data, bytes.len);
    }

    pub(super) fn opcode(&mut self, opcode: Opcode) {
        self.put(Bytes::start(opcode, 0));
    }

    /// An opcode whose low bits name `reg`, followed by `immediate`.
    pub(super) fn reg_in_opcode(&mut self, opcode: Opcode, reg: Reg, immediate: &[u8]) {
        let opcode = Opcode { bytes: opcode.bytes + u32::from(reg.number() & 7), ..opcode };
        let mut bytes = Bytes::start(opcode, reg.number() >> 3);
        immediate.iter().for_each(|&byte| bytes.push(byte));
        self.put(bytes);
    }

    pub(super) fn accumulator_imm(&mut self, opcode: Opcode, size: Size, value: i32) {
        let mut bytes = Bytes::start(opcode, 0);
        bytes.push_low_bytes(value, immediate_len(size));
        self.put(bytes);
    }

    pub(super) fn reg_rm(&mut self, opcode: Opcode, reg: Reg, rm: Rm) {
        let rex = byte_register_rex(opcode.size == Size::Byte, reg.number());
        self.modrm(opcode, rex, reg.number(), rm, 0, 0);
    }

    /// `digit` is an extension of the opcode, or the number of a register that is not a byte.
    pub(super) fn digit_rm(&mut self, opcode: Opcode, digit: u8, rm: Rm) {
        self.modrm(opcode, 0, digit, rm, 0, 0);
    }

    pub(super) fn digit_rm_imm(&mut self, opcode: Opcode, digit: u8, rm: Rm, size: Size, imm: i32) {
        self.modrm(opcode, 0, digit, rm, imm, immediate_len(size));
    }

    fn modrm(&mut self, opcode: Opcode, rex: u8, reg: u8, rm: Rm, imm: i32, imm_len: usize) {
        let (rex, reg) = (rex | reg >> 3 << 2, (reg & 7) << 3);
        let rip_relative = || {
            let mut bytes = Bytes::start(opcode, rex);
            bytes.push(reg | 5);
            bytes
        };
        let mut bytes = match rm {
            Rm::Reg(rm) => {
                let rex = rex | rm.number() >> 3 | byte_register_rex(opcode.byte_rm, rm.number());
                let mut bytes = Bytes::start(opcode, rex);
                bytes.push(0xC0 | reg | rm.number() & 7);
                bytes
            }
            Rm::Mem(Mem::At { base, index, offset }) => {
                address(opcode, rex, reg, base, index, offset)
            }
            Rm::Mem(Mem::Symbol(symbol, offset)) => {
                let mut bytes = rip_relative();
                let kind = RelocationKind::X64Relative32;
                self.code.relocate(
                    bytes.len as u32,
                    kind,
                    symbol,
                    offset.wrapping_sub(imm_len as i32),
                );
                bytes.push_low_bytes(0, 4);
                bytes
            }
            // The buffer counts these pieces as several instructions, which is the safe error.
            Rm::Mem(Mem::Label(label)) => {
                self.put(rip_relative());
                self.code.label_use(label, FIELD, imm_len as u32);
                if imm_len == 0 {
                    return;
                }
                Bytes::default()
            }
        };
        bytes.push_low_bytes(imm, imm_len);
        self.put(bytes);
    }

    pub(super) fn branch_to_symbol(&mut self, opcode: u8, symbol: Symbol) {
        self.code.relocate(1, RelocationKind::X64Relative32, symbol, 0);
        self.code.put(&[opcode, 0, 0, 0, 0]);
    }
}

#[inline]
fn address(
    opcode: Opcode,
    rex: u8,
    reg: u8,
    base: Option<Reg>,
    index: Option<(Reg, u8)>,
    offset: i32,
) -> Bytes {
    const NO_INDEX: u8 = 4;
    const NO_BASE: u8 = 5;
    const HAS_SIB: u8 = 4;
    debug_assert!(index.is_none_or(|(index, shift)| index != x64::RSP && shift <= 3));
    let base_number = base.map_or(NO_BASE, Reg::number);
    let (index_number, shift) = index.map_or((NO_INDEX, 0), |(reg, shift)| (reg.number(), shift));
    let (mode, offset_len) = match base {
        None => (0, 4),
        // With no displacement, the numbers of rbp and r13 mean that there is no base.
        Some(_) if offset == 0 && base_number & 7 != NO_BASE => (0, 0),
        Some(_) if i8::try_from(offset).is_ok() => (0x40, 1),
        Some(_) => (0x80, 4),
    };
    let mut bytes = Bytes::start(opcode, rex | index_number >> 3 << 1 | base_number >> 3);
    if index.is_some() || base.is_none() || base_number & 7 == HAS_SIB {
        bytes.push(mode | reg | HAS_SIB);
        bytes.push(shift << 6 | (index_number & 7) << 3 | base_number & 7);
    } else {
        bytes.push(mode | reg | base_number & 7);
    }
    bytes.push_low_bytes(offset, offset_len);
    bytes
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
