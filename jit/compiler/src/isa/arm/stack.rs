//! Prologs, epilogs and `localloc` on Arm.
//!
//! The stack pointer stays aligned to two words wherever it is a base on arm64, and never rises
//! above data that is still wanted, since a signal may overwrite what lies below it.

use super::{Cond, Machine, Mem};
use crate::emit::{CodeBuffer, InstContext, StackAddress};
use crate::ir::Scalar;
use crate::output::FrameOp;
use crate::target::Target;

/// A prolog zeroes at most this many pairs of words without a loop.
const MAX_UNROLLED_PAIRS: i32 = 10;

/// The pairs of words that each round of that loop zeroes.
const PAIRS_PER_ROUND: i32 = 4;

const fn pair_size<M: Machine>() -> i32 {
    M::WIDTH.bits() as i32 / 4
}

pub fn frame_step<M: Machine>(code: &mut CodeBuffer, step: FrameOp) {
    match step {
        FrameOp::Push { regs, size } => M::push(code, regs, size),
        FrameOp::Allocate { size } => M::add_offset(code, M::SP, M::SP, -(size as i32)),
        FrameOp::SetFramePointer { offset } => M::add_offset(code, M::FP, M::SP, offset as i32),
        FrameOp::SaveVector { .. } => unreachable!("no Arm convention preserves whole vectors"),
    }
}

/// Leaves the first scratch register alone.
pub fn epilog<M: Machine>(code: &mut CodeBuffer, steps: &[FrameOp], returns: bool) {
    // Adjacent moves of the stack pointer become one, which is never downwards.
    let mut rise = 0;
    for (position, &step) in steps.iter().enumerate() {
        match step {
            FrameOp::Push { regs, size } => {
                M::add_offset(code, M::SP, M::SP, std::mem::take(&mut rise));
                let is_last = position + 1 == steps.len();
                M::pop(code, regs, size, returns && is_last);
                if is_last {
                    return;
                }
            }
            FrameOp::Allocate { size } => rise += size as i32,
            FrameOp::SetFramePointer { offset } => {
                M::add_offset(code, M::SP, M::FP, 0);
                rise = -(offset as i32);
            }
            FrameOp::SaveVector { .. } => unreachable!("no Arm convention preserves whole vectors"),
        }
    }
    M::add_offset(code, M::SP, M::SP, rise);
    if returns {
        M::ret(code);
    }
}

pub fn probe<M: Machine>(code: &mut CodeBuffer, size: u32) {
    let [cursor, pages_left] = M::SCRATCH;
    let touch = |code: &mut CodeBuffer, base, distance: u32| {
        M::add_offset(code, cursor, base, -(distance as i32));
        M::store(code, Scalar::I32, cursor, Mem::Offset(cursor, 0));
    };
    let (pages, rest) = (size / Target::PAGE_SIZE, size % Target::PAGE_SIZE);
    if pages == 1 {
        touch(code, M::SP, Target::PAGE_SIZE);
    } else if pages > 1 {
        M::add_offset(code, cursor, M::SP, 0);
        M::constant(code, M::WIDTH, pages_left, pages.into());
        let again = code.new_label();
        code.bind(again);
        touch(code, cursor, Target::PAGE_SIZE);
        M::count_down(code, pages_left, 1);
        M::branch_if(code, Cond::Ne, again);
    }
    if rest > 0 {
        touch(code, if pages > 0 { cursor } else { M::SP }, rest);
    }
}

pub fn zero_frame<M: Machine>(code: &mut CodeBuffer, start: StackAddress, size: u32) {
    let [spare, cursor] = M::SCRATCH;
    let (pair, mut size) = (pair_size::<M>(), size as i32);
    let StackAddress { mut base, mut offset } = start;
    let loops = size > MAX_UNROLLED_PAIRS * pair;
    if loops || !M::pair_reaches(offset) || !M::pair_reaches(offset + size / pair * pair) {
        M::add_offset(code, cursor, base, offset);
        (base, offset) = (cursor, 0);
    }
    if loops {
        let rest = size % (PAIRS_PER_ROUND * pair);
        let again = code.new_label();
        code.bind(again);
        // With only two registers free, one takes turns at being zero and the end.
        let zero = M::zero(code, spare);
        for _ in 0..PAIRS_PER_ROUND {
            M::store_pair(code, zero, zero, Mem::PostIndex(cursor, pair));
        }
        M::add_offset(code, spare, start.base, start.offset + size - rest);
        M::compare(code, M::WIDTH, cursor, spare);
        M::branch_if(code, Cond::Ne, again);
        size = rest;
    }
    if size == 0 {
        return;
    }
    let (zero, end) = (M::zero(code, spare), offset + size);
    while end - offset >= pair {
        M::store_pair(code, zero, zero, Mem::Offset(base, offset));
        offset += pair;
    }
    for (scalar, size) in [(M::WORD, pair / 2), (Scalar::I32, 4)] {
        if end - offset >= size {
            let mem = super::memory::reach::<M>(code, scalar, base, offset, cursor);
            M::store(code, scalar, zero, mem);
            offset += size;
        }
    }
}

/// Pushes zeros in place of the outgoing area, and then makes a new one below them.
pub fn allocate<M: Machine>(context: &mut InstContext<'_>) {
    let (d, size, outgoing) = (context.def(0), context.input(0), context.outgoing_size());
    let (code, pair) = (&mut *context.code, pair_size::<M>());
    let (again, done) = (code.new_label(), code.new_label());
    M::add_offset(code, M::SP, M::SP, outgoing as i32);
    M::branch_on_zero(code, true, M::WIDTH, size, done);
    M::add_offset(code, d, size, 0);
    let zero = M::zero(code, M::SCRATCH[0]);
    code.bind(again);
    M::store_pair(code, zero, zero, Mem::PreIndex(M::SP, -pair));
    M::count_down(code, d, pair as u8);
    M::branch_if(code, Cond::Hi, again);
    code.bind(done);
    M::add_offset(code, d, M::SP, 0);
    if outgoing >= Target::PAGE_SIZE {
        probe::<M>(code, outgoing);
    }
    M::add_offset(code, M::SP, M::SP, -(outgoing as i32));
}
