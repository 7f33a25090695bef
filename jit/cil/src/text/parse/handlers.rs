//! `.try` and its handlers, as blocks or as ranges of labels.

use super::Parser;
use super::body::{BodyBuilder, Place};
use crate::{ClauseKind, ExceptionClause, Result};

/// Reordering compares every pair of clauses, so longer tables stay as they are written.
const MAX_REORDERED_CLAUSES: usize = 2048;

impl<'a> Parser<'a> {
    /// The rest of a `.try`.
    pub(super) fn protected_block(&mut self, body: &mut BodyBuilder<'a>) -> Result<()> {
        let (try_start, try_end) = self.range(body)?;
        let at_handler = |this: &Self| {
            matches!(this.ahead(0), "catch" | "filter" | "finally" | "fault")
                && this.ahead(1) != ":"
        };
        if !at_handler(self) {
            return Err(self.expected("catch, filter, finally or fault"));
        }
        while at_handler(self) {
            let kind = match self.advance() {
                "catch" => ClauseKind::Catch(self.type_token()?),
                "filter" if self.at("{") => ClauseKind::Filter(self.range(body)?.0),
                "filter" => ClauseKind::Filter(self.place()?),
                "finally" => ClauseKind::Finally,
                _ => ClauseKind::Fault,
            };
            if !self.at("{") {
                self.expect("handler")?;
            }
            let (handler_start, handler_end) = self.range(body)?;
            let (try_start, try_end) = (try_start.clone(), try_end.clone());
            body.clauses.push(ExceptionClause {
                kind,
                try_start,
                try_end,
                handler_start,
                handler_end,
            });
        }
        Ok(())
    }

    /// A block of code, or `START to END`.
    fn range(&mut self, body: &mut BodyBuilder<'a>) -> Result<(Place<'a>, Place<'a>)> {
        if self.at("{") {
            let start = body.offset();
            self.scope_block(body)?;
            return Ok((Place::Offset(start), Place::Offset(body.offset())));
        }
        let start = self.place()?;
        self.expect("to")?;
        Ok((start, self.place()?))
    }
}

/// Moves each clause before those that enclose it. ECMA-335 demands this order, but .NET accepts
/// any, so hand-written text has others.
pub(super) fn put_inner_first(clauses: &mut [ExceptionClause]) {
    let encloses = |outer: &ExceptionClause, inner: &ExceptionClause| {
        let tried = (inner.try_start, inner.try_end);
        let holds = |start, end| start <= tried.0 && tried.1 <= end && tried != (start, end);
        holds(outer.try_start, outer.try_end)
            || holds(outer.handler_start, outer.handler_end)
            || matches!(outer.kind, ClauseKind::Filter(start) if holds(start, outer.handler_start))
    };
    if clauses.len() > MAX_REORDERED_CLAUSES {
        return;
    }
    for index in 1..clauses.len() {
        if let Some(outer) =
            clauses[..index].iter().position(|outer| encloses(outer, &clauses[index]))
        {
            clauses[outer..=index].rotate_right(1);
        }
    }
}
