//! Spells out the checks for static constructors, which stay one instruction until now so that
//! they can be hoisted and removed.

use super::Unit;
use crate::host::Helper;
use crate::ir::{Access, AccessFlags, Block, Builder, Condition, Op, Scalar, Type, Value};

pub fn expand_class_inits(unit: &mut Unit<'_>) {
    let pointer_size = unit.pointer_size();
    if !std::mem::take(&mut unit.function.has_class_inits) {
        return;
    }
    let mut ir = Builder::new(unit.function, pointer_size, false);
    for &block in unit.cfg.order() {
        // Going backwards, each split leaves what is still to be visited in `block`.
        let mut cursor = ir.function.last_inst(block);
        while let Some(inst) = cursor {
            cursor = ir.function.previous_inst(inst);
            expand(&mut ir, block, inst);
        }
    }
    unit.cfg.compute(unit.function);
}

fn expand(ir: &mut Builder<'_>, block: Block, inst: Value) {
    let data = ir.function[inst];
    let Op::InitClass(flag) = data.op else { return };
    let rest = ir.function.split_after(block, inst);
    ir.function.remove(block, inst);
    let run = ir.function.add_block(ir.function.blocks[block].region, data.il_offset);
    ir.function.blocks[run].cold = true;

    (ir.block, ir.il_offset) = (block, data.il_offset);
    let flag = ir.floating(Op::SymbolAddress(flag), ir.native_int());
    let done = ir.load(flag, Access::new(Scalar::U8, 0).with(AccessFlags::VOLATILE));
    let zero = ir.constant(Type::I32, 0);
    ir.function.add_edge(block, run, &[]);
    ir.function.add_edge(block, rest, &[]);
    ir.effect(Op::Branch(Condition::Eq), &[done, zero]);

    ir.block = run;
    ir.call_helper(Helper::InitClass, data.operands());
    ir.jump(rest, &[]);
}
