//! The words of CIL text that stand for numbers, shared by the printer and the parser.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Opcode;
use crate::flags::*;
use crate::sig::{CallingConvention, Type};

/// Words that set the bits under `mask` to `value`.
pub(super) struct FlagWord {
    pub words: &'static str,
    pub value: u32,
    pub mask: u32,
}

/// Rows are `"words" BIT`, `"words" VALUE / MASK`, or `"words" / MASK` for the value zero.
macro_rules! flag_words {
    ($flags:ident: $($words:literal $($value:ident)? $(/ $mask:ident)?,)*) => {
        &[$({
            let value = $flags::empty()$(.union($flags::$value))?;
            let mask = value$(.union($flags::$mask))?;
            FlagWord { words: $words, value: value.bits() as _, mask: mask.bits() as _ }
        },)*]
    };
}

pub(super) const TYPE_FLAGS: &[FlagWord] = flag_words! { TypeFlags:
    "interface" INTERFACE,
    "forwarder" FORWARDER,
    "private" / VISIBILITY_MASK,
    "public" PUBLIC / VISIBILITY_MASK,
    "nested public" NESTED_PUBLIC / VISIBILITY_MASK,
    "nested private" NESTED_PRIVATE / VISIBILITY_MASK,
    "nested family" NESTED_FAMILY / VISIBILITY_MASK,
    "nested assembly" NESTED_ASSEMBLY / VISIBILITY_MASK,
    "nested famandassem" NESTED_FAM_AND_ASSEM / VISIBILITY_MASK,
    "nested famorassem" NESTED_FAM_OR_ASSEM / VISIBILITY_MASK,
    "abstract" ABSTRACT,
    "auto" / LAYOUT_MASK,
    "sequential" SEQUENTIAL_LAYOUT / LAYOUT_MASK,
    "explicit" EXPLICIT_LAYOUT / LAYOUT_MASK,
    "ansi" / STRING_FORMAT_MASK,
    "unicode" UNICODE / STRING_FORMAT_MASK,
    "autochar" AUTO_CHAR / STRING_FORMAT_MASK,
    "import" IMPORT,
    "windowsruntime" WINDOWS_RUNTIME,
    "serializable" SERIALIZABLE,
    "sealed" SEALED,
    "beforefieldinit" BEFORE_FIELD_INIT,
    "specialname" SPECIAL_NAME,
    "rtspecialname" RT_SPECIAL_NAME,
};

/// The words of [`TYPE_FLAGS`] that `.class extern` takes.
pub(super) const EXPORTED_TYPE_FLAGS: &[FlagWord] = TYPE_FLAGS.split_at(10).0.split_at(1).1;

pub(super) const FIELD_FLAGS: &[FlagWord] = flag_words! { FieldFlags:
    "privatescope" / ACCESS_MASK,
    "private" PRIVATE / ACCESS_MASK,
    "famandassem" FAM_AND_ASSEM / ACCESS_MASK,
    "assembly" ASSEMBLY / ACCESS_MASK,
    "family" FAMILY / ACCESS_MASK,
    "famorassem" FAM_OR_ASSEM / ACCESS_MASK,
    "public" PUBLIC / ACCESS_MASK,
    "static" STATIC,
    "initonly" INIT_ONLY,
    "literal" LITERAL,
    "notserialized" NOT_SERIALIZED,
    "specialname" SPECIAL_NAME,
    "rtspecialname" RT_SPECIAL_NAME,
};

pub(super) const METHOD_FLAGS: &[FlagWord] = flag_words! { MethodFlags:
    "privatescope" / ACCESS_MASK,
    "private" PRIVATE / ACCESS_MASK,
    "famandassem" FAM_AND_ASSEM / ACCESS_MASK,
    "assembly" ASSEMBLY / ACCESS_MASK,
    "family" FAMILY / ACCESS_MASK,
    "famorassem" FAM_OR_ASSEM / ACCESS_MASK,
    "public" PUBLIC / ACCESS_MASK,
    "hidebysig" HIDE_BY_SIG,
    "newslot" NEW_SLOT,
    "specialname" SPECIAL_NAME,
    "rtspecialname" RT_SPECIAL_NAME,
    "static" STATIC,
    "abstract" ABSTRACT,
    "strict" STRICT,
    "virtual" VIRTUAL,
    "final" FINAL,
    "unmanagedexp" UNMANAGED_EXPORT,
    "reqsecobj" REQUIRE_SEC_OBJECT,
};

pub(super) const METHOD_IMPL_FLAGS: &[FlagWord] = flag_words! { MethodImplFlags:
    "cil" / CODE_TYPE_MASK,
    "native" NATIVE / CODE_TYPE_MASK,
    "optil" OPTIL / CODE_TYPE_MASK,
    "runtime" RUNTIME / CODE_TYPE_MASK,
    "managed" / UNMANAGED,
    "unmanaged" UNMANAGED,
    "forwardref" FORWARD_REF,
    "preservesig" PRESERVE_SIG,
    "internalcall" INTERNAL_CALL,
    "synchronized" SYNCHRONIZED,
    "noinlining" NO_INLINING,
    "aggressiveinlining" AGGRESSIVE_INLINING,
    "nooptimization" NO_OPTIMIZATION,
    "aggressiveoptimization" AGGRESSIVE_OPTIMIZATION,
    "async" ASYNC,
};

pub(super) const PARAM_FLAGS: &[FlagWord] = flag_words! { ParamFlags:
    "[ in ]" IN,
    "[ out ]" OUT,
    "[ opt ]" OPTIONAL,
};

pub(super) const GENERIC_PARAM_FLAGS: &[FlagWord] = flag_words! { GenericParamFlags:
    "+" COVARIANT,
    "-" CONTRAVARIANT,
    "class" REFERENCE_TYPE,
    "valuetype" VALUE_TYPE,
    "byreflike" ALLOW_BYREF_LIKE,
    ".ctor" DEFAULT_CONSTRUCTOR,
};

pub(super) const PROPERTY_FLAGS: &[FlagWord] = flag_words! { PropertyFlags:
    "specialname" SPECIAL_NAME,
    "rtspecialname" RT_SPECIAL_NAME,
};

pub(super) const PINVOKE_FLAGS: &[FlagWord] = flag_words! { PInvokeFlags:
    "nomangle" NO_MANGLE,
    "ansi" ANSI / CHAR_SET_MASK,
    "unicode" UNICODE / CHAR_SET_MASK,
    "autochar" AUTO_CHAR / CHAR_SET_MASK,
    "lasterr" LAST_ERROR,
    "winapi" WINAPI / CONVENTION_MASK,
    "cdecl" CDECL / CONVENTION_MASK,
    "stdcall" STDCALL / CONVENTION_MASK,
    "thiscall" THISCALL / CONVENTION_MASK,
    "fastcall" FASTCALL / CONVENTION_MASK,
    "bestfit : on" BEST_FIT_ON,
    "bestfit : off" BEST_FIT_OFF,
    "charmaperror : on" CHAR_MAP_ERROR_ON,
    "charmaperror : off" CHAR_MAP_ERROR_OFF,
};

pub(super) const ASSEMBLY_FLAGS: &[FlagWord] = flag_words! { AssemblyFlags:
    "retargetable" RETARGETABLE,
    "windowsruntime" WINDOWS_RUNTIME,
};

/// The spellings of values. The printer uses the first for each.
pub(super) type Spellings<T> = &'static [(&'static str, T)];

pub(super) fn spelling<T: PartialEq>(table: Spellings<T>, value: &T) -> Option<&'static str> {
    table.iter().find(|(_, candidate)| candidate == value).map(|(words, _)| *words)
}

pub(super) const ACCESSORS: Spellings<AccessorKind> = &[
    (".get", AccessorKind::GETTER),
    (".set", AccessorKind::SETTER),
    (".addon", AccessorKind::ADD_ON),
    (".removeon", AccessorKind::REMOVE_ON),
    (".fire", AccessorKind::FIRE),
    (".other", AccessorKind::OTHER),
];

pub(super) const CONVENTIONS: Spellings<CallingConvention> = &[
    ("default", CallingConvention::Managed),
    ("vararg", CallingConvention::VarArg),
    ("unmanaged cdecl", CallingConvention::Cdecl),
    ("unmanaged stdcall", CallingConvention::StdCall),
    ("unmanaged thiscall", CallingConvention::ThisCall),
    ("unmanaged fastcall", CallingConvention::FastCall),
    ("unmanaged", CallingConvention::Unmanaged),
];

pub(super) static SIMPLE_TYPES: Spellings<Type> = &[
    ("int32", Type::Int32),
    ("void", Type::Void),
    ("string", Type::String),
    ("object", Type::Object),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("int8", Type::Int8),
    ("int16", Type::Int16),
    ("int64", Type::Int64),
    ("uint8", Type::UInt8),
    ("uint16", Type::UInt16),
    ("uint32", Type::UInt32),
    ("uint64", Type::UInt64),
    ("float32", Type::Float32),
    ("float64", Type::Float64),
    ("native int", Type::NativeInt),
    ("native uint", Type::NativeUInt),
    ("typedref", Type::TypedRef),
    ("unsigned int8", Type::UInt8),
    ("unsigned int16", Type::UInt16),
    ("unsigned int32", Type::UInt32),
    ("unsigned int64", Type::UInt64),
    ("native unsigned int", Type::NativeUInt),
    ("wchar", Type::Char),
    ("refany", Type::TypedRef),
];

#[rustfmt::skip]
pub(super) const SECURITY_ACTIONS: Spellings<u16> = &[
    ("request", 1), ("demand", 2), ("assert", 3), ("deny", 4), ("permitonly", 5), ("linkcheck", 6),
    ("inheritcheck", 7), ("reqmin", 8), ("reqopt", 9), ("reqrefuse", 10), ("prejitgrant", 11),
    ("prejitdeny", 12), ("noncasdemand", 13), ("noncaslinkdemand", 14), ("noncasinheritance", 15),
];

/// The marshalling types that are one byte (II.23.4).
#[rustfmt::skip]
pub(super) const NATIVE_TYPES: Spellings<u8> = &[
    ("void", 0x01), ("bool", 0x02), ("int8", 0x03), ("uint8", 0x04), ("int16", 0x05),
    ("uint16", 0x06), ("int32", 0x07), ("uint32", 0x08), ("int64", 0x09), ("uint64", 0x0A),
    ("float32", 0x0B), ("float64", 0x0C), ("syschar", 0x0D), ("variant bool", 0x25),
    ("variant", 0x0E), ("currency", 0x0F), ("decimal", 0x11), ("date", 0x12), ("bstr", 0x13),
    ("lpstr", 0x14), ("lpwstr", 0x15), ("lptstr", 0x16), ("objectref", 0x18), ("iunknown", 0x19),
    ("idispatch", 0x1A), ("struct", 0x1B), ("interface", 0x1C), ("int", 0x1F), ("uint", 0x20),
    ("nested struct", 0x21), ("byvalstr", 0x22), ("ansi bstr", 0x23), ("tbstr", 0x24),
    ("method", 0x26), ("as any", 0x28), ("lpstruct", 0x2B), ("error", 0x2D),
    ("unsigned int8", 0x04), ("unsigned int16", 0x06), ("unsigned int32", 0x08),
    ("unsigned int64", 0x0A), ("unsigned int", 0x20),
];

/// The element types of a COM `safearray`.
#[rustfmt::skip]
pub(super) const VARIANT_TYPES: Spellings<u32> = &[
    ("null", 1), ("int16", 2), ("int32", 3), ("float32", 4), ("float64", 5), ("currency", 6),
    ("date", 7), ("bstr", 8), ("idispatch", 9), ("error", 10), ("bool", 11), ("variant", 12),
    ("iunknown", 13), ("decimal", 14), ("int8", 16), ("uint8", 17), ("uint16", 18), ("uint32", 19),
    ("int64", 20), ("uint64", 21), ("int", 22), ("uint", 23), ("void", 24), ("hresult", 25),
    ("*", 26), ("safearray", 27), ("carray", 28), ("userdefined", 29), ("lpstr", 30),
    ("lpwstr", 31), ("record", 36), ("filetime", 64), ("blob", 65), ("stream", 66), ("storage", 67),
    ("streamed_object", 68), ("stored_object", 69), ("blob_object", 70), ("cf", 71), ("clsid", 72),
    ("unsigned int8", 17), ("unsigned int16", 18), ("unsigned int32", 19), ("unsigned int64", 21),
    ("unsigned int", 23),
];

/// Reserved words that appear in none of the tables above.
const OTHER_KEYWORDS: &str = "algorithm alignment amd64 arm arm64 array at bytearray callconv \
    callmostderived catch codelabel constraint custom endmac enum extended extends extern false \
    fault field filter finally fixed flags float fromunmanaged handler ia64 iidparam il illegal \
    implements init instance legacy library marshal mdtoken modopt modreq nometadata noplatform \
    nullref pinned pinvokeimpl prefix1 prefix2 prefix3 prefix4 prefix5 prefix6 prefix7 prefixref \
    property retainappdomain sysstring tls to true type unused value vector with x86";

const OPCODE_ALIASES: Spellings<Opcode> = &[
    ("brnull", Opcode::Brfalse),
    ("brnull.s", Opcode::BrfalseS),
    ("brzero", Opcode::Brfalse),
    ("brzero.s", Opcode::BrfalseS),
    ("brinst", Opcode::Brtrue),
    ("brinst.s", Opcode::BrtrueS),
    ("ldind.u8", Opcode::LdindI8),
    ("ldelem.u8", Opcode::LdelemI8),
    ("ldelem.any", Opcode::Ldelem),
    ("stelem.any", Opcode::Stelem),
    ("ldc.i4.M1", Opcode::LdcI4M1),
    ("endfault", Opcode::Endfinally),
];

pub(super) fn opcode_named(name: &str) -> Option<Opcode> {
    static BY_NAME: LazyLock<FxHashMap<&str, Opcode>> = LazyLock::new(|| {
        let names = Opcode::ALL.iter().map(|&opcode| (opcode.name(), opcode));
        names.chain(OPCODE_ALIASES.iter().copied()).collect()
    });
    BY_NAME.get(name).copied()
}

/// Whether ilasm needs quotes to take `word` as a name.
pub(super) fn is_reserved(word: &str) -> bool {
    fn words<T>(table: Spellings<T>) -> impl Iterator<Item = &'static str> {
        table.iter().map(|(words, _)| *words)
    }
    static RESERVED: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let members = [TYPE_FLAGS, FIELD_FLAGS, METHOD_FLAGS, METHOD_IMPL_FLAGS];
        let details = [PARAM_FLAGS, GENERIC_PARAM_FLAGS, PINVOKE_FLAGS, ASSEMBLY_FLAGS];
        (members.into_iter().chain(details).flatten().map(|flag| flag.words))
            .chain(words(CONVENTIONS))
            .chain(words(SIMPLE_TYPES))
            .chain(words(SECURITY_ACTIONS))
            .chain(words(NATIVE_TYPES))
            .chain(words(VARIANT_TYPES))
            .chain([OTHER_KEYWORDS])
            .flat_map(str::split_whitespace)
            .collect()
    });
    RESERVED.contains(word) || opcode_named(word).is_some()
}

/// Whether an unquoted name may contain this ASCII character. It may not start with a digit.
pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | b'?' | b'`')
}

/// A macro that only this parser defines. Text under it is hidden from other assemblers.
pub(super) const OWN_MACRO: &str = "TATSU";
