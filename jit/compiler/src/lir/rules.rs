//! All that lowering needs to know of an instruction set.

use cranelift_entity::PrimaryMap;

use super::{Address, Constraint, IntOp, Op, Operand, Role, VReg, Width};
use crate::ir::{Builtin, Scalar, Type};
use crate::target::{Reg, RegSet};

/// Where a constant might stand in for a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImmediateUse {
    /// In [`Op::Int`]. Shift counts are always legal, and are not asked about.
    Int(IntOp),
    /// In [`Op::Checked`].
    Checked(IntOp),
    /// In [`Condition::Int`](super::Condition::Int).
    Compare,
    /// In [`Condition::Test`](super::Condition::Test).
    Test,
    /// The value of an [`Op::Store`].
    Store,
}

/// The groups of operations that only some emitters take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// Arithmetic and comparisons read memory, and arithmetic writes it.
    pub memory_operands: bool,
    /// One instruction loads or stores two registers.
    pub pairs: bool,
    /// One instruction moves 16 bytes, at any alignment.
    pub wide_moves: bool,
    /// Arithmetic shifts an operand, or multiplies two, on the way.
    pub fused_arithmetic: bool,
}

/// The part of instruction selection that differs between instruction sets.
pub trait Rules {
    fn features(&self) -> Features;

    /// Whether the emitter takes `value`, sign-extended to `width`, as an immediate. Every
    /// emitter takes zero in a comparison.
    fn is_immediate(&self, usage: ImmediateUse, width: Width, value: i32) -> bool;

    /// Whether the emitter takes `address` for an access to `scalar`, or for [`Op::Address`] if
    /// there is none. Only addresses with an index or a symbol are asked about: an emitter
    /// takes any offset from a register or from the frame, through a scratch register at worst.
    fn is_address(&self, address: &Address, scalar: Option<Scalar>) -> bool;

    /// Whether the emitter computes `builtin` of an operand of this width.
    fn has_builtin(&self, builtin: Builtin, width: Width) -> bool;

    /// Says what `op` needs beyond the default, which is a register for each operand, with all
    /// uses read before any definition is written. The fixed operands and clobbers of entries,
    /// calls and returns come from the calling convention, and are already in place.
    fn constrain(&self, op: &Op, inst: &mut Constraints<'_>);
}

/// The operands of the instruction being built. Definitions and uses each count from zero.
pub struct Constraints<'a> {
    /// The instruction's operands are the tail from `first`.
    pub(crate) operands: &'a mut Vec<Operand>,
    pub(crate) first: usize,
    pub(crate) defs: usize,
    pub(crate) uses: usize,
    pub(crate) vregs: &'a mut PrimaryMap<VReg, Type>,
    pub(crate) clobbers: RegSet,
}

impl Constraints<'_> {
    pub fn use_count(&self) -> usize {
        self.uses
    }

    pub fn def(&mut self, index: usize) -> &mut Operand {
        debug_assert!(index < self.defs);
        &mut self.operands[self.first + index]
    }

    pub fn input(&mut self, index: usize) -> &mut Operand {
        debug_assert!(index < self.uses);
        &mut self.operands[self.first + self.defs + index]
    }

    /// Puts the first definition in the register of use `index`.
    pub fn reuse(&mut self, index: usize) {
        self.def(0).constraint = Constraint::Reuse((self.defs + index) as u8);
    }

    /// Keeps every definition out of the registers of the uses.
    pub fn early_defs(&mut self) {
        for def in &mut self.operands[self.first..][..self.defs] {
            def.role = Role::EarlyDef;
        }
    }

    /// Adds a register for the emitter's own use, apart from every other operand.
    pub fn temp(&mut self, ty: Type) -> &mut Operand {
        let vreg = self.vregs.push(ty);
        self.operands.push_mut(Operand { role: Role::EarlyDef, ..Operand::def(vreg) })
    }

    pub fn clobber(&mut self, reg: Reg) {
        self.clobbers.insert(reg);
    }
}
