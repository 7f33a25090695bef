//! `System.RuntimeType`: questions about type handles.

use tatsu_types::{ModuleId, TypeId, TypeKind, TypeSystem};

use super::{Body, count};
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
        "Traits" => |lib, args| traits(lib.types, lib.guest.type_from_handle(args[0])?),
        "SizeOf" => |lib, args| Ok(lib.types.size_of(lib.guest.type_from_handle(args[0])?)?.into()),
        "Underlying" => |lib, args| {
            let underlying = lib.types.enum_underlying(lib.guest.type_from_handle(args[0])?);
            handle_or_zero(lib, underlying)
        },
        "Definition" => |lib, args| {
            let definition = lib.types.definition(lib.guest.type_from_handle(args[0])?);
            lib.guest.type_handle(definition)
        },
        "Argument" => |lib, args| {
            let arguments = lib.types.type_args(lib.guest.type_from_handle(args[0])?);
            handle_or_zero(lib, arguments.get(count(args[1]) as usize).copied())
        },
        "Interface" => |lib, args| {
            let interfaces = lib.types.interfaces(lib.guest.type_from_handle(args[0])?)?;
            handle_or_zero(lib, interfaces.get(count(args[1]) as usize).copied())
        },
        "Instantiate" => instantiate,
        "ArrayOf" => |lib, args| {
            let element = lib.guest.type_from_handle(args[0])?;
            let vector = lib.types.checked_array_of(element)?;
            lib.guest.type_handle(match args[1] as u32 {
                0 => vector,
                rank => lib.types.multi_array_of(element, rank),
            })
        },
        "Find" => find_by_name,
        "Allocate" => |lib, args| {
            let ty = lib.guest.type_from_handle(args[0])?;
            lib.guest.allocate(ty, args[1] as u32)
        },
        _ => return None,
    })
}

/// The bits of `Type.Trait`.
fn traits(types: &TypeSystem, ty: TypeId) -> Result<u64, Stop> {
    let kind = types.kind(ty);
    let traits = [
        types.is_abstract_type(ty),
        types.is_sealed(ty),
        types.arity(ty) != 0,
        matches!(kind, TypeKind::Array(_)),
        matches!(kind, TypeKind::Pointer(_)),
        matches!(kind, TypeKind::ByRef(_)),
        types.is_byref_like(ty)?,
    ];
    Ok(traits.iter().rev().fold(0, |bits, &holds| bits << 1 | u64::from(holds)))
}

/// Takes any instance of a generic type, and an array with the handles of new arguments for it.
fn instantiate(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let definition = lib.types.definition(lib.guest.type_from_handle(args[0])?);
    let first = args[1] + u64::from(lib.types.array_data_offset(lib.type_of(args[1])?));
    let arguments = (0..lib.length(args[1])?).map(|index| {
        let handle = lib.read_pointer(first + u64::from(index) * lib.word())?;
        lib.guest.type_from_handle(handle)
    });
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let instance = lib.types.instantiate(definition, &arguments).ok();
    handle_or_zero(lib, instance)
}

/// A type that is not nested, from the program or else from the library.
fn find_by_name(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let (types, name) = (lib.types, lib.text(args[0])?.unwrap_or_default());
    let (namespace, name) = name.rsplit_once('.').unwrap_or(("", &name));
    let others = types.modules().filter(|&module| module != ModuleId::core());
    let mut modules = others.chain([ModuleId::core()]);
    handle_or_zero(lib, modules.find_map(|module| types.find_type(module, namespace, name).ok()))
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
