//! The types that the compiler knows.
//!
//! Past the importer there are no classes: a value is a register-sized [`Type`], a place
//! in memory holds a [`Scalar`], and a struct is known only by its [`Layout`].

use std::sync::Arc;

use smallvec::SmallVec;

/// The type of an SSA value. A native integer is `I32` or `I64`, as the target has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The instruction has no result.
    Void,
    I32,
    I64,
    F32,
    F64,
    /// Null, or the start of an object that the collector may move.
    Ref,
    /// Any address, which the collector updates if it points into an object.
    ByRef,
}

impl Type {
    /// The integer type that is as wide as a pointer.
    pub const fn native_int(pointer_size: u32) -> Type {
        if pointer_size == 8 { Type::I64 } else { Type::I32 }
    }

    pub const fn is_integer(self) -> bool {
        matches!(self, Type::I32 | Type::I64)
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// Whether the collector must be told where values of this type are.
    pub const fn is_gc(self) -> bool {
        matches!(self, Type::Ref | Type::ByRef)
    }

    pub const fn size(self, pointer_size: u32) -> u32 {
        match self {
            Type::Void => 0,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 => 8,
            Type::Ref | Type::ByRef => pointer_size,
        }
    }

    /// The scalar that stores a whole value of this type.
    pub const fn scalar(self) -> Scalar {
        match self {
            Type::I32 => Scalar::I32,
            Type::I64 => Scalar::I64,
            Type::F32 => Scalar::F32,
            Type::F64 => Scalar::F64,
            Type::Ref => Scalar::Ref,
            Type::ByRef => Scalar::ByRef,
            Type::Void => panic!("void has no scalar"),
        }
    }
}

/// A primitive as memory and signatures hold it. Small integers widen to `I32` when loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    Ref,
    ByRef,
}

impl Scalar {
    /// The type of the value that a load of this scalar gives.
    pub const fn ty(self) -> Type {
        match self {
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 | Scalar::I32 => Type::I32,
            Scalar::I64 => Type::I64,
            Scalar::F32 => Type::F32,
            Scalar::F64 => Type::F64,
            Scalar::Ref => Type::Ref,
            Scalar::ByRef => Type::ByRef,
        }
    }

    pub const fn size(self, pointer_size: u32) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            _ => self.ty().size(pointer_size),
        }
    }

    /// The integer of 1, 2, 4 or 8 bytes that loads without a sign.
    pub const fn unsigned(size: u32) -> Scalar {
        match size {
            1 => Scalar::U8,
            2 => Scalar::U16,
            4 => Scalar::I32,
            _ => Scalar::I64,
        }
    }

    /// Whether the scalar is narrower than the value that it loads as.
    pub const fn is_small(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16)
    }
}

/// One primitive inside a struct, at any depth of nesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub offset: u32,
    pub scalar: Scalar,
}

/// The shape of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// At least 1.
    pub size: u32,
    pub align: u32,
    /// The primitives in order of offset, for the calling conventions. They overlap in a
    /// union. Empty if the struct is larger than [`Layout::MAX_CLASSIFIED_SIZE`].
    pub fields: Vec<Field>,
    /// Every `Ref` and `ByRef`, in order of offset, whatever the size.
    pub gc_fields: Vec<Field>,
    /// A copy must keep the bytes between the fields too: explicit offsets or sizes made them.
    pub padding_is_data: bool,
}

impl Layout {
    /// No convention looks at the fields of a larger struct.
    pub const MAX_CLASSIFIED_SIZE: u32 = 64;

    /// Bytes that the collector and the conventions have no interest in.
    pub fn opaque(size: u32, align: u32) -> Layout {
        Layout { size, align, fields: Vec::new(), gc_fields: Vec::new(), padding_is_data: true }
    }
}

/// The type of a parameter, a result or a frame slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Scalar(Scalar),
    Struct(Arc<Layout>),
}

impl ValueType {
    pub fn size(&self, pointer_size: u32) -> u32 {
        match self {
            ValueType::Scalar(scalar) => scalar.size(pointer_size),
            ValueType::Struct(layout) => layout.size,
        }
    }

    pub fn align(&self, pointer_size: u32) -> u32 {
        match self {
            ValueType::Scalar(scalar) => scalar.size(pointer_size),
            ValueType::Struct(layout) => layout.align,
        }
    }

    pub fn layout(&self) -> Option<&Layout> {
        match self {
            ValueType::Scalar(_) => None,
            ValueType::Struct(layout) => Some(layout),
        }
    }

    /// The references and byrefs that a value of this type holds.
    pub fn gc_fields(&self) -> &[Field] {
        match self {
            ValueType::Scalar(Scalar::Ref) => &[Field { offset: 0, scalar: Scalar::Ref }],
            ValueType::Scalar(Scalar::ByRef) => &[Field { offset: 0, scalar: Scalar::ByRef }],
            ValueType::Scalar(_) => &[],
            ValueType::Struct(layout) => &layout.gc_fields,
        }
    }
}

/// All that a calling convention needs to know of a call or a method.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    /// `this` if there is one, then the generic context if there is one, then the declared
    /// parameters. The return buffer is not listed: the convention adds it.
    pub params: SmallVec<[ValueType; 4]>,
    /// The first parameter is `this`, so a return buffer goes after it.
    pub has_this: bool,
    pub result: Option<ValueType>,
}
