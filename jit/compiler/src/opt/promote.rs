//! Lifts frame slots into SSA values.
//!
//! A scalar slot qualifies if it is only ever loaded and stored whole. Phis are planned on the
//! dominance frontiers of its stores, and a walk down the dominator tree finds the definition
//! that each load sees. Only then does the function change, and only the phis that some load
//! needs become block parameters.
//!
//! That plan also shows which slots must stay in the frame for the sake of handlers: those whose
//! value is live into a root other than the entry, and those that two funclets share.
//!
//! Every later pass pays for each value in each block that it is live in, which for many
//! variables in many blocks is quadratic. So that sum has a budget, and the variables that are
//! used least for their extent stay in the frame.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::Unit;
use super::frontiers::Frontiers;
use super::lists::Lists;
use crate::Transformation;
use crate::ir::{
    Access, Block, Builder, Cfg, Dominators, Funclet, Function, Op, ParamHome, Scalar, Slot, Value,
    ValueType,
};

/// How many promoted variables may span the average block. No target has more registers.
const VARIABLES_FOR_EACH_BLOCK: usize = 32;

/// What a method may spend whatever its size, in variables times blocks.
const MIN_BUDGET: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Phi(u32);
entity_impl!(Phi);

/// Where a slot's value comes from.
#[derive(Clone, Copy, Default)]
enum Definition {
    /// It is what the slot held when control came in at the root.
    #[default]
    Root,
    /// This `StoreSlot` wrote it.
    Store(Value),
    Phi(Phi),
}

/// A read of a slot, by a load or by a phi.
#[derive(Clone, Copy, Default)]
struct Read {
    definition: Definition,
    /// Whether the entry block dominates the read, so that `Root` means the slot's first value.
    follows_entry: bool,
}

struct PhiData {
    slot: Slot,
    block: Block,
    /// Where its reads start in `phi_reads`, one for each incoming edge.
    first_read: u32,
    is_needed: bool,
    param: PackedOption<Value>,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    stays_in_frame: bool,
    /// Some block reads it before writing it.
    crosses_blocks: bool,
    funclet: Option<Funclet>,
    is_in_several_funclets: bool,
    current: Definition,
    /// Its value on entry to the method, once something has read that.
    initial: PackedOption<Value>,
    /// The index of the parameter that it is the home of.
    param: Option<u32>,
}

/// Where a variable is live, as positions in the order of the blocks, and how much it is used.
#[derive(Clone, Copy, Default)]
struct Extent {
    first: u32,
    last: u32,
    accesses: u32,
}

impl Extent {
    fn include(&mut self, position: u32) {
        (self.first, self.last) = (self.first.min(position), self.last.max(position));
    }

    fn len(&self) -> usize {
        (self.last - self.first) as usize
    }
}

fn budget(cfg: &Cfg) -> usize {
    MIN_BUDGET + VARIABLES_FOR_EACH_BLOCK * cfg.order().len()
}

#[derive(Default)]
pub struct Promote {
    variables: SecondaryMap<Slot, Variable>,
    storing_blocks: Lists<Slot, Block>,
    frontiers: Frontiers,
    phis: PrimaryMap<Phi, PhiData>,
    block_phis: Lists<Block, Phi>,
    phi_reads: Vec<Read>,
    /// Each edge's index among the incoming edges of its target.
    edge_indices: SecondaryMap<crate::ir::Edge, u32>,
    /// The loads and stores of slots, with dominators first. Only loads have a real `Read`.
    accesses: Vec<(Block, Value, Read)>,
    /// The definitions that the walk has hidden, with the block that hid each.
    hidden: Vec<(Block, Slot, Definition)>,
    pending: Vec<(Slot, Read)>,
}

impl Promote {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let pointer_size = unit.pointer_size();
        unit.find_dominators();
        let (function, cfg) = (&mut *unit.function, &*unit.cfg);
        self.survey(function, cfg, pointer_size);
        self.plan_phis(function, cfg, unit.dominators);
        self.find_definitions(function, unit.dominators);
        self.find_needed_phis(function, cfg);
        if function.slots.len() * cfg.order().len() > budget(cfg) {
            self.keep_within_budget(function, cfg);
        }
        self.rewrite(&mut Builder::new(function, pointer_size, true), cfg);
        function.resolve_aliases(cfg);
    }

    /// Finds how each slot is used.
    fn survey(&mut self, function: &Function, cfg: &Cfg, pointer_size: u32) {
        self.variables.clear();
        self.variables.resize(function.slots.len());
        self.storing_blocks.clear();
        for (slot, data) in &function.slots {
            self.variables[slot].stays_in_frame =
                data.pinned || matches!(data.ty, ValueType::Struct(_));
        }
        for (home, index) in function.params.iter().zip(0..) {
            if let ParamHome::Slot(slot) = *home {
                self.variables[slot].param = Some(index);
            }
        }
        for &block in cfg.order() {
            for inst in function.block_insts(block) {
                function.for_each_operand(inst, |operand| self.note_escape(function, operand));
                if let Op::LoadSlot(slot, access) | Op::StoreSlot(slot, access) = function[inst].op
                {
                    let variable = &mut self.variables[slot];
                    variable.stays_in_frame |=
                        !is_whole(&function.slots[slot].ty, access, pointer_size);
                    let funclet = function.blocks[block].region.funclet;
                    variable.is_in_several_funclets |=
                        *variable.funclet.get_or_insert(funclet) != funclet;
                    if self.storing_blocks.newest(slot) != Some(block) {
                        match function[inst].op {
                            Op::StoreSlot(..) => self.storing_blocks.push(slot, block),
                            _ => variable.crosses_blocks = true,
                        }
                    }
                }
            }
            for &edge in function.block_edges(block) {
                function.edge_args(edge).iter().for_each(|&arg| self.note_escape(function, arg));
            }
            for (&edge, index) in cfg.incoming(block).iter().zip(0..) {
                self.edge_indices[edge] = index;
            }
        }
    }

    fn note_escape(&mut self, function: &Function, operand: Value) {
        if let Op::SlotAddress(slot, _) = function[operand].op {
            self.variables[slot].stays_in_frame = true;
        }
    }

    fn plan_phis(&mut self, function: &Function, cfg: &Cfg, dominators: &Dominators) {
        self.phis.clear();
        self.block_phis.clear();
        self.phi_reads.clear();
        self.frontiers.compute(function, cfg, dominators);
        for (slot, variable) in self.variables.iter_mut() {
            let is_over_budget = self.phi_reads.len() > budget(cfg) + function.insts.len();
            variable.stays_in_frame |=
                variable.crosses_blocks && (variable.is_in_several_funclets || is_over_budget);
            if variable.stays_in_frame || !variable.crosses_blocks {
                continue;
            }
            self.frontiers.for_each_join(dominators, self.storing_blocks.iter(slot), |block| {
                let first_read = self.phi_reads.len() as u32;
                self.phi_reads
                    .resize(self.phi_reads.len() + cfg.incoming(block).len(), Read::default());
                let phi = self.phis.push(PhiData {
                    slot,
                    block,
                    first_read,
                    is_needed: false,
                    param: None.into(),
                });
                self.block_phis.push(block, phi);
            });
        }
    }

    fn find_definitions(&mut self, function: &Function, dominators: &Dominators) {
        let Promote { variables, hidden, phis, .. } = self;
        self.accesses.clear();
        self.accesses.reserve(function.insts.len() / 2);
        hidden.clear();
        for &block in dominators.preorder() {
            while let Some((_, slot, definition)) =
                hidden.pop_if(|(owner, ..)| !dominators.dominates(*owner, block))
            {
                variables[slot].current = definition;
            }
            let follows_entry = dominators.dominates(Function::ENTRY, block);
            let mut define = |variable: &mut Variable, slot, definition| {
                hidden.push((block, slot, std::mem::replace(&mut variable.current, definition)));
            };
            for phi in self.block_phis.iter(block) {
                define(&mut variables[phis[phi].slot], phis[phi].slot, Definition::Phi(phi));
            }
            for inst in function.block_insts(block) {
                if let Op::LoadSlot(slot, _) | Op::StoreSlot(slot, _) = function[inst].op
                    && !variables[slot].stays_in_frame
                {
                    self.accesses.push((
                        block,
                        inst,
                        Read { definition: variables[slot].current, follows_entry },
                    ));
                    if let Op::StoreSlot(..) = function[inst].op {
                        define(&mut variables[slot], slot, Definition::Store(inst));
                    }
                }
            }
            for &edge in function.block_edges(block) {
                for phi in self.block_phis.iter(function.edges[edge].to) {
                    let index = phis[phi].first_read + self.edge_indices[edge];
                    let definition = variables[phis[phi].slot].current;
                    self.phi_reads[index as usize] = Read { definition, follows_entry };
                }
            }
        }
    }

    /// Follows each load back through the phis, and notes the slots that are live into a handler.
    fn find_needed_phis(&mut self, function: &Function, cfg: &Cfg) {
        self.pending.extend(self.accesses.iter().filter_map(|&(_, inst, read)| {
            match function[inst].op {
                Op::LoadSlot(slot, _) => Some((slot, read)),
                _ => None,
            }
        }));
        while let Some((slot, read)) = self.pending.pop() {
            match read.definition {
                Definition::Root => self.variables[slot].stays_in_frame |= !read.follows_entry,
                Definition::Phi(phi) if !self.phis[phi].is_needed => {
                    let phi = &mut self.phis[phi];
                    phi.is_needed = true;
                    let reads =
                        &self.phi_reads[phi.first_read as usize..][..cfg.incoming(phi.block).len()];
                    self.pending.extend(reads.iter().map(|&read| (slot, read)));
                }
                _ => {}
            }
        }
    }

    fn keep_within_budget(&mut self, function: &Function, cfg: &Cfg) {
        let position = |block| cfg.position(block).unwrap_or(0);
        let mut extents = SecondaryMap::<Slot, Extent>::with_default(Extent {
            first: u32::MAX,
            ..Extent::default()
        });
        for &(block, inst, _) in &self.accesses {
            if let Op::LoadSlot(slot, _) | Op::StoreSlot(slot, _) = function[inst].op {
                extents[slot].include(position(block));
                extents[slot].accesses += 1;
            }
        }
        for phi in self.phis.values().filter(|phi| phi.is_needed) {
            for &edge in cfg.incoming(phi.block) {
                extents[phi.slot].include(position(function.edges[edge].from));
            }
        }
        let is_candidate = |&(slot, extent): &(Slot, &Extent)| {
            extent.accesses > 0 && !self.variables[slot].stays_in_frame
        };
        let mut candidates: Vec<_> = extents.iter().filter(is_candidate).collect();
        candidates.sort_by_key(|(_, extent)| extent.len() / extent.accesses as usize);
        let mut spent = 0;
        for (slot, extent) in candidates {
            spent += extent.len();
            self.variables[slot].stays_in_frame = spent > budget(cfg);
        }
    }

    fn rewrite(&mut self, ir: &mut Builder<'_>, cfg: &Cfg) {
        for phi in self.phis.values_mut() {
            if phi.is_needed && !self.variables[phi.slot].stays_in_frame {
                let ty = scalar_of(ir.function, phi.slot).ty();
                phi.param = ir.function.add_param(phi.block, ty).into();
            }
        }
        for index in 0..self.accesses.len() {
            let (block, inst, read) = self.accesses[index];
            let (Op::LoadSlot(slot, access) | Op::StoreSlot(slot, access)) = ir.function[inst].op
            else {
                unreachable!("only slot accesses are listed")
            };
            if self.variables[slot].stays_in_frame {
                continue;
            }
            ir.function.count(Transformation::PromoteSlot);
            ir.move_before(block, inst);
            let scalar = scalar_of(ir.function, slot);
            // A store stands for the value as the slot would hold it.
            let value = if let Op::StoreSlot(..) = ir.function[inst].op {
                let stored = ir.function.resolve(ir.function[inst].args[0]);
                let stored = ir.narrow(stored, scalar);
                ir.retype(stored, scalar.ty())
            } else {
                let held = self.value_of(ir, slot, read.definition);
                if access.scalar == scalar { held } else { ir.narrow(held, access.scalar) }
            };
            ir.function.replace(block, inst, value);
        }
        for phi in self.phis.keys() {
            let PhiData { slot, block, first_read, param, .. } = self.phis[phi];
            for (&edge, index) in
                cfg.incoming(block).iter().zip(first_read as usize..).filter(|_| param.is_some())
            {
                let value = self.value_of(ir, slot, self.phi_reads[index].definition);
                ir.function.edges[edge].args.push(value, &mut ir.function.value_lists);
            }
        }
        for home in &mut ir.function.params {
            if let ParamHome::Slot(slot) = *home
                && !self.variables[slot].stays_in_frame
            {
                *home = self.variables[slot]
                    .initial
                    .expand()
                    .map_or(ParamHome::Unused, ParamHome::Value);
            }
        }
    }

    fn value_of(&mut self, ir: &mut Builder<'_>, slot: Slot, definition: Definition) -> Value {
        match definition {
            Definition::Store(store) => ir.function.resolve(store),
            Definition::Phi(phi) => self.phis[phi].param.expect("a phi that is read is needed"),
            Definition::Root => {
                let (variable, ty) = (&mut self.variables[slot], scalar_of(ir.function, slot).ty());
                let initial = variable.initial.expand().unwrap_or_else(|| match variable.param {
                    Some(_) => ir.function.add_param(Function::ENTRY, ty),
                    // Zero is as good a value as any for a local that is not initialised.
                    None => ir.constant(ty, 0),
                });
                variable.initial = initial.into();
                initial
            }
        }
    }
}

/// Whether the access reads or writes all of a scalar slot, as a value of the slot's type.
fn is_whole(ty: &ValueType, access: Access, pointer_size: u32) -> bool {
    let ValueType::Scalar(scalar) = ty else { return false };
    access == Access::new(access.scalar, 0)
        && access.scalar.ty() == scalar.ty()
        && access.scalar.size(pointer_size) == scalar.size(pointer_size)
}

fn scalar_of(function: &Function, slot: Slot) -> Scalar {
    match function.slots[slot].ty {
        ValueType::Scalar(scalar) => scalar,
        ValueType::Struct(_) => unreachable!("struct slots stay in the frame"),
    }
}
