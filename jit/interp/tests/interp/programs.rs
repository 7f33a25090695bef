//! Each file in `programs/` has its output and outcome in `snapshots/`. To update those, run
//! `INSTA_UPDATE=always cargo test -p tatsu-interp`; the ignored test checks them against .NET.

use tatsu_interp::Limits;

use crate::support::Program;

#[test]
fn output() {
    // Far less depth than the tail calls make.
    let limits = Limits { call_depth: 100, ..Limits::default() };
    insta::glob!("programs/*.il", |path| {
        let program = Program::open(path);
        let [narrow, wide] = [4, 8].map(|size| {
            let (report, output) = program.run(size, limits);
            format!("{output}-- {}", report.outcome)
        });
        assert_eq!(narrow, wide);
        insta::assert_snapshot!(wide);
    });
}

#[test]
#[ignore = "needs .NET 10"]
fn output_agrees_with_dotnet() {
    insta::glob!("programs/*.il", |path| Program::open(path).assert_agrees_with_dotnet());
}
