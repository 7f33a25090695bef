//! Puts names to addresses, for crash reports and traces.

use tatsu_compiler::target::{Reg, RegSet};
use tatsu_corelib::{Outcome, Stop};

use super::Process;
use super::code::Code;
use super::stack::{Purpose, Running};
use crate::TraceStep;

/// A report shows no more of the stack than this.
const MAX_REPORTED_FRAMES: usize = 24;

impl Process<'_> {
    /// An instruction's method, IL offset and offset in the machine code.
    pub(super) fn describe(&self, code: &Code, offset: u32) -> String {
        self.describe_at(code, offset, offset)
    }

    fn describe_at(&self, code: &Code, offset: u32, instruction: u32) -> String {
        let name = self.host.method_name(code.method);
        match code.compiled.il_offset_at(instruction) {
            Some(il) => format!("{name} IL_{il:04x} (+{offset:#x})"),
            None => format!("{name} (+{offset:#x})"),
        }
    }

    /// The outcome of a run that ended early. A crash gets the state that it left.
    pub(super) fn conclude(&self, stop: Stop) -> Outcome {
        let Stop::End(outcome) = stop else { unreachable!("an exception is thrown or a crash") };
        let Outcome::Crashed(mut crash) = *outcome else { return *outcome };
        let (file, isa) = (self.convention.file, self.convention.target.isa());
        let pointers = RegSet::of(&[file.stack_pointer, file.frame_pointer]);
        let shown = (file.callee_saved | file.caller_saved | pointers) & RegSet::INTS;
        let named = |reg: Reg| (reg.name(isa), self.registers.get(reg));
        crash.registers =
            shown.iter().map(named).chain([("pc".into(), self.registers.pc)]).collect();
        crash.stack = self.symbolise_stack();
        Outcome::Crashed(crash)
    }

    /// As many frames as can be unwound.
    fn symbolise_stack(&self) -> Vec<String> {
        let (mut lines, mut frame) = (Vec::new(), self.top_frame());
        if self.code.find(frame.pc).is_none() && frame.pc != self.return_stub {
            // A call to a bad address, or a fault in a thunk, has left a return address.
            lines.push(format!("{:#x}", frame.pc));
            let Ok(caller) = self.convention.caller(&self.registers) else { return lines };
            (frame.pc, frame.stack_pointer) = caller;
        }
        while lines.len() < MAX_REPORTED_FRAMES {
            match self.running(&frame) {
                Ok(Running::Method(code, offset)) => {
                    // A return address belongs to the IL of the call before it.
                    let is_call = code.compiled.gc.safepoints.binary_search(&offset).is_ok();
                    lines.push(self.describe_at(code, offset, offset - u32::from(is_call)));
                    let Ok((caller, _)) = self.unwind(&frame, code, offset) else { break };
                    frame = caller;
                }
                Ok(Running::Runtime(transition))
                    if !matches!(transition.purpose, Purpose::Main) =>
                {
                    frame = self.frame_beyond(&frame);
                }
                _ => break,
            }
        }
        lines
    }

    /// Tells the observer of the instructions since the last stop.
    pub(super) fn report_trace(&mut self) {
        let trace = self.engine.take_trace();
        let mut name = (None, String::new());
        for (before, after) in trace.iter().zip(trace.iter().skip(1).chain([&self.registers])) {
            let Some((code, offset)) = self.code.find(before.pc) else { continue };
            if name.0 != Some(code.method) {
                name = (Some(code.method), self.host.method_name(code.method));
            }
            let (method, compiled, address) = (&name.1, &code.compiled, before.pc);
            self.observer.step(&TraceStep { method, compiled, address, offset, before, after });
        }
    }
}
