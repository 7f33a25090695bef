//! Lowers SSA IR to LIR: calling conventions, instruction selection and arm32's register pairs.
//!
//! One forward pass translates every instruction. A consumer may look through the values that
//! it uses, to fold them into an address or a condition, and a backward sweep then drops what
//! nothing reads any more. All three instruction sets share this code, and differ only in their
//! [`Rules`] and their pointer size.

mod address;
mod arithmetic;
mod blocks;
mod builder;
mod call;
mod condition;
mod control;
mod division;
mod fusion;
mod layouts;
mod memory;
mod operands;
mod order;
mod pairing;
mod pairs;
mod params;
mod parts;
mod structs;
mod sweep;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

pub use arithmetic::has_builtin;
pub use call::can_tail_call;

use crate::abi::CallLayout;
use crate::host::JitHost;
use crate::ir::{self, Cfg, Clause, Fault, Type, Value};
use crate::lir::{self, Features, Op, Operand, Rules, VReg};
use crate::target::Target;
use crate::{OptLevel, Options, Stress, Transformation};
use address::SlotHome;
use builder::Regs;
use layouts::Layouts;

/// The pass, with the buffers that it reuses from one method to the next.
#[derive(Default)]
pub struct Lowering {
    order: order::BlockOrder,
    sweep: sweep::Sweep,
    layouts: Layouts,
    state: State,
}

#[derive(Default)]
struct State {
    /// By IR value, once it is lowered.
    values: Vec<Regs>,
    /// By IR block, once its funclet is reached.
    blocks: Vec<lir::Block>,
    /// By LIR block: its first virtual register.
    block_starts: Vec<VReg>,
    /// By IR slot, once it is used.
    slots: Vec<Option<SlotHome>>,
    /// The instructions that name a block of another funclet, and that block.
    foreign_blocks: Vec<(usize, ir::Block)>,
    /// The current funclet's throw blocks, by the clause that protects them.
    throw_blocks: FxHashMap<(Option<Clause>, Fault), lir::Block>,
    /// The same in order, each with the IL offset of its first check.
    throws: Vec<(ir::Region, Fault, u32)>,
    /// What [`SlotHome::Sent`] refers to.
    parts: Vec<parts::Part>,
    /// What [`SlotHome::Received`] refers to: the offset of each piece in its struct.
    pieces: Vec<(u32, VReg)>,
    /// The piece that a part was unpacked from, and how far it was shifted.
    unpacked: FxHashMap<Value, (VReg, u32)>,
    /// The operands of the entry, call or return being built.
    defs: Vec<Operand>,
    uses: Vec<Operand>,
}

/// The pass at work on one method.
struct Lowerer<'a> {
    ir: &'a ir::Function,
    lir: &'a mut lir::Function,
    state: &'a mut State,
    layouts: &'a Layouts,
    host: &'a dyn JitHost,
    rules: &'static dyn Rules,
    /// Those of the rules, or none at MinOpts.
    features: Features,
    optimises: bool,
    stress: Stress,
    target: Target,
    pointer_size: u32,
    method_layout: &'a CallLayout,
    return_buffer: Option<params::Kept>,
    region: ir::Region,
    il_offset: u32,
    /// The first virtual register of the current block.
    block_start: VReg,
    /// The number that the funclet's first throw block will have.
    first_throw_block: usize,
    gc_forbidden: bool,
}

impl Lowering {
    /// Replaces `lir` with the translation of `function`, whose flow graph is `cfg`. Blocks
    /// keep the order of the IL unless `loops` is given.
    #[inline(never)]
    pub fn run(
        &mut self,
        function: &ir::Function,
        cfg: &Cfg,
        loops: Option<&ir::Loops>,
        host: &dyn JitHost,
        options: &Options,
        lir: &mut lir::Function,
    ) {
        let (target, optimises) = (options.target, options.level == OptLevel::Full);
        let rules = crate::isa::rules(target.isa());
        let features = if optimises { rules.features() } else { Features::default() };
        lir.clear();
        lir.reserve(function.insts.len());
        self.state.reset(function);
        self.order.compute(function, cfg, loops, options.stress);
        self.layouts.trim();
        let mut lowerer = Lowerer {
            ir: function,
            lir,
            state: &mut self.state,
            layouts: &self.layouts,
            host,
            rules,
            features,
            optimises,
            stress: options.stress,
            target,
            pointer_size: target.pointer_size(),
            method_layout: self.layouts.of(&function.signature, target),
            return_buffer: None,
            region: ir::Region::default(),
            il_offset: 0,
            block_start: VReg::new(0),
            first_throw_block: 0,
            gc_forbidden: false,
        };
        let funclet = |placed: &order::Placed| function.blocks[placed.block].region.funclet;
        for blocks in self.order.blocks().chunk_by(|a, b| funclet(a) == funclet(b)) {
            lowerer.funclet(blocks);
        }
        lowerer.link_funclets();
        let paired = self.sweep.run(lir, features.pairs);
        (0..paired).for_each(|_| function.count(Transformation::PairAccesses));
        self.order.weigh_loops(lir);
    }
}

impl State {
    fn reset(&mut self, function: &ir::Function) {
        fn refill<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
            table.clear();
            table.resize(len, value);
        }
        refill(&mut self.values, function.insts.len(), Regs::NONE);
        refill(&mut self.blocks, function.blocks.len(), lir::Block::new(0));
        refill(&mut self.slots, function.slots.len(), None);
        self.block_starts.clear();
        self.parts.clear();
        self.pieces.clear();
        self.unpacked.clear();
        self.foreign_blocks.clear();
    }
}

impl Lowerer<'_> {
    /// Lowers one instruction, and gives the registers of its result.
    #[inline(always)]
    fn inst(&mut self, value: Value) -> Regs {
        use ir::Op as Ir;
        let inst = &self.ir[value];
        let [x, y, _] = inst.args;
        match inst.op {
            Ir::Load(access) | Ir::LoadSlot(_, access) => return self.load_value(inst, access),
            Ir::Store(_) | Ir::StoreSlot(..)
                if self.features.memory_operands && self.modify_in_memory(inst) => {}
            Ir::Store(access) | Ir::StoreSlot(_, access) => self.store_value(inst, access),
            Ir::GetPart(slot, access) => return self.get_part(value, slot, access),
            Ir::PutPart(slot, access) => self.put_part(slot, access, x),
            Ir::NullCheck => self.null_check(x),
            Ir::Atomic(op) => return self.atomic(op, inst).into(),
            Ir::Fence => self.emit(Op::Fence(lir::Fence::Full), &[], &[]),
            Ir::StackAlloc { .. } => return self.stack_alloc(x).into(),
            Ir::Copy { layout, barrier } => {
                self.copy_struct(x, y, &self.ir.layouts[layout], barrier)
            }
            Ir::Zero(layout) => self.zero_struct(x, &self.ir.layouts[layout]),

            Ir::Compare(condition) => {
                let (condition, uses) = self.condition_folding_loads(condition, x, y);
                return self.value(Op::SetIf(condition), Type::I32, &uses).into();
            }
            Ir::Select => return self.select(inst),
            Ir::Builtin(builtin) => return self.builtin(builtin, x, inst.ty),
            Ir::Check(condition, fault) => {
                let (condition, uses) = self.condition_folding_loads(condition, x, y);
                let target = self.throw_block(fault);
                self.emit(Op::ThrowIf { condition, target }, &[], &uses);
            }

            Ir::Call(call) if self.optimises && self.expand_block_helper(call) => {}
            Ir::Call(call) => return self.call(value, call),
            Ir::TailCall(call) => self.tail_call(call),
            Ir::CallFinally(clause) => self.call_finally(clause),
            Ir::Return => self.method_return(Some(x)),
            Ir::ReturnVoid => self.method_return(None),

            Ir::Jump => _ = self.emit_inline(Op::Jump, &[], &[]),
            Ir::Branch(condition) => {
                let (condition, uses) = self.condition_folding_loads(condition, x, y);
                self.emit(Op::Branch(condition), &[], &uses);
            }
            Ir::Switch => {
                let index = self.reg(x);
                self.emit(Op::Switch, &[], &[index]);
            }
            Ir::EndFinally => self.emit(Op::Return, &[], &[]),
            Ir::EndFilter => {
                let verdict = self.reg(x);
                self.funclet_return(verdict);
            }
            Ir::EndCatch(resume) => self.end_catch(resume),
            Ir::Unreachable => self.emit(Op::Unreachable, &[], &[]),

            _ if self.is_pair(inst.ty) || self.is_pair(self.ir[x].ty) => return self.pair_op(inst),
            _ => return self.arithmetic(inst).into(),
        }
        Regs::NONE
    }
}
