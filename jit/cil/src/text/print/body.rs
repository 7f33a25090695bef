//! Prints method bodies, byte for byte: each instruction keeps its encoding, valid or not.

use super::handlers::{Brace, braces};
use super::{Printer, item};
use crate::il::{OperandKind, RawInstruction, raw_instructions};
use crate::model::Body;
use crate::{ClauseKind, ExceptionClause, Opcode, Result, Token};

/// The offsets that carry a label: each instruction's, and the end.
struct Labels(Vec<bool>);

impl Labels {
    fn new(il: &[u8]) -> Labels {
        let mut labelled = vec![false; il.len() + 1];
        raw_instructions(il).for_each(|instruction| labelled[instruction.offset] = true);
        labelled[il.len()] = true;
        Labels(labelled)
    }

    fn has(&self, offset: usize) -> bool {
        self.0.get(offset) == Some(&true)
    }

    fn end(&self) -> usize {
        self.0.len() - 1
    }
}

/// A little-endian operand of up to eight bytes, sign-extended.
fn signed(bytes: &[u8]) -> i64 {
    let sign = bytes.last().map_or(0, |&last| i64::from(last as i8) >> 7);
    bytes.iter().rev().fold(sign, |value, &byte| value << 8 | i64::from(byte))
}

impl Printer<'_> {
    pub(super) fn body(&mut self, body: &Body) -> Result<()> {
        let (il, clauses) = (&body.code.il, &body.code.clauses);
        let max_stack = self.assembly.max_stack(body);
        put!(self.line(".maxstack "), "{max_stack}");
        self.locals(body)?;

        let labels = Labels::new(il);
        let braces = braces(clauses)
            .filter(|all| all.iter().all(|&(offset, _)| labels.has(offset as usize)));
        let mut upcoming = braces.iter().flatten().peekable();
        let mut reaches_end = braces.is_none();
        for instruction in raw_instructions(il).map(Some).chain([None]) {
            let offset = instruction.map_or(il.len(), |it| it.offset);
            while let Some(&(_, brace)) = upcoming.next_if(|(at, _)| *at as usize == offset) {
                self.brace(brace, clauses)?;
            }
            let Some(instruction) = instruction else { break };
            put!(self.line("IL_"), "{offset:04x}: ");
            let before = self.out.len();
            if !self.instruction(instruction, &labels, &mut reaches_end) {
                self.check_size()?;
                self.out.truncate(before);
                il[offset..instruction.next()]
                    .iter()
                    .for_each(|byte| put!(self, ".emitbyte {byte:#04x} "));
            }
            self.trim().check_size()?;
        }
        if reaches_end {
            put!(self.line("IL_"), "{:04x}:", il.len());
        }
        if braces.is_none() {
            clauses.iter().try_for_each(|clause| self.flat_clause(clause, &labels))?;
        }
        Ok(())
    }

    fn locals(&mut self, body: &Body) -> Result<()> {
        if body.locals.is_empty() {
            if body.init_locals {
                self.line(".zeroinit");
            }
            return Ok(());
        }
        self.line(if body.init_locals { ".locals init (" } else { ".locals (" });
        for (slot, ty) in body.locals.iter().enumerate() {
            put!(self.line("    "), "[{slot}] ");
            self.suffixed(ty, if slot + 1 < body.locals.len() { "," } else { ")" })?;
        }
        Ok(())
    }

    fn brace(&mut self, brace: Brace, clauses: &[ExceptionClause]) -> Result<()> {
        match brace {
            Brace::OpenTry => self.line(".try").open(),
            Brace::OpenFilter => self.line("filter").open(),
            Brace::OpenHandler(index) => {
                if !matches!(clauses[index].kind, ClauseKind::Filter(_)) {
                    self.line("").clause_kind(clauses[index].kind)?;
                }
                self.open();
            }
            Brace::Close => self.close(),
        }
        Ok(())
    }

    fn clause_kind(&mut self, kind: ClauseKind) -> Result<()> {
        match kind {
            ClauseKind::Catch(class) => return self.put("catch ").type_token(class),
            ClauseKind::Filter(_) => self.put("filter"),
            ClauseKind::Finally => self.put("finally"),
            ClauseKind::Fault => self.put("fault"),
        };
        Ok(())
    }

    fn flat_clause(&mut self, clause: &ExceptionClause, labels: &Labels) -> Result<()> {
        let position = |offset: u32| match labels.has(offset as usize) {
            true => format!("IL_{offset:04x}"),
            false => offset.to_string(),
        };
        let range = |start, end| {
            // The grammar takes two labels or two numbers.
            if labels.has(start as usize) && labels.has(end as usize) {
                format!("{} to {}", position(start), position(end))
            } else {
                format!("{start} to {end}")
            }
        };
        self.line(".try ")
            .put(&range(clause.try_start, clause.try_end))
            .put(" ")
            .clause_kind(clause.kind)?;
        if let ClauseKind::Filter(start) = clause.kind {
            self.put(" ").put(&position(start));
        }
        self.put(" handler ").put(&range(clause.handler_start, clause.handler_end));
        Ok(())
    }

    /// Prints an instruction, or fails if it has no text. Notes any use of the label at the end.
    fn instruction(
        &mut self,
        instruction: RawInstruction<'_>,
        labels: &Labels,
        reaches_end: &mut bool,
    ) -> bool {
        let Some(opcode) = instruction.opcode else { return false };
        let (operand, value) = (instruction.operand, signed(instruction.operand));
        let mut target = |displacement: i64| {
            let offset = instruction.next().wrapping_add_signed(displacement as isize);
            *reaches_end |= offset == labels.end();
            if labels.has(offset) { format!("IL_{offset:04x}") } else { displacement.to_string() }
        };
        self.put(opcode.name()).put(" ");
        match opcode.operand() {
            OperandKind::None => {}
            OperandKind::Int8 | OperandKind::Int32 | OperandKind::Int64 => put!(self, "{value}"),
            OperandKind::UInt8 | OperandKind::ShortArg | OperandKind::ShortLocal => {
                put!(self, "{}", value as u8)
            }
            OperandKind::Arg | OperandKind::Local => put!(self, "{}", value as u16),
            OperandKind::Float32 => self.float32(f32::from_bits(value as u32)),
            OperandKind::Float64 => self.float64(f64::from_bits(value as u64)),
            OperandKind::ShortTarget | OperandKind::Target => self.out += &target(value),
            OperandKind::Switch => {
                let targets: Vec<_> =
                    operand.chunks(4).skip(1).map(|it| target(signed(it))).collect();
                put!(self, "({})", targets.join(", "));
            }
            _ => return self.token_operand(opcode, Token(value as u32)).is_ok(),
        }
        true
    }

    fn token_operand(&mut self, opcode: Opcode, token: Token) -> Result<()> {
        match opcode.operand() {
            OperandKind::Method => self.method_token(token),
            OperandKind::Field => self.field_token(token),
            OperandKind::Type => self.type_token(token),
            OperandKind::String => {
                item(&self.assembly.strings, token).map(|units| self.string(units))
            }
            OperandKind::Signature => {
                let signature = item(&self.assembly.call_sites, token)?;
                self.result(signature)?;
                self.put(" ").params(signature)
            }
            _ => self.any_token(token),
        }
    }
}
