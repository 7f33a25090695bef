//! The encodings of references to labels, shortest first.
//!
//! An instruction reads the program counter as its own address plus 4.

use std::ops::RangeInclusive;

use super::{AddWideOp, BranchOp, MoveWideOp, halfwords, move_wide, twelve_bits};
use crate::emit::LabelForm;

/// The distances that a signed field of `bits` halfwords reaches, `skip` bytes into its form.
const fn reach(bits: u32, skip: i32) -> RangeInclusive<i32> {
    skip + 4 - (1 << bits)..=skip + 2 + (1 << bits)
}

fn field(distance: i32) -> u32 {
    ((distance - 4) >> 1) as u32
}

fn write16(instruction: u32, out: &mut [u8]) {
    halfwords(&[instruction], out);
}

fn write32(instruction: u32, out: &mut [u8]) {
    halfwords(&[instruction >> 16, instruction], out);
}

fn long_branch(opcode: u32, _: u32, distance: i32, out: &mut [u8]) {
    let field = field(distance);
    let sign = field >> 31;
    let [j1, j2] = [22, 21].map(|bit| !(field >> bit ^ sign) & 1);
    let first = sign << 10 | field >> 11 & 0x3FF;
    write32(opcode | first << 16 | j1 << 13 | j2 << 11 | field & 0x7FF, out);
}

/// Writes the form of a conditional branch that fills `out`.
fn conditional(cond: u32, at: u32, distance: i32, out: &mut [u8]) {
    let field = field(distance);
    match out.len() {
        2 => write16(0xD000 | cond << 8 | field & 0xFF, out),
        4 => {
            let first = (field >> 31) << 10 | cond << 6 | field >> 11 & 0x3F;
            let second = (field >> 17 & 1) << 13 | (field >> 18 & 1) << 11 | field & 0x7FF;
            write32(0xF000_8000 | first << 16 | second, out);
        }
        _ => {
            conditional(cond ^ 1, at, 6, &mut out[..2]);
            long_branch(BranchOp::B as u32, at + 2, distance - 2, &mut out[2..]);
        }
    }
}

fn compare_and_branch(operand: u32, at: u32, distance: i32, out: &mut [u8]) {
    write16(0x2800 | operand & 0x700, out);
    conditional(operand & 15, at + 2, distance - 2, &mut out[2..]);
}

/// The operand is a [`BranchOp`]. The first form is only for `B`.
pub(super) static BRANCH: &[LabelForm] = &[
    LabelForm {
        size: 2,
        reach: reach(11, 0),
        encode: |_, _, distance, out| write16(0xE000 | field(distance) & 0x7FF, out),
    },
    LabelForm { size: 4, reach: reach(24, 0), encode: long_branch },
];

/// The operand is the condition.
pub(super) static CONDITIONAL: &[LabelForm] = &[
    LabelForm { size: 2, reach: reach(8, 0), encode: conditional },
    LabelForm { size: 4, reach: reach(20, 0), encode: conditional },
    LabelForm { size: 6, reach: reach(24, 2), encode: conditional },
];

/// The operand is a low register shifted left by 8, with the condition `Eq` or `Ne`.
pub(super) static ON_ZERO: &[LabelForm] = &[
    LabelForm {
        size: 2,
        reach: 4..=130,
        encode: |operand, _, distance, out| {
            let distance = (field(distance) >> 5) << 9 | (field(distance) & 31) << 3;
            write16(0xB100 | (operand & 1) << 11 | distance | operand >> 8, out);
        },
    },
    LabelForm { size: 4, reach: reach(8, 2), encode: compare_and_branch },
    LabelForm { size: 6, reach: reach(20, 2), encode: compare_and_branch },
    LabelForm { size: 8, reach: reach(24, 4), encode: compare_and_branch },
];

/// The operand is the register shifted left by 1, with a bit to add to the address.
pub(super) static ADDRESS: &[LabelForm] = &[
    LabelForm {
        size: 4,
        reach: -4090..=4094,
        // `adr` counts from the program counter rounded down to a word.
        encode: |operand, at, distance, out| {
            let offset = distance + (operand & 1) as i32 + (at & 2) as i32 - 4;
            let op = if offset < 0 { AddWideOp::Subw } else { AddWideOp::Addw };
            let operands = (operand >> 1) << 8 | twelve_bits(offset.unsigned_abs());
            write32((op as u32 | 15) << 16 | operands, out);
        },
    },
    LabelForm {
        size: 10,
        reach: i32::MIN..=i32::MAX,
        // `movw`, `movt` and `add d, pc`.
        encode: |operand, _, distance, out| {
            let (d, offset) = (operand >> 1, (distance - 12) as u32 | operand & 1);
            write32(move_wide(MoveWideOp::Movw, d, offset as u16), out);
            write32(move_wide(MoveWideOp::Movt, d, (offset >> 16) as u16), &mut out[4..]);
            write16(0x4478 | (d & 8) << 4 | d & 7, &mut out[8..]);
        },
    },
];
