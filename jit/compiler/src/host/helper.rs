//! The services that compiled code calls.
//!
//! A helper follows the ordinary managed convention, so the host may implement it in any way,
//! as managed code too. Any helper may collect garbage.

use crate::ir::{Scalar, Signature, Type, ValueType};

/// Declares the helpers, each with its signature.
macro_rules! helpers {
    ($($(#[$doc:meta])* $name:ident($($param:ident: $ty:ident),*) $(-> $result:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper {
            $($(#[$doc])* $name,)*
        }

        impl Helper {
            /// In order of discriminant.
            pub const ALL: &[Helper] = &[$(Helper::$name,)*];

            pub fn signature(self, pointer_size: u32) -> Signature {
                let scalar = |kind: Kind| ValueType::Scalar(kind.scalar(pointer_size));
                match self {
                    $(Helper::$name => Signature {
                        params: [$(Kind::$ty),*].into_iter().map(scalar).collect(),
                        has_this: false,
                        result: None$(.or(Some(scalar(Kind::$result))))?,
                    },)*
                }
            }
        }
    };
}

/// A [`Scalar`] before the pointer's width is known.
#[derive(Clone, Copy)]
enum Kind {
    I32,
    I64,
    F32,
    F64,
    Native,
    Ref,
    ByRef,
}

impl Kind {
    fn scalar(self, pointer_size: u32) -> Scalar {
        match self {
            Kind::I32 => Scalar::I32,
            Kind::I64 => Scalar::I64,
            Kind::F32 => Scalar::F32,
            Kind::F64 => Scalar::F64,
            Kind::Native => Type::native_int(pointer_size).scalar(),
            Kind::Ref => Scalar::Ref,
            Kind::ByRef => Scalar::ByRef,
        }
    }
}

helpers! {
    /// A zeroed instance of a class, or a zeroed box of a value type.
    NewObject(class: Native) -> Ref;
    /// Throws `OverflowException` for a negative length.
    NewArray(array_class: Native, length: Native) -> Ref;
    /// Null, or a box of the value, for the `Nullable<T>` that `class` is.
    BoxNullable(class: Native, value: ByRef) -> Ref;
    /// The address of the value in a box. Throws for null and for another type.
    Unbox(class: Native, object: Ref) -> ByRef;
    /// Writes the `Nullable<T>` that `class` is into a frame slot.
    UnboxNullable(result: ByRef, class: Native, object: Ref);
    IsInstance(class: Native, object: Ref) -> Ref;
    CastClass(class: Native, object: Ref) -> Ref;
    /// `stelem.ref` with its null, bounds and type checks and its write barrier.
    ArrayStore(array: Ref, index: Native, value: Ref);
    /// `ldelema` of references, with its null, bounds and exact type checks.
    ArrayElementAddress(array: Ref, index: Native, element_class: Native) -> ByRef;

    /// Stores a reference at an address that is not null and may be outside the heap.
    WriteBarrier(address: ByRef, value: Ref);
    /// Copies a struct with references between addresses that are not null.
    CopyWithBarrier(destination: ByRef, source: ByRef, size: Native);
    /// Copies bytes that may overlap. Throws for a null address unless the size is zero.
    MemoryMove(destination: ByRef, source: ByRef, size: Native);
    /// Fills with the low byte of `value`. Throws for a null address unless the size is zero.
    MemorySet(destination: ByRef, value: I32, size: Native);

    /// Runs the static constructor unless it has been started.
    InitClass(class: Native);
    ThreadStaticBase(class: Native) -> ByRef;
    /// Evaluates a [`Lookup::Runtime`](super::Lookup::Runtime). An unused call is deleted.
    GenericLookup(context: Native, signature: Native) -> Native;
    /// The code that implements an interface or generic virtual method for an object that is
    /// not null. It takes the object as `this`, and no hidden generic context.
    VirtualFunction(object: Ref, method: Native) -> Native;
    /// The `System.Type` of a type pointer.
    TypeObject(class: Native) -> Ref;
    MonitorEnter(object: Ref);
    MonitorExit(object: Ref);

    /// Throws `NullReferenceException` for null.
    Throw(exception: Ref);
    /// Throws again the exception of the catch funclet that calls it.
    Rethrow();
    ThrowIndexOutOfRange();
    ThrowOverflow();
    ThrowDivideByZero();
    ThrowInvalidCast();
    /// Reports a [`HostError::Unresolved`](super::HostError::Unresolved) by its symbol.
    ThrowUnresolved(symbol: Native);

    /// C's `fmodf`.
    RemF32(dividend: F32, divisor: F32) -> F32;
    /// C's `fmod`.
    RemF64(dividend: F64, divisor: F64) -> F64;

    /// This and the helpers below stand in for instructions that arm32 lacks. None of them
    /// throws: the caller has checked the divisor, and conversions saturate.
    DivI32(dividend: I32, divisor: I32) -> I32;
    DivU32(dividend: I32, divisor: I32) -> I32;
    RemI32(dividend: I32, divisor: I32) -> I32;
    RemU32(dividend: I32, divisor: I32) -> I32;
    DivI64(dividend: I64, divisor: I64) -> I64;
    DivU64(dividend: I64, divisor: I64) -> I64;
    RemI64(dividend: I64, divisor: I64) -> I64;
    RemU64(dividend: I64, divisor: I64) -> I64;
    I64ToF32(value: I64) -> F32;
    I64ToF64(value: I64) -> F64;
    U64ToF32(value: I64) -> F32;
    U64ToF64(value: I64) -> F64;
    F64ToI64(value: F64) -> I64;
    F64ToU64(value: F64) -> I64;

    /// Also for arm32, but throws `OverflowException`.
    CheckedMulI64(left: I64, right: I64) -> I64;
    /// Also for arm32, but throws `OverflowException`.
    CheckedMulU64(left: I64, right: I64) -> I64;
}

impl Helper {
    /// [`Helper::signature`], made once. Each thread has its own, so none contends for a count.
    pub(crate) fn shared_signature(self, pointer_size: u32) -> std::sync::Arc<Signature> {
        thread_local! {
            static SIGNATURES: Vec<[std::sync::Arc<Signature>; 2]> = (Helper::ALL.iter())
                .map(|helper| [4, 8].map(|size| helper.signature(size).into()))
                .collect();
        }
        SIGNATURES.with(|all| all[self as usize][usize::from(pointer_size == 8)].clone())
    }

    /// Whether a second call with the same arguments gives the same result and does nothing more.
    pub fn is_repeatable(self) -> bool {
        use Helper::*;
        matches!(
            self,
            IsInstance
                | CastClass
                | Unbox
                | ArrayElementAddress
                | ThreadStaticBase
                | GenericLookup
                | VirtualFunction
                | TypeObject
                | RemF32
                | RemF64
        )
    }

    /// Whether the helper writes nothing that compiled code could already have read.
    pub fn leaves_memory_alone(self) -> bool {
        self.is_repeatable()
            || matches!(self, Helper::NewObject | Helper::NewArray | Helper::BoxNullable)
    }

    /// Whether a call can go if nothing uses its result.
    pub fn is_pure(self) -> bool {
        use Helper::*;
        matches!(
            self,
            NewObject
                | BoxNullable
                | IsInstance
                | ThreadStaticBase
                | GenericLookup
                | TypeObject
                | RemF32
                | RemF64
        )
    }
}
