//! The types of a generated program, interned so that they are cheap to copy and compare.

use rustc_hash::FxHashMap;

use super::DefinitionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Char,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    /// Programs observe only the low 32 bits of a native integer.
    NativeInt,
    NativeUInt,
    F32,
    F64,
}

impl Scalar {
    const ALL: [Scalar; 14] = {
        use Scalar::*;
        [Bool, Char, I8, U8, I16, U16, I32, U32, I64, U64, NativeInt, NativeUInt, F32, F64]
    };

    pub const fn ty(self) -> Ty {
        Ty(self as u32)
    }

    /// The type that a value of this type has on the evaluation stack.
    pub fn on_stack(self) -> Scalar {
        match self {
            Scalar::I64 | Scalar::U64 => Scalar::I64,
            Scalar::NativeInt | Scalar::NativeUInt => Scalar::NativeInt,
            Scalar::F32 | Scalar::F64 => self,
            _ => Scalar::I32,
        }
    }

    /// The bytes of a value that every target has.
    pub fn bytes(self) -> u32 {
        match self {
            Scalar::Bool | Scalar::I8 | Scalar::U8 => 1,
            Scalar::Char | Scalar::I16 | Scalar::U16 => 2,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => 8,
            _ => 4,
        }
    }

    pub fn is_small(self) -> bool {
        self.bytes() < 4
    }

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F64)
    }

    pub fn is_native(self) -> bool {
        self.on_stack() == Scalar::NativeInt
    }

    /// Whether every bit pattern is a value, and means the same on every target.
    pub fn is_fixed_integer(self) -> bool {
        !self.is_float() && !self.is_native() && self != Scalar::Bool
    }
}

/// A type that `mscorlib` defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LibraryType {
    ArithmeticException,
    ArrayTypeMismatchException,
    Console,
    DivideByZeroException,
    Exception,
    Gc,
    IndexOutOfRangeException,
    Interlocked,
    InvalidCastException,
    Math,
    NullReferenceException,
    OverflowException,
    RuntimeTypeHandle,
    Type,
}

/// An index into [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty(u32);

impl Ty {
    pub const BOOL: Ty = Scalar::Bool.ty();
    pub const I32: Ty = Scalar::I32.ty();
    pub const I64: Ty = Scalar::I64.ty();
    pub const NATIVE_INT: Ty = Scalar::NativeInt.ty();
    pub const VOID: Ty = Ty::after_scalars(0);
    pub const OBJECT: Ty = Ty::after_scalars(1);
    pub const STRING: Ty = Ty::after_scalars(2);
    pub const TYPED_REFERENCE: Ty = Ty::after_scalars(3);
    pub const TYPE_PARAMETER: Ty = Ty::after_scalars(4);
    pub const METHOD_PARAMETER: Ty = Ty::after_scalars(5);

    const fn after_scalars(position: u32) -> Ty {
        Ty(Scalar::ALL.len() as u32 + position)
    }

    pub fn scalar(self) -> Option<Scalar> {
        Scalar::ALL.get(self.0 as usize).copied()
    }
}

/// A generic type or method has exactly one parameter; nesting gives the variety.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Scalar(Scalar),
    Void,
    Object,
    String,
    TypedReference,
    /// `!0`
    TypeParameter,
    /// `!!0`
    MethodParameter,
    Library(LibraryType),
    /// One of the program's own types, with its type argument if it is generic.
    Defined(DefinitionId, Option<Ty>),
    /// An array with zero lower bounds. Rank 1 is a vector.
    Array {
        element: Ty,
        rank: u8,
    },
    Nullable(Ty),
    ByRef(Ty),
    Pointer(Ty),
}

#[derive(Clone, Debug)]
pub struct Types {
    kinds: Vec<TypeKind>,
    indices: FxHashMap<TypeKind, Ty>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeKind::{MethodParameter, Object, String, TypeParameter, TypedReference, Void};
        let mut types = Types { kinds: Vec::new(), indices: FxHashMap::default() };
        let others = [Void, Object, String, TypedReference, TypeParameter, MethodParameter];
        for kind in Scalar::ALL.map(TypeKind::Scalar).into_iter().chain(others) {
            types.intern(kind);
        }
        types
    }
}

impl Types {
    pub fn intern(&mut self, kind: TypeKind) -> Ty {
        *self.indices.entry(kind).or_insert_with(|| {
            self.kinds.push(kind);
            Ty(self.kinds.len() as u32 - 1)
        })
    }

    pub fn kind(&self, ty: Ty) -> TypeKind {
        self.kinds[ty.0 as usize]
    }

    /// The element, referent or type argument.
    pub fn inner(&self, ty: Ty) -> Option<Ty> {
        match self.kind(ty) {
            TypeKind::Defined(_, argument) => argument,
            TypeKind::Array { element: inner, .. }
            | TypeKind::Nullable(inner)
            | TypeKind::ByRef(inner)
            | TypeKind::Pointer(inner) => Some(inner),
            _ => None,
        }
    }

    /// Whether the type mentions a generic parameter.
    pub fn is_open(&self, ty: Ty) -> bool {
        ty == Ty::TYPE_PARAMETER
            || ty == Ty::METHOD_PARAMETER
            || self.inner(ty).is_some_and(|inner| self.is_open(inner))
    }

    /// Replaces `!0` by the argument of `owner`, and `!!0` by `method_argument`.
    pub fn substitute(&mut self, ty: Ty, owner: Ty, method_argument: Option<Ty>) -> Ty {
        let Some(inner) = self.inner(ty) else {
            return match ty {
                Ty::TYPE_PARAMETER => self.inner(owner).unwrap_or(ty),
                Ty::METHOD_PARAMETER => method_argument.unwrap_or(ty),
                _ => ty,
            };
        };
        let inner = self.substitute(inner, owner, method_argument);
        self.with_inner(ty, inner)
    }

    /// The same type over another element, referent or type argument, if it has one.
    pub fn with_inner(&mut self, ty: Ty, inner: Ty) -> Ty {
        self.intern(match self.kind(ty) {
            TypeKind::Defined(id, Some(_)) => TypeKind::Defined(id, Some(inner)),
            TypeKind::Array { rank, .. } => TypeKind::Array { element: inner, rank },
            TypeKind::Nullable(_) => TypeKind::Nullable(inner),
            TypeKind::ByRef(_) => TypeKind::ByRef(inner),
            TypeKind::Pointer(_) => TypeKind::Pointer(inner),
            other => other,
        })
    }
}
