//! The exceptions that engines raise. They are built without running managed code.

use tatsu_types::{LoadError, LoadErrorKind, TypeId, WellKnown};

use crate::{Library, Outcome, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    AmbiguousImplementation,
    ArrayTypeMismatch,
    DivideByZero,
    EntryPointNotFound,
    IndexOutOfRange,
    InvalidCast,
    MissingField,
    NullDelegateTarget,
    NullReference,
    OutOfMemory,
    /// Also what `ckfinite` throws.
    Overflow,
    /// What .NET outside Windows throws on entering a method that has or calls a vararg signature.
    Varargs,
}

impl Fault {
    /// What an instruction throws when it finds no single method to run, or no field to use.
    /// `None` for an error that is not of that kind.
    pub fn of_load_error(error: &LoadError) -> Option<Fault> {
        match error.kind() {
            LoadErrorKind::NotImplemented { .. } => Some(Fault::EntryPointNotFound),
            LoadErrorKind::Ambiguous { .. } => Some(Fault::AmbiguousImplementation),
            LoadErrorKind::Constant(_) => Some(Fault::MissingField),
            _ => None,
        }
    }

    fn class(self) -> WellKnown {
        match self {
            Fault::AmbiguousImplementation => WellKnown::AmbiguousImplementationException,
            Fault::ArrayTypeMismatch => WellKnown::ArrayTypeMismatchException,
            Fault::DivideByZero => WellKnown::DivideByZeroException,
            Fault::EntryPointNotFound => WellKnown::EntryPointNotFoundException,
            Fault::IndexOutOfRange => WellKnown::IndexOutOfRangeException,
            Fault::InvalidCast => WellKnown::InvalidCastException,
            Fault::MissingField => WellKnown::MissingFieldException,
            Fault::NullDelegateTarget => WellKnown::ArgumentException,
            Fault::NullReference => WellKnown::NullReferenceException,
            Fault::OutOfMemory => WellKnown::OutOfMemoryException,
            Fault::Overflow => WellKnown::OverflowException,
            Fault::Varargs => WellKnown::InvalidProgramException,
        }
    }
}

/// Why a method cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    InvalidIl,
    /// It uses a type or member whose metadata is invalid.
    InvalidType,
}

impl Library<'_> {
    /// A new exception for a fault.
    pub fn fault(&mut self, fault: Fault) -> Result<u64, Stop> {
        let exception = self.guest.allocate(self.types.well_known(fault.class()), 0)?;
        let message = match fault {
            Fault::NullDelegateTarget => "Delegate to an instance method cannot have null 'this'.",
            Fault::Varargs => "Vararg calling convention not supported.",
            _ => return Ok(exception),
        };
        self.store_text(exception, "_message", message).and(Ok(exception))
    }

    /// A new exception for a call of a method that cannot be run, which .NET lets the caller catch.
    /// If nothing does, [`Library::unhandled`] gives `Outcome::Invalid(reason)`.
    pub fn refusal(&mut self, refusal: Refusal, reason: &str) -> Result<u64, Stop> {
        let class = match refusal {
            Refusal::InvalidIl => WellKnown::InvalidProgramException,
            Refusal::InvalidType => WellKnown::TypeLoadException,
        };
        let exception = self.guest.allocate(self.types.well_known(class), 0)?;
        self.store_text(exception, "_refusal", reason)?;
        Ok(exception)
    }

    /// A new `InvalidCastException` whose message names both types.
    pub fn invalid_cast(&mut self, from: TypeId, to: TypeId) -> Result<u64, Stop> {
        let exception = self.fault(Fault::InvalidCast)?;
        self.store_handle(exception, "_from", from)?;
        self.store_handle(exception, "_to", to)?;
        Ok(exception)
    }

    /// A new `TypeInitializationException`, for a static constructor that threw `inner`.
    pub fn initializer_failure(&mut self, ty: TypeId, inner: u64) -> Result<u64, Stop> {
        let class = self.types.well_known(WellKnown::TypeInitializationException);
        let exception = self.guest.allocate(class, 0)?;
        self.store_handle(exception, "_type", ty)?;
        if let Some(field) = self.exception_field(exception, "_innerException")?
            && self.is_exception(inner)?
        {
            self.guest.write_reference(field, inner)?;
        }
        Ok(exception)
    }

    /// How a run ends when nothing catches this object.
    pub fn unhandled(&mut self, exception: u64) -> Outcome {
        self.describe(exception).unwrap_or_else(|stop| match stop {
            Stop::End(outcome) => *outcome,
            Stop::Raise(_) => Outcome::Undefined("the thrown object is corrupt".into()),
        })
    }

    fn describe(&mut self, exception: u64) -> Result<Outcome, Stop> {
        if let Some(reason) = self.load_text(exception, "_refusal")? {
            return Ok(Outcome::Invalid(reason));
        }
        let type_name = self.types.type_name(self.type_of(exception)?);
        Ok(Outcome::Unhandled { type_name, message: self.load_text(exception, "_message")? })
    }

    fn load_text(&mut self, exception: u64, field: &str) -> Result<Option<String>, Stop> {
        let Some(address) = self.exception_field(exception, field)? else { return Ok(None) };
        let string = self.read_pointer(address)?;
        self.text(string)
    }

    fn store_text(&mut self, exception: u64, field: &str, text: &str) -> Result<(), Stop> {
        let string = self.new_text(text)?;
        let address = self.exception_field(exception, field)?;
        address.map_or(Ok(()), |address| self.guest.write_reference(address, string))
    }

    /// CIL may throw any object.
    fn is_exception(&mut self, object: u64) -> Result<bool, Stop> {
        let ty = self.type_of(object)?;
        Ok(self.types.can_cast(ty, self.types.well_known(WellKnown::Exception))?)
    }

    /// The address of a field of `Exception`, if the object is one.
    fn exception_field(&mut self, object: u64, name: &str) -> Result<Option<u64>, Stop> {
        let offset = self.field_offset(self.types.well_known(WellKnown::Exception), name)?;
        Ok(self.is_exception(object)?.then_some(object + offset))
    }

    fn store_handle(&mut self, object: u64, field: &str, ty: TypeId) -> Result<(), Stop> {
        let (class, handle) = (self.type_of(object)?, self.guest.type_handle(ty)?);
        let (address, size) = (object + self.field_offset(class, field)?, self.word() as usize);
        self.guest.write(address, &handle.to_le_bytes()[..size])
    }
}
