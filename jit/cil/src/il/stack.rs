//! Measures the evaluation stack in the single forward pass that ECMA-335 III.1.7.5 allows.

use rustc_hash::FxHashMap;

use super::{ClauseKind, DecodeError, ExceptionClause, Flow, Op, instructions};
use crate::Token;

/// What a signature says about the stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallShape {
    /// Includes `this`.
    pub arguments: u32,
    pub returns_value: bool,
}

/// The deepest stack that `il` reaches. `shape_of` describes the operand of each call and `newobj`.
pub fn max_stack(
    il: &[u8],
    clauses: &[ExceptionClause],
    mut shape_of: impl FnMut(Token) -> CallShape,
) -> Result<u16, DecodeError> {
    // Only entries with a non-empty stack are recorded, which in most methods is none.
    let mut entry_depths = FxHashMap::<u32, u32>::default();
    for clause in clauses {
        if let ClauseKind::Filter(start) = clause.kind {
            entry_depths.insert(start, 1);
        }
        if matches!(clause.kind, ClauseKind::Catch(_) | ClauseKind::Filter(_)) {
            entry_depths.insert(clause.handler_start, 1);
        }
    }
    let (mut depth, mut deepest) = (0u32, 0);
    for instruction in instructions(il) {
        let instruction = instruction?;
        depth = depth.max(entry_depths.remove(&instruction.offset).unwrap_or(0));
        deepest = deepest.max(depth);
        let (pops, pushes) = instruction.opcode.stack_effect();
        let (mut pops, mut pushes) = (u32::from(pops), u32::from(pushes));
        match instruction.op {
            Op::NewObject(callee) => pops = shape_of(callee).arguments.saturating_sub(1),
            Op::Call(callee) | Op::CallVirtual(callee) | Op::CallIndirect(callee) => {
                let shape = shape_of(callee);
                pops = pops.saturating_add(shape.arguments);
                pushes = shape.returns_value.into();
            }
            _ => {}
        }
        depth = depth.saturating_sub(pops) + pushes;
        deepest = deepest.max(depth);
        let flow = instruction.opcode.flow();
        if depth > 0 && flow != Flow::Leave {
            instruction.op.for_each_target(|target| {
                entry_depths.insert(target, depth);
            });
        }
        if !flow.falls_through() {
            depth = 0;
        }
    }
    Ok(deepest.try_into().unwrap_or(u16::MAX))
}
