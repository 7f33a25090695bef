//! How a local, field or element of each type is held.

use crate::WellKnown;

/// An enum is held as its underlying type, `bool` as `U8` and `char` as `U16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Storage {
    Void,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    IntPtr,
    /// Also unmanaged pointers and function pointers.
    UIntPtr,
    /// An object reference.
    Ref,
    /// A managed pointer.
    ByRef,
    /// Any other value type, which has a [`Layout`](crate::Layout).
    Struct,
}

impl Storage {
    /// The size in bytes, unless it is `Void` or `Struct`.
    pub fn size(self, pointer_size: u32) -> Option<u32> {
        match self {
            Storage::Void | Storage::Struct => None,
            Storage::I8 | Storage::U8 => Some(1),
            Storage::I16 | Storage::U16 => Some(2),
            Storage::I32 | Storage::U32 | Storage::F32 => Some(4),
            Storage::I64 | Storage::U64 | Storage::F64 => Some(8),
            Storage::IntPtr | Storage::UIntPtr | Storage::Ref | Storage::ByRef => {
                Some(pointer_size)
            }
        }
    }

    pub fn is_integer(self) -> bool {
        use Storage::*;
        matches!(self.signed(), I8 | I16 | I32 | I64 | IntPtr)
    }

    /// The signed twin of an unsigned integer; any other storage is unchanged.
    pub fn signed(self) -> Storage {
        match self {
            Storage::U8 => Storage::I8,
            Storage::U16 => Storage::I16,
            Storage::U32 => Storage::I32,
            Storage::U64 => Storage::I64,
            Storage::UIntPtr => Storage::IntPtr,
            other => other,
        }
    }

    pub(crate) fn of_primitive(ty: WellKnown) -> Option<Storage> {
        Some(match ty {
            WellKnown::Void => Storage::Void,
            WellKnown::SByte => Storage::I8,
            WellKnown::Byte | WellKnown::Boolean => Storage::U8,
            WellKnown::Int16 => Storage::I16,
            WellKnown::UInt16 | WellKnown::Char => Storage::U16,
            WellKnown::Int32 => Storage::I32,
            WellKnown::UInt32 => Storage::U32,
            WellKnown::Int64 => Storage::I64,
            WellKnown::UInt64 => Storage::U64,
            WellKnown::Single => Storage::F32,
            WellKnown::Double => Storage::F64,
            WellKnown::IntPtr => Storage::IntPtr,
            WellKnown::UIntPtr => Storage::UIntPtr,
            _ => return None,
        })
    }
}
