//! The steps of a prolog, for each instruction set.

use crate::output::FrameOp;
use crate::target::{Isa, Reg, RegSet, Target, arm32, arm64, x64};

/// Windows unwind data has four bits, in units of 16, for the frame pointer's offset.
const MAX_WINDOWS_FRAME_POINTER_OFFSET: u32 = 240;

/// `stp` and `ldp` can move the stack pointer by less than this.
const ARM64_PAIR_REACH: u32 = 512;

pub(super) struct Needs {
    pub target: Target,
    /// The callee-saved registers that the routine writes.
    pub saved: RegSet,
    /// The routine sets the frame pointer.
    pub frame_pointer: bool,
    pub calls: bool,
    /// A multiple of 8.
    pub variables: u32,
    /// A multiple of the stack alignment.
    pub outgoing: u32,
}

/// Offsets count from the stack pointer after the prolog.
pub(super) struct Plan<'a> {
    steps: &'a mut Vec<FrameOp>,
    /// How far the steps move the stack pointer.
    pub size: u32,
    /// The offset of the lowest variable.
    pub variables: u32,
    /// The offset of the frame pointer, or 0 without one.
    pub base: u32,
}

impl Plan<'_> {
    fn push(&mut self, regs: RegSet, size: u32) {
        self.steps.push(FrameOp::Push { regs, size });
        self.size += size;
    }

    fn allocate(&mut self, size: u32) {
        if size > 0 {
            self.steps.push(FrameOp::Allocate { size });
            self.size += size;
        }
    }

    fn set_frame_pointer(&mut self, offset: u32) {
        self.steps.push(FrameOp::SetFramePointer { offset });
        self.base = offset;
    }
}

/// Appends a prolog to `steps`.
pub(super) fn plan<'a>(needs: &Needs, steps: &'a mut Vec<FrameOp>) -> Plan<'a> {
    let mut plan = Plan { steps, size: 0, variables: 0, base: 0 };
    match needs.target.isa() {
        Isa::X64 => plan_x64(needs, &mut plan),
        Isa::Arm64 => plan_arm64(needs, &mut plan),
        Isa::Arm32 => plan_arm32(needs, &mut plan),
    }
    plan
}

/// Appends what an epilog undoes of the prolog that is the tail of `steps` from `start`.
/// Only `localloc` makes it go through the frame pointer.
pub(super) fn reverse(steps: &mut Vec<FrameOp>, start: usize, stack_pointer_moves: bool) {
    let mut is_undone_anyway = stack_pointer_moves;
    for index in (start..steps.len()).rev() {
        let step = steps[index];
        let sets_frame_pointer = matches!(step, FrameOp::SetFramePointer { .. });
        is_undone_anyway &= !sets_frame_pointer;
        if !is_undone_anyway && (stack_pointer_moves || !sets_frame_pointer) {
            steps.push(step);
        }
    }
}

/// Pushes, one allocation, and the frame pointer last: the order that unwind codes expect.
fn plan_x64(needs: &Needs, plan: &mut Plan) {
    if needs.frame_pointer {
        plan.push(x64::RBP.into(), 8);
    }
    for reg in (needs.saved & RegSet::INTS).iter() {
        plan.push(reg.into(), 8);
    }
    let vectors = needs.saved & RegSet::FLOATS;
    let lowest_variable = needs.outgoing + 16 * vectors.len();
    let mut size = lowest_variable + needs.variables;
    if needs.calls || needs.frame_pointer || !vectors.is_empty() {
        // The return address counts towards the alignment.
        size += (8 + plan.size + size) % 16;
    }
    plan.allocate(size);
    for (reg, position) in vectors.iter().zip(0..) {
        plan.steps.push(FrameOp::SaveVector { reg, offset: needs.outgoing + 16 * position });
    }
    plan.variables = size - needs.variables;
    if needs.frame_pointer {
        let saved_rbp = plan.size - 8;
        let limit = if needs.target == Target::WinX64 {
            MAX_WINDOWS_FRAME_POINTER_OFFSET
        } else {
            u32::MAX
        };
        plan.set_frame_pointer(saved_rbp.min(limit));
    }
}

/// The frame record goes below the variables, because positive offsets reach much further.
fn plan_arm64(needs: &Needs, plan: &mut Plan) {
    for bank in [RegSet::INTS, RegSet::FLOATS] {
        let mut regs = (needs.saved & bank).iter();
        while let Some(first) = regs.next() {
            plan.push(std::iter::once(first).chain(regs.next()).collect(), 16);
        }
    }
    if !needs.frame_pointer && !needs.calls {
        return;
    }
    let record = RegSet::of(&[arm64::FP, arm64::LR]);
    let variables = needs.variables.next_multiple_of(16);
    if 16 + variables < ARM64_PAIR_REACH {
        plan.push(record, 16 + variables);
    } else {
        plan.allocate(variables);
        plan.push(record, 16);
    }
    if needs.frame_pointer {
        plan.set_frame_pointer(0);
        plan.base = needs.outgoing;
    }
    plan.allocate(needs.outgoing);
    plan.variables = needs.outgoing + 16;
}

/// `lr` is always saved, since it is a scratch register. The frame pointer goes below the
/// variables, as on arm64.
fn plan_arm32(needs: &Needs, plan: &mut Plan) {
    let mut ints = needs.saved & RegSet::INTS | arm32::LR.into();
    if needs.frame_pointer {
        ints.insert(arm32::FP);
    }
    let size = needs.outgoing + needs.variables;
    if size == 0 && needs.calls && !ints.len().is_multiple_of(2) {
        // One more register aligns the stack without another instruction.
        ints |= (needs.target.registers().callee_saved & RegSet::INTS)
            .without(ints)
            .first()
            .into_iter()
            .collect();
    }
    plan.push(ints, 4 * ints.len());
    let floats = needs.saved & RegSet::FLOATS;
    if let (Some(first), Some(last)) = (floats.first(), floats.iter().last()) {
        let doubles = RegSet::range(Reg::float(first.number() & !1), Reg::float(last.number() | 1));
        plan.push(doubles, 4 * doubles.len());
    }
    if size > 0 || needs.calls || needs.frame_pointer {
        plan.allocate(size + plan.size % 8);
    }
    plan.variables = needs.outgoing;
    if needs.frame_pointer {
        plan.set_frame_pointer(needs.outgoing);
    }
}
