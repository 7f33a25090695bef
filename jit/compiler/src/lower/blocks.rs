//! Copies and fills runs of bytes: by a loop, 16 bytes at a time, or in place of a helper.

use smallvec::SmallVec;

use super::Lowerer;
use super::address::Place;
use crate::host::Helper;
use crate::ir::{self, Callee, Scalar};
use crate::lir::Op;
use crate::{StressMode, Transformation};

/// More accesses than this are made by a loop, or left to a helper.
const MAX_UNROLLED_ACCESSES: u32 = 8;

/// Stress never unrolls more bytes than this.
const MAX_UNROLLED_SIZE: u32 = 1024;

/// A `cpblk` may overlap, so all that it copies is in registers at once: at most this many.
const MAX_MOVED_WORDS: u32 = 4;

const WIDE_ACCESS: u32 = 16;

impl Lowerer<'_> {
    /// Copies the start of `size` bytes, or without a source zeroes it, in one instruction.
    /// Returns how many bytes that was. The rest, which may be all, is best done by words.
    pub(super) fn fill_bulk(&mut self, to: Place, from: Option<Place>, size: u32) -> u32 {
        let step = if self.features.wide_moves { WIDE_ACCESS } else { self.pointer_size };
        let count = size / self.pointer_size;
        let is_long = size / step > MAX_UNROLLED_ACCESSES;
        let loops = self.stress.decide(StressMode::RandomBlockMoves, self.lir.insts.len(), is_long);
        if count > 0 && (loops || size > MAX_UNROLLED_SIZE) {
            let places = [to].into_iter().chain(from);
            let pointers: SmallVec<[_; 2]> = places.map(|place| self.address_of(place)).collect();
            let op = if from.is_some() { Op::CopyWords { count } } else { Op::ZeroWords { count } };
            self.emit(op, &[], &pointers);
            return count * self.pointer_size;
        }
        if !self.features.wide_moves || size < WIDE_ACCESS {
            return 0;
        }
        let (size, mut uses) = ((size - size % WIDE_ACCESS) as u16, to.uses());
        uses.extend(from.iter().flat_map(Place::uses));
        let op = match from {
            Some(from) => Op::CopyBlock { to: to.area(), from: from.area(), size },
            None => Op::ZeroBlock { to: to.area(), size },
        };
        self.emit(op, &[], &uses);
        self.ir.count(Transformation::WideBlockMove);
        size.into()
    }

    /// Does a small `cpblk` or `initblk` of a constant size in place, and returns whether the
    /// call is that. The first access of each address is its null check.
    pub(super) fn expand_block_helper(&mut self, call: ir::Call) -> bool {
        let (
            Callee::Helper(helper @ (Helper::MemoryMove | Helper::MemorySet)),
            &[to, source, size],
        ) = (self.ir.calls[call].callee, self.ir.call_args(call))
        else {
            return false;
        };
        let (word, byte) = (self.pointer_size, self.ir.constant(source).map(|bits| bits as u8));
        let limit = match (helper, byte) {
            (Helper::MemoryMove, _) => MAX_MOVED_WORDS * word,
            (_, Some(0)) if self.features.wide_moves => MAX_UNROLLED_ACCESSES * WIDE_ACCESS,
            (_, Some(_)) => MAX_UNROLLED_ACCESSES * word,
            (_, None) => 0,
        };
        let size = self.ir.constant(size).filter(|size| (1..=limit.into()).contains(size));
        let Some(size) = size.map(|size| size as u32) else { return false };
        let to = self.place(to, 0);
        // The last access ends with the block, and may overlap the one before it.
        let step = word.min(1 << size.ilog2());
        let scalar = Scalar::unsigned(step);
        let offsets =
            |start: u32| (start..size).step_by(step as usize).map(|at| at.min(size - step) as i32);
        if helper == Helper::MemoryMove {
            let from = self.place(source, 0);
            let words: SmallVec<[_; 4]> =
                offsets(0).map(|at| self.load(scalar, from.at(at))).collect();
            offsets(0).zip(words).for_each(|(at, word)| self.store(scalar, to.at(at), word));
        } else {
            let done = if byte == Some(0) { self.fill_bulk(to, None, size) } else { 0 };
            let pattern = i64::from_le_bytes([byte.unwrap_or_default(); 8]);
            let pattern = self.constant(scalar.ty(), pattern);
            offsets(done).for_each(|at| self.store(scalar, to.at(at), pattern));
        }
        self.ir.count(Transformation::ExpandBlockHelper);
        true
    }
}
