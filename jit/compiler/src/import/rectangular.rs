//! Arrays of several dimensions. Their methods are expanded, because a call or an inlined body
//! would hide that the bounds never change, and that the tests of them are bounds checks.
//!
//! Such an array holds its lengths, and then its lower bounds, where a vector's elements start.

use super::memory::Place;
use super::{Importer, Item, Step, invalid};
use crate::host::{ArrayAccess, ElementUse};
use crate::ir::{Access, AccessFlags, Condition, Fault, Op, Scalar, Sign, Signature, Type, Value};

const BOUND_SIZE: u32 = 4;

impl Importer<'_> {
    pub(super) fn expand_array_access(
        &mut self,
        access: ArrayAccess,
        signature: &Signature,
    ) -> Step {
        let stored =
            (access.element_use == ElementUse::Set).then(|| self.pop_item()).transpose()?;
        let mut indices = Vec::with_capacity(access.rank.into());
        for _ in 0..access.rank {
            indices.push(self.pop_as(Type::I32)?);
        }
        let mut array = self.pop_place()?;
        let mut position = self.ir.constant(Type::I32, 0);
        for (dimension, index) in (0..).zip(indices.into_iter().rev()) {
            let [length, lower_bound] =
                [dimension, u32::from(access.rank) + dimension].map(|number| {
                    let offset = self.model.array_data_offset + BOUND_SIZE * number;
                    let flags = std::mem::take(&mut array.flags) & AccessFlags::MAY_FAULT;
                    let access = Access::new(Scalar::I32, offset as i32);
                    self.ir.load(array.base, access.with(flags | AccessFlags::INVARIANT))
                });
            let index = self.ir.binary(Op::Sub, index, lower_bound);
            self.ir.effect(Op::Check(Condition::GeUn, Fault::IndexOutOfRange), &[index, length]);
            let row = self.ir.binary(Op::Mul, position, length);
            position = self.ir.binary(Op::Add, row, index);
        }
        let place =
            self.element_at(array.base, position, access.element_size, access.data_offset)?;
        match (access.element_use, stored.zip(signature.params.last()), &signature.result) {
            (ElementUse::Get, _, Some(ty)) => self.push_loaded(place, ty),
            (ElementUse::Set, Some((item, ty)), _) => self.store(place, ty, item)?,
            (ElementUse::Address, ..) => {
                let address = self.address_of(place);
                self.push_item(Item::non_null(address));
            }
            _ => return invalid("the array's method has another signature"),
        }
        Ok(())
    }

    /// `Array.GetLength`, given where a type keeps its rank.
    pub(super) fn expand_dimension_length(&mut self, rank_offset: i32) -> Step {
        let (dimension, Place { base: array, flags, .. }) =
            (self.pop_as(Type::I32)?, self.pop_place()?);
        let class = self.load_invariant(array, 0, flags & AccessFlags::MAY_FAULT);
        let rank = self.ir.load(class, invariant_integer(rank_offset));
        if self.ir.function.constant(dimension) != Some(0) {
            let is_vector = self.is_zero(rank);
            let dimensions = self.ir.binary(Op::Or, rank, is_vector);
            self.ir.effect(
                Op::Check(Condition::GeUn, Fault::IndexOutOfRange),
                &[dimension, dimensions],
            );
        }
        let first = self.model.array_data_offset;
        let mut distance = self.ir.with_constant(Op::Mul, dimension, BOUND_SIZE.into());
        distance = self.ir.with_constant(Op::Add, distance, first.into());
        if self.ir.function.constant(dimension).is_none_or(|dimension| dimension == 0) {
            let of_vector = self.ir.constant(Type::I32, self.model.array_length_offset.into());
            distance = self.ir.emit(Op::Select, Type::I32, &[rank, distance, of_vector]);
        }
        let distance = self.resize_integer(distance, self.ir.native_int(), Sign::Unsigned)?;
        let address = self.ir.emit(Op::Add, self.ir.address_type(array), &[array, distance]);
        let length = self.ir.load(address, invariant_integer(0));
        self.push(length);
        Ok(())
    }

    fn is_zero(&mut self, value: Value) -> Value {
        self.ir.with_constant(Op::Compare(Condition::Eq), value, 0)
    }
}

fn invariant_integer(offset: i32) -> Access {
    Access::new(Scalar::I32, offset).with(AccessFlags::INVARIANT)
}
