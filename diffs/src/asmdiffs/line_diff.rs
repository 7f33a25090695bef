//! A unified diff of two listings.
//!
//! Listings number their labels in order, so one new label would change every later branch. The
//! labels are therefore matched first, and the diff's take the names of the base's.

use std::collections::{HashMap, HashSet};

use similar::{Algorithm, ChangeTag, DiffTag, capture_diff_slices, group_diff_ops};
use tatsu_disasm::{Line, LineKind};

const CONTEXT_LINES: usize = 3;

/// Each line starts with a space, `-`, `+` or `@`.
pub(super) fn unified(base: &[Line], diff: &[Line]) -> String {
    let names = base_names(base, diff);
    let taken: HashSet<_> = base.iter().filter_map(label).collect();
    let renamed = |line: &Line| match (label(line), around_label(line)) {
        (Some(own), (before, after)) => {
            let name = match names.get(own) {
                Some(&name) => name.to_owned(),
                None if taken.contains(own) => format!("{own}'"),
                None => own.to_owned(),
            };
            Line { text: format!("{before}{name}{after}"), ..line.clone() }.to_string()
        }
        (None, _) => line.to_string(),
    };
    let old: Vec<_> = base.iter().map(Line::to_string).collect();
    let new: Vec<_> = diff.iter().map(renamed).collect();
    let mut text = String::new();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
        text += &format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let mark = match change.tag() {
                ChangeTag::Equal => " ",
                ChangeTag::Delete => "-",
                ChangeTag::Insert => "+",
            };
            text.extend([mark, &tatsu_report::one_line(change.value_ref()), "\n"]);
        }
    }
    if text.is_empty() {
        text += "@@ the code differs only in what a listing hides, such as an encoding @@\n";
    }
    text
}

/// For each label of the diff that stands where one of the base's does, the name of that.
fn base_names<'a>(base: &'a [Line], diff: &'a [Line]) -> HashMap<&'a str, &'a str> {
    let [old, new] = [base, diff].map(|lines| Vec::from_iter(lines.iter().map(around_label)));
    let ops = capture_diff_slices(Algorithm::Myers, &old, &new);
    let equal = ops.iter().filter(|op| op.tag() == DiffTag::Equal);
    let pairs = equal.flat_map(|op| diff[op.new_range()].iter().zip(&base[op.old_range()]));
    let definitions = pairs.filter(|(line, _)| line.kind == LineKind::Label);
    definitions.filter_map(|(new, old)| label(new).zip(label(old))).collect()
}

fn label(line: &Line) -> Option<&str> {
    line.label.clone().map(|range| &line.text[range])
}

fn around_label(line: &Line) -> (&str, &str) {
    match &line.label {
        Some(range) => (&line.text[..range.start], &line.text[range.end..]),
        None => (&line.text, ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<Line> {
        let line = |text: &str| Line {
            kind: if text.ends_with(':') { LineKind::Label } else { LineKind::Instruction },
            offset: 0,
            size: 0,
            text: text.to_owned(),
            label: text.find('L').map(|start| start..start + 2),
        };
        text.split("; ").map(line).collect()
    }

    #[test]
    fn a_new_label_leaves_later_branches_alone() {
        let base = lines("push; jl L1; inc; L1:; ret");
        let diff = lines("je L1; neg; L1:; push; jl L2; inc; L2:; ret");
        let text = unified(&base, &diff);
        let changed: Vec<_> = text.lines().filter(|line| line.starts_with(['+', '-'])).collect();
        assert_eq!(changed, ["+    je L1'", "+    neg", "+L1':"]);
    }
}
