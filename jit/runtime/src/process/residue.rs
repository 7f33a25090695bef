//! Lets a run use an emulator's translations from the run before.
//!
//! The two arm64 targets get the same code for three quarters of a program, and translating it
//! takes longer than compiling it. So the second puts each method where the first had it. The
//! bytes are compared, which makes all else here a matter of speed alone.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tatsu_compiler::Options;
use tatsu_compiler::host::MethodHandle;

use super::Process;
use super::code::Code;
use crate::failure::Result;
use crate::{Program, Settings};

/// Where a run left its code.
pub struct Residue {
    program: usize,
    options: Options,
    methods: FxHashMap<MethodHandle, Range<u64>>,
    /// Nothing from here on has been run.
    pub(super) end: u64,
}

/// These plant breakpoints, or need hooks in the translations.
fn is_instrumented(settings: &Settings) -> bool {
    settings.gc_stress || settings.trace
}

impl Residue {
    pub(super) fn suits(&self, program: &Program, settings: &Settings) -> bool {
        let mut options = settings.options;
        let target = std::mem::replace(&mut options.target, self.options.target);
        self.program == program.identity()
            && target != self.options.target
            && options == self.options
            && !is_instrumented(settings)
    }
}

impl Process<'_> {
    pub(super) fn leave_residue(&self, program: &Program) -> Option<Residue> {
        let is_useful = self.residue.is_none() && !is_instrumented(self.settings);
        let end = self.text.retained_end().filter(|_| is_useful)?;
        let extent = |code: &Code| code.address..code.address + code.compiled.code.len() as u64;
        let methods = self.code.iter().map(|code| (code.method, extent(code))).collect();
        Some(Residue { program: program.identity(), options: self.settings.options, methods, end })
    }

    /// Where the last run had `method`, if it took as many bytes there.
    pub(super) fn take_former_place(&mut self, method: MethodHandle, size: u64) -> Option<u64> {
        let place = self.residue.as_mut()?.methods.remove(&method)?;
        (place.end - place.start == size).then_some(place.start)
    }

    /// Writes over code that may have run.
    pub(super) fn overwrite_code(&mut self, address: u64, code: &[u8]) -> Result<()> {
        let mut former = vec![0; code.len()];
        self.memory.read(address, &mut former)?;
        if former != code {
            self.memory.write(address, code)?;
            self.engine.code_changed(address..address + code.len() as u64);
        }
        Ok(())
    }
}
