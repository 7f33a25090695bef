//! Comparisons, fused into the branch, check or flag that consumes them.

use super::Lowerer;
use super::builder::{Regs, Uses};
use crate::ir::{self, Value};
use crate::lir::{
    Condition, FloatRelation, ImmediateUse, IntOp, IntRelation, MemoryTest, Op, Rhs, VReg, Width,
};

/// How many comparisons of a comparison with zero are looked through.
const MAX_NESTING: usize = 3;

fn int_relation(condition: ir::Condition) -> IntRelation {
    use ir::Condition::*;
    match condition {
        Eq => IntRelation::Equal,
        Ne => IntRelation::NotEqual,
        Lt => IntRelation::Less,
        Le => IntRelation::LessOrEqual,
        Gt => IntRelation::Greater,
        Ge => IntRelation::GreaterOrEqual,
        LtUn => IntRelation::Below,
        LeUn => IntRelation::BelowOrEqual,
        GtUn => IntRelation::Above,
        GeUn => IntRelation::AboveOrEqual,
    }
}

impl Lowerer<'_> {
    /// The LIR form of `x condition y`, and its uses.
    pub(super) fn condition_folding_loads(
        &mut self,
        condition: ir::Condition,
        x: Value,
        y: Value,
    ) -> (Condition, Uses) {
        self.condition(condition, x, y, self.features.memory_operands)
    }

    fn condition(
        &mut self,
        mut condition: ir::Condition,
        mut x: Value,
        mut y: Value,
        mut folds_loads: bool,
    ) -> (Condition, Uses) {
        for _ in 0..MAX_NESTING {
            let Some(zero) = self.zero_test(condition, y) else { break };
            let Some(&ir::Inst { op: ir::Op::Compare(inner), args, .. }) = self.local_inst(x)
            else {
                break;
            };
            folds_loads &= self.ir[x].forwarded;
            [x, y, _] = args;
            condition = if zero { inner.negated(self.ir[x].ty) } else { inner };
        }
        let ty = self.ir[x].ty;
        if ty.is_float() {
            return self.float_condition(condition, x, y);
        }
        if self.ir.constant(x).is_some() {
            (condition, x, y) = (condition.swapped(), y, x);
        }
        if self.is_pair(ty) {
            return self.pair_condition(condition, x, y);
        }
        let width = self.width(ty);
        if let Some(zero) = self.zero_test(condition, y)
            && let Some(&ir::Inst { op: ir::Op::And, args: [a, b, _], .. }) = self.local_inst(x)
        {
            if folds_loads
                && self.ir[x].forwarded
                && let Some(folded) = self.memory_condition(MemoryTest::Bits { zero }, a, b)
            {
                return folded;
            }
            let mut uses = Uses::from_slice(&[self.reg(a)]);
            let rhs = self.rhs(ImmediateUse::Test, b, &mut uses);
            return (Condition::Test { zero, width, rhs }, uses);
        }
        if folds_loads && let Some(folded) = self.compare_memory(int_relation(condition), x, y) {
            return folded;
        }
        let mut uses = Uses::from_slice(&[self.reg(x)]);
        let rhs = self.rhs(ImmediateUse::Compare, y, &mut uses);
        (Condition::Int { relation: int_relation(condition), width, rhs }, uses)
    }

    pub(super) fn select(&mut self, inst: &ir::Inst) -> Regs {
        let [test, x, y] = inst.args;
        let (condition, tested) = match self.local_inst(test) {
            Some(&ir::Inst { op: ir::Op::Compare(condition), args: [a, b, _], .. }) => {
                self.condition(condition, a, b, false)
            }
            _ => {
                let (relation, rhs) = (IntRelation::NotEqual, Rhs::Immediate(0));
                (
                    Condition::Int { relation, width: Width::W32, rhs },
                    Uses::from_slice(&[self.reg(test)]),
                )
            }
        };
        let (x, y, is_pair) = (self.regs(x), self.regs(y), self.is_pair(inst.ty));
        let ty = if is_pair { ir::Type::I32 } else { inst.ty };
        let mut choose = |x: VReg, y: VReg| {
            let uses: Uses = [x, y].into_iter().chain(tested.iter().copied()).collect();
            self.value(Op::Select { condition, width: self.width(ty) }, ty, &uses)
        };
        Regs {
            low: choose(x.low, y.low),
            high: if is_pair { choose(x.high, y.high) } else { VReg::NONE },
        }
    }

    /// If the condition asks whether an integer is zero, or is not, which of those it asks.
    fn zero_test(&self, condition: ir::Condition, y: Value) -> Option<bool> {
        let zero = match condition {
            ir::Condition::Eq | ir::Condition::LeUn => true,
            ir::Condition::Ne | ir::Condition::GtUn => false,
            _ => return None,
        };
        (self.ir.constant(y) == Some(0)).then_some(zero)
    }

    fn float_condition(
        &mut self,
        condition: ir::Condition,
        x: Value,
        y: Value,
    ) -> (Condition, Uses) {
        use FloatRelation::{Equal, Greater, GreaterOrEqual};
        use ir::Condition::*;
        let (relation, negated, operands) = match condition {
            Eq => (Equal, false, [x, y]),
            Ne => (Equal, true, [x, y]),
            Gt => (Greater, false, [x, y]),
            Ge => (GreaterOrEqual, false, [x, y]),
            Lt => (Greater, false, [y, x]),
            Le => (GreaterOrEqual, false, [y, x]),
            LeUn => (Greater, true, [x, y]),
            LtUn => (GreaterOrEqual, true, [x, y]),
            GeUn => (Greater, true, [y, x]),
            GtUn => (GreaterOrEqual, true, [y, x]),
        };
        let width = self.width(self.ir[x].ty);
        (
            Condition::Float { relation, negated, width },
            operands.map(|value| self.reg(value)).into_iter().collect(),
        )
    }

    fn pair_condition(
        &mut self,
        condition: ir::Condition,
        x: Value,
        y: Value,
    ) -> (Condition, Uses) {
        let (relation, a) = (int_relation(condition), self.regs(x));
        let with_zero = |reg| {
            let condition = Condition::Int { relation, width: Width::W32, rhs: Rhs::Immediate(0) };
            (condition, Uses::from_slice(&[reg]))
        };
        if self.zero_test(condition, y).is_some() {
            return with_zero(self.int(IntOp::Or, a.low, a.high));
        }
        if self.ir.constant(y) == Some(0)
            && matches!(condition, ir::Condition::Lt | ir::Condition::Ge)
        {
            return with_zero(a.high);
        }
        let uses = a.iter().chain(self.regs(y).iter()).collect();
        (Condition::Int { relation, width: Width::W64, rhs: Rhs::Operand }, uses)
    }
}
