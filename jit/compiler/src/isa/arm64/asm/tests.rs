//! Checks every form of the arm64 assembler against capstone.

use capstone::arch::arm64::ArchMode;
use capstone::prelude::*;

use super::*;
use crate::isa::checks::{self, SYMBOL, TARGET, WIDTHS, check, pairs};
use crate::lir::Width::{W32, W64};
use crate::target::arm64::SP;

const X1: Reg = Reg::int(1);

fn disassemble(code: &[u8], address: u64) -> String {
    thread_local! {
        static CAPSTONE: Capstone = Capstone::new().arm64().mode(ArchMode::Arm).build().unwrap();
    }
    CAPSTONE.with(|capstone| checks::capstone_text(capstone, code, address))
}

/// Every register but 31 in every position.
fn triples(bank: fn(u8) -> Reg) -> impl Iterator<Item = [Reg; 3]> + Clone {
    (0..31).map(move |n| [n, (n + 11) % 31, (n + 23) % 31].map(bank))
}

fn name(width: Width, reg: Reg) -> String {
    let prefix = if reg.is_float() { ["s", "d"] } else { ["w", "x"] }[width as usize];
    if reg == ZR { format!("{prefix}zr") } else { format!("{prefix}{}", reg.number()) }
}

fn names<const N: usize>(width: Width, regs: [Reg; N]) -> String {
    regs.map(|reg| name(width, reg)).join(", ")
}

fn address(mem: Mem) -> String {
    let base = |reg| if reg == SP { "sp".to_owned() } else { name(W64, reg) };
    match mem {
        Mem::Offset(reg, 0) => format!("[{}]", base(reg)),
        Mem::Offset(reg, offset) => format!("[{}, #{offset}]", base(reg)),
        Mem::PreIndex(reg, offset) => format!("[{}, #{offset}]!", base(reg)),
        Mem::PostIndex(reg, offset) => format!("[{}], #{offset}", base(reg)),
        Mem::Indexed { base, index, shift: 0 } => format!("[{}]", names(W64, [base, index])),
        Mem::Indexed { base, index, shift } => {
            format!("[{}, lsl #{shift}]", names(W64, [base, index]))
        }
    }
}

#[test]
fn every_form_has_a_check() {
    checks::assert_all_checked(&[include_str!("mod.rs")], include_str!("tests.rs"));
}

#[test]
fn additions_and_subtractions() {
    for (&op, (width, [d, n, m])) in pairs(ArithOp::ALL, pairs(WIDTHS, triples(Reg::int))) {
        let start = format!("{op} {}", names(width, [d, n]));
        check!(arith(op, width, d, n, m), "{start}, {}", name(width, m));
        for (value, text) in
            [(1, "1"), (4095, "4095"), (4096, "1, lsl #12"), (0xFF_F000, "4095, lsl #12")]
        {
            check!(arith(op, width, d, n, ArithImmediate::new(value).unwrap()), "{start}, #{text}");
        }
        for (&shift, by) in pairs(&Shift::ALL[..3], [1, width.bits() as u8 - 1]) {
            let shifted = ArithOperand::Shifted(m, shift, by);
            check!(arith(op, width, d, n, shifted), "{start}, {}, {shift} #{by}", name(width, m));
        }
        for (&extend, by) in pairs(Extend::ALL, [1, 4]) {
            let extended = ArithOperand::Extended(m, extend, by);
            check!(arith(op, width, d, n, extended), "{start}, {}, {extend} #{by}", name(W32, m));
        }
        assert_eq!(op.opposite() as u32, op as u32 ^ 2);
    }
    check!(arith(ArithOp::Sub, W64, SP, SP, ArithImmediate(16)), "sub sp, sp, #16");
    check!(arith(ArithOp::Add, W64, X1, SP, ArithImmediate(0)), "mov x1, sp");
    check!(arith(ArithOp::Subs, W32, ZR, X1, ArithImmediate(0)), "cmp w1, #0");
    check!(arith(ArithOp::Sub, W32, X1, ZR, X1), "neg w1, w1");
    assert_eq!([4097, 1 << 24].map(ArithImmediate::new), [None, None]);
}

#[test]
fn every_bitmask_and_no_neighbour_of_one() {
    for width in WIDTHS {
        let all = u64::MAX >> (64 - width.bits());
        let mut masks = std::collections::BTreeSet::new();
        for period in (1..=width.bits().ilog2()).map(|log| 1 << log) {
            for (ones, rotation) in pairs(1..period, 0..period) {
                let element = u64::MAX >> (64 - ones);
                let mask =
                    (0..64).step_by(period as usize).fold(0, |mask, at| mask | element << at);
                masks.insert(mask.rotate_right(rotation) & all);
            }
        }
        for &mask in &masks {
            let (encoded, start) = (Bitmask::new(width, mask).unwrap(), names(width, [X1, X1]));
            check!(logic_imm(LogicOp::Eor, width, X1, X1, encoded), "eor {start}, #{mask}");
            for neighbour in (0..width.bits()).map(|bit| mask ^ 1 << bit) {
                assert_eq!(Bitmask::new(width, neighbour).is_some(), masks.contains(&neighbour));
            }
        }
    }
}

#[test]
fn other_integer_operations() {
    for (width, [d, n, m]) in pairs(WIDTHS, triples(Reg::int)) {
        let (one, two, three) = (name(width, d), names(width, [d, n]), names(width, [d, n, m]));
        for &op in LogicOp::ALL {
            check!(logic(op, width, d, n, m), "{op} {three}");
            for (&shift, by) in pairs(Shift::ALL, [1, width.bits() as u8 - 1]) {
                check!(
                    logic_shifted(op, width, [d, n, m], shift, by),
                    "{op} {three}, {shift} #{by}"
                );
            }
            check!(logic_imm(op, width, d, n, Bitmask::new(width, 6).unwrap()), "{op} {two}, #6");
        }
        for &shift in Shift::ALL {
            check!(shift(shift, width, d, n, m), "{shift} {three}");
            for count in 1..width.bits() {
                check!(shift_imm(shift, width, d, n, count), "{shift} {two}, #{count}");
            }
        }
        for &op in BitOp::ALL {
            check!(bits(op, width, d, n), "{op} {two}");
        }
        for &op in DivideOp::ALL {
            check!(divide(op, width, d, n, m), "{op} {three}");
        }
        for &cond in Cond::ALL {
            assert_eq!(cond.negate() as u32, cond as u32 ^ 1);
            check!(csel(cond, width, d, n, m), "csel {three}, {cond}");
            check!(cset(cond, d), "cset {}, {cond}", name(W32, d));
        }
        for (position, value) in pairs(0..width.bits() / 16, [1, 0x7ABC]) {
            let shift =
                if position == 0 { String::new() } else { format!(", lsl #{}", 16 * position) };
            let placed = i64::from(value) << (16 * position);
            for &op in MoveWideOp::ALL {
                let text = match op {
                    MoveWideOp::Movz => format!("mov {one}, #{placed}"),
                    MoveWideOp::Movn => format!("mov {one}, #{}", !placed),
                    MoveWideOp::Movk => format!("movk {one}, #{value}{shift}"),
                };
                check!(move_wide(op, width, d, value, position), "{text}");
            }
        }
        for &extend in Extend::ALL {
            let to = if extend == Extend::Sxtw { W64 } else { width };
            let written = if extend.to_string().starts_with('s') { to } else { W32 };
            let mnemonic = extend.to_string().replace("uxtw", "mov");
            check!(extend(extend, to, d, n), "{mnemonic} {}, {}", name(written, d), name(W32, n));
        }
        for &op in WideMultiplyOp::ALL {
            let sources = names(if op.to_string().ends_with('h') { W64 } else { W32 }, [n, m]);
            check!(wide_multiply(op, d, n, m), "{op} {}, {sources}", name(W64, d));
        }
        check!(mvn(width, d, n), "mvn {two}");
        check!(mul(width, d, n, m), "mul {three}");
        for &op in MultiplyAddOp::ALL {
            check!(multiply_add(op, width, d, n, m, n), "{op} {three}, {}", name(width, n));
        }
    }
}

#[test]
fn loads_and_stores() {
    use Scalar::*;
    let suffixes = [(I8, "sb"), (U8, "b"), (I16, "sh"), (U16, "h")];
    let whole = [I32, I64, F32, F64, Ref, ByRef].map(|scalar| (scalar, ""));
    for ((scalar, suffix), [t, base, index]) in
        pairs(suffixes.into_iter().chain(whole), triples(Reg::int))
    {
        let size = scalar.size(8) as i32;
        let t = if scalar.ty().is_float() { Reg::float(t.number() + 1) } else { t };
        let value = name(if size == 8 { W64 } else { W32 }, t);
        let offsets = [0, size, 4095 * size, 255, -1, -256].map(|offset| Mem::Offset(base, offset));
        let moving = [Mem::PreIndex(SP, -256), Mem::PostIndex(base, 255)];
        let indexed = [0, scale(scalar) as u8].map(|shift| Mem::Indexed { base, index, shift });
        for mem in offsets.into_iter().chain(moving).chain(indexed) {
            let unscaled =
                matches!(mem, Mem::Offset(_, offset) if offset < 0 || offset % size != 0);
            let (u, at) = (if unscaled { "u" } else { "" }, address(mem));
            check!(load(scalar, t, mem), "ld{u}r{suffix} {value}, {at}");
            check!(store(scalar, t, mem), "st{u}r{} {value}, {at}", suffix.replace('s', ""));
        }
        assert!(reaches(scalar, 4095 * size) && reaches(scalar, -256));
        assert!(!reaches(scalar, 4096 * size) && !reaches(scalar, -257));
        assert_eq!(reaches(scalar, 257), size == 1);
    }
    for (scalar, width) in [(I32, W32), (I64, W64)] {
        let size = scalar.size(8) as i32;
        let regs = triples(Reg::int).chain(triples(Reg::float));
        for ([first, second, _], offset) in pairs(regs, [size, 63 * size, -64 * size]) {
            for mem in
                [Mem::Offset(X1, offset), Mem::PreIndex(SP, offset), Mem::PostIndex(SP, offset)]
            {
                let operands = format!("{}, {}", names(width, [first, second]), address(mem));
                check!(load_pair(scalar, first, second, mem), "ldp {operands}");
                check!(store_pair(scalar, first, second, mem), "stp {operands}");
            }
        }
        assert_eq!(
            [size / 2, 64 * size, -65 * size].map(|at| pair_reaches(scalar, at)),
            [false; 3]
        );
    }
    for (width, [status, t, base]) in pairs(WIDTHS, triples(Reg::int)) {
        let operands = format!("{}, [{}]", name(width, t), name(W64, base));
        check!(load_exclusive(width, t, base), "ldxr {operands}");
        check!(store_exclusive(width, status, t, base), "stxr {}, {operands}", name(W32, status));
        let (x, page, low) = (name(W64, t), TARGET & !0xFFF, (TARGET & 0xFFF) + 8);
        check!(symbol_address(t, SYMBOL, 8), "adrp {x}, #{page}; add {x}, {x}, #{low}");
        check!(load_cell(t, SYMBOL, 8), "adrp {x}, #{page}; ldr {x}, [{x}, #{low}]");
    }
    for &barrier in Barrier::ALL {
        check!(dmb(barrier), "dmb {barrier}");
    }
}

#[test]
fn floating_point() {
    for (width, [d, n, m]) in pairs(WIDTHS, triples(|number| Reg::float(number + 1))) {
        for &op in FloatOp::ALL {
            check!(float(op, width, d, n, m), "{op} {}", names(width, [d, n, m]));
        }
        for &op in FloatUnaryOp::ALL {
            check!(float_unary(op, width, d, n), "{op} {}", names(width, [d, n]));
        }
        let v = d.number();
        check!(count_ones(d), "cnt v{v}.8b, v{v}.8b; addv b{v}, v{v}.8b");
        check!(fcmp(width, n, m), "fcmp {}", names(width, [n, m]));
        let other = if width == W32 { W64 } else { W32 };
        check!(fcvt(width, d, n), "fcvt {}, {}", name(width, d), name(other, n));
        for int in WIDTHS {
            let bits = Reg::int(n.number());
            let (f, i) = (name(width, d), name(int, bits));
            for &op in ToFloatOp::ALL.iter().filter(|&&op| op != ToFloatOp::Fmov || int == width) {
                check!(int_to_float(op, width, int, d, bits), "{op} {f}, {i}");
            }
            for &op in
                FromFloatOp::ALL.iter().filter(|&&op| op != FromFloatOp::Fmov || int == width)
            {
                check!(float_to_int(op, int, width, bits, d), "{op} {i}, {f}");
            }
        }
    }
    for (width, value) in pairs(WIDTHS, checks::float_immediates()) {
        let (d, encoded) = (Reg::float(21), FloatImmediate::new(value).unwrap());
        check!(float_imm(width, d, encoded), "fmov {}, #{value:.8}", name(width, d));
    }
    for value in [0.0, -0.0, 0.1, 32.0, 0.0625, 1.03125, f64::NAN, f64::INFINITY] {
        assert_eq!(FloatImmediate::new(value), None);
    }
}

#[test]
fn branches() {
    // The text of a branch with a field of `bits` words, and of its opposite around a long one.
    let text = |gap: i32, bits: u32, branch: &str, opposite: &str| {
        if (-(2 << bits)..=(2 << bits) - 8).contains(&gap) {
            return format!("{branch}#{TARGET}");
        }
        let after = TARGET as i64 - i64::from(gap) + if gap < 0 { 8 } else { 0 };
        format!("{opposite}#{after}; b #{TARGET}")
    };
    let edges = |bits: u32| [-(2 << bits) - 4, -(2 << bits), 0, (2 << bits) - 8, (2 << bits) - 4];
    for (&cond, gap) in pairs(Cond::ALL, edges(19)) {
        let text = text(gap, 19, &format!("b.{cond} "), &format!("b.{} ", cond.negate()));
        check!(label at gap, branch_if(cond, label), "{text}");
    }
    for ((zero, test, opposite), width) in pairs([(true, "z", "nz"), (false, "nz", "z")], WIDTHS) {
        let (t, bit) = (Reg::int(21), width.bits() - 3);
        let operand = name(width, t);
        for gap in edges(19) {
            let [a, b] = [test, opposite].map(|test| format!("cb{test} {operand}, "));
            check!(label at gap, branch_on_zero(zero, width, t, label), "{}", text(gap, 19, &a, &b));
        }
        for gap in edges(14) {
            let [a, b] = [test, opposite].map(|test| format!("tb{test} {operand}, #{bit}, "));
            check!(label at gap, branch_on_bit(zero, t, bit, label), "{}", text(gap, 14, &a, &b));
        }
    }
    for (&op, gap) in pairs(BranchOp::ALL, edges(19)) {
        check!(label at gap, branch(op, label), "{op} #{TARGET}");
        check!(branch_to_symbol(op, SYMBOL), "{op} #{TARGET}");
    }
    for (&op, [t, ..]) in pairs(RegisterBranchOp::ALL, triples(Reg::int)) {
        check!(branch_to_register(op, t), "{op} {}", name(W64, t));
        check!(label at -(1 << 20), label_address(t, label), "adr {}, #{TARGET}", name(W64, t));
    }
    let (above, below) = (TARGET + (1 << 21), TARGET - (1 << 21));
    check!(label at -(1 << 21) - 8, label_address(X1, label), "adr x1, #{above}; sub x1, x1, #512, lsl #12");
    check!(label at 1 << 21, label_address(X1, label), "adr x1, #{below}; add x1, x1, #512, lsl #12");
    check!(ret(), "ret");
    check!(nop(), "nop");
    check!(brk(), "brk #0");
}
