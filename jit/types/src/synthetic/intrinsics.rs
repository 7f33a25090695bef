//! The methods of `Unsafe` and its neighbours whose declared bodies are only placeholders.

use tatsu_cil::il::{BinaryOp, Condition, Label, Op, Prefix, Primitive};

use super::StubWriter;
use super::arrays::{ADD, MUL, SUB, TO_NATIVE};
use crate::{MethodId, Result, Storage, TypeKind, TypeSystem, WellKnown};

const FIRST: Op<Label> = Op::LoadArg(0);
const SECOND: Op<Label> = Op::LoadArg(1);
const UNALIGNED: Op<Label> = Op::Prefix(Prefix::Unaligned(1));
const VOLATILE: Op<Label> = Op::Prefix(Prefix::Volatile);
const TO_POINTER: Op<Label> =
    Op::Convert { to: Primitive::NativeUInt, checked: false, unsigned_source: false };
const EQUAL: Op<Label> = Op::Compare { condition: Condition::Equal, unsigned: false };

pub(super) fn has_intrinsics(types: &TypeSystem, method: MethodId) -> bool {
    matches!(
        types.as_well_known(types.method_owner(method)),
        Some(
            WellKnown::Unsafe
                | WellKnown::RuntimeHelpers
                | WellKnown::MemoryMarshal
                | WellKnown::Volatile
        )
    )
}

pub(super) fn write(out: &mut StubWriter, method: MethodId) -> Result<bool> {
    let types = out.types;
    let owner = types.as_well_known(types.method_owner(method));
    let params = types.types(types.signature(method)?.params);
    let argument = types.types(types.method_args(method)).first().copied();
    match (owner, types.simple_method_name(method), argument) {
        (Some(WellKnown::RuntimeHelpers), "IsReferenceOrContainsReferences", Some(ty)) => {
            out.emit([Op::LoadInt32((!types.layout(ty)?.gc_slots.is_empty()).into())]);
        }
        (Some(WellKnown::RuntimeHelpers), "IsInteger", Some(ty)) => {
            out.emit([Op::LoadInt32(types.storage(ty).is_integer().into())]);
        }
        (
            Some(WellKnown::RuntimeHelpers),
            name @ ("IntegersAreEqual" | "IntegerIsLess" | "FoldInteger"),
            Some(ty),
        ) => {
            write_for_integer(out, name, types.storage(ty));
        }
        (Some(WellKnown::Volatile), "Read", Some(ty)) => {
            out.emit([FIRST, VOLATILE, Op::LoadObject(ty.token())]);
        }
        (Some(WellKnown::Volatile), "Write", Some(ty)) => {
            out.emit([FIRST, SECOND, VOLATILE, Op::StoreObject(ty.token())]);
        }
        (Some(WellKnown::MemoryMarshal), "GetArrayDataReference", Some(_))
            if params.iter().all(|&param| matches!(types.kind(param), TypeKind::Array(_))) =>
        {
            out.emit([FIRST, Op::LoadFieldAddress(types.raw_data_field()?.token())]);
            out.emit([Op::LoadInt32(types.pointer_size() as i32), ADD]);
        }
        (Some(WellKnown::Unsafe), name, None) => {
            let block = match name.trim_end_matches("Unaligned") {
                "CopyBlock" => Op::CopyBlock,
                "InitBlock" => Op::InitBlock,
                _ => return Ok(false),
            };
            out.load_args(0..3);
            if name.ends_with("Unaligned") {
                out.emit([UNALIGNED]);
            }
            out.emit([block]);
        }
        (Some(WellKnown::Unsafe), name, Some(ty)) => {
            let (ty, size) = (ty.token(), Op::SizeOf(ty.token()));
            let compare = |condition| Op::Compare { condition, unsigned: true };
            match name {
                "As" | "AsRef" => out.emit([FIRST]),
                "AsPointer" => out.emit([FIRST, TO_POINTER]),
                "SizeOf" => out.emit([size]),
                "Add" => out.emit([FIRST, SECOND, TO_NATIVE, size, TO_NATIVE, MUL, ADD]),
                "Subtract" => out.emit([FIRST, SECOND, TO_NATIVE, size, TO_NATIVE, MUL, SUB]),
                "AddByteOffset" => out.emit([FIRST, SECOND, ADD]),
                "SubtractByteOffset" => out.emit([FIRST, SECOND, SUB]),
                "ByteOffset" => out.emit([SECOND, FIRST, SUB]),
                "AreSame" => out.emit([FIRST, SECOND, EQUAL]),
                "IsAddressGreaterThan" => out.emit([FIRST, SECOND, compare(Condition::Greater)]),
                "IsAddressLessThan" => out.emit([FIRST, SECOND, compare(Condition::Less)]),
                "NullRef" => out.emit([Op::LoadInt32(0), TO_POINTER]),
                "IsNullRef" => out.emit([FIRST, Op::LoadInt32(0), TO_POINTER, EQUAL]),
                "Copy" => out.emit([FIRST, SECOND, Op::LoadObject(ty), Op::StoreObject(ty)]),
                "Read" => out.emit([FIRST, Op::LoadObject(ty)]),
                "ReadUnaligned" => out.emit([FIRST, UNALIGNED, Op::LoadObject(ty)]),
                "Write" => out.emit([FIRST, SECOND, Op::StoreObject(ty)]),
                "WriteUnaligned" => out.emit([FIRST, SECOND, UNALIGNED, Op::StoreObject(ty)]),
                "Unbox" => out.emit([FIRST, Op::Unbox(ty)]),
                "SkipInit" => {}
                _ => return Ok(false),
            }
        }
        _ => return Ok(false),
    }
    out.emit([Op::Return]);
    Ok(true)
}

/// The operations with which the built-in library compares and hashes integers and enums.
fn write_for_integer(out: &mut StubWriter, name: &str, storage: Storage) {
    let convert = |to| Op::Convert { to, checked: false, unsigned_source: false };
    match name {
        _ if !storage.is_integer() => out.emit([Op::LoadInt32(0)]),
        "IntegersAreEqual" => out.emit([FIRST, SECOND, EQUAL]),
        "IntegerIsLess" => {
            let unsigned = storage != storage.signed();
            out.emit([FIRST, SECOND, Op::Compare { condition: Condition::Less, unsigned }]);
        }
        _ if storage.size(out.types.pointer_size()) == Some(8) => {
            out.emit([FIRST, FIRST, Op::LoadInt32(32), Op::Binary(BinaryOp::ShiftRightUnsigned)]);
            out.emit([Op::Binary(BinaryOp::Xor), convert(Primitive::Int32)]);
        }
        _ => out.emit([FIRST, convert(Primitive::Int32)]),
    }
}
