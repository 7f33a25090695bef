//! Reads the user's repository. Nothing here writes to its files, its index or its objects.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tatsu_diff_worker::checkout;
use tempfile::TempDir;

use crate::error::{Error, Result, about};

/// The user's settings must not thin out a checkout, or tie a private index to their own.
const SETTINGS: [&str; 4] = [
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
];

#[derive(Clone)]
pub(super) struct Repository {
    pub root: PathBuf,
    /// Holds the objects of a snapshot.
    private_objects: Option<Arc<TempDir>>,
}

pub(super) struct Commit {
    pub short: String,
    pub tree: String,
    pub subject: String,
}

impl Repository {
    /// The one around the current folder.
    pub fn find() -> Result<Repository> {
        let here = Repository { root: ".".into(), private_objects: None };
        let root = output(here.git().args(["rev-parse", "--show-toplevel"]))?;
        Ok(Repository { root: root.into(), ..here })
    }

    pub fn commit(&self, revision: &str) -> Option<Commit> {
        let peeled = format!("{revision}^{{commit}}");
        let id = output(self.git().args(["rev-parse", "--verify", "--end-of-options", &peeled]));
        let show = ["rev-list", "-1", "--no-commit-header", "--abbrev=10", "--format=%h %T %s"];
        let line = output(self.git().args(show).args([&id.ok()?, "--"])).ok()?;
        let mut fields = line.splitn(3, ' ').map(str::to_owned);
        let (short, tree) = (fields.next()?, fields.next()?);
        Some(Commit { short, tree, subject: fields.next().unwrap_or_default() })
    }

    /// The working tree as a git tree, and a view of the repository in which that exists.
    pub fn snapshot(&self) -> Result<(Repository, String)> {
        let objects = ["rev-parse", "--path-format=absolute", "--git-path", "objects"];
        let objects = output(self.git().args(objects))?;
        let folder = TempDir::with_prefix("tatsu-").map_err(about(&std::env::temp_dir()))?;
        let (index, alternates) =
            (folder.path().join("index"), folder.path().join("info/alternates"));
        tatsu_report::write_atomically(&alternates, objects).map_err(about(&alternates))?;
        let view = Repository { root: self.root.clone(), private_objects: Some(Arc::new(folder)) };
        let run = |args: &[&str]| output(view.git().env("GIT_INDEX_FILE", &index).args(args));
        run(&["read-tree", "HEAD"])?;
        run(&["add", "--update"])?;
        run(&[&["add", "--"][..], &checkout::FOLDERS].concat())?;
        let tree = run(&["write-tree"])?;
        Ok((view, tree))
    }

    pub fn has_file(&self, tree: &str, path: &str) -> bool {
        output(self.git().args(["cat-file", "-e", &format!("{tree}:{path}")])).is_ok()
    }

    /// Makes `folder` hold `tree`. Files that are already right keep their times, so Cargo
    /// rebuilds only what differs from the last time. `index` remembers what is there.
    pub fn check_out(&self, tree: &str, folder: &Path, index: &Path) -> Result<()> {
        let mut git = self.git();
        git.env("GIT_INDEX_FILE", index).args([OsStr::new("--work-tree"), folder.as_os_str()]);
        output(git.args(["read-tree", "--reset", "-u", tree])).map(drop)
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        if let Some(folder) = &self.private_objects {
            git.env("GIT_OBJECT_DIRECTORY", folder.path());
        }
        git
    }
}

/// What a command prints, without the last newline.
pub(super) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|cause| Error::new(&program, cause))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(Error::new(program, complaint.lines().next().unwrap_or("failed")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
}
