//! `tatsu gen`: writes generated programs.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use tatsu_cil::text;

use crate::options::Language;
use crate::output::Stdout;

/// Write the programs that `fuzz --seed N` checks, each as an assembly and as CIL text
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tatsu gen --seed 1 --count 10 --out programs\n  \
                        dotnet programs/seed-1.dll")]
pub struct Args {
    /// The seed of the first program; the others follow from it
    #[arg(long, value_name = "N")]
    seed: u64,
    /// How many programs to write
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The folder to write to, which is made if need be
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    language: Language,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { count, out, .. } = &self;
        std::fs::create_dir_all(out).with_context(|| out.display().to_string())?;
        let mut il_bytes = 0;
        for index in 0..*count {
            il_bytes += self.write(self.seed.wrapping_add(index))?;
        }
        let summary = if self.json {
            serde_json::json!({ "programs": count, "il_bytes": il_bytes }).to_string()
        } else {
            let noun = if *count == 1 { "program" } else { "programs" };
            format!("wrote {count} {noun} with {il_bytes} bytes of IL to {}", out.display())
        };
        writeln!(Stdout, "{summary}").context("standard output")?;
        Ok(ExitCode::SUCCESS)
    }

    /// Gives the program's size in bytes of IL.
    fn write(&self, seed: u64) -> anyhow::Result<usize> {
        let name = tatsu_generator::name_of_seed(seed);
        let program = tatsu_generator::from_seed(seed, &self.language.settings()).lower(&name)?;
        let path = self.out.join(name).with_extension("dll");
        tatsu_cil::write_program(&path, &program.assembly.to_bytes()?)?;
        let path = path.with_extension("il");
        std::fs::write(&path, text::print(&program.assembly)?)
            .with_context(|| path.display().to_string())?;
        Ok(program.il_bytes)
    }
}
