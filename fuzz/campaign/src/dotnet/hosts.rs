//! Runs programs on .NET: in long-lived hosts, one for each setting, or alone in a fresh process.
//!
//! A host has one program at a time, so its death is pinned to that program and costs no other.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::ending::unhandled_class;
use super::process::{Process, Stop, Transcript};
use super::setting::RUNNER;
use super::{Setting, dialect};
use crate::error::about;
use crate::finding::copy_references;
use crate::verdict::{Doubt, Fault, Kind};
use crate::worker::{Bounds, Ending, Measures, Run};
use crate::{Case, Result, Setup};

/// A host never unloads a program, and each one that it holds slows its collections.
const PROGRAMS_PER_HOST: u32 = 400;

/// Settings that save a batch time, and that the JIT does not read.
const ECONOMIES: [(&str, &str); 3] =
    [("EnableWriteXorExecute", "0"), ("gcConcurrent", "0"), ("GCgen0size", "400000")];

const PROGRAM: &str = "program.dll";

#[derive(Default)]
pub(crate) struct Hosts {
    processes: Vec<(Setting, Process)>,
    runner: Option<TempDir>,
    /// The last program, in a folder with the libraries that it needs.
    staged: Option<(Arc<[u8]>, TempDir)>,
}

/// Puts the runner in `folder`.
pub(crate) fn write_runner(folder: &Path) -> Result<()> {
    let image = tatsu_cil::text::parse(include_str!("runner.il"))?.to_bytes()?;
    Ok(tatsu_cil::write_program(folder.join(RUNNER), &image)?)
}

pub(super) fn scratch_folder() -> Result<TempDir> {
    TempDir::with_prefix("tatsu-").map_err(about(&std::env::temp_dir()))
}

impl Hosts {
    /// Runs a program for which the interpreter did what `expected` says.
    pub fn run(
        &mut self,
        setup: &Setup,
        case: &Case,
        setting: &Setting,
        expected: &Run,
        bounds: Bounds,
    ) -> Result<Run> {
        // A finding may come from anywhere, so no executable or variable that it names is used.
        let mut given = setup.matrix.dotnet.iter();
        let Some(given) = given.find(|it| it.runtime.name == setting.runtime.name) else {
            let detail = format!("give --dotnet with a host of {}", setting.runtime.name);
            return Ok(doubtful(Doubt::new("runtime not given", detail)));
        };
        let setting = &given.in_mode(setting.mode);
        let transcript = self.in_batch(setup, case, setting, bounds)?;
        let has_exited = matches!(transcript.stop, Stop::Exited(status) if status.code().is_some());
        let is_right = |run: &Run| run.ending == expected.ending && run.output == expected.output;
        let mut run = transcript.into_run(expected);
        // `Environment.Exit` ends the runner before it has passed on the output. An exception that
        // the runner catches runs `finally` handlers that an unhandled one would not.
        let has_thrown =
            unhandled_class(&expected.ending).is_some() && run.ending == expected.ending;
        if !is_right(&run) && (has_exited || has_thrown) {
            run = self.alone(setup, case, setting, bounds)?.into_run(expected);
        }
        // An assertion is a fault whatever the program means.
        if is_right(&run)
            || matches!(run.ending, Ending::Fault(Fault { kind: Kind::CheckerFailure, .. }))
        {
            return Ok(run);
        }
        let doubt = dialect::doubt_about_run(&setting.runtime, &expected.measures)
            .or_else(|| dialect::doubt_about_code(&setting.runtime, case));
        Ok(doubt.map_or(run, doubtful))
    }

    pub(super) fn in_batch(
        &mut self,
        setup: &Setup,
        case: &Case,
        setting: &Setting,
        bounds: Bounds,
    ) -> Result<Transcript> {
        setup.check_interruption()?;
        let program = self.stage(case)?;
        let mut process = match self.processes.iter().position(|(known, _)| known == setting) {
            Some(index) => self.processes.swap_remove(index).1,
            None => {
                let how = if setting.is_paced() { "paced" } else { "batch" };
                let mut command = setting.runtime.command([&*self.runner()?, how.as_ref()]);
                command.envs(ECONOMIES.map(|(name, value)| (setting.full_name(name), value)));
                command.envs(setting.environment());
                Process::start(command)?
            }
        };
        let transcript = process.ask(program.as_os_str().as_bytes(), setup, bounds)?;
        if matches!(transcript.stop, Stop::Replied(_)) && process.requests < PROGRAMS_PER_HOST {
            self.processes.push((setting.clone(), process));
        }
        Ok(transcript)
    }

    /// Runs what [`Setting::shell_command`] does.
    pub(super) fn alone(
        &mut self,
        setup: &Setup,
        case: &Case,
        setting: &Setting,
        bounds: Bounds,
    ) -> Result<Transcript> {
        let program = self.stage(case)?;
        tatsu_cil::write_program(&program, &case.image)?;
        let runner = setting.is_paced().then(|| self.runner()).transpose()?;
        let mut command = setting.runtime.command(runner.iter().chain([&program]).map(|it| &**it));
        command.envs(setting.environment());
        Process::run(command, setup, bounds)
    }

    /// Ends the host of a setting, which wrong code may have damaged.
    pub(super) fn retire(&mut self, setting: &Setting) {
        self.processes.retain(|(known, _)| known != setting);
    }

    fn runner(&mut self) -> Result<PathBuf> {
        let folder = match self.runner.take() {
            Some(folder) => folder,
            None => scratch_folder().and_then(|it| write_runner(it.path()).map(|()| it))?,
        };
        Ok(self.runner.insert(folder).path().join(RUNNER))
    }

    fn stage(&mut self, case: &Case) -> Result<PathBuf> {
        let folder = match self.staged.take() {
            Some((image, folder)) if Arc::ptr_eq(&image, &case.image) => folder,
            _ => {
                let folder = scratch_folder()?;
                let path = folder.path();
                std::fs::write(path.join(PROGRAM), &case.image).map_err(about(path))?;
                copy_references(case, path)?;
                folder
            }
        };
        Ok(self.staged.insert((case.image.clone(), folder)).1.path().join(PROGRAM))
    }
}

fn doubtful(doubt: Doubt) -> Run {
    let (output, errors) = Default::default();
    Run { ending: Ending::Doubt(doubt), output, errors, measures: Measures::default() }
}
