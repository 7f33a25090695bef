//! The worker's side: runs what it is sent, until its campaign goes away.

use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use std::os::unix::process::parent_id;
use std::sync::Mutex;
use std::time::Duration;
use std::{panic, process, thread};

use tatsu_cil::{Module, Table};
use tatsu_compiler::CompileError;
use tatsu_corelib::Outcome;
use tatsu_interp::Limits;
use tatsu_machine::{EngineChoice, EngineError};
use tatsu_runtime::{CompileFailure, CompileFailureCause, Program, Settings};
use tatsu_types::Assembly;

use super::protocol::*;
use super::usage::Usage;
use crate::Configuration;
use crate::verdict::{Doubt, Fault, Kind, broken_rule, generalise};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Above the interpreter's heap with its shadow, and the heaps of all the engines.
const MAX_MEMORY: u64 = 12 << 30;

/// The processor time by which the current run must end.
static DEADLINE: Mutex<Duration> = Mutex::new(Duration::MAX);

thread_local! {
    static PANIC_LOCATION: Cell<String> = const { Cell::new(String::new()) };
}

/// Answers requests on standard input and output.
pub fn serve() -> io::Result<()> {
    let parent = parent_id();
    thread::spawn(move || watch(parent));
    // A scheduler signals all of a job's processes, and a worker that died first would be a finding.
    signal_hook::flag::register(signal_hook::consts::SIGTERM, Default::default())?;
    panic::set_hook(Box::new(|info| {
        PANIC_LOCATION.set(info.location().map(ToString::to_string).unwrap_or_default());
        let _ = writeln!(io::stderr(), "{}", info.to_string().replace('\n', " "));
    }));

    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    output.write_all(GREETING.as_bytes())?;
    let (mut line, mut program) = (String::new(), None);
    while input.read_line(&mut line)? > 0 {
        let Request { program: upload, configuration, bounds } = serde_json::from_str(&line)?;
        line.clear();
        *DEADLINE.lock().expect("nothing panics with the lock") =
            Usage::of_self().cpu_time.saturating_add(bounds.cpu_time);
        if let Some(Upload { size, name, folder }) = upload {
            let mut image = vec![0; size];
            input.read_exact(&mut image)?;
            let module = Module::from_bytes(image).map_err(io::Error::other)?;
            program = Some(Program::new(Assembly::new(module, name), folder.as_deref()));
        }
        let program = program.as_ref().ok_or_else(|| io::Error::other("no program was sent"))?;
        let mut reply = serde_json::to_vec(&answer(program, &configuration, bounds))?;
        reply.push(b'\n');
        output.write_all(&reply)?;
    }
    Ok(())
}

/// Runs `program` in this process, with no limit on its time.
pub(crate) fn answer(program: &Program, configuration: &Configuration, bounds: Bounds) -> Reply {
    match configuration.engine.for_machine_code() {
        Some(engine) => {
            compile_and_run(program, configuration, engine, bounds).map_err(|it| it.to_string())
        }
        None => Ok(interpret(program, configuration, bounds)),
    }
}

/// Ends the process if its campaign was killed, or a run takes too much. The limit is on processor
/// time, so that a busy machine changes no verdict.
fn watch(parent: u32) {
    while parent_id() == parent {
        thread::sleep(WATCH_INTERVAL);
        let usage = Usage::of_self();
        if DEADLINE.lock().is_ok_and(|deadline| usage.cpu_time > *deadline) {
            process::exit(OUT_OF_TIME);
        } else if usage.peak_memory > MAX_MEMORY {
            process::exit(OUT_OF_MEMORY);
        }
    }
    process::exit(0)
}

fn interpret(program: &Program, configuration: &Configuration, bounds: Bounds) -> Run {
    let (types, module) = program.types(configuration.target.pointer_size());
    let mut limits = Limits { steps: bounds.steps, ..Limits::default() };
    limits.call_depth = bounds.call_depth.unwrap_or(limits.call_depth);
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let report = tatsu_interp::run(types, module, &[], limits, &mut output, &mut errors);
    let metadata = types.metadata(module);
    let bodies =
        metadata.tokens(Table::MethodDef).filter_map(|it| metadata.method_body(it).ok()?);
    let measures = Measures {
        steps: report.steps,
        observed_pointer_width: report.observed_pointer_width,
        saturated_conversion: report.leeway.saturated,
        oversized_shift: report.leeway.overshifted,
        rounded_conversion: report.leeway.rounded,
        il_bytes: bodies.map(|body| body.il.len() as u64).sum(),
        instructions: report.coverage.total,
        executed_instructions: report.coverage.executed,
        ..Measures::default()
    };
    let outcome = report.invalid_method.map_or(report.outcome, Outcome::Invalid);
    finish(ending_of(outcome), [output, errors], measures, bounds)
}

fn compile_and_run(
    program: &Program,
    configuration: &Configuration,
    engine: EngineChoice,
    bounds: Bounds,
) -> Result<Run, EngineError> {
    let settings = Settings {
        gc_stress: configuration.gc_stress,
        budget: Some(bounds.steps),
        ..Settings::new(configuration.compiler_options())
    };
    let report = tatsu_machine::run(program, &settings, engine)?;
    let execution = report.execution;
    let measures = Measures {
        code_bytes: execution.code_bytes(),
        transformations: tatsu_machine::take_counters().iter().map(|(_, count)| count).collect(),
        ..Measures::default()
    };
    let ending = execution.compile_failure.and_then(ending_of_failure);
    let ending = ending.unwrap_or_else(|| match execution.outcome {
        // The interpreter has accepted this program.
        Outcome::Invalid(reason) | Outcome::CompileFailed(reason) => {
            let cause = reason.rsplit(": ").next().unwrap_or_default();
            compiler_fault(Kind::CompilerRefusal, generalise(cause), reason)
        }
        outcome => ending_of(outcome),
    });
    Ok(finish(ending, [report.output, report.errors], measures, bounds))
}

fn finish(ending: Ending, streams: [Vec<u8>; 2], measures: Measures, bounds: Bounds) -> Run {
    let [output, errors] = streams
        .map(|text| String::from_utf8_lossy(&text[..text.len().min(bounds.output_bytes)]).into());
    let measures = Measures { peak_memory: Usage::of_self().peak_memory, ..measures };
    Run { ending, output, errors, measures }
}

fn ending_of(outcome: Outcome) -> Ending {
    let doubt = |reason, detail| Ending::Doubt(Doubt::new(reason, detail));
    match outcome {
        Outcome::Exited(_) | Outcome::Unhandled { .. } => Ending::Finished(outcome.to_string()),
        Outcome::StackOverflow => Ending::StackOverflow,
        Outcome::OutOfMemory => Ending::OutOfMemory,
        Outcome::OutOfBudget => Ending::OutOfBudget,
        Outcome::Undefined(detail) => doubt("undefined behaviour", detail),
        Outcome::Invalid(detail) | Outcome::CompileFailed(detail) => doubt("invalid", detail),
        Outcome::Missing(detail) => doubt("missing library member", detail),
        Outcome::Crashed(crash) => Ending::Fault(Fault::new(Kind::GuestCrash, crash.to_string())),
    }
}

/// `None` if the runtime refused the method, as it does varargs, and the program may go on.
fn ending_of_failure(failure: CompileFailure) -> Option<Ending> {
    let description = failure.to_string();
    let (kind, signature) = match failure.cause {
        CompileFailureCause::Panic(message) => {
            // Lines move from night to night, and a file with a message does not.
            let location = PANIC_LOCATION.take();
            let file = location.split(':').next().unwrap_or_default();
            let signature = format!("{file}: {}", generalise(&message));
            let description = format!("{description}\n   at {location}");
            return Some(compiler_fault(Kind::CompilerPanic, signature, description));
        }
        CompileFailureCause::Error(error) => match error {
            CompileError::Check { pass, cause } => {
                (Kind::CheckerFailure, format!("after {pass}: {}", broken_rule(&cause)))
            }
            CompileError::InvalidIl { cause, .. } => (Kind::CompilerRefusal, generalise(&cause)),
            CompileError::Unsupported { .. } => {
                return Some(Ending::Doubt(Doubt::new("not supported", description)));
            }
            CompileError::Host { .. } => return None,
        },
    };
    Some(compiler_fault(kind, signature, description))
}

fn compiler_fault(kind: Kind, signature: String, description: String) -> Ending {
    Ending::Fault(Fault { kind, signature: Some(signature), description })
}
