//! The compiler's one door to the world.
//!
//! The compiler reads no metadata and knows no address. It asks a [`JitHost`] what each token
//! means and gets plain data back: layouts, offsets, call shapes and [`Symbol`]s. The questions
//! follow CoreCLR's `ICorJitInfo`.
//!
//! Every question about a token names its `scope`, the method whose IL holds the token. In code
//! that is shared between instantiations, the answer describes the canonical form, and whatever
//! depends on the exact instantiation comes as a [`Lookup::Runtime`].

mod call;
mod candidate;
mod helper;

use std::sync::Arc;

use smallvec::SmallVec;
use tatsu_cil::{ExceptionClause, Token};

pub use call::{ArrayAccess, ElementUse};
pub use call::{
    CallInfo, CallKind, CallSite, CallTarget, CalledMethod, Construction, Dispatch,
    FunctionPointer, Intrinsic, Resolver, TailCallHelpers, ThisTransform,
};
pub use candidate::InlineCandidate;
pub(crate) use candidate::{CALL_SIZE, Estimate};
pub use helper::Helper;

use crate::ir::{Layout, Signature, ValueType};

/// A method, in its canonical form if its code is shared. Only the host can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodHandle(pub u64);

/// Something whose address the host fills in when it links the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);

/// Why the host could not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    /// The type or member does not exist, which matters only if the instruction is reached. The
    /// compiler ends the block with [`Helper::ThrowUnresolved`] on `symbol`. A host that only
    /// compiles can answer `Failed` instead.
    #[error("{message}")]
    Unresolved { symbol: Symbol, message: String },
    /// The instruction may not have this operand.
    #[error("{0}")]
    InvalidIl(String),
    /// The method cannot be compiled.
    #[error("{0}")]
    Failed(String),
}

pub type HostResult<T> = Result<T, HostError>;

/// What the compiler asks of the runtime that it compiles for.
pub trait JitHost {
    fn object_model(&self) -> ObjectModel;

    fn method_info(&self, method: MethodHandle) -> HostResult<MethodInfo<'_>>;

    /// How values of the type that `token` names are stored.
    fn class_info(&self, scope: MethodHandle, token: Token) -> HostResult<ClassInfo>;

    /// The type pointer of the type that `token` names, or of a type related to it.
    fn class_lookup(
        &self,
        scope: MethodHandle,
        token: Token,
        form: ClassForm,
    ) -> HostResult<Lookup>;

    fn field_info(&self, scope: MethodHandle, token: Token) -> HostResult<FieldInfo>;

    fn call_info(&self, scope: MethodHandle, site: CallSite) -> HostResult<CallInfo>;

    /// Answers `ldftn` ([`CallKind::Call`]) and `ldvirtftn` ([`CallKind::Virtual`]). The code
    /// pointer takes no hidden generic context.
    fn function_pointer(&self, scope: MethodHandle, site: CallSite) -> HostResult<FunctionPointer>;

    /// Asked for a `tail.` call or a `jmp` that cannot be a jump.
    fn tail_call_helpers(&self, scope: MethodHandle, site: CallSite)
    -> HostResult<TailCallHelpers>;

    /// A cell that holds a reference to the string.
    fn string_literal(&self, scope: MethodHandle, token: Token) -> HostResult<Symbol>;

    /// The runtime's handle for the operand of `ldtoken`. A type's handle is its type pointer.
    fn token_handle(&self, scope: MethodHandle, token: Token) -> HostResult<(HandleKind, Lookup)>;

    /// The struct that wraps a handle: `RuntimeTypeHandle` or one of its like.
    fn handle_struct(&self, kind: HandleKind) -> HostResult<HandleStruct>;

    fn helper(&self, helper: Helper) -> CallTarget;

    /// The code for a helper whose first argument is the type pointer `class`.
    fn helper_for_class(&self, helper: Helper, _class: Symbol) -> CallTarget {
        self.helper(helper)
    }

    /// The address of data that a relocation might not reach. Code then holds it as a constant.
    fn far_address(&self, _symbol: Symbol) -> Option<u64> {
        None
    }

    /// How to evaluate a [`Lookup::Runtime`] without a call.
    fn dictionary_path(&self, _lookup: Symbol) -> Option<DictionaryPath> {
        None
    }

    /// Whether calls without `tail.` may become jumps. Asked once all the IL has been read.
    fn allows_tail_calls(&self) -> bool {
        true
    }

    /// Whether a call to `target` runs the very code that is compiled for `method`.
    fn is_call_of(&self, target: CallTarget, method: MethodHandle) -> bool;

    /// The body behind a call whose target is known, unless the callee must keep its own frame:
    /// it has no IL, is synchronized, or forbids inlining.
    fn inline_candidate(
        &self,
        _scope: MethodHandle,
        _callee: CalledMethod,
    ) -> Option<InlineCandidate> {
        None
    }

    /// Whether the method is a static constructor, in which inlining gains nothing.
    fn runs_once(&self, _method: MethodHandle) -> bool {
        false
    }

    /// The direct call that a virtual or interface call becomes for an object of exactly `class`.
    fn devirtualize(
        &self,
        _scope: MethodHandle,
        _callee: CalledMethod,
        _class: Symbol,
    ) -> Option<CallInfo> {
        None
    }

    /// Whether every instance of `class` has that very type pointer.
    fn is_final(&self, _class: Symbol) -> bool {
        false
    }

    /// Whether an object of exactly `class` is an instance of `wanted`. Both are type pointers,
    /// and one type has one symbol.
    fn is_instance(&self, _class: Symbol, _wanted: Symbol) -> Option<bool> {
        None
    }
}

/// Where compiled code finds things in objects. The type pointer is at offset 0.
#[derive(Clone, Copy, Debug)]
pub struct ObjectModel {
    /// Of the value inside a box.
    pub box_data_offset: u32,
    /// Of the 32-bit element count of an array.
    pub array_length_offset: u32,
    /// Of the first element of a single-dimensional array.
    pub array_data_offset: u32,
    /// From a type pointer, of the word that holds the type's byte offset in every dispatch table.
    pub dispatch_column_offset: i32,
    /// An access below this address faults, and the runtime throws `NullReferenceException`.
    pub null_page_size: u32,
    /// The bits of a [`ClassInit::done_flag`] that count.
    pub class_init_mask: u8,
    /// The runtime finds the generic context of a method that uses it at
    /// [`GcInfo::context`](crate::output::GcInfo::context).
    pub reads_generic_context: bool,
}

/// How code gets a pointer-sized value that the runtime owns, such as a type pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// The value is the symbol's address.
    Address(Symbol),
    /// The value is in the cell at the symbol's address. Any value that it holds will do.
    Cell(Symbol),
    /// The value is [`Helper::GenericLookup`] of the method's generic context and the address
    /// of the symbol, which describes what is wanted.
    Runtime(Symbol),
}

/// The way from a generic context to a value in its dictionary.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DictionaryPath {
    /// Each leads from one pointer to the next. With none, the value is the context itself.
    pub offsets: SmallVec<[u32; 4]>,
    pub entry: DictionaryEntry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DictionaryEntry {
    Filled,
    /// It is null until [`Helper::GenericLookup`] has run.
    Lazy,
    /// As `Lazy`, and it exists only if the size in bytes at this offset of the dictionary says so.
    Growing {
        size_offset: u32,
    },
}

/// Where shared code finds out which instantiation it runs as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GenericContext {
    /// The code is not shared.
    None,
    /// The context is the type pointer of `this`, which may be of a derived type.
    This,
    /// The context is a hidden pointer-sized parameter, which follows `this`.
    Parameter,
}

/// A method to compile.
#[derive(Clone, Debug)]
pub struct MethodInfo<'a> {
    pub il: &'a [u8],
    /// Inner clauses come before those that enclose them, as in metadata.
    pub clauses: Vec<ExceptionClause>,
    /// Includes `this` and the hidden generic context.
    pub signature: Arc<Signature>,
    pub context: GenericContext,
    pub locals: Vec<Local>,
    pub init_locals: bool,
    /// A static constructor that must have run before the body does.
    pub class_init: Option<ClassInit>,
    /// The lock that a synchronized method holds.
    pub monitor: Option<Monitor>,
}

impl MethodInfo<'_> {
    /// The number of arguments that the IL can name.
    pub fn argument_count(&self) -> usize {
        self.signature.params.len() - usize::from(self.context == GenericContext::Parameter)
    }
}

#[derive(Clone, Debug)]
pub struct Local {
    pub ty: ValueType,
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Monitor {
    This,
    /// The [`Helper::TypeObject`] of this type.
    Type(Lookup),
}

/// A call of [`Helper::InitClass`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassInit {
    pub class: Lookup,
    /// A byte that is not zero once the constructor has finished, so that code can skip the call.
    pub done_flag: Option<Symbol>,
}

#[derive(Clone, Debug)]
pub struct ClassInfo {
    /// `Scalar::Ref` for a reference type, and a scalar for a primitive, enum or pointer.
    pub ty: ValueType,
    pub is_nullable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassForm {
    Exact,
    /// The single-dimensional array of the type.
    Array,
    /// The type of a box: `T` for `Nullable<T>`, and otherwise the type itself.
    Boxed,
}

#[derive(Clone, Debug)]
pub struct FieldInfo {
    pub ty: ValueType,
    /// From the start of the object (so past its type pointer), the struct or the static base.
    pub offset: u32,
    /// Packing or an explicit offset may leave the field without its natural alignment.
    pub unaligned: bool,
    /// No store changes the field once compiled code can read it, as with a string's length.
    pub invariant: bool,
    /// The bits of a static integer that no longer changes.
    pub constant: Option<i64>,
    pub storage: FieldStorage,
}

#[derive(Clone, Copy, Debug)]
pub enum FieldStorage {
    Instance,
    /// The base is a fixed address, to be used after `init` has run.
    Static {
        base: Lookup,
        init: Option<ClassInit>,
    },
    /// The base is [`Helper::ThreadStaticBase`] of the lookup, to be used after `init` has run.
    ThreadStatic {
        class: Lookup,
        init: Option<ClassInit>,
    },
    /// The base is the byref that `base` returns for the type pointer, having run the static
    /// constructor. If `boxed`, the offset is that of a reference to a box with the value.
    Computed {
        base: CallTarget,
        class: Lookup,
        boxed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    Type,
    Field,
    Method,
}

/// A struct whose one field, a native integer or a reference, stands for a handle.
#[derive(Clone, Debug)]
pub struct HandleStruct {
    pub layout: Arc<Layout>,
    /// A function from the handle to the field's value, unless the field is the handle itself.
    pub convert: Option<CallTarget>,
}
