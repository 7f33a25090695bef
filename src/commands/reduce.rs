//! `tatsu reduce`: shrinks a failing program.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use crate::checking::{Checking, seconds};
use crate::output::Stdout;

/// Shrink a finding, or any program on which the matrix disagrees, and name the pass to blame
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu reduce App.dll --out small\n  \
    tatsu reduce tatsu-out/findings/wrong-code-with-hoist-5d01c2")]
pub struct Args {
    /// A program (.dll, .exe or .il), or a finding's folder
    input: PathBuf,
    /// The folder for the result [default: the finding's own, or PROGRAM-reduced]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop after this long, with the smallest program so far
    #[arg(long, value_name = "S", default_value = "300", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    checking: Checking,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { input, out, seconds, checking, json } = self;
        let out = out.unwrap_or_else(|| match input.is_dir() {
            true => input.clone(),
            false => format!("{}-reduced", input.file_stem().unwrap_or_default().display()).into(),
        });
        let entry = tatsu_campaign::reduce(&checking.setup()?, &input, &out, seconds)?;
        if json {
            writeln!(Stdout, "{}", serde_json::to_string(&entry)?)?;
        } else {
            write!(Stdout, "{entry}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
