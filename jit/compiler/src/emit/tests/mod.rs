//! Tests of the whole back end, with an emitter that only takes up room.

mod buffer;
mod checker;
mod frames;
mod random_lir;

use self::random_lir::random_function;
use super::{Backend, CodeBuffer, Emitter, InstContext, Label, LabelForm, Place, StackAddress};
use crate::ir::Type;
use crate::lir::Op;
use crate::output::FrameOp;
use crate::target::Target;
use crate::{OptLevel, Options, Stress};

/// A jump of two bytes, or of five, which holds its distance.
static JUMPS: [LabelForm; 2] = [
    LabelForm { size: 2, reach: -128..=127, encode: |_, _, distance, out| out[1] = distance as u8 },
    LabelForm {
        size: 5,
        reach: -40_000..=40_000,
        encode: |_, _, distance, out| out[1..].copy_from_slice(&distance.to_le_bytes()),
    },
];

struct Filler;

impl Filler {
    fn fill(code: &mut CodeBuffer, instructions: usize) {
        (0..instructions).for_each(|_| code.put(&[0; 3]));
    }
}

impl Emitter for Filler {
    fn frame_step(code: &mut CodeBuffer, _: FrameOp) {
        Filler::fill(code, 1);
    }

    fn probe_stack(code: &mut CodeBuffer, _: u32) {
        Filler::fill(code, 2);
    }

    fn zero_frame(code: &mut CodeBuffer, _: Target, _: StackAddress, _: u32) {
        Filler::fill(code, 2);
    }

    fn epilog(code: &mut CodeBuffer, steps: &[FrameOp], _: bool) {
        Filler::fill(code, steps.len() + 1);
    }

    fn copy(code: &mut CodeBuffer, _: Type, to: Place, from: Place) {
        Filler::fill(
            code,
            1 + usize::from(matches!((to, from), (Place::Stack(_), Place::Stack(_)))),
        );
    }

    fn jump(code: &mut CodeBuffer, label: Label) {
        code.label_use(label, &JUMPS, 0);
    }

    fn nop(code: &mut CodeBuffer) {
        Filler::fill(code, 1);
    }

    fn trap(code: &mut CodeBuffer) {
        Filler::fill(code, 1);
    }

    fn instruction(context: &mut InstContext<'_>) {
        let instructions = 1 + context.input_count() % 2;
        Filler::fill(context.code, instructions);
        if *context.op() == Op::Switch {
            context.edge_labels().iter().for_each(|&label| Filler::jump(context.code, label));
        }
    }
}

fn checked_options(target: Target) -> Options {
    let mut options = Options::new(target, OptLevel::Full);
    options.check = true;
    options
}

#[test]
fn random_functions_satisfy_the_checker() {
    let mut backend = Backend::default();
    let mut spills = 0;
    for seed in 0..3000 {
        let target = Target::ALL[seed as usize % Target::ALL.len()];
        let function = random_function(seed, target);
        for stress in [Stress::default(), Stress::from_seed(seed)] {
            let mut options = checked_options(target);
            (options.stress, options.fully_interruptible) = (stress, seed % 3 == 0);
            match backend.compile_with::<Filler>(&function, &options) {
                Ok(method) => spills += method.statistics.spills,
                Err(error) => panic!(
                    "{}\nseed {seed}, {options:?}: {error}",
                    backend.dump(&function, &options)
                ),
            }
        }
    }
    assert!(spills > 10_000, "the functions are too easy");
}
