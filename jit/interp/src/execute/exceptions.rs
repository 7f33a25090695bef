//! Two-pass exception dispatch.
//!
//! The first pass looks for a handler and runs filters on top of the frames that are still there.
//! The second pass pops frames and runs their `finally` and `fault` handlers. Both pause whenever
//! managed code must run. A filter's frame holds the paused search, and a clause's registers the
//! paused unwinding, so an exception that another one replaces leaves nothing to clean up.

use std::ops::Range;
use std::rc::Rc;

use tatsu_corelib::Outcome;

use super::{Frame, Machine, Role};
use crate::code::{Clause, FRAME, Handles};
use crate::memory::fresh;
use crate::trap::{Result, Trap};
use crate::world::Initialization;

/// One clause of one frame.
#[derive(Clone, Copy)]
struct Cursor {
    frame: usize,
    clause: u32,
}

/// In place of a clause: the frame itself stops the exception, because it is a filter, a static
/// constructor or the bottom of the stack.
const BOUNDARY: u32 = u32::MAX;

/// In place of an operation to resume at: the cleanup was entered by an exception.
const UNWINDING: u64 = u64::MAX;

pub struct PausedSearch {
    exception: u64,
    at: Cursor,
    /// The evaluation stack of the filter's own frame, which may yet be needed: a later exception
    /// can replace this one and be caught further in.
    stack: Vec<u64>,
    temporaries: u64,
}

enum Phase {
    Search {
        exception: u64,
        from: Cursor,
    },
    /// Goes on from clause `next` of the top frame, which was at the IL offset `offset`.
    Unwind {
        exception: u64,
        target: Cursor,
        next: u32,
        offset: u32,
    },
    Resume,
}

impl Machine<'_> {
    pub(super) fn throw(&mut self, exception: u64) -> Result<()> {
        let phase = self.search_from_top(exception)?;
        self.dispatch(phase)
    }

    pub(super) fn end_filter(&mut self, accepts: bool) -> Result<()> {
        let phase = self.leave_filter(accepts)?;
        self.dispatch(phase)
    }

    pub(super) fn end_cleanup(&mut self, clause: u32) -> Result<()> {
        let frame = self.frames.last_mut().expect("a frame is running");
        let state = &self.registers[frame.register(frame.code.clauses[clause as usize].state)..];
        if state[0] != UNWINDING {
            frame.pc = state[0] as u32;
            return Ok(());
        }
        let target = Cursor { frame: (state[2] >> 32) as usize, clause: state[2] as u32 };
        let (exception, offset) = (state[1], state[3] as u32);
        self.dispatch(Phase::Unwind { exception, target, next: clause + 1, offset })
    }

    fn dispatch(&mut self, mut phase: Phase) -> Result<()> {
        loop {
            self.world.spend(1)?;
            phase = match phase {
                Phase::Search { exception, from } => self.search(exception, from)?,
                Phase::Unwind { exception, target, next, offset } => {
                    self.unwind(exception, target, next, offset)?
                }
                Phase::Resume => return Ok(()),
            }
        }
    }

    fn search_from_top(&mut self, exception: u64) -> Result<Phase> {
        match self.frames.len().checked_sub(1) {
            Some(frame) => Ok(Phase::Search { exception, from: Cursor { frame, clause: 0 } }),
            None => Err(self.world.library().unhandled(exception).into()),
        }
    }

    fn unwind_from_top(&self, exception: u64, target: Cursor) -> Phase {
        Phase::Unwind { exception, target, next: 0, offset: self.top().offset() }
    }

    /// Searches the rest of one frame.
    fn search(&mut self, exception: u64, from: Cursor) -> Result<Phase> {
        let frame = &self.frames[from.frame];
        let is_boundary = from.frame == 0 || !matches!(frame.role, Role::Call(_));
        let mut filter = None;
        for (index, clause) in frame.clauses_at(frame.offset(), from.clause..BOUNDARY) {
            let at = Cursor { clause: index, ..from };
            match clause.handles {
                Handles::Type(ty) if self.world.is_instance(exception, ty)? => {
                    return Ok(self.unwind_from_top(exception, at));
                }
                Handles::Filter(start) => {
                    filter = Some((at, start));
                    break;
                }
                Handles::Type(_) | Handles::Cleanup => {}
            }
        }
        match filter {
            Some((at, start)) => self.enter_filter(exception, at, start),
            None if is_boundary => {
                Ok(self.unwind_from_top(exception, Cursor { clause: BOUNDARY, ..from }))
            }
            None => {
                Ok(Phase::Search { exception, from: Cursor { frame: from.frame - 1, clause: 0 } })
            }
        }
    }

    fn enter_filter(&mut self, exception: u64, at: Cursor, start: u32) -> Result<Phase> {
        let owner = &self.frames[at.frame];
        let (code, base) = (Rc::clone(&owner.code), owner.base);
        let stack_mark = self.world.memory.stack_mark();
        let size = code.temporaries.len() as u64;
        let temporaries =
            self.world.memory.push_block(size, fresh::ZEROED).ok_or(Outcome::StackOverflow)?;
        if size != 0 {
            let own = (self.registers[owner.register(FRAME)], code.temporaries.start);
            self.world.copy_bytes((temporaries, 0), own, size)?;
        }
        let stack = self.registers[owner.stack_registers()].to_vec();
        self.registers[owner.register(code.clauses[at.clause as usize].state)] = exception;
        let role = Role::Filter(Box::new(PausedSearch { exception, at, stack, temporaries }));
        let registers_mark = self.registers.len();
        self.frames.push(Frame { code, pc: start, base, registers_mark, stack_mark, role });
        Ok(Phase::Resume)
    }

    fn leave_filter(&mut self, accepts: bool) -> Result<Phase> {
        let frame = self.frames.last().expect("a frame is running");
        let Role::Filter(paused) = &frame.role else {
            return Err(Trap::InvalidIl("endfilter is reached outside exception dispatch".into()));
        };
        self.registers[frame.stack_registers()].copy_from_slice(&paused.stack);
        let temporaries = &frame.code.temporaries;
        if !temporaries.is_empty() {
            let own = (self.registers[frame.register(FRAME)], temporaries.start);
            self.world.copy_bytes(own, (paused.temporaries, 0), temporaries.len() as u64)?;
        }
        let (exception, at) = (paused.exception, paused.at);
        self.pop();
        Ok(if accepts {
            self.unwind_from_top(exception, at)
        } else {
            Phase::Search { exception, from: Cursor { clause: at.clause + 1, ..at } }
        })
    }

    /// Unwinds the rest of the top frame.
    fn unwind(&mut self, exception: u64, target: Cursor, next: u32, offset: u32) -> Result<Phase> {
        let is_target = self.frames.len() == target.frame + 1;
        let frame = self.frames.last_mut().expect("a frame is running");
        frame.code.note_reached(offset);
        let end = if is_target { target.clause } else { BOUNDARY };
        let is_cleanup = |(_, clause): &(u32, &Clause)| matches!(clause.handles, Handles::Cleanup);
        let cleanup = frame.clauses_at(offset, next..end).find(is_cleanup);
        if let Some((_, &Clause { state, handler, .. })) = cleanup {
            let target = (target.frame as u64) << 32 | u64::from(target.clause);
            let paused: [u64; Clause::REGISTERS as usize] =
                [UNWINDING, exception, target, offset.into()];
            self.registers[frame.register(state)..][..paused.len()].copy_from_slice(&paused);
            frame.pc = handler;
            return Ok(Phase::Resume);
        }
        if !is_target {
            self.pop();
            return Ok(self.unwind_from_top(exception, target));
        }
        if let Some(clause) = frame.code.clauses.get(target.clause as usize) {
            self.registers[frame.register(clause.state)] = exception;
            frame.pc = clause.handler;
            return Ok(Phase::Resume);
        }
        match frame.role {
            // An exception that escapes a filter is dropped, and the filter declines.
            Role::Filter(_) => self.leave_filter(false),
            Role::Initializer(class) => {
                self.pop();
                let ty = self.world.class(class).ty;
                let failure = self.world.library().initializer_failure(ty, exception)?;
                self.world.set_initialization(class, Initialization::Failed(failure));
                self.search_from_top(failure)
            }
            Role::Call(_) => Err(Trap::from(self.world.library().unhandled(exception))),
        }
    }
}

impl Frame {
    /// The clauses among `indices` that protect an offset. No clause protects a filter's code from
    /// the filter's own exceptions.
    fn clauses_at(&self, offset: u32, indices: Range<u32>) -> impl Iterator<Item = (u32, &Clause)> {
        let clauses =
            if matches!(self.role, Role::Filter(_)) { &[] } else { &self.code.clauses[..] };
        let rest = clauses.iter().skip(indices.start as usize);
        indices.zip(rest).filter(move |(_, clause)| clause.protected.contains(&offset))
    }

    fn stack_registers(&self) -> Range<usize> {
        self.register(self.code.stack.start)..self.register(self.code.stack.end)
    }
}
