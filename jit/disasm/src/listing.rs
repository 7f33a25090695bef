//! Puts a method's instructions, labels, comments and data in order.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use tatsu_compiler::output::CompiledMethod;

use crate::decode::{self, Instruction};
use crate::notes::{self, Rank};
use crate::{Annotations, SymbolNames};

/// The mnemonic is padded to this many columns.
const MNEMONIC_WIDTH: usize = 8;

/// A method as lines of assembly. It prints with a newline after each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub lines: Vec<Line>,
    shows_offsets: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub kind: LineKind,
    pub offset: u32,
    /// The bytes of an instruction or of data; zero for other lines.
    pub size: u32,
    /// Without indentation, and the same at any offset.
    pub text: String,
    /// Where the text defines a label, or first mentions one.
    pub label: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineKind {
    /// The start of a funclet, or a fact about the whole method.
    Heading,
    Comment,
    Label,
    Instruction,
    Data,
}

impl Line {
    /// The first word of an instruction.
    pub fn mnemonic(&self) -> Option<&str> {
        self.text.split(' ').next().filter(|_| self.kind == LineKind::Instruction)
    }

    fn new(kind: LineKind, offset: u32, size: u32, text: String) -> Line {
        Line { kind, offset, size, text, label: None }
    }

    /// Notes that the operands have a label's name at `position`.
    fn mentioning(self, name: &str, mnemonic: &str, position: usize) -> Line {
        let start = mnemonic.len().max(MNEMONIC_WIDTH) + 1 + position;
        Line { label: Some(start..start + name.len()), ..self }
    }

    fn with_operands(
        kind: LineKind,
        offset: u32,
        size: u32,
        mnemonic: &str,
        operands: &str,
    ) -> Line {
        let mut text = format!("{mnemonic:MNEMONIC_WIDTH$} {operands}");
        text.truncate(text.trim_end().len());
        Line::new(kind, offset, size, text)
    }
}

/// The line with its indentation.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_flush = matches!(self.kind, LineKind::Heading | LineKind::Label);
        write!(f, "{}{}", if is_flush { "" } else { "    " }, self.text)
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| match (self.shows_offsets, line.size) {
            (false, _) => writeln!(f, "{line}"),
            (true, 0) => writeln!(f, "      {line}"),
            (true, _) => writeln!(f, "{:04x}  {line}", line.offset),
        })
    }
}

impl Listing {
    /// Disassembles a method that has not been linked.
    pub fn new(method: &CompiledMethod, names: SymbolNames, show: Annotations) -> Listing {
        let code = &method.code[..method.code_size as usize];
        let instructions = decode::method(method.target.isa(), code, &method.relocations, names);
        let data = data_items(method, &instructions);
        let labels = name_labels(&instructions, &data);

        let mut lines = Vec::with_capacity(instructions.len() + labels.len());
        let mut notes = notes::collect(method, names, show).into_iter().peekable();
        let mut push_notes = |lines: &mut Vec<Line>, last: (u32, Rank)| {
            while let Some(note) = notes.next_if(|note| (note.offset, note.rank) <= last) {
                let kind =
                    if note.rank == Rank::Heading { LineKind::Heading } else { LineKind::Comment };
                lines.push(Line::new(kind, note.offset, 0, format!("; {}", note.text)));
            }
        };
        let label_line = |offset| {
            let name: &String = labels.get(&offset)?;
            let line = Line::new(LineKind::Label, offset, 0, format!("{name}:"));
            Some(Line { label: Some(0..name.len()), ..line })
        };
        for Instruction { offset, size, mnemonic, mut operands, label } in instructions {
            push_notes(&mut lines, (offset, Rank::Heading));
            lines.extend(label_line(offset));
            push_notes(&mut lines, (offset, Rank::Opening));
            if let Some(label) = label {
                operands.insert_str(label.position, &labels[&label.target]);
            }
            let line =
                Line::with_operands(LineKind::Instruction, offset, size, &mnemonic, &operands);
            lines.push(match label {
                Some(label) => line.mentioning(&labels[&label.target], &mnemonic, label.position),
                None => line,
            });
        }
        push_notes(&mut lines, (method.code_size, Rank::Closing));
        for (&offset, item) in &data {
            lines.extend(label_line(offset));
            item.push_lines(offset, &labels, &mut lines);
        }
        Listing { lines, shows_offsets: show.offsets }
    }
}

enum DataItem<'a> {
    Constant(&'a [u8]),
    /// The offset that each entry leads to.
    JumpTable(Vec<u32>),
}

impl DataItem<'_> {
    fn push_lines(&self, start: u32, labels: &BTreeMap<u32, String>, lines: &mut Vec<Line>) {
        let mut offset = start;
        let mut push = |size, operands: String, label: Option<&str>| {
            let directive = if size == 4 { ".long" } else { ".quad" };
            let line = Line::with_operands(LineKind::Data, offset, size, directive, &operands);
            lines.push(match label {
                Some(name) => line.mentioning(name, directive, 0),
                None => line,
            });
            offset += size;
        };
        match *self {
            DataItem::Constant(&[a, b, c, d]) => {
                let bits = u32::from_le_bytes([a, b, c, d]);
                push(4, format!("{bits:#010x} ; {:?}", f32::from_bits(bits)), None);
            }
            DataItem::Constant(bytes) => {
                for bits in bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes) {
                    push(8, format!("{bits:#018x} ; {:?}", f64::from_bits(bits)), None);
                }
            }
            DataItem::JumpTable(ref targets) => {
                for target in targets {
                    push(
                        4,
                        format!("{} - {}", labels[target], labels[&start]),
                        Some(&labels[target]),
                    );
                }
            }
        }
    }
}

/// Divides the data by how the code uses it: what is read is a constant, and what only has its
/// address taken is a jump table.
fn data_items<'a>(method: &'a CompiledMethod, code: &[Instruction]) -> BTreeMap<u32, DataItem<'a>> {
    let data = method.code_size..method.code.len() as u32;
    let references = code.iter().filter_map(|instruction| instruction.label);
    let starts: BTreeMap<u32, u32> = references
        .filter(|reference| data.contains(&reference.target))
        .map(|reference| (reference.target, reference.read_size))
        .collect();
    let ends = starts.keys().copied().skip(1).chain([data.end]);
    let items = starts.iter().zip(ends).map(|((&start, &read_size), end)| {
        let bytes = &method.code[start as usize..end as usize];
        if read_size > 0 {
            return (start, DataItem::Constant(&bytes[..bytes.len().min(read_size as usize)]));
        }
        // No entry is zero, so zeros are padding.
        let entries = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let targets =
            entries.take_while(|&entry| entry != 0).map(|entry| start.wrapping_add(entry));
        (start, DataItem::JumpTable(targets.collect()))
    });
    items.collect()
}

/// Numbers the places that are referred to, in order: `L1` on in the code, `D1` on in the data.
fn name_labels(code: &[Instruction], data: &BTreeMap<u32, DataItem>) -> BTreeMap<u32, String> {
    let mut targets: Vec<u32> = code.iter().filter_map(|inst| Some(inst.label?.target)).collect();
    for item in data.values() {
        if let DataItem::JumpTable(entries) = item {
            targets.extend(entries);
        }
    }
    targets.retain(|target| !data.contains_key(target));
    targets.sort_unstable();
    targets.dedup();
    let in_code = targets.iter().zip(1..).map(|(&offset, n)| (offset, format!("L{n}")));
    let in_data = data.keys().zip(1..).map(|(&offset, n)| (offset, format!("D{n}")));
    in_code.chain(in_data).collect()
}
