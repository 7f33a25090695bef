//! Checks an allocation, and the GC tables made from it, by running the code on symbols.
//!
//! Each register and spill slot holds the name of a value or nothing, and every use must find
//! its value. The allocator's claims about the start of each block are only hypotheses: a block
//! is run from them, and each edge must establish them. So one pass proves all paths.
//!
//! Wherever the collector may stop, it is taken to move every object: what the finished tables
//! report must be a reference, and a reference that they omit is lost to later uses.

mod collector;
mod constraints;
mod machine;

use std::ops::Range;

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use self::collector::Collector;
use self::machine::Machine;
use super::boundaries::Home;
use super::{Allocator, Edit, Location};
use crate::frame::Frame;
use crate::lir::{Block, Function, Inst, VReg};
use crate::output::CompiledMethod;

type Checked = Result<(), String>;

/// Where the pieces of allocated LIR are in the code.
pub struct Landmarks {
    /// The code of each instruction, and whether it is at most one machine instruction.
    pub insts: Vec<(Range<u32>, bool)>,
    /// The start of each of the allocation's edits.
    pub edits: Vec<u32>,
    /// The start of each edit of each edge. An edge that shares another's code has none.
    pub edges: Vec<SmallVec<[u32; 4]>>,
}

impl Landmarks {
    pub fn new(function: &Function) -> Landmarks {
        Landmarks {
            insts: vec![(0..0, true); function.insts.len()],
            edits: Vec::new(),
            edges: vec![SmallVec::new(); function.edges.len()],
        }
    }

    pub fn offsets(&mut self) -> impl Iterator<Item = &mut u32> {
        let insts = self.insts.iter_mut().flat_map(|(code, _)| [&mut code.start, &mut code.end]);
        insts.chain(&mut self.edits).chain(self.edges.iter_mut().flatten())
    }
}

struct Checker<'a> {
    function: &'a Function,
    allocator: &'a Allocator,
    landmarks: &'a Landmarks,
    /// For each block, the values that are said to be in place at its start.
    claims: Vec<Vec<(VReg, Location)>>,
    collector: Collector<'a>,
    machine: Machine<'a>,
    /// For each value, one more than the last position in the current block that needs it.
    needed_until: SecondaryMap<VReg, u32>,
    next_edit: usize,
}

impl Allocator {
    /// Checks the latest allocation against the method that was emitted from it.
    pub fn check(
        &mut self,
        function: &Function,
        frame: &Frame,
        method: &CompiledMethod,
        landmarks: &Landmarks,
    ) -> Checked {
        let claims = function.blocks.keys().map(|block| self.claims(function, block)).collect();
        let mut checker = Checker {
            function,
            allocator: self,
            landmarks,
            claims,
            collector: Collector::new(method, frame, &self.result)?,
            machine: Machine::new(function, &self.result, method),
            needed_until: Default::default(),
            next_edit: 0,
        };
        function
            .blocks
            .keys()
            .try_for_each(|block| checker.block(block).map_err(|cause| format!("{block}: {cause}")))
    }

    fn claims(&mut self, function: &Function, block: Block) -> Vec<(VReg, Location)> {
        let in_memory = self.mark_in_memory(block);
        let spill =
            |vreg: VReg| self.values[vreg].slot.expand().map(|slot| &self.spills.slots[slot]);
        let residents = self.boundaries.entry(block).iter();
        let mut claims: Vec<_> =
            residents.map(|resident| (resident.vreg, Location::Register(resident.reg))).collect();
        claims.extend(self.liveness.live_in(block).iter().filter_map(|live_in| {
            let stored = spill(live_in.vreg)
                .filter(|spill| spill.at_definition || self.values[live_in.vreg].mark == in_memory);
            Some((live_in.vreg, Location::Spill(stored?.place)))
        }));
        let params = function.blocks[block].params.clone().zip(function.block_params(block));
        claims.extend(params.filter_map(|(index, &param)| {
            match self.boundaries.homes[index as usize] {
                Home::Unused => None,
                Home::Register(reg) => Some((param, Location::Register(reg))),
                Home::Memory => Some((param, Location::Spill(spill(param)?.place))),
            }
        }));
        claims
    }
}

impl Checker<'_> {
    fn block(&mut self, block: Block) -> Checked {
        let function = self.function;
        let data = &function.blocks[block];
        let claims = &self.claims[block.index()];
        if self.allocator.liveness.incoming(block).is_empty()
            && let Some((vreg, _)) = claims.first()
        {
            return Err(format!("{vreg} is used where it is not defined"));
        }
        self.machine.start_block(data.region.funclet, claims)?;
        self.find_needs(block);
        for (position, inst) in data.insts.clone().zip(function.block_insts(block)) {
            self.instruction(position, inst)
                .map_err(|cause| format!("instruction {position}, {:?}: {cause}", inst.op))?;
        }
        for edge in data.edges.clone() {
            let target = function.edges[edge as usize].target;
            self.machine.remember();
            self.edge(edge).map_err(|cause| format!("edge to {target}: {cause}"))?;
            self.machine.revert();
        }
        Ok(())
    }

    fn find_needs(&mut self, block: Block) {
        let function = self.function;
        let data = &function.blocks[block];
        for (position, inst) in data.insts.clone().zip(function.block_insts(block)) {
            for operand in
                function.inst_operands(inst).iter().filter(|operand| !operand.role.is_def())
            {
                self.needed_until[operand.vreg] = position + 1;
            }
        }
        for edge in function.block_edges(block) {
            let live_in =
                self.allocator.liveness.live_in(edge.target).iter().map(|live_in| &live_in.vreg);
            for &vreg in live_in.chain(function.edge_args(edge)) {
                self.needed_until[vreg] = data.insts.end;
            }
        }
    }

    fn instruction(&mut self, position: u32, inst: &Inst) -> Checked {
        let allocation = &self.allocator.result;
        while let Some(&(_, edit)) =
            allocation.edits.get(self.next_edit).filter(|&&(before, _)| before == position)
        {
            self.edit(edit, self.landmarks.edits.get(self.next_edit))?;
            self.next_edit += 1;
        }
        if inst.is_deferred() {
            return Ok(());
        }
        let operands = self.function.inst_operands(inst);
        let locations = &allocation.locations[inst.operands()];
        let written = constraints::check(&self.machine, inst, operands, locations)?;
        let (code, is_single) = self.landmarks.insts[position as usize].clone();
        if !code.is_empty() {
            self.collector.collect(&mut self.machine, code.start)?;
        }
        if !is_single {
            self.collector.check_interior(&code, written)?;
        }
        self.machine.execute(inst, operands, locations)?;
        if inst.op.is_call() {
            let is_live = |vreg| self.needed_until[vreg] > position + 1;
            self.collector.return_to(&mut self.machine, code.end, is_live)?;
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit, start: Option<&u32>) -> Checked {
        if let Some(&start) = start.filter(|_| !matches!(edit, Edit::Release(_))) {
            self.collector.collect(&mut self.machine, start)?;
        }
        self.machine.apply(edit).map_err(|cause| format!("{edit:?}: {cause}"))
    }

    fn edge(&mut self, index: u32) -> Checked {
        let starts = &self.landmarks.edges[index as usize];
        for (number, &edit) in self.allocator.result.edge_edits(index).iter().enumerate() {
            self.edit(edit, starts.get(number))?;
        }
        let edge = &self.function.edges[index as usize];
        let mut passed =
            self.function.block_params(edge.target).iter().zip(self.function.edge_args(edge));
        let is_param = |vreg: VReg| self.allocator.values[vreg].block == edge.target;
        for &(vreg, location) in &self.claims[edge.target.index()] {
            // The claims for parameters are in the order of the parameters.
            let expected = if is_param(vreg) {
                *passed
                    .find(|&(&param, _)| param == vreg)
                    .ok_or_else(|| format!("{vreg} is live before its definition"))?
                    .1
            } else {
                vreg
            };
            self.machine.expect(location, expected)?;
        }
        Ok(())
    }
}
