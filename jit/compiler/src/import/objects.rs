//! Instructions that need types at run time: casts, boxes, tokens and typed references.

use std::sync::Arc;

use tatsu_cil::Token;

use super::memory::Place;
use super::{Importer, Item, Step, invalid};
use crate::host::{ClassForm, HandleKind, Helper, Lookup};
use crate::ir::{
    Access, AccessFlags, Condition, Fault, Field, Layout, Op, Scalar, Slot, Type, Value, ValueType,
};

impl Importer<'_> {
    pub(super) fn class_pointer(&mut self, token: Token, form: ClassForm) -> Step<Value> {
        self.look_up(self.host.class_lookup(self.method, token, form)?)
    }

    pub(super) fn load_string(&mut self, token: Token) -> Step {
        let cell = self.symbol_address(self.host.string_literal(self.method, token)?);
        let string = self.ir.load(cell, Access::new(Scalar::Ref, 0).with(AccessFlags::INVARIANT));
        self.push_item(Item::non_null(string));
        Ok(())
    }

    pub(super) fn cast(&mut self, helper: Helper, token: Token) -> Step {
        let object = self.pop_as(Type::Ref)?;
        let class = self.class_pointer(token, ClassForm::Boxed)?;
        let result = self.test_type(helper, class, object);
        self.push(result);
        Ok(())
    }

    fn test_type(&mut self, helper: Helper, class: Value, object: Value) -> Value {
        self.ir.function.needs_expansion |= self.ir.folds
            && matches!(self.ir.function[class].op, Op::SymbolAddress(class) if self.host.is_final(class));
        self.ir.call_helper(helper, &[class, object])
    }

    pub(super) fn allocate(&mut self, class: Lookup) -> Step<Item> {
        let pointer = self.look_up(class)?;
        let value = self.ir.call_helper(Helper::NewObject, &[pointer]);
        let class = if let Lookup::Address(symbol) = class { Some(symbol) } else { None };
        Ok(Item::Scalar { value, non_null: true, class })
    }

    pub(super) fn box_value(&mut self, item: Item, token: Token) -> Step<Item> {
        let info = self.host.class_info(self.method, token)?;
        match &info.ty {
            ValueType::Scalar(Scalar::Ref) => self.scalar_of(item).map(|_| item),
            ty if ty.gc_fields().iter().any(|field| field.scalar == Scalar::ByRef) => {
                // Generic code may hold such a `box` on a path that it never takes.
                let zero = self.ir.constant(Type::I32, 0);
                self.ir.effect(Op::Check(Condition::Eq, Fault::InvalidCast), &[zero, zero]);
                Ok(Item::scalar(self.ir.constant(Type::Ref, 0)))
            }
            ty => {
                let class = self.host.class_lookup(self.method, token, ClassForm::Exact)?;
                if info.is_nullable {
                    let class = self.look_up(class)?;
                    let address = self.operand_of(item, ty)?;
                    return Ok(Item::scalar(
                        self.ir.call_helper(Helper::BoxNullable, &[class, address]),
                    ));
                }
                let object = self.allocate(class)?;
                // RyuJIT takes an integer for the bytes of a struct that is no larger.
                let bytes = match (ty, item) {
                    (ValueType::Struct(layout), Item::Scalar { value, .. })
                        if self.ir.type_of(value) == Type::I32
                            && layout.size <= 4
                            && layout.size != 3
                            && ty.gc_fields().is_empty() =>
                    {
                        Some(ValueType::Scalar(
                            [Scalar::U8, Scalar::U16, Scalar::I32][layout.size.ilog2() as usize],
                        ))
                    }
                    _ => None,
                };
                let ty = bytes.as_ref().unwrap_or(ty);
                // Nothing else can point into a new box, so no copy is needed on the way.
                let item = match item {
                    Item::Struct { address, layout, .. } => {
                        Item::Struct { address, layout, borrowed: false }
                    }
                    scalar => scalar,
                };
                self.store(
                    Place::at(self.scalar_of(object)?, self.model.box_data_offset),
                    ty,
                    item,
                )?;
                Ok(object)
            }
        }
    }

    /// Pops a box and returns the address of its value. A nullable has no such value, so one is
    /// made in the slot that `make_slot` gives.
    fn unboxed_address(
        &mut self,
        token: Token,
        make_slot: fn(&mut Self, ValueType) -> Slot,
    ) -> Step<Value> {
        let info = self.host.class_info(self.method, token)?;
        let object = self.pop_as(Type::Ref)?;
        let class = self.class_pointer(token, ClassForm::Exact)?;
        if !info.is_nullable {
            return Ok(self.test_type(Helper::Unbox, class, object));
        }
        let slot = make_slot(self, info.ty);
        let address = self.ir.slot_address(slot);
        self.own_borrowed_structs();
        self.ir.call_helper(Helper::UnboxNullable, &[address, class, object]);
        Ok(address)
    }

    pub(super) fn unbox(&mut self, token: Token) -> Step {
        if self.class_type(token)? == ValueType::Scalar(Scalar::Ref) {
            return invalid("`unbox` names a reference type");
        }
        let address = self.unboxed_address(token, |this, ty| this.ir.add_slot(ty))?;
        self.push_item(Item::non_null(address));
        Ok(())
    }

    pub(super) fn unbox_any(&mut self, token: Token) -> Step {
        let ty = self.class_type(token)?;
        if ty == ValueType::Scalar(Scalar::Ref) {
            return self.cast(Helper::CastClass, token);
        }
        let address = self.unboxed_address(token, Self::temporary)?;
        self.push_loaded(Place::at(address, 0), &ty);
        Ok(())
    }

    pub(super) fn load_token(&mut self, token: Token) -> Step {
        let (kind, lookup) = self.host.token_handle(self.method, token)?;
        let handle = self.look_up(lookup)?;
        self.push_handle(kind, handle)
    }

    fn push_handle(&mut self, kind: HandleKind, mut value: Value) -> Step {
        let wrapper = self.host.handle_struct(kind)?;
        let native = self.native_scalar();
        let field = wrapper.layout.gc_fields.first().map_or(native, |field| field.scalar);
        if let Some(convert) = wrapper.convert {
            value = self.call_routine(convert, &[value], field);
        }
        let value = self.coerce(value, field.ty())?;
        self.push_struct(wrapper.layout, &[(field, value)]);
        Ok(())
    }

    /// Pushes a struct made of pointer-sized fields.
    fn push_struct(&mut self, layout: Arc<Layout>, fields: &[(Scalar, Value)]) {
        let slot = self.temporary(ValueType::Struct(layout));
        for (index, &(scalar, value)) in fields.iter().enumerate() {
            let access = Access::new(scalar, index as i32 * self.ir.pointer_size as i32);
            self.ir.effect(Op::StoreSlot(slot, access), &[value]);
        }
        let item = self.take_temporary(slot);
        self.push_item(item);
    }

    /// A byref, then a type pointer.
    fn typed_reference_layout(&self) -> Layout {
        let size = self.ir.pointer_size;
        let value = Field { offset: 0, scalar: Scalar::ByRef };
        let class = Field { offset: size, scalar: self.native_scalar() };
        Layout {
            size: 2 * size,
            align: size,
            fields: vec![value, class],
            gc_fields: vec![value],
            padding_is_data: false,
        }
    }

    pub(super) fn make_typed_reference(&mut self, token: Token) -> Step {
        let address = self.pop_as(Type::ByRef)?;
        let class = self.class_pointer(token, ClassForm::Exact)?;
        let fields = [(Scalar::ByRef, address), (self.native_scalar(), class)];
        self.push_struct(Arc::new(self.typed_reference_layout()), &fields);
        Ok(())
    }

    /// Pops a typed reference, and returns its byref and its type pointer.
    fn pop_typed_reference(&mut self) -> Step<[Value; 2]> {
        let (item, layout) = (self.pop_item()?, self.typed_reference_layout());
        let address = self.struct_of(item, &layout)?;
        Ok([0, 1].map(|index| {
            let Field { offset, scalar } = layout.fields[index];
            self.ir.load(address, Access::new(scalar, offset as i32))
        }))
    }

    pub(super) fn typed_reference_value(&mut self, token: Token) -> Step {
        let [value, class] = self.pop_typed_reference()?;
        let expected = self.class_pointer(token, ClassForm::Exact)?;
        self.ir.effect(Op::Check(Condition::Ne, Fault::InvalidCast), &[class, expected]);
        self.push(value);
        Ok(())
    }

    pub(super) fn typed_reference_type(&mut self) -> Step {
        let [_, class] = self.pop_typed_reference()?;
        self.push_handle(HandleKind::Type, class)
    }
}
