//! Places fields where CoreCLR places them, for 4- and 8-byte pointers.
//!
//! Programs see layout through `sizeof`, pointers and unions, so the rules are CoreCLR's. A
//! sequential type keeps its order unless it holds references. Automatic layout puts primitives
//! first, largest first with references before other words, and then structs. Eight-byte
//! primitives are aligned to eight with either pointer size, as on arm32.

use std::cell::OnceCell;

use crate::limits::{MAX_FIELDS, MAX_GC_SLOTS, MAX_TYPE_SIZE};
use crate::{FieldId, LoadError, LoadErrorKind, Result, Storage, TypeId, TypeSystem, WellKnown};

/// The shape of a value, of an object, or of a type's static fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub size: u32,
    pub align: u32,
    /// Every `Ref` and `ByRef`, in order of offset.
    pub gc_slots: Vec<Primitive>,
    /// A value's primitives at any depth, in order of offset; they overlap in a union. Empty
    /// for objects, statics and values larger than [`Layout::MAX_FLATTENED_SIZE`].
    pub primitives: Vec<Primitive>,
    /// The value is or holds a struct that has explicit offsets, an explicit size or no fields,
    /// so a program may keep data in bytes that no field covers.
    pub padding_is_data: bool,
}

impl Layout {
    pub const MAX_FLATTENED_SIZE: u32 = 64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Primitive {
    pub offset: u32,
    pub storage: Storage,
}

/// Which block a field lives in, and so what its offset counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldHome {
    /// From the start of the struct, or of the object with its type pointer.
    Instance,
    /// In the owner's [`TypeSystem::statics`].
    Static,
    /// In the owner's [`TypeSystem::thread_statics`].
    ThreadStatic,
    /// In a block of its own, which starts as [`TypeSystem::field_data`].
    Data,
    /// A constant, which has no storage.
    Literal,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Ordering {
    #[default]
    Auto,
    Sequential,
    Explicit,
}

/// What a definition says about its own layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayoutRules {
    pub ordering: Ordering,
    pub packing: Option<u32>,
    pub size: Option<u32>,
    pub inline_array_length: Option<u32>,
}

struct Member<'a> {
    field: FieldId,
    storage: Storage,
    layout: &'a Layout,
    /// Wide, so that sums of legal sizes cannot overflow before they are checked.
    offset: u64,
}

/// Where the fields end, and how the whole must be aligned.
struct Extent {
    end: u64,
    align: u32,
}

impl TypeSystem {
    /// The shape of a local, field or element of type `ty`.
    pub fn layout(&self, ty: TypeId) -> Result<&Layout> {
        self.cached_layout(ty, &self.data(ty).layout, || match self.storage(ty) {
            Storage::Struct => self.lay_out_struct(ty),
            Storage::Void => Ok(Layout { size: 1, align: 1, ..Layout::default() }),
            storage => {
                let size = storage.size(self.pointer_size()).expect("a primitive has a size");
                let primitives = vec![Primitive { offset: 0, storage }];
                let is_gc = matches!(storage, Storage::Ref | Storage::ByRef);
                let gc_slots = if is_gc { primitives.clone() } else { Vec::new() };
                Ok(Layout { size, align: size, gc_slots, primitives, padding_is_data: false })
            }
        })
    }

    pub fn size_of(&self, ty: TypeId) -> Result<u32> {
        match self.storage(ty).size(self.pointer_size()) {
            Some(size) => Ok(size),
            None => Ok(self.layout(ty)?.size),
        }
    }

    /// The shape of an instance of a class, or of a boxed value, from its type pointer on. The
    /// size is not rounded up. A boxed value starts right after the type pointer.
    pub fn object_layout(&self, ty: TypeId) -> Result<&Layout> {
        self.cached_layout(ty, &self.data(ty).object_layout, || {
            let header = self.pointer_size();
            if self.is_value_type(ty) {
                let value = self.layout(ty)?;
                let gc_slots = shifted(&value.gc_slots, header).collect();
                let (size, align) = (header + value.size, value.align.clamp(header, 8));
                return Ok(Layout { size, align, gc_slots, ..Layout::default() });
            }
            let root = Layout { size: header, align: header, ..Layout::default() };
            let base = match self.base_type(ty)? {
                Some(base) => self.object_layout(base)?,
                None => &root,
            };
            let mut members = self.members(ty, FieldHome::Instance)?;
            let mut rules = self.layout_rules(ty)?;
            if rules.ordering == Ordering::Sequential && !base.gc_slots.is_empty() {
                rules.ordering = Ordering::Auto;
            }
            // Fields are aligned counting from the last multiple of eight before the first one.
            let origin = header / 8 * 8;
            let mut extent = self.place(ty, &mut members, rules, base.size - origin)?;
            members.iter_mut().for_each(|member| member.offset += u64::from(origin));
            extent.end += u64::from(origin);
            extent.align = extent.align.max(base.align).min(8);
            self.finish(ty, &members, extent, &base.gc_slots)
        })
    }

    /// The block that holds the ordinary static fields of one instantiation.
    pub fn statics(&self, ty: TypeId) -> Result<&Layout> {
        self.cached_layout(ty, &self.data(ty).statics, || {
            self.lay_out_statics(ty, FieldHome::Static)
        })
    }

    /// The block that holds one thread's copy of the `[ThreadStatic]` fields.
    pub fn thread_statics(&self, ty: TypeId) -> Result<&Layout> {
        let cache = &self.data(ty).thread_statics;
        self.cached_layout(ty, cache, || self.lay_out_statics(ty, FieldHome::ThreadStatic))
    }

    /// The offset of a field in its [`FieldHome`].
    #[inline]
    pub fn field_offset(&self, field: FieldId) -> Result<u32> {
        self.field_record(field).offset.get().map_or_else(|| self.place_field(field), Ok)
    }

    fn place_field(&self, field: FieldId) -> Result<u32> {
        let offset = &self.field_record(field).offset;
        let owner = self.field_owner(field);
        match self.field_home(field) {
            FieldHome::Instance if self.is_value_type(owner) => self.layout(owner)?,
            FieldHome::Instance => self.object_layout(owner)?,
            FieldHome::Static => self.statics(owner)?,
            FieldHome::ThreadStatic => self.thread_statics(owner)?,
            FieldHome::Data => return Ok(0),
            FieldHome::Literal => {
                return Err(LoadErrorKind::Constant(self.field_name(field)).into());
            }
        };
        // The one field of a primitive or an enum is not placed, and is the value itself.
        Ok(offset.get().unwrap_or(0))
    }

    fn cached_layout<'a>(
        &self,
        ty: TypeId,
        cache: &'a OnceCell<Box<Layout>>,
        compute: impl FnOnce() -> Result<Layout>,
    ) -> Result<&'a Layout> {
        Ok(self.cached(ty, cache, || compute().map(Box::new))?)
    }

    fn members(&self, ty: TypeId, home: FieldHome) -> Result<Vec<Member<'_>>> {
        let fields = self.fields(ty)?.iter().filter(|&&field| self.field_home(field) == home);
        if fields.clone().count() > MAX_FIELDS as usize {
            return Err(LoadError::limit(self.type_name(ty), "fields", MAX_FIELDS));
        }
        fields
            .map(|&field| {
                let field_type = self.field_type(field)?;
                let storage = self.storage(field_type);
                let may_hold_byref = home == FieldHome::Instance && self.is_value_type(ty);
                if storage == Storage::Void || (storage == Storage::ByRef && !may_hold_byref) {
                    let (name, ty) = (self.field_name(field), self.type_name(field_type));
                    return Err(LoadError::invalid(format!("{name} cannot have the type {ty}")));
                }
                Ok(Member { field, storage, layout: self.layout(field_type)?, offset: 0 })
            })
            .collect()
    }

    fn lay_out_statics(&self, ty: TypeId, home: FieldHome) -> Result<Layout> {
        let mut members = self.members(ty, home)?;
        let extent = self.place_automatically(&mut members, 0);
        self.finish(ty, &members, extent, &[])
    }

    fn lay_out_struct(&self, ty: TypeId) -> Result<Layout> {
        if self.type_token(ty).is_none() {
            return Err(self.missing_type(ty));
        }
        let mut members = self.members(ty, FieldHome::Instance)?;
        let rules = self.layout_rules(ty)?;
        let mut extent = self.place(ty, &mut members, rules, 0)?;
        extent.end = extent.end.max(1);
        extent.align = self.special_alignment(ty).unwrap_or(extent.align);
        let mut layout = self.finish(ty, &members, extent, &[])?;
        layout.padding_is_data = rules.ordering == Ordering::Explicit
            || rules.size.is_some()
            || members.is_empty()
            || members.iter().any(|member| member.layout.padding_is_data);
        if layout.size <= Layout::MAX_FLATTENED_SIZE {
            layout.primitives = merged(&members, |layout| &layout.primitives, &[]);
        }
        if let Some(length) = rules.inline_array_length {
            if members.len() != 1 || length == 0 || rules.ordering == Ordering::Explicit {
                return Err(self.bad_layout(ty, "is not a valid inline array"));
            }
            return self.repeat(ty, &layout, length);
        }
        // A fixed buffer declares its first element and its size, and travels as an array would.
        if let [Member { storage, layout: element, offset: 0, .. }] = members[..]
            && !matches!(storage, Storage::Struct | Storage::Ref | Storage::ByRef)
            && layout.size.is_multiple_of(element.size)
        {
            layout.primitives = self.repeat(ty, element, layout.size / element.size)?.primitives;
        }
        Ok(layout)
    }

    fn special_alignment(&self, ty: TypeId) -> Option<u32> {
        let natural = match self.as_well_known(ty)? {
            WellKnown::Int128 | WellKnown::UInt128 | WellKnown::Vector128 => 16,
            WellKnown::Vector256 => 32,
            WellKnown::Vector512 => 64,
            _ => return None,
        };
        Some(if self.pointer_size() == 4 { 8 } else { natural })
    }

    fn repeat(&self, ty: TypeId, element: &Layout, count: u32) -> Result<Layout> {
        let size = self.checked_size(ty, u64::from(element.size) * u64::from(count))?;
        self.check_slot_count(ty, element.gc_slots.len() * count as usize)?;
        let copies = |of: &[Primitive]| match of {
            [] => Vec::new(),
            _ => (0..count).flat_map(|index| shifted(of, index * element.size)).collect(),
        };
        let is_flattened = size <= Layout::MAX_FLATTENED_SIZE;
        let primitives = if is_flattened { copies(&element.primitives) } else { Vec::new() };
        Ok(Layout { size, gc_slots: copies(&element.gc_slots), primitives, ..*element })
    }

    fn place(
        &self,
        ty: TypeId,
        members: &mut [Member],
        rules: LayoutRules,
        start: u32,
    ) -> Result<Extent> {
        let has_gc = members.iter().any(|member| !member.layout.gc_slots.is_empty());
        let is_sequential = rules.ordering == Ordering::Sequential && !has_gc;
        if !is_sequential && rules.ordering != Ordering::Explicit {
            let extent = self.place_automatically(members, start);
            let is_struct = self.is_value_type(ty);
            return Ok(if is_struct {
                self.round_automatic(members, extent, has_gc)
            } else {
                extent
            });
        }
        let start = u64::from(start);
        let (mut end, mut align) = (0u64, 1);
        for member in members.iter_mut() {
            let member_align = member.layout.align.min(rules.packing.unwrap_or(u32::MAX));
            let offset = if is_sequential {
                (start + end).next_multiple_of(member_align.into()) - start
            } else {
                let offset = self.explicit_offset(member.field);
                offset.ok_or_else(|| self.bad_layout(ty, "has a field without an offset"))?.into()
            };
            member.offset = start + offset;
            end = end.max(offset + u64::from(member.layout.size));
            align = align.max(member_align);
        }
        end = match rules.size {
            Some(size) => end.max(size.into()),
            None if !is_sequential && !self.is_value_type(ty) => end,
            None => (start + end).next_multiple_of(align.into()) - start,
        };
        if has_gc {
            self.checked_size(ty, start + end)?;
            self.check_overlap(ty, members)?;
            align = align.max(self.pointer_size());
            end = end.next_multiple_of(self.pointer_size().into());
        }
        Ok(Extent { end: start + end, align })
    }

    fn place_automatically(&self, members: &mut [Member], start: u32) -> Extent {
        let mut order: Vec<&mut Member> = members.iter_mut().collect();
        order.sort_by_key(|member| match member.storage {
            Storage::Struct => (u32::MAX, false),
            storage => (8 - member.layout.size, storage != Storage::Ref),
        });
        let mut end = u64::from(start);
        // Small fields fill the gap that the base class leaves before the larger ones.
        let mut size = if end.is_multiple_of(self.pointer_size().into()) { 8 } else { 1 };
        while size < 8 {
            if !end.is_multiple_of(2 * size) {
                let size_of = |member: &&mut Member| {
                    (member.storage != Storage::Struct).then_some(u64::from(member.layout.size))
                };
                // The order is by falling size, so the first that fits has larger ones before it.
                let fits = |member| size_of(member).is_some_and(|own| own <= size);
                let Some(index @ 1..) = order.iter().position(fits) else { break };
                let member = order.remove(index);
                size = member.layout.size.into();
                member.offset = end.next_multiple_of(size);
                end = member.offset + size;
            }
            size *= 2;
        }
        let mut align = 1;
        for member in order {
            member.offset = end.next_multiple_of(member.layout.align.into());
            end = member.offset + u64::from(member.layout.size);
            align = align.max(member.layout.align);
        }
        Extent { end, align }
    }

    /// An automatic struct is a power of two up to a word, and otherwise usually whole words.
    fn round_automatic(&self, members: &[Member], extent: Extent, has_gc: bool) -> Extent {
        let word = self.pointer_size();
        let align = if word == 4 && extent.align == 8 {
            8
        } else if extent.end <= word.into() {
            (extent.end as u32).next_power_of_two()
        } else if has_gc {
            word
        } else if members.iter().any(|member| member.storage != Storage::Struct) {
            extent.align.max(word)
        } else {
            extent.align
        };
        Extent { end: extent.end.next_multiple_of(align.into()), align }
    }

    /// The collector must be able to trust every reference in a union.
    fn check_overlap(&self, ty: TypeId, members: &[Member]) -> Result<()> {
        self.check_slot_count(ty, members.iter().map(|member| member.layout.gc_slots.len()).sum())?;
        let word = self.pointer_size();
        let slots = merged(members, |layout| &layout.gc_slots, &[]);
        let is_aligned = slots.iter().all(|slot| slot.offset.is_multiple_of(word));
        let agrees = |member: &Member| {
            let start = member.offset as u32;
            let first = slots.partition_point(|slot| slot.offset + word <= start);
            let last = slots.partition_point(|slot| slot.offset < start + member.layout.size);
            last - first == member.layout.gc_slots.len()
        };
        if is_aligned && members.iter().all(agrees) {
            return Ok(());
        }
        Err(self.bad_layout(ty, "has a reference that is misaligned or overlaps other data"))
    }

    fn finish(
        &self,
        ty: TypeId,
        members: &[Member],
        extent: Extent,
        inherited: &[Primitive],
    ) -> Result<Layout> {
        let size = self.checked_size(ty, extent.end)?;
        let slots: usize = members.iter().map(|member| member.layout.gc_slots.len()).sum();
        self.check_slot_count(ty, inherited.len() + slots)?;
        for member in members {
            self.field_record(member.field).offset.set(Some(member.offset as u32));
        }
        let gc_slots = merged(members, |layout| &layout.gc_slots, inherited);
        Ok(Layout { size, align: extent.align, gc_slots, ..Layout::default() })
    }

    fn checked_size(&self, ty: TypeId, size: u64) -> Result<u32> {
        if size > MAX_TYPE_SIZE.into() {
            return Err(LoadError::limit(self.type_name(ty), "a type's bytes", MAX_TYPE_SIZE));
        }
        Ok(size as u32)
    }

    fn check_slot_count(&self, ty: TypeId, count: usize) -> Result<()> {
        if count > MAX_GC_SLOTS {
            let limit = MAX_GC_SLOTS as u32;
            return Err(LoadError::limit(self.type_name(ty), "a type's references", limit));
        }
        Ok(())
    }

    pub(crate) fn bad_layout(&self, ty: TypeId, fault: &str) -> LoadError {
        LoadError::invalid(format!("{} {fault}", self.type_name(ty)))
    }
}

fn shifted(primitives: &[Primitive], by: u32) -> impl Iterator<Item = Primitive> {
    primitives
        .iter()
        .map(move |&primitive| Primitive { offset: primitive.offset + by, ..primitive })
}

/// `first`, and the chosen primitives of every member, sorted and without repeats.
fn merged(
    members: &[Member],
    choose: fn(&Layout) -> &[Primitive],
    first: &[Primitive],
) -> Vec<Primitive> {
    let mut all = first.to_vec();
    for member in members {
        all.extend(shifted(choose(member.layout), member.offset as u32));
    }
    all.sort_unstable();
    all.dedup();
    all
}
