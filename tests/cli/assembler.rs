//! `tatsu asm` and `tatsu il`.

use std::fs;
use std::process::Stdio;

use tempfile::TempDir;

use crate::{tatsu, tatsu_in};

fn folder_with_program(code: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(".method static void Main() {{\n.entrypoint\n{code}\nret }}");
    fs::write(folder.path().join("my app.il"), text).unwrap();
    folder
}

#[test]
fn text_becomes_a_program_and_text_again() {
    let folder = folder_with_program("ldstr \"héllo\" pop");
    let run = |args: &[&str]| tatsu(folder.path(), args).success();
    run(&["asm", "my app.il", "--out", "new folder/app.dll"]);
    assert!(folder.path().join("new folder/app.runtimeconfig.json").exists());
    let printed = run(&["il", "new folder/app.dll"]);
    assert!(printed.contains("IL_0000: ldstr \"héllo\""), "{printed}");

    run(&["il", "new folder/app.dll", "--out", "again.il"]);
    run(&["asm", "again.il"]);
    let bytes = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(bytes("again.dll") == bytes("new folder/app.dll"));
}

#[test]
fn bad_input_is_named_on_one_line() {
    let folder = folder_with_program("  ldc.i4 ten");
    let error = |args: &[&str]| tatsu(folder.path(), args).error();
    assert_eq!(
        error(&["asm", "my app.il"]),
        "error: my app.il:3:10: expected a 32-bit integer, found `ten`"
    );
    assert!(error(&["il", "absent.dll"]).starts_with("error: absent.dll: No such file"));
    fs::write(folder.path().join("notes.dll"), "notes").unwrap();
    assert_eq!(error(&["il", "notes.dll"]), "error: notes.dll: not a .NET assembly (no PE header)");
}

#[test]
fn a_binary_is_not_mistaken_for_text_or_for_whole() {
    let folder = folder_with_program("");
    tatsu(folder.path(), &["asm", "my app.il", "-o", "app.dll"]).success();
    let error = |args: &[&str]| tatsu(folder.path(), args).error();
    assert_eq!(error(&["asm", "app.dll"]), "error: app.dll: this is a binary, not CIL text");
    let image = fs::read(folder.path().join("app.dll")).unwrap();
    fs::write(folder.path().join("cut.dll"), &image[..600]).unwrap();
    assert!(error(&["il", "cut.dll"]).starts_with("error: cut.dll: truncated: "));
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = folder_with_program(&"nop ".repeat(50_000));
    let mut command = tatsu_in(folder.path(), &["il", "my app.il"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(141), &b""[..]));
}
