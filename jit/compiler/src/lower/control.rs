//! Blocks, edges, funclets and the blocks that throw for failed checks.

use cranelift_entity::EntityRef;

use super::Lowerer;
use super::order::{COLD_WEIGHT, Placed};
use crate::ir::{self, Clause, Fault, Funclet, HandlerKind, Type};
use crate::lir::{Block, BlockData, ClauseData, ClauseKind, Edge, Function, Op, Operand, VReg};
use crate::target::RegSet;

impl Lowerer<'_> {
    /// Lowers the body or one funclet, and then its throw blocks.
    pub(super) fn funclet(&mut self, blocks: &[Placed]) {
        let first = self.lir.blocks.len();
        for (index, placed) in blocks.iter().enumerate() {
            self.state.blocks[placed.block.index()] = Block::new(first + index);
        }
        self.first_throw_block = first + blocks.len();
        for (index, &placed) in blocks.iter().enumerate() {
            self.block(placed, index == 0);
        }
        for index in 0..self.state.throws.len() {
            let fault;
            (self.region, fault, self.il_offset) = self.state.throws[index];
            self.open_block(COLD_WEIGHT);
            self.call_helper(fault.helper(), &[]);
            self.emit(Op::Unreachable, &[], &[]);
            self.close_block();
        }
        self.state.throws.clear();
        self.state.throw_blocks.clear();
    }

    fn block(&mut self, Placed { block, cold }: Placed, is_entry: bool) {
        let function = self.ir;
        (self.region, self.il_offset) =
            (function.blocks[block].region, function.blocks[block].il_offset);
        let lowered = self.open_block(if cold { COLD_WEIGHT } else { BlockData::ENTRY_WEIGHT });
        match self.region.funclet {
            Funclet::Body if is_entry => self.method_entry(),
            _ if is_entry => self.funclet_entry(block),
            _ => {
                for &param in function.block_params(block) {
                    let regs = self.new_regs(function[param].ty);
                    self.state.values[param.index()] = regs;
                    self.lir.vreg_lists.extend(regs.iter());
                }
                self.lir.blocks[lowered].params.end = self.lir.vreg_lists.len() as u32;
            }
        }
        let mut cursor = function.first_inst(block);
        while let Some(value) = cursor {
            (self.il_offset, cursor) = (function[value].il_offset, function.next_inst(value));
            // The constants that edges pass must be made ahead of the terminator.
            if cursor.is_none() {
                self.edges(block);
            }
            self.state.values[value.index()] = self.inst(value);
        }
        self.close_block();
    }

    fn open_block(&mut self, weight: u32) -> Block {
        let empty = |len: usize| len as u32..len as u32;
        self.block_start = self.lir.vregs.next_key();
        self.state.block_starts.push(self.block_start);
        self.lir.blocks.push(BlockData {
            insts: empty(self.lir.insts.len()),
            params: empty(self.lir.vreg_lists.len()),
            edges: empty(self.lir.edges.len()),
            weight,
            // At FullOpts too few blocks are, for finding them to pay.
            is_self_contained: !self.optimises,
            region: self.region,
        })
    }

    fn close_block(&mut self) {
        let (_, block) = self.lir.blocks.last_mut().expect("a block is open");
        block.insts.end = self.lir.insts.len() as u32;
        block.edges.end = self.lir.edges.len() as u32;
        if block.is_self_contained {
            self.note_shared_values();
        }
    }

    /// Finds the values that the last block takes from others, which all have lower numbers.
    fn note_shared_values(&mut self) {
        let Function { blocks, insts, operands, vreg_lists, .. } = self.lir;
        let (last, data) = blocks.last().expect("a block is open");
        let first_operand = insts[data.insts.start as usize].first_operand as usize;
        let read = operands[first_operand..].iter().map(|operand| operand.vreg);
        let passed = vreg_lists[data.params.end as usize..].iter().copied();
        read.chain(passed).filter(|&vreg| vreg < self.block_start).for_each(|vreg| {
            let home = self.state.block_starts.partition_point(|&start| start <= vreg) - 1;
            blocks[Block::new(home)].is_self_contained = false;
            blocks[last].is_self_contained = false;
        });
    }

    fn edges(&mut self, block: ir::Block) {
        let function = self.ir;
        for &edge in function.block_edges(block) {
            let start = self.lir.vreg_lists.len() as u32;
            for &arg in function.edge_args(edge) {
                let regs = self.regs(arg);
                self.lir.vreg_lists.extend(regs.iter());
            }
            let target = self.state.blocks[function.edges[edge].to.index()];
            self.lir.edges.push(Edge { target, args: start..self.lir.vreg_lists.len() as u32 });
        }
    }

    /// The block that raises `fault` for every check in the current region.
    pub(super) fn throw_block(&mut self, fault: Fault) -> Block {
        let throws = &mut self.state.throws;
        *self.state.throw_blocks.entry((self.region.protected_by, fault)).or_insert_with(|| {
            throws.push((self.region, fault, self.il_offset));
            Block::new(self.first_throw_block + throws.len() - 1)
        })
    }

    fn funclet_entry(&mut self, block: ir::Block) {
        if let Some(&param) = self.ir.block_params(block).first() {
            let exception = self.vreg(Type::Ref);
            self.state.values[param.index()] = exception.into();
            self.state
                .defs
                .push(Operand::def(exception).fixed(self.target.registers().int_arguments[0]));
        }
        self.emit_gathered(Op::Entry, RegSet::EMPTY);
    }

    pub(super) fn funclet_return(&mut self, result: VReg) {
        self.state.uses.push(Operand::read(result).fixed(self.target.registers().int_results[0]));
        self.emit_gathered(Op::Return, RegSet::EMPTY);
    }

    pub(super) fn call_finally(&mut self, clause: Clause) {
        let unlinked = self.foreign_block(self.ir.clauses[clause].handler);
        self.lir.has_calls = true;
        self.emit_gathered(Op::CallFunclet(unlinked), self.target.registers().caller_saved);
    }

    pub(super) fn end_catch(&mut self, resume: ir::Block) {
        let unlinked = self.foreign_block(resume);
        let address = self.value(Op::BlockAddress(unlinked), self.native_int(), &[]);
        self.funclet_return(address);
    }

    /// A stand-in, in the next instruction, for a block that may have no number yet.
    fn foreign_block(&mut self, block: ir::Block) -> Block {
        self.state.foreign_blocks.push((self.lir.insts.len(), block));
        Block::new(0)
    }

    /// Fills in what needed the numbers of all the blocks.
    pub(super) fn link_funclets(&mut self) {
        let lowered = |block: ir::Block| self.state.blocks[block.index()];
        for &(inst, block) in &self.state.foreign_blocks {
            if let Op::CallFunclet(named) | Op::BlockAddress(named) = &mut self.lir.insts[inst].op {
                *named = lowered(block);
            }
        }
        for clause in self.ir.clauses.values() {
            let kind = match clause.kind {
                HandlerKind::Catch(class) => ClauseKind::Catch(class),
                HandlerKind::Filter(filter) => ClauseKind::Filter(lowered(filter)),
                HandlerKind::Finally => ClauseKind::Finally,
                HandlerKind::Fault => ClauseKind::Fault,
            };
            self.lir.clauses.push(ClauseData {
                kind,
                handler: lowered(clause.handler),
                outer: clause.outer,
            });
        }
    }
}
