//! The few instructions that the runtime writes itself.

use tatsu_compiler::target::Isa;

/// The instruction that stops an engine with [`Stop::Breakpoint`](crate::machine::Stop).
pub const fn breakpoint(isa: Isa) -> &'static [u8] {
    match isa {
        Isa::X64 => &[0xcc],
        Isa::Arm64 => &[0x00, 0x00, 0x20, 0xd4],
        Isa::Arm32 => &[0x00, 0xbe],
    }
}
