//! The numbers in CoreCLR's interface.

use bitflags::bitflags;

/// Declares a C enumeration as a number with names, since the runtime may give any value.
macro_rules! enumeration {
    ($(#[$doc:meta])* $name:ident($repr:ty) { $($constant:ident = $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $repr);

        impl $name {
            $(pub const $constant: $name = $name($value);)*
        }
    };
}

enumeration! {
    /// `CorInfoType`
    ElementType(u8) {
        VOID = 1, BOOL = 2, CHAR = 3, BYTE = 4, UBYTE = 5, SHORT = 6, USHORT = 7, INT = 8,
        UINT = 9, LONG = 10, ULONG = 11, NATIVE_INT = 12, NATIVE_UINT = 13, FLOAT = 14,
        DOUBLE = 15, STRING = 16, POINTER = 17, BYREF = 18, VALUE_CLASS = 19, CLASS = 20,
        TYPED_REFERENCE = 21,
    }
}

/// `CorInfoTypeWithMod`
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct ModifiedType(u32);

impl ModifiedType {
    pub fn element(self) -> ElementType {
        ElementType(self.0 as u8 & 0x3f)
    }

    pub fn is_pinned(self) -> bool {
        self.0 & 0x40 != 0
    }
}

enumeration! {
    /// `CorInfoHelpFunc`
    RuntimeHelper(u32) {
        FLOAT_REMAINDER = 25, DOUBLE_REMAINDER = 26, NEW_OBJECT = 27, NEW_RECTANGULAR_ARRAY = 34,
        NEW_RANK_ONE_ARRAY = 35, NEW_ARRAY = 36, INIT_CLASS = 42, IS_INSTANCE = 47, CAST = 51,
        BOX_NULLABLE = 55, UNBOX = 56, UNBOX_NULLABLE = 58, ARRAY_STORE = 60,
        ARRAY_ELEMENT_ADDRESS = 61, THROW = 62, RETHROW = 63, THROW_RANGE = 66,
        THROW_OVERFLOW = 67, THROW_DIVIDE_BY_ZERO = 68, CHECKED_WRITE_BARRIER = 84,
        BULK_WRITE_BARRIER = 87, GC_STATICS = 91, PLAIN_STATICS = 92, GC_THREAD_STATICS = 103,
        PLAIN_THREAD_STATICS = 104, MEMORY_SET = 123, MEMORY_MOVE = 125, METHOD_DICTIONARY = 127,
        CLASS_DICTIONARY = 128, TYPE_OBJECT_OR_NULL = 130, METHOD_OBJECT = 131,
        FIELD_OBJECT = 132, VIRTUAL_FUNCTION = 135,
    }
}

impl RuntimeHelper {
    pub const COUNT: usize = 197;

    /// The statics are in the runtime's own block for the thread.
    pub fn is_direct_thread_statics(self) -> bool {
        matches!(self.0, 113 | 114)
    }

    /// For a helper that finds statics, the one that finds the same from a type pointer alone.
    pub fn general_statics(self) -> Option<RuntimeHelper> {
        Some(match self.0 {
            91 | 93 | 95 | 97 | 99 | 101 => RuntimeHelper::GC_STATICS,
            92 | 94 | 96 | 98 | 100 | 102 => RuntimeHelper::PLAIN_STATICS,
            103 | 105 | 107 | 109 | 111 => RuntimeHelper::GC_THREAD_STATICS,
            104 | 106 | 108 | 110 | 112..=114 => RuntimeHelper::PLAIN_THREAD_STATICS,
            _ => return None,
        })
    }
}

enumeration! {
    /// `CorInfoTokenKind`
    TokenKind(u32) {
        CLASS = 1, METHOD = 2, FIELD = 4, LOAD_TOKEN = 0x17, NEW_ARRAY = 0x41,
        CONSTRAINED = 0x101, NEW_OBJECT = 0x202, VIRTUAL_FUNCTION = 0x402,
    }
}

enumeration! {
    /// `InfoAccessType`
    Indirection(u32) { VALUE = 0, CELL = 1, }
}

enumeration! {
    /// `CORINFO_RUNTIME_LOOKUP_KIND`
    ContextKind(u32) { THIS = 0, METHOD = 1, CLASS = 2, }
}

enumeration! {
    /// `CORINFO_CALL_KIND`
    CallShape(u32) { DIRECT = 0, CODE_POINTER = 1, STUB = 2, RESOLVED = 3, VTABLE = 4, }
}

enumeration! {
    /// `CORINFO_THIS_TRANSFORM`
    ThisUse(u32) { BOX = 1, DEREFERENCE = 2, }
}

enumeration! {
    /// `CORINFO_FIELD_ACCESSOR`
    Accessor(u32) {
        INSTANCE = 0, ADDRESS = 4, IN_IMAGE = 5, SHARED_HELPER = 6, GENERIC_HELPER = 7,
        THREAD_LOCAL = 10, ZERO = 13, EMPTY_STRING = 14, IS_LITTLE_ENDIAN = 15,
    }
}

enumeration! {
    /// `CORINFO_ACCESS_FLAGS`
    FieldUse(u32) { READ = 0x100, ADDRESS = 0x400, }
}

enumeration! {
    /// `CorInfoClassId`
    BuiltinClass(u32) { TYPED_REFERENCE = 1, }
}

enumeration! {
    /// `TypeCompareState`
    Certainty(i32) { NEVER = -1, ALWAYS = 1, }
}

enumeration! {
    /// `CorJitFuncKind`
    FuncletKind(u32) { BODY = 0, HANDLER = 1, FILTER = 2, }
}

enumeration! {
    /// `CorJitResult`
    JitResult(u32) { OK = 0, SKIPPED = 0x8000_0004, }
}

/// `IMAGE_REL_BASED_REL32`
pub const RELATIVE_32: u16 = 0x10;

bitflags! {
    /// `CorInfoFlag`, for a method.
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct MethodFlags: u32 {
        const STATIC = 8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        const VIRTUAL = 0x40;
        const FORCE_INLINE = 0x1_0000;
        const DELEGATE_INVOKE = 0x4_0000;
        const PINVOKE = 0x8_0000;
        const INTRINSIC = 0x40_0000;
        const CONSTRUCTOR = 0x80_0000;
        const DONT_INLINE = 0x1000_0000;
        /// It looks for its caller's frame.
        const WALKS_STACK = 0x2000_0000;
    }

    /// `CorInfoFlag`, for a class.
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct ClassFlags: u32 {
        const VALUE_CLASS = 0x1_0000;
        const SHARED = 0x2_0000;
        const VARIABLE_SIZE = 0x4_0000;
        const ARRAY = 0x8_0000;
        const DELEGATE = 0x200_0000;
    }

    /// `CorInfoOptions`
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct BodyFlags: u32 {
        const INIT_LOCALS = 0x10;
        const CONTEXT_IN_THIS = 0x20;
        const CONTEXT_IS_METHOD = 0x40;
        const CONTEXT_IS_CLASS = 0x80;
    }

    /// The bits of `CorInfoCallConv` that an ordinary managed signature may have.
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct Convention: u32 {
        const GENERIC = 0x10;
        const HAS_THIS = 0x20;
        const HAS_CONTEXT = 0x80;
    }

    /// `CORINFO_CALLINFO_FLAGS`
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct CallFlags: u32 {
        const MAY_PASS_CONTEXT = 1;
        const VIRTUAL = 2;
        const CHECK_ACCESS = 0x10;
        const FUNCTION_POINTER = 0x20;
    }

    /// `CORINFO_FIELD_FLAGS`
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct FieldFlags: u32 {
        const READ_ONLY = 4;
        const BOXED = 8;
        const NEEDS_CLASS_INIT = 0x20;
    }

    /// `CorInfoInitClassResult`
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    pub struct InitFlags: u32 {
        const NEEDED = 2;
        const DONT_INLINE = 4;
    }

    /// `CORINFO_EH_CLAUSE_FLAGS`
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[repr(transparent)]
    pub struct ClauseFlags: u32 {
        const FILTER = 1;
        const FINALLY = 2;
        const FAULT = 4;
        const SAME_TRY = 0x10;
    }

    /// The bits of `CORJIT_FLAGS` that Tatsu can honour, and two more.
    #[derive(Clone, Copy, Default)]
    #[repr(transparent)]
    pub struct JitFlags: u64 {
        const FOR_SPEED = 1;
        const FOR_SIZE = 1 << 1;
        const DEBUGGABLE = 1 << 2;
        const DEBUG_INFO = 1 << 4;
        const MIN_OPTS = 1 << 5;
        const ALT_JIT = 1 << 8;
        const MAY_FREEZE = 1 << 9;
        const IL_STUB = 1 << 16;
        const MAY_USE_PROFILE = 1 << 20;
        const FRAME_POINTER_FOR_PROFILERS = 1 << 21;
        const CALLED_FROM_NATIVE = 1 << 24;
    }
}
