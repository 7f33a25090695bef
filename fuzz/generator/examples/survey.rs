//! Measures generated programs: their size, how much of them runs, and how long they take.
//!
//! Usage: `survey FIRST_SEED COUNT FEATURES [FOLDER]`. The folder gets each program with what the
//! interpreter printed for it, to compare with another runtime.

#[path = "../tests/generator/support.rs"]
mod support;

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tatsu_corelib::Outcome;
use tatsu_generator::{Feature, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, count, features, folder @ ..] = &arguments[..] else {
        return Err("usage: survey FIRST_SEED COUNT FEATURES [FOLDER]".into());
    };
    let settings = Settings { features: features.parse()?, ..Settings::default() };
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    let (mut sizes, mut steps, mut percentages) = (Vec::new(), Vec::new(), Vec::new());
    let (mut executed, mut instructions, mut time) = (0, 0, Duration::ZERO);
    let mut widths = 0;
    let mut uses = vec![0; Feature::ALL.len()];
    for seed in first..first + count {
        let start = Instant::now();
        let program = tatsu_generator::from_seed(seed, &settings);
        let image = support::image(&program);
        time += start.elapsed();
        let ((report, output), (narrow_report, narrow_output)) =
            (support::interpret(&image, 8), support::interpret(&image, 4));
        if report.outcome != Outcome::Exited(0) || report.invalid_method.is_some() {
            println!("seed {seed}: {} {:?}", report.outcome, report.invalid_method);
        } else if narrow_report.outcome != report.outcome || narrow_output != output {
            println!("seed {seed}: differs with 32-bit pointers ({})", narrow_report.outcome);
        }
        let name = tatsu_generator::name_of_seed(seed);
        let lowered = program.lower(&name)?;
        if let [folder] = folder {
            let path = PathBuf::from(folder).join(name);
            tatsu_cil::write_program(path.with_extension("dll"), &lowered.assembly.to_bytes()?)?;
            std::fs::write(path.with_extension("txt"), output)?;
        }
        sizes.push(lowered.il_bytes as u64);
        widths += u64::from(report.observed_pointer_width);
        steps.push(report.steps);
        percentages.push(100 * report.coverage.executed / report.coverage.total);
        executed += report.coverage.executed;
        instructions += report.coverage.total;
        program.features.iter().for_each(|feature| uses[feature as usize] += 1);
    }
    summarise("bytes of IL", sizes);
    summarise("instructions run", steps);
    summarise("% executed", percentages);
    println!("{:.1}% of all instructions executed", 100.0 * executed as f64 / instructions as f64);
    println!("{}% of programs observe the pointer width", 100 * widths / count);
    println!("{:?} to generate and write a program", time / count.max(1) as u32);
    let shares = Feature::ALL.iter().zip(uses);
    let shares =
        shares.map(|(feature, uses)| format!("{} {}%", feature.name(), 100 * uses / count));
    println!("programs that use each feature: {}", shares.collect::<Vec<_>>().join(", "));
    Ok(())
}

fn summarise(name: &str, mut values: Vec<u64>) {
    values.sort_unstable();
    let mean = values.iter().sum::<u64>() / values.len() as u64;
    let [least, median, high, most] =
        [0, 50, 99, 100].map(|it| values[(values.len() - 1) * it / 100]);
    println!(
        "{name}: mean {mean}, least {least}, median {median}, 99th percentile {high}, most {most}"
    );
}
