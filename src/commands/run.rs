//! `tatsu run`: one program in one configuration.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use tatsu_compiler::JitOption;
use tatsu_compiler::target::{Reg, Target};
use tatsu_corelib::{Outcome, Stream};
use tatsu_interp::Limits;
use tatsu_machine::EngineChoice;
use tatsu_runtime::{Observer, Program, Settings, TraceStep};

use crate::options::{Engine, Level, host_target};
use crate::output::Stdout;

/// Run a program on the embedded runtime. Its output and exit code are the program's
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu run App.dll first second\n  \
    tatsu run App.il --target linux-arm --opt min --gc-stress -- --flag-for-the-program")]
pub struct Args {
    /// A .dll, .exe or .il file
    program: PathBuf,
    /// Passed to Main
    arguments: Vec<String>,
    /// linux-x64, win-x64, linux-arm64, osx-arm64 or linux-arm
    #[arg(long, default_value_t = host_target())]
    target: Target,
    #[arg(long, value_enum, default_value_t = Level::Full)]
    opt: Level,
    /// A JIT option, such as disable=promote or stress=SEED
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<JitOption>,
    #[arg(long, value_enum, default_value_t = Engine::Auto)]
    engine: Engine,
    /// Check as a campaign does: run the compiler's checkers, and poison registers in every helper
    #[arg(long)]
    check: bool,
    /// Move the heap at every allocation, and at some instructions
    #[arg(long)]
    gc_stress: bool,
    /// Print each emulated instruction, with its method, IL offset and changed registers
    #[arg(long)]
    trace: bool,
    /// Stop after about this many instructions
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let program = Program::open(&self.program)?;
        let mut console = Console::new();
        let (outcome, is_internal) = match self.engine.for_machine_code() {
            Some(engine) => self.compile_and_run(&program, engine, &mut console)?,
            None => (self.interpret(&program, &mut console)?, false),
        };
        console.flush();

        let path = self.program.display();
        match outcome {
            Outcome::Exited(_) => {}
            Outcome::Unhandled { .. } | Outcome::StackOverflow => {
                console.tell(format_args!("{outcome}"))
            }
            Outcome::Invalid(_) | Outcome::Missing(_) | Outcome::CompileFailed(_)
                if !is_internal =>
            {
                bail!("{path}: {outcome}")
            }
            _ => console.tell(format_args!("error: {path}: {outcome}")),
        }
        console.flush();
        // A shell sees only the low byte.
        Ok(outcome.exit_code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
    }

    /// Also says whether the compiler failed through a fault of its own.
    fn compile_and_run(
        &self,
        program: &Program,
        engine: EngineChoice,
        console: &mut Console,
    ) -> anyhow::Result<(Outcome, bool)> {
        let mut options = self.opt.options(self.target, &self.options);
        options.check = self.check || self.opt == Level::Stress;
        let (gc_stress, budget, trace) = (self.gc_stress, self.budget, self.trace);
        let settings =
            Settings { options, gc_stress, budget, trace, arguments: self.arguments.clone() };
        // Only the emulator counts steps.
        let counts = engine == EngineChoice::Auto && budget.is_some();
        let engine = if counts { EngineChoice::Emulator } else { engine };
        let execution = tatsu_machine::run_observed(program, &settings, engine, console)?;
        let is_internal = execution.compile_failure.as_ref().is_some_and(|f| f.is_internal());
        let outcome = match (execution.outcome, execution.compile_failure) {
            // The refusal of a method, which the program did not catch.
            (Outcome::Unhandled { type_name, .. }, Some(failure))
                if type_name == "System.InvalidProgramException" =>
            {
                Outcome::CompileFailed(failure.to_string())
            }
            (outcome, _) => outcome,
        };
        Ok((outcome, is_internal))
    }

    fn interpret(&self, program: &Program, console: &mut Console) -> anyhow::Result<Outcome> {
        if self.trace || self.gc_stress {
            bail!("--trace and --gc-stress need machine code, and --engine interp has none");
        }
        let (types, module) = program.types(self.target.pointer_size());
        let limits = Limits { steps: self.budget.unwrap_or(u64::MAX), ..Limits::default() };
        let (output, errors) = (&mut console.output, &mut console.errors);
        Ok(tatsu_interp::run(types, module, &self.arguments, limits, output, errors).outcome)
    }
}

/// The standard streams, buffered unless someone is watching. As on .NET, a program does not
/// notice a stream that it cannot write to.
struct Console {
    output: BufWriter<Stdout>,
    errors: BufWriter<io::Stderr>,
}

impl Console {
    fn new() -> Console {
        let capacity = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
        let output = BufWriter::with_capacity(capacity, Stdout);
        Console { output, errors: BufWriter::with_capacity(capacity, io::stderr()) }
    }

    fn tell(&mut self, line: std::fmt::Arguments) {
        if !self.output.buffer().is_empty() {
            self.flush();
        }
        if self.errors.write_all(format!("{line}\n").as_bytes()).is_err() {
            // Nobody reads the trace any more.
            std::process::exit(crate::output::CLOSED_PIPE);
        }
    }

    fn flush(&mut self) {
        let _ = (self.errors.flush(), self.output.flush());
    }
}

impl Observer for Console {
    fn output(&mut self, stream: Stream, text: &[u8]) {
        // Flushing at each change of stream keeps the two in order where they go to one place.
        let _ = match stream {
            Stream::Output => self.errors.flush().and(self.output.write_all(text)),
            Stream::Error => self.output.flush().and(self.errors.write_all(text)),
        };
    }

    fn step(&mut self, step: &TraceStep) {
        let TraceStep { method, compiled, address, offset, before, after } = *step;
        let isa = compiled.target.isa();
        let il =
            compiled.il_offset_at(offset).map_or("prolog ".into(), |il| format!("IL_{il:04x}"));
        let instruction =
            tatsu_disasm::instruction_at(isa, &compiled.code[offset as usize..], address);
        let instruction = instruction.map_or("(undefined)".into(), |(text, _)| text);
        let changed = (0..Reg::COUNT).map(Reg::from_index);
        let changed: String = changed
            .filter(|&reg| before.get_wide(reg) != after.get_wide(reg))
            .map(|reg| format!(" {}={:#x}", reg.name(isa), after.get_wide(reg)))
            .collect();
        let line = format!("{method} {il} +{offset:04x}  {instruction:40}{changed}");
        self.tell(format_args!("{}", line.trim_end()));
    }
}
