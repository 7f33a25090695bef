//! Tells whether a checkout holds the JIT that an executable was built from.
//!
//! The build script includes this file, so it uses nothing but `std`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

/// What a worker is built from, relative to the root of the repository.
pub const FOLDERS: [&str; 7] = [
    "diffs/worker/src",
    "jit/cil/src",
    "jit/compiler/src",
    "jit/corelib/cil",
    "jit/corelib/src",
    "jit/runtime/src",
    "jit/types/src",
];

pub fn digest(root: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for folder in FOLDERS {
        add(&root.join(folder), &mut hasher)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn add(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add(&path, hasher)?;
        } else if path.extension().is_some_and(|suffix| suffix == "rs" || suffix == "il") {
            (path.file_name(), std::fs::read(&path)?).hash(hasher);
        }
    }
    Ok(())
}
