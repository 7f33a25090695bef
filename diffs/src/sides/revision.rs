//! Builds the worker of a git tree, outside the user's checkout.
//!
//! Every tree is built in the same folder with the same settings. So two workers differ only where
//! their sources do, and the crates that they share are built once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tatsu_diff_worker::protocol;
use xxhash_rust::xxh3::xxh3_64;

use super::Cache;
use super::git::{Repository, output};

const MANIFEST: &str = "diffs/worker/Cargo.toml";

/// With one unit to a crate and no LTO, an edit cannot change how distant code is partitioned and
/// inlined. It is also the least work for optimised code.
const PROFILE: [(&str, &str); 7] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_DEBUG", "false"),
    ("CARGO_PROFILE_RELEASE_STRIP", "none"),
    ("CARGO_PROFILE_RELEASE_PANIC", "unwind"),
    ("CARGO_INCREMENTAL", "0"),
];

/// The cached executable, which is first built if need be.
pub(super) fn worker(
    repository: &Repository,
    tree: &str,
    cache: &Cache,
    announce_build: &dyn Fn(),
) -> Result<PathBuf, String> {
    if !repository.has_file(tree, MANIFEST) {
        return Err(format!("it has no {MANIFEST}, so it is older than asmdiffs or is not Tatsu"));
    }
    let workshop = cache.workshop();
    let source = workshop.join("source");
    let in_workshop = |cause: io::Error| format!("{}: {cause}", workshop.display());
    fs::create_dir_all(&source).map_err(in_workshop)?;
    let rustc = output(Command::new("rustc").arg("-vV").current_dir(&workshop));
    let rustc = rustc.map_err(|cause| format!("building it needs Rust, but {cause}"))?;
    let flags = ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"].map(std::env::var_os);
    let recipe = xxh3_64(format!("{rustc} {flags:?} {PROFILE:?}").as_bytes());
    let executable = cache.worker(&format!("{tree}-{recipe:016x}")).map_err(in_workshop)?;
    if executable.exists() {
        return Ok(executable);
    }

    announce_build();
    let lock = File::create(workshop.join("lock")).map_err(in_workshop)?;
    lock.lock().map_err(in_workshop)?;
    // A killed git leaves this behind, and nobody else can be using it now.
    let _ = fs::remove_file(workshop.join("index.lock"));
    repository.check_out(tree, &source, &workshop.join("index")).map_err(|e| e.to_string())?;
    let built = cargo_build(&workshop, &source)?;
    let draft = executable.with_extension("draft");
    fs::copy(built, &draft).and_then(|_| fs::rename(&draft, &executable)).map_err(in_workshop)?;
    Ok(executable)
}

fn cargo_build(workshop: &Path, source: &Path) -> Result<PathBuf, String> {
    let (target, log_path) = (workshop.join("target"), workshop.join("build.log"));
    let in_log = |cause: io::Error| format!("{}: {cause}", log_path.display());
    let log = File::create(&log_path).map_err(in_log)?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--color=never", "--features=program"]);
    cargo.args(["--package", protocol::NAME, "--target-dir"]).arg(&target);
    cargo.current_dir(source).envs(PROFILE).env_remove("CARGO_BUILD_TARGET");
    cargo.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
    if cargo.status().map_err(|cause| format!("cargo: {cause}"))?.success() {
        return Ok(target.join("release").join(protocol::NAME));
    }
    let log = fs::read(&log_path).map_err(in_log)?;
    let error = first_error(&String::from_utf8_lossy(&log));
    Err(format!("it does not build: {error}; the whole log is {}", log_path.display()))
}

/// The first error in Cargo's log, with its place.
fn first_error(log: &str) -> String {
    let mut lines = log.lines().skip_while(|line| !line.starts_with("error"));
    let message = lines.next().unwrap_or("cargo failed");
    match lines.next().and_then(|line| line.trim_start().strip_prefix("--> ")) {
        Some(place) => format!("{place}: {message}"),
        None => message.to_owned(),
    }
}
