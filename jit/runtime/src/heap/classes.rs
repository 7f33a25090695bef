//! What the runtime knows of each type that has a type pointer.
//!
//! A type's header holds the index of its [`Class`]. Checking that the two agree tells a type
//! pointer from anything else.

use tatsu_corelib::{ArrayShape, object_size};
use tatsu_types::{Layout, TypeId, TypeSystem};

use super::Header;
use crate::failure::{Result, crash};
use crate::machine::Memory;

/// Enough for any field on any target.
pub const OBJECT_ALIGNMENT: u64 = 8;

pub struct Class {
    pub ty: TypeId,
    pub pointer: u64,
    /// Known from the first allocation on.
    pub shape: Option<Shape>,
}

/// The size of a class's objects, and where they hold references.
pub struct Shape {
    base_size: u64,
    /// Zero unless the object has a length.
    element_size: u64,
    pub array: Option<ArrayShape>,
    /// Offsets in the object, or in each element of an array.
    references: Box<[u32]>,
}

impl Shape {
    pub fn of(types: &TypeSystem, ty: TypeId) -> Result<Shape> {
        let array = ArrayShape::of(types, ty)?;
        let base_size = object_size(types, ty, 0)?;
        let layout = match array {
            Some(array) => types.layout(array.element)?,
            None => types.object_layout(ty)?,
        };
        let element_size = object_size(types, ty, 1)? - base_size;
        Ok(Shape {
            base_size,
            element_size,
            array,
            references: reference_offsets(layout).collect(),
        })
    }

    pub fn has_length(&self) -> bool {
        self.element_size != 0
    }

    /// The room that an object takes. At least one byte of it is padding, so that a pointer
    /// just past the last field or element still belongs to the object.
    pub fn extent(&self, length: u32) -> u64 {
        (self.base_size + self.element_size * u64::from(length) + 1)
            .next_multiple_of(OBJECT_ALIGNMENT)
    }

    /// The length that `object` was allocated with.
    pub fn length(&self, memory: &Memory, object: u64) -> Result<u32> {
        Ok(if self.has_length() { memory.read_u32(object + memory.pointer_size())? } else { 0 })
    }

    /// The offset of each reference in an object.
    pub fn references(&self, length: u32) -> impl Iterator<Item = u64> {
        let (first, count) = match self.array {
            _ if self.references.is_empty() => (0, 0),
            Some(array) => (array.data_offset.into(), length.into()),
            None => (0, 1),
        };
        (0..count).flat_map(move |index: u64| {
            let start = first + index * self.element_size;
            self.references.iter().map(move |&offset| start + u64::from(offset))
        })
    }
}

/// Nothing outside the stack can hold a byref, so every slot is a reference.
pub fn reference_offsets(layout: &Layout) -> impl Iterator<Item = u32> {
    layout.gc_slots.iter().map(|slot| slot.offset)
}

#[derive(Default)]
pub struct Classes {
    classes: Vec<Class>,
}

impl Classes {
    /// Makes `pointer`, which has room for a header before it, the type pointer of `ty`.
    pub fn add(&mut self, memory: &Memory, ty: TypeId, pointer: u64) -> Result<()> {
        Header::Index.write(memory, pointer, self.classes.len() as u64)?;
        self.classes.push(Class { ty, pointer, shape: None });
        Ok(())
    }

    #[inline]
    fn index(&self, memory: &Memory, pointer: u64) -> Result<usize> {
        let index = memory.read_u32(Header::Index.address(pointer)).ok();
        index
            .map(|index| index as usize)
            .filter(|&index| self.classes.get(index).is_some_and(|class| class.pointer == pointer))
            .ok_or_else(|| crash(format!("{pointer:#x} is used as a type pointer, and is none")))
    }

    #[inline]
    pub fn get(&self, memory: &Memory, pointer: u64) -> Result<&Class> {
        Ok(&self.classes[self.index(memory, pointer)?])
    }

    pub fn get_mut(&mut self, memory: &Memory, pointer: u64) -> Result<&mut Class> {
        let index = self.index(memory, pointer)?;
        Ok(&mut self.classes[index])
    }

    /// The shape of the objects that start with `pointer`, if any were ever allocated.
    #[inline]
    pub fn shape(&self, memory: &Memory, pointer: u64) -> Option<&Shape> {
        self.get(memory, pointer).ok()?.shape.as_ref()
    }
}
