//! Folds values into the checksum that a program prints.
//!
//! Most methods call `Mix`. Others gather values in a local and add that to the checksum when
//! they return, so that some code has no calls in it. An object's checksum covers its numbers
//! and whether its references are null, and so cannot run in a circle.

use super::budget::ALLOCATION;
use super::frame::Location;
use super::{Generator, Helper};
use crate::Feature;
use crate::program::*;

/// The most fields of a struct that are mixed one by one where it is.
const MAX_INLINE_FIELDS: usize = 3;
/// The most numbers that are combined before one `Mix`.
const MAX_COMBINED: usize = 4;
/// Stands for every NaN, since processors disagree on sign and payload.
const NAN_CODE: i32 = 0x7ff8;

/// An `int32` that depends on every observable bit of an integer.
fn fold(value: Expr) -> Expr {
    match value.stack_type() {
        Scalar::I32 => value,
        Scalar::I64 => {
            let high = Expr::duplicate(Ty::I64).with(BinaryOp::ShiftRight(Sign::Unsigned), 32);
            value.binary(BinaryOp::Add, high.with(BinaryOp::Multiply, 5)).convert(Scalar::I32)
        }
        _ => value.convert(Scalar::I32),
    }
}

impl Generator<'_> {
    pub(super) fn declare_checksum(&mut self) {
        self.hidden_static(Ty::I32);
    }

    pub(super) fn checksum_state(&self) -> Place {
        Place::new(Ty::I32, PlaceKind::Static(FieldRef { owner: self.main_class, index: 0 }))
    }

    pub(super) fn mix(&mut self, value: Expr) -> Stmt {
        let ty = value.stack_type();
        if let Some(sum) = self.frame.accumulator.clone().filter(|_| !ty.is_float()) {
            self.spend(2);
            return sum
                .store(fold(value).binary(BinaryOp::Add, sum.load().with(BinaryOp::Multiply, 31)));
        }
        let value = if ty.is_native() { fold(value) } else { value };
        self.call_mix(value.stack_type().ty(), value)
    }

    /// Adds the method's own sum to the checksum, before it returns.
    pub(super) fn flush(&mut self, block: &mut Block) {
        if let Some(sum) = self.frame.accumulator.clone() {
            let state = self.checksum_state();
            self.spend(5);
            let mixed = state.load().binary(BinaryOp::Xor, sum.into_value());
            block.push(state.store(mixed.with(BinaryOp::Multiply, 0x0100_0193)));
        }
    }

    pub(super) fn checksum_all(&mut self, locations: &[Location], block: &mut Block) {
        let mut integers = Vec::new();
        for Location { place, .. } in locations {
            match place.ty.scalar().map(Scalar::on_stack) {
                Some(Scalar::I32 | Scalar::NativeInt) => integers.push(fold(place.load())),
                _ => self.checksum(place.clone(), block),
            }
        }
        self.mix_integers(integers, block);
    }

    fn mix_integers(&mut self, mut integers: Vec<Expr>, block: &mut Block) {
        while !integers.is_empty() {
            let count = integers.len().min(self.choices.within(1..=MAX_COMBINED as u32) as usize);
            self.spend(2 * count as u32 - 1);
            let combine =
                |sum: Expr, next| sum.with(BinaryOp::Multiply, 37).binary(BinaryOp::Add, next);
            let combined = integers.drain(..count).reduce(combine);
            block.extend(combined.map(|value| self.mix(value)));
        }
    }

    pub(super) fn checksum_value(&mut self, value: Expr, block: &mut Block) {
        if value.ty.scalar().is_some() {
            block.push(self.mix(value));
        } else if let TypeKind::ByRef(referent) = self.kind(value.ty) {
            self.checksum_value(value.referent(referent).into_value(), block);
        } else {
            let saved = self.save(value, block);
            self.checksum(saved, block);
        }
    }

    /// The place may be evaluated several times.
    pub(super) fn checksum(&mut self, place: Place, block: &mut Block) {
        let ty = place.ty;
        self.spend(1);
        let statement = match self.kind(ty) {
            TypeKind::Scalar(_) => self.mix(place.into_value()),
            TypeKind::Nullable(_) => {
                let (has_value, value) =
                    (self.has_value(place.clone()), self.value_or_default(place));
                block.push(self.mix(has_value));
                return self.checksum_value(value, block);
            }
            TypeKind::TypeParameter | TypeKind::MethodParameter => {
                let Some(()) = self.buy(ALLOCATION) else { return };
                self.call_mix(Ty::OBJECT, place.into_value().boxed(ty))
            }
            TypeKind::Array { element, .. } if self.is_open(ty) => {
                let mut then = Block::new();
                let index = Expr::int(self.choices.below(4) as i32);
                self.checksum(place.load().element(vec![index], element), &mut then);
                Condition::NonZero(place.into_value()).then(then)
            }
            TypeKind::Array { .. } => self.call_mix(ty, place.into_value()),
            _ if self.program.is(ty, DefinitionKind::Struct) => {
                if self.members(ty).len() <= MAX_INLINE_FIELDS && self.choices.one_in(2) {
                    return self.checksum_members(&place, block);
                }
                self.call_mix(ty, place.into_value())
            }
            _ if self.program.is(ty, DefinitionKind::Class) => {
                self.call_mix(ty, place.into_value())
            }
            _ => self.call_mix(Ty::OBJECT, place.into_value()),
        };
        block.push(statement);
    }

    fn checksum_members(&mut self, container: &Place, block: &mut Block) {
        let is_object = self.program.is_reference(container.ty);
        let mut integers = Vec::new();
        for member in self.members(container.ty).iter() {
            let base =
                if is_object { container.load() } else { self.address_of(container.clone()) };
            let place = base.field(member.field, member.ty);
            let holds_numbers = match self.kind(member.ty) {
                TypeKind::Array { element: inner, .. } | TypeKind::Nullable(inner) => {
                    self.is_plain(inner)
                }
                _ => self.is_plain(member.ty),
            };
            self.spend(1);
            if member.ty.scalar().is_some_and(|scalar| scalar.on_stack() == Scalar::I32) {
                integers.push(place.into_value());
            } else if !is_object || holds_numbers || member.ty == Ty::TYPE_PARAMETER {
                self.checksum(place, block);
            } else if self.program.is_reference(member.ty) {
                integers.push(
                    place.into_value().compare(Relation::Equal, Expr::null(member.ty)).value(),
                );
            }
        }
        self.mix_integers(integers, block);
    }

    fn call_mix(&mut self, ty: Ty, value: Expr) -> Stmt {
        let is_defined = self.program.definition(ty).is_some();
        let parameter = if is_defined { self.as_declared(ty) } else { ty };
        let mut method = self.helper(Helper::Checksum(parameter), |this| {
            let owner = if is_defined { parameter } else { this.main_class };
            let mut method = Method::new(owner, "Mix", MethodKind::Static, &[parameter], Ty::VOID);
            // Inlining it everywhere would make most of the machine code checksums.
            if !this.uses(Feature::InliningAttributes, 8) {
                method.inlining = Inlining::Never;
            }
            this.define(method, Self::mix_body)
        });
        if is_defined {
            method.owner = ty;
        }
        Stmt::Evaluate(self.call(method, vec![value]))
    }

    fn mix_body(&mut self) -> Block {
        let value = self.parameter(0);
        let mut block = Block::new();
        match self.kind(value.ty) {
            TypeKind::Scalar(float) if float.is_float() => {
                let bits = if float == Scalar::F32 { Ty::I32 } else { Ty::I64 };
                let is_nan = value.load().compare(Relation::NotEqual, value.load());
                let code = Expr::number(bits.scalar().unwrap_or(Scalar::I32), NAN_CODE.into());
                let pattern = self.address_of(value).referent(bits).into_value();
                self.spend(5);
                block.push(self.mix(is_nan.select(code, pattern)));
            }
            TypeKind::Scalar(_) => {
                let state = self.checksum_state();
                let product = fold(value.into_value())
                    .binary(BinaryOp::Xor, state.load())
                    .with(BinaryOp::Multiply, 0x2c1b_3c6d);
                let high = Expr::duplicate(Ty::I32).with(BinaryOp::ShiftRight(Sign::Unsigned), 15);
                self.spend(7);
                block.push(state.store(product.binary(BinaryOp::Xor, high)));
            }
            _ if self.program.is(value.ty, DefinitionKind::Struct) => {
                self.checksum_members(&value, &mut block)
            }
            kind => {
                match kind {
                    TypeKind::Array { .. } => {
                        self.for_each_element(&value, &mut block, |this, element, _| {
                            let mut body = Block::new();
                            this.checksum(element, &mut body);
                            body
                        })
                    }
                    TypeKind::Object => self.checksum_by_class(&value, &mut block),
                    _ => self.checksum_members(&value, &mut block),
                }
                let null = self.mix(Expr::int(-1));
                block = vec![Stmt::If(Condition::NonZero(value.into_value()), block, vec![null])];
            }
        }
        block
    }

    /// Tests an object for a few types, and mixes in the contents of those that it is.
    fn checksum_by_class(&mut self, object: &Place, block: &mut Block) {
        let text = self.string_length(object.load().unary(UnaryOp::CastClass, Ty::STRING));
        let mut cases = vec![(Ty::STRING, text)];
        let plain = self.choices.pick(&self.catalog.structs).filter(|&ty| self.is_plain(ty));
        let class = self.catalog.classes.first().copied();
        for ty in [Some(Ty::I32), plain, class].into_iter().flatten() {
            cases.push((ty, object.load().unary(UnaryOp::UnboxAny, ty)));
        }
        for (ty, contents) in cases {
            let as_type = if ty == Ty::STRING { Ty::I32 } else { ty };
            let then =
                self.nested(|site| site.repeats /= 4.0, |this| this.call_mix(as_type, contents));
            self.spend(5);
            block.push(object.load().is_instance(ty).then(vec![then]));
        }
    }
}
