//! `System.RuntimeType`: questions about type handles.

use tatsu_types::{TypeId, TypeSystem};

use super::Body;
use crate::{Library, Stop};

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "HandleOf" => |lib, args| lib.read_pointer(args[0]),
        "DisplayName" => |lib, args| {
            let name = lib.types.type_name(lib.guest.type_from_handle(args[0])?);
            lib.new_text(&name)
        },
        "ShortName" => |lib, args| {
            let name = short_name(lib.types, lib.guest.type_from_handle(args[0])?);
            lib.new_text(&name)
        },
        "IsValue" => {
            |lib, args| Ok(lib.types.is_value_type(lib.guest.type_from_handle(args[0])?).into())
        }
        "IsInterfaceType" => {
            |lib, args| Ok(lib.types.is_interface(lib.guest.type_from_handle(args[0])?).into())
        }
        "CanCast" => |lib, args| {
            let from = lib.guest.type_from_handle(args[0])?;
            Ok(lib.types.can_cast(from, lib.guest.type_from_handle(args[1])?)?.into())
        },
        "Base" => |lib, args| {
            let base = lib.types.base_type(lib.guest.type_from_handle(args[0])?)?;
            handle_or_zero(lib, base)
        },
        "Element" => |lib, args| {
            let element = lib.types.element_type(lib.guest.type_from_handle(args[0])?);
            handle_or_zero(lib, element)
        },
        "Rank" => |lib, args| Ok(lib.types.rank(lib.guest.type_from_handle(args[0])?).into()),
        "Box" => |lib, args| {
            let ty = lib.guest.type_from_handle(args[0])?;
            lib.box_value(ty, args[1])
        },
        _ => return None,
    })
}

fn handle_or_zero(lib: &mut Library, ty: Option<TypeId>) -> Result<u64, Stop> {
    ty.map_or(Ok(0), |ty| lib.guest.type_handle(ty))
}

/// `Type.Name`, as in ``List`1[]``.
fn short_name(types: &TypeSystem, ty: TypeId) -> String {
    let mut innermost = ty;
    while let Some(element) = types.element_type(innermost) {
        innermost = element;
    }
    let suffixes = types.type_name(ty).split_off(types.type_name(innermost).len());
    types.simple_type_name(innermost).1.to_owned() + &suffixes
}
