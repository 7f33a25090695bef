//! Finds the assembly that a reference names.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::{Assembly, Result};

const CORE_LIBRARY: &str = "System.Private.CoreLib";

/// The core library and the folders that hold everything else. Versions and keys are ignored.
pub struct Resolver {
    core: Arc<Assembly>,
    is_built_in: bool,
    folders: Vec<PathBuf>,
    found: Mutex<FxHashMap<String, Option<Arc<Assembly>>>>,
}

impl Resolver {
    /// `core` stands in for `mscorlib`, `netstandard`, `System.Runtime` and every other
    /// `System` assembly that `folders` do not hold.
    pub fn built_in(core: Arc<Assembly>, folders: Vec<PathBuf>) -> Arc<Resolver> {
        Arc::new(Resolver { core, is_built_in: true, folders, found: Mutex::default() })
    }

    /// A real framework, whose facades forward their types. `None` if no folder holds its core
    /// library. Earlier folders win.
    pub fn framework(folders: Vec<PathBuf>) -> Result<Option<Arc<Resolver>>> {
        let Some(path) = find_file(&folders, CORE_LIBRARY) else { return Ok(None) };
        let core = Assembly::open(&path)?;
        Ok(Some(Arc::new(Resolver { core, is_built_in: false, folders, found: Mutex::default() })))
    }

    pub fn core(&self) -> &Arc<Assembly> {
        &self.core
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// The assembly that references to `name` mean. Each file is opened once.
    pub fn resolve(&self, name: &str) -> Result<Option<Arc<Assembly>>> {
        let is_facade = matches!(name, "System.Runtime" | "mscorlib" | "netstandard");
        if name == CORE_LIBRARY || (self.is_built_in && is_facade) {
            return Ok(Some(self.core.clone()));
        }
        let mut found = self.found.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(known) = found.get(name) {
            return Ok(known.clone());
        }
        let assembly = match find_file(&self.folders, name) {
            Some(path) => Some(Assembly::open(&path)?),
            None => (self.is_built_in && is_framework_name(name)).then(|| self.core.clone()),
        };
        found.insert(name.to_owned(), assembly.clone());
        Ok(assembly)
    }
}

fn is_framework_name(name: &str) -> bool {
    name == "System" || name.starts_with("System.") || name.starts_with("Microsoft.Win32.")
}

fn find_file(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    // A name comes from metadata, and must not lead out of the folders.
    Path::new(name).file_name().filter(|file| *file == name)?;
    folders
        .iter()
        .flat_map(|folder| ["dll", "exe"].map(|suffix| folder.join(format!("{name}.{suffix}"))))
        .find(|path| path.is_file())
}
