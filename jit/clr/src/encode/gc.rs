//! CoreCLR's GC information, version 4.
//!
//! After a header comes a table of the places that ever hold references. Then either each
//! safepoint has a bit for each place, or the interruptible code is cut into chunks of 64 bytes,
//! each with its final state and the offsets at which that changed.

use std::cmp::Reverse;
use std::ops::Range;

use tatsu_compiler::output::{CompiledMethod, FrameAddress, FrameBase, FrameOp, GcInfo, GcKind};
use tatsu_compiler::target::RegSet;

use super::bits::Bits;
use crate::interface::ContextKind;

/// The bits in a digit of each variable-length number.
mod base {
    pub const CODE_LENGTH: u32 = 8;
    pub const PROLOG_SIZE: u32 = 5;
    pub const FRAME_REGISTER: u32 = 3;
    pub const OUTGOING_SIZE: u32 = 3;
    pub const SAFEPOINT_COUNT: u32 = 2;
    pub const RANGE_COUNT: u32 = 1;
    pub const RANGE: u32 = 6;
    pub const REGISTER_COUNT: u32 = 2;
    pub const TRACKED_COUNT: u32 = 2;
    pub const UNTRACKED_COUNT: u32 = 1;
    pub const REGISTER: u32 = 3;
    pub const REGISTER_STEP: u32 = 2;
    pub const STACK_SLOT: u32 = 6;
    pub const STACK_SLOT_STEP: u32 = 4;
    pub const POINTER_SIZE: u32 = 3;
}

const CHUNK_BITS: u32 = 6;
const INTERIOR: u8 = 1;
const PINNED: u8 = 2;

/// A word of the frame. Those with flags sort first, since the table has no flags after the
/// first slot without any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StackSlot {
    flags: Reverse<u8>,
    word: i32,
    from_frame_pointer: bool,
}

impl StackSlot {
    fn new(address: FrameAddress, kind: GcKind, pinned: bool) -> StackSlot {
        let flags = (u8::from(kind == GcKind::Interior) * INTERIOR) | (u8::from(pinned) * PINNED);
        StackSlot {
            flags: Reverse(flags),
            word: address.offset >> 3,
            from_frame_pointer: address.base == FrameBase::FramePointer,
        }
    }
}

/// The places whose liveness changes, numbered in the order of the fields.
struct Places {
    interiors: RegSet,
    objects: RegSet,
    slots: Vec<StackSlot>,
}

/// At an offset, the place with this number starts or stops holding a reference.
type Toggle = (u32, u32);

impl Places {
    fn of(gc: &GcInfo) -> Places {
        let (mut interiors, mut objects) = (RegSet::EMPTY, RegSet::EMPTY);
        for entry in &gc.registers {
            (interiors, objects) = (interiors | entry.interiors, objects | entry.objects);
        }
        let slots =
            sorted(gc.tracked.iter().map(|slot| StackSlot::new(slot.address, slot.kind, false)));
        Places { interiors, objects, slots }
    }

    fn register_count(&self) -> u32 {
        self.interiors.len() + self.objects.len()
    }

    fn len(&self) -> usize {
        self.register_count() as usize + self.slots.len()
    }

    /// In order of offset.
    fn toggles(&self, gc: &GcInfo) -> Vec<Toggle> {
        let mut toggles = Vec::with_capacity(2 * (gc.registers.len() + gc.tracked.len()));
        let mut before = [RegSet::EMPTY; 2];
        for entry in &gc.registers {
            let now = [entry.interiors, entry.objects];
            for (kind, (all, first)) in
                [(self.interiors, 0), (self.objects, self.interiors.len())].into_iter().enumerate()
            {
                for reg in RegSet(before[kind].0 ^ now[kind].0).iter() {
                    let lower = all.0 & ((1 << reg.index()) - 1);
                    toggles.push((entry.offset, first + lower.count_ones()));
                }
            }
            before = now;
        }
        for lifetime in &gc.tracked {
            let slot = StackSlot::new(lifetime.address, lifetime.kind, false);
            let number =
                self.register_count() + self.slots.partition_point(|&other| other < slot) as u32;
            toggles.extend([(lifetime.live.start, number), (lifetime.live.end, number)]);
        }
        toggles.sort_by_key(|&(offset, _)| offset);
        toggles
    }
}

fn sorted(slots: impl Iterator<Item = StackSlot>) -> Vec<StackSlot> {
    let mut slots: Vec<_> = slots.collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

/// `context` says what [`GcInfo::context`] holds.
pub fn gc_info(method: &CompiledMethod, context: Option<ContextKind>) -> Vec<u8> {
    let gc = &method.gc;
    let mut bits = Bits::default();
    let (safepoints, ranges) = if gc.interruptible {
        (&[][..], interruptible_ranges(method))
    } else {
        (&gc.safepoints[..], Vec::new())
    };
    write_header(&mut bits, method, context);
    bits.unsigned(safepoints.len() as u32, base::SAFEPOINT_COUNT);
    bits.unsigned(ranges.len() as u32, base::RANGE_COUNT);
    let offset_bits = method.code_size.next_power_of_two().ilog2();
    safepoints.iter().for_each(|&offset| bits.push(offset.into(), offset_bits));
    let mut end = 0;
    for range in &ranges {
        bits.unsigned(range.start - end, base::RANGE);
        bits.unsigned(range.end - range.start - 1, base::RANGE);
        end = range.end;
    }

    let places = Places::of(gc);
    write_places(&mut bits, &places, gc);
    if places.len() > 0 && gc.interruptible {
        write_chunks(&mut bits, places.len(), places.toggles(gc), &ranges);
    } else if places.len() > 0 {
        write_safepoints(&mut bits, places.len(), &places.toggles(gc), safepoints);
    }
    bits.into_bytes()
}

fn interruptible_ranges(method: &CompiledMethod) -> Vec<Range<u32>> {
    let gaps = &method.gc.uninterruptible;
    let starts = [0].into_iter().chain(gaps.iter().map(|gap| gap.end));
    let ends = gaps.iter().map(|gap| gap.start).chain([method.code_size]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|range| !range.is_empty()).collect()
}

fn write_header(bits: &mut Bits, method: &CompiledMethod, context: Option<ContextKind>) {
    const LONG_FORM: u64 = 1;
    const CONTEXT_SHIFT: u32 = 5;
    const HAS_FRAME_POINTER: u64 = 1 << 7;
    /// A running handler's frame stands for its parent's.
    const REPORTS_ONLY_LEAF: u64 = 1 << 8;

    let body = &method.routines[0];
    let has_frame_pointer =
        body.steps.iter().any(|step| matches!(step.op, FrameOp::SetFramePointer { .. }));
    let context_code = match method.gc.context.and(context) {
        None => 0,
        Some(ContextKind::CLASS) => 1,
        Some(ContextKind::METHOD) => 2,
        Some(_) => 3,
    };
    let flags = LONG_FORM
        | context_code << CONTEXT_SHIFT
        | (u64::from(has_frame_pointer) * HAS_FRAME_POINTER)
        | (u64::from(method.routines.len() > 1) * REPORTS_ONLY_LEAF);
    bits.push(flags, 11);
    bits.unsigned(method.code_size, base::CODE_LENGTH);
    if let Some(slot) = method.gc.context {
        bits.unsigned(body.prolog_size() - 1, base::PROLOG_SIZE);
        bits.signed(slot.offset >> 3, base::STACK_SLOT);
    }
    if has_frame_pointer {
        // Zero stands for rbp.
        bits.unsigned(0, base::FRAME_REGISTER);
    }
    // No slot lies among the outgoing arguments, so the runtime need not know their size.
    bits.unsigned(0, base::OUTGOING_SIZE);
}

fn write_places(bits: &mut Bits, places: &Places, gc: &GcInfo) {
    let untracked = sorted(
        gc.untracked.iter().map(|slot| StackSlot::new(slot.address, slot.kind, slot.pinned)),
    );
    bits.flag(places.register_count() > 0);
    if places.register_count() > 0 {
        bits.unsigned(places.register_count(), base::REGISTER_COUNT);
    }
    let has_slots = places.slots.len() + untracked.len() > 0;
    bits.flag(has_slots);
    if has_slots {
        bits.unsigned(places.slots.len() as u32, base::TRACKED_COUNT);
        bits.unsigned(untracked.len() as u32, base::UNTRACKED_COUNT);
    }

    for reg in places.interiors.iter() {
        bits.unsigned(reg.number().into(), base::REGISTER);
        bits.push(INTERIOR.into(), 2);
    }
    let mut previous = None;
    for number in places.objects.iter().map(|reg| u32::from(reg.number())) {
        match previous.replace(number) {
            Some(previous) => bits.unsigned(number - previous - 1, base::REGISTER_STEP),
            None => {
                bits.unsigned(number, base::REGISTER);
                bits.push(0, 2);
            }
        }
    }
    write_slots(bits, &places.slots);
    write_slots(bits, &untracked);
}

fn write_slots(bits: &mut Bits, slots: &[StackSlot]) {
    let mut previous = None;
    for slot in slots {
        bits.push(if slot.from_frame_pointer { 2 } else { 1 }, 2);
        match previous.replace(slot) {
            Some(&StackSlot { flags: Reverse(0), word, .. }) => {
                bits.unsigned(slot.word.abs_diff(word), base::STACK_SLOT_STEP)
            }
            _ => {
                bits.signed(slot.word, base::STACK_SLOT);
                bits.push(slot.flags.0.into(), 2);
            }
        }
    }
}

fn bit(place: u32) -> (usize, u64) {
    (place as usize / 64, 1 << (place % 64))
}

fn write_safepoints(bits: &mut Bits, places: usize, toggles: &[Toggle], safepoints: &[u32]) {
    // The states are written in place, and not shared through pointers.
    bits.flag(false);
    let mut live = vec![0; places.div_ceil(64)];
    let mut toggles = toggles.iter().peekable();
    for &safepoint in safepoints {
        while let Some(&(_, place)) = toggles.next_if(|&&(offset, _)| offset <= safepoint) {
            let (word, mask) = bit(place);
            live[word] ^= mask;
        }
        bits.extend(&live, places);
    }
}

/// Has offsets count only interruptible bytes, and gives the number of those.
fn close_gaps(toggles: &mut Vec<Toggle>, ranges: &[Range<u32>]) -> u32 {
    let (mut next, mut passed) = (0, 0);
    for range in ranges {
        while let Some((offset, _)) =
            toggles.get_mut(next).filter(|(offset, _)| *offset < range.end)
        {
            *offset = passed + offset.saturating_sub(range.start);
            next += 1;
        }
        passed += range.end - range.start;
    }
    toggles.truncate(next);
    passed
}

fn write_chunks(bits: &mut Bits, places: usize, mut toggles: Vec<Toggle>, ranges: &[Range<u32>]) {
    let length = close_gaps(&mut toggles, ranges);
    // A chunk without changes has no pointer, and takes the final state of the one before.
    let mut pointers = vec![0; length.div_ceil(1 << CHUNK_BITS) as usize];
    let mut chunks = Bits::default();
    let (mut live, mut involved) = (vec![0; places.div_ceil(64)], Vec::new());
    for toggles in toggles.chunk_by_mut(|a, b| a.0 >> CHUNK_BITS == b.0 >> CHUNK_BITS) {
        pointers[(toggles[0].0 >> CHUNK_BITS) as usize] = chunks.len() as u64 + 1;
        involved.clone_from(&live);
        for &(_, place) in &*toggles {
            let (word, mask) = bit(place);
            live[word] ^= mask;
            involved[word] |= mask;
        }
        // The set is a plain one, without run lengths.
        chunks.flag(false);
        chunks.extend(&involved, places);
        for (word, mask) in members(&involved).map(bit) {
            chunks.flag(live[word] & mask != 0);
        }
        toggles.sort_unstable_by_key(|&(offset, place)| (place, offset));
        let mut toggles = toggles.iter().peekable();
        for place in members(&involved) {
            while let Some(&(offset, _)) = toggles.next_if(|&&(_, other)| other == place) {
                let within = u64::from(offset % (1 << CHUNK_BITS));
                if within != 0 {
                    chunks.push(1 | within << 1, 1 + CHUNK_BITS);
                }
            }
            chunks.flag(false);
        }
    }
    let pointer_bits =
        pointers.iter().max().map_or(0, |largest| u64::BITS - largest.leading_zeros());
    bits.unsigned(pointer_bits, base::POINTER_SIZE);
    pointers.iter().for_each(|&pointer| bits.push(pointer, pointer_bits));
    bits.append_aligned(&chunks);
}

fn members(set: &[u64]) -> impl Iterator<Item = u32> {
    set.iter().zip((0..).step_by(64)).flat_map(|(&word, first)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| first + rest.trailing_zeros())
    })
}
