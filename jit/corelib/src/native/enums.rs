//! `System.Enum`: the value in a box, and the names that metadata gives it.

use tatsu_types::{LoadError, TypeId, TypeSystem};

use super::{Body, count};
use crate::{Library, Stop};

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "Bits" => |lib, args| bits(lib, args[0]),
        "Names" => |lib, args| {
            let (ty, value) = (lib.type_of(args[0])?, bits(lib, args[0])?);
            lib.new_text_or_null(spell(lib.types, ty, value, args[1] as u8 != 0)?)
        },
        "Constant" => |lib, args| {
            let types = lib.types;
            let constants = constants(types, lib.guest.type_from_handle(args[0])?)?;
            let Some(&(value, name)) = constants.get(count(args[1]) as usize) else { return Ok(0) };
            lib.guest.write(args[2], &value.to_le_bytes())?;
            lib.new_text(name)
        },
        _ => return None,
    })
}

fn bits(lib: &mut Library, boxed: u64) -> Result<u64, Stop> {
    let size = lib.types.size_of(lib.type_of(boxed)?)?;
    lib.read_integer(boxed + lib.word(), size.min(8).into())
}

fn spell(
    types: &TypeSystem,
    ty: TypeId,
    value: u64,
    as_flags: bool,
) -> Result<Option<String>, LoadError> {
    let constants = constants(types, ty)?;
    if let Some((_, name)) = constants.iter().find(|&&(constant, _)| constant == value) {
        return Ok(Some(name.to_string()));
    }
    let Some((module, token)) = types.type_token(ty) else { return Ok(None) };
    let attribute = types.metadata(module).find_attribute(token, "System", "FlagsAttribute")?;
    if value == 0 || !as_flags && attribute.is_none() {
        return Ok(None);
    }
    // The largest flags are taken first, and listed last.
    let (mut rest, mut names) = (value, Vec::new());
    for &(flags, name) in constants.iter().rev() {
        if flags != 0 && rest & flags == flags {
            rest &= !flags;
            names.insert(0, name);
        }
    }
    Ok((rest == 0).then(|| names.join(", ")))
}

/// Each constant, zero-extended, with its name, from the smallest up.
fn constants(types: &TypeSystem, ty: TypeId) -> Result<Vec<(u64, &str)>, LoadError> {
    let mut constants = Vec::new();
    for &field in types.fields(ty)? {
        let (module, token) = types.field_token(field);
        if let Some(constant) = types.metadata(module).constant_of(token)? {
            let value =
                constant.value.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
            constants.push((value, types.simple_field_name(field)));
        }
    }
    constants.sort_by_key(|&(constant, _)| constant);
    Ok(constants)
}
