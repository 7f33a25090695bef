//! Encodes normalised instructions, choosing the shortest form of each.
//!
//! Branches are first written long. `finish` shortens those whose displacement fits a byte in
//! that long layout; shortening only brings targets closer, so one pass is always correct.

use super::op::names::*;
use super::table::with_opcodes;
use super::{ExceptionClause, Op, Opcode, Primitive};

/// A position in the code being encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

impl From<u32> for Label {
    /// The label that the encoder handed out `index`-th, counted from 0.
    fn from(index: u32) -> Label {
        Label(index)
    }
}

/// Finished IL and its clauses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub il: Vec<u8>,
    pub clauses: Vec<ExceptionClause>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("{0:?} is used but never bound")]
    UnboundLabel(Label),
    #[error("CIL has no instruction for {0}")]
    NoSuchInstruction(String),
}

/// Four bytes that will hold a displacement.
struct Fixup {
    position: u32,
    /// The end of the instruction, from which the displacement counts.
    base: u32,
    target: Label,
    /// The form to use if the displacement fits a byte.
    short: Option<Opcode>,
}

const UNBOUND: u32 = u32::MAX;
const SHORT_BRANCH_SAVING: u32 = 3;

/// Builds one method's IL. [`Encoder::finish`] resets it for the next, keeping its buffers.
#[derive(Default)]
pub struct Encoder {
    il: Vec<u8>,
    labels: Vec<u32>,
    fixups: Vec<Fixup>,
    clauses: Vec<ExceptionClause<Label>>,
    error: Option<EncodeError>,
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder::default()
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(UNBOUND);
        Label(self.labels.len() as u32 - 1)
    }

    /// Places `label` before the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.size();
    }

    /// A new label, placed before the next instruction.
    pub fn here(&mut self) -> Label {
        let label = self.new_label();
        self.bind(label);
        label
    }

    /// The bytes so far, before branches are shortened.
    pub fn size(&self) -> u32 {
        self.il.len() as u32
    }

    /// Adds an exception clause. Inner clauses must come before those that enclose them.
    pub fn clause(&mut self, clause: ExceptionClause<Label>) {
        self.clauses.push(clause);
    }

    /// Appends an instruction. One that CIL cannot express makes `finish` fail.
    pub fn emit(&mut self, op: Op<'_, Label>) {
        if !self.emit_exact(without_irrelevant_sign(op)) {
            self.error.get_or_insert_with(|| EncodeError::NoSuchInstruction(format!("{op:?}")));
        }
    }

    pub fn finish(&mut self) -> Result<Code, EncodeError> {
        let code = self.error.take().map_or_else(|| self.lay_out(), Err);
        self.il.clear();
        self.labels.clear();
        self.fixups.clear();
        self.clauses.clear();
        code
    }

    fn put(&mut self, opcode: Opcode, operand: &[u8]) {
        opcode.write(&mut self.il);
        self.il.extend_from_slice(operand);
    }

    fn put_targets(&mut self, opcode: Opcode, targets: impl ExactSizeIterator<Item = Label>) {
        let base = self.size() + 4 * targets.len() as u32;
        for target in targets {
            let short = opcode.short_branch();
            self.fixups.push(Fixup { position: self.size(), base, target, short });
            self.il.extend_from_slice(&[0; 4]);
        }
    }

    fn lay_out(&mut self) -> Result<Code, EncodeError> {
        let long_offset = |label: Label| match self.labels.get(label.0 as usize) {
            Some(&offset) if offset != UNBOUND => Ok(offset),
            _ => Err(EncodeError::UnboundLabel(label)),
        };
        let mut shortened_ends = Vec::new();
        for fixup in &mut self.fixups {
            let displacement = long_offset(fixup.target)?.wrapping_sub(fixup.base) as i32;
            fixup.short = fixup.short.filter(|_| i8::try_from(displacement).is_ok());
            shortened_ends.extend(fixup.short.map(|_| fixup.base));
        }
        let moved = |offset: u32| {
            offset
                - SHORT_BRANCH_SAVING * shortened_ends.partition_point(|&end| end <= offset) as u32
        };

        let mut il = Vec::with_capacity(self.il.len());
        let mut copied = 0;
        for fixup in &self.fixups {
            il.extend_from_slice(&self.il[copied..fixup.position as usize]);
            copied = fixup.position as usize + 4;
            let displacement = moved(long_offset(fixup.target)?).wrapping_sub(moved(fixup.base));
            if let Some(short) = fixup.short {
                il.pop();
                il.extend_from_slice(&[short as u8, displacement as u8]);
            } else {
                il.extend_from_slice(&displacement.to_le_bytes());
            }
        }
        il.extend_from_slice(&self.il[copied..]);
        let clauses =
            self.clauses.iter().map(|clause| clause.try_map(|l| long_offset(l).map(moved)));
        Ok(Code { il, clauses: clauses.collect::<Result<_, _>>()? })
    }
}

/// Maps variants that differ from a real instruction only in a sign that cannot matter onto it.
fn without_irrelevant_sign(op: Op<'_, Label>) -> Op<'_, Label> {
    fn signed(primitive: Primitive) -> Primitive {
        match primitive {
            UInt8 => Int8,
            UInt16 => Int16,
            UInt32 => Int32,
            UInt64 => Int64,
            NativeUInt => NativeInt,
            other => other,
        }
    }
    match op {
        Op::LoadIndirect(wide @ (UInt64 | NativeUInt)) => Op::LoadIndirect(signed(wide)),
        Op::LoadElement(wide @ (UInt64 | NativeUInt)) => Op::LoadElement(signed(wide)),
        Op::StoreIndirect(primitive) => Op::StoreIndirect(signed(primitive)),
        Op::StoreElement(primitive) => Op::StoreElement(signed(primitive)),
        Op::BranchIf { condition: condition @ (Equal | NotEqual), target, .. } => {
            Op::BranchIf { condition, unsigned: condition == NotEqual, target }
        }
        Op::Compare { condition: Equal, .. } => Op::Compare { condition: Equal, unsigned: false },
        other => other,
    }
}

#[rustfmt::skip]
macro_rules! operand_fits {
    ($x:ident Int8) => { i8::try_from($x).is_ok() };
    ($x:ident ShortArg) => { $x <= 0xFF };
    ($x:ident ShortLocal) => { $x <= 0xFF };
    ($x:ident ShortTarget) => { false };
    ($x:ident $other:ident) => { true };
}

#[rustfmt::skip]
macro_rules! write_operand {
    ($to:ident $opcode:path, $x:ident None) => { $to.put($opcode, &[]) };
    ($to:ident $opcode:path, $x:ident Int8) => { $to.put($opcode, &[$x as u8]) };
    ($to:ident $opcode:path, $x:ident ShortArg) => { $to.put($opcode, &[$x as u8]) };
    ($to:ident $opcode:path, $x:ident ShortLocal) => { $to.put($opcode, &[$x as u8]) };
    ($to:ident $opcode:path, $x:ident ShortTarget) => { write_operand!($to $opcode, $x Target) };
    ($to:ident $opcode:path, $x:ident Target) => {{
        $to.put($opcode, &[]);
        $to.put_targets($opcode, std::iter::once($x));
    }};
    ($to:ident $opcode:path, $x:ident Switch) => {{
        $to.put($opcode, &($x.len() as u32).to_le_bytes());
        $to.put_targets($opcode, $x.iter());
    }};
    ($to:ident $opcode:path, $x:ident $plain:ident) => { $to.put($opcode, &$x.to_le_bytes()) };
}

macro_rules! define_emit {
    ($x:ident; $($value:literal $opcode:ident $name:literal $operand:ident $flow:ident
        $pops:literal $pushes:literal [$($op:tt)*])*) => {
        impl Encoder {
            /// Writes the first row that matches; the table lists shorter forms first.
            fn emit_exact(&mut self, op: Op<'_, Label>) -> bool {
                match op {
                    $(Op::$($op)* if operand_fits!($x $operand) => {
                        write_operand!(self Opcode::$opcode, $x $operand)
                    })*
                    _ => return false,
                }
                true
            }
        }
    };
}

with_opcodes!(define_emit);
