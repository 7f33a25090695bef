//! The three instruction sets: for each, an assembler, lowering rules and an emitter.

#[cfg(test)]
mod checks;
mod forms;
pub mod x64;

pub use forms::Precision;

use crate::lir::Rules;
use crate::target::Isa;

pub fn rules(isa: Isa) -> &'static dyn Rules {
    match isa {
        Isa::X64 => &x64::X64,
        Isa::Arm64 | Isa::Arm32 => unimplemented!("rules for {isa:?}"),
    }
}
