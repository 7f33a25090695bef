use std::process::Command;

use tatsu_generator::{Settings, from_seed};

use crate::{assert_defined, support};

#[test]
#[ignore = "needs .NET 10"]
fn dotnet_prints_what_the_interpreter_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.dll");

    for seed in 0..40 {
        let program = from_seed(seed, &Settings::default());
        let (_, expected) = assert_defined(&program, seed);
        tatsu_cil::write_program(&path, &support::image(&program)).unwrap();
        let real = Command::new("dotnet")
            .arg(&path)
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .output()
            .unwrap();
        assert!(real.status.success(), "seed {seed}: {}", String::from_utf8_lossy(&real.stderr));
        assert_eq!(String::from_utf8_lossy(&real.stdout), expected, "seed {seed}");
    }
}
