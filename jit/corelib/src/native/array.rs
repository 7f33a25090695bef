//! `System.Array`. Managed code has already checked every flat index and count.

use tatsu_types::{Storage, TypeId};

use super::{Body, count};
use crate::{ArrayShape, Fault, Library, MAX_ARRAY_LENGTH, Outcome, Stop};

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "GetLength" => |lib, args| match dimension(lib, args)? {
            Some((shape, index)) => {
                lib.read_integer(args[0] + u64::from(shape.length_offset(index)), 4)
            }
            None => Ok(lib.length(args[0])?.into()),
        },
        "GetLowerBound" => |lib, args| match dimension(lib, args)? {
            Some((shape, index)) => {
                lib.read_integer(args[0] + u64::from(shape.lower_bound_offset(index)), 4)
            }
            None => Ok(0),
        },
        "BoxElement" => |lib, args| {
            let shape = shape_of(lib, args[0])?;
            lib.box_value(shape.element, args[0] + shape.element_offset(count(args[1])))
        },
        "VectorStride" => |lib, args| {
            let shape = shape_of(lib, args[0])?;
            Ok(if shape.has_bounds { 0 } else { shape.element_size.into() })
        },
        "UnboxElement" => unbox_element,
        "ClearElements" => |lib, args| {
            let shape = shape_of(lib, args[0])?;
            let zeros = vec![0; count(args[2]) as usize * shape.element_size as usize];
            lib.guest.write(args[0] + shape.element_offset(count(args[1])), &zeros).and(Ok(0))
        },
        "TryCopyElements" => copy_elements,
        "Allocate" => allocate,
        _ => return None,
    })
}

fn shape_of(lib: &mut Library, array: u64) -> Result<ArrayShape, Stop> {
    let ty = lib.type_of(array)?;
    require_array(lib, ty)
}

fn require_array(lib: &Library, ty: TypeId) -> Result<ArrayShape, Stop> {
    let shape = ArrayShape::of(lib.types, ty)?;
    shape.ok_or_else(|| Outcome::Undefined("an object is used as an array".into()).into())
}

/// Checks the arguments `(array, dimension)`. Gives `None` for a vector, which stores no bounds.
fn dimension(lib: &mut Library, args: &[u64]) -> Result<Option<(ArrayShape, u32)>, Stop> {
    let (shape, index) = (shape_of(lib, args[0])?, args[1] as u32);
    if index >= shape.rank {
        return Err(Fault::IndexOutOfRange.into());
    }
    Ok(shape.has_bounds.then_some((shape, index)))
}

/// Takes the array's type handle, a count, and the address of that many `int`s: a length for each
/// dimension, or a lower bound and a length for each.
fn allocate(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let ty = lib.guest.type_from_handle(args[0])?;
    let shape = require_array(lib, ty)?;
    if !shape.has_bounds || ![shape.rank, 2 * shape.rank].contains(&(args[1] as u32)) {
        return Err(
            Outcome::Undefined("an array is given the wrong number of bounds".into()).into()
        );
    }
    let mut bytes = vec![0; 4 * count(args[1]) as usize];
    lib.guest.read(args[2], &mut bytes)?;
    let (given, _) = bytes.as_chunks::<4>();
    let dimensions = given.chunks(given.len() / shape.rank as usize).map(|given| match *given {
        [lower_bound, length] => (lower_bound, length),
        _ => ([0; 4], given[0]),
    });
    let mut total = 1u32;
    for (_, length) in dimensions.clone() {
        let length = u32::try_from(i32::from_le_bytes(length)).or(Err(Fault::Overflow))?;
        total = total.saturating_mul(length);
    }
    if total > MAX_ARRAY_LENGTH {
        return Err(Fault::OutOfMemory.into());
    }
    let array = lib.guest.allocate(ty, total)?;
    for (index, (lower_bound, length)) in (0..shape.rank).zip(dimensions) {
        lib.guest.write(array + u64::from(shape.length_offset(index)), &length)?;
        lib.guest.write(array + u64::from(shape.lower_bound_offset(index)), &lower_bound)?;
    }
    Ok(array)
}

/// Stores an object in an element, as `unbox.any` and `stelem` would.
fn unbox_element(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let (shape, types, object) = (shape_of(lib, args[0])?, lib.types, args[2]);
    let (ty, address) = (shape.element, args[0] + shape.element_offset(count(args[1])));
    let (is_reference, is_nullable) =
        (types.storage(ty) == Storage::Ref, types.nullable_value(ty).is_some());
    let fits = match object {
        0 => is_reference || is_nullable,
        _ => types.can_cast(lib.type_of(object)?, ty)?,
    };
    if !fits {
        return Err(Fault::InvalidCast.into());
    }
    if is_reference {
        return lib.guest.write_reference(address, object).and(Ok(0));
    }
    let value = if is_nullable { lib.unbox_nullable(ty, object)? } else { object + lib.word() };
    lib.guest.copy(address, value, shape.element_size.into()).and(Ok(0))
}

fn copy_elements(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let (from, to) = (shape_of(lib, args[0])?, shape_of(lib, args[2])?);
    let types = lib.types;
    let is_plain = types.can_cast(types.array_of(from.element), types.array_of(to.element))?;
    if is_plain {
        let source = args[0] + from.element_offset(count(args[1]));
        let destination = args[2] + to.element_offset(count(args[3]));
        lib.guest.copy(destination, source, count(args[4]) * u64::from(from.element_size))?;
    }
    Ok(is_plain.into())
}

pub(super) fn first_element(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    Ok(args[0] + shape_of(lib, args[0])?.element_offset(0))
}

pub(super) fn copy_field_data(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let (shape, field) = (shape_of(lib, args[0])?, lib.guest.field_from_handle(args[1])?);
    let size = lib.length(args[0])? as usize * shape.element_size as usize;
    match lib.types.field_data(field)?.get(..size) {
        Some(data) if lib.types.layout(shape.element)?.gc_slots.is_empty() => {
            lib.guest.write(args[0] + shape.element_offset(0), data).and(Ok(1))
        }
        _ => Ok(0),
    }
}
