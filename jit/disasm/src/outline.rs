//! Machine code as mnemonics, kinds of operand and rough costs, far faster than as a listing.
//!
//! The costs are latencies in round numbers for a recent out-of-order core. They can rank two
//! versions of a method, and cannot predict its time.

use std::cell::RefCell;
use std::fmt;

use iced_x86::{Code, Decoder, DecoderOptions, Formatter, OpKind};
use tatsu_compiler::target::Isa;

use crate::decode::{arm, x64};

const PLAIN: u8 = 1;
const STORE: u8 = 2;
const LOAD: u8 = 3;
const CALL: u8 = 3;
const MULTIPLY: u8 = 3;
const FLOAT: u8 = 4;
const FLOAT_DIVIDE: u8 = 14;
const DIVIDE: u8 = 20;

/// The first sixteen bytes of a mnemonic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mnemonic(u128);

impl Mnemonic {
    fn new(text: &str) -> Mnemonic {
        let mut bytes = [0; 16];
        bytes.iter_mut().zip(text.bytes()).for_each(|(to, from)| *to = from);
        Mnemonic(u128::from_be_bytes(bytes))
    }
}

impl fmt::Display for Mnemonic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0.to_be_bytes()).trim_end_matches('\0'))
    }
}

/// One instruction.
#[derive(Clone, Copy)]
pub struct Step {
    pub offset: u32,
    pub mnemonic: Mnemonic,
    /// Equal if the operands are of the same kinds, whatever the registers and numbers.
    pub shape: u32,
    pub cycles: u8,
}

pub fn outline(isa: Isa, code: &[u8]) -> Vec<Step> {
    let mut steps = Vec::with_capacity(code.len() / 3);
    match isa {
        Isa::X64 => outline_x64(code, &mut steps),
        Isa::Arm64 | Isa::Arm32 => arm::each_instruction(isa, code, |place, text| {
            let (mnemonic, operands) = text.unwrap_or((".byte", ""));
            steps.push(arm_step(place.start as u32, mnemonic.trim_end_matches(".w"), operands));
        }),
    }
    steps
}

fn outline_x64(code: &[u8], steps: &mut Vec<Step>) {
    /// What all instructions of one encoding share: the mnemonic, and the cycles with registers,
    /// with a source in memory and with a destination in memory.
    type Facts = (Mnemonic, [u8; 3]);
    thread_local! {
        static BY_CODE: RefCell<Vec<Option<Facts>>> = RefCell::new(vec![None; Code::values().len()]);
    }
    BY_CODE.with_borrow_mut(|by_code| {
        for decoded in Decoder::new(64, code, DecoderOptions::NONE) {
            let (mnemonic, cycles) = *by_code[decoded.code() as usize].get_or_insert_with(|| {
                let mut text = String::new();
                let bare = iced_x86::FormatMnemonicOptions::NO_PREFIXES;
                x64::formatter().format_mnemonic_options(&decoded, &mut text, bare);
                (Mnemonic::new(&text), x64_cycles(&text))
            });
            let kind = |kind| match kind {
                OpKind::Register => 1,
                OpKind::Memory => 2,
                _ => 3,
            };
            let shape = decoded.op_kinds().fold(0, |shape, each| shape << 2 | kind(each));
            let cycles = match decoded.op_kinds().position(|kind| kind == OpKind::Memory) {
                None => cycles[0],
                Some(0) => cycles[2],
                Some(_) => cycles[1],
            };
            steps.push(Step { offset: decoded.ip32(), mnemonic, shape, cycles });
        }
    });
}

fn x64_cycles(mnemonic: &str) -> [u8; 3] {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|each| mnemonic.starts_with(each));
    let is_float = ["ss", "sd", "ps", "pd"].iter().any(|suffix| mnemonic.ends_with(suffix));
    let own = match mnemonic {
        "nop" | "int3" => return [0; 3],
        "lea" => return [PLAIN; 3],
        "push" => return [STORE, 0, LOAD + STORE],
        "pop" => return [LOAD, 0, LOAD + STORE],
        _ if starts(&["mov", "set"]) => return [PLAIN, LOAD, STORE],
        "call" => CALL,
        "mul" | "imul" => MULTIPLY,
        "div" | "idiv" => DIVIDE,
        _ if starts(&["div", "sqrt"]) => FLOAT_DIVIDE,
        _ if starts(&["cvt"]) || is_float && !starts(&["xor", "and", "or"]) => FLOAT,
        _ => PLAIN,
    };
    let only_reads = matches!(mnemonic, "cmp" | "test" | "bt" | "call" | "jmp") || own > PLAIN;
    [own, LOAD + own, LOAD + own + if only_reads { 0 } else { STORE }]
}

fn arm_step(offset: u32, mnemonic: &str, operands: &str) -> Step {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|each| mnemonic.starts_with(each));
    // Each further register of a pair or a list costs a cycle.
    let further = || match operands.split_once(", [") {
        Some((registers, _)) => registers.matches(',').count() as u8,
        None => operands.matches(',').count() as u8,
    };
    let cycles = match mnemonic {
        "nop" | "brk" | "bkpt" | "udf" => 0,
        "bl" | "blr" | "blx" => CALL,
        _ if starts(&["ld", "vld", "pop", "vpop"]) => LOAD + further(),
        _ if starts(&["st", "vst", "push", "vpush"]) => STORE + further(),
        _ if starts(&["sdiv", "udiv"]) => DIVIDE,
        _ if starts(&["mul", "madd", "msub", "mneg", "ml", "sm", "um"]) => MULTIPLY,
        _ if starts(&["fdiv", "fsqrt", "vdiv", "vsqrt"]) => FLOAT_DIVIDE,
        _ if starts(&["fmov", "vmov"]) => PLAIN,
        _ if starts(&["f", "v", "scvt", "ucvt"]) => FLOAT,
        _ => PLAIN,
    };
    // An address is one kind, so that an offset which becomes zero is no edit.
    let before_address = operands.bytes().take_while(|&byte| byte != b'[' && byte != b'{');
    let marks = before_address.filter(|byte| matches!(byte, b',' | b'#'));
    let shape = marks.fold(0u32, |shape, mark| shape.wrapping_mul(31) ^ u32::from(mark));
    Step { offset, mnemonic: Mnemonic::new(mnemonic), shape, cycles }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn costs(isa: Isa, code: &[u8]) -> String {
        let each = |step: &Step| format!("{} {}", step.mnemonic, step.cycles);
        outline(isa, code).iter().map(each).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn memory_and_division_cost_more() {
        // mov eax, ecx; mov eax, [rcx]; add [rcx], eax; lea eax, [rcx]; idiv ecx
        let x64 = [0x89, 0xc8, 0x8b, 0x01, 0x01, 0x01, 0x8d, 0x01, 0xf7, 0xf9];
        assert_eq!(costs(Isa::X64, &x64), "mov 1, mov 3, add 6, lea 1, idiv 20");
        // ldr x0, [x1, #8]; ldp x29, x30, [sp], #16; sdiv w0, w0, w1
        let arm64 = [0xf9400420_u32, 0xa8c17bfd, 0x1ac10c00].map(u32::to_le_bytes);
        assert_eq!(costs(Isa::Arm64, arm64.as_flattened()), "ldr 3, ldp 4, sdiv 20");
        // push {r4, r5, lr}; adds r0, #1
        assert_eq!(costs(Isa::Arm32, &[0x30, 0xb5, 0x01, 0x30]), "push 4, adds 1");
    }
}
