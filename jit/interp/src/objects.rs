//! Objects and arrays: allocation, indexing, casts and dispatch.

use std::ops::RangeInclusive;

use tatsu_corelib::{ArrayShape, Fault, MAX_ARRAY_LENGTH, object_size};
use tatsu_types::{MethodId, TypeId, WellKnown};

use crate::memory::Width;
use crate::trap::{Result, Trap};
use crate::world::{Class, ClassId, World};

impl World<'_> {
    fn length_offset(&self) -> u32 {
        self.pointer as u32
    }

    /// `length` is for arrays and strings.
    pub fn new_object(&mut self, class: ClassId, length: u32) -> Result<u64> {
        let &Class { ty, array, .. } = self.class(class);
        let size = object_size(self.types, ty, length)?;
        let object = self.allocate_bytes(size)?;
        self.objects.push((object as u32, (object + size) as u32));
        self.memory.store(object, 0, self.pointer, class.handle())?;
        if array.is_some() || self.types.as_well_known(ty) == Some(WellKnown::String) {
            self.memory.store(object, self.length_offset(), Width::Four, length.into())?;
        }
        Ok(object)
    }

    /// The addresses in, or just past, the object that has this one.
    pub fn object_around(&self, address: u64) -> Option<RangeInclusive<u64>> {
        let index = self.objects.partition_point(|&(_, end)| u64::from(end) < address);
        let &(start, end) = self.objects.get(index)?;
        Some(start.into()..=end.into()).filter(|object| object.contains(&address))
    }

    pub fn new_vector(&mut self, class: ClassId, length: i32) -> Result<u64> {
        match u32::try_from(length) {
            Ok(length @ ..=MAX_ARRAY_LENGTH) => self.new_object(class, length),
            Ok(_) => Err(Fault::OutOfMemory.into()),
            Err(_) => Err(Fault::Overflow.into()),
        }
    }

    #[inline(always)]
    fn class_of(&self, object: u64) -> Result<&Class> {
        self.class_with_handle(self.memory.load(object, 0, self.pointer)?)
    }

    pub fn type_of(&self, object: u64) -> Result<TypeId> {
        Ok(self.class_of(object)?.ty)
    }

    #[inline]
    pub fn array_shape(&self, array: u64) -> Result<&ArrayShape> {
        self.class_of(array)?.array.as_ref().ok_or(NOT_AN_ARRAY)
    }

    #[inline]
    pub fn array_length(&self, array: u64) -> Result<u64> {
        self.array_shape(array)?;
        Ok(self.memory.load(array, self.length_offset(), Width::Four)?)
    }

    /// The address of an element of a vector whose elements should have this size.
    #[inline]
    pub fn element_address(&self, array: u64, index: u64, size: u32) -> Result<u64> {
        let shape = self.array_shape(array)?;
        if shape.has_bounds || shape.element_size != size {
            return Err(WRONG_ARRAY);
        }
        if index >= self.memory.load(array, self.length_offset(), Width::Four)? {
            return Err(Fault::IndexOutOfRange.into());
        }
        Ok(array + shape.element_offset(index))
    }

    pub fn is_instance(&self, object: u64, ty: TypeId) -> Result<bool> {
        Ok(self.types.can_cast(self.type_of(object)?, ty)?)
    }

    pub fn invalid_cast(&mut self, object: u64, to: TypeId) -> Trap {
        let exception =
            self.type_of(object).and_then(|from| Ok(self.library().invalid_cast(from, to)?));
        exception.map_or_else(|trap| trap, Trap::Throw)
    }

    /// The address of the `ty` that a box holds.
    pub fn unbox(&mut self, object: u64, ty: TypeId) -> Result<u64> {
        let is_nullable = self.types.nullable_value(ty).is_some();
        if !(is_nullable && object == 0 || self.types.can_unbox(self.type_of(object)?, ty)) {
            return Err(self.invalid_cast(object, ty));
        }
        if is_nullable {
            return Ok(self.library().unbox_nullable(ty, object)?);
        }
        Ok(object + self.pointer as u64)
    }

    /// The method that a virtual call on this object runs.
    pub fn dispatch(&self, object: u64, method: MethodId) -> Result<MethodId> {
        let (types, ty) = (self.types, self.type_of(object)?);
        let owner = types.method_owner(method);
        if !types.is_interface(owner) && !types.can_cast(ty, owner)? {
            return Err(Trap::Undefined("a virtual call on an object of an unrelated class"));
        }
        types
            .resolve_virtual(ty, method)
            .map_err(|error| Fault::of_load_error(&error).map_or(Trap::Load(error), Trap::Raise))
    }
}

const NOT_AN_ARRAY: Trap = Trap::Undefined("something else is used as an array");
const WRONG_ARRAY: Trap =
    Trap::Undefined("an array is used as one of another rank or element size");
