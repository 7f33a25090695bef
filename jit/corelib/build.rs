//! Assembles the library's CIL text into the image that the crate embeds.

use std::error::Error;
use std::path::Path;

const SOURCE: &str = "cil/CoreLib.il";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let image = tatsu_cil::text::parse_file(Path::new(SOURCE))?.to_bytes()?;
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("CoreLib.dll"), image)?;
    Ok(())
}
