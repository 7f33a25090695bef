//! Parses method headers and exception tables (ECMA-335 II.25.4).

use crate::bytes::Cursor;
use crate::flags::MethodImplFlags;
use crate::il::format::*;
use crate::{ClauseKind, ExceptionClause, MethodBody, Module, Result, Table, Token};

impl Module {
    /// The IL of a `MethodDef`, or `None` if it is abstract, native or supplied by the runtime.
    pub fn method_body(&self, method_def: Token) -> Result<Option<MethodBody<'_>>> {
        let [rva, impl_flags] = self.cells(Table::MethodDef, method_def)?;
        if rva == 0 || impl_flags as u16 & MethodImplFlags::CODE_TYPE_MASK.bits() != 0 {
            return Ok(None);
        }
        parse_body(Cursor::new(self.data_at(rva)?, "a method body")).map(Some)
    }
}

fn parse_body(mut at: Cursor<'_>) -> Result<MethodBody<'_>> {
    let available = at.rest.len();
    let flags = at.u8()?;
    match flags & FORMAT_MASK {
        TINY => {
            let il = at.take(usize::from(flags >> 2))?;
            return Ok(MethodBody { il, max_stack: TINY_MAX_STACK, ..MethodBody::default() });
        }
        FAT => {}
        _ => return Err(at.error("has an unknown header format")),
    }
    let header_words = usize::from(at.u8()? >> 4);
    let (max_stack, size, locals) = (at.u16()?, at.u32()?, Token(at.u32()?).non_nil());
    at.take(4 * header_words.saturating_sub(3))?;
    let il = at.take(size as usize)?;

    let mut clauses = Vec::new();
    let mut more = flags & MORE_SECTIONS != 0;
    while more {
        at.take(at.rest.len().wrapping_sub(available) % 4)?;
        let [kind, low, middle, high] = at.array()?;
        let is_fat = kind & SECTION_FAT != 0;
        let length = if is_fat { u32::from_le_bytes([low, middle, high, 0]) } else { low.into() };
        if kind & SECTION_CLAUSES != 0 {
            // Some compilers leave the section's own header out of its length; dividing suits both.
            let clause_size = if is_fat { FAT_CLAUSE_SIZE } else { SMALL_CLAUSE_SIZE };
            for _ in 0..length as usize / clause_size {
                clauses.push(parse_clause(&mut at, is_fat, size)?);
            }
        } else {
            at.take((length as usize).saturating_sub(4))?;
        }
        more = kind & SECTION_MORE != 0;
    }
    Ok(MethodBody { il, max_stack, locals, init_locals: flags & INIT_LOCALS != 0, clauses })
}

fn parse_clause(at: &mut Cursor<'_>, is_fat: bool, il_size: u32) -> Result<ExceptionClause> {
    let flags = if is_fat { at.u32()? } else { at.u16()?.into() };
    let mut range = || -> Result<(u32, u32)> {
        let (start, length) =
            if is_fat { (at.u32()?, at.u32()?) } else { (at.u16()?.into(), at.u8()?.into()) };
        Ok((start, start.saturating_add(length)))
    };
    let ((try_start, try_end), (handler_start, handler_end)) = (range()?, range()?);
    let extra = at.u32()?;
    let kind = match flags {
        CATCH => ClauseKind::Catch(Token(extra)),
        FILTER => ClauseKind::Filter(extra),
        FINALLY => ClauseKind::Finally,
        FAULT => ClauseKind::Fault,
        _ => return Err(at.error("has an unknown kind of exception clause")),
    };
    ExceptionClause { kind, try_start, try_end, handler_start, handler_end }.try_map(|offset| {
        if offset > il_size {
            return Err(
                at.error(&format!("has a clause that reaches IL_{offset:04x}, past its end"))
            );
        }
        Ok(offset)
    })
}
