//! Single-dimensional arrays.

use tatsu_cil::Token;

use super::memory::Place;
use super::{Importer, Item, Step};
use crate::host::{ClassForm, Helper};
use crate::ir::{Access, AccessFlags, Condition, Fault, Op, Scalar, Sign, Type, Value, ValueType};

const REFERENCE: ValueType = ValueType::Scalar(Scalar::Ref);

impl Importer<'_> {
    pub(super) fn new_array(&mut self, element: Token) -> Step {
        let length = self.pop_native_int()?;
        let class = self.class_pointer(element, ClassForm::Array)?;
        let array = self.ir.call_helper(Helper::NewArray, &[class, length]);
        self.push_item(Item::non_null(array));
        Ok(())
    }

    /// Pops an array, and returns it with its `I32` length.
    fn pop_array(&mut self) -> Step<(Value, Value)> {
        let array = self.pop_place()?;
        let flags =
            (array.flags & AccessFlags::MAY_FAULT) | AccessFlags::INVARIANT | AccessFlags::LENGTH;
        let access = Access::new(Scalar::I32, self.model.array_length_offset as i32).with(flags);
        Ok((array.base, self.ir.load(array.base, access)))
    }

    pub(super) fn load_length(&mut self) -> Step {
        let (_, length) = self.pop_array()?;
        let length = self.resize_integer(length, self.ir.native_int(), Sign::Unsigned)?;
        self.push(length);
        Ok(())
    }

    /// Pops an index and an array, and checks the one against the other.
    fn pop_element(&mut self, element: &ValueType) -> Step<Place> {
        let index = self.pop()?;
        let index = self.integer(index)?;
        let (array, length) = self.pop_array()?;
        let length = self.resize_integer(length, self.ir.type_of(index), Sign::Unsigned)?;
        self.ir.effect(Op::Check(Condition::GeUn, Fault::IndexOutOfRange), &[index, length]);
        self.element_at(
            array,
            index,
            element.size(self.ir.pointer_size),
            self.model.array_data_offset,
        )
    }

    /// The element at an `index` that is within bounds, where the first is at `offset`.
    pub(super) fn element_at(
        &mut self,
        array: Value,
        index: Value,
        size: u32,
        offset: u32,
    ) -> Step<Place> {
        let index = self.resize_integer(index, self.ir.native_int(), Sign::Unsigned)?;
        let distance = match size {
            1 => index,
            size if size.is_power_of_two() => {
                self.ir.with_constant(Op::ShiftLeft, index, size.ilog2().into())
            }
            size => self.ir.with_constant(Op::Mul, index, size.into()),
        };
        // The header is added last, so this too points into the array.
        let base = self.ir.emit(Op::Add, self.ir.address_type(array), &[array, distance]);
        Ok(Place { flags: AccessFlags::ELEMENT, ..Place::at(base, offset) })
    }

    pub(super) fn load_element(&mut self, element: &ValueType) -> Step {
        let place = self.pop_element(element)?;
        self.push_loaded(place, element);
        Ok(())
    }

    pub(super) fn store_element(&mut self, element: &ValueType) -> Step {
        let item = self.pop_item()?;
        if *element == REFERENCE {
            let value = self.operand_of(item, element)?;
            // Null suits every array, whatever its real element type.
            if self.ir.function.constant(value).is_none() {
                let (index, array) = (self.pop_native_int()?, self.pop_as(Type::Ref)?);
                self.own_borrowed_structs();
                self.ir.call_helper(Helper::ArrayStore, &[array, index, value]);
                return Ok(());
            }
        }
        let place = self.pop_element(element)?;
        self.store(place, element, item)
    }

    pub(super) fn load_element_address(&mut self, token: Token) -> Step {
        let element = self.class_type(token)?;
        let address = if element == REFERENCE && !self.prefixes.read_only {
            let (index, array) = (self.pop_native_int()?, self.pop_as(Type::Ref)?);
            let class = self.class_pointer(token, ClassForm::Exact)?;
            self.ir.call_helper(Helper::ArrayElementAddress, &[array, index, class])
        } else {
            let place = self.pop_element(&element)?;
            self.address_of(place)
        };
        self.push_item(Item::non_null(address));
        Ok(())
    }
}
