//! Turns the paths that a user gives into assemblies.
//!
//! References are resolved in an input's own folder and then in the framework folder. If neither
//! holds a real core library, the built-in one stands in for the framework.

mod defaults;
mod references;
mod selection;

use std::ops::Deref;
use std::path::{Path, PathBuf};

use tatsu_diff_worker::{Input, OpenError, Opener, Origin, Source};
use tempfile::TempDir;

pub(crate) use references::{Digests, References};
pub(crate) use selection::select;

use crate::collection;
use crate::error::{Error, Result, about};

/// Open assemblies, each of which is also a file that a worker can open.
pub struct Inputs {
    inputs: Vec<Input>,
    framework: Option<PathBuf>,
    opener: Opener,
    /// Holds unpacked collections and built-in programs.
    scratch: Vec<TempDir>,
}

impl Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.inputs
    }
}

impl Inputs {
    /// Opens each file and collection, and in order of name the assemblies and `.il` files in each
    /// folder.
    pub fn open(paths: &[PathBuf], framework: Option<&Path>) -> Result<Inputs> {
        let (framework, opener) = (framework.map(Path::to_owned), Opener::default());
        let mut inputs = Inputs { inputs: Vec::new(), framework, opener, scratch: Vec::new() };
        for path in paths {
            if path.is_dir() {
                inputs.add_folder(path)?;
            } else if collection::is_collection(path) {
                let folder = inputs.new_scratch()?;
                for source in collection::unpack(path, &folder)? {
                    inputs.add(source)?;
                }
            } else {
                inputs.add(source_of(path))?;
            }
        }
        Ok(inputs)
    }

    /// Keeps the assemblies with that name, with or without its suffix.
    pub fn keep_only(&mut self, name: &str) -> Result<()> {
        self.inputs.retain(|input| {
            let own = &input.source.name;
            own == name || own.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
        });
        if self.inputs.is_empty() {
            return Err(Error::new(name, "no input has this name"));
        }
        Ok(())
    }

    /// For use in this process alone. No temporary file is left, however the process then ends.
    pub fn into_mapped(self) -> Vec<Input> {
        for input in self.inputs.iter().filter(|input| input.source.origin != Origin::File) {
            // A resolver keeps what it has once opened.
            References::of(input);
        }
        self.inputs
    }

    /// What a worker is told. It gets CIL text as an image, since its parser may be older.
    pub(crate) fn sources_for_workers(&mut self) -> Result<Vec<Source>> {
        let mut sources: Vec<_> = self.iter().map(|input| Source::clone(&input.source)).collect();
        let folder = self.new_scratch()?;
        for (index, source) in sources.iter_mut().enumerate() {
            if has_suffix(&source.file, "il") {
                source.file = folder.join(format!("{index}.dll"));
                let image = self.inputs[index].assembly.module().bytes();
                std::fs::write(&source.file, image).map_err(about(&source.file))?;
            }
        }
        Ok(sources)
    }

    pub(crate) fn framework(&self) -> Option<&Path> {
        self.framework.as_deref()
    }

    fn add(&mut self, mut source: Source) -> Result<()> {
        // Built-in programs are written for the built-in library.
        let framework = self.framework.as_ref().filter(|_| source.origin != Origin::BuiltIn);
        source.folders.extend(framework.cloned());
        let input = self.opener.open(source)?;
        if let Some(framework) = framework.filter(|_| input.resolver.is_built_in()) {
            let cause = "not a framework folder, which would hold System.Private.CoreLib.dll";
            return Err(Error::new(framework.display(), cause));
        }
        self.inputs.push(input);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let before = self.inputs.len();
        for file in files_in(folder)? {
            match self.add(source_of(&file)) {
                // Native libraries lie among the assemblies of a Windows framework.
                Err(Error::Open(OpenError::Unreadable(error))) if error.is_native_image() => {}
                added => added?,
            }
        }
        if self.inputs.len() == before {
            let cause = "the folder holds no .NET assembly and no .il file";
            return Err(Error::new(folder.display(), cause));
        }
        Ok(())
    }

    fn new_scratch(&mut self) -> Result<PathBuf> {
        let folder = TempDir::with_prefix("tatsu-").map_err(about(&std::env::temp_dir()))?;
        let path = folder.path().to_owned();
        self.scratch.push(folder);
        Ok(path)
    }
}

fn source_of(file: &Path) -> Source {
    Source::new(file.to_owned(), vec![file.parent().unwrap_or(Path::new("")).to_owned()])
}

fn has_suffix(file: &Path, suffix: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(suffix))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(about(folder))?;
    let mut files: Vec<PathBuf> = entries.iter().map(|entry| entry.path()).collect();
    files.retain(|file| {
        // The text beside an assembly is the same program again.
        let is_own_text = has_suffix(file, "il") && !file.with_extension("dll").exists();
        file.is_file() && (has_suffix(file, "dll") || has_suffix(file, "exe") || is_own_text)
    });
    files.sort();
    Ok(files)
}
