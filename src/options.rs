//! Option values that several commands share.

use std::str::FromStr;

pub use tatsu_campaign::{Engine, Level};
use tatsu_compiler::target::{Target, UnknownTarget};
use tatsu_generator::{Features, Weights};

/// The value of `--target` where several make sense: `all`, `none` or a comma-separated list.
#[derive(Clone, Debug)]
pub struct Targets(pub Vec<Target>);

impl FromStr for Targets {
    type Err = UnknownTarget;

    fn from_str(list: &str) -> Result<Targets, UnknownTarget> {
        let mut targets = Vec::new();
        for name in list.split(',').map(str::trim) {
            match name {
                "all" => targets.extend(Target::ALL),
                "none" => {}
                _ => targets.push(name.parse()?),
            }
        }
        targets.sort();
        targets.dedup();
        Ok(Targets(targets))
    }
}

/// The target that is closest to this machine.
pub fn host_target() -> Target {
    match (std::env::consts::OS, std::env::consts::ARCH) {
        ("macos", "aarch64") => Target::OsxArm64,
        (_, "aarch64") => Target::LinuxArm64,
        (_, "arm") => Target::LinuxArm,
        ("windows", _) => Target::WinX64,
        _ => Target::LinuxX64,
    }
}

/// The options that choose the language of generated programs.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Language {
    /// What programs may use: a list such as `basic,arrays` or `-floats`. `all` adds the shapes that .NET 10 gets wrong
    #[arg(long, value_name = "LIST", default_value = "default", allow_hyphen_values = true)]
    features: Features,
    /// How much more or less often features are chosen: a list such as `loops=4,floats=0.5`
    #[arg(long, value_name = "LIST")]
    weights: Option<Weights>,
    /// Keep all the features in every program, instead of switching a random quarter off
    #[arg(long)]
    no_swarm: bool,
}

impl Language {
    pub fn settings(self) -> tatsu_generator::Settings {
        let weights = self.weights.unwrap_or(Weights::EVEN);
        tatsu_generator::Settings { features: self.features, weights, swarm: !self.no_swarm }
    }
}
