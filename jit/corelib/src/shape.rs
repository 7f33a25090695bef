//! Where the parts of arrays and strings lie.
//!
//! Both have a 32-bit length after the type pointer. A string's characters follow at once and end
//! with a zero. An array's elements start at two pointers, unless it has bounds: then the length
//! of each dimension comes first, and then each lower bound, all of 32 bits.

use tatsu_types::{LoadError, TypeId, TypeKind, TypeSystem, WellKnown};

/// `Array.MaxLength`. A longer array is an `OutOfMemoryException`.
pub const MAX_ARRAY_LENGTH: u32 = 0x7FFF_FFC7;

const INT32: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayShape {
    pub element: TypeId,
    pub element_size: u32,
    pub rank: u32,
    /// False for a vector, `T[]`.
    pub has_bounds: bool,
    pub data_offset: u32,
}

impl ArrayShape {
    /// `None` unless the type is an array.
    pub fn of(types: &TypeSystem, ty: TypeId) -> Result<Option<ArrayShape>, LoadError> {
        let (element, rank, has_bounds) = match types.kind(ty) {
            TypeKind::Array(element) => (element, 1, false),
            TypeKind::MultiArray { element, rank } => (element, rank, true),
            _ => return Ok(None),
        };
        let data_offset = types.array_data_offset(ty);
        let element_size = types.size_of(element)?;
        Ok(Some(ArrayShape { element, element_size, rank, has_bounds, data_offset }))
    }

    /// Only for an array that has bounds.
    pub fn length_offset(self, dimension: u32) -> u32 {
        self.lower_bound_offset(dimension) - self.rank * INT32
    }

    /// Only for an array that has bounds.
    pub fn lower_bound_offset(self, dimension: u32) -> u32 {
        self.data_offset - (self.rank - dimension) * INT32
    }

    /// The offset of an element, counting from the first whatever the rank and bounds.
    #[inline]
    pub fn element_offset(self, index: u64) -> u64 {
        u64::from(self.data_offset) + index * u64::from(self.element_size)
    }
}

pub(crate) fn characters_offset(types: &TypeSystem) -> u64 {
    u64::from(types.pointer_size() + INT32)
}

/// The bytes of an object, with no padding at the end. Only arrays and strings have a `length`.
pub fn object_size(types: &TypeSystem, ty: TypeId, length: u32) -> Result<u64, LoadError> {
    Ok(match ArrayShape::of(types, ty)? {
        Some(shape) => shape.element_offset(length.into()),
        None if types.as_well_known(ty) == Some(WellKnown::String) => {
            characters_offset(types) + 2 * (u64::from(length) + 1)
        }
        None => types.object_layout(ty)?.size.into(),
    })
}
