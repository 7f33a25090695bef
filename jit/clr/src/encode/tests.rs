//! Reads the encodings back as the runtime does, for shapes that few real methods have.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use tatsu_compiler::host::Symbol;
use tatsu_compiler::output::*;
use tatsu_compiler::target::x64::{RBP, RBX};
use tatsu_compiler::target::{RegSet, Target};

use super::*;
use crate::interface::ClauseFlags;

/// Whether it is a register, its number or its word of the frame, and its flags.
type Root = (bool, i32, u32);

struct Reader<'a>(&'a [u8], usize);

impl Reader<'_> {
    fn bits(&mut self, count: u32) -> u32 {
        self.1 += count as usize;
        (self.1 - count as usize..self.1)
            .rfold(0, |value, at| value << 1 | u32::from(self.0[at / 8] >> (at % 8) & 1))
    }

    fn flag(&mut self) -> bool {
        self.bits(1) == 1
    }

    /// The value, and the number of its bits.
    fn digits(&mut self, base: u32) -> (u32, u32) {
        let digit = self.bits(base);
        let (rest, width) = if self.flag() { self.digits(base) } else { (0, 0) };
        (rest << base | digit, width + base)
    }

    fn unsigned(&mut self, base: u32) -> u32 {
        self.digits(base).0
    }

    fn places(&mut self, count: u32, are_registers: bool) -> Vec<Root> {
        let mut places: Vec<Root> = Vec::new();
        for _ in 0..count {
            assert!(are_registers || self.bits(2) == 2);
            let (number, flags) = match (places.last(), are_registers) {
                (Some(&(_, last, 0)), true) => (last + self.unsigned(2) as i32 + 1, 0),
                (Some(&(_, last, 0)), false) => (last + self.unsigned(4) as i32, 0),
                (_, true) => (self.unsigned(3) as i32, self.bits(2)),
                (_, false) => {
                    let (value, width) = self.digits(6);
                    ((value as i32) << (32 - width) >> (32 - width), self.bits(2))
                }
            };
            places.push((are_registers, number, flags));
        }
        places
    }

    fn states_in_chunk(&mut self, count: usize, length: u32, offset: u32) -> Vec<bool> {
        let width = self.unsigned(3);
        let pointers: Vec<_> = (0..length.div_ceil(64)).map(|_| self.bits(width)).collect();
        let Some(chunk) =
            pointers[..=offset as usize / 64].iter().rposition(|&pointer| pointer != 0)
        else {
            return vec![false; count];
        };
        self.1 = self.1.next_multiple_of(8) + pointers[chunk] as usize - 1;
        assert!(!self.flag());
        let involved: Vec<_> = (0..count).map(|_| self.flag()).collect();
        let mut states: Vec<_> = involved.iter().map(|&involved| involved && self.flag()).collect();
        for (state, _) in states.iter_mut().zip(involved).filter(|&(_, involved)| involved) {
            while self.flag() {
                *state ^= 64 * chunk as u32 + self.bits(6) > offset;
            }
        }
        states
    }
}

/// Nothing if the method cannot stop there.
fn decoded_roots(info: &[u8], offset: u32) -> Option<BTreeSet<Root>> {
    let reader = &mut Reader(info, 0);
    assert_eq!(reader.bits(11), 1 | 1 << 7);
    let [size, _, _, safepoints, ranges] = [8, 3, 3, 2, 1].map(|base| reader.unsigned(base));
    let safepoints: Vec<_> = (0..safepoints).map(|_| reader.bits((2 * size - 1).ilog2())).collect();
    let (mut end, mut length, mut position) = (0, 0, None);
    for _ in 0..ranges {
        let start = end + reader.unsigned(6);
        end = start + reader.unsigned(6) + 1;
        position = position.or((start..end).contains(&offset).then(|| length + offset - start));
        length += end - start;
    }
    let safepoint = safepoints.iter().position(|&safepoint| safepoint == offset);
    safepoint.map(drop).or(position.map(drop))?;

    let registers = if reader.flag() { reader.unsigned(2) } else { 0 };
    let [slots, untracked] =
        if reader.flag() { [2, 1].map(|base| reader.unsigned(base)) } else { [0; 2] };
    let tracked = [reader.places(registers, true), reader.places(slots, false)].concat();
    let untracked = reader.places(untracked, false);
    let states = match safepoint {
        _ if tracked.is_empty() => Vec::new(),
        Some(index) => {
            assert!(!reader.flag());
            reader.1 += index * tracked.len();
            tracked.iter().map(|_| reader.flag()).collect()
        }
        None => reader.states_in_chunk(tracked.len(), length, position?),
    };
    Some(
        tracked
            .into_iter()
            .zip(states)
            .filter_map(|(root, live)| live.then_some(root))
            .chain(untracked)
            .collect(),
    )
}

fn expected_roots(gc: &GcInfo, offset: u32) -> BTreeSet<Root> {
    let flags = |kind| u32::from(kind == GcKind::Interior);
    let registers =
        gc.registers_at(offset).map(|(reg, kind)| (true, reg.number().into(), flags(kind)));
    let tracked =
        gc.tracked_at(offset).map(|(address, kind)| (false, address.offset / 8, flags(kind)));
    let untracked = gc.untracked.iter().map(|slot| {
        (false, slot.address.offset / 8, flags(slot.kind) | u32::from(slot.pinned) << 1)
    });
    registers.chain(tracked).chain(untracked).collect()
}

fn routine(kind: RoutineKind, code: Range<u32>, prolog: &[(u32, FrameOp)]) -> Routine {
    Routine { kind, code, steps: prolog.iter().map(|&(end, op)| UnwindStep { end, op }).collect() }
}

fn method(routines: Vec<Routine>, clauses: Vec<EhClause>, gc: GcInfo) -> CompiledMethod {
    CompiledMethod {
        target: Target::LinuxX64,
        code: Vec::new(),
        code_size: routines.last().unwrap().code.end,
        relocations: Vec::new(),
        routines,
        clauses,
        gc,
        il_offsets: Vec::new(),
        statistics: Statistics::default(),
    }
}

fn random_tables(rng: &mut Rng, size: u32) -> GcInfo {
    let offsets = |rng: &mut Rng, most| {
        Vec::from_iter(BTreeSet::from_iter((0..rng.u32(..most)).map(|_| rng.u32(..size))))
    };
    let ranges = |rng: &mut Rng, most| {
        Vec::from_iter(offsets(rng, most).chunks_exact(2).map(|ends| ends[0]..ends[1]))
    };
    let kind = |rng: &mut Rng| if rng.bool() { GcKind::Object } else { GcKind::Interior };
    let mut gc = GcInfo {
        interruptible: rng.bool(),
        safepoints: offsets(rng, 20),
        uninterruptible: ranges(rng, 12),
        ..GcInfo::default()
    };
    for offset in offsets(rng, 30) {
        let (all, objects) = (rng.u64(..1 << 16), rng.u64(..));
        gc.registers.push(GcRegisters {
            offset,
            objects: RegSet(all & objects),
            interiors: RegSet(all & !objects),
        });
    }
    let mut word = -rng.i32(0..3000);
    for _ in 0..rng.usize(..150) * rng.usize(..2) {
        word += rng.i32(1..40);
        let address = FrameAddress { base: FrameBase::FramePointer, offset: 8 * word };
        if rng.bool() {
            gc.untracked.push(UntrackedSlot { address, kind: kind(rng), pinned: rng.bool() });
        } else {
            gc.tracked.extend(ranges(rng, 7).into_iter().map(|live| SlotLifetime {
                address,
                kind: kind(rng),
                live,
            }));
        }
    }
    gc
}

#[test]
fn gc_information_gives_the_roots_at_every_offset() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..120 {
        let size = [rng.u32(2..600), 64, 256][rng.usize(..3)];
        let body =
            routine(RoutineKind::Body, 0..size, &[(1, FrameOp::SetFramePointer { offset: 0 })]);
        let method = method(vec![body], Vec::new(), random_tables(rng, size));
        let info = gc_info(&method, None);
        for offset in 0..size {
            let expected =
                method.gc.can_stop_at(offset).then(|| expected_roots(&method.gc, offset));
            assert_eq!(decoded_roots(&info, offset), expected, "at {offset} of {:?}", method.gc);
        }
    }
}

#[test]
fn unwind_codes_take_their_long_forms() {
    let info = |size, moves| {
        let pushes = [RBP, RBX].map(|reg| FrameOp::Push { regs: reg.into(), size: 8 });
        let prolog = [
            (1, pushes[0]),
            (2, pushes[1]),
            (9, FrameOp::Allocate { size }),
            (17, FrameOp::SetFramePointer { offset: size + 8 }),
        ];
        unwind_info(&routine(RoutineKind::Body, 0..40, &prolog), moves).to_vec()
    };
    assert_eq!(info(24, false), [1, 17, 3, 0, 9, 0x22, 2, 0x30, 1, 0x50]);
    assert_eq!(info(232, true), [1, 17, 5, 0xf5, 17, 3, 9, 1, 29, 0, 2, 0x30, 1, 0x50]);
    assert_eq!(
        info(0x8_0008, true),
        [1, 17, 8, 0xf5, 17, 11, 1, 0x80, 0, 0, 9, 0x11, 8, 0, 8, 0, 2, 0x30, 1, 0x50]
    );
}

#[test]
fn the_clauses_of_each_piece_of_a_try_block_stay_together() {
    let routines = [0..50, 50..60, 60..70].map(|code| routine(RoutineKind::Handler, code, &[]));
    let catch = |handler, shares_try| EhClause {
        kind: EhKind::Catch(Symbol(0)),
        protected: vec![4..9, 30..40],
        handler,
        shares_try,
    };
    let method =
        method(routines.to_vec(), vec![catch(1, false), catch(2, true)], GcInfo::default());
    let table: Vec<_> = clauses(&method, &[7, 8])
        .iter()
        .map(|it| {
            (it.try_start, it.handler_start, it.token_or_filter, it.flags == ClauseFlags::SAME_TRY)
        })
        .collect();
    assert_eq!(table, [(4, 50, 7, false), (4, 60, 8, true), (30, 50, 7, false), (30, 60, 8, true)]);
}
