//! Embeds the programs under `corpus/`, so that an installed `tatsu` has its default inputs.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../corpus");
    let root = Path::new("..").canonicalize()?;
    let mut table = String::from("&[\n");
    for entry in walkdir::WalkDir::new(root.join("corpus")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|suffix| suffix == "il" || suffix == "dll") {
            writeln!(table, "({:?}, include_bytes!({path:?})),", path.strip_prefix(&root)?)?;
        }
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("corpus.rs"), table + "]")?;
    Ok(())
}
