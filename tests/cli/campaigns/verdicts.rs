//! What a campaign makes of each way that a run can go.

use super::*;

#[test]
fn a_sound_jit_agrees_in_all_fifteen_configurations() {
    let folder = folder_with(&[]);
    let outcome = run(folder.path(), "", "fuzz --seed 1 --programs 3").success();
    for row in
        ["programs           3, from seed 1", "configurations     15", "agreement          3"]
    {
        assert!(outcome.contains(row), "{outcome}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0, "a clean run leaves nothing");
}

#[test]
fn fuzz_checks_the_programs_that_gen_writes() {
    let folder = folder_with(&[]);
    run(folder.path(), "", "gen --seed 5 --count 3 --out programs").success();
    let [fuzzed, compared] = ["fuzz --seed 5 --programs 3", "compare programs"]
        .map(|line| summary(folder.path(), "", &format!("{line} {SMALL_MATRIX}"), 0));
    for key in ["programs", "il_bytes", "code_bytes", "configurations", "inconclusive", "findings"]
    {
        assert!(!fuzzed[key].is_null() && fuzzed[key] == compared[key], "{key}");
    }
}

#[test]
fn a_wrong_result_shows_the_first_line_that_differs() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    let line = "compare p.il --target linux-x64,linux-arm --no-reduce";
    let found = &summary(folder.path(), "linux-arm hoist sub>add", line, 1)["findings"][0];
    assert_eq!(found["description"], "line 2 of the output is `9`, and should be `5`");
    assert_eq!(found["configuration"], "linux-arm/full");
    assert_eq!(found["blame"], "hoist");

    let finding = folder.path().join(found["path"].as_str().unwrap());
    assert!(read(finding.join("expected.txt")).starts_with("1\n5\n"));
    assert!(read(finding.join("actual.txt")).starts_with("1\n9\n"));
    assert!(read(finding.join("program.il")).contains("sub"));
    let report = read(finding.join("report.txt"));
    let trace = report.lines().find(|line| line.ends_with("--trace")).unwrap();
    let traced = outcome_of(Command::new("sh").args(["-c", trace]));
    assert!(traced.stderr.contains("Main():System.Void IL_0009"), "{traced:?}");
    assert_eq!(traced.success(), "1\n5\n");
}

#[test]
fn a_crash_shows_the_registers_and_the_stack() {
    let reads_far_away = "ldloca x  ldc.i8 0x10000000000  dup  sub  conv.i  add  ldind.i8
        call void [mscorlib]System.Console::WriteLine(int64)";
    let folder = folder_with(&[("p.il", reads_far_away)]);
    for (target, register) in [("win-x64", "rsp"), ("osx-arm64", "x19")] {
        let line = format!("compare p.il --target {target} --opt min --no-reduce");
        let found =
            &summary(folder.path(), &format!("{target} min sub>add"), &line, 1)["findings"][0];
        assert_eq!(found["verdict"], "guest-crash");
        let report = read(folder.path().join(found["path"].as_str().unwrap()).join("report.txt"));
        assert!(report.contains(register) && report.contains("Main"), "{report}");
    }
}

#[test]
fn every_kind_of_fault_is_a_finding_and_the_campaign_goes_on() {
    let counts_down = "ldc.i8 3  stloc x
        again: ldloc x  ldc.i8 1  sub  dup  stloc x  brtrue again";
    let folder = folder_with(&[
        ("1.il", "ldc.i4.1  neg  pop"),
        ("2.il", INVERTS),
        ("3.il", counts_down),
        ("4.il", "nop"),
    ]);
    let faults = "all unroll neg>die, win-x64 min not>panic, win-x64 min sub>add";
    let line = format!("compare . {SMALL_MATRIX} --no-reduce --jobs 1");
    let summary = summary(folder.path(), faults, &line, 1);
    assert_eq!(summary["agreed"], 1, "{summary}");
    let failed = serde_json::json!({ "guest-crash": 1, "compiler-panic": 1, "hang": 1 });
    assert_eq!(summary["failed"], failed, "{summary}");
    assert_eq!(each(&summary, "count"), [1, 1, 1], "{summary}");
}

#[test]
fn a_worker_that_stops_answering_is_a_hang() {
    let folder = folder_with(&[("p.il", INVERTS)]);
    let line = "compare p.il --target win-x64 --opt min --no-reduce --timeout 0.02";
    let summary = summary(folder.path(), "win-x64 min not>stall", line, 1);
    assert_eq!(each(&summary, "verdict"), ["hang"]);
    assert_eq!(each(&summary, "description"), ["the worker stopped answering"]);
}

#[test]
fn a_program_without_a_defined_result_is_inconclusive() {
    let reads_garbage = "ldc.i4.4  localloc  ldc.i4 4096  add  ldind.i4  pop";
    let folder = folder_with(&[("endless.il", "again: br again"), ("wild.il", reads_garbage)]);
    let summary = summary(folder.path(), "", "compare . --budget 1000", 0);
    assert_eq!((&summary["agreed"], &summary["inconclusive"]), (&0.into(), &2.into()));
    let reasons = serde_json::json!({ "out of budget": 1, "undefined behaviour": 1 });
    assert_eq!(summary["inconclusive_reasons"], reasons);
}

#[test]
fn the_number_of_jobs_changes_no_verdict_and_no_finding() {
    let results = [1, 3].map(|jobs| {
        let folder = folder_with(&[]);
        let line = format!("fuzz --seed 1 --programs 12 {SMALL_MATRIX} --jobs {jobs}");
        let faults = "win-x64 hoist rem>div, win-x64 min ckfinite>panic";
        let mut summary = summary(folder.path(), faults, &line, 1);
        (summary["seconds"], summary["cpu_seconds"]) = (Value::Null, Value::Null);
        let program =
            |path: &Value| read(folder.path().join(path.as_str().unwrap()).join("reduced.il"));
        (Vec::from_iter(each(&summary, "path").into_iter().map(program)), summary)
    });
    assert!(results[0].1["agreed"] != 0, "{}", results[0].1);
    assert_eq!(results[0], results[1]);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    fs::write(folder.path().join("cut.dll"), "MZ").unwrap();
    let error = |line| run(folder.path(), "", line).error();
    assert!(error("compare p.il cut.dll").starts_with("error: cut.dll: "));
    assert!(error("compare missing.il").starts_with("error: missing.il: "));
    assert!(error("fuzz --target vax").contains("unknown target `vax`"));
    assert!(error("fuzz --shard 0/2").contains("from 1 to N"));
    assert!(error("compare p.il --out p.il/out").starts_with("error: p.il/out: "));
    assert!(error("compare p.il --worker /bin/sh").contains("does not answer as a worker"));
    assert!(error("merge . --out merged").contains("not a campaign's folder"));
}
