//! Finds the commit that introduced a finding, with `git bisect` in a private clone.
//!
//! Each commit is judged by its own `tatsu compare`, so the worker protocol need not match.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::error::about;
use crate::finding::Evidence;
use crate::{Error, Finding, Kind, Result};

pub struct Bisection<'a> {
    pub finding: &'a Path,
    pub repository: &'a Path,
    pub good: &'a str,
    pub bad: &'a str,
    /// A shell command that makes `executable` in a checkout.
    pub build: &'a str,
    pub executable: &'a Path,
    pub interrupted: &'a AtomicBool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Commit {
    pub hash: String,
    pub subject: String,
}

impl fmt::Display for Commit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.12} {}", self.hash, tatsu_report::one_line(&self.subject))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Good,
    Bad,
    /// With the reason why the commit says nothing.
    Skip(String),
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mark::Good => f.write_str("good"),
            Mark::Bad => f.write_str("bad"),
            Mark::Skip(reason) => write!(f, "untestable ({reason})"),
        }
    }
}

impl Bisection<'_> {
    /// Gives the first bad commit, or all that may be if some could not be tested.
    pub fn run(&self, listen: &dyn Fn(&Commit, &Mark)) -> Result<Vec<Commit>> {
        let finding = Finding::read(self.finding)?;
        let (evidence, program) = finding.best(self.finding);
        if evidence.configuration.dotnet.is_some() {
            return Err(about(self.finding)("this is a fault of .NET, and of no commit of Tatsu"));
        }
        let program = std::path::absolute(&program).map_err(about(&program))?;
        let (good, bad) = (commit(self.repository, self.good)?, commit(self.repository, self.bad)?);
        let scratch = tempfile::tempdir().map_err(about(&std::env::temp_dir()))?;
        let trial = Trial { bisection: self, evidence, program, scratch: scratch.path() };
        let clone = trial.checkout();
        let source =
            git(self.repository, &["rev-parse", "--path-format=absolute", "--git-common-dir"])?;
        git(scratch.path(), &["clone", "--quiet", "--shared", "--no-checkout", &source, CHECKOUT])?;

        let test = |revision: &str| {
            git(&clone, &["checkout", "--quiet", "--force", "--detach", revision])?;
            let (commit, mark) = (commit(&clone, revision)?, trial.mark()?);
            listen(&commit, &mark);
            Ok::<_, Error>((commit.hash, mark))
        };
        for (end, wanted) in [(&bad, Mark::Bad), (&good, Mark::Good)] {
            let (_, mark) = test(&end.hash)?;
            if mark != wanted {
                return Err(about(self.finding)(format!(
                    "{:.12} is {mark}, not {wanted}",
                    end.hash
                )));
            }
        }
        let mut step = git(&clone, &["bisect", "start", "--no-checkout", &bad.hash, &good.hash]);
        let mut skipped = Vec::new();
        loop {
            let suspects = git(
                &clone,
                &["rev-list", "refs/bisect/bad", "--not", "--glob=refs/bisect/good-*"],
            )?;
            // The first is known to be bad. Git counts it a failure if only skipped ones are left.
            if suspects.lines().skip(1).all(|hash| skipped.iter().any(|it| it == hash)) {
                return suspects.lines().rev().map(|hash| commit(&clone, hash)).collect();
            }
            step?;
            let (hash, mark) = test("BISECT_HEAD")?;
            let word = if let Mark::Skip(_) = mark { "skip".into() } else { mark.to_string() };
            step = git(&clone, &["bisect", &word, &hash]);
            skipped.extend(matches!(mark, Mark::Skip(_)).then_some(hash));
        }
    }
}

const CHECKOUT: &str = "checkout";

struct Trial<'a> {
    bisection: &'a Bisection<'a>,
    evidence: &'a Evidence,
    program: PathBuf,
    scratch: &'a Path,
}

#[derive(Deserialize)]
struct Comparison {
    inconclusive: u64,
    findings: Vec<Found>,
}

#[derive(Deserialize)]
struct Found {
    verdict: Kind,
}

impl Trial<'_> {
    fn checkout(&self) -> PathBuf {
        self.scratch.join(CHECKOUT)
    }

    /// Builds what is checked out, and runs the finding with it.
    fn mark(&self) -> Result<Mark> {
        let mark = self.build_and_compare().map_err(about(&self.checkout()))?;
        match self.bisection.interrupted.load(Ordering::Relaxed) {
            true => Err(Error::Interrupted),
            false => Ok(mark),
        }
    }

    fn build_and_compare(&self) -> std::io::Result<Mark> {
        let log = self.scratch.join("build.log");
        let mut build = Command::new("sh");
        build.args(["-c", self.bisection.build]).current_dir(self.checkout());
        build.env("CARGO_TARGET_DIR", self.checkout().join("target"));
        build.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        if !build.status()?.success() {
            return Ok(Mark::Skip(format!(
                "it does not build: {}",
                last_line(&std::fs::read(log)?)
            )));
        }
        let out = tempfile::tempdir_in(self.scratch)?;
        let configuration = &self.evidence.configuration;
        let mut compare = Command::new(self.checkout().join(self.bisection.executable));
        compare.arg("compare").arg(&self.program).arg("--out").arg(out.path());
        compare.args(["--json", "--no-reduce", "--target", &configuration.target.to_string()]);
        let output = match compare.args(["--opt", &configuration.level.name()]).output() {
            Ok(output) => output,
            Err(error) => {
                return Ok(Mark::Skip(format!("{}: {error}", self.bisection.executable.display())));
            }
        };
        let Ok(Comparison { inconclusive, findings }) = serde_json::from_slice(&output.stdout)
        else {
            return Ok(Mark::Skip(last_line(&output.stderr)));
        };
        let is_wrong_code =
            |kind| matches!(kind, Kind::WrongResult | Kind::GuestCrash | Kind::Hang);
        let sought = self.evidence.fault.kind;
        Ok(match findings.first().map(|found| found.verdict) {
            Some(kind) if kind == sought || is_wrong_code(kind) && is_wrong_code(sought) => {
                Mark::Bad
            }
            Some(kind) => Mark::Skip(format!("it shows a {}", kind.name())),
            None if inconclusive > 0 => Mark::Skip("it is inconclusive".into()),
            None => Mark::Good,
        })
    }
}

fn commit(repository: &Path, revision: &str) -> Result<Commit> {
    let revision = format!("{revision}^{{commit}}");
    let format = ["--no-show-signature", "--format=%H %s"];
    let line = git(
        repository,
        &[&["log", "-1"], &format[..], &["--end-of-options", &revision, "--"]].concat(),
    )?;
    let (hash, subject) = line.split_once(' ').unwrap_or((&line, ""));
    Ok(Commit { hash: hash.into(), subject: subject.into() })
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).output();
    let output = output.map_err(about(Path::new("git")))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned()),
        false => Err(about(folder)(format!("git {}: {}", arguments[0], last_line(&output.stderr)))),
    }
}

fn last_line(text: &[u8]) -> String {
    String::from_utf8_lossy(text).trim_end().lines().last().unwrap_or_default().to_owned()
}
