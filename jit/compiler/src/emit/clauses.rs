//! Builds the exception table as the blocks go by.

use cranelift_entity::EntityRef;

use super::CodeBuffer;
use crate::ir::{Clause, Funclet, Region};
use crate::lir::{ClauseKind, Function};
use crate::output::{EhClause, EhKind};

pub(super) struct ClauseTable<'a> {
    function: &'a Function,
    clauses: Vec<EhClause>,
    /// The innermost clause whose last range is still open. So are those around it.
    open: Option<Clause>,
    funclet: Funclet,
}

impl<'a> ClauseTable<'a> {
    pub fn new(function: &'a Function) -> Self {
        let mut previous = None;
        let clauses = function.clauses.iter().map(|(clause, data)| {
            let kind = match data.kind {
                ClauseKind::Catch(class) => EhKind::Catch(class),
                ClauseKind::Filter(_) => EhKind::Filter { routine: 0 },
                ClauseKind::Finally => EhKind::Finally,
                ClauseKind::Fault => EhKind::Fault,
            };
            // A try further out protects the previous handler as well; a sibling does not.
            let shares_try = previous.replace(data).is_some_and(|previous| {
                previous.outer.protected_by == Some(clause)
                    && function.blocks[previous.handler].region.protected_by != Some(clause)
            });
            EhClause { kind, protected: Vec::new(), handler: 0, shares_try }
        });
        ClauseTable { function, clauses: clauses.collect(), open: None, funclet: Funclet::Body }
    }

    /// Notes that the routine with this index starts, after [`ClauseTable::end_routine`].
    pub fn start_routine(&mut self, funclet: Funclet, index: u32) {
        self.funclet = funclet;
        match funclet {
            Funclet::Body => {}
            Funclet::Handler(clause) => self.clauses[clause.index()].handler = index,
            Funclet::Filter(clause) => {
                self.clauses[clause.index()].kind = EhKind::Filter { routine: index }
            }
        }
    }

    pub fn end_routine(&mut self, offset: u32) {
        self.enter(Region { funclet: self.funclet, protected_by: None }, offset);
    }

    /// Notes that the code from `offset` on lies in `region`.
    #[inline]
    pub fn enter(&mut self, region: Region, offset: u32) {
        let in_routine = |clause: Option<Clause>| {
            clause.filter(|&clause| self.function.clauses[clause].outer.funclet == self.funclet)
        };
        let outer = |clause: Clause| in_routine(self.function.clauses[clause].outer.protected_by);
        let mut entered = in_routine(region.protected_by);
        let mut left = std::mem::replace(&mut self.open, entered);
        // Outer clauses have higher numbers, so the two chains meet by advancing the lower.
        while left != entered {
            if let Some(clause) = left.filter(|&left| entered.is_none_or(|entered| left < entered))
            {
                let ranges = &mut self.clauses[clause.index()].protected;
                ranges.last_mut().expect("the clause is open").end = offset;
                ranges.pop_if(|range| range.start == range.end);
                left = outer(clause);
            } else if let Some(clause) = entered {
                let ranges = &mut self.clauses[clause.index()].protected;
                if ranges.last().is_none_or(|last| last.end != offset) {
                    ranges.push(offset..offset);
                }
                entered = outer(clause);
            }
        }
    }

    pub fn finish(mut self, code: &CodeBuffer) -> Vec<EhClause> {
        for range in self.clauses.iter_mut().flat_map(|clause| &mut clause.protected) {
            *range = code.final_range(range);
        }
        self.clauses
    }
}
