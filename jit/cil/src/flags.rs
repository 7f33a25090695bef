//! The attribute bits of metadata rows.
//!
//! Values listed right after a `_MASK` are alternatives, not bits: test them as
//! `flags & MASK == VALUE`, because `contains` would accept others too.

use bitflags::bitflags;

bitflags! {
    /// `TypeDef` and `ExportedType` attributes (II.23.1.15).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct TypeFlags: u32 {
        const VISIBILITY_MASK = 0x7;
        const PUBLIC = 0x1;
        const NESTED_PUBLIC = 0x2;
        const NESTED_PRIVATE = 0x3;
        const NESTED_FAMILY = 0x4;
        const NESTED_ASSEMBLY = 0x5;
        const NESTED_FAM_AND_ASSEM = 0x6;
        const NESTED_FAM_OR_ASSEM = 0x7;
        const LAYOUT_MASK = 0x18;
        const SEQUENTIAL_LAYOUT = 0x8;
        const EXPLICIT_LAYOUT = 0x10;
        const INTERFACE = 0x20;
        const ABSTRACT = 0x80;
        const SEALED = 0x100;
        const SPECIAL_NAME = 0x400;
        const RT_SPECIAL_NAME = 0x800;
        const IMPORT = 0x1000;
        const SERIALIZABLE = 0x2000;
        const WINDOWS_RUNTIME = 0x4000;
        const STRING_FORMAT_MASK = 0x30000;
        const UNICODE = 0x10000;
        const AUTO_CHAR = 0x20000;
        const HAS_SECURITY = 0x40000;
        const BEFORE_FIELD_INIT = 0x100000;
        const FORWARDER = 0x200000;
        const _ = !0;
    }

    /// II.23.1.5.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FieldFlags: u16 {
        const ACCESS_MASK = 0x7;
        const PRIVATE = 0x1;
        const FAM_AND_ASSEM = 0x2;
        const ASSEMBLY = 0x3;
        const FAMILY = 0x4;
        const FAM_OR_ASSEM = 0x5;
        const PUBLIC = 0x6;
        const STATIC = 0x10;
        const INIT_ONLY = 0x20;
        const LITERAL = 0x40;
        const NOT_SERIALIZED = 0x80;
        const HAS_RVA = 0x100;
        const SPECIAL_NAME = 0x200;
        const RT_SPECIAL_NAME = 0x400;
        const HAS_MARSHAL = 0x1000;
        const PINVOKE = 0x2000;
        const HAS_DEFAULT = 0x8000;
        const _ = !0;
    }

    /// II.23.1.10.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MethodFlags: u16 {
        const ACCESS_MASK = 0x7;
        const PRIVATE = 0x1;
        const FAM_AND_ASSEM = 0x2;
        const ASSEMBLY = 0x3;
        const FAMILY = 0x4;
        const FAM_OR_ASSEM = 0x5;
        const PUBLIC = 0x6;
        const UNMANAGED_EXPORT = 0x8;
        const STATIC = 0x10;
        const FINAL = 0x20;
        const VIRTUAL = 0x40;
        const HIDE_BY_SIG = 0x80;
        const NEW_SLOT = 0x100;
        const STRICT = 0x200;
        const ABSTRACT = 0x400;
        const SPECIAL_NAME = 0x800;
        const RT_SPECIAL_NAME = 0x1000;
        const PINVOKE = 0x2000;
        const HAS_SECURITY = 0x4000;
        const REQUIRE_SEC_OBJECT = 0x8000;
        const _ = !0;
    }

    /// II.23.1.11.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MethodImplFlags: u16 {
        const CODE_TYPE_MASK = 0x3;
        const NATIVE = 0x1;
        const OPTIL = 0x2;
        const RUNTIME = 0x3;
        const UNMANAGED = 0x4;
        const NO_INLINING = 0x8;
        const FORWARD_REF = 0x10;
        const SYNCHRONIZED = 0x20;
        const NO_OPTIMIZATION = 0x40;
        const PRESERVE_SIG = 0x80;
        const AGGRESSIVE_INLINING = 0x100;
        const AGGRESSIVE_OPTIMIZATION = 0x200;
        const INTERNAL_CALL = 0x1000;
        const ASYNC = 0x2000;
        const _ = !0;
    }

    /// II.23.1.13.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ParamFlags: u16 {
        const IN = 0x1;
        const OUT = 0x2;
        const OPTIONAL = 0x10;
        const HAS_DEFAULT = 0x1000;
        const HAS_MARSHAL = 0x2000;
        const _ = !0;
    }

    /// II.23.1.7.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct GenericParamFlags: u16 {
        const COVARIANT = 0x1;
        const CONTRAVARIANT = 0x2;
        const REFERENCE_TYPE = 0x4;
        const VALUE_TYPE = 0x8;
        const DEFAULT_CONSTRUCTOR = 0x10;
        const ALLOW_BYREF_LIKE = 0x20;
        const _ = !0;
    }

    /// Attributes of properties and of events (II.23.1.14, II.23.1.4).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PropertyFlags: u16 {
        const SPECIAL_NAME = 0x200;
        const RT_SPECIAL_NAME = 0x400;
        const HAS_DEFAULT = 0x1000;
        const _ = !0;
    }

    /// The role of a method in a property or event (II.23.1.12).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AccessorKind: u16 {
        const SETTER = 0x1;
        const GETTER = 0x2;
        const OTHER = 0x4;
        const ADD_ON = 0x8;
        const REMOVE_ON = 0x10;
        const FIRE = 0x20;
        const _ = !0;
    }

    /// II.23.1.8.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PInvokeFlags: u16 {
        const NO_MANGLE = 0x1;
        const CHAR_SET_MASK = 0x6;
        const ANSI = 0x2;
        const UNICODE = 0x4;
        const AUTO_CHAR = 0x6;
        const BEST_FIT_ON = 0x10;
        const BEST_FIT_OFF = 0x20;
        const LAST_ERROR = 0x40;
        const CONVENTION_MASK = 0x700;
        const WINAPI = 0x100;
        const CDECL = 0x200;
        const STDCALL = 0x300;
        const THISCALL = 0x400;
        const FASTCALL = 0x500;
        const CHAR_MAP_ERROR_ON = 0x1000;
        const CHAR_MAP_ERROR_OFF = 0x2000;
        const _ = !0;
    }

    /// II.23.1.2.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AssemblyFlags: u32 {
        const PUBLIC_KEY = 0x1;
        const RETARGETABLE = 0x100;
        const WINDOWS_RUNTIME = 0x200;
        const _ = !0;
    }
}
