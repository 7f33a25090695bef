//! Looks ahead for the walk, by going over the code backwards.
//!
//! It finds where each value is used next and where it dies, which register would save it a
//! move, whether it lives across calls, and how many registers each loop needs.

use cranelift_entity::EntityRef;

use super::liveness::Liveness;
use super::value::{DEAD, Value, Values, ValuesMut};
use crate::lir::{Block, BlockData, Constraint, Function, Kind, Operand, VReg};
use crate::target::RegSet;

/// Calls with less weight than this are rare, so a spill around them is cheaper than a
/// callee-saved register.
const COMMON_CALL_WEIGHT: u32 = BlockData::ENTRY_WEIGHT / 2;

/// What a stretch of code asks of each bank of registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Pressure {
    /// The most registers that are live at once.
    pub peak: [u32; 2],
    /// The most that are live across a call.
    pub across_calls: [u32; 2],
    /// The weight of the heaviest call.
    pub call_weight: u32,
    /// The registers that instructions other than calls destroy.
    pub clobbers: RegSet,
}

impl Pressure {
    fn include(&mut self, other: &Pressure) {
        raise(&mut self.peak, other.peak);
        raise(&mut self.across_calls, other.across_calls);
        self.call_weight = self.call_weight.max(other.call_weight);
        self.clobbers |= other.clobbers;
    }
}

fn raise(counts: &mut [u32; 2], to: [u32; 2]) {
    *counts = [counts[0].max(to[0]), counts[1].max(to[1])];
}

/// The code from a block to the last that jumps back to it.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub header: Block,
    /// The positions of its first and last instructions.
    pub start: u32,
    pub end: u32,
    pub pressure: Pressure,
}

#[derive(Default)]
pub(super) struct Uses {
    /// For each operand that is a use, the position of the value's next use, or `DEAD`.
    /// If an instruction uses a value twice, the later operand has the truth.
    pub next: Vec<u32>,
    /// The loop with the latest header comes first.
    pub loops: Vec<Loop>,
    /// The blocks and loops that the scan has passed and no loop has yet absorbed.
    stretches: Vec<(Block, Pressure)>,
}

/// The state of the scan within one block.
struct Scan<'a, const LOOPS: bool> {
    values: ValuesMut<'a>,
    /// Of the live values.
    mark: u32,
    live: [u32; 2],
    /// The weight of the calls passed so far. A value's share is a difference of two of these.
    calls: u32,
}

impl Uses {
    pub fn compute(&mut self, function: &Function, liveness: &mut Liveness, values: &mut Values) {
        // Every use is written below.
        self.next.resize(function.operands.len().max(self.next.len()), DEAD);
        self.loops.clear();
        self.stretches.clear();
        let jumps_back =
            |block| liveness.incoming(block).last().is_some_and(|edge| edge.from >= block);
        if function.blocks.keys().any(jumps_back) {
            self.scan::<true>(function, liveness, values);
        } else {
            self.scan::<false>(function, liveness, values);
        }
    }

    /// Pressure is measured only if there may be `LOOPS`.
    fn scan<const LOOPS: bool>(
        &mut self,
        function: &Function,
        liveness: &mut Liveness,
        values: &mut Values,
    ) {
        let operands = &function.operands[..];
        for (block, data) in function.blocks.iter().rev() {
            let mut scan = Scan::<LOOPS> {
                mark: values.new_mark(),
                values: values.lend(),
                live: [0; 2],
                calls: 0,
            };
            for edge in function.block_edges(block) {
                for live_in in liveness.live_in(edge.target) {
                    scan.revive(live_in.vreg);
                }
                let params = function.block_params(edge.target);
                for (&param, &arg) in params.iter().zip(function.edge_args(edge)) {
                    scan.pass_argument(arg, param, data.insts.end - 1, edge.target <= block);
                }
            }
            let mut pressure = Pressure { peak: scan.live, ..Pressure::default() };
            let mut position = data.insts.end;
            let next = &mut self.next[..operands.len()];
            for inst in function.block_insts(block).iter().rev() {
                position -= 1;
                let (first, defs) = (inst.first_operand as usize, usize::from(inst.defs));
                let uses = first + defs..first + defs + usize::from(inst.uses);
                let (defs, inputs) = operands[first..uses.end].split_at(defs);
                for def in defs {
                    scan.define(def.vreg);
                    let value = &mut scan.values[def.vreg];
                    (value.block, value.position) = (block, position);
                    value.rematerialisable = inst.is_deferred();
                    value.wants_callee_saved &= !inst.is_deferred();
                }
                if inst.kind == Kind::Call {
                    scan.calls = scan.calls.saturating_add(data.weight);
                    pressure.call_weight = data.weight;
                    raise(&mut pressure.across_calls, scan.live);
                } else {
                    pressure.clobbers |= inst.clobbers;
                }
                if !inputs.is_empty() {
                    scan.read(defs, inputs, &mut next[uses], position);
                    raise(&mut pressure.peak, scan.live);
                }
            }
            for &param in function.block_params(block) {
                scan.define(param);
            }
            for live_in in liveness.live_in_mut(block) {
                let value = &mut scan.values[live_in.vreg];
                value.call_weight = value.call_weight.wrapping_add(scan.calls);
                live_in.next_use = value.next_use;
            }
            if LOOPS {
                self.note_loop(function, liveness, block, pressure);
            }
        }
    }

    fn note_loop(
        &mut self,
        function: &Function,
        liveness: &Liveness,
        header: Block,
        mut pressure: Pressure,
    ) {
        let data = &function.blocks[header];
        // Cold code also jumps backwards, to rejoin the path that it left.
        let latch = liveness
            .incoming(header)
            .iter()
            .rev()
            .map(|incoming| incoming.from)
            .take_while(|&from| from >= header)
            .find(|&from| function.blocks[from].weight > data.weight / 4);
        if let Some(latch) = latch {
            while let Some((_, inner)) = self.stretches.pop_if(|(first, _)| *first <= latch) {
                pressure.include(&inner);
            }
            let (start, end) = (data.insts.start, function.blocks[latch].insts.end - 1);
            self.loops.push(Loop { header, start, end, pressure });
        }
        if header.index() > 0 {
            self.stretches.push((header, pressure));
        }
    }
}

impl<const LOOPS: bool> Scan<'_, LOOPS> {
    #[inline]
    fn read(&mut self, defs: &[Operand], uses: &[Operand], next: &mut [u32], position: u32) {
        for (operand, next) in uses.iter().zip(&mut *next).rev() {
            let dies = self.revive(operand.vreg);
            let value = &mut self.values[operand.vreg];
            *next = if dies { DEAD } else { value.next_use };
            value.next_use = position;
            if let Constraint::Fixed(reg) = operand.constraint {
                value.hint = Some(reg);
            }
        }
        // A result is best computed in place, so the input that it replaces takes its wishes.
        let Some(def) = defs.first() else { return };
        let (input, must_share) = match def.constraint {
            Constraint::Reuse(index) => (usize::from(index) - defs.len(), true),
            Constraint::Register => (0, false),
            Constraint::Any | Constraint::Fixed(_) => return,
        };
        if next[input] == DEAD {
            let Value { hint, feeds, wants_callee_saved, class, .. } = self.values[def.vreg];
            let value = &mut self.values[uses[input].vreg];
            if value.class == class && value.hint.is_none() {
                (value.hint, value.feeds) = (hint, feeds);
                value.wants_callee_saved |= must_share && wants_callee_saved;
            }
        }
    }

    /// Makes a value live, and says whether it was not.
    #[inline]
    fn revive(&mut self, vreg: VReg) -> bool {
        let value = &mut self.values[vreg];
        if value.mark == self.mark {
            return false;
        }
        value.mark = self.mark;
        value.call_weight = value.call_weight.wrapping_sub(self.calls);
        if LOOPS && !value.rematerialisable {
            self.live[value.bank()] += value.width();
        }
        true
    }

    #[inline]
    fn define(&mut self, vreg: VReg) {
        let value = &mut self.values[vreg];
        if value.mark != self.mark {
            value.next_use = DEAD;
        } else if !value.rematerialisable {
            value.call_weight = value.call_weight.wrapping_add(self.calls);
            value.wants_callee_saved |= value.call_weight >= COMMON_CALL_WEIGHT;
            if LOOPS {
                self.live[value.bank()] -= value.width();
            }
        }
    }

    fn pass_argument(&mut self, arg: VReg, param: VReg, position: u32, jumps_back: bool) {
        let is_new = self.revive(arg);
        let wants_callee_saved = self.values[param].wants_callee_saved;
        let value = &mut self.values[arg];
        value.next_use = position;
        value.wants_callee_saved |= wants_callee_saved;
        if arg != param && (jumps_back || is_new || value.feeds.is_none()) {
            value.feeds = param.into();
        }
    }
}
