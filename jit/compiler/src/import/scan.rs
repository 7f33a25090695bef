//! Finds the instructions and the blocks of a method's IL.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use tatsu_cil::Instruction;
use tatsu_cil::il::{ClauseKind, DecodeError, Flow, Op, Opcode, OperandKind, decode};

use super::flow::Start;
use crate::CompileError;
use crate::host::MethodInfo;

/// By first byte, the size of an instruction that only falls through and cannot change a
/// variable, and 0 for any other.
const PLAIN_SIZES: [u8; 256] = {
    let (mut sizes, mut byte) = ([0; 256], 0);
    while byte < sizes.len() {
        if let Some(opcode) = Opcode::from_value(byte as u16)
            && matches!(opcode.flow(), Flow::Next | Flow::Call)
            && (!matches!(opcode.operand(), OperandKind::ShortArg | OperandKind::ShortLocal)
                || matches!(opcode, Opcode::LdargS | Opcode::LdlocS))
            && !matches!(opcode, Opcode::Stloc0 | Opcode::Stloc1 | Opcode::Stloc2 | Opcode::Stloc3)
        {
            sizes[byte] = 1 + opcode.operand().size() as u8;
        }
        byte += 1;
    }
    sizes
};

/// The most bytes of IL in a tight loop.
const TIGHT_LOOP_SIZE: u32 = 128;

/// What is known of one IL offset.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// The block that starts here, once something has reached it.
    pub start: PackedOption<Start>,
    pub is_instruction: bool,
    pub starts_block: bool,
    /// The number of ways to get here, fall-through included. It saturates.
    pub entries: u8,
}

#[derive(Default)]
pub struct Scan {
    /// One for each byte of IL, and one for the end.
    pub positions: Vec<Position>,
    /// The arguments, and then the locals.
    pub variables: Vec<VariableUse>,
    pub returns: u32,
    /// Whether some instruction would mean something else in the frame of a caller.
    pub needs_own_frame: bool,
    /// What backward branches span, and what the short ones do.
    loops: Stretches,
    tight_loops: Stretches,
    /// The straight code before each `throw`.
    throws: Stretches,
}

/// Ranges of IL, in order and apart.
#[derive(Default)]
struct Stretches(Vec<Range<u32>>);

impl Stretches {
    /// No earlier range ends after this one.
    fn add(&mut self, mut range: Range<u32>) {
        while let Some(inner) = self.0.pop_if(|earlier| earlier.end > range.start) {
            range.start = range.start.min(inner.start);
        }
        self.0.push(range);
    }

    fn contains(&self, offset: u32) -> bool {
        let index = self.0.partition_point(|range| range.end <= offset);
        self.0.get(index).is_some_and(|range| range.contains(&offset))
    }
}

#[derive(Clone, Copy, Default)]
pub struct VariableUse {
    /// It saturates.
    stores: u8,
    has_address_taken: bool,
}

impl VariableUse {
    pub fn is_read_only(self) -> bool {
        self.stores == 0 && !self.has_address_taken
    }

    pub fn is_assigned_once(self) -> bool {
        self.stores == 1 && !self.has_address_taken
    }
}

impl Scan {
    pub fn run(&mut self, info: &MethodInfo<'_>) -> Result<(), CompileError> {
        self.positions.clear();
        self.positions.resize(info.il.len() + 1, Position::default());
        self.variables.clear();
        self.variables.resize(info.argument_count() + info.locals.len(), VariableUse::default());
        for stretches in [&mut self.loops, &mut self.tight_loops, &mut self.throws] {
            stretches.0.clear();
        }
        (self.returns, self.needs_own_frame) = (0, false);
        self.enter(0, true);
        let (mut offset, mut straight_from) = (0, 0);
        loop {
            offset = self.pass_plain(info.il, offset);
            if offset == info.il.len() {
                break;
            }
            let Instruction { op, next, .. } =
                decode(info.il, offset as u32).map_err(undecodable)?;
            self.positions[offset].is_instruction = true;
            offset = next as usize;
            match op {
                Op::BranchIfFalse(target)
                | Op::BranchIfTrue(target)
                | Op::BranchIf { target, .. } => {
                    self.note_branch(target, next);
                    self.enter(next, true);
                }
                Op::Switch(targets) => {
                    targets.iter().for_each(|target| self.note_branch(target, next));
                    self.enter(next, true);
                }
                Op::Branch(target) | Op::Leave(target) => self.note_branch(target, next),
                Op::Return => self.returns += 1,
                Op::Throw => self.throws.add(straight_from..next),
                Op::JumpToMethod(_) | Op::Rethrow => self.needs_own_frame = true,
                Op::EndFinally | Op::EndFilter => {}
                _ => {
                    self.note_operation(op, info.argument_count());
                    self.enter(next, false);
                    continue;
                }
            }
            straight_from = next;
        }
        for clause in &info.clauses {
            self.enter(clause.handler_start, true);
            if let ClauseKind::Filter(start) = clause.kind {
                self.enter(start, true);
            }
            for offset in [clause.try_start, clause.try_end, clause.handler_end] {
                self.positions[offset as usize].starts_block = true;
            }
        }
        Ok(())
    }

    pub fn is_in_loop(&self, offset: u32) -> bool {
        self.loops.contains(offset)
    }

    pub fn is_in_tight_loop(&self, offset: u32) -> bool {
        self.tight_loops.contains(offset)
    }

    pub fn leads_to_throw(&self, offset: u32) -> bool {
        self.throws.contains(offset)
    }

    /// `next` follows the branch.
    fn note_branch(&mut self, target: u32, next: u32) {
        self.enter(target, true);
        if target < next {
            self.loops.add(target..next);
            if next - target <= TIGHT_LOOP_SIZE {
                self.tight_loops.add(target..next);
            }
        }
    }

    #[inline(always)]
    fn note_operation(&mut self, op: Op<'_>, arguments: usize) {
        let variable = match op {
            Op::StoreArg(index) | Op::LoadArgAddress(index) => usize::from(index),
            Op::StoreLocal(index) | Op::LoadLocalAddress(index) => arguments + usize::from(index),
            Op::LocalAlloc => return self.needs_own_frame = true,
            _ => return,
        };
        // A variable that does not exist is reported when the instruction is translated.
        if let Some(variable) = self.variables.get_mut(variable) {
            match op {
                Op::StoreArg(_) | Op::StoreLocal(_) => {
                    variable.stores = variable.stores.saturating_add(1)
                }
                _ => variable.has_address_taken = true,
            }
        }
    }

    /// Passes a run of the instructions that need no decoding, and gives its end.
    fn pass_plain(&mut self, il: &[u8], mut offset: usize) -> usize {
        let positions = &mut self.positions[..=il.len()];
        while let Some(&first) = il.get(offset) {
            let next = offset + usize::from(PLAIN_SIZES[usize::from(first)]);
            if next == offset || next > il.len() {
                break;
            }
            positions[offset].is_instruction = true;
            positions[next].entries = positions[next].entries.saturating_add(1);
            offset = next;
        }
        offset
    }

    /// A target outside the method is reported when the branch is translated.
    fn enter(&mut self, offset: u32, starts_block: bool) {
        if let Some(position) = self.positions.get_mut(offset as usize) {
            position.entries = position.entries.saturating_add(1);
            position.starts_block |= starts_block;
        }
    }
}

#[cold]
fn undecodable(error: DecodeError) -> CompileError {
    CompileError::InvalidIl { offset: error.offset(), cause: error.to_string() }
}
