//! The three instruction sets: for each, an assembler, lowering rules and an emitter.

#[cfg(test)]
mod checks;
mod forms;
pub mod x64;

pub use forms::Precision;
