//! Gives a method's returns one epilog.
//!
//! A method that calls has a frame to take down, which is longer than a jump. One that does not
//! often returns in a single instruction, so it keeps its returns.

use smallvec::SmallVec;

use super::Unit;
use crate::ir::{Block, Builder, Op, Region, ValueType};
use crate::{StressMode, Transformation};

#[inline(never)]
pub fn share_returns(unit: &mut Unit<'_>) {
    let (pointer_size, blocks) = (unit.pointer_size(), unit.cfg.order());
    let function = &mut *unit.function;
    let ty = match function.signature.result {
        Some(ValueType::Scalar(scalar)) => Some(scalar.ty()),
        Some(ValueType::Struct(_)) => return,
        None => None,
    };
    let is_return = |&block: &Block| {
        matches!(function[function.terminator(block)].op, Op::Return | Op::ReturnVoid)
    };
    let returning: SmallVec<[Block; 8]> = blocks.iter().copied().filter(is_return).collect();
    if returning.len() < 2 {
        return;
    }
    // A call that throws needs no register kept for afterwards.
    let warm = blocks.iter().filter(|&&block| !function.blocks[block].cold);
    let calls = warm
        .flat_map(|&block| function.block_insts(block))
        .any(|inst| matches!(function[inst].op, Op::Call(_)));
    if !unit.options.stress.decide(StressMode::ShuffledBlocks, function.insts.len(), calls) {
        return;
    }
    let ir = &mut Builder::new(function, pointer_size, false);
    let shared = ir.function.add_block(Region::default(), u32::MAX);
    for block in returning {
        let inst = ir.function.terminator(block);
        let data = ir.function[inst];
        ir.function.remove(block, inst);
        (ir.block, ir.il_offset) = (block, data.il_offset);
        ir.jump(shared, data.operands());
        ir.function.count(Transformation::ShareReturn);
    }
    ir.block = shared;
    match ty.map(|ty| ir.function.add_param(shared, ty)) {
        Some(result) => ir.effect(Op::Return, &[result]),
        None => ir.effect(Op::ReturnVoid, &[]),
    }
    unit.cfg.compute(unit.function);
}
