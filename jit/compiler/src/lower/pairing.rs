//! Joins two loads, or two stores, of neighbouring memory into one instruction.
//!
//! Nothing but constants may come between the two. They share a base, so if either faults the
//! first does, and a volatile access has a fence on the side that must stay in order.

use crate::ir::Scalar;
use crate::lir::{Address, Area, Base, Function, Op, Operand, Rhs};

/// A load or a store that could be half of a pair.
#[derive(Clone, Copy)]
struct Half {
    index: usize,
    is_load: bool,
    scalar: Scalar,
    address: Address,
    base: Option<Operand>,
    /// `None` for a store of zero.
    value: Option<Operand>,
}

/// Turns the second of each two into the pair, and marks the first dead. Returns their number.
pub(super) fn join(function: &mut Function, is_dead: &mut [bool]) -> usize {
    let (mut previous, mut count) = (None, 0);
    for index in 0..function.insts.len() {
        if is_dead[index] || function.insts[index].op.is_rematerialisable() {
            continue;
        }
        let current = Half::at(function, index);
        match previous.zip(current) {
            Some((first, second)) if pair(function, first, second) => {
                is_dead[first.index] = true;
                (previous, count) = (None, count + 1);
            }
            _ => previous = current,
        }
    }
    count
}

impl Half {
    fn at(function: &Function, index: usize) -> Option<Half> {
        let inst = &function.insts[index];
        let operands = function.inst_operands(inst);
        let (is_load, scalar, address, value) = match inst.op {
            Op::Load { scalar, address } => (true, scalar, address, Some(operands[0])),
            Op::Store { scalar, address, value: Rhs::Operand } => {
                (false, scalar, address, operands.last().copied())
            }
            Op::Store { scalar, address, value: Rhs::Immediate(0) } => {
                (false, scalar, address, None)
            }
            _ => return None,
        };
        let base = (address.base == Base::Operand).then(|| operands[usize::from(is_load)]);
        let is_plain = address.index_shift.is_none() && !matches!(address.base, Base::Symbol(_));
        (is_plain && !scalar.is_small()).then_some(Half {
            index,
            is_load,
            scalar,
            address,
            base,
            value,
        })
    }

    /// All that two halves must have in common.
    fn kind(&self) -> impl PartialEq {
        let (is_float, size) = (self.scalar.ty().is_float(), self.scalar.size(8));
        (self.is_load, is_float, size, self.address.base, self.base, self.value.is_some())
    }
}

fn pair(function: &mut Function, first: Half, second: Half) -> bool {
    let (low, high) = if first.address.offset < second.address.offset {
        (first, second)
    } else {
        (second, first)
    };
    let Half { is_load, scalar, address, base, .. } = low;
    let size = scalar.size(8);
    if low.kind() != high.kind() || address.offset.abs_diff(high.address.offset) != size {
        return false;
    }
    let op = match (low.value, size) {
        (Some(_), _) if is_load => Op::LoadPair { scalar, address },
        (Some(_), _) => Op::StorePair { scalar, address },
        (None, 8) => {
            Op::ZeroBlock { to: Area { base: address.base, offset: address.offset }, size: 16 }
        }
        // If the store is misaligned, another thread may see either half torn.
        (None, _) if base.is_some() => return false,
        (None, _) => Op::Store { scalar: Scalar::I64, address, value: Rhs::Immediate(0) },
    };
    let start = function.operands.len();
    let operands =
        if is_load { [low.value, high.value, base] } else { [base, low.value, high.value] };
    function.operands.extend(operands.into_iter().flatten());
    let forbids_gc = function.insts[first.index].forbids_gc;
    let inst = &mut function.insts[second.index];
    (inst.op, inst.first_operand, inst.defs) = (op, start as u32, 2 * u8::from(is_load));
    inst.uses = (function.operands.len() - start) as u8 - inst.defs;
    inst.forbids_gc |= forbids_gc;
    true
}
