//! Whole programs give the same result on every target and engine, at both levels, and under stress.
//!
//! Each `tests/programs/NAME.il` returns 100 and prints `NAME.out`, which came from .NET 10.

use std::fs;
use std::path::Path;

use tatsu_compiler::target::Target;
use tatsu_compiler::{JitOption, OptLevel, Options};
use tatsu_corelib::Outcome;
use tatsu_machine::{EngineChoice, Report, run, runs_natively};
use tatsu_runtime::{Program, Settings};

pub fn settings(target: Target, level: OptLevel) -> Settings {
    let mut options = Options::new(target, level);
    options.check = true;
    Settings { budget: Some(1_000_000_000), ..Settings::new(options) }
}

/// Every target on every engine that can run it.
pub fn machines() -> impl Iterator<Item = (Target, EngineChoice)> {
    let native = Target::ALL.into_iter().filter(|&target| runs_natively(target));
    let emulated = Target::ALL.into_iter().map(|target| (target, EngineChoice::Emulator));
    emulated.chain(native.map(|target| (target, EngineChoice::Native)))
}

fn variants(target: Target) -> Vec<Settings> {
    let plain = [OptLevel::Min, OptLevel::Full].map(|level| settings(target, level));
    let mut stressed = plain.clone().map(|plain| Settings { gc_stress: true, ..plain }).to_vec();
    for seed in 1..4 {
        let mut variant = stressed[1].clone();
        variant.options.apply(JitOption::StressSeed(seed));
        stressed.push(variant);
    }
    // Only a run without checks takes the helpers' fast paths.
    let mut fast = plain[1].clone();
    fast.options.check = false;
    plain.into_iter().chain(stressed).chain([fast]).collect()
}

#[test]
fn programs_print_what_dotnet_prints() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "il")) {
        let program = Program::open(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("out")).unwrap().replace('\r', "");
        for (target, engine) in machines() {
            for settings in variants(target) {
                let Report { execution, output, .. } = run(&program, &settings, engine).unwrap();
                let context = format!("{}, {engine:?}, {settings:?}", path.display());
                assert!(
                    execution.outcome == Outcome::Exited(100),
                    "{context}\n{}",
                    execution.outcome
                );
                assert_eq!(String::from_utf8_lossy(&output), expected, "{context}");
                assert!(execution.collections > 0 || !settings.gc_stress, "{context}");
            }
        }
    }
}
