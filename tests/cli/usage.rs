//! Help, and calls that are wrong whatever the command.

use std::path::Path;

use crate::tatsu;

#[test]
fn every_command_has_an_example() {
    let help = |args: &[&str]| tatsu(Path::new("."), args).success();
    let overview = help(&["--help"]);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"asm"), "{overview}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(help(&[command, "--help"]).contains(&format!("  tatsu {command} ")), "{command}");
    }
}

#[test]
fn a_wrong_call_gets_one_line() {
    let error = |args: &[&str]| tatsu(Path::new("."), args).error();
    assert_eq!(
        error(&["asm"]),
        "error: the following required arguments were not provided: <FILE.il>"
    );
    assert!(
        error(&["il", "a.dll", "--outt", "a.il"]).ends_with("a similar argument exists: '--out'")
    );
    assert!(error(&["assemble"]).starts_with("error: unrecognized subcommand 'assemble'"));
    assert!(error(&["run", "a.dll", "--target", "vax"]).contains("unknown target `vax`"));
}

#[test]
fn completions_offer_the_visible_commands_and_their_options() {
    let script = tatsu(Path::new("."), &["completions", "bash"]).success();
    let ask = |words: &str, last: &str| {
        let call = format!("COMP_WORDS=({words} {last}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))");
        let all = format!("{script}\n{call}; _tatsu tatsu {last} x; echo ${{COMPREPLY[@]}}");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("ask"), all).unwrap();
        let output = std::process::Command::new("bash").arg(folder.path().join("ask")).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(ask("tatsu", "di"), "disasm\n");
    assert_eq!(ask("tatsu asmdiffs", "--base"), "--base --base-option\n");
}
