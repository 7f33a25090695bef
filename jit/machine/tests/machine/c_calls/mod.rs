//! Calls clang's code from compiled code, and the reverse, under the emulator.
//!
//! Callers and callees share one classifier, so only another compiler can show a wrong rule. Each
//! caller reads its arguments from a buffer, and each callee writes them to the buffer's second
//! half; results go the other way. Values are stored at their own width, so the one difference
//! that static methods have from C, who extends a small integer, does not show.
//!
//! `C_CALL_SEEDS=N` checks more than the usual sample.

mod c;
mod cil;
mod signature;

use tatsu_cil::{Module, text};
use tatsu_compiler::target::Target;
use tatsu_compiler::{Compiler, OptLevel};
use tatsu_corelib::{Outcome, Stream};
use tatsu_machine::Emulator;
use tatsu_runtime::machine::{Engine, Region};
use tatsu_runtime::{Observer, Program, execute};
use tatsu_types::Assembly;

use crate::programs::settings;
use signature::Signatures;

/// Where the second half of the buffer starts.
const RECEIVED: usize = 1280;
const SIGNATURES_PER_SEED: usize = 60;

struct Silent;

impl Observer for Silent {
    fn output(&mut self, _: Stream, _: &[u8]) {}
}

fn check(signatures: &Signatures, target: Target) -> Result<(), String> {
    let c_source = c::source(signatures);
    let (code, offsets) = c::compile(&c_source, target);
    let mut emulator = Emulator::new(target.isa()).unwrap();
    // The runtime fills this region from the other end.
    let start = (emulator.memory().range(Region::CODE).end - code.len() as u64) & !0xfff;
    emulator.memory().write(start, &code).unwrap();
    let source = cil::source(signatures, |name| start + offsets[&name]);
    let image = text::parse(&source).unwrap().to_bytes().unwrap();
    let program = Program::new(Assembly::new(Module::from_bytes(image).unwrap(), "calls"), None);
    for level in [OptLevel::Min, OptLevel::Full] {
        let (settings, compiler) = (settings(target, level), &mut Compiler::new());
        match execute(&program, &settings, &mut emulator, compiler, &mut Silent).outcome {
            Outcome::Exited(-1) => {}
            Outcome::Exited(number) => {
                let heading =
                    c_source.lines().find(|line| line.contains(&format!(" callee{number}(")));
                return Err(format!("{target}, {level:?}: {}", heading.unwrap()));
            }
            outcome => return Err(format!("{target}, {level:?}: {outcome}")),
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs clang"]
fn values_cross_between_compiled_code_and_c() {
    let seeds = std::env::var("C_CALL_SEEDS").map_or(2, |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for seed in 0..seeds {
        let signatures = Signatures::random(seed, SIGNATURES_PER_SEED);
        let causes = Target::ALL.into_iter().filter_map(|target| check(&signatures, target).err());
        failures.extend(causes.map(|cause| format!("seed {seed}, {cause}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
