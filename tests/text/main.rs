//! Text tests of the compiler: each `.il` file under this folder says in comments what to expect.
//!
//! `docs/text-tests.md` lists the directives. `TEXT_TESTS=WORD` selects the files whose path
//! contains the word, and `UPDATE_EXPECTED=1` rewrites their `.asm` files.

mod directives;
mod encodings;
mod running;
mod shuffled_numbers;
mod struct_sizes;

use std::path::{Path, PathBuf};
use std::{env, fs};

use similar::TextDiff;
use tatsu_compiler::Transformation;

fn cases_in(folder: &Path) -> Vec<PathBuf> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            cases.extend(cases_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "il") {
            cases.push(path);
        }
    }
    cases
}

fn all_cases() -> Vec<PathBuf> {
    cases_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/text"))
}

/// Checks each selected file with its text, and reports all that fail.
fn check_each(check: impl Fn(&Path, &str) -> Result<(), String>) {
    let mut cases = all_cases();
    let word = env::var("TEXT_TESTS").unwrap_or_default();
    cases.retain(|path| path.to_string_lossy().contains(&word));
    cases.sort();
    assert!(!cases.is_empty(), "no text test has `{word}` in its path");
    let failure = |path: &PathBuf| {
        let cause = check(path, &fs::read_to_string(path).unwrap()).err()?;
        Some(format!("{}: {cause}", path.display()))
    };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn listings_are_as_expected() {
    check_each(|path, text| {
        let shown = directives::check(path, text)?;
        let expected_path = path.with_extension("asm");
        let expected = fs::read_to_string(&expected_path).unwrap_or_default().replace('\r', "");
        if shown == expected {
            Ok(())
        } else if env::var_os("UPDATE_EXPECTED").is_none() {
            let diff = TextDiff::from_lines(&expected, &shown).unified_diff().to_string();
            Err(format!("the listing changed; UPDATE_EXPECTED=1 accepts it\n{diff}"))
        } else if shown.is_empty() {
            fs::remove_file(expected_path).map_err(|error| error.to_string())
        } else {
            fs::write(expected_path, shown).map_err(|error| error.to_string())
        }
    });
}

#[test]
fn every_transformation_is_shown_firing_and_holding_back() {
    let text: String = all_cases().iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for directive in ["//! fires:", "//! holds:"] {
        let lists = text.lines().filter_map(|line| line.trim().strip_prefix(directive));
        let shown: Vec<_> = lists.flat_map(str::split_whitespace).collect();
        let names = Transformation::ALL.iter().map(|transformation| transformation.name());
        let missing: Vec<_> = names.filter(|name| !shown.contains(name)).collect();
        assert!(missing.is_empty(), "no text test says `{directive}` of {missing:?}");
    }
}

#[test]
fn programs_return_100() {
    check_each(
        |path, text| if text.contains(".entrypoint") { running::check(path) } else { Ok(()) },
    );
}
