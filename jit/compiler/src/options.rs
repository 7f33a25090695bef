//! How to compile: the target, the level, the checkers and the stress modes.

use std::str::FromStr;

use crate::stress::{Stress, StressMode};
use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OptLevel {
    /// No optimisation; IL locals stay in the frame.
    Min,
    Full,
}

/// Declares the passes, each with its name in `disable=NAME` and `--dump NAME`.
macro_rules! passes {
    ($($variant:ident $name:literal,)*) => {
        /// A step of the pipeline that leaves IR behind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Pass {
            $($variant,)*
        }

        impl Pass {
            /// In the order that they first run.
            pub const ALL: &[Pass] = &[$(Pass::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Pass::$variant => $name,)*
                }
            }
        }
    };
}

passes! {
    Import "import",
    Inline "inline",
    Devirtualize "devirtualize",
    TailCalls "tail-calls",
    SplitStructs "split-structs",
    InvertLoops "invert-loops",
    Promote "promote",
    Simplify "simplify",
    ValueNumbering "value-numbering",
    Assertions "assertions",
    ThreadJumps "thread-jumps",
    Unroll "unroll",
    Hoist "hoist",
    CloneLoops "clone-loops",
    Induction "induction",
    DeadCode "dead-code",
    IfConvert "if-convert",
    MergeNullChecks "merge-null-checks",
    Expand "expand",
    ShareReturns "share-returns",
    ForwardSub "forward-sub",
    Layout "layout",
    Lower "lower",
    Allocate "allocate",
}

impl Pass {
    /// Whether the pass can be left out.
    pub fn is_optimisation(self) -> bool {
        !matches!(self, Pass::Import | Pass::Expand | Pass::Lower | Pass::Allocate)
    }

    fn find(name: &str, among: impl Fn(Pass) -> bool) -> Result<Pass, OptionError> {
        let candidates = || Pass::ALL.iter().copied().filter(|&pass| among(pass));
        candidates().find(|pass| pass.name() == name).ok_or_else(|| OptionError::UnknownPass {
            name: name.to_owned(),
            known: candidates().map(Pass::name).collect::<Vec<_>>().join(", "),
        })
    }
}

impl FromStr for Pass {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Pass, OptionError> {
        Pass::find(name, |_| true)
    }
}

/// One `NAME=VALUE` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JitOption {
    /// `disable=PASS`
    Disable(Pass),
    /// `disable=MODE`, which takes a mode out of those that earlier options chose
    DisableStress(StressMode),
    /// `stress=SEED`
    StressSeed(u64),
    /// `stress=MODE`
    StressMode(StressMode),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("`{0}` is not a JIT option; write disable=PASS or stress=SEED")]
    UnknownOption(String),
    #[error("`{name}` is not among these passes: {known}")]
    UnknownPass { name: String, known: String },
    #[error("`{name}` is neither a number nor among these stress modes: {known}")]
    UnknownStress { name: String, known: String },
}

impl FromStr for JitOption {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<JitOption, OptionError> {
        let modes = || StressMode::ALL.iter().copied();
        let mode = |name| modes().find(|mode| mode.name() == name);
        Ok(match text.split_once('=') {
            Some(("disable", name)) => match mode(name) {
                Some(mode) => JitOption::DisableStress(mode),
                None => JitOption::Disable(Pass::find(name, Pass::is_optimisation)?),
            },
            Some(("stress", name)) => {
                let mode = mode(name).map(JitOption::StressMode);
                mode.or(name.parse().ok().map(JitOption::StressSeed)).ok_or_else(|| {
                    let known = modes().map(StressMode::name).collect::<Vec<_>>().join(", ");
                    OptionError::UnknownStress { name: name.to_owned(), known }
                })?
            }
            _ => return Err(OptionError::UnknownOption(text.to_owned())),
        })
    }
}

impl std::fmt::Display for JitOption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            JitOption::Disable(pass) => write!(f, "disable={}", pass.name()),
            JitOption::DisableStress(mode) => write!(f, "disable={}", mode.name()),
            JitOption::StressSeed(seed) => write!(f, "stress={seed}"),
            JitOption::StressMode(mode) => write!(f, "stress={}", mode.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub target: Target,
    pub level: OptLevel,
    /// Run the IR verifier after each pass, and the register-allocation checker.
    pub check: bool,
    /// Report GC liveness at every instruction, even in methods that do not need it.
    pub fully_interruptible: bool,
    /// Do so in every method with a loop, since a callee may be code that the collector cannot stop.
    pub interruptible_loops: bool,
    /// While a handler runs, the collector sees none of its parent's registers and spill slots.
    /// It may go on reporting the handler's own spill slots after the handler has returned.
    pub handlers_hide_parent: bool,
    pub stress: Stress,
    /// A bit for each [`Pass`].
    disabled: u32,
}

impl Options {
    pub fn new(target: Target, level: OptLevel) -> Options {
        let stress = Stress::default();
        Options {
            target,
            level,
            check: false,
            fully_interruptible: false,
            interruptible_loops: false,
            handlers_hide_parent: false,
            stress,
            disabled: 0,
        }
    }

    pub fn apply(&mut self, option: JitOption) {
        match option {
            JitOption::Disable(pass) => self.disabled |= 1 << pass as u32,
            JitOption::DisableStress(mode) => self.stress = self.stress.without(mode),
            JitOption::StressSeed(seed) => self.stress = self.stress.union(Stress::from_seed(seed)),
            JitOption::StressMode(mode) => self.stress = self.stress.with(mode),
        }
    }

    pub fn runs(&self, pass: Pass) -> bool {
        !pass.is_optimisation()
            || self.level == OptLevel::Full && self.disabled & 1 << pass as u32 == 0
    }
}
