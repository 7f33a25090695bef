//! `tatsu clr`: an application on real CoreCLR, with Tatsu as its JIT.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use tatsu_clr::{
    Application, Bisection, Choice, Details, Harvest, Installation, PrivateRuntime, Statistics,
    Streams,
};
use tatsu_compiler::{JitOption, OptLevel};

use crate::diffing::default_cache;
use crate::options::Level;
use crate::output::Stdout;

/// Run an application on .NET 10 with Tatsu as the JIT. Its streams and exit code are the application's
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu clr -- App.dll first second\n  \
    tatsu clr --dotnet /usr/lib/dotnet/dotnet --opt min --stats stats.json -- App.dll\n  \
    tatsu clr --bisect -- App.dll")]
pub struct Args {
    /// The application, and its arguments
    #[arg(required = true, value_name = "APP.dll")]
    arguments: Vec<OsString>,
    /// The `dotnet` of an installation with .NET 10 [default: the one on PATH]
    #[arg(long, value_name = "HOST")]
    dotnet: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Level::Full)]
    opt: Level,
    /// A JIT option, such as disable=inline or stress=SEED
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<JitOption>,
    /// Run the compiler's checkers, and exit with 70 at a fault of the compiler's
    #[arg(long)]
    check: bool,
    /// Write JSON with the numbers of methods compiled and declined, the reasons, and the JIT time
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Save the methods that the application ran as a collection, for replay and the diffs
    #[arg(long, value_name = "FILE")]
    collect: Option<PathBuf>,
    /// Find the method whose code from Tatsu changes the output or the exit code
    #[arg(long, conflicts_with_all = ["stats", "collect"])]
    bisect: bool,
    /// Compare JIT time and run time with RyuJIT's, taking the best of this many rounds
    #[arg(long, value_name = "ROUNDS", conflicts_with_all = ["stats", "collect", "bisect"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    measure: Option<u32>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let installation = Installation::find(self.dotnet.as_deref())?;
        installation.check_arguments(&self.arguments)?;
        let cache = default_cache()
            .context("no home folder for the copy of the runtime; set XDG_CACHE_HOME")?;
        let application = Application {
            runtime: PrivateRuntime::new(installation, &cache.join("clr"))?,
            executable: std::env::current_exe().context("cannot find this executable")?,
            arguments: self.arguments.clone(),
            level: if self.opt == Level::Min { OptLevel::Min } else { OptLevel::Full },
            options: self.opt.settings(&self.options).collect(),
            check: self.check || self.opt == Level::Stress,
        };
        if self.bisect {
            bisect(&application)
        } else if let Some(rounds) = self.measure {
            measure(&application, rounds)
        } else if self.stats.is_some() || self.collect.is_some() {
            self.record(&application)
        } else {
            Err(application.replace_process().into())
        }
    }

    fn record(&self, application: &Application) -> anyhow::Result<ExitCode> {
        // A folder that is missing should not come to light after a long run.
        for path in self.stats.iter().chain(&self.collect) {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(
                folder.is_none_or(Path::is_dir) && !path.is_dir(),
                "{}: no file can be written there",
                path.display()
            );
        }
        let details =
            Details { ryujit_times: self.stats.is_some(), definitions: self.collect.is_some() };
        let run = application.run(Choice::All, Some(details), Streams::Shared, None)?;
        if let Some(path) = &self.stats {
            let text = serde_json::to_string_pretty(&Statistics::of(&run.journal))? + "\n";
            std::fs::write(path, text).with_context(|| path.display().to_string())?;
        }
        if let Some(path) = &self.collect {
            let Harvest { sources, methods, left_out } = tatsu_clr::harvest(&run.journal);
            tatsu_diffs::collection::write(path, &sources)?;
            let (path, assemblies) = (path.display(), sources.len());
            _ = writeln!(
                io::stderr(),
                "wrote {path}: {methods} methods of {assemblies} assemblies, and left out {left_out} stubs and dynamic methods"
            );
        }
        Ok(run.exit_code().into())
    }
}

fn bisect(application: &Application) -> anyhow::Result<ExitCode> {
    let report = |methods, differs| {
        let verdict = if differs { "differs" } else { "is the same" };
        _ = writeln!(io::stderr(), "with {methods} methods from Tatsu the run {verdict}");
    };
    let bisection = tatsu_clr::bisect(application, report)?;
    writeln!(Stdout, "{bisection}")?;
    Ok(if bisection == Bisection::Same { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(application: &Application, rounds: u32) -> anyhow::Result<ExitCode> {
    let results = tatsu_clr::measure(application, rounds)?;
    writeln!(Stdout, "{:24}{:>9}{:>9}{:>9}{:>9}", "", "methods", "JIT s", "CPU s", "wall s")?;
    for it in results {
        let (jit, cpu, wall) = (it.jit_seconds, it.cpu_seconds, it.wall_seconds);
        writeln!(Stdout, "{:24}{:9}{jit:9.2}{cpu:9.2}{wall:9.2}", it.jit, it.methods)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The hidden command that the application's own process runs.
#[derive(clap::Args)]
pub struct Process {
    orders: String,
    arguments: Vec<OsString>,
}

impl Process {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // A shell sees only the low byte.
        Ok((tatsu_clr::serve(&self.orders, &self.arguments)? as u8).into())
    }
}
