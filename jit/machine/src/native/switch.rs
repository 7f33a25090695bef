//! Switches the host's processor between the runtime and the guest.
//!
//! The guest leaves with every register live and possibly with no stack, so the code that saves
//! them can address only relative to itself. Each engine therefore has its own copy of that
//! code, at a fixed distance from its own [`State`].

use std::arch::{asm, global_asm};
use std::mem::offset_of;
use std::ops::Range;

use tatsu_runtime::machine::{Memory, Region, Registers, STUB_SIZE};

/// On another page than the code, or every store to it would flush the pipeline.
const STATE_OFFSET: usize = 8192;

#[repr(C)]
struct State {
    /// The registers to load and to save.
    registers: *mut Registers,
    host_stack: u64,
    host_resume: u64,
    /// Where the guest is to start.
    pc: u64,
    scratch: u64,
    /// The offset of the stub that was reached.
    stub: u32,
}

global_asm!(
    ".pushsection .rodata",
    ".globl tatsu_switch_enter, tatsu_switch_leave, tatsu_switch_end",
    ".hidden tatsu_switch_enter, tatsu_switch_leave, tatsu_switch_end",
    "tatsu_switch_enter:",
    "2:",
    "mov [rip + 2b + {state} + {host_stack}], rsp",
    "mov [rip + 2b + {state} + {host_resume}], rax",
    "mov rax, [rip + 2b + {state} + {registers}]",
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "movups xmm\\n, [rax + {floats} + 16 * \\n]",
    ".endr",
    ".set tatsu_switch_number, 1",
    ".irp reg, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
    "mov \\reg, [rax + {ints} + 8 * tatsu_switch_number]",
    ".set tatsu_switch_number, tatsu_switch_number + 1",
    ".endr",
    "mov rax, [rax + {ints}]",
    "jmp [rip + 2b + {state} + {pc}]",
    "tatsu_switch_leave:",
    "mov [rip + 2b + {state} + {scratch}], rax",
    "mov rax, [rip + 2b + {state} + {registers}]",
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "movups [rax + {floats} + 16 * \\n], xmm\\n",
    ".endr",
    ".set tatsu_switch_number, 1",
    ".irp reg, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
    "mov [rax + {ints} + 8 * tatsu_switch_number], \\reg",
    ".set tatsu_switch_number, tatsu_switch_number + 1",
    ".endr",
    "mov rcx, [rip + 2b + {state} + {scratch}]",
    "mov [rax + {ints}], rcx",
    "mov rsp, [rip + 2b + {state} + {host_stack}]",
    "jmp [rip + 2b + {state} + {host_resume}]",
    "tatsu_switch_end:",
    ".popsection",
    state = const STATE_OFFSET,
    registers = const offset_of!(State, registers),
    host_stack = const offset_of!(State, host_stack),
    host_resume = const offset_of!(State, host_resume),
    pc = const offset_of!(State, pc),
    scratch = const offset_of!(State, scratch),
    floats = const offset_of!(Registers, floats),
    ints = const offset_of!(Registers, ints),
);

unsafe extern "C" {
    static tatsu_switch_enter: u8;
    static tatsu_switch_leave: u8;
    static tatsu_switch_end: u8;
}

/// One engine's copy of the switching code.
#[derive(Clone, Copy)]
pub struct Switch {
    enter: *mut u8,
    leave: u64,
    state: *mut State,
    stubs: u64,
    code_end: u64,
}

impl Switch {
    /// Copies the code into [`Region::ENGINE`], which must be executable.
    pub fn install(memory: &Memory) -> Switch {
        let template = &raw const tatsu_switch_enter;
        let offset = |label: *const u8| label.addr() - template.addr();
        let enter = memory.host_pointer(Region::ENGINE);
        // SAFETY: the template lies between its two labels, and the region is ours and larger.
        unsafe { enter.copy_from_nonoverlapping(template, offset(&raw const tatsu_switch_end)) };
        Switch {
            enter,
            leave: (enter.addr() + offset(&raw const tatsu_switch_leave)) as u64,
            state: enter.wrapping_add(STATE_OFFSET).cast(),
            stubs: memory.range(Region::STUBS).start,
            code_end: memory.range(Region::CODE).end,
        }
    }

    /// The code of the stub at `address`, which records its offset and leaves the guest.
    pub fn stub(&self, address: u64) -> [u8; STUB_SIZE as usize] {
        let field = (self.state.addr() + offset_of!(State, stub)) as u64;
        let distance = |to: u64, end: u64| (to.wrapping_sub(address + end) as u32).to_le_bytes();
        let mut code = [0xcc; STUB_SIZE as usize];
        // mov dword [rip + field], offset
        code[..2].copy_from_slice(&[0xc7, 0x05]);
        code[2..6].copy_from_slice(&distance(field, 10));
        code[6..10].copy_from_slice(&((address - self.stubs) as u32).to_le_bytes());
        // jmp leave
        code[10] = 0xe9;
        code[11..15].copy_from_slice(&distance(self.leave, 15));
        code
    }

    /// The addresses of the stubs and the guest's code.
    pub fn guest_code(&self) -> Range<u64> {
        self.stubs..self.code_end
    }

    /// Where to send guest code that must stop at once.
    pub fn leave(&self) -> u64 {
        self.leave
    }

    /// Runs the guest, with `flags` if they matter, until it leaves. Sets the program counter
    /// to the last stub that was reached.
    pub fn run(&self, registers: &mut Registers, flags: Option<u64>) {
        // SAFETY: `install` placed the code and the state. The guest comes back through
        // `leave`, with the host's stack, and every other register is saved here or declared
        // clobbered. What the guest does in between is not safe, and is the point of the engine.
        unsafe {
            (*self.state).pc = registers.pc;
            (*self.state).registers = registers;
            asm!(
                "push rbx",
                "push rbp",
                "test rdx, rdx",
                "jz 3f",
                "push rdx",
                "popfq",
                "3:",
                "lea rax, [rip + 2f]",
                "jmp rcx",
                "2:",
                "pop rbp",
                "pop rbx",
                in("rcx") self.enter,
                in("rdx") flags.unwrap_or(0),
                out("r12") _, out("r13") _, out("r14") _, out("r15") _,
                clobber_abi("sysv64"),
            );
            registers.pc = self.stubs + u64::from((*self.state).stub);
        }
    }
}
