//! The parts of long texts that a report shows.

use serde::Serialize;
use tatsu_report::shortened;

const MAX_LINE_LENGTH: usize = 200;
const ROWS_BEFORE: usize = 2;
const ROWS_AFTER: usize = 6;

/// One line of two outputs. A side is `None` after its end.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    pub number: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub differs: bool,
}

/// The lines around the first difference. Each side's last line, which says how it ended, is kept.
pub fn side_by_side(expected: &str, actual: &str) -> Vec<Row> {
    let [expected, actual] = [expected, actual].map(|text| Vec::from_iter(text.lines()));
    let first = expected.iter().zip(&actual).take_while(|(one, other)| one == other).count();
    let window = first.saturating_sub(ROWS_BEFORE)..first + ROWS_AFTER;
    let is_shown = |index: &usize| {
        window.contains(index) || [expected.len(), actual.len()].contains(&(index + 1))
    };
    let row = |index: usize| {
        let sides = [expected.get(index), actual.get(index)];
        let [expected, actual] = sides.map(|line| Some(shortened(line?, MAX_LINE_LENGTH).into()));
        Row { number: index + 1, expected, actual, differs: sides[0] != sides[1] }
    };
    (0..expected.len().max(actual.len())).filter(is_shown).map(row).collect()
}

/// The first `limit` lines, and a count of the rest.
pub fn head(text: &str, limit: usize) -> String {
    let mut lines = text.lines().map(|line| shortened(line, MAX_LINE_LENGTH));
    let head = Vec::from_iter(lines.by_ref().take(limit)).join("\n");
    match lines.count() {
        0 => head,
        rest => format!("{head}\n… and {rest} more lines"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_difference_and_both_endings_are_shown() {
        let expected = "a\n".repeat(100) + "[exit]";
        let rows =
            side_by_side(&expected, &("a\n".repeat(50) + "b\n" + &"a\n".repeat(9) + "[crash]"));
        let numbers = |differs| {
            Vec::from_iter(rows.iter().filter(|row| row.differs == differs).map(|row| row.number))
        };
        assert_eq!(
            (numbers(true), numbers(false)),
            (vec![51, 61, 101], vec![49, 50, 52, 53, 54, 55, 56])
        );
    }
}
