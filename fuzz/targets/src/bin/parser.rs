//! Any text as CIL: an error or an assembly, and what is written can be opened.

#![no_main]

use tatsu_cil::model::Assembly;
use tatsu_cil::{Module, text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = String::from_utf8_lossy(input);
    // These read files, and a mutation could name any on this machine.
    if source.contains("include") || source.contains("mresource") {
        return;
    }
    let Ok(image) = text::parse(&source).and_then(|assembly| assembly.to_bytes()) else { return };
    let module = Module::from_bytes(image).expect("the writer's image is well formed");
    let _ = Assembly::load(&module).and_then(|assembly| text::print(&assembly));
});
