//! Reads and writes of memory: through pointers, in fields, in static fields and in arrays.

use tatsu_cil::Token;
use tatsu_cil::il::Op as Il;
use tatsu_types::{FieldHome, FieldId};

use super::stack::{Kind, Slot, Value, mismatch};
use super::{Translator, invalid};
use crate::arithmetic::{Integer, Source, Target};
use crate::code::{Op, Place, Reg, Service};
use crate::trap::Result;

impl Translator<'_, '_> {
    pub(super) fn push_address(&mut self, of: Place) {
        let to = self.push(Kind::ByRef);
        self.emit(Op::Address { to, of });
    }

    /// Like `push_loaded`, but a struct is not copied if only one of its fields is wanted.
    pub(super) fn push_read(&mut self, slot: Slot, from: Place) {
        let is_last = self.next == self.code.blocks[self.block as usize].offsets.end;
        if matches!(slot.kind, Kind::Struct { .. })
            && !is_last
            && matches!(self.peek(), Some(Il::LoadField(_)))
        {
            self.push_address(from);
        } else {
            self.push_loaded(slot, from);
        }
    }

    fn pop_place(&mut self) -> Result<Place> {
        match self.pop()? {
            Value { kind: Kind::Object, .. } => Err(mismatch(Kind::Object, "a pointer")),
            pointer => self.coerce(pointer, Kind::ByRef).map(Place::at),
        }
    }

    /// A length, a size or an index. An `int32` is taken as unsigned.
    fn pop_count(&mut self) -> Result<Value> {
        match self.pop()? {
            value @ Value { kind: Kind::Int32 | Kind::NativeInt, .. } => Ok(value),
            value => Ok(Value { at: self.coerce(value, Kind::NativeInt)?, ..value }),
        }
    }

    pub(super) fn load_indirect(&mut self, slot: Slot) -> Result<()> {
        let place = self.pop_place()?;
        self.push_read(slot, place);
        Ok(())
    }

    pub(super) fn store_indirect(&mut self, slot: Slot) -> Result<()> {
        let (value, place) = (self.pop()?, self.pop_place()?);
        self.store(slot, place, value)
    }

    pub(super) fn copy_object(&mut self, token: Token) -> Result<()> {
        let (from, to) = (self.pop_place()?, self.pop_place()?);
        self.emit(Op::Copy { to, from, size: self.resolve_slot(token)?.size(self.pointer_size()) });
        Ok(())
    }

    pub(super) fn init_object(&mut self, token: Token) -> Result<()> {
        let to = self.pop_place()?;
        self.emit(Op::Zero { to, size: self.resolve_slot(token)?.size(self.pointer_size()) });
        Ok(())
    }

    pub(super) fn copy_block(&mut self) -> Result<()> {
        let (size, from, to) =
            (self.pop_count()?.at, self.pop_place()?.base, self.pop_place()?.base);
        self.observe_width();
        self.service(Service::CopyBlock { to, from, size });
        Ok(())
    }

    pub(super) fn init_block(&mut self) -> Result<()> {
        let (size, value, to) =
            (self.pop_count()?.at, self.pop_as(Kind::Int32)?, self.pop_place()?.base);
        self.observe_width();
        self.service(Service::FillBlock { to, value, size });
        Ok(())
    }

    pub(super) fn local_alloc(&mut self) -> Result<()> {
        let size = self.pop_count()?.at;
        if self.is_in_handler() || !self.stack.is_empty() {
            return Err(invalid(
                "localloc is in a handler, or has more than its size on the stack",
            ));
        }
        let to = self.push(Kind::NativeInt);
        self.service(Service::LocalAlloc { to, size, zeroed: self.variables.are_zeroed });
        Ok(())
    }

    pub(super) fn size_of(&mut self, token: Token) -> Result<()> {
        let ty = self.resolve_type(token)?;
        if self
            .types
            .storage(ty)
            .size(4)
            .is_none_or(|size| self.types.storage(ty).size(8) != Some(size))
        {
            self.observe_width();
        }
        self.push_constant(Kind::Int32, self.types.size_of(ty)?.into());
        Ok(())
    }

    pub(super) fn resolve_field(&self, token: Token) -> Result<FieldId> {
        Ok(self.types.resolve_field(self.scope, token)?)
    }

    fn field_slot(&self, field: FieldId) -> Result<Slot> {
        Slot::of(self.types, self.types.field_type(field)?)
    }

    /// Pops what holds a field. The instance instructions may name a static field, and then give
    /// `None`.
    fn pop_field_place(&mut self, field: FieldId) -> Result<Option<Place>> {
        let (types, holder) = (self.types, self.pop()?);
        if types.field_home(field) != FieldHome::Instance {
            return Ok(None);
        }
        let (owner, offset) = (types.field_owner(field), types.field_offset(field)?);
        let place = match holder.kind {
            Kind::Struct { .. } if holder.kind == Slot::of(types, owner)?.kind => holder.place(),
            Kind::Object if types.is_value_type(owner) => {
                return Err(mismatch(holder.kind, "a struct or a pointer to one"));
            }
            _ => Place::at(self.coerce(holder, Kind::ByRef)?),
        };
        Ok(Some(place.plus(offset)))
    }

    pub(super) fn load_field(&mut self, token: Token) -> Result<()> {
        let field = self.resolve_field(token)?;
        let Some(place) = self.pop_field_place(field)? else { return self.load_static(field) };
        self.push_read(self.field_slot(field)?, place);
        Ok(())
    }

    pub(super) fn field_address(&mut self, token: Token) -> Result<()> {
        let field = self.resolve_field(token)?;
        let Some(place) = self.pop_field_place(field)? else { return self.static_address(field) };
        self.push_address(place);
        Ok(())
    }

    pub(super) fn store_field(&mut self, token: Token) -> Result<()> {
        let (field, value) = (self.resolve_field(token)?, self.pop()?);
        match self.pop_field_place(field)? {
            Some(place) => self.store(self.field_slot(field)?, place, value),
            None => self.store_static(field, value),
        }
    }

    /// Runs the owner's initializer if need be, and puts the field's address in a register.
    fn locate_static(&mut self, field: FieldId) -> Result<Place> {
        if self.types.field_home(field) == FieldHome::Instance {
            return Err(invalid(format!("{} is not static", self.types.field_name(field))));
        }
        self.initialize(self.types.field_owner(field))?;
        let (to, bits) = (self.scratch(), self.world.static_address(field)?);
        self.emit(Op::Constant { to, bits });
        Ok(Place::at(to))
    }

    pub(super) fn load_static(&mut self, field: FieldId) -> Result<()> {
        let place = self.locate_static(field)?;
        self.push_read(self.field_slot(field)?, place);
        Ok(())
    }

    pub(super) fn static_address(&mut self, field: FieldId) -> Result<()> {
        let place = self.locate_static(field)?;
        self.push_copy(Kind::ByRef, place.base);
        Ok(())
    }

    pub(super) fn store_static(&mut self, field: FieldId, value: Value) -> Result<()> {
        let place = self.locate_static(field)?;
        self.store(self.field_slot(field)?, place, value)
    }

    pub(super) fn new_vector(&mut self, token: Token) -> Result<()> {
        let element = self.resolve_type(token)?;
        if Slot::of(self.types, element)?.kind == Kind::ByRef {
            return Err(invalid("an array cannot hold byrefs"));
        }
        let (class, count) =
            (self.world.class_id(self.types.array_of(element))?, self.pop_count()?);
        let is_narrow = count.kind == Kind::Int32 || self.pointer_size() == 4;
        let source = if is_narrow { Source::I32 } else { Source::I64 };
        let (target, to) =
            (Target::Checked(Integer { bits: 32, signed: true }), self.push(Kind::Object));
        self.emit(Op::Convert { source, target, to, from: count.at });
        self.service(Service::NewVector { to, class, length: to });
        Ok(())
    }

    pub(super) fn load_length(&mut self) -> Result<()> {
        let array = self.pop_as(Kind::Object)?;
        let to = self.push_quietly(Kind::NativeInt);
        self.emit(Op::Length { to, array });
        Ok(())
    }

    /// Pops an index and an array. Gives the array, and the element once its index is checked.
    fn pop_element(&mut self, slot: Slot) -> Result<(Reg, Place)> {
        let (index, array, to) = (self.pop_count()?.at, self.pop_as(Kind::Object)?, self.scratch());
        self.emit(Op::ElementAddress { to, array, index, size: slot.size(self.pointer_size()) });
        Ok((array, Place::at(to)))
    }

    pub(super) fn load_element(&mut self, slot: Slot) -> Result<()> {
        let (_, element) = self.pop_element(slot)?;
        self.push_read(slot, element);
        Ok(())
    }

    pub(super) fn store_element(&mut self, slot: Slot) -> Result<()> {
        let (value, (array, element)) = (self.pop()?, self.pop_element(slot)?);
        if slot.kind == Kind::Object {
            let value = self.coerce(value, Kind::Object)?;
            self.service(Service::CheckElementStore { array, value });
        }
        self.store(slot, element, value)
    }

    pub(super) fn element_address(&mut self, token: Token) -> Result<()> {
        let (slot, element) = (self.resolve_slot(token)?, self.resolve_type(token)?);
        let (array, place) = self.pop_element(slot)?;
        if slot.kind == Kind::Object && !self.prefixes.read_only {
            self.service(Service::CheckElementType { array, element });
        }
        self.push_copy(Kind::ByRef, place.base);
        Ok(())
    }
}
