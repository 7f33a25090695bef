//! Arithmetic, comparisons and conversions on arm64.

use super::Arm64;
use super::asm::{
    self, ArithImmediate, ArithOp, ArithOperand, Assembler, BitOp, Bitmask, DivideOp, Extend,
    FloatUnaryOp, FromFloatOp, LogicOp, MultiplyAddOp, ToFloatOp, WideMultiplyOp, ZR,
};
use crate::emit::{CodeBuffer, InstContext, Label};
use crate::ir::Builtin;
use crate::isa::arm::{self, Cond, Machine, Shift};
use crate::lir::Width::{self, W32, W64};
use crate::lir::{Condition, Extension, FloatOp, IntOp, IntUnaryOp, Op, Rhs};
use crate::target::Reg;
use crate::target::arm64::{FLOAT_SCRATCH, IP0};

pub(super) fn instruction(context: &mut InstContext<'_>) {
    let d = context.def(0);
    match *context.op() {
        Op::FloatConstant { width, bits } => float_constant(context.code, width, d, bits),
        Op::Int { op, width, rhs } => int(context, op, width, rhs),
        Op::Checked { op: IntOp::Mul, signed, width, overflow, .. } => {
            checked_multiply(context, signed, width, context.block_label(overflow));
        }
        Op::Checked { op, signed, width, rhs, overflow } => {
            let arith_op = if op == IntOp::Add { ArithOp::Adds } else { ArithOp::Subs };
            arith(context, arith_op, width, d, 0, rhs);
            let cond = arm::overflow_cond(op, signed);
            Arm64::branch_if(context.code, cond, context.block_label(overflow));
        }
        Op::SetIf(condition) => {
            let cond = set_flags(context, condition, 0);
            Assembler { code: context.code }.cset(cond, d);
        }
        Op::Select { condition, width } => {
            let cond = set_flags(context, condition, 2);
            let (if_true, if_false) = (context.input(0), context.input(1));
            Assembler { code: context.code }.csel(cond, width, d, if_true, if_false);
        }
        Op::MultiplyAdd { subtract, width } => {
            let [a, b, c] = std::array::from_fn(|index| context.input(index));
            let op = if subtract { MultiplyAddOp::Msub } else { MultiplyAddOp::Madd };
            Assembler { code: context.code }.multiply_add(op, width, d, b, c, a);
        }
        op
        @ (Op::IntShifted { .. } | Op::MulHigh { .. } | Op::Divide { .. } | Op::Float { .. }) => {
            binary(context.code, op, d, context.input(0), context.input(1));
        }
        op => unary(context.code, op, d, context.input(0)),
    }
}

fn binary(code: &mut CodeBuffer, op: Op, d: Reg, a: Reg, b: Reg) {
    let mut asm = Assembler { code };
    match op {
        Op::IntShifted { op, width, shift, count } => {
            let shift = arm::shift_of(shift);
            let shifted = ArithOperand::Shifted(b, shift, count);
            let op = match op {
                IntOp::Add => return asm.arith(ArithOp::Add, width, d, a, shifted),
                IntOp::Sub => return asm.arith(ArithOp::Sub, width, d, a, shifted),
                IntOp::And => LogicOp::And,
                IntOp::Or => LogicOp::Orr,
                _ => LogicOp::Eor,
            };
            asm.logic_shifted(op, width, [d, a, b], shift, count);
        }
        Op::MulHigh { signed } => asm.wide_multiply(wide_multiply(signed, W64), d, a, b),
        Op::Divide { signed, remainder, width } => {
            let op = if signed { DivideOp::Sdiv } else { DivideOp::Udiv };
            asm.divide(op, width, if remainder { IP0 } else { d }, a, b);
            if remainder {
                asm.multiply_add(MultiplyAddOp::Msub, width, d, IP0, b, a);
            }
        }
        Op::Float { op, width } => {
            let op = match op {
                FloatOp::Add => asm::FloatOp::Fadd,
                FloatOp::Sub => asm::FloatOp::Fsub,
                FloatOp::Mul => asm::FloatOp::Fmul,
                FloatOp::Div => asm::FloatOp::Fdiv,
            };
            asm.float(op, width, d, a, b);
        }
        _ => unreachable!("{op:?} is not binary"),
    }
}

fn unary(code: &mut CodeBuffer, op: Op, d: Reg, a: Reg) {
    let mut asm = Assembler { code };
    match op {
        Op::IntUnary { op: IntUnaryOp::Negate, width } => asm.arith(ArithOp::Sub, width, d, ZR, a),
        Op::IntUnary { op: IntUnaryOp::Not, width } => asm.mvn(width, d, a),
        Op::ExtendClean if d == a => {}
        Op::ExtendClean => asm.extend(Extend::Uxtw, W64, d, a),
        Op::Extend { from, to } => {
            let extend = match from {
                Extension::I8 => Extend::Sxtb,
                Extension::U8 => Extend::Uxtb,
                Extension::I16 => Extend::Sxth,
                Extension::U16 => Extend::Uxth,
                Extension::I32 => Extend::Sxtw,
                Extension::U32 => Extend::Uxtw,
            };
            asm.extend(extend, to, d, a);
        }
        Op::Builtin { builtin, width } => self::builtin(asm, builtin, width, d, a),
        Op::FloatNegate(width) => asm.float_unary(FloatUnaryOp::Fneg, width, d, a),
        Op::FloatResize { to } => asm.fcvt(to, d, a),
        Op::IntToFloat { signed, int, float } => {
            let op = if signed { ToFloatOp::Scvtf } else { ToFloatOp::Ucvtf };
            asm.int_to_float(op, float, int, d, a);
        }
        // The hardware saturates just as LIR asks.
        Op::FloatToInt { signed, int, float } => {
            let op = if signed { FromFloatOp::Fcvtzs } else { FromFloatOp::Fcvtzu };
            asm.float_to_int(op, int, float, d, a);
        }
        Op::BitsToFloat(width) => asm.int_to_float(ToFloatOp::Fmov, width, width, d, a),
        Op::FloatToBits(width) => asm.float_to_int(FromFloatOp::Fmov, width, width, d, a),
        _ => unreachable!("{op:?} is not unary"),
    }
}

fn builtin(mut asm: Assembler<'_>, builtin: Builtin, width: Width, d: Reg, a: Reg) {
    match builtin {
        Builtin::Sqrt => asm.float_unary(FloatUnaryOp::Fsqrt, width, d, a),
        Builtin::Abs => asm.float_unary(FloatUnaryOp::Fabs, width, d, a),
        Builtin::Floor => asm.float_unary(FloatUnaryOp::Frintm, width, d, a),
        Builtin::Ceiling => asm.float_unary(FloatUnaryOp::Frintp, width, d, a),
        Builtin::Truncate => asm.float_unary(FloatUnaryOp::Frintz, width, d, a),
        Builtin::Round => asm.float_unary(FloatUnaryOp::Frintn, width, d, a),
        Builtin::PopCount => {
            asm.int_to_float(ToFloatOp::Fmov, width, width, FLOAT_SCRATCH, a);
            asm.count_ones(FLOAT_SCRATCH);
            asm.float_to_int(FromFloatOp::Fmov, W32, W32, d, FLOAT_SCRATCH);
        }
        Builtin::LeadingZeros => asm.bits(BitOp::Clz, width, d, a),
        Builtin::TrailingZeros => {
            asm.bits(BitOp::Rbit, width, d, a);
            asm.bits(BitOp::Clz, width, d, d);
        }
        Builtin::ByteSwap => asm.bits(BitOp::Rev, width, d, a),
        Builtin::Reinterpret => unreachable!("lowering makes this a move"),
    }
}

fn float_constant(code: &mut CodeBuffer, width: Width, d: Reg, bits: u64) {
    if let Some(value) = arm::float_immediate(width, bits) {
        return Assembler { code }.float_imm(width, d, value);
    }
    if bits != 0 {
        Arm64::constant(code, width, IP0, bits as i64);
    }
    let source = if bits == 0 { ZR } else { IP0 };
    Assembler { code }.int_to_float(ToFloatOp::Fmov, width, width, d, source);
}

fn int(context: &mut InstContext<'_>, op: IntOp, width: Width, rhs: Rhs) {
    let (d, a) = (context.def(0), context.input(0));
    let shift = match op {
        IntOp::Add => return arith(context, ArithOp::Add, width, d, 0, rhs),
        IntOp::Sub => return arith(context, ArithOp::Sub, width, d, 0, rhs),
        IntOp::And => return logic(context, LogicOp::And, width, d, 0, rhs),
        IntOp::Or => return logic(context, LogicOp::Orr, width, d, 0, rhs),
        IntOp::Xor => return logic(context, LogicOp::Eor, width, d, 0, rhs),
        IntOp::Mul => {
            let b = context.input(1);
            return Assembler { code: context.code }.mul(width, d, a, b);
        }
        _ => arm::shift_of(op),
    };
    if let Rhs::Immediate(count) = rhs {
        Assembler { code: context.code }.shift_imm(shift, width, d, a, count as u32);
    } else {
        let count = context.input(1);
        Assembler { code: context.code }.shift(shift, width, d, a, count);
    }
}

/// The operands start at input `first`.
fn arith(context: &mut InstContext<'_>, op: ArithOp, width: Width, d: Reg, first: usize, rhs: Rhs) {
    let a = context.input(first);
    if let Rhs::Immediate(value) = rhs {
        arith_imm(context.code, op, width, d, a, value);
    } else {
        let b = context.input(first + 1);
        Assembler { code: context.code }.arith(op, width, d, a, b);
    }
}

/// The value's magnitude is an [`ArithImmediate`].
pub(super) fn arith_imm(
    code: &mut CodeBuffer,
    op: ArithOp,
    width: Width,
    d: Reg,
    a: Reg,
    value: i32,
) {
    let magnitude = ArithImmediate::new(value.unsigned_abs()).expect("the rules admit the value");
    Assembler { code }.arith(if value < 0 { op.opposite() } else { op }, width, d, a, magnitude);
}

/// The operands start at input `first`.
fn logic(context: &mut InstContext<'_>, op: LogicOp, width: Width, d: Reg, first: usize, rhs: Rhs) {
    let a = context.input(first);
    if let Rhs::Immediate(value) = rhs {
        let mask = Bitmask::new(width, value as u64).expect("the rules admit the value");
        Assembler { code: context.code }.logic_imm(op, width, d, a, mask);
    } else {
        let b = context.input(first + 1);
        Assembler { code: context.code }.logic(op, width, d, a, b);
    }
}

/// Gives the whole product at 32 bits, and its high half at 64.
fn wide_multiply(signed: bool, width: Width) -> WideMultiplyOp {
    match (signed, width) {
        (true, W32) => WideMultiplyOp::Smull,
        (false, W32) => WideMultiplyOp::Umull,
        (true, W64) => WideMultiplyOp::Smulh,
        (false, W64) => WideMultiplyOp::Umulh,
    }
}

/// The product fits if its high half is the extension of its low half.
fn checked_multiply(context: &mut InstContext<'_>, signed: bool, width: Width, overflow: Label) {
    let (d, a, b) = (context.def(0), context.input(0), context.input(1));
    let mut asm = Assembler { code: context.code };
    if width == W32 {
        let extend = if signed { Extend::Sxtw } else { Extend::Uxtw };
        asm.wide_multiply(wide_multiply(signed, width), d, a, b);
        asm.arith(ArithOp::Subs, W64, ZR, d, ArithOperand::Extended(d, extend, 0));
    } else {
        asm.wide_multiply(wide_multiply(signed, width), IP0, a, b);
        asm.mul(W64, d, a, b);
        if !signed {
            return asm.branch_on_zero(false, W64, IP0, overflow);
        }
        asm.arith(ArithOp::Subs, W64, ZR, IP0, ArithOperand::Shifted(d, Shift::Asr, 63));
    }
    asm.branch_if(Cond::Ne, overflow);
}

pub(super) fn set_flags(context: &mut InstContext<'_>, condition: Condition, first: usize) -> Cond {
    match condition {
        Condition::Int { width, rhs, .. } => arith(context, ArithOp::Subs, width, ZR, first, rhs),
        Condition::Test { width, rhs, .. } => logic(context, LogicOp::Ands, width, ZR, first, rhs),
        Condition::Memory { .. } => unreachable!("Arm has no memory operands"),
        Condition::Float { width, .. } => {
            let (a, b) = (context.input(first), context.input(first + 1));
            Assembler { code: context.code }.fcmp(width, a, b);
        }
    }
    arm::relation_cond(condition)
}
