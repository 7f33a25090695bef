//! Generates uses of objects and structs piece by piece, for escape analysis and store merging.
//!
//! An ordinary variable is passed to the checksum whole, and so always escapes.

use super::budget::ALLOCATION;
use super::frame::{Access, Lifetime, Location};
use super::loops::Counting;
use super::numbers::convert;
use super::places::MIN_LENGTH;
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    /// The numbers among the first elements or the fields of the variable, in order.
    fn pieces(&mut self, variable: &Place) -> Vec<Place> {
        let mut pieces = Vec::new();
        if let TypeKind::Array { element, .. } = self.kind(variable.ty) {
            let at = |index| variable.load().element(vec![Expr::int(index as i32)], element);
            pieces.extend((0..MIN_LENGTH).map(at));
        } else {
            let is_object = self.program.is_reference(variable.ty);
            let base = if is_object { variable.load() } else { self.address_of(variable.clone()) };
            let members = self.members(variable.ty);
            pieces.extend(members.iter().map(|it| base.clone().field(it.field, it.ty)));
        }
        pieces.retain(|piece| piece.ty.scalar().is_some());
        pieces
    }

    fn numeric_vector(&mut self) -> Option<Ty> {
        let vector = self.choices.pick(&self.catalog.vectors)?;
        self.program.types.inner(vector)?.scalar().map(|_| vector)
    }

    /// Stores to neighbouring fields or elements one after another, mostly of constants.
    pub(super) fn adjacent_stores(&mut self, block: &mut Block) -> Option<()> {
        let whole = match self.numeric_vector().filter(|_| self.choices.one_in(3)) {
            Some(vector) => {
                let array = self.object(vector, 0);
                self.save(array, block)
            }
            None => {
                let ty = self.choices.pick(&self.catalog.structs)?;
                self.find(ty, Access::Write, Lifetime::Frame, 0)?.place
            }
        };
        let mut pieces = self.pieces(&whole);
        pieces.truncate(5);
        match self.choices.below(4) {
            0 => pieces.reverse(),
            1 => pieces.extend(self.choices.pick(&pieces)),
            _ => {}
        }
        for piece in pieces {
            let ty = piece.ty.scalar()?;
            let value = if self.choices.one_in(5) {
                self.number(ty.on_stack(), 0)
            } else {
                self.constant(ty)
            };
            self.spend(3);
            block.push(Stmt::Store(piece, self.narrow(value, ty)));
        }
        Some(())
    }

    fn local_allocation(&mut self, ty: Ty) -> Expr {
        if self.program.is(ty, DefinitionKind::Class) {
            return self.construct(ty, 0);
        }
        self.charge(ALLOCATION);
        Expr::new(ty, ExprKind::NewArray(vec![Expr::int(MIN_LENGTH as i32)]))
    }

    /// Two references to objects that may never leave the method. They may be one object, and in a
    /// loop the second may be the first of the iteration before.
    pub(super) fn local_objects(&mut self, room: u32, block: &mut Block) -> Option<()> {
        const TRIPS: u32 = 3;
        let nodes = self.body_size(room)?.min(16);
        self.affords(6.0 * ALLOCATION).then_some(())?;
        let vector = self.numeric_vector().filter(|_| self.choices.one_in(2));
        let ty = vector.or_else(|| self.choices.pick(&self.catalog.classes))?;
        let [first, second] = [(); 2].map(|()| self.temporary(ty));
        let mut cells = [self.pieces(&first), self.pieces(&second)].concat();
        self.choices.shuffle(&mut cells);
        cells.truncate(4);
        let cell = |place| Location::new(place, Access::Write, Lifetime::Frame);
        let cells: Vec<_> = cells.into_iter().map(cell).collect();
        let written = cells.first()?.clone();
        let other =
            if self.choices.one_in(4) { self.object(ty, 0) } else { self.local_allocation(ty) };
        block.push(second.store(other));
        let body = |this: &mut Self| {
            let mut body = vec![first.store(this.local_allocation(ty))];
            if this.choices.one_in(3) {
                body.push(this.fair_condition(0).then(vec![second.store(first.load())]));
            }
            body.push(this.assignment(written, 1));
            body.extend(this.block_with(cells, nodes));
            if this.choices.one_in(2) {
                body.push(second.store(first.load()));
            }
            this.spend(8);
            body
        };
        if self.choices.one_in(2) && self.affords_loop(TRIPS, nodes + 2 * ALLOCATION as u32) {
            let counting = Counting::up_to(self.temporary(Ty::I32), Expr::int(TRIPS as i32), TRIPS);
            self.count(counting, block, body);
        } else {
            block.extend(body(self));
        }
        Some(())
    }

    /// Moves a byref along an array, and uses it while the heap may move.
    pub(super) fn moving_byref(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?.min(12);
        let vector = self.choices.pick(&self.catalog.vectors)?;
        let ty = self.program.types.inner(vector).filter(|&ty| self.is_plain(ty))?;
        let (start, op) =
            self.choices.among([(0, BinaryOp::Add), (MIN_LENGTH - 1, BinaryOp::Subtract)]);
        let element = self.object(vector, 0).element(vec![Expr::int(start as i32)], ty);
        // The distance is small, but its terms are not. A compiler must not add them one at a time.
        let detour = self.choices.among([0, 1 << 20, -(1 << 28)]);
        let steps = self.unpredictable(0).with(BinaryOp::And, (MIN_LENGTH - 1).into());
        let size = Expr::new(Ty::I32, ExprKind::SizeOf(ty));
        let far = self.opaque(steps.binary(BinaryOp::Multiply, size).with(BinaryOp::Add, detour));
        let distance = far.convert(Scalar::NativeInt).with(BinaryOp::Subtract, detour);
        let moved = self.address_of(element).binary(op, distance);
        let moved = self.save(moved, block).into_value().referent(ty);
        if self.uses(Feature::Collections, 3) {
            block.extend(self.collect());
        }
        self.spend(8);
        block.extend(
            self.block_with(vec![Location::new(moved, Access::Address, Lifetime::Caller)], nodes),
        );
        Some(())
    }

    /// An integer that has been an enum: as an argument and result, or in a box.
    pub(super) fn through_enum(&mut self, depth: u32) -> Option<Expr> {
        let underlying = Some(self.fixed_integer_type()).filter(|&it| it != Scalar::Char)?;
        let same = self.helper(Helper::Enum(underlying), |this| {
            let ty = this.declare("E", DefinitionKind::Enum, None);
            this.add_field(ty, underlying.ty(), Storage::Instance);
            let method = Method::new(this.main_class, "Same", MethodKind::Static, &[ty], ty);
            let inlining = this.choices.among([Inlining::Default, Inlining::Never]);
            this.define(Method { inlining, ..method }, |this| {
                vec![Stmt::Return(Some(this.parameter(0).into_value()))]
            })
        });
        let (ty, number) = (self.result_of(same), self.number(underlying.on_stack(), depth));
        let value = convert(number, underlying).viewed_as(ty);
        self.spend(2);
        if self.choices.one_in(2)
            || !self.uses(Feature::Boxing, 1)
            || self.buy(ALLOCATION).is_none()
        {
            return Some(self.call(same, vec![value]).viewed_as(underlying.ty()));
        }
        // Either type unboxes the other, although neither is an instance of the other.
        let [boxed, wanted] = [(); 2].map(|()| self.choices.among([ty, underlying.ty()]));
        Some(match self.choices.one_in(3) {
            true => value.boxed(boxed).is_instance(wanted).value(),
            false => value.boxed(boxed).unary(UnaryOp::UnboxAny, wanted).viewed_as(underlying.ty()),
        })
    }
}
