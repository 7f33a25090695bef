//! The constructors and accessors of array types (ECMA-335 II.14.2).

use tatsu_cil::il::{BinaryOp, Condition, Label, Op, Overflow, Prefix, Primitive};

use super::StubWriter;
use crate::{ArrayMethod, Result, Storage, TypeId, TypeKind, WellKnown};

pub(super) const ADD: Op<Label> = Op::Binary(BinaryOp::Add(Overflow::Wrap));
pub(super) const SUB: Op<Label> = Op::Binary(BinaryOp::Sub(Overflow::Wrap));
pub(super) const MUL: Op<Label> = Op::Binary(BinaryOp::Mul(Overflow::Wrap));
pub(super) const TO_NATIVE: Op<Label> =
    Op::Convert { to: Primitive::NativeInt, checked: false, unsigned_source: false };

pub(super) fn write(out: &mut StubWriter, array: TypeId, method: ArrayMethod) -> Result<bool> {
    let (element, rank) = match out.types.kind(array) {
        TypeKind::MultiArray { element, rank } => (element, Some(rank as u16)),
        _ => (out.types.element_type(array).expect("the owner is an array"), None),
    };
    match (method, rank) {
        (ArrayMethod::Constructor { .. }, _) => return Ok(false),
        (ArrayMethod::Create { arguments }, None) => create_vector(out, element, arguments)?,
        (ArrayMethod::Create { arguments }, Some(rank)) => create(out, array, rank, arguments)?,
        (_, None) => access_vector(out, element, method),
        (_, Some(rank)) => access(out, array, element, rank, method)?,
    }
    Ok(true)
}

/// With several lengths, each element of an array of arrays is created in turn.
fn create_vector(out: &mut StubWriter, element: TypeId, arguments: u8) -> Result<()> {
    out.emit([Op::LoadArg(0), Op::NewArray(element.token())]);
    if arguments > 1 {
        let types = out.types;
        let inner =
            types.array_method_of(element, ArrayMethod::Create { arguments: arguments - 1 });
        let index = out.new_local(types.well_known(WellKnown::Int32));
        let (next, done) = (out.encoder().here(), out.encoder().new_label());
        out.emit([Op::LoadLocal(index), Op::LoadArg(0)]);
        out.emit([Op::BranchIf { condition: Condition::Equal, unsigned: false, target: done }]);
        out.emit([Op::Dup, Op::LoadLocal(index)]);
        out.load_args(1..arguments.into());
        out.emit([Op::Call(inner.token()), Op::StoreElement(Primitive::Ref)]);
        out.emit([Op::LoadLocal(index), Op::LoadInt32(1), ADD, Op::StoreLocal(index)]);
        out.emit([Op::Branch(next)]);
        out.encoder().bind(done);
    }
    out.emit([Op::Return]);
    Ok(())
}

fn create(out: &mut StubWriter, array: TypeId, rank: u16, arguments: u8) -> Result<()> {
    let types = out.types;
    // As in .NET, one dimension that starts at zero makes an ordinary array.
    if rank == 1 {
        let general = out.encoder().new_label();
        if arguments == 2 {
            out.emit([Op::LoadArg(0), Op::BranchIfTrue(general)]);
        }
        let element = types.element_type(array).expect("the owner is an array");
        out.emit([
            Op::LoadArg(u16::from(arguments) - 1),
            Op::NewArray(element.token()),
            Op::Return,
        ]);
        if arguments == 1 {
            return Ok(());
        }
        out.encoder().bind(general);
    }
    let buffer = out.new_local(types.well_known(WellKnown::IntPtr));
    out.emit([Op::LoadInt32(4 * i32::from(arguments)), Op::LocalAlloc, Op::StoreLocal(buffer)]);
    for index in 0..u16::from(arguments) {
        out.emit([Op::LoadLocal(buffer), Op::LoadInt32(4 * i32::from(index)), ADD]);
        out.emit([Op::LoadArg(index), Op::StoreIndirect(Primitive::Int32)]);
    }
    out.emit([Op::LoadToken(array.token()), Op::LoadInt32(rank.into())]);
    out.emit([Op::LoadInt32(arguments.into()), Op::LoadLocal(buffer)]);
    call_library(out, "Create")?;
    out.emit([Op::Return]);
    Ok(())
}

fn access_vector(out: &mut StubWriter, element: TypeId, method: ArrayMethod) {
    out.load_args(0..2);
    match method {
        ArrayMethod::Get => out.emit([Op::LoadElementAny(element.token())]),
        ArrayMethod::Set => out.emit([Op::LoadArg(2), Op::StoreElementAny(element.token())]),
        ArrayMethod::ReadOnlyAddress => {
            out.emit([Op::Prefix(Prefix::ReadOnly), Op::LoadElementAddress(element.token())])
        }
        _ => out.emit([Op::LoadElementAddress(element.token())]),
    }
    out.emit([Op::Return]);
}

fn access(
    out: &mut StubWriter,
    array: TypeId,
    element: TypeId,
    rank: u16,
    method: ArrayMethod,
) -> Result<()> {
    let types = out.types;
    if rank == 1 {
        let general = out.encoder().new_label();
        let vector = types.array_of(element).token();
        out.emit([Op::LoadArg(0), Op::IsInstance(vector), Op::BranchIfFalse(general)]);
        access_vector(out, element, method);
        out.encoder().bind(general);
    }
    let int = types.well_known(WellKnown::Int32);
    let (data, position) = (out.new_local(types.byref_to(int)), out.new_local(int));
    let (index, length) = (out.new_local(int), out.new_local(int));
    let out_of_range = out.encoder().new_label();
    let word = types.pointer_size() as i32;
    // `data` is one word into the object, and the lengths start at two.
    let load_bound = |number: u16| {
        let offset = Op::LoadInt32(word + 4 * i32::from(number));
        [Op::LoadLocal(data), offset, ADD, Op::LoadIndirect(Primitive::Int32)]
    };
    let raw_data = types.raw_data_field()?.token();
    out.emit([Op::LoadArg(0), Op::LoadFieldAddress(raw_data), Op::StoreLocal(data)]);
    for dimension in 0..rank {
        out.emit([Op::LoadArg(dimension + 1)]);
        out.emit(load_bound(rank + dimension));
        out.emit([SUB, Op::Dup, Op::StoreLocal(index)]);
        out.emit(load_bound(dimension));
        out.emit([Op::Dup, Op::StoreLocal(length)]);
        let condition = Condition::GreaterOrEqual;
        out.emit([Op::BranchIf { condition, unsigned: true, target: out_of_range }]);
        out.emit([Op::LoadLocal(position), Op::LoadLocal(length), MUL]);
        out.emit([Op::LoadLocal(index), ADD, Op::StoreLocal(position)]);
    }
    if types.storage(element) == Storage::Ref
        && matches!(method, ArrayMethod::Set | ArrayMethod::Address)
    {
        let (operand, check) = match method {
            ArrayMethod::Set => (Op::LoadArg(rank + 1), "CheckStore"),
            _ => (Op::LoadToken(array.token()), "CheckAddress"),
        };
        out.emit([Op::LoadArg(0), operand]);
        call_library(out, check)?;
    }
    let first = Op::LoadInt32(types.array_data_offset(array) as i32 - word);
    out.emit([Op::LoadLocal(data), first, ADD, Op::LoadLocal(position), TO_NATIVE]);
    out.emit([Op::SizeOf(element.token()), TO_NATIVE, MUL, ADD]);
    match method {
        ArrayMethod::Get => out.emit([Op::LoadObject(element.token())]),
        ArrayMethod::Set => out.emit([Op::LoadArg(rank + 1), Op::StoreObject(element.token())]),
        _ => {}
    }
    out.emit([Op::Return]);

    out.encoder().bind(out_of_range);
    let exception = types.well_known(WellKnown::IndexOutOfRangeException);
    out.emit([Op::NewObject(types.method_taking(exception, ".ctor", &[])?.token()), Op::Throw]);
    Ok(())
}

fn call_library(out: &mut StubWriter, name: &str) -> Result<()> {
    let method = out.types.method_named(out.types.well_known(WellKnown::Array), name)?;
    out.emit([Op::Call(method.token())]);
    Ok(())
}
