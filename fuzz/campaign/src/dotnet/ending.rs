//! Reads how a program ended on .NET, in the interpreter's terms.

use tatsu_corelib::Outcome;

use super::process::{Stop, Transcript};
use crate::verdict::{Fault, Kind, generalise};
use crate::worker::{Ending, Measures, Run};

/// In every runtime, but for the case and punctuation of what follows.
const UNHANDLED: &str = "Unhandled ";
const ASSERTION: &str = "Assert failure(";

/// The class of the exception that ends a run.
pub fn unhandled_class(ending: &Ending) -> Option<&str> {
    let Ending::Finished(text) = ending else { return None };
    class_after_heading(text)
}

fn class_after_heading(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix(UNHANDLED)?.split_once(' ')?;
    rest.split([':', ' ', '\n']).next()
}

impl Transcript {
    /// Where a difference from `expected` is only in how a process reports things, there is none.
    pub fn into_run(self, expected: &Run) -> Run {
        let Transcript { stop, output, mut errors } = self;
        let (is_output_right, expected) = (output == expected.output, &expected.ending);
        let exited = |code| Ending::Finished(Outcome::Exited(code).to_string());
        let hang = |why| Ending::Fault(Fault::new(Kind::Hang, why));
        let ending = assertion(&errors).or_else(|| assertion(&output)).map(Ending::Fault);
        let ending = ending.unwrap_or_else(|| match stop {
            Stop::OutOfTime => hang("no result within the limit on processor time"),
            Stop::TooMuchOutput => Ending::Finished("far too much output".to_owned()),
            Stop::Replied(reply) => {
                let (reply, refused) = reply.split_once(" after ").unwrap_or((&reply, ""));
                let ending = match reply.strip_prefix("exit ").map(str::parse) {
                    Some(Ok(code)) => exited(code),
                    _ => thrown(reply.trim_start_matches("throw "), expected),
                };
                let is_right = is_output_right && ending == *expected;
                if is_right || refused.is_empty() { ending } else { refusal(refused) }
            }
            Stop::Exited(status) => match status.code() {
                Some(code) if exit_code(expected).map(|it| it & 0xff) == Some(code) => {
                    expected.clone()
                }
                // A host that is a script reports a signal as a shell does.
                Some(code) if !(129..160).contains(&code) => exited(code),
                _ => death(&status.to_string(), &mut errors, expected),
            },
        });
        Run { ending, output, errors, measures: Measures::default() }
    }
}

/// Its signature keeps a reducer from turning wrong code into a program that .NET rejects.
fn refusal(exception: &str) -> Ending {
    let class = exception.split(':').next().unwrap_or_default();
    let unquoted: String = exception.split('\'').step_by(2).collect();
    let signature = Some(format!("{class} ({})", generalise(&unquoted)));
    Ending::Fault(Fault { signature, ..Fault::new(Kind::CompilerRefusal, exception) })
}

fn exit_code(ending: &Ending) -> Option<i32> {
    let Ending::Finished(text) = ending else { return None };
    text.strip_prefix("exit code ")?.parse().ok()
}

/// Messages change from one runtime to the next, so only the class counts.
fn thrown(class: &str, expected: &Ending) -> Ending {
    let text = Outcome::Unhandled { type_name: class.to_owned(), message: None }.to_string();
    let outermost = |name: &str| name.split(['`', '[', '<']).next().map(str::to_owned);
    if unhandled_class(expected).and_then(outermost) == outermost(class) {
        expected.clone()
    } else {
        Ending::Finished(text)
    }
}

/// Takes the runtime's report of an unhandled exception out of `errors`.
fn death(status: &str, errors: &mut String, expected: &Ending) -> Ending {
    let heading = ["exception. ", "Exception: "].map(|word| format!("{UNHANDLED}{word}"));
    let report = heading.iter().find_map(|heading| errors.rfind(heading));
    if errors.contains("Stack overflow") || errors.contains("due to StackOverflowException") {
        return Ending::StackOverflow;
    }
    match report.and_then(|start| Some((start, class_after_heading(&errors[start..])?))) {
        Some((start, class)) if class != "System.AccessViolationException" => {
            let ending = thrown(class, expected);
            // Before .NET Core 3.0 the heading follows an empty line.
            let is_old =
                errors[start..].starts_with(&heading[1]) && errors[..start].ends_with('\n');
            errors.truncate(start - usize::from(is_old));
            ending
        }
        _ => Ending::Fault(Fault::new(Kind::GuestCrash, format!("the runtime died ({status})"))),
    }
}

/// A checked build prints `Assert failure(PID ...): WHAT`. For the JIT, `WHAT` is
/// `Assertion failed 'CONDITION' in 'METHOD' during 'PHASE' (...)`.
fn assertion(text: &str) -> Option<Fault> {
    let report = &text[text.find(ASSERTION)?..];
    let what = report.lines().next()?.split_once("): ")?.1;
    let quoted = |opening, closing| Some(what.split_once(opening)?.1.split_once(closing)?.0);
    let signature = match (quoted("Assertion failed '", "' in '"), quoted("' during '", "' (")) {
        (Some(condition), Some(phase)) => format!("{condition} during {phase}"),
        (Some(condition), None) => condition.to_owned(),
        (None, _) => generalise(what),
    };
    let description = report.split_once("): ")?.1.trim_end();
    Some(Fault { signature: Some(signature), ..Fault::new(Kind::CheckerFailure, description) })
}
