//! The inputs that have no path: the embedded corpus, generated programs and the installed .NET.

use std::path::{Path, PathBuf};
use std::process::Command;

use tatsu_diff_worker::{Origin, Source};

use super::Inputs;
use crate::error::{Result, about};

/// Each program under `corpus/`, by its path in the repository.
const CORPUS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

impl Inputs {
    /// Adds programs that use only the built-in library. Each is a name such as `GROUP/FILE.dll`
    /// and the file's contents.
    pub fn add_programs(&mut self, programs: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<()> {
        let folder = self.new_scratch()?;
        for (name, contents) in programs {
            let name = name.as_ref().to_owned();
            let file = folder.join(name.replace('/', "-"));
            std::fs::write(&file, contents).map_err(about(&file))?;
            let origin = Origin::BuiltIn;
            self.add(Source { name, origin, file, folders: Vec::new(), methods: None })?;
        }
        Ok(())
    }

    /// Adds `corpus/` as it was when this executable was built, and the newest framework of the
    /// `dotnet` on `PATH`, if there is one.
    pub fn add_defaults(&mut self) -> Result<()> {
        self.add_programs(CORPUS)?;
        installed_framework().map_or(Ok(()), |folder| self.add_folder(&folder))
    }
}

fn installed_framework() -> Option<PathBuf> {
    let listed = Command::new("dotnet").arg("--list-runtimes").output().ok()?.stdout;
    // Each line is `NAME VERSION [FOLDER]`, with the newest version last.
    String::from_utf8(listed).ok()?.lines().rev().find_map(|line| {
        let (version, folder) = line.strip_prefix("Microsoft.NETCore.App ")?.split_once(" [")?;
        Some(Path::new(folder.strip_suffix(']')?).join(version))
    })
}
