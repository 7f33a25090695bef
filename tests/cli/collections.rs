//! `tatsu collect`, and collections as inputs.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use tatsu_diffs::{MethodName, Source, TypeName, collection};

use crate::tatsu;

const LIBRARY: &str = ".assembly Lib {} .class public Numbers {
    .method public static int32 Answer() { ldc.i4 4242 ret }
}";

const APP: &str = ".assembly extern mscorlib {} .assembly extern Lib {} .assembly App {}
    .class Outer {
        .class nested public sealed Pair extends [mscorlib]System.ValueType { .field int64 a .field int64 b }
        .method static int32 Ask() { call int32 [Lib]Numbers::Answer() ret }
        .method static int32 Size<T>() { sizeof !!T ret }
    }";

/// Holds `my app/App.dll` and the library that it refers to.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my app")).unwrap();
    for (name, source) in [("Lib", LIBRARY), ("App", APP)] {
        fs::write(folder.path().join("source.il"), source).unwrap();
        tatsu(folder.path(), &["asm", "source.il", "--out", &format!("my app/{name}.dll")])
            .success();
    }
    folder
}

fn replayed(folder: &Path, input: &str) -> [Value; 3] {
    let text = tatsu(folder, &["replay", input, "--json"]).success();
    let report: Value = serde_json::from_str(&text).unwrap();
    ["assemblies", "methods", "code_bytes"].map(|key| report[key].clone())
}

#[test]
fn a_collection_outlives_its_assemblies_and_their_references() {
    let folder = folder();
    let folder = folder.path();
    let direct = replayed(folder, "my app/App.dll");
    for name in ["first", "second"] {
        tatsu(folder, &["collect", "my app/App.dll", "--out", name]).success();
    }
    assert!(fs::read(folder.join("first")).unwrap() == fs::read(folder.join("second")).unwrap());
    fs::remove_dir_all(folder.join("my app")).unwrap();
    assert_eq!(replayed(folder, "first"), direct);
    let listing = tatsu(folder, &["disasm", "first", "-m", "Ask", "--target", "win-x64"]).success();
    assert!(listing.contains("0x1092"), "the library's constant is inlined:\n{listing}");
}

#[test]
fn joining_keeps_each_input_once() {
    let folder = folder();
    let folder = folder.path();
    tatsu(folder, &["collect", "my app", "--programs", "1", "--out", "a.zip"]).success();
    tatsu(folder, &["collect", "my app/App.dll", "--programs", "2", "--out", "b.zip"]).success();
    tatsu(folder, &["collect", "a.zip", "b.zip", "--out", "a.zip"]).success();
    tatsu(folder, &["collect", "my app", "--programs", "2", "--out", "all.zip"]).success();
    assert_eq!(replayed(folder, "a.zip")[0], 4);
    assert_eq!(replayed(folder, "a.zip"), replayed(folder, "all.zip"));
}

#[test]
fn a_missing_reference_is_named() {
    let folder = folder();
    fs::remove_file(folder.path().join("my app/Lib.dll")).unwrap();
    let outcome = tatsu(folder.path(), &["collect", "my app", "--out", "a.zip"]);
    assert_eq!(outcome.stderr, "warning: Lib was not found; methods that use it will fail\n");
}

#[test]
fn only_the_listed_instantiations_are_compiled() {
    let folder = folder();
    let (app, out) = (folder.path().join("my app"), folder.path().join("ran.zip"));
    let size_of = |assembly: &str, name: &str| MethodName {
        token: 0x0600_0002,
        type_args: vec![],
        method_args: vec![TypeName { assembly: assembly.into(), name: name.into(), args: vec![] }],
    };
    let source = Source::new(app.join("App.dll"), vec![app]);
    let shared = [size_of("", TypeName::CANON), size_of("System.Runtime", "System.String")];
    let sources = [vec![size_of("App", "Outer+Pair")], shared.to_vec()];
    collection::write(&out, &sources.map(|list| source.clone().with_methods(list))).unwrap();
    let listing = tatsu(folder.path(), &["disasm", "ran.zip"]).success();
    let names: Vec<_> = listing.lines().filter_map(|line| line.strip_prefix("; Outer::")).collect();
    assert_eq!(names, ["Size[System.__Canon]():System.Int32", "Size[Outer+Pair]():System.Int32"]);
}

#[test]
fn a_damaged_or_newer_collection_is_refused() {
    let folder = folder();
    let path = folder.path().join("a.zip");
    let error = || tatsu(folder.path(), &["replay", "a.zip"]).error();
    tatsu(folder.path(), &["collect", "my app", "--out", "a.zip"]).success();
    let whole = fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[60] ^= 1;
    for bytes in [&whole[..10], &whole[..whole.len() / 2], &whole[..whole.len() - 10], &flipped] {
        fs::write(&path, bytes).unwrap();
        assert!(error().starts_with("error: a.zip: the collection is truncated or damaged"));
    }
    let with_entry = |name: &str, contents: Value| {
        let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.to_string().as_bytes()).unwrap();
        zip.finish().unwrap();
        error()
    };
    assert_eq!(
        with_entry("manifest.json", json!({ "format": 2, "inputs": "anything" })),
        "error: a.zip: the collection has format 2, not 1; use a newer tatsu"
    );
    assert!(with_entry("photo.jpg", json!(0)).ends_with("a zip, but not a collection of Tatsu's"));
    let escaping = json!({ "format": 1, "inputs": [], "scopes": [{ "../x": "0" }] });
    assert!(
        with_entry("manifest.json", escaping).ends_with("../x is not the name of an assembly)")
    );
}
