//! Puts any text into GitHub-flavoured Markdown.

use crate::one_line;

/// The most characters that a GitHub comment holds.
pub const COMMENT_LIMIT: usize = 65_536;

/// An inline code span. GitHub finds no mention, link or tag in one.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    let fence = fence(&text, 1);
    // One space is stripped from each end if both ends have one.
    let edges = ['`', ' '];
    let needs_padding = text.is_empty() || text.starts_with(edges) || text.ends_with(edges);
    let padding = if needs_padding { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A row of a table, with its newline. The cells are Markdown, and may hold `|`.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells = cells.into_iter().map(|cell| format!("| {} ", cell.as_ref().replace('|', r"\|")));
    cells.chain(["|\n".to_owned()]).collect()
}

/// A fenced block, with its last newline.
pub fn code_block(language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end_matches('\n'))
}

/// More backticks than any run in `text`.
fn fence(text: &str, shortest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(shortest.max(longest_run + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_span_cell_or_block() {
        assert_eq!(code("`a``\n"), r"``` `a``\n ```");
        assert_eq!(row([code("<Main>b__0|1`1"), "2".into()]), "| ``<Main>b__0\\|1`1`` | 2 |\n");
        assert_eq!(code_block("text", "```\nx\n"), "````text\n```\nx\n````\n");
    }
}
