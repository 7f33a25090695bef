//! The scalars that a struct is cut into: its fields, and its padding where that is data.

use std::ops::Range;

use smallvec::SmallVec;

use crate::ir::{Access, Field, Layout, Scalar};

/// More parts than this would not stay in registers anyway.
const MAX_PARTS: usize = 8;

/// Disjoint, naturally aligned and in order. The first is at offset 0.
pub type Parts = SmallVec<[Field; MAX_PARTS]>;

/// The parts of a struct, or none if it is large, packed or a union.
pub fn of(layout: &Layout, pointer_size: u32) -> Parts {
    if layout.size > Layout::MAX_CLASSIFIED_SIZE || layout.fields.len() > MAX_PARTS {
        return Parts::new();
    }
    let (mut parts, mut end) = (Parts::new(), 0);
    let fill = |parts: &mut Parts, mut gap: Range<u32>| {
        while layout.padding_is_data && !gap.is_empty() {
            let largest = (gap.end - gap.start).min(layout.align).min(pointer_size);
            let size = 1 << largest.ilog2().min(gap.start.trailing_zeros());
            parts.push(Field { offset: gap.start, scalar: Scalar::unsigned(size) });
            gap.start += size;
        }
    };
    for &field in &layout.fields {
        let size = field.scalar.size(pointer_size);
        if field.offset < end || field.offset % size != 0 || size > layout.align {
            return Parts::new();
        }
        fill(&mut parts, end..field.offset);
        parts.push(field);
        end = field.offset + size;
    }
    fill(&mut parts, end..layout.size);
    if parts.len() > MAX_PARTS || parts.first().is_some_and(|first| first.offset != 0) {
        parts.clear();
    }
    parts
}

/// The index of the part that the access reads or writes whole.
pub fn find(parts: &[Field], access: Access, pointer_size: u32) -> Option<usize> {
    parts.iter().position(|part| {
        part.offset as i32 == access.offset
            && part.scalar.ty() == access.scalar.ty()
            && part.scalar.size(pointer_size) == access.scalar.size(pointer_size)
    })
}

/// The indices of the parts that start in these bytes.
pub fn within(parts: &[Field], offset: i32, size: u32) -> Range<usize> {
    let before = |limit: i64| parts.partition_point(|part| i64::from(part.offset) < limit);
    before(offset.into())..before(i64::from(offset) + i64::from(size))
}

/// Whether a struct with `layout` at `offset` is cut just as `parts` cut its bytes.
pub fn agree(parts: &[Field], offset: i32, layout: &Layout, pointer_size: u32) -> bool {
    let inner = of(layout, pointer_size);
    let shifted =
        inner.iter().map(|&part| Field { offset: part.offset.wrapping_add_signed(offset), ..part });
    !inner.is_empty() && shifted.eq(parts[within(parts, offset, layout.size)].iter().copied())
}

/// An access to a part of the struct that starts at `origin` in the same slot.
pub fn access(part: Field, origin: i32) -> Access {
    Access::new(part.scalar, part.offset as i32 - origin)
}
