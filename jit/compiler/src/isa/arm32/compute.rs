//! Arithmetic, comparisons and conversions in Thumb-2, on registers and on pairs of them.

use super::Arm32;
use super::asm::{
    self, AluOp, Assembler, BitOp, CompareOp, Extend, Flags, FloatUnaryOp, Immediate, MoveOp,
    MultiplyAddOp, Operand, WideMultiplyOp,
};
use super::rules::with_immediate;
use crate::emit::{CodeBuffer, InstContext, Label};
use crate::ir::Builtin;
use crate::isa::arm::{self, Cond, Machine, Shift};
use crate::lir::Width::{self, W32, W64};
use crate::lir::{Condition, Extension, FloatOp, IntOp, IntRelation, IntUnaryOp, Op, Rhs};
use crate::target::Reg;
use crate::target::arm32::{IP, LR};

pub(super) fn instruction(context: &mut InstContext<'_>) {
    let d = context.def(0);
    match *context.op() {
        Op::FloatConstant { width, bits } => float_constant(context.code, width, d, bits),
        Op::Int { op, width: W64, .. } => add_pairs(context, op, Flags::Any),
        Op::Int { op, rhs, .. } => int(context, op, rhs),
        Op::Checked { op: IntOp::Mul, signed, overflow, .. } => {
            checked_multiply(context, signed, context.block_label(overflow));
        }
        Op::Checked { op, signed, width, rhs, overflow } => {
            match width {
                W32 => alu(context, alu_op(op), Flags::Set, rhs),
                W64 => add_pairs(context, op, Flags::Set),
            }
            let cond = arm::overflow_cond(op, signed);
            Arm32::branch_if(context.code, cond, context.block_label(overflow));
        }
        Op::SetIf(condition) => {
            let cond = set_flags(context, condition, 0);
            Assembler { code: context.code }.set_if(cond, d);
        }
        Op::Select { condition, .. } => {
            let cond = set_flags(context, condition, 2);
            select(context.code, cond, d, context.input(0), context.input(1));
        }
        // The hardware saturates just as LIR asks.
        Op::FloatToInt { signed, float, .. } => {
            let (a, temp) = (context.input(0), context.temp(0));
            let mut asm = Assembler { code: context.code };
            asm.float_to_int(signed, float, temp, a);
            asm.single_to_bits(d, temp);
        }
        Op::FloatToBits(W64) => {
            let (high, a) = (context.def(1), context.input(0));
            Assembler { code: context.code }.double_to_bits(d, high, a);
        }
        Op::MultiplyAdd { subtract, .. } => {
            let [a, b, c] = std::array::from_fn(|index| context.input(index));
            let op = if subtract { MultiplyAddOp::Mls } else { MultiplyAddOp::Mla };
            Assembler { code: context.code }.multiply_add(op, d, b, c, a);
        }
        op @ (Op::IntShifted { .. }
        | Op::MulHigh { .. }
        | Op::Float { .. }
        | Op::BitsToFloat(W64)) => {
            binary(context.code, op, d, context.input(0), context.input(1));
        }
        op => unary(context.code, op, d, context.input(0)),
    }
}

fn binary(code: &mut CodeBuffer, op: Op, d: Reg, a: Reg, b: Reg) {
    let mut asm = Assembler { code };
    match op {
        Op::MulHigh { signed } => asm.wide_multiply(wide_multiply(signed), IP, d, a, b),
        Op::IntShifted { op, width: W32, shift, count } => {
            asm.alu(alu_op(op), Flags::Any, d, a, Operand::Shifted(b, arm::shift_of(shift), count));
        }
        Op::BitsToFloat(W64) => asm.bits_to_double(d, a, b),
        Op::Float { op, width } => {
            let op = match op {
                FloatOp::Add => asm::FloatOp::Vadd,
                FloatOp::Sub => asm::FloatOp::Vsub,
                FloatOp::Mul => asm::FloatOp::Vmul,
                FloatOp::Div => asm::FloatOp::Vdiv,
            };
            asm.float(op, width, d, a, b);
        }
        _ => unreachable!("arm32 has no {op:?}"),
    }
}

fn unary(code: &mut CodeBuffer, op: Op, d: Reg, a: Reg) {
    let mut asm = Assembler { code };
    match op {
        Op::IntUnary { op: IntUnaryOp::Negate, width: W32 } => {
            asm.alu(AluOp::Rsb, Flags::Any, d, a, Immediate::byte(0));
        }
        Op::IntUnary { op: IntUnaryOp::Not, width: W32 } => asm.move_operand(MoveOp::Mvn, d, a),
        Op::Extend { from: Extension::I8, to: W32 } => asm.extend(Extend::Sxtb, d, a),
        Op::Extend { from: Extension::U8, to: W32 } => asm.extend(Extend::Uxtb, d, a),
        Op::Extend { from: Extension::I16, to: W32 } => asm.extend(Extend::Sxth, d, a),
        Op::Extend { from: Extension::U16, to: W32 } => asm.extend(Extend::Uxth, d, a),
        Op::Builtin { builtin: Builtin::Sqrt, width } => {
            asm.float_unary(FloatUnaryOp::Vsqrt, width, d, a)
        }
        Op::Builtin { builtin: Builtin::Abs, width } => {
            asm.float_unary(FloatUnaryOp::Vabs, width, d, a)
        }
        Op::Builtin { builtin: Builtin::ByteSwap, width: W32 } => asm.bits(BitOp::Rev, d, a),
        Op::Builtin { builtin: Builtin::LeadingZeros, width: W32 } => asm.bits(BitOp::Clz, d, a),
        Op::Builtin { builtin: Builtin::TrailingZeros, width: W32 } => {
            asm.bits(BitOp::Rbit, d, a);
            asm.bits(BitOp::Clz, d, d);
        }
        Op::FloatNegate(width) => asm.float_unary(FloatUnaryOp::Vneg, width, d, a),
        Op::FloatResize { to } => asm.resize_float(to, d, a),
        Op::IntToFloat { signed, int: W32, float } => {
            asm.bits_to_single(d, a);
            asm.int_to_float(signed, float, d, d);
        }
        Op::BitsToFloat(W32) => asm.bits_to_single(d, a),
        Op::FloatToBits(W32) => asm.single_to_bits(d, a),
        _ => unreachable!("arm32 has no {op:?}"),
    }
}

fn float_constant(code: &mut CodeBuffer, width: Width, d: Reg, bits: u64) {
    if let Some(value) = arm::float_immediate(width, bits) {
        return Assembler { code }.float_imm(width, d, value);
    }
    let (low, high) = (bits as u32, (bits >> 32) as u32);
    Arm32::constant(code, W32, IP, low.into());
    match width {
        W32 => Assembler { code }.bits_to_single(d, IP),
        W64 if high == low => Assembler { code }.bits_to_double(d, IP, IP),
        W64 => {
            Arm32::constant(code, W32, LR, high.into());
            Assembler { code }.bits_to_double(d, IP, LR);
        }
    }
}

fn int(context: &mut InstContext<'_>, op: IntOp, rhs: Rhs) {
    let (d, a) = (context.def(0), context.input(0));
    let shift = match (op, rhs) {
        (IntOp::Add, Rhs::Immediate(value)) => return Arm32::add_offset(context.code, d, a, value),
        (IntOp::Sub, Rhs::Immediate(value)) => {
            return Arm32::add_offset(context.code, d, a, value.wrapping_neg());
        }
        (IntOp::And, Rhs::Immediate(mask @ (0xFF | 0xFFFF))) => {
            let extend = if mask == 0xFF { Extend::Uxtb } else { Extend::Uxth };
            return Assembler { code: context.code }.extend(extend, d, a);
        }
        (IntOp::Add | IntOp::Sub | IntOp::And | IntOp::Or | IntOp::Xor, _) => {
            return alu(context, alu_op(op), Flags::Any, rhs);
        }
        (IntOp::Mul, _) => {
            let b = context.input(1);
            return Assembler { code: context.code }.mul(d, a, b);
        }
        _ => arm::shift_of(op),
    };
    if let Rhs::Immediate(count) = rhs {
        let shifted = Operand::Shifted(a, shift, count as u8);
        Assembler { code: context.code }.move_operand(MoveOp::Mov, d, shifted);
    } else {
        let count = context.input(1);
        Assembler { code: context.code }.shift(shift, d, a, count);
    }
}

fn alu_op(op: IntOp) -> AluOp {
    match op {
        IntOp::Add => AluOp::Add,
        IntOp::Sub => AluOp::Sub,
        IntOp::And => AluOp::And,
        IntOp::Or => AluOp::Orr,
        IntOp::Xor => AluOp::Eor,
        _ => unreachable!("{op:?} has instructions of its own"),
    }
}

/// The operation and the last operand that stand for `op` with `rhs`, which may be input `index`.
fn operand(context: &InstContext<'_>, op: AluOp, rhs: Rhs, index: usize) -> (AluOp, Operand) {
    match rhs {
        Rhs::Operand => (op, context.input(index).into()),
        Rhs::Immediate(value) => {
            let (op, value) = with_immediate(op, value).expect("the rules admit the value");
            (op, value.into())
        }
    }
}

fn alu(context: &mut InstContext<'_>, op: AluOp, flags: Flags, rhs: Rhs) {
    let (d, a, (op, b)) = (context.def(0), context.input(0), operand(context, op, rhs, 1));
    Assembler { code: context.code }.alu(op, flags, d, a, b);
}

fn add_pairs(context: &mut InstContext<'_>, op: IntOp, flags: Flags) {
    let (low, high) = (context.def(0), context.def(1));
    let [a_low, a_high, b_low, b_high] = std::array::from_fn(|index| context.input(index));
    let with_carry = if op == IntOp::Add { AluOp::Adc } else { AluOp::Sbc };
    let mut asm = Assembler { code: context.code };
    // The low result must not overwrite a high half that is still to be read.
    let first = if low == a_high || low == b_high { IP } else { low };
    asm.alu(alu_op(op), Flags::Set, first, a_low, b_low);
    asm.alu(with_carry, flags, high, a_high, b_high);
    if first != low {
        asm.mov(low, first);
    }
}

fn wide_multiply(signed: bool) -> WideMultiplyOp {
    if signed { WideMultiplyOp::Smull } else { WideMultiplyOp::Umull }
}

/// The product fits if its high half is the extension of its low half.
fn checked_multiply(context: &mut InstContext<'_>, signed: bool, overflow: Label) {
    let (d, a, b) = (context.def(0), context.input(0), context.input(1));
    let mut asm = Assembler { code: context.code };
    let extension =
        if signed { Operand::Shifted(d, Shift::Asr, 31) } else { Immediate::byte(0).into() };
    asm.wide_multiply(wide_multiply(signed), d, IP, a, b);
    asm.compare(CompareOp::Cmp, IP, extension);
    asm.branch_if(Cond::Ne, overflow);
}

fn select(code: &mut CodeBuffer, cond: Cond, d: Reg, if_true: Reg, if_false: Reg) {
    let mut asm = Assembler { code };
    if d == if_true {
        return asm.mov_if(cond.negate(), d, if_false);
    }
    if d != if_false {
        asm.mov(d, if_false);
    }
    asm.mov_if(cond, d, if_true);
}

pub(super) fn set_flags(context: &mut InstContext<'_>, condition: Condition, first: usize) -> Cond {
    let a = context.input(first);
    match condition {
        Condition::Int { relation, width: W64, rhs } => {
            let relation = compare_pairs(context, relation, first);
            return arm::relation_cond(Condition::Int { relation, width: W64, rhs });
        }
        Condition::Int { rhs, .. } => {
            let (op, b) = operand(context, AluOp::Sub, rhs, first + 1);
            let op = if op == AluOp::Sub { CompareOp::Cmp } else { CompareOp::Cmn };
            Assembler { code: context.code }.compare(op, a, b);
        }
        Condition::Test { rhs, .. } => {
            // The rules admit only masks that encode as they are.
            let (_, b) = operand(context, AluOp::And, rhs, first + 1);
            Assembler { code: context.code }.compare(CompareOp::Tst, a, b);
        }
        Condition::Memory { .. } => unreachable!("Arm has no memory operands"),
        Condition::Float { width, .. } => {
            let b = context.input(first + 1);
            let mut asm = Assembler { code: context.code };
            asm.float_unary(FloatUnaryOp::Vcmp, width, a, b);
            asm.vmrs();
        }
    }
    arm::relation_cond(condition)
}

/// Gives the relation to test the flags for. A subtraction with borrow gets all of them right
/// but zero, so a relation that needs that flag has its sides exchanged.
fn compare_pairs(
    context: &mut InstContext<'_>,
    relation: IntRelation,
    first: usize,
) -> IntRelation {
    use IntRelation::*;
    let pair = |start: usize| (context.input(first + start), context.input(first + start + 1));
    let (relation, (a_low, a_high), (b_low, b_high)) = match relation {
        LessOrEqual | Greater | BelowOrEqual | Above => (relation.swapped(), pair(2), pair(0)),
        _ => (relation, pair(0), pair(2)),
    };
    let mut asm = Assembler { code: context.code };
    asm.compare(CompareOp::Cmp, a_low, b_low);
    match relation {
        Equal | NotEqual => asm.compare_if(Cond::Eq, a_high, b_high),
        _ => asm.alu(AluOp::Sbc, Flags::Set, IP, a_high, b_high),
    }
    relation
}
