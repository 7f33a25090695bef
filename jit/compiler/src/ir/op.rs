//! What instructions do.

use super::{Block, Builtin, Call, Clause, LayoutId, Scalar, Slot, Type};
use crate::host::{Helper, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// A comparison. `Un` means unsigned for integers and pointers, and "or unordered" for floats.
/// With a NaN, `Ne` and the `Un` forms hold and the others do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    LtUn,
    LeUn,
    GtUn,
    GeUn,
}

impl Condition {
    /// The condition that holds exactly when this one does not, for operands of type `ty`.
    pub fn negated(self, ty: Type) -> Condition {
        use Condition::*;
        let (integer, float) = match self {
            Eq => (Ne, Ne),
            Ne => (Eq, Eq),
            Lt => (Ge, GeUn),
            Le => (Gt, GtUn),
            Gt => (Le, LeUn),
            Ge => (Lt, LtUn),
            LtUn => (GeUn, Ge),
            LeUn => (GtUn, Gt),
            GtUn => (LeUn, Le),
            GeUn => (LtUn, Lt),
        };
        if ty.is_float() { float } else { integer }
    }

    /// The same condition with its operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Eq | Ne => self,
            Lt => Gt,
            Le => Ge,
            Gt => Lt,
            Ge => Le,
            LtUn => GtUn,
            LeUn => GeUn,
            GtUn => LtUn,
            GeUn => LeUn,
        }
    }
}

/// An exception that compiled code raises after a check of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    IndexOutOfRange,
    Overflow,
    DivideByZero,
    InvalidCast,
}

impl Fault {
    pub fn helper(self) -> Helper {
        match self {
            Fault::IndexOutOfRange => Helper::ThrowIndexOutOfRange,
            Fault::Overflow => Helper::ThrowOverflow,
            Fault::DivideByZero => Helper::ThrowDivideByZero,
            Fault::InvalidCast => Helper::ThrowInvalidCast,
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AccessFlags: u8 {
        /// The address may be null, and the page fault is the null check.
        const MAY_FAULT = 1;
        /// A load acquires and a store releases.
        const VOLATILE = 2;
        /// The address may lack the scalar's alignment.
        const UNALIGNED = 4;
        /// No store changes what is loaded.
        const INVARIANT = 8;
        /// The store is a call of [`Helper::WriteBarrier`]. It is never also `MAY_FAULT`.
        const BARRIER = 16;
        /// It is an element of an array, so it is no field of an object and no static.
        const ELEMENT = 32;
        /// It is the length of an array, which is not negative.
        const LENGTH = 64;
    }
}

/// A scalar in memory, at `offset` from an address or from the start of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub scalar: Scalar,
    pub offset: i32,
    pub flags: AccessFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    /// `(address, value)`
    Exchange,
    /// `(address, addend)`
    Add,
    /// `(address, value, comparand)`
    CompareExchange,
}

bitflags::bitflags! {
    /// What an instruction does besides giving its result.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        const READS_MEMORY = 1;
        const WRITES_MEMORY = 2;
        const MAY_THROW = 4;
        /// It ends the block.
        const TERMINATES = 8;
    }
}

/// An operation. The operands are in parentheses, and have the result's type unless it says
/// otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Op {
    /// The bits of a constant: an `I32` sign-extended, an `F32` zero-extended, null as 0.
    Constant(i64),
    /// A constant native integer.
    SymbolAddress(Symbol),
    /// A constant `ByRef` or native integer, which the collector never needs to know of.
    SlotAddress(Slot, i32),
    /// A parameter of a block.
    Parameter,
    /// `(x)` A value that a pass has replaced with `x`. None reaches lowering.
    Alias,

    /// `(x, y)` Integers or floats. A `ByRef` result is a `Ref` or `ByRef` `x` plus an integer.
    Add,
    /// `(x, y)` As `Add`. Two pointer-sized values of any type also give a native integer.
    Sub,
    /// `(x, y)` Integers or floats.
    Mul,
    /// `(x, y)` Integers, after the checks that rule out a fault, or floats with `Signed`.
    Div(Sign),
    /// `(x, y)` Integers, after the checks that rule out a fault.
    Rem(Sign),
    /// `(x, y)` Integers. Raises [`Fault::Overflow`], like the next two.
    CheckedAdd(Sign),
    CheckedSub(Sign),
    CheckedMul(Sign),
    And,
    Or,
    Xor,
    /// `(x, count: I32)` The count is taken modulo the width of `x`.
    ShiftLeft,
    /// `(x, count: I32)` The count is taken modulo the width of `x`.
    ShiftRight(Sign),
    /// `(x)` An integer or a float.
    Neg,
    /// `(x)`
    Not,
    /// `(x, y)` 1 or 0 as an `I32`. The operands have one type, or are both pointer-sized.
    Compare(Condition),
    /// `(condition: I32, x, y)` `x` if the condition is not zero, and otherwise `y`. Not floats.
    Select,
    /// `(x)` Only where [`has_builtin`](crate::lower::has_builtin) says that the target can.
    Builtin(Builtin),

    /// `(x: I32)` The low bits that this small scalar holds, extended to `I32`.
    Narrow(Scalar),
    /// `(x: I32)` to `I64`.
    Widen(Sign),
    /// `(x: I64)` to `I32`.
    Truncate,
    /// `(x: I32 | I64)` to `F32` or `F64`, rounded once.
    IntToFloat(Sign),
    /// `(x: F32 | F64)` to `I32` or `I64`, towards zero. It saturates, and NaN gives 0.
    FloatToInt(Sign),
    /// `(x)` `F32` to `F64`, or back.
    FloatToFloat,
    /// `(x)` The same bits as another of `Ref`, `ByRef` and native integer. The collector may
    /// move `x`, so this stays where it is.
    Retype,

    /// `(address)`
    Load(Access),
    /// `(address, value)` Stores as many low bits as the scalar holds.
    Store(Access),
    LoadSlot(Slot, Access),
    /// `(value)`
    StoreSlot(Slot, Access),
    /// A `LoadSlot` from a [`SlotRole::Parts`](super::SlotRole::Parts) slot. It stays in the block
    /// of the call that fills the slot, or in the entry block.
    GetPart(Slot, Access),
    /// `(value)` A `StoreSlot` to such a slot. All its parts are put, in order, in the block of
    /// the call or return that reads it.
    PutPart(Slot, Access),
    /// `(destination, source)` Copies a struct. Neither address is null, and they are equal or
    /// do not overlap. With `barrier`, it is a call of [`Helper::CopyWithBarrier`].
    Copy {
        layout: LayoutId,
        barrier: bool,
    },
    /// `(destination)` Zeroes a struct at an address that is not null.
    Zero(LayoutId),
    /// `(address, ...)` Gives the old `I32` or native integer, with a full barrier. The address
    /// is not null.
    Atomic(AtomicOp),
    /// A full memory barrier.
    Fence,
    /// `(size)` `localloc`, from a native integer to one. Zero bytes give null. Only the main
    /// body has these.
    StackAlloc {
        zeroed: bool,
    },

    /// `(address)` Reads a byte, so as to fault on null.
    NullCheck,
    /// `(x, y)` Raises the fault if the condition holds. The operands are as for `Compare`.
    Check(Condition, Fault),
    /// Gives a scalar result, extended if it is small. The operands are in the [`Call`].
    Call(Call),
    /// `(class)` Calls [`Helper::InitClass`] unless the byte at the symbol is set. It is
    /// expanded before lowering.
    InitClass(Symbol),
    /// Calls the funclet of a `finally` clause. Its block is outside that clause's try block.
    CallFinally(Clause),

    /// Takes the block's one edge.
    Jump,
    /// `(x, y)` Takes edge 0 if the condition holds, and edge 1 if not. The operands are as for
    /// `Compare`.
    Branch(Condition),
    /// `(index: I32)` Takes edge `index`, or the last edge if there is no such other.
    Switch,
    /// Returns from a method without a result.
    ReturnVoid,
    /// `(value)` Returns a scalar, which the importer has extended if it is small, or the
    /// struct at an address that is not null.
    Return,
    /// Leaves the frame and jumps. The arguments fit the incoming area, and the result travels
    /// as this method's does.
    TailCall(Call),
    /// Ends a `finally` or fault funclet.
    EndFinally,
    /// `(verdict: I32)` Ends a filter.
    EndFilter,
    /// Ends a catch funclet by returning the address of this block, a root of the flow graph.
    EndCatch(Block),
    /// Follows a call that never returns.
    Unreachable,
}

impl Op {
    /// The number of operands that the instruction itself holds.
    #[inline]
    pub fn arity(self) -> usize {
        use Op::*;
        // A match on nothing but the variant becomes a table.
        let by_variant = match self {
            Constant(_) | SymbolAddress(_) | SlotAddress(..) | Parameter | LoadSlot(..)
            | GetPart(..) | Fence | Call(_) | CallFinally(_) | Jump | ReturnVoid | TailCall(_)
            | EndFinally | EndCatch(_) | Unreachable => 0,
            Alias
            | Neg
            | Not
            | Narrow(_)
            | Widen(_)
            | Truncate
            | IntToFloat(_)
            | FloatToInt(_)
            | FloatToFloat
            | Builtin(_)
            | Retype
            | Load(_)
            | StoreSlot(..)
            | PutPart(..)
            | Zero(_)
            | StackAlloc { .. }
            | NullCheck
            | InitClass(_)
            | Switch
            | Return
            | EndFilter => 1,
            Add
            | Sub
            | Mul
            | Div(_)
            | Rem(_)
            | CheckedAdd(_)
            | CheckedSub(_)
            | CheckedMul(_)
            | And
            | Or
            | Xor
            | ShiftLeft
            | ShiftRight(_)
            | Compare(_)
            | Store(_)
            | Copy { .. }
            | Atomic(_)
            | Check(..)
            | Branch(_) => 2,
            Select => 3,
        };
        by_variant + usize::from(matches!(self, Atomic(AtomicOp::CompareExchange)))
    }

    /// Whether the value belongs to no block.
    pub fn is_constant(self) -> bool {
        matches!(self, Op::Constant(_) | Op::SymbolAddress(_) | Op::SlotAddress(..))
    }

    pub fn is_commutative(self) -> bool {
        use Op::*;
        matches!(self, Add | Mul | And | Or | Xor | CheckedAdd(_) | CheckedMul(_))
    }

    /// Changes a flag of a load or a store.
    pub fn set_access_flag(&mut self, flag: AccessFlags, value: bool) {
        if let Op::Load(access) | Op::Store(access) = self {
            access.flags.set(flag, value);
        }
    }

    /// The most that an instruction with this operation can do.
    #[inline]
    pub fn effects(self) -> Effects {
        match self {
            Op::Load(access) | Op::Store(access) => access.effects(self.usual_effects()),
            Op::LoadSlot(_, access) | Op::StoreSlot(_, access) => {
                access.effects(self.usual_effects())
            }
            _ => self.usual_effects(),
        }
    }

    /// What follows from the variant alone.
    #[inline]
    fn usual_effects(self) -> Effects {
        use Op::*;
        let memory = Effects::READS_MEMORY | Effects::WRITES_MEMORY;
        match self {
            Load(_) | LoadSlot(..) | GetPart(..) => Effects::READS_MEMORY,
            Store(_) | StoreSlot(..) | PutPart(..) | Zero(_) | StackAlloc { .. } => {
                Effects::WRITES_MEMORY
            }
            Copy { .. } | Atomic(_) | Fence => memory,
            CheckedAdd(_) | CheckedSub(_) | CheckedMul(_) | NullCheck | Check(..) => {
                Effects::MAY_THROW
            }
            Call(_) | InitClass(_) | CallFinally(_) => memory | Effects::MAY_THROW,
            Jump | Branch(_) | Switch | ReturnVoid | Return | TailCall(_) | EndFinally
            | EndFilter | EndCatch(_) | Unreachable => Effects::TERMINATES,
            _ => Effects::empty(),
        }
    }
}

impl Access {
    pub fn new(scalar: Scalar, offset: i32) -> Access {
        Access { scalar, offset, flags: AccessFlags::empty() }
    }

    pub fn with(self, flags: AccessFlags) -> Access {
        Access { flags: self.flags | flags, ..self }
    }

    fn effects(self, mut effects: Effects) -> Effects {
        if self.flags.contains(AccessFlags::VOLATILE) {
            effects |= Effects::READS_MEMORY | Effects::WRITES_MEMORY;
        }
        effects.set(Effects::MAY_THROW, self.flags.contains(AccessFlags::MAY_FAULT));
        effects
    }
}
