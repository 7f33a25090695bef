//! The normalised form of an instruction, with short and macro encodings folded away.

use crate::Token;

/// A type that an opcode names by itself, without a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    NativeInt,
    NativeUInt,
    Float32,
    Float64,
    /// An object reference. Never the target of a conversion.
    Ref,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// What `add`, `sub` and `mul` do with a result that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overflow {
    Wrap,
    CheckSigned,
    CheckUnsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add(Overflow),
    Sub(Overflow),
    Mul(Overflow),
    Div,
    DivUnsigned,
    Rem,
    RemUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

/// A prefix decodes as an instruction of its own, before the one that it modifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prefix {
    Constrained(Token),
    /// `no.`, with a mask of the checks that may be skipped.
    No(u8),
    ReadOnly,
    Tail,
    /// With the alignment that may still be assumed.
    Unaligned(u8),
    Volatile,
}

/// An instruction. `Target` is an absolute IL offset when decoded and a label when encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op<'a, Target = u32> {
    Nop,
    Break,
    Prefix(Prefix),

    LoadArg(u16),
    LoadArgAddress(u16),
    StoreArg(u16),
    LoadLocal(u16),
    LoadLocalAddress(u16),
    StoreLocal(u16),

    LoadNull,
    LoadInt32(i32),
    LoadInt64(i64),
    LoadFloat32(f32),
    LoadFloat64(f64),
    LoadString(Token),
    LoadToken(Token),
    Dup,
    Pop,

    Binary(BinaryOp),
    Negate,
    Not,
    /// Only `Equal`, `Less` and `Greater` exist. For floats, `unsigned` means "or unordered".
    Compare {
        condition: Condition,
        unsigned: bool,
    },
    /// `unsigned_source` is the `.un` suffix and nothing more: `conv.u8` lacks it, although it
    /// zero-extends. `conv.r.un` is an unchecked conversion to `Float64` that has it.
    Convert {
        to: Primitive,
        checked: bool,
        unsigned_source: bool,
    },
    CheckFinite,

    Branch(Target),
    BranchIfFalse(Target),
    BranchIfTrue(Target),
    /// For floats, `unsigned` means "or unordered". `NotEqual` always has it and `Equal` never.
    BranchIf {
        condition: Condition,
        unsigned: bool,
        target: Target,
    },
    Switch(SwitchTargets<'a, Target>),
    Return,

    Call(Token),
    CallVirtual(Token),
    CallIndirect(Token),
    /// `jmp`.
    JumpToMethod(Token),
    NewObject(Token),
    LoadFunction(Token),
    LoadVirtualFunction(Token),
    ArgList,

    /// Decoded loads are never `UInt64` or `NativeUInt`, and stores are never unsigned; the
    /// encoder accepts those too. The same holds for elements.
    LoadIndirect(Primitive),
    StoreIndirect(Primitive),
    LoadObject(Token),
    StoreObject(Token),
    CopyObject(Token),
    InitObject(Token),
    CopyBlock,
    InitBlock,
    LocalAlloc,
    SizeOf(Token),

    LoadField(Token),
    LoadFieldAddress(Token),
    StoreField(Token),
    LoadStatic(Token),
    LoadStaticAddress(Token),
    StoreStatic(Token),

    NewArray(Token),
    LoadLength,
    LoadElement(Primitive),
    StoreElement(Primitive),
    /// `ldelem` with a type token.
    LoadElementAny(Token),
    /// `stelem` with a type token.
    StoreElementAny(Token),
    LoadElementAddress(Token),

    CastClass(Token),
    IsInstance(Token),
    Box(Token),
    Unbox(Token),
    UnboxAny(Token),
    /// `mkrefany`.
    MakeTypedRef(Token),
    /// `refanyval`.
    TypedRefValue(Token),
    /// `refanytype`.
    TypedRefType,

    Throw,
    Rethrow,
    Leave(Target),
    /// Also ends a fault handler.
    EndFinally,
    EndFilter,
}

/// The borrowed table of a `switch`. Make one for the encoder with `labels.into()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwitchTargets<'a, Target = u32>(pub(super) Storage<'a, Target>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Storage<'a, Target> {
    Displacements { table: &'a [[u8; 4]], base: u32 },
    Listed(&'a [Target]),
}

impl<'a, Target: Copy + From<u32>> SwitchTargets<'a, Target> {
    pub fn len(&self) -> usize {
        match self.0 {
            Storage::Displacements { table, .. } => table.len(),
            Storage::Listed(targets) => targets.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The target of case `index`, or `None` where the `switch` falls through.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Target> {
        (index < self.len()).then(|| self.at(index))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Target> + use<'a, Target> {
        let targets = *self;
        (0..self.len()).map(move |index| targets.at(index))
    }

    #[inline]
    fn at(&self, index: usize) -> Target {
        match self.0 {
            Storage::Displacements { table, base } => {
                base.wrapping_add(u32::from_le_bytes(table[index])).into()
            }
            Storage::Listed(targets) => targets[index],
        }
    }
}

impl<'a, Target> From<&'a [Target]> for SwitchTargets<'a, Target> {
    fn from(targets: &'a [Target]) -> Self {
        SwitchTargets(Storage::Listed(targets))
    }
}

impl<Target: Copy + From<u32>> Op<'_, Target> {
    /// Visits every explicit target of a branch, `switch` or `leave`.
    #[inline]
    pub fn for_each_target(&self, mut visit: impl FnMut(Target)) {
        match *self {
            Op::Branch(target)
            | Op::BranchIfFalse(target)
            | Op::BranchIfTrue(target)
            | Op::BranchIf { target, .. }
            | Op::Leave(target) => visit(target),
            Op::Switch(targets) => targets.iter().for_each(visit),
            _ => {}
        }
    }
}

/// The unqualified names that the instruction table is written in.
pub(super) mod names {
    pub use super::BinaryOp::*;
    pub use super::Condition::*;
    pub use super::Overflow::*;
    pub use super::Prefix::*;
    pub use super::Primitive::*;
}
