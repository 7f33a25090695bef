//! Decodes x64 with iced-x86.

use iced_x86::{
    Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySize, MemorySizeOptions, OpKind,
};
use tatsu_compiler::output::RelocationKind;

use super::{Instruction, Relocations};

pub fn formatter() -> IntelFormatter {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_signed_immediate_operands(true);
    options.set_space_after_operand_separator(true);
    options.set_memory_size_options(MemorySizeOptions::Minimal);
    options.set_show_branch_size(false);
    options.set_branch_leading_zeros(false);
    formatter
}

pub fn single(bytes: &[u8], address: u64) -> Option<(String, usize)> {
    let decoded = Decoder::with_ip(64, bytes, address, DecoderOptions::NONE).decode();
    (!decoded.is_invalid()).then(|| {
        let mut text = String::new();
        formatter().format(&decoded, &mut text);
        (text, decoded.len())
    })
}

pub(super) fn method(code: &[u8], relocations: &Relocations) -> Vec<Instruction> {
    let mut formatter = formatter();
    let decoded = Decoder::new(64, code, DecoderOptions::NONE).into_iter();
    let instructions = decoded.map(|decoded| {
        if decoded.is_invalid() {
            let offset = decoded.ip() as usize;
            Instruction::undefined(offset as u32, &code[offset..][..decoded.len()])
        } else {
            symbolic(&mut formatter, &decoded, relocations)
        }
    });
    instructions.collect()
}

fn symbolic(
    formatter: &mut IntelFormatter,
    decoded: &iced_x86::Instruction,
    relocations: &Relocations,
) -> Instruction {
    let (offset, end) = (decoded.ip() as u32, decoded.next_ip() as u32);
    let (mnemonic, operands) = (String::new(), String::new());
    let mut out = Instruction { offset, size: end - offset, mnemonic, operands, label: None };
    formatter.format_mnemonic(decoded, &mut out.mnemonic);
    let symbol = relocations.within(offset..end).map(|relocation| {
        // The addend makes up for an immediate after a relative field.
        let is_relative = relocation.kind == RelocationKind::X64Relative32;
        let trailing = if is_relative { (end - relocation.offset - 4) as i32 } else { 0 };
        relocations.name(relocation, relocation.addend.wrapping_add(trailing))
    });
    let push_place = |out: &mut Instruction, target: u64, read_size: u32| match &symbol {
        Some(name) => out.operands.push_str(name),
        None => out.push_label(target as u32, read_size),
    };
    for operand in 0..formatter.operand_count(decoded) {
        if operand > 0 {
            out.operands.push_str(", ");
        }
        let index = formatter.get_instruction_operand(decoded, operand).ok().flatten();
        match index.map(|index| decoded.op_kind(index)) {
            Some(OpKind::NearBranch64) => push_place(&mut out, decoded.near_branch64(), 0),
            Some(OpKind::Immediate64) if symbol.is_some() => push_place(&mut out, 0, 0),
            kind => {
                let start = out.operands.len();
                formatter.format_operand(decoded, &mut out.operands, operand).expect("it exists");
                if kind == Some(OpKind::Memory) && decoded.is_ip_rel_memory_operand() {
                    let bracket = out.operands[start..].find('[').expect("memory has brackets");
                    out.operands.truncate(start + bracket + 1);
                    push_place(&mut out, decoded.ip_rel_memory_address(), constant_size(decoded));
                    out.operands.push(']');
                }
            }
        }
    }
    out
}

/// The size of the float or the vector that an instruction reads from a label.
fn constant_size(decoded: &iced_x86::Instruction) -> u32 {
    match decoded.memory_size() {
        // Only `lea` names memory without a size.
        MemorySize::Unknown => 0,
        MemorySize::Float32 => 4,
        MemorySize::Float64 => 8,
        _ => 16,
    }
}
