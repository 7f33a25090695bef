//! The three emulated processors, and how each is brought up with paging and floating point.
//!
//! Each model has no more than the compiler's baseline, so an instruction beyond it is undefined.

use tatsu_compiler::target::Isa;
use tatsu_runtime::machine::{Memory, Region};
use unicorn_engine::{
    Arch, Arm64CpuModel, ArmCpuModel, Mode, Prot, RegisterARM, RegisterARM64, RegisterARM64CP,
    RegisterARMCP, RegisterX86, Unicorn, X86CpuModel, uc_error,
};

use super::cpu::{self, Snapshot};
use super::paging::{self, TABLES};
use super::{Cpu, Hooks};

pub struct Processor {
    pub isa: Isa,
    pub pointer_size: u32,
    /// Where the guest sees its memory: above 4 GiB, or across 2 GiB, so that a truncated or
    /// sign-extended pointer goes wrong.
    pub base: u64,
    /// Selects Thumb.
    pub entry_bit: u64,
    pub breakpoint: &'static [u8],
    pub breakpoint_exception: u32,
    /// How far past a breakpoint the program counter stops.
    pub breakpoint_overshoot: u64,
    pub page_fault_exceptions: &'static [u32],
    /// Faults that come with no address.
    pub bad_address_exceptions: &'static [u32],
    /// A load from [`PROBE_OFFSET`] bytes past the first register.
    probe: &'static [u8],
    probe_register: i32,
    arch: Arch,
    mode: Mode,
    model: i32,
    enable: fn(&mut Cpu) -> Result<(), uc_error>,
}

const PROBE_OFFSET: u64 = 8;

static X64: Processor = Processor {
    isa: Isa::X64,
    pointer_size: 8,
    base: 0x10_4000_0000,
    entry_bit: 0,
    breakpoint: tatsu_runtime::breakpoint(Isa::X64),
    breakpoint_exception: 3,
    breakpoint_overshoot: 1,
    page_fault_exceptions: &[14],
    bad_address_exceptions: &[12, 13],
    // mov eax, [rax + 8]
    probe: &[0x8b, 0x40, 0x08, 0xcc],
    probe_register: RegisterX86::RAX as i32,
    arch: Arch::X86,
    mode: Mode::MODE_64,
    model: X86CpuModel::NEHALEM as i32,
    enable: enable_x64,
};

static ARM64: Processor = Processor {
    isa: Isa::Arm64,
    breakpoint: tatsu_runtime::breakpoint(Isa::Arm64),
    breakpoint_exception: 7,
    breakpoint_overshoot: 0,
    page_fault_exceptions: &[3, 4],
    bad_address_exceptions: &[],
    // ldr x0, [x0, #8]
    probe: &[0x00, 0x04, 0x40, 0xf9, 0, 0, 0, 0],
    probe_register: RegisterARM64::X0 as i32,
    arch: Arch::ARM64,
    mode: Mode::ARM,
    model: Arm64CpuModel::A72 as i32,
    enable: enable_arm64,
    ..X64
};

static ARM32: Processor = Processor {
    isa: Isa::Arm32,
    pointer_size: 4,
    base: 0x4000_0000,
    entry_bit: 1,
    breakpoint: tatsu_runtime::breakpoint(Isa::Arm32),
    // ldr r0, [r0, #8]
    probe: &[0x80, 0x68, 0x00, 0xbe],
    probe_register: RegisterARM::R0 as i32,
    arch: Arch::ARM,
    mode: Mode::THUMB,
    model: ArmCpuModel::CORTEX_A9 as i32,
    enable: enable_arm32,
    ..ARM64
};

impl Processor {
    pub fn of(isa: Isa) -> &'static Processor {
        match isa {
            Isa::X64 => &X64,
            Isa::Arm64 => &ARM64,
            Isa::Arm32 => &ARM32,
        }
    }

    /// A processor that is ready to run code in `memory`.
    pub fn create(&self, memory: &Memory) -> Result<Cpu, uc_error> {
        let mut cpu = Unicorn::new_with_data(self.arch, self.mode, Hooks::default())?;
        cpu.ctl_set_cpu_model(self.model)?;
        if self.isa == Isa::Arm32 {
            // Blocks end at page boundaries, and the default page is 1 KiB.
            cpu.ctl_set_page_size(4096)?;
        }
        cpu::map(&mut cpu, memory, Region::EXECUTABLE, Prot::READ | Prot::EXEC)?;
        cpu::map(&mut cpu, memory, Region::WRITABLE, Prot::READ | Prot::WRITE)?;
        let tables = paging::tables(self.isa, memory);
        cpu.mem_map(TABLES, tables.len() as u64, Prot::READ | Prot::WRITE)?;
        cpu.mem_write(TABLES, &tables)?;
        (self.enable)(&mut cpu)?;
        Ok(cpu)
    }

    /// Finds where the processor keeps the address of a fault, by causing one.
    ///
    /// Arm's fault address registers are set only on entry to a guest handler, which Unicorn
    /// never makes, so the address has to be read from a snapshot.
    pub fn find_fault_address(
        &self,
        cpu: &mut Cpu,
        memory: &Memory,
    ) -> Result<FaultAddress, uc_error> {
        const UNMAPPED: u64 = 0x2bad_f000;
        let code = memory.range(Region::CODE).start;
        memory.write(code, self.probe).expect("the code region is mapped");
        cpu.reg_write(self.probe_register, UNMAPPED)?;
        cpu.emu_start(code | self.entry_bit, 0, 0, 0)?;

        let snapshot = Snapshot::take(cpu)?;
        let expected = (UNMAPPED + PROBE_OFFSET).to_le_bytes();
        let offset = snapshot.bytes().windows(expected.len()).position(|bytes| bytes == expected);
        Ok(FaultAddress { snapshot, offset: offset.ok_or(uc_error::VERSION)? })
    }
}

/// Reads the address of the latest fault.
pub struct FaultAddress {
    snapshot: Snapshot,
    offset: usize,
}

impl FaultAddress {
    pub fn read(&mut self, cpu: &Cpu) -> u64 {
        self.snapshot.update(cpu);
        let bytes = self.snapshot.bytes()[self.offset..].first_chunk();
        u64::from_le_bytes(*bytes.expect("the probe found eight bytes here"))
    }
}

fn set_bits(cpu: &mut Cpu, register: RegisterX86, bits: u64) -> Result<(), uc_error> {
    let value = cpu.reg_read(register)?;
    cpu.reg_write(register, value | bits)
}

fn enable_x64(cpu: &mut Cpu) -> Result<(), uc_error> {
    const EFER: u64 = 0xc000_0080;
    let (long_mode, no_execute): (u64, u64) = (1 << 8 | 1 << 10, 1 << 11);
    let (extended_addresses, sse, write_protect, paging) = (1 << 5, 1 << 9, 1 << 16, 1 << 31);
    let all_exceptions_masked = 0x1f80;
    let efer = [EFER.to_le_bytes(), (long_mode | no_execute).to_le_bytes()];
    cpu.reg_write_long(RegisterX86::MSR, efer.as_flattened())?;
    cpu.reg_write(RegisterX86::MXCSR, all_exceptions_masked)?;
    cpu.reg_write(RegisterX86::CR3, TABLES)?;
    set_bits(cpu, RegisterX86::CR4, extended_addresses | sse)?;
    set_bits(cpu, RegisterX86::CR0, write_protect | paging)
}

fn enable_arm64(cpu: &mut Cpu) -> Result<(), uc_error> {
    let (non_secure, lower_level_is_64_bit, guest_is_64_bit) = (1, 1 << 10, 1 << 31);
    let (addresses_of_39_bits, no_high_table, physical_40_bits) = (25, 1 << 23, 2 << 32);
    let (normal_memory, floating_point, paging) = (0xff, 3 << 20, 1);
    for ((op1, crn, crm, op2), bits) in [
        ((6, 1, 1, 0), non_secure | lower_level_is_64_bit), // SCR_EL3
        ((4, 1, 1, 0), guest_is_64_bit),                    // HCR_EL2
        ((0, 1, 0, 2), floating_point),                     // CPACR_EL1
        ((0, 10, 2, 0), normal_memory),                     // MAIR_EL1
        ((0, 2, 0, 2), addresses_of_39_bits | no_high_table | physical_40_bits), // TCR_EL1
        ((0, 2, 0, 0), TABLES),                             // TTBR0_EL1
        ((0, 1, 0, 0), paging),                             // SCTLR_EL1
    ] {
        let mut register = RegisterARM64CP { op0: 3, op1, crn, crm, op2, val: 0 };
        cpu.reg_read_arm64_coproc(&mut register)?;
        register.val |= bits;
        cpu.reg_write_arm64_coproc(&register)?;
    }
    Ok(())
}

fn enable_arm32(cpu: &mut Cpu) -> Result<(), uc_error> {
    let (check_permissions, paging) = (1, 1);
    let (vfp_access, vfp_enabled) = (0xf << 20, 1 << 30);
    // TTBR0, DACR and SCTLR, in both security states.
    for (crn, bits) in [(2, TABLES), (3, check_permissions), (1, paging)] {
        for sec in [0, 1] {
            let mut register =
                RegisterARMCP { cp: 15, is64: 0, sec, crn, crm: 0, opc1: 0, opc2: 0, val: 0 };
            cpu.reg_read_arm_coproc(&mut register)?;
            register.val |= bits;
            cpu.reg_write_arm_coproc(&register)?;
        }
    }
    cpu.reg_write(RegisterARM::C1_C0_2, vfp_access)?;
    cpu.reg_write(RegisterARM::FPEXC, vfp_enabled)
}
