//! Turns the paths that a user gives into programs.

use std::path::{Path, PathBuf};

use crate::case::stable_hash;
use crate::error::about;
use crate::{Case, Finding, Result, finding};

/// Program files, in order of name within each folder.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub programs: Vec<PathBuf>,
    /// Assemblies with no entry point.
    pub libraries: Vec<PathBuf>,
    /// The files hold the generator's choices, as libFuzzer saved them.
    are_artifacts: bool,
}

impl Inputs {
    /// Takes programs, findings, and folders of either at any depth. Every file is read, so that
    /// a bad one is named before any work starts.
    pub fn find(paths: &[PathBuf]) -> Result<Inputs> {
        let mut inputs = Inputs::default();
        for path in paths {
            if path.is_dir() { inputs.add_folder(path)? } else { inputs.add_file(path)? }
        }
        match paths.first() {
            Some(path) if inputs.programs.is_empty() => {
                Err(about(path)("no program with an entry point, and no finding"))
            }
            _ => Ok(inputs),
        }
    }

    /// Takes files of any name, and folders of them.
    pub fn find_artifacts(paths: &[PathBuf]) -> Result<Inputs> {
        let mut programs = Vec::new();
        for path in paths {
            match path.metadata().map_err(about(path))?.is_dir() {
                true => programs.extend(entries_of(path)?.into_iter().filter(|it| it.is_file())),
                false => programs.push(path.clone()),
            }
        }
        Ok(Inputs { programs, libraries: Vec::new(), are_artifacts: true })
    }

    pub(crate) fn open(&self, index: usize) -> Result<Case> {
        let path = &self.programs[index];
        if self.are_artifacts { Case::open_artifact(path) } else { Case::open(path) }
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        if Finding::is_in(folder) {
            Finding::read(folder)?;
            return finding::programs_in(folder).try_for_each(|path| self.add_file(&path));
        }
        for path in entries_of(folder)? {
            let has = |suffix| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(suffix));
            // The text beside an assembly is the same program again.
            let is_own_text = has("il") && !path.with_extension("dll").exists();
            if path.is_dir() {
                // A link could lead in a circle.
                if !path.is_symlink() {
                    self.add_folder(&path)?;
                }
            } else if has("dll") || has("exe") || is_own_text {
                match self.add_file(&path) {
                    Err(crate::Error::Cil(error)) if error.is_native_image() => {}
                    added => added?,
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let is_program = tatsu_cil::open_program(path)?.entry_point().is_some();
        if is_program { &mut self.programs } else { &mut self.libraries }.push(path.to_owned());
        Ok(())
    }
}

/// In order of name, without hidden ones.
pub(crate) fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let shown = entries.map_err(about(folder))?.into_iter();
    let shown = shown.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

impl Case {
    /// Reads a program. One that belongs to a finding brings that finding's configuration.
    pub fn open(path: &Path) -> Result<Case> {
        let module = tatsu_cil::open_program(path)?;
        let absolute = std::path::absolute(path).map_err(about(path))?;
        let folder = absolute.parent().map(Path::to_owned);
        let finding = folder.as_deref().filter(|folder| Finding::is_in(folder)).map(Finding::read);
        let finding = finding.transpose()?;
        Ok(Case {
            name: path.display().to_string(),
            seed: stable_hash(module.bytes()),
            image: module.bytes().into(),
            folder,
            recipe: finding.as_ref().and_then(|finding| finding.recipe.clone()),
            recorded: finding.map(|finding| finding.evidence_for(path).configuration.clone()),
        })
    }
}
