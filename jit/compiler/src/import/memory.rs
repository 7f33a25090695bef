//! Loads and stores of scalars and structs.

use super::{Importer, Item, Step, invalid};
use crate::host::Helper;
use crate::ir::{Access, AccessFlags, Funclet, Layout, Op, Scalar, Slot, Type, Value, ValueType};

/// Memory at `offset` from an address.
#[derive(Clone, Copy)]
pub struct Place {
    pub base: Value,
    pub offset: i32,
    /// `MAY_FAULT` stands until the base has been checked for null.
    pub flags: AccessFlags,
}

impl Place {
    /// A place whose base is not null.
    pub fn at(base: Value, offset: u32) -> Place {
        Place { base, offset: offset as i32, flags: AccessFlags::empty() }
    }
}

impl Importer<'_> {
    /// The place that a pointer or a reference points to.
    pub(super) fn place_of(&mut self, item: Item) -> Step<Place> {
        let base = self.coerce(self.scalar_of(item)?, Type::ByRef)?;
        let mut flags = self.prefixes.access;
        flags.set(AccessFlags::MAY_FAULT, !matches!(item, Item::Scalar { non_null: true, .. }));
        Ok(Place { base, offset: 0, flags })
    }

    pub(super) fn pop_place(&mut self) -> Step<Place> {
        let pointer = self.pop_item()?;
        self.place_of(pointer)
    }

    pub(super) fn check_null(&mut self, place: Place) -> Place {
        if place.flags.contains(AccessFlags::MAY_FAULT) {
            self.ir.effect(Op::NullCheck, &[place.base]);
        }
        Place { flags: place.flags - AccessFlags::MAY_FAULT, ..place }
    }

    /// The place's address, which is not null.
    pub(super) fn address_of(&mut self, place: Place) -> Value {
        self.check_null(place);
        self.ir.offset_address(place.base, place.offset)
    }

    fn scalar_access(&mut self, mut place: Place, scalar: Scalar) -> Access {
        // So far from null, the access might not fault.
        if place.offset as u32 >= self.model.null_page_size / 2 {
            place = self.check_null(place);
        }
        Access { scalar, offset: place.offset, flags: place.flags }
    }

    fn fence_if_volatile(&mut self, flags: AccessFlags) {
        if flags.contains(AccessFlags::VOLATILE) {
            self.ir.effect(Op::Fence, &[]);
        }
    }

    pub(super) fn load(&mut self, place: Place, ty: &ValueType) -> Item {
        match ty {
            ValueType::Scalar(scalar) => {
                let access = self.scalar_access(place, *scalar);
                Item::scalar(self.ir.load(place.base, access))
            }
            ValueType::Struct(layout) => {
                let (address, layout) = (self.address_of(place), self.layout_id(layout));
                let mut item = Item::Struct { address, layout, borrowed: true };
                if place.flags.contains(AccessFlags::VOLATILE) {
                    item = self.owned(item);
                    self.ir.effect(Op::Fence, &[]);
                }
                item
            }
        }
    }

    pub(super) fn push_loaded(&mut self, place: Place, ty: &ValueType) {
        let item = self.load(place, ty);
        self.push_item(item);
    }

    pub(super) fn store(&mut self, mut place: Place, ty: &ValueType, item: Item) -> Step {
        self.own_borrowed_structs();
        let mut value = self.operand_of(item, ty)?;
        match ty {
            ValueType::Scalar(scalar) => {
                if *scalar == Scalar::Ref && self.ir.function.constant(value).is_none() {
                    place = self.check_null(place);
                    place.flags |= AccessFlags::BARRIER;
                }
                let access = self.scalar_access(place, *scalar);
                self.ir.effect(Op::Store(access), &[place.base, value]);
            }
            ValueType::Struct(layout) => {
                let destination = self.address_of(place);
                if self.may_overlap_in_part(destination, value, layout) {
                    let copy = self.owned(item);
                    value = self.struct_of(copy, layout)?;
                }
                self.fence_if_volatile(place.flags);
                // A struct with a byref can only be on the stack.
                let barrier = !layout.gc_fields.is_empty()
                    && layout.gc_fields.iter().all(|field| field.scalar == Scalar::Ref);
                let layout = self.layout_id(layout);
                self.ir.effect(Op::Copy { layout, barrier }, &[destination, value]);
            }
        }
        Ok(())
    }

    /// Unions and pointers can make two structs of one type overlap.
    fn may_overlap_in_part(&self, a: Value, b: Value, layout: &Layout) -> bool {
        let function = &*self.ir.function;
        let fills = |slot: Slot| function.slots[slot].ty.size(self.ir.pointer_size) == layout.size;
        match (function[a].op, function[b].op) {
            (Op::SlotAddress(a, _), Op::SlotAddress(b, _)) => a == b && !fills(a),
            (Op::SlotAddress(slot, _), _) | (_, Op::SlotAddress(slot, _)) => !fills(slot),
            _ => true,
        }
    }

    pub(super) fn zero(&mut self, place: Place, ty: &ValueType) -> Step {
        match ty {
            ValueType::Scalar(scalar) => {
                let zero = self.ir.constant(scalar.ty(), 0);
                self.store(place, ty, Item::scalar(zero))?;
            }
            ValueType::Struct(layout) => {
                self.own_borrowed_structs();
                let (address, layout) = (self.address_of(place), self.layout_id(layout));
                self.fence_if_volatile(place.flags);
                self.ir.effect(Op::Zero(layout), &[address]);
            }
        }
        Ok(())
    }

    pub(super) fn slot_place(&mut self, slot: Slot) -> Place {
        Place::at(self.ir.slot_address(slot), 0)
    }

    pub(super) fn load_indirect(&mut self, ty: &ValueType) -> Step {
        let place = self.pop_place()?;
        self.push_loaded(place, ty);
        Ok(())
    }

    pub(super) fn store_indirect(&mut self, ty: &ValueType) -> Step {
        let (item, place) = (self.pop_item()?, self.pop_place()?);
        self.store(place, ty, item)
    }

    pub(super) fn init_object(&mut self, ty: &ValueType) -> Step {
        let place = self.pop_place()?;
        self.zero(place, ty)
    }

    /// `cpblk` or `initblk`, whose middle operand is of type `source`.
    pub(super) fn block_operation(&mut self, helper: Helper, source: Type) -> Step {
        let (size, source, destination) =
            (self.pop_size()?, self.pop_as(source)?, self.pop_as(Type::ByRef)?);
        self.own_borrowed_structs();
        self.fence_if_volatile(self.prefixes.access);
        self.ir.call_helper(helper, &[destination, source, size]);
        self.fence_if_volatile(self.prefixes.access);
        Ok(())
    }

    pub(super) fn local_alloc(&mut self) -> Step {
        if self.current_region().funclet != Funclet::Body {
            return invalid("`localloc` is inside a handler");
        }
        let size = self.pop_size()?;
        let op = Op::StackAlloc { zeroed: self.info.init_locals };
        let address = self.ir.emit(op, self.ir.native_int(), &[size]);
        self.push(address);
        Ok(())
    }
}
