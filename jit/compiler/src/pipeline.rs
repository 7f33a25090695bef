//! The passes, in order.

use std::fmt::Display;

use crate::emit::Backend;
use crate::host::{JitHost, MethodHandle};
use crate::import::{ImportBuffers, import};
use crate::ir::{self, Cfg};
use crate::lower::Lowering;
use crate::opt::{DeadCode, ForwardSub, IfConvert, Promote, Simplify, SplitStructs, TailCalls, Unit};
use crate::output::CompiledMethod;
use crate::{CompileError, Counters, Options, Pass, lir};

/// Compiles methods one after another, and reuses its memory for each.
#[derive(Default)]
pub struct Compiler {
    function: ir::Function,
    cfg: Cfg,
    import: ImportBuffers,
    optimiser: Optimiser,
    lowering: Lowering,
    lir: lir::Function,
    backend: Backend,
}

#[derive(Default)]
struct Optimiser {
    tail_calls: TailCalls,
    structs: SplitStructs,
    promote: Promote,
    simplify: Simplify,
    dead_code: DeadCode,
    if_convert: IfConvert,
    forward_sub: ForwardSub,
}

impl Optimiser {
    fn run(&mut self, steps: &mut Steps<'_>) -> Result<(), CompileError> {
        steps.run(Pass::TailCalls, |unit| self.tail_calls.run(unit))?;
        let split = steps.run(Pass::SplitStructs, |unit| self.structs.run(unit))?;
        self.lift_slots(steps)?;
        if split.may_find_more
            && steps.run(Pass::SplitStructs, |unit| self.structs.run(unit))?.changed
        {
            self.lift_slots(steps)?;
        }
        steps.run(Pass::DeadCode, |unit| self.dead_code.run(unit))?;
        steps.run(Pass::IfConvert, |unit| self.if_convert.run(unit))?;
        steps.run(Pass::ForwardSub, |unit| self.forward_sub.run(unit))
    }

    fn lift_slots(&mut self, steps: &mut Steps<'_>) -> Result<(), CompileError> {
        steps.run(Pass::Promote, |unit| self.promote.run(unit))?;
        steps.run(Pass::Simplify, |unit| self.simplify.run(unit))
    }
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
        self.run(host, method, options, &mut Dump::default())
    }

    /// The IR as text after each run of `pass`, even if a later pass fails. A pass that the
    /// options leave out changes nothing.
    pub fn dump(
        &mut self,
        host: &dyn JitHost,
        method: MethodHandle,
        options: &Options,
        pass: Pass,
    ) -> Result<String, CompileError> {
        let mut dump = Dump { pass: Some(pass), texts: Vec::new() };
        match self.run(host, method, options, &mut dump) {
            Err(error) if dump.texts.is_empty() => Err(error),
            _ => Ok(dump.texts.join(&format!("\n; after {} ran again\n", pass.name()))),
        }
    }

    /// How often each transformation has fired since this was last called.
    pub fn take_counters(&mut self) -> Counters {
        std::mem::take(&mut self.function.counters)
    }

    fn run(
        &mut self,
        host: &dyn JitHost,
        method: MethodHandle,
        options: &Options,
        dump: &mut Dump,
    ) -> Result<CompiledMethod, CompileError> {
        let (function, cfg) = (&mut self.function, &mut self.cfg);
        import(host, method, options, function, &mut self.import)?;
        let mut steps = Steps { unit: Unit { function, cfg, host, method, options }, dump };
        steps.run(Pass::Import, |unit| unit.cfg.compute(unit.function))?;
        self.optimiser.run(&mut steps)?;
        self.lowering.run(function, cfg, host, options, &mut self.lir);
        dump.after(Pass::Lower, &self.lir);
        if dump.pass == Some(Pass::Allocate) {
            dump.after(Pass::Allocate, self.backend.dump(&self.lir, options));
        }
        self.backend.compile(&self.lir, options)
    }
}

/// The text that [`Compiler::dump`] collects.
#[derive(Default)]
struct Dump {
    pass: Option<Pass>,
    texts: Vec<String>,
}

impl Dump {
    fn after(&mut self, pass: Pass, ir: impl Display) {
        if self.pass == Some(pass) {
            self.texts.push(ir.to_string());
        }
    }
}

/// Runs the passes that the options allow, and dumps and verifies the IR after each.
struct Steps<'a> {
    unit: Unit<'a>,
    dump: &'a mut Dump,
}

impl Steps<'_> {
    /// Gives what the pass gives, or the default if it is left out.
    fn run<T: Default>(
        &mut self,
        pass: Pass,
        run: impl FnOnce(&mut Unit<'_>) -> T,
    ) -> Result<T, CompileError> {
        let runs = self.unit.options.runs(pass);
        let result = if runs { run(&mut self.unit) } else { T::default() };
        self.dump.after(pass, &self.unit.function);
        if runs && self.unit.options.check {
            ir::verify(self.unit.function, self.unit.pointer_size())
                .map_err(|cause| CompileError::Check { pass: pass.name(), cause })?;
        }
        Ok(result)
    }
}
