//! What an instruction asks of the register allocator.

use super::VReg;
use crate::target::Reg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub vreg: VReg,
    pub role: Role,
    pub constraint: Constraint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Read before any `Def` or clobber is written, so it may share their registers.
    Use,
    /// Read at any time: it shares a register with no definition and no clobber.
    LateUse,
    /// Written after every `Use` has been read.
    Def,
    /// Written at any time: it shares a register with no use. Temporaries have this role.
    EarlyDef,
}

impl Role {
    pub fn is_def(self) -> bool {
        matches!(self, Role::Def | Role::EarlyDef)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// Any register of the value's class.
    Register,
    /// A register or a spill slot.
    Any,
    /// One virtual register may be in several fixed uses of an instruction.
    Fixed(Reg),
    /// A definition that overwrites a use, given by its index among all the operands.
    Reuse(u8),
}

impl Operand {
    pub fn def(vreg: VReg) -> Operand {
        Operand { vreg, role: Role::Def, constraint: Constraint::Register }
    }

    pub fn read(vreg: VReg) -> Operand {
        Operand { vreg, role: Role::Use, constraint: Constraint::Register }
    }

    pub fn fixed(self, reg: Reg) -> Operand {
        Operand { constraint: Constraint::Fixed(reg), ..self }
    }
}
