//! The arguments of the commands that compile methods without running them.

use std::path::PathBuf;

use tatsu_compiler::target::Target;
use tatsu_compiler::{JitOption, Options};
use tatsu_diffs::{Input, Inputs, Setting};

use crate::options::{Level, Targets, host_target};

#[derive(clap::Args)]
pub struct CompileOnly {
    /// Programs, libraries, .il files, folders of them, or collections
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Only the input with this name, such as one in a collection
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    assembly: Option<String>,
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
    pub fn inputs(&self) -> Result<Vec<Input>, tatsu_diffs::Error> {
        let mut inputs = Inputs::open(&self.inputs, self.framework.as_deref())?;
        if let Some(name) = &self.assembly {
            inputs.keep_only(name)?;
        }
        Ok(inputs.into_mapped())
    }

    /// Each target at each level, with its name.
    pub fn configurations(&self) -> anyhow::Result<Vec<(String, Options)>> {
        let targets = self.target.clone().map_or_else(|| vec![host_target()], |targets| targets.0);
        let configuration = |(level, setting): (Level, Setting)| {
            let mut options = level.options(setting.target, &self.options);
            options.check = self.check;
            (setting.name(), options)
        };
        Ok(settings(&targets, &self.opt)?.into_iter().map(configuration).collect())
    }
}

/// Each target at each distinct level.
pub fn settings(targets: &[Target], levels: &[Level]) -> anyhow::Result<Vec<(Level, Setting)>> {
    anyhow::ensure!(!targets.is_empty(), "--target none leaves nothing to compile for");
    let all = [
        (Level::Min, tatsu_diffs::Level::Min),
        (Level::Full, tatsu_diffs::Level::Full),
        (Level::Stress, tatsu_diffs::Level::Stress),
    ];
    let chosen = all.iter().filter(|(own, _)| levels.contains(own));
    let each = |&target| chosen.clone().map(move |&(own, level)| (own, Setting { target, level }));
    Ok(targets.iter().flat_map(each).collect())
}

/// The programs of `count` seeds, each as its name among the inputs and its image.
pub fn generated_programs(
    first_seed: u64,
    count: u64,
    language: &tatsu_generator::Settings,
) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let program = |seed| {
        let name = tatsu_generator::name_of_seed(seed);
        let image = tatsu_generator::from_seed(seed, language).lower(&name)?.assembly.to_bytes()?;
        Ok((format!("generated/{name}.dll"), image))
    };
    (0..count).map(|index| program(first_seed.wrapping_add(index))).collect()
}
