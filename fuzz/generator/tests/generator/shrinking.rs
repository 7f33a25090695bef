use tatsu_cil::il::{self, BinaryOp, Op};
use tatsu_corelib::Outcome;
use tatsu_generator::{Program, Settings, from_seed, shrink};

use crate::{assert_defined, support};

/// Stands for a fault in unsigned division.
fn is_defined_and_divides(program: &Program) -> bool {
    let Ok(lowered) = program.lower("test") else { return false };
    let bodies = lowered.assembly.methods.iter().filter_map(|(_, method)| method.body.as_ref());
    let mut instructions = bodies.flat_map(|body| il::instructions(&body.code.il));
    instructions.any(|it| it.is_ok_and(|it| it.op == Op::Binary(BinaryOp::DivUnsigned)))
        && lowered.assembly.to_bytes().is_ok_and(|image| {
            let report = support::interpret(&image, 8).0;
            report.outcome == Outcome::Exited(0) && report.invalid_method.is_none()
        })
}

#[test]
fn shrinking_keeps_the_property_and_little_else() {
    let programs = (0..).map(|seed| from_seed(seed, &Settings::default()));
    let is_small = |program: &Program| program.lower("test").unwrap().il_bytes < 3000;
    for program in programs.filter(is_small).filter(is_defined_and_divides).take(2) {
        let small = shrink(program, is_defined_and_divides);
        assert!(is_defined_and_divides(&small));
        assert_defined(&small, "the shrunk program");
        let size = small.lower("test").unwrap().il_bytes;
        assert!(size < 200, "{size} bytes remain");
    }
}
