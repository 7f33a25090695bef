//! Loads and stores of scalars, with their fences and barriers, and the other ways to touch memory.

use super::Lowerer;
use super::address::Place;
use super::builder::{Regs, Uses};
use super::call::Argument;
use crate::host::Helper;
use crate::ir::{self, Access, AccessFlags, AtomicOp, Scalar, Type, Value};
use crate::lir::{Condition, Fence, ImmediateUse, IntRelation, Op, Operand, Rhs, VReg};
use crate::target::{Isa, RegSet};

impl Lowerer<'_> {
    /// Loads what one register holds, from a place that cannot fault.
    pub(super) fn load(&mut self, scalar: Scalar, place: Place) -> VReg {
        self.value_at(Op::Load { scalar, address: place.address }, scalar.ty(), place)
    }

    pub(super) fn store(&mut self, scalar: Scalar, place: Place, value: VReg) {
        let first = self.lir.operands.len();
        place.for_each_use(|vreg| self.lir.operands.push(Operand::read(vreg)));
        self.lir.operands.push(Operand::read(value));
        let op = Op::Store { scalar, address: place.address, value: Rhs::Operand };
        self.finish_inst(op, first, 0, RegSet::EMPTY);
    }

    /// Stores the low bits of a constant as an integer or reference that one register holds.
    pub(super) fn store_constant(&mut self, scalar: Scalar, place: Place, bits: i64) {
        let unused_bits = 64 - 8 * scalar.size(self.pointer_size);
        let bits = bits << unused_bits >> unused_bits;
        match self.immediate(ImmediateUse::Store, self.width(scalar.ty()), bits) {
            Some(value) => {
                self.emit(Op::Store { scalar, address: place.address, value }, &[], &place.uses())
            }
            None => {
                let value = self.constant(scalar.ty(), bits);
                self.store(scalar, place, value);
            }
        }
    }

    /// Whether an access goes through integer registers: arm32 faults on a misaligned float.
    fn avoids_floats(&self, scalar: Scalar, aligned: bool) -> bool {
        !aligned && scalar.ty().is_float() && self.target.isa() == Isa::Arm32
    }

    /// Loads a scalar of any kind, from a place that takes further offsets if it needs two accesses.
    pub(super) fn load_regs(&mut self, scalar: Scalar, place: Place, aligned: bool) -> Regs {
        if self.avoids_floats(scalar, aligned) {
            let bits: Uses = self.load_regs(bits_of(scalar), place, false).iter().collect();
            self.value(Op::BitsToFloat(self.width(scalar.ty())), scalar.ty(), &bits).into()
        } else if self.is_pair(scalar.ty()) {
            Regs { low: self.load(Scalar::I32, place), high: self.load(Scalar::I32, place.at(4)) }
        } else {
            self.load(scalar, place).into()
        }
    }

    /// The converse of [`Self::load_regs`].
    pub(super) fn store_regs(&mut self, scalar: Scalar, place: Place, value: Regs, aligned: bool) {
        if self.avoids_floats(scalar, aligned) {
            let bits = self.float_bits(value.low);
            self.store_regs(bits_of(scalar), place, bits, false);
        } else if self.is_pair(scalar.ty()) {
            self.store(Scalar::I32, place, value.low);
            self.store(Scalar::I32, place.at(4), value.high);
        } else {
            self.store(scalar, place, value.low);
        }
    }

    pub(super) fn float_bits(&mut self, float: VReg) -> Regs {
        let ty = self.lir.vregs[float];
        let bits = self.new_regs(bits_of(ty.scalar()).ty());
        self.emit(Op::FloatToBits(self.width(ty)), &bits.iter().collect::<Uses>(), &[float]);
        self.set_removable(true);
        bits
    }

    /// Stores an IR value, without a register if it is a constant that fits an instruction.
    pub(super) fn store_ir(&mut self, scalar: Scalar, place: Place, value: Value, aligned: bool) {
        let size = scalar.size(self.pointer_size);
        let inst = &self.ir[value];
        let stored = match inst.op {
            ir::Op::Constant(bits) if size <= self.pointer_size => {
                return self.store_constant(bits_of(scalar), place, bits);
            }
            ir::Op::Narrow(to) if to.size(self.pointer_size) >= size => inst.args[0],
            _ => value,
        };
        let regs = self.regs(stored);
        self.store_regs(scalar, place, regs, aligned);
    }

    /// The place that a load or a store touches.
    #[inline(always)]
    pub(super) fn access_place(&mut self, inst: &ir::Inst, access: Access) -> Place {
        if let ir::Op::LoadSlot(slot, _) | ir::Op::StoreSlot(slot, _) = inst.op {
            return self.slot_place(slot).at(access.offset);
        }
        let pointer = inst.args[0];
        let is_split = self.pointer_size == 4 && access.scalar.size(4) == 8;
        // A float may be moved as an integer, for which the same modes need not be legal.
        if is_split || self.avoids_floats(access.scalar, is_aligned(access)) {
            self.place(pointer, access.offset)
        } else {
            self.scalar_place(pointer, access.offset, access.scalar)
        }
    }

    #[inline(always)]
    pub(super) fn load_value(&mut self, inst: &ir::Inst, access: Access) -> Regs {
        let place = self.access_place(inst, access);
        let first = self.lir.insts.len();
        let regs = if self.pointer_size == 8 {
            let Access { scalar, .. } = access;
            self.value_at(Op::Load { scalar, address: place.address }, scalar.ty(), place).into()
        } else {
            self.load_regs(access.scalar, place, is_aligned(access))
        };
        // Its one user either reads it or takes it over. Only the half of a pair can go unread.
        let is_needed_anyway = inst.forwarded && self.pointer_size == 8;
        if access.flags.intersects(AccessFlags::MAY_FAULT | AccessFlags::VOLATILE)
            && !is_needed_anyway
        {
            self.lir.insts[first].removable = false;
        }
        self.fence_if_volatile(access, Fence::Acquire);
        regs
    }

    pub(super) fn store_value(&mut self, inst: &ir::Inst, access: Access) {
        let (pointer, value) = (inst.args[0], inst.args[inst.op.arity() - 1]);
        self.fence_if_volatile(access, Fence::Release);
        if access.flags.contains(AccessFlags::BARRIER) {
            let place = self.place(pointer, access.offset);
            let address = Argument::Reg(self.address_of(place));
            self.call_helper(Helper::WriteBarrier, &[address, Argument::Value(value)]);
        } else {
            let place = self.access_place(inst, access);
            self.store_ir(access.scalar, place, value, is_aligned(access));
        }
    }

    #[inline]
    fn fence_if_volatile(&mut self, access: Access, fence: Fence) {
        if access.flags.contains(AccessFlags::VOLATILE) {
            self.emit(Op::Fence(fence), &[], &[]);
        }
    }

    pub(super) fn null_check(&mut self, pointer: Value) {
        let place = self.place(pointer, 0);
        self.emit(Op::Touch(place.address), &[], &place.uses());
    }

    pub(super) fn atomic(&mut self, op: AtomicOp, inst: &ir::Inst) -> VReg {
        let uses: Uses = inst.operands().iter().map(|&operand| self.reg(operand)).collect();
        let old = self.vreg(inst.ty);
        self.emit(Op::Atomic { op, width: self.width(inst.ty) }, &[old], &uses);
        old
    }

    pub(super) fn stack_alloc(&mut self, size: Value) -> VReg {
        let ty = self.native_int();
        let (bytes, memory) = (self.reg(size), self.vreg(ty));
        self.lir.has_stack_alloc = true;
        self.emit(Op::StackAlloc, &[memory], &[bytes]);
        if self.ir.constant(size).is_some_and(|size| size != 0) {
            return memory;
        }
        // Zero bytes give null, which is the size itself.
        let width = self.width(ty);
        let condition =
            Condition::Int { relation: IntRelation::Equal, width, rhs: Rhs::Immediate(0) };
        self.value(Op::Select { condition, width }, ty, &[bytes, memory, bytes])
    }
}

/// The integer as wide as a float, or any other scalar itself.
fn bits_of(scalar: Scalar) -> Scalar {
    match scalar.ty() {
        Type::F32 => Scalar::I32,
        Type::F64 => Scalar::I64,
        _ => scalar,
    }
}

/// Whether a float access is aligned as arm32 needs.
fn is_aligned(access: Access) -> bool {
    !access.flags.contains(AccessFlags::UNALIGNED) && access.offset % 4 == 0
}
