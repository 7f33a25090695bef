use std::fs;
use std::path::Path;
use std::process::Command;

use tatsu_csharp::translate;
use tatsu_generator::{Settings, from_seed};

fn body_of(code: &str) -> Result<String, String> {
    let text = format!(".method static int32 M(int32, float64) {{ .locals init (uint8) {code} }}");
    let source = translate(&tatsu_cil::text::parse(&text).unwrap()).map_err(|it| it.to_string())?;
    let lines = source.lines().skip_while(|line| !line.contains("byte v0")).skip(1);
    Ok(lines.map(str::trim).collect::<Vec<_>>().join(" ").trim_end_matches(" } }").to_owned())
}

#[test]
fn operands_get_the_sign_of_their_instruction() {
    assert_eq!(
        body_of("ldarg.0  ldc.i4.s -2  rem.un  conv.u8  conv.i4  ret").unwrap(),
        "return (int)((long)((ulong)(((uint)a0) % 4294967294U)));"
    );
    assert_eq!(body_of("ldarg.1  ldarg.1  clt.un  ret").unwrap(), "return (!(a1 >= a1)) ? 1 : 0;");
}

#[test]
fn a_value_is_saved_before_a_statement_changes_it() {
    assert_eq!(
        body_of("ldloc.0  ldarg.0  stloc.0  ldloc.0  add  ret").unwrap(),
        "byte t1 = v0; v0 = (byte)a0; return t1 + v0;"
    );
}

#[test]
fn a_fault_handler_is_inexpressible() {
    let error = body_of(".try { leave end } fault { endfinally } end: ldc.i4.0  ret").unwrap_err();
    assert_eq!(error, "C# cannot express a fault handler");
}

fn dotnet(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new("dotnet");
    command.current_dir(folder).args(arguments).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    let output = command.env("DOTNET_JITMinOpts", "1").output().unwrap();
    String::from_utf8_lossy(&output.stdout).into_owned() + &String::from_utf8_lossy(&output.stderr)
}

/// The folder of the last item of a listing such as `10.0.1 [/usr/share/dotnet/sdk]`.
fn newest(listing: &str, prefix: &str) -> String {
    let line = listing.lines().filter_map(|line| line.strip_prefix(prefix)).next_back().unwrap();
    let (version, parent) = line.trim_end_matches(']').split_once(" [").unwrap();
    format!("{parent}/{version}")
}

#[test]
#[ignore = "needs the .NET 10 SDK"]
fn generated_programs_print_the_same_as_csharp() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let compiler = newest(&dotnet(folder, &["--list-sdks"]), "") + "/Roslyn/bincore/csc.dll";
    let runtime = newest(&dotnet(folder, &["--list-runtimes"]), "Microsoft.NETCore.App ");
    let references =
        ["Private.CoreLib", "Runtime", "Console"].map(|it| format!("-r:{runtime}/System.{it}.dll"));
    // C# does not let a method return the referent of a typed reference.
    let settings =
        Settings { features: "-typed-references".parse().unwrap(), ..Settings::default() };
    let programs = (0..).filter_map(|seed| {
        let assembly = from_seed(seed, &settings).lower("original").unwrap().assembly;
        Some((seed, translate(&assembly).ok()?, assembly.to_bytes().unwrap()))
    });
    let mut wrong = Vec::new();
    for (seed, source, image) in programs.take(8) {
        tatsu_cil::write_program(folder.join("original.dll"), &image).unwrap();
        tatsu_cil::write_program(folder.join("copy.dll"), &[]).unwrap();
        fs::write(folder.join("copy.cs"), source).unwrap();
        let mut arguments = vec![
            &compiler,
            "-nologo",
            "-noconfig",
            "-unsafe",
            "-warn:0",
            "-out:copy.dll",
            "copy.cs",
        ];
        arguments.extend(references.iter().map(String::as_str));
        let errors = dotnet(folder, &arguments);
        if !errors.is_empty() || dotnet(folder, &["copy.dll"]) != dotnet(folder, &["original.dll"])
        {
            wrong.push(format!("seed {seed}: {errors:.600}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
