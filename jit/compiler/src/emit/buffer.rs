//! The bytes of a method while its labels are still unknown.
//!
//! A reference to a label takes the room of its shortest form. At the end, those that do not
//! reach grow until all do, and the code is copied once with the gaps opened. The forms are
//! data, so the buffer knows no instruction set.

use std::ops::{Range, RangeInclusive};

use crate::host::Symbol;
use crate::lir::Block;
use crate::output::{CODE_ALIGNMENT, Relocation, RelocationKind};

/// A place in the code or the data, which may be used before it is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(u32);

impl Label {
    /// The driver makes the labels of the blocks first.
    pub(super) fn of_block(block: Block) -> Label {
        Label(block.as_u32())
    }
}

/// One way to encode a reference to a label.
pub struct LabelForm {
    pub size: u8,
    /// The distances from the start of the form to the label that it can encode.
    pub reach: RangeInclusive<i32>,
    /// Fills `out`, which is `size` bytes at offset `at` of the method.
    pub encode: fn(operand: u32, at: u32, distance: i32, out: &mut [u8]),
}

/// Even the longest form of a branch does not reach its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the method's code is larger than a branch can span")]
pub struct BranchTooFar;

#[derive(Clone, Copy)]
enum Binding {
    Unbound,
    /// An offset before growth, with the number of label uses before it.
    Code {
        offset: u32,
        uses_before: u32,
    },
    Data {
        offset: u32,
    },
}

struct LabelUse {
    /// The offset before any use has grown.
    offset: u32,
    label: Label,
    operand: u32,
    forms: &'static [LabelForm],
    form: u8,
}

impl LabelUse {
    fn form(&self) -> &'static LabelForm {
        &self.forms[usize::from(self.form)]
    }

    /// Where it ends before any use has grown.
    fn end(&self) -> u32 {
        self.offset + u32::from(self.forms[0].size)
    }

    fn growth(&self) -> u32 {
        u32::from(self.form().size - self.forms[0].size)
    }
}

/// Four bytes of data that hold `label - base`.
struct TableEntry {
    offset: u32,
    label: Label,
    base: Label,
}

/// Each round of growth can push another use out of reach. After this many, the uses that are
/// left take their longest form, which bounds the time.
const MAX_RELAXATION_ROUNDS: u32 = 16;

/// The bytes that [`CodeBuffer::put_with`] may write to, which lets it store whole words.
pub const ROOM: usize = 32;

/// How many bytes of room are made at once.
const GROWTH: usize = 1024;

#[derive(Default)]
pub struct CodeBuffer {
    /// The first `length` bytes count. It only grows, so appending has nothing to clear.
    code: Vec<u8>,
    length: usize,
    data: Vec<u8>,
    data_alignment: u32,
    labels: Vec<Binding>,
    uses: Vec<LabelUse>,
    table_entries: Vec<TableEntry>,
    relocations: Vec<Relocation>,
    /// Entry `i` is the total growth of the first `i` uses. Empty until the code is finished.
    growth: Vec<u32>,
    /// The end of each use that grew, with the total growth up to there.
    steps: Vec<(u32, u32)>,
    instructions: u32,
}

/// The result of [`CodeBuffer::finish`].
pub struct FinishedCode {
    /// The instructions, and then the data.
    pub bytes: Vec<u8>,
    pub code_size: u32,
    pub relocations: Vec<Relocation>,
}

impl CodeBuffer {
    pub fn clear(&mut self) {
        self.length = 0;
        self.data.clear();
        self.data_alignment = 1;
        self.labels.clear();
        self.uses.clear();
        self.table_entries.clear();
        self.relocations.clear();
        self.growth.clear();
        self.instructions = 0;
    }

    /// The offset of the next byte, until [`CodeBuffer::final_offset`] corrects it.
    #[inline]
    pub fn offset(&self) -> u32 {
        self.length as u32
    }

    /// How many instructions have been appended, at most.
    #[inline]
    pub fn instructions(&self) -> u32 {
        self.instructions
    }

    /// Appends one machine instruction. The collector is told that nothing happens within it.
    #[inline]
    pub fn put(&mut self, instruction: &[u8]) {
        self.room(instruction.len()).copy_from_slice(instruction);
        self.length += instruction.len();
        self.instructions += 1;
    }

    /// Appends one machine instruction, which `write` puts in place and gives the length of.
    #[inline(always)]
    pub fn put_with(&mut self, write: impl FnOnce(&mut [u8; ROOM]) -> usize) {
        self.length += write(self.room(ROOM).try_into().expect("the room has that size"));
        self.instructions += 1;
    }

    /// The next `size` bytes, which may hold anything.
    #[inline(always)]
    fn room(&mut self, size: usize) -> &mut [u8] {
        let room = self.length..self.length + size;
        if room.end > self.code.len() {
            self.grow(room.end);
        }
        &mut self.code[room]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.code.resize(length.next_multiple_of(GROWTH), 0);
    }

    /// Notes a reference to a symbol, `distance` bytes from the start of the next instruction.
    #[inline]
    pub fn relocate(&mut self, distance: i32, kind: RelocationKind, symbol: Symbol, addend: i32) {
        let offset = self.offset().wrapping_add_signed(distance);
        self.relocations.push(Relocation { offset, kind, symbol, addend });
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(Binding::Unbound);
        Label(self.labels.len() as u32 - 1)
    }

    /// Makes `label` stand for the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] =
            Binding::Code { offset: self.offset(), uses_before: self.uses.len() as u32 };
    }

    /// Makes `label` stand for the same place as `bound`, which is bound already.
    pub(super) fn alias(&mut self, label: Label, bound: Label) {
        self.labels[label.0 as usize] = self.labels[bound.0 as usize];
    }

    /// Appends the first of `forms`, in order of size, that reaches `label`. The form's
    /// `encode` gets `operand`, which may hold a condition or a register.
    pub fn label_use(&mut self, label: Label, forms: &'static [LabelForm], operand: u32) {
        self.uses.push(LabelUse { offset: self.offset(), label, operand, forms, form: 0 });
        self.room(forms[0].size.into());
        self.length += usize::from(forms[0].size);
        // A far form may be several instructions.
        self.instructions += 2;
    }

    /// Puts a constant after the code, aligned to its size, which is a power of two up to 16.
    pub fn constant(&mut self, bytes: &[u8]) -> Label {
        let label = self.data_label(bytes.len() as u32);
        self.data.extend_from_slice(bytes);
        label
    }

    /// Makes a label for the next data, after padding to `alignment`.
    pub fn data_label(&mut self, alignment: u32) -> Label {
        debug_assert!(alignment.is_power_of_two() && alignment <= CODE_ALIGNMENT);
        self.data_alignment = self.data_alignment.max(alignment);
        self.data.resize(self.data.len().next_multiple_of(alignment as usize), 0);
        self.labels.push(Binding::Data { offset: self.data.len() as u32 });
        Label(self.labels.len() as u32 - 1)
    }

    /// Appends `label - base` to the data, as four bytes.
    pub fn table_entry(&mut self, label: Label, base: Label) {
        self.table_entries.push(TableEntry { offset: self.data.len() as u32, label, base });
        self.data.extend_from_slice(&[0; 4]);
    }

    /// Rules out the shortest forms of each label use, a random number of them.
    pub(super) fn lengthen_uses(&mut self, seed: u64) {
        let mut chance = fastrand::Rng::with_seed(seed);
        for label_use in &mut self.uses {
            label_use.form = chance.u8(..label_use.forms.len() as u8);
        }
    }

    /// Chooses the form of every label use and assembles the method.
    pub fn finish(&mut self) -> Result<FinishedCode, BranchTooFar> {
        self.relax()?;
        self.steps.clear();
        let totals = self.uses.iter().zip(&self.growth[1..]);
        let grown = totals.filter(|(label_use, _)| label_use.form > 0);
        self.steps.extend(grown.map(|(label_use, &total)| (label_use.end(), total)));
        let (code_size, data_start) = (self.code_size(), self.data_start());
        let mut bytes = Vec::with_capacity(data_start as usize + self.data.len());
        let mut copied = 0;
        for label_use in &self.uses {
            bytes.extend_from_slice(&self.code[copied..label_use.offset as usize]);
            copied = label_use.end() as usize;
            let (at, form) = (bytes.len(), label_use.form());
            bytes.resize(at + usize::from(form.size), 0);
            let distance = self.label_offset(label_use.label) as i32 - at as i32;
            (form.encode)(label_use.operand, at as u32, distance, &mut bytes[at..]);
        }
        bytes.extend_from_slice(&self.code[copied..self.length]);
        bytes.resize(data_start as usize, 0);
        bytes.extend_from_slice(&self.data);
        for entry in &self.table_entries {
            let distance =
                self.label_offset(entry.label).wrapping_sub(self.label_offset(entry.base));
            bytes[(data_start + entry.offset) as usize..][..4]
                .copy_from_slice(&distance.to_le_bytes());
        }
        let mut relocations = self.relocations.clone();
        self.correct_ascending(relocations.iter_mut().map(|relocation| &mut relocation.offset));
        Ok(FinishedCode { bytes, code_size, relocations })
    }

    /// Where the byte that was at `offset` is in the finished code. A use grows at its end.
    pub fn final_offset(&self, offset: u32) -> u32 {
        let passed = &self.steps[..self.steps.partition_point(|&(end, _)| end <= offset)];
        offset + passed.last().map_or(0, |&(_, total)| total)
    }

    pub fn final_range(&self, range: &Range<u32>) -> Range<u32> {
        self.final_offset(range.start)..self.final_offset(range.end)
    }

    /// Applies [`CodeBuffer::final_offset`] to ascending offsets, in one sweep.
    pub fn correct_ascending<'a>(&self, offsets: impl IntoIterator<Item = &'a mut u32>) {
        if self.steps.is_empty() {
            return;
        }
        let mut steps = self.steps.iter();
        let (mut growth, mut next) = (0, steps.next());
        for offset in offsets {
            while let Some(&(_, total)) = next.filter(|&&(end, _)| end <= *offset) {
                (growth, next) = (total, steps.next());
            }
            *offset += growth;
        }
    }

    fn relax(&mut self) -> Result<(), BranchTooFar> {
        self.growth.clear();
        self.growth.resize(self.uses.len() + 1, 0);
        for round in 0.. {
            for (index, label_use) in self.uses.iter_mut().enumerate() {
                if round == MAX_RELAXATION_ROUNDS {
                    label_use.form = label_use.forms.len() as u8 - 1;
                }
                self.growth[index + 1] = self.growth[index] + label_use.growth();
            }
            let mut grew = false;
            for index in 0..self.uses.len() {
                let LabelUse { offset, label, .. } = self.uses[index];
                let distance =
                    self.label_offset(label) as i32 - (offset + self.growth[index]) as i32;
                let label_use = &mut self.uses[index];
                while !label_use.form().reach.contains(&distance) {
                    label_use.form += 1;
                    if usize::from(label_use.form) == label_use.forms.len() {
                        return Err(BranchTooFar);
                    }
                    grew = true;
                }
            }
            if !grew {
                break;
            }
        }
        Ok(())
    }

    fn code_size(&self) -> u32 {
        self.offset() + self.growth[self.uses.len()]
    }

    fn data_start(&self) -> u32 {
        self.code_size().next_multiple_of(self.data_alignment.max(1))
    }

    fn label_offset(&self, label: Label) -> u32 {
        match self.labels[label.0 as usize] {
            Binding::Code { offset, uses_before } => offset + self.growth[uses_before as usize],
            Binding::Data { offset } => self.data_start() + offset,
            Binding::Unbound => panic!("{label:?} is used but never bound"),
        }
    }
}
