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
        copy_selected(&mut self.ints, &source.ints, regs.0 as u32);
        copy_selected(&mut self.floats, &source.floats, (regs.0 >> 32) as u32);
    }
}

#[inline]
fn copy_selected<T: Copy>(to: &mut [T; 32], from: &[T; 32], mut selected: u32) {
    while selected != 0 {
        let number = selected.trailing_zeros() as usize;
        to[number] = from[number];
        selected &= selected - 1;
    }
}
