//! Adds instructions to a function, folding them as it goes.

use std::sync::Arc;

use super::{
    Access, Block, CallData, Callee, Function, Inst, Op, Scalar, Signature, Slot, SlotData,
    SlotRole, Type, Value, ValueType,
};
use crate::host::Helper;

/// A position in a function, where the importer or a pass adds instructions.
pub struct Builder<'f> {
    pub function: &'f mut Function,
    pub block: Block,
    /// New instructions go ahead of this one, or else at the end of the block.
    pub before: Option<Value>,
    pub il_offset: u32,
    pub pointer_size: u32,
    /// Whether to apply algebra. Frame addresses are folded in any case.
    pub folds: bool,
}

impl<'f> Builder<'f> {
    pub fn new(function: &'f mut Function, pointer_size: u32, folds: bool) -> Builder<'f> {
        Builder {
            function,
            block: Function::ENTRY,
            before: None,
            il_offset: 0,
            pointer_size,
            folds,
        }
    }

    /// Moves to just ahead of `inst`, and takes over its IL offset.
    pub fn move_before(&mut self, block: Block, inst: Value) {
        self.block = block;
        self.before = Some(inst);
        self.il_offset = self.function[inst].il_offset;
    }

    pub fn native_int(&self) -> Type {
        Type::native_int(self.pointer_size)
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function[value].ty
    }

    /// A value that belongs to no block.
    #[inline]
    pub fn floating(&mut self, op: Op, ty: Type) -> Value {
        debug_assert!(op.is_constant());
        self.function.insts.push(Inst::new(op, ty, &[], self.il_offset))
    }

    /// A constant from as many low bits as the type holds.
    pub fn constant(&mut self, ty: Type, bits: i64) -> Value {
        let bits = match ty {
            Type::F32 => i64::from(bits as u32),
            _ if ty.size(self.pointer_size) == 4 => i64::from(bits as i32),
            _ => bits,
        };
        self.floating(Op::Constant(bits), ty)
    }

    /// A floating-point constant, rounded to `ty`.
    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = if ty == Type::F32 { (value as f32).to_bits().into() } else { value.to_bits() };
        self.constant(ty, bits as i64)
    }

    pub fn add_slot(&mut self, ty: ValueType) -> Slot {
        self.function.slots.push(SlotData {
            ty,
            zeroed: false,
            pinned: false,
            role: SlotRole::Variable,
        })
    }

    pub fn slot_address(&mut self, slot: Slot) -> Value {
        self.floating(Op::SlotAddress(slot, 0), Type::ByRef)
    }

    /// Adds an instruction, or finds a simpler way to the same result.
    pub fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.fold(op, ty, operands).unwrap_or_else(|| self.emit_as_is(op, ty, operands))
    }

    /// Adds an instruction that has no result.
    pub fn effect(&mut self, op: Op, operands: &[Value]) {
        self.emit(op, Type::Void, operands);
    }

    pub fn emit_as_is(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.insert(op, ty, operands)
    }

    /// [`Builder::emit_as_is`], for the commonest instructions to have a copy of.
    #[inline(always)]
    fn insert(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let inst = Inst::new(op, ty, operands, self.il_offset);
        self.function.insert_new(self.block, self.before, inst)
    }

    /// `x op y`, of the type of `x`.
    pub fn binary(&mut self, op: Op, x: Value, y: Value) -> Value {
        self.emit(op, self.type_of(x), &[x, y])
    }

    /// `x op constant`, of the type of `x`.
    pub fn with_constant(&mut self, op: Op, x: Value, bits: i64) -> Value {
        let is_shift = matches!(op, Op::ShiftLeft | Op::ShiftRight(_));
        let y = self.constant(if is_shift { Type::I32 } else { self.type_of(x) }, bits);
        self.binary(op, x, y)
    }

    /// The type of an address within what `base` points to.
    pub fn address_type(&self, base: Value) -> Type {
        if self.type_of(base).is_gc() { Type::ByRef } else { self.native_int() }
    }

    /// The address `offset` bytes past `base`.
    pub fn offset_address(&mut self, base: Value, offset: i32) -> Value {
        let ty = self.address_type(base);
        if offset == 0 {
            return self.retype(base, ty);
        }
        let offset = self.constant(self.native_int(), offset.into());
        self.emit(Op::Add, ty, &[base, offset])
    }

    /// A pointer-sized value as a value of the pointer-sized type `ty`.
    pub fn retype(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Retype, ty, &[value]) }
    }

    /// What is left of `value` after a round trip through memory as `scalar`.
    pub fn narrow(&mut self, value: Value, scalar: Scalar) -> Value {
        if scalar.is_small() { self.emit(Op::Narrow(scalar), Type::I32, &[value]) } else { value }
    }

    pub fn load(&mut self, address: Value, access: Access) -> Value {
        self.emit(Op::Load(access), access.scalar.ty(), &[address])
    }

    #[inline]
    pub fn load_slot(&mut self, slot: Slot, scalar: Scalar) -> Value {
        self.insert(Op::LoadSlot(slot, Access::new(scalar, 0)), scalar.ty(), &[])
    }

    pub fn store_slot(&mut self, slot: Slot, scalar: Scalar, value: Value) {
        self.insert(Op::StoreSlot(slot, Access::new(scalar, 0)), Type::Void, &[value]);
    }

    pub fn jump(&mut self, to: Block, args: &[Value]) {
        self.function.add_edge(self.block, to, args);
        self.emit_as_is(Op::Jump, Type::Void, &[]);
    }

    #[inline]
    pub fn call_data(
        &mut self,
        callee: Callee,
        signature: Arc<Signature>,
        args: &[Value],
    ) -> CallData {
        debug_assert_eq!(args.len(), signature.params.len());
        let args = self.function.new_list(args);
        CallData { callee, signature, args, result: None }
    }

    #[inline]
    pub fn call(&mut self, data: CallData) -> Value {
        let ty = match data.signature.result {
            Some(ValueType::Scalar(scalar)) => scalar.ty(),
            _ => Type::Void,
        };
        let call = self.function.calls.push(data);
        self.insert(Op::Call(call), ty, &[])
    }

    pub fn call_helper(&mut self, helper: Helper, args: &[Value]) -> Value {
        let signature = helper.shared_signature(self.pointer_size);
        let data = self.call_data(Callee::Helper(helper), signature, args);
        self.call(data)
    }
}
