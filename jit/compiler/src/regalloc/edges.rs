//! Makes the end of each block agree with the start of the next, by one parallel move an edge.

use smallvec::SmallVec;

use super::boundaries::Home;
use super::liveness::Incoming;
use super::parallel_move::Source;
use super::registers::Palette;
use super::spills::SPARE_SIZE;
use super::{Allocator, Location, SpillSlot};
use crate::Options;
use crate::lir::{Block, Function, VReg};
use crate::target::RegSet;

impl Allocator {
    pub(super) fn resolve_edges(&mut self, function: &Function, options: &Options) {
        if function.edges.is_empty() {
            return;
        }
        let palette = Palette::new(options);
        let mut spares = SmallVec::<[SpillSlot; 2]>::new();
        let mut funclet = Default::default();
        for (block, data) in function.blocks.iter() {
            if std::mem::replace(&mut funclet, data.region.funclet) != data.region.funclet {
                spares.clear();
            }
            if self.liveness.live_in(block).is_empty() && data.params.is_empty() {
                continue;
            }
            let in_memory = (!self.spills.slots.is_empty()).then(|| self.mark_in_memory(block));
            for index in 0..self.liveness.incoming(block).len() {
                let incoming = self.liveness.incoming(block)[index];
                let filled = self.gather_moves(function, incoming, block, in_memory);
                if self.moves.is_empty() {
                    continue;
                }
                let result = &mut self.result;
                let first = result.edge_edits.len() as u32;
                let mut spares_taken = 0;
                let spare = || {
                    if spares_taken == spares.len() {
                        spares.push(result.spill_slots.push(SPARE_SIZE));
                    }
                    spares_taken += 1;
                    spares[spares_taken - 1]
                };
                let unfilled = palette.caller_saved() - filled;
                self.moves.resolve(unfilled & palette.usual, unfilled, spare, |edit| {
                    result.edge_edits.push(edit)
                });
                result.edge_ranges[incoming.edge as usize] = first..result.edge_edits.len() as u32;
            }
        }
    }

    /// Collects the moves of one edge, and gives the registers that `block` starts with.
    fn gather_moves(
        &mut self,
        function: &Function,
        incoming: Incoming,
        block: Block,
        in_memory: Option<u32>,
    ) -> RegSet {
        let Allocator { values, boundaries, spills, moves, .. } = self;
        let exit = boundaries.exit(incoming.from);
        let mut dirty = RegSet::EMPTY;
        for resident in exit {
            let value = &mut values[resident.vreg];
            value.reg = Some(resident.reg);
            if !resident.clean
                && !value.slot.expand().is_some_and(|slot| spills.slots[slot].at_definition)
            {
                dirty.insert(resident.reg);
            }
        }
        let memory = |vreg: VReg| {
            values[vreg].slot.expand().map(|slot| Location::Spill(spills.slots[slot].place))
        };
        let source =
            |vreg: VReg| match values[vreg].reg.map(Location::Register).or_else(|| memory(vreg)) {
                Some(location) => Source::Location(location),
                None => Source::Instruction(values[vreg].position),
            };
        let is_dirty = |vreg: VReg| values[vreg].reg.is_some_and(|reg| dirty.contains(reg));

        let mut filled = RegSet::EMPTY;
        for resident in boundaries.entry(block) {
            let value = &values[resident.vreg];
            filled |= value.units(resident.reg);
            moves.add(value, Location::Register(resident.reg), source(resident.vreg));
        }
        for vreg in exit.iter().map(|resident| resident.vreg) {
            if Some(values[vreg].mark) == in_memory
                && is_dirty(vreg)
                && let Some(to) = memory(vreg)
            {
                moves.add(&values[vreg], to, source(vreg));
            }
        }
        let params = function.blocks[block].params.clone().zip(function.block_params(block));
        for ((index, &param), &arg) in
            params.zip(function.edge_args(&function.edges[incoming.edge as usize]))
        {
            let to = match boundaries.homes[index as usize] {
                Home::Unused => None,
                Home::Register(reg) => {
                    filled |= reg.units(values[param].class);
                    Some(Location::Register(reg))
                }
                // The argument may be in that very slot already.
                Home::Memory => {
                    memory(param).filter(|&to| is_dirty(arg) || memory(arg) != Some(to))
                }
            };
            if let Some(to) = to {
                moves.add(&values[arg], to, source(arg));
            }
        }
        for resident in exit {
            values[resident.vreg].reg = None;
        }
        filled
    }
}
