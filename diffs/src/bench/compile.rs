//! Compile time and code size on the non-generic methods of framework assemblies.
//!
//! The two sides compile almost the same methods, so figures are for each byte of IL. Tatsu is
//! charged its whole process, and RyuJIT the loop in `JitMeter.cs`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::{Bench, BenchError, Dotnet, Ratio, Result, about, process};

const TIME_TARGET: f64 = 1.0 / 3.0;
const SIZE_TARGET: f64 = 1.10;
const ARM_TARGET: f64 = 1.3;

/// For each byte of IL.
#[derive(Clone, Copy)]
struct Cost {
    nanoseconds: f64,
    code_bytes: f64,
}

pub(super) fn measure(
    bench: &Bench,
    dotnet: &Dotnet,
    scratch: &Path,
    report: &mut dyn FnMut(Ratio),
) -> Result<()> {
    let meter = meter(dotnet, scratch)?;
    for name in &bench.assemblies {
        let assembly = dotnet.framework.join(format!("{name}.dll"));
        for level in ["min", "full"] {
            let ours = replay(bench, &assembly, "linux-x64", level)?;
            let theirs = ryujit(bench, dotnet, &meter, name, level)?;
            let times = [ours.nanoseconds, theirs.nanoseconds];
            report(Ratio::new(
                format!("compile time, {name}, {level}"),
                "ns/IL byte",
                times,
                Some(TIME_TARGET),
            ));
            let (sizes, target) =
                ([ours.code_bytes, theirs.code_bytes], (level == "full").then_some(SIZE_TARGET));
            report(Ratio::new(format!("code size, {name}, {level}"), "B/IL byte", sizes, target));
            for arm in ["linux-arm64", "linux-arm"] {
                let times = [replay(bench, &assembly, arm, level)?.nanoseconds, ours.nanoseconds];
                report(Ratio::new(
                    format!("{arm} against x64, {name}, {level}"),
                    "ns/IL byte",
                    times,
                    Some(ARM_TARGET),
                ));
            }
        }
    }
    Ok(())
}

fn replay(bench: &Bench, assembly: &Path, target: &str, level: &str) -> Result<Cost> {
    #[derive(Deserialize)]
    struct Sizes {
        il_bytes: f64,
        code_bytes: f64,
    }
    let mut command = Command::new(&bench.tatsu);
    command.args([
        "replay",
        "--json",
        "--non-generic",
        "--jobs",
        "1",
        "--target",
        target,
        "--opt",
        level,
    ]);
    let run = process::best_of(bench.runs, command.arg(assembly))?;
    let Sizes { il_bytes, code_bytes } =
        serde_json::from_str(&run.output).map_err(|_| unexpected("tatsu replay"))?;
    Ok(Cost { nanoseconds: 1e9 * run.cpu_seconds / il_bytes, code_bytes: code_bytes / il_bytes })
}

pub(super) fn meter(dotnet: &Dotnet, scratch: &Path) -> Result<PathBuf> {
    dotnet.compile_text("JitMeter.cs", include_str!("JitMeter.cs"), scratch)
}

fn metering(dotnet: &Dotnet, meter: &Path, assembly: &str, level: &str) -> Command {
    let mut command = dotnet.command(meter);
    command.arg(assembly).env("DOTNET_ReadyToRun", "0");
    if level == "min" {
        command.env("DOTNET_JITMinOpts", "1");
    }
    command
}

/// For each byte of IL.
pub(super) fn ryujit_nanoseconds(
    bench: &Bench,
    dotnet: &Dotnet,
    meter: &Path,
    assembly: &str,
    level: &str,
) -> Result<f64> {
    let (mut command, mut nanoseconds) = (metering(dotnet, meter, assembly, level), f64::INFINITY);
    for _ in 0..bench.runs {
        let output = process::run(&mut command)?.output;
        let numbers: Vec<f64> = output.split_whitespace().flat_map(str::parse).collect();
        let [_, il_bytes, seconds] = numbers[..] else { return Err(unexpected("JitMeter")) };
        nanoseconds = nanoseconds.min(1e9 * seconds / il_bytes);
    }
    Ok(nanoseconds)
}

fn ryujit(
    bench: &Bench,
    dotnet: &Dotnet,
    meter: &Path,
    assembly: &str,
    level: &str,
) -> Result<Cost> {
    let nanoseconds = ryujit_nanoseconds(bench, dotnet, meter, assembly, level)?;
    let mut command = metering(dotnet, meter, assembly, level);
    // Listing the methods slows the JIT, so sizes get a run of their own.
    let list = meter.with_file_name(format!("{assembly}.{level}.txt"));
    process::run(command.env("DOTNET_JitDisasmSummary", "1").env("DOTNET_JitStdOutFile", &list))?;
    let list = std::fs::read_to_string(&list).map_err(about(&list))?;
    let code_bytes =
        code_for_each_il_byte(&list).ok_or_else(|| unexpected("RyuJIT's list of methods"))?;
    Ok(Cost { nanoseconds, code_bytes })
}

/// Each line ends like `[FullOpts, IL size=7, code size=12]`.
fn code_for_each_il_byte(list: &str) -> Option<f64> {
    let measured = list.split_once("JitMeter:Start()")?.1.split_once("JitMeter:Stop()")?.0;
    let total = |key: &str| -> f64 {
        let value =
            |line: &str| line.rsplit_once(key)?.1.split([',', ']']).next()?.parse::<f64>().ok();
        measured.lines().skip(1).filter_map(value).sum()
    };
    Some(total("code size=") / total("IL size=")).filter(|ratio| ratio.is_finite())
}

pub(super) fn unexpected(source: &str) -> BenchError {
    BenchError::Failed(format!("cannot read the output of {source}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_methods_between_the_markers_count() {
        let list = "1: JIT compiled A:B() [FullOpts, IL size=1, code size=900]
            2: JIT compiled JitMeter:Start() [FullOpts, IL size=1, code size=1]
            3: JIT compiled C:D(int) [FullOpts, IL size=6, code size=20]
            4: JIT compiled E:F() [FullOpts, IL size=4, code size=5]
            5: JIT compiled JitMeter:Stop() [FullOpts, IL size=1, code size=1]";
        assert_eq!(super::code_for_each_il_byte(list), Some(2.5));
    }
}
