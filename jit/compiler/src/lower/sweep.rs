//! Drops the instructions whose results were all folded into their consumers, or never needed.
//!
//! A block comes after its dominators, so going backwards meets every use before its definition.

use cranelift_entity::EntityRef;

use crate::lir::{Function, Operand};

#[derive(Default)]
pub(super) struct Sweep {
    /// By virtual register: how many operands name it, its definition included.
    mentions: Vec<u32>,
    /// By instruction.
    is_dead: Vec<bool>,
}

impl Sweep {
    /// Also joins neighbouring accesses if `pairs`, and returns how many pairs it made.
    pub fn run(&mut self, function: &mut Function, pairs: bool) -> usize {
        let any_dead = self.find_dead(function);
        let paired = if pairs { super::pairing::join(function, &mut self.is_dead) } else { 0 };
        if any_dead || paired > 0 {
            self.compact(function);
        }
        paired
    }

    /// Few instructions are dead, so the loops are kept free of any other branch.
    fn find_dead(&mut self, function: &Function) -> bool {
        self.mentions.clear();
        self.mentions.resize(function.vregs.len(), 0);
        let (mentions, operands) = (&mut self.mentions[..], &function.operands[..]);
        operands.iter().for_each(|operand| mentions[operand.vreg.index()] += 1);
        function.vreg_lists.iter().for_each(|vreg| mentions[vreg.index()] += 1);
        self.is_dead.clear();
        self.is_dead.resize(function.insts.len(), false);
        let mut any = false;
        for (inst, is_dead) in function.insts.iter().zip(&mut self.is_dead).rev() {
            let is_unread = |def: &Operand| mentions[def.vreg.index()] == 1;
            let first = operands.get(inst.first_operand as usize);
            if first.is_some_and(is_unread) & inst.removable {
                let operands = &operands[inst.operands()];
                if operands[..inst.defs.into()].iter().all(is_unread) {
                    operands.iter().for_each(|operand| mentions[operand.vreg.index()] -= 1);
                    (*is_dead, any) = (true, true);
                }
            }
        }
        any
    }

    /// The operands of dead instructions stay behind, since nothing finds them any more.
    fn compact(&self, function: &mut Function) {
        let dead = self.is_dead.iter().enumerate().filter(|(_, is_dead)| **is_dead);
        let mut blocks = function.blocks.values_mut().peekable();
        let (mut run_start, mut removed, mut block_start) = (0, 0, 0);
        for run_end in dead.map(|(index, _)| index).chain([self.is_dead.len()]) {
            function.insts.copy_within(run_start..run_end, run_start - removed);
            while let Some(block) = blocks.next_if(|block| block.insts.end as usize <= run_end) {
                block.insts = block_start..block.insts.end - removed as u32;
                block_start = block.insts.end;
            }
            (run_start, removed) = (run_end + 1, removed + 1);
        }
        function.insts.truncate(block_start as usize);
    }
}
