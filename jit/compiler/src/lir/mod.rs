//! The low-level IR: one flat, target-neutral form between lowering and the emitters.
//!
//! An instruction is an [`Op`] over virtual registers, and becomes a few machine instructions.
//! Every virtual register has one definition, which dominates its uses; values merge through
//! block parameters. What differs between instruction sets is stated in their [`Rules`].
//!
//! Processor flags and the scratch registers are dead between instructions, so the allocator
//! may put moves anywhere. The upper half of a 64-bit register that holds an `I32` is undefined.

mod display;
mod op;
mod operand;
mod rules;

use std::ops::Range;

use cranelift_entity::{PrimaryMap, entity_impl};

pub use op::*;
pub use operand::{Constraint, Operand, Role};
pub use rules::{Constraints, Features, ImmediateUse, Rules};

use crate::host::Symbol;
use crate::ir::{Clause, Region, Type, ValueType};
use crate::target::RegSet;

/// A virtual register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VReg(u32);
entity_impl!(VReg, "v");

impl VReg {
    /// Stands for the absence of a register. No operand has it.
    pub(crate) const NONE: VReg = VReg(u32::MAX);
}

/// A basic block. Blocks are numbered in the order that they are emitted.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "b");

/// Memory in the frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(u32);
entity_impl!(Slot, "slot");

/// A method in LIR. Its buffers are reused from one method to the next.
#[derive(Default)]
pub struct Function {
    /// The body, which starts with the entry block, and then each funclet, which starts with
    /// its own. A block comes after those that dominate it, and cold blocks end their funclet.
    ///
    /// Nothing is live into a block without predecessors: an entry, a catch's resume point,
    /// or a throw block, to which a failed check jumps from the middle of another block.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// In the order of the blocks.
    pub insts: Vec<Inst>,
    pub operands: Vec<Operand>,
    pub edges: Vec<Edge>,
    /// Block parameters and edge arguments.
    pub vreg_lists: Vec<VReg>,
    /// Never `Void`, nor `I64` on arm32, where such a value is two `I32` halves.
    pub vregs: PrimaryMap<VReg, Type>,
    pub slots: PrimaryMap<Slot, SlotData>,
    /// Those of the IR, under the same numbers.
    pub clauses: PrimaryMap<Clause, ClauseData>,
    /// The bytes that calls need at the stack pointer, in the body and in each funclet.
    pub outgoing_size: u32,
    /// Whether any instruction calls. Tail calls do not count.
    pub has_calls: bool,
    /// Whether there is an [`Op::StackAlloc`].
    pub has_stack_alloc: bool,
    /// Where the runtime finds the generic context.
    pub context: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct BlockData {
    /// Into `insts`. The last one is the block's only terminator.
    pub insts: Range<u32>,
    /// Into `vreg_lists`.
    pub params: Range<u32>,
    /// Into `edges`. They may be critical, and several may have one target.
    pub edges: Range<u32>,
    /// How often the block runs, where the entry has [`BlockData::ENTRY_WEIGHT`].
    pub weight: u32,
    /// If set, its instructions and edges read only its own values, and no other block reads those.
    pub is_self_contained: bool,
    pub region: Region,
}

impl BlockData {
    pub const ENTRY_WEIGHT: u32 = 8;
}

/// A way out of a block.
#[derive(Clone, Debug)]
pub struct Edge {
    pub target: Block,
    /// Into `vreg_lists`, one for each parameter of the target.
    pub args: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub kind: Kind,
    /// Destroyed after the [`Role::Use`] operands are read. A definition may still go there.
    pub clobbers: RegSet,
    /// Where the operands start: first the definitions, then the uses, then the temporaries.
    pub first_operand: u32,
    pub defs: u8,
    pub uses: u8,
    pub temps: u8,
    /// From here the collector cannot see every reference, so it must not run until the next
    /// call has begun or [`Op::AllowGc`] is reached. The body starts in that state too.
    pub forbids_gc: bool,
    /// It may go if its results are unused.
    pub removable: bool,
    pub il_offset: u32,
}

/// The sorts of instruction that every pass tells apart, worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ordinary,
    /// The allocator emits it wherever its value is needed, and not where it stands.
    Deferred,
    /// See [`Op::is_call`].
    Call,
    /// It ends a block or has no code.
    Structural,
}

impl Kind {
    /// `needs_registers` says that the instruction has temporaries or clobbers.
    #[inline(always)]
    pub fn of(op: &Op, needs_registers: bool) -> Kind {
        match op {
            _ if op.is_call() => Kind::Call,
            Op::Entry | Op::AllowGc | Op::Copy => Kind::Structural,
            _ if op.is_terminator() => Kind::Structural,
            _ if op.is_rematerialisable() && !needs_registers => Kind::Deferred,
            _ => Kind::Ordinary,
        }
    }
}

impl Inst {
    #[inline]
    pub fn is_deferred(&self) -> bool {
        self.kind == Kind::Deferred
    }

    /// Into `Function::operands`.
    #[inline]
    pub fn operands(&self) -> Range<usize> {
        let first = self.first_operand as usize;
        first..first + usize::from(self.defs) + usize::from(self.uses) + usize::from(self.temps)
    }
}

/// A place in the frame. References in it are untracked: the prolog zeroes them, unless the
/// slot is `incoming`, and they are reported for the whole method.
#[derive(Clone, Debug)]
pub struct SlotData {
    /// A struct's slot is padded to a multiple of the pointer size, and aligned to at least
    /// that, unless it is `incoming`. A scalar's is exact.
    pub ty: ValueType,
    pub pinned: bool,
    /// The prolog zeroes all of it.
    pub zeroed: bool,
    /// The slot is a stack-passed parameter, at this offset in the incoming area.
    pub incoming: Option<u32>,
}

/// An [`ir::ClauseData`](crate::ir::ClauseData) whose blocks are those of LIR.
#[derive(Clone, Copy, Debug)]
pub struct ClauseData {
    pub kind: ClauseKind,
    /// The entry of the handler's funclet.
    pub handler: Block,
    pub outer: Region,
}

#[derive(Clone, Copy, Debug)]
pub enum ClauseKind {
    /// Catches exceptions of this type.
    Catch(Symbol),
    /// Catches what the funclet with this entry accepts.
    Filter(Block),
    Finally,
    Fault,
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl Function {
    /// Empties the function and keeps its buffers.
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.insts.clear();
        self.operands.clear();
        self.edges.clear();
        self.vreg_lists.clear();
        self.vregs.clear();
        self.slots.clear();
        self.context = None;
        self.clauses.clear();
        self.outgoing_size = 0;
        self.has_calls = false;
        self.has_stack_alloc = false;
    }

    /// Makes room for about `size` instructions. Growing by doubling would copy a huge method
    /// many times, and leave as much memory again behind.
    pub fn reserve(&mut self, size: usize) {
        self.insts.reserve(size);
        self.operands.reserve(2 * size);
    }

    pub fn block_insts(&self, block: Block) -> &[Inst] {
        slice(&self.insts, &self.blocks[block].insts)
    }

    pub fn block_params(&self, block: Block) -> &[VReg] {
        slice(&self.vreg_lists, &self.blocks[block].params)
    }

    pub fn block_edges(&self, block: Block) -> &[Edge] {
        slice(&self.edges, &self.blocks[block].edges)
    }

    pub fn edge_args(&self, edge: &Edge) -> &[VReg] {
        slice(&self.vreg_lists, &edge.args)
    }

    #[inline]
    pub fn inst_operands(&self, inst: &Inst) -> &[Operand] {
        &self.operands[inst.operands()]
    }
}
