//! The verdict, the tables and the JSON of a `tpdiff`.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};
use serde_json::json;
use tatsu_report::markdown::COMMENT_LIMIT;
use tatsu_report::{html, thousands};

use super::TpDiff;
use super::profile::{Counts, Profile};
use crate::DiffReport;
use crate::comparison::Failures;
use crate::document::{Cell, Document, PAGE_MACROS, PAGE_STYLE, Row, Section, percent};
use crate::sides::{Both, Level, Setting, Side};

/// The rest of a comment is for `asmdiffs`, and for a link.
const MARKDOWN_BUDGET: usize = COMMENT_LIMIT / 5;
/// The tables leave out a function whose share of all changes is less, as a percentage.
const LEAST_SHARE: f64 = 0.1;

pub(super) struct Report {
    pub limits: TpDiff,
    pub sides: Both<Side>,
    pub measured: Vec<Measurement>,
    /// How many `MethodDef`s the sample was drawn from.
    pub available: usize,
    pub failures: Failures,
}

pub(super) struct Measurement {
    pub setting: Setting,
    pub methods: u64,
    pub profiles: Both<Profile>,
}

/// A function or a pass.
#[derive(Serialize)]
struct Share<'a> {
    name: &'a str,
    #[serde(flatten)]
    instructions: Both<u64>,
    change: i64,
    /// Of its own base. `None` if it is new.
    percent: Option<f64>,
    /// Of the sum of all absolute changes.
    percent_of_changes: f64,
    percent_of_base_total: f64,
}

/// The largest change comes first, whichever way it goes.
fn shares(counts: Both<&Counts>) -> Vec<Share<'_>> {
    let names: BTreeSet<_> = counts.base.keys().chain(counts.diff.keys()).collect();
    let of = |name: &str| counts.map(|counts| counts.get(name).copied().unwrap_or(0));
    let all_changes: i64 = names.iter().map(|name| of(name).delta().abs()).sum();
    let base_total: u64 = counts.base.values().sum();
    let mut shares = Vec::from_iter(names.into_iter().map(|name| {
        let (instructions, change) = (of(name), of(name).delta());
        Share {
            name,
            instructions,
            change,
            percent: (instructions.base > 0).then(|| instructions.percent()),
            percent_of_changes: 100.0 * change.abs() as f64 / all_changes.max(1) as f64,
            percent_of_base_total: 100.0 * change as f64 / base_total.max(1) as f64,
        }
    }));
    shares.sort_by_key(|share| (-share.change.abs(), std::cmp::Reverse(share.instructions.base)));
    shares
}

impl Both<Profile> {
    fn totals(&self) -> Both<u64> {
        self.as_ref().map(Profile::total)
    }

    fn functions(&self) -> Vec<Share<'_>> {
        shares(self.as_ref().map(|profile| &profile.functions))
    }

    fn passes(&self) -> Vec<Share<'_>> {
        shares(self.as_ref().map(|profile| &profile.passes))
    }
}

impl Report {
    fn sum(&self, is_included: impl Fn(&Setting) -> bool) -> Both<Profile> {
        let mut sum = Both::<Profile>::default();
        for Measurement { profiles, .. } in self.measured.iter().filter(|m| is_included(&m.setting))
        {
            sum.base.add(&profiles.base);
            sum.diff.add(&profiles.diff);
        }
        sum
    }

    /// Each level over all targets.
    fn levels(&self) -> impl Iterator<Item = (Level, Both<Profile>)> {
        let levels: BTreeSet<_> = self.measured.iter().map(|each| each.setting.level).collect();
        levels.into_iter().map(|level| (level, self.sum(|each| each.level == level)))
    }

    fn are_built_alike(&self) -> bool {
        self.sides.base.build == self.sides.diff.build
    }

    fn verdict(&self) -> String {
        let each = self.levels().map(|(level, sum)| {
            format!("{} {}", level.title(), percent(sum.totals().percent(), 2))
        });
        let caveat = if self.are_built_alike() { "" } else { ", between unlike builds" };
        format!("Instructions to compile: {}{caveat}", Vec::from_iter(each).join(", "))
    }

    fn exceeded(&self) -> Vec<String> {
        let too_slow = |(level, sum): (Level, Both<Profile>)| {
            let (title, growth) = (level.title(), sum.totals().percent());
            let limit = self.limits.max_instruction_increase.filter(|&limit| growth > limit)?;
            Some(format!("{title} changes by {growth:+.4}%, past the limit of {limit}%."))
        };
        self.levels().filter_map(too_slow).collect()
    }

    fn document(&self) -> Document {
        let unlike = "The sides were not built alike, so these figures show the difference between \
            the builds as well as that between the sources. Give two revisions or two executables.";
        let mut notices = Vec::from_iter((!self.are_built_alike()).then(|| unlike.to_owned()));
        notices.extend(self.failures.notices());
        notices.extend(self.exceeded());
        let mut sections = vec![self.configuration_section(), self.failures.section()];
        for (level, sum) in self.levels() {
            sections
                .extend([function_section(level.title(), &sum), pass_section(level.title(), &sum)]);
        }
        let sides = self.sides.as_ref().map(|side| match self.are_built_alike() {
            true => side.label(),
            false => format!("{} [{}]", side.label(), side.build),
        });
        let (verdict, succeeded) = (self.verdict(), self.succeeds());
        Document {
            command: "tpdiff",
            verdict,
            succeeded,
            notices,
            sides,
            sections,
            examples: vec![],
        }
    }

    fn configuration_section(&self) -> Section {
        let rows = self.measured.iter().map(|Measurement { setting, methods, profiles }| {
            let totals = profiles.totals();
            let counts = [*methods, totals.base, totals.diff].map(Cell::count);
            let cells = [Cell::text(setting.name())].into_iter().chain(counts);
            Row::from(Vec::from_iter(cells.chain([Cell::percent(totals.percent(), 4)])))
        });
        let title = match [self.limits.sample, self.available].map(|n| thousands(n as u64)) {
            _ if self.limits.sample >= self.available => "By target and level".to_owned(),
            [sample, all] => format!("By target and level, on {sample} of {all} definitions each"),
        };
        let headings = ["Configuration", "Methods", "Base instructions", "Diff instructions", "Δ"];
        Section::new(title, &headings, rows).into_summary()
    }
}

fn own_change(share: &Share) -> Cell {
    share.percent.map_or(Cell::figure("NA"), |change| Cell::percent(change, 2))
}

fn function_section(level: &str, sum: &Both<Profile>) -> Section {
    let mut shares = sum.functions();
    shares.retain(|share| share.percent_of_changes >= LEAST_SHARE);
    let rows = shares.iter().map(|share| {
        Row::from(vec![
            Cell::delta(share.change),
            own_change(share),
            Cell::figure(format!("{:.2}%", share.percent_of_changes)),
            Cell::percent(share.percent_of_base_total, 4),
            Cell::code(share.name),
        ])
    });
    let totals @ Both { base, diff } = sum.totals();
    let title =
        format!("{level} by function. Base: {base}, Diff: {diff}, {:+.4}%", totals.percent());
    Section::new(title, &["Δ", "Of itself", "Of all changes", "Of the base", "Function"], rows)
}

fn pass_section(level: &str, sum: &Both<Profile>) -> Section {
    let shares = sum.passes();
    let rows = shares.iter().map(|share| {
        let [base, diff] = [share.instructions.base, share.instructions.diff].map(Cell::count);
        let (change, of_base) = (share.change, Cell::percent(share.percent_of_base_total, 4));
        let name = Cell::code(share.name);
        Row::from(vec![Cell::delta(change), own_change(share), of_base, base, diff, name])
    });
    let headings = ["Δ", "Of itself", "Of the base", "Base", "Diff", "Pass"];
    Section::new(format!("{level} by pass"), &headings, rows)
}

impl DiffReport for Report {
    fn succeeds(&self) -> bool {
        self.failures.are_acceptable() && self.exceeded().is_empty()
    }

    fn terminal(&self, has_colour: bool) -> String {
        self.document().terminal(has_colour)
    }

    fn markdown(&self) -> String {
        self.document().markdown(MARKDOWN_BUDGET)
    }

    fn html(&self) -> String {
        let tile = |(level, sum): (Level, Both<Profile>)| {
            let note = format!("of {} instructions", thousands(sum.totals().base));
            (level.title(), Cell::percent(sum.totals().percent(), 4), note)
        };
        let tiles = Vec::from_iter(self.levels().map(tile));
        let page = json!({ "document": self.document(), "tiles": tiles });
        html::render(include_str!("page.html"), &[PAGE_MACROS, PAGE_STYLE], &page)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let counts = |sum: &Both<Profile>| {
            let Both { base, diff } = sum.totals();
            json!({ "base_instructions": base, "diff_instructions": diff, "percent": sum.totals().percent() })
        };
        let breakdown = |sum: &Both<Profile>| {
            let mut entry = counts(sum);
            entry["functions"] = json!(sum.functions());
            entry["passes"] = json!(sum.passes());
            entry
        };
        let level = |(level, sum): (Level, _)| {
            let mut entry = breakdown(&sum);
            entry["name"] = json!(level.name());
            entry
        };
        let configuration = |Measurement { setting, methods, profiles }: &Measurement| {
            let mut entry = counts(profiles);
            (entry["name"], entry["methods"]) = (json!(setting.name()), json!(methods));
            entry
        };
        let mut all = breakdown(&self.sum(|_| true));
        for (key, value) in [
            ("verdict", json!(self.verdict())),
            ("succeeded", json!(self.succeeds())),
            ("exceeded", json!(self.exceeded())),
            ("is_complete", json!(self.failures.is_complete())),
            ("built_alike", json!(self.are_built_alike())),
            ("base", json!(self.sides.base)),
            ("diff", json!(self.sides.diff)),
            ("levels", self.levels().map(level).collect()),
            ("configurations", self.measured.iter().map(configuration).collect()),
            ("failures", json!(self.failures.methods)),
        ] {
            all[key] = value;
        }
        all.serialize(to)
    }
}
