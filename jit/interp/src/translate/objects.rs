//! Instructions about the identity of types: literals, tokens, casts, boxes and typed references.

use tatsu_cil::Token;
use tatsu_types::{Entity, LoadError, TypeId, WellKnown};

use super::stack::{Kind, Slot};
use super::{Translator, invalid};
use crate::code::{FRAME, Op, Place, Reg, Service};
use crate::trap::Result;
use crate::world::Member;

impl Translator<'_, '_> {
    pub(super) fn load_string(&mut self, token: Token) -> Result<()> {
        let units = self
            .types
            .metadata(self.scope.module)
            .user_string(token)
            .map_err(LoadError::from)?
            .units()
            .collect();
        let string = self.world.literal(units)?;
        self.push_constant(Kind::Object, string);
        Ok(())
    }

    pub(super) fn load_token(&mut self, token: Token) -> Result<()> {
        let member = match self.types.resolve(self.scope, token)? {
            Entity::Type(ty) => return self.push_type_handle(ty),
            Entity::Method(method) => Member::Method(method),
            Entity::Field(field) => Member::Field(field),
        };
        let (place, handle) = (self.push_words(1), self.world.member_handle(member));
        self.store_constant(place, handle);
        Ok(())
    }

    pub(super) fn push_type_handle(&mut self, ty: TypeId) -> Result<()> {
        self.types.require_defined(ty)?;
        let (place, class) = (self.push_words(1), self.world.class_id(ty)?);
        self.store_constant(place, class.handle());
        Ok(())
    }

    /// A struct of so many pointers: a handle has one, and a typed reference two.
    fn words(&self, count: u32) -> Kind {
        Kind::Struct { size: count * self.pointer_size() }
    }

    fn push_words(&mut self, count: u32) -> Place {
        Place { base: FRAME, offset: self.push(self.words(count)) }
    }

    fn store_word(&mut self, to: Place, from: Reg) {
        self.emit(Op::Store { to, from, width: self.world.pointer });
    }

    fn store_constant(&mut self, to: Place, bits: u64) {
        self.emit(Op::Constant { to: self.scratch(), bits });
        self.store_word(to, self.scratch());
    }

    pub(super) fn cast(&mut self, ty: TypeId) -> Result<()> {
        let object = self.pop_as(Kind::Object)?;
        self.service(Service::Cast { object, ty });
        self.push_copy(Kind::Object, object);
        Ok(())
    }

    pub(super) fn is_instance(&mut self, token: Token) -> Result<()> {
        let (ty, object) = (self.resolve_type(token)?, self.pop_as(Kind::Object)?);
        let to = self.push(Kind::Object);
        self.service(Service::IsInstance { to, object, ty });
        Ok(())
    }

    pub(super) fn box_(&mut self, token: Token) -> Result<()> {
        let (ty, value, object) = (self.resolve_type(token)?, self.pop()?, self.scratch());
        let slot = Slot::of(self.types, ty)?;
        if slot.kind == Kind::Object {
            let from = self.coerce(value, Kind::Object)?;
            self.move_(object, from);
        } else if self.types.nullable_value(ty).is_some() {
            self.coerce(value, slot.kind)?;
            self.emit(Op::Address { to: object, of: value.place() });
            self.service(Service::Box { to: object, value: object, ty });
        } else {
            let class = self.world.class_id(self.boxed_as(ty))?;
            self.service(Service::New { to: object, class });
            // .NET takes an integer for the bytes of a struct that is no larger.
            let slot = match (slot.kind, value.kind) {
                (Kind::Struct { size: size @ (1 | 2 | 4) }, Kind::Int32) => {
                    let like = [WellKnown::Byte, WellKnown::UInt16, WellKnown::Int32]
                        [size.ilog2() as usize];
                    Slot::of(self.types, self.types.well_known(like))?
                }
                _ => slot,
            };
            self.store(slot, Place::at(object).plus(self.pointer_size()), value)?;
        }
        self.push_copy(Kind::Object, object);
        Ok(())
    }

    /// A pointer has no class of its own.
    fn boxed_as(&self, ty: TypeId) -> TypeId {
        if self.types.is_value_type(ty) { ty } else { self.types.well_known(WellKnown::UIntPtr) }
    }

    pub(super) fn unbox(&mut self, ty: TypeId) -> Result<()> {
        if Slot::of(self.types, ty)?.kind == Kind::Object {
            return Err(invalid("unbox names a reference type"));
        }
        let (object, to) = (self.pop_as(Kind::Object)?, self.push(Kind::ByRef));
        self.service(Service::Unbox { to, object, ty: self.boxed_as(ty) });
        Ok(())
    }

    pub(super) fn unbox_any(&mut self, token: Token) -> Result<()> {
        let ty = self.resolve_type(token)?;
        let slot = Slot::of(self.types, ty)?;
        if slot.kind == Kind::Object {
            return self.cast(ty);
        }
        self.unbox(ty)?;
        self.load_indirect(slot)
    }

    pub(super) fn make_typed_reference(&mut self, token: Token) -> Result<()> {
        let (class, address) =
            (self.world.class_id(self.resolve_type(token)?)?, self.pop_as(Kind::ByRef)?);
        let place = self.push_words(2);
        self.store_word(place, address);
        self.store_constant(place.plus(self.pointer_size()), class.handle());
        Ok(())
    }

    /// Gives the places of the address and of the type handle.
    fn pop_typed_reference(&mut self) -> Result<(Place, Place)> {
        let address = Place { base: FRAME, offset: self.pop_as(self.words(2))? };
        Ok((address, address.plus(self.pointer_size())))
    }

    pub(super) fn typed_reference_value(&mut self, token: Token) -> Result<()> {
        let class = self.world.class_id(self.resolve_type(token)?)?;
        let ((address, ty), handle) = (self.pop_typed_reference()?, self.scratch());
        self.emit(Op::Load { to: handle, from: ty, width: self.world.pointer });
        self.service(Service::CheckHandle { handle, class });
        self.push_loaded(Kind::ByRef.into(), address);
        Ok(())
    }

    pub(super) fn typed_reference_type(&mut self) -> Result<()> {
        let (_, ty) = self.pop_typed_reference()?;
        self.push_loaded(self.words(1).into(), ty);
        Ok(())
    }
}
