//! Operands that mean the same to both Arm assemblers.

use crate::isa::forms::opcodes;
use crate::target::Reg;

opcodes! {
    /// A test of the flags. Unordered floats compare as `Ne`, `Lt` and `Le`.
    Cond {
        Eq = 0, Ne = 1, Hs = 2, Lo = 3, Mi = 4, Pl = 5, Vs = 6,
        Vc = 7, Hi = 8, Ls = 9, Ge = 10, Lt = 11, Gt = 12, Le = 13,
    }
}

impl Cond {
    pub const fn negate(self) -> Cond {
        use Cond::*;
        [Ne, Eq, Lo, Hs, Pl, Mi, Vc, Vs, Ls, Hi, Lt, Ge, Le, Gt][self as usize]
    }
}

opcodes! {
    Shift { Lsl = 0, Lsr = 1, Asr = 2, Ror = 3 }
}

/// A place in memory. Each assembler says which offsets and shifts it can encode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mem {
    Offset(Reg, i32),
    /// Adds to the base, and then uses it.
    PreIndex(Reg, i32),
    /// Uses the base, and then adds to it.
    PostIndex(Reg, i32),
    Indexed {
        base: Reg,
        index: Reg,
        shift: u8,
    },
}

/// The eight bits from which both sets expand `±(16..=31)/16 × 2^(-3..=4)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatImmediate(u8);

impl FloatImmediate {
    pub fn new(value: f64) -> Option<FloatImmediate> {
        let bits = value.to_bits();
        let exponent = bits >> 52 & 0x7FF;
        let fits = bits << 16 == 0 && (1023 - 3..=1023 + 4).contains(&exponent);
        fits.then_some(FloatImmediate((bits >> 56 & 0x80 | bits >> 48 & 0x7F) as u8))
    }

    pub const fn bits(self) -> u32 {
        self.0 as u32
    }
}
