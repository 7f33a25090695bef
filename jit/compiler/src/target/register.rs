//! Machine registers, and sets of them.
//!
//! Every instruction set fits one numbering: 32 integer registers, then 32 float registers,
//! each by its hardware number. On arm32 the float registers are `s0` to `s31`, and the
//! double `dN` goes by the name of its low half `s(2N)` and occupies `s(2N+1)` too.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::Isa;

/// A machine register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(u8);

/// The kind of register that a value needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegClass {
    Int,
    Float,
    /// An arm32 double: an even float register and the one after it.
    FloatPair,
}

impl Reg {
    /// One more than the largest [`Reg::index`].
    pub const COUNT: usize = 64;

    pub const fn int(number: u8) -> Reg {
        debug_assert!(number < 32);
        Reg(number)
    }

    pub const fn float(number: u8) -> Reg {
        debug_assert!(number < 32);
        Reg(32 + number)
    }

    pub const fn from_index(index: usize) -> Reg {
        debug_assert!(index < Reg::COUNT);
        Reg(index as u8)
    }

    /// A dense index over both banks.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The hardware's number for the register within its bank.
    pub const fn number(self) -> u8 {
        self.0 & 31
    }

    pub const fn is_float(self) -> bool {
        self.0 >= 32
    }

    /// The registers that a value of `class` occupies when it is in `self`.
    pub const fn units(self, class: RegClass) -> RegSet {
        RegSet((if matches!(class, RegClass::FloatPair) { 3 } else { 1 }) << self.0)
    }

    /// The assembler's name for the whole register.
    pub fn name(self, isa: Isa) -> String {
        const X64_LEGACY: [&str; 8] = ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"];
        match (isa, self.is_float(), self.number()) {
            (Isa::X64, false, n @ 0..8) => X64_LEGACY[usize::from(n)].to_owned(),
            (Isa::Arm64, false, 29) => "fp".to_owned(),
            (Isa::Arm64, false, 30) | (Isa::Arm32, false, 14) => "lr".to_owned(),
            (Isa::Arm64, false, 31) | (Isa::Arm32, false, 13) => "sp".to_owned(),
            (Isa::Arm32, false, 15) => "pc".to_owned(),
            (Isa::X64 | Isa::Arm32, false, n) => format!("r{n}"),
            (Isa::Arm64, false, n) => format!("x{n}"),
            (Isa::X64, true, n) => format!("xmm{n}"),
            (Isa::Arm64, true, n) => format!("v{n}"),
            (Isa::Arm32, true, n) => format!("s{n}"),
        }
    }
}

impl fmt::Debug for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_float() { 'f' } else { 'r' }, self.number())
    }
}

/// A set of registers, with a bit for each [`Reg::index`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RegSet(pub u64);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const INTS: RegSet = RegSet(u32::MAX as u64);
    pub const FLOATS: RegSet = RegSet(!RegSet::INTS.0);

    pub const fn of(regs: &[Reg]) -> RegSet {
        let (mut bits, mut i) = (0, 0);
        while i < regs.len() {
            bits |= 1 << regs[i].0;
            i += 1;
        }
        RegSet(bits)
    }

    /// The registers from `first` to `last`, both included.
    pub const fn range(first: Reg, last: Reg) -> RegSet {
        RegSet((u64::MAX << first.0) & (u64::MAX >> (63 - last.0)))
    }

    pub const fn union(self, other: RegSet) -> RegSet {
        RegSet(self.0 | other.0)
    }

    pub const fn without(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }

    pub const fn contains(self, reg: Reg) -> bool {
        self.0 >> reg.0 & 1 != 0
    }

    pub const fn intersects(self, other: RegSet) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn insert(&mut self, reg: Reg) {
        self.0 |= 1 << reg.0;
    }

    pub fn remove(&mut self, reg: Reg) {
        self.0 &= !(1 << reg.0);
    }

    pub const fn first(self) -> Option<Reg> {
        if self.0 == 0 { None } else { Some(Reg(self.0.trailing_zeros() as u8)) }
    }

    /// The registers that can hold a value of `class` without leaving this set.
    pub const fn candidates(self, class: RegClass) -> RegSet {
        const EVEN_FLOATS: u64 = 0x5555_5555 << 32;
        RegSet(match class {
            RegClass::Int => self.0 & RegSet::INTS.0,
            RegClass::Float => self.0 & RegSet::FLOATS.0,
            RegClass::FloatPair => self.0 & (self.0 >> 1) & EVEN_FLOATS,
        })
    }

    /// The members, in order of index.
    pub fn iter(mut self) -> impl Iterator<Item = Reg> + Clone {
        std::iter::from_fn(move || {
            let reg = self.first()?;
            self.0 &= self.0 - 1;
            Some(reg)
        })
    }
}

impl From<Reg> for RegSet {
    fn from(reg: Reg) -> RegSet {
        RegSet(1 << reg.0)
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> RegSet {
        regs.into_iter().fold(RegSet::EMPTY, |set, reg| set | reg.into())
    }
}

impl BitOr for RegSet {
    type Output = RegSet;
    fn bitor(self, other: RegSet) -> RegSet {
        self.union(other)
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;
    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl Sub for RegSet {
    type Output = RegSet;
    fn sub(self, other: RegSet) -> RegSet {
        self.without(other)
    }
}

impl BitOrAssign for RegSet {
    fn bitor_assign(&mut self, other: RegSet) {
        *self = *self | other;
    }
}

impl BitAndAssign for RegSet {
    fn bitand_assign(&mut self, other: RegSet) {
        *self = *self & other;
    }
}

impl SubAssign for RegSet {
    fn sub_assign(&mut self, other: RegSet) {
        *self = *self - other;
    }
}

impl fmt::Debug for RegSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
