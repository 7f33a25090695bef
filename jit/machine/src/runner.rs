//! Picks an engine for a run, from those that the thread keeps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use tatsu_compiler::target::{Isa, Target};
use tatsu_compiler::{Compiler, Counters};
use tatsu_corelib::Stream;
use tatsu_runtime::machine::Engine;
use tatsu_runtime::{Execution, Observer, Program, Settings, execute};

use crate::{Emulator, EngineError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EngineChoice {
    /// Native where the host can, and otherwise the emulator.
    Auto,
    Emulator,
    Native,
}

/// A run, with all that it wrote.
#[derive(Clone, Debug)]
pub struct Report {
    pub execution: Execution,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EngineKind {
    Native,
    Emulator(Isa),
}

impl EngineKind {
    fn create(self) -> Result<Box<dyn Engine>, EngineError> {
        Ok(match self {
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            EngineKind::Native => Box::new(crate::Native::new()?),
            #[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
            EngineKind::Native => unreachable!("no target runs natively"),
            EngineKind::Emulator(isa) => Box::new(Emulator::new(isa)?),
        })
    }
}

thread_local! {
    static ENGINES: RefCell<BTreeMap<EngineKind, Box<dyn Engine>>> = RefCell::default();
    static COMPILER: RefCell<Compiler> = RefCell::new(Compiler::new());
}

/// Whether this machine's own processor can run code for `target`.
pub fn runs_natively(target: Target) -> bool {
    cfg!(all(target_arch = "x86_64", target_os = "linux")) && target.isa() == Isa::X64
}

/// How often each transformation has fired in this thread's runs since this was last called.
pub fn take_counters() -> Counters {
    COMPILER.with_borrow_mut(Compiler::take_counters)
}

/// Runs `program` and collects what it writes. Native code cannot count its steps, so a native
/// run that takes too long is run again under the emulator, whose budget decides.
pub fn run(
    program: &Program,
    settings: &Settings,
    engine: EngineChoice,
) -> Result<Report, EngineError> {
    let mut streams = Streams::default();
    let execution = run_observed(program, settings, engine, &mut streams)?;
    if execution.timed_out {
        return run(program, settings, EngineChoice::Emulator);
    }
    Ok(Report { execution, output: streams.output, errors: streams.errors })
}

/// Runs `program` once, and tells `observer` of its progress.
pub fn run_observed(
    program: &Program,
    settings: &Settings,
    engine: EngineChoice,
    observer: &mut dyn Observer,
) -> Result<Execution, EngineError> {
    let target = settings.options.target;
    let kind = match engine {
        EngineChoice::Native if !runs_natively(target) => {
            return Err(EngineError::NotNative(target));
        }
        EngineChoice::Native if settings.trace => return Err(EngineError::NativeTrace),
        EngineChoice::Native => EngineKind::Native,
        EngineChoice::Auto if runs_natively(target) && !settings.trace => EngineKind::Native,
        EngineChoice::Auto | EngineChoice::Emulator => EngineKind::Emulator(target.isa()),
    };
    ENGINES.with_borrow_mut(|engines| {
        let engine = match engines.entry(kind) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(kind.create()?),
        };
        let run = |compiler: &mut _| execute(program, settings, &mut **engine, compiler, observer);
        Ok(COMPILER.with_borrow_mut(run))
    })
}

#[derive(Default)]
struct Streams {
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Observer for Streams {
    fn output(&mut self, stream: Stream, text: &[u8]) {
        match stream {
            Stream::Output => self.output.extend_from_slice(text),
            Stream::Error => self.errors.extend_from_slice(text),
        }
    }
}
