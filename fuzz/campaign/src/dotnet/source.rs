//! Gives a small failing program as C#, and checks with an SDK, if there is one, that it still fails.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tatsu_cil::model::Assembly;

use super::Setting;
use super::hosts::scratch_folder;
use super::process::Process;
use crate::check::Failure;
use crate::error::about;
use crate::input::entries_of;
use crate::verdict::Verdict;
use crate::worker::{Bounds, Worker};
use crate::{Case, Kind, Result};

const COMPILATION: Bounds =
    Bounds { steps: 0, call_depth: None, cpu_time: Duration::from_secs(60), output_bytes: 1 << 20 };

/// The runtime's own assemblies serve as references, so that the result runs on it, however old.
const REFERENCES: [&str; 5] = [
    "System.Private.CoreLib.dll",
    "System.Runtime.dll",
    "System.Runtime.Extensions.dll",
    "System.Threading.dll",
    "System.Console.dll",
];

impl Worker<'_> {
    /// `None` if C# cannot say the same, or what the C# compiler makes of it does not fail.
    pub(super) fn failing_source(
        &mut self,
        assembly: &Assembly,
        failure: &Failure,
    ) -> Result<Option<String>> {
        let (Ok(source), Some(setting)) =
            (tatsu_csharp::translate(assembly), &failure.configuration.dotnet)
        else {
            return Ok(None);
        };
        let Some(compiler) = find_compiler(&self.setup.matrix.dotnet) else {
            let note = "No .NET SDK was found, so it is not known whether this source fails too.";
            return Ok(Some(with_header(&source, setting, failure, note)));
        };
        let Some(case) = self.compile(compiler, &source, &setting.runtime.folder)? else {
            return Ok(None);
        };
        // The source must mean the same, and .NET must get it wrong in the same way.
        let expected = self.interpret(&case, failure.configuration.target, self.setup.budget)?;
        if Verdict::of(&expected, &failure.expected) != Verdict::Agreement {
            return Ok(None);
        }
        let shown = self.fault_alone(&case, setting, &expected)?;
        let is_refusal = failure.fault.kind == Kind::CompilerRefusal;
        let shown =
            shown.filter(|(fault, _)| is_refusal || fault.signature == failure.fault.signature);
        Ok(shown.map(|(fault, actual)| {
            let note = "It fails when compiled with -optimize+ -unsafe.";
            with_header(&source, setting, &Failure { fault, actual, ..failure.clone() }, note)
        }))
    }

    fn compile(&self, mut compiler: Command, source: &str, runtime: &Path) -> Result<Option<Case>> {
        let folder = scratch_folder()?;
        let [input, output] = ["program.cs", "program.dll"].map(|name| folder.path().join(name));
        fs::write(&input, source).map_err(about(&input))?;
        compiler.current_dir(folder.path()).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        compiler.args(["-nologo", "-noconfig", "-nostdlib", "-optimize+", "-unsafe", "-warn:0"]);
        let references = REFERENCES.iter().map(|name| runtime.join(name)).filter(|it| it.is_file());
        compiler.args(references.map(|path| format!("-r:\"{}\"", path.display())));
        compiler.args(["-out:program.dll", "program.cs"]);
        Process::run(compiler, self.setup, COMPILATION)?;
        Ok(fs::read(output).ok().map(|image| Case::of_image("the C# program", image)))
    }
}

/// The newest C# compiler beside any of the hosts, or beside the `dotnet` on `PATH`.
fn find_compiler(settings: &[Setting]) -> Option<Command> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let on_path = std::env::split_paths(&search).map(|folder| folder.join("dotnet"));
    let hosts = settings.iter().map(|setting| setting.runtime.host.clone()).chain(on_path);
    let compilers_of = |host: PathBuf| {
        let sdks = entries_of(&host.with_file_name("sdk")).unwrap_or_default();
        sdks.into_iter().filter_map(move |sdk| {
            let major: u32 = sdk.file_name()?.to_str()?.split('.').next()?.parse().ok()?;
            let compiler = Some(sdk.join("Roslyn/bincore/csc.dll")).filter(|it| it.is_file())?;
            Some((major, compiler, host.clone()))
        })
    };
    let newest = hosts.filter_map(|it| it.canonicalize().ok()).flat_map(compilers_of).max();
    let (_, compiler, host) = newest.filter(|(major, ..)| *major >= tatsu_csharp::OLDEST_SDK)?;
    let mut command = Command::new(host);
    command.arg(compiler);
    Some(command)
}

fn with_header(source: &str, setting: &Setting, failure: &Failure, note: &str) -> String {
    let settings = setting.environment().into_iter().map(|(name, value)| format!("{name}={value}"));
    let header = format!(
        "{} with {}\n{}: {}\n{note}",
        setting.runtime.name,
        settings.collect::<Vec<_>>().join(" "),
        failure.fault.kind.name(),
        failure.fault.headline(),
    );
    // C# ends a comment at more characters than Rust ends a line.
    let lines = header.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    lines.map(|line| format!("// {line}\n")).collect::<String>() + source
}
