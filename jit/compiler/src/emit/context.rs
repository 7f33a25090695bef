//! One LIR instruction, as an emitter sees it.

use super::{CodeBuffer, Label, Place};
use crate::frame::{Frame, StackAddress};
use crate::ir::Type;
use crate::lir::{Area, Base, Block, Function, Inst, Op};
use crate::output::FrameOp;
use crate::regalloc::Location;
use crate::target::{Reg, Target};

/// Definitions, uses and temporaries each count from zero.
pub struct InstContext<'a> {
    pub code: &'a mut CodeBuffer,
    pub(super) function: &'a Function,
    pub(super) frame: &'a Frame,
    pub(super) inst: &'a Inst,
    /// One for each of the instruction's operands.
    pub(super) locations: &'a [Location],
    pub(super) edge_labels: &'a [Label],
    /// The label of the code that follows a terminator, if control may fall into it.
    pub(super) next: Option<Label>,
}

impl<'a> InstContext<'a> {
    pub fn target(&self) -> Target {
        self.frame.target()
    }

    pub fn has_handlers(&self) -> bool {
        !self.function.clauses.is_empty()
    }

    pub fn op(&self) -> &'a Op {
        &self.inst.op
    }

    #[inline]
    pub fn def(&self, index: usize) -> Reg {
        debug_assert!(index < self.inst.defs.into());
        self.register(index)
    }

    pub fn def_count(&self) -> usize {
        self.inst.defs.into()
    }

    pub fn def_type(&self, index: usize) -> Type {
        self.operand_type(index)
    }

    /// The register of a use whose constraint is not `Any`.
    #[inline]
    pub fn input(&self, index: usize) -> Reg {
        self.register(self.input_position(index))
    }

    #[inline]
    pub fn input_place(&self, index: usize) -> Place {
        Place::of(self.locations[self.input_position(index)], self.frame)
    }

    pub fn input_count(&self) -> usize {
        self.inst.uses.into()
    }

    pub fn input_type(&self, index: usize) -> Type {
        self.operand_type(self.input_position(index))
    }

    pub fn temp(&self, index: usize) -> Reg {
        self.register(self.def_count() + self.input_count() + index)
    }

    /// The start of a block that the operation names. A terminator uses its edges instead.
    pub fn block_label(&self, block: Block) -> Label {
        Label::of_block(block)
    }

    /// Where a terminator must jump to take each of its edges.
    pub fn edge_labels(&self) -> &'a [Label] {
        self.edge_labels
    }

    /// Whether a terminator takes this edge just by ending.
    pub fn falls_through(&self, edge: usize) -> bool {
        self.next == Some(self.edge_labels[edge])
    }

    /// The register and the offset of an area. If its base is an operand, that is input `input`.
    #[inline]
    pub fn area(&self, area: Area, input: usize) -> StackAddress {
        let start = match area.base {
            Base::Operand => StackAddress { base: self.input(input), offset: 0 },
            Base::Slot(slot) => self.frame.slot(slot),
            Base::Outgoing => {
                StackAddress { base: self.target().registers().stack_pointer, offset: 0 }
            }
            Base::Incoming => self.frame.incoming(),
            Base::Symbol(_) => unreachable!("a symbol is in no register"),
        };
        StackAddress { offset: start.offset.wrapping_add(area.offset), ..start }
    }

    /// The bytes at the stack pointer that calls use, a multiple of the stack alignment.
    pub fn outgoing_size(&self) -> u32 {
        self.frame.outgoing_size()
    }

    /// What a tail call must pass to [`Emitter::epilog`](super::Emitter::epilog).
    pub fn epilog_steps(&self) -> &'a [FrameOp] {
        self.frame.epilog(0)
    }

    fn input_position(&self, index: usize) -> usize {
        debug_assert!(index < self.input_count());
        self.def_count() + index
    }

    fn operand_type(&self, position: usize) -> Type {
        let start = self.inst.operands().start;
        self.function.vregs[self.function.operands[start + position].vreg]
    }

    #[inline]
    fn register(&self, position: usize) -> Reg {
        match self.locations[position] {
            Location::Register(reg) => reg,
            Location::Spill(_) => {
                panic!("operand {position} of {:?} is not in a register", self.inst.op)
            }
        }
    }
}
