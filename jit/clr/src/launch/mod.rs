//! Starts an application on CoreCLR with Tatsu as its JIT.
//!
//! The application's process runs this very executable, which loads .NET's host library as
//! `dotnet` would. So the compiler is in the process already, and needs no library of its own.

mod installation;
mod private_runtime;
mod serve;
mod signals;

use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};

pub use installation::Installation;
pub use private_runtime::PrivateRuntime;
use private_runtime::{HOOK_NAME, SHIM_NAME, runtime_folder};
use serde::{Deserialize, Serialize};
pub use serve::serve;
pub(crate) use signals::was_interrupted;
use tatsu_compiler::{JitOption, OptLevel};
use tempfile::TempDir;

use crate::error::{ClrError, at};
use crate::journal::{Entry, Journal};

/// The first argument of the executable when it must pass the others to [`serve`].
pub const SERVE_COMMAND: &str = "clr-process";

/// Every method is compiled, once. Tatsu has no vector code, and both JITs must deny having any.
const RUNTIME_SETTINGS: [(&str, &str); 3] = [
    ("DOTNET_ReadyToRun", "0"),
    ("DOTNET_TieredCompilation", "0"),
    ("DOTNET_EnableHWIntrinsic", "0"),
];

/// An application, and how to compile it.
pub struct Application {
    pub runtime: PrivateRuntime,
    /// One that answers to [`SERVE_COMMAND`].
    pub executable: PathBuf,
    /// As for `dotnet`.
    pub arguments: Vec<OsString>,
    pub level: OptLevel,
    pub options: Vec<JitOption>,
    /// Run the compiler's checkers, and end the process at a fault of the compiler's.
    pub check: bool,
}

/// The methods that Tatsu is offered.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    All,
    /// Those with these [names](Entry::name).
    Only(&'a [String]),
    /// None, and the runtime keeps its own settings.
    Stock,
}

/// What a journal holds besides the fate of each method.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub ryujit_times: bool,
    pub definitions: bool,
}

/// What becomes of the standard streams.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Streams {
    Shared,
    /// There is no input, the output is kept, and errors are dropped.
    Captured,
}

pub struct Run {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    pub journal: Vec<Entry>,
}

impl Run {
    /// As a shell reports it.
    pub fn exit_code(&self) -> u8 {
        self.status.code().unwrap_or(128 + self.status.signal().unwrap_or(0)) as u8
    }
}

/// What the application's process is told.
#[derive(Serialize, Deserialize)]
struct Orders {
    host: PathBuf,
    resolver: PathBuf,
    root: PathBuf,
    runtime: PathBuf,
    options: Vec<String>,
    check: bool,
    /// A file with a JSON list of the only methods to compile.
    only: Option<PathBuf>,
    journal: Option<(PathBuf, Details)>,
}

impl Application {
    /// Turns this process into the application's, and returns only if that fails.
    pub fn replace_process(&self) -> ClrError {
        match self.command(None, None, true) {
            Ok(mut command) => at(&self.executable)(command.exec()),
            Err(error) => error,
        }
    }

    /// Runs the application to its end, or for `time_limit` seconds.
    /// Without `details`, the journal stays empty.
    pub fn run(
        &self,
        choice: Choice<'_>,
        details: Option<Details>,
        streams: Streams,
        time_limit: Option<u32>,
    ) -> Result<Run, ClrError> {
        let scratch = TempDir::with_prefix("tatsu-").map_err(at(&std::env::temp_dir()))?;
        let [journal, list] = ["journal", "only"].map(|name| scratch.path().join(name));
        std::fs::write(&journal, "").map_err(at(&journal))?;
        let only = match choice {
            Choice::All => None,
            Choice::Only(names) => Some(names),
            Choice::Stock => Some(&[][..]),
        };
        if let Some(names) = only {
            std::fs::write(&list, serde_json::to_vec(names)?).map_err(at(&list))?;
        }
        let is_stock = matches!(choice, Choice::Stock);
        let mut command = self.command(
            only.map(|_| list),
            details.map(|details| (journal.clone(), details)),
            !is_stock,
        )?;
        if streams == Streams::Captured {
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        }
        let output =
            signals::run_in_foreground(command, time_limit).map_err(at(&self.executable))?;
        Ok(Run {
            status: output.status,
            output: output.stdout,
            journal: Journal::read(&journal).map_err(at(&journal))?,
        })
    }

    fn command(
        &self,
        only: Option<PathBuf>,
        journal: Option<(PathBuf, Details)>,
        sets_runtime: bool,
    ) -> Result<Command, ClrError> {
        let PrivateRuntime { installation, root } = &self.runtime;
        let orders = Orders {
            host: installation.host.clone(),
            resolver: installation.resolver.clone(),
            root: root.clone(),
            runtime: runtime_folder(installation, root),
            options: self.options.iter().map(JitOption::to_string).collect(),
            check: self.check,
            only,
            journal,
        };
        let mut hooks = root.join(HOOK_NAME).into_os_string();
        hooks.extend([":".into(), std::env::var_os("DOTNET_STARTUP_HOOKS").unwrap_or_default()]);

        let mut command = Command::new(&self.executable);
        command
            .arg(SERVE_COMMAND)
            .arg(serde_json::to_string(&orders)?)
            .arg("--")
            .args(&self.arguments);
        command
            .env("DOTNET_AltJit", "*")
            .env("DOTNET_AltJitName", SHIM_NAME)
            .env("DOTNET_STARTUP_HOOKS", hooks);
        if sets_runtime {
            // The runtime then asks both JITs for that level.
            command
                .envs(RUNTIME_SETTINGS)
                .envs((self.level == OptLevel::Min).then_some(("DOTNET_JITMinOpts", "1")));
        }
        Ok(command)
    }
}
