//! The report as Markdown, short enough for a GitHub comment.

use tatsu_report::markdown::{COMMENT_LIMIT, code, code_block, row};

use super::{Card, Report};

/// For the lines that say what was left out.
const SPARE_BYTES: usize = 500;

pub(super) fn render(report: &Report) -> String {
    let figures = figures(report);
    let room = COMMENT_LIMIT.saturating_sub(figures.len() + SPARE_BYTES);
    let mut text = format!("# Campaign: {}\n\n", report.headline);
    if !report.findings.is_empty() {
        text += &row(["Status", "Cause", "Verdict", "Programs", "IL instructions"]);
        text += &row(["---", "---", "---", "---:", "---:"]);
        append(&mut text, report.findings.iter().map(overview), room / 3, "more findings");
        append(&mut text, report.findings.iter().map(details), room, "more cases");
    }
    text + &figures
}

/// Adds as many `parts` as keep `text` within `limit`, and counts the rest.
fn append(
    text: &mut String,
    parts: impl ExactSizeIterator<Item = String>,
    limit: usize,
    rest: &str,
) {
    let total = parts.len();
    for (index, part) in parts.enumerate() {
        if text.len() + part.len() > limit {
            *text += &format!("\n`report.html` has {} {rest}.\n", total - index);
            break;
        }
        *text += &part;
    }
    text.push('\n');
}

fn overview(card: &Card) -> String {
    let status = card.status.map_or("found", |status| status.name());
    let (count, instructions) = (card.count.to_string(), card.instructions.to_string());
    row([status, &code(&card.cause), card.verdict, &count, &instructions])
}

fn details(card: &Card) -> String {
    let mut text =
        format!("## {}\n\n{}\n", code(&card.cause), code_block("text", &card.description));
    for (label, value) in card.facts.iter().chain([&("Folder", card.folder.clone())]) {
        text += &format!("- {label}: {}\n", code(value));
    }
    text += &format!("\n{}\n", code_block("sh", &card.command));
    text += &(row(["Line", "Interpreter", "Compiled", ""]) + &row(["---:", "---", "---", "---"]));
    for line in &card.outputs {
        let side = |text: &Option<String>| text.as_deref().map(code).unwrap_or_default();
        let mark = if line.differs { "differs" } else { "" };
        text += &row([&line.number.to_string(), &side(&line.expected), &side(&line.actual), mark]);
    }
    let source = code_block("cil", &card.source);
    text + &format!("\n<details><summary>CIL</summary>\n\n{source}\n</details>\n\n")
}

fn figures(report: &Report) -> String {
    let mut text = format!("## Figures\n\n{}{}", row(["Measure", "Value"]), row(["---", "---"]));
    text.extend(report.rows.iter().map(|(label, value)| row([label, &code(value)])));
    for (title, counts) in [
        ("Programs that used each feature", &report.features),
        ("Times that each optimisation fired", &report.transformations),
    ] {
        if !counts.is_empty() {
            text += &format!("\n<details><summary>{title}</summary>\n\n");
            text += &(row(["Name", "Count"]) + &row(["---", "---:"]));
            text.extend(counts.iter().map(|(name, count)| row([code(name), count.to_string()])));
            text += "\n</details>\n";
        }
    }
    text
}
