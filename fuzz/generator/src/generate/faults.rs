//! Generates operations that throw for some inputs and not for others.
//!
//! They stand only where something will catch, and each method knows what may escape from it.

use bitflags::bitflags;

use super::Generator;
use super::budget::{ALLOCATION, THROW};
use super::frame::{Access, Lifetime, Location};
use super::loops::range_of;
use super::numbers::{convert, normalise};
use super::weights::FaultForm;
use crate::Feature;
use crate::program::*;

/// Nothing that throws stands in code that runs more often than this.
const MAX_HEAT_TO_THROW: f32 = 40.0;

bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Exceptions: u8 {
        const DIVIDE = 1;
        const OVERFLOW = 1 << 1;
        const NULL = 1 << 2;
        const INDEX = 1 << 3;
        const CAST = 1 << 4;
        const MISMATCH = 1 << 5;
        /// The program's own exception class.
        const FAILURE = 1 << 6;
    }
}

impl Generator<'_> {
    pub(super) fn can_throw(&self) -> bool {
        self.frame.site.protected
            && self.frame.site.visits >= 2.0
            && self.heat() <= MAX_HEAT_TO_THROW
    }

    pub(super) fn note_throw(&mut self, exceptions: Exceptions) {
        if !exceptions.is_empty() {
            self.frame.summary.throws |= exceptions;
            self.frame.site.visits *= 0.65;
            self.frame.effects += 1;
        }
    }

    /// Asks for leave to throw here.
    pub(super) fn may_throw(&mut self, exceptions: Exceptions) -> Option<()> {
        self.can_throw().then_some(())?;
        self.buy(THROW)?;
        self.note_throw(exceptions);
        Some(())
    }

    /// A number whose computation may throw.
    pub(super) fn fault(&mut self, depth: u32) -> Option<Expr> {
        self.can_throw().then_some(())?;
        self.attempt(|this, form| this.fault_of_form(form, depth.min(1)))
    }

    fn fault_of_form(&mut self, form: FaultForm, depth: u32) -> Option<Expr> {
        self.spend(2);
        match form {
            FaultForm::Divide => self.faulting_division(depth),
            FaultForm::CheckedArithmetic => self.overflowing_arithmetic(depth),
            FaultForm::CheckedConversion => self.overflowing_conversion(),
            FaultForm::NotFinite => {
                self.may_throw(Exceptions::OVERFLOW)?;
                let ty = self.choices.among([Scalar::F32, Scalar::F64]);
                let divisor = convert(self.around_zero(0), ty);
                let quotient =
                    self.number(ty, depth).binary(BinaryOp::Divide(Sign::Signed), divisor);
                Some(quotient.unary(UnaryOp::CheckFinite, ty.ty()))
            }
            FaultForm::Null | FaultForm::Index => {
                let place = if form == FaultForm::Null {
                    self.part_of_null(depth)?
                } else {
                    self.stray_element(depth)?
                };
                if place.ty.scalar().is_some() {
                    return Some(place.into_value());
                }
                let mut block = Block::new();
                self.checksum_value(place.into_value(), &mut block);
                Some(self.number(Scalar::I32, 0).after(block))
            }
            FaultForm::NegativeLength => {
                let ty = self.choices.pick(&self.catalog.vectors)?;
                self.buy(ALLOCATION)?;
                self.may_throw(Exceptions::OVERFLOW)?;
                Some(Expr::new(ty, ExprKind::NewArray(vec![self.around_zero(1)])).length())
            }
            FaultForm::StringIndex => {
                self.may_throw(Exceptions::INDEX)?;
                let (text, index) = (self.object(Ty::STRING, depth), self.stray_index());
                Some(self.string_character(text, index))
            }
            FaultForm::Cast => {
                let class = self.choices.pick(&self.catalog.classes)?;
                self.may_throw(Exceptions::CAST)?;
                let cast = self.candidate_for(class, depth).unary(UnaryOp::CastClass, class);
                Some(Condition::NonZero(cast).value())
            }
            FaultForm::Unbox => {
                self.may_throw(Exceptions::CAST | Exceptions::NULL)?;
                let ty = self.scalar_type().ty();
                Some(self.candidate_for(ty, depth).unary(UnaryOp::UnboxAny, ty))
            }
        }
    }

    /// One of four consecutive numbers, of which the first is `-below`.
    fn around_zero(&mut self, below: i64) -> Expr {
        let value = self.unpredictable(0).with(BinaryOp::And, 3);
        if below == 0 { value } else { value.with(BinaryOp::Subtract, below) }
    }

    fn faulting_division(&mut self, depth: u32) -> Option<Expr> {
        self.may_throw(Exceptions::DIVIDE | Exceptions::OVERFLOW)?;
        let (ty, sign) = (self.fixed_integer_type().on_stack(), self.sign());
        let mut dividend = self.operand(ty, depth);
        if self.choices.one_in(3) {
            dividend =
                self.fair_condition(0).select(Expr::number(ty, range_of(ty).0 as i64), dividend);
        }
        let divisor = match self.choices.below(8) {
            0..3 => convert(self.around_zero(0), ty),
            3..6 => convert(self.around_zero(1), ty),
            6 => self.number(ty, depth),
            _ => Expr::number(ty, -1),
        };
        Some(dividend.binary(self.division_op(sign), divisor))
    }

    fn overflowing_arithmetic(&mut self, depth: u32) -> Option<Expr> {
        self.may_throw(Exceptions::OVERFLOW)?;
        let (ty, sign) = (self.integer_target().on_stack(), self.sign());
        let op = self.checked_op(sign);
        let (left, right) = match self.choices.below(3) {
            _ if ty.is_native() => {
                (self.half_width(ty, sign, depth), self.half_width(ty, sign, depth))
            }
            0 => (self.input(ty), self.input(ty)),
            1 => (self.input(ty), self.operand(ty, depth)),
            _ => (self.near_edge_of(ty, ty), convert(self.around_zero(1), ty)),
        };
        Some(left.binary(op, right))
    }

    fn overflowing_conversion(&mut self) -> Option<Expr> {
        self.may_throw(Exceptions::OVERFLOW)?;
        let (mut from, to) = (self.scalar_type().on_stack(), self.integer_target());
        // What fits a native integer is the same on every target only for a signed `int32`.
        if to.is_native() {
            from = Scalar::I32;
        }
        let sign = if from.is_float() || to.is_native() { Sign::Signed } else { self.sign() };
        let source =
            if self.choices.one_in(3) { self.input(from) } else { self.near_edge_of(to, from) };
        Some(normalise(source, sign).unary(UnaryOp::ConvertChecked(sign), to.ty()))
    }

    /// A number of type `ty` at the least or greatest value of `edged`, or just beyond.
    fn near_edge_of(&mut self, edged: Scalar, ty: Scalar) -> Expr {
        let (least, greatest) = range_of(edged);
        let (edge, below) = self.choices.among([(least, 1), (greatest, 2)]);
        let offset = convert(self.around_zero(below), ty);
        self.spend(2);
        if ty.is_float() {
            let fraction =
                Expr::new(ty.ty(), ExprKind::Float(self.choices.among([1.0, 0.75, 1024.0])));
            let edge = Expr::new(ty.ty(), ExprKind::Float(edge as f64));
            return offset.binary(BinaryOp::Multiply, fraction).binary(BinaryOp::Add, edge);
        }
        offset.with(BinaryOp::Add, edge as i64)
    }

    fn null_or(&mut self, object: Expr) -> Expr {
        self.rare_condition().select(Expr::null(object.ty), object)
    }

    /// Lets a receiver be null now and then, if that may throw here.
    pub(super) fn maybe_null(&mut self, object: Expr) -> Expr {
        let is_risked = self.uses(Feature::ImplicitExceptions, 4);
        if is_risked && self.may_throw(Exceptions::NULL).is_some() {
            self.null_or(object)
        } else {
            object
        }
    }

    fn part_of_null(&mut self, depth: u32) -> Option<Place> {
        let array = self.choices.pick(&self.catalog.vectors).filter(|_| self.choices.one_in(3));
        let ty = array.or_else(|| self.choices.pick(&self.catalog.classes))?;
        self.may_throw(Exceptions::NULL)?;
        let object = self.object(ty, depth);
        let container = self.null_or(object);
        Some(self.part_of(container, ty, None, depth)?.place)
    }

    fn stray_index(&mut self) -> Expr {
        let known = self.choices.pick(&self.frame.scope.indices);
        match (known, self.choices.below(5)) {
            (Some(index), 0 | 1) => index.with(BinaryOp::Add, self.choices.among([1, 2, 3, -1])),
            (_, 0) => self.around_zero(1),
            (_, 1) => self.rare_condition().select(self.constant(Scalar::I32), self.index(2, 0)),
            (_, 2) => Expr::int(self.choices.within(4..=5) as i32),
            _ => self.unpredictable(0).with(BinaryOp::And, 7),
        }
    }

    fn stray_element(&mut self, depth: u32) -> Option<Place> {
        let multi =
            self.choices.pick(&self.catalog.multi_arrays).filter(|_| self.choices.one_in(4));
        let ty = multi.or_else(|| self.choices.pick(&self.catalog.vectors))?;
        let TypeKind::Array { element, rank } = self.kind(ty) else { return None };
        self.may_throw(Exceptions::INDEX)?;
        if rank == 1 && self.choices.one_in(8) && self.buy(ALLOCATION).is_some() {
            let maybe_empty = Expr::new(ty, ExprKind::NewArray(vec![self.around_zero(0)]));
            return Some(maybe_empty.element(vec![Expr::int(0)], element));
        }
        let (array, stray) = (self.object(ty, depth), self.choices.within(1..=rank.into()) as u8);
        let indices = (1..=rank).map(|dimension| match rank {
            1 => self.stray_index(),
            _ if dimension == stray => self.around_zero(1),
            _ => self.index(rank, 0),
        });
        Some(array.element(indices.collect(), element))
    }

    pub(super) fn faulting_statement(&mut self, block: &mut Block) -> Option<()> {
        self.can_throw().then_some(())?;
        let target = match self.choices.below(8) {
            0 => self.part_of_null(1),
            1 => self.stray_element(1),
            _ => None,
        };
        match target {
            Some(place) if place.is_in_matrix() && !self.uses(Feature::FaultingMatrixStores, 1) => {
                let value = self.value(place.ty, 2);
                let saved = self.temporary(place.ty);
                block.extend([saved.store(value), place.store(saved.into_value())]);
            }
            Some(place) => {
                block.push(self.assignment(Location::new(place, Access::Write, Lifetime::Frame), 2))
            }
            None => {
                let value = self.fault(1)?;
                self.consume(value, block);
            }
        }
        Some(())
    }

    /// Stores to an array that is seen as one of a base class.
    pub(super) fn covariant_store(&mut self, block: &mut Block) -> Option<()> {
        let class = self.choices.pick(&self.catalog.classes)?;
        (self.can_nest() && self.affords(3.0 * ALLOCATION)).then_some(())?;
        let base = self.base_of(class).unwrap_or(Ty::OBJECT);
        let (exact, view) = (self.array_of(class, 1), self.array_of(base, 1));
        let array = self.object(exact, 1).viewed_as(view);
        let element = self.save(array, block).into_value().element(vec![self.index(1, 0)], base);
        let may_mismatch = self.may_throw(Exceptions::MISMATCH).is_some();
        let value = if may_mismatch { self.candidate_for(class, 1) } else { self.value(class, 1) };
        // An `object` may be stored in any array, as the check is made when the code runs.
        block.push(element.store(value));
        self.checksum(element, block);
        Some(())
    }
}
