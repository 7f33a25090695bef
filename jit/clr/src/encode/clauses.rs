//! The table of exception clauses.
//!
//! A clause of the runtime's protects one range, so a try block in several pieces gets a clause
//! for each. Those of one piece stay together: after an exception in a handler, the runtime skips
//! the clauses that follow that handler's for as long as they have the same try range.

use tatsu_compiler::output::{CompiledMethod, EhKind};

use crate::interface::{Clause, ClauseFlags};

/// `catch_tokens` has the token of the type that each of the method's clauses catches, if any.
pub fn clauses(method: &CompiledMethod, catch_tokens: &[u32]) -> Vec<Clause> {
    let numbered: Vec<_> = method.clauses.iter().zip(catch_tokens).collect();
    let mut table = Vec::new();
    for siblings in numbered.chunk_by(|_, (next, _)| next.shares_try) {
        for range in &siblings[0].0.protected {
            for &(clause, &token) in siblings {
                let (mut flags, token_or_filter) = match clause.kind {
                    EhKind::Catch(_) => (ClauseFlags::empty(), token),
                    EhKind::Filter { routine } => {
                        (ClauseFlags::FILTER, method.routines[routine as usize].code.start)
                    }
                    EhKind::Finally => (ClauseFlags::FINALLY, 0),
                    EhKind::Fault => (ClauseFlags::FAULT, 0),
                };
                flags.set(ClauseFlags::SAME_TRY, clause.shares_try);
                let handler = &method.routines[clause.handler as usize].code;
                table.push(Clause {
                    flags,
                    try_start: range.start,
                    try_extent: range.end,
                    handler_start: handler.start,
                    handler_extent: handler.end,
                    token_or_filter,
                });
            }
        }
    }
    table
}
