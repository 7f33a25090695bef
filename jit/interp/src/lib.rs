//! The reference interpreter, which is the fuzzer's oracle.
//!
//! It shares the metadata reader, the type loader and the core library with the JIT, and no
//! arithmetic or control logic. Each method is translated once (`translate`) to typed operations
//! (`code`), which a machine runs (`execute`) over byte-addressed, shadowed `memory`. Besides the
//! result, a [`Report`] says whether the program has one: see `docs/interpreter.md`.

mod arithmetic;
mod code;
mod coverage;
mod execute;
mod limits;
mod memory;
mod objects;
mod translate;
mod trap;
mod world;

use std::io::Write;

use tatsu_corelib::{Outcome, Startup};
use tatsu_types::{ModuleId, TypeSystem};

pub use crate::coverage::Coverage;
use crate::execute::Machine;
pub use crate::limits::Limits;
use crate::world::World;
pub use arithmetic::Leeway;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// Why a method that was called is invalid. As in .NET, the call throws, so `outcome` is
    /// `Invalid` only if nothing catches that. Either way the program is no fair test of a JIT.
    pub invalid_method: Option<String>,
    /// If false, a run with the other pointer size would behave in the same way.
    pub observed_pointer_width: bool,
    pub leeway: Leeway,
    pub coverage: Coverage,
    /// How much of [`Limits::steps`] was used.
    pub steps: u64,
}

/// Runs the entry point of `program` with the pointer size of `types`. Nothing of the run stays in
/// `types` but what was loaded, so it can serve further runs and other engines.
pub fn run(
    types: &TypeSystem,
    program: ModuleId,
    arguments: &[String],
    limits: Limits,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> Report {
    let mut machine = Machine::new(World::new(types, limits, output, errors), limits.call_depth);
    let outcome =
        run_main(&mut machine, program, arguments).map_or_else(|outcome| outcome, Outcome::Exited);
    let invalid_method = machine.world.first_refusal.take();
    // What is invalid at one pointer size may be valid at the other.
    let observed_pointer_width =
        invalid_method.is_some() || coverage::observed_width(types, machine.translated());
    Report {
        outcome,
        invalid_method,
        observed_pointer_width,
        leeway: machine.world.leeway,
        coverage: Coverage::measure(types, program, machine.translated()),
        steps: limits.steps - machine.world.steps_left(),
    }
}

fn run_main(
    machine: &mut Machine,
    program: ModuleId,
    arguments: &[String],
) -> Result<i32, Outcome> {
    let startup = Startup::of(machine.world.types, program)?;
    if let Some(initializer) = startup.module_initializer {
        machine.run_initializer(machine.world.types.method_owner(initializer))?;
    }
    let arguments = startup.arguments(&mut machine.world.library(), arguments)?;
    let result = machine.run(startup.main, arguments.as_slice())?;
    startup.exit_code(&machine.world.state, result)
}
