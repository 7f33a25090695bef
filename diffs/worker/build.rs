//! Records what this worker is built from, and how, so that `tpdiff` can compare like with like.

#[path = "src/checkout.rs"]
mod checkout;

use std::error::Error;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new("../..");
    for folder in checkout::FOLDERS {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
    }
    println!("cargo::rustc-env=TATSU_CHECKOUT_DIGEST={}", checkout::digest(root)?);

    let rustc = Command::new(std::env::var("RUSTC")?).arg("-V").output()?.stdout;
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS")?.replace('\x1f', " ");
    let (rustc, level) = (String::from_utf8(rustc)?, std::env::var("OPT_LEVEL")?);
    let build = format!("{}, opt-level {level} {flags}", rustc.trim());
    println!("cargo::rustc-env=TATSU_BUILD={}", build.trim());
    Ok(())
}
