//! Calls from the runtime into the guest, and walking the stack that results.
//!
//! To call guest code the runtime puts the caller's registers aside in a [`Transition`] and
//! lets the callee return to a stub. What to do then is data, not a Rust frame, so the guest can
//! nest calls as deeply as its own stack allows and an exception can simply drop them.
//!
//! A callee starts with every callee-saved register poisoned. Returning or unwinding must bring
//! back the same poison, which checks the epilogs and the unwind information alike.

use std::mem;
use std::rc::Rc;

use tatsu_compiler::output::Unwound;
use tatsu_compiler::target::Reg;
use tatsu_types::TypeId;

use super::Process;
use super::code::Code;
use super::exceptions::{PausedSearch, RunningHandler};
use super::tail_calls::TailCallLoop;
use crate::failure::{Result, crash};
use crate::machine::Registers;

/// The argument area that any callee gets: `win-x64` may store four registers there.
const MINIMUM_ARGUMENT_SIZE: u64 = 32;

/// Why the runtime called the guest.
pub enum Purpose {
    Main,
    Initializer(TypeId),
    Filter(PausedSearch),
    Handler(RunningHandler),
    TailCalls(TailCallLoop),
}

pub struct Transition {
    pub caller: Registers,
    pub purpose: Purpose,
    /// As the callee must leave it.
    pub stack_pointer: u64,
    /// As the callee must leave it.
    frame_pointer: u64,
}

/// Enough of the registers to find a routine's slots and its caller.
#[derive(Clone, Copy)]
pub struct Frame {
    pub pc: u64,
    pub stack_pointer: u64,
    pub frame_pointer: u64,
    /// Zero unless the routine has made no call.
    link: u64,
    /// The number of transitions between this frame and the bottom of the stack.
    pub depth: usize,
}

/// What is running in a frame.
pub enum Running<'a> {
    Method(&'a Rc<Code>, u32),
    /// The frame is the runtime's own.
    Runtime(&'a Transition),
}

impl Process<'_> {
    /// Puts the registers aside and readies new ones, with `argument_size` bytes of stack for
    /// the callee. A funclet needs the `frame_pointer` of its method.
    pub(super) fn push_transition(
        &mut self,
        purpose: Purpose,
        argument_size: u64,
        frame_pointer: Option<u64>,
    ) -> Result<()> {
        let file = self.convention.file;
        let size = argument_size.max(MINIMUM_ARGUMENT_SIZE);
        let size = size.next_multiple_of(self.convention.target.stack_alignment().into());
        // A leaf that faults need not have aligned its stack.
        let alignment = u64::from(self.convention.target.stack_alignment());
        let stack_pointer =
            self.registers.get(file.stack_pointer).saturating_sub(size) & !(alignment - 1);
        self.convention.check_stack(stack_pointer)?;

        let mut callee = self.convention.blank_registers(stack_pointer);
        let frame_pointer = frame_pointer.unwrap_or(callee.get(file.frame_pointer));
        callee.set(file.frame_pointer, frame_pointer);
        let caller = mem::replace(&mut self.registers, callee);
        self.transitions.push(Transition { caller, purpose, stack_pointer, frame_pointer });
        Ok(())
    }

    /// Calls `code` from the newest transition, once its arguments are in place.
    pub(super) fn enter(&mut self, code: u64) -> Result<()> {
        self.convention.call(&mut self.registers, code, self.return_stub)
    }

    /// Ends the newest transition, whose callee has returned or been unwound. The registers
    /// become the caller's, and the callee's are returned.
    pub(super) fn pop_transition(&mut self) -> Result<(Purpose, Registers)> {
        self.running(&self.top_frame())?;
        self.check_callee_saved(|reg| Ok(self.registers.get_wide(reg)))?;
        let Transition { caller, purpose, .. } = self.transitions.pop().expect("it was running");
        Ok((purpose, mem::replace(&mut self.registers, caller)))
    }

    /// Checks the registers that have come back to a transition.
    pub(super) fn check_callee_saved(&self, value: impl Fn(Reg) -> Result<u128>) -> Result<()> {
        self.convention.file.callee_saved.iter().try_for_each(|reg| {
            if self.convention.is_blank(reg, value(reg)?) {
                return Ok(());
            }
            let name = reg.name(self.convention.target.isa());
            Err(crash(format!("callee-saved {name} was not restored by an epilog or by unwinding")))
        })
    }

    pub(super) fn top_frame(&self) -> Frame {
        self.frame_of(&self.registers, self.transitions.len())
    }

    fn frame_of(&self, registers: &Registers, depth: usize) -> Frame {
        let file = self.convention.file;
        Frame {
            pc: registers.pc,
            stack_pointer: registers.get(file.stack_pointer),
            frame_pointer: registers.get(file.frame_pointer),
            link: file.link.map_or(0, |link| registers.get(link)),
            depth,
        }
    }

    /// The frame that made the runtime call the guest, given the runtime's own.
    pub(super) fn frame_beyond(&self, frame: &Frame) -> Frame {
        self.frame_of(&self.transitions[frame.depth - 1].caller, frame.depth - 1)
    }

    pub(super) fn running(&self, frame: &Frame) -> Result<Running<'_>> {
        if let Some((code, offset)) = self.code.find(frame.pc) {
            return Ok(Running::Method(code, offset));
        }
        let transition = frame.depth.checked_sub(1).map(|index| &self.transitions[index]);
        match transition.filter(|_| frame.pc == self.return_stub) {
            Some(transition)
                if transition.stack_pointer == frame.stack_pointer
                    && transition.frame_pointer == frame.frame_pointer =>
            {
                Ok(Running::Runtime(transition))
            }
            Some(_) => Err(crash(
                "the stack or frame pointer was not restored by an epilog or by unwinding".into(),
            )),
            None => {
                Err(crash(format!("the stack leads to {:#x}, which is in no method", frame.pc)))
            }
        }
    }

    /// The caller of `frame`, which is at `offset` in `code`, by the unwind information alone.
    pub(super) fn unwind(
        &self,
        frame: &Frame,
        code: &Code,
        offset: u32,
    ) -> Result<(Frame, Unwound)> {
        let unwound = code.compiled.unwind(offset, frame.stack_pointer, frame.frame_pointer);
        let lost = || crash(format!("cannot unwind {}", self.describe(code, offset)));
        let read = |address| self.memory.read_pointer(address).map_err(|_| lost());
        // Each step must make progress, or a wrong one could lead round in a circle.
        let least = frame.stack_pointer + u64::from(unwound.return_address.is_some());
        if unwound.stack_pointer < least {
            return Err(lost());
        }
        let saved =
            unwound.saved.iter().find(|(reg, _)| *reg == self.convention.file.frame_pointer);
        let caller = Frame {
            pc: unwound.return_address.map_or(Ok(frame.link), read)? & !self.convention.code_bit,
            stack_pointer: unwound.stack_pointer,
            frame_pointer: saved.map_or(Ok(frame.frame_pointer), |&(_, address)| read(address))?,
            link: 0,
            depth: frame.depth,
        };
        Ok((caller, unwound))
    }

    /// Discards the top frame, which is at `offset` in `code`, and restores what it saved.
    pub(super) fn pop_frame(&mut self, code: &Code, offset: u32) -> Result<()> {
        let (caller, unwound) = self.unwind(&self.top_frame(), code, offset)?;
        for (reg, address) in unwound.saved {
            self.registers.set_wide(reg, self.convention.read_saved(reg, address)?);
        }
        let file = self.convention.file;
        self.registers.set(file.stack_pointer, caller.stack_pointer);
        self.registers.pc = caller.pc;
        if let Some(link) = file.link {
            self.registers.set(link, 0);
        }
        Ok(())
    }
}
