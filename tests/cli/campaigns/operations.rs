//! Campaigns that are stopped, resumed, split and joined.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::*;

const FAULT: &str = "win-x64 hoist rem>div";

fn fuzz(options: &str) -> String {
    format!("fuzz --seed 1 {SMALL_MATRIX} {options}")
}

/// What does not depend on how the work was divided.
fn essence(summary: &Value) -> Vec<&Value> {
    let totals = ["programs", "il_bytes", "agreed", "failed"].map(|key| &summary[key]);
    [&totals[..], &each(summary, "cause"), &each(summary, "count")].concat()
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Starts an endless campaign, and waits until its folder has a finding.
fn start(folder: &Path) -> Child {
    let mut command = command(folder, FAULT, &fuzz("--out night --json --jobs 2"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let ledger = || fs::read_to_string(folder.join("night/campaign.json")).unwrap_or_default();
    wait_until("there is a finding", || ledger().contains("wrong-code"));
    child
}

/// Workers inherit the campaign's working directory, and a process that has ended has none.
#[cfg(target_os = "linux")]
fn has_processes(folder: &Path) -> bool {
    let (folder, processes) = (folder.canonicalize().unwrap(), fs::read_dir("/proc").unwrap());
    processes.flatten().any(|it| it.path().join("cwd").read_link().is_ok_and(|cwd| cwd == folder))
}

#[test]
fn a_campaign_resumes_where_it_stopped() {
    let folder = folder_with(&[]);
    let fuzz = |options: &str| fuzz(&format!("--no-reduce {options}"));
    run(folder.path(), FAULT, &fuzz("--programs 3 --out night"));
    let resumed = run(folder.path(), FAULT, &fuzz("--programs 8 --out night --json"));
    assert!(resumed.stderr.contains("resuming from seed 1, after 3 programs"), "{resumed:?}");
    let whole = summary(folder.path(), FAULT, &fuzz("--programs 8"), 1);
    assert_eq!(essence(&serde_json::from_str(&resumed.stdout).unwrap()), essence(&whole));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_with_a_summary_and_leaves_no_process() {
    let folder = folder_with(&[]);
    let mut child = start(folder.path());
    assert!(has_processes(folder.path()));
    outcome_of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).success();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(!each(&serde_json::from_str(&line).unwrap(), "path").is_empty());
    wait_until("the workers have gone", || !has_processes(folder.path()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_campaign_keeps_its_finding_and_reduces_it_when_resumed() {
    let folder = folder_with(&[]);
    let mut child = start(folder.path());
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until("the workers have gone", || !has_processes(folder.path()));
    let kept = summary(folder.path(), "", "merge night --out night", 1);
    let resumed = summary(folder.path(), FAULT, &fuzz("--out night --programs 1"), 1);
    assert_eq!(each(&kept, "cause"), each(&resumed, "cause"));
    assert!(resumed["findings"][0]["instructions"].as_u64().unwrap() <= 30, "{resumed}");
}

#[test]
fn a_full_disk_loses_nothing_that_was_written() {
    let folder = folder_with(&[]);
    let line = |options| fuzz(&format!("--no-reduce --out night {options}"));
    let before = summary(folder.path(), FAULT, &line("--programs 4"), 1);
    // No file may grow past 512 bytes.
    let limited = command(folder.path(), FAULT, &line("--programs 8"));
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$@""#, "sh"]).current_dir(folder.path());
    shell.arg(limited.get_program()).args(limited.get_args());
    let stopped = outcome_of(shell.envs(limited.get_envs().map(|(name, it)| (name, it.unwrap()))));
    assert_eq!(stopped.code, Some(2), "{stopped:?}");
    assert!(stopped.stderr.contains("error: night/campaign.json: "), "{stopped:?}");
    assert_eq!(essence(&summary(folder.path(), "", "merge night --out copy", 1)), essence(&before));
}

#[test]
fn shards_merge_to_the_whole_and_merging_again_changes_nothing() {
    let folder = folder_with(&[]);
    let fuzz = |options: &str| fuzz(&format!("--no-reduce --programs 8 {options}"));
    // Two of the shards share a folder.
    let shards = [(1, "a"), (2, "b"), (3, "b")].map(|(shard, out)| {
        let mut command =
            command(folder.path(), FAULT, &fuzz(&format!("--shard {shard}/3 --out {out}")));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    shards.into_iter().for_each(|mut shard| drop(shard.wait()));
    let merged = summary(folder.path(), "", "merge a b --out all", 1);
    assert_eq!(essence(&merged), essence(&summary(folder.path(), FAULT, &fuzz(""), 1)));

    let ledger = read(folder.path().join("all/campaign.json"));
    assert_eq!(summary(folder.path(), "", "merge b a all --out all", 1), merged);
    assert_eq!(read(folder.path().join("all/campaign.json")), ledger);
}

#[test]
fn a_folder_of_another_format_or_with_a_stray_name_is_refused() {
    let folder = folder_with(&[("p.il", SUBTRACTS)]);
    summary(folder.path(), "win-x64 min sub>add", "compare p.il --target win-x64 --out night", 1);
    let path = folder.path().join("night/campaign.json");
    let ledger = read(&path);
    for (from, to, cause) in [
        ("\"format\": 1", "\"format\": 99", "format 99 needs a later release of Tatsu"),
        ("\"finding\": \"", "\"finding\": \"../", "is not the name of a finding"),
        ("\"parts\"", "parts", "line 3"),
    ] {
        fs::write(&path, ledger.replace(from, to)).unwrap();
        let error = run(folder.path(), "", "merge night --out all").error();
        assert!(
            error.starts_with("error: night/campaign.json: ") && error.contains(cause),
            "{error}"
        );
    }
}
