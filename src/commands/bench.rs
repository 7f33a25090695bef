//! `tatsu bench`: Tatsu's speed and code size beside RyuJIT's.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use tatsu_diffs::bench::{Bench, Part, Ratio};

use crate::output::Stdout;

/// Measure compile time, code size and run time beside RyuJIT; exits with 1 if a target is missed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tatsu bench --dotnet /usr/share/dotnet/dotnet --only compile")]
pub struct Args {
    /// The host of a .NET 10 SDK
    #[arg(long, value_name = "HOST", default_value = "dotnet")]
    dotnet: PathBuf,
    /// Which parts to measure
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        default_value = "compile,kernels,scaling,campaign"
    )]
    only: Vec<PartName>,
    /// The framework assemblies to compile
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "System.Text.Json,System.Private.Xml"
    )]
    assemblies: Vec<String>,
    /// A folder of C# programs to run
    #[arg(long, value_name = "DIR", default_value = "corpus/kernels")]
    kernels: PathBuf,
    /// How often to measure each thing; the best counts
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZeroU32,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PartName {
    /// Compile time and code size on framework assemblies
    Compile,
    /// Run time of the kernels
    Kernels,
    /// Time and memory for a method ten times larger; needs no .NET
    Scaling,
    /// Throughput of campaigns against Fuzzlyn, and of two jobs against one
    Campaign,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let part = |name: &PartName| match name {
            PartName::Compile => Part::Compile,
            PartName::Kernels => Part::Kernels,
            PartName::Scaling => Part::Scaling,
            PartName::Campaign => Part::Campaign,
        };
        let bench = Bench {
            tatsu: std::env::current_exe()?,
            dotnet: self.dotnet,
            parts: self.only.iter().map(part).collect(),
            assemblies: self.assemblies,
            kernels: self.kernels,
            runs: self.runs.get(),
        };
        let (mut ratios, mut written) = (Vec::new(), Ok(()));
        bench.run(&mut |ratio| {
            if !self.json && written.is_ok() {
                let heading =
                    if ratios.is_empty() { format!("{}\n", Ratio::HEADING) } else { String::new() };
                written = writeln!(Stdout, "{heading}{ratio}");
            }
            ratios.push(ratio);
        })?;
        written?;
        let missed = ratios.iter().filter(|ratio| ratio.is_missed()).count();
        if self.json {
            writeln!(Stdout, "{}", serde_json::json!({ "missed": missed, "ratios": ratios }))?;
        }
        Ok(if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
