//! `System.Enum`: the value in a box, and the names that metadata gives it.

use tatsu_types::{LoadError, TypeId, TypeSystem};

use super::Body;
use crate::{Library, Stop};

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "Bits" => |lib, args| bits(lib, args[0]),
        "Names" => |lib, args| {
            let (ty, value) = (lib.type_of(args[0])?, bits(lib, args[0])?);
            spell(lib.types, ty, value)?.map_or(Ok(0), |text| lib.new_text(&text))
        },
        _ => return None,
    })
}

fn bits(lib: &mut Library, boxed: u64) -> Result<u64, Stop> {
    let size = lib.types.size_of(lib.type_of(boxed)?)?;
    lib.read_integer(boxed + lib.word(), size.min(8).into())
}

fn spell(types: &TypeSystem, ty: TypeId, value: u64) -> Result<Option<String>, LoadError> {
    let mut constants = constants(types, ty)?;
    if let Some((_, name)) = constants.iter().find(|&&(constant, _)| constant == value) {
        return Ok(Some(name.to_string()));
    }
    let Some((module, token)) = types.type_token(ty) else { return Ok(None) };
    if value == 0
        || types.metadata(module).find_attribute(token, "System", "FlagsAttribute")?.is_none()
    {
        return Ok(None);
    }
    // The largest flags are taken first, and listed last.
    constants.sort_by_key(|&(constant, _)| constant);
    let (mut rest, mut names) = (value, Vec::new());
    for &(flags, name) in constants.iter().rev() {
        if flags != 0 && rest & flags == flags {
            rest &= !flags;
            names.insert(0, name);
        }
    }
    Ok((rest == 0).then(|| names.join(", ")))
}

/// Each constant, zero-extended, with its name.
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
    Ok(constants)
}
