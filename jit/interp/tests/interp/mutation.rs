//! Damaged programs end in an outcome, never in a panic or a hang.

use tatsu_cil::{Module, Table};
use tatsu_corelib::Outcome;
use tatsu_interp::Limits;

use crate::support::Program;

const MUTANTS_PER_PROGRAM: u64 = 2_000;

/// The position in the image of every byte of IL.
fn code_positions(image: &[u8]) -> Vec<usize> {
    let module = Module::from_bytes(image.to_vec()).unwrap();
    let bodies =
        module.tokens(Table::MethodDef).filter_map(|method| module.method_body(method).unwrap());
    let position = |byte: &u8| std::ptr::from_ref(byte).addr() - module.bytes().as_ptr().addr();
    bodies.flat_map(|body| body.il.iter().map(position)).collect()
}

#[test]
fn mutants_end_in_an_outcome() {
    let limits = Limits { steps: 20_000, call_depth: 200, heap_bytes: 1 << 20 };
    let (mut invalid, mut undefined, mut exited) = (0, 0, 0);
    insta::glob!("programs/*.il", |path| {
        let original = Program::open(path);
        let code = code_positions(&original.0);
        for seed in 0..MUTANTS_PER_PROGRAM {
            let (mut random, mut mutant) = (fastrand::Rng::with_seed(seed), original.clone());
            for _ in 0..random.usize(1..4) {
                // Anywhere after the first method includes exception clauses and metadata.
                let anywhere = random.usize(code[0]..mutant.0.len());
                let position =
                    if seed % 3 == 0 { anywhere } else { *random.choice(&code).unwrap() };
                let nearby = mutant.0[position].wrapping_add_signed(random.i8(-3..=3));
                mutant.0[position] = if random.bool() { random.u8(..) } else { nearby };
            }
            if Module::from_bytes(mutant.0.clone()).is_ok() {
                match mutant.run(if seed % 2 == 0 { 4 } else { 8 }, limits).0.outcome {
                    Outcome::Invalid(_) => invalid += 1,
                    Outcome::Undefined(_) => undefined += 1,
                    Outcome::Exited(_) => exited += 1,
                    _ => {}
                }
            }
        }
    });
    assert!(invalid > 0 && undefined > 0 && exited > 0, "{invalid}, {undefined}, {exited}");
}
