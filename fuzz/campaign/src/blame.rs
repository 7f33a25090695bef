//! Finds what a fault needs, by switching things off, and names its cause from that.
//!
//! Switching off an early pass starves later ones, and so hides their faults too. Of the passes
//! that a fault needs, the last is therefore blamed. The optimiser is the same for all targets, so a
//! fault that keeps to one instruction set is named after that instead: passes only lead up to it.

use serde::{Deserialize, Serialize};
use tatsu_compiler::target::{Isa, Target};
use tatsu_compiler::{JitOption, Pass, StressMode};

use crate::case::stable_hash;
use crate::check::Failure;
use crate::verdict::{Fault, Verdict};
use crate::worker::{Ending, Worker};
use crate::{Case, Configuration, Engine, Kind, Level, Result};

const GC_STRESS: &str = "gc-stress";

/// Passes that nearly every other depends on, which are blamed only if no other is needed.
const FOUNDATIONS: [Pass; 3] = [Pass::Promote, Pass::Simplify, Pass::DeadCode];

/// Modes that only make a pass decide otherwise, which are blamed only if no pass is.
const DECISIONS: [StressMode; 6] = [
    StressMode::RandomSplitting,
    StressMode::RandomSelects,
    StressMode::RandomForwarding,
    StressMode::RandomInlining,
    StressMode::RandomCopying,
    StressMode::RandomLoopValues,
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blame {
    /// The likeliest culprit among the passes and stress modes.
    pub culprit: Option<String>,
    /// The passes without which the fault goes away.
    pub passes: Vec<String>,
    pub stress_modes: Vec<String>,
    /// The one target or instruction set that makes wrong code, if the others do not.
    pub place: Option<String>,
    /// It shows only in a worker that has run other programs.
    pub is_unrepeatable: bool,
}

/// One fault of one program.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub failure: Failure,
    /// The names of all the configurations that fail.
    pub failing: Vec<String>,
    pub blame: Blame,
    /// Findings are grouped by this.
    pub cause: String,
    /// The cause covers many faults, which only reduction can tell apart.
    pub is_provisional: bool,
    /// The program as C#, for a fault of .NET.
    pub csharp: Option<String>,
}

impl Diagnosis {
    /// The name of the folder for this cause.
    pub fn id(&self) -> String {
        folder_name(&self.cause)
    }
}

pub(crate) fn folder_name(cause: &str) -> String {
    const MAX_WORDS: usize = 7;
    let words = cause.split(|it: char| !it.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MAX_WORDS).collect();
    let hash = stable_hash(cause.as_bytes()) & 0xff_ffff;
    format!("{}-{hash:06x}", words.join("-").to_lowercase())
}

impl Worker<'_> {
    /// Takes the plainest of a program's `failures`, if it has any, and confirms it afresh.
    pub fn diagnose(&mut self, case: &Case, failures: &[Failure]) -> Result<Option<Diagnosis>> {
        let (own, foreign): (Vec<_>, Vec<_>) =
            failures.iter().cloned().partition(|it| it.configuration.dotnet.is_none());
        if own.is_empty() {
            return self.diagnose_dotnet(case, &foreign);
        }
        let failures = &own;
        let plainness =
            |it: &&Failure| (it.fault.signature.is_none(), it.configuration.level, it.fault.kind);
        let Some(first) = failures.iter().min_by_key(plainness) else { return Ok(None) };
        let mut failure = first.clone();
        self.restart();
        let blame = match self.shows(case, &first.configuration, first)? {
            Some(_) => self.blame(case, &mut failure)?,
            None => Blame { is_unrepeatable: true, ..Blame::default() },
        };
        // Wrong code may have damaged the process.
        self.restart();
        let cause = name_cause(&failure, &blame);
        let failing = failures.iter().map(|it| it.configuration.name()).collect();
        Ok(Some(Diagnosis { failure, failing, blame, cause, is_provisional: false, csharp: None }))
    }

    /// Also moves `failure` to the plainest configuration that shows it.
    fn blame(&mut self, case: &Case, failure: &mut Failure) -> Result<Blame> {
        let mut blame = Blame::default();
        // Each try of a hang in the compiler would take the whole time limit.
        if failure.configuration.is_oracle() || failure.is_timeout() {
            return Ok(blame);
        }
        for level in [Level::Min, Level::Full] {
            let plainer = failure.configuration.unstressed(level);
            if level < failure.configuration.level && self.try_plainer(case, plainer, failure)? {
                break;
            }
        }
        for &mode in StressMode::ALL {
            let without = failure.configuration.with(JitOption::DisableStress(mode));
            if failure.configuration.compiler_options().stress.has(mode)
                && !self.try_plainer(case, without, failure)?
            {
                blame.stress_modes.push(mode.name().to_owned());
            }
        }
        let without = Configuration { gc_stress: false, ..failure.configuration.clone() };
        if failure.configuration.gc_stress && !self.try_plainer(case, without, failure)? {
            blame.stress_modes.push(GC_STRESS.to_owned());
        }

        let options = failure.configuration.compiler_options();
        let mut needed = Vec::new();
        for &pass in Pass::ALL.iter().filter(|&&pass| pass.is_optimisation() && options.runs(pass))
        {
            let without = failure.configuration.with(JitOption::Disable(pass));
            if self.shows(case, &without, failure)?.is_none() {
                needed.push(pass);
            }
        }
        blame.passes = needed.iter().map(|pass| pass.name().to_owned()).collect();
        let specific = needed.iter().rfind(|pass| !FOUNDATIONS.contains(pass));
        let modes = || blame.stress_modes.iter().rev().map(String::as_str);
        let is_decision = |name: &&str| DECISIONS.iter().any(|mode| mode.name() == *name);
        // The other stress modes act on the back end, where passes only shape the input.
        let culprit = modes().find(|name| !is_decision(name));
        let culprit = culprit.or(specific.or(needed.last()).map(|pass| pass.name()));
        blame.culprit = culprit.or(modes().next()).map(Into::into);
        if failure.fault.signature.is_none() {
            blame.place = self.locate(case, &failure.configuration)?;
        }
        Ok(blame)
    }

    /// Tries every other target, so that a cause has the same name whatever the matrix.
    fn locate(&mut self, case: &Case, failing: &Configuration) -> Result<Option<String>> {
        let (own, isa) = (failing.target, failing.target.isa());
        let mut place = (isa != Isa::Arm32).then(|| own.to_string());
        for target in Target::ALL.into_iter().filter(|&target| target != own) {
            let other = Configuration { target, engine: Engine::Auto, ..failing.clone() };
            match self.verdict(case, &other, self.setup.budget)? {
                Verdict::Fault(_) if target.isa() == isa => place = None,
                Verdict::Fault(_) => return Ok(None),
                _ => {}
            }
        }
        let family = match isa {
            Isa::X64 => "x64",
            Isa::Arm64 => "arm64",
            Isa::Arm32 => "arm32",
        };
        Ok(place.or(Some(family.to_owned())))
    }

    fn try_plainer(
        &mut self,
        case: &Case,
        plainer: Configuration,
        failure: &mut Failure,
    ) -> Result<bool> {
        Ok(self.shows(case, &plainer, failure)?.map(|shown| *failure = shown).is_some())
    }

    /// How `like` shows in another configuration, if it does. Wrong code may show in another way.
    fn shows(
        &mut self,
        case: &Case,
        configuration: &Configuration,
        like: &Failure,
    ) -> Result<Option<Failure>> {
        Ok(match self.judge(case, configuration, &like.expected)? {
            (Verdict::Fault(fault), actual) if fault.signature == like.fault.signature => {
                let (configuration, expected) = (configuration.clone(), like.expected.clone());
                Some(Failure { configuration, fault, expected, actual })
            }
            _ => None,
        })
    }
}

impl Failure {
    /// Whether a clock ended the run, and not the step budget.
    pub fn is_timeout(&self) -> bool {
        matches!(self.actual.ending, Ending::Fault(Fault { kind: Kind::Hang, .. }))
    }
}

/// One fault in the compiler makes wrong results, crashes and endless loops alike, so those are
/// told apart by where they show and what they need.
fn name_cause(failure: &Failure, blame: &Blame) -> String {
    let Fault { kind, signature, .. } = &failure.fault;
    if blame.is_unrepeatable {
        return format!("{} that a fresh worker does not repeat", kind.name());
    } else if failure.configuration.is_oracle() {
        return format!("the interpreter fails: {}", signature.as_deref().unwrap_or(kind.name()));
    } else if let Some(signature) = signature {
        return format!("{}: {signature}", kind.name());
    }
    let what = if failure.is_timeout() { "timeout" } else { "wrong code" };
    match (&blame.place, &blame.culprit, failure.configuration.level) {
        (Some(place), ..) => format!("{what} on {place}"),
        (_, Some(culprit), _) => format!("{what} with {culprit}"),
        (.., Level::Min) => format!("{what} at MinOpts"),
        _ => format!("{what} at FullOpts"),
    }
}
