//! Turns a fixed finding into a regression test: CIL text, headed by how to run it and what it prints.

use std::path::{Path, PathBuf};

use tatsu_cil::model::Assembly;
use tatsu_report::one_line;

use crate::baseline::Replay;
use crate::error::about;
use crate::worker::Worker;
use crate::{Case, Finding, Result, Setup};

/// Writes the finding in `folder` to `corpus`, as `name` or else under its own, and gives the file.
pub fn promote(setup: &Setup, folder: &Path, corpus: &Path, name: Option<&str>) -> Result<PathBuf> {
    let finding = Finding::read(folder)?;
    let (evidence, program) = finding.best(folder);
    if evidence.configuration.dotnet.is_some() {
        return Err(about(folder)("this is a fault of .NET, which Tatsu's tests cannot replay"));
    }
    let path = corpus.join(format!("{}.il", name.map_or(finding.name(), str::to_owned)));
    if path.exists() {
        return Err(about(&path)("it exists already; choose another --name"));
    }
    let require_agreement = |replay| match replay {
        Replay::Agrees => Ok(()),
        Replay::Fails(_) => Err(about(folder)("it still fails; fix the fault, and build again")),
        Replay::Inconclusive(it) => Err(about(folder)(format!("{}: {}", it.reason, it.detail))),
    };
    let mut worker = Worker::new(setup);
    require_agreement(worker.replay_finding(folder)?)?;

    // What is tested is the text, with no other assembly beside it.
    let text = tatsu_cil::text::print(&Assembly::load(&tatsu_cil::open_program(&program)?)?)?;
    let image = tatsu_cil::text::parse(&text)?.to_bytes()?.into();
    let case = Case { image, folder: None, ..Case::open(&program)? };
    require_agreement(worker.replay(&case)?)?;
    let output = worker.interpret(&case, evidence.configuration.target, setup.budget)?.output;

    let header = format!(
        "// {}\n// {}\n//! run: {}\n//! prints: {}\n\n",
        one_line(&finding.cause),
        one_line(evidence.fault.headline()),
        evidence.arguments(false).join(" "),
        serde_json::Value::from(output),
    );
    tatsu_report::write_atomically(&path, header + &text).map_err(about(&path))?;
    Ok(path)
}
