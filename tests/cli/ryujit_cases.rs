//! The programs that RyuJIT gets wrong return 100 when they are compiled right.

use std::path::Path;

use crate::tatsu;

#[test]
fn ryujit_cases_give_the_right_answer_everywhere() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/ryujit");
    let cases: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let check = |options: &[&str]| {
            let outcome = tatsu(&folder, &[&["run", case.to_str().unwrap()], options].concat());
            assert_eq!(outcome.code, Some(100), "{case:?} with {options:?}: {outcome:?}");
        };
        check(&["--engine", "interp"]);
        for target in ["linux-x64", "win-x64", "linux-arm64", "osx-arm64", "linux-arm"] {
            check(&["--target", target, "--opt", "min"]);
            check(&["--target", target, "--opt", "full"]);
        }
    }
}
