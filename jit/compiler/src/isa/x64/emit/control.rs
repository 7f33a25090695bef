//! Conditions, branches and calls.

use super::memory::scalar_size;
use super::{Emit, SCRATCH, precision, size};
use crate::emit::{Emitter, Label};
use crate::isa::x64::X64;
use crate::isa::x64::asm::{AluOp, Cond, FloatMask, Mem, Rm, Size, VectorOp};
use crate::lir::{Callee, Condition, FloatRelation, IntRelation, MemoryTest, Rhs};
use crate::target::Reg;

/// A switch with more cases than this uses a table.
const MAX_COMPARED_CASES: usize = 3;

fn int_cond(relation: IntRelation) -> Cond {
    match relation {
        IntRelation::Equal => Cond::E,
        IntRelation::NotEqual => Cond::Ne,
        IntRelation::Less => Cond::L,
        IntRelation::LessOrEqual => Cond::Le,
        IntRelation::Greater => Cond::G,
        IntRelation::GreaterOrEqual => Cond::Ge,
        IntRelation::Below => Cond::B,
        IntRelation::BelowOrEqual => Cond::Be,
        IntRelation::Above => Cond::A,
        IntRelation::AboveOrEqual => Cond::Ae,
    }
}

/// If at most 64 cases go to two places: a bit for each that goes where the first does, and one
/// of the others.
fn two_way_mask(cases: &[Label]) -> Option<(u64, usize)> {
    let other = cases.iter().position(|&case| case != cases[0]).unwrap_or(0);
    let is_two_way =
        cases.len() <= 64 && cases.iter().all(|&case| case == cases[0] || case == cases[other]);
    is_two_way.then(|| {
        (cases.iter().rfold(0, |mask, &case| mask << 1 | u64::from(case == cases[0])), other)
    })
}

impl Emit<'_, '_> {
    /// Sets the flags for a condition whose inputs start at `first`, and gives their test.
    fn compare(&mut self, condition: Condition, first: usize) -> Cond {
        if let Condition::Memory { test, scalar, address, rhs } = condition {
            return self.compare_memory(test, scalar_size(scalar), self.address(address), rhs);
        }
        let (a, last) = (self.input(first), self.input(self.cx.input_count() - 1));
        let (cond, negated) = match condition {
            Condition::Int { relation, width, rhs } => {
                match (a, rhs) {
                    (Rm::Reg(a), Rhs::Immediate(0)) => self.asm().test(size(width), a, a),
                    (_, Rhs::Immediate(value)) => {
                        self.asm().alu_imm(AluOp::Cmp, size(width), a, value)
                    }
                    (_, Rhs::Operand) => {
                        let a = self.cx.input(first);
                        self.asm().alu(AluOp::Cmp, size(width), a, last);
                    }
                }
                (int_cond(relation), false)
            }
            Condition::Test { zero, width, rhs } => {
                match rhs {
                    Rhs::Immediate(mask) => self.asm().test_imm(size(width), a, mask),
                    Rhs::Operand => {
                        let a = self.cx.input(first);
                        self.asm().test(size(width), last, a);
                    }
                }
                (Cond::Ne, zero)
            }
            Condition::Memory { .. } => unreachable!("it has no register to start from"),
            // No single test of `ucomis` tells equal from unordered.
            Condition::Float { relation: FloatRelation::Equal, negated, width } => {
                let mask = self.float_scratch();
                let mut asm = self.asm();
                asm.vector(VectorOp::Movaps, mask, a);
                asm.float_mask(FloatMask::Eq, precision(width), mask, last);
                asm.float_to_bits(Size::Dword, SCRATCH, mask);
                asm.test(Size::Dword, SCRATCH, SCRATCH);
                (Cond::Ne, negated)
            }
            Condition::Float { relation, negated, width } => {
                let a = self.cx.input(first);
                self.asm().ucomis(precision(width), a, last);
                (if relation == FloatRelation::Greater { Cond::A } else { Cond::Ae }, negated)
            }
        };
        if negated { cond.negate() } else { cond }
    }

    fn compare_memory(&mut self, test: MemoryTest, size: Size, address: Mem, rhs: Rhs) -> Cond {
        match (test, rhs) {
            (MemoryTest::Compare(_), Rhs::Immediate(value)) => {
                self.asm().alu_imm(AluOp::Cmp, size, address, value)
            }
            (MemoryTest::Bits { .. }, Rhs::Immediate(mask)) => {
                self.asm().test_imm(size, address, mask)
            }
            (_, Rhs::Operand) => {
                let other = self.last_input();
                match test {
                    MemoryTest::Compare(_) => self.asm().alu_mem(AluOp::Cmp, size, address, other),
                    MemoryTest::Bits { .. } => self.asm().test(size, address, other),
                }
            }
        }
        match test {
            MemoryTest::Compare(relation) => int_cond(relation),
            MemoryTest::Bits { zero } => {
                if zero {
                    Cond::E
                } else {
                    Cond::Ne
                }
            }
        }
    }

    pub(super) fn set_if(&mut self, condition: Condition, dst: Reg) {
        // The collector cannot stop amid this sequence, so a handler needs any fault to be at its start.
        let may_reach_handler =
            matches!(condition, Condition::Memory { .. }) && self.cx.has_handlers();
        let is_free = !may_reach_handler
            && (0..self.cx.input_count()).all(|index| self.input(index) != dst.into());
        if is_free {
            self.asm().constant(Size::Dword, dst, 0);
        }
        let cond = self.compare(condition, 0);
        self.asm().set(cond, dst);
        if !is_free {
            self.asm().movzx(Size::Byte, dst, dst);
        }
    }

    pub(super) fn select(&mut self, condition: Condition, size: Size, dst: Reg) {
        let (if_true, if_false) = (self.cx.input(0), self.cx.input(1));
        let cond = self.compare(condition, 2);
        if dst == if_true {
            return self.asm().cmov(cond.negate(), size, dst, if_false);
        }
        self.asm().mov_unless_there(size, dst, if_false);
        self.asm().cmov(cond, size, dst, if_true);
    }

    pub(super) fn jump_if(&mut self, condition: Condition, target: Label) {
        let Condition::Float { relation: FloatRelation::Equal, negated, width } = condition else {
            let cond = self.compare(condition, 0);
            return self.asm().jump_if(cond, target);
        };
        let (a, b) = (self.cx.input(0), self.input(1));
        self.with_exit(|this, exit| {
            let mut asm = this.asm();
            asm.ucomis(precision(width), a, b);
            asm.jump_if(Cond::P, if negated { target } else { exit });
            asm.jump_if(if negated { Cond::Ne } else { Cond::E }, target);
        });
    }

    /// Ends a terminator by taking an edge.
    fn take_edge(&mut self, edge: usize) {
        if !self.cx.falls_through(edge) {
            let label = self.cx.edge_labels()[edge];
            self.asm().jump(label);
        }
    }

    pub(super) fn branch(&mut self, condition: Condition) {
        let (condition, taken) =
            if self.cx.falls_through(0) { (condition.inverse(), 1) } else { (condition, 0) };
        self.jump_if(condition, self.cx.edge_labels()[taken]);
        self.take_edge(1 - taken);
    }

    pub(super) fn switch(&mut self) {
        let (&default, cases) = self.cx.edge_labels().split_last().expect("a switch has a default");
        let (index, entry) = (self.cx.input(0), self.cx.temp(0));
        let mut asm = self.asm();
        if cases.len() <= MAX_COMPARED_CASES {
            for (&case, value) in cases.iter().zip(0..).filter(|&(&case, _)| case != default) {
                asm.alu_imm(AluOp::Cmp, Size::Dword, index, value);
                asm.jump_if(Cond::E, case);
            }
            return self.take_edge(cases.len());
        }
        asm.alu_imm(AluOp::Cmp, Size::Dword, index, cases.len() as i32);
        asm.jump_if(Cond::Ae, default);
        if let Some((mask, other)) = two_way_mask(cases) {
            asm.mov_imm(entry, mask as i64);
            asm.bt(Size::Qword, entry, index);
            asm.jump_if(Cond::B, cases[0]);
            return self.take_edge(other);
        }
        let table = asm.code.data_label(4);
        cases.iter().for_each(|&case| asm.code.table_entry(case, table));
        asm.mov(Size::Dword, entry, index);
        asm.lea(Size::Qword, SCRATCH, Mem::Label(table));
        asm.movsx(Size::Qword, Size::Dword, entry, Mem::indexed(SCRATCH, entry, 2, 0));
        asm.alu(AluOp::Add, Size::Qword, entry, SCRATCH);
        asm.jump_indirect(entry);
    }

    /// Where the address of an indirect callee, or of a stub's cell, is.
    fn code_pointer(&self, callee: Callee) -> Rm {
        match callee {
            Callee::Cell(cell) => Mem::Symbol(cell, 0).into(),
            Callee::Memory(offset) => Mem::offset(self.cx.input(0), offset).into(),
            Callee::Operand | Callee::Stub => self.input(0),
            Callee::Direct(_) => unreachable!("the callee is indirect"),
        }
    }

    pub(super) fn call(&mut self, callee: Callee) {
        if let Callee::Direct(symbol) = callee {
            return self.asm().call_symbol(symbol);
        }
        let pointer = self.code_pointer(callee);
        if callee == Callee::Stub {
            self.asm().mov(Size::Qword, SCRATCH, pointer);
            return self.asm().call_indirect(Mem::offset(SCRATCH, 0));
        }
        self.asm().call_indirect(pointer);
    }

    pub(super) fn tail_call(&mut self, callee: Callee) {
        if let Callee::Operand | Callee::Memory(_) | Callee::Stub = callee {
            let pointer = self.code_pointer(callee);
            self.asm().mov(Size::Qword, SCRATCH, pointer);
        }
        let steps = self.cx.epilog_steps();
        X64::epilog(self.cx.code, steps, false);
        match callee {
            Callee::Direct(symbol) => self.asm().jump_symbol(symbol),
            Callee::Cell(cell) => self.asm().jump_indirect(Mem::Symbol(cell, 0)),
            Callee::Operand | Callee::Memory(_) => self.asm().jump_out(SCRATCH),
            Callee::Stub => self.asm().jump_out(Mem::offset(SCRATCH, 0)),
        }
    }
}
