//! Splits IL into opcodes and operand bytes, tolerating anything.
//!
//! Tools that rewrite or print a body must carry invalid IL through unchanged, because tests of
//! a JIT contain it on purpose.

use super::{Opcode, OperandKind};
use crate::Token;

#[derive(Clone, Copy)]
pub(crate) struct RawInstruction<'a> {
    pub offset: usize,
    /// `None` for a single byte that starts no whole instruction.
    pub opcode: Option<Opcode>,
    pub operand: &'a [u8],
}

impl<'a> RawInstruction<'a> {
    #[inline]
    fn at(il: &'a [u8], offset: usize) -> Option<RawInstruction<'a>> {
        let (value, rest) = match &il[offset..] {
            [Opcode::ESCAPE, second, rest @ ..] => {
                (u16::from_be_bytes([Opcode::ESCAPE, *second]), rest)
            }
            [first, rest @ ..] => (u16::from(*first), rest),
            [] => return None,
        };
        let opcode = Opcode::from_value(value)?;
        let mut size = opcode.operand().size() as usize;
        if opcode.operand() == OperandKind::Switch {
            let count = u32::from_le_bytes(*rest.first_chunk()?) as usize;
            size = count.checked_mul(4)?.checked_add(size)?;
        }
        Some(RawInstruction { offset, opcode: Some(opcode), operand: rest.get(..size)? })
    }

    #[inline]
    pub fn next(&self) -> usize {
        self.offset + self.opcode.map_or(1, Opcode::size) as usize + self.operand.len()
    }

    #[inline]
    pub fn token(&self) -> Option<Token> {
        let bytes = self
            .operand
            .first_chunk()
            .filter(|_| self.opcode.is_some_and(|it| it.operand().is_token()));
        bytes.map(|&bytes| Token(u32::from_le_bytes(bytes)))
    }
}

pub(crate) fn raw_instructions(il: &[u8]) -> impl Iterator<Item = RawInstruction<'_>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        (offset < il.len()).then(|| {
            let stray = RawInstruction { offset, opcode: None, operand: &[] };
            let instruction = RawInstruction::at(il, offset).unwrap_or(stray);
            offset = instruction.next();
            instruction
        })
    })
}

/// Appends `il` to `out` with each token operand replaced.
pub(crate) fn copy_with_tokens<E>(
    il: &[u8],
    out: &mut Vec<u8>,
    mut replace: impl FnMut(Token) -> Result<Token, E>,
) -> Result<(), E> {
    let start = out.len();
    out.extend_from_slice(il);
    for instruction in raw_instructions(il) {
        if let Some(token) = instruction.token() {
            let end = start + instruction.next();
            out[end - 4..end].copy_from_slice(&replace(token)?.to_le_bytes());
        }
    }
    Ok(())
}
