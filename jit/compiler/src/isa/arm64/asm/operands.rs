//! The operands and opcode tables of the arm64 assembler.

use crate::isa::arm::Shift;
use crate::isa::forms::opcodes;
use crate::lir::Width;
use crate::target::Reg;

/// Register 31, wherever it is not the stack pointer.
pub const ZR: Reg = Reg::int(31);

/// Twelve bits, shifted left by 0 or 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArithImmediate(pub(super) u32);

impl ArithImmediate {
    pub const fn new(value: u32) -> Option<ArithImmediate> {
        if value < 1 << 12 {
            Some(ArithImmediate(value))
        } else if value & !0xFF_F000 == 0 {
            Some(ArithImmediate(1 << 12 | value >> 12))
        } else {
            None
        }
    }
}

/// A rotated run of ones, repeated to fill the register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmask(pub(super) u32);

impl Bitmask {
    /// Only the low half of the value counts for `W32`.
    pub fn new(width: Width, value: u64) -> Option<Bitmask> {
        let value = if width == Width::W32 { value << 32 | value & 0xFFFF_FFFF } else { value };
        if value == 0 || value == u64::MAX {
            return None;
        }
        // Rotate a run of ones to the bottom; the zeros at the top then complete one period.
        let rotation = (value & value.wrapping_add(1)).trailing_zeros() % 64;
        let aligned = value.rotate_right(rotation);
        let ones = aligned.trailing_ones();
        let period = ones + aligned.leading_zeros();
        (value.rotate_right(period) == value).then(|| {
            let rotate_right = rotation.wrapping_neg() & (period - 1);
            let length = (period.wrapping_neg() << 1 | (ones - 1)) & 0x3F;
            Bitmask((period >> 6) << 12 | rotate_right << 6 | length)
        })
    }
}

opcodes! {
    /// Widens the low part of a register.
    Extend { Uxtb = 0, Uxth = 1, Uxtw = 2, Sxtb = 4, Sxth = 5, Sxtw = 6 }
}

/// The last operand of an addition or a subtraction. Register 31 is the stack pointer as the
/// first source, and as a destination without flags, unless this is `Shifted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithOperand {
    Immediate(ArithImmediate),
    /// Not by `Ror`.
    Shifted(Reg, Shift, u8),
    /// Extended, and then shifted left by at most 4.
    Extended(Reg, Extend, u8),
}

impl From<Reg> for ArithOperand {
    fn from(reg: Reg) -> ArithOperand {
        ArithOperand::Shifted(reg, Shift::Lsl, 0)
    }
}

impl From<ArithImmediate> for ArithOperand {
    fn from(value: ArithImmediate) -> ArithOperand {
        ArithOperand::Immediate(value)
    }
}

opcodes! {
    ArithOp { Add = 0, Adds = 1, Sub = 2, Subs = 3 }
}

impl ArithOp {
    /// The operation that does the same with a negated operand. So are the flags the same, but
    /// for zero and the smallest integer.
    pub const fn opposite(self) -> ArithOp {
        [ArithOp::Sub, ArithOp::Subs, ArithOp::Add, ArithOp::Adds][self as usize]
    }
}

opcodes! {
    LogicOp { And = 0, Orr = 1, Eor = 2, Ands = 3 }
}

opcodes! {
    BitOp { Rbit = 0, Rev = 2, Clz = 4 }
}

opcodes! {
    /// Division by zero gives zero.
    DivideOp { Udiv = 2, Sdiv = 3 }
}

opcodes! {
    /// The 64-bit product of 32-bit operands, or the high half of that of 64-bit ones.
    WideMultiplyOp { Smull = 1, Smulh = 2, Umull = 5, Umulh = 6 }
}

opcodes! {
    MultiplyAddOp { Madd = 0x1B00_0000, Msub = 0x1B00_8000 }
}

opcodes! {
    MoveWideOp { Movn = 0, Movz = 2, Movk = 3 }
}

opcodes! {
    /// `Ishld` orders earlier loads only.
    Barrier { Ishld = 9, Ish = 11 }
}

opcodes! {
    FloatOp { Fmul = 0, Fdiv = 1, Fadd = 2, Fsub = 3 }
}

opcodes! {
    FloatUnaryOp {
        Fmov = 0, Fabs = 1, Fneg = 2, Fsqrt = 3, Frintn = 8, Frintp = 9, Frintm = 10, Frintz = 11,
    }
}

opcodes! {
    /// `Fmov` copies the bits, so its operands have one width.
    ToFloatOp { Scvtf = 0x02, Ucvtf = 0x03, Fmov = 0x07 }
}

opcodes! {
    /// The conversions saturate, and give zero for NaN.
    FromFloatOp { Fcvtzs = 0x18, Fcvtzu = 0x19, Fmov = 0x06 }
}

opcodes! {
    RegisterBranchOp { Br = 0, Blr = 1 }
}

opcodes! {
    BranchOp { B = 0x1400_0000, Bl = 0x9400_0000 }
}
