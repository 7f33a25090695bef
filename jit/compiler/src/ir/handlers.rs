//! Exception clauses, and where a block stands among them.

use cranelift_entity::entity_impl;

use super::Block;
use crate::host::Symbol;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Clause(u32);
entity_impl!(Clause, "clause");

/// A piece of a method that the runtime enters as if it were a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Funclet {
    /// The main body.
    #[default]
    Body,
    Filter(Clause),
    Handler(Clause),
}

/// Where a block stands among the clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    pub funclet: Funclet,
    /// The first clause that sees an exception from the block. In a handler it may be a clause
    /// outside the funclet. In a filter it never is, because exceptions do not leave a filter.
    pub protected_by: Option<Clause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerKind {
    /// Catches the type whose type pointer is the symbol's address. A catch of a type that
    /// needs a runtime lookup is imported as a filter.
    Catch(Symbol),
    /// Catches what the funclet that starts at this block accepts.
    Filter(Block),
    Finally,
    Fault,
}

#[derive(Clone, Copy, Debug)]
pub struct ClauseData {
    pub kind: HandlerKind,
    /// The entry of the handler's funclet. The entry of a filter, and of a handler that catches,
    /// has one parameter, the exception.
    pub handler: Block,
    /// The funclet that holds the try block, and the clause that sees an exception which this
    /// one lets pass: the next on the same try block, or else one further out. That clause
    /// always has a higher number.
    pub outer: Region,
}
