//! Programs from a coverage-guided fuzzer's bytes: eight for a seed, and then the generator's choices.
//!
//! The seed picks the target and the stress modes, so that a mutation of the program keeps both.

use std::path::Path;
use std::time::Duration;

use tatsu_cil::Module;
use tatsu_compiler::target::Target;
use tatsu_generator::{Features, Settings};
use tatsu_runtime::Program;
use tatsu_types::Assembly;

use crate::check::machine_steps;
use crate::error::about;
use crate::verdict::Verdict;
use crate::worker::{Bounds, answer};
use crate::{Case, Configuration, Error, Matrix, Result};

/// The interpreter's steps. Generated programs need a hundredth of this.
const BUDGET: u64 = 10_000_000;

impl Case {
    fn of_choices(name: &str, input: &[u8]) -> Result<Case> {
        let (seed, choices) = input.split_first_chunk().unwrap_or((&[0; 8], input));
        let settings = Settings { features: Features::ALL, ..Settings::default() };
        let program = tatsu_generator::from_bytes(choices, &settings);
        let image = program.lower("guided")?.assembly.to_bytes()?;
        Ok(Case { seed: u64::from_le_bytes(*seed), ..Case::of_image(name, image) })
    }

    /// Reads an input that libFuzzer saved.
    pub(crate) fn open_artifact(path: &Path) -> Result<Case> {
        Case::of_choices(&path.display().to_string(), &std::fs::read(path).map_err(about(path))?)
    }
}

/// Checks the program of `input` on one target at every level, within this process, and
/// describes the first fault.
pub fn check_choices(input: &[u8]) -> Result<Option<String>> {
    let case = Case::of_choices("input", input)?;
    let target = Target::ALL[(case.seed % Target::ALL.len() as u64) as usize];
    let program =
        Program::new(Assembly::new(Module::from_bytes(case.image.to_vec())?, "input"), None);
    let run = |configuration: &Configuration, steps| {
        let (cpu_time, output_bytes) = (Duration::MAX, usize::MAX);
        let bounds = Bounds { steps, call_depth: None, cpu_time, output_bytes };
        answer(&program, configuration, bounds).map_err(Error::Worker)
    };
    let expected = run(&Configuration::oracle(target), BUDGET)?;
    match Verdict::of_oracle(&expected) {
        Verdict::Agreement => {}
        Verdict::Inconclusive(_) => return Ok(None),
        Verdict::Fault(fault) => return Ok(Some(fault.description)),
    }
    for configuration in
        (Matrix { targets: vec![target], ..Matrix::default() }).configurations(case.seed)
    {
        let actual = run(&configuration, machine_steps(&expected))?;
        if let Verdict::Fault(fault) = Verdict::of(&actual, &expected) {
            let (kind, name) = (fault.kind.name(), configuration.name());
            return Ok(Some(format!("{kind} in {name}: {}", fault.description)));
        }
    }
    Ok(None)
}
