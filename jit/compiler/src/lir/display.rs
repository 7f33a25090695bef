//! LIR as text, for dumps and checker reports.

use std::fmt::{self, Display, Formatter};

use super::{Constraint, Function, Inst, Operand, Role};

fn list<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.vreg)?;
        match self.role {
            Role::Use | Role::Def => {}
            Role::LateUse => f.write_str(":late")?,
            Role::EarlyDef => f.write_str(":early")?,
        }
        match self.constraint {
            Constraint::Register => Ok(()),
            Constraint::Any => f.write_str(":any"),
            Constraint::Fixed(reg) => write!(f, ":{reg:?}"),
            Constraint::Reuse(index) => write!(f, ":reuse{index}"),
        }
    }
}

impl Function {
    fn write_inst(&self, f: &mut Formatter<'_>, inst: &Inst) -> fmt::Result {
        let (defs, rest) = self.inst_operands(inst).split_at(inst.defs.into());
        for def in defs {
            write!(f, "{def} {:?} ", self.vregs[def.vreg])?;
        }
        let equals = if defs.is_empty() { "" } else { "= " };
        write!(f, "{equals}{:?} {}", inst.op, list(rest))?;
        writeln!(f, "{}", if inst.forbids_gc { " (forbids GC)" } else { "" })
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (slot, data) in self.slots.iter() {
            writeln!(f, "{slot}: {data:?}")?;
        }
        for (clause, data) in self.clauses.iter() {
            writeln!(f, "{clause}: {data:?}")?;
        }
        for (block, data) in self.blocks.iter() {
            let params = list(self.block_params(block));
            write!(f, "{block}({params}): weight {}, {:?}", data.weight, data.region.funclet)?;
            match data.region.protected_by {
                Some(clause) => writeln!(f, ", protected by {clause}")?,
                None => writeln!(f)?,
            }
            for (index, inst) in data.insts.clone().zip(self.block_insts(block)) {
                write!(f, "{index:6}  ")?;
                self.write_inst(f, inst)?;
            }
            for edge in self.block_edges(block) {
                writeln!(f, "        -> {}({})", edge.target, list(self.edge_args(edge)))?;
            }
        }
        Ok(())
    }
}
