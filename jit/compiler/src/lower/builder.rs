//! Appends LIR instructions, and finds the registers of IR values.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Lowerer;
use crate::ir::{self, Type, Value};
use crate::lir::{Constraints, ImmediateUse, Inst, IntOp, Kind, Op, Operand, Rhs, VReg, Width};
use crate::target::RegSet;

/// The few virtual registers that an ordinary instruction reads.
pub(super) type Uses = SmallVec<[VReg; 6]>;

/// Where a value is: in `low`, and also in `high` if it is a pair.
#[derive(Clone, Copy)]
pub(super) struct Regs {
    pub low: VReg,
    pub high: VReg,
}

impl Regs {
    pub const NONE: Regs = Regs { low: VReg::NONE, high: VReg::NONE };

    pub fn iter(self) -> impl Iterator<Item = VReg> {
        [self.low, self.high].into_iter().take_while(|&reg| reg != VReg::NONE)
    }

    /// The half that starts at this byte of the value.
    pub fn half(&mut self, offset: u32) -> &mut VReg {
        if offset == 0 { &mut self.low } else { &mut self.high }
    }
}

impl From<VReg> for Regs {
    fn from(low: VReg) -> Regs {
        Regs { low, high: VReg::NONE }
    }
}

impl Lowerer<'_> {
    pub(super) fn native_int(&self) -> Type {
        Type::native_int(self.pointer_size)
    }

    pub(super) fn width(&self, ty: Type) -> Width {
        if ty.size(self.pointer_size) == 8 { Width::W64 } else { Width::W32 }
    }

    /// Whether a value of this type takes two registers.
    pub(super) fn is_pair(&self, ty: Type) -> bool {
        ty == Type::I64 && self.pointer_size == 4
    }

    #[inline]
    pub(super) fn vreg(&mut self, ty: Type) -> VReg {
        self.lir.vregs.push(ty)
    }

    pub(super) fn new_regs(&mut self, ty: Type) -> Regs {
        if self.is_pair(ty) {
            Regs { low: self.vreg(Type::I32), high: self.vreg(Type::I32) }
        } else {
            self.vreg(ty).into()
        }
    }

    /// Appends an instruction that stays even if its results are unused.
    pub(super) fn emit(&mut self, op: Op, defs: &[VReg], uses: &[VReg]) {
        self.emit_inline(op, defs, uses);
    }

    /// [`Self::emit`], for the commonest instructions to have a copy of.
    #[inline(always)]
    pub(super) fn emit_inline(&mut self, op: Op, defs: &[VReg], uses: &[VReg]) -> &mut Inst {
        let first = self.lir.operands.len();
        defs.iter().for_each(|&def| self.lir.operands.push(Operand::def(def)));
        uses.iter().for_each(|&input| self.lir.operands.push(Operand::read(input)));
        self.finish_inst(op, first, defs.len(), RegSet::EMPTY)
    }

    /// Appends an instruction whose operands were gathered in `state.defs` and `state.uses`.
    #[inline(always)]
    pub(super) fn emit_gathered(&mut self, op: Op, clobbers: RegSet) {
        let (first, defs) = (self.lir.operands.len(), self.state.defs.len());
        // The lists are too short to be worth a call of `memcpy`.
        self.state.defs.iter().for_each(|&def| self.lir.operands.push(def));
        self.state.uses.iter().for_each(|&input| self.lir.operands.push(input));
        self.state.defs.clear();
        self.state.uses.clear();
        self.finish_inst(op, first, defs, clobbers);
    }

    /// Appends an instruction whose operands are the last from `first` on.
    #[inline(always)]
    pub(super) fn finish_inst(
        &mut self,
        op: Op,
        first: usize,
        defs: usize,
        mut clobbers: RegSet,
    ) -> &mut Inst {
        let (uses, mut temps) = (self.lir.operands.len() - first - defs, 0);
        if op.takes_constraints() {
            let (operands, vregs) = (&mut self.lir.operands, &mut self.lir.vregs);
            let mut constraints = Constraints { operands, first, defs, uses, vregs, clobbers };
            if matches!(op, Op::Copy) {
                constraints.reuse(0);
            }
            self.rules.constrain(&op, &mut constraints);
            clobbers = constraints.clobbers;
            temps = self.lir.operands.len() - first - defs - uses;
        }
        self.lir.insts.push_mut(Inst {
            op,
            kind: Kind::of(&op, temps > 0 || !clobbers.is_empty()),
            clobbers,
            first_operand: first as u32,
            defs: defs as u8,
            uses: uses as u8,
            temps: temps as u8,
            forbids_gc: false,
            removable: false,
            il_offset: self.il_offset,
        })
    }

    /// Says whether the last instruction may go if its results are unused.
    pub(super) fn set_removable(&mut self, removable: bool) {
        self.lir.insts.last_mut().expect("an instruction was emitted").removable = removable;
    }

    /// Keeps the collector away from the last instruction on.
    pub(super) fn forbid_gc(&mut self) {
        self.lir.insts.last_mut().expect("an instruction was emitted").forbids_gc = true;
        self.gc_forbidden = true;
    }

    pub(super) fn allow_gc(&mut self) {
        self.emit_inline(Op::AllowGc, &[], &[]);
        self.gc_forbidden = false;
    }

    /// Appends an instruction that does nothing but compute one register.
    pub(super) fn value(&mut self, op: Op, ty: Type, uses: &[VReg]) -> VReg {
        self.value_inline(op, ty, uses)
    }

    #[inline(always)]
    pub(super) fn value_inline(&mut self, op: Op, ty: Type, uses: &[VReg]) -> VReg {
        let result = self.vreg(ty);
        self.emit_inline(op, &[result], uses).removable = true;
        result
    }

    pub(super) fn constant(&mut self, ty: Type, bits: i64) -> VReg {
        let width = self.width(ty);
        if ty.is_float() {
            return self.value(Op::FloatConstant { width, bits: bits as u64 }, ty, &[]);
        }
        let value = if width == Width::W32 { i64::from(bits as i32) } else { bits };
        self.value_inline(Op::IntConstant { width, value }, ty, &[])
    }

    /// The registers of a value. A constant is made afresh, next to its use.
    #[inline]
    pub(super) fn regs(&mut self, value: Value) -> Regs {
        let regs = self.state.values[value.index()];
        if regs.low == VReg::NONE { self.constant_regs(value) } else { regs }
    }

    #[inline(never)]
    fn constant_regs(&mut self, value: Value) -> Regs {
        let inst = &self.ir[value];
        match inst.op {
            ir::Op::Constant(bits) if self.is_pair(inst.ty) => Regs {
                low: self.constant(Type::I32, bits),
                high: self.constant(Type::I32, bits >> 32),
            },
            ir::Op::Constant(bits) => self.constant(inst.ty, bits).into(),
            ir::Op::SymbolAddress(symbol) => self.symbol_address(symbol).into(),
            ir::Op::SlotAddress(slot, offset) => {
                let place = self.slot_place(slot).at(offset);
                self.address_of(place).into()
            }
            _ => Regs::NONE,
        }
    }

    /// The register of a value, or of its low half.
    #[inline]
    pub(super) fn reg(&mut self, value: Value) -> VReg {
        self.regs(value).low
    }

    /// The instruction of a value that the current block computes. Folding any other would keep
    /// its operands alive across blocks, and perhaps repeat its work in a loop.
    pub(super) fn local_inst(&self, value: Value) -> Option<&ir::Inst> {
        let reg = self.state.values[value.index()].low;
        let is_local = reg >= self.block_start && reg != VReg::NONE;
        is_local.then(|| &self.ir[value]).filter(|inst| !self.hides_load(inst))
    }

    pub(super) fn immediate(&self, usage: ImmediateUse, width: Width, bits: i64) -> Option<Rhs> {
        let value = i32::try_from(bits).ok()?;
        self.rules.is_immediate(usage, width, value).then_some(Rhs::Immediate(value))
    }

    /// Makes `value` the last input of an instruction: an immediate, or else one more use.
    pub(super) fn rhs(&mut self, usage: ImmediateUse, value: Value, uses: &mut Uses) -> Rhs {
        let width = self.width(self.ir[value].ty);
        self.ir.constant(value).and_then(|bits| self.immediate(usage, width, bits)).unwrap_or_else(
            || {
                uses.push(self.reg(value));
                Rhs::Operand
            },
        )
    }

    /// `a op b`, of the type of `a`.
    pub(super) fn int(&mut self, op: IntOp, a: VReg, b: VReg) -> VReg {
        let ty = self.lir.vregs[a];
        self.value(Op::Int { op, width: self.width(ty), rhs: Rhs::Operand }, ty, &[a, b])
    }

    /// `a op bits`, of the type of `a`.
    pub(super) fn int_constant(&mut self, op: IntOp, a: VReg, bits: i64) -> VReg {
        let ty = self.lir.vregs[a];
        let width = self.width(ty);
        let bits = if width == Width::W32 { (bits as i32).into() } else { bits };
        match self.immediate(ImmediateUse::Int(op), width, bits) {
            Some(rhs) => self.value(Op::Int { op, width, rhs }, ty, &[a]),
            None => {
                let b = self.constant(ty, bits);
                self.int(op, a, b)
            }
        }
    }

    /// Shifts by a count that is less than the width of `a`.
    pub(super) fn shift(&mut self, op: IntOp, a: VReg, count: u32) -> VReg {
        if count == 0 {
            return a;
        }
        let (ty, rhs) = (self.lir.vregs[a], Rhs::Immediate(count as i32));
        self.value(Op::Int { op, width: self.width(ty), rhs }, ty, &[a])
    }
}
