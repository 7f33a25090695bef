//! The checker notices when the tables are wrong.

use super::random_lir::random_function;
use super::{Filler, checked_options};
use crate::emit::{Backend, driver};
use crate::output::{CompiledMethod, FrameOp};
use crate::target::{RegSet, Target};

/// Of the random methods that `damage` changes, the share that the checker rejects.
fn share_rejected(damage: impl Fn(&mut CompiledMethod)) -> f32 {
    let Backend { mut allocator, mut frame, mut buffers, .. } = Backend::default();
    let options = checked_options(Target::LinuxX64);
    let (mut damaged, mut rejected) = (0, 0);
    for seed in 0..100 {
        let function = random_function(seed, options.target);
        let allocation = allocator.allocate(&function, &options);
        frame.lay_out(&function, allocation, &options).unwrap();
        let (intact, landmarks) =
            driver::emit::<Filler>(&mut buffers, &function, allocation, &frame, &options).unwrap();
        let mut method = intact.clone();
        damage(&mut method);
        if method != intact {
            damaged += 1;
            rejected += u32::from(
                allocator.check(&function, &frame, &method, &landmarks.unwrap()).is_err(),
            );
        }
    }
    assert!(damaged > 30);
    rejected as f32 / damaged as f32
}

// Not all damage matters: a reference may also be in a second place that is reported.

#[test]
fn an_omitted_register_is_noticed() {
    let omit = |method: &mut CompiledMethod| {
        method.gc.registers.iter_mut().for_each(|entry| entry.objects = RegSet::EMPTY)
    };
    assert!(share_rejected(omit) > 0.9);
}

#[test]
fn an_omitted_slot_is_noticed() {
    assert!(share_rejected(|method| method.gc.tracked.clear()) > 0.9);
}

#[test]
fn a_slot_that_is_reported_too_long_is_noticed() {
    let lengthen = |method: &mut CompiledMethod| {
        method.gc.tracked.iter_mut().for_each(|slot| slot.live.end = u32::MAX)
    };
    assert!(share_rejected(lengthen) > 0.8);
}

#[test]
fn an_interior_pointer_reported_as_an_object_is_noticed() {
    let confuse = |method: &mut CompiledMethod| {
        for entry in &mut method.gc.registers {
            entry.objects |= std::mem::take(&mut entry.interiors);
        }
    };
    assert!(share_rejected(confuse) > 0.9);
}

#[test]
fn a_register_that_the_prolog_does_not_save_is_noticed() {
    let callee_saved = Target::LinuxX64.registers().callee_saved;
    let saves = |op| matches!(op, FrameOp::Push { regs, .. } if regs.intersects(callee_saved));
    assert!(share_rejected(|method| method.routines[0].steps.retain(|step| !saves(step.op))) > 0.9);
}
