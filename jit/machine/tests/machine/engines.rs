//! Every engine stops for the same reasons, with precise registers.

use tatsu_compiler::target::{Isa, Reg};
use tatsu_machine::Emulator;
use tatsu_runtime::breakpoint;
use tatsu_runtime::machine::{Engine, Region, Registers, STUB_SIZE, Stop, Watch};

/// Hand-encoded instructions on the registers numbered 0, 1 and 2.
struct Instructions {
    /// r0 += 1
    increment: &'static [u8],
    /// [r1] = r0
    store: &'static [u8],
    /// f1 = f0
    copy_float: &'static [u8],
    /// goto r2
    jump: &'static [u8],
    spin: &'static [u8],
    undefined: &'static [u8],
    /// Sets the flags from r0 - r0.
    compare: &'static [u8],
    /// r0 = r1 if the flags say equal.
    select: &'static [u8],
}

fn instructions(isa: Isa) -> Instructions {
    match isa {
        Isa::X64 => Instructions {
            increment: &[0x48, 0xff, 0xc0],
            store: &[0x48, 0x89, 0x01],
            copy_float: &[0x0f, 0x28, 0xc8],
            jump: &[0xff, 0xe2],
            spin: &[0xeb, 0xfe],
            undefined: &[0x0f, 0x0b],
            compare: &[0x48, 0x39, 0xc0],
            select: &[0x48, 0x0f, 0x44, 0xc1],
        },
        Isa::Arm64 => Instructions {
            increment: &[0x00, 0x04, 0x00, 0x91],
            store: &[0x20, 0x00, 0x00, 0xf9],
            copy_float: &[0x01, 0x40, 0x60, 0x1e],
            jump: &[0x40, 0x00, 0x1f, 0xd6],
            spin: &[0x00, 0x00, 0x00, 0x14],
            undefined: &[0, 0, 0, 0],
            compare: &[0x1f, 0x00, 0x00, 0xeb],
            select: &[0x20, 0x00, 0x80, 0x9a],
        },
        Isa::Arm32 => Instructions {
            increment: &[0x01, 0x30],
            // In an IT block, where Unicorn's own faults are imprecise.
            store: &[0x80, 0x42, 0x08, 0xbf, 0x08, 0x60],
            copy_float: &[0xf0, 0xee, 0x40, 0x0a],
            jump: &[0x10, 0x47],
            spin: &[0xfe, 0xe7],
            // sdiv, which the baseline lacks.
            undefined: &[0x90, 0xfb, 0xf1, 0xf0],
            compare: &[0x80, 0x42],
            select: &[0x08, 0xbf, 0x08, 0x46],
        },
    }
}

struct Bench {
    isa: Isa,
    engine: Box<dyn Engine>,
    code: Instructions,
    registers: Registers,
}

impl Bench {
    fn all() -> Vec<Bench> {
        let emulator = |isa| (isa, Box::new(Emulator::new(isa).unwrap()) as Box<dyn Engine>);
        let engines = [
            emulator(Isa::X64),
            emulator(Isa::Arm64),
            emulator(Isa::Arm32),
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            (Isa::X64, Box::new(tatsu_machine::Native::new().unwrap())),
        ];
        let bench = |(isa, engine)| Bench {
            isa,
            engine,
            code: instructions(isa),
            registers: Registers::default(),
        };
        engines.into_iter().map(bench).collect()
    }

    fn start(&self, region: Region) -> u64 {
        self.engine.memory().range(region).start
    }

    fn stub(&self) -> u64 {
        self.start(Region::STUBS) + 3 * STUB_SIZE
    }

    /// Loads `code`, with `r1` as given and a stub's address in r2.
    fn load(&mut self, code: &[&[u8]], r1: u64) {
        self.engine.start(Watch { budget: Some(1000), alignment: true, ..Watch::default() });
        self.engine.install_stub(self.stub());
        self.registers = Registers { pc: self.start(Region::CODE), ..Registers::default() };
        self.engine.memory().write(self.registers.pc, &code.concat()).unwrap();
        self.registers.ints[1] = r1;
        self.registers.ints[2] = self.stub() | u64::from(self.isa == Isa::Arm32);
    }

    fn run(&mut self) -> Stop {
        self.engine.run(&mut self.registers)
    }
}

#[test]
fn code_runs_to_a_stub() {
    for mut bench in Bench::all() {
        let Instructions { increment, store, copy_float, jump, .. } = bench.code;
        let last_word = bench.engine.memory().range(Region::HEAP).end - 8;
        bench.load(&[increment, increment, store, copy_float, jump], last_word);
        bench.registers.set(Reg::float(0), 0x4049_0fdb);
        assert_eq!(bench.run(), Stop::Stub, "{:?}", bench.isa);
        assert_eq!(bench.registers.pc, bench.stub());
        assert_eq!(bench.registers.get(Reg::float(1)), 0x4049_0fdb);
        assert_eq!(bench.engine.memory().read_pointer(last_word), Ok(2));
    }
}

#[test]
fn faults_are_precise_and_repeatable() {
    for mut bench in Bench::all() {
        let Instructions { increment, store, jump, .. } = bench.code;
        let start = bench.start(Region::CODE);
        let store_offset = increment.len() + if bench.isa == Isa::Arm32 { 4 } else { 0 };
        bench.load(&[increment, store, increment, jump], 0);
        for address in [0, 24, bench.start(Region::STACK) - 8, 0xfff8] {
            (bench.registers.pc, bench.registers.ints[0]) = (start, 0);
            bench.registers.ints[1] = address;
            assert_eq!(bench.run(), Stop::MemoryFault { address: Some(address) });
            assert_eq!(bench.registers.pc, start + store_offset as u64, "{:?}", bench.isa);
            assert_eq!(bench.registers.ints[0], 1);
        }
    }
}

#[test]
fn a_wild_pointer_is_not_taken_for_null() {
    for mut bench in Bench::all() {
        let wild = 0xdead_beef_dead_bee0 >> if bench.isa == Isa::Arm32 { 32 } else { 0 } & !7;
        bench.load(&[bench.code.store, bench.code.jump], wild);
        let address = (bench.isa != Isa::X64).then_some(wild);
        assert_eq!(bench.run(), Stop::MemoryFault { address });
    }
}

#[test]
fn misaligned_accesses_fault_as_on_hardware() {
    for mut bench in Bench::all() {
        // Each addresses r1, and says whether hardware objects to an odd address.
        let accesses: &[(&[u8], bool)] = match bench.isa {
            Isa::X64 => &[
                (&[0x0f, 0x28, 0x01], true),  // movaps xmm0, [rcx]
                (&[0x0f, 0x57, 0x01], true),  // xorps xmm0, [rcx]
                (&[0x0f, 0x10, 0x01], false), // movups xmm0, [rcx]
            ],
            Isa::Arm64 => &[
                (&[0x3f, 0x00, 0x00, 0x91, 0xe0, 0x03, 0x40, 0xf9], true), // mov sp, x1; ldr x0, [sp]
                (&[0x3f, 0x00, 0x00, 0x91, 0x20, 0x00, 0x40, 0xf9], false), // mov sp, x1; ldr x0, [x1]
            ],
            Isa::Arm32 => &[
                (&[0xd1, 0xe9, 0x00, 0x34], true),  // ldrd r3, r4, [r1]
                (&[0x91, 0xed, 0x00, 0x0b], true),  // vldr d0, [r1]
                (&[0x18, 0xc9], true),              // ldm r1!, {r3, r4}
                (&[0x41, 0xec, 0x10, 0x0b], false), // vmov d0, r0, r1
                (&[0x0b, 0x68], false),             // ldr r3, [r1]
            ],
        };
        for (&(access, is_strict), offset) in accesses.iter().flat_map(|it| [(it, 0), (it, 1)]) {
            bench.load(&[access, bench.code.jump], bench.start(Region::DATA) + offset);
            let faults = is_strict && offset == 1;
            let expected = if faults { Stop::MemoryFault { address: None } } else { Stop::Stub };
            assert_eq!(bench.run(), expected, "{access:x?} at {offset}");
        }
    }
}

#[test]
fn data_is_not_executable() {
    for mut bench in Bench::all() {
        bench.load(&[bench.code.jump], 0);
        let data = bench.start(Region::DATA);
        bench.registers.ints[2] = data | u64::from(bench.isa == Isa::Arm32);
        assert_eq!(bench.run(), Stop::MemoryFault { address: Some(data) });
    }
}

#[test]
fn an_undefined_instruction_stops() {
    for mut bench in Bench::all() {
        bench.load(&[bench.code.increment, bench.code.undefined, bench.code.jump], 1);
        assert_eq!(bench.run(), Stop::BadInstruction, "{:?}", bench.isa);
        let offset = bench.code.increment.len() as u64;
        assert_eq!(bench.registers.pc, bench.start(Region::CODE) + offset);
    }
}

#[test]
fn an_endless_loop_stops_and_the_engine_goes_on() {
    for mut bench in Bench::all() {
        bench.load(&[bench.code.spin], 0);
        assert!(matches!(bench.run(), Stop::BudgetExhausted | Stop::TimedOut));
        bench.load(&[bench.code.jump], 0);
        assert_eq!(bench.run(), Stop::Stub);
    }
}

#[test]
fn a_breakpoint_keeps_the_flags() {
    for mut bench in Bench::all() {
        let Instructions { compare, select, jump, .. } = bench.code;
        bench.load(&[compare, select, jump], 77);
        // On Thumb, break inside the IT block.
        let inside = if bench.isa == Isa::Arm32 { 2 } else { 0 };
        let at = bench.registers.pc + (compare.len() + inside) as u64;
        bench.engine.memory().write(at, breakpoint(bench.isa)).unwrap();
        assert_eq!((bench.run(), bench.registers.pc), (Stop::Breakpoint, at), "{:?}", bench.isa);

        bench.engine.memory().write(at, &select[inside..]).unwrap();
        bench.engine.code_changed(at..at + 1);
        assert_eq!((bench.run(), bench.registers.ints[0]), (Stop::Stub, 77), "{:?}", bench.isa);
    }
}

#[test]
fn a_trace_has_each_instruction() {
    for mut bench in Bench::all().into_iter().take(3) {
        bench.load(&[bench.code.increment, bench.code.increment, bench.code.jump], 0);
        bench.engine.start(Watch { trace: true, ..Watch::default() });
        assert_eq!((bench.run(), bench.registers.pc), (Stop::Stub, bench.stub()));
        let seen: Vec<_> = bench.engine.take_trace().iter().map(|step| step.ints[0]).collect();
        assert_eq!(seen, [0, 1, 2]);
    }
}
