//! `tatsu il`: an assembly to CIL text.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use tatsu_cil::model::Assembly;
use tatsu_cil::{open_program, text};

use crate::output::Stdout;

/// Print an assembly as CIL text, in the syntax of ilasm
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tatsu il App.dll --out App.il")]
pub struct Args {
    /// The assembly to print
    #[arg(value_name = "FILE.dll")]
    input: PathBuf,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE.il")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let module = open_program(&self.input)?;
        let printed = Assembly::load(&module).and_then(|assembly| text::print(&assembly));
        let printed = printed.map_err(|error| error.in_file(&self.input))?;
        match self.out {
            Some(path) => {
                std::fs::write(&path, printed).with_context(|| path.display().to_string())?
            }
            None => Stdout.write_all(printed.as_bytes()).context("standard output")?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
