//! The instructions of the shared Arm emitter, in Thumb-2.

use super::asm::{
    self, AddWideOp, AluOp, Assembler, BranchOp, CompareOp, Flags, FloatUnaryOp, Immediate, MoveOp,
    MoveWideOp, Operand, RegisterBranchOp,
};
use super::rules::with_immediate;
use super::{Arm32, compute};
use crate::emit::{CodeBuffer, InstContext, Label};
use crate::host::Symbol;
use crate::ir::{Scalar, Type};
use crate::isa::arm::{Cond, Destination, Machine, Mem, Shift};
use crate::lir::Width::{self, W32, W64};
use crate::lir::{Condition, Fence};
use crate::target::arm32::{FP, IP, LR, PC, SP};
use crate::target::{Reg, RegSet};

impl Machine for Arm32 {
    const WORD: Scalar = Scalar::I32;
    const WIDTH: Width = W32;
    const SP: Reg = SP;
    const FP: Reg = FP;
    const SCRATCH: [Reg; 2] = [IP, LR];

    fn reaches(scalar: Scalar, offset: i32) -> bool {
        asm::reaches(scalar, offset)
    }

    fn pair_reaches(offset: i32) -> bool {
        asm::pair_reaches(offset)
    }

    fn indexes(scalar: Scalar, shift: u8) -> bool {
        shift <= 3 && !scalar.ty().is_float()
    }

    fn load(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem) {
        Assembler { code }.load(scalar, t, mem);
    }

    fn store(code: &mut CodeBuffer, scalar: Scalar, t: Reg, mem: Mem) {
        Assembler { code }.store(scalar, t, mem);
    }

    fn store_pair(code: &mut CodeBuffer, first: Reg, second: Reg, mem: Mem) {
        Assembler { code }.store_pair(first, second, mem);
    }

    fn load_cell(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32) {
        let mut asm = Assembler { code };
        asm.symbol_address(d, symbol, addend);
        asm.load(Scalar::I32, d, Mem::Offset(d, 0));
    }

    fn load_exclusive(code: &mut CodeBuffer, width: Width, t: Reg, base: Reg) {
        assert_eq!(width, W32, "arm32 has no atomic pairs");
        Assembler { code }.load_exclusive(t, base);
    }

    fn store_exclusive(code: &mut CodeBuffer, _: Width, status: Reg, t: Reg, base: Reg) {
        Assembler { code }.store_exclusive(status, t, base);
    }

    fn fence(code: &mut CodeBuffer, _: Fence) {
        Assembler { code }.dmb();
    }

    fn push(code: &mut CodeBuffer, regs: RegSet, size: u32) {
        debug_assert_eq!(size, 4 * regs.len());
        Assembler { code }.push(regs);
    }

    fn pop(code: &mut CodeBuffer, regs: RegSet, _: u32, returns: bool) {
        if returns && regs.contains(LR) {
            return Assembler { code }.pop((regs - LR.into()) | PC.into());
        }
        Assembler { code }.pop(regs);
        if returns {
            Self::ret(code);
        }
    }

    fn mov(code: &mut CodeBuffer, ty: Type, d: Reg, n: Reg) {
        match ty {
            Type::F32 => Assembler { code }.float_unary(FloatUnaryOp::Vmov, W32, d, n),
            Type::F64 => Assembler { code }.float_unary(FloatUnaryOp::Vmov, W64, d, n),
            _ => Assembler { code }.mov(d, n),
        }
    }

    fn constant(code: &mut CodeBuffer, _: Width, d: Reg, value: i64) {
        let (mut asm, value) = (Assembler { code }, value as u32);
        if let Some(value) = Immediate::new(value) {
            asm.move_operand(MoveOp::Mov, d, value);
        } else if let Some(inverse) = Immediate::new(!value) {
            asm.move_operand(MoveOp::Mvn, d, inverse);
        } else {
            asm.move_wide(MoveWideOp::Movw, d, value as u16);
            if value >> 16 != 0 {
                asm.move_wide(MoveWideOp::Movt, d, (value >> 16) as u16);
            }
        }
    }

    fn zero(code: &mut CodeBuffer, spare: Reg) -> Reg {
        Self::constant(code, W32, spare, 0);
        spare
    }

    fn symbol_address(code: &mut CodeBuffer, d: Reg, symbol: Symbol, addend: i32) {
        Assembler { code }.symbol_address(d, symbol, addend);
    }

    fn code_address(code: &mut CodeBuffer, d: Reg, label: Label) {
        Assembler { code }.label_address(d, label, true);
    }

    /// Adds eight bits at a time from the top, until one instruction takes the rest.
    fn add_offset(code: &mut CodeBuffer, d: Reg, mut n: Reg, mut offset: i32) {
        let mut asm = Assembler { code };
        while offset != 0 {
            let magnitude = offset.unsigned_abs();
            if let Some((op, value)) = with_immediate(AluOp::Add, offset) {
                return asm.alu(op, Flags::Any, d, n, value);
            } else if magnitude < 4096 {
                let op = if offset < 0 { AddWideOp::Subw } else { AddWideOp::Addw };
                return asm.add_wide(op, d, n, magnitude);
            }
            let top = offset - offset % (1 << (magnitude.ilog2() - 7));
            let (op, value) = with_immediate(AluOp::Add, top).expect("any eight bits encode");
            asm.alu(op, Flags::Any, d, n, value);
            (n, offset) = (d, offset - top);
        }
        if d != n {
            asm.mov(d, n);
        }
    }

    fn add_index(code: &mut CodeBuffer, d: Reg, base: Reg, index: Reg, _: Width, shift: u8) {
        let index = Operand::Shifted(index, Shift::Lsl, shift);
        Assembler { code }.alu(AluOp::Add, Flags::Any, d, base, index);
    }

    fn count_down(code: &mut CodeBuffer, counter: Reg, step: u8) {
        Assembler { code }.alu(AluOp::Sub, Flags::Set, counter, counter, Immediate::byte(step));
    }

    fn compare(code: &mut CodeBuffer, _: Width, a: Reg, b: Reg) {
        Assembler { code }.compare(CompareOp::Cmp, a, b);
    }

    fn compare_constant(code: &mut CodeBuffer, a: Reg, value: u32) {
        let value = Immediate::new(value).map(Operand::from).unwrap_or_else(|| {
            Self::constant(code, W32, IP, value.into());
            IP.into()
        });
        Assembler { code }.compare(CompareOp::Cmp, a, value);
    }

    fn set_flags(context: &mut InstContext<'_>, condition: Condition, first: usize) -> Cond {
        compute::set_flags(context, condition, first)
    }

    fn branch_if(code: &mut CodeBuffer, cond: Cond, target: Label) {
        Assembler { code }.branch_if(cond, target);
    }

    fn branch_on_zero(code: &mut CodeBuffer, zero: bool, _: Width, t: Reg, target: Label) {
        Assembler { code }.branch_on_zero(zero, t, target);
    }

    fn branch_on_bit(code: &mut CodeBuffer, zero: bool, t: Reg, bit: u32, target: Label) {
        let mut asm = Assembler { code };
        let is_set = if bit == 31 {
            asm.compare(CompareOp::Cmp, t, Immediate::byte(0));
            Cond::Lt
        } else {
            asm.compare(CompareOp::Tst, t, Immediate::new(1 << bit).expect("any one bit encodes"));
            Cond::Ne
        };
        asm.branch_if(if zero { is_set.negate() } else { is_set }, target);
    }

    fn transfer(code: &mut CodeBuffer, link: bool, to: Destination) {
        let (direct, indirect) = if link {
            (BranchOp::Bl, RegisterBranchOp::Blx)
        } else {
            (BranchOp::B, RegisterBranchOp::Bx)
        };
        match to {
            Destination::Label(label) => Assembler { code }.branch(direct, label),
            Destination::Symbol(symbol) => Assembler { code }.branch_to_symbol(direct, symbol),
            Destination::Register(reg) => Assembler { code }.branch_to_register(indirect, reg),
        }
    }

    fn jump_through(code: &mut CodeBuffer, index: Reg, table: Label) {
        let mut asm = Assembler { code };
        asm.label_address(IP, table, false);
        asm.load(Scalar::I32, LR, Mem::Indexed { base: IP, index, shift: 2 });
        asm.alu(AluOp::Add, Flags::Any, IP, IP, LR);
        // Unlike `bx`, this stays in Thumb state whatever the lowest bit.
        asm.mov(PC, IP);
    }

    fn ret(code: &mut CodeBuffer) {
        Assembler { code }.branch_to_register(RegisterBranchOp::Bx, LR);
    }

    fn nop(code: &mut CodeBuffer) {
        Assembler { code }.nop();
    }

    fn trap(code: &mut CodeBuffer) {
        Assembler { code }.udf();
    }

    fn other(context: &mut InstContext<'_>) {
        compute::instruction(context);
    }
}
