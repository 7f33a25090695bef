//! Replays the findings that `tatsu promote` has put in `corpus/regressions`.

use std::path::Path;

use crate::tatsu;

/// Each case must print what it did when it was fixed, in the configuration that once failed, and
/// agree with the interpreter across the matrix.
pub fn replay(folder: &Path) {
    let mut cases = 0;
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let directive = |name: &str| {
            let value = text.lines().find_map(|line| line.strip_prefix(&format!("//! {name}: ")));
            value.unwrap_or_else(|| panic!("{} lacks `//! {name}:`", path.display()))
        };
        let run =
            |options: &[&str]| tatsu(folder, &[&["run", path.to_str().unwrap()], options].concat());
        let options = Vec::from_iter(directive("run").split_whitespace());
        let target = options.iter().skip_while(|word| **word != "--target").take(2).copied();
        let interpreted = run(&Vec::from_iter(target.chain(["--engine", "interp"])));
        let (compiled, prints) =
            (run(&options), serde_json::from_str(directive("prints")).unwrap());
        let expected: (String, _, _) = (prints, interpreted.stderr, interpreted.code);
        assert_eq!(
            (compiled.stdout, compiled.stderr, compiled.code),
            expected,
            "{}",
            path.display()
        );
        cases += 1;
    }
    let scratch = tempfile::tempdir().unwrap();
    let summary =
        tatsu(scratch.path(), &["compare", folder.to_str().unwrap(), "--no-reduce"]).success();
    assert!(summary.contains(&format!("agreement          {cases}\n")), "{summary}");
}

#[test]
fn fixed_findings_stay_fixed() {
    replay(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/regressions"));
}
