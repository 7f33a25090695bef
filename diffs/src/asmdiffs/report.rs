//! The verdict and the tables of an `asmdiffs`.

use tatsu_report::markdown::COMMENT_LIMIT;
use tatsu_report::thousands;

use super::examples::{Example, largest};
use super::scan::Scan;
use super::totals::Totals;
use super::{AsmDiffs, Change};
use crate::DiffReport;
use crate::comparison::Commands;
use crate::document::{Cell, Document, Listing, Row, Section, methods, percent, signed};
use crate::sides::{Both, Side};

/// The rest of a comment is for `tpdiff`.
const MARKDOWN_BUDGET: usize = COMMENT_LIMIT / 4 * 3;
const LARGEST_LISTED: usize = 20;

const TOTALS_HEADINGS: [&str; 11] = [
    "Methods",
    "Changed",
    "Smaller",
    "Larger",
    "Same size",
    "Base bytes",
    "Δ bytes",
    "Δ size",
    "Δ cycles",
    "Δ frame",
    "Δ spills",
];

pub(super) struct Report {
    pub limits: AsmDiffs,
    pub sides: Both<Side>,
    pub commands: Commands,
    pub scan: Scan,
    pub examples: Vec<Example>,
    /// The user chose the methods, so the terminal gets their diffs in place of rankings.
    pub shows_examples: bool,
}

impl DiffReport for Report {
    fn succeeds(&self) -> bool {
        self.scan.failures.are_acceptable() && self.exceeded().is_empty()
    }

    fn terminal(&self, has_colour: bool) -> String {
        let document = if self.shows_examples {
            let sections = vec![self.configuration_section(), self.scan.failures.section()];
            Document { examples: self.listings(), ..self.document(sections) }
        } else {
            self.document(self.sections())
        };
        document.terminal(has_colour)
    }

    fn markdown(&self) -> String {
        let document = Document { examples: self.listings(), ..self.document(self.sections()) };
        document.markdown(MARKDOWN_BUDGET)
    }

    fn html(&self) -> String {
        super::page::render(self)
    }
}

impl Report {
    pub fn total(&self) -> Totals {
        Totals::sum(self.scan.totals.values().flatten())
    }

    pub fn by_configuration(&self) -> impl ExactSizeIterator<Item = (&str, Totals)> {
        self.commands.settings.iter().enumerate().map(|(index, setting)| {
            (setting.name.as_str(), Totals::sum(self.scan.totals.values().map(|all| &all[index])))
        })
    }

    /// Each input in each configuration.
    pub fn by_input(&self) -> impl Iterator<Item = (&str, &str, &Totals)> {
        self.scan.totals.iter().flat_map(|(input, totals)| {
            let settings = self.commands.settings.iter().zip(totals);
            settings.map(|(setting, totals)| (input.as_str(), setting.name.as_str(), totals))
        })
    }

    pub fn verdict(&self) -> String {
        let total = self.total();
        let (all, delta) = (methods(total.methods), total.bytes.delta());
        let size = format!("{} bytes ({})", signed(delta), percent(total.bytes.percent(), 2));
        let failed = match total.failed {
            0 => String::new(),
            count => format!(", and {} failed", thousands(count)),
        };
        match thousands(total.different()) {
            _ if total.different() == 0 => format!("No code changed in {all}{failed}"),
            count if delta == 0 => format!("{count} of {all} changed, by 0 bytes{failed}"),
            count => format!("{count} of {all} changed, by {size}{failed}"),
        }
    }

    pub fn exceeded(&self) -> Vec<String> {
        let too_large = |(name, totals): (&str, Totals)| {
            let growth = totals.bytes.percent();
            let limit = self.limits.max_size_increase.filter(|&limit| growth > limit)?;
            Some(format!("Code for {name} changes by {growth:+.3}%, past the limit of {limit}%."))
        };
        let differs = self.limits.fail_on_diff && !self.scan.changes.is_empty();
        let differs = differs.then(|| "Code changed, and no change is allowed.".to_owned());
        self.by_configuration().filter_map(too_large).chain(differs).collect()
    }

    pub fn document(&self, sections: Vec<Section>) -> Document {
        let mut notices = self.scan.failures.notices();
        notices.extend(self.exceeded());
        if let unmatched @ 1.. = self.total().unmatched {
            let count = methods(unmatched);
            notices.push(format!("Not compared: {count} that only one side chose to compile."));
        }
        let (verdict, succeeded) = (self.verdict(), self.succeeds());
        let sides = self.sides.as_ref().map(Side::label);
        Document {
            command: "asmdiffs",
            verdict,
            succeeded,
            notices,
            sides,
            sections,
            examples: vec![],
        }
    }

    fn sections(&self) -> Vec<Section> {
        vec![
            self.configuration_section(),
            self.scan.failures.section(),
            self.edit_section(),
            self.largest_section("Largest regressions", 1),
            self.largest_section("Largest improvements", -1),
            self.largest_section("Changes of the same size", 0),
            self.input_section(),
        ]
    }

    fn listings(&self) -> Vec<Listing> {
        self.examples.iter().map(|example| self.listing(example)).collect()
    }

    pub fn configuration_section(&self) -> Section {
        let rows = self.by_configuration().map(|(name, all)| totals_row([Cell::text(name)], &all));
        let headings = [&["Configuration"][..], &TOTALS_HEADINGS].concat();
        Section::new("By target and level", &headings, rows).into_summary()
    }

    /// The inputs that changed, if there are several to tell apart.
    pub fn input_section(&self) -> Section {
        let mut changed: Vec<_> = self.by_input().collect();
        changed.retain(|(.., totals)| totals.different() > 0 && self.scan.totals.len() > 1);
        changed.sort_by_key(|(.., totals)| -totals.bytes.delta().abs());
        let rows = changed.into_iter().map(|(input, configuration, totals)| {
            totals_row([Cell::code(input), Cell::text(configuration)], totals)
        });
        Section::new(
            "By input",
            &[&["Input", "Configuration"][..], &TOTALS_HEADINGS].concat(),
            rows,
        )
    }

    fn edit_section(&self) -> Section {
        let rows = self.scan.edits.iter().map(|group| {
            Row::from(vec![Cell::count(group.methods), Cell::text(&group.description)])
        });
        Section::new("Commonest edits", &["Methods", "Edit"], rows)
    }

    fn largest_section(&self, title: &str, sign: i64) -> Section {
        let row = |index: usize| {
            let change @ Change { place, name, .. } = &self.scan.changes[index];
            let cells = vec![
                Cell::delta(change.size().delta()),
                Cell::percent(change.size().percent(), 1),
                Cell::percent(change.cycles_change(), 1),
                Cell::text(&self.commands.setting(*place).name),
                Cell::code(&**name),
            ];
            Row { cells, command: Some(self.commands.command(*place)) }
        };
        let rows = Vec::from_iter(largest(&self.scan.changes, sign).take(LARGEST_LISTED).map(row));
        let headings = ["Δ bytes", "Δ size", "Δ cycles", "Configuration", "Method"];
        Section::new(title, &headings, rows.into_iter())
    }

    fn listing(&self, example: &Example) -> Listing {
        let Change { place, name, bytes, cycles, .. } = &self.scan.changes[example.change];
        let configuration = &self.commands.setting(*place).name;
        let (Both { base, diff }, before, after) = (bytes, cycles.base, cycles.diff);
        Listing {
            method: name.to_string(),
            caption: format!(
                "{configuration}: {base} → {diff} bytes, {before:.0} → {after:.0} cycles"
            ),
            command: self.commands.command(*place),
            unified: example.unified.clone(),
        }
    }
}

fn totals_row(names: impl IntoIterator<Item = Cell>, totals: &Totals) -> Row {
    let Totals { methods, improved, regressed, same_size, bytes, .. } = *totals;
    let counts = [methods, totals.different(), improved, regressed, same_size, bytes.base];
    let changes = [
        Cell::delta(bytes.delta()),
        Cell::percent(bytes.percent(), 2),
        Cell::percent(totals.cycles_change(), 2),
        Cell::delta(totals.frame_bytes.delta()),
        Cell::delta(totals.spills.delta()),
    ];
    Vec::from_iter(names.into_iter().chain(counts.map(Cell::count)).chain(changes)).into()
}
