//! Generates accesses of raw memory: pointers, pinning, stack buffers and block operations.
//!
//! Only integers of fixed width are ever viewed as another type, so every byte that is read
//! has one defined value.

use super::Generator;
use super::frame::{Access, Lifetime, Location};
use super::places::MIN_LENGTH;
use crate::Feature;
use crate::program::*;

/// The bytes of a stack buffer that are accessed as variables.
const BUFFER_BYTES: u32 = 32;

fn offset(address: Expr, bytes: u32) -> Expr {
    if bytes == 0 { address } else { address.binary(BinaryOp::Add, Expr::int(bytes as i32)) }
}

/// A place behind a pointer. No byref to it is made, as that could outlive a pin.
fn cell(place: Place) -> Location {
    Location::new(place, Access::Write, Lifetime::Frame)
}

impl Generator<'_> {
    fn as_pointer(&mut self, address: Expr, referent: Ty) -> Expr {
        address.unary(UnaryOp::Convert, self.intern(TypeKind::Pointer(referent)))
    }

    /// Some of the bytes of an integer, as another type.
    pub(super) fn reinterpreted(&mut self, access: Access, depth: u32) -> Option<Place> {
        let (place, scalar) = self.scalar_place(Access::Address, None, depth)?;
        let view = self.fixed_integer_type();
        (scalar.is_fixed_integer() && view.bytes() <= scalar.bytes()).then_some(())?;
        if access == Access::Write && scalar.is_small() && view.bytes() < scalar.bytes() {
            self.uses(Feature::PartialSmallStores, 1).then_some(())?;
        }
        let is_on_stack = matches!(place.kind, PlaceKind::Local(_) | PlaceKind::Argument(_));
        let mut address = self.address_of(place);
        if is_on_stack && self.choices.one_in(2) {
            address = self.as_pointer(address, view.ty());
        }
        self.spend(2);
        Some(self.integer_within(address, scalar.bytes(), view))
    }

    /// An integer at some offset into aligned memory of this size.
    fn integer_within(&mut self, address: Expr, size: u32, ty: Scalar) -> Place {
        let position = self.choices.within(0..=size - ty.bytes());
        let is_unaligned = self.uses(Feature::Unaligned, 3);
        let position = if is_unaligned { position } else { position - position % ty.bytes() };
        Place {
            prefix: is_unaligned.then_some(Prefix::Unaligned),
            ..offset(address, position).referent(ty.ty())
        }
    }

    /// Pins an array or a field, and uses it through pointers while the heap may move.
    pub(super) fn pin(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?.min(30);
        let vector = self.choices.pick(&self.catalog.vectors);
        let element = vector
            .and_then(|vector| self.program.types.inner(vector))
            .filter(|&ty| self.is_plain(ty));
        let (pinned, address, ty, length) = if let (Some(vector), Some(element)) = (vector, element)
        {
            let pinned = self.new_local(vector, true).1;
            block.push(pinned.store(self.object(vector, 1)));
            let first = pinned.load().element(vec![Expr::int(0)], element);
            (pinned, self.address_of(first), element, MIN_LENGTH)
        } else {
            let class = self.choices.pick(&self.catalog.classes)?;
            let object = self.object(class, 1);
            let field = self.part_of(object, class, None, 0)?.place;
            let ty = Some(field.ty).filter(|&ty| self.is_plain(ty))?;
            let address = self.address_of(field);
            let pinned = self.new_local(address.ty, true).1;
            block.push(pinned.store(address));
            (pinned.clone(), pinned.into_value(), ty, 1)
        };
        let pointer = self.as_pointer(address, ty);
        let pointer = self.save(pointer, block);
        let mut cells = vec![cell(pointer.load().referent(ty))];
        if length > 1 {
            let index = self.choices.within(1..=length - 1);
            let distance =
                Expr::new(Ty::I32, ExprKind::SizeOf(ty)).with(BinaryOp::Multiply, index.into());
            cells.push(cell(pointer.load().binary(BinaryOp::Add, distance).referent(ty)));
        }
        if self.uses(Feature::Collections, 3) {
            block.extend(self.collect());
        }
        block.extend(self.block_with(cells, nodes));
        let nothing = match self.program.is_reference(pinned.ty) {
            true => Expr::null(pinned.ty),
            false => Expr::int(0).convert(Scalar::NativeUInt),
        };
        self.spend(8);
        block.push(Stmt::Store(pinned, nothing));
        Some(())
    }

    /// `localloc`, with overlapping integers in the buffer as variables.
    pub(super) fn stack_buffer(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let site = self.frame.site;
        (site.stack_is_empty && !site.in_handler).then_some(())?;
        let nodes = self.body_size(room)?.min(30);
        let size = match self.choices.below(8) {
            // RyuJIT makes a local of a buffer this small, and may then inline the method.
            0 | 1 => Expr::int(BUFFER_BYTES as i32),
            2 | 3 => Expr::int((BUFFER_BYTES + self.choices.within(0..=40)) as i32),
            4 if site.repeats == 1.0 && self.buy(100.0).is_some() => {
                Expr::int(self.choices.within(200..=9000) as i32)
            }
            _ => self
                .number(Scalar::I32, 1)
                .with(BinaryOp::And, 63)
                .with(BinaryOp::Add, BUFFER_BYTES.into()),
        };
        let pointer = self.intern(TypeKind::Pointer(Scalar::U8.ty()));
        let buffer = self
            .save(size.convert(Scalar::NativeUInt).unary(UnaryOp::StackAllocate, pointer), block);
        self.frame.allocates_on_stack = true;
        if !self.frame.zeroes_locals || self.uses(Feature::BlockOperations, 3) {
            let (value, bytes) = (self.operand(Scalar::I32, 1), Expr::int(BUFFER_BYTES as i32));
            block.push(Stmt::FillBlock { to: buffer.load(), value, bytes, unaligned: false });
        }
        let mut cells = Vec::new();
        for _ in 0..self.choices.within(2..=4) {
            let ty = self.fixed_integer_type();
            cells.push(cell(self.integer_within(buffer.load(), BUFFER_BYTES, ty)));
        }
        self.spend(6 + 2 * cells.len() as u32);
        block.push(self.assignment(cells[0].clone(), 1));
        if self.uses(Feature::BlockOperations, 2) {
            let half = BUFFER_BYTES / 2;
            let bytes = self.operand(Scalar::I32, 0).with(BinaryOp::And, (half - 1).into());
            let mut halves = [buffer.load(), offset(buffer.load(), half + 1)];
            self.choices.shuffle(&mut halves);
            let [to, from] = halves;
            block.push(Stmt::CopyBlock { to, from, bytes, unaligned: true });
        }
        block.extend(self.block_with(cells, nodes));
        Some(())
    }

    /// `cpblk` or `initblk` over a whole value. One side of a copy is new, so they cannot overlap.
    pub(super) fn block_operation(&mut self, block: &mut Block) -> Option<()> {
        let ty = Some(self.any_type()).filter(|&ty| self.is_plain(ty))?;
        let place = self.addressable(ty, Lifetime::Frame, 1);
        let (address, bytes) = (self.address_of(place), Expr::new(Ty::I32, ExprKind::SizeOf(ty)));
        let unaligned = self.uses(Feature::Unaligned, 3);
        self.spend(5);
        let is_small = ty.scalar().is_some_and(Scalar::is_small);
        if self.choices.one_in(3) && (!is_small || self.uses(Feature::SmallFills, 1)) {
            // Bytes of 0 and 1 are valid in every type, `bool` included.
            let is_any_valid = ty.scalar().is_some_and(Scalar::is_fixed_integer)
                || self.catalog.dense.iter().any(|dense| dense.ty == ty);
            let value = self.operand(Scalar::I32, 1);
            let value = if is_any_valid { value } else { value.with(BinaryOp::And, 1) };
            block.push(Stmt::FillBlock { to: address, value, bytes, unaligned });
            return Some(());
        }
        let (copy, value) = (self.temporary(ty), self.value(ty, 1));
        let copy_address = self.address_of(copy.clone());
        block.push(copy.store(value));
        if self.choices.one_in(2) {
            block.push(Stmt::CopyBlock { to: address, from: copy_address, bytes, unaligned });
        } else {
            block.push(Stmt::CopyBlock { to: copy_address, from: address, bytes, unaligned });
            self.checksum(copy, block);
        }
        Some(())
    }

    /// Assigns a union's field to another of its type, which may overlap it.
    pub(super) fn union_copy(&mut self, block: &mut Block) -> Option<()> {
        let ty = self.choices.pick(&self.catalog.unions)?;
        let union = match self.find(ty, Access::Write, Lifetime::Frame, 0) {
            Some(found) => found.place,
            None => self.declare_in_prologue(ty, false).place.clone(),
        };
        let members = self.members(ty);
        let mut twins = [0, 1].map(|index| {
            self.address_of(union.clone()).field(members[index].field, members[index].ty)
        });
        self.choices.shuffle(&mut twins);
        let [to, from] = twins;
        self.spend(4);
        block.push(Stmt::Store(to, from.into_value()));
        self.checksum(union, block);
        Some(())
    }
}
