//! Turns the paths that a user gives into assemblies.
//!
//! References are resolved in an input's own folder and then in the framework folder. If neither
//! holds a real core library, the built-in one stands in for the framework.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tatsu_types::{Assembly, LoadError, Resolver};

#[derive(Clone)]
pub struct Input {
    pub assembly: Arc<Assembly>,
    pub resolver: Arc<Resolver>,
}

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Unreadable(#[from] tatsu_cil::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{}: {cause}", .folder.display())]
    Folder { folder: PathBuf, cause: std::io::Error },
    #[error("{}: the folder holds no .NET assembly and no .il file", .0.display())]
    EmptyFolder(PathBuf),
    #[error("{}: not a framework folder, which would hold System.Private.CoreLib.dll", .0.display())]
    NotAFramework(PathBuf),
}

impl Input {
    /// Opens each file, and in order of name the assemblies and `.il` files in each folder.
    pub fn open_all(paths: &[PathBuf], framework: Option<&Path>) -> Result<Vec<Input>, InputError> {
        let mut opener = Opener { framework, resolvers: HashMap::new() };
        let mut inputs = Vec::new();
        for path in paths {
            if !path.is_dir() {
                inputs.push(opener.open(path)?);
                continue;
            }
            let before = inputs.len();
            for file in files_in(path)? {
                match opener.open(&file) {
                    // Native libraries lie among the assemblies of a Windows framework.
                    Err(InputError::Unreadable(error)) if error.is_native_image() => {}
                    opened => inputs.push(opened?),
                }
            }
            if inputs.len() == before {
                return Err(InputError::EmptyFolder(path.clone()));
            }
        }
        Ok(inputs)
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries =
        entries.map_err(|cause| InputError::Folder { folder: folder.to_owned(), cause })?;
    let has_suffix =
        |file: &Path, suffix| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix));
    let mut files: Vec<PathBuf> = entries.iter().map(|entry| entry.path()).collect();
    files.retain(|file| {
        // The text beside an assembly is the same program again.
        let is_own_text = has_suffix(file, "il") && !file.with_extension("dll").exists();
        file.is_file() && (has_suffix(file, "dll") || has_suffix(file, "exe") || is_own_text)
    });
    files.sort();
    Ok(files)
}

struct Opener<'a> {
    framework: Option<&'a Path>,
    resolvers: HashMap<PathBuf, Arc<Resolver>>,
}

impl Opener<'_> {
    fn open(&mut self, path: &Path) -> Result<Input, InputError> {
        let module = tatsu_cil::open_program(path)?;
        let resolver = self.resolver(path.parent().unwrap_or(Path::new("")))?;
        // The core library is one assembly, whether it is an input or a reference.
        let assembly = match Path::new(resolver.core().origin()) == path {
            true => resolver.core().clone(),
            false => Assembly::new(module, path.display().to_string()),
        };
        Ok(Input { assembly, resolver })
    }

    fn resolver(&mut self, folder: &Path) -> Result<Arc<Resolver>, InputError> {
        if let Some(known) = self.resolvers.get(folder) {
            return Ok(known.clone());
        }
        let folders: Vec<PathBuf> =
            [folder].into_iter().chain(self.framework).map(Path::to_owned).collect();
        let resolver = match (Resolver::framework(folders.clone())?, self.framework) {
            (Some(resolver), _) => resolver,
            (None, Some(framework)) => return Err(InputError::NotAFramework(framework.to_owned())),
            (None, None) => tatsu_corelib::resolver(folders),
        };
        self.resolvers.insert(folder.to_owned(), resolver.clone());
        Ok(resolver)
    }
}
