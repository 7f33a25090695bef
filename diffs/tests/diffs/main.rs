//! Replays and lists small assemblies, sound and damaged.

mod invalid;
mod listing;
mod mutation;
mod replay;

use std::path::{Path, PathBuf};

use tatsu_compiler::target::Target;
use tatsu_compiler::{OptLevel, Options};
use tatsu_diffs::{Input, Inputs};

/// A test program of another crate, by its path from the repository's root.
fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn input(source: &str) -> Vec<Input> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my library.il");
    std::fs::write(&path, source).unwrap();
    Inputs::open(&[path], None).unwrap().into_mapped()
}

fn checked(target: Target, level: OptLevel) -> (String, Options) {
    let mut options = Options::new(target, level);
    options.check = true;
    (format!("{}/{level:?}", target.name()), options)
}
