//! What `tpdiff` counts.

use std::path::Path;

use serde_json::Value;

use super::{Desk, INPUT, ONE_SETTING, PROGRAM};
use crate::tatsu_in;

#[test]
fn without_valgrind_it_says_what_to_install() {
    let mut command = tatsu_in(Path::new(""), &["tpdiff", INPUT]);
    assert!(
        Desk::with(PROGRAM).run(command.env("PATH", "")).error().contains("apt install valgrind")
    );
}

#[test]
#[ignore = "needs valgrind"]
fn a_jit_against_itself_costs_the_same() {
    let desk = Desk::with(PROGRAM);
    let args = ["--target", "linux-arm", "--sample", "2", "--out", "out"];
    let (code, report) = desk.json("tpdiff", &[&args, &["--max-instruction-increase", "0.01"]]);
    assert_eq!(code, Some(0));
    assert!(report["percent"].as_f64().unwrap().abs() < 0.01);
    let count = |level: usize| report["levels"][level]["base_instructions"].as_u64().unwrap();
    assert!(1000 < count(0) && count(0) < count(1));
    assert_eq!(report["base_instructions"], count(0) + count(1));
    assert!(desk.read("out/report.html").contains("on 2 of 4 definitions each"));
    assert!(desk.read("out/report.md").starts_with("### Instructions to compile: MinOpts "));
}

#[test]
#[ignore = "needs valgrind"]
fn a_pass_that_only_the_diff_runs_is_named() {
    let desk = Desk::with(PROGRAM);
    let args = ["--base-option", "disable=dead-code", "--max-instruction-increase", "0"];
    let (code, report) = desk.json("tpdiff", &[&ONE_SETTING, &args]);
    assert_eq!(code, Some(1));
    let named = |list: &str, name: &str| -> Value {
        let found = report[list].as_array().unwrap().iter().find(|entry| entry["name"] == name);
        found.unwrap_or_else(|| panic!("{name} is not in {}", report[list])).clone()
    };
    for entry in
        [named("passes", "opt::dead_code"), named("functions", "opt::dead_code::DeadCode::run")]
    {
        assert!(
            entry["base"] == 0 && entry["change"].as_i64() > Some(0) && entry["percent"].is_null()
        );
    }
    for list in ["functions", "passes"] {
        let sum: u64 =
            report[list].as_array().unwrap().iter().flat_map(|e| e["diff"].as_u64()).sum();
        assert_eq!(report["diff_instructions"], sum, "{list}");
    }
    let between = named("passes", "pipeline")["diff"].as_u64().unwrap();
    assert!(Some(10 * between) < report["diff_instructions"].as_u64(), "a pass has been inlined");
}
