//! Finds the instructions and the blocks of a method's IL.

use cranelift_entity::packed_option::PackedOption;
use tatsu_cil::il::{ClauseKind, Op, instructions};

use crate::CompileError;
use crate::host::MethodInfo;
use crate::ir::Block;

/// What is known of one IL offset.
#[derive(Clone, Copy, Default)]
pub struct Position {
    /// The block that starts here, once something has reached it.
    pub block: PackedOption<Block>,
    pub is_instruction: bool,
    pub starts_block: bool,
    /// The number of ways to get here, fall-through included. It saturates.
    pub entries: u8,
}

#[derive(Default)]
pub struct Scan {
    /// One for each byte of IL, and one for the end.
    pub positions: Vec<Position>,
    /// Whether argument 0 is stored to or has its address taken.
    pub changes_first_argument: bool,
}

impl Scan {
    pub fn run(&mut self, info: &MethodInfo<'_>) -> Result<(), CompileError> {
        self.positions.clear();
        self.positions.resize(info.il.len() + 1, Position::default());
        self.changes_first_argument = false;
        self.enter(0, true);
        for instruction in instructions(info.il) {
            let instruction = instruction.map_err(|error| CompileError::InvalidIl {
                offset: error.offset(),
                cause: error.to_string(),
            })?;
            self.positions[instruction.offset as usize].is_instruction = true;
            instruction.op.for_each_target(|target| self.enter(target, true));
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
                op => {
                    self.changes_first_argument |=
                        matches!(op, Op::StoreArg(0) | Op::LoadArgAddress(0));
                    self.enter(instruction.next, false);
                }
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

    /// A target outside the method is reported when the branch is translated.
    fn enter(&mut self, offset: u32, starts_block: bool) {
        if let Some(position) = self.positions.get_mut(offset as usize) {
            position.entries = position.entries.saturating_add(1);
            position.starts_block |= starts_block;
        }
    }
}
