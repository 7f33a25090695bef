//! `tatsu clr`, with the samples in `corpus/clr` on the `dotnet` that is on `PATH`.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::{tatsu, tatsu_in};

/// Where the samples are built. Its name has a space in it.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("clr samples");
    fs::create_dir_all(&folder).unwrap();
    // Tests in other processes may be running the last build.
    let draft = TempDir::new_in(&folder).unwrap();
    let status = dotnet(&folder)
        .args(compiler_arguments(&draft.path().join("Samples.dll")))
        .status()
        .unwrap();
    assert!(status.success());
    fs::write(draft.path().join("Samples.runtimeconfig.json"), tatsu_cil::RUNTIME_CONFIG).unwrap();
    for name in ["Samples.dll", "Samples.runtimeconfig.json"] {
        fs::rename(draft.path().join(name), folder.join(name)).unwrap();
    }
    folder
});

fn dotnet(folder: &Path) -> Command {
    let mut command = Command::new("dotnet");
    command.current_dir(folder);
    command
}

fn files_in(folder: &Path, extension: &str) -> Vec<String> {
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let mut files: Vec<_> = files.filter(|file| file.ends_with(extension)).collect();
    files.sort();
    files
}

/// The arguments of `dotnet` that compile the samples with the SDK's C# compiler.
fn compiler_arguments(out: &Path) -> Vec<String> {
    let sdks =
        String::from_utf8(dotnet(Path::new(".")).arg("--list-sdks").output().unwrap().stdout)
            .unwrap();
    let (version, sdks) =
        sdks.lines().find(|line| line.starts_with("10.")).unwrap().split_once(' ').unwrap();
    let sdks = Path::new(sdks.trim_matches(['[', ']']));
    let packs = files_in(&sdks.join("../packs/Microsoft.NETCore.App.Ref"), "");
    let references = packs
        .iter()
        .map(|pack| Path::new(pack).join("ref/net10.0"))
        .find(|it| it.exists())
        .unwrap();
    let mut arguments =
        vec![sdks.join(version).join("Roslyn/bincore/csc.dll").display().to_string()];
    arguments.extend(["-nologo", "-unsafe", "-optimize", "-deterministic"].map(String::from));
    arguments.push(format!("-out:\"{}\"", out.display()));
    arguments.extend(files_in(&references, ".dll").iter().map(|file| format!("-r:\"{file}\"")));
    arguments.extend(files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/clr"), ".cs"));
    arguments
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs .NET 10"]
fn samples_print_what_they_print_under_dotnet() {
    for sample in ["linq", "async", "regex", "json", "exceptions", "threads", "runtime"] {
        let expected = dotnet(&FOLDER).args(["Samples.dll", sample]).output().unwrap();
        assert!(expected.status.success() && !expected.stdout.is_empty(), "{sample}: {expected:?}");
        for level in ["min", "full"] {
            let mut command =
                tatsu_in(&FOLDER, &["clr", "--check", "--opt", level, "--", "Samples.dll", sample]);
            assert_eq!(
                command.env("DOTNET_GCgen0size", "20000").output().unwrap(),
                expected,
                "{sample} at {level}"
            );
        }
    }
}

#[test]
#[ignore = "needs .NET 10"]
fn the_csharp_compiler_writes_the_same_assembly() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("Samples.dll");
    let arguments = compiler_arguments(&out);
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    for level in ["min", "full"] {
        tatsu(
            folder.path(),
            &[&["clr", "--opt", level, "--stats", "stats.json", "--"], &arguments[..]].concat(),
        )
        .success();
        assert!(
            fs::read(&out).unwrap() == fs::read(FOLDER.join("Samples.dll")).unwrap(),
            "at {level}"
        );
        fs::remove_file(&out).unwrap();
        let stats = read_json(&folder.path().join("stats.json"));
        let count = |key: &str| stats[key].as_u64().unwrap();
        assert!(
            count("compiled") > 10_000 && count("compiled") >= 19 * count("declined"),
            "{stats}"
        );
        assert_eq!(stats["faults"], serde_json::json!([]));
    }
}

#[test]
#[ignore = "needs .NET 10"]
fn streams_arguments_and_the_exit_code_pass_through() {
    let scratch = TempDir::new().unwrap();
    let [input, stats] = ["input", "stats.json"].map(|name| scratch.path().join(name));
    fs::write(&input, "typed").unwrap();
    for options in [&[][..], &["--stats", stats.to_str().unwrap()]] {
        let mut command = tatsu_in(
            &FOLDER,
            &[&["clr"], options, &["--", "Samples.dll", "streams", "a b", "--help"]].concat(),
        );
        let output = command.stdin(Stdio::from(fs::File::open(&input).unwrap())).output().unwrap();
        // A `dotnet` that the application starts must not look for Tatsu.
        assert_eq!(
            (&output.stdout[..], &output.stderr[..]),
            (&b"streams|a b|--help typed\n"[..], &b"AltJit=\n"[..])
        );
        assert_eq!(output.status.code(), Some(42));
    }
    let stats = read_json(&stats);
    let reasons = stats["reasons"].as_object().unwrap();
    assert_eq!(reasons.values().filter_map(Value::as_u64).sum::<u64>(), stats["declined"]);
    assert!(
        reasons.contains_key("a synchronized method")
            && stats["ryujit_seconds"].as_f64() > Some(0.0)
    );

    let unhandled = tatsu_in(&FOLDER, &["clr", "Samples.dll", "unknown"]).output().unwrap();
    assert_eq!(unhandled.status.signal(), Some(6));
    assert!(
        String::from_utf8_lossy(&unhandled.stderr)
            .contains("ArgumentException: unknown\n   at Program.Main(")
    );
}

#[test]
#[ignore = "needs .NET 10"]
fn both_jits_deny_having_hardware_intrinsics() {
    let output = tatsu(&FOLDER, &["clr", "Samples.dll", "intrinsics"]).success();
    assert_eq!(output, "False False False 16, False False False 16\n");
}

#[test]
#[ignore = "needs .NET 10"]
fn bisection_names_the_method_that_makes_the_difference() {
    let found = tatsu(&FOLDER, &["clr", "--bisect", "--opt", "min", "Samples.dll", "garbage"]);
    assert_eq!(found.code, Some(1), "{found:?}");
    assert!(
        found.stdout.starts_with("Process::FindsScribble (")
            && found.stdout.ends_with("this method alone.\n"),
        "{found:?}"
    );
    let same =
        tatsu(&FOLDER, &["clr", "--bisect", "--opt", "min", "Samples.dll", "streams"]).success();
    assert!(same.contains("are the same"));
}

#[test]
#[ignore = "needs .NET 10"]
fn a_collection_replays_the_methods_that_ran() {
    let scratch = TempDir::new().unwrap();
    let [collection, stats] =
        ["app.zip", "stats.json"].map(|name| scratch.path().join(name).display().to_string());
    let run = tatsu(
        &FOLDER,
        &[
            "clr",
            "--opt",
            "min",
            "--collect",
            &collection,
            "--stats",
            &stats,
            "Samples.dll",
            "linq",
        ],
    );
    let numbers: Vec<u64> = run.stderr.split(' ').filter_map(|word| word.parse().ok()).collect();
    let &[methods, _, left_out] = &numbers[..] else { panic!("{run:?}") };
    let stats = read_json(Path::new(&stats));
    // The sample also compiles an expression tree, and Tatsu compiles that dynamic method.
    assert!(left_out > stats["reasons"]["a stub that the runtime wrote"].as_u64().unwrap());
    assert_eq!(
        methods + left_out,
        stats["compiled"].as_u64().unwrap() + stats["declined"].as_u64().unwrap()
    );

    let replay = tatsu(
        scratch.path(),
        &["replay", "app.zip", "--target", "linux-arm64", "--opt", "min", "--json"],
    );
    let replay: Value = serde_json::from_str(&replay.success()).unwrap();
    assert!(replay["methods"].as_u64().unwrap() > methods * 99 / 100, "{methods} and {replay}");
}

#[test]
#[ignore = "needs .NET 10"]
fn measurement_covers_both_jits() {
    let table =
        tatsu(&FOLDER, &["clr", "--measure", "1", "--opt", "min", "Samples.dll", "streams"])
            .success();
    let methods: Vec<u32> =
        table.lines().skip(1).map(|row| row[24..33].trim().parse().unwrap()).collect();
    // The stock runtime has its libraries precompiled.
    assert!(
        matches!(methods[..], [tatsu, same, stock] if stock > 0 && tatsu.min(same) > 5 * stock),
        "{table}"
    );
}

#[test]
#[ignore = "needs .NET 10"]
fn generated_programs_agree_on_coreclr() {
    let folder = TempDir::new().unwrap();
    let arguments = [
        "fuzz",
        "--programs",
        "12",
        "--seed",
        "1",
        "--target",
        "none",
        "--clr",
        "dotnet",
        "--jobs",
        "1",
        "--json",
    ];
    let summary: Value = serde_json::from_str(&tatsu(folder.path(), &arguments).success()).unwrap();
    let names = summary["configurations"].as_array().unwrap();
    assert_eq!(
        names.iter().filter(|name| name.as_str().unwrap().starts_with("clr-10.")).count(),
        2,
        "{summary}"
    );
    assert_eq!(summary["programs"], 12);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn other_runtimes_and_missing_files_are_refused() {
    let folder = TempDir::new().unwrap();
    let make = |path: &str| fs::create_dir_all(folder.path().join(path)).unwrap();
    let write = |path: &str, text: &str| fs::write(folder.path().join(path), text).unwrap();
    let error =
        |application| tatsu(folder.path(), &["clr", "--dotnet", "./dotnet", application]).error();
    assert!(error("App.dll").starts_with("error: ./dotnet: No such file"));
    write("dotnet", "");
    assert_eq!(error("App.dll"), "error: ./dotnet: it is not the `dotnet` of a .NET installation");
    for path in [
        "host/fxr/11.0.0",
        "shared/Microsoft.NETCore.App/8.0.3",
        "shared/Microsoft.NETCore.App/11.0.0",
    ] {
        make(path);
    }
    assert!(error("App.dll").ends_with(".NET 10 only, and this installation has 8.0.3, 11.0.0"));
    make("shared/Microsoft.NETCore.App/10.0.2");
    assert_eq!(error("build"), "error: no argument is a .dll or .exe file to run");
    assert!(error("App.dll").starts_with("error: App.dll: No such file"));
    write("App.dll", "");
    write(
        "App.runtimeconfig.json",
        "\u{feff}{\"runtimeOptions\": {\"framework\": {\"version\": \"8.0.0\"}}}",
    );
    assert!(error("App.dll").contains("this application asks for 8.0.0"));
}
