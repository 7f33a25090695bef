//! `tatsu compare`: a campaign over given programs.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use tatsu_campaign::{Inputs, Source};

use crate::campaigning::Campaigning;

/// Check given programs against the interpreter on every target at every level
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu compare App.dll tests/\n  \
    tatsu compare tatsu-out/findings --option disable=inline")]
pub struct Args {
    /// Programs (.dll, .exe or .il), findings, or folders of them; libraries are skipped
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The inputs are files that the libFuzzer target `compiler` saved, or folders of them
    #[arg(long)]
    artifacts: bool,
    #[command(flatten)]
    campaigning: Campaigning,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let find = if self.artifacts { Inputs::find_artifacts } else { Inputs::find };
        let inputs = find(&self.inputs)?;
        for library in &inputs.libraries {
            writeln!(
                std::io::stderr(),
                "skipping {}, which has no entry point",
                library.display()
            )?;
        }
        self.campaigning.run(Source::Files(inputs), None)
    }
}
