//! A copy of an installation that has Tatsu's library in it.
//!
//! CoreCLR loads a JIT only from the folder that `libcoreclr.so` really is in. So that file is
//! copied to the user's cache, and everything else there is a link.

use std::ffi::OsStr;
use std::fs;
use std::hash::{Hash, Hasher};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustc_hash::FxHasher;
use tempfile::TempDir;

use super::installation::{Installation, RUNTIMES};
use crate::error::{ClrError, at};

pub(super) const SHIM_NAME: &str = "libtatsujit.so";
pub(super) const HOOK_NAME: &str = "TatsuHook.dll";
const SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libtatsujit.so"));
const HOOK: &str = include_str!("hook.il");
const CORECLR: &str = "libcoreclr.so";

pub struct PrivateRuntime {
    pub(super) installation: Installation,
    pub(super) root: PathBuf,
}

impl PrivateRuntime {
    /// Makes the copy in `cache`, unless an earlier run has.
    pub fn new(installation: Installation, cache: &Path) -> Result<PrivateRuntime, ClrError> {
        let root = cache.join(format!("{:016x}", fingerprint(&installation)?));
        if !root.exists() {
            let unwritable = |cause| ClrError::Cache { path: cache.to_owned(), cause };
            fs::create_dir_all(cache).map_err(unwritable)?;
            let mut draft = TempDir::new_in(cache).map_err(unwritable)?;
            fill(&installation, draft.path())?;
            match fs::rename(&draft, &root) {
                Ok(()) => draft.disable_cleanup(true),
                // Another process was quicker.
                Err(_) if root.exists() => {}
                Err(cause) => return Err(unwritable(cause)),
            }
        }
        Ok(PrivateRuntime { installation, root })
    }
}

/// It changes with anything that goes into the copy.
fn fingerprint(installation: &Installation) -> Result<u64, ClrError> {
    let mut hasher = FxHasher::default();
    (SHIM, HOOK).hash(&mut hasher);
    for path in [
        installation.runtime.join(CORECLR),
        installation.runtime.clone(),
        installation.root.join("shared"),
    ] {
        let metadata = path.metadata().map_err(at(&path))?;
        (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

pub(super) fn runtime_folder(installation: &Installation, root: &Path) -> PathBuf {
    root.join(RUNTIMES)
        .join(installation.runtime.file_name().expect("a runtime's folder has a name"))
}

fn fill(installation: &Installation, root: &Path) -> Result<(), ClrError> {
    let runtime = runtime_folder(installation, root);
    fs::create_dir_all(&runtime).map_err(at(&runtime))?;
    link_all(&installation.root.join("shared"), &root.join("shared"), "Microsoft.NETCore.App")?;
    link_all(&installation.runtime, &runtime, CORECLR)?;
    let original = installation.runtime.join(CORECLR);
    fs::copy(&original, runtime.join(CORECLR)).map_err(at(&original))?;
    fs::write(runtime.join(SHIM_NAME), SHIM).map_err(at(&runtime))?;
    let hook = tatsu_cil::text::parse(HOOK)
        .expect("the hook is valid")
        .to_bytes()
        .expect("the hook is small");
    fs::write(root.join(HOOK_NAME), hook).map_err(at(root))
}

fn link_all(from: &Path, to: &Path, except: &str) -> Result<(), ClrError> {
    for entry in from.read_dir().map_err(at(from))? {
        let name = entry.map_err(at(from))?.file_name();
        // A library of that name must be replaced, and not written through a link.
        if ![except, SHIM_NAME].map(OsStr::new).contains(&&*name) {
            symlink(from.join(&name), to.join(&name)).map_err(at(to))?;
        }
    }
    Ok(())
}
