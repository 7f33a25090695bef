//! What a run means, given what the interpreter did.

use serde::{Deserialize, Serialize};

use crate::worker::{Ending, Run};

/// The verdicts that are findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    CompilerPanic,
    CheckerFailure,
    /// The compiler rejects a method that the interpreter accepts.
    CompilerRefusal,
    WrongResult,
    GuestCrash,
    Hang,
}

impl Kind {
    pub const ALL: [Kind; 6] = [
        Kind::WrongResult,
        Kind::GuestCrash,
        Kind::CompilerPanic,
        Kind::CheckerFailure,
        Kind::CompilerRefusal,
        Kind::Hang,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Kind::CompilerPanic => "compiler panic",
            Kind::CheckerFailure => "checker failure",
            Kind::CompilerRefusal => "compiler refusal",
            Kind::WrongResult => "wrong result",
            Kind::GuestCrash => "guest crash",
            Kind::Hang => "hang",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    /// What the compiler said of itself, without the details of the program. Wrong code has none.
    pub signature: Option<String>,
    /// A line, and then any registers and stack.
    pub description: String,
}

impl Fault {
    pub fn new(kind: Kind, description: impl Into<String>) -> Fault {
        Fault { kind, signature: None, description: description.into() }
    }

    pub fn headline(&self) -> &str {
        self.description.lines().next().unwrap_or_default()
    }
}

/// Why a program is inconclusive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    /// One of a few phrases, by which doubts are counted.
    pub reason: String,
    pub detail: String,
}

impl Doubt {
    pub fn new(reason: &str, detail: impl Into<String>) -> Doubt {
        Doubt { reason: reason.into(), detail: detail.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agreement,
    Inconclusive(Doubt),
    Fault(Fault),
}

impl Verdict {
    /// Of the interpreter's own run: agreement if the program has one result to compare with.
    pub(crate) fn of_oracle(run: &Run) -> Verdict {
        let limit = |reason, detail| Verdict::Inconclusive(Doubt::new(reason, detail));
        match &run.ending {
            Ending::Finished(_) => Verdict::Agreement,
            Ending::OutOfBudget => limit("out of budget", "it needs a larger --budget"),
            Ending::StackOverflow => limit("deep recursion", "the interpreter's stack overflowed"),
            Ending::OutOfMemory => limit("out of memory", "the interpreter's heap is full"),
            Ending::Doubt(doubt) => Verdict::Inconclusive(doubt.clone()),
            Ending::Fault(fault) => Verdict::Fault(fault.clone()),
        }
    }

    pub(crate) fn of(actual: &Run, expected: &Run) -> Verdict {
        let fault = |kind, description: String| Verdict::Fault(Fault::new(kind, description));
        let difference = || first_difference("output", &expected.output, &actual.output);
        match &actual.ending {
            Ending::Doubt(doubt) => Verdict::Inconclusive(doubt.clone()),
            Ending::Fault(fault) => Verdict::Fault(fault.clone()),
            Ending::OutOfBudget => fault(Kind::Hang, actual.ending.to_string()),
            Ending::StackOverflow | Ending::OutOfMemory => {
                fault(Kind::GuestCrash, actual.ending.to_string())
            }
            Ending::Finished(ending) => {
                let ending = (actual.ending != expected.ending)
                    .then(|| format!("it ends with `{ending}`, not `{}`", expected.ending));
                let errors = first_difference("standard error", &expected.errors, &actual.errors);
                let differences: Vec<_> =
                    [difference(), errors, ending].into_iter().flatten().collect();
                match differences.is_empty() {
                    true => Verdict::Agreement,
                    false => fault(Kind::WrongResult, differences.join("\n")),
                }
            }
        }
    }
}

fn first_difference(stream: &str, expected: &str, actual: &str) -> Option<String> {
    if expected == actual {
        return None;
    }
    let lines = |text| str::split_inclusive(text, '\n');
    let index = lines(expected).zip(lines(actual)).take_while(|(one, other)| one == other).count();
    let [expected, actual] = [expected, actual].map(|text| match lines(text).nth(index) {
        Some(line) => format!("`{:.200}`", line.trim_end_matches('\n')),
        None => "absent".to_owned(),
    });
    Some(format!("line {} of the {stream} is {actual}, and should be {expected}", index + 1))
}

/// `message` without the words that hold a number or name a register, which vary with the program.
pub(crate) fn generalise(message: &str) -> String {
    const MAX_WORDS: usize = 12;
    let words = message.lines().next().unwrap_or_default().split_whitespace();
    let words = words.map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()));
    let is_register =
        |word: &str| word.len() == 3 && word.starts_with('r') && word.ends_with(['x', 'i', 'p']);
    let is_plain = |word: &&str| {
        !word.is_empty()
            && word.chars().all(|it| it.is_alphabetic() || it == '-')
            && !is_register(word)
    };
    words.filter(is_plain).take(MAX_WORDS).collect::<Vec<_>>().join(" ")
}

/// A checker's message, with a blank for each value, operation, type or place that it names.
pub(crate) fn broken_rule(message: &str) -> String {
    let (mut depth, mut outside) = (0usize, String::new());
    for character in message.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => {
                depth = depth.saturating_sub(1);
                outside.extend((depth == 0).then_some('_'));
            }
            _ => outside.extend((depth == 0).then_some(character)),
        }
    }
    let rule = outside.rsplit(": ").next().unwrap_or_default().split_whitespace();
    let is_prose = |word: &str| word.chars().all(|it| it.is_lowercase() || ",'-".contains(it));
    let mut words = Vec::from_iter(rule.map(|word| if is_prose(word) { word } else { "_" }));
    words.dedup();
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_broken_rule_has_one_name() {
        for message in [
            "block1: v7 And from [I64, I32] to I32 is malformed",
            "block20: v9 Store(Access { scalar: I32, offset: 0 }) from [ByRef] to Void is malformed",
        ] {
            assert_eq!(broken_rule(message), "_ from _ to _ is malformed");
        }
        let message = "block2: instruction 5, Copy: Register(Reg(3)) holds v1 and not v2";
        assert_eq!(broken_rule(message), "_ holds _ and not _");
    }
}
