//! Moves processor state in and out of Unicorn.
//!
//! Unicorn's Rust wrapper allocates for each batch of registers and hides a context's bytes, so
//! this module calls the C functions itself.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr;

use smallvec::SmallVec;
use tatsu_compiler::target::{Isa, Reg};
use tatsu_runtime::machine::{Memory, Region, Registers};
use unicorn_engine::{
    Prot, RegisterARM, RegisterARM64, RegisterX86, Unicorn, uc_context, uc_context_alloc,
    uc_context_free, uc_context_restore, uc_context_save, uc_context_size, uc_error,
    uc_reg_read_batch, uc_reg_write_batch,
};

use super::{Cpu, Hooks};

/// Gives the emulator `region` of the guest's memory, which must outlive it.
pub fn map(cpu: &mut Cpu, memory: &Memory, region: Region, access: Prot) -> Result<(), uc_error> {
    let (address, host) = (memory.range(region).start, memory.host_pointer(region));
    // SAFETY: the region lies within the mapping, which `Emulator` drops after the processor.
    unsafe { cpu.mem_map_ptr(address, region.size(), access, host.cast()) }
}

/// Unicorn's names for an instruction set's registers, and their values when last read.
pub struct RegisterMap {
    /// The integer registers, the float registers, and the program counter.
    ids: Vec<i32>,
    int_count: usize,
    /// Where each of `ids` lies in `last_read`.
    places: Vec<*mut c_void>,
    last_read: *mut Registers,
}

impl RegisterMap {
    pub fn new(isa: Isa) -> RegisterMap {
        let run = |first: i32, count: i32| first..first + count;
        let (ints, floats, pc): (Vec<i32>, _, i32) = match isa {
            Isa::X64 => {
                use RegisterX86::{R8, RAX, RBP, RBX, RCX, RDI, RDX, RIP, RSI, RSP, XMM0};
                let legacy = [RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI].map(i32::from);
                let ints = legacy.into_iter().chain(run(R8.into(), 8));
                (ints.collect(), run(XMM0.into(), 16), RIP.into())
            }
            Isa::Arm64 => {
                use RegisterARM64::{PC, Q0, SP, X0, X29, X30};
                let ints = run(X0.into(), 29).chain([X29, X30, SP].map(i32::from));
                (ints.collect(), run(Q0.into(), 32), PC.into())
            }
            Isa::Arm32 => {
                use RegisterARM::{LR, PC, R0, S0, SP};
                let ints = run(R0.into(), 13).chain([SP, LR].map(i32::from));
                (ints.collect(), run(S0.into(), 32), PC.into())
            }
        };
        let int_count = ints.len();
        // A narrow register is the start of its little-endian field.
        let offsets = (0..int_count)
            .map(|number| offset_of!(Registers, ints) + number * size_of::<u64>())
            .chain(
                (0..floats.len())
                    .map(|number| offset_of!(Registers, floats) + number * size_of::<u128>()),
            )
            .chain([offset_of!(Registers, pc)]);
        let last_read = Box::into_raw(Box::<Registers>::default());
        let places = offsets.map(|offset| last_read.wrapping_byte_add(offset).cast()).collect();
        let ids = ints.into_iter().chain(floats).chain([pc]).collect();
        RegisterMap { ids, int_count, places, last_read }
    }

    pub fn read_int(&self, cpu: &Unicorn<'_, Hooks>, number: usize) -> u64 {
        cpu.reg_read(self.ids[number]).unwrap_or_default()
    }

    pub fn read(&mut self, cpu: &Unicorn<'_, Hooks>) -> &Registers {
        let (ids, count) = (self.ids.as_ptr(), self.ids.len() as i32);
        // SAFETY: each place is a field of `last_read`, which `self` owns, and is at least as
        // wide as its register. The identifiers are this instruction set's, so none fails.
        unsafe {
            uc_reg_read_batch(cpu.get_handle(), ids, self.places.as_mut_ptr(), count);
            &*self.last_read
        }
    }

    /// Writes the registers that changed since they were read, apart from the program counter.
    pub fn write(&mut self, cpu: &mut Cpu, registers: &Registers) {
        // SAFETY: `self` owns `last_read`.
        let last_read = unsafe { &*self.last_read };
        let mut ids = SmallVec::<[i32; Reg::COUNT]>::new();
        let mut values = SmallVec::<[*mut c_void; Reg::COUNT]>::new();
        let (int_ids, float_ids) = self.ids[..self.ids.len() - 1].split_at(self.int_count);
        for ((&id, new), old) in int_ids.iter().zip(&registers.ints).zip(&last_read.ints) {
            if new != old {
                ids.push(id);
                values.push(ptr::from_ref(new) as *mut c_void);
            }
        }
        for ((&id, new), old) in float_ids.iter().zip(&registers.floats).zip(&last_read.floats) {
            if new != old {
                ids.push(id);
                values.push(ptr::from_ref(new) as *mut c_void);
            }
        }
        let count = ids.len() as i32;
        // SAFETY: Unicorn only reads the values, each a field of `registers` that is at least
        // as wide as its register.
        unsafe { uc_reg_write_batch(cpu.get_handle(), ids.as_ptr(), values.as_ptr(), count) };
    }
}

impl Drop for RegisterMap {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(self.last_read) });
    }
}

/// The whole state of a processor.
pub struct Snapshot {
    context: *mut uc_context,
    size: usize,
}

impl Snapshot {
    pub fn take(cpu: &Cpu) -> Result<Snapshot, uc_error> {
        let mut context = ptr::null_mut();
        // SAFETY: the handle is live.
        let size = unsafe {
            Result::from(uc_context_alloc(cpu.get_handle(), &mut context))?;
            uc_context_size(cpu.get_handle())
        };
        let mut snapshot = Snapshot { context, size };
        snapshot.update(cpu);
        Ok(snapshot)
    }

    /// Takes the state of the same processor again.
    pub fn update(&mut self, cpu: &Cpu) {
        // SAFETY: the context was allocated for this processor.
        unsafe { uc_context_save(cpu.get_handle(), self.context) };
    }

    pub fn restore(&self, cpu: &mut Cpu) {
        // SAFETY: the context was saved from this processor.
        unsafe { uc_context_restore(cpu.get_handle(), self.context) };
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: `uc_context_alloc` allocates `uc_context_size` bytes, which saving fills.
        unsafe { std::slice::from_raw_parts(self.context.cast(), self.size) }
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        // SAFETY: the context came from `uc_context_alloc`.
        unsafe { uc_context_free(self.context) };
    }
}
