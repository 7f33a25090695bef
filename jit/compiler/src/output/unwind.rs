//! How to find a routine's caller.
//!
//! A prolog is described by its steps. They are the very list that the prolog and the epilogs
//! were emitted from, and on x64 each is one Windows unwind code.

use std::ops::Range;

use smallvec::SmallVec;

use crate::target::{Reg, RegSet, Target};

/// The body of a method, or one of its funclets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    pub kind: RoutineKind,
    pub code: Range<u32>,
    /// In the order that they run.
    pub steps: SmallVec<[UnwindStep; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    Body,
    /// The handler of a clause, of whatever kind.
    Handler,
    Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnwindStep {
    /// Where the step's last instruction ends, from the start of the routine.
    pub end: u32,
    pub op: FrameOp,
}

/// One thing that a prolog does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameOp {
    /// Lowers the stack pointer by `size` and stores `regs` there, a word each, the lowest
    /// register at the lowest address. The registers are all of one bank. x64 pushes one
    /// register, arm64 one or two (`size` is a multiple of 16, below 512 for two and 256 for
    /// one), and arm32 any integer registers or a run of whole doubles.
    Push { regs: RegSet, size: u32 },
    /// Lowers the stack pointer.
    Allocate { size: u32 },
    /// Stores all 16 bytes of a float register at `offset` from the stack pointer (`win-x64`).
    SaveVector { reg: Reg, offset: u32 },
    /// Sets the frame pointer to the stack pointer plus `offset`.
    SetFramePointer { offset: u32 },
}

/// Where a routine has put its caller's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unwound {
    /// The caller's stack pointer once the call has returned.
    pub stack_pointer: u64,
    /// The address of the return address. `None` if it is still in the link register, which
    /// happens only in a routine that makes no calls.
    pub return_address: Option<u64>,
    /// The address of each saved register, the frame pointer included.
    pub saved: SmallVec<[(Reg, u64); 8]>,
}

impl Routine {
    /// The number of bytes after which the steps are complete.
    pub fn prolog_size(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.end)
    }

    /// Undoes the prolog, from the registers' values anywhere between it and an epilog.
    pub fn unwind(&self, target: Target, mut stack_pointer: u64, frame_pointer: u64) -> Unwound {
        let word = u64::from(target.pointer_size());
        let link = target.registers().link;
        let mut return_address = None;
        let mut saved = SmallVec::new();
        for step in self.steps.iter().rev() {
            match step.op {
                FrameOp::Push { regs, size } => {
                    for (reg, position) in regs.iter().zip(0..) {
                        let address = stack_pointer.wrapping_add(position * word);
                        if Some(reg) == link {
                            return_address = Some(address);
                        } else {
                            saved.push((reg, address));
                        }
                    }
                    stack_pointer = stack_pointer.wrapping_add(size.into());
                }
                FrameOp::Allocate { size } => {
                    stack_pointer = stack_pointer.wrapping_add(size.into())
                }
                FrameOp::SaveVector { reg, offset } => {
                    saved.push((reg, stack_pointer.wrapping_add(offset.into())));
                }
                // This also undoes `localloc`. Only allocation ever follows it in a prolog.
                FrameOp::SetFramePointer { offset } => {
                    stack_pointer = frame_pointer.wrapping_sub(offset.into());
                }
            }
        }
        if link.is_none() {
            return_address = Some(stack_pointer);
            stack_pointer = stack_pointer.wrapping_add(word);
        }
        Unwound { stack_pointer, return_address, saved }
    }
}
