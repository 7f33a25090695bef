//! The passes, in order.
//!
//! The entry of each is `#[inline(never)]`, so that profilers and `tpdiff` can tell them apart.

use std::fmt::Display;

use crate::emit::Backend;
use crate::host::{JitHost, MethodHandle};
use crate::import::{ImportBuffers, import};
use crate::ir::{self, Cfg, Dominators, Loops};
use crate::lower::Lowering;
use crate::opt::{
    Assertions, Cloning, Copier, DeadCode, ForwardSub, Hoist, IfConvert, Induction, Promote,
    Simplify, SplitStructs, TailCalls, Unit, ValueNumbering, expand, invert_loops,
    merge_null_checks, share_returns, thread_jumps, unroll_loops,
};
use crate::output::CompiledMethod;
use crate::{CompileError, Counters, OptLevel, Options, Pass, lir};

/// Compiles methods one after another, and reuses its memory for each.
#[derive(Default)]
pub struct Compiler {
    function: ir::Function,
    cfg: Cfg,
    dominators: Dominators,
    loops: Loops,
    import: ImportBuffers,
    optimiser: Optimiser,
    verifier: ir::Verifier,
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
    numbering: ValueNumbering,
    assertions: Assertions,
    hoist: Hoist,
    cloning: Cloning,
    induction: Induction,
    dead_code: DeadCode,
    if_convert: IfConvert,
    forward_sub: ForwardSub,
    copier: Copier,
}

type Outcome = Result<(), CompileError>;

impl Optimiser {
    fn run(&mut self, steps: &mut Steps<'_>) -> Outcome {
        // The importer has done these.
        steps.run(Pass::Inline, |_| ())?;
        steps.run(Pass::Devirtualize, |_| ())?;
        steps.run(Pass::TailCalls, |unit| self.tail_calls.run(unit))?;
        let split = steps.run(Pass::SplitStructs, |unit| self.structs.run(unit))?;
        steps.run(Pass::InvertLoops, |unit| invert_loops(unit, &mut self.copier))?;
        self.build_ssa(steps)?;
        if split.may_find_more
            && steps.run(Pass::SplitStructs, |unit| self.structs.run(unit))?.changed
        {
            self.build_ssa(steps)?;
        }
        self.remove_redundancy(steps)?;
        if steps.dump.pass.is_some() || steps.unit.cfg.has_cycle() {
            self.improve_loops(steps)?;
        }
        steps.run(Pass::Simplify, |unit| self.simplify.run(unit))?;
        steps.run(Pass::DeadCode, |unit| self.dead_code.run(unit))?;
        steps.run(Pass::IfConvert, |unit| self.if_convert.run(unit))?;
        steps.run(Pass::MergeNullChecks, merge_null_checks)?;
        steps.run(Pass::Expand, expand)?;
        steps.run(Pass::ShareReturns, share_returns)?;
        steps.run(Pass::ForwardSub, |unit| self.forward_sub.run(unit))
    }

    fn build_ssa(&mut self, steps: &mut Steps<'_>) -> Outcome {
        steps.run(Pass::Promote, |unit| self.promote.run(unit))?;
        steps.run(Pass::Simplify, |unit| self.simplify.run(unit))
    }

    fn remove_redundancy(&mut self, steps: &mut Steps<'_>) -> Outcome {
        self.assertions.threads.clear();
        steps.run(Pass::ValueNumbering, |unit| self.numbering.run(unit))?;
        steps.run(Pass::Assertions, |unit| self.assertions.run(unit))?;
        let threads = &mut self.assertions.threads;
        if steps.run(Pass::ThreadJumps, |unit| thread_jumps(unit, threads, &mut self.copier))? {
            self.build_ssa(steps)?;
        }
        Ok(())
    }

    fn improve_loops(&mut self, steps: &mut Steps<'_>) -> Outcome {
        steps.run(Pass::DeadCode, |unit| self.dead_code.run(unit))?;
        let unrolled = steps.run(Pass::Unroll, |unit| unroll_loops(unit, &mut self.copier))?;
        if unrolled {
            self.build_ssa(steps)?;
        }
        let hoisted = steps.run(Pass::Hoist, |unit| self.hoist.run(unit))?;
        let cloned =
            steps.run(Pass::CloneLoops, |unit| self.cloning.run(unit, &mut self.copier))?;
        if cloned {
            self.build_ssa(steps)?;
        }
        if unrolled || hoisted || cloned {
            self.remove_redundancy(steps)?;
            steps.run(Pass::Hoist, |unit| self.hoist.run(unit))?;
        }
        steps.run(Pass::Induction, |unit| self.induction.run(unit))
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
        let (dominators, loops) = (&mut self.dominators, &mut self.loops);
        let unit = Unit { function, cfg, dominators, loops, host, method, options };
        let mut steps = Steps { unit, verifier: &mut self.verifier, dump };
        steps.run(Pass::Import, |unit| unit.find_flow())?;
        if options.level == OptLevel::Min && steps.dump.pass.is_none() {
            steps.run(Pass::Expand, expand)?;
        } else {
            self.optimiser.run(&mut steps)?;
            steps.run(Pass::Layout, |unit| unit.find_loops())?;
        }
        let loops = options.runs(Pass::Layout).then_some(&*loops);
        self.lowering.run(function, cfg, loops, host, options, &mut self.lir);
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
    #[inline]
    fn after(&mut self, pass: Pass, ir: impl Display) {
        if self.pass == Some(pass) {
            self.texts.push(ir.to_string());
        }
    }
}

/// Runs the passes that the options allow, and dumps and verifies the IR after each.
struct Steps<'a> {
    unit: Unit<'a>,
    verifier: &'a mut ir::Verifier,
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
            self.verifier
                .verify(self.unit.function, self.unit.pointer_size())
                .map_err(|cause| CompileError::Check { pass: pass.name(), cause })?;
        }
        Ok(result)
    }
}
