//! The structures in CoreCLR's interface. A field that Tatsu has no use for starts with `_`.

use super::constants::*;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(u64);
    )*};
}

handles! {
    Module,
    Class,
    Method,
    Field,
    /// A position in a signature.
    Argument,
    /// The method or class whose instantiation gives tokens their meaning.
    Context,
}

impl Class {
    pub fn address(self) -> u64 {
        self.0
    }

    pub fn exists(self) -> Option<Class> {
        (self.0 != 0).then_some(self)
    }
}

impl Method {
    pub fn address(self) -> u64 {
        self.0
    }
}

impl Field {
    pub fn exists(self) -> bool {
        self.0 != 0
    }
}

pub enum Owner {
    BeingCompiled,
    Class(Class),
    Method(Method),
}

impl Context {
    pub const BEING_COMPILED: Context = Context(1);

    pub fn owner(self) -> Owner {
        match self.0 {
            1 => Owner::BeingCompiled,
            bits if bits & 1 == 1 => Owner::Class(Class(bits - 1)),
            bits => Owner::Method(Method(bits)),
        }
    }
}

/// `CORINFO_SIG_INFO`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SigInfo {
    pub convention: Convention,
    pub result_class: Class,
    _declared_result_class: Class,
    pub result: ElementType,
    _flags: u8,
    pub count: u16,
    _instantiation: [u64; 4],
    pub first: Argument,
    _blob: [u64; 5],
}

/// `CORINFO_METHOD_INFO`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Body {
    pub method: Method,
    pub module: Module,
    pub(super) il: usize,
    pub(super) il_size: u32,
    _max_stack: u32,
    pub clause_count: u32,
    pub flags: BodyFlags,
    _region: u32,
    pub signature: SigInfo,
    pub locals: SigInfo,
}

/// `CORINFO_RESOLVED_TOKEN`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ResolvedToken {
    context: Context,
    module: Module,
    token: u32,
    kind: TokenKind,
    pub class: Class,
    pub method: Method,
    pub field: Field,
    _specs: [u64; 4],
}

impl ResolvedToken {
    pub fn question(context: Context, module: Module, token: u32, kind: TokenKind) -> Self {
        ResolvedToken { context, module, token, kind, ..Default::default() }
    }

    pub fn of_class(class: Class) -> Self {
        ResolvedToken { class, ..Default::default() }
    }
}

/// `CORINFO_CONST_LOOKUP`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Constant {
    pub indirection: Indirection,
    pub address: u64,
}

/// `CORINFO_LOOKUP_KIND`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LookupKind {
    pub at_run_time: bool,
    pub context: ContextKind,
    _private: [u64; 2],
}

/// `CORINFO_LOOKUP`: a kind, and the union of a [`Constant`] and `CORINFO_RUNTIME_LOOKUP`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AnyLookup {
    pub kind: LookupKind,
    pub signature: u64,
    pub helper: RuntimeHelper,
    pub indirections: u16,
    may_be_null: u8,
    unused: u8,
    pub size_offset: u16,
    pub offsets: [u64; 4],
    relative_offsets: [u8; 2],
}

impl AnyLookup {
    /// As `indirections`: only the helper can find the value.
    pub const USE_HELPER: u16 = 0xffff;
    /// As `size_offset`: the dictionary always has the entry.
    pub const NO_SIZE_CHECK: u16 = 0xffff;

    pub fn may_be_null(&self) -> bool {
        self.may_be_null != 0
    }

    pub fn has_relative_offsets(&self) -> bool {
        self.relative_offsets != [0; 2]
    }

    /// The other reading of the union.
    pub fn constant(&self) -> Constant {
        let high = u64::from(self.indirections)
            | u64::from(self.may_be_null) << 16
            | u64::from(self.unused) << 24;
        Constant {
            indirection: Indirection(self.signature as u32),
            address: high << 32 | u64::from(self.helper.0),
        }
    }
}

/// `CORINFO_GENERICHANDLE_RESULT`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct EmbeddedHandle {
    pub lookup: AnyLookup,
    handle: u64,
    kind: u32,
}

impl EmbeddedHandle {
    pub fn class(&self) -> Option<Class> {
        (self.kind == 1).then_some(Class(self.handle))
    }
}

/// `CORINFO_HELPER_DESC`, which says how to throw for a forbidden access.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AccessFailure([u64; 9]);

/// `CORINFO_CALL_INFO`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CallDetails {
    pub method: Method,
    pub method_flags: MethodFlags,
    pub class_flags: ClassFlags,
    pub signature: SigInfo,
    pub forbidden: u32,
    _failure: AccessFailure,
    pub this: ThisUse,
    pub shape: CallShape,
    _checks_null: bool,
    pub context: Context,
    pub context_needs_lookup: bool,
    pub lookup: AnyLookup,
    _context_lookup: Constant,
    _wraps_delegate: bool,
}

/// `CORINFO_FIELD_INFO`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct FieldDetails {
    pub accessor: Accessor,
    pub flags: FieldFlags,
    pub helper: RuntimeHelper,
    pub offset: u32,
    pub ty: ModifiedType,
    pub class: Class,
    pub forbidden: u32,
    _failure: AccessFailure,
    pub address: Constant,
}

/// `CORINFO_TYPE_LAYOUT_NODE`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LayoutNode {
    /// The fields of a nested vector type are not listed.
    pub vector: Class,
    _field: Field,
    _parent: u32,
    pub offset: u32,
    _size: u32,
    _field_count: u32,
    pub ty: ModifiedType,
    pub padding_is_data: bool,
}

/// `SYSTEMV_AMD64_CORINFO_STRUCT_REG_PASSING_DESCRIPTOR`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Eightbytes {
    in_registers: bool,
    count: u8,
    classes: [u8; 2],
    _sizes_and_offsets: [u8; 4],
}

impl Eightbytes {
    /// For each register that carries the struct, whether it is a float register.
    pub fn float_registers(&self) -> impl Iterator<Item = bool> {
        const SSE: u8 = 7;
        let count = if self.in_registers { self.count } else { 0 };
        self.classes.into_iter().take(count.into()).map(|class| class == SSE)
    }
}

/// `DelegateCtorArgs`
#[derive(Default)]
#[repr(C)]
pub struct DelegateArguments {
    pub caller: Method,
    pub extra: [u64; 3],
}

/// `CORINFO_EH_CLAUSE`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Clause {
    pub flags: ClauseFlags,
    pub try_start: u32,
    /// A length in IL, and an end in machine code, like `handler_extent`.
    pub try_extent: u32,
    pub handler_start: u32,
    pub handler_extent: u32,
    pub token_or_filter: u32,
}

/// `CORJIT_FLAGS`
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Request {
    pub flags: JitFlags,
    pub instruction_sets: [u64; 2],
}

/// `AllocMemArgs`
#[derive(Default)]
#[repr(C)]
pub(super) struct CodeRequest {
    pub size: u32,
    pub _other_sizes: [u32; 2],
    pub clause_count: u32,
    pub alignment: u32,
    pub executable: usize,
    pub writable: usize,
    pub _other_blocks: [usize; 4],
}

/// `ICorDebugInfo::OffsetMapping`
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OffsetMapping {
    pub code: u32,
    pub il: u32,
    pub source: u32,
}
