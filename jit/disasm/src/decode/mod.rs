//! Turns bytes into instructions whose references to symbols and labels are known.

pub mod arm;
pub mod x64;

use std::ops::Range;

use tatsu_compiler::output::Relocation;
use tatsu_compiler::target::Isa;

use crate::SymbolNames;

pub struct Instruction {
    pub offset: u32,
    pub size: u32,
    pub mnemonic: String,
    /// Without the name of the label, if there is one.
    pub operands: String,
    pub label: Option<LabelReference>,
}

/// A mention of a place in the same method.
#[derive(Clone, Copy)]
pub struct LabelReference {
    /// Where its name goes in the operands.
    pub position: usize,
    pub target: u32,
    /// How many bytes the instruction reads there. Zero if it only wants the address.
    pub read_size: u32,
}

impl Instruction {
    /// Bytes that are no instruction.
    fn undefined(offset: u32, bytes: &[u8]) -> Instruction {
        let operands: Vec<String> = bytes.iter().map(|byte| format!("{byte:#04x}")).collect();
        let (size, operands) = (bytes.len() as u32, operands.join(", "));
        Instruction { offset, size, mnemonic: ".byte".to_owned(), operands, label: None }
    }

    fn push_label(&mut self, target: u32, read_size: u32) {
        self.label = Some(LabelReference { position: self.operands.len(), target, read_size });
    }
}

struct Relocations<'a> {
    /// In order of offset.
    all: &'a [Relocation],
    names: SymbolNames<'a>,
}

impl Relocations<'_> {
    fn within(&self, code: Range<u32>) -> Option<&Relocation> {
        let first = self.all.partition_point(|relocation| relocation.offset < code.start);
        self.all.get(first).filter(|relocation| relocation.offset < code.end)
    }

    fn name(&self, relocation: &Relocation, addend: i32) -> String {
        let name = (self.names)(relocation.symbol);
        if addend == 0 { name } else { format!("{name}{addend:+}") }
    }
}

/// Decodes all of `code`, which starts a method and has not been linked.
pub fn method(isa: Isa, code: &[u8], all: &[Relocation], names: SymbolNames) -> Vec<Instruction> {
    let relocations = Relocations { all, names };
    match isa {
        Isa::X64 => x64::method(code, &relocations),
        Isa::Arm64 | Isa::Arm32 => arm::method(isa, code, &relocations),
    }
}

/// The text and the size of the instruction that starts `bytes` and runs at `address`.
///
/// A Thumb instruction does not show the condition of an `it` before it.
pub fn instruction_at(isa: Isa, bytes: &[u8], address: u64) -> Option<(String, usize)> {
    match isa {
        Isa::X64 => x64::single(bytes, address),
        Isa::Arm64 | Isa::Arm32 => arm::single(isa, bytes, address),
    }
}
