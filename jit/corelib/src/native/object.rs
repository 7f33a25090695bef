//! Objects and boxes, and the few natives of the classes that control the runtime.

use tatsu_types::{FieldHome, FieldId, Storage, TypeId, TypeSystem, WellKnown};

use super::{Body, activation, array, count};
use crate::{ArrayShape, Fault, Library, Outcome, Stop, object_size};

const RUNTIME_HELPERS: &str = "System.Runtime.CompilerServices.RuntimeHelpers";

pub(super) fn find(class: &str, name: &str) -> Option<Body> {
    Some(match (class, name) {
        ("System.Object", "MemberwiseClone") => clone,
        ("System.ValueType", "FieldCount") => |lib, args| {
            let ty = lib.type_of(args[0])?;
            Ok(instance_fields(lib.types, ty)?.len() as u64)
        },
        ("System.ValueType", "BoxField") => box_field,
        (RUNTIME_HELPERS, "GetHashCode") => identity_hash,
        (RUNTIME_HELPERS, "TryCopyFieldData") => array::copy_field_data,
        (RUNTIME_HELPERS, "FieldData") => |lib, args| {
            let field = lib.guest.field_from_handle(args[0])?;
            let size = lib.types.size_of(lib.types.field_type(field)?)?;
            lib.guest.write(args[1], &size.to_le_bytes())?;
            lib.guest.field_data_address(field)
        },
        ("System.Activator", "DefaultConstructor") => activation::default_constructor,
        ("System.Buffer", "MoveBytes") => {
            |lib, args| lib.guest.copy(args[0], args[1], args[2]).and(Ok(0))
        }
        ("System.Delegate", "CheckUnbound") => activation::check_unbound,
        ("System.Runtime.InteropServices.NativeMemory", "Allocate") => {
            |lib, args| lib.guest.allocate_unmanaged(count(args[0]))
        }
        ("System.GC", "WaitForPendingFinalizers") => activation::wait_for_finalizers,
        ("System.GC", "Collect") => |lib, _| {
            lib.guest.request_collection();
            Ok(0)
        },
        ("System.Throw", "ReportMissing") => |lib, args| {
            let what = lib.text(args[0])?.unwrap_or_default();
            Err(Outcome::missing_from_library(&what).into())
        },
        ("System.Runtime.InteropServices.MemoryMarshal", "GetArrayDataReference") => {
            array::first_element
        }
        ("System.Runtime.InteropServices.Marshal", "IsBlittable") => {
            |lib, args| Ok(is_blittable(lib.types, lib.guest.type_from_handle(args[0])?)?.into())
        }
        _ => return None,
    })
}

fn clone(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let (original, ty) = (args[0], lib.type_of(args[0])?);
    let has_length = ArrayShape::of(lib.types, ty)?.is_some()
        || lib.types.as_well_known(ty) == Some(WellKnown::String);
    let length = if has_length { lib.length(original)? } else { 0 };
    let (copy, header) = (lib.guest.allocate(ty, length)?, lib.word());
    lib.guest.copy(
        copy + header,
        original + header,
        object_size(lib.types, ty, length)? - header,
    )?;
    Ok(copy)
}

fn instance_fields(types: &TypeSystem, ty: TypeId) -> Result<Vec<FieldId>, Stop> {
    let fields = types.fields(ty)?.iter().copied();
    Ok(fields.filter(|&field| types.field_home(field) == FieldHome::Instance).collect())
}

fn is_blittable(types: &TypeSystem, ty: TypeId) -> Result<bool, Stop> {
    match types.storage(ty) {
        Storage::Struct => {
            instance_fields(types, ty)?.into_iter().try_fold(true, |so_far, field| {
                Ok(so_far && is_blittable(types, types.field_type(field)?)?)
            })
        }
        Storage::Ref | Storage::ByRef | Storage::Void => Ok(false),
        _ => Ok(!matches!(types.as_well_known(ty), Some(WellKnown::Boolean | WellKnown::Char))),
    }
}

fn box_field(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let ty = lib.type_of(args[0])?;
    let fields = instance_fields(lib.types, ty)?;
    let field = *fields.get(count(args[1]) as usize).ok_or(Fault::IndexOutOfRange)?;
    let address = args[0] + lib.word() + u64::from(lib.types.field_offset(field)?);
    let mut field_type = lib.types.field_type(field)?;
    if !lib.types.is_value_type(field_type) && lib.types.storage(field_type).is_integer() {
        field_type = lib.types.well_known(WellKnown::UIntPtr);
    }
    lib.box_value(field_type, address)
}

/// Scatters the object's number over 26 bits, which is the range of .NET's hash codes.
fn identity_hash(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let number = if args[0] == 0 { 0 } else { lib.guest.identity(args[0]) };
    Ok((number.wrapping_mul(GOLDEN_RATIO) >> 6).into())
}
