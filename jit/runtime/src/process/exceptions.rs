//! Two-pass exception dispatch over funclets.
//!
//! The first pass walks the stack to find a catch, and calls filters on top of the frames that
//! are still there. The second pass pops frames and calls their `finally` and `fault` funclets.
//! Each pass pauses in the transition that calls a funclet, so an exception that another one
//! overtakes leaves nothing to clean up.

use std::rc::Rc;

use tatsu_compiler::output::EhKind;
use tatsu_corelib::Library;

use super::Process;
use super::code::Code;
use super::stack::{Frame, Purpose, Running};
use crate::failure::{Result, crash, never_raises};

/// A clause of one frame.
#[derive(Clone, Copy)]
pub struct Cursor {
    frame: Frame,
    clause: usize,
}

/// The first pass, while a filter runs.
pub struct PausedSearch {
    pub exception: u64,
    at: Cursor,
}

/// A handler that the second pass has called.
pub struct RunningHandler {
    pub exception: u64,
    /// The first clause of the caller's frame that protects the handler too.
    enclosing_clause: usize,
    then: AfterHandler,
}

enum AfterHandler {
    /// The handler is a catch, and returns the address.
    Resume,
    Unwind {
        catcher: Option<Cursor>,
        next_clause: usize,
    },
}

enum Phase {
    Search {
        exception: u64,
        from: Cursor,
    },
    /// Goes on from `next_clause` of the top frame. Without a `catcher`, the exception ends at
    /// the nearest filter, static constructor or entry point.
    Unwind {
        exception: u64,
        catcher: Option<Cursor>,
        next_clause: usize,
    },
    /// A funclet is ready to run.
    Called,
}

impl Process<'_> {
    /// Throws from the top frame, which will not go on from where it is.
    pub(super) fn throw(&mut self, exception: u64) -> Result<()> {
        self.dispatch(self.search_from_top(exception))
    }

    /// The exception of the catch funclet that is running.
    pub(super) fn caught_exception(&self) -> Result<u64> {
        let caught =
            self.transitions.iter().rev().find_map(|transition| match transition.purpose {
                Purpose::Handler(RunningHandler {
                    exception, then: AfterHandler::Resume, ..
                }) => Some(exception),
                _ => None,
            });
        caught.ok_or_else(|| crash("rethrow was reached outside a catch".into()))
    }

    pub(super) fn filter_returned(&mut self, search: PausedSearch, accepts: bool) -> Result<()> {
        self.dispatch(search.resume(accepts))
    }

    pub(super) fn handler_returned(&mut self, handler: RunningHandler, result: u64) -> Result<()> {
        match handler.then {
            AfterHandler::Resume => {
                self.registers.pc = result & !self.convention.code_bit;
                self.convention.clobber(&mut self.registers, 0)
            }
            AfterHandler::Unwind { catcher, next_clause } => {
                self.dispatch(Phase::Unwind { exception: handler.exception, catcher, next_clause })
            }
        }
    }

    fn dispatch(&mut self, mut phase: Phase) -> Result<()> {
        loop {
            let next = match phase {
                Phase::Search { exception, from } => self.search(exception, from),
                Phase::Unwind { exception, catcher, next_clause } => {
                    self.unwind_top(exception, catcher, next_clause)
                }
                Phase::Called => return Ok(()),
            };
            phase = never_raises("exception dispatch", next)?;
        }
    }

    fn search_from_top(&self, exception: u64) -> Phase {
        Phase::Search { exception, from: Cursor { frame: self.top_frame(), clause: 0 } }
    }

    /// Searches the rest of one frame.
    fn search(&mut self, exception: u64, from: Cursor) -> Result<Phase> {
        let unwind = |catcher| Phase::Unwind { exception, catcher, next_clause: 0 };
        let (code, offset) = match self.running(&from.frame)? {
            Running::Method(code, offset) => (Rc::clone(code), offset),
            Running::Runtime(transition) => {
                let clause = match &transition.purpose {
                    Purpose::Handler(handler) => handler.enclosing_clause,
                    Purpose::TailCalls(_) => 0,
                    Purpose::Main | Purpose::Initializer(_) | Purpose::Filter(_) => {
                        return Ok(unwind(None));
                    }
                };
                let from = Cursor { frame: self.frame_beyond(&from.frame), clause };
                return Ok(Phase::Search { exception, from });
            }
        };
        for (index, clause) in code.clauses_from(offset, from.clause) {
            let at = Cursor { clause: index, ..from };
            match clause.kind {
                EhKind::Catch(symbol) => {
                    let class = self.address_of(symbol)?;
                    if self.is_instance(exception, class)? {
                        return Ok(unwind(Some(at)));
                    }
                }
                EhKind::Filter { routine } => {
                    let purpose = Purpose::Filter(PausedSearch { exception, at });
                    return self.call_funclet(purpose, &at.frame, &code, routine, Some(exception));
                }
                EhKind::Finally | EhKind::Fault => {}
            }
        }
        let (frame, _) = self.unwind(&from.frame, &code, offset)?;
        Ok(Phase::Search { exception, from: Cursor { frame, clause: 0 } })
    }

    /// Calls the next handler of the top frame, or pops it.
    fn unwind_top(
        &mut self,
        exception: u64,
        catcher: Option<Cursor>,
        first: usize,
    ) -> Result<Phase> {
        let frame = self.top_frame();
        let Running::Method(code, offset) = self.running(&frame)? else {
            return self.unwind_transition(exception, catcher);
        };
        let code = Rc::clone(code);
        for (index, clause) in code.clauses_from(offset, first) {
            let catches = catcher.is_some_and(|at| {
                at.frame.stack_pointer == frame.stack_pointer && at.clause == index
            });
            let then = match clause.kind {
                _ if catches => AfterHandler::Resume,
                EhKind::Finally | EhKind::Fault => {
                    AfterHandler::Unwind { catcher, next_clause: index + 1 }
                }
                EhKind::Catch(_) | EhKind::Filter { .. } => continue,
            };
            let siblings = code.compiled.clauses[index + 1..].iter().take_while(|c| c.shares_try);
            let enclosing_clause = index + 1 + siblings.count();
            let purpose = Purpose::Handler(RunningHandler { exception, enclosing_clause, then });
            let argument = catches.then_some(exception);
            return self.call_funclet(purpose, &frame, &code, clause.handler, argument);
        }
        self.pop_frame(&code, offset)?;
        Ok(Phase::Unwind { exception, catcher, next_clause: 0 })
    }

    fn unwind_transition(&mut self, exception: u64, catcher: Option<Cursor>) -> Result<Phase> {
        let unwind = |next_clause| Phase::Unwind { exception, catcher, next_clause };
        Ok(match self.pop_transition()?.0 {
            Purpose::Handler(handler) => unwind(handler.enclosing_clause),
            Purpose::TailCalls(_) => unwind(0),
            // An exception that escapes a filter is dropped, and the filter declines.
            Purpose::Filter(search) => search.resume(false),
            Purpose::Initializer(ty) => {
                let failure = self.initializer_failed(ty, exception)?;
                self.search_from_top(failure)
            }
            Purpose::Main => {
                return Err(Library::new(self.types, self).unhandled(exception).into());
            }
        })
    }

    fn call_funclet(
        &mut self,
        purpose: Purpose,
        frame: &Frame,
        code: &Code,
        routine: u32,
        exception: Option<u64>,
    ) -> Result<Phase> {
        self.push_transition(purpose, 0, Some(frame.frame_pointer))?;
        if let Some(exception) = exception {
            self.registers.set(self.convention.file.int_arguments[0], exception);
        }
        self.enter(code.address + u64::from(code.compiled.routines[routine as usize].code.start))?;
        Ok(Phase::Called)
    }
}

impl PausedSearch {
    fn resume(self, filter_accepts: bool) -> Phase {
        let PausedSearch { exception, at } = self;
        if filter_accepts {
            Phase::Unwind { exception, catcher: Some(at), next_clause: 0 }
        } else {
            Phase::Search { exception, from: Cursor { clause: at.clause + 1, ..at } }
        }
    }
}
