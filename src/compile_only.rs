//! The arguments of the commands that compile methods without running them.

use std::path::PathBuf;

use clap::ValueEnum;
use tatsu_compiler::{JitOption, Options};
use tatsu_diffs::{Input, InputError};

use crate::options::{Level, Targets, host_target};

#[derive(clap::Args)]
pub struct CompileOnly {
    /// Programs, libraries, .il files, or folders of them
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Where references are resolved after the input's own folder [default: the built-in library]
    #[arg(long, value_name = "DIR")]
    framework: Option<PathBuf>,
    /// linux-x64, win-x64, linux-arm64, osx-arm64, linux-arm, a list, or all [default: this machine's]
    #[arg(long, value_name = "TARGETS")]
    target: Option<Targets>,
    /// The optimisation level, or a list
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', default_value = "full")]
    opt: Vec<Level>,
    /// A JIT option, such as disable=inline or stress=SEED; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<JitOption>,
    /// Run the IR verifier and the register-allocation checker
    #[arg(long)]
    check: bool,
}

impl CompileOnly {
    pub fn inputs(&self) -> Result<Vec<Input>, InputError> {
        Input::open_all(&self.inputs, self.framework.as_deref())
    }

    /// Each target at each level, with its name.
    pub fn configurations(&self) -> anyhow::Result<Vec<(String, Options)>> {
        let targets = self.target.clone().map_or_else(|| vec![host_target()], |targets| targets.0);
        anyhow::ensure!(!targets.is_empty(), "--target none leaves nothing to compile for");
        let mut configurations = Vec::new();
        for target in targets {
            for level in Level::value_variants().iter().filter(|level| self.opt.contains(level)) {
                let mut options = level.options(target, &self.options);
                options.check = self.check;
                let level = level.to_possible_value().expect("every level has a name");
                configurations.push((format!("{}/{}", target.name(), level.get_name()), options));
            }
        }
        Ok(configurations)
    }
}
