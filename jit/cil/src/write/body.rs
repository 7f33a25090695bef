//! Writes method headers, IL and exception tables (ECMA-335 II.25.4).

use super::Writer;
use crate::bytes::align;
use crate::il::copy_with_tokens;
use crate::il::format::*;
use crate::model::Body;
use crate::sig::{Signature, Type};
use crate::{ClauseKind, Error, ExceptionClause, Result, Table, Token};

const MAX_TINY_SIZE: usize = 63;
const FAT_HEADER_WORDS: u8 = 3;

impl Writer<'_> {
    /// Gives the body's RVA.
    pub(super) fn body(&mut self, body: &Body) -> Result<u32> {
        let (il, clauses) = (&body.code.il, &body.code.clauses);
        let max_stack = self.assembly.max_stack(body);
        let locals = self.locals(&body.locals)?;
        let is_tiny = il.len() <= MAX_TINY_SIZE
            && max_stack <= TINY_MAX_STACK
            && locals.is_nil()
            && !body.init_locals
            && clauses.is_empty();

        align(&mut self.code.bytes, if is_tiny { 1 } else { 4 });
        let rva = self.code.next_rva();
        let out = &mut self.code.bytes;
        if is_tiny {
            out.push((il.len() as u8) << 2 | TINY);
        } else {
            let init_locals = if body.init_locals { INIT_LOCALS } else { 0 };
            let more_sections = if clauses.is_empty() { 0 } else { MORE_SECTIONS };
            out.extend([FAT | init_locals | more_sections, FAT_HEADER_WORDS << 4]);
            out.extend(max_stack.to_le_bytes());
            out.extend((il.len() as u32).to_le_bytes());
            out.extend(locals.to_le_bytes());
        }
        copy_with_tokens(il, out, |token| match self.assembly.strings.get(token) {
            Some(text) => self.heaps.user_string(token, text),
            None if self.tokens.exists(token) => self.tokens.get(token),
            None => Ok(token),
        })?;
        if !clauses.is_empty() {
            self.clauses(clauses)?;
        }
        Ok(rva)
    }

    fn locals(&mut self, locals: &[Type]) -> Result<Token> {
        if locals.is_empty() {
            return Ok(Token::NIL);
        }
        let blob = self.signature(Signature::Locals(locals))?;
        Ok(*self.local_signatures.entry(blob).or_insert_with(|| {
            let row = self.tokens.reserve(Table::StandAloneSig);
            self.tables.set(row, [blob]);
            row
        }))
    }

    fn clauses(&mut self, clauses: &[ExceptionClause]) -> Result<()> {
        let length = 4 + FAT_CLAUSE_SIZE * clauses.len();
        if length >= 1 << 24 {
            return Err(Error::new("too many exception clauses"));
        }
        let out = &mut self.code.bytes;
        align(out, 4);
        out.extend(((length as u32) << 8 | u32::from(SECTION_CLAUSES | SECTION_FAT)).to_le_bytes());
        for clause in clauses {
            let (flags, extra) = match clause.kind {
                ClauseKind::Catch(class) => (CATCH, self.tokens.get(class)?.0),
                ClauseKind::Filter(start) => (FILTER, start),
                ClauseKind::Finally => (FINALLY, 0),
                ClauseKind::Fault => (FAULT, 0),
            };
            let try_length = clause.try_end.wrapping_sub(clause.try_start);
            let handler_length = clause.handler_end.wrapping_sub(clause.handler_start);
            let words =
                [flags, clause.try_start, try_length, clause.handler_start, handler_length, extra];
            out.extend(words.map(u32::to_le_bytes).as_flattened());
        }
        Ok(())
    }
}
