//! The instructions of the shared Arm emitter, on arm64.

use super::asm::{
    self, ArithImmediate, ArithOp, ArithOperand, Assembler, Barrier, Bitmask, BranchOp, Extend,
    FloatUnaryOp, LogicOp, MoveWideOp, RegisterBranchOp, ZR,
};
use super::{Arm64, compute, pairs};
use crate::emit::{CodeBuffer, InstContext, Label};
use crate::host::Symbol;
use crate::ir::{Scalar, Type};
use crate::isa::arm::{Cond, Destination, Machine, Mem, Shift};
use crate::lir::Width::{self, W32, W64};
use crate::lir::{Condition, Fence, Op};
use crate::target::arm64::{FP, IP0, IP1, SP};
use crate::target::{Reg, RegSet};

impl Machine for Arm64 {
    const WORD: Scalar = Scalar::I64;
    const WIDTH: Width = W64;
    const SP: Reg = SP;
    const FP: Reg = FP;
    const SCRATCH: [Reg; 2] = [IP0, IP1];

    fn reaches(scalar: Scalar, offset: i32) -> bool {
        asm::reaches(scalar, offset)
    }

    fn pair_reaches(offset: i32) -> bool {
        asm::pair_reaches(Scalar::I64, offset)
    }

    fn indexes(scalar: Scalar, shift: u8) -> bool {
        shift == 0 || u32::from(shift) == asm::scale(scalar)
    }

    fn load(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem) {
        Assembler { code }.load(scalar, t, mem);
    }

    fn store(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem) {
        Assembler { code }.store(scalar, t, mem);
    }

    fn store_pair(code: &mut CodeBuffer, first: Reg, second: Reg, mem: Mem) {
        Assembler { code }.store_pair(Scalar::I64, first, second, mem);
    }

    fn load_cell(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32) {
        Assembler { code }.load_cell(d, symbol, addend);
    }

    fn load_exclusive(code: &mut CodeBuffer, width: Width, t: Reg, base: Reg) {
        Assembler { code }.load_exclusive(width, t, base);
    }

    fn store_exclusive(code: &mut CodeBuffer, width: Width, status: Reg, t: Reg, base: Reg) {
        Assembler { code }.store_exclusive(width, status, t, base);
    }

    fn fence(code: &mut CodeBuffer, fence: Fence) {
        Assembler { code }.dmb(if fence == Fence::Acquire { Barrier::Ishld } else { Barrier::Ish });
    }

    fn push(code: &mut CodeBuffer, regs: RegSet, size: u32) {
        let mem = Mem::PreIndex(SP, -(size as i32));
        match one_or_two(regs) {
            (first, Some(second)) => Assembler { code }.store_pair(Scalar::I64, first, second, mem),
            (only, None) => Assembler { code }.store(Scalar::I64, only, mem),
        }
    }

    fn pop(code: &mut CodeBuffer, regs: RegSet, size: u32, returns: bool) {
        let (mut asm, mem) = (Assembler { code }, Mem::PostIndex(SP, size as i32));
        match one_or_two(regs) {
            (first, Some(second)) => asm.load_pair(Scalar::I64, first, second, mem),
            (only, None) => asm.load(Scalar::I64, only, mem),
        }
        if returns {
            asm.ret();
        }
    }

    fn mov(code: &mut CodeBuffer, ty: Type, d: Reg, n: Reg) {
        let width = if ty.size(8) == 8 { W64 } else { W32 };
        if ty.is_float() {
            Assembler { code }.float_unary(FloatUnaryOp::Fmov, width, d, n);
        } else {
            Assembler { code }.logic(LogicOp::Orr, width, d, ZR, n);
        }
    }

    /// Starts from all zeros or all ones, whichever leaves fewer 16-bit pieces to set.
    fn constant(code: &mut CodeBuffer, width: Width, d: Reg, value: i64) {
        let mut asm = Assembler { code };
        let width = if value >> 32 == 0 { W32 } else { width };
        let pieces =
            (0..width.bits() / 16).map(|position| (position, (value >> (16 * position)) as u16));
        let unlike =
            |background: u16| pieces.clone().filter(move |&(_, piece)| piece != background);
        let background = if unlike(u16::MAX).count() < unlike(0).count() { u16::MAX } else { 0 };
        if unlike(background).count() > 1
            && let Some(mask) = Bitmask::new(width, value as u64)
        {
            return asm.logic_imm(LogicOp::Orr, width, d, ZR, mask);
        }
        let mut rest = unlike(background);
        let (position, piece) = rest.next().unwrap_or((0, background));
        let first = if background == 0 { MoveWideOp::Movz } else { MoveWideOp::Movn };
        asm.move_wide(first, width, d, piece ^ background, position);
        for (position, piece) in rest {
            asm.move_wide(MoveWideOp::Movk, width, d, piece, position);
        }
    }

    fn zero(_: &mut CodeBuffer, _: Reg) -> Reg {
        ZR
    }

    fn symbol_address(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32) {
        Assembler { code }.symbol_address(d, symbol, addend);
    }

    fn code_address(code: &mut CodeBuffer, d: Reg, label: Label) {
        Assembler { code }.label_address(d, label);
    }

    fn add_offset(code: &mut CodeBuffer, d: Reg, mut n: Reg, offset: i32) {
        let magnitude = offset.unsigned_abs();
        if magnitude >> 24 != 0 {
            let temp = if d == n { IP1 } else { d };
            Self::constant(code, W32, temp, offset.into());
            let offset = ArithOperand::Extended(temp, Extend::Sxtw, 0);
            return Assembler { code }.arith(ArithOp::Add, W64, d, n, offset);
        }
        if offset == 0 && d != SP && n != SP && d != n {
            return Self::mov(code, Type::I64, d, n);
        }
        let (pages, rest) = (offset - offset % 4096, offset % 4096);
        if pages != 0 {
            compute::arith_imm(code, ArithOp::Add, W64, d, n, pages);
            n = d;
        }
        if rest != 0 || d != n {
            compute::arith_imm(code, ArithOp::Add, W64, d, n, rest);
        }
    }

    fn add_index(code: &mut CodeBuffer, d: Reg, base: Reg, index: Reg, width: Width, shift: u8) {
        let index = match width {
            W32 => ArithOperand::Extended(index, Extend::Uxtw, shift),
            W64 => ArithOperand::Shifted(index, Shift::Lsl, shift),
        };
        Assembler { code }.arith(ArithOp::Add, W64, d, base, index);
    }

    fn count_down(code: &mut CodeBuffer, counter: Reg, step: u8) {
        compute::arith_imm(code, ArithOp::Subs, W64, counter, counter, step.into());
    }

    fn compare(code: &mut CodeBuffer, width: Width, a: Reg, b: Reg) {
        Assembler { code }.arith(ArithOp::Subs, width, ZR, a, b);
    }

    fn compare_constant(code: &mut CodeBuffer, a: Reg, value: u32) {
        let value = ArithImmediate::new(value).map(ArithOperand::from).unwrap_or_else(|| {
            Self::constant(code, W32, IP0, value.into());
            IP0.into()
        });
        Assembler { code }.arith(ArithOp::Subs, W32, ZR, a, value);
    }

    fn set_flags(context: &mut InstContext<'_>, condition: Condition, first: usize) -> Cond {
        compute::set_flags(context, condition, first)
    }

    fn branch_if(code: &mut CodeBuffer, cond: Cond, target: Label) {
        Assembler { code }.branch_if(cond, target);
    }

    fn branch_on_zero(code: &mut CodeBuffer, zero: bool, width: Width, t: Reg, target: Label) {
        Assembler { code }.branch_on_zero(zero, width, t, target);
    }

    fn branch_on_bit(code: &mut CodeBuffer, zero: bool, t: Reg, bit: u32, target: Label) {
        Assembler { code }.branch_on_bit(zero, t, bit, target);
    }

    fn transfer(code: &mut CodeBuffer, link: bool, to: Destination) {
        let (direct, indirect) = if link {
            (BranchOp::Bl, RegisterBranchOp::Blr)
        } else {
            (BranchOp::B, RegisterBranchOp::Br)
        };
        match to {
            Destination::Label(label) => Assembler { code }.branch(direct, label),
            Destination::Symbol(symbol) => Assembler { code }.branch_to_symbol(direct, symbol),
            Destination::Register(reg) => Assembler { code }.branch_to_register(indirect, reg),
        }
    }

    fn jump_through(code: &mut CodeBuffer, index: Reg, table: Label) {
        let mut asm = Assembler { code };
        asm.label_address(IP0, table);
        asm.arith(ArithOp::Add, W64, IP1, IP0, ArithOperand::Extended(index, Extend::Uxtw, 2));
        asm.load(Scalar::I32, IP1, Mem::Offset(IP1, 0));
        asm.arith(ArithOp::Add, W64, IP0, IP0, ArithOperand::Extended(IP1, Extend::Sxtw, 0));
        asm.branch_to_register(RegisterBranchOp::Br, IP0);
    }

    fn ret(code: &mut CodeBuffer) {
        Assembler { code }.ret();
    }

    fn nop(code: &mut CodeBuffer) {
        Assembler { code }.nop();
    }

    fn trap(code: &mut CodeBuffer) {
        Assembler { code }.brk();
    }

    fn other(context: &mut InstContext<'_>) {
        match *context.op() {
            Op::LoadPair { scalar, address } => pairs::load(context, scalar, address),
            Op::StorePair { scalar, address } => pairs::store(context, scalar, address),
            Op::CopyBlock { to, from, size } => pairs::fill_block(context, to, Some(from), size),
            Op::ZeroBlock { to, size } => pairs::fill_block(context, to, None, size),
            _ => compute::instruction(context),
        }
    }
}

fn one_or_two(regs: RegSet) -> (Reg, Option<Reg>) {
    let mut regs = regs.iter();
    (regs.next().expect("a push has a register"), regs.next())
}
