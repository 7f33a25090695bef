//! `tatsu replay`: compile every method of some assemblies.

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use tatsu_diffs::{Replay, replay};

use crate::compile_only::CompileOnly;
use crate::output::Stdout;
use crate::progress::Progress;

/// Compile every method, and report failures, sizes and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    tatsu replay --check --target all --opt min,full /usr/share/dotnet/shared/Microsoft.NETCore.App/10.0.0")]
pub struct Args {
    #[command(flatten)]
    compile: CompileOnly,
    /// Leave out generic methods and the methods of generic types
    #[arg(long)]
    non_generic: bool,
    /// Also print how often each transformation fired
    #[arg(long)]
    counters: bool,
    /// How many threads compile [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let settings = Replay {
            configurations: self.compile.configurations()?,
            with_generics: !self.non_generic,
            jobs: self.jobs.map_or(0, NonZeroUsize::get),
        };
        let inputs = self.compile.inputs()?;
        let progress = Progress::new("methods");
        let report = replay(&inputs, &settings, &|done, total| progress.update(done, total))?;
        drop(progress);
        if self.json {
            writeln!(Stdout, "{}", serde_json::to_string(&report)?)?;
        } else {
            let counters = self.counters.then(|| format!("{}\n", report.counters));
            write!(Stdout, "{}{report}", counters.unwrap_or_default())?;
        }
        Ok(if report.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
