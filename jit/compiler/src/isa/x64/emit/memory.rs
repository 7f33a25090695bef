//! Loads, stores, block operations, atomics and `localloc`.

use super::{Emit, SCRATCH};
use crate::emit::{Emitter, Label};
use crate::ir::{AtomicOp, Scalar};
use crate::isa::Precision;
use crate::isa::x64::X64;
use crate::isa::x64::asm::{AluOp, Assembler, Cond, LockedOp, Mem, Size, VectorOp};
use crate::lir::{Address, Area, Base, Rhs};
use crate::target::x64::RSP;
use crate::target::{Reg, Target};

pub(super) fn scalar_size(scalar: Scalar) -> Size {
    match scalar.size(8) {
        1 => Size::Byte,
        2 => Size::Word,
        4 => Size::Dword,
        _ => Size::Qword,
    }
}

impl Assembler<'_> {
    #[inline(always)]
    pub(super) fn load_scalar(&mut self, scalar: Scalar, dst: Reg, src: Mem) {
        match scalar {
            Scalar::F32 => self.load_float(Precision::Single, dst, src),
            Scalar::F64 => self.load_float(Precision::Double, dst, src),
            Scalar::I8 | Scalar::I16 => self.movsx(Size::Dword, scalar_size(scalar), dst, src),
            _ => self.movzx(scalar_size(scalar), dst, src),
        }
    }

    #[inline(always)]
    pub(super) fn store_scalar(&mut self, scalar: Scalar, dst: Mem, src: Reg) {
        match scalar {
            Scalar::F32 => self.store_float(Precision::Single, dst, src),
            Scalar::F64 => self.store_float(Precision::Double, dst, src),
            _ => self.store(scalar_size(scalar), dst, src),
        }
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.code.new_label();
        self.code.bind(label);
        label
    }

    /// Repeats `body` while the scratch register climbs by `step` from `-bytes` to zero.
    pub(super) fn count_up(&mut self, bytes: u32, step: i32, body: impl FnOnce(&mut Self)) {
        self.mov_imm(SCRATCH, -i64::from(bytes));
        let again = self.label_here();
        body(self);
        self.alu_imm(AluOp::Add, Size::Qword, SCRATCH, step);
        self.jump_if(Cond::Ne, again);
    }
}

impl Emit<'_, '_> {
    /// The address whose registers are the first inputs.
    #[inline(always)]
    pub(super) fn address(&self, Address { base, index_shift, offset, .. }: Address) -> Mem {
        if let Base::Symbol(symbol) = base {
            return Mem::Symbol(symbol, offset);
        }
        let start = self.cx.area(Area { base, offset }, 0);
        let index =
            index_shift.map(|shift| (self.cx.input(usize::from(base == Base::Operand)), shift));
        Mem::At { base: Some(start.base), index, offset: start.offset }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, scalar: Scalar, dst: Reg, address: Address) {
        let address = self.address(address);
        self.asm().load_scalar(scalar, dst, address);
    }

    pub(super) fn store(&mut self, scalar: Scalar, address: Address, value: Rhs) {
        let address = self.address(address);
        match value {
            Rhs::Immediate(value) => self.asm().store_imm(scalar_size(scalar), address, value),
            Rhs::Operand => {
                let value = self.last_input();
                self.asm().store_scalar(scalar, address, value);
            }
        }
    }

    /// Fills from `source`, or else with zeros, without a loop.
    pub(super) fn fill_block(&mut self, to: Area, source: Option<Area>, size: u16) {
        let source = source.map(|from| self.cx.area(from, usize::from(to.base == Base::Operand)));
        let (to, data) = (self.cx.area(to, 0), self.cx.temp(0));
        let mut asm = self.asm();
        if source.is_none() {
            asm.vector(VectorOp::Xorps, data, data);
        }
        for offset in (0..size.into()).step_by(16) {
            if let Some(from) = source {
                asm.load_vector(data, Mem::offset(from.base, from.offset + offset));
            }
            asm.store_vector(Mem::offset(to.base, to.offset + offset), data);
        }
    }

    /// Fills words from `source`, or else with zeros, two at a time.
    pub(super) fn fill_words(&mut self, count: u32, source: Option<Reg>) {
        let (to, data, bytes) = (self.cx.input(0), self.float_scratch(), count / 2 * 16);
        let mut asm = self.asm();
        if source.is_none() {
            asm.vector(VectorOp::Xorps, data, data);
        }
        if bytes > 0 {
            asm.count_up(bytes, 16, |asm| {
                if let Some(from) = source {
                    asm.load_vector(data, Mem::indexed(from, SCRATCH, 0, bytes as i32));
                }
                asm.store_vector(Mem::indexed(to, SCRATCH, 0, bytes as i32), data);
            });
        }
        if count % 2 == 1 {
            if let Some(from) = source {
                asm.load_float(Precision::Double, data, Mem::offset(from, bytes as i32));
            }
            asm.store_float(Precision::Double, Mem::offset(to, bytes as i32), data);
        }
    }

    pub(super) fn atomic(&mut self, op: AtomicOp, size: Size, dst: Reg) {
        let (cell, value) = (Mem::offset(self.cx.input(0), 0), self.cx.input(1));
        match op {
            AtomicOp::Exchange => self.asm().xchg(size, cell, dst),
            AtomicOp::Add => self.asm().locked(LockedOp::Xadd, size, cell, dst),
            AtomicOp::CompareExchange => self.asm().locked(LockedOp::Cmpxchg, size, cell, value),
        }
    }

    /// Pushes zeros, starting over the outgoing area, which holds nothing between calls.
    pub(super) fn stack_alloc(&mut self, dst: Reg) {
        let (bytes, outgoing) = (self.cx.input(0), self.cx.outgoing_size());
        let mut asm = self.asm();
        let (again, test) = (asm.code.new_label(), asm.code.new_label());
        asm.mov(Size::Qword, SCRATCH, bytes);
        asm.constant(Size::Qword, dst, 0);
        if outgoing > 0 {
            asm.alu_imm(AluOp::Add, Size::Qword, RSP, outgoing as i32);
        }
        asm.test(Size::Qword, SCRATCH, SCRATCH);
        asm.jump(test);
        asm.code.bind(again);
        asm.push(dst);
        asm.push(dst);
        asm.alu_imm(AluOp::Sub, Size::Qword, SCRATCH, 16);
        asm.code.bind(test);
        asm.jump_if(Cond::A, again);
        asm.mov(Size::Qword, dst, RSP);
        if outgoing >= Target::PAGE_SIZE {
            X64::probe_stack(asm.code, outgoing);
        }
        if outgoing > 0 {
            asm.alu_imm(AluOp::Sub, Size::Qword, RSP, outgoing as i32);
        }
    }
}
