//! What a method ten times larger costs, at FullOpts, in four directions.
//!
//! Both sizes are compiled equally often, so that each bears the same share of the first use of the
//! compiler's buffers. The cost of replaying a trivial method is taken off both.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use super::process::{self, Run};
use super::{Bench, Ratio, Result, about};

const FACTOR: usize = 10;
const TARGET: f64 = 15.0;
/// How often a method is repeated, so that its time stands out from the noise.
const COPIES: usize = 8;

/// Writes the body of `int32 M(int32[] data, int32 n)`, whose size is proportional to the number.
type Shape = fn(&mut dyn Write, usize) -> io::Result<()>;

const SHAPES: [(&str, Shape, usize); 4] = [
    ("blocks", blocks, 2000),
    ("locals", locals, 1000),
    ("nesting", nesting, 100),
    ("handlers", handlers, 200),
];

pub(super) fn measure(bench: &Bench, scratch: &Path, report: &mut dyn FnMut(Ratio)) -> Result<()> {
    let replay = |shape: Shape, size: usize, copies: usize| -> Result<Run> {
        let (text, library) = (scratch.join("Scaling.il"), scratch.join("Scaling.dll"));
        write_library(&text, shape, size, copies).map_err(about(&text))?;
        process::run(Command::new(&bench.tatsu).arg("asm").arg("--out").arg(&library).arg(&text))?;
        let mut command = Command::new(&bench.tatsu);
        command.args(["replay", "--jobs", "1", "--target", "linux-x64", "--opt", "full"]);
        process::best_of(bench.runs, command.arg(&library))
    };
    let trivial = replay(blocks, 1, 1)?;
    for (name, shape, size) in SHAPES {
        let (mut times, mut memory) = ([0.0; 2], [0.0; 2]);
        for (side, size) in [FACTOR * size, size].into_iter().enumerate() {
            times[side] = 1e3 * (replay(shape, size, COPIES)?.cpu_seconds - trivial.cpu_seconds)
                / COPIES as f64;
            memory[side] =
                replay(shape, size, 1)?.peak_bytes.saturating_sub(trivial.peak_bytes) as f64 / 1e6;
        }
        let name = format!("{} {name} against {size}", FACTOR * size);
        report(Ratio::new(format!("time, {name}"), "ms", times, Some(TARGET)));
        report(Ratio::new(format!("memory, {name}"), "MB", memory, Some(TARGET)));
    }
    Ok(())
}

fn write_library(path: &Path, shape: Shape, size: usize, copies: usize) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    for copy in 0..copies {
        writeln!(
            out,
            ".method static int32 M{copy}(int32[] data, int32 n) {{ .locals init (int32 sum)"
        )?;
        shape(&mut out, size)?;
        writeln!(out, "ldloc sum ret }}")?;
    }
    out.flush()
}

const ADD_ELEMENT: &str = "ldloc sum ldarg data ldloc sum ldelem.i4 add stloc sum";

/// A chain of conditional updates, two blocks to each.
fn blocks(out: &mut dyn Write, count: usize) -> io::Result<()> {
    (0..count / 2).try_for_each(|index| {
        writeln!(
            out,
            "ldloc sum ldarg n xor ldc.i4 {index} ble Skip{index} {ADD_ELEMENT} Skip{index}:"
        )
    })
}

/// Values that are all live at once.
fn locals(out: &mut dyn Write, count: usize) -> io::Result<()> {
    for index in 0..count {
        writeln!(
            out,
            ".locals init (int32 v{index}) ldarg data ldc.i4 {index} ldelem.i4 stloc v{index}"
        )?;
    }
    (0..count)
        .rev()
        .try_for_each(|index| writeln!(out, "ldloc sum ldarg n mul ldloc v{index} add stloc sum"))
}

/// Loops inside one another.
fn nesting(out: &mut dyn Write, depth: usize) -> io::Result<()> {
    (0..depth).try_for_each(|level| writeln!(out, "Top{level}: {ADD_ELEMENT}"))?;
    (0..depth)
        .rev()
        .try_for_each(|level| writeln!(out, "{ADD_ELEMENT} ldloc sum ldarg n blt Top{level}"))
}

/// Protected regions one after another.
fn handlers(out: &mut dyn Write, count: usize) -> io::Result<()> {
    (0..count).try_for_each(|index| {
        writeln!(
            out,
            ".try {{ {ADD_ELEMENT} leave Done{index} }} catch [mscorlib]System.Exception"
        )?;
        writeln!(out, "{{ pop ldc.i4 {index} stloc sum leave Done{index} }} Done{index}:")
    })
}
