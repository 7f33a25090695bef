//! The operations of LIR, and exactly what each means.
//!
//! Each comment starts with the operands, as `definitions <- uses`. `rhs` is a use only if the
//! [`Rhs`] says so. `address` stands for the uses of an [`Address`], and `condition` for those
//! of a [`Condition`].
//!
//! On arm32 an integer operand of [`Width::W64`] is two operands, the low half and then the
//! high half, and never an immediate. Lowering splits all that it can, so such pairs reach
//! only the operations that mention them.

use super::{Block, Slot};
use crate::host::Symbol;
use crate::ir::{AtomicOp, Builtin, Scalar};

/// The size of an integer or float operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    W32,
    W64,
}

impl Width {
    pub const fn bits(self) -> u32 {
        match self {
            Width::W32 => 32,
            Width::W64 => 64,
        }
    }
}

/// A last input that may be a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rhs {
    Operand,
    /// Sign-extended to the operation's width.
    Immediate(i32),
}

/// `base + (index << shift) + offset`. Its uses are the base, if that is an operand, and then
/// the index, if there is one. Both are as wide as a pointer, unless `narrow_index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Base,
    pub index_shift: Option<u8>,
    /// The index is an unsigned `I32`, on a target with wider pointers.
    pub narrow_index: bool,
    pub offset: i32,
}

/// An [`Address`] without an index, and not of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub base: Base,
    pub offset: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Operand,
    Slot(Slot),
    /// The stack arguments of a call that this method makes.
    Outgoing,
    /// The stack arguments that this method was given.
    Incoming,
    Symbol(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    /// Shifts take their count modulo the width, except on arm32: there the count's low byte
    /// applies, and 32 or more shifts every bit out. An immediate is from 1 to the width less one.
    ShiftLeft,
    ShiftRightSigned,
    ShiftRightUnsigned,
    /// Takes its count modulo the width on every target.
    RotateRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntUnaryOp {
    Negate,
    Not,
}

/// IEEE 754 arithmetic, rounding to nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
}

/// The low bits that [`Op::Extend`] keeps, and whether they are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
}

/// A relation between integers. `Below` and `Above` are the unsigned ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntRelation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Below,
    BelowOrEqual,
    Above,
    AboveOrEqual,
}

/// A relation between floats, which is false if either is NaN. To test for less, swap them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatRelation {
    Equal,
    Greater,
    GreaterOrEqual,
}

/// How an integer in memory is held against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryTest {
    Compare(IntRelation),
    /// As [`Condition::Test`].
    Bits {
        zero: bool,
    },
}

/// A comparison, fused into the instruction that consumes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// `a, rhs`. Takes pairs on arm32.
    Int { relation: IntRelation, width: Width, rhs: Rhs },
    /// `a, rhs`: whether `a & rhs` is zero, if `zero`, and otherwise whether it is not.
    Test { zero: bool, width: Width, rhs: Rhs },
    /// `a, b`. If `negated`, the opposite answer, which is therefore true for NaN.
    Float { relation: FloatRelation, negated: bool, width: Width },
    /// `address, rhs`, at the size of the scalar. Only with memory operands, and not in `Select`.
    Memory { test: MemoryTest, scalar: Scalar, address: Address, rhs: Rhs },
}

impl Condition {
    /// The condition that holds exactly when this one does not.
    pub fn inverse(self) -> Condition {
        match self {
            Condition::Int { relation, width, rhs } => {
                Condition::Int { relation: relation.inverse(), width, rhs }
            }
            Condition::Test { zero, width, rhs } => Condition::Test { zero: !zero, width, rhs },
            Condition::Memory { test, scalar, address, rhs } => {
                let test = match test {
                    MemoryTest::Compare(relation) => MemoryTest::Compare(relation.inverse()),
                    MemoryTest::Bits { zero } => MemoryTest::Bits { zero: !zero },
                };
                Condition::Memory { test, scalar, address, rhs }
            }
            Condition::Float { relation, negated, width } => {
                Condition::Float { relation, negated: !negated, width }
            }
        }
    }
}

impl IntRelation {
    pub fn inverse(self) -> IntRelation {
        use IntRelation::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterOrEqual,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
            GreaterOrEqual => Less,
            Below => AboveOrEqual,
            BelowOrEqual => Above,
            Above => BelowOrEqual,
            AboveOrEqual => Below,
        }
    }

    /// The same relation between unsigned integers.
    pub fn unsigned(self) -> IntRelation {
        use IntRelation::*;
        match self {
            Less => Below,
            LessOrEqual => BelowOrEqual,
            Greater => Above,
            GreaterOrEqual => AboveOrEqual,
            _ => self,
        }
    }

    /// The same relation with its sides exchanged.
    pub fn swapped(self) -> IntRelation {
        use IntRelation::*;
        match self {
            Equal | NotEqual => self,
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            Below => Above,
            BelowOrEqual => AboveOrEqual,
            Above => Below,
            AboveOrEqual => BelowOrEqual,
        }
    }
}

/// Which memory accesses may not cross a fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fence {
    /// Earlier loads stay before all later accesses.
    Acquire,
    /// All earlier accesses stay before later stores.
    Release,
    Full,
}

/// Where a call goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Direct(Symbol),
    /// To the address that is stored at the symbol.
    Cell(Symbol),
    /// To the address in the first use.
    Operand,
    /// To the address that is stored at this offset from the first use.
    Memory(i32),
    /// To the address that the first use points to, with that use in `r11`. Only x64 has it.
    Stub,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// `registers <-`. Opens the body or a funclet, and defines what arrives in registers.
    /// It has no code.
    Entry,
    /// The collector can see every reference again. It has no code.
    AllowGc,
    /// `d <- a`, in the same register, so it has no code. It gives bits another type, or
    /// takes the low half of an `I64`.
    Copy,

    /// `d <-`. A `W32` value is sign-extended in `value`. Never a pair.
    IntConstant {
        width: Width,
        value: i64,
    },
    /// `d <-`.
    FloatConstant {
        width: Width,
        bits: u64,
    },
    /// `d <- address`: the address itself. A symbol here, with no index or offset, is always legal.
    /// It also serves as arithmetic on `I32` operands, whose upper bits then do not matter.
    Address(Address),
    /// `d <-`: the address of a block's code.
    BlockAddress(Block),

    /// `d <- address`. Small integers extend to 32 bits, and if `d` is an `I64`, those extend
    /// with zeros. The address may be misaligned, except
    /// for floats on arm32. If it can be null, the first memory access is the one that faults.
    Load {
        scalar: Scalar,
        address: Address,
    },
    /// `<- address, rhs`. A float is never an immediate.
    Store {
        scalar: Scalar,
        address: Address,
        value: Rhs,
    },
    /// `<- address`. Reads a byte, so as to fault on null.
    Touch(Address),
    /// `first, second <- address`: two neighbouring scalars of 4 or 8 bytes, from an address
    /// without an index. Only with [`Features::pairs`](super::Features::pairs), like the next.
    LoadPair {
        scalar: Scalar,
        address: Address,
    },
    /// `<- address, first, second`.
    StorePair {
        scalar: Scalar,
        address: Address,
    },
    /// `<- to, from`, which are equal or apart. Copies a multiple of 16 bytes without a loop.
    /// Only with [`Features::wide_moves`](super::Features::wide_moves), like the next.
    CopyBlock {
        to: Area,
        from: Area,
        size: u16,
    },
    /// `<- to`. Likewise, storing zeros.
    ZeroBlock {
        to: Area,
        size: u16,
    },
    /// `d <- address`: an `I32`, sign-extended. Only with
    /// [`Features::memory_operands`](super::Features::memory_operands), like the next three.
    LoadWidened(Address),
    /// `d <- address, a`: `a op` what is there, for any operation but a shift.
    IntFromMemory {
        op: IntOp,
        width: Width,
        address: Address,
    },
    /// `d <- address, a`. Likewise.
    FloatFromMemory {
        op: FloatOp,
        width: Width,
        address: Address,
    },
    /// `<- address, rhs`. Replaces what is there with `it op rhs`, for any operation but a shift
    /// or `Mul`. It is not atomic.
    Modify {
        op: IntOp,
        scalar: Scalar,
        address: Address,
        rhs: Rhs,
    },
    /// `<- destination, source`. Copies `count` pointer-sized words, each in one access, in a
    /// loop from the lowest address up. `count` is at least 1, and the addresses are in registers.
    CopyWords {
        count: u32,
    },
    /// `<- destination`. Likewise, storing zeros.
    ZeroWords {
        count: u32,
    },
    /// `old <- pointer, value [, expected]`. Sequentially consistent, with a full fence on each
    /// side. Takes pairs on arm32.
    Atomic {
        op: AtomicOp,
        width: Width,
    },
    Fence(Fence),
    /// `d <- size`, an unsigned native integer. Grows the stack by that many zeroed bytes,
    /// rounded up to the stack alignment, touching them from the top down. `d` is the lowest of
    /// them, just above the outgoing area, which moves down with the stack pointer.
    StackAlloc,

    /// `d <- a, rhs`, wrapping. `Add` and `Sub` take pairs on arm32.
    Int {
        op: IntOp,
        width: Width,
        rhs: Rhs,
    },
    /// `d <- a, b`: `a op (b shift count)`, where `op` is neither `Mul` nor a shift, and `shift`
    /// is no rotation. Only with [`Features::fused_arithmetic`](super::Features::fused_arithmetic),
    /// like the next. Neither takes pairs.
    IntShifted {
        op: IntOp,
        width: Width,
        shift: IntOp,
        count: u8,
    },
    /// `d <- a, b, c`: `a + b * c`, or `a - b * c`.
    MultiplyAdd {
        subtract: bool,
        width: Width,
    },
    /// `d <- a`.
    IntUnary {
        op: IntUnaryOp,
        width: Width,
    },
    /// `d <- a, rhs` for `Add`, `Sub` or `Mul`, jumping to `overflow` if the true result does
    /// not fit. `Add` and `Sub` take pairs on arm32.
    Checked {
        op: IntOp,
        signed: bool,
        width: Width,
        rhs: Rhs,
        overflow: Block,
    },
    /// `d <- a, b`, as wide as a pointer: the upper half of their whole product.
    MulHigh {
        signed: bool,
    },
    /// `d <- a, b`: the quotient towards zero, or its remainder. Earlier checks have excluded a
    /// zero divisor and overflow. Not on arm32.
    Divide {
        signed: bool,
        remainder: bool,
        width: Width,
    },
    /// `d <- a`: the low bits of `a`, extended to `to`. `I32` and `U32` go only to `W64`.
    Extend {
        from: Extension,
        to: Width,
    },

    /// `d <- a`, of this width, where [`Rules::has_builtin`](super::Rules::has_builtin) allows.
    /// Never [`Builtin::Reinterpret`].
    Builtin {
        builtin: Builtin,
        width: Width,
    },

    /// `d <- a`: as `Extend` from `U32`, for a value whose upper half is zero already. That is so
    /// after a load or 32-bit arithmetic, and the allocator's moves keep it so.
    ExtendClean,

    /// `d <- a, b`.
    Float {
        op: FloatOp,
        width: Width,
    },
    /// `d <- a`.
    FloatNegate(Width),
    /// `d <- a`, from the other float width.
    FloatResize {
        to: Width,
    },
    /// `d <- a`, rounded once, to nearest. On arm32 `int` is `W32`.
    IntToFloat {
        signed: bool,
        int: Width,
        float: Width,
    },
    /// `d <- a`, towards zero and saturating, with 0 for NaN. On arm32 `int` is `W32`.
    FloatToInt {
        signed: bool,
        int: Width,
        float: Width,
    },
    /// `d <- a`: the same bits in a float register. Takes a pair on arm32.
    BitsToFloat(Width),
    /// `d <- a`: the same bits in an integer register. Gives a pair on arm32.
    FloatToBits(Width),

    /// `d <- condition`: an `I32` that is 1 if the condition holds, and otherwise 0.
    SetIf(Condition),
    /// `d <- if_true, if_false, condition`, for integers and references. `d` is never a pair.
    Select {
        condition: Condition,
        width: Width,
    },
    /// `<- condition`. Jumps to the throw block `target` if the condition holds.
    ThrowIf {
        condition: Condition,
        target: Block,
    },

    /// `results <- [callee,] arguments`. The call is the last machine instruction.
    Call(Callee),
    /// Calls the `finally` funclet with this entry.
    CallFunclet(Block),

    /// Takes the block's one edge.
    Jump,
    /// `<- condition`. Takes the first edge if the condition holds, and otherwise the second.
    Branch(Condition),
    /// `<- index`, an unsigned `I32`. Takes that edge, or the last if there is no such edge.
    Switch,
    /// `<- results`. Leaves the body or a funclet.
    Return,
    /// `<- [callee,] arguments`. Takes down the frame and jumps. The epilog restores callee-saved
    /// registers, so the emitter first moves a callee operand to the first scratch register.
    TailCall(Callee),
    /// Follows a call that does not return. It is one trapping machine instruction, which
    /// keeps the return address inside the method and its protected region.
    Unreachable,
}

impl Op {
    /// Whether the instruction has no uses and always defines the same value, so that the
    /// allocator may emit it wherever the value is needed instead of where it stands.
    #[inline(always)]
    pub fn is_rematerialisable(&self) -> bool {
        match self {
            Op::IntConstant { .. } | Op::FloatConstant { .. } | Op::BlockAddress(_) => true,
            // `StackAlloc` moves the outgoing area, but never between a store there and its call.
            Op::Address(address) => address.base != Base::Operand && address.index_shift.is_none(),
            _ => false,
        }
    }

    /// Whether the instruction ends in a call that returns to it, and so is a safepoint.
    #[inline(always)]
    pub fn is_call(&self) -> bool {
        matches!(self, Op::Call(_) | Op::CallFunclet(_))
    }

    /// Whether [`Rules::constrain`](super::Rules::constrain) is asked about it. The commonest
    /// operations need the same of every instruction set.
    #[inline(always)]
    pub fn takes_constraints(&self) -> bool {
        use Op::*;
        !matches!(
            self,
            Load { .. }
                | Store { .. }
                | IntConstant { .. }
                | Address(_)
                | Jump
                | Entry
                | AllowGc
                | Return
                | Unreachable
                | Call(Callee::Direct(_) | Callee::Cell(_))
        )
    }

    #[inline(always)]
    pub fn is_terminator(&self) -> bool {
        use Op::*;
        matches!(self, Jump | Branch(_) | Switch | Return | TailCall(_) | Unreachable)
    }
}
