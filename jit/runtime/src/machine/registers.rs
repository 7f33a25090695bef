//! The guest's registers, in the compiler's numbering.

use tatsu_compiler::target::{Reg, RegSet};

/// The state of a guest processor, apart from its flags, which stay with the engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Registers {
    /// On arm32 these are `s0` to `s31`.
    pub floats: [u128; 32],
    pub ints: [u64; 32],
    /// Without the Thumb bit.
    pub pc: u64,
}

impl Registers {
    /// The low 64 bits of `reg`.
    #[inline]
    pub fn get(&self, reg: Reg) -> u64 {
        self.get_wide(reg) as u64
    }

    #[inline]
    pub fn set(&mut self, reg: Reg, value: u64) {
        self.set_wide(reg, value.into());
    }

    #[inline]
    pub fn get_wide(&self, reg: Reg) -> u128 {
        let number = usize::from(reg.number());
        if reg.is_float() { self.floats[number] } else { self.ints[number].into() }
    }

    #[inline]
    pub fn set_wide(&mut self, reg: Reg, value: u128) {
        let number = usize::from(reg.number());
        if reg.is_float() { self.floats[number] = value } else { self.ints[number] = value as u64 }
    }

    /// Takes the values of `regs` from `source`.
    #[inline]
    pub fn copy_from(&mut self, source: &Registers, regs: RegSet) {
        for reg in (regs & RegSet::INTS).iter() {
            self.set(reg, source.get(reg));
        }
        for reg in (regs & RegSet::FLOATS).iter() {
            self.set_wide(reg, source.get_wide(reg));
        }
    }
}
