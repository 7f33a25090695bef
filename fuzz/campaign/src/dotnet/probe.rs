//! Finds which runtime a host starts, and proves that each mode is in effect there.
//!
//! A runtime ignores settings that it does not know, so `probe.il` watches what the JIT does. It
//! runs in the same kind of host, and is loaded in the same way, as the programs that follow it.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use super::process::{Stop, Transcript};
use super::{Hosts, Mode, Runtime, Setting, Variable};
use crate::error::about;
use crate::worker::Bounds;
use crate::{Case, Result, Setup};

/// Enough for a debug build of the runtime.
const PROBE: Bounds =
    Bounds { steps: 0, call_depth: None, cpu_time: Duration::from_secs(30), output_bytes: 1 << 16 };

const AT_ONCE: &str = "optimises at once";
const WHEN_HOT: &str = "optimises hot methods";
const ON_STACK: &str = "replaces on the stack";
const PROFILES: &str = "uses profiles";
const INTRINSICS: &str = "uses hardware intrinsics";

/// One value of `--dotnet`: `PATH`, or `PATH@VERSION` for one of a host's several runtimes.
#[derive(Clone, Debug)]
pub struct Host {
    path: PathBuf,
    framework: Option<String>,
    tatsu_arguments: Vec<String>,
}

impl Host {
    /// The runtime of `dotnet` with the worker's compiler as its JIT, checkers and all.
    pub fn with_tatsu_as_jit(dotnet: &Path, setup: &Setup) -> Result<Host> {
        let dotnet = locate(dotnet)?.to_string_lossy().into_owned();
        let mut arguments = ["clr", "--check", "--dotnet", &dotnet].map(String::from).to_vec();
        arguments.extend(setup.matrix.options.iter().map(|option| format!("--option={option}")));
        arguments.push("--".into());
        Ok(Host { path: setup.worker.clone(), framework: None, tatsu_arguments: arguments })
    }
}

impl FromStr for Host {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Host, Self::Err> {
        let is_version =
            |it: &str| it.starts_with(|it: char| it.is_ascii_digit()) && !it.contains('/');
        let (path, framework) =
            match text.rsplit_once('@').filter(|(_, version)| is_version(version)) {
                Some((path, version)) => (path, Some(version.into())),
                None => (text, None),
            };
        Ok(Host { path: path.into(), framework, tatsu_arguments: Vec::new() })
    }
}

/// The settings of each host at the levels of `setup`. `warn` hears what `variables` undo.
pub fn settings_for(
    setup: &Setup,
    hosts: &[Host],
    variables: &[Variable],
    warn: &dyn Fn(&str),
) -> Result<Vec<Setting>> {
    let image = tatsu_cil::text::parse(include_str!("probe.il"))?.to_bytes()?;
    let mut prober =
        Prober { setup, probe: Case::of_image("probe", image), hosts: Hosts::default() };
    let mut runtimes: Vec<Runtime> = Vec::new();
    for host in hosts {
        let mut runtime = prober.identify(host)?;
        let is_namesake = |it: &&Runtime| it.name.split('#').next() == Some(&runtime.name);
        if let earlier @ 1.. = runtimes.iter().filter(is_namesake).count() {
            runtime.name += &format!("#{}", earlier + 1);
        }
        runtimes.push(runtime);
    }
    let mut settings = Vec::new();
    for runtime in &runtimes {
        for mode in Mode::ALL {
            if runtime.has_mode(mode) && setup.matrix.levels.contains(&mode.level()) {
                let variables = variables.to_vec();
                settings.push(Setting { runtime: runtime.clone(), mode, variables });
            }
        }
    }
    for setting in &settings {
        let Some(flaw) = prober.flaw_in(setting)? else { continue };
        let plain = Setting { variables: Vec::new(), ..setting.clone() };
        if let Some(flaw) = prober.flaw_in(&plain)? {
            let cause = format!("{} is not in effect: {flaw}", setting.name());
            return Err(about(&setting.runtime.host)(cause));
        }
        warn(&format!("with --env, {} is not as it should be: {flaw}", setting.name()));
    }
    Ok(settings)
}

struct Prober<'a> {
    setup: &'a Setup,
    probe: Case,
    hosts: Hosts,
}

impl Prober<'_> {
    fn identify(&mut self, host: &Host) -> Result<Runtime> {
        let runtime = Runtime {
            name: String::new(),
            host: locate(&host.path)?,
            tatsu_arguments: host.tatsu_arguments.clone(),
            framework: host.framework.clone(),
            // Every runtime reads the oldest prefix.
            major: 2,
            pointer_size: 8,
            folder: PathBuf::new(),
        };
        let setting = Setting { runtime, mode: Mode::Min, variables: Vec::new() };
        let transcript = self.hosts.alone(self.setup, &self.probe, &setting, PROBE)?;
        describe(setting.runtime, &transcript.output).ok_or_else(|| {
            let said = complaint(&transcript);
            about(&host.path)(format!("not a working `dotnet` or `corerun`, 2.1 or later: {said}"))
        })
    }

    fn flaw_in(&mut self, setting: &Setting) -> Result<Option<String>> {
        let transcript = self.hosts.in_batch(self.setup, &self.probe, setting, PROBE)?;
        self.hosts.retire(setting);
        if !matches!(&transcript.stop, Stop::Replied(reply) if reply == "exit 0") {
            return Ok(Some(complaint(&transcript)));
        }
        let demands = match setting.mode {
            Mode::Min => vec![(AT_ONCE, false), (WHEN_HOT, false), (ON_STACK, false)],
            Mode::Full => vec![(AT_ONCE, true)],
            Mode::Osr => vec![(AT_ONCE, false), (ON_STACK, true)],
            Mode::Tiered if setting.runtime.major < 6 => vec![(AT_ONCE, false), (WHEN_HOT, true)],
            Mode::Tiered => vec![(AT_ONCE, false), (WHEN_HOT, true), (PROFILES, true)],
            Mode::NoIntrinsics => vec![(AT_ONCE, true), (INTRINSICS, false)],
        };
        let holds = |fact| transcript.output.lines().any(|line| line == fact);
        let broken = demands.into_iter().find(|&(fact, wanted)| holds(fact) != wanted);
        Ok(broken
            .map(|(fact, wanted)| format!("the JIT {}{fact}", if wanted { "never " } else { "" })))
    }
}

/// A bare name is looked up on `PATH`, as a shell would.
fn locate(path: &Path) -> Result<PathBuf> {
    let search = std::env::var_os("PATH").filter(|_| path.components().count() == 1);
    let mut candidates = search.iter().flat_map(std::env::split_paths).map(|it| it.join(path));
    let found = candidates.find(|it| it.is_file()).unwrap_or_else(|| path.to_owned());
    if found.metadata().map_err(about(path))?.is_dir() {
        return Err(about(path)("a folder; name the `dotnet` or `corerun` executable"));
    }
    std::path::absolute(found).map_err(about(path))
}

fn describe(runtime: Runtime, output: &str) -> Option<Runtime> {
    let value = |key| output.lines().find_map(|line| line.strip_prefix(key));
    let folder = Path::new(value("library ")?).parent()?.to_owned();
    // .NET Core 2 gives the version of the .NET Framework.
    let reported = Some(value("version ")?).filter(|it| !it.starts_with("4.")).unwrap_or("2.1");
    let major = reported.split('.').next()?;
    // An installed runtime's folder has its full version.
    let installed = folder.file_name().and_then(|it| it.to_str());
    let version = installed.filter(|it| it.starts_with(&format!("{major}."))).unwrap_or(reported);
    let jit = if runtime.has_tatsu_as_jit() { "clr" } else { "dotnet" };
    let (name, major) = (format!("{jit}-{version}"), major.parse().ok()?);
    Some(Runtime { name, major, pointer_size: value("pointer ")?.parse().ok()?, folder, ..runtime })
}

fn complaint(transcript: &Transcript) -> String {
    let said = transcript.errors.lines().find(|line| !line.trim().is_empty());
    match (said, &transcript.stop) {
        (Some(line), _) => format!("it said `{:.200}`", line.trim()),
        (None, Stop::Replied(reply)) => format!("a test program ended with `{reply}`"),
        (None, Stop::Exited(status)) => format!("it did not run a test program ({status})"),
        (None, Stop::OutOfTime | Stop::TooMuchOutput) => "a test program did not end".to_owned(),
    }
}
