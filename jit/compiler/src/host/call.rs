//! The host's answers about calls.

use std::sync::Arc;

use tatsu_cil::Token;

use super::{Lookup, Symbol};
use crate::ir::{Builtin, Signature};

/// An instruction that names a method or, for `calli`, a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub kind: CallKind,
    pub token: Token,
    /// The operand of a `constrained.` prefix.
    pub constrained: Option<Token>,
    /// It has a `readonly.` prefix.
    pub read_only: bool,
    /// The operand of the `ldftn` that gave the last argument, as for a delegate's constructor.
    pub function: Option<Token>,
}

impl CallSite {
    /// A site without prefixes.
    pub fn new(kind: CallKind, token: Token) -> CallSite {
        CallSite { kind, token, constrained: None, read_only: false, function: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallKind {
    /// `call`, `jmp` or `ldftn`.
    Call,
    /// `callvirt` or `ldvirtftn`. The compiler checks `this` for null, however it dispatches.
    Virtual,
    /// `newobj`.
    New,
    /// `calli`.
    Indirect,
}

/// Code whose place is known when the caller is linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallTarget {
    /// The code starts at the symbol.
    Direct(Symbol),
    /// The cell at the symbol holds the code's address.
    Cell(Symbol),
}

#[derive(Clone, Debug)]
pub struct CallInfo {
    /// As the callee receives it: with `this` (a `ByRef` for a method of a value type) and with
    /// a parameter for `context`.
    pub signature: Arc<Signature>,
    /// The hidden generic context, if the callee takes one.
    pub context: Option<Lookup>,
    pub dispatch: Dispatch,
    pub this: ThisTransform,
    /// Present exactly for [`CallKind::New`].
    pub construction: Option<Construction>,
    /// The compiler may use this in place of the call.
    pub intrinsic: Option<Intrinsic>,
    /// The callee is C code, so the caller extends small arguments and results.
    pub unmanaged: bool,
    /// The method that is called or, for a virtual call, named.
    pub callee: Option<CalledMethod>,
}

/// A method as a call names it, with its instantiation. Only the host can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CalledMethod(pub u64);

/// How a call finds its code.
#[derive(Clone, Copy, Debug)]
pub enum Dispatch {
    Static(CallTarget),
    /// The lookup gives the code's address.
    Lookup(Lookup),
    /// The code's address is at offset `slot` from the type pointer of `this`, or from the
    /// pointer at offset `chunk` from that.
    Vtable {
        chunk: Option<u32>,
        slot: u32,
    },
    /// The lookup gives a dispatch table. The code's address is in the column of the type of
    /// `this`: see [`ObjectModel`](super::ObjectModel). It takes no hidden generic context.
    Resolve(Lookup),
    /// The lookup gives the address of a cell that holds the code's address. The callee gets
    /// the cell's address in `r11`, so this is for x64 alone.
    Stub(Lookup),
    Computed(Resolver),
    /// `this` is a delegate, which holds the callee's `this` and its code at these offsets.
    Delegate {
        target: u32,
        code: u32,
    },
    /// `calli`: the code's address is on the evaluation stack.
    Operand,
}

/// The address of a virtual method's code is `function(this, class, method)`.
#[derive(Clone, Copy, Debug)]
pub struct Resolver {
    pub function: CallTarget,
    pub class: Lookup,
    pub method: Lookup,
}

/// What a call does with its `this`, which is a byref after `constrained.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThisTransform {
    None,
    /// Load the reference that it points to.
    Dereference,
    /// Box the value that it points to.
    Box,
    /// For a devirtualised call: `this` is a box, and the callee wants the value's address.
    Unbox,
}

/// Where the result of `newobj` comes from.
#[derive(Clone, Debug)]
pub enum Construction {
    /// Allocate an object of this type and pass it as `this`.
    Object(Lookup),
    /// Zero a value of this type and pass its address as `this`.
    Value(crate::ir::ValueType),
    /// The callee takes no `this` and returns the object, as for strings and
    /// multi-dimensional arrays.
    Factory,
    /// A multi-dimensional array, from `allocate(class, count, address)`. The address is that of
    /// the signature's parameters, which are `int32`.
    Array { class: Lookup, allocate: CallTarget },
}

/// A method that the compiler knows the meaning of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// A method without parameters that always returns this `int32` or `bool`.
    Constant(i32),
    /// `Type.GetTypeFromHandle(handle)`.
    TypeFromHandle,
    /// `Type.op_Equality(a, b)`, or with `false`, `Type.op_Inequality(a, b)`.
    TypesEqual(bool),
    /// `Type.IsValueType`.
    TypeIsValueType,
    /// `Object.GetType()`.
    TypeOfObject,
    /// `Interlocked.MemoryBarrier()`.
    MemoryBarrier,
    /// `Interlocked.CompareExchange(ref location, value, comparand)`. Like the next two, it is
    /// expanded for integers of 32 bits or of the pointer's width, and otherwise called.
    CompareExchange,
    /// `Interlocked.Exchange(ref location, value)`.
    Exchange,
    /// `Interlocked.ExchangeAdd(ref location, value)`, which returns the old value.
    ExchangeAdd,
    /// A static method that computes this, if it has one parameter of a type that the function
    /// takes. The host may name every overload alike.
    Builtin(Builtin),
    /// `BitOperations.Log2(value)`, which is 0 for 0.
    Log2,
    /// `ThrowHelper.ThrowIndexOutOfRangeException()`, as the indexers of strings and spans call it.
    ThrowIndexOutOfRange,
    ArrayAccess(ArrayAccess),
    /// `Array.GetLength(dimension)`. The `int32` at this offset from a type pointer is the rank
    /// of an array that stores its bounds, and zero for a vector.
    DimensionLength {
        rank_offset: i32,
    },
}

/// A method of an array with two dimensions or more, that needs no check of the element type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayAccess {
    pub element_use: ElementUse,
    pub rank: u8,
    pub element_size: u32,
    /// Of the first element.
    pub data_offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementUse {
    Get,
    Set,
    Address,
}

impl Intrinsic {
    /// What a method of the core library means, by its class's name without the namespace.
    pub fn named(class: &str, method: &str) -> Option<Intrinsic> {
        Some(match (class, method) {
            ("Interlocked", "MemoryBarrier") => Intrinsic::MemoryBarrier,
            ("Interlocked", "CompareExchange") => Intrinsic::CompareExchange,
            ("Interlocked", "Exchange") => Intrinsic::Exchange,
            ("Interlocked", "ExchangeAdd") => Intrinsic::ExchangeAdd,
            ("Type", "GetTypeFromHandle") => Intrinsic::TypeFromHandle,
            ("Type", "op_Equality") => Intrinsic::TypesEqual(true),
            ("Type", "op_Inequality") => Intrinsic::TypesEqual(false),
            ("Type", "get_IsValueType") => Intrinsic::TypeIsValueType,
            ("Object", "GetType") => Intrinsic::TypeOfObject,
            ("ThrowHelper", "ThrowIndexOutOfRangeException") => Intrinsic::ThrowIndexOutOfRange,
            ("BitOperations", "Log2") => Intrinsic::Log2,
            _ => Intrinsic::Builtin(builtin_named(class, method)?),
        })
    }
}

fn builtin_named(class: &str, method: &str) -> Option<Builtin> {
    Some(match (class, method) {
        ("Math" | "MathF", "Sqrt") => Builtin::Sqrt,
        ("Math" | "MathF", "Abs") => Builtin::Abs,
        ("Math" | "MathF", "Floor") => Builtin::Floor,
        ("Math" | "MathF", "Ceiling") => Builtin::Ceiling,
        ("Math" | "MathF", "Truncate") => Builtin::Truncate,
        ("Math" | "MathF", "Round") => Builtin::Round,
        ("BitOperations", "PopCount") => Builtin::PopCount,
        ("BitOperations", "LeadingZeroCount") => Builtin::LeadingZeros,
        ("BitOperations", "TrailingZeroCount") => Builtin::TrailingZeros,
        ("BinaryPrimitives", "ReverseEndianness") => Builtin::ByteSwap,
        ("BitConverter", name) if name.ends_with("Bits") || name.contains("BitsTo") => {
            Builtin::Reinterpret
        }
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug)]
pub enum FunctionPointer {
    /// The lookup gives the code's address. For `ldvirtftn`, the method is not virtual after all.
    Lookup(Lookup),
    /// The code's address is [`Helper::VirtualFunction`](super::Helper::VirtualFunction) of
    /// `this` and the lookup.
    Resolve(Lookup),
    Computed(Resolver),
}

/// Makes a tail call in constant stack where a jump cannot. The caller runs
///
/// ```text
/// store_arguments(every parameter of the call's signature..., code address)
/// dispatcher(call_target, byref to a frame slot for the result, or null if there is none)
/// return the slot
/// ```
///
/// If the caller was itself called by a `call_target`, the dispatcher returns at once and
/// leaves the call to the dispatcher further up the stack.
#[derive(Clone, Copy, Debug)]
pub struct TailCallHelpers {
    pub store_arguments: CallTarget,
    /// Code that makes the call from the stored arguments.
    pub call_target: Lookup,
    pub dispatcher: CallTarget,
}
