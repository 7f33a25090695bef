//! A method's code with its header and exception clauses.

use crate::Token;

/// `Offset` is an IL offset, or a label while encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClauseKind<Offset = u32> {
    Catch(Token),
    /// The filter's code runs from this offset to the start of the handler.
    Filter(Offset),
    Finally,
    Fault,
}

/// A protected range and its handler. Ends are exclusive, and inner clauses come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExceptionClause<Offset = u32> {
    pub kind: ClauseKind<Offset>,
    pub try_start: Offset,
    pub try_end: Offset,
    pub handler_start: Offset,
    pub handler_end: Offset,
}

impl<Offset> ExceptionClause<Offset> {
    /// The same clause with each position converted.
    pub fn try_map<T, E>(
        self,
        mut convert: impl FnMut(Offset) -> Result<T, E>,
    ) -> Result<ExceptionClause<T>, E> {
        Ok(ExceptionClause {
            kind: match self.kind {
                ClauseKind::Catch(class) => ClauseKind::Catch(class),
                ClauseKind::Filter(start) => ClauseKind::Filter(convert(start)?),
                ClauseKind::Finally => ClauseKind::Finally,
                ClauseKind::Fault => ClauseKind::Fault,
            },
            try_start: convert(self.try_start)?,
            try_end: convert(self.try_end)?,
            handler_start: convert(self.handler_start)?,
            handler_end: convert(self.handler_end)?,
        })
    }
}

/// A body as it lies in an assembly. The reader checks only that clauses lie within `il`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodBody<'a> {
    pub il: &'a [u8],
    pub max_stack: u16,
    /// The `StandAloneSig` row that lists the locals.
    pub locals: Option<Token>,
    pub init_locals: bool,
    pub clauses: Vec<ExceptionClause>,
}

/// The bits of method headers and their extra sections (ECMA-335 II.25.4).
pub(crate) mod format {
    pub const FORMAT_MASK: u8 = 3;
    pub const TINY: u8 = 2;
    pub const FAT: u8 = 3;
    pub const MORE_SECTIONS: u8 = 0x08;
    pub const INIT_LOCALS: u8 = 0x10;
    pub const TINY_MAX_STACK: u16 = 8;

    pub const SECTION_CLAUSES: u8 = 0x01;
    pub const SECTION_FAT: u8 = 0x40;
    pub const SECTION_MORE: u8 = 0x80;
    pub const SMALL_CLAUSE_SIZE: usize = 12;
    pub const FAT_CLAUSE_SIZE: usize = 24;

    pub const CATCH: u32 = 0;
    pub const FILTER: u32 = 1;
    pub const FINALLY: u32 = 2;
    pub const FAULT: u32 = 4;
}
