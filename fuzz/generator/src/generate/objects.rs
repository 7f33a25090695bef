//! Generates references that are not null, and the casts and tests of references.

use super::Generator;
use super::budget::ALLOCATION;
use super::frame::{Access, Lifetime};
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    /// A value that is not null.
    pub(super) fn object(&mut self, ty: Ty, depth: u32) -> Expr {
        if !self.program.is_reference(ty) {
            // Only a constrained parameter is asked for here, and its method takes one.
            let given = self.find_object(ty).map(Place::into_value);
            return given.unwrap_or_else(|| self.value(ty, depth));
        }
        self.spend(1);
        if depth > 0 && self.choices.one_in(4) {
            let value = self.value(ty, depth);
            return value.or_else(self.sometimes(0.3, |this| this.object(ty, 0)));
        }
        if let Some(variable) =
            self.find_object(ty).filter(|_| depth == 0 || !self.choices.one_in(4))
        {
            return variable.into_value();
        }
        if ty == Ty::STRING || self.affords(ALLOCATION) {
            return self.allocate(ty, depth.saturating_sub(1));
        }
        // One allocation serves a whole round.
        let cache = self.static_of_type(ty);
        self.spend(3);
        let object = self.nested(|site| site.repeats /= 4.0, |this| this.allocate(ty, 0));
        cache.load().or_else(cache.assign(object))
    }

    /// Any reference, seen as an `object`.
    pub(super) fn any_object(&mut self, depth: u32) -> Expr {
        let ty = self.any_place(Access::Read, 0).map_or(Ty::OBJECT, |location| location.place.ty);
        if self.program.is_reference(ty) {
            return self.value(ty, depth).viewed_as(Ty::OBJECT);
        }
        let may_box = ty.scalar().is_none() || self.has(Feature::Boxing);
        let boxed = may_box.then(|| self.new_box(ty, depth)).flatten();
        boxed.unwrap_or_else(|| self.value(Ty::OBJECT, depth))
    }

    /// Something that is often a `ty`, and often is not.
    pub(super) fn candidate_for(&mut self, ty: Ty, depth: u32) -> Expr {
        let is_class = self.program.is(ty, DefinitionKind::Class);
        if let Some(base) = self.base_of(ty).filter(|_| is_class && self.choices.one_in(2)) {
            return self.value(base, depth);
        }
        let matching = match self.program.is_reference(ty) {
            true => Some(self.value(ty, depth).viewed_as(Ty::OBJECT)),
            false => self.new_box(ty, depth),
        };
        let other = self.any_object(0);
        match matching {
            Some(matching) => self.rare_condition().select(other, matching),
            None => other,
        }
    }

    /// A type to test for. Arrays and variant interfaces accept more than their own instances.
    fn tested_type(&mut self) -> Ty {
        let interface =
            self.choices.pick(&self.catalog.interfaces).filter(|_| self.choices.one_in(3));
        let class = self.choices.pick(&self.catalog.classes).filter(|_| self.choices.one_in(2));
        match (interface, class) {
            (Some(interface), _) => self.instantiate(interface),
            (None, Some(class)) if self.uses(Feature::Arrays, 4) => self.array_of(class, 1),
            (None, Some(class)) => class,
            (None, None) => self.any_type(),
        }
    }

    pub(super) fn type_test(&mut self, depth: u32) -> Option<Condition> {
        let ty = self.tested_type();
        self.spend(3);
        match self.choices.below(6) {
            0 => {
                let (left, right) = (self.generic_parameter()?, self.type_argument());
                Some(self.same_type(Self::handle_of(left), right))
            }
            1 if self.uses(Feature::TypedReferences, 1) => {
                let referent = self.any_type();
                let address = self.address(referent, Lifetime::Frame, 0);
                let handle = self
                    .typed_reference(address, referent)
                    .unary(UnaryOp::TypedReferenceType, Ty::NATIVE_INT);
                let expected = self.choices.among([ty, referent]);
                Some(self.same_type(handle, expected))
            }
            2 => {
                let class = self.choices.pick(&self.catalog.classes)?;
                let object = self.object(class, depth);
                Some(self.has_exact_type(object, class))
            }
            _ => {
                let related = match self.kind(ty) {
                    TypeKind::Array { element, .. }
                        if self.program.is(element, DefinitionKind::Class) =>
                    {
                        let other = self.choices.pick(&self.catalog.classes).unwrap_or(element);
                        self.program.types.with_inner(ty, other)
                    }
                    _ => ty,
                };
                Some(self.candidate_for(related, depth).is_instance(ty))
            }
        }
    }

    fn handle_of(ty: Ty) -> Expr {
        Expr::new(Ty::NATIVE_INT, ExprKind::TypeHandle(ty))
    }

    fn same_type(&mut self, handle: Expr, ty: Ty) -> Condition {
        let [left, right] =
            [handle, Self::handle_of(ty)].map(|handle| self.type_from_handle(handle));
        self.types_are_equal(left, right)
    }

    fn has_exact_type(&mut self, object: Expr, ty: Ty) -> Condition {
        let (actual, expected) = (self.type_of(object), self.type_from_handle(Self::handle_of(ty)));
        self.types_are_equal(actual, expected)
    }

    /// A cast that cannot fail. It never gives an array, which might be of a subclass.
    pub(super) fn cast(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let is_variant = self.program.is(ty, DefinitionKind::Interface)
            && self.program.types.inner(ty).is_some();
        if !self.program.is_reference(ty) || self.program.definition(ty).is_none() || is_variant {
            return None;
        }
        self.spend(1);
        Some(match self.choices.below(3) {
            0 => self.value(ty, depth).unary(UnaryOp::CastClass, ty),
            _ => self.candidate_for(ty, depth).unary(UnaryOp::IsInstance(ty), ty),
        })
    }

    /// A value that has been through a box.
    pub(super) fn unboxed(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let is_concrete = ty.scalar().is_some() || self.program.is(ty, DefinitionKind::Struct);
        if !is_concrete || self.choices.one_in(2) {
            return Some(self.new_box(ty, depth)?.unary(UnaryOp::UnboxAny, ty));
        }
        let mut block = Block::new();
        let candidate = self.candidate_for(ty, depth);
        let saved = self.save(candidate, &mut block);
        let (unboxed, otherwise) = (saved.load().unary(UnaryOp::UnboxAny, ty), self.value(ty, 0));
        self.spend(5);
        Some(saved.into_value().is_instance(ty).select(unboxed, otherwise).after(block))
    }

    pub(super) fn typed_reference(&mut self, address: Expr, referent: Ty) -> Expr {
        let reference = address.unary(UnaryOp::MakeTypedReference(referent), Ty::TYPED_REFERENCE);
        self.spend(3);
        if self.choices.one_in(2) {
            return reference;
        }
        let mut block = Block::new();
        self.save(reference, &mut block).into_value().after(block)
    }
}
