//! Changes that passes make to a function.
//!
//! Nothing tracks uses. A pass replaces a value by making it an [`Op::Alias`], and
//! [`Function::resolve_aliases`] then rewrites all users in one sweep.

use cranelift_entity::EntityList;

use super::{Block, Cfg, Edge, Function, Inst, Op, Value, ValueList};

impl Function {
    /// The value that `value` has been replaced with, or itself.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Inst { op: Op::Alias, args: [next, ..], .. } = self[value] {
            value = next;
        }
        value
    }

    /// Replaces a value that is in no block's list of instructions.
    pub fn alias(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        debug_assert_ne!(old, new);
        self.has_aliases = true;
        let inst = &mut self.insts[old];
        (inst.op, inst.args[0]) = (Op::Alias, new);
    }

    /// Removes an instruction, and gives its users `new` instead.
    pub fn replace(&mut self, block: Block, inst: Value, new: Value) {
        self.remove(block, inst);
        self.alias(inst, new);
    }

    /// Rewrites what [`Function::for_each_operand`] visits.
    pub fn map_operands(&mut self, inst: Value, mut map: impl FnMut(&Function, Value) -> Value) {
        let Inst { op, args, .. } = self[inst];
        for (index, &old) in args.iter().enumerate().take(op.arity()) {
            let new = map(self, old);
            if new != old {
                self.insts[inst].args[index] = new;
            }
        }
        if let Op::Call(call) | Op::TailCall(call) = op {
            self.map_list(self.calls[call].args, &mut map);
            let mut callee = self.calls[call].callee;
            if let Some(pointer) = callee.operand_mut() {
                *pointer = map(self, *pointer);
                self.calls[call].callee = callee;
            }
        }
    }

    /// Makes an instruction's operands the values that have replaced them.
    #[inline]
    pub fn resolve_operands(&mut self, inst: Value) {
        if !self.has_aliases {
            return;
        }
        let mut is_stale = false;
        self.for_each_operand(inst, |operand| is_stale |= matches!(self[operand].op, Op::Alias));
        if is_stale {
            self.map_operands(inst, Function::resolve);
        }
    }

    /// Rewrites the arguments of the edges that leave `block`.
    pub fn map_edge_args(&mut self, block: Block, mut map: impl FnMut(&Function, Value) -> Value) {
        for position in 0..self.block_edges(block).len() {
            let edge = self.block_edges(block)[position];
            self.map_list(self.edges[edge].args, &mut map);
        }
    }

    /// Rewrites a list in place, looking it up again only after a change.
    #[inline]
    fn map_list(&mut self, mut list: ValueList, map: &mut impl FnMut(&Function, Value) -> Value) {
        let mut start = 0;
        loop {
            let mut rest = list.as_slice(&self.value_lists).iter().enumerate().skip(start);
            let changed = rest.find_map(|(index, &old)| {
                Some((index, map(self, old))).filter(|&(_, new)| new != old)
            });
            let Some((index, new)) = changed else { return };
            list.as_mut_slice(&mut self.value_lists)[index] = new;
            start = index + 1;
        }
    }

    pub fn resolve_aliases(&mut self, cfg: &Cfg) {
        if self.has_aliases {
            cfg.order().iter().for_each(|&block| self.resolve_aliases_in(block));
            self.has_aliases = false;
        }
    }

    /// Does for [`Function::resolve_aliases`] after a sweep in which each instruction's operands
    /// were resolved once they could no longer be replaced.
    pub fn resolve_edge_aliases(&mut self, cfg: &Cfg) {
        if std::mem::take(&mut self.has_aliases) {
            cfg.order().iter().for_each(|&block| self.map_edge_args(block, Function::resolve));
        }
    }

    pub fn resolve_aliases_in(&mut self, block: Block) {
        let mut cursor = self.first_inst(block);
        while let Some(inst) = cursor {
            self.resolve_operands(inst);
            cursor = self.next_inst(inst);
        }
        self.map_edge_args(block, Function::resolve);
    }

    /// A copy of an instruction that shares no list with it, and is in no block yet.
    pub fn duplicate(&mut self, inst: Value) -> Value {
        let mut copy = self[inst];
        if let Op::Call(call) | Op::TailCall(call) = &mut copy.op {
            let mut data = self.calls[*call].clone();
            data.args = data.args.deep_clone(&mut self.value_lists);
            *call = self.calls.push(data);
        }
        self.insts.push(copy)
    }

    /// The instruction that ends a reachable block.
    #[inline]
    pub fn terminator(&self, block: Block) -> Value {
        self.last_inst(block).expect("a reachable block has a terminator")
    }

    /// Ends `block` with a jump along one of its edges.
    pub fn keep_only_edge(&mut self, block: Block, edge: Edge) {
        let terminator = self.terminator(block);
        self.insts[terminator].op = Op::Jump;
        self.blocks[block].edges = EntityList::from_slice(&[edge], &mut self.edge_lists);
    }

    /// Drops the parameters that `keep` refuses, with their arguments on the `incoming` edges.
    #[inline]
    pub fn retain_params(
        &mut self,
        block: Block,
        incoming: &[Edge],
        keep: impl Fn(&Function, Value) -> bool,
    ) {
        let count = self.block_params(block).len();
        let mut kept = 0;
        for index in 0..count {
            if !keep(self, self.block_params(block)[index]) {
                continue;
            }
            if kept != index {
                self.blocks[block].params.as_mut_slice(&mut self.value_lists).swap(kept, index);
                for &edge in incoming {
                    self.edges[edge].args.as_mut_slice(&mut self.value_lists).swap(kept, index);
                }
            }
            kept += 1;
        }
        if kept != count {
            self.blocks[block].params.truncate(kept, &mut self.value_lists);
            for &edge in incoming {
                self.edges[edge].args.truncate(kept, &mut self.value_lists);
            }
        }
    }
}
