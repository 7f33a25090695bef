//! `tatsu replay`, `tatsu disasm` and `tatsu bench`.

use crate::tatsu;

const LIBRARY: &str = ".class C {
    .method static int32 Twice(int32) { ldarg.0 ldarg.0 add ret }
    .method static void Generic<T>() { ret }
}";

fn folder_with(source: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.il"), source).unwrap();
    folder
}

#[test]
fn replay_sums_over_targets_and_levels() {
    let folder = folder_with(LIBRARY);
    let args = [
        "replay",
        ".",
        "--json",
        "--check",
        "--non-generic",
        "--target",
        "all",
        "--opt",
        "min,full",
    ];
    let report: serde_json::Value =
        serde_json::from_str(&tatsu(folder.path(), &args).success()).unwrap();
    assert_eq!([&report["methods"], &report["failed"], &report["il_bytes"]], [10, 0, 40]);
    assert!(report["code_bytes"].as_u64() > Some(40));
}

#[test]
fn a_failed_method_exits_with_1() {
    let folder = folder_with(".method static void Bad() { .maxstack 1 pop ret }");
    for command in ["replay", "disasm"] {
        let outcome = tatsu(folder.path(), &[command, "a.il"]);
        assert_eq!(outcome.code, Some(1));
        assert!((outcome.stdout + &outcome.stderr).contains("a.il: <Module>::Bad()"));
    }
}

#[test]
fn disasm_prints_the_chosen_method_for_the_chosen_target() {
    let folder = folder_with(LIBRARY);
    let text =
        tatsu(folder.path(), &["disasm", "a.il", "--method", "Twice", "--target", "osx-arm64"])
            .success();
    assert!(
        text.starts_with("; C::Twice(System.Int32):System.Int32\n; osx-arm64/full, "),
        "{text}"
    );
    assert!(text.contains("w0") && !text.contains("Generic"), "{text}");
}

#[test]
fn wrong_calls_get_one_line() {
    let folder = folder_with(LIBRARY);
    for (args, expected) in [
        (&["replay", "absent.dll"][..], "absent.dll"),
        (&["replay", "a.il", "--target", "none"], "nothing to compile"),
        (&["replay", "a.il", "--framework", "."], "not a framework folder"),
        (&["disasm", "a.il", "--method", "Thrice"], "Thrice"),
        (&["disasm", "a.il", "--dump", "polish"], "polish"),
        (&["bench", "--dotnet", "./absent-host"], "absent-host"),
    ] {
        let error = tatsu(folder.path(), args).error();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
#[ignore = "needs .NET 10"]
fn bench_measures_dotnet_and_tatsu_on_one_assembly() {
    let folder = folder_with("");
    let args = [
        "bench",
        "--json",
        "--only",
        "compile",
        "--assemblies",
        "System.Private.Uri",
        "--runs",
        "1",
    ];
    let report: serde_json::Value =
        serde_json::from_str(&tatsu(folder.path(), &args).stdout).unwrap();
    let ratios = report["ratios"].as_array().unwrap();
    let size =
        ratios.iter().find(|row| row["name"] == "code size, System.Private.Uri, full").unwrap();
    assert!((0.5..3.0).contains(&size["ratio"].as_f64().unwrap()), "{size}");
}
