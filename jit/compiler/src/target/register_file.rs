//! What each target uses its registers for.

use super::{Reg, RegSet};

/// The roles of a target's registers.
#[derive(Debug)]
pub struct RegisterFile {
    /// The registers that the allocator may hand out.
    pub allocatable: RegSet,
    /// The allocatable registers that a call preserves. So does the frame pointer. Arm keeps
    /// the low 64 bits of such a float register, and `win-x64` all 128.
    pub callee_saved: RegSet,
    /// Every register that a call may change, allocatable or not.
    pub caller_saved: RegSet,
    pub stack_pointer: Reg,
    pub frame_pointer: Reg,
    /// Where a call leaves its return address, if not on the stack.
    pub link: Option<Reg>,
    /// Never allocated, and dead between LIR instructions: for the emitter, and for moves
    /// between two stack slots. The second on arm32 is `lr`, so it must have been saved.
    pub int_scratch: &'static [Reg],
    /// Likewise. arm32 has none, because all its caller-saved float registers carry arguments.
    pub float_scratch: Option<Reg>,
    /// The first is also where a funclet receives the exception.
    pub int_arguments: &'static [Reg],
    /// The first is also where a funclet leaves its verdict or resume address.
    pub int_results: &'static [Reg],
}

/// The x64 registers that have names of their own.
pub mod x64 {
    use super::Reg;

    pub const RAX: Reg = Reg::int(0);
    pub const RCX: Reg = Reg::int(1);
    pub const RDX: Reg = Reg::int(2);
    pub const RBX: Reg = Reg::int(3);
    pub const RSP: Reg = Reg::int(4);
    pub const RBP: Reg = Reg::int(5);
    pub const RSI: Reg = Reg::int(6);
    pub const RDI: Reg = Reg::int(7);
    pub const R8: Reg = Reg::int(8);
    pub const R9: Reg = Reg::int(9);
    pub const R10: Reg = Reg::int(10);
    pub const R11: Reg = Reg::int(11);
}

/// The arm64 registers that have roles of their own.
pub mod arm64 {
    use super::Reg;

    pub const RETURN_BUFFER: Reg = Reg::int(8);
    pub const IP0: Reg = Reg::int(16);
    pub const IP1: Reg = Reg::int(17);
    pub const FP: Reg = Reg::int(29);
    pub const LR: Reg = Reg::int(30);
    pub const SP: Reg = Reg::int(31);
    pub const FLOAT_SCRATCH: Reg = Reg::float(31);
}

/// The arm32 registers that have roles of their own.
pub mod arm32 {
    use super::Reg;

    pub const FP: Reg = Reg::int(11);
    pub const IP: Reg = Reg::int(12);
    pub const SP: Reg = Reg::int(13);
    pub const LR: Reg = Reg::int(14);
    pub const PC: Reg = Reg::int(15);
}

const fn ints(first: u8, last: u8) -> RegSet {
    RegSet::range(Reg::int(first), Reg::int(last))
}

const fn floats(first: u8, last: u8) -> RegSet {
    RegSet::range(Reg::float(first), Reg::float(last))
}

const fn x64_file(
    callee_saved: RegSet,
    float_scratch: Reg,
    int_arguments: &'static [Reg],
) -> RegisterFile {
    let general = ints(0, 15).union(floats(0, 15)).without(RegSet::of(&[x64::RSP, x64::RBP]));
    RegisterFile {
        allocatable: general.without(RegSet::of(&[x64::R11, float_scratch])),
        callee_saved,
        caller_saved: general.without(callee_saved),
        stack_pointer: x64::RSP,
        frame_pointer: x64::RBP,
        link: None,
        int_scratch: &[x64::R11],
        float_scratch: Some(float_scratch),
        int_arguments,
        int_results: &[x64::RAX, x64::RDX],
    }
}

pub(super) static LINUX_X64: RegisterFile = x64_file(
    ints(12, 15).union(RegSet::of(&[x64::RBX])),
    Reg::float(15),
    &[x64::RDI, x64::RSI, x64::RDX, x64::RCX, x64::R8, x64::R9],
);

pub(super) static WIN_X64: RegisterFile = x64_file(
    ints(12, 15).union(RegSet::of(&[x64::RBX, x64::RSI, x64::RDI])).union(floats(6, 15)),
    Reg::float(5),
    &[x64::RCX, x64::RDX, x64::R8, x64::R9],
);

/// The registers with the lowest numbers, where Arm passes arguments and results.
static LOW_INTS: [Reg; 8] = {
    let (mut regs, mut number) = ([Reg::int(0); 8], 0);
    while number < 8 {
        regs[number as usize] = Reg::int(number);
        number += 1;
    }
    regs
};

const fn arm64_file(reserved: RegSet) -> RegisterFile {
    let general = ints(0, 28).union(floats(0, 31)).without(reserved);
    let callee_saved = ints(19, 28).union(floats(8, 15));
    let float_scratch = arm64::FLOAT_SCRATCH;
    RegisterFile {
        allocatable: general.without(RegSet::of(&[arm64::IP0, arm64::IP1, float_scratch])),
        callee_saved,
        caller_saved: general.without(callee_saved).union(RegSet::of(&[arm64::LR])),
        stack_pointer: arm64::SP,
        frame_pointer: arm64::FP,
        link: Some(arm64::LR),
        int_scratch: &[arm64::IP0, arm64::IP1],
        float_scratch: Some(float_scratch),
        int_arguments: &LOW_INTS,
        int_results: LOW_INTS.split_at(2).0,
    }
}

pub(super) static LINUX_ARM64: RegisterFile = arm64_file(RegSet::EMPTY);

/// Apple keeps `x18` for the platform.
pub(super) static OSX_ARM64: RegisterFile = arm64_file(ints(18, 18));

pub(super) static LINUX_ARM: RegisterFile = RegisterFile {
    allocatable: ints(0, 10).union(floats(0, 31)),
    callee_saved: ints(4, 10).union(floats(16, 31)),
    caller_saved: ints(0, 3).union(RegSet::of(&[arm32::IP, arm32::LR])).union(floats(0, 15)),
    stack_pointer: arm32::SP,
    frame_pointer: arm32::FP,
    link: Some(arm32::LR),
    int_scratch: &[arm32::IP, arm32::LR],
    float_scratch: None,
    int_arguments: LOW_INTS.split_at(4).0,
    int_results: LOW_INTS.split_at(2).0,
};
