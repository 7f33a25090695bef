//! Raw opcodes and their fixed properties.

use std::fmt;

use super::table::with_opcodes;

/// What follows an opcode in the instruction stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    None,
    Int8,
    UInt8,
    Int32,
    Int64,
    Float32,
    Float64,
    ShortArg,
    Arg,
    ShortLocal,
    Local,
    ShortTarget,
    Target,
    Switch,
    Method,
    Field,
    Type,
    /// A type, method or field token.
    Token,
    Signature,
    String,
}

impl OperandKind {
    /// The operand's size in bytes. For `switch` this covers the count, not the table.
    pub const fn size(self) -> u32 {
        use OperandKind::*;
        match self {
            None => 0,
            Int8 | UInt8 | ShortArg | ShortLocal | ShortTarget => 1,
            Arg | Local => 2,
            Int64 | Float64 => 8,
            Int32 | Float32 | Target | Switch => 4,
            Method | Field | Type | Token | Signature | String => 4,
        }
    }

    pub const fn is_token(self) -> bool {
        use OperandKind::*;
        matches!(self, Method | Field | Type | Token | Signature | String)
    }
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    /// Falls through, with a stack effect that depends on a signature.
    Call,
    Prefix,
    Branch,
    /// Includes `switch`.
    ConditionalBranch,
    Leave,
    /// `ret`, `jmp`, `endfinally` and `endfilter`.
    Return,
    Throw,
}

impl Flow {
    pub const fn falls_through(self) -> bool {
        matches!(self, Flow::Next | Flow::Call | Flow::Prefix | Flow::ConditionalBranch)
    }
}

macro_rules! define_opcodes {
    ($x:ident; $($value:literal $opcode:ident $name:literal $operand:ident $flow:ident
        $pops:literal $pushes:literal $op:tt)*) => {
        /// An opcode or prefix. The discriminant is its encoding, `0xFExx` for two-byte ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u16)]
        pub enum Opcode {
            $($opcode = $value,)*
        }

        impl Opcode {
            pub const ALL: &[Opcode] = &[$(Opcode::$opcode,)*];

            #[inline]
            pub const fn from_value(value: u16) -> Option<Opcode> {
                match value {
                    $($value => Some(Opcode::$opcode),)*
                    _ => None,
                }
            }

            pub const fn name(self) -> &'static str {
                match self {
                    $(Opcode::$opcode => $name,)*
                }
            }

            #[inline]
            pub const fn operand(self) -> OperandKind {
                match self {
                    $(Opcode::$opcode => OperandKind::$operand,)*
                }
            }

            #[inline]
            pub const fn flow(self) -> Flow {
                match self {
                    $(Opcode::$opcode => Flow::$flow,)*
                }
            }

            /// Values popped and pushed, not counting the arguments and result of a call or `ret`.
            pub const fn stack_effect(self) -> (u8, u8) {
                match self {
                    $(Opcode::$opcode => ($pops, $pushes),)*
                }
            }
        }
    };
}

with_opcodes!(define_opcodes);

impl Opcode {
    pub(crate) const ESCAPE: u8 = 0xFE;

    /// The size of the opcode alone, in bytes.
    pub const fn size(self) -> u32 {
        if self as u16 > 0xFF { 2 } else { 1 }
    }

    pub(crate) fn write(self, il: &mut Vec<u8>) {
        if self.size() == 2 {
            il.push(Opcode::ESCAPE);
        }
        il.push(self as u8);
    }

    /// The one-byte-displacement form of a branch or `leave`.
    pub(crate) fn short_branch(self) -> Option<Opcode> {
        const LONG_TO_SHORT: u16 = Opcode::Br as u16 - Opcode::BrS as u16;
        match (self, self.operand()) {
            (Opcode::Leave, _) => Some(Opcode::LeaveS),
            (_, OperandKind::Target) => Opcode::from_value(self as u16 - LONG_TO_SHORT),
            _ => None,
        }
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
