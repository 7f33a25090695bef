//! The methods that a side could not compile, and how reports show them.

use serde::Serialize;
use tatsu_diff_worker::protocol::Refusal;

use super::{Commands, Losses, Place};
use crate::document::{Cell, Row, Section, Tone, methods};
use crate::sides::Both;

/// A method that one side or both could not compile.
#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    pub method: String,
    pub input: String,
    pub configuration: String,
    /// Why, for each side that failed.
    #[serde(flatten)]
    pub causes: Both<Option<String>>,
    pub command: String,
}

impl Failure {
    pub fn new(place: Place, refusals: Both<Option<&Refusal>>, commands: &Commands) -> Failure {
        let refusal = refusals.diff.or(refusals.base);
        Failure {
            method: refusal.map(|refusal| refusal.method.clone()).unwrap_or_default(),
            input: commands.input(place).name.clone(),
            configuration: commands.setting(place).name.clone(),
            causes: refusals.map(|refusal| Some(refusal?.cause.clone())),
            command: commands.command(place),
        }
    }

    fn sides(&self) -> (&'static str, Tone) {
        match self.causes {
            Both { base: None, .. } => ("only the diff", Tone::Bad),
            Both { diff: None, .. } => ("only the base", Tone::Good),
            _ => ("both", Tone::Plain),
        }
    }
}

/// All that went wrong in a run.
pub(crate) struct Failures {
    pub methods: Vec<Failure>,
    pub losses: Losses,
}

impl Failures {
    /// A failure that only the base has is one that the diff fixes, unless it cost a worker.
    pub fn are_acceptable(&self) -> bool {
        self.losses.count() == 0 && self.methods.iter().all(|each| each.causes.diff.is_none())
    }

    pub fn is_complete(&self) -> bool {
        !self.losses.are_too_many()
    }

    /// For the top of a report.
    pub fn notices(&self) -> Vec<String> {
        let sentence = |sides| {
            let count = self.methods.iter().filter(|failure| failure.sides().0 == sides).count();
            let verb = if count == 1 { "fails" } else { "fail" };
            (count > 0).then(|| format!("{} {verb} in {sides}.", methods(count as u64)))
        };
        let early = "Workers kept crashing or hanging, so the run stopped early and is incomplete.";
        let counts = ["only the diff", "only the base", "both"].into_iter().filter_map(sentence);
        (!self.is_complete()).then(|| early.to_owned()).into_iter().chain(counts).collect()
    }

    /// New failures come first, and then those that the diff has fixed.
    pub fn section(&self) -> Section {
        let mut ordered: Vec<_> = self.methods.iter().collect();
        ordered
            .sort_by_key(|failure| (failure.causes.base.is_some(), failure.causes.diff.is_some()));
        let row = |failure: &Failure| {
            let (sides, tone) = failure.sides();
            let cause = failure.causes.diff.as_ref().or(failure.causes.base.as_ref());
            let cells = vec![
                Cell::text(sides).toned(tone),
                Cell::text(&failure.configuration),
                Cell::code(&failure.method),
                Cell::code(cause.map_or("", String::as_str)),
            ];
            Row { cells, command: Some(failure.command.clone()) }
        };
        let headings = ["Fails in", "Configuration", "Method", "Cause"];
        Section::new("Failed methods", &headings, ordered.into_iter().map(row))
    }
}
