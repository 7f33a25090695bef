//! The comments that ask for listings and say what they must contain.

use std::path::Path;
use std::process::Command;

use tatsu_compiler::Transformation;

/// The output of one `disasm` directive.
#[derive(Default)]
struct Listing {
    code: String,
    fired: Vec<String>,
    /// Where the next `has` starts to look.
    matched: usize,
}

impl Listing {
    fn new(path: &Path, arguments: &str) -> Result<Listing, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tatsu"));
        command
            .arg("disasm")
            .arg(path)
            .args(["--check", "--counters"])
            .args(arguments.split_whitespace());
        if !arguments.contains("--target") {
            command.args(["--target", "linux-x64"]);
        }
        let output = command.output().map_err(|error| error.to_string())?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into_owned());
        }
        let mut listing = Listing::default();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            match line.strip_prefix("; fired ") {
                Some(fired) => listing.fired.extend(fired.split(' ').next().map(str::to_owned)),
                None => listing.code.extend([line, "\n"]),
            }
        }
        Ok(listing)
    }

    /// The code with single spaces, so that a pattern need not match the alignment.
    fn compact(&self) -> String {
        self.code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn has(&mut self, pattern: &str) -> bool {
        let found = self.compact()[self.matched..].find(pattern);
        self.matched += found.map_or(0, |start| start + pattern.len());
        found.is_some()
    }

    fn all_fired_is(&self, names: &str, expected: bool) -> Result<bool, String> {
        names.split_whitespace().try_fold(true, |all, name| {
            if !Transformation::ALL.iter().any(|known| known.name() == name) {
                return Err(format!("no transformation is called `{name}`"));
            }
            Ok(all && self.fired.iter().any(|fired| fired == name) == expected)
        })
    }
}

/// Checks the directives in `text`, and gives the listings that it asks to be shown.
pub fn check(path: &Path, text: &str) -> Result<String, String> {
    let (mut listing, mut shown) = (None, String::new());
    for (line, number) in text.lines().zip(1..) {
        let Some(directive) = line.trim().strip_prefix("//!") else { continue };
        let (name, argument) = directive.split_once(':').unwrap_or((directive, ""));
        let (name, argument) = (name.trim(), argument.trim());
        let at_line = |cause: String| format!("line {number}:{directive}: {cause}");
        if name == "disasm" {
            listing = Some(Listing::new(path, argument).map_err(at_line)?);
            continue;
        }
        let listing = listing.as_mut().ok_or_else(|| at_line("no `disasm` comes first".into()))?;
        let holds = match name {
            "has" => listing.has(argument),
            "lacks" => !listing.compact().contains(argument),
            "fires" => listing.all_fired_is(argument, true).map_err(at_line)?,
            "holds" => listing.all_fired_is(argument, false).map_err(at_line)?,
            "show" => {
                shown += &listing.code;
                true
            }
            _ => return Err(at_line("there is no such directive".into())),
        };
        if !holds {
            return Err(at_line(format!("not so in\n{}; fired {:?}", listing.code, listing.fired)));
        }
    }
    Ok(shown)
}
