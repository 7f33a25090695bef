//! Decodes one instruction at a time, without allocating.

use super::op::{Storage, names::*};
use super::table::with_opcodes;
use super::{Op, Opcode, SwitchTargets};
use crate::Token;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instruction<'a> {
    pub offset: u32,
    /// The offset of the following instruction.
    pub next: u32,
    pub opcode: Opcode,
    pub op: Op<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the instruction at IL_{offset:04x} runs past the end of the method")]
    Truncated { offset: u32 },
    #[error("unknown opcode {value:#04x} at IL_{offset:04x}")]
    UnknownOpcode { offset: u32, value: u16 },
    #[error("the branch at IL_{offset:04x} leaves the method")]
    TargetOutside { offset: u32 },
}

impl DecodeError {
    pub fn offset(self) -> u32 {
        match self {
            DecodeError::Truncated { offset }
            | DecodeError::UnknownOpcode { offset, .. }
            | DecodeError::TargetOutside { offset } => offset,
        }
    }
}

struct Cursor<'a> {
    il: &'a [u8],
    start: u32,
    position: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let bytes = self.il.get(self.position..).and_then(<[u8]>::first_chunk);
        self.position += N;
        bytes.copied().ok_or(DecodeError::Truncated { offset: self.start })
    }

    #[inline(always)]
    fn target(&self, displacement: i32) -> Result<u32, DecodeError> {
        match self.position.checked_add_signed(displacement as isize) {
            Some(target) if target < self.il.len() => Ok(target as u32),
            _ => Err(DecodeError::TargetOutside { offset: self.start }),
        }
    }

    fn switch(&mut self) -> Result<SwitchTargets<'a>, DecodeError> {
        let count = u32::from_le_bytes(self.take()?) as usize;
        let (words, _) = self.il[self.position..].as_chunks();
        let table = words.get(..count).ok_or(DecodeError::Truncated { offset: self.start })?;
        self.position += 4 * count;
        for &displacement in table {
            self.target(i32::from_le_bytes(displacement))?;
        }
        Ok(SwitchTargets(Storage::Displacements { table, base: self.position as u32 }))
    }
}

#[rustfmt::skip]
macro_rules! read_operand {
    ($at:ident $x:ident None) => {};
    ($at:ident $x:ident Int8) => { let $x = i32::from(i8::from_le_bytes($at.take()?)); };
    ($at:ident $x:ident UInt8) => { let [$x] = $at.take()?; };
    ($at:ident $x:ident Int32) => { let $x = i32::from_le_bytes($at.take()?); };
    ($at:ident $x:ident Int64) => { let $x = i64::from_le_bytes($at.take()?); };
    ($at:ident $x:ident Float32) => { let $x = f32::from_le_bytes($at.take()?); };
    ($at:ident $x:ident Float64) => { let $x = f64::from_le_bytes($at.take()?); };
    ($at:ident $x:ident ShortArg) => { let $x = u16::from(u8::from_le_bytes($at.take()?)); };
    ($at:ident $x:ident Arg) => { let $x = u16::from_le_bytes($at.take()?); };
    ($at:ident $x:ident ShortLocal) => { read_operand!($at $x ShortArg); };
    ($at:ident $x:ident Local) => { read_operand!($at $x Arg); };
    ($at:ident $x:ident ShortTarget) => { read_operand!($at $x Int8); let $x = $at.target($x)?; };
    ($at:ident $x:ident Target) => { read_operand!($at $x Int32); let $x = $at.target($x)?; };
    ($at:ident $x:ident Switch) => { let $x = $at.switch()?; };
    ($at:ident $x:ident $token:ident) => { let $x = Token(u32::from_le_bytes($at.take()?)); };
}

macro_rules! define_decode {
    ($x:ident; $($value:literal $opcode:ident $name:literal $operand:ident $flow:ident
        $pops:literal $pushes:literal [$($op:tt)*])*) => {
        /// Decodes the instruction at `offset`.
        ///
        /// Every branch target is checked to lie inside `il`, though not to start an instruction.
        // Inlined, a caller's match on the operation joins the match on the opcode.
        #[inline(always)]
        pub fn decode(il: &[u8], offset: u32) -> Result<Instruction<'_>, DecodeError> {
            let mut at = Cursor { il, start: offset, position: offset as usize };
            let value = match at.take()? {
                [Opcode::ESCAPE] => u16::from_be_bytes([Opcode::ESCAPE, at.take::<1>()?[0]]),
                [first] => first.into(),
            };
            let (opcode, op) = match value {
                $($value => {
                    read_operand!(at $x $operand);
                    (Opcode::$opcode, Op::$($op)*)
                })*
                _ => return Err(DecodeError::UnknownOpcode { offset, value }),
            };
            Ok(Instruction { offset, next: at.position as u32, opcode, op })
        }
    };
}

with_opcodes!(define_decode);

/// Decodes `il` from start to end, stopping after the first error.
pub fn instructions(il: &[u8]) -> impl Iterator<Item = Result<Instruction<'_>, DecodeError>> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        ((offset as usize) < il.len()).then(|| {
            let decoded = decode(il, offset);
            offset = decoded.map_or(u32::MAX, |instruction| instruction.next);
            decoded
        })
    })
}
