//! What goes into a run, and what comes out.

use std::fmt;

use tatsu_compiler::host::MethodHandle;
use tatsu_compiler::output::CompiledMethod;
use tatsu_compiler::{CompileError, Options};
use tatsu_corelib::{Outcome, Stream};

use crate::machine::Registers;

#[derive(Clone, Debug)]
pub struct Settings {
    pub options: Options,
    /// Collect at every allocation, and at instructions that the options' stress seed picks.
    pub gc_stress: bool,
    /// The steps that the program may take. A step is about one machine instruction.
    pub budget: Option<u64>,
    /// Tell the [`Observer`] of each instruction. Only an emulator can.
    pub trace: bool,
    /// For `Main`.
    pub arguments: Vec<String>,
}

impl Settings {
    pub fn new(options: Options) -> Settings {
        Settings { options, gc_stress: false, budget: None, trace: false, arguments: Vec::new() }
    }
}

/// Watches a run as it goes.
pub trait Observer {
    /// The program wrote UTF-8 text.
    fn output(&mut self, stream: Stream, text: &[u8]);

    fn step(&mut self, _step: &TraceStep) {}
}

/// One instruction of a method, which has just run.
pub struct TraceStep<'a> {
    pub method: &'a str,
    pub compiled: &'a CompiledMethod,
    /// Of the instruction, in the guest.
    pub address: u64,
    pub offset: u32,
    pub before: &'a Registers,
    pub after: &'a Registers,
}

#[derive(Clone, Debug)]
pub struct Execution {
    pub outcome: Outcome,
    /// The outcome is [`Outcome::OutOfBudget`] by a clock. Only an emulator can confirm it.
    pub timed_out: bool,
    /// The last method that did not compile. An invalid one throws, so the program may have gone on.
    pub compile_failure: Option<CompileFailure>,
    pub methods: Vec<MethodSize>,
    pub collections: u64,
}

impl Execution {
    /// The machine code emitted for the program's own methods.
    pub fn code_bytes(&self) -> u64 {
        let own = self.methods.iter().filter(|method| method.in_program);
        own.map(|method| u64::from(method.code_bytes)).sum()
    }
}

/// A method that a run compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodSize {
    pub method: MethodHandle,
    /// Otherwise it is a stub or belongs to a library.
    pub in_program: bool,
    pub il_bytes: u32,
    pub code_bytes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileFailure {
    pub method: String,
    pub cause: CompileFailureCause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileFailureCause {
    Error(CompileError),
    /// With the panic's message.
    Panic(String),
}

impl CompileFailure {
    /// Whether the compiler is at fault, and not the program.
    pub fn is_internal(&self) -> bool {
        use CompileFailureCause::{Error, Panic};
        matches!(self.cause, Panic(_) | Error(CompileError::Check { .. }))
    }
}

impl fmt::Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            CompileFailureCause::Error(error) => write!(f, "{}: {error}", self.method),
            CompileFailureCause::Panic(message) => {
                write!(f, "{}: the compiler panicked: {message}", self.method)
            }
        }
    }
}
