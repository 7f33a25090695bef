//! The instructions that the shared Arm emitter is written in.

use super::{Cond, Mem};
use crate::emit::{CodeBuffer, InstContext, Label};
use crate::host::Symbol;
use crate::ir::{Scalar, Type};
use crate::lir::{Condition, Fence, Width};
use crate::target::{Reg, RegSet};

/// Where a call or a jump goes.
#[derive(Clone, Copy, Debug)]
pub enum Destination {
    Label(Label),
    Symbol(Symbol),
    Register(Reg),
}

/// One of the two Arm instruction sets. Integer operands are whole registers unless a width is
/// given. Any function may change the flags, and none a scratch register unless it says so.
pub trait Machine {
    /// A whole integer register.
    const WORD: Scalar;
    const WIDTH: Width;
    const SP: Reg;
    const FP: Reg;
    const SCRATCH: [Reg; 2];

    /// Whether a load or a store encodes this [`Mem::Offset`].
    fn reaches(scalar: Scalar, offset: i32) -> bool;
    /// Likewise, for [`Machine::store_pair`].
    fn pair_reaches(offset: i32) -> bool;
    /// Whether a load or a store encodes a [`Mem::Indexed`] with this shift.
    fn indexes(scalar: Scalar, shift: u8) -> bool;

    fn load(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem);
    fn store(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem);
    /// Stores two words at an aligned address.
    fn store_pair(code: &mut CodeBuffer, first: Reg, second: Reg, mem: Mem);
    /// Loads the aligned word at a symbol.
    fn load_cell(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32);
    fn load_exclusive(code: &mut CodeBuffer, width: Width, t: Reg, base: Reg);
    fn store_exclusive(code: &mut CodeBuffer, width: Width, status: Reg, t: Reg, base: Reg);
    fn fence(code: &mut CodeBuffer, fence: Fence);
    /// Performs a [`FrameOp::Push`](crate::output::FrameOp::Push).
    fn push(code: &mut CodeBuffer, regs: RegSet, size: u32);
    /// Undoes a push, and then returns if `returns`.
    fn pop(code: &mut CodeBuffer, regs: RegSet, size: u32, returns: bool);

    fn mov(code: &mut CodeBuffer, ty: Type, d: Reg, n: Reg);
    fn constant(code: &mut CodeBuffer, width: Width, d: Reg, value: i64);
    /// Gives a register that reads as zero, which may be `spare`.
    fn zero(code: &mut CodeBuffer, spare: Reg) -> Reg;
    fn symbol_address(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32);
    /// An address that a branch to a register takes.
    fn code_address(code: &mut CodeBuffer, d: Reg, label: Label);
    /// Adds any offset. If `d` is `n` it may change the second scratch register. `d` is the
    /// stack pointer only if `n` is too, or the offset is zero.
    fn add_offset(code: &mut CodeBuffer, d: Reg, n: Reg, offset: i32);
    /// Adds an unsigned index of the given width.
    fn add_index(code: &mut CodeBuffer, d: Reg, base: Reg, index: Reg, width: Width, shift: u8);
    /// Subtracts, and sets the flags as a comparison with `step` would.
    fn count_down(code: &mut CodeBuffer, counter: Reg, step: u8);

    fn compare(code: &mut CodeBuffer, width: Width, a: Reg, b: Reg);
    /// Compares 32 bits. It may change the first scratch register.
    fn compare_constant(code: &mut CodeBuffer, a: Reg, value: u32);
    /// Evaluates a condition whose operands start at input `first`, and says which flags show
    /// that it holds. It may change the first scratch register.
    fn set_flags(context: &mut InstContext<'_>, condition: Condition, first: usize) -> Cond;
    fn branch_if(code: &mut CodeBuffer, cond: Cond, target: Label);
    /// Branches if `t` is zero or, without `zero`, if it is not.
    fn branch_on_zero(code: &mut CodeBuffer, zero: bool, width: Width, t: Reg, target: Label);
    /// Likewise, for one bit.
    fn branch_on_bit(code: &mut CodeBuffer, zero: bool, t: Reg, bit: u32, target: Label);
    /// Jumps, or calls if `link`.
    fn transfer(code: &mut CodeBuffer, link: bool, to: Destination);
    /// Jumps to `table` plus its entry `index`, an `I32`. It changes both scratch registers.
    fn jump_through(code: &mut CodeBuffer, index: Reg, table: Label);
    fn ret(code: &mut CodeBuffer);
    fn nop(code: &mut CodeBuffer);
    fn trap(code: &mut CodeBuffer);

    /// Emits arithmetic, or an instruction that only one of the sets has. It may change both
    /// scratch registers.
    fn other(context: &mut InstContext<'_>);
}
