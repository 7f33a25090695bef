//! Checks every form of the x64 assembler against iced-x86.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, MemorySizeOptions, NumberBase};

use super::Size::{Byte, Dword, Qword, Word};
use super::*;
use crate::isa::checks::{self, PRECISIONS, SYMBOL, TARGET, check, pairs};
use crate::target::x64::{RAX, RBP, RCX, RSP};

const SIZES: [Size; 4] = [Byte, Word, Dword, Qword];
const WIDE: [Size; 2] = [Dword, Qword];
const IMMEDIATES: [i32; 11] = [0, 1, -1, 127, 128, -128, -129, 0x7FFF, -0x8000, i32::MAX, i32::MIN];

fn disassemble(code: &[u8], address: u64) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_number_base(NumberBase::Decimal);
    options.set_signed_immediate_operands(true);
    options.set_space_after_operand_separator(true);
    options.set_memory_size_options(MemorySizeOptions::Always);
    options.set_always_show_scale(true);
    options.set_show_branch_size(false);
    let lines = Decoder::with_ip(64, code, address, DecoderOptions::NONE).into_iter().map(|inst| {
        let mut text = String::new();
        formatter.format(&inst, &mut text);
        text
    });
    lines.collect::<Vec<_>>().join("; ")
}

fn ints() -> impl Iterator<Item = Reg> + Clone {
    (0..16).map(Reg::int)
}

fn floats() -> impl Iterator<Item = Reg> + Clone {
    (0..16).map(Reg::float)
}

/// One address for each combination of REX bits, with and without a SIB byte.
fn mems() -> impl Iterator<Item = Mem> + Clone {
    let [r9, r12] = [9, 12].map(Reg::int);
    [
        Mem::offset(RCX, 0),
        Mem::offset(r9, -8),
        Mem::indexed(RBP, r12, 2, 4096),
        Mem::Symbol(SYMBOL, 0),
    ]
    .into_iter()
}

fn or_mems(regs: impl Iterator<Item = Reg> + Clone) -> impl Iterator<Item = Rm> + Clone {
    regs.map(Rm::Reg).chain(mems().map(Rm::Mem))
}

fn fitting(size: Size) -> impl Iterator<Item = i32> + Clone {
    let spare_bits = 32 - (8u32 << size as u32).min(32);
    IMMEDIATES.into_iter().filter(move |value| value << spare_bits >> spare_bits == *value)
}

fn address(mem: Mem) -> String {
    let Mem::At { base, index, offset } = mem else { return format!("[{TARGET}]") };
    let base = base.map(|base| name(Qword, base));
    let index = index.map(|(index, shift)| format!("{}*{}", name(Qword, index), 1 << shift));
    let regs = base.into_iter().chain(index).collect::<Vec<_>>().join("+");
    match offset {
        _ if regs.is_empty() => format!("[{}]", i64::from(offset) as u64),
        0 => format!("[{regs}]"),
        _ => format!("[{regs}{offset:+}]"),
    }
}

fn name(size: Size, operand: impl Into<Rm>) -> String {
    const STEMS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
    let reg = match operand.into() {
        Rm::Reg(reg) => reg,
        Rm::Mem(mem) => {
            return format!("{} ptr {}", format!("{size:?}").to_lowercase(), address(mem));
        }
    };
    match (usize::from(reg.number()), size) {
        (n, _) if reg.is_float() => format!("xmm{n}"),
        (n @ 8.., _) => format!("r{n}{}", ["b", "w", "d", ""][size as usize]),
        (n, Byte) => format!("{}l", STEMS[n].trim_end_matches('x')),
        (n, _) => format!("{}{}", ["", "", "e", "r"][size as usize], STEMS[n]),
    }
}

fn vector_name(operand: impl Into<Rm>) -> String {
    name(Qword, operand).replace("qword", "xmmword")
}

fn suffix_and_size(precision: Precision) -> (&'static str, Size) {
    if precision.is_double() { ("sd", Qword) } else { ("ss", Dword) }
}

#[test]
fn every_form_has_a_check() {
    checks::assert_all_checked(&[include_str!("mod.rs")], include_str!("tests.rs"));
}

#[test]
fn addresses() {
    let indices = pairs(ints().filter(|&reg| reg != RSP), 0..4).map(Some).chain([None]);
    for (base, index) in pairs(ints().map(Some).chain([None]), indices) {
        for offset in [0, 127, 128, -128, -129, i32::MIN] {
            let mem = Mem::At { base, index, offset };
            check!(lea(Qword, RAX, mem), "lea rax, {}", address(mem));
        }
    }
    for gap in [-300, 0, 300] {
        check!(label at gap, lea(Qword, RAX, Mem::Label(label)), "lea rax, [{TARGET}]");
        check!(label at gap, store_imm(Word, Mem::Label(label), 7), "mov word ptr [{TARGET}], 7");
    }
}

#[test]
fn register_and_memory_operands() {
    for (size, (reg, rm)) in pairs(SIZES, pairs(ints(), or_mems(ints()))) {
        let (r, m) = (name(size, reg), name(size, rm));
        check!(mov(size, reg, rm), "mov {r}, {m}");
        check!(test(size, rm, reg), "test {m}, {r}");
        check!(xchg(size, rm, reg), "xchg {m}, {r}");
        for &op in AluOp::ALL {
            check!(alu(op, size, reg, rm), "{op} {r}, {m}");
        }
        if let Rm::Mem(mem) = rm {
            check!(store(size, mem, reg), "mov {m}, {r}");
            for &op in AluOp::ALL {
                check!(alu_mem(op, size, mem, reg), "{op} {m}, {r}");
            }
            for &op in LockedOp::ALL {
                check!(locked(op, size, mem, reg), "lock {op} {m}, {r}");
            }
        }
        let (mnemonic, to) = if size < Dword { ("movzx", Dword) } else { ("mov", size) };
        check!(movzx(size, reg, rm), "{mnemonic} {}, {m}", name(to, reg));
        for to in WIDE.into_iter().filter(|&to| to >= size) {
            let mnemonic = ["movsx", "movsx", "movsxd"][size.min(Dword) as usize];
            let mnemonic = if to == size { "mov" } else { mnemonic };
            check!(movsx(to, size, reg, rm), "{mnemonic} {}, {m}", name(to, reg));
        }
        if size >= Dword {
            check!(imul(size, reg, rm), "imul {r}, {m}");
            check!(cmov(Cond::L, size, reg, rm), "cmovl {r}, {m}");
            for &op in BitOp::ALL {
                check!(bits(op, size, reg, rm), "{op} {r}, {m}");
            }
            for value in [3, -128, 128] {
                let operands = if r == m { r.clone() } else { format!("{r}, {m}") };
                check!(imul_imm(size, reg, rm, value), "imul {operands}, {value}");
            }
            match rm {
                Rm::Reg(bits) => check!(bt(size, bits, reg), "bt {m}, {r}"),
                Rm::Mem(mem) => check!(lea(size, reg, mem), "lea {r}, {}", address(mem)),
            }
        }
    }
}

#[test]
fn single_operands_and_immediates() {
    for (size, rm) in pairs(SIZES, or_mems(ints())) {
        let m = name(size, rm);
        for &op in UnaryOp::ALL {
            check!(unary(op, size, rm), "{op} {m}");
        }
        for &op in ShiftOp::ALL {
            check!(shift_cl(op, size, rm), "{op} {m}, cl");
            for count in [1, 2, 63] {
                check!(shift_imm(op, size, rm, count), "{op} {m}, {count}");
            }
        }
        for value in fitting(size) {
            for &op in AluOp::ALL {
                check!(alu_imm(op, size, rm, value), "{op} {m}, {value}");
            }
            let tested = if (0..128).contains(&value) { Byte } else { size };
            check!(test_imm(size, rm, value), "test {}, {value}", name(tested, rm));
            if let Rm::Mem(mem) = rm {
                check!(store_imm(size, mem, value), "mov {m}, {value}");
            }
        }
    }
    for reg in ints() {
        let (dword, qword) = (name(Dword, reg), name(Qword, reg));
        for value in [0, 1, i32::MAX, i32::MIN, -1] {
            check!(mov_imm(reg, (value as u32).into()), "mov {dword}, {value}");
        }
        for value in [-1, -1 << 31, (-1 << 31) - 1, 1 << 32, i64::MAX, i64::MIN] {
            check!(mov_imm(reg, value), "mov {qword}, {value}");
        }
        check!(bswap(Dword, reg), "bswap {dword}");
        check!(bswap(Qword, reg), "bswap {qword}");
        check!(push(reg), "push {qword}");
        check!(pop(reg), "pop {qword}");
    }
}

#[test]
fn floating_point() {
    for (precision, (reg, rm)) in pairs(PRECISIONS, pairs(floats(), or_mems(floats()))) {
        let (suffix, size) = suffix_and_size(precision);
        let (r, m) = (name(size, reg), name(size, rm));
        for &op in FloatOp::ALL {
            check!(float(op, precision, reg, rm), "{op}{suffix} {r}, {m}");
        }
        for &op in FloatMask::ALL {
            check!(float_mask(op, precision, reg, rm), "cmp{op}{suffix} {r}, {m}");
        }
        for &mode in Rounding::ALL {
            check!(round(mode, precision, reg, rm), "round{suffix} {r}, {m}, {}", mode as u32);
        }
        for &op in VectorOp::ALL {
            check!(vector(op, reg, rm), "{op} {r}, {}", vector_name(rm));
        }
        check!(ucomis(precision, reg, rm), "ucomi{suffix} {r}, {m}");
        let other = if precision.is_double() { "ss" } else { "sd" };
        check!(convert_float(precision, reg, rm), "cvt{suffix}2{other} {r}, {m}");
        if let Rm::Mem(mem) = rm {
            check!(load_float(precision, reg, mem), "mov{suffix} {r}, {m}");
            check!(store_float(precision, mem, reg), "mov{suffix} {m}, {r}");
            check!(load_vector(reg, mem), "movups {r}, {}", vector_name(mem));
            check!(store_vector(mem, reg), "movups {}, {r}", vector_name(mem));
        }
    }
}

#[test]
fn conversions() {
    for (precision, size) in pairs(PRECISIONS, WIDE) {
        let (suffix, float_size) = suffix_and_size(precision);
        for (float, rm) in pairs(floats(), or_mems(ints())) {
            let (f, m) = (name(size, float), name(size, rm));
            check!(int_to_float(precision, size, float, rm), "cvtsi2{suffix} {f}, {m}");
            if let Rm::Reg(int) = rm {
                let mov = if size == Qword { "movq" } else { "movd" };
                check!(bits_to_float(size, float, int), "{mov} {f}, {m}");
                check!(float_to_bits(size, int, float), "{mov} {m}, {f}");
            }
        }
        for (int, rm) in pairs(ints(), or_mems(floats())) {
            let (r, m) = (name(size, int), name(float_size, rm));
            check!(float_to_int(size, precision, int, rm), "cvtt{suffix}2si {r}, {m}");
        }
    }
}

#[test]
fn conditions_and_control_flow() {
    for &cond in Cond::ALL {
        assert_eq!(cond.negate() as u32, cond as u32 ^ 1);
        check!(cmov(cond, Dword, RAX, RCX), "cmov{cond} eax, ecx");
        for rm in or_mems(ints()) {
            check!(set(cond, rm), "set{cond} {}", name(Byte, rm));
        }
        for gap in [-70_000, -127, -126, 0, 127, 128, 70_000] {
            check!(label at gap, jump_if(cond, label), "j{cond} {TARGET}");
            check!(label at gap, jump(label), "jmp {TARGET}");
            check!(label at gap, call_label(label), "call {TARGET}");
        }
    }
    for rm in or_mems(ints()) {
        check!(call_indirect(rm), "call {}", name(Qword, rm));
        check!(jump_indirect(rm), "jmp {}", name(Qword, rm));
        check!(jump_out(rm), "jmp {}", name(Qword, rm));
    }
    check!(call_symbol(SYMBOL), "call {TARGET}");
    check!(jump_symbol(SYMBOL), "jmp {TARGET}");
}

#[test]
fn fixed_operands() {
    check!(extend_accumulator(Dword), "cdq");
    check!(extend_accumulator(Qword), "cqo");
    check!(fence(), "lock or dword ptr [rsp], 0");
    check!(ret(), "ret");
    check!(int3(), "int3");
    check!(nop(), "nop");
}

#[test]
fn shortest_encodings() {
    let size = |gap, form: fn(&mut Assembler, Label)| {
        checks::assemble(gap, |code, label| form(&mut Assembler { code }, label)).0.len()
    };
    assert_eq!(size(0, |asm, _| asm.mov_imm(RCX, u32::MAX.into())), 5);
    assert_eq!(size(0, |asm, _| asm.mov_imm(RCX, -1)), 7);
    assert_eq!(size(0, |asm, _| asm.alu_imm(AluOp::Add, Dword, RCX, -128)), 3);
    assert_eq!(size(0, |asm, _| asm.alu_imm(AluOp::Add, Dword, RAX, 128)), 5);
    assert_eq!(size(0, |asm, _| asm.mov(Dword, RAX, Mem::offset(RCX, 0))), 2);
    assert_eq!(size(0, |asm, _| asm.mov(Dword, RAX, Mem::offset(RBP, -128))), 3);
    assert_eq!([-127, -126, 127, 128].map(|gap| size(gap, |asm, to| asm.jump(to))), [5, 2, 2, 5]);
}
