//! The encodings of references to labels, shortest first.
//!
//! Unless it says otherwise, a form's operand is its short instruction with a distance of zero.

use std::ops::RangeInclusive;

use super::BranchOp;
use crate::emit::LabelForm;

/// The distances that a signed field of `bits` words reaches, `skip` bytes into its form.
const fn reach(bits: u32, skip: i32) -> RangeInclusive<i32> {
    skip - (2 << bits)..=skip + (2 << bits) - 4
}

fn field(distance: i32, bits: u32) -> u32 {
    (distance >> 2) as u32 & ((1 << bits) - 1)
}

fn write(instructions: &[u32], out: &mut [u8]) {
    for (instruction, out) in instructions.iter().zip(out.chunks_exact_mut(4)) {
        out.copy_from_slice(&instruction.to_le_bytes());
    }
}

pub(super) static BRANCH: &[LabelForm] = &[LabelForm {
    size: 4,
    reach: reach(26, 0),
    encode: |branch, _, distance, out| write(&[branch | field(distance, 26)], out),
}];

const fn short<const BITS: u32>() -> LabelForm {
    LabelForm {
        size: 4,
        reach: reach(BITS, 0),
        encode: |branch, _, distance, out| write(&[branch | field(distance, BITS) << 5], out),
    }
}

/// The opposite of a short branch, which skips a long one.
const AROUND: LabelForm = LabelForm {
    size: 8,
    reach: reach(26, 4),
    encode: |branch, _, distance, out| {
        let opposite = branch ^ if branch >> 24 == 0x54 { 1 } else { 1 << 24 };
        write(&[opposite | 2 << 5, BranchOp::B as u32 | field(distance - 4, 26)], out);
    },
};

pub(super) static CONDITIONAL: &[LabelForm] = &[short::<19>(), AROUND];

pub(super) static TEST_BIT: &[LabelForm] = &[short::<14>(), AROUND];

fn adr(d: u32, distance: i32) -> u32 {
    0x1000_0000 | (distance as u32 & 3) << 29 | field(distance, 19) << 5 | d
}

/// The operand is the register. The long form adds or subtracts whole pages after `adr`.
pub(super) static ADDRESS: &[LabelForm] = &[
    LabelForm {
        size: 4,
        reach: reach(19, 0),
        encode: |d, _, distance, out| write(&[adr(d, distance)], out),
    },
    LabelForm {
        size: 8,
        reach: -0xFF_FFFF..=0xFF_FFFF,
        encode: |d, _, distance, out| {
            let add_pages = if distance < 0 { 0xD140_0000 } else { 0x9140_0000 };
            let pages = distance.unsigned_abs() >> 12;
            write(&[adr(d, distance % 4096), add_pages | pages << 10 | d << 5 | d], out);
        },
    },
];
