//! The passes, in order.

use crate::host::{JitHost, MethodHandle};
use crate::import::{ImportBuffers, import};
use crate::ir::{self, Cfg};
use crate::lower::Lowering;
use crate::opt::{DeadCode, Promote, Simplify};
use crate::output::CompiledMethod;
use crate::{CompileError, Options, Pass, lir};

/// Compiles methods one after another, and reuses its memory for each.
#[derive(Default)]
pub struct Compiler {
    function: ir::Function,
    cfg: Cfg,
    lir: lir::Function,
    import: ImportBuffers,
    promote: Promote,
    simplify: Simplify,
    dead_code: DeadCode,
    lowering: Lowering,
}

impl Compiler {
    pub fn new() -> Compiler {
        Compiler::default()
    }

    pub fn compile(
        &mut self,
        host: &dyn JitHost,
        method: MethodHandle,
        options: &Options,
    ) -> Result<CompiledMethod, CompileError> {
        self.run_through(Pass::Lower, host, method, options)?;
        todo!("self.backend.compile(&self.lir, options)")
    }

    /// The IR after `pass` as text. A pass that the options leave out changes nothing.
    pub fn dump(
        &mut self,
        host: &dyn JitHost,
        method: MethodHandle,
        options: &Options,
        pass: Pass,
    ) -> Result<String, CompileError> {
        self.run_through(pass.min(Pass::Lower), host, method, options)?;
        Ok(match pass {
            Pass::Allocate => todo!("the allocated LIR"),
            Pass::Lower => self.lir.to_string(),
            _ => self.function.to_string(),
        })
    }

    fn run_through(
        &mut self,
        last: Pass,
        host: &dyn JitHost,
        method: MethodHandle,
        options: &Options,
    ) -> Result<(), CompileError> {
        let (function, cfg) = (&mut self.function, &mut self.cfg);
        let pointer_size = options.target.pointer_size();
        for &pass in Pass::ALL.iter().filter(|&&pass| pass <= last && options.runs(pass)) {
            match pass {
                Pass::Import => {
                    import(host, method, options, function, &mut self.import)?;
                    cfg.compute(function);
                }
                Pass::Promote => self.promote.run(function, cfg, pointer_size),
                Pass::Simplify => self.simplify.run(function, cfg, pointer_size),
                Pass::DeadCode => self.dead_code.run(function, cfg),
                Pass::Lower => {
                    self.lowering.run(function, cfg, host, options.target, &mut self.lir)
                }
                Pass::Allocate => unreachable!("the back end allocates"),
            }
            if options.check && pass < Pass::Lower {
                ir::verify(function, pointer_size)
                    .map_err(|cause| CompileError::Check { pass: pass.name(), cause })?;
            }
        }
        Ok(())
    }
}
