//! A compiled method, in no host's encodings.
//!
//! Offsets count bytes from the start of [`CompiledMethod::code`], which the host must place
//! at a multiple of [`CODE_ALIGNMENT`]. They never include the Thumb bit.
//!
//! # Walking a frame
//!
//! Given a code offset in a routine's body (not its prolog or an epilog) and the registers
//! as they are there:
//!
//! 1. **Roots.** [`GcInfo::registers_at`] and [`GcInfo::tracked_at`] give the references that
//!    this routine holds. For a caller, ask at the return address itself, and keep only
//!    callee-saved registers; each is wherever the nearest callee saved it.
//!    [`GcInfo::untracked`] belongs to the method's whole frame, which its funclets share, so
//!    report it once for each activation of the body.
//! 2. **Handlers.** [`CompiledMethod::clauses_at`] lists the clauses to try, innermost first.
//!    A return address always lies in the same routine and the same try ranges as its call.
//! 3. **The caller.** [`CompiledMethod::unwind`] gives its stack pointer and the addresses of
//!    the return address and the saved registers. Other callee-saved registers are unchanged.
//!
//! A funclet is called like a function, with the frame pointer of its body's activation in the
//! frame-pointer register and the stack pointer anywhere below that frame. After a catch,
//! resume at the address it returns, with the stack pointer and callee-saved registers that
//! unwinding gave for the routine that holds the try.

mod gc;
mod relocation;
mod unwind;

use std::ops::Range;

pub use gc::{GcInfo, GcKind, GcRegisters, SlotLifetime, UntrackedSlot};
pub use relocation::{OutOfReach, Relocation, RelocationKind};
pub use unwind::{FrameOp, Routine, RoutineKind, UnwindStep, Unwound};

use crate::host::Symbol;
use crate::target::Target;

/// The alignment that the code, and the constants after it, rely on.
pub const CODE_ALIGNMENT: u32 = 16;

/// All that a runtime needs to run a method.
#[derive(Clone, Debug, PartialEq)]
pub struct CompiledMethod {
    pub target: Target,
    /// The body, then the funclets, then read-only data (jump tables and constants).
    pub code: Vec<u8>,
    /// Where instructions end. What follows is padding and data.
    pub code_size: u32,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
    /// The body, then the funclets. They tile `0..code_size`.
    pub routines: Vec<Routine>,
    /// Innermost first, as in the IL.
    pub clauses: Vec<EhClause>,
    pub gc: GcInfo,
    /// In order of code offset.
    pub il_offsets: Vec<IlMapping>,
    pub statistics: Statistics,
}

impl CompiledMethod {
    /// The routine that `offset`, which is below `code_size`, lies in.
    pub fn routine_at(&self, offset: u32) -> &Routine {
        &self.routines[self.routines.partition_point(|routine| routine.code.end <= offset)]
    }

    /// Finds the caller of the routine that is stopped at `offset` with these registers.
    pub fn unwind(&self, offset: u32, stack_pointer: u64, frame_pointer: u64) -> Unwound {
        self.routine_at(offset).unwind(self.target, stack_pointer, frame_pointer)
    }

    /// The clauses that protect `offset`, innermost first, with their indices.
    pub fn clauses_at(&self, offset: u32) -> impl Iterator<Item = (usize, &EhClause)> {
        let protects =
            move |clause: &EhClause| clause.protected.iter().any(|r| r.contains(&offset));
        self.clauses.iter().enumerate().filter(move |(_, clause)| protects(clause))
    }

    /// The IL offset that the instruction at `offset` came from.
    pub fn il_offset_at(&self, offset: u32) -> Option<u32> {
        let after = self.il_offsets.partition_point(|mapping| mapping.code <= offset);
        self.il_offsets[..after].last().map(|mapping| mapping.il)
    }
}

/// A place in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameAddress {
    pub base: FrameBase,
    pub offset: i32,
}

/// The register that a [`FrameAddress`] counts from, with its value after the prolog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameBase {
    StackPointer,
    FramePointer,
}

impl FrameAddress {
    pub fn resolve(self, stack_pointer: u64, frame_pointer: u64) -> u64 {
        let base = match self.base {
            FrameBase::StackPointer => stack_pointer,
            FrameBase::FramePointer => frame_pointer,
        };
        base.wrapping_add_signed(self.offset.into())
    }
}

/// A handler and the code that it protects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EhClause {
    pub kind: EhKind,
    /// Ascending ranges within one routine. Funclets nested in the try are not included, as
    /// dispatch reaches the enclosing routine by unwinding them.
    pub protected: Vec<Range<u32>>,
    /// An index into [`CompiledMethod::routines`].
    pub handler: u32,
    /// The previous clause belongs to the same try.
    pub shares_try: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EhKind {
    /// Catches the type whose type pointer is this symbol's address.
    Catch(Symbol),
    /// Catches if this index into [`CompiledMethod::routines`] returns non-zero.
    Filter {
        routine: u32,
    },
    Finally,
    Fault,
}

/// Code from this offset up to the next mapping came from one IL offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IlMapping {
    pub code: u32,
    pub il: u32,
}

/// Figures for reports. Nothing needs them to run the code.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    /// How far the body's prolog moves the stack pointer.
    pub frame_size: u32,
    pub spills: u32,
    pub reloads: u32,
    /// Copies between registers that the allocator added.
    pub moves: u32,
    /// In order of offset.
    pub blocks: Vec<BlockStart>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockStart {
    pub offset: u32,
    /// The estimated number of runs for each call of the method.
    pub weight: f32,
}
