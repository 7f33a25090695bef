//! `tatsu collect`: makes a collection.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use tatsu_diffs::{Inputs, Source, collection};
use tatsu_report::{one_line, thousands};

use crate::compile_only::generated_programs;
use crate::options::Language;
use crate::output::Stdout;

/// Pack assemblies and all that they refer to into one file, for replay and the diffs
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu collect App.dll --programs 500 --out app.zip\n  \
    tatsu collect app.zip other.zip --out both.zip")]
pub struct Args {
    /// Programs, libraries, .il files, folders, or collections to join
    #[arg(value_name = "INPUT", required_unless_present = "programs")]
    inputs: Vec<PathBuf>,
    /// The collection to write
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Where references are resolved after the input's own folder [default: the built-in library]
    #[arg(long, value_name = "DIR")]
    framework: Option<PathBuf>,
    /// Add this many generated programs
    #[arg(long, value_name = "N")]
    programs: Option<u64>,
    /// The seed of the first generated program
    #[arg(long, value_name = "N", default_value_t = 0, requires = "programs")]
    seed: u64,
    #[command(flatten)]
    language: Language,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut inputs = Inputs::open(&self.inputs, self.framework.as_deref())?;
        let count = self.programs.unwrap_or(0);
        inputs.add_programs(&generated_programs(self.seed, count, &self.language.settings())?)?;
        let sources: Vec<_> = inputs.iter().map(|input| Source::clone(&input.source)).collect();
        let collected = collection::write(&self.out, &sources)?;
        drop(inputs);
        for name in &collected.missing {
            let name = one_line(name);
            writeln!(
                std::io::stderr(),
                "warning: {name} was not found; methods that use it will fail"
            )?;
        }
        if self.json {
            writeln!(Stdout, "{}", serde_json::to_string(&collected)?)?;
        } else {
            let (inputs, all, out) = (collected.inputs, collected.assemblies, self.out.display());
            let bytes = thousands(collected.bytes);
            writeln!(
                Stdout,
                "wrote {out}: {bytes} bytes, to compile {inputs} of its {all} assemblies"
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
