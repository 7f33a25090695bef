//! From a night's report to a regression test: baselines, reports, `bisect` and `promote`.

use std::os::unix::fs::symlink;

use super::*;

const ONE_TARGET: &str = "--target win-x64";
const SUB: &str = "all hoist sub>add";
const NOT: &str = "win-x64 min not>panic";

fn statuses(summary: &Value) -> Vec<String> {
    let entries = ["findings", "fixed"].map(|key| summary[key].as_array().unwrap()).into_iter();
    let line = |entry: &Value| format!("{} {}", entry["status"], entry["cause"]).replace('"', "");
    entries.flatten().map(line).collect()
}

#[test]
fn only_findings_that_the_baseline_lacks_fail_a_night() {
    let folder = folder_with(&[("sub.il", SUBTRACTS), ("not.il", INVERTS), ("nop.il", "nop")]);
    let night = |faults: &str, line: &str, code| {
        statuses(&summary(folder.path(), faults, &format!("{line} {ONE_TARGET}"), code))
    };
    let (both, sub, not) =
        (&format!("{SUB},{NOT}"), "wrong code with hoist", "compiler panic: not");
    night(SUB, "compare sub.il --out 1", 1);
    assert_eq!(
        night(both, "compare sub.il not.il --out 2 --baseline 1", 1),
        [format!("new {not}"), format!("known {sub}")]
    );
    // No program shows either fault tonight, and one of them has been fixed.
    night(SUB, "compare nop.il --out shard", 0);
    assert_eq!(
        night(SUB, "merge shard --out 3 --baseline 2", 0),
        [format!("known {sub}"), format!("fixed {not}")]
    );
    assert!(read(folder.path().join("3/report.md")).contains("No new findings, 1 known, 1 fixed"));
    assert_eq!(
        night(both, "compare sub.il not.il --out 4 --baseline 3", 1),
        [format!("new {not}"), format!("known {sub}")]
    );
    // A finding does not pass for fixed because its configuration is left out.
    assert_eq!(night(SUB, "compare nop.il --opt min --baseline 1", 0), [format!("known {sub}")]);
    assert!(run(folder.path(), "", "fuzz --out 1 --baseline 1").error().contains("another folder"));
}

#[test]
fn a_new_fault_with_the_name_of_a_fixed_one_is_new() {
    let folder = folder_with(&[("sub.il", SUBTRACTS), ("not.il", INVERTS)]);
    summary(folder.path(), SUB, &format!("compare sub.il --out 1 {ONE_TARGET}"), 1);
    let line = format!("compare not.il --out 2 --baseline 1 {ONE_TARGET}");
    let second = summary(folder.path(), "all hoist not>neg", &line, 1);
    assert_eq!(statuses(&second), ["new wrong code with hoist", "fixed wrong code with hoist"]);
}

#[test]
fn reports_show_both_outputs_and_keep_them_text() {
    let prints_markup =
        r#"ldstr "<script>|`" call void [mscorlib]System.Console::WriteLine(string)"#;
    let folder = folder_with(&[("p.il", &format!("{prints_markup} {SUBTRACTS}"))]);
    summary(folder.path(), SUB, &format!("compare p.il --no-reduce {ONE_TARGET}"), 1);
    let markdown = read(folder.path().join("tatsu-out/report.md"));
    for part in [
        "| 3 | `5` | `9` | differs |",
        r"| `` <script>\|` `` |",
        "tatsu run findings/",
        "throughput",
    ] {
        assert!(markdown.contains(part), "{part} is not in {markdown}");
    }
    let page = read(folder.path().join("tatsu-out/report.html"));
    assert!(page.contains("<td><code>5</code></td><td><code>9</code></td>"), "{page}");
    assert!(page.contains("&lt;script&gt;") && page.matches("<script>").count() == 1, "{page}");
}

#[test]
fn a_finding_is_promoted_once_it_is_fixed() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    let found = summary(folder.path(), SUB, &format!("compare p.il {ONE_TARGET}"), 1);
    let line = format!("promote {} --name sub", found["findings"][0]["path"].as_str().unwrap());
    assert!(run(folder.path(), SUB, &line).error().contains("it still fails"));
    assert_eq!(run(folder.path(), "", &line).success(), "corpus/regressions/sub.il\n");
    assert!(run(folder.path(), "", &line).error().contains("exists already"));

    let corpus = folder.path().join("corpus/regressions");
    assert!(read(corpus.join("sub.il")).contains("//! run: --target win-x64 --opt full --check\n"));
    crate::regressions::replay(&corpus);
    summary(&corpus, SUB, &format!("compare sub.il --no-reduce {ONE_TARGET}"), 1);
}

#[test]
fn bisect_names_the_commit_and_leaves_the_checkout_alone() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    let found = summary(folder.path(), SUB, &format!("compare p.il {ONE_TARGET}"), 1);
    let repository = folder.path().join("repository");
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
        outcome_of(git.args(line.split(' ')).current_dir(&repository)).success()
    };
    fs::create_dir(&repository).unwrap();
    git("init --quiet");
    symlink(env!("CARGO_BIN_EXE_tatsu"), repository.join("real")).unwrap();
    symlink(WORKER, repository.join("worker")).unwrap();
    // The fault comes with commit 3, and commits 4 and 6 do not build.
    for number in 0..9 {
        let faults = if number < 3 { NOT } else { SUB };
        let script = format!(
            "#!/bin/sh\ncd \"${{0%/*}}\"; MOCK_FAULTS='{faults}' exec ./real \"$@\" --worker worker"
        );
        let name = if [4, 6].contains(&number) { "broken" } else { "source" };
        fs::write(repository.join(name), script).unwrap();
        git("add --all");
        git(&format!("commit --quiet --allow-empty --message commit-{number}"));
        fs::remove_file(repository.join(name)).unwrap();
    }
    let state = git("status --short --branch");
    let bisect = |good: &str| {
        let finding = found["findings"][0]["path"].as_str().unwrap();
        let line =
            format!("bisect {finding} --repository repository --executable built --good {good}");
        let mut command = command(folder.path(), "", &line);
        command.env("MOCK_TESTS", std::env::current_exe().unwrap());
        outcome_of(command.args(["--build", "install source built"]))
    };
    let result = bisect("HEAD~8").success();
    assert!(
        result.starts_with("The first bad commit is ") && result.ends_with(" commit-3\n"),
        "{result}"
    );
    assert_eq!(git("status --short --branch"), state);
    assert!(bisect("HEAD~1").stderr.contains("is bad, not good"));
    assert!(bisect("nowhere").stderr.contains("nowhere^{commit}"));
}

#[test]
fn a_libfuzzer_artifact_becomes_a_finding() {
    let folder = folder_with(&[]);
    let bytes =
        Vec::from_iter((0..3000u32).map(|index| (index.wrapping_mul(0x9e37_79b9) >> 24) as u8));
    fs::write(folder.path().join("crash-1"), bytes).unwrap();
    let line = format!("compare --artifacts crash-1 {SMALL_MATRIX}");
    let found = summary(folder.path(), "win-x64 min xor>panic", &line, 1);
    assert_eq!(each(&found, "programs"), [&serde_json::json!(["crash-1"])]);
    assert_eq!(summary(folder.path(), "", &line, 0)["agreed"], 1);
}
