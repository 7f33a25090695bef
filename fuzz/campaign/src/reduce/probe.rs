//! Learns the values that expressions take, so that a constant can stand for all that made one.
//!
//! A copy of the program prints each numeric expression, after a line that names it.

use rustc_hash::FxHashMap;
use tatsu_cil::Token;
use tatsu_cil::model::Assembly;
use tatsu_cil::sig::Type;

use super::edits::outlines;
use super::routine::{Line, Op};
use super::values::{is_printable, print};

/// Starts the line that names an expression.
const MARK: char = '\u{1}';
const VALUES_KEPT: usize = 4;

/// By method, and the end of the expression.
#[derive(Default)]
pub struct Observed(FxHashMap<String, Vec<String>>);

fn name(method: Token, end: usize) -> String {
    format!("{MARK}{method} {end}")
}

pub fn instrument(assembly: &Assembly) -> Option<Vec<u8>> {
    let mut probed = assembly.clone();
    for outline in outlines(assembly) {
        let mut routine = outline.routine.clone();
        for expression in outline.expressions.iter().rev().filter(|it| is_printable(&it.ty)) {
            let end = expression.lines.end;
            // Nothing may come between a tail call and its `ret`.
            if routine.lines.get(end) != Some(&Line::Op(Op::Return)) {
                let probe = [
                    Line::Op(Op::LoadString(probed.string(&name(routine.method, end)))),
                    print(&mut probed, Type::String),
                    Line::Op(Op::Dup),
                    print(&mut probed, expression.ty.clone()),
                ];
                routine.lines.splice(end..end, probe);
            }
        }
        routine.store(&mut probed)?;
    }
    probed.to_bytes().ok()
}

impl Observed {
    /// Keeps the first few values of each expression, and its last.
    pub fn parse(output: &str) -> Observed {
        let mut observed = Observed::default();
        for (line, value) in output.lines().zip(output.lines().skip(1)) {
            let Some(start) = line.find(MARK) else { continue };
            let values = observed.0.entry(line[start..].to_owned()).or_default();
            if !values.iter().any(|known| known == value) {
                values.truncate(VALUES_KEPT - 1);
                values.push(value.to_owned());
            }
        }
        observed
    }

    pub fn values(&self, method: Token, end: usize) -> &[String] {
        self.0.get(&name(method, end)).map_or(&[], Vec::as_slice)
    }
}
