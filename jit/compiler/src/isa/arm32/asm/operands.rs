//! The operands and opcode tables of the Thumb-2 assembler.

use crate::isa::arm::Shift;
use crate::isa::forms::opcodes;
use crate::target::Reg;

/// What an instruction must do to the flags. Most 16-bit encodings set them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flags {
    /// Whatever gives the shortest encoding.
    Any,
    Set,
}

/// A byte at any position, or one repeated in every byte or in every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Immediate {
    pub(super) value: u32,
    /// The twelve bits `i:imm3:imm8`.
    pub(super) encoding: u32,
}

impl Immediate {
    pub const fn byte(value: u8) -> Immediate {
        Immediate { value: value as u32, encoding: value as u32 }
    }

    pub fn new(value: u32) -> Option<Immediate> {
        let (low, second) = (value & 0xFF, value >> 8 & 0xFF);
        let encoding = if value == low {
            low
        } else if value == low * 0x0001_0001 {
            0x100 | low
        } else if value == second * 0x0100_0100 {
            0x200 | second
        } else if value == low * 0x0101_0101 {
            0x300 | low
        } else {
            // The byte's top bit is implied, so it is the value's highest.
            let rotation = value.leading_zeros() + 8;
            let byte = value.rotate_left(rotation);
            if byte > 0xFF {
                return None;
            }
            rotation << 7 | byte & 0x7F
        };
        Some(Immediate { value, encoding })
    }
}

/// The last operand of a data-processing instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Immediate(Immediate),
    /// Shifted by less than 32, and only `Lsl` by 0.
    Shifted(Reg, Shift, u8),
}

impl Operand {
    pub(super) fn register(self) -> Option<Reg> {
        match self {
            Operand::Shifted(reg, Shift::Lsl, 0) => Some(reg),
            _ => None,
        }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Shifted(reg, Shift::Lsl, 0)
    }
}

impl From<Immediate> for Operand {
    fn from(value: Immediate) -> Operand {
        Operand::Immediate(value)
    }
}

opcodes! {
    AluOp { And = 0, Bic = 1, Orr = 2, Orn = 3, Eor = 4, Add = 8, Adc = 10, Sbc = 11, Sub = 13, Rsb = 14 }
}

opcodes! {
    /// The [`AluOp`] of the same number, with no result but the flags.
    CompareOp { Tst = 0, Cmn = 8, Cmp = 13 }
}

opcodes! {
    /// The [`AluOp`] of the same number, with zero for its first source.
    MoveOp { Mov = 2, Mvn = 3 }
}

opcodes! {
    /// `Movw` clears the high half, and `Movt` keeps the low one.
    MoveWideOp { Movw = 0xF240, Movt = 0xF2C0 }
}

opcodes! {
    /// With any twelve bits, and no flags.
    AddWideOp { Addw = 0xF200, Subw = 0xF2A0 }
}

opcodes! {
    Extend { Sxth = 0, Uxth = 1, Sxtb = 4, Uxtb = 5 }
}

opcodes! {
    BitOp { Rev = 0xFA90_F080, Rbit = 0xFA90_F0A0, Clz = 0xFAB0_F080 }
}

opcodes! {
    MultiplyAddOp { Mla = 0xFB00_0000, Mls = 0xFB00_0010 }
}

opcodes! {
    WideMultiplyOp { Smull = 0xFB80, Umull = 0xFBA0 }
}

opcodes! {
    FloatOp { Vmul = 0xEE20_0A00, Vadd = 0xEE30_0A00, Vsub = 0xEE30_0A40, Vdiv = 0xEE80_0A00 }
}

opcodes! {
    /// `Vcmp` sets the floating-point flags, which `vmrs` then copies.
    FloatUnaryOp {
        Vmov = 0xEEB0_0A40, Vabs = 0xEEB0_0AC0, Vneg = 0xEEB1_0A40, Vsqrt = 0xEEB1_0AC0,
        Vcmp = 0xEEB4_0A40,
    }
}

opcodes! {
    /// `Bx` and `Blx` need the Thumb bit in the address.
    RegisterBranchOp { Bx = 0x4700, Blx = 0x4780 }
}

opcodes! {
    BranchOp { B = 0xF000_9000, Bl = 0xF000_D000 }
}
