//! Lays a report out for a GitHub comment: the verdict, the summary, and the rest folded.

use tatsu_report::markdown::{code, code_block, row};
use tatsu_report::shortened;

use super::{Cell, Document, Kind, Listing, Row, Section};

/// Tables get the first of these lengths with which the report fits.
const ROW_LIMITS: [usize; 5] = [20, 10, 5, 2, 0];
const MAX_CELL_LENGTH: usize = 200;
const MAX_EXAMPLES: usize = 12;
const MAX_EXAMPLE_LINES: usize = 60;

impl Document {
    /// At most `budget` bytes, of which the tables leave a third for any examples.
    pub fn markdown(&self, budget: usize) -> String {
        let for_tables = if self.examples.is_empty() { budget } else { budget / 3 * 2 };
        let mut text = String::new();
        for limit in ROW_LIMITS {
            let sections = self.sections.iter().filter(|section| !section.rows.is_empty());
            text = self.heading() + &sections.map(|each| section(each, limit)).collect::<String>();
            if text.len() <= for_tables {
                break;
            }
        }
        let title = "Example diffs";
        let mut room = budget.saturating_sub(text.len() + folded(title, "").len());
        let mut fits =
            |example: &String| room.checked_sub(example.len()).map(|left| room = left).is_some();
        let examples = self.examples.iter().map(example).filter(|each| fits(each));
        match examples.take(MAX_EXAMPLES).collect::<String>() {
            none if none.is_empty() => text,
            examples => text + &folded(title, &examples),
        }
    }

    fn heading(&self) -> String {
        let mark = if self.succeeded { "" } else { "❌ " };
        let notices: String = self.notices.iter().map(|each| format!("> **{each}**\n\n")).collect();
        let sides = self.sides.as_ref().map(|side| code(&shortened(side, MAX_CELL_LENGTH)));
        let (verdict, base, diff) = (&self.verdict, sides.base, sides.diff);
        format!("### {mark}{verdict}\n\n{notices}Base: {base}. Diff: {diff}.\n\n")
    }
}

fn folded(title: &str, body: &str) -> String {
    format!("<details><summary>{title}</summary>\n\n{body}</details>\n\n")
}

fn section(section: &Section, limit: usize) -> String {
    let (rows, rest) = section.shown(limit);
    let first = &section.rows[0];
    let command = first.command.as_ref();
    let rule = |cell: &Cell| if cell.kind == Kind::Number { "--:" } else { "---" };
    let mut table = row(section.headings.iter().copied().chain(command.map(|_| "Command")));
    table += &row(first.cells.iter().map(rule).chain(command.map(|_| "---")));
    for Row { cells, command } in rows {
        let cells = cells.iter().map(|cell| match cell.kind {
            Kind::Code => code(&shortened(&cell.text, MAX_CELL_LENGTH)),
            Kind::Text | Kind::Number => cell.text.clone(),
        });
        table += &row(cells.chain(command.as_deref().map(code)));
    }
    table += &rest.map_or("\n".to_owned(), |rest| format!("\n{rest}\n\n"));
    if section.is_summary { table } else { folded(&section.title, &table) }
}

fn example(example: &Listing) -> String {
    let mut lines = example.unified.lines().map(|line| shortened(line, MAX_CELL_LENGTH));
    let mut shown: Vec<_> = lines.by_ref().take(MAX_EXAMPLE_LINES).collect();
    shown.extend(lines.next().map(|_| "@@ the command below shows the rest @@".into()));
    let (diff, command) = (code_block("diff", &shown.join("\n")), code(&example.command));
    let method = code(&shortened(&example.method, MAX_CELL_LENGTH));
    format!("{method} {}\n\n{diff}\n{command}\n\n", example.caption)
}
