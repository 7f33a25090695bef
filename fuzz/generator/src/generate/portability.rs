//! Guards the conversions whose results changed from one .NET version to another.
//!
//! Conversions are made all over the generator, so the guards go in once the program is whole.

use super::Generator;
use super::loops::range_of;
use crate::Feature;
use crate::program::*;

/// The bits of a 64-bit integer that a `float64` has no room for.
const EXCESS_BITS: i64 = 11;

impl Generator<'_> {
    pub(super) fn guard_conversions(&mut self) {
        let guards = [Feature::SaturatingConversions, Feature::RoundingConversions];
        let [saturates, rounds] = guards.map(|feature| self.uses(feature, 1));
        if saturates && rounds {
            return;
        }
        let mut keeps_high_bits = false;
        for body in self.program.methods.values_mut().filter_map(|it| it.body.as_mut()) {
            let mut locals = std::mem::take(&mut body.locals);
            let mut saved = [None; 2];
            body.walk(|expression| {
                let Expr { ty, kind: ExprKind::Unary(op, operand) } = expression else {
                    return;
                };
                let (UnaryOp::Convert | UnaryOp::ConvertUnsigned, Some(to)) = (*op, ty.scalar())
                else {
                    return;
                };
                let (from, is_unsigned) = (operand.stack_type(), *op == UnaryOp::ConvertUnsigned);
                let mut guard = |wrap: &mut dyn FnMut(Expr) -> Expr| {
                    **operand = wrap(std::mem::replace(operand, Expr::int(0)));
                };
                if !saturates && from.is_float() && !to.is_float() {
                    let local = saved[usize::from(from == Scalar::F64)]
                        .get_or_insert_with(|| locals.push(Local { ty: from.ty(), pinned: false }));
                    let local = Place::new(from.ty(), PlaceKind::Local(*local));
                    guard(&mut |value| within_range(value, &local, to));
                } else if !rounds
                    && from == Scalar::I64
                    && to.is_float()
                    && (is_unsigned || to == Scalar::F32)
                {
                    keeps_high_bits = !keeps_high_bits;
                    guard(&mut |value| match keeps_high_bits {
                        true => value.with(BinaryOp::And, -1 << EXCESS_BITS),
                        false => value.with(BinaryOp::ShiftRight(Sign::Unsigned), EXCESS_BITS),
                    });
                }
            });
            body.locals = locals;
        }
    }
}

/// A float that fits a `to`: the value itself if it does, and otherwise a constant.
fn within_range(value: Expr, saved: &Place, to: Scalar) -> Expr {
    let (least, greatest) = range_of(to);
    let float = |number: f64| Expr::new(saved.ty, ExprKind::Float(number));
    let above =
        saved.clone().assign(value).compare(Relation::Greater(Sign::Signed), float(least as f64));
    let below = saved.load().compare(Relation::Less(Sign::Signed), float(greatest as f64));
    above.and(below).select(saved.load(), float(77.5))
}
