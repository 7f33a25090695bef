//! One run of a program: the loop that serves the engine's stops, and the state that it keeps.
//!
//! | Module | Job |
//! | --- | --- |
//! | `link`, `code`, `placement`, `residue` | compiling on first call, and giving each symbol an address |
//! | `stubs`, `convention` | calls from the guest into the runtime |
//! | `helpers`, `objects`, `statics`, `tail_calls` | what those calls do |
//! | `tables`, `fast_paths` | what the guest can do without calling the runtime |
//! | `stack`, `exceptions` | calls into the guest, unwinding and dispatch |
//! | `roots`, `stress` | when to collect, and from which references |
//! | `diagnostics` | crash reports and traces |

mod code;
mod convention;
mod diagnostics;
mod exceptions;
mod fast_paths;
mod helpers;
mod link;
mod objects;
mod placement;
mod residue;
mod roots;
mod stack;
mod statics;
mod stress;
mod stubs;
mod tables;
mod tail_calls;

use std::mem;

use rustc_hash::FxHashMap;
use tatsu_compiler::Compiler;
use tatsu_corelib::{Clock, Fault, Library, Outcome, Refusal, Startup, State, Stop as Failure};
use tatsu_types::{MethodId, ModuleId, TypeId, TypeSystem};

use crate::failure::{Result, crash, never_raises};
use crate::heap::{Classes, Heap};
use crate::host::Host;
use crate::machine::{Engine, Memory, Region, Registers, Stop, Watch};
use crate::{CompileFailure, Execution, Observer, Program, Settings};
use code::{Arena, CodeMap};
use convention::Convention;
use fast_paths::FastPaths;
use link::Links;
pub use residue::Residue;
use roots::{Roots, Stopped};
use stack::{Purpose, Transition};
use statics::{Statics, ThreadStatics};
use stress::GcStress;
use stubs::Stub;
use tables::Tables;
use tail_calls::TailCalls;

struct Process<'a> {
    host: &'a Host,
    types: &'a TypeSystem,
    settings: &'a Settings,
    engine: &'a mut dyn Engine,
    compiler: &'a mut Compiler,
    observer: &'a mut dyn Observer,
    compile_failure: Option<CompileFailure>,
    /// What the next [`Outcome::Invalid`] is thrown as.
    refusal: Refusal,
    timed_out: bool,
    state: State,

    memory: Memory,
    registers: Registers,
    convention: Convention,
    transitions: Vec<Transition>,
    tail_calls: TailCalls,

    /// By their position in [`Region::STUBS`].
    stubs: Vec<Stub>,
    /// Where the guest returns to from a transition.
    return_stub: u64,
    text: Arena,
    data: Arena,
    code: CodeMap,
    residue: Option<Residue>,
    links: Links,
    tables: Tables,
    fast_paths: Option<FastPaths>,

    classes: Classes,
    type_pointers: FxHashMap<TypeId, u64>,
    casts: FxHashMap<(u64, u64), bool>,
    statics: FxHashMap<TypeId, Statics>,
    thread_statics: ThreadStatics,
    waiting_threads: Vec<ThreadStatics>,
    literals: FxHashMap<&'a [u8], u64>,

    heap: Heap,
    /// The address of each reference outside the heap and the stack.
    static_roots: Vec<u64>,
    roots: Roots,
    /// Collect as soon as the guest is somewhere that allows it.
    collection_requested: bool,
    collections: u64,
    stress: Option<GcStress>,
}

/// Runs `program` to its end on `engine`, which must be one for the settings' target.
pub fn execute(
    program: &Program,
    settings: &Settings,
    engine: &mut dyn Engine,
    compiler: &mut Compiler,
    observer: &mut dyn Observer,
) -> Execution {
    let target = settings.options.target;
    let (host, module) = program.host(target.pointer_size());
    let alignment = settings.gc_stress && stress::checks_alignment(settings.options.stress.seed);
    let residue = engine.take_residue().filter(|residue| residue.suits(program, settings));
    let (budget, trace, keeps_code) = (settings.budget, settings.trace, residue.is_some());
    engine.start(Watch { budget, trace, alignment, keeps_code });
    let memory = engine.memory().clone();
    let convention = Convention::new(target, memory.clone());
    let mut process = Process {
        host,
        types: host.types(),
        settings,
        engine,
        compiler,
        observer,
        compile_failure: None,
        refusal: Refusal::InvalidType,
        timed_out: false,
        state: State::new(if settings.options.check { Clock::repeatable() } else { Clock::real() }),
        registers: Registers::default(),
        convention,
        transitions: Vec::new(),
        tail_calls: TailCalls::default(),
        stubs: Vec::new(),
        return_stub: 0,
        text: Arena::new(&memory, Region::CODE).above(residue.as_ref().map_or(0, |it| it.end)),
        data: Arena::new(&memory, Region::DATA),
        code: CodeMap::default(),
        residue,
        links: Links::default(),
        tables: Tables::new(&memory),
        fast_paths: None,
        classes: Classes::default(),
        type_pointers: FxHashMap::default(),
        casts: FxHashMap::default(),
        statics: FxHashMap::default(),
        thread_statics: Vec::new(),
        waiting_threads: Vec::new(),
        literals: FxHashMap::default(),
        heap: Heap::new(memory.clone(), settings.gc_stress),
        static_roots: Vec::new(),
        roots: Roots::default(),
        collection_requested: false,
        collections: 0,
        stress: settings.gc_stress.then(|| GcStress::new(settings.options.stress.seed)),
        memory,
    };
    let outcome = match never_raises("start-up", process.run_program(module)) {
        Ok(exit_code) => Outcome::Exited(exit_code),
        Err(failure) => process.conclude(failure),
    };
    let residue = process.leave_residue(program);
    process.engine.finish(residue);
    Execution {
        outcome,
        timed_out: process.timed_out,
        methods: process.code.iter().map(|code| process.size_of(code, module)).collect(),
        collections: process.collections,
        compile_failure: process.compile_failure.take(),
    }
}

impl Process<'_> {
    fn run_program(&mut self, module: ModuleId) -> Result<i32> {
        let startup = Startup::of(self.types, module)?;
        self.return_stub = self.add_stub(Stub::Return)? & !self.convention.code_bit;
        self.registers = self.convention.blank_registers(self.memory.range(Region::STACK).end);
        if !self.settings.options.check && !self.settings.gc_stress {
            self.enable_fast_paths()?;
        }
        if let Some(initializer) = startup.module_initializer {
            self.start_initializer(self.types.method_owner(initializer));
            self.run_method(initializer, None)?;
        }
        let texts = &self.settings.arguments;
        let arguments = startup.arguments(&mut Library::new(self.types, self), texts)?;
        let result = self.run_method(startup.main, arguments)?;
        Ok(startup.exit_code(&self.state, result)?)
    }

    /// Runs a method with nothing beneath it on the stack, and returns its integer result.
    fn run_method(&mut self, method: MethodId, argument: Option<u64>) -> Result<u64> {
        let code = self.compile_exact(method)?;
        self.push_transition(Purpose::Main, 0, None)?;
        if let Some(argument) = argument {
            self.registers.set(self.convention.file.int_arguments[0], argument);
        }
        self.enter(code)?;
        loop {
            let stop = self.engine.run(&mut self.registers);
            if self.settings.trace {
                self.report_trace();
            }
            match self.serve(stop) {
                Ok(None) => {}
                Ok(Some(result)) => return Ok(result),
                Err(failure) => self.raise(failure)?,
            }
        }
    }

    /// Readies the guest to go on, or gives the result of the method at the bottom of the stack.
    #[inline]
    fn serve(&mut self, stop: Stop) -> Result<Option<u64>> {
        match stop {
            Stop::Stub => return self.serve_stub(),
            Stop::Breakpoint => self.serve_breakpoint()?,
            Stop::TraceFull => {}
            Stop::MemoryFault { address } => return Err(self.classify_fault(address)),
            Stop::BadInstruction => return Err(crash("an invalid instruction".into())),
            Stop::BudgetExhausted | Stop::TimedOut => {
                self.timed_out = stop == Stop::TimedOut;
                return Err(Outcome::OutOfBudget.into());
            }
        }
        Ok(None)
    }

    fn classify_fault(&self, address: Option<u64>) -> Failure {
        let Some(address) = address else {
            return crash("an access to a malformed or misaligned address".into());
        };
        if self.memory.range(Region::STACK_GUARD).contains(&address) {
            Outcome::StackOverflow.into()
        } else if address == self.registers.pc {
            crash(format!("a jump to {address:#x}, where there is no code"))
        } else if address < Memory::NULL_PAGES_END && self.code.find(self.registers.pc).is_some() {
            Fault::NullReference.into()
        } else {
            crash(format!("an access to {address:#x}, which is not allowed"))
        }
    }

    /// Throws what the guest may catch, which as on .NET includes invalid methods and types.
    fn raise(&mut self, failure: Failure) -> Result<()> {
        let exception = match failure {
            Failure::Raise(fault) => Library::new(self.types, self).fault(fault)?,
            Failure::End(outcome) => match *outcome {
                Outcome::Invalid(reason) if !self.transitions.is_empty() => {
                    let refusal = mem::replace(&mut self.refusal, Refusal::InvalidType);
                    Library::new(self.types, self).refusal(refusal, &reason)?
                }
                outcome => return Err(outcome.into()),
            },
        };
        self.throw(exception)
    }

    /// Takes away a breakpoint that stress planted, and collects.
    fn serve_breakpoint(&mut self) -> Result<()> {
        let pc = self.registers.pc;
        let stress = self.stress.as_mut();
        let planted = stress.and_then(|stress| stress.take_breakpoint(pc).then_some(stress));
        let (Some(stress), Some((code, offset))) = (planted, self.code.find(pc)) else {
            return Err(crash("code that should be unreachable was reached".into()));
        };
        let size = crate::breakpoint(self.convention.target.isa()).len();
        self.memory.write(pc, &code.compiled.code[offset as usize..][..size])?;
        self.engine.code_changed(pc..pc + size as u64);
        if stress.takes_opportunity() { self.collect(Stopped::Interrupted) } else { Ok(()) }
    }
}
