//! Walks allocated LIR once, has an instruction set encode it, and keeps the method's tables.

use std::marker::PhantomData;
use std::ops::Range;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::clauses::ClauseTable;
use super::flow::Flow;
use super::references::References;
use super::{BranchTooFar, CodeBuffer, Emitter, InstContext, Label, Place};
use crate::frame::Frame;
use crate::ir::Funclet;
use crate::lir::{Block, BlockData, Function, Inst, Kind, Op};
use crate::output::{
    BlockStart, CompiledMethod, FrameOp, GcKind, IlMapping, Routine, RoutineKind, Statistics,
    UnwindStep,
};
use crate::regalloc::{Allocation, Edit, GcRegisterSets, Landmarks, Location, SpillSlot};
use crate::target::{Isa, Target};
use crate::{Options, StressMode};

/// An allocation of this size is probed. It is half a page, because on Arm a callee's may
/// follow its caller's with no access in between.
const PROBED_SIZE: u32 = Target::PAGE_SIZE / 2;

#[derive(Default)]
pub(super) struct Buffers {
    code: CodeBuffer,
    flow: Flow,
    references: References,
    il_offsets: Vec<IlMapping>,
    /// For the current block: where each edge leads, and the edges that need code of their own.
    edge_labels: Vec<Label>,
    stubs: Vec<u32>,
    /// For each block, the latest stub that leads to it.
    latest_stubs: Vec<Option<u32>>,
    slots_at_branch: Vec<(SpillSlot, GcKind)>,
}

struct Driver<'a, E> {
    function: &'a Function,
    allocation: &'a Allocation,
    frame: &'a Frame,
    buffers: &'a mut Buffers,
    clauses: ClauseTable<'a>,
    routines: Vec<Routine>,
    statistics: Statistics,
    /// The first of the allocation's edits that has not been emitted.
    next_edit: usize,
    /// The instruction that it comes before.
    next_edit_before: u32,
    /// Kept only for the checker and for the list of stops.
    landmarks: Option<Landmarks>,
    emitter: PhantomData<E>,
}

/// Gives the method, and what the checker needs if the options ask for it.
#[inline(never)]
pub(super) fn emit<E: Emitter>(
    buffers: &mut Buffers,
    function: &Function,
    allocation: &Allocation,
    frame: &Frame,
    options: &Options,
) -> Result<(CompiledMethod, Option<Landmarks>), BranchTooFar> {
    buffers.code.clear();
    function.blocks.keys().for_each(|_| _ = buffers.code.new_label());
    buffers.il_offsets.clear();
    buffers.latest_stubs.clear();
    buffers.flow.thread_jumps(function, allocation);
    let interruptible = options.fully_interruptible
        || !function.clauses.is_empty()
        || buffers.flow.may_evade_safepoints(function, options.interruptible_loops);
    buffers.references.start(interruptible, allocation.spill_slots.len());

    let blocks = Vec::with_capacity(function.blocks.len());
    let mut driver = Driver::<E> {
        function,
        allocation,
        frame,
        buffers,
        clauses: ClauseTable::new(function),
        routines: Vec::with_capacity(allocation.written.len()),
        statistics: Statistics { frame_size: frame.size(), blocks, ..Statistics::default() },
        next_edit: 0,
        next_edit_before: edit_position(allocation, 0),
        landmarks: (options.check || options.fully_interruptible).then(|| Landmarks::new(function)),
        emitter: PhantomData,
    };
    driver.routines();
    driver.finish(options)
}

/// The instruction that an edit comes before, or none that exists if there is no such edit.
fn edit_position(allocation: &Allocation, edit: usize) -> u32 {
    allocation.edits.get(edit).map_or(u32::MAX, |&(before, _)| before)
}

impl<'a, E: Emitter> Driver<'a, E> {
    fn offset(&self) -> u32 {
        self.buffers.code.offset()
    }

    fn routines(&mut self) {
        let blocks = &self.function.blocks;
        let mut current = Some(Block::new(0));
        while let Some(entry) = current {
            let funclet = blocks[entry].region.funclet;
            let mut routine = self.prolog(entry, funclet);
            while let Some(block) = current.filter(|&block| blocks[block].region.funclet == funclet)
            {
                let mut later = (block.index() + 1..blocks.len()).map(Block::new);
                current = later.find(|&later| self.buffers.flow.destination(later) == later);
                self.block(block, block == entry, current);
            }
            routine.code.end = self.offset();
            self.clauses.end_routine(routine.code.end);
            self.buffers.references.reset(routine.code.end, GcRegisterSets::default(), &[]);
            self.routines.push(routine);
        }
        let Buffers { code, flow, .. } = self.buffers;
        for block in blocks.keys() {
            code.alias(Label::of_block(block), Label::of_block(flow.destination(block)));
        }
    }

    fn prolog(&mut self, entry: Block, funclet: Funclet) -> Routine {
        let Buffers { code, references, .. } = self.buffers;
        let (index, start) = (self.routines.len() as u32, code.offset());
        code.bind(Label::of_block(entry));
        self.clauses.start_routine(funclet, index);
        references.forbid(start);
        let mut steps = SmallVec::new();
        for &op in self.frame.prolog(index) {
            if let FrameOp::Allocate { size: size @ PROBED_SIZE.. } = op {
                E::probe_stack(code, size);
            }
            E::frame_step(code, op);
            steps.push(UnwindStep { end: code.offset(), op });
        }
        let kind = match funclet {
            Funclet::Body => RoutineKind::Body,
            Funclet::Handler(_) => RoutineKind::Handler,
            Funclet::Filter(_) => RoutineKind::Filter,
        };
        if kind != RoutineKind::Body {
            references.allow(code.offset());
        } else if let Some((start, size)) = self.frame.zeroed() {
            E::zero_frame(code, self.frame.target(), start, size);
        }
        Routine { kind, code: start..start, steps }
    }

    /// `next` is the block that will be emitted after this one.
    fn block(&mut self, block: Block, is_entry: bool, next: Option<Block>) {
        let function = self.function;
        let data = &function.blocks[block];
        let offset = self.offset();
        if !is_entry {
            self.buffers.code.bind(Label::of_block(block));
        }
        self.clauses.enter(data.region, offset);
        let (registers, slots) = self.allocation.references_at(block);
        self.buffers.references.reset(offset, registers, slots);
        let weight = data.weight as f32 / BlockData::ENTRY_WEIGHT as f32;
        self.statistics.blocks.push(BlockStart { offset, weight });

        self.buffers.stubs.clear();
        // Otherwise nothing needs to know where an ordinary instruction is, or what it holds.
        let is_watched = self.buffers.references.interruptible() || self.landmarks.is_some();
        let locations = &self.allocation.locations[..];
        for (position, inst) in (data.insts.start..).zip(function.block_insts(block)) {
            if inst.is_deferred() {
                continue;
            }
            self.map_il_offset(inst.il_offset);
            if self.next_edit_before <= position {
                self.edits_up_to(position);
            }
            if inst.forbids_gc {
                let offset = self.offset();
                self.buffers.references.forbid(offset + 1);
            }
            match (inst.kind, &inst.op) {
                (Kind::Ordinary, _) if !is_watched => {
                    self.encode(inst, &locations[inst.operands()], None)
                }
                (Kind::Call, _) if !is_watched => {
                    self.encode(inst, &locations[inst.operands()], None);
                    let (end, references) = (self.offset(), &mut self.buffers.references);
                    references
                        .set_registers(end, self.allocation.references_after[position as usize]);
                    references.safepoint(end);
                }
                (Kind::Structural, Op::Jump) => self.take_edge(data, data.edges.start, next),
                (Kind::Structural, Op::Branch(_) | Op::Switch) => {
                    let follows = self.label_edges(data, next);
                    self.instruction(position, inst, follows);
                }
                _ => self.instruction(position, inst, None),
            }
        }
        let offset = self.offset();
        self.buffers.references.allow(offset);
        if !self.buffers.stubs.is_empty() {
            self.stubs(data, next);
        }
    }

    #[inline]
    fn map_il_offset(&mut self, il: u32) {
        let (code, mappings) = (self.buffers.code.offset(), &mut self.buffers.il_offsets);
        match mappings.last_mut() {
            Some(last) if last.il == il => {}
            Some(last) if last.code == code => last.il = il,
            _ => mappings.push(IlMapping { code, il }),
        }
    }

    fn edits_up_to(&mut self, position: u32) {
        while self.next_edit_before <= position {
            let (_, edit) = self.allocation.edits[self.next_edit];
            self.next_edit += 1;
            self.next_edit_before = edit_position(self.allocation, self.next_edit);
            if let Some(landmarks) = &mut self.landmarks {
                landmarks.edits.push(self.buffers.code.offset());
            }
            self.edit(edit);
        }
    }

    #[inline(always)]
    fn edit(&mut self, edit: Edit) {
        let (start, instructions) = (self.offset(), self.buffers.code.instructions());
        let (to, ty) = match edit {
            Edit::Release(slot) => return self.buffers.references.set_slot(start, slot, None),
            Edit::Copy { ty, to, from } => {
                E::copy(
                    &mut self.buffers.code,
                    ty,
                    Place::of(to, self.frame),
                    Place::of(from, self.frame),
                );
                let (stores, loads) =
                    (matches!(to, Location::Spill(_)), matches!(from, Location::Spill(_)));
                self.statistics.spills += u32::from(stores);
                self.statistics.reloads += u32::from(loads);
                self.statistics.moves += u32::from(!stores && !loads);
                (to, ty)
            }
            Edit::Rematerialise { inst, to } => {
                let (inst, to) = (&self.function.insts[inst as usize], Location::Register(to));
                self.encode(inst, &[to], None);
                (to, self.function.vregs[self.function.operands[inst.first_operand as usize].vreg])
            }
        };
        // Part of the way through, the destination holds neither its old value nor its new one.
        self.make_atomic(start, instructions);
        let end = self.offset();
        self.buffers.references.write(end, to, ty);
    }

    /// Keeps the collector out of the code since `start`, if it is several instructions.
    #[inline]
    fn make_atomic(&mut self, start: u32, instructions_before: u32) {
        let Buffers { code, references, .. } = self.buffers;
        if code.instructions() > instructions_before + 1 {
            references.exclude(start + 1..code.offset());
        }
    }

    fn instruction(&mut self, position: u32, inst: &'a Inst, follows: Option<Label>) {
        let Driver { allocation, frame, .. } = *self;
        if self.buffers.references.is_safepoint(self.offset()) && self.needs_gap_after_call(inst) {
            E::nop(&mut self.buffers.code);
        }
        let (start, instructions) = (self.offset(), self.buffers.code.instructions());
        let after = allocation.references_after[position as usize];
        // Other instructions leave the references alone, so their outcome holds from their start.
        let atomic = self.buffers.references.interruptible()
            && (matches!(inst.op, Op::Return | Op::TailCall(_))
                || self.buffers.references.is_safepoint(start)
                || self.has_references(inst));
        if !atomic {
            self.buffers.references.set_registers(start, after);
        }
        match inst.op {
            Op::Entry | Op::Copy => {}
            Op::AllowGc => self.buffers.references.allow(start),
            Op::Unreachable => E::trap(&mut self.buffers.code),
            Op::Return => {
                E::epilog(&mut self.buffers.code, frame.epilog(self.routines.len() as u32), true)
            }
            _ => self.encode(inst, &allocation.locations[inst.operands()], follows),
        }
        // As for a copy: an encoder may find that there is nothing to do, as in adding zero.
        if atomic
            && self.offset() == start
            && self.buffers.references.is_safepoint(start)
            && self.has_references(inst)
        {
            E::nop(&mut self.buffers.code);
        }
        let end = self.offset();
        if atomic && !self.buffers.references.is_safepoint(end) {
            self.make_atomic(start, instructions);
            self.buffers.references.set_registers(end, after);
        }
        if inst.kind == Kind::Call {
            self.buffers.references.safepoint(end);
        }
        if let Some(landmarks) = &mut self.landmarks {
            let is_single = self.buffers.code.instructions() <= instructions + 1;
            landmarks.insts[position as usize] = (start..end, is_single);
        }
    }

    fn has_references(&self, inst: &Inst) -> bool {
        self.function
            .inst_operands(inst)
            .iter()
            .any(|operand| self.function.vregs[operand.vreg].is_gc())
    }

    /// Whether an instruction must not start at a return address.
    fn needs_gap_after_call(&self, inst: &Inst) -> bool {
        match inst.op {
            // Having no code, it would take effect while the call is still running.
            Op::Copy => self.has_references(inst),
            // Windows-style unwinding would take the caller to be in its epilog already.
            Op::Return | Op::TailCall(_) => self.frame.target().isa() == Isa::X64,
            _ => false,
        }
    }

    #[inline(always)]
    fn encode(&mut self, inst: &Inst, locations: &[Location], next: Option<Label>) {
        let Buffers { code, edge_labels, .. } = self.buffers;
        let (function, frame) = (self.function, self.frame);
        E::instruction(&mut InstContext {
            code,
            function,
            frame,
            inst,
            locations,
            edge_labels,
            next,
        });
    }

    fn destination(&self, edge: u32) -> Block {
        self.buffers.flow.destination(self.function.edges[edge as usize].target)
    }

    /// Gives each edge of a branch its block's label, or that of a stub for its moves.
    /// The result is the label of the code that will follow the branch.
    fn label_edges(&mut self, data: &BlockData, next: Option<Block>) -> Option<Label> {
        self.buffers.edge_labels.clear();
        for edge in data.edges.clone() {
            let label = if self.allocation.edge_edits(edge).is_empty() {
                Label::of_block(self.destination(edge))
            } else {
                self.stub_label(edge, &data.edges)
            };
            self.buffers.edge_labels.push(label);
        }
        // The stub that can fall into the next block goes last.
        let falls = |&edge: &u32| Some(self.destination(edge)) == next;
        if let Some(index) = self.buffers.stubs.iter().position(falls) {
            self.buffers.stubs[index..].rotate_left(1);
        }
        match self.buffers.stubs.first() {
            Some(&edge) => Some(self.buffers.edge_labels[(edge - data.edges.start) as usize]),
            None => next.map(Label::of_block),
        }
    }

    /// Many cases of a switch may lead to one block, and then they share a stub.
    fn stub_label(&mut self, edge: u32, siblings: &Range<u32>) -> Label {
        let Buffers { code, stubs, latest_stubs, edge_labels, .. } = self.buffers;
        latest_stubs.resize(self.function.blocks.len(), None);
        let latest = &mut latest_stubs[self.function.edges[edge as usize].target.index()];
        if let Some(twin) = latest.filter(|twin| siblings.contains(twin))
            && self.allocation.edge_edits(twin) == self.allocation.edge_edits(edge)
        {
            return edge_labels[(twin - siblings.start) as usize];
        }
        *latest = Some(edge);
        stubs.push(edge);
        code.new_label()
    }

    fn stubs(&mut self, data: &BlockData, next: Option<Block>) {
        let registers = self.allocation.references_after[data.insts.end as usize - 1];
        let Buffers { references, slots_at_branch, .. } = self.buffers;
        references.slots().clone_into(slots_at_branch);
        let count = self.buffers.stubs.len();
        for index in 0..count {
            let Buffers { code, references, slots_at_branch, stubs, edge_labels, .. } =
                self.buffers;
            let edge = stubs[index];
            code.bind(edge_labels[(edge - data.edges.start) as usize]);
            references.reset(code.offset(), registers, slots_at_branch);
            self.take_edge(data, edge, next.filter(|_| index + 1 == count));
        }
    }

    /// Emits an edge's moves, and a jump unless its block is `next`.
    fn take_edge(&mut self, data: &BlockData, edge: u32, next: Option<Block>) {
        for &edit in self.allocation.edge_edits(edge) {
            if let Some(landmarks) = &mut self.landmarks {
                landmarks.edges[edge as usize].push(self.buffers.code.offset());
            }
            self.edit(edit);
        }
        let destination = self.destination(edge);
        let Buffers { code, references, .. } = self.buffers;
        if Some(destination) != next {
            return E::jump(code, Label::of_block(destination));
        }
        // A return address must have its call's try ranges, and its references.
        let (registers, slots) = self.allocation.references_at(destination);
        if references.is_safepoint(code.offset())
            && !(self.function.blocks[destination].region == data.region
                && references.are(registers, slots))
        {
            E::nop(code);
        }
    }

    fn finish(
        self,
        options: &Options,
    ) -> Result<(CompiledMethod, Option<Landmarks>), BranchTooFar> {
        let Driver {
            function,
            frame,
            buffers,
            clauses,
            mut routines,
            mut statistics,
            mut landmarks,
            ..
        } = self;
        let Buffers { code, references, il_offsets, .. } = buffers;
        if options.stress.has(StressMode::ShortBranchRanges) {
            code.lengthen_uses(options.stress.seed);
        }
        let finished = code.finish()?;
        for routine in &mut routines {
            routine.code = code.final_range(&routine.code);
            for step in &mut routine.steps {
                step.end = code.final_offset(step.end) - routine.code.start;
            }
        }
        code.correct_ascending(il_offsets.iter_mut().map(|mapping| &mut mapping.code));
        code.correct_ascending(statistics.blocks.iter_mut().map(|block| &mut block.offset));
        let mut gc = references.finish(function, frame, code);
        if let Some(landmarks) = &mut landmarks {
            landmarks.offsets().for_each(|offset| *offset = code.final_offset(*offset));
            if options.fully_interruptible {
                let starts = landmarks.offsets().map(|offset| *offset);
                let mut stops: Vec<_> =
                    starts.filter(|&at| at < finished.code_size && gc.can_stop_at(at)).collect();
                stops.sort_unstable();
                stops.dedup();
                gc.stops = stops;
            }
        }
        let method = CompiledMethod {
            target: options.target,
            code: finished.bytes,
            code_size: finished.code_size,
            relocations: finished.relocations,
            routines,
            clauses: clauses.finish(code),
            gc,
            il_offsets: il_offsets.clone(),
            statistics,
        };
        Ok((method, landmarks.filter(|_| options.check)))
    }
}
