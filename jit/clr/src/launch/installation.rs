//! A user's installation of .NET, which is only ever read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::{ClrError, at};

/// The runtime whose interface Tatsu has.
const MAJOR_VERSION: u32 = 10;
pub(super) const RUNTIMES: &str = "shared/Microsoft.NETCore.App";

#[derive(Clone, Debug)]
pub struct Installation {
    pub(super) host: PathBuf,
    pub(super) root: PathBuf,
    /// The folder of the newest .NET 10.
    pub(super) runtime: PathBuf,
    /// The newest library that finds runtimes and starts applications.
    pub(super) resolver: PathBuf,
}

impl Installation {
    /// That of `host`, or else of the `dotnet` on `PATH`.
    pub fn find(host: Option<&Path>) -> Result<Installation, ClrError> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(ClrError::Platform);
        }
        let named = match host {
            Some(path) if path.components().count() > 1 || path.exists() => path.to_owned(),
            Some(name) => on_path(name).unwrap_or(name.to_owned()),
            None => on_path(Path::new("dotnet")).ok_or(ClrError::NoHost)?,
        };
        let host = named.canonicalize().map_err(at(&named))?;
        let root = host.parent().unwrap_or(&host).to_owned();
        let (runtimes, resolvers) =
            (versions(&root.join(RUNTIMES)), versions(&root.join("host/fxr")));
        let Some((_, resolver)) = resolvers.last().filter(|_| !runtimes.is_empty()) else {
            return Err(ClrError::NotAHost(named));
        };
        let Some((_, runtime)) = runtimes.iter().rfind(|(version, _)| version[0] == MAJOR_VERSION)
        else {
            let names = runtimes.iter().filter_map(|(_, folder)| folder.file_name()?.to_str());
            return Err(ClrError::Version {
                host: named,
                found: names.collect::<Vec<_>>().join(", "),
            });
        };
        Ok(Installation {
            host,
            root,
            runtime: runtime.clone(),
            resolver: resolver.join("libhostfxr.so"),
        })
    }

    /// Refuses an application that is missing, or that the host would run on another runtime.
    pub fn check_arguments(&self, arguments: &[OsString]) -> Result<(), ClrError> {
        let is_assembly = |path: &&Path| {
            path.extension().is_some_and(|end| {
                end.eq_ignore_ascii_case("dll") || end.eq_ignore_ascii_case("exe")
            })
        };
        let application =
            arguments.iter().map(Path::new).find(is_assembly).ok_or(ClrError::NoApplication)?;
        std::fs::File::open(application).map_err(at(application))?;
        let configuration =
            std::fs::read(application.with_extension("runtimeconfig.json")).unwrap_or_default();
        let text = configuration.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&configuration);
        // The host has its own words for a configuration that is missing or malformed.
        let Ok(configuration) = serde_json::from_slice::<serde_json::Value>(text) else {
            return Ok(());
        };
        let options = &configuration["runtimeOptions"];
        let wanted = options["framework"]["version"]
            .as_str()
            .or(options["frameworks"][0]["version"].as_str());
        let policy = std::env::var("DOTNET_ROLL_FORWARD").ok();
        let policy = policy.as_deref().or(options["rollForward"].as_str()).unwrap_or_default();
        let accepts_newer = policy.to_ascii_lowercase().ends_with("major");
        match wanted.and_then(|wanted| Some((wanted, parse_version(wanted)?[0]))) {
            Some((wanted, major))
                if major > MAJOR_VERSION || major < MAJOR_VERSION && !accepts_newer =>
            {
                Err(ClrError::ApplicationVersion {
                    application: application.to_owned(),
                    wanted: wanted.to_owned(),
                })
            }
            _ => Ok(()),
        }
    }
}

fn on_path(name: &Path) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|file| file.is_file())
}

/// A preview has none, since its interface may differ from that of the release.
fn parse_version(text: &str) -> Option<[u32; 3]> {
    text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The folders that are named for versions, the oldest first.
fn versions(folder: &Path) -> Vec<([u32; 3], PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut versions: Vec<_> = entries
        .filter_map(|entry| Some((parse_version(entry.file_name().to_str()?)?, entry.path())))
        .collect();
    versions.sort();
    versions
}
