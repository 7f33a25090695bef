//! What `asmdiffs` finds, and how it says so.

use std::path::Path;
use std::process::Command;

use super::{Desk, INPUT, NO_INLINING, ONE_SETTING, PROGRAM, TATSU, each, path_with};
use crate::tatsu_in;

const ODD_NAMES: [&str; 2] = ["<Main>b__0|1`1", "</script><b>"];

/// Many callers of `Three`, with names of some length.
fn many_methods(count: usize, name: &str) -> String {
    let caller = |n| {
        format!(".method static int32 '{name}{n}'() {{ call int32 Three() ldc.i4 {n} mul ret }}\n")
    };
    (0..count).map(caller).collect::<String>() + ".method static int32 Three() { ldc.i4.3 ret }"
}

#[test]
fn a_jit_against_itself_shows_no_diff() {
    let desk = Desk::with(PROGRAM);
    let (code, report) = desk.json("asmdiffs", &[&["--fail-on-diff"]]);
    assert_eq!(code, Some(0));
    assert_eq!([&report["methods"], &report["different"], &report["failed"]], [50, 0, 0]);
    let replay = desk.json("replay", &[&["--target", "all", "--opt", "min,full"]]).1;
    assert_eq!([&report["base_bytes"], &report["diff_bytes"]], [&replay["code_bytes"]; 2]);
}

#[test]
fn an_option_changes_the_right_methods_and_each_command_shows_one_again() {
    let desk = Desk::with(PROGRAM);
    desk.tatsu(&[&["collect", INPUT, "--out", "a.zip"]]).success();
    for input in [INPUT, "a.zip"] {
        let text = desk.tatsu(&[&["asmdiffs", input, "--json"], &NO_INLINING]).success();
        let report: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!([&report["different"], &report["improved"]], [10, 10]);
        assert!(report["cycles_percent"].as_f64() < Some(-20.0));
        let changes = &report["changes"];
        assert!(each(changes, "configuration").iter().all(|name| name.ends_with("/full")));
        for name in ODD_NAMES {
            assert_eq!(each(changes, "method").iter().filter(|m| m.contains(name)).count(), 5);
        }
        let mut shell = Command::new("bash");
        shell.env("PATH", path_with(Path::new(TATSU).parent().unwrap()));
        let again = desk.run(shell.args(["-c", each(changes, "command")[0]])).success();
        assert!(again.starts_with("1 of 1 method changed"), "{again}");
        assert!(again.ends_with(each(changes, "unified_diff")[0]), "{again}");
        let removes_call = |line: &str| line.starts_with('-') && line.contains("C::Three()");
        assert!(again.lines().any(removes_call), "{again}");
    }
}

#[test]
fn the_report_is_the_same_for_any_jobs_and_from_the_cache() {
    let desk = Desk::with(&many_methods(700, "M"));
    let run = |more: &[&str]| desk.json("asmdiffs", &[&ONE_SETTING, &NO_INLINING, more]).1;
    let uncached = run(&["--jobs", "1", "--no-cache"]);
    assert!(!desk.cache().exists());
    assert_eq!(uncached["different"], 700);
    assert!(uncached["edits"][0]["methods"].as_u64() > Some(300), "{}", uncached["edits"]);
    assert!(run(&["--jobs", "3"]) == uncached && run(&["--jobs", "2"]) == uncached);

    let results = desk.cache().join("tatsu/results").read_dir().unwrap().next().unwrap().unwrap();
    let files: Vec<_> = results.path().read_dir().unwrap().map(|e| e.unwrap().path()).collect();
    assert_eq!(files.len(), 3);
    let mut damaged = std::fs::read(&files[0]).unwrap();
    damaged[20] ^= 1;
    std::fs::write(&files[0], damaged).unwrap();
    assert!(run(&[]) == uncached);
    desk.write(INPUT, &many_methods(700, "M").replace("ldc.i4.3", "ldc.i4.0"));
    assert!(run(&[]) == run(&["--no-cache"]));
}

#[test]
fn thresholds_fail_the_run() {
    let desk = Desk::with(PROGRAM);
    let code = |args: &[&str]| desk.json("asmdiffs", &[&ONE_SETTING, args]).0;
    let grows = |limit| code(&["--diff-option", "disable=inline", "--max-size-increase", limit]);
    assert_eq!([grows("1%"), grows("1000")], [Some(1), Some(0)]);
    let shrinks = |limit: &[&str]| code(&[&NO_INLINING, limit].concat());
    assert_eq!(shrinks(&["--max-size-increase", "0"]), Some(0));
    assert_eq!(shrinks(&["--fail-on-diff"]), Some(1));
}

#[test]
fn names_stay_text_in_every_format() {
    let desk = Desk::with(PROGRAM);
    let args = ["asmdiffs", INPUT, "--out", "my reports"];
    let summary = desk.tatsu(&[&args, &ONE_SETTING, &NO_INLINING]).success();
    let json = desk.read("my reports/report.json");
    assert!(ODD_NAMES.iter().all(|name| summary.contains(name) && json.contains(name)));
    let markdown = desk.read("my reports/report.md");
    assert!(markdown.starts_with("### 2 of 5 methods changed, by -"), "{markdown}");
    assert!(markdown.contains(r"| ``C::<Main>b__0\|1`1():System.Int32`` |"), "{markdown}");
    assert!(markdown.contains("| `C::</script><b>(System.Int32):System.Int32` |"), "{markdown}");
    let page = desk.read("my reports/report.html");
    assert!(page.contains(r"C::\u003c/script>\u003cb>") && !page.contains("<b>"));
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
}

#[test]
fn markdown_fits_a_comment_whatever_the_names() {
    let desk = Desk::with("");
    let input = format!("{}a.il", format!("{}/", "long".repeat(50)).repeat(10));
    desk.write(&input, &many_methods(100, &"`|".repeat(400)));
    desk.tatsu(&[&["asmdiffs", &input, "--out", "out", "--opt", "full"], &NO_INLINING]).success();
    let markdown = desk.read("out/report.md");
    assert!(markdown.len() <= 49_152, "{}", markdown.len());
    assert!(markdown.contains("```diff") && markdown.ends_with("</details>\n\n"));
}

#[test]
fn a_method_that_neither_side_compiles_exits_with_1() {
    let desk = Desk::with(".method static void Bad() { .maxstack 1 pop ret }");
    let (code, report) = desk.json("asmdiffs", &[&ONE_SETTING]);
    assert_eq!((code, &report["failed"]), (Some(1), &1.into()));
    assert!(each(&report["failures"], "base")[0].starts_with("invalid IL at IL_0000"));
    assert_eq!(each(&report["failures"], "base"), each(&report["failures"], "diff"));
}

#[test]
fn the_default_inputs_are_built_in_and_all_compile() {
    let desk = Desk::with("");
    let mut command = tatsu_in(Path::new(""), &["asmdiffs", "--json", "--target", "win-x64"]);
    let text = desk.run(command.args(["--opt", "min"]).env("PATH", "")).success();
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(each(&report["inputs"], "name"), ["corpus", "generated"]);
}

#[test]
fn colour_is_for_those_who_want_it() {
    let desk = Desk::with(PROGRAM);
    let is_coloured = |variables: &[&str]| {
        let mut command = Command::new("env");
        command.args(variables).args([TATSU, "asmdiffs", INPUT]).args(ONE_SETTING);
        desk.run(&mut command).success().contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE=1"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE=1", "NO_COLOR=1"]));
}

#[test]
fn a_wrong_call_is_refused_before_the_work() {
    let desk = Desk::with(PROGRAM);
    let error = |args: &[&str]| desk.tatsu(&[&["asmdiffs", INPUT], args]).error();
    assert!(
        error(&["--diff-option", "disable=x"]).starts_with("error: the diff, this executable: `x`")
    );
    assert!(error(&["--out", INPUT]).starts_with("error: it's a.il: File exists"));
    assert_eq!(error(&["--assembly", "b"]), "error: b: no input has this name");
    assert!(error(&["--max-size-increase", "NaN"]).ends_with("write a percentage, such as 0.5"));
}
