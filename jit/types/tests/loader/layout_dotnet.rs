//! Lays out random structs and classes, and asks real .NET where their fields are.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use fastrand::Rng;
use tatsu_types::{Resolver, Result};

use crate::{Loaded, load_with};

const TYPES: usize = 4000;
const PRIMITIVES: [&str; 11] = [
    "uint8",
    "bool",
    "int16",
    "char",
    "int32",
    "float32",
    "int64",
    "float64",
    "native int",
    "valuetype Small",
    "valuetype [System.Runtime]System.Int128",
];

const PRELUDE: &str = "
    .assembly extern System.Runtime {}
    .assembly extern System.Console {}
    .assembly layouts {}
    .class sealed Small extends [System.Runtime]System.Enum { .field public int16 value__ }
    .class Raw { .field public uint8 Data }
    .method static void Print(int32) {
        ldarg.0 call void [System.Console]System.Console::WriteLine(int32) ret
    }";

struct Shape {
    is_struct: bool,
    is_explicit: bool,
    is_auto: bool,
    fields: usize,
}

/// Declares `T{index}`, which may use the types before it that load.
fn declare(rng: &mut Rng, index: usize, earlier: &[Shape], out: &mut String) -> Shape {
    let is_struct = rng.u8(..4) != 0;
    let ordering = ["auto", "sequential", "sequential", "explicit"][rng.usize(..4)];
    let (is_explicit, is_auto) = (ordering == "explicit", ordering == "auto");
    let recent = |rng: &mut Rng| {
        index
            .checked_sub(rng.usize(1..6))
            .filter(|&at| !earlier[at].is_explicit || earlier[at].fields < 3)
    };
    let base = match recent(rng).filter(|&at| !earlier[at].is_struct) {
        _ if is_struct => "[System.Runtime]System.ValueType".to_owned(),
        Some(at)
            if is_auto || (!is_explicit && !earlier[at].is_auto && !earlier[at].is_explicit) =>
        {
            format!("T{at}")
        }
        _ => "[System.Runtime]System.Object".to_owned(),
    };
    let sealed = if is_struct { "sealed" } else { "" };
    writeln!(out, ".class public {ordering} {sealed} T{index} extends {base} {{").unwrap();
    if !is_auto && rng.u8(..3) == 0 {
        writeln!(out, ".pack {}", 1 << rng.u8(..5)).unwrap();
    }
    if !is_auto && rng.u8(..5) == 0 {
        writeln!(out, ".size {}", rng.u8(1..40)).unwrap();
    }
    let fields = rng.usize(..6);
    for field in 0..fields {
        let ty = match (rng.u8(..12), recent(rng)) {
            (0, _) => "object".to_owned(),
            (1..4, Some(at)) if earlier[at].is_struct => format!("valuetype T{at}"),
            _ => {
                PRIMITIVES[rng.usize(..PRIMITIVES.len()) * usize::from(rng.u8(..9) != 0)].to_owned()
            }
        };
        let offset =
            if is_explicit { format!("[{}]", rng.u8(..6) << rng.u8(..4)) } else { String::new() };
        writeln!(out, ".field {offset} public {ty} f{field}").unwrap();
    }
    if !is_struct {
        out.push_str(".method public specialname rtspecialname instance void .ctor() { ret }\n");
    }
    out.push_str("}\n");
    Shape { is_struct, is_explicit, is_auto, fields }
}

/// Prints the size of a struct, and each field's offset within the struct or past the type pointer.
fn write_probe(index: usize, shape: &Shape, declaration: &str, out: &mut String) {
    writeln!(out, ".method static void Probe{index}() noinlining {{").unwrap();
    let (instance, start) = if shape.is_struct {
        writeln!(out, ".locals init (valuetype T{index}) sizeof T{index} call void Print(int32)")
            .unwrap();
        ("ldloca 0", "ldloca 0")
    } else {
        writeln!(out, ".locals init (object) newobj instance void T{index}::.ctor() stloc.0")
            .unwrap();
        ("ldloc.0", "ldloc.0 ldflda uint8 Raw::Data")
    };
    for (field, line) in declaration.lines().filter(|line| line.starts_with(".field")).enumerate() {
        let ty = line.split_once("public ").unwrap().1.rsplit_once(' ').unwrap().0;
        writeln!(
            out,
            "{instance} ldflda {ty} T{index}::f{field} {start} sub conv.i4 call void Print(int32)"
        )
        .unwrap();
    }
    out.push_str("ret }\n");
}

fn predict(loaded: &Loaded, index: usize, shape: &Shape) -> Result<Vec<i64>> {
    let ty = loaded.ty(&format!("T{index}"));
    let mut numbers = Vec::new();
    match shape.is_struct {
        true => numbers.push(loaded.size_of(ty)?.into()),
        false => _ = loaded.object_layout(ty)?,
    }
    for &field in loaded.fields(ty)? {
        numbers.push(i64::from(loaded.field_offset(field)?) - if shape.is_struct { 0 } else { 8 });
    }
    Ok(numbers)
}

/// `dotnet` lists each runtime as `Microsoft.NETCore.App VERSION [FOLDER]`, the newest last.
fn installed_framework() -> Arc<Resolver> {
    let listed = Command::new("dotnet").arg("--list-runtimes").output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    let newest = listed.lines().rev().find_map(|line| line.strip_prefix("Microsoft.NETCore.App "));
    let (version, folder) = newest.unwrap().trim_end_matches(']').split_once(" [").unwrap();
    Resolver::framework(vec![Path::new(folder).join(version)]).unwrap().unwrap()
}

#[test]
#[ignore = "needs .NET 10"]
fn dotnet_puts_fields_in_the_same_places() {
    const INVALID: i64 = -1;
    const END: i64 = -2;
    let mut rng = Rng::with_seed(1);
    let (mut source, mut shapes, mut declarations) = (PRELUDE.to_owned(), Vec::new(), Vec::new());
    let mut main = String::new();
    for index in 0..TYPES {
        let mut declaration = String::new();
        shapes.push(declare(&mut rng, index, &shapes, &mut declaration));
        source.push_str(&declaration);
        write_probe(index, &shapes[index], &declaration, &mut source);
        declarations.push(declaration);
        writeln!(
            main,
            ".try {{ call void Probe{index}() leave End{index} }}
            catch [System.Runtime]System.TypeLoadException {{
                pop ldc.i4 {INVALID} call void Print(int32) leave End{index}
            }}
            End{index}: ldc.i4 {END} call void Print(int32)"
        )
        .unwrap();
    }
    writeln!(source, ".method static void Main() {{ .entrypoint\n{main} ret }}").unwrap();

    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("layouts.dll");
    tatsu_cil::write_program(&program, &crate::assemble(&source)).unwrap();
    let output = Command::new("dotnet").arg(&program).output().expect("dotnet is on PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<i64> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(numbers.iter().filter(|&&number| number == END).count(), TYPES);

    let loaded = load_with(&source, 8, installed_framework());
    let mut differences = Vec::new();
    for (index, actual) in numbers.split(|&number| number == END).take(TYPES).enumerate() {
        let predicted = predict(&loaded, index, &shapes[index]).unwrap_or(vec![INVALID]);
        if predicted != actual {
            let used = (index.saturating_sub(5)..index)
                .filter(|at| declarations[index].contains(&format!("T{at} ")));
            let text: String = used.chain([index]).map(|at| declarations[at].as_str()).collect();
            differences.push(format!("{text}.NET: {actual:?}\nours: {predicted:?}\n"));
        }
    }
    assert!(
        differences.is_empty(),
        "{} types differ:\n{}",
        differences.len(),
        differences.join("\n")
    );
}
