//! Signatures (ECMA-335 II.23.2) as trees, with tokens left unresolved.

mod decode;
mod encode;

pub use decode::{field_type, is_field, locals, method, method_arguments, property, type_spec};
pub(crate) use encode::{SigWriter, Signature};

use crate::Token;
use crate::il::CallShape;

/// The deepest nesting of types inside one signature.
pub const MAX_TYPE_DEPTH: u32 = 128;
/// The most dimensions of an array type. .NET itself loads no more than 32.
pub const MAX_ARRAY_RANK: u32 = 256;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Void,
    Bool,
    Char,
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float32,
    Float64,
    NativeInt,
    NativeUInt,
    String,
    Object,
    TypedRef,
    Class(Token),
    ValueType(Token),
    Generic {
        definition: Token,
        is_value_type: bool,
        arguments: Vec<Type>,
    },
    /// `!n`.
    TypeParam(u32),
    /// `!!n`.
    MethodParam(u32),
    Pointer(Box<Type>),
    ByRef(Box<Type>),
    /// `T[]`: one dimension, counted from zero.
    Vector(Box<Type>),
    Array(Box<ArrayType>),
    FunctionPointer(Box<MethodSig>),
    /// `modreq` or `modopt`.
    Modified {
        required: bool,
        modifier: Token,
        inner: Box<Type>,
    },
    /// Only in locals.
    Pinned(Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub element: Type,
    pub rank: u32,
    pub sizes: Vec<u32>,
    pub lower_bounds: Vec<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CallingConvention {
    #[default]
    Managed = 0,
    Cdecl = 1,
    StdCall = 2,
    ThisCall = 3,
    FastCall = 4,
    VarArg = 5,
    /// The platform's default, refined by modifiers on the return type.
    Unmanaged = 9,
}

/// The signature of a method, call site or property.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MethodSig {
    pub has_this: bool,
    /// `this` is listed as the first of `params`.
    pub explicit_this: bool,
    pub convention: CallingConvention,
    pub generic_params: u32,
    pub return_type: Type,
    pub params: Vec<Type>,
    /// At a vararg call site, the index of the first extra argument.
    pub sentinel: Option<usize>,
}

impl MethodSig {
    pub fn new_static(return_type: Type, params: impl Into<Vec<Type>>) -> MethodSig {
        MethodSig { return_type, params: params.into(), ..MethodSig::default() }
    }

    pub fn new_instance(return_type: Type, params: impl Into<Vec<Type>>) -> MethodSig {
        MethodSig { has_this: true, ..MethodSig::new_static(return_type, params) }
    }

    pub fn call_shape(&self) -> CallShape {
        CallShape {
            arguments: self.params.len() as u32 + u32::from(self.has_this && !self.explicit_this),
            returns_value: *self.return_type.unmodified() != Type::Void,
        }
    }
}

impl Type {
    pub fn pointer(self) -> Type {
        Type::Pointer(Box::new(self))
    }

    pub fn by_ref(self) -> Type {
        Type::ByRef(Box::new(self))
    }

    pub fn vector(self) -> Type {
        Type::Vector(Box::new(self))
    }

    /// The multi-dimensional array that C# writes `T[,]`.
    pub fn array(self, rank: u32) -> Type {
        let lower_bounds = vec![0; rank as usize];
        Type::Array(Box::new(ArrayType { element: self, rank, sizes: Vec::new(), lower_bounds }))
    }

    pub fn pinned(self) -> Type {
        Type::Pinned(Box::new(self))
    }

    /// The size in bytes of a primitive that is the same on every target.
    pub fn fixed_size(&self) -> Option<usize> {
        match self {
            Type::Bool | Type::Int8 | Type::UInt8 => Some(1),
            Type::Char | Type::Int16 | Type::UInt16 => Some(2),
            Type::Int32 | Type::UInt32 | Type::Float32 => Some(4),
            Type::Int64 | Type::UInt64 | Type::Float64 => Some(8),
            _ => None,
        }
    }

    /// The types directly inside this one.
    fn parts(&self) -> impl Iterator<Item = &Type> {
        let (first, rest): (Option<&Type>, &[Type]) = match self {
            Type::Pointer(inner) | Type::ByRef(inner) | Type::Vector(inner) => (Some(inner), &[]),
            Type::Pinned(inner) | Type::Modified { inner, .. } => (Some(inner), &[]),
            Type::Array(array) => (Some(&array.element), &[]),
            Type::Generic { arguments, .. } => (None, arguments),
            Type::FunctionPointer(method) => (Some(&method.return_type), &method.params),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    /// The nesting that [`MAX_TYPE_DEPTH`] limits: 0 for a type of one byte.
    pub(crate) fn depth(&self) -> u32 {
        u32::from(self.element().is_none()) + self.parts().map(Type::depth).max().unwrap_or(0)
    }

    pub(crate) fn part_count(&self) -> usize {
        1 + self.parts().map(Type::part_count).sum::<usize>()
    }

    /// The type under any outer `modreq` and `modopt`.
    pub fn unmodified(&self) -> &Type {
        let mut ty = self;
        while let Type::Modified { inner, .. } = ty {
            ty = inner;
        }
        ty
    }
}

macro_rules! elements {
    ($($name:ident = $code:literal $(=> $ty:ident)?,)*) => {
        /// The element type codes of II.23.1.16.
        pub mod element {
            $(pub const $name: u8 = $code;)*
        }

        impl Type {
            /// The type that a single code stands for.
            #[inline]
            pub fn from_element(code: u8) -> Option<Type> {
                match code {
                    $($($code => Some(Type::$ty),)?)*
                    _ => None,
                }
            }

            /// The code of a type that needs nothing more.
            pub fn element(&self) -> Option<u8> {
                match self {
                    $($(Type::$ty => Some($code),)?)*
                    _ => None,
                }
            }
        }
    };
}

elements! {
    VOID = 0x01 => Void,
    BOOL = 0x02 => Bool,
    CHAR = 0x03 => Char,
    INT8 = 0x04 => Int8,
    UINT8 = 0x05 => UInt8,
    INT16 = 0x06 => Int16,
    UINT16 = 0x07 => UInt16,
    INT32 = 0x08 => Int32,
    UINT32 = 0x09 => UInt32,
    INT64 = 0x0A => Int64,
    UINT64 = 0x0B => UInt64,
    FLOAT32 = 0x0C => Float32,
    FLOAT64 = 0x0D => Float64,
    STRING = 0x0E => String,
    POINTER = 0x0F,
    BY_REF = 0x10,
    VALUE_TYPE = 0x11,
    CLASS = 0x12,
    TYPE_PARAM = 0x13,
    ARRAY = 0x14,
    GENERIC = 0x15,
    TYPED_REF = 0x16 => TypedRef,
    NATIVE_INT = 0x18 => NativeInt,
    NATIVE_UINT = 0x19 => NativeUInt,
    FUNCTION_POINTER = 0x1B,
    OBJECT = 0x1C => Object,
    VECTOR = 0x1D,
    METHOD_PARAM = 0x1E,
    MOD_REQUIRED = 0x1F,
    MOD_OPTIONAL = 0x20,
    SENTINEL = 0x41,
    PINNED = 0x45,
}

/// The first byte of a signature.
pub(crate) mod header {
    pub const KIND_MASK: u8 = 0x0F;
    pub const FIELD: u8 = 0x06;
    pub const LOCALS: u8 = 0x07;
    pub const PROPERTY: u8 = 0x08;
    pub const METHOD_ARGUMENTS: u8 = 0x0A;
    pub const GENERIC: u8 = 0x10;
    pub const HAS_THIS: u8 = 0x20;
    pub const EXPLICIT_THIS: u8 = 0x40;
}
