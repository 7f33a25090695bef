//! Runs a test program on every target: at both levels, and under stress with a moving heap.

use std::path::Path;

use tatsu_compiler::target::Target;
use tatsu_compiler::{JitOption, OptLevel, Options, StressMode};
use tatsu_corelib::Outcome;
use tatsu_machine::{EngineChoice, run};
use tatsu_runtime::{Program, Settings};

const BUDGET: u64 = 1_000_000_000;

pub fn settings(target: Target, level: OptLevel, modes: &[StressMode]) -> Settings {
    let mut options = Options::new(target, level);
    options.check = true;
    modes.iter().for_each(|&mode| options.apply(JitOption::StressMode(mode)));
    Settings { budget: Some(BUDGET), gc_stress: !modes.is_empty(), ..Settings::new(options) }
}

pub fn returns_100(program: &Program, settings: &Settings) -> Result<(), String> {
    let report = run(program, settings, EngineChoice::Auto).map_err(|error| error.to_string())?;
    match report.execution.outcome {
        Outcome::Exited(100) => Ok(()),
        outcome => Err(format!("{outcome}\nwith {settings:?}")),
    }
}

pub fn check(path: &Path) -> Result<(), String> {
    let program = Program::open(path).map_err(|error| error.to_string())?;
    let variants =
        [(OptLevel::Min, &[][..]), (OptLevel::Full, &[]), (OptLevel::Full, StressMode::ALL)];
    for target in Target::ALL {
        for (level, modes) in variants {
            returns_100(&program, &settings(target, level, modes))?;
        }
    }
    Ok(())
}
