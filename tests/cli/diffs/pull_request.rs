//! `scripts/pull-request`, with stand-ins for `tatsu` and `gh`.

use std::process::Command;

use serde_json::json;

use super::{Desk, path_with};
use crate::Outcome;

fn pull_request(desk: &Desk, args: &[&str]) -> Outcome {
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/pull-request"));
    command.env("PATH", path_with(&desk.path(""))).env("TATSU", "./tatsu");
    desk.run(command.env("MAX_SIZE_INCREASE", "0.5").env("MAX_INSTRUCTION_INCREASE", "").args(args))
}

#[test]
fn the_summary_has_each_report_or_its_error() {
    let desk = Desk::with("");
    desk.commit("Fork here");
    let base = desk.git(&["rev-parse", "HEAD"]);
    desk.commit("Move main on");
    desk.git(&["checkout", "--quiet", "-b", "topic", "HEAD~1"]);
    desk.commit("Change");
    let body = r#"[[ $1 == asmdiffs ]] || { echo 'error: ``` <b>' >&2; exit 2; }
        mkdir -p "$3"; echo "$*" > "$3/report.md""#;
    desk.script("tatsu", body);
    assert_eq!(pull_request(&desk, &["report", "main", "my out", "a.dll"]).code, Some(2));
    let arguments = format!("--max-size-increase 0.5 --base {} --diff HEAD a.dll", base.trim());
    let failure = "### ❌ tpdiff could not run\n\n    error: ``` <b>\n\n";
    let expected = format!("asmdiffs --out my out/asmdiffs {arguments}\n{failure}");
    assert_eq!(desk.read("my out/summary.md"), expected);
}

#[test]
#[ignore = "needs jq"]
fn one_comment_is_kept_up_to_date() {
    let desk = Desk::with("");
    let body = r#"case $* in
        *--method*) echo "$4 $5" >> calls; cat > body ;;
        */pulls*) echo '[{"number": 7, "head": {"sha": "old"}}][{"number": 8, "head": {"sha": "new"}}]' ;;
        *) cat comments ;;
    esac"#;
    desk.script("gh", body);
    desk.write("summary.md", &format!("$(touch ran) `touch ran`\n{}", "x".repeat(100_000)));
    let post = |commit, comments: serde_json::Value| {
        desk.write("comments", &comments.to_string());
        pull_request(&desk, &["comment", "summary.md", "owner/name", commit, "URL"]).success();
    };
    let by = |login: &str, id: u32| json!({ "id": id, "user": { "login": login }, "body": "<!-- tatsu diffs -->" });
    post("overtaken", json!([]));
    post("new", json!([by("someone", 1)]));
    post("new", json!([by("someone", 1), by("github-actions[bot]", 2)]));
    let calls =
        "POST repos/owner/name/issues/8/comments\nPATCH repos/owner/name/issues/comments/2\n";
    assert_eq!(desk.read("calls"), calls);
    let body = desk.read("body");
    assert!(body.starts_with("<!-- tatsu diffs -->\n$(touch ran) `touch ran`\nxxx"));
    assert!(body.len() < 65_536 && !desk.path("ran").exists());
}
