//! Checks generated programs in the interpreter, and under real .NET.

mod dotnet;
mod features;
mod programs;
mod support;

use tatsu_corelib::Outcome;
use tatsu_generator::Program;
use tatsu_interp::Report;

/// Asserts that a program is valid, ends normally, and prints the same at both pointer sizes.
#[track_caller]
fn assert_defined(program: &Program, name: impl std::fmt::Debug) -> (Report, String) {
    let image = support::image(program);
    let ((report, output), narrow) = (support::interpret(&image, 8), support::interpret(&image, 4));
    assert_eq!((&report.outcome, &report.invalid_method), (&Outcome::Exited(0), &None), "{name:?}");
    assert_eq!((&narrow.0.outcome, &narrow.1), (&report.outcome, &output), "{name:?}");
    (report, output)
}
