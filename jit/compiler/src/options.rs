//! How to compile: the target, the level, the checkers and the stress modes.

use std::str::FromStr;

use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OptLevel {
    /// No optimisation; IL locals stay in the frame.
    Min,
    Full,
}

/// A step of the pipeline that leaves IR behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Pass {
    Import,
    Promote,
    Simplify,
    DeadCode,
    Lower,
    Allocate,
}

impl Pass {
    /// In the order that they run.
    pub const ALL: &[Pass] =
        &[Pass::Import, Pass::Promote, Pass::Simplify, Pass::DeadCode, Pass::Lower, Pass::Allocate];

    pub fn name(self) -> &'static str {
        match self {
            Pass::Import => "import",
            Pass::Promote => "promote",
            Pass::Simplify => "simplify",
            Pass::DeadCode => "dead-code",
            Pass::Lower => "lower",
            Pass::Allocate => "allocate",
        }
    }

    /// Whether the pass can be left out.
    pub fn is_optimisation(self) -> bool {
        !matches!(self, Pass::Import | Pass::Lower | Pass::Allocate)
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

/// Perturbations of heuristics. None changes what the code means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stress {
    /// Seeds the choices that the modes make.
    pub seed: u64,
    /// Allocate from as few registers as the instructions allow.
    pub few_registers: bool,
    /// Spill values that could have stayed in registers.
    pub forced_spills: bool,
}

impl Stress {
    /// The modes that `stress=SEED` selects: always at least one.
    pub fn from_seed(seed: u64) -> Stress {
        let modes = fastrand::Rng::with_seed(seed).u8(1..4);
        Stress { seed, few_registers: modes & 1 != 0, forced_spills: modes & 2 != 0 }
    }
}

/// One `NAME=VALUE` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JitOption {
    /// `disable=PASS`
    Disable(Pass),
    /// `stress=SEED`, `stress=few-registers` or `stress=forced-spills`
    Stress(Stress),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("`{0}` is not a JIT option; write disable=PASS or stress=SEED")]
    UnknownOption(String),
    #[error("`{name}` is not among these passes: {known}")]
    UnknownPass { name: String, known: String },
    #[error("stress takes a number, few-registers or forced-spills, not `{0}`")]
    UnknownStress(String),
}

impl FromStr for JitOption {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<JitOption, OptionError> {
        let none = Stress::default();
        Ok(match text.split_once('=') {
            Some(("disable", name)) => JitOption::Disable(Pass::find(name, Pass::is_optimisation)?),
            Some(("stress", "few-registers")) => {
                JitOption::Stress(Stress { few_registers: true, ..none })
            }
            Some(("stress", "forced-spills")) => {
                JitOption::Stress(Stress { forced_spills: true, ..none })
            }
            Some(("stress", seed)) => JitOption::Stress(Stress::from_seed(
                seed.parse().map_err(|_| OptionError::UnknownStress(seed.to_owned()))?,
            )),
            _ => return Err(OptionError::UnknownOption(text.to_owned())),
        })
    }
}

impl std::fmt::Display for JitOption {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            JitOption::Disable(pass) => write!(f, "disable={}", pass.name()),
            JitOption::Stress(stress) if stress == Stress::from_seed(stress.seed) => {
                write!(f, "stress={}", stress.seed)
            }
            JitOption::Stress(stress) if stress.few_registers => write!(f, "stress=few-registers"),
            JitOption::Stress(_) => write!(f, "stress=forced-spills"),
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
    pub stress: Stress,
    /// A bit for each [`Pass`].
    disabled: u32,
}

impl Options {
    pub fn new(target: Target, level: OptLevel) -> Options {
        let stress = Stress::default();
        Options { target, level, check: false, fully_interruptible: false, stress, disabled: 0 }
    }

    pub fn apply(&mut self, option: JitOption) {
        match option {
            JitOption::Disable(pass) => self.disabled |= 1 << pass as u32,
            JitOption::Stress(stress) => {
                self.stress.seed ^= stress.seed;
                self.stress.few_registers |= stress.few_registers;
                self.stress.forced_spills |= stress.forced_spills;
            }
        }
    }

    pub fn runs(&self, pass: Pass) -> bool {
        !pass.is_optimisation()
            || self.level == OptLevel::Full && self.disabled & 1 << pass as u32 == 0
    }
}
