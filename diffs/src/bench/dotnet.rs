//! A .NET 10 SDK: its host, its framework and its C# compiler.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{BenchError, Result, about, process};

pub(super) struct Dotnet {
    host: PathBuf,
    pub framework: PathBuf,
    compiler: PathBuf,
}

impl Dotnet {
    pub fn find(host: &Path) -> Result<Dotnet> {
        // Each line is `[NAME ]VERSION [FOLDER]`, with the newest version last.
        let newest = |option: &str, name: &str, what: &str| {
            let listed = process::run(Command::new(host).arg(option))?.output;
            let entries =
                listed.lines().filter_map(|line| line.strip_prefix(name)?.split_once(" ["));
            let found = entries.rev().find(|(version, _)| version.starts_with("10."));
            let lacking =
                || BenchError::Failed(format!("{}: has no .NET 10 {what}", host.display()));
            found
                .map(|(version, folder)| Path::new(folder.trim_end_matches(']')).join(version))
                .ok_or_else(lacking)
        };
        Ok(Dotnet {
            host: host.to_owned(),
            framework: newest("--list-runtimes", "Microsoft.NETCore.App ", "runtime")?,
            compiler: newest("--list-sdks", "", "SDK, which the benchmark's C# needs")?
                .join("Roslyn/bincore/csc.dll"),
        })
    }

    /// Runs a program with every method fully optimised at its first call.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(&self.host);
        command
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .env("DOTNET_TieredCompilation", "0");
        command.arg(program);
        command
    }

    /// Compiles one C# file to a program in `folder`.
    pub fn compile(&self, source: &Path, folder: &Path) -> Result<PathBuf> {
        let program = folder.join(source.file_name().unwrap_or_default()).with_extension("dll");
        let mut command = self.command(&self.compiler);
        command.env_remove("DOTNET_TieredCompilation");
        command
            .args(["-nologo", "-optimize+", "-unsafe", "-warn:0"])
            .arg(format!("-out:{}", program.display()));
        for library in files_with_suffix(&self.framework, "dll")? {
            command.arg(format!("-r:{}", library.display()));
        }
        process::run(command.arg(source))?;
        let config = program.with_extension("runtimeconfig.json");
        std::fs::write(&config, tatsu_cil::RUNTIME_CONFIG).map_err(about(&config))?;
        Ok(program)
    }

    pub fn compile_text(&self, name: &str, text: &str, folder: &Path) -> Result<PathBuf> {
        let source = folder.join(name);
        std::fs::write(&source, text).map_err(about(&source))?;
        self.compile(&source, folder)
    }
}

pub(super) fn files_with_suffix(folder: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(about(folder))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|own| own == suffix));
    files.sort();
    Ok(files)
}
