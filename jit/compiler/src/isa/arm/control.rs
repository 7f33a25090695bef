//! Branches, switches and calls on Arm.

use super::{Cond, Destination, Machine, memory, stack};
use crate::emit::{InstContext, Label};
use crate::lir::{Callee, Condition, FloatRelation, IntOp, IntRelation, Rhs, Width};

/// A switch with more cases than this uses a table.
const MAX_COMPARED_CASES: usize = 4;

/// The flags that show a condition to hold, after a plain comparison of its operands.
pub fn relation_cond(condition: Condition) -> Cond {
    let (cond, negated) = match condition {
        Condition::Test { zero, .. } => (Cond::Eq, !zero),
        Condition::Float { relation, negated, .. } => match relation {
            FloatRelation::Equal => (Cond::Eq, negated),
            FloatRelation::Greater => (Cond::Gt, negated),
            FloatRelation::GreaterOrEqual => (Cond::Ge, negated),
        },
        Condition::Memory { .. } => unreachable!("Arm has no memory operands"),
        Condition::Int { relation, .. } => {
            return match relation {
                IntRelation::Equal => Cond::Eq,
                IntRelation::NotEqual => Cond::Ne,
                IntRelation::Less => Cond::Lt,
                IntRelation::LessOrEqual => Cond::Le,
                IntRelation::Greater => Cond::Gt,
                IntRelation::GreaterOrEqual => Cond::Ge,
                IntRelation::Below => Cond::Lo,
                IntRelation::BelowOrEqual => Cond::Ls,
                IntRelation::Above => Cond::Hi,
                IntRelation::AboveOrEqual => Cond::Hs,
            };
        }
    };
    if negated { cond.negate() } else { cond }
}

/// The flags that show an overflow, after an addition or a subtraction.
pub fn overflow_cond(op: IntOp, signed: bool) -> Cond {
    match op {
        _ if signed => Cond::Vs,
        IntOp::Add => Cond::Hs,
        _ => Cond::Lo,
    }
}

pub fn branch_if<M: Machine>(context: &mut InstContext<'_>, condition: Condition, target: Label) {
    use IntRelation::*;
    let value = context.input(0);
    match condition {
        Condition::Int {
            relation: relation @ (Equal | NotEqual | BelowOrEqual | Above),
            width,
            rhs: Rhs::Immediate(0),
        } => {
            let zero = matches!(relation, Equal | BelowOrEqual);
            M::branch_on_zero(context.code, zero, width, value, target);
        }
        Condition::Int {
            relation: relation @ (Less | GreaterOrEqual),
            width,
            rhs: Rhs::Immediate(0),
        } => M::branch_on_bit(context.code, relation != Less, value, width.bits() - 1, target),
        // A negative mask is sign-extended, and so has more bits at 64.
        Condition::Test { zero, width, rhs: Rhs::Immediate(mask) }
            if mask.count_ones() == 1 && (mask > 0 || width == Width::W32) =>
        {
            M::branch_on_bit(context.code, zero, value, mask.trailing_zeros(), target);
        }
        _ => {
            let cond = M::set_flags(context, condition, 0);
            M::branch_if(context.code, cond, target);
        }
    }
}

pub fn branch<M: Machine>(context: &mut InstContext<'_>, condition: Condition) {
    let labels = context.edge_labels();
    if context.falls_through(0) {
        return branch_if::<M>(context, condition.inverse(), labels[1]);
    }
    branch_if::<M>(context, condition, labels[0]);
    if !context.falls_through(1) {
        M::transfer(context.code, false, Destination::Label(labels[1]));
    }
}

pub fn switch<M: Machine>(context: &mut InstContext<'_>) {
    let (&default, cases) = context.edge_labels().split_last().expect("a switch has a default");
    let (index, falls_through) = (context.input(0), context.falls_through(cases.len()));
    let code = &mut *context.code;
    if cases.len() <= MAX_COMPARED_CASES {
        for (&case, value) in cases.iter().zip(0..).filter(|&(&case, _)| case != default) {
            M::compare_constant(code, index, value);
            M::branch_if(code, Cond::Eq, case);
        }
        if !falls_through {
            M::transfer(code, false, Destination::Label(default));
        }
        return;
    }
    M::compare_constant(code, index, cases.len() as u32);
    M::branch_if(code, Cond::Hs, default);
    let table = code.data_label(4);
    cases.iter().for_each(|&case| code.table_entry(case, table));
    M::jump_through(code, index, table);
}

/// Loads a callee that is in memory into the first scratch register.
pub fn destination<M: Machine>(context: &mut InstContext<'_>, callee: Callee) -> Destination {
    let scratch = M::SCRATCH[0];
    match callee {
        Callee::Direct(symbol) => return Destination::Symbol(symbol),
        Callee::Operand => return Destination::Register(context.input(0)),
        Callee::Cell(symbol) => M::load_cell(context.code, scratch, symbol, 0),
        Callee::Stub => unreachable!("only x64 has dispatch stubs"),
        Callee::Memory(offset) => {
            let mem = memory::reach::<M>(context.code, M::WORD, context.input(0), offset, scratch);
            M::load(context.code, M::WORD, scratch, mem);
        }
    }
    Destination::Register(scratch)
}

pub fn tail_call<M: Machine>(context: &mut InstContext<'_>, callee: Callee) {
    let mut destination = destination::<M>(context, callee);
    if let Destination::Register(reg) = &mut destination {
        // The epilog may restore the callee's register, but leaves the first scratch one alone.
        M::add_offset(context.code, M::SCRATCH[0], *reg, 0);
        *reg = M::SCRATCH[0];
    }
    stack::epilog::<M>(context.code, context.epilog_steps(), false);
    M::transfer(context.code, false, destination);
}
