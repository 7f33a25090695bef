//! Makes a load part of the instruction that uses it.
//!
//! Only a [forwarded](ir::Inst::forwarded) load is folded, so memory is read once, and no write
//! or check is passed. The load is lowered as usual first; the sweep then finds it unused.

use super::Lowerer;
use super::address::Place;
use super::arithmetic::int_op;
use super::builder::Uses;
use crate::Transformation;
use crate::ir::{self, Access, AccessFlags, Scalar, Sign, Type, Value};
use crate::lir::{Condition, FloatOp, ImmediateUse, IntOp, IntRelation, MemoryTest, Op, Rhs, VReg};

impl Lowerer<'_> {
    /// What `value` reads, if it is a load that its user may take over.
    pub(super) fn forwarded_load(&self, value: Value) -> Option<Access> {
        match self.ir[value] {
            ir::Inst {
                op: ir::Op::Load(access) | ir::Op::LoadSlot(_, access),
                forwarded: true,
                ..
            } => Some(access),
            _ => None,
        }
    }

    /// The same, if the load could be an operand.
    fn memory_operand(&self, value: Value) -> Option<Access> {
        self.forwarded_load(value).filter(|_| self.features.memory_operands)
    }

    /// Whether looking through `inst` could repeat a load that it has taken over.
    pub(super) fn hides_load(&self, inst: &ir::Inst) -> bool {
        self.features.memory_operands
            && !inst.forwarded
            && matches!(inst.operands(), &[x, y] if self.forwarded_load(x).or(self.forwarded_load(y)).is_some())
            && (matches!(inst.op, ir::Op::Compare(_)) || self.ir.constant(inst.args[1]).is_none())
    }

    fn fold_load(&mut self, load: Value, access: Access) -> Place {
        self.ir.count(Transformation::FoldLoad);
        self.access_place(&self.ir[load], access)
    }

    /// Lowers arithmetic or a conversion together with a load that it uses, if it can.
    pub(super) fn with_memory_operand(&mut self, inst: &ir::Inst) -> Option<VReg> {
        use ir::Op as Ir;
        let ([x, y, _], width) = (inst.args, self.width(inst.ty));
        let commutes = match inst.op {
            Ir::Widen(sign) => return self.widened_load(x, sign),
            _ if !self.features.memory_operands => return None,
            Ir::Add | Ir::Mul | Ir::And | Ir::Or | Ir::Xor => true,
            Ir::Sub => false,
            Ir::Div(_) if inst.ty.is_float() => false,
            _ => return None,
        };
        let whole = |value| self.forwarded_load(value).filter(|access| !access.scalar.is_small());
        let (other, load, access) = match (whole(x), whole(y)) {
            (_, Some(access)) => (x, y, access),
            // A constant is better as an immediate.
            (Some(access), _) if commutes && self.ir.constant(y).is_none() => (y, x, access),
            _ => return None,
        };
        let place = self.fold_load(load, access);
        let (address, mut uses) = (place.address, place.uses());
        uses.push(self.reg(other));
        let op = match (inst.op, inst.ty.is_float()) {
            (op, false) => Op::IntFromMemory { op: int_op(op), width, address },
            (Ir::Add, _) => Op::FloatFromMemory { op: FloatOp::Add, width, address },
            (Ir::Sub, _) => Op::FloatFromMemory { op: FloatOp::Sub, width, address },
            (Ir::Mul, _) => Op::FloatFromMemory { op: FloatOp::Mul, width, address },
            _ => Op::FloatFromMemory { op: FloatOp::Div, width, address },
        };
        Some(self.value(op, inst.ty, &uses))
    }

    /// Every load clears the upper half of a 64-bit register.
    fn widened_load(&mut self, load: Value, sign: Sign) -> Option<VReg> {
        let access = self.forwarded_load(load)?;
        let scalar = access.scalar;
        let is_plain = sign == Sign::Unsigned || matches!(scalar, Scalar::U8 | Scalar::U16);
        if !(is_plain || scalar == Scalar::I32 && self.features.memory_operands) {
            return None;
        }
        let place = self.fold_load(load, access);
        let address = place.address;
        let op = if is_plain { Op::Load { scalar, address } } else { Op::LoadWidened(address) };
        Some(self.value(op, Type::I64, &place.uses()))
    }

    /// `x relation y` for integers, with one of them in memory.
    pub(super) fn compare_memory(
        &mut self,
        relation: IntRelation,
        x: Value,
        y: Value,
    ) -> Option<(Condition, Uses)> {
        [(relation, x, y), (relation.swapped(), y, x)].into_iter().find_map(
            |(relation, load, other)| {
                let is_unsigned =
                    matches!(self.memory_operand(load)?.scalar, Scalar::U8 | Scalar::U16);
                let relation = if is_unsigned { relation.unsigned() } else { relation };
                self.memory_condition(MemoryTest::Compare(relation), load, other)
            },
        )
    }

    pub(super) fn memory_condition(
        &mut self,
        test: MemoryTest,
        load: Value,
        other: Value,
    ) -> Option<(Condition, Uses)> {
        let access = self.memory_operand(load)?;
        let scalar = access.scalar;
        // At a small size, the other side must be one of the values that the load can give.
        let is_kept = |bits| self.ir.constant(other) == Some(bits);
        if scalar.is_small() && !is_kept(wrap(self.ir.constant(other)?, scalar)) {
            return None;
        }
        let place = self.fold_load(load, access);
        let mut uses = place.uses();
        let rhs = self.sized_rhs(ImmediateUse::Compare, scalar, other, &mut uses);
        Some((Condition::Memory { test, scalar, address: place.address, rhs }, uses))
    }

    /// As [`Self::rhs`], with an immediate sign-extended from the size of a small scalar.
    fn sized_rhs(
        &mut self,
        usage: ImmediateUse,
        scalar: Scalar,
        value: Value,
        uses: &mut Uses,
    ) -> Rhs {
        match (self.rhs(usage, value, uses), scalar.size(self.pointer_size)) {
            (Rhs::Immediate(bits), 1) => Rhs::Immediate((bits as i8).into()),
            (Rhs::Immediate(bits), 2) => Rhs::Immediate((bits as i16).into()),
            (rhs, _) => rhs,
        }
    }

    /// Lowers a store of `what was there op something` as one instruction, if it is that.
    pub(super) fn modify_in_memory(&mut self, store: &ir::Inst) -> bool {
        use ir::Op as Ir;
        let (Ir::Store(access) | Ir::StoreSlot(_, access)) = store.op else { return false };
        let stored = &self.ir[store.args[store.op.arity() - 1]];
        let is_simple = matches!(stored.op, Ir::Add | Ir::Sub | Ir::And | Ir::Or | Ir::Xor);
        if !(stored.forwarded && is_simple && stored.ty.is_integer())
            || access.flags.contains(AccessFlags::VOLATILE)
        {
            return false;
        }
        let extent = |access: Access| (access.offset, access.scalar.size(self.pointer_size));
        let reads_same = |value: Value| {
            let load = &self.ir[value];
            let same_base = match (load.op, store.op) {
                (Ir::Load(_), Ir::Store(_)) => self.ir.is_same(load.args[0], store.args[0]),
                (Ir::LoadSlot(read, _), Ir::StoreSlot(written, _)) => read == written,
                _ => false,
            };
            same_base && self.forwarded_load(value).map(extent) == Some(extent(access))
        };
        let (op, other) = match stored.args {
            [x, y, _] if reads_same(x) => (int_op(stored.op), y),
            [x, y, _] if reads_same(y) && int_op(stored.op) != IntOp::Sub => (int_op(stored.op), x),
            _ => return false,
        };
        let (place, scalar) = (self.access_place(store, access), access.scalar);
        let mut uses = place.uses();
        let rhs = self.sized_rhs(ImmediateUse::Int(op), scalar, other, &mut uses);
        self.emit(Op::Modify { op, scalar, address: place.address, rhs }, &[], &uses);
        self.ir.count(Transformation::ModifyInMemory);
        true
    }
}

/// What a load of the small `scalar` gives after a store of `bits`.
fn wrap(bits: i64, scalar: Scalar) -> i64 {
    let constant = ir::evaluate::Constant { ty: Type::I32, bits };
    ir::evaluate::unary(ir::Op::Narrow(scalar), Type::I32, constant).expect("the scalar is small")
}
