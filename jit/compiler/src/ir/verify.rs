//! Checks that a function keeps the IR's rules: definitions dominate uses, types fit, and
//! control stays inside its funclet.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::{
    Access, AccessFlags, Block, Call, Callee, Cfg, Dominators, Effects, Funclet, Function, Op,
    Slot, Type, Value, ValueType,
};

/// Has its own views of the graph, since a pass may have left the pipeline's stale.
#[derive(Default)]
pub struct Verifier {
    cfg: Cfg,
    dominators: Dominators,
    scopes: Vec<Range<u32>>,
}

impl Verifier {
    /// Does nothing if the function is as it was the last time.
    pub fn verify(&mut self, function: &Function, pointer_size: u32) -> Result<(), String> {
        let Function {
            insts, blocks, edges, slots, calls, clauses, value_lists, edge_lists, ..
        } = function;
        let graph_changed = blocks.take_change()
            | edges.take_change()
            | clauses.take_change()
            | edge_lists.take_change();
        let code_changed = insts.take_change()
            | slots.take_change()
            | calls.take_change()
            | value_lists.take_change();
        if !graph_changed && !code_changed {
            return Ok(());
        }
        let Verifier { cfg, dominators, scopes } = self;
        // The instruction that ends a catch names a root.
        if graph_changed || !clauses.is_empty() {
            cfg.compute(function);
            dominators.compute(function, cfg);
        }
        if let Some(root) = cfg.roots().iter().find(|&&root| !cfg.incoming(root).is_empty()) {
            return Err(format!("an edge leads to the root {root}"));
        }
        scopes.clear();
        scopes.resize(insts.len(), 0..0);
        let mut walk = Walk { function, pointer_size, scopes, scope: 0..0 };
        cfg.order().iter().try_for_each(|&block| {
            walk.scope = dominators.subtree(block);
            walk.block(block).map_err(|cause| format!("{block}: {cause}"))
        })
    }
}

struct Walk<'a> {
    function: &'a Function,
    pointer_size: u32,
    /// For each value that the walk has passed, the dominator subtree of its block.
    scopes: &'a mut [Range<u32>],
    /// That of the current block.
    scope: Range<u32>,
}

impl Walk<'_> {
    fn block(&mut self, block: Block) -> Result<(), String> {
        let function = self.function;
        for &param in function.block_params(block) {
            if function[param].op != Op::Parameter {
                return Err(format!("{param} is not a parameter"));
            }
            self.scopes[param.index()] = self.scope.clone();
        }
        let last = function.last_inst(block).ok_or("it is empty")?;
        for inst in function.block_insts(block) {
            let op = function[inst].op;
            let (mut undefined, mut types, mut count) = (None, [Type::Void; 3], 0);
            function.for_each_operand(inst, |operand| {
                if !self.is_available(operand) {
                    undefined = Some(operand);
                }
                if let Some(ty) = types.get_mut(count) {
                    (*ty, count) = (function[operand].ty, count + 1);
                }
            });
            if let Some(operand) = undefined {
                return Err(format!("{operand} does not dominate its use by {inst}"));
            }
            if op.effects().contains(Effects::TERMINATES) != (inst == last) {
                return Err(format!("{inst} {op:?} is out of place"));
            }
            let may_leave_funclet = inst == last || matches!(op, Op::StackAlloc { .. });
            if !self.is_well_typed(inst, types)
                || may_leave_funclet && !self.suits_funclet(op, block)
            {
                let (types, ty) = (&types[..count], function[inst].ty);
                return Err(format!("{inst} {op:?} from {types:?} to {ty:?} is malformed"));
            }
            if !std::mem::replace(&mut self.scopes[inst.index()], self.scope.clone()).is_empty() {
                return Err(format!("{inst} is defined twice"));
            }
        }
        self.edges(block, function[last].op)
    }

    fn is_available(&self, value: Value) -> bool {
        self.scopes[value.index()].contains(&self.scope.start)
            || self.function[value].op.is_constant()
    }

    fn edges(&self, block: Block, terminator: Op) -> Result<(), String> {
        let function = self.function;
        let edges = function.block_edges(block);
        let count_fits = match terminator {
            Op::Jump => edges.len() == 1,
            Op::Branch(_) => edges.len() == 2,
            Op::Switch => edges.len() >= 2,
            _ => edges.is_empty(),
        };
        if !count_fits {
            return Err(format!("{terminator:?} has {} edges", edges.len()));
        }
        for &edge in edges {
            let (from, to) = (function.edges[edge].from, function.edges[edge].to);
            if from != block
                || function.blocks[to].region.funclet != function.blocks[block].region.funclet
            {
                return Err(format!("the edge to {to} is not this block's, or leaves its funclet"));
            }
            let (args, params) = (function.edge_args(edge), function.block_params(to));
            let fits = |(&arg, &param): (&Value, &Value)| {
                self.is_available(arg) && self.accepts(function[param].ty, function[arg].ty)
            };
            if args.len() != params.len() || !args.iter().zip(params).all(fits) {
                return Err(format!("the arguments {args:?} do not suit {to}"));
            }
        }
        Ok(())
    }

    fn suits_funclet(&self, op: Op, block: Block) -> bool {
        let funclet = self.function.blocks[block].region.funclet;
        match op {
            Op::Return | Op::ReturnVoid | Op::TailCall(_) | Op::StackAlloc { .. } => {
                funclet == Funclet::Body
            }
            Op::EndFilter => matches!(funclet, Funclet::Filter(_)),
            Op::EndFinally | Op::EndCatch(_) => matches!(funclet, Funclet::Handler(_)),
            _ => true,
        }
    }

    fn is_pointer(&self, ty: Type) -> bool {
        ty.is_gc() || ty == Type::native_int(self.pointer_size)
    }

    fn accepts(&self, expected: Type, actual: Type) -> bool {
        expected == actual || expected == Type::ByRef && self.is_pointer(actual)
    }

    fn accepts_as(&self, expected: &ValueType, actual: Type) -> bool {
        match expected {
            ValueType::Scalar(scalar) => self.accepts(scalar.ty(), actual),
            ValueType::Struct(_) => self.is_pointer(actual),
        }
    }

    fn is_inside(&self, slot: Slot, access: Access) -> bool {
        let end = i64::from(access.offset) + i64::from(access.scalar.size(self.pointer_size));
        access.offset >= 0 && end <= self.function.slots[slot].ty.size(self.pointer_size).into()
    }

    fn is_well_typed(&self, inst: Value, [x, y, z]: [Type; 3]) -> bool {
        use Type::*;
        let function = self.function;
        let ty = function[inst].ty;
        let native = Type::native_int(self.pointer_size);
        let uniform = x == ty && y == ty;
        let is_number = ty.is_integer() || ty.is_float();
        let comparable = || x != Void && x == y || self.is_pointer(x) && self.is_pointer(y);
        let is_pointer_offset = || ty == ByRef && x.is_gc() && y == native;
        let result = &function.signature.result;
        match function[inst].op {
            Op::Constant(_)
            | Op::SymbolAddress(_)
            | Op::SlotAddress(..)
            | Op::Parameter
            | Op::Alias => false,
            Op::Add => uniform && is_number || is_pointer_offset(),
            Op::Sub => {
                uniform && is_number
                    || is_pointer_offset()
                    || ty == native && x.is_gc() && y.is_gc()
            }
            Op::Mul | Op::Div(_) => uniform && is_number,
            Op::Rem(_)
            | Op::CheckedAdd(_)
            | Op::CheckedSub(_)
            | Op::CheckedMul(_)
            | Op::And
            | Op::Or
            | Op::Xor => uniform && ty.is_integer(),
            Op::ShiftLeft | Op::ShiftRight(_) => x == ty && ty.is_integer() && y == I32,
            Op::Neg => x == ty && is_number,
            Op::Not => x == ty && ty.is_integer(),
            Op::Compare(_) => comparable() && ty == I32,
            Op::Select => x == I32 && !ty.is_float() && self.accepts(ty, y) && self.accepts(ty, z),
            Op::Builtin(builtin) => builtin.result(x) == Some(ty),
            Op::Check(..) | Op::Branch(_) => comparable(),
            Op::Narrow(scalar) => scalar.is_small() && (x, ty) == (I32, I32),
            Op::Widen(_) => (x, ty) == (I32, I64),
            Op::Truncate => (x, ty) == (I64, I32),
            Op::IntToFloat(_) => x.is_integer() && ty.is_float(),
            Op::FloatToInt(_) => x.is_float() && ty.is_integer(),
            Op::FloatToFloat => x.is_float() && ty.is_float() && x != ty,
            Op::Retype => self.is_pointer(x) && self.is_pointer(ty) && x != ty,
            Op::Load(access) => self.is_pointer(x) && ty == access.scalar.ty(),
            Op::Store(access) => {
                self.is_pointer(x)
                    && self.accepts(access.scalar.ty(), y)
                    && !access.flags.contains(AccessFlags::BARRIER | AccessFlags::MAY_FAULT)
            }
            Op::LoadSlot(slot, access) | Op::GetPart(slot, access) => {
                self.is_inside(slot, access) && ty == access.scalar.ty()
            }
            Op::StoreSlot(slot, access) | Op::PutPart(slot, access) => {
                self.is_inside(slot, access) && self.accepts(access.scalar.ty(), x)
            }
            Op::Copy { .. } => self.is_pointer(x) && self.is_pointer(y),
            Op::Zero(_) | Op::NullCheck | Op::InitClass(_) => self.is_pointer(x),
            Op::Atomic(_) => self.is_pointer(x) && y == ty && (ty == I32 || ty == native),
            Op::StackAlloc { .. } => (x, ty) == (native, native),
            Op::Call(call) => {
                let data = &function.calls[call];
                let result_fits = match (&data.signature.result, data.result) {
                    (None, None) => ty == Void,
                    (Some(ValueType::Scalar(scalar)), None) => ty == scalar.ty(),
                    (Some(expected), Some(slot)) => function.slots[slot].ty == *expected,
                    _ => false,
                };
                result_fits && self.arguments_fit(call)
            }
            Op::TailCall(call) => function.calls[call].result.is_none() && self.arguments_fit(call),
            Op::Switch | Op::EndFilter => x == I32,
            Op::Return => result.as_ref().is_some_and(|result| self.accepts_as(result, x)),
            Op::ReturnVoid => result.is_none(),
            Op::Fence
            | Op::CallFinally(_)
            | Op::Jump
            | Op::EndFinally
            | Op::EndCatch(_)
            | Op::Unreachable => true,
        }
    }

    fn arguments_fit(&self, call: Call) -> bool {
        let function = self.function;
        let (args, params) = (function.call_args(call), &function.calls[call].signature.params);
        let callee_fits = match function.calls[call].callee {
            Callee::Pointer(code) | Callee::Stub(code) => {
                function[code].ty == Type::native_int(self.pointer_size)
            }
            _ => true,
        };
        callee_fits
            && args.len() == params.len()
            && args.iter().zip(params).all(|(&arg, param)| self.accepts_as(param, function[arg].ty))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Inst, Region};

    #[test]
    fn a_function_that_was_sound_is_looked_at_again_after_any_change() {
        let (mut function, mut verifier) = (Function::default(), Verifier::default());
        let block = function.add_block(Region::default(), 0);
        let x = function.add_param(block, Type::I32);
        let [not, _] = [(Op::Not, Type::I32, &[x][..]), (Op::ReturnVoid, Type::Void, &[])].map(
            |(op, ty, operands)| {
                let inst = function.insts.push(Inst::new(op, ty, operands, 0));
                function.insert(block, None, inst);
                inst
            },
        );
        assert_eq!(verifier.verify(&function, 8), Ok(()));
        function.insts[not].args[0] = not;
        assert!(verifier.verify(&function, 8).unwrap_err().contains("does not dominate"));
        function.insts[not].args[0] = x;
        assert_eq!(verifier.verify(&function, 8), Ok(()));
        function.add_edge(block, block, &[x]);
        assert!(verifier.verify(&function, 8).unwrap_err().contains("an edge leads to the root"));
    }
}
