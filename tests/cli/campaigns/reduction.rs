//! Reduction, blame and grouping.

use super::*;

#[test]
fn one_fault_in_many_programs_is_one_small_finding() {
    let folder = folder_with(&[]);
    let line = format!("fuzz --seed 1 --programs 6 {SMALL_MATRIX}");
    let found = summary(folder.path(), "all unroll xor>or", &line, 1);
    assert_eq!(each(&found, "cause"), ["wrong code with unroll"], "{found}");
    let finding = &found["findings"][0];
    assert!(finding["count"].as_u64() > Some(1) && finding["instructions"].as_u64() <= Some(30));
    let folders = folder.path().join("tatsu-out/findings").read_dir().unwrap();
    assert_eq!(folders.count(), 1);
}

#[test]
fn any_program_is_reduced_to_a_valid_one_with_the_same_fault() {
    let program =
        concat!(env!("CARGO_MANIFEST_DIR"), "/jit/machine/tests/programs/shared_generics.il");
    let folder = folder_with(&[]);
    fs::copy(program, folder.path().join("app.il")).unwrap();
    let fault = "win-x64 min add>sub";
    let reduced = [1, 3].map(|jobs| {
        let line = format!("reduce app.il --out {jobs} --jobs {jobs} --target linux-x64,win-x64");
        let finding = summary(folder.path(), fault, &line, 0);
        assert!(finding["instructions"].as_u64() <= Some(30), "{finding}");
        read(folder.path().join(format!("{jobs}/reduced.il")))
    });
    assert_eq!(reduced[0], reduced[1]);
    let line = format!("compare 1/reduced.il --no-reduce {SMALL_MATRIX}");
    assert_eq!(summary(folder.path(), "", &line, 0)["agreed"], 1);
    summary(folder.path(), fault, &line, 1);
}

#[test]
fn a_reduction_does_not_drift_to_another_fault() {
    let folder = folder_with(&[("p.il", &format!("{INVERTS} ldc.i4.1 neg pop {SUBTRACTS}"))]);
    let faults = "win-x64 min neg>panic, win-x64 min not>panic, win-x64 min sub>add";
    let finding = summary(folder.path(), faults, &format!("reduce p.il {SMALL_MATRIX}"), 0);
    assert_eq!(
        (&finding["cause"], &finding["instructions"]),
        (&"compiler panic: neg".into(), &4.into())
    );
}

#[test]
fn there_is_nothing_to_reduce_without_a_fault() {
    let folder = folder_with(&[("p.il", SUBTRACTS), ("endless.il", "again: br again")]);
    let error = |line| run(folder.path(), "", line).error();
    assert!(error("reduce p.il").contains("every configuration agrees"));
    assert!(error("reduce endless.il --budget 100").contains("inconclusive (out of budget)"));
}

#[test]
fn wrong_code_is_named_after_where_it_shows_or_what_it_needs() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    for (faults, cause) in [
        ("win-x64 hoist sub>add", "wrong code on win-x64"),
        ("win-x64 hoist sub>add, linux-x64 min sub>add", "wrong code on x64"),
        ("all hoist sub>add", "wrong code with hoist"),
        ("all min sub>add", "wrong code at MinOpts"),
    ] {
        let found = summary(folder.path(), faults, "compare p.il --target win-x64 --no-reduce", 1);
        assert_eq!(each(&found, "cause"), [cause]);
    }
}
