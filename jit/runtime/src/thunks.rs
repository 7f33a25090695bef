//! The few instructions that the runtime writes itself.

use tatsu_compiler::host::Symbol;
use tatsu_compiler::output::{Relocation, RelocationKind};
use tatsu_compiler::target::{Isa, Target};

/// The instruction that stops an engine with [`Stop::Breakpoint`](crate::machine::Stop).
pub const fn breakpoint(isa: Isa) -> &'static [u8] {
    match isa {
        Isa::X64 => &[0xcc],
        Isa::Arm64 => &[0x00, 0x00, 0x20, 0xd4],
        Isa::Arm32 => &[0x00, 0xbe],
    }
}

/// The room that any thunk needs.
pub(crate) const THUNK_SIZE: u64 = 16;

/// Code for `address` that jumps to the address in `cell`, and changes no argument.
pub(crate) fn jump_through_cell(isa: Isa, address: u64, cell: u64) -> Vec<u8> {
    use RelocationKind::{Arm64LoadLow12, Arm64Page21, ThumbMovePair, X64Relative32};
    let (code, relocations): (&[u8], &[_]) = match isa {
        // jmp [rip + cell]
        Isa::X64 => (&[0xff, 0x25, 0, 0, 0, 0], &[(2, X64Relative32)]),
        // adrp x16, cell; ldr x16, [x16, cell]; br x16
        Isa::Arm64 => (
            &[0x10, 0x00, 0x00, 0x90, 0x10, 0x02, 0x40, 0xf9, 0x00, 0x02, 0x1f, 0xd6],
            &[(0, Arm64Page21), (4, Arm64LoadLow12)],
        ),
        // movw r12, cell; movt r12, cell; ldr pc, [r12]
        Isa::Arm32 => (
            &[0x40, 0xf2, 0x00, 0x0c, 0xc0, 0xf2, 0x00, 0x0c, 0xdc, 0xf8, 0x00, 0xf0],
            &[(0, ThumbMovePair)],
        ),
    };
    let mut code = code.to_vec();
    for &(offset, kind) in relocations {
        let relocation = Relocation { offset, kind, symbol: Symbol(0), addend: 0 };
        relocation.apply(&mut code, address, cell).expect("all of memory is within reach");
    }
    code
}

/// A function that stores its second argument at its first. The collector has no generations,
/// so that is all that its write barrier has to do.
pub(crate) fn store_pointer(target: Target) -> &'static [u8] {
    match target {
        // mov [rdi], rsi; ret
        Target::LinuxX64 => &[0x48, 0x89, 0x37, 0xc3],
        // mov [rcx], rdx; ret
        Target::WinX64 => &[0x48, 0x89, 0x11, 0xc3],
        // str x1, [x0]; ret
        Target::LinuxArm64 | Target::OsxArm64 => &[0x01, 0x00, 0x00, 0xf9, 0xc0, 0x03, 0x5f, 0xd6],
        // str r1, [r0]; bx lr
        Target::LinuxArm => &[0x01, 0x60, 0x70, 0x47],
    }
}

/// x64 code that jumps to `function`, wherever it is: `jmp [rip]`, and the address.
pub fn jump_to_host(function: *const ()) -> Vec<u8> {
    [&[0xff, 0x25, 0, 0, 0, 0][..], &(function.addr() as u64).to_le_bytes()].concat()
}
