//! The arenas that hold a method's IR.

use std::iter::successors;
use std::sync::Arc;

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityList, ListPool, PrimaryMap, entity_impl};

use super::watched::Watched;
use super::{Clause, ClauseData, Effects, Layout, Op, Region, Signature, Type, ValueType};
use crate::host::{CallTarget, Helper};
use crate::{Counters, Transformation};

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// An instruction, and its result if it has one.
    Value "v",
    Block "block",
    Edge "edge",
    /// A variable in the frame.
    Slot "slot",
    Call "call",
    LayoutId "layout",
}

impl Value {
    /// Stands for the absence of a value.
    pub(crate) const NONE: Value = Value(u32::MAX);
}

pub type ValueList = EntityList<Value>;

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: Type,
    /// The value has one use, later in its block, and no write or check that it would have to
    /// stay ahead of comes between. Only the last pass before lowering sets this.
    pub forwarded: bool,
    /// Only the first [`Op::arity`] mean anything.
    pub args: [Value; 3],
    pub il_offset: u32,
    previous: PackedOption<Value>,
    next: PackedOption<Value>,
}

impl Inst {
    #[inline(always)]
    pub fn new(op: Op, ty: Type, operands: &[Value], il_offset: u32) -> Inst {
        debug_assert_eq!(operands.len(), op.arity(), "{op:?}");
        let arg = |index: usize| operands.get(index).copied().unwrap_or(Value::reserved_value());
        let args = [arg(0), arg(1), arg(2)];
        Inst { op, ty, forwarded: false, args, il_offset, previous: None.into(), next: None.into() }
    }

    #[inline(always)]
    pub fn operands(&self) -> &[Value] {
        &self.args[..self.op.arity()]
    }
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: ValueList,
    /// In the order that the terminator gives them.
    pub edges: EntityList<Edge>,
    pub region: Region,
    /// Where the block came from. Blocks that the importer adds share an offset with the block
    /// before them and have a higher number.
    pub il_offset: u32,
    /// The block rarely runs.
    pub cold: bool,
    first: PackedOption<Value>,
    last: PackedOption<Value>,
}

/// One way out of a block. Several edges may join the same two blocks, and may be critical.
#[derive(Clone, Debug)]
pub struct EdgeData {
    pub from: Block,
    pub to: Block,
    /// One for each parameter of `to`.
    pub args: ValueList,
}

/// A slot takes frame space only if an instruction or a [`ParamHome`] names it. Its references
/// are zeroed in the prolog, and reported to the collector throughout the method.
#[derive(Clone, Debug)]
pub struct SlotData {
    pub ty: ValueType,
    /// The whole slot starts as zero.
    pub zeroed: bool,
    /// What the slot points to must not move.
    pub pinned: bool,
    pub role: SlotRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotRole {
    Variable,
    /// It carries one struct into or out of a call or the method, and may never be in memory.
    /// Either [`Op::PutPart`] fills it just before, or [`Op::GetPart`] reads it just after.
    Parts,
    /// A struct that is filled for one argument, and that the callee may take as its own copy.
    Disposable,
    /// A call's result that is returned at once, so the method's own return buffer can hold it.
    Returned,
}

/// Where the method wants one of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamHome {
    /// In this slot, which may be the very place on the stack where the caller put it.
    Slot(Slot),
    /// In this parameter of the entry block, extended if it is a small integer.
    Value(Value),
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Helper(Helper),
    Target(CallTarget),
    /// A native integer that is the code's address.
    Pointer(Value),
    /// A native integer that is the address of a [`Dispatch::Stub`](crate::host::Dispatch::Stub) cell.
    Stub(Value),
}

impl Callee {
    pub fn operand(mut self) -> Option<Value> {
        self.operand_mut().copied()
    }

    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Callee::Pointer(operand) | Callee::Stub(operand) => Some(operand),
            Callee::Helper(_) | Callee::Target(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CallData {
    pub callee: Callee,
    /// The type that each argument travels as, whatever the value that is passed for it.
    pub signature: Arc<Signature>,
    /// One for each parameter. A small integer need not be extended. A struct is given by its
    /// address, which is not null; the call reads it and never writes to it.
    pub args: ValueList,
    /// Receives a struct result, and is not among the arguments. A tail call has none.
    pub result: Option<Slot>,
}

#[derive(Debug, Default)]
pub struct Function {
    pub signature: Arc<Signature>,
    /// One for each parameter of the signature.
    pub params: Vec<ParamHome>,
    pub insts: Watched<PrimaryMap<Value, Inst>>,
    /// Some may be unreachable, and even empty: [`Cfg`](super::Cfg) lists those that count.
    pub blocks: Watched<PrimaryMap<Block, BlockData>>,
    pub edges: Watched<PrimaryMap<Edge, EdgeData>>,
    pub slots: Watched<PrimaryMap<Slot, SlotData>>,
    pub calls: Watched<PrimaryMap<Call, CallData>>,
    pub layouts: PrimaryMap<LayoutId, Arc<Layout>>,
    /// Inner clauses come before those that enclose them.
    pub clauses: Watched<PrimaryMap<Clause, ClauseData>>,
    pub value_lists: Watched<ListPool<Value>>,
    pub edge_lists: Watched<ListPool<Edge>>,
    /// Some operand may be an [`Op::Alias`].
    pub(super) has_aliases: bool,
    /// Whether there may be an [`Op::InitClass`], or a lookup of a lazy dictionary entry.
    pub needs_expansion: bool,
    /// The parameter that holds the generic context, if the runtime must be able to find it.
    pub context: Option<usize>,
    /// These outlast [`Function::clear`].
    pub counters: Counters,
}

impl std::ops::Index<Value> for Function {
    type Output = Inst;

    fn index(&self, value: Value) -> &Inst {
        &self.insts[value]
    }
}

impl Function {
    /// No edge leads to the entry block.
    pub const ENTRY: Block = Block(0);

    /// Empties the function, and keeps its memory for the next method.
    pub fn clear(&mut self) {
        (self.needs_expansion, self.context) = (false, None);
        self.params.clear();
        self.insts.clear();
        self.blocks.clear();
        self.edges.clear();
        self.slots.clear();
        self.calls.clear();
        self.layouts.clear();
        self.clauses.clear();
        self.value_lists.clear();
        self.edge_lists.clear();
    }

    /// The instructions of a block, ending with its terminator.
    pub fn block_insts(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        successors(self.first_inst(block), |&inst| self.next_inst(inst))
    }

    pub fn first_inst(&self, block: Block) -> Option<Value> {
        self.blocks[block].first.expand()
    }

    pub fn last_inst(&self, block: Block) -> Option<Value> {
        self.blocks[block].last.expand()
    }

    pub fn next_inst(&self, inst: Value) -> Option<Value> {
        self.insts[inst].next.expand()
    }

    pub fn previous_inst(&self, inst: Value) -> Option<Value> {
        self.insts[inst].previous.expand()
    }

    #[inline]
    pub fn block_params(&self, block: Block) -> &[Value] {
        self.blocks[block].params.as_slice(&self.value_lists)
    }

    #[inline]
    pub fn block_edges(&self, block: Block) -> &[Edge] {
        self.blocks[block].edges.as_slice(&self.edge_lists)
    }

    #[inline]
    pub fn edge_args(&self, edge: Edge) -> &[Value] {
        self.edges[edge].args.as_slice(&self.value_lists)
    }

    pub fn call_args(&self, call: Call) -> &[Value] {
        self.calls[call].args.as_slice(&self.value_lists)
    }

    /// The bits of `value`, if it is an [`Op::Constant`].
    pub fn constant(&self, value: Value) -> Option<i64> {
        match self[value].op {
            Op::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn count(&self, transformation: Transformation) {
        self.counters.count(transformation);
    }

    /// The helper and the arguments, if `inst` calls one.
    #[inline]
    pub fn helper_call(&self, inst: Value) -> Option<(Helper, &[Value])> {
        let Op::Call(call) = self[inst].op else { return None };
        let Callee::Helper(helper) = self.calls[call].callee else { return None };
        Some((helper, self.call_args(call)))
    }

    /// An address as another one plus a constant, looking a few steps back.
    pub fn split_address(&self, mut address: Value) -> (Value, i32) {
        let mut total = 0_i32;
        for _ in 0..4 {
            let inst = &self[address];
            let offset = match inst.op {
                Op::Add => self.constant(inst.args[1]).and_then(|bits| i32::try_from(bits).ok()),
                Op::Retype if inst.ty.is_gc() && self[inst.args[0]].ty.is_gc() => Some(0),
                _ => None,
            };
            let Some(sum) = offset.and_then(|offset| total.checked_add(offset)) else { break };
            (address, total) = (self.resolve(inst.args[0]), sum);
        }
        (address, total)
    }

    /// Whether two values are one, or are equal constants.
    pub fn is_same(&self, a: Value, b: Value) -> bool {
        a == b || self[a].op.is_constant() && (self[a].op, self[a].ty) == (self[b].op, self[b].ty)
    }

    /// Whether the instruction must run even if nothing uses its result.
    #[inline]
    pub fn has_side_effects(&self, inst: Value) -> bool {
        match self[inst].op {
            Op::Call(_) => !self.helper_call(inst).is_some_and(|(helper, _)| helper.is_pure()),
            op => !(op.effects() - Effects::READS_MEMORY).is_empty(),
        }
    }

    /// Visits what an instruction reads, a call's operands included and edge arguments not.
    #[inline(always)]
    pub fn for_each_operand(&self, inst: Value, mut visit: impl FnMut(Value)) {
        let inst = &self[inst];
        let (operands, callee) = match inst.op {
            Op::Call(call) | Op::TailCall(call) => {
                (self.call_args(call), self.calls[call].callee.operand())
            }
            _ => (inst.operands(), None),
        };
        for &operand in operands {
            visit(operand);
        }
        if let Some(pointer) = callee {
            visit(pointer);
        }
    }

    /// As [`Function::for_each_operand`], with the layout of each operand that is the address of
    /// a struct which the instruction only reads or writes, keeping no pointer to it.
    pub fn for_each_operand_as(&self, inst: Value, mut visit: impl FnMut(Value, Option<&Layout>)) {
        let layout = match self[inst].op {
            Op::Copy { layout, .. } | Op::Zero(layout) => Some(&*self.layouts[layout]),
            Op::Return => self.signature.result.as_ref().and_then(ValueType::layout),
            Op::Call(call) | Op::TailCall(call) => {
                let mut layouts = self.calls[call].signature.params.iter().map(ValueType::layout);
                return self.for_each_operand(inst, |arg| visit(arg, layouts.next().flatten()));
            }
            _ => None,
        };
        self[inst].operands().iter().for_each(|&operand| visit(operand, layout));
    }

    pub fn add_block(&mut self, region: Region, il_offset: u32) -> Block {
        self.blocks.push(BlockData { region, il_offset, ..BlockData::default() })
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param =
            self.insts.push(Inst::new(Op::Parameter, ty, &[], self.blocks[block].il_offset));
        self.blocks[block].params.push(param, &mut self.value_lists);
        param
    }

    pub fn add_edge(&mut self, from: Block, to: Block, args: &[Value]) -> Edge {
        let args = self.new_list(args);
        let edge = self.edges.push(EdgeData { from, to, args });
        self.blocks[from].edges.push(edge, &mut self.edge_lists);
        edge
    }

    #[inline]
    pub fn new_list(&mut self, values: &[Value]) -> ValueList {
        match values {
            [] => ValueList::new(),
            _ => ValueList::from_slice(values, &mut self.value_lists),
        }
    }

    /// Adds a new instruction, as [`Function::insert`] would place it.
    #[inline(always)]
    pub(super) fn insert_new(&mut self, block: Block, before: Option<Value>, inst: Inst) -> Value {
        let (value, data) = (self.insts.next_key(), &mut self.blocks[block]);
        let ends = match before {
            Some(next) => &mut self.insts[next].previous,
            None => &mut data.last,
        };
        let previous = std::mem::replace(ends, value.into());
        match previous.expand() {
            Some(previous) => self.insts[previous].next = value.into(),
            None => data.first = value.into(),
        }
        self.insts.push(Inst { previous, next: before.into(), ..inst })
    }

    /// Puts an instruction into `block` ahead of `before`, or at the end.
    #[inline]
    pub fn insert(&mut self, block: Block, before: Option<Value>, inst: Value) {
        let previous = match before {
            Some(next) => self.previous_inst(next),
            None => self.last_inst(block),
        };
        self.link(block, previous, Some(inst));
        self.link(block, Some(inst), before);
    }

    pub fn remove(&mut self, block: Block, inst: Value) {
        self.link(block, self.previous_inst(inst), self.next_inst(inst));
    }

    /// Moves the instructions and edges of `source` to the end of `block`, which has no
    /// terminator.
    pub fn append_block(&mut self, block: Block, source: Block) {
        let moved = &mut self.blocks[source];
        let (first, last, edges) = (moved.first.take(), moved.last.take(), moved.edges.take());
        if first.is_some() {
            self.link(block, self.last_inst(block), first);
            self.blocks[block].last = last.into();
        }
        self.blocks[block].edges = edges;
        for &edge in edges.as_slice(&self.edge_lists) {
            self.edges[edge].from = block;
        }
    }

    /// Moves what follows `inst`, with the block's edges, to a new block.
    pub fn split_after(&mut self, block: Block, inst: Value) -> Block {
        let rest = self.add_block(self.blocks[block].region, self[inst].il_offset);
        self.blocks[rest].cold = self.blocks[block].cold;
        let (first, next) = (self.first_inst(block), self.next_inst(inst));
        self.append_block(rest, block);
        self.link(rest, None, next);
        self.link(block, None, first);
        self.link(block, Some(inst), None);
        rest
    }

    #[inline(always)]
    fn link(&mut self, block: Block, first: Option<Value>, second: Option<Value>) {
        match first {
            Some(first) => self.insts[first].next = second.into(),
            None => self.blocks[block].first = second.into(),
        }
        match second {
            Some(second) => self.insts[second].previous = first.into(),
            None => self.blocks[block].last = first.into(),
        }
    }
}
