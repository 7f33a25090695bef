//! Turns LIR into a compiled method: registers, then the frame, then code and its tables.

mod buffer;
mod clauses;
mod context;
mod driver;
mod emitter;
mod flow;
mod references;
#[cfg(test)]
mod tests;

pub use buffer::{BranchTooFar, CodeBuffer, FinishedCode, Label, LabelForm, ROOM};
pub use context::InstContext;
pub use emitter::{Emitter, Place};

use self::driver::Buffers;
use crate::frame::Frame;
pub use crate::frame::StackAddress;
use crate::isa::arm32::Arm32;
use crate::isa::arm64::Arm64;
use crate::isa::x64::X64;
use crate::lir::Function;
use crate::output::CompiledMethod;
use crate::regalloc::{AllocatedFunction, Allocator};
use crate::target::Isa;
use crate::{CompileError, Options, Pass};

/// Everything after lowering. Its buffers are reused from one method to the next.
#[derive(Default)]
pub struct Backend {
    allocator: Allocator,
    frame: Frame,
    buffers: Buffers,
}

impl Backend {
    pub fn compile(
        &mut self,
        function: &Function,
        options: &Options,
    ) -> Result<CompiledMethod, CompileError> {
        match options.target.isa() {
            Isa::X64 => self.compile_with::<X64>(function, options),
            Isa::Arm64 => self.compile_with::<Arm64>(function, options),
            Isa::Arm32 => self.compile_with::<Arm32>(function, options),
        }
    }

    /// Allocates registers and shows the result.
    pub fn dump(&mut self, function: &Function, options: &Options) -> String {
        let allocation = self.allocator.allocate(function, options);
        AllocatedFunction { function, allocation, isa: options.target.isa() }.to_string()
    }

    fn compile_with<E: Emitter>(
        &mut self,
        function: &Function,
        options: &Options,
    ) -> Result<CompiledMethod, CompileError> {
        let too_large = |cause: String| CompileError::Unsupported { offset: 0, cause };
        let allocation = self.allocator.allocate(function, options);
        self.frame
            .lay_out(function, allocation, options)
            .map_err(|error| too_large(error.to_string()))?;
        let (method, landmarks) =
            driver::emit::<E>(&mut self.buffers, function, allocation, &self.frame, options)
                .map_err(|error| too_large(error.to_string()))?;
        if let Some(landmarks) = landmarks {
            self.allocator
                .check(function, &self.frame, &method, &landmarks)
                .map_err(|cause| CompileError::Check { pass: Pass::Allocate.name(), cause })?;
        }
        Ok(method)
    }
}
