//! The alignment that real processors demand and Unicorn does not.

use iced_x86::{Decoder, DecoderOptions, Mnemonic, OpKind, Register};
use tatsu_compiler::target::Isa;

/// Whether the instruction at `pc`, which `code` starts with, faults on real hardware for a
/// misaligned address. `register` reads an integer register by its number.
pub fn is_violated(isa: Isa, pc: u64, code: &[u8], register: impl Fn(usize) -> u64) -> bool {
    let halfword = |index: usize| {
        code.as_chunks().0.get(index).map_or(0, |&bytes| u32::from(u16::from_le_bytes(bytes)))
    };
    match isa {
        Isa::X64 => aligned_vector_address(pc, code, register).is_some_and(|at| at % 16 != 0),
        Isa::Arm64 => {
            const SP: usize = 31;
            is_based_on_sp(halfword(0) | halfword(1) << 16) && !register(SP).is_multiple_of(16)
        }
        // These forms have offsets of whole words.
        Isa::Arm32 => word_aligned_base(halfword(0), halfword(1))
            .is_some_and(|base| !register(base as usize).is_multiple_of(4)),
    }
}

/// SSE needs a 16-byte operand to be aligned, apart from the moves that say otherwise.
fn aligned_vector_address(pc: u64, code: &[u8], register: impl Fn(usize) -> u64) -> Option<u64> {
    let instruction = Decoder::with_ip(64, code, pc, DecoderOptions::NONE).decode();
    let is_exempt =
        matches!(instruction.mnemonic(), Mnemonic::Movups | Mnemonic::Movupd | Mnemonic::Movdqu);
    if is_exempt || instruction.memory_size().size() != 16 {
        return None;
    }
    let operand = instruction.op_kinds().position(|kind| kind == OpKind::Memory)?;
    instruction.virtual_address(operand as u32, 0, |name, _, _| {
        let is_general = (Register::RAX..=Register::R15).contains(&name);
        Some(if is_general { register(name as usize - Register::RAX as usize) } else { 0 })
    })
}

fn is_based_on_sp(instruction: u32) -> bool {
    let is_load_or_store = instruction & 0x0a00_0000 == 0x0800_0000;
    let is_literal = instruction & 0x3b00_0000 == 0x1800_0000;
    is_load_or_store && !is_literal && instruction >> 5 & 31 == 31
}

/// The base register of a Thumb instruction that moves several words or a VFP register.
fn word_aligned_base(first: u32, second: u32) -> Option<u32> {
    const PC: u32 = 15;
    let is_multiple = first & 0xfe40 == 0xe800;
    // Without an offset or write-back these are the exclusive accesses and table branches.
    let is_dual = first & 0xfe40 == 0xe840 && first & 0x0120 != 0;
    let is_register_pair_move = first & 0xffe0 == 0xec40;
    let is_vfp = first & 0xfe00 == 0xec00 && second & 0x0e00 == 0x0a00 && !is_register_pair_move;
    if first & 0xf000 == 0xc000 {
        Some(first >> 8 & 7)
    } else {
        Some(first & 15).filter(|&base| (is_multiple || is_dual || is_vfp) && base != PC)
    }
}
