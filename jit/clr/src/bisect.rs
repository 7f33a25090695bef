//! Finds the method whose code from Tatsu makes an application behave differently.
//!
//! A run with every method declined is the reference. The methods are then put in order of name,
//! and a binary search finds the shortest run of them from the first that makes a difference.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Instant;

use crate::error::ClrError;
use crate::launch::{Application, Choice, Details, Run, Streams, was_interrupted};

/// A run that takes this many times as long as the reference has hung.
const PATIENCE: u32 = 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Bisection {
    /// The output and the exit code are those of the reference.
    Same,
    /// Two reference runs differ.
    Unsteady,
    /// The difference did not show again.
    Unrepeatable,
    Culprit {
        method: String,
        /// It makes the difference even if Tatsu compiles nothing else.
        suffices: bool,
    },
}

impl fmt::Display for Bisection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bisection::Same => {
                f.write_str("The output and the exit code are the same under both JITs.")
            }
            Bisection::Unsteady => {
                f.write_str("Two runs under RyuJIT differ, so there is nothing to compare with.")
            }
            Bisection::Unrepeatable => {
                f.write_str("One run under Tatsu differed, and the next did not.")
            }
            Bisection::Culprit { method, suffices: true } => {
                write!(f, "{method}\nThe run differs if Tatsu compiles this method alone.")
            }
            Bisection::Culprit { method, suffices: false } => {
                write!(
                    f,
                    "{method}\nThe run differs if Tatsu compiles this method and those before it by name, but not this one alone."
                )
            }
        }
    }
}

/// `report` hears of each trial: the number of methods that Tatsu had, and whether the run differed.
pub fn bisect(
    application: &Application,
    report: impl Fn(usize, bool),
) -> Result<Bisection, ClrError> {
    let run = |choice: Choice<'_>, time_limit| {
        let run =
            application.run(choice, Some(Details::default()), Streams::Captured, time_limit)?;
        if was_interrupted() { Err(ClrError::Interrupted) } else { Ok(run) }
    };
    let start = Instant::now();
    let reference = run(Choice::Only(&[]), None)?;
    let limit = Some(PATIENCE * (start.elapsed().as_secs() as u32 + 1));
    let differs = |run: &Run| (run.status, &run.output) != (reference.status, &reference.output);

    let everything = run(Choice::All, limit)?;
    if !differs(&everything) {
        return Ok(Bisection::Same);
    }
    if differs(&run(Choice::Only(&[]), limit)?) {
        return Ok(Bisection::Unsteady);
    }
    // The method in which the compiler itself died is in the reference's journal alone.
    let names = reference.journal.iter().chain(&everything.journal).map(|entry| entry.name.clone());
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    search(&names, |chosen| {
        let failed = differs(&run(Choice::Only(chosen), limit)?);
        report(chosen.len(), failed);
        Ok(failed)
    })
}

fn search(
    names: &[String],
    mut fails: impl FnMut(&[String]) -> Result<bool, ClrError>,
) -> Result<Bisection, ClrError> {
    if names.is_empty() || !fails(names)? {
        return Ok(Bisection::Unrepeatable);
    }
    let (mut passing, mut failing) = (0, names.len());
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        *(if fails(&names[..middle])? { &mut failing } else { &mut passing }) = middle;
    }
    let suffices = fails(&names[passing..failing])?;
    Ok(Bisection::Culprit { method: names[passing].clone(), suffices })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search_for(needed: &[usize]) -> Bisection {
        let names: Vec<_> = (0..100).map(|number| number.to_string()).collect();
        search(&names, |chosen| {
            Ok(needed.iter().all(|number| chosen.contains(&number.to_string())))
        })
        .unwrap()
    }

    #[test]
    fn finds_a_culprit_in_any_place() {
        for number in 0..100 {
            assert_eq!(
                search_for(&[number]),
                Bisection::Culprit { method: number.to_string(), suffices: true }
            );
        }
    }

    #[test]
    fn says_when_one_method_is_not_enough() {
        assert!(
            matches!(search_for(&[3, 70]), Bisection::Culprit { method, suffices: false, .. } if method == "70")
        );
        assert_eq!(search_for(&[100]), Bisection::Unrepeatable);
    }
}
