//! Instance and static fields, and the static constructors that guard them.

use tatsu_cil::Token;

use super::memory::Place;
use super::{Importer, Item, Step, invalid};
use crate::host::{ClassInit, FieldInfo, FieldStorage, Helper};
use crate::ir::{Access, AccessFlags, Op, Scalar, ValueType};

impl Importer<'_> {
    /// Runs a field's static constructor while the operands are on the stack.
    fn prepare_field(&mut self, field: &FieldInfo) -> Step {
        if let FieldStorage::Static { init: Some(init), .. }
        | FieldStorage::ThreadStatic { init: Some(init), .. } = field.storage
            && self.info.class_init != Some(init)
        {
            self.run_class_constructor(init)?;
        }
        if let FieldStorage::Computed { .. } = field.storage {
            self.own_borrowed_structs();
        }
        Ok(())
    }

    pub(super) fn run_class_constructor(&mut self, init: ClassInit) -> Step {
        if self.state.initialised.contains(&init) {
            return Ok(());
        }
        self.state.initialised.push(init);
        self.own_borrowed_structs();
        let class = self.look_up(init.class)?;
        match init.done_flag {
            Some(flag) => {
                self.ir.function.needs_expansion = true;
                self.ir.effect(Op::InitClass(flag), &[class]);
            }
            None => _ = self.ir.call_helper(Helper::InitClass, &[class]),
        }
        Ok(())
    }

    /// The place of a field. `owner` is the operand of `ldfld` and its like, which a static
    /// field ignores.
    fn field_place(&mut self, field: &FieldInfo, owner: Option<Item>) -> Step<Place> {
        let mut place = match (field.storage, owner) {
            (FieldStorage::Instance, None) => return invalid("the field is not static"),
            (FieldStorage::Instance, Some(Item::Struct { address, layout, .. })) => {
                let end = field.offset + field.ty.size(self.ir.pointer_size);
                if end > self.ir.function.layouts[layout].size {
                    return invalid("the field is not one of this struct");
                }
                Place::at(address, 0)
            }
            (FieldStorage::Instance, Some(pointer)) => self.place_of(pointer)?,
            (FieldStorage::Static { base, .. }, _) => Place::at(self.look_up(base)?, 0),
            (FieldStorage::ThreadStatic { class, .. }, _) => {
                let class = self.look_up(class)?;
                Place::at(self.ir.call_helper(Helper::ThreadStaticBase, &[class]), 0)
            }
            (FieldStorage::Computed { base, class, boxed }, _) => {
                let class = self.look_up(class)?;
                let base = self.call_routine(base, &[class], Scalar::ByRef);
                if boxed {
                    let object = self.ir.load(base, Access::new(Scalar::Ref, field.offset as i32));
                    return Ok(Place {
                        flags: self.prefixes.access,
                        ..Place::at(object, self.model.box_data_offset)
                    });
                }
                Place::at(base, 0)
            }
        };
        place.offset = field.offset as i32;
        place.flags |= self.prefixes.access;
        if field.unaligned {
            place.flags |= AccessFlags::UNALIGNED;
        }
        if field.invariant {
            place.flags |= AccessFlags::INVARIANT;
        }
        Ok(place)
    }

    fn pop_owner(&mut self, has_owner: bool) -> Step<Option<Item>> {
        has_owner.then(|| self.pop_item()).transpose()
    }

    pub(super) fn load_field(&mut self, token: Token, has_owner: bool) -> Step {
        let field = self.host.field_info(self.method, token)?;
        if let (Some(bits), ValueType::Scalar(scalar), false) =
            (field.constant, &field.ty, has_owner)
        {
            self.push_constant(scalar.ty(), bits);
            return Ok(());
        }
        self.prepare_field(&field)?;
        let owner = self.pop_owner(has_owner)?;
        let place = self.field_place(&field, owner)?;
        self.push_loaded(place, &field.ty);
        Ok(())
    }

    pub(super) fn load_field_address(&mut self, token: Token, has_owner: bool) -> Step {
        let field = self.host.field_info(self.method, token)?;
        self.prepare_field(&field)?;
        let mut owner = self.pop_owner(has_owner)?;
        if let Some(Item::Struct { address, layout, .. }) = &mut owner {
            // The address may outlive the statement, and may be written through.
            let slot =
                self.ir.add_slot(ValueType::Struct(self.ir.function.layouts[*layout].clone()));
            let source = std::mem::replace(address, self.ir.slot_address(slot));
            self.ir.effect(Op::Copy { layout: *layout, barrier: false }, &[*address, source]);
        }
        let place = self.field_place(&field, owner)?;
        let address = self.address_of(place);
        self.push_item(Item::non_null(address));
        Ok(())
    }

    pub(super) fn store_field(&mut self, token: Token, has_owner: bool) -> Step {
        let field = self.host.field_info(self.method, token)?;
        self.prepare_field(&field)?;
        let value = self.pop_item()?;
        let owner = self.pop_owner(has_owner)?;
        if let Some(Item::Struct { .. }) = owner {
            return invalid("`stfld` needs the address of the struct");
        }
        let place = self.field_place(&field, owner)?;
        self.store(place, &field.ty, value)
    }
}
