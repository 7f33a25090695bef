//! A target and a level at which both sides compile.

use tatsu_compiler::target::Target;

#[derive(Clone, Debug)]
pub struct Setting {
    pub target: Target,
    pub level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Min,
    Full,
    Stress,
}

impl Setting {
    /// Such as `linux-x64/min`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.target.name(), self.level.name())
    }
}

impl Level {
    /// As `--opt` takes it.
    pub(crate) fn name(self) -> &'static str {
        ["min", "full", "stress"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        ["MinOpts", "FullOpts", "Stress"][self as usize]
    }
}
