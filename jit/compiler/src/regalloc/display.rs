//! An allocation as text, for dumps and checker reports.

use std::fmt::{self, Display, Formatter};

use super::{Allocation, Edit, Location};
use crate::lir::Function;
use crate::target::Isa;

/// Shows LIR with the place of each operand, and the allocator's edits.
pub struct AllocatedFunction<'a> {
    pub function: &'a Function,
    pub allocation: &'a Allocation,
    pub isa: Isa,
}

impl AllocatedFunction<'_> {
    fn name(&self, location: Location) -> String {
        match location {
            Location::Register(reg) => reg.name(self.isa),
            Location::Spill(slot) => slot.to_string(),
        }
    }

    fn write_edit(&self, f: &mut Formatter<'_>, edit: Edit) -> fmt::Result {
        f.write_str("          ")?;
        match edit {
            Edit::Copy { ty, to, from } => {
                writeln!(f, "{} <- {} {ty:?}", self.name(to), self.name(from))
            }
            Edit::Rematerialise { inst, to } => {
                writeln!(f, "{} <- {:?}", to.name(self.isa), self.function.insts[inst as usize].op)
            }
            Edit::Release(slot) => writeln!(f, "release {slot}"),
        }
    }
}

impl Display for AllocatedFunction<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let AllocatedFunction { function, allocation, .. } = self;
        let mut edits = allocation.edits.iter().peekable();
        for (block, data) in function.blocks.iter() {
            writeln!(f, "{block}{:?}: weight {}", function.block_params(block), data.weight)?;
            for (position, inst) in data.insts.clone().zip(function.block_insts(block)) {
                while let Some(&(_, edit)) = edits.next_if(|&&(before, _)| before == position) {
                    self.write_edit(f, edit)?;
                }
                write!(f, "{position:6}  {:?}", inst.op)?;
                for index in inst.operands() {
                    let operand = &function.operands[index];
                    write!(f, " {}{}", if operand.role.is_def() { "=" } else { "" }, operand.vreg)?;
                    if !inst.is_deferred() {
                        write!(f, ":{}", self.name(allocation.locations[index]))?;
                    }
                }
                writeln!(f)?;
            }
            for (index, edge) in data.edges.clone().zip(function.block_edges(block)) {
                writeln!(f, "        -> {}{:?}", edge.target, function.edge_args(edge))?;
                allocation
                    .edge_edits(index)
                    .iter()
                    .try_for_each(|&edit| self.write_edit(f, edit))?;
            }
        }
        Ok(())
    }
}
