//! The five targets, as data.
//!
//! One binary compiles for all of them, so nothing here or elsewhere uses `cfg`.

mod register;
mod register_file;

use std::fmt;
use std::str::FromStr;

pub use register::{Reg, RegClass, RegSet};
pub use register_file::{RegisterFile, arm32, arm64, x64};

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Isa {
    /// x86-64-v2.
    X64,
    /// Armv8.0-A.
    Arm64,
    /// Armv7-A in Thumb-2, with VFPv3 and no hardware divide.
    Arm32,
}

/// An instruction set with a calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    LinuxX64,
    WinX64,
    LinuxArm64,
    OsxArm64,
    LinuxArm,
}

impl Target {
    pub const ALL: [Target; 5] =
        [Target::LinuxX64, Target::WinX64, Target::LinuxArm64, Target::OsxArm64, Target::LinuxArm];

    /// Stack growth touches memory at least this often, so that it cannot skip the guard page.
    pub const PAGE_SIZE: u32 = 4096;

    pub const fn name(self) -> &'static str {
        match self {
            Target::LinuxX64 => "linux-x64",
            Target::WinX64 => "win-x64",
            Target::LinuxArm64 => "linux-arm64",
            Target::OsxArm64 => "osx-arm64",
            Target::LinuxArm => "linux-arm",
        }
    }

    pub const fn isa(self) -> Isa {
        match self {
            Target::LinuxX64 | Target::WinX64 => Isa::X64,
            Target::LinuxArm64 | Target::OsxArm64 => Isa::Arm64,
            Target::LinuxArm => Isa::Arm32,
        }
    }

    pub const fn pointer_size(self) -> u32 {
        match self.isa() {
            Isa::X64 | Isa::Arm64 => 8,
            Isa::Arm32 => 4,
        }
    }

    /// The alignment of the stack pointer just before a call instruction.
    pub const fn stack_alignment(self) -> u32 {
        2 * self.pointer_size()
    }

    /// What each register is for.
    pub const fn registers(self) -> &'static RegisterFile {
        match self {
            Target::LinuxX64 => &register_file::LINUX_X64,
            Target::WinX64 => &register_file::WIN_X64,
            Target::LinuxArm64 => &register_file::LINUX_ARM64,
            Target::OsxArm64 => &register_file::OSX_ARM64,
            Target::LinuxArm => &register_file::LINUX_ARM,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a target's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown target `{0}` (the targets are {names})", names = Target::ALL.map(Target::name).join(", "))]
pub struct UnknownTarget(pub String);

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Target, UnknownTarget> {
        Target::ALL
            .into_iter()
            .find(|target| target.name() == name)
            .ok_or_else(|| UnknownTarget(name.to_owned()))
    }
}
