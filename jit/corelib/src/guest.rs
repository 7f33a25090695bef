//! What the library's Rust half needs from an engine.
//!
//! Native methods are leaves: they never run managed code, and the engine must not move objects
//! while one runs, so they may allocate freely and hold plain addresses.

use tatsu_types::{FieldId, LoadError, MethodId, TypeId};

use crate::{Fault, Outcome, State};

/// Why an operation gave no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The engine should throw [`Library::fault`](crate::Library::fault) of this.
    Raise(Fault),
    End(Box<Outcome>),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Raise(fault)
    }
}

impl From<Outcome> for Stop {
    fn from(outcome: Outcome) -> Stop {
        Stop::End(Box::new(outcome))
    }
}

impl From<LoadError> for Stop {
    fn from(error: LoadError) -> Stop {
        Outcome::from(error).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// A running program. An access near address zero gives [`Fault::NullReference`].
pub trait Guest {
    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<(), Stop>;

    /// Writes data that holds no reference but null.
    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Stop>;

    /// Stores a reference in a field of a heap object.
    fn write_reference(&mut self, address: u64, object: u64) -> Result<(), Stop>;

    /// Copies bytes that may overlap and may hold references.
    fn copy(&mut self, destination: u64, source: u64, size: u64) -> Result<(), Stop>;

    /// A zeroed object, or box, with its type handle stored. An array of any rank or a string
    /// also has `length` stored, and room for that many elements; other types ignore it.
    fn allocate(&mut self, ty: TypeId, length: u32) -> Result<u64, Stop>;

    /// The pointer with which objects of the type begin, and that `ldtoken` gives.
    fn type_handle(&mut self, ty: TypeId) -> Result<u64, Stop>;

    fn type_from_handle(&mut self, handle: u64) -> Result<TypeId, Stop>;

    /// The field that `ldtoken` gave this handle for.
    fn field_from_handle(&mut self, handle: u64) -> Result<FieldId, Stop>;

    /// What `ldsflda` gives for a field that has initial data.
    fn field_data_address(&mut self, field: FieldId) -> Result<u64, Stop>;

    /// What `ldvirtftn` gives: code that takes an object as `this`, even for a struct's method.
    fn method_address(&mut self, method: MethodId) -> Result<u64, Stop>;

    /// The method that `ldftn` gave this address for, if the engine can tell.
    fn method_at(&self, address: u64) -> Option<MethodId>;

    /// Zeroed memory outside the heap, which lasts until the run ends.
    fn allocate_unmanaged(&mut self, size: u64) -> Result<u64, Stop>;

    fn state(&mut self) -> &mut State;

    /// Puts the thread-static fields aside and zeroes them, for a thread that runs within this one.
    fn enter_thread(&mut self) -> Result<(), Stop>;

    /// Undoes the last [`Guest::enter_thread`].
    fn leave_thread(&mut self) -> Result<(), Stop>;

    /// Numbers objects 1, 2, 3... in the order in which they are first asked about. Hash codes
    /// come from this, so they are the same on every engine.
    fn identity(&mut self, object: u64) -> u32;

    /// Asks for a collection once the native method has returned.
    fn request_collection(&mut self);

    /// Takes UTF-8 text.
    fn output(&mut self, stream: Stream, text: &[u8]);
}
