//! Recognises the methods of the core library whose meaning the compiler is told.

use tatsu_compiler::host::{ArrayAccess, ElementUse, Intrinsic};
use tatsu_compiler::ir::Builtin;
use tatsu_types::{
    ArrayMethod, MethodId, ModuleId, Result, Storage, TypeId, TypeKind, TypeSystem, WellKnown,
};

use crate::heap::Header;

pub(super) fn recognize(types: &TypeSystem, method: MethodId) -> Result<Option<Intrinsic>> {
    if let Some(array_method) = types.array_method(method) {
        return array_access(types, types.method_owner(method), array_method);
    }
    let is_in_core =
        types.method_token(method).is_some_and(|(module, _)| module == ModuleId::core());
    if !is_in_core {
        return Ok(None);
    }
    let owner = types.method_owner(method);
    let args = types.types(types.method_args(method));
    Ok(Some(match (types.as_well_known(owner), types.simple_method_name(method), args) {
        (Some(WellKnown::Interlocked), "MemoryBarrier", []) => Intrinsic::MemoryBarrier,
        (Some(WellKnown::Interlocked), "CompareExchange", []) => Intrinsic::CompareExchange,
        (Some(WellKnown::Interlocked), "Exchange", []) => Intrinsic::Exchange,
        (Some(WellKnown::Interlocked), "ExchangeAdd", []) => Intrinsic::ExchangeAdd,
        (Some(WellKnown::Type), "GetTypeFromHandle", []) => Intrinsic::TypeFromHandle,
        (Some(WellKnown::Type), "op_Equality", []) => Intrinsic::TypesEqual(true),
        (Some(WellKnown::Type), "op_Inequality", []) => Intrinsic::TypesEqual(false),
        (Some(WellKnown::Type), "get_IsValueType", []) => Intrinsic::TypeIsValueType,
        (Some(WellKnown::Array), "GetLength", []) => {
            Intrinsic::DimensionLength { rank_offset: Header::Rank.offset() }
        }
        (Some(WellKnown::Object), "GetType", []) => Intrinsic::TypeOfObject,
        (Some(WellKnown::Unsafe), "SizeOf", &[ty]) => {
            Intrinsic::Constant(types.size_of(types.canonical(ty))? as i32)
        }
        (Some(WellKnown::RuntimeHelpers), "IsReferenceOrContainsReferences", &[ty]) => {
            Intrinsic::Constant((!types.layout(types.canonical(ty))?.gc_slots.is_empty()).into())
        }
        (Some(WellKnown::BitOperations), "Log2", []) => Intrinsic::Log2,
        (Some(class), name, []) if let Some(builtin) = builtin(class, name) => {
            Intrinsic::Builtin(builtin)
        }
        // There is no vector hardware. `Vector128<T>.IsSupported` asks about `T` instead.
        (_, "get_IsSupported" | "get_IsHardwareAccelerated", [])
            if types.is_static(method)
                && types.arity(owner) == 0
                && types.is_intrinsic(method)? =>
        {
            Intrinsic::Constant(0)
        }
        _ => return Ok(None),
    }))
}

fn array_access(
    types: &TypeSystem,
    array: TypeId,
    method: ArrayMethod,
) -> Result<Option<Intrinsic>> {
    // One dimension may really be a vector.
    let TypeKind::MultiArray { element, rank: rank @ 2.. } = types.kind(array) else {
        return Ok(None);
    };
    let element = types.canonical(element);
    let element_use = match method {
        ArrayMethod::Get => ElementUse::Get,
        _ if types.storage(element) == Storage::Ref => return Ok(None),
        ArrayMethod::Set => ElementUse::Set,
        ArrayMethod::Address => ElementUse::Address,
        ArrayMethod::Constructor { .. } | ArrayMethod::Create { .. } => return Ok(None),
    };
    Ok(Some(Intrinsic::ArrayAccess(ArrayAccess {
        element_use,
        rank: rank as u8,
        element_size: types.size_of(element)?,
        data_offset: types.array_data_offset(array),
    })))
}

fn builtin(class: WellKnown, method: &str) -> Option<Builtin> {
    use WellKnown::{BinaryPrimitives, BitConverter, BitOperations, Math, MathF};
    Some(match (class, method) {
        (Math | MathF, "Sqrt") => Builtin::Sqrt,
        (Math | MathF, "Abs") => Builtin::Abs,
        (Math | MathF, "Floor") => Builtin::Floor,
        (Math | MathF, "Ceiling") => Builtin::Ceiling,
        (Math | MathF, "Truncate") => Builtin::Truncate,
        (Math | MathF, "Round") => Builtin::Round,
        (BitOperations, "PopCount") => Builtin::PopCount,
        (BitOperations, "LeadingZeroCount") => Builtin::LeadingZeros,
        (BitOperations, "TrailingZeroCount") => Builtin::TrailingZeros,
        (BinaryPrimitives, "ReverseEndianness") => Builtin::ByteSwap,
        (BitConverter, name) if name.ends_with("Bits") || name.contains("BitsTo") => {
            Builtin::Reinterpret
        }
        _ => return None,
    })
}

/// Whether the loader wrote this generic method's body, and it needs only the sizes of its types.
pub(super) fn ignores_context(types: &TypeSystem, method: MethodId) -> Result<bool> {
    Ok(!types.method_args(method).is_empty()
        && types.scope(method)?.is_synthetic()
        && types.simple_method_name(method) != "Unbox")
}
