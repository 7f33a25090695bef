//! What an instruction set supplies to the emit driver.

use super::{CodeBuffer, InstContext, Label};
use crate::frame::{Frame, StackAddress};
use crate::ir::Type;
use crate::output::FrameOp;
use crate::regalloc::Location;
use crate::target::{Reg, Target};

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Register(Reg),
    /// A spill slot, aligned to the size of the value.
    Stack(StackAddress),
}

impl Place {
    pub(super) fn of(location: Location, frame: &Frame) -> Place {
        match location {
            Location::Register(reg) => Place::Register(reg),
            Location::Spill(slot) => Place::Stack(frame.spill_slot(slot)),
        }
    }
}

/// Encodes for one instruction set. Every function may change the flags and the target's
/// scratch registers, and no other register unless it says so.
pub trait Emitter {
    /// Emits one step of a prolog.
    fn frame_step(code: &mut CodeBuffer, step: FrameOp);

    /// Touches the `size` bytes below the stack pointer, a page at a time from the top and
    /// the lowest last, without moving it. On x64 it may change `rax`.
    fn probe_stack(code: &mut CodeBuffer, size: u32);

    /// Zeroes `size` bytes, in a prolog. `start` is aligned to a pointer and `size` is a
    /// multiple of 4. On x64 it may change `rax`.
    fn zero_frame(code: &mut CodeBuffer, target: Target, start: StackAddress, size: u32);

    /// Undoes `steps` in the order given, and then returns if `returns`. Undoing
    /// [`FrameOp::SetFramePointer`] sets the stack pointer from the frame pointer.
    /// Without `returns` a tail call follows, and the return address is left where the caller
    /// put it.
    fn epilog(code: &mut CodeBuffer, steps: &[FrameOp], returns: bool);

    /// Copies a value between any two places, both on the stack included.
    fn copy(code: &mut CodeBuffer, ty: Type, to: Place, from: Place);

    fn jump(code: &mut CodeBuffer, label: Label);

    /// An instruction that does nothing.
    fn nop(code: &mut CodeBuffer);

    /// An instruction that must never run.
    fn trap(code: &mut CodeBuffer);

    /// Emits one LIR instruction. The driver keeps those without code, and `Jump`, `Return`
    /// and `Unreachable`, for itself.
    fn instruction(context: &mut InstContext<'_>);
}
