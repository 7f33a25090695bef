//! `tatsu asm`: CIL text to an assembly.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use tatsu_cil::{text, write_program};

/// Assemble CIL text, in the syntax of ilasm, into an assembly that `dotnet` runs
///
/// A program also gets the .runtimeconfig.json that `dotnet` looks for beside it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tatsu asm Hello.il --out Hello.dll && dotnet Hello.dll")]
pub struct Args {
    /// The text to assemble
    #[arg(value_name = "FILE.il")]
    input: PathBuf,
    /// The assembly to write [default: the input's name, ending in .dll]
    #[arg(long, short, value_name = "FILE.dll")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let assembly = text::parse_file(&self.input)?;
        let image = assembly.to_bytes().map_err(|error| error.in_file(&self.input))?;
        let out = self.out.unwrap_or_else(|| self.input.with_extension("dll"));
        ensure!(out != self.input, "{}: the output would replace the input", out.display());
        if let Some(folder) = out.parent() {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        match assembly.entry_point {
            Some(_) => write_program(&out, &image)?,
            None => std::fs::write(&out, image).with_context(|| out.display().to_string())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
