//! Which methods a listing shows.

use tatsu_compiler::target::Target;
use tatsu_compiler::{OptLevel, Pass};
use tatsu_diffs::{Listing, ListingError, disassemble};

use crate::{checked, input};

const SOURCE: &str = r#"
    .class Shop.Cart {
        .method static void Add(int32) { ret }
        .method static void AddAll(string[]) { ret }
        .method static void Save() { ldstr "cart" call void [mscorlib]System.IO.File::Delete(string) ret }
        .class nested public Line { .method static void Add() { ret } }
    }"#;

fn list(pattern: &str, dump: Option<Pass>) -> Result<String, ListingError> {
    let settings = Listing {
        configurations: vec![checked(Target::LinuxArm64, OptLevel::Full)],
        pattern: Some(pattern.to_owned()),
        dump,
        annotations: Default::default(),
        counters: false,
    };
    let mut out = Vec::new();
    assert_eq!(disassemble(&input(SOURCE), &settings, &mut out)?, []);
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn a_pattern_names_methods_or_else_is_searched_for() {
    for (pattern, expected) in [
        ("Add", "::Add +Line::Add"),
        ("Cart::Add", "::Add"),
        ("Shop.Cart::Add*", "::Add ::AddAll"),
        ("Line::*", "+Line::Add"),
        ("(System.String[])", "::AddAll"),
    ] {
        let text = list(pattern, None).unwrap();
        let names =
            text.lines().filter_map(|line| line.strip_prefix("; Shop.Cart")?.split('(').next());
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected, "{pattern}");
    }
    assert!(matches!(
        list("Remove", None),
        Err(ListingError::Selection(tatsu_diffs::Error::NoMatch(_)))
    ));
}

#[test]
fn a_member_that_the_built_in_library_lacks_is_shown_in_place() {
    assert!(
        list("Save", None).unwrap().contains("unresolved: System.IO.File::Delete(System.String)")
    );
}

#[test]
fn a_dump_says_which_pass_it_follows() {
    assert!(
        list("AddAll", Some(Pass::Import)).unwrap().contains("linux-arm64/Full, after import\n")
    );
}
