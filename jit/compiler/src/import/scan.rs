//! Finds the instructions and the blocks of a method's IL.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use tatsu_cil::il::{ClauseKind, Op, Prefix, instructions};

use super::flow::Start;
use crate::CompileError;
use crate::host::MethodInfo;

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
    /// The stretches that backward branches span, in order and apart.
    loops: Vec<Range<u32>>,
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
        self.loops.clear();
        (self.returns, self.needs_own_frame) = (0, false);
        self.enter(0, true);
        for instruction in instructions(info.il) {
            let instruction = instruction.map_err(|error| CompileError::InvalidIl {
                offset: error.offset(),
                cause: error.to_string(),
            })?;
            self.positions[instruction.offset as usize].is_instruction = true;
            instruction.op.for_each_target(|target| {
                self.enter(target, true);
                if target <= instruction.offset {
                    self.note_loop(target..instruction.next);
                }
            });
            self.note_operation(instruction.op, info.argument_count());
            match instruction.op {
                Op::BranchIfFalse(_)
                | Op::BranchIfTrue(_)
                | Op::BranchIf { .. }
                | Op::Switch(_) => {
                    self.enter(instruction.next, true);
                }
                Op::Branch(_)
                | Op::Leave(_)
                | Op::Return
                | Op::JumpToMethod(_)
                | Op::Throw
                | Op::Rethrow
                | Op::EndFinally
                | Op::EndFilter => {}
                _ => self.enter(instruction.next, false),
            }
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
        let index = self.loops.partition_point(|range| range.end <= offset);
        self.loops.get(index).is_some_and(|range| range.contains(&offset))
    }

    fn note_loop(&mut self, mut range: Range<u32>) {
        while let Some(inner) = self.loops.pop_if(|earlier| earlier.end > range.start) {
            range.start = range.start.min(inner.start);
        }
        self.loops.push(range);
    }

    fn note_operation(&mut self, op: Op<'_>, arguments: usize) {
        let variable = match op {
            Op::StoreArg(index) | Op::LoadArgAddress(index) => usize::from(index),
            Op::StoreLocal(index) | Op::LoadLocalAddress(index) => arguments + usize::from(index),
            Op::Return => return self.returns += 1,
            Op::Prefix(Prefix::Tail) | Op::JumpToMethod(_) | Op::LocalAlloc | Op::Rethrow => {
                return self.needs_own_frame = true;
            }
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

    /// A target outside the method is reported when the branch is translated.
    fn enter(&mut self, offset: u32, starts_block: bool) {
        if let Some(position) = self.positions.get_mut(offset as usize) {
            position.entries = position.entries.saturating_add(1);
            position.starts_block |= starts_block;
        }
    }
}
