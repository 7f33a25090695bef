//! The run time of C# programs, compilation included. Each side's start-up, which an empty program
//! shows, is taken off, and both must print the same.

use std::path::Path;
use std::process::Command;

use super::dotnet::files_with_suffix;
use super::process::{self, Run};
use super::{Bench, BenchError, Dotnet, Ratio, Result};

const KERNEL_TARGET: f64 = 1.5;
const MEAN_TARGET: f64 = 1.10;

const EMPTY_PROGRAM: &str = "System.Console.WriteLine(0);";

pub(super) fn measure(
    bench: &Bench,
    dotnet: &Dotnet,
    scratch: &Path,
    report: &mut dyn FnMut(Ratio),
) -> Result<()> {
    let sources = files_with_suffix(&bench.kernels, "cs")?;
    if sources.is_empty() {
        return Err(BenchError::Failed(format!("{}: holds no .cs file", bench.kernels.display())));
    }
    let run_both = |program: &Path| -> Result<[Run; 2]> {
        let mut tatsu = Command::new(&bench.tatsu);
        tatsu.args(["run", "--engine", "native"]).arg(program);
        Ok([
            process::best_of(bench.runs, &mut tatsu)?,
            process::best_of(bench.runs, &mut dotnet.command(program))?,
        ])
    };
    let start_up = run_both(&dotnet.compile_text("Empty.cs", EMPTY_PROGRAM, scratch)?)?;
    let mut logarithms = [0.0; 2];
    for source in &sources {
        let runs = run_both(&dotnet.compile(source, scratch)?)?;
        if runs[0].output != runs[1].output {
            return Err(BenchError::Failed(format!(
                "{}: Tatsu and .NET print different things",
                source.display()
            )));
        }
        let times = [0, 1].map(|side| 1e3 * (runs[side].cpu_seconds - start_up[side].cpu_seconds));
        logarithms = [0, 1].map(|side| logarithms[side] + times[side].ln());
        let name = source.file_stem().unwrap_or_default().display();
        report(Ratio::new(format!("run time, {name}"), "ms", times, Some(KERNEL_TARGET)));
    }
    let means = logarithms.map(|sum| (sum / sources.len() as f64).exp());
    report(Ratio::new("run time, geometric mean".to_owned(), "ms", means, Some(MEAN_TARGET)));
    Ok(())
}
