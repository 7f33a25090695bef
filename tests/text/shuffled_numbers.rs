//! The order of value numbers is only a key: another order gives the same code.

use std::path::Path;
use std::process::Command;

fn output_of(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tatsu"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn shuffling_value_numbers_changes_no_code() {
    let folder = tempfile::tempdir().unwrap();
    output_of(folder.path(), "gen --seed 1 --count 8 --features all --out .");
    for seed in 1..=8 {
        let disasm = format!("disasm seed-{seed}.dll --target linux-x64 --counters");
        let [plain, shuffled] = ["", " --option stress=shuffled-numbers"]
            .map(|option| output_of(folder.path(), &format!("{disasm}{option}")));
        assert!(plain.contains("; fired reuse-value"), "seed {seed} gives numbering no work");
        let code = |text: &str| -> Vec<String> {
            text.lines().filter(|line| !line.starts_with(';')).map(str::to_owned).collect()
        };
        assert!(code(&plain) == code(&shuffled), "the code of seed {seed} changed");
    }
}
