//! What the runtime knows of each type that has a type pointer.
//!
//! A type's header holds the index of its [`Class`]. Checking that the two agree tells a type
//! pointer from anything else.

use tatsu_corelib::{ArrayShape, Stop, object_size};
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
    pub base_size: u64,
    /// Zero unless the object has a length.
    pub element_size: u64,
    pub array: Option<ArrayShape>,
    /// Offsets in the object, or in each element of an array.
    pub references: Box<[u32]>,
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

    #[inline]
    pub fn size(&self, length: u32) -> u64 {
        self.base_size + self.element_size * u64::from(length)
    }

    /// The room that an object takes. At least one byte of it is padding, so that a pointer
    /// just past the last field or element still belongs to the object.
    #[inline]
    pub fn extent(&self, length: u32) -> u64 {
        (self.size(length) + 1).next_multiple_of(OBJECT_ALIGNMENT)
    }

    /// The length that `object` was allocated with.
    #[inline]
    pub fn length(&self, memory: &Memory, object: u64) -> Result<u32> {
        Ok(if self.has_length() { memory.read_u32(object + memory.pointer_size())? } else { 0 })
    }

    /// Where the parts with references start: the elements of an array, or else the object.
    #[inline]
    pub fn parts(&self, object: u64, length: u32) -> impl Iterator<Item = u64> + use<> {
        let (first, count) = match self.array {
            _ if self.references.is_empty() => (object, 0),
            Some(array) => (object + u64::from(array.data_offset), length.into()),
            None => (object, 1),
        };
        let stride = self.element_size;
        (0..count).map(move |index: u64| first + index * stride)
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
    fn index(&self, memory: &Memory, pointer: u64) -> Option<usize> {
        let index = memory.read_u32(Header::Index.address(pointer)).ok()? as usize;
        (self.classes.get(index)?.pointer == pointer).then_some(index)
    }

    #[inline]
    pub fn get(&self, memory: &Memory, pointer: u64) -> Result<&Class> {
        Ok(&self.classes[self.index(memory, pointer).ok_or_else(|| no_class(pointer))?])
    }

    pub fn get_mut(&mut self, memory: &Memory, pointer: u64) -> Result<&mut Class> {
        let index = self.index(memory, pointer).ok_or_else(|| no_class(pointer))?;
        Ok(&mut self.classes[index])
    }

    /// The shape of the objects that start with `pointer`, if any were ever allocated.
    #[inline]
    pub fn shape(&self, memory: &Memory, pointer: u64) -> Option<&Shape> {
        self.classes[self.index(memory, pointer)?].shape.as_ref()
    }
}

#[cold]
fn no_class(pointer: u64) -> Stop {
    crash(format!("{pointer:#x} is used as a type pointer, and is none"))
}
