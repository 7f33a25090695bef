//! Decides whether exception clauses can be shown as nested `.try { }` blocks.
//!
//! They can if each try is directly followed by its handlers, the constructs nest, and reading
//! the blocks back gives the clauses in their present order.

use std::cmp::Reverse;

use crate::{ClauseKind, ExceptionClause};

/// Deeper blocks would be mostly indentation.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Brace {
    OpenTry,
    OpenFilter,
    /// With the index of the clause.
    OpenHandler(usize),
    Close,
}

/// A try and its handlers: consecutive blocks, each with its end offset.
struct Construct {
    start: u32,
    end: u32,
    blocks: Vec<(Brace, u32)>,
}

impl Construct {
    fn extend(&mut self, opening: Brace, start: u32, end: u32) -> Option<()> {
        (start == self.end && start < end).then(|| {
            self.blocks.push((opening, end));
            self.end = end;
        })
    }
}

fn constructs(clauses: &[ExceptionClause]) -> Option<Vec<Construct>> {
    let mut indexed: Vec<_> = clauses.iter().enumerate().collect();
    indexed.sort_by_key(|(_, clause)| (clause.try_start, Reverse(clause.try_end)));
    let groups =
        indexed.chunk_by(|(_, a), (_, b)| (a.try_start, a.try_end) == (b.try_start, b.try_end));
    let construct = |group: &[(usize, &ExceptionClause)]| {
        let ExceptionClause { try_start: start, try_end, .. } = *group[0].1;
        let mut construct = Construct { start, end: start, blocks: Vec::new() };
        construct.extend(Brace::OpenTry, start, try_end)?;
        for &(index, clause) in group {
            if let ClauseKind::Filter(filter) = clause.kind {
                construct.extend(Brace::OpenFilter, filter, clause.handler_start)?;
            }
            construct.extend(
                Brace::OpenHandler(index),
                clause.handler_start,
                clause.handler_end,
            )?;
        }
        Some(construct)
    };
    groups.map(construct).collect()
}

/// Each brace with its IL offset, in order, or `None` if blocks cannot express `clauses`.
pub(super) fn braces(clauses: &[ExceptionClause]) -> Option<Vec<(u32, Brace)>> {
    let constructs = constructs(clauses)?;
    let mut braces = Vec::new();
    // For each open construct, its current block and those to come.
    let mut open: Vec<&[(Brace, u32)]> = Vec::new();
    let mut closed_handlers = 0;
    for next in constructs.iter().map(Some).chain([None]) {
        while let Some(&[(opening, end), ref rest @ ..]) = open.last().copied() {
            if next.is_some_and(|next| next.start < end) {
                break;
            }
            if let Brace::OpenHandler(index) = opening {
                (index == closed_handlers).then(|| closed_handlers += 1)?;
            }
            braces.push((end, Brace::Close));
            open.pop();
            if let Some(&(following, _)) = rest.first() {
                braces.push((end, following));
                open.push(rest);
            }
        }
        let Some(next) = next else { break };
        if open.len() == MAX_DEPTH || open.last().is_some_and(|blocks| blocks[0].1 < next.end) {
            return None;
        }
        braces.push((next.start, Brace::OpenTry));
        open.push(&next.blocks);
    }
    Some(braces)
}
