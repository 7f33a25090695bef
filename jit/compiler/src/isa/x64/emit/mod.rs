//! Turns each LIR instruction into x64 machine instructions.

mod builtins;
mod control;
mod float;
mod frame;
mod integer;
mod memory;

use super::asm::{Assembler, Mem, Rm, Size, UnaryOp};
use crate::emit::{InstContext, Label, Place, StackAddress};
use crate::isa::Precision;
use crate::lir::{Extension, Fence, IntUnaryOp, Op, Width};
use crate::target::{Reg, x64};

const SCRATCH: Reg = x64::R11;

impl From<StackAddress> for Mem {
    fn from(address: StackAddress) -> Mem {
        Mem::offset(address.base, address.offset)
    }
}

impl From<Place> for Rm {
    fn from(place: Place) -> Rm {
        match place {
            Place::Register(reg) => reg.into(),
            Place::Stack(address) => Rm::Mem(address.into()),
        }
    }
}

fn size(width: Width) -> Size {
    match width {
        Width::W32 => Size::Dword,
        Width::W64 => Size::Qword,
    }
}

fn precision(width: Width) -> Precision {
    match width {
        Width::W32 => Precision::Single,
        Width::W64 => Precision::Double,
    }
}

/// The emitter at work on one instruction.
struct Emit<'a, 'b> {
    cx: &'a mut InstContext<'b>,
}

impl Emit<'_, '_> {
    fn asm(&mut self) -> Assembler<'_> {
        Assembler { code: self.cx.code }
    }

    fn input(&self, index: usize) -> Rm {
        self.cx.input_place(index).into()
    }

    fn last_input(&self) -> Reg {
        self.cx.input(self.cx.input_count() - 1)
    }

    fn float_scratch(&self) -> Reg {
        self.cx.target().registers().float_scratch.expect("x64 reserves a float register")
    }

    /// Emits code that may jump to its own end.
    fn with_exit(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let exit = self.cx.code.new_label();
        body(self, exit);
        self.cx.code.bind(exit);
    }

    fn instruction(&mut self) {
        let op = *self.cx.op();
        // Only an operation with a result looks at this.
        let dst = if self.cx.def_count() > 0 { self.cx.def(0) } else { SCRATCH };
        match op {
            Op::IntConstant { width, value } => self.asm().constant(size(width), dst, value),
            Op::FloatConstant { width, bits } => self.float_constant(width, dst, bits),
            Op::Address(address) => {
                let address = self.address(address);
                self.asm().lea(Size::Qword, dst, address);
            }
            Op::BlockAddress(block) => {
                let label = self.cx.block_label(block);
                self.asm().lea(Size::Qword, dst, Mem::Label(label));
            }

            Op::Load { scalar, address } => self.load(scalar, dst, address),
            Op::Store { scalar, address, value } => self.store(scalar, address, value),
            Op::Touch(address) => {
                let address = self.address(address);
                self.asm().test(Size::Byte, address, x64::RAX);
            }
            Op::CopyBlock { to, from, size } => self.fill_block(to, Some(from), size),
            Op::ZeroBlock { to, size } => self.fill_block(to, None, size),
            Op::LoadWidened(address) => {
                let address = self.address(address);
                self.asm().movsx(Size::Qword, Size::Dword, dst, address);
            }
            Op::IntFromMemory { op, width, address } => {
                self.int_from_memory(op, size(width), dst, address)
            }
            Op::FloatFromMemory { op, width, address } => {
                let address = self.address(address);
                self.asm().float(float::float_op(op), precision(width), dst, address);
            }
            Op::Modify { op, scalar, address, rhs } => self.modify(op, scalar, address, rhs),
            Op::LoadPair { .. }
            | Op::StorePair { .. }
            | Op::IntShifted { .. }
            | Op::MultiplyAdd { .. } => unreachable!("x64 has no {op:?}"),
            Op::CopyWords { count } => self.fill_words(count, Some(self.cx.input(1))),
            Op::ZeroWords { count } => self.fill_words(count, None),
            Op::Atomic { op, width } => self.atomic(op, size(width), dst),
            Op::Fence(Fence::Full) => self.asm().fence(),
            // Every x64 load acquires, and every store releases.
            Op::Fence(Fence::Acquire | Fence::Release) => {}
            Op::StackAlloc => self.stack_alloc(dst),

            Op::Int { op, width, rhs } => self.wrapping(op, size(width), dst, rhs),
            Op::IntUnary { op: IntUnaryOp::Negate, width } => {
                self.asm().unary(UnaryOp::Neg, size(width), dst)
            }
            Op::IntUnary { op: IntUnaryOp::Not, width } => {
                self.asm().unary(UnaryOp::Not, size(width), dst)
            }
            Op::Checked { op, signed, width, rhs, overflow } => {
                self.checked(op, signed, size(width), rhs, overflow)
            }
            Op::MulHigh { signed } => {
                let factor = self.input(1);
                self.asm().unary(
                    if signed { UnaryOp::Imul } else { UnaryOp::Mul },
                    Size::Qword,
                    factor,
                );
            }
            Op::Divide { signed, width, .. } => self.divide(signed, size(width)),
            Op::ExtendClean if self.input(0) == dst.into() => {}
            Op::ExtendClean => self.extend(Extension::U32, Size::Qword, dst),
            Op::Extend { from, to } => self.extend(from, size(to), dst),
            Op::Builtin { builtin, width } => self.builtin(builtin, width, dst),

            Op::Float { op, width } => self.float(op, precision(width), dst),
            Op::FloatNegate(width) => self.float_negate(width, dst),
            Op::FloatResize { to } => self.float_resize(to, dst),
            Op::IntToFloat { signed, int, float } => {
                self.int_to_float(signed, size(int), precision(float), dst)
            }
            Op::FloatToInt { signed: true, int, float } => {
                self.float_to_signed(size(int), precision(float), dst)
            }
            Op::FloatToInt { signed: false, int, float } => self.float_to_unsigned(int, float, dst),
            Op::BitsToFloat(width) => {
                let src = self.cx.input(0);
                self.asm().bits_to_float(size(width), dst, src);
            }
            Op::FloatToBits(width) => {
                let src = self.cx.input(0);
                self.asm().float_to_bits(size(width), dst, src);
            }

            Op::SetIf(condition) => self.set_if(condition, dst),
            Op::Select { condition, width } => self.select(condition, size(width), dst),
            Op::ThrowIf { condition, target } => {
                self.jump_if(condition, self.cx.block_label(target))
            }
            Op::Branch(condition) => self.branch(condition),
            Op::Switch => self.switch(),
            Op::Call(callee) => self.call(callee),
            Op::CallFunclet(entry) => {
                let label = self.cx.block_label(entry);
                self.asm().call_label(label);
            }
            Op::TailCall(callee) => self.tail_call(callee),

            Op::Entry | Op::AllowGc | Op::Copy | Op::Jump | Op::Return | Op::Unreachable => {
                unreachable!("the driver emits {op:?}")
            }
        }
    }
}
