//! Decodes arm64 and Thumb-2 with capstone.
//!
//! The back ends put a label or a symbol only in an instruction's last operand, so the text is
//! enough to find it, and capstone's slower detailed mode stays off.

use std::ops::Range;

use capstone::arch::{arm, arm64};
use capstone::prelude::*;
use tatsu_compiler::output::RelocationKind;
use tatsu_compiler::target::Isa;

use super::{Instruction, Relocations};

fn with_capstone<T>(isa: Isa, action: impl FnOnce(&Capstone) -> T) -> T {
    thread_local! {
        static ARM64: Capstone = Capstone::new()
            .arm64()
            .mode(arm64::ArchMode::Arm)
            .build()
            .expect("capstone is built with arm64");
        static THUMB: Capstone = Capstone::new()
            .arm()
            .mode(arm::ArchMode::Thumb)
            .syntax(arm::ArchSyntax::NoRegName)
            .build()
            .expect("capstone is built with arm");
    }
    if isa == Isa::Arm64 { ARM64.with(action) } else { THUMB.with(action) }
}

pub fn single(isa: Isa, bytes: &[u8], address: u64) -> Option<(String, usize)> {
    with_capstone(isa, |capstone| {
        let decoded = capstone.disasm_count(bytes, address, 1).ok()?;
        let first = decoded.first()?;
        let text = format!("{} {}", first.mnemonic()?, first.op_str()?);
        Some((text.trim_end().to_owned(), first.len()))
    })
}

pub(super) fn method(isa: Isa, code: &[u8], relocations: &Relocations) -> Vec<Instruction> {
    let mut out: Vec<Instruction> = Vec::new();
    for mut instruction in plain(isa, code) {
        if !name_symbol(&mut instruction, relocations) {
            join_far_address(&mut out, &mut instruction);
            find_label(&mut instruction);
        }
        out.push(instruction);
    }
    out
}

fn plain(isa: Isa, code: &[u8]) -> Vec<Instruction> {
    let mut out = Vec::new();
    each_instruction(isa, code, |place, text| {
        let (offset, size) = (place.start as u32, place.len() as u32);
        out.push(match text {
            Some((mnemonic, operands)) => {
                let (mnemonic, operands) = (mnemonic.to_owned(), operands.to_owned());
                Instruction { offset, size, mnemonic, operands, label: None }
            }
            None => Instruction::undefined(offset, &code[place]),
        });
    });
    out
}

/// Visits each instruction's place, with its mnemonic and operands unless it is undefined.
pub fn each_instruction(
    isa: Isa,
    code: &[u8],
    mut visit: impl FnMut(Range<usize>, Option<(&str, &str)>),
) {
    let mut offset = 0;
    while offset < code.len() {
        with_capstone(isa, |capstone| {
            let decoded = capstone.disasm_all(&code[offset..], offset as u64);
            for decoded in decoded.iter().flat_map(|all| all.iter()) {
                visit(offset..offset + decoded.len(), decoded.mnemonic().zip(decoded.op_str()));
                offset += decoded.len();
            }
        });
        // Capstone stops at what it cannot decode.
        let skipped = (code.len() - offset).min(if isa == Isa::Arm64 { 4 } else { 2 });
        if skipped > 0 {
            visit(offset..offset + skipped, None);
            offset += skipped;
        }
    }
}

/// The last `#number` among the operands, if that ends them.
fn last_immediate(operands: &str) -> Option<u32> {
    let (_, number) = operands.rsplit_once('#')?;
    match number.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => number.parse().ok(),
    }
}

fn drop_last_operand(operands: &mut String) {
    operands.truncate(operands.rfind(", ").map_or(0, |comma| comma + 2));
}

fn name_symbol(instruction: &mut Instruction, relocations: &Relocations) -> bool {
    // `movt` shares the relocation of the `movw` before it.
    let is_high = instruction.mnemonic == "movt";
    let offset = instruction.offset.saturating_sub(if is_high { 4 } else { 0 });
    let Some(relocation) = relocations.within(offset..offset + 1) else { return false };
    let name = relocations.name(relocation, relocation.addend);
    let operands = &mut instruction.operands;
    if relocation.kind == RelocationKind::Arm64LoadLow12 {
        *operands = format!("{}, :lo12:{name}]", operands.trim_end_matches(']'));
        return true;
    }
    drop_last_operand(operands);
    operands.push_str(match relocation.kind {
        RelocationKind::Arm64AddLow12 => ":lo12:",
        RelocationKind::ThumbMovePair if is_high => ":upper16:",
        RelocationKind::ThumbMovePair => ":lower16:",
        _ => "",
    });
    operands.push_str(&name);
    true
}

/// Rewrites each way of taking a label's address as one `adr`, so that distance does not show.
fn join_far_address(earlier: &mut Vec<Instruction>, last: &mut Instruction) {
    let Some((register, source)) = last.operands.split_once(", ") else { return };
    let pc = last.offset + 4;
    let sign = if last.mnemonic.starts_with("sub") { u32::MAX } else { 1 };
    let (joined, target) = match (last.mnemonic.as_str(), &earlier[..]) {
        ("addw" | "subw", _) if source.starts_with("pc, ") => {
            (0, last_immediate(source).map(|by| (pc & !3).wrapping_add(by.wrapping_mul(sign))))
        }
        ("add", [.., low, high]) if source == "pc" => {
            let halves = last_immediate(&low.operands).zip(last_immediate(&high.operands));
            (2, halves.map(|(low, high)| pc.wrapping_add(high << 16 | low)))
        }
        ("add" | "sub", [.., near])
            if near.mnemonic == "adr" && near.operands.starts_with(register) =>
        {
            let pages = source.strip_suffix(", lsl #12").and_then(last_immediate);
            let parts = near.label.zip(pages);
            (
                1,
                parts.map(|(near, pages)| {
                    near.target.wrapping_add((pages << 12).wrapping_mul(sign))
                }),
            )
        }
        _ => return,
    };
    let Some(target) = target else { return };
    // The address of Thumb code is odd.
    last.operands = format!("{register}, #{}", target & !1);
    last.mnemonic = "adr".to_owned();
    for part in earlier.drain(earlier.len() - joined..) {
        last.offset -= part.size;
        last.size += part.size;
    }
}

fn find_label(instruction: &mut Instruction) {
    let mnemonic = instruction.mnemonic.trim_end_matches(".w");
    let is_plain_branch = mnemonic.starts_with('b') && instruction.operands.starts_with('#');
    let has_label = matches!(mnemonic, "adr" | "cbz" | "cbnz" | "tbz" | "tbnz")
        || is_plain_branch && !matches!(mnemonic, "brk" | "bkpt");
    if has_label && let Some(target) = last_immediate(&instruction.operands) {
        instruction.mnemonic.truncate(mnemonic.len());
        drop_last_operand(&mut instruction.operands);
        instruction.push_label(target, 0);
    }
}
