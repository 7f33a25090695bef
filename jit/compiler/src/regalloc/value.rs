//! What the allocator knows of each virtual register.

use std::ops::{Index, IndexMut};

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;

use super::SpillSlot;
use crate::ir::Type;
use crate::lir::{Block, Function, VReg};
use crate::target::{Isa, Reg, RegClass, RegSet, Target};

/// The next use of a value that is live, but only for an edge that leads backwards.
pub(super) const NO_LATER_USE: u32 = u32::MAX - 1;

/// The next use of a value that is not live.
pub(super) const DEAD: u32 = u32::MAX;

/// Positions are indices of instructions.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub ty: Type,
    pub class: RegClass,
    /// The registers that it would take if it were in the first.
    span: u8,
    /// Running the defining instruction again is as good as a reload.
    pub rematerialisable: bool,
    /// It lives across calls that are not rare, or turns into a value that does.
    pub wants_callee_saved: bool,
    /// Its register at the point that a pass has reached.
    pub reg: Option<Reg>,
    /// It is a parameter that has been given the register in `hint`.
    pub is_placed: bool,
    /// The register that would save a move.
    pub hint: Option<Reg>,
    /// A block parameter that the value turns into, and whose hint it therefore follows.
    pub feeds: PackedOption<VReg>,
    /// Present once it has had to be in memory anywhere.
    pub slot: PackedOption<SpillSlot>,
    pub block: Block,
    /// Of the definition. A parameter has that of its block's first instruction.
    pub position: u32,
    pub next_use: u32,
    pub previous_use: u32,
    /// The summed weight of the calls that it lives across.
    pub call_weight: u32,
    /// Membership of a set, by equality with a mark from [`Values::new_mark`].
    pub mark: u32,
}

impl Value {
    pub fn is_dead(&self) -> bool {
        self.next_use == DEAD
    }

    /// The registers that it takes when it is in `reg`.
    #[inline]
    pub fn units(&self, reg: Reg) -> RegSet {
        RegSet(u64::from(self.span) << reg.index())
    }

    /// 0 for the integer registers and 1 for the float registers.
    pub fn bank(&self) -> usize {
        usize::from(self.class != RegClass::Int)
    }

    /// How many registers it takes.
    pub fn width(&self) -> u32 {
        u32::from(self.span).div_ceil(2)
    }
}

/// The registers of each [`Value::bank`].
pub(super) const BANKS: [RegSet; 2] = [RegSet::INTS, RegSet::FLOATS];

pub fn register_class(ty: Type, target: Target) -> RegClass {
    match ty {
        Type::F64 if target.isa() == Isa::Arm32 => RegClass::FloatPair,
        Type::F32 | Type::F64 => RegClass::Float,
        _ => RegClass::Int,
    }
}

/// Passes that are hot borrow the values as one slice, which stays in registers.
#[derive(Default)]
pub(super) struct Values {
    values: Vec<Value>,
    marks: u32,
}

/// A loan of [`Values`].
pub(super) struct ValuesMut<'a> {
    values: &'a mut [Value],
    marks: &'a mut u32,
}

impl ValuesMut<'_> {
    /// A mark that no value has.
    pub fn new_mark(&mut self) -> u32 {
        *self.marks += 1;
        *self.marks
    }
}

impl Values {
    pub fn reset(&mut self, function: &Function, target: Target) {
        self.marks = 0;
        self.values.clear();
        let blank = |ty| {
            let class = register_class(ty, target);
            Value {
                ty,
                class,
                span: Reg::from_index(0).units(class).0 as u8,
                rematerialisable: false,
                wants_callee_saved: false,
                reg: None,
                is_placed: false,
                hint: None,
                feeds: None.into(),
                slot: None.into(),
                block: Block::new(0),
                position: 0,
                next_use: NO_LATER_USE,
                previous_use: 0,
                call_weight: 0,
                mark: 0,
            }
        };
        // Most values are not floats, and a copy is cheaper than building each.
        self.values.resize(function.vregs.len(), blank(Type::I32));
        for (value, &ty) in self.values.iter_mut().zip(function.vregs.values()) {
            value.ty = ty;
            if ty.is_float() {
                *value = blank(ty);
            }
        }
    }

    pub fn lend(&mut self) -> ValuesMut<'_> {
        ValuesMut { values: &mut self.values, marks: &mut self.marks }
    }

    pub fn new_mark(&mut self) -> u32 {
        self.lend().new_mark()
    }
}

macro_rules! index_by_vreg {
    ($($table:ty),*) => {$(
        impl Index<VReg> for $table {
            type Output = Value;

            #[inline]
            fn index(&self, vreg: VReg) -> &Value {
                &self.values[vreg.index()]
            }
        }

        impl IndexMut<VReg> for $table {
            #[inline]
            fn index_mut(&mut self, vreg: VReg) -> &mut Value {
                &mut self.values[vreg.index()]
            }
        }
    )*};
}

index_by_vreg!(Values, ValuesMut<'_>);
