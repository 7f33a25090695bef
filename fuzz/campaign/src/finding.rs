//! A finding's folder. `docs/campaigns.md` gives the format.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tatsu_cil::Module;
use tatsu_cil::model::Assembly;

use crate::blame::{Blame, Diagnosis, folder_name};
use crate::case::Recipe;
use crate::check::machine_steps;
use crate::error::about;
use crate::input::entries_of;
use crate::reduce::Reduced;
use crate::verdict::Fault;
use crate::{Case, Configuration, Engine, Kind, Result};

/// Raised only by a change that older releases would misread. New fields need no new number.
pub(crate) const FORMAT: u32 = 1;

const RECORD: &str = "finding.json";
const ORIGINAL: &str = "program";
const REDUCED: &str = "reduced";

/// The contents of `finding.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub format: u32,
    pub cause: String,
    /// Identifies the executable whose campaign found it.
    #[serde(default)]
    pub build: String,
    /// The name or path of the program that showed it.
    pub program: String,
    pub recipe: Option<Recipe>,
    pub original: Evidence,
    pub reduced: Option<Evidence>,
}

/// How one program fails.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub configuration: Configuration,
    pub fault: Fault,
    /// The names of all the configurations that fail.
    pub failing: Vec<String>,
    pub blame: Blame,
    pub instructions: u64,
    /// The steps that the compiled code was allowed.
    pub budget: u64,
    /// All that was printed, and then a line on how the run ended.
    pub expected: String,
    pub actual: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub csharp: Option<String>,
}

impl From<&Diagnosis> for Evidence {
    fn from(diagnosis: &Diagnosis) -> Evidence {
        let failure = &diagnosis.failure;
        let [expected, actual] = [&failure.expected, &failure.actual]
            .map(|run| format!("{}{}[{}]\n", run.output, run.errors, run.ending));
        Evidence {
            configuration: failure.configuration.clone(),
            fault: failure.fault.clone(),
            failing: diagnosis.failing.clone(),
            blame: diagnosis.blame.clone(),
            instructions: failure.expected.measures.instructions,
            budget: machine_steps(&failure.expected),
            expected,
            actual,
            csharp: diagnosis.csharp.clone(),
        }
    }
}

impl Evidence {
    /// The shell command that shows the fault in `program`, or that traces the way to it.
    pub fn command(&self, program: &Path, traces: bool) -> String {
        self.command_of(
            &std::env::current_exe().unwrap_or_else(|_| "tatsu".into()),
            program,
            traces,
        )
    }

    pub(crate) fn command_of(&self, executable: &Path, program: &Path, traces: bool) -> String {
        if let Some(setting) = &self.configuration.dotnet {
            return if traces { String::new() } else { setting.shell_command(program) };
        }
        let start = [executable.display().to_string(), "run".into(), program.display().to_string()];
        let words = [&start[..], &self.arguments(traces)].concat();
        shlex::try_join(words.iter().map(String::as_str)).expect("a path holds no NUL")
    }

    /// The options of `tatsu run`.
    pub(crate) fn arguments(&self, traces: bool) -> Vec<String> {
        let engine = if traces { Engine::Auto } else { self.configuration.engine };
        let mut words = Configuration { engine, ..self.configuration.clone() }.arguments();
        if self.fault.kind == Kind::Hang {
            words.extend(["--budget".into(), self.budget.to_string()]);
        }
        words.extend(traces.then(|| "--trace".into()));
        words
    }

    fn describe(&self, program: &Path) -> String {
        let Evidence { configuration, fault, blame, instructions, .. } = self;
        let mut text = format!(
            "{} ({instructions} IL instructions): {} in {}\n\n{}\n\n",
            program.file_name().unwrap_or_default().display(),
            fault.kind.name(),
            configuration.name(),
            fault.description.trim_end(),
        );
        let rows = [
            ("Fails in", self.failing.join(", ")),
            ("Needs passes", blame.passes.join(", ")),
            ("Needs stress", blame.stress_modes.join(", ")),
            ("Reproduce", self.command(program, false)),
            ("Trace", self.command(program, true)),
        ];
        for (label, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(text, "{label}:\n  {value}").expect("a string takes any text");
        }
        text
    }
}

impl Finding {
    pub(crate) fn new(case: &Case, diagnosis: &Diagnosis, reduced: Option<&Reduced>) -> Finding {
        Finding {
            format: FORMAT,
            cause: reduced.map_or(diagnosis, |reduced| &reduced.diagnosis).cause.clone(),
            build: String::new(),
            program: case.name.clone(),
            recipe: case.recipe.clone(),
            original: diagnosis.into(),
            reduced: reduced.map(|reduced| (&reduced.diagnosis).into()),
        }
    }

    /// That of its folder in a campaign.
    pub fn name(&self) -> String {
        folder_name(&self.cause)
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(RECORD).is_file()
    }

    pub fn read(folder: &Path) -> Result<Finding> {
        if !Finding::is_in(folder) {
            return Err(about(folder)(format!(
                "not a finding's folder, which would hold {RECORD}"
            )));
        }
        read_versioned(&folder.join(RECORD))
    }

    /// The smaller case, and its program within `folder`.
    pub fn best(&self, folder: &Path) -> (&Evidence, PathBuf) {
        match &self.reduced {
            Some(reduced) => (reduced, program_in(folder, REDUCED)),
            None => (&self.original, program_in(folder, ORIGINAL)),
        }
    }

    /// Of two findings with one cause, the one with the lower rank is kept.
    pub(crate) fn rank(&self) -> (u64, bool, &str) {
        let instructions = self.reduced.as_ref().unwrap_or(&self.original).instructions;
        (instructions, self.reduced.is_none(), &self.program)
    }

    pub(crate) fn evidence_for(&self, program: &Path) -> &Evidence {
        let is_reduced = program.file_stem().is_some_and(|stem| stem == REDUCED);
        self.reduced.as_ref().filter(|_| is_reduced).unwrap_or(&self.original)
    }

    /// Makes `folder` in one step, or updates it a file at a time and keeps other files in it.
    pub(crate) fn write(
        &self,
        folder: &Path,
        original: &Case,
        reduced: Option<&Case>,
    ) -> Result<()> {
        let folder = &std::path::absolute(folder).map_err(about(folder))?;
        let parent = folder.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(about(parent))?;
        let staging = tempfile::tempdir_in(parent).map_err(about(parent))?;
        let draft = &staging.path().join("new");
        fs::create_dir(draft).map_err(about(parent))?;
        let put = |name: &str, text: &str| fs::write(draft.join(name), text).map_err(about(folder));

        let mut report = format!("{}\nfound in {}\n", self.cause, self.program);
        let reduced = reduced.zip(self.reduced.as_ref()).map(|both| (REDUCED, "reduced.", both));
        for (stem, prefix, (case, evidence)) in
            reduced.into_iter().chain([(ORIGINAL, "", (original, &self.original))])
        {
            let name = format!("{stem}.dll");
            tatsu_cil::write_program(draft.join(&name), &case.image)?;
            let assembly =
                Module::from_bytes(case.image.to_vec()).and_then(|it| Assembly::load(&it));
            let text = assembly.and_then(|assembly| tatsu_cil::text::print(&assembly));
            put(&format!("{stem}.il"), &text.unwrap_or_else(|error| format!("// {error}\n")))?;
            put(&format!("{prefix}expected.txt"), &evidence.expected)?;
            put(&format!("{prefix}actual.txt"), &evidence.actual)?;
            evidence.csharp.iter().try_for_each(|source| put(&format!("{stem}.cs"), source))?;
            if evidence.configuration.dotnet.as_ref().is_some_and(|setting| setting.is_paced()) {
                crate::dotnet::write_runner(draft)?;
            }
            report = report + "\n" + &evidence.describe(&folder.join(name));
        }
        copy_references(original, draft)?;
        put("report.txt", &report)?;
        put(RECORD, &serde_json::to_string_pretty(self).map_err(about(folder))?)?;

        if !folder.exists() {
            return fs::rename(draft, folder).map_err(about(folder));
        }
        let is_of_reduced = |path: &PathBuf| path.file_prefix().is_some_and(|it| it == REDUCED);
        if self.reduced.is_none() && Finding::is_in(folder) {
            let mut stale = entries_of(folder)?.into_iter().filter(is_of_reduced);
            stale.try_for_each(fs::remove_file).map_err(about(folder))?;
        }
        let mut files = entries_of(draft)?;
        files.sort_by_key(|file| file.ends_with(RECORD));
        let publish =
            |file: &PathBuf| fs::rename(file, folder.join(file.file_name().unwrap_or_default()));
        files.iter().try_for_each(publish).map_err(about(folder))
    }

    /// Writes the finding in `from` to `to`, with commands that name its new place.
    pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
        let finding = Finding::read(from)?;
        let open = |stem| Case::open(&program_in(from, stem));
        let reduced = finding.reduced.as_ref().map(|_| open(REDUCED)).transpose()?;
        finding.write(to, &open(ORIGINAL)?, reduced.as_ref())
    }
}

fn program_in(folder: &Path, stem: &str) -> PathBuf {
    let assembly = folder.join(stem).with_extension("dll");
    let text = assembly.with_extension("il");
    if !assembly.exists() && text.exists() { text } else { assembly }
}

/// The original program, and the reduced one if there is one.
pub(crate) fn programs_in(folder: &Path) -> impl DoubleEndedIterator<Item = PathBuf> {
    let reduced = Some(program_in(folder, REDUCED)).filter(|path| path.exists());
    [program_in(folder, ORIGINAL)].into_iter().chain(reduced)
}

/// Brings along the assemblies beside a program that it needs.
pub(crate) fn copy_references(case: &Case, to: &Path) -> Result<()> {
    let Some(from) = &case.folder else { return Ok(()) };
    let mut modules = vec![Module::from_bytes(case.image.to_vec())];
    while let Some(module) = modules.pop() {
        let Ok(assembly) = module.and_then(|module| Assembly::load(&module)) else { continue };
        for (_, reference) in assembly.assembly_refs.iter() {
            let name = format!("{}.dll", reference.name);
            let (source, copy) = (from.join(&name), to.join(&name));
            if !name.contains('/') && source.is_file() && !copy.exists() {
                fs::copy(&source, &copy).map_err(about(&source))?;
                modules.push(Module::open(&source));
            }
        }
    }
    Ok(())
}

/// Reads a JSON object that has a `format`.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let bytes = fs::read(path).map_err(about(path))?;
    let Version { format } = serde_json::from_slice(&bytes).map_err(about(path))?;
    if format > FORMAT {
        return Err(about(path)(format!("format {format} needs a later release of Tatsu")));
    }
    serde_json::from_slice(&bytes).map_err(about(path))
}
