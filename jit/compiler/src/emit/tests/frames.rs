//! Frames of random shapes keep their variables apart, and unwind to where they started.

use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;

use super::random_lir::random_function;
use super::{Filler, checked_options};
use crate::emit::{Backend, StackAddress};
use crate::ir::{Layout, Scalar, ValueType};
use crate::lir::{Function, SlotData};
use crate::output::{FrameOp, Routine};
use crate::target::{Isa, Reg, Target};
use crate::{CompileError, Stress};

/// The stack pointer before the call.
const TOP: u64 = 1 << 30;

fn add_random_slots(function: &mut Function, rng: &mut Rng) {
    for _ in 0..rng.usize(..8) {
        let ty = match rng.usize(..6) {
            0 => ValueType::Struct(Arc::new(Layout::opaque(rng.u32(1..40), 1))),
            1 => ValueType::Struct(Arc::new(Layout::opaque(8 * rng.u32(1..700), 8))),
            other => {
                ValueType::Scalar([Scalar::U8, Scalar::I32, Scalar::F64, Scalar::Ref][other - 2])
            }
        };
        function.slots.push(SlotData { ty, pinned: false, zeroed: rng.bool(), incoming: None });
    }
    function.outgoing_size = if function.has_calls { 4 * rng.u32(..20) } else { 0 };
    function.has_stack_alloc = rng.u8(..4) == 0;
}

/// The machine after a prolog.
struct Entered {
    stack_pointer: u64,
    frame_pointer: u64,
    saved: Vec<(Reg, Range<u64>)>,
}

fn run_prolog(routine: &Routine, target: Target) -> Entered {
    let word = u64::from(target.pointer_size());
    let mut stack_pointer = TOP - if target.isa() == Isa::X64 { 8 } else { 0 };
    let (mut frame_pointer, mut saved) = (0, Vec::new());
    for step in &routine.steps {
        match step.op {
            FrameOp::Push { regs, size } => {
                stack_pointer -= u64::from(size);
                let addresses = (stack_pointer..).step_by(word as usize);
                saved.extend(regs.iter().zip(addresses.map(|address| address..address + word)));
            }
            FrameOp::Allocate { size } => stack_pointer -= u64::from(size),
            FrameOp::SaveVector { reg, offset } => {
                let address = stack_pointer + u64::from(offset);
                assert_eq!(address % 16, 0);
                saved.push((reg, address..address + 16));
            }
            FrameOp::SetFramePointer { offset } => {
                if target.isa() == Isa::X64 {
                    assert!(offset % 16 == 0 && (target != Target::WinX64 || offset <= 240));
                }
                frame_pointer = stack_pointer + u64::from(offset);
            }
        }
    }
    Entered { stack_pointer, frame_pointer, saved }
}

#[test]
fn random_frames_are_consistent() {
    let mut backend = Backend::default();
    for seed in 0..1000 {
        let target = Target::ALL[seed as usize % Target::ALL.len()];
        let mut function = random_function(seed, target);
        add_random_slots(&mut function, &mut Rng::with_seed(seed));
        let mut options = checked_options(target);
        options.stress = if seed % 2 == 0 { Stress::from_seed(seed) } else { Stress::default() };
        let method = backend.compile_with::<Filler>(&function, &options).unwrap();

        for (index, routine) in method.routines.iter().enumerate() {
            let entered = run_prolog(routine, target);
            if function.has_calls {
                assert_eq!(entered.stack_pointer % u64::from(target.stack_alignment()), 0);
            }
            let allocated = if index == 0 && function.has_stack_alloc { 64 } else { 0 };
            let unwound =
                routine.unwind(target, entered.stack_pointer - allocated, entered.frame_pointer);
            assert_eq!(unwound.stack_pointer, TOP);
            for (reg, place) in entered.saved {
                let is_link = Some(reg) == target.registers().link;
                assert!(if is_link {
                    unwound.return_address == Some(place.start)
                } else {
                    unwound.saved.contains(&(reg, place.start))
                });
            }
        }

        let Entered { stack_pointer, frame_pointer, saved } =
            run_prolog(&method.routines[0], target);
        let frame = &backend.frame;
        let extent = |start: StackAddress, size: u32| {
            let start = frame.describe(start).resolve(stack_pointer, frame_pointer);
            start..start + u64::from(size)
        };
        assert_eq!(extent(frame.incoming(), 0).start, TOP);
        let mut parts: Vec<_> = saved.into_iter().map(|(_, place)| place).collect();
        parts.push(stack_pointer..stack_pointer + u64::from(function.outgoing_size));
        for (slot, data) in function.slots.iter() {
            let place = extent(frame.slot(slot), data.ty.size(target.pointer_size()));
            assert_eq!(place.start % u64::from(data.ty.align(target.pointer_size())), 0);
            if data.zeroed || !data.ty.gc_fields().is_empty() {
                let zeroed = frame.zeroed().map(|(start, size)| extent(start, size)).unwrap();
                assert!(zeroed.start <= place.start && place.end <= zeroed.end);
            }
            parts.push(place);
        }
        let spill_slots = &backend.allocator.allocate(&function, &options).spill_slots;
        parts.extend(
            spill_slots.iter().map(|(slot, &size)| extent(frame.spill_slot(slot), size.into())),
        );
        parts.sort_by_key(|part| (part.start, part.end));
        assert!(parts.is_sorted_by(|lower, upper| lower.end <= upper.start), "{parts:x?}");
        assert!(parts[0].start == stack_pointer && parts[parts.len() - 1].end <= TOP);
    }
}

#[test]
fn an_oversized_frame_is_an_error() {
    let mut function = random_function(0, Target::LinuxX64);
    let ty = ValueType::Struct(Arc::new(Layout::opaque(u32::MAX, 1)));
    function.slots.push(SlotData { ty, pinned: false, zeroed: false, incoming: None });
    let result =
        Backend::default().compile_with::<Filler>(&function, &checked_options(Target::LinuxX64));
    assert!(matches!(result, Err(CompileError::Unsupported { .. })));
}
