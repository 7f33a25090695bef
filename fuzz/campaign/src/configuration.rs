//! One way to run a program, and the matrix of those that a campaign compares.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use tatsu_compiler::target::Target;
use tatsu_compiler::{JitOption, OptLevel, Options};
use tatsu_machine::EngineChoice;

use crate::as_text;
use crate::dotnet::{Mode, Setting};

/// One value of `--opt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// MinOpts: no optimisation
    Min,
    /// FullOpts
    Full,
    /// FullOpts with perturbed heuristics
    Stress,
}

impl Level {
    pub(crate) fn name(self) -> String {
        name_of(self)
    }

    /// The compiler's options at this level, with each `--option` applied.
    pub fn options(self, target: Target, settings: &[JitOption]) -> Options {
        let level = if self == Level::Min { OptLevel::Min } else { OptLevel::Full };
        let mut options = Options::new(target, level);
        self.settings(settings).for_each(|setting| options.apply(setting));
        options
    }

    /// Each `--option`, after those that this level stands for.
    pub fn settings(self, given: &[JitOption]) -> impl Iterator<Item = JitOption> {
        let needs_seed = self == Level::Stress && !given.iter().any(chooses_stress);
        needs_seed.then_some(JitOption::StressSeed(0)).into_iter().chain(given.iter().copied())
    }
}

/// The value of `--engine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Native where this machine can, and otherwise the emulator
    Auto,
    /// Unicorn
    Emulator,
    /// This machine's processor
    Native,
    /// The reference interpreter, with no JIT
    Interp,
}

impl Engine {
    /// `None` for the interpreter.
    pub fn for_machine_code(self) -> Option<EngineChoice> {
        match self {
            Engine::Auto => Some(EngineChoice::Auto),
            Engine::Emulator => Some(EngineChoice::Emulator),
            Engine::Native => Some(EngineChoice::Native),
            Engine::Interp => None,
        }
    }
}

fn chooses_stress(option: &JitOption) -> bool {
    matches!(option, JitOption::StressSeed(_) | JitOption::StressMode(_))
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("every value has a name").get_name().to_owned()
}

/// All that decides a run. The compiler's checkers are always on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Configuration {
    #[serde(with = "as_text")]
    pub target: Target,
    pub level: Level,
    #[serde(with = "as_text::list")]
    pub options: Vec<JitOption>,
    pub engine: Engine,
    pub gc_stress: bool,
    /// A real runtime that runs the program instead of Tatsu's JIT.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dotnet: Option<Box<Setting>>,
}

impl Configuration {
    /// The interpreter, with the pointer size of `target`.
    pub fn oracle(target: Target) -> Configuration {
        let (level, engine) = (Level::Min, Engine::Interp);
        Configuration { target, level, options: Vec::new(), engine, gc_stress: false, dotnet: None }
    }

    /// Such as `linux-arm/stress`.
    pub fn name(&self) -> String {
        if let Some(setting) = &self.dotnet {
            return setting.name();
        }
        let mode = if self.is_oracle() { name_of(self.engine) } else { name_of(self.level) };
        format!("{}/{mode}", self.target)
    }

    pub fn is_oracle(&self) -> bool {
        self.engine == Engine::Interp
    }

    pub fn compiler_options(&self) -> Options {
        let mut options = self.level.options(self.target, &self.options);
        options.check = true;
        options
    }

    pub fn with(&self, option: JitOption) -> Configuration {
        Configuration { options: [&self.options[..], &[option]].concat(), ..self.clone() }
    }

    /// The same at another level, with no stress.
    pub fn unstressed(&self, level: Level) -> Configuration {
        if let Some(setting) = &self.dotnet {
            let mode = if level == Level::Min { Mode::Min } else { Mode::Full };
            return setting.in_mode(mode).configuration();
        }
        let options = self.options.iter().filter(|option| matches!(option, JitOption::Disable(_)));
        Configuration {
            level,
            options: options.copied().collect(),
            gc_stress: false,
            dotnet: None,
            ..*self
        }
    }

    /// What makes `tatsu run` do the same.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = vec!["--target".into(), self.target.to_string()];
        if !self.is_oracle() {
            arguments.extend(["--opt".into(), name_of(self.level), "--check".into()]);
        }
        arguments.extend(self.options.iter().flat_map(|it| ["--option".into(), it.to_string()]));
        arguments.extend(self.gc_stress.then(|| "--gc-stress".into()));
        if self.engine != Engine::Auto {
            arguments.extend(["--engine".into(), name_of(self.engine)]);
        }
        arguments
    }
}

/// Each target at each level, and each setting of a real runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub targets: Vec<Target>,
    pub levels: Vec<Level>,
    pub options: Vec<JitOption>,
    pub engine: Engine,
    pub dotnet: Vec<Setting>,
}

impl Default for Matrix {
    fn default() -> Matrix {
        let (targets, levels) = (Target::ALL.to_vec(), Level::value_variants().to_vec());
        Matrix { targets, levels, options: Vec::new(), engine: Engine::Auto, dotnet: Vec::new() }
    }
}

impl Matrix {
    /// Unless the options choose the stress, each target draws its own from `seed`.
    pub fn configurations(&self, seed: u64) -> Vec<Configuration> {
        let mut random = fastrand::Rng::with_seed(seed);
        let stress_seeds = Target::ALL.map(|_| u64::from(random.u32(..)));
        let configure = |target: Target, level: Level| {
            let gc_stress = level == Level::Stress;
            let draws = gc_stress && !self.options.iter().any(chooses_stress);
            let stress = draws.then_some(JitOption::StressSeed(stress_seeds[target as usize]));
            let options = stress.into_iter().chain(self.options.iter().copied()).collect();
            Configuration { target, level, options, engine: self.engine, gc_stress, dotnet: None }
        };
        let row = |&target| self.levels.iter().map(move |&level| configure(target, level));
        let dotnet = self.dotnet.iter().map(Setting::configuration);
        dotnet.chain(self.targets.iter().flat_map(row)).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.configurations(0).iter().map(Configuration::name).collect()
    }

    /// A configuration from a finding, under this matrix's engine and with its options added.
    pub fn adopt(&self, recorded: &Configuration) -> Configuration {
        let mut adopted = recorded.clone();
        adopted.options.extend(self.options.iter().filter(|it| !recorded.options.contains(it)));
        if self.engine != Engine::Auto {
            adopted.engine = self.engine;
        }
        adopted
    }
}
