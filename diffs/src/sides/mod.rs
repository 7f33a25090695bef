//! The two JITs of a diff: finding or building each, and talking to it.

mod both;
mod cache;
mod git;
mod revision;
mod setting;
mod worker;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use tatsu_diff_worker::protocol::{self, Configuration, Request};
use tatsu_diff_worker::{CHECKOUT_DIGEST, checkout};

pub use both::Both;
pub(crate) use cache::{Cache, Results};
pub use setting::{Level, Setting};
pub(crate) use worker::{Trouble, Worker};

use self::git::Repository;
use crate::error::{Error, Result};

/// What the user asked for on one side.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// A `tatsu` executable or a git revision. `None` is this executable.
    pub jit: Option<String>,
    /// Each is `NAME=VALUE`.
    pub options: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Side {
    /// `base` or `diff`.
    #[serde(skip)]
    pub role: &'static str,
    pub description: String,
    pub options: Vec<String>,
    /// How it was built, in its own words.
    pub build: String,
    /// The value of `--base` or `--diff` that gives this JIT again.
    #[serde(skip)]
    pub argument: Option<String>,
    #[serde(skip)]
    pub executable: PathBuf,
}

/// What finding the sides needs.
pub(crate) struct Finder<'a> {
    pub this_executable: &'a Path,
    pub cache: &'a Cache,
    pub announce: &'a dyn Fn(&str),
}

impl Finder<'_> {
    /// With `alike`, this executable does not face a built revision itself if its source is at
    /// hand. That source is built in the same way instead.
    pub fn find(&self, choices: &Both<Choice>, alike: bool) -> Result<Both<Side>> {
        let roles = Both { base: ("base", &choices.base), diff: ("diff", &choices.diff) };
        let jits = roles.try_map(|(role, choice)| Ok((role, choice, Jit::named(role, choice)?)))?;
        let repository = [&jits.base.2, &jits.diff.2].into_iter().find_map(|jit| match jit {
            Jit::Revision(repository, _) => Some(repository.clone()),
            _ => None,
        });
        let own_checkout = repository.filter(|repository| {
            alike && checkout::digest(&repository.root).is_ok_and(|own| own == CHECKOUT_DIGEST)
        });
        jits.try_map(|(role, choice, jit)| {
            let build = |repository: &Repository, tree: &str, name: &str| {
                revision::worker(repository, tree, self.cache, &|| {
                    (self.announce)(&format!("building the worker of {name}"))
                })
                .map_err(|cause| Error::new(format!("the {role}, {name}"), cause))
            };
            let (description, argument, executable) = match (jit, &own_checkout) {
                (Jit::Executable(path), _) => {
                    (path.display().to_string(), choice.jit.clone(), Path::new(".").join(path))
                }
                (Jit::Revision(repository, commit), _) => {
                    let name = format!("{} ({})", commit.short, commit.subject);
                    (
                        name,
                        Some(commit.short.clone()),
                        build(&repository, &commit.tree, &commit.short)?,
                    )
                }
                (Jit::This, Some(repository)) => {
                    let (snapshot, tree) = repository.snapshot()?;
                    let description = "this executable's source, built like the other side";
                    (description.to_owned(), None, build(&snapshot, &tree, "the working tree")?)
                }
                (Jit::This, None) => ("this executable".into(), None, self.this_executable.into()),
            };
            let (options, build) = (choice.options.clone(), String::new());
            Ok(Side { role, description, options, build, argument, executable })
        })
    }
}

enum Jit {
    This,
    Executable(PathBuf),
    Revision(Repository, git::Commit),
}

impl Jit {
    fn named(role: &str, choice: &Choice) -> Result<Jit> {
        let Some(name) = &choice.jit else { return Ok(Jit::This) };
        if Path::new(name).is_file() {
            return Ok(Jit::Executable(name.into()));
        }
        let neither = |cause: String| {
            Error::new(format!("--{role} {name}"), format!("not a file, and {cause}"))
        };
        let repository = Repository::find().map_err(|cause| neither(cause.to_string()))?;
        let commit = repository.commit(name);
        let commit = commit.ok_or_else(|| neither("not a revision of this repository".into()))?;
        Ok(Jit::Revision(repository, commit))
    }
}

impl Side {
    pub fn configuration(&self, setting: &Setting) -> Configuration {
        let mut options = self.options.clone();
        if setting.level == Level::Stress && !options.iter().any(|each| each.starts_with("stress="))
        {
            options.insert(0, "stress=0".to_owned());
        }
        let (target, optimises) = (setting.target.name().to_owned(), setting.level != Level::Min);
        Configuration { target, optimises, options }
    }

    /// Starts a worker once, to learn its build and whether it knows the options.
    pub fn check(&mut self, settings: &[Setting], timeout: Duration) -> Result<()> {
        let mut worker = Worker::new(self, timeout);
        let build = worker.greeting()?.build;
        for setting in settings {
            let answer = worker.ask::<()>(&Request::Validate(self.configuration(setting)));
            answer.map_err(|trouble| trouble.into_error(self))?;
        }
        drop(worker);
        self.build = build;
        Ok(())
    }

    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.executable);
        command.arg(protocol::COMMAND);
        command
    }

    /// With its options.
    pub fn label(&self) -> String {
        match self.options.as_slice() {
            [] => self.description.clone(),
            options => format!("{} with {}", self.description, options.join(" ")),
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("the {}, {}", self.role, self.description), cause)
    }
}
