//! Option values that several commands share.

use std::str::FromStr;

use tatsu_compiler::target::{Target, UnknownTarget};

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

/// One value of `--opt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Level {
    /// MinOpts: no optimisation
    Min,
    /// FullOpts
    Full,
    /// FullOpts with perturbed heuristics
    Stress,
}
