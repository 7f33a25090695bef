//! Builds the library that CoreCLR loads, for the crate to embed.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=shim/lib.rs");
    let setting = |name| var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let library = Path::new(&setting("OUT_DIR")).join("libtatsujit.so");
    let target = setting("TARGET");
    if !(target.starts_with("x86_64") && target.contains("linux")) {
        return std::fs::write(library, []).expect("the build folder is writable");
    }
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args(["shim/lib.rs", "--edition=2024", "--crate-type=cdylib", "--target", &target]);
    rustc.args(["-O", "-Cpanic=abort", "-Cstrip=symbols", "-o"]).arg(library);
    rustc.args(var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    assert!(rustc.status().expect("rustc runs").success(), "rustc could not build shim/lib.rs");
}
