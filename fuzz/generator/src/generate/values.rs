//! Generates values of any type, and the forms of expression that all types share.

use super::Generator;
use super::frame::{Access, Lifetime};
use super::weights::ValueForm;
use crate::program::*;

/// Code behind a branch is generated only where this many visits are expected.
pub const MIN_VISITS_TO_BRANCH: f32 = 1.5;

impl Generator<'_> {
    /// A value of the type. A reference may be null.
    pub(super) fn value(&mut self, ty: Ty, depth: u32) -> Expr {
        match self.kind(ty) {
            TypeKind::Scalar(scalar) => return self.scalar(scalar, depth),
            TypeKind::ByRef(referent) => return self.address(referent, Lifetime::Frame, depth),
            _ => self.spend(1),
        }
        let special = depth
            .checked_sub(1)
            .and_then(|depth| self.attempt(|this, form| this.value_of_form(form, ty, depth)));
        special
            .or_else(|| self.read(ty, 0))
            .or_else(|| self.fresh(ty, 0))
            .unwrap_or_else(|| self.default_value(ty))
    }

    pub(super) fn value_for(&mut self, ty: Ty, never_null: bool, depth: u32) -> Expr {
        if never_null { self.object(ty, depth) } else { self.value(ty, depth) }
    }

    fn read(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let location = self.find(ty, Access::Read, Lifetime::Frame, depth)?;
        Some(self.load(location.place))
    }

    fn value_of_form(&mut self, form: ValueForm, ty: Ty, depth: u32) -> Option<Expr> {
        match form {
            ValueForm::Variable => self.read(ty, depth),
            ValueForm::Fresh => self.fresh(ty, depth),
            ValueForm::Default => Some(self.default_value(ty)),
            ValueForm::Call => self.call_returning(ty, depth),
            ValueForm::Select => self.select(depth, |this| this.value(ty, depth)),
            ValueForm::Sequence => self.sequence(|this| this.value(ty, depth)),
            ValueForm::Assignment => self.nested_assignment(ty, depth),
            ValueForm::Cast => self.cast(ty, depth),
            ValueForm::Unboxed => self.unboxed(ty, depth),
        }
    }

    pub(super) fn default_value(&mut self, ty: Ty) -> Expr {
        if let Some(scalar) = ty.scalar() {
            Expr::number(scalar, 0)
        } else if self.program.is_reference(ty) {
            Expr::null(ty)
        } else {
            let temporary = self.temporary(ty);
            self.spend(2);
            temporary.load().after(vec![Stmt::Zero(temporary)])
        }
    }

    /// One of two values, which meet on the stack.
    pub(super) fn select(
        &mut self,
        depth: u32,
        mut arm: impl FnMut(&mut Self) -> Expr,
    ) -> Option<Expr> {
        if self.frame.site.visits < MIN_VISITS_TO_BRANCH {
            return None;
        }
        let condition =
            if self.choices.one_in(2) { self.fair_condition(0) } else { self.condition(depth) };
        self.spend(1);
        let [then, otherwise] = [(); 2].map(|()| self.sometimes(0.3, &mut arm));
        Some(condition.select(then, otherwise))
    }

    /// Statements in the middle of an expression.
    pub(super) fn sequence(&mut self, value: impl FnOnce(&mut Self) -> Expr) -> Option<Expr> {
        if !self.can_nest() {
            return None;
        }
        self.frame.effects += 1;
        let statements = self.nested(
            |site| site.stack_is_empty = false,
            |this| {
                this.seal_exits();
                let nodes = this.choices.within(1..=16);
                this.block(nodes)
            },
        );
        Some(value(self).after(statements))
    }

    pub(super) fn nested_assignment(&mut self, ty: Ty, depth: u32) -> Option<Expr> {
        let target =
            self.find(ty, Access::Write, Lifetime::Frame, 0).filter(|it| it.place.is_variable())?;
        self.spend(1);
        let value = self.value_for(ty, target.never_null, depth);
        Some(target.place.assign(value))
    }
}
