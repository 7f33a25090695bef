//! The arguments, progress and output that `asmdiffs` and `tpdiff` share.

use std::io::{BufWriter, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use tatsu_diffs::{Both, Choice, Comparison, DiffReport, Inputs, Observer};

use crate::compile_only::{generated_programs, settings};
use crate::options::{Level, Targets};
use crate::output::{Stdout, has_colour};
use crate::progress::Progress;

/// How many seeds, from 0, are among the default inputs.
const DEFAULT_PROGRAMS: u64 = 100;

#[derive(clap::Args)]
pub struct Diffing {
    /// Programs, libraries, .il files, folders or collections [default: the built-in corpus, 100 generated programs, and the framework of the dotnet on PATH]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The JIT to compare against: a git revision or a tatsu executable [default: this executable]
    #[arg(long, value_name = "JIT")]
    base: Option<String>,
    /// The JIT to judge, likewise [default: this executable]
    #[arg(long, value_name = "JIT")]
    diff: Option<String>,
    /// A JIT option for the base, such as disable=inline; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    base_option: Vec<String>,
    /// A JIT option for the diff; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    diff_option: Vec<String>,
    /// A JIT option for both sides; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
    /// linux-x64, win-x64, linux-arm64, osx-arm64, linux-arm, a list, or all
    #[arg(long, value_name = "TARGETS", default_value = "all")]
    target: Targets,
    /// The optimisation level, or a list
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', default_value = "min,full")]
    opt: Vec<Level>,
    /// Only the methods named so: Name or Type::Name, where * is any text, or a token
    #[arg(long, short, value_name = "PATTERN")]
    method: Option<String>,
    /// Only the input with this name, as reports give it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    assembly: Option<String>,
    /// Where references are resolved after the input's own folder [default: the built-in library]
    #[arg(long, value_name = "DIR")]
    framework: Option<PathBuf>,
    /// Write report.md, report.html and report.json there
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where built revisions and base results are kept [default: ~/.cache/tatsu]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// A worker that spends longer on 256 methods has hung
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    timeout: NonZeroU32,
    /// How many workers compile at a time [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Diffing {
    /// `unit` is what the progress bar counts.
    pub fn run<R: DiffReport>(
        self,
        unit: &'static str,
        compare: impl FnOnce(Comparison, &dyn Observer) -> Result<R, tatsu_diffs::Error>,
    ) -> anyhow::Result<ExitCode> {
        let comparison = self.comparison()?;
        if let Some(out) = &self.out {
            // Better now than after minutes of work.
            tatsu_report::check_writable(out).with_context(|| out.display().to_string())?;
        }
        let report = compare(comparison, &Progress::new(unit))?;
        if let Some(out) = &self.out {
            report.write_files(out)?;
        }
        self.print(&report).context("standard output")?;
        Ok(if report.succeeds() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn print(&self, report: &impl DiffReport) -> std::io::Result<()> {
        let mut stdout = BufWriter::new(Stdout);
        if self.json {
            serde_json::to_writer(&mut stdout, report)?;
            writeln!(stdout)?;
        } else {
            stdout.write_all(report.terminal(has_colour()).as_bytes())?;
        }
        stdout.flush()
    }

    fn comparison(&self) -> anyhow::Result<Comparison> {
        let choice = |jit: &Option<String>, own: &[String]| Choice {
            jit: jit.clone(),
            options: [&self.option, own].concat(),
        };
        let settings = settings(&self.target.0, &self.opt)?.into_iter();
        Ok(Comparison {
            settings: settings.map(|(_, setting)| setting).collect(),
            inputs: self.inputs()?,
            pattern: self.method.clone(),
            sides: Both {
                base: choice(&self.base, &self.base_option),
                diff: choice(&self.diff, &self.diff_option),
            },
            this_executable: std::env::current_exe().context("cannot find this executable")?,
            cache: self
                .cache
                .clone()
                .or_else(default_cache)
                .context("no home folder; give --cache")?,
            timeout: Duration::from_secs(self.timeout.get().into()),
            jobs: self.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get(),
        })
    }

    fn inputs(&self) -> anyhow::Result<Inputs> {
        let mut inputs = Inputs::open(&self.inputs, self.framework.as_deref())?;
        if self.inputs.is_empty() {
            inputs.add_programs(&generated_programs(0, DEFAULT_PROGRAMS, &Default::default())?)?;
            inputs.add_defaults()?;
        }
        if let Some(name) = &self.assembly {
            inputs.keep_only(name)?;
        }
        Ok(inputs)
    }
}

pub fn default_cache() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|p| p.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("tatsu"))
}

impl Observer for Progress {
    fn announce(&self, line: &str) {
        Progress::announce(self, line);
    }

    fn advance(&self, done: u64, total: u64) {
        self.update(done, total);
    }
}

/// Parses a threshold, with or without its `%`.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("write a percentage, such as 0.5")
}
