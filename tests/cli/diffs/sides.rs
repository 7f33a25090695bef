//! Sides that are other executables or git revisions, and that crash, hang or do not build.

use super::{Desk, INPUT, NO_INLINING, ONE_SETTING, PROGRAM, TATSU, each};

/// Writes `jit`, which is a sound worker but for the starts whose numbers match `faulty`. Those
/// greet, open their assembly, and do `fault` when they are asked to compile.
fn faulty_worker(desk: &Desk, faulty: &str, fault: &str) {
    let version = tatsu_diff_worker::protocol::VERSION;
    let body = format!(
        r#"echo >> starts
        case $(wc -l < starts) in {faulty}) ;; *) exec '{TATSU}' "$@" ;; esac
        printf 'tatsu-diff-worker {version}\n\x01\0\0\0\0' >&0
        dd bs=64k count=1 status=none of=/dev/null
        printf '\x01\0\0\0\0' >&0
        dd bs=64k count=1 status=none of=/dev/null
        {fault}"#
    );
    desk.script("jit", &body);
}

#[test]
fn a_crash_or_a_hang_costs_one_method() {
    for (fault, cause) in [
        ("echo last words; kill -KILL $$", "the worker crashed (signal: 9 (SIGKILL)): last words"),
        ("exec sleep 60", "the worker hung for 2 s"),
    ] {
        let desk = Desk::with(PROGRAM);
        // The first start checks the options, the second gets the batch, and the third `Three`.
        faulty_worker(&desk, "2|3", fault);
        let side = ["--diff", "jit", "--timeout", "2"];
        let (code, report) = desk.json("asmdiffs", &[&ONE_SETTING, &NO_INLINING, &side]);
        assert_eq!(code, Some(1));
        assert_eq!([&report["methods"], &report["different"], &report["failed"]], [5, 2, 1]);
        assert_eq!(each(&report["failures"], "method"), ["C::Three():System.Int32"]);
        assert_eq!(each(&report["failures"], "diff"), [cause]);
        assert!(report["failures"][0]["base"].is_null());
    }
}

#[test]
fn a_base_that_always_crashes_ends_the_run_and_is_not_cached() {
    let methods = (0..40).map(|n| format!(".method static void M{n}() {{ ret }}\n"));
    let desk = Desk::with(&methods.collect::<String>());
    faulty_worker(&desk, "[2-9]|1[0-8]", "exit 3");
    let run = || desk.tatsu(&[&["asmdiffs", INPUT, "--base", "jit"], &ONE_SETTING]);
    let outcome = run();
    assert_eq!(outcome.code, Some(1));
    for part in ["stopped early", "16 methods fail in only the base", "ended (exit status: 3)"] {
        assert!(outcome.stdout.contains(part), "{outcome:?}");
    }
    assert!(run().success().starts_with("No code changed in 40 methods\n"));
}

#[test]
fn a_cached_base_compiles_nothing() {
    let desk = Desk::with(PROGRAM);
    faulty_worker(&desk, "4", "exit 3");
    for _ in 0..2 {
        desk.tatsu(&[&["asmdiffs", INPUT, "--base", "jit"], &ONE_SETTING]).success();
    }
    assert_eq!(desk.read("starts").len(), 3);
}

#[test]
fn what_is_no_jit_is_refused() {
    let desk = Desk::with(PROGRAM);
    let error = |jit| desk.tatsu(&[&["asmdiffs", INPUT, "--base", jit]]).error();
    desk.script("other", "echo no such command; exit 2");
    assert!(error("other").ends_with("it ended (exit status: 2): no such command"));
    desk.script("newer", "echo tatsu-diff-worker 999 >&0");
    assert!(error("newer").contains("the base, newer: it speaks version 999 of the protocol"));
    assert!(error(INPUT).contains("cannot run it: Permission denied"));
    desk.commit("Start");
    assert_eq!(
        error("nope"),
        "error: --base nope: not a file, and not a revision of this repository"
    );
    assert!(error("HEAD").contains("it has no diffs/worker/Cargo.toml"));
}

/// The repository's worker is a few lines that hand over to the real one, so it builds at once.
#[test]
fn a_revision_is_built_once_and_the_checkout_is_left_alone() {
    let desk = Desk::with(PROGRAM);
    let main = "diffs/worker/src/main.rs";
    desk.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['diffs/worker']");
    let package =
        "[package]\nname = 'tatsu-diff-worker'\nedition = '2024'\n[features]\nprogram = []";
    desk.write("diffs/worker/Cargo.toml", package);
    let command = format!("std::process::Command::new({TATSU:?}).arg(\"diff-worker\")");
    let source =
        format!("use std::os::unix::process::CommandExt; fn main() {{ _ = {command}.exec() }}");
    desk.write(main, &source);
    desk.commit("Work");
    desk.write(main, "fn main() { oops }");
    desk.commit("Break");
    desk.write(main, "not yet committed");
    let state = || (desk.git(&["status", "--porcelain", "--ignored"]), desk.read(main));
    let before = state();

    let run = |revision| desk.tatsu(&[&["asmdiffs", INPUT, "--base", revision], &ONE_SETTING]);
    let broken = run("HEAD");
    assert_eq!(broken.code, Some(2));
    let cause = "it does not build: diffs/worker/src/main.rs:1:13: error[E0425]";
    assert!(broken.stderr.contains(cause) && broken.stderr.ends_with("build.log\n"), "{broken:?}");
    let (first, second) = (run("HEAD~1"), run("main^"));
    assert!(first.stderr.starts_with("building the worker of ") && second.stderr.is_empty());
    assert!(first.stdout.contains(" (Work)\n"), "{first:?}");
    assert_eq!(first.success(), second.success());
    assert_eq!(state(), before);
}
