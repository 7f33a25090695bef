//! Tests of reading, writing, printing and parsing assemblies.

mod errors;
mod instructions;
mod mutation;
mod reader;
mod samples;
mod writer;

use tatsu_cil::model::Assembly;
use tatsu_cil::{Module, text};

/// Programs that between them use the whole grammar. Each returns 100.
const SAMPLES: [(&str, &str); 4] = [
    ("metadata", include_str!("samples/metadata.il")),
    ("handlers", include_str!("samples/handlers.il")),
    ("lenient", include_str!("samples/lenient.il")),
    ("operands", include_str!("samples/operands.il")),
];

fn assemble(source: &str) -> Vec<u8> {
    text::parse(source).and_then(|it| it.to_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

fn disassemble(image: Vec<u8>) -> tatsu_cil::Result<String> {
    text::print(&Assembly::load(&Module::from_bytes(image)?)?)
}
