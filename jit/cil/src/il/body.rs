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
