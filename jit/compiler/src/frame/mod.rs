//! Lays out the stack frame, and plans the prologs that build it.
//!
//! From high addresses to low, a frame holds the incoming arguments, the saved registers, the
//! variables (slots and spill slots), any `localloc` space, and the outgoing arguments. Funclets
//! reach the body's variables through its frame pointer, so their own frames hold only saved
//! registers and outgoing arguments.

mod prolog;
mod variables;

use std::ops::Range;

use cranelift_entity::EntityRef;

use self::prolog::Needs;
use self::variables::Variables;
use crate::lir::{Function, Slot};
use crate::output::{FrameAddress, FrameBase, FrameOp};
use crate::regalloc::{Allocation, SpillSlot};
use crate::target::{Isa, Reg, Target};
use crate::{Options, StressMode};

/// The most bytes of variables and outgoing arguments that a frame may have.
pub const MAX_FRAME_SIZE: u32 = 1 << 28;

/// On x64 an address based on `rbp` is a byte shorter than one based on `rsp`. With this many
/// variables, that repays setting it up.
const VARIABLES_WORTH_A_FRAME_POINTER: usize = 3;

/// Paddings for [`StressMode::HugeFrames`], each just short of the reach of some offset, so
/// that a method's variables lie on both sides of it.
const STRESS_PADDINGS: [u32; 8] = [104, 232, 488, 1000, 4072, 16_360, 32_744, 65_512];

/// A method that calls may recurse, and padding must not make it overflow the stack.
const STRESS_PADDINGS_FOR_CALLERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the frame is larger than {MAX_FRAME_SIZE} bytes")]
pub struct FrameTooLarge;

/// Memory at any distance from the stack pointer or the frame pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackAddress {
    pub base: Reg,
    pub offset: i32,
}

/// Into `Frame::steps`.
struct RoutinePlan {
    prolog: Range<usize>,
    epilog: Range<usize>,
}

/// The frame of one method. Its buffers are reused from one method to the next.
pub struct Frame {
    target: Target,
    /// The register that all variables are addressed from.
    base: Reg,
    /// The offset of the incoming arguments from `base`.
    incoming: i32,
    outgoing_size: u32,
    size: u32,
    variables: Variables,
    routines: Vec<RoutinePlan>,
    steps: Vec<FrameOp>,
}

impl Default for Frame {
    fn default() -> Frame {
        let target = Target::ALL[0];
        Frame {
            target,
            base: target.registers().stack_pointer,
            incoming: 0,
            outgoing_size: 0,
            size: 0,
            variables: Variables::default(),
            routines: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl Frame {
    #[inline(never)]
    pub fn lay_out(
        &mut self,
        function: &Function,
        allocation: &Allocation,
        options: &Options,
    ) -> Result<(), FrameTooLarge> {
        let (target, file) = (options.target, options.target.registers());
        let padding = padding(function, options);
        let variables_size = self.variables.pack(target, function, allocation, padding)?;
        if function.outgoing_size > MAX_FRAME_SIZE - variables_size {
            return Err(FrameTooLarge);
        }
        self.target = target;
        self.outgoing_size = function.outgoing_size.next_multiple_of(target.stack_alignment());

        let variable_count = function.slots.len() + allocation.spill_slots.len();
        let frame_pointer = function.has_stack_alloc
            || allocation.written.len() > 1
            || match target {
                Target::LinuxX64 => variable_count >= VARIABLES_WORTH_A_FRAME_POINTER,
                // Apple requires a frame record, and one instruction more makes one.
                Target::LinuxArm64 | Target::OsxArm64 => function.has_calls || variables_size > 0,
                Target::WinX64 | Target::LinuxArm => false,
            };
        self.base = if frame_pointer { file.frame_pointer } else { file.stack_pointer };

        self.routines.clear();
        self.steps.clear();
        for (index, &written) in allocation.written.iter().enumerate() {
            let is_body = index == 0;
            let needs = Needs {
                target,
                saved: written & file.callee_saved,
                frame_pointer: is_body && frame_pointer,
                calls: function.has_calls,
                variables: if is_body { variables_size } else { 0 },
                outgoing: self.outgoing_size,
            };
            let start = self.steps.len();
            let plan = prolog::plan(&needs, &mut self.steps);
            if is_body {
                let return_address = if target.isa() == Isa::X64 { 8 } else { 0 };
                self.size = plan.size;
                self.incoming = (plan.size + return_address) as i32 - plan.base as i32;
                let lowest = plan.variables as i32 - plan.base as i32;
                self.variables.place(
                    function,
                    lowest..lowest + variables_size as i32,
                    self.incoming,
                );
            }
            let middle = self.steps.len();
            prolog::reverse(&mut self.steps, start, is_body && function.has_stack_alloc);
            self.routines
                .push(RoutinePlan { prolog: start..middle, epilog: middle..self.steps.len() });
        }
        Ok(())
    }

    pub fn target(&self) -> Target {
        self.target
    }

    /// How far the body's prolog moves the stack pointer.
    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn outgoing_size(&self) -> u32 {
        self.outgoing_size
    }

    /// The steps that open the body, which is routine 0, or a funclet.
    pub fn prolog(&self, routine: u32) -> &[FrameOp] {
        &self.steps[self.routines[routine as usize].prolog.clone()]
    }

    /// The steps that an epilog must undo, in that order.
    pub fn epilog(&self, routine: u32) -> &[FrameOp] {
        &self.steps[self.routines[routine as usize].epilog.clone()]
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> StackAddress {
        StackAddress { base: self.base, offset: self.variables.slots[slot.index()] }
    }

    #[inline]
    pub fn spill_slot(&self, slot: SpillSlot) -> StackAddress {
        StackAddress { base: self.base, offset: self.variables.spill_slots[slot.index()] }
    }

    pub fn incoming(&self) -> StackAddress {
        StackAddress { base: self.base, offset: self.incoming }
    }

    /// The start and the size of what the body's prolog must zero.
    pub fn zeroed(&self) -> Option<(StackAddress, u32)> {
        let Range { start, end } = self.variables.zeroed;
        (start < end)
            .then_some((StackAddress { base: self.base, offset: start }, end.abs_diff(start)))
    }

    /// An address in this frame, as a runtime is told it.
    pub fn describe(&self, address: StackAddress) -> FrameAddress {
        let from_frame_pointer = address.base == self.target.registers().frame_pointer;
        let base =
            if from_frame_pointer { FrameBase::FramePointer } else { FrameBase::StackPointer };
        FrameAddress { base, offset: address.offset }
    }
}

/// The unused bytes between the base register and the variables.
fn padding(function: &Function, options: &Options) -> u32 {
    if !options.stress.has(StressMode::HugeFrames) {
        return 0;
    }
    let choices =
        if function.has_calls { STRESS_PADDINGS_FOR_CALLERS } else { STRESS_PADDINGS.len() };
    let mut chance = fastrand::Rng::with_seed(options.stress.seed ^ function.insts.len() as u64);
    STRESS_PADDINGS[chance.usize(..choices)]
}
