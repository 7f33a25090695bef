//! Drops the instructions whose results were all folded into their consumers, or never needed.
//!
//! A block comes after its dominators, so going backwards meets every use before its definition.

use cranelift_entity::EntityRef;

use crate::lir::Function;

#[derive(Default)]
pub(super) struct Sweep {
    /// By virtual register.
    is_used: Vec<bool>,
    /// By instruction.
    is_dead: Vec<bool>,
}

impl Sweep {
    /// Also joins neighbouring accesses if `pairs`, and returns how many pairs it made.
    pub fn run(&mut self, function: &mut Function, removable: &[bool], pairs: bool) -> usize {
        let any_dead = self.find_dead(function, removable);
        let paired = if pairs { super::pairing::join(function, &mut self.is_dead) } else { 0 };
        if any_dead || paired > 0 {
            self.compact(function);
        }
        paired
    }

    fn find_dead(&mut self, function: &Function, removable: &[bool]) -> bool {
        self.is_used.clear();
        self.is_used.resize(function.vregs.len(), false);
        for vreg in &function.vreg_lists {
            self.is_used[vreg.index()] = true;
        }
        self.is_dead.clear();
        self.is_dead.extend_from_slice(removable);
        let mut any = false;
        for (inst, is_dead) in function.insts.iter().zip(&mut self.is_dead).rev() {
            let (defs, uses) = function.inst_operands(inst).split_at(inst.defs.into());
            *is_dead = *is_dead && !defs.iter().any(|def| self.is_used[def.vreg.index()]);
            if *is_dead {
                any = true;
            } else {
                uses.iter().for_each(|operand| self.is_used[operand.vreg.index()] = true);
            }
        }
        any
    }

    /// The operands of dead instructions stay behind, since nothing finds them any more.
    fn compact(&self, function: &mut Function) {
        let (mut kept, is_dead) = (0, &self.is_dead);
        for block in function.blocks.values_mut() {
            let dead = &is_dead[block.insts.start as usize..block.insts.end as usize];
            let start = kept;
            kept += dead.iter().map(|&is_dead| u32::from(!is_dead)).sum::<u32>();
            block.insts = start..kept;
        }
        let mut is_dead = is_dead.iter();
        function.insts.retain(|_| is_dead.next() == Some(&false));
    }
}
