//! Recognises the methods of the core library whose meaning the compiler is told.

use tatsu_compiler::host::{ArrayAccess, ElementUse, Intrinsic};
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
        (Some(WellKnown::Array), "GetLength", []) => {
            Intrinsic::DimensionLength { rank_offset: Header::Rank.offset() }
        }
        (Some(WellKnown::Unsafe), "SizeOf", &[ty]) => {
            Intrinsic::Constant(types.size_of(types.canonical(ty))? as i32)
        }
        (Some(WellKnown::RuntimeHelpers), "IsReferenceOrContainsReferences", &[ty]) => {
            Intrinsic::Constant((!types.layout(types.canonical(ty))?.gc_slots.is_empty()).into())
        }
        (Some(WellKnown::RuntimeHelpers), "IsInteger", &[ty]) => {
            Intrinsic::Constant(types.storage(ty).is_integer().into())
        }
        (Some(class), name, []) if let Some(named) = Intrinsic::named(class.name().1, name) => {
            named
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
        ArrayMethod::ReadOnlyAddress => ElementUse::Address,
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

/// Whether the loader wrote this generic method's body, and it needs only the sizes of its types.
pub(super) fn ignores_context(types: &TypeSystem, method: MethodId) -> Result<bool> {
    Ok(!types.method_args(method).is_empty()
        && types.scope(method)?.is_synthetic()
        && types.simple_method_name(method) != "Unbox")
}
