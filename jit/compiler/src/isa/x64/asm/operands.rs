//! The operands and opcode tables of the x64 assembler.

use crate::emit::Label;
use crate::host::Symbol;
use crate::isa::forms::opcodes;
use crate::target::Reg;

/// The width of an integer operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte,
    Word,
    Dword,
    Qword,
}

/// A place in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mem {
    /// `[base + (index << shift) + offset]`. The index is never rsp, and the shift at most 3.
    At { base: Option<Reg>, index: Option<(Reg, u8)>, offset: i32 },
    /// At an offset from a symbol, which must lie within 2 GB of the code.
    Symbol(Symbol, i32),
    /// At a label of this method: a constant, a jump table or code.
    Label(Label),
}

impl Mem {
    pub const fn offset(base: Reg, offset: i32) -> Mem {
        Mem::At { base: Some(base), index: None, offset }
    }

    pub const fn indexed(base: Reg, index: Reg, shift: u8, offset: i32) -> Mem {
        Mem::At { base: Some(base), index: Some((index, shift)), offset }
    }
}

/// A register or a place in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rm {
    Reg(Reg),
    Mem(Mem),
}

impl From<Reg> for Rm {
    fn from(reg: Reg) -> Rm {
        Rm::Reg(reg)
    }
}

impl From<Mem> for Rm {
    fn from(mem: Mem) -> Rm {
        Rm::Mem(mem)
    }
}

opcodes! {
    /// A test of the flags.
    Cond {
        O = 0, No = 1, B = 2, Ae = 3, E = 4, Ne = 5, Be = 6, A = 7,
        S = 8, Ns = 9, P = 10, Np = 11, L = 12, Ge = 13, Le = 14, G = 15,
    }
}

impl Cond {
    pub const fn negate(self) -> Cond {
        use Cond::*;
        [No, O, Ae, B, Ne, E, A, Be, Ns, S, Np, P, Ge, L, G, Le][self as usize]
    }
}

opcodes! {
    AluOp { Add = 0, Or = 1, And = 4, Sub = 5, Xor = 6, Cmp = 7 }
}

opcodes! {
    /// An opcode byte, and then the digit of its extension.
    /// The multiplications and divisions work on rdx:rax.
    UnaryOp {
        Inc = 0xFE0, Dec = 0xFE1, Not = 0xF62, Neg = 0xF63,
        Mul = 0xF64, Imul = 0xF65, Div = 0xF66, Idiv = 0xF67,
    }
}

opcodes! {
    ShiftOp { Ror = 1, Shl = 4, Shr = 5, Sar = 7 }
}

opcodes! {
    /// `Bsf` and `Bsr` leave their result undefined for zero.
    BitOp { Bsf = 0x0FBC, Bsr = 0x0FBD, Popcnt = 0xF3_0FB8 }
}

opcodes! {
    /// Both return the old value: `Xadd` in its source, `Cmpxchg` in rax.
    LockedOp { Xadd = 0x0FC0, Cmpxchg = 0x0FB0 }
}

opcodes! {
    /// Scalar arithmetic. `Max` gives the source if either operand is NaN.
    FloatOp { Sqrt = 0x51, Add = 0x58, Mul = 0x59, Sub = 0x5C, Div = 0x5E, Max = 0x5F }
}

opcodes! {
    /// Work on all 128 bits. An operand in memory must be aligned to 16 bytes.
    VectorOp { Movaps = 0x28, Andps = 0x54, Xorps = 0x57 }
}

opcodes! {
    /// A comparison that leaves all ones or all zeros.
    FloatMask { Eq = 0 }
}

opcodes! {
    /// Bit 3 keeps the inexact exception quiet.
    Rounding { Nearest = 8, Down = 9, Up = 10, TowardZero = 11 }
}
