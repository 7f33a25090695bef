//! Which parts of memory an instruction may read or write.
//!
//! Memory is cut into 32 classes that cannot overlap, so that a set of them is one word. Fields of
//! objects and statics are told apart by offset, elements of arrays by type, and slots by number.
//! A byref can reach all of them, apart from slots whose address never escapes.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::host::Helper;
use crate::ir::{
    Access, AccessFlags, Callee, Cfg, Effects, Function, HandlerKind, Loop, Loops, Op, Scalar,
    Slot, Type, Value,
};

/// A set of classes of memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Classes(u32);

/// A run of classes: its first, and how many it has.
#[derive(Clone, Copy)]
struct Group(u32, u32);

const FIELDS: Group = Group(0, 12);
const STATICS: Group = Group(12, 6);
const ELEMENTS: Group = Group(18, 7);
const ESCAPED_SLOTS: Group = Group(25, 1);
const PRIVATE_SLOTS: Group = Group(26, 6);

impl Group {
    fn class(self, index: u32) -> Classes {
        Classes(1 << (self.0 + index % self.1))
    }

    /// The classes of the 4-byte words that an access touches.
    fn words(self, access: Access, pointer_size: u32) -> Classes {
        let first = access.offset as u32;
        let last = first.wrapping_add(access.scalar.size(pointer_size) - 1);
        self.class(first / 4) | self.class(first.midpoint(last) / 4) | self.class(last / 4)
    }
}

impl Classes {
    pub const COUNT: usize = 32;
    pub const NONE: Classes = Classes(0);
    pub const ALL: Classes = Classes(u32::MAX);
    const REACHABLE: Classes = Classes((1 << PRIVATE_SLOTS.0) - 1);

    pub fn intersects(self, other: Classes) -> bool {
        self.0 & other.0 != 0
    }

    pub fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(lowest as usize)
        })
    }
}

impl std::ops::BitOr for Classes {
    type Output = Classes;

    fn bitor(self, other: Classes) -> Classes {
        Classes(self.0 | other.0)
    }
}

#[derive(Default)]
pub struct Aliases {
    escaped: EntitySet<Slot>,
    /// What a call may touch. A filter can run, and change any slot, during a call that returns.
    call: Classes,
    pointer_size: u32,
}

impl Aliases {
    pub fn compute(&mut self, function: &Function, cfg: &Cfg, pointer_size: u32) {
        self.pointer_size = pointer_size;
        let has_filter =
            function.clauses.values().any(|clause| matches!(clause.kind, HandlerKind::Filter(_)));
        self.call = if has_filter { Classes::ALL } else { Classes::REACHABLE };
        self.escaped.clear();
        let mut note = |value: Value| {
            if let Op::SlotAddress(slot, _) = function[value].op {
                self.escaped.insert(slot);
            }
        };
        for &block in cfg.order() {
            for inst in function.block_insts(block) {
                function.for_each_operand_as(inst, |operand, layout| {
                    if layout.is_none() {
                        note(operand);
                    }
                });
            }
            for &edge in function.block_edges(block) {
                function.edge_args(edge).iter().copied().for_each(&mut note);
            }
        }
    }

    fn of_slot(&self, slot: Slot) -> Classes {
        let group = if self.escaped.contains(slot) { ESCAPED_SLOTS } else { PRIVATE_SLOTS };
        group.class(slot.index() as u32)
    }

    fn of_struct(&self, function: &Function, address: Value) -> Classes {
        match function[address].op {
            Op::SlotAddress(slot, _) => self.of_slot(slot),
            _ => Classes::REACHABLE,
        }
    }

    /// Where a load or a store, of any of the four kinds, goes.
    pub fn of_access(&self, function: &Function, inst: Value) -> Classes {
        let access = match function[inst].op {
            Op::LoadSlot(slot, _) | Op::StoreSlot(slot, _) => return self.of_slot(slot),
            Op::Load(access) if access.flags.contains(AccessFlags::INVARIANT) => {
                return Classes::NONE;
            }
            Op::Load(access) | Op::Store(access) => access,
            op => unreachable!("{op:?} is not an access"),
        };
        let base = &function[function[inst].args[0]];
        match base.op {
            _ if access.flags.contains(AccessFlags::ELEMENT) => element_class(access.scalar),
            _ if base.ty == Type::Ref => FIELDS.words(access, self.pointer_size),
            // The symbol's number takes no part, because it depends on what was compiled before.
            Op::SymbolAddress(_) => STATICS.words(access, self.pointer_size),
            _ => Classes::REACHABLE,
        }
    }

    /// Finds what each loop may write, in its inner loops too.
    pub fn find_loop_writes(
        &self,
        function: &Function,
        loops: &Loops,
        writes: &mut SecondaryMap<Loop, Classes>,
    ) {
        writes.clear();
        for id in loops.iter() {
            let insts = loops.own_blocks(id).iter().flat_map(|&block| function.block_insts(block));
            writes[id] = insts.fold(writes[id], |all, inst| all | self.writes(function, inst));
            if let Some(parent) = loops[id].parent {
                writes[parent] = writes[parent] | writes[id];
            }
        }
    }

    pub fn reads(&self, function: &Function, inst: Value) -> Classes {
        match function[inst].op {
            op if !op.effects().contains(Effects::READS_MEMORY) => Classes::NONE,
            Op::Load(access) | Op::LoadSlot(_, access)
                if !access.flags.contains(AccessFlags::VOLATILE) =>
            {
                self.of_access(function, inst)
            }
            Op::Copy { .. } => self.of_struct(function, function[inst].args[1]),
            Op::GetPart(..) => Classes::NONE,
            _ => Classes::ALL,
        }
    }

    pub fn writes(&self, function: &Function, inst: Value) -> Classes {
        match function[inst].op {
            op if !op.effects().contains(Effects::WRITES_MEMORY) => Classes::NONE,
            Op::Store(access) | Op::StoreSlot(_, access)
                if !access.flags.contains(AccessFlags::VOLATILE) =>
            {
                self.of_access(function, inst)
            }
            Op::Copy { .. } | Op::Zero(_) => self.of_struct(function, function[inst].args[0]),
            Op::Call(call) => match function.calls[call].callee {
                Callee::Helper(Helper::ArrayStore) => element_class(Scalar::Ref),
                Callee::Helper(helper) if helper.leaves_memory_alone() => Classes::NONE,
                _ => function.calls[call]
                    .result
                    .map_or(self.call, |slot| self.call | self.of_slot(slot)),
            },
            Op::InitClass(_) => self.call,
            Op::PutPart(..) => Classes::NONE,
            _ => Classes::ALL,
        }
    }
}

fn element_class(scalar: Scalar) -> Classes {
    ELEMENTS.class(match scalar {
        Scalar::I8 | Scalar::U8 => 0,
        Scalar::I16 | Scalar::U16 => 1,
        Scalar::I32 => 2,
        Scalar::I64 => 3,
        Scalar::F32 => 4,
        Scalar::F64 => 5,
        Scalar::Ref | Scalar::ByRef => 6,
    })
}
