//! One way to run a program on a real .NET runtime.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tatsu_compiler::target::Target;

use crate::{Configuration, Engine, Level};

pub(super) const RUNNER: &str = "runner.dll";

const PREFIXES: [&str; 2] = ["DOTNET_", "COMPlus_"];

/// A runtime, and the executable that starts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Runtime {
    /// Such as `dotnet-8.0.0`. No two in a matrix are the same.
    pub name: String,
    pub host: PathBuf,
    /// If `host` is Tatsu: its arguments up to the program, which make it the runtime's JIT.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tatsu_arguments: Vec<String>,
    /// The runtime to ask for, where the host has several.
    pub framework: Option<String>,
    pub major: u32,
    pub pointer_size: u32,
    /// Where `System.Private.CoreLib.dll` is.
    pub folder: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Min,
    Full,
    /// Instrumented Tier 0, whose loops move to optimised code after one iteration.
    Osr,
    /// Tier 0, and after two calls Tier 1, with the profile if the runtime takes one.
    Tiered,
    NoIntrinsics,
}

impl Mode {
    pub const ALL: [Mode; 5] = [Mode::Min, Mode::Full, Mode::Osr, Mode::Tiered, Mode::NoIntrinsics];

    pub fn name(self) -> &'static str {
        match self {
            Mode::Min => "min",
            Mode::Full => "full",
            Mode::Osr => "osr",
            Mode::Tiered => "tiered",
            Mode::NoIntrinsics => "no-intrinsics",
        }
    }

    /// The value of `--opt` that selects it.
    pub fn level(self) -> Level {
        match self {
            Mode::Min => Level::Min,
            Mode::Full => Level::Full,
            _ => Level::Stress,
        }
    }

    pub(super) fn exists_in(self, major: u32) -> bool {
        match self {
            Mode::Osr => major >= 5,
            Mode::NoIntrinsics => major >= 3,
            _ => true,
        }
    }

    fn knobs(self, major: u32) -> Vec<(&'static str, &'static str)> {
        let mut knobs = match self {
            Mode::Min => return vec![("TieredCompilation", "0"), ("JITMinOpts", "1")],
            Mode::Full => return vec![("TieredCompilation", "0")],
            Mode::NoIntrinsics => {
                return vec![("TieredCompilation", "0"), ("EnableHWIntrinsic", "0")];
            }
            Mode::Osr => vec![
                ("TC_CallCounting", "0"),
                ("TC_OnStackReplacement", "1"),
                ("TC_OnStackReplacement_InitialCounter", "2"),
                ("OSR_HitLimit", "1"),
            ],
            Mode::Tiered if major < 3 => vec![
                ("TieredCompilation_Tier1CallCountThreshold", "2"),
                ("TieredCompilation_Tier1CallCountingDelayMs", "0"),
            ],
            Mode::Tiered => vec![("TC_CallCountThreshold", "2"), ("TC_CallCountingDelayMs", "0")],
        };
        let since = [
            (2, ("TieredCompilation", "1")),
            (3, ("TC_QuickJitForLoops", "1")),
            (6, ("TieredPGO", "1")),
            (8, ("TieredPGO_InstrumentOnlyHotCode", "0")),
        ];
        knobs.extend(since.iter().filter(|(first, _)| major >= *first).map(|(_, knob)| knob));
        knobs
    }
}

/// One value of `--env`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: String,
}

impl FromStr for Variable {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Variable, &'static str> {
        let is_name = |name: &str| {
            name.starts_with(|it: char| !it.is_ascii_digit())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        match text.split_once('=') {
            Some((name, value)) if is_name(name) => {
                Ok(Variable { name: name.into(), value: value.into() })
            }
            _ => Err("expected NAME=VALUE, such as JitStress=2"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub runtime: Runtime,
    pub mode: Mode,
    /// These override the mode's own.
    pub variables: Vec<Variable>,
}

impl Setting {
    /// Such as `dotnet-8.0.0/full`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.runtime.name, self.mode.name())
    }

    pub fn in_mode(&self, mode: Mode) -> Setting {
        Setting { mode, ..self.clone() }
    }

    /// Its target only gives the interpreter a pointer size.
    pub fn configuration(&self) -> Configuration {
        let target =
            if self.runtime.pointer_size == 4 { Target::LinuxArm } else { Target::LinuxX64 };
        Configuration {
            level: self.mode.level(),
            engine: Engine::Auto,
            dotnet: Some(Box::new(self.clone())),
            ..Configuration::oracle(target)
        }
    }

    /// Whether programs need the runner's pauses.
    pub(crate) fn is_paced(&self) -> bool {
        self.mode == Mode::Tiered
    }

    /// A name in mixed case, such as `JitStress`, is the runtime's and gets its prefix.
    pub(super) fn environment(&self) -> Vec<(String, &str)> {
        let given = self.variables.iter().map(|it| (it.name.as_str(), it.value.as_str()));
        let knobs = self.mode.knobs(self.runtime.major).into_iter().chain(given);
        knobs.map(|(name, value)| (self.full_name(name), value)).collect()
    }

    pub(super) fn full_name(&self, name: &str) -> String {
        let is_complete = PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || !name.contains(char::is_lowercase);
        let prefix = PREFIXES[usize::from(self.runtime.major < 6)];
        format!("{}{name}", if is_complete { "" } else { prefix })
    }

    /// The shell command that runs `program` in this way, with no Tatsu.
    pub fn shell_command(&self, program: &Path) -> String {
        let quote = |word: &str| shlex::try_quote(word).expect("a word holds no NUL").into_owned();
        let runner = self.is_paced().then(|| program.with_file_name(RUNNER));
        let command = self.runtime.command(runner.iter().map(PathBuf::as_path).chain([program]));
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let words = words.map(|word| quote(&word.to_string_lossy()));
        let variables = self.environment().into_iter();
        let variables = variables.map(|(name, value)| format!("{name}={}", quote(value)));
        variables.chain(words).collect::<Vec<_>>().join(" ")
    }
}

impl Runtime {
    pub(super) fn has_tatsu_as_jit(&self) -> bool {
        !self.tatsu_arguments.is_empty()
    }

    /// Tatsu does not tier, and never uses hardware intrinsics.
    pub(super) fn has_mode(&self, mode: Mode) -> bool {
        mode.exists_in(self.major) && (!self.has_tatsu_as_jit() || mode <= Mode::Full)
    }

    /// It inherits none of the runtime's settings, so that a finding lists all that it needs.
    pub(super) fn command<'a>(&self, arguments: impl IntoIterator<Item = &'a Path>) -> Command {
        let mut command = Command::new(&self.host);
        command.args(&self.tatsu_arguments);
        command.args(self.framework.iter().flat_map(|version| ["--fx-version", version]));
        command.args(arguments);
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if PREFIXES.iter().any(|it| text.starts_with(it)) && !text.starts_with("DOTNET_ROOT") {
                command.env_remove(name);
            }
        }
        command.envs([
            // `corerun` reads no `.runtimeconfig.json`.
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_ROLL_FORWARD_TO_PRERELEASE", "1"),
            // A process that is killed would leave its debugger's pipes behind.
            ("COMPlus_EnableDiagnostics", "0"),
            ("LC_ALL", "C.UTF-8"),
        ]);
        command
    }
}
