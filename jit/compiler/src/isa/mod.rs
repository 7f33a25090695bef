//! The three instruction sets: for each, an assembler, lowering rules and an emitter.

pub mod arm;
pub mod arm32;
pub mod arm64;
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
        Isa::Arm64 => &arm64::Arm64,
        Isa::Arm32 => &arm32::Arm32,
    }
}
