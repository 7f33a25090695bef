//! Lays a report out in columns.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use tatsu_report::{one_line, shortened};

use super::{Cell, Document, Kind, Listing, Section, Tone};

const ROWS: usize = 5;
/// A longer cell sticks out of its column.
const MAX_COLUMN_WIDTH: usize = 48;
const MAX_CELL_LENGTH: usize = 400;

impl Document {
    pub fn terminal(&self, has_colour: bool) -> String {
        let mut screen = Screen { text: String::new(), has_colour };
        screen.document(self).expect("a string takes any text");
        screen.text
    }
}

struct Screen {
    text: String,
    has_colour: bool,
}

impl Screen {
    fn document(&mut self, document: &Document) -> fmt::Result {
        let tone = if document.succeeded { Tone::Plain } else { Tone::Bad };
        self.line(style_of(tone).bold(), &document.verdict)?;
        for notice in &document.notices {
            self.line(AnsiColor::Yellow.on_default(), notice)?;
        }
        self.line(Style::new(), &format!("base: {}", document.sides.base))?;
        self.line(Style::new(), &format!("diff: {}", document.sides.diff))?;
        for section in document.sections.iter().filter(|section| !section.rows.is_empty()) {
            self.section(section)?;
        }
        document.examples.iter().try_for_each(|example| self.example(example))
    }

    fn section(&mut self, section: &Section) -> fmt::Result {
        let (rows, rest) = section.shown(ROWS);
        let column = |(index, heading): (usize, &&str)| {
            let lengths = rows.iter().map(|row| row.cells[index].text.chars().count());
            let width = lengths
                .filter(|&each| each <= MAX_COLUMN_WIDTH)
                .fold(heading.chars().count(), usize::max);
            (width, rows[0].cells[index].kind)
        };
        let columns: Vec<_> = section.headings.iter().enumerate().map(column).collect();
        writeln!(self.text)?;
        self.line(Style::new().bold(), &section.title)?;
        let headings: Vec<_> = section.headings.iter().copied().map(Cell::text).collect();
        self.row(&headings, &columns, Style::new().dimmed())?;
        for row in rows {
            self.row(&row.cells, &columns, Style::new())?;
            if let Some(command) = &row.command {
                self.line(Style::new().dimmed(), &format!("      {command}"))?;
            }
        }
        rest.map_or(Ok(()), |rest| self.line(Style::new().dimmed(), &format!("  {rest}")))
    }

    fn row(&mut self, cells: &[Cell], columns: &[(usize, Kind)], plain: Style) -> fmt::Result {
        for (index, (cell, &(width, kind))) in cells.iter().zip(columns).enumerate() {
            let text = shortened(&cell.text, MAX_CELL_LENGTH);
            let padded = match kind {
                Kind::Number => format!("  {text:>width$}"),
                _ if index + 1 == cells.len() => format!("  {text}"),
                _ => format!("  {text:width$}"),
            };
            self.write(
                if cell.tone == Tone::Plain { plain } else { style_of(cell.tone) },
                &padded,
            )?;
        }
        writeln!(self.text)
    }

    fn example(&mut self, example: &Listing) -> fmt::Result {
        writeln!(self.text)?;
        self.line(Style::new().bold(), &example.method)?;
        self.line(Style::new(), &example.caption)?;
        self.line(Style::new().dimmed(), &example.command)?;
        example.unified.lines().try_for_each(|line| {
            let style = match line.as_bytes().first() {
                Some(b'-') => AnsiColor::Red.on_default(),
                Some(b'+') => AnsiColor::Green.on_default(),
                Some(b'@') => AnsiColor::Cyan.on_default(),
                _ => Style::new(),
            };
            self.line(style, line)
        })
    }

    fn line(&mut self, style: Style, text: &str) -> fmt::Result {
        self.write(style, text)?;
        writeln!(self.text)
    }

    fn write(&mut self, style: Style, text: &str) -> fmt::Result {
        let style = if self.has_colour { style } else { Style::new() };
        write!(self.text, "{style}{}{style:#}", one_line(text))
    }
}

fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Bad => AnsiColor::Red.on_default(),
    }
}
