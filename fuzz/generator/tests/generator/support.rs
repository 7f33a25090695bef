//! Runs a generated program in the interpreter.

use tatsu_generator::Program;
use tatsu_interp::{Limits, Report};
use tatsu_types::{Assembly, TypeSystem};

/// Far more than any program should need.
const MAX_STEPS: u64 = 20_000_000;

pub fn image(program: &Program) -> Vec<u8> {
    program.lower("test").and_then(|lowered| lowered.assembly.to_bytes()).unwrap()
}

/// Gives the report and the output.
pub fn interpret(image: &[u8], pointer_size: u32) -> (Report, String) {
    let types = TypeSystem::new(tatsu_corelib::resolver(Vec::new()), pointer_size);
    let module = tatsu_cil::Module::from_bytes(image.to_vec()).unwrap();
    let program = types.add_assembly(&Assembly::new(module, "test"));
    let (limits, mut output) = (Limits { steps: MAX_STEPS, ..Limits::default() }, Vec::new());
    let report = tatsu_interp::run(&types, program, &[], limits, &mut output, &mut std::io::sink());
    (report, String::from_utf8(output).unwrap())
}
