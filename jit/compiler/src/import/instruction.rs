//! Decodes a block's instructions and hands each to the code that translates it.

use tatsu_cil::il::{self, Op as Il, Prefix, Primitive};
use tatsu_cil::{Instruction, Token};

use super::{Importer, Item, Step, Stop, unsupported};
use crate::host::{CallKind, Helper};
use crate::ir::{AccessFlags, Condition, Op, Scalar, Sign, Type, ValueType};

/// The prefixes of the current instruction.
#[derive(Clone, Copy, Default)]
pub struct Prefixes {
    pub constrained: Option<Token>,
    pub read_only: bool,
    pub tail: bool,
    /// `volatile.` and `unaligned.`
    pub access: AccessFlags,
}

/// Where translation goes after an instruction.
pub enum Next {
    At(u32),
    BlockEnded,
}

impl<'a> Importer<'a> {
    /// Translates from `offset` until the block ends. With `arrives`, control is only on its
    /// way to `offset`, which may need a block of its own.
    pub(super) fn translate_block(&mut self, mut offset: u32, mut arrives: bool) -> Step {
        self.prefixes = Prefixes::default();
        loop {
            if arrives && self.starts_block(offset) && !self.can_continue_at(offset) {
                return self.jump(offset);
            }
            if self.state.stack.is_empty() {
                self.state.temporaries.release_all();
            }
            self.move_to(offset);
            let instruction = il::decode(self.info.il, offset).map_err(undecodable)?;
            offset = if let Il::Prefix(prefix) = instruction.op {
                self.note_prefix(prefix);
                instruction.next
            } else {
                let Next::At(next) = self.translate(instruction)? else { return Ok(()) };
                self.prefixes = Prefixes::default();
                next
            };
            arrives = true;
        }
    }

    #[inline(never)]
    pub(super) fn decode(&self, offset: u32) -> Step<Instruction<'a>> {
        il::decode(self.info.il, offset).map_err(undecodable)
    }

    /// A place where there is no instruction counts, so that going there is caught as a branch.
    pub(super) fn starts_block(&self, offset: u32) -> bool {
        let position = self.state.scan.positions.get(offset as usize);
        position.is_none_or(|position| position.starts_block || !position.is_instruction)
    }

    fn note_prefix(&mut self, prefix: Prefix) {
        match prefix {
            Prefix::Constrained(class) => self.prefixes.constrained = Some(class),
            Prefix::ReadOnly => self.prefixes.read_only = true,
            Prefix::Tail => self.prefixes.tail = true,
            Prefix::Unaligned(_) => self.prefixes.access |= AccessFlags::UNALIGNED,
            Prefix::Volatile => self.prefixes.access |= AccessFlags::VOLATILE,
            // Skipping the checks is permitted, not required.
            Prefix::No(_) => {}
        }
    }

    fn translate(&mut self, instruction: Instruction<'_>) -> Step<Next> {
        let next = instruction.next;
        let ended = |step: Step| step.map(|()| Next::BlockEnded);
        match instruction.op {
            Il::Nop | Il::Break | Il::Prefix(_) => {}

            Il::LoadArg(index) => self.load_variable(self.argument(index)?),
            Il::LoadArgAddress(index) => self.load_variable_address(self.argument(index)?),
            Il::StoreArg(index) => self.store_variable(self.argument(index)?)?,
            Il::LoadLocal(index) => self.load_variable(self.local(index)?),
            Il::LoadLocalAddress(index) => self.load_variable_address(self.local(index)?),
            Il::StoreLocal(index) => self.store_variable(self.local(index)?)?,

            Il::LoadNull => self.push_constant(Type::Ref, 0),
            Il::LoadInt32(value) => self.push_constant(Type::I32, value.into()),
            Il::LoadInt64(value) => self.push_constant(Type::I64, value),
            Il::LoadFloat32(value) => self.push_constant(Type::F32, value.to_bits().into()),
            Il::LoadFloat64(value) => self.push_constant(Type::F64, value.to_bits() as i64),
            Il::LoadString(token) => self.load_string(token)?,
            Il::LoadToken(token) => {
                if self.ir.folds
                    && let Some(next) = self.fold_type_of()?
                {
                    return Ok(Next::At(next));
                }
                self.load_token(token)?;
            }
            Il::Dup => {
                let item = self.pop_item()?;
                self.state.stack.extend([item, item]);
            }
            Il::Pop => _ = self.pop_item()?,

            Il::Binary(op) => self.binary(op)?,
            Il::Negate => self.unary(Op::Neg)?,
            Il::Not => self.unary(Op::Not)?,
            Il::Compare { condition, unsigned } => {
                let operands = self.pop_comparands(Sign::Signed)?;
                let op = Op::Compare(translate_condition(condition, unsigned));
                let result = self.ir.emit(op, Type::I32, &operands);
                self.push(result);
            }
            Il::Convert { to, checked, unsigned_source } => {
                let source = if unsigned_source { Sign::Unsigned } else { Sign::Signed };
                self.convert(to, checked, source, next)?;
            }
            Il::CheckFinite => self.check_finite()?,

            Il::Branch(target) => return Ok(Next::At(target)),
            Il::BranchIfFalse(target) => return self.branch_on_zero(Condition::Eq, target, next),
            Il::BranchIfTrue(target) => return self.branch_on_zero(Condition::Ne, target, next),
            Il::BranchIf { condition, unsigned, target } => {
                let sign = if unsigned { Sign::Unsigned } else { Sign::Signed };
                let operands = self.pop_comparands(sign)?;
                return self.branch(
                    translate_condition(condition, unsigned),
                    operands,
                    target,
                    next,
                );
            }
            Il::Switch(targets) => return ended(self.switch(targets, next)),
            Il::Return => return ended(self.return_from_method()),

            Il::Call(token) => return self.call(CallKind::Call, token, next),
            Il::CallVirtual(token) => return self.call(CallKind::Virtual, token, next),
            Il::CallIndirect(token) => return self.call(CallKind::Indirect, token, next),
            Il::NewObject(token) => self.new_object(token)?,
            Il::JumpToMethod(token) => return ended(self.jump_to_method(token)),
            Il::LoadFunction(token) => self.load_function(CallKind::Call, token)?,
            Il::LoadVirtualFunction(token) => self.load_function(CallKind::Virtual, token)?,
            Il::ArgList => {
                return unsupported("`arglist` needs varargs, which .NET has on Windows only");
            }

            Il::LoadIndirect(primitive) => self.load_indirect(&self.primitive_type(primitive))?,
            Il::StoreIndirect(primitive) => self.store_indirect(&self.primitive_type(primitive))?,
            Il::LoadObject(token) => self.load_indirect(&self.class_type(token)?)?,
            Il::StoreObject(token) => self.store_indirect(&self.class_type(token)?)?,
            Il::CopyObject(token) => {
                let ty = self.class_type(token)?;
                self.load_indirect(&ty)?;
                self.store_indirect(&ty)?;
            }
            Il::InitObject(token) => self.init_object(&self.class_type(token)?)?,
            Il::CopyBlock => self.block_operation(Helper::MemoryMove, Type::ByRef)?,
            Il::InitBlock => self.block_operation(Helper::MemorySet, Type::I32)?,
            Il::LocalAlloc => self.local_alloc()?,
            Il::SizeOf(token) => {
                let size = self.class_type(token)?.size(self.ir.pointer_size);
                self.push_constant(Type::I32, size.into());
            }

            Il::LoadField(token) => self.load_field(token, true)?,
            Il::LoadFieldAddress(token) => self.load_field_address(token, true)?,
            Il::StoreField(token) => self.store_field(token, true)?,
            Il::LoadStatic(token) => self.load_field(token, false)?,
            Il::LoadStaticAddress(token) => self.load_field_address(token, false)?,
            Il::StoreStatic(token) => self.store_field(token, false)?,

            Il::NewArray(token) => self.new_array(token)?,
            Il::LoadLength => self.load_length()?,
            Il::LoadElement(primitive) => self.load_element(&self.primitive_type(primitive))?,
            Il::StoreElement(primitive) => self.store_element(&self.primitive_type(primitive))?,
            Il::LoadElementAny(token) => self.load_element(&self.class_type(token)?)?,
            Il::StoreElementAny(token) => self.store_element(&self.class_type(token)?)?,
            Il::LoadElementAddress(token) => self.load_element_address(token)?,

            Il::CastClass(token) => self.cast(Helper::CastClass, token)?,
            Il::IsInstance(token) => self.cast(Helper::IsInstance, token)?,
            Il::Box(token) => {
                let value = self.pop_item()?;
                let boxed = self.box_value(value, token)?;
                self.push_item(boxed);
            }
            Il::Unbox(token) => self.unbox(token)?,
            Il::UnboxAny(token) => self.unbox_any(token)?,
            Il::MakeTypedRef(token) => self.make_typed_reference(token)?,
            Il::TypedRefValue(token) => self.typed_reference_value(token)?,
            Il::TypedRefType => self.typed_reference_type()?,

            Il::Throw => {
                let exception = self.pop_as(Type::Ref)?;
                self.throw(Helper::Throw, &[exception]);
                return Ok(Next::BlockEnded);
            }
            Il::Rethrow => return ended(self.rethrow()),
            Il::Leave(target) => return ended(self.leave(target)),
            Il::EndFinally => return ended(self.end_finally()),
            Il::EndFilter => return ended(self.end_filter()),
        }
        Ok(Next::At(next))
    }

    pub(super) fn push_constant(&mut self, ty: Type, bits: i64) {
        let constant = self.ir.constant(ty, bits);
        self.push_item(Item::scalar(constant));
    }

    pub(super) fn class_type(&self, token: Token) -> Step<ValueType> {
        Ok(self.host.class_info(self.method, token)?.ty)
    }

    pub(super) fn primitive_scalar(&self, primitive: Primitive) -> Scalar {
        match primitive {
            Primitive::Int8 => Scalar::I8,
            Primitive::UInt8 => Scalar::U8,
            Primitive::Int16 => Scalar::I16,
            Primitive::UInt16 => Scalar::U16,
            Primitive::Int32 | Primitive::UInt32 => Scalar::I32,
            Primitive::Int64 | Primitive::UInt64 => Scalar::I64,
            Primitive::NativeInt | Primitive::NativeUInt => self.native_scalar(),
            Primitive::Float32 => Scalar::F32,
            Primitive::Float64 => Scalar::F64,
            Primitive::Ref => Scalar::Ref,
        }
    }

    fn primitive_type(&self, primitive: Primitive) -> ValueType {
        ValueType::Scalar(self.primitive_scalar(primitive))
    }
}

#[cold]
fn undecodable(error: il::DecodeError) -> Box<Stop> {
    Box::new(Stop::Invalid(error.to_string()))
}

fn translate_condition(condition: il::Condition, unsigned: bool) -> Condition {
    let (signed, un) = match condition {
        il::Condition::Equal => (Condition::Eq, Condition::Eq),
        il::Condition::NotEqual => (Condition::Ne, Condition::Ne),
        il::Condition::Less => (Condition::Lt, Condition::LtUn),
        il::Condition::LessOrEqual => (Condition::Le, Condition::LeUn),
        il::Condition::Greater => (Condition::Gt, Condition::GtUn),
        il::Condition::GreaterOrEqual => (Condition::Ge, Condition::GeUn),
    };
    if unsigned { un } else { signed }
}
