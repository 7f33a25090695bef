//! Checks every form of the Thumb-2 assembler against capstone.

use capstone::arch::arm::{ArchMode, ArchSyntax};
use capstone::prelude::*;

use super::*;
use crate::isa::arm::FloatImmediate;
use crate::isa::checks::{self, SYMBOL, TARGET, WIDTHS, check, pairs};
use crate::lir::Width::{self, W32, W64};

const R0: Reg = Reg::int(0);
const R1: Reg = Reg::int(1);
const R9: Reg = Reg::int(9);

/// The width of an encoding does not show in the text; `shortest_encodings` checks it.
fn disassemble(code: &[u8], address: u64) -> String {
    thread_local! {
        static CAPSTONE: Capstone =
            Capstone::new().arm().mode(ArchMode::Thumb).syntax(ArchSyntax::NoRegName).build().unwrap();
    }
    CAPSTONE.with(|capstone| checks::capstone_text(capstone, code, address)).replace(".w", "")
}

fn ints() -> impl Iterator<Item = Reg> + Clone {
    (0..15).map(Reg::int).filter(|&reg| reg != SP)
}

/// Registers on both sides of the limit of 16-bit encodings, in every pattern of repeats.
fn triples() -> impl Iterator<Item = [Reg; 3]> + Clone {
    let some = || [0, 5, 7, 8, 14].map(Reg::int);
    pairs(some(), pairs(some(), some())).map(|(d, (n, m))| [d, n, m])
}

fn name(reg: Reg) -> String {
    reg.name(crate::target::Isa::Arm32)
}

fn names<const N: usize>(regs: [Reg; N]) -> String {
    regs.map(name).join(", ")
}

fn float_name(width: Width, reg: Reg) -> String {
    if width == W64 { format!("d{}", reg.number() / 2) } else { name(reg) }
}

fn address(mem: Mem) -> String {
    match mem {
        Mem::Offset(base, 0) => format!("[{}]", name(base)),
        Mem::Offset(base, offset) => format!("[{}, #{offset}]", name(base)),
        Mem::PreIndex(base, offset) => format!("[{}, #{offset}]!", name(base)),
        Mem::PostIndex(base, offset) => format!("[{}], #{offset}", name(base)),
        Mem::Indexed { base, index, shift: 0 } => format!("[{}]", names([base, index])),
        Mem::Indexed { base, index, shift } => format!("[{}, lsl #{shift}]", names([base, index])),
    }
}

/// Every way to write `d = n op m`.
fn spellings(op: &str, flags: Flags, d: Reg, n: &str, m: &str) -> String {
    let suffixes: &[&str] = if flags == Flags::Set { &["s"] } else { &["s", ""] };
    let commutes = ["add", "adc", "and", "orr", "eor", "mul"].contains(&op);
    let (d, mut texts) = (name(d), Vec::new());
    for (s, (n, m)) in pairs(suffixes, [(n, m)].into_iter().chain(commutes.then_some((m, n)))) {
        texts.push(format!("{op}{s} {d}, {n}, {m}"));
        texts.extend((d == n).then(|| format!("{op}{s} {d}, {m}")));
    }
    texts.join(" | ")
}

#[test]
fn every_form_has_a_check() {
    let sources = [include_str!("mod.rs"), include_str!("vfp.rs")];
    checks::assert_all_checked(&sources, include_str!("tests.rs"));
}

#[test]
fn data_processing() {
    let cases = pairs(AluOp::ALL, pairs([Flags::Any, Flags::Set], triples()));
    for (&op, (flags, [d, n, m])) in cases {
        let text = |m: &str| spellings(&op.to_string(), flags, d, &name(n), m);
        check!(alu(op, flags, d, n, m), "{}", text(&name(m)));
        for value in [0, 7, 8, 255, 256, 0x7F80_0000] {
            let encoded = Immediate::new(value).unwrap();
            check!(alu(op, flags, d, n, encoded), "{}", text(&format!("#{value}")));
        }
        for (&shift, by) in pairs(Shift::ALL, [1, 31]) {
            let shifted = format!("{}, {shift} #{by}", name(m));
            check!(alu(op, flags, d, n, Operand::Shifted(m, shift, by)), "{}", text(&shifted));
        }
    }
    for (op, (d, value)) in
        pairs([AluOp::Add, AluOp::Sub], pairs([SP, R1, R9], [2, 508, 512, 1020, 1024]))
    {
        let text = spellings(&op.to_string(), Flags::Any, d, "sp", &format!("#{value}"));
        check!(alu(op, Flags::Any, d, SP, Immediate::new(value).unwrap()), "{text}");
    }
    for [d, n, m] in triples() {
        let (n_name, m_name) = (name(n), name(m));
        check!(mul(d, n, m), "{}", spellings("mul", Flags::Any, d, &n_name, &m_name));
        for &shift in Shift::ALL {
            let text = |m: &str| spellings(&shift.to_string(), Flags::Any, d, &n_name, m);
            check!(shift(shift, d, n, m), "{}", text(&m_name));
            for by in [1, 31] {
                let shifted = Operand::Shifted(n, shift, by);
                check!(move_operand(MoveOp::Mov, d, shifted), "{}", text(&format!("#{by}")));
            }
        }
        for &op in MultiplyAddOp::ALL {
            check!(multiply_add(op, d, n, m, R9), "{op} {}", names([d, n, m, R9]));
        }
        for &op in WideMultiplyOp::ALL {
            check!(wide_multiply(op, d, R9, n, m), "{op} {}", names([d, R9, n, m]));
            check!(wide_multiply(op, R1, d, n, m), "{op} {}", names([R1, d, n, m]));
        }
    }
}

#[test]
fn two_operands() {
    for (d, m) in pairs(ints(), ints()) {
        let (one, two) = (name(d), names([d, m]));
        check!(mov(d, m), "mov {two}");
        for &extend in Extend::ALL {
            check!(extend(extend, d, m), "{extend} {two}");
        }
        for &op in BitOp::ALL {
            check!(bits(op, d, m), "{op} {two}");
        }
        for &op in CompareOp::ALL {
            check!(compare(op, d, m), "{op} {two}");
            check!(compare(op, d, Operand::Shifted(m, Shift::Asr, 31)), "{op} {two}, asr #31");
            for value in [0, 255, 256] {
                check!(compare(op, d, Immediate::new(value).unwrap()), "{op} {one}, #{value}");
            }
        }
        for &op in MoveOp::ALL {
            check!(move_operand(op, d, m), "{op} {two} | {op}s {two}");
            for value in [0, 255, 256] {
                let encoded = Immediate::new(value).unwrap();
                check!(
                    move_operand(op, d, encoded),
                    "{op} {one}, #{value} | {op}s {one}, #{value}"
                );
            }
        }
        for (&op, value) in pairs(AddWideOp::ALL, [1, 0x701, 4095]) {
            check!(add_wide(op, d, m, value), "{op} {two}, #{value}");
        }
        for (&op, value) in pairs(MoveWideOp::ALL, [0, 0x5A5A, 0xA5A5]) {
            check!(move_wide(op, d, value), "{op} {one}, #{value}");
        }
        for &cond in Cond::ALL {
            check!(mov_if(cond, d, m), "it {cond}; mov{cond} {two}");
            check!(compare_if(cond, d, m), "it {cond}; cmp{cond} {two}");
            check!(
                set_if(cond, d),
                "ite {cond}; mov{cond} {one}, #1; mov{} {one}, #0",
                cond.negate()
            );
        }
        let (low, high) = (TARGET as u16 + 8, TARGET >> 16);
        check!(symbol_address(d, SYMBOL, 8), "movw {one}, #{low}; movt {one}, #{high}");
    }
    check!(mov(SP, R9), "mov sp, r9");
    check!(mov(PC, R9), "mov pc, r9");
}

#[test]
fn every_immediate_and_no_neighbour_of_one() {
    let shifted = (0..=24).map(|by| 1 << by);
    let factors = shifted.chain([0x0001_0001, 0x0100_0100, 0x0101_0101]);
    let values: std::collections::BTreeSet<u32> =
        pairs(0..256, factors).map(|(byte, factor)| byte * factor).collect();
    for &value in &values {
        let (encoded, signed) = (Immediate::new(value).unwrap(), value as i32);
        check!(compare(CompareOp::Tst, R9, encoded), "tst r9, #{value} | tst r9, #{signed}");
        for neighbour in (0..32).map(|bit| value ^ 1 << bit) {
            assert_eq!(Immediate::new(neighbour).is_some(), values.contains(&neighbour));
        }
    }
}

#[test]
fn loads_and_stores() {
    use Scalar::*;
    let scalars = [(I8, "sb"), (U8, "b"), (I16, "sh"), (U16, "h"), (I32, ""), (Ref, "")];
    for ((scalar, suffix), [t, base, index]) in pairs(scalars, triples()) {
        let offsets = [0, 1, 2, 31, 32, 62, 64, 124, 128, 1020, 1024, 4095, -1, -255];
        let offsets = pairs([base, SP], offsets).map(|(base, offset)| Mem::Offset(base, offset));
        let moving = [Mem::PreIndex(R1, -255), Mem::PostIndex(R9, 255)];
        let indexed = [0, 1, 3].map(|shift| Mem::Indexed { base, index, shift });
        for mem in offsets.chain(moving).chain(indexed) {
            let operands = format!("{}, {}", name(t), address(mem));
            check!(load(scalar, t, mem), "ldr{suffix} {operands}");
            check!(store(scalar, t, mem), "str{} {operands}", suffix.replace('s', ""));
        }
        assert_eq!(
            [-256, -255, 4095, 4096].map(|at| reaches(scalar, at)),
            [false, true, true, false]
        );
    }
    for [a, b, base] in triples() {
        for mem in [Mem::Offset(base, 1020), Mem::PreIndex(SP, -1020), Mem::PostIndex(R1, 8)] {
            check!(store_pair(a, b, mem), "strd {}, {}", names([a, b]), address(mem));
        }
        check!(load_exclusive(a, base), "ldrex {}, [{}]", name(a), name(base));
        check!(store_exclusive(a, b, base), "strex {}, [{}]", names([a, b]), name(base));
    }
    assert_eq!([2, 1024, -1024].map(|offset| reaches(F32, offset)), [false; 3]);
    check!(dmb(), "dmb ish");
}

#[test]
fn pushes_and_pops() {
    let list = |regs: RegSet| regs.iter().map(name).collect::<Vec<_>>().join(", ");
    for regs in triples().map(|regs| RegSet::of(&regs)) {
        let (text, returning) = (list(regs), (regs - LR.into()) | PC.into());
        if regs == Reg::int(8).into() {
            check!(push(regs), "str r8, [sp, #-4]!");
        } else {
            check!(push(regs), "push {{{text}}}");
        }
        check!(pop(regs), "pop {{{text}}} | ldr {text}, [sp], #4");
        check!(pop(returning), "pop {{{}}}", list(returning));
    }
    for (first, last) in pairs(8..16, 8..16).filter(|(first, last)| first <= last) {
        let regs = RegSet::range(Reg::float(2 * first), Reg::float(2 * last + 1));
        let text = (first..=last).map(|n| format!("d{n}")).collect::<Vec<_>>().join(", ");
        check!(push(regs), "vpush {{{text}}}");
        check!(pop(regs), "vpop {{{text}}}");
    }
}

#[test]
fn floating_point() {
    for (width, (first, bits)) in pairs(WIDTHS, pairs(0..32, ints())) {
        let (scalar, f, other_f) = match width {
            W32 => (Scalar::F32, "f32", "f64"),
            W64 => (Scalar::F64, "f64", "f32"),
        };
        let reg = |width, skip: u8| Reg::float(((first + skip) % 32) & !(width as u8));
        let [d, n, m] = [0, 11, 22].map(|skip| reg(width, skip));
        let [d_name, n_name, m_name] = [d, n, m].map(|reg| float_name(width, reg));
        for &op in FloatOp::ALL {
            check!(float(op, width, d, n, m), "{op}.{f} {d_name}, {n_name}, {m_name}");
        }
        for &op in FloatUnaryOp::ALL {
            check!(float_unary(op, width, d, m), "{op}.{f} {d_name}, {m_name}");
        }
        let other = if width == W32 { W64 } else { W32 };
        let source = float_name(other, reg(other, 7));
        check!(resize_float(width, d, reg(other, 7)), "vcvt.{f}.{other_f} {d_name}, {source}");
        let single = reg(W32, 7);
        for (signed, int) in [(true, "s32"), (false, "u32")] {
            check!(
                int_to_float(signed, width, d, single),
                "vcvt.{f}.{int} {d_name}, {}",
                name(single)
            );
            check!(
                float_to_int(signed, width, single, m),
                "vcvt.{int}.{f} {}, {m_name}",
                name(single)
            );
        }
        for mem in [0, 4, 1020, -1020].map(|offset| Mem::Offset(bits, offset)) {
            check!(load(scalar, d, mem), "vldr {d_name}, {}", address(mem));
            check!(store(scalar, d, mem), "vstr {d_name}, {}", address(mem));
        }
        if width == W32 {
            check!(bits_to_single(d, bits), "vmov {}", names([d, bits]));
            check!(single_to_bits(bits, d), "vmov {}", names([bits, d]));
        } else if bits != R9 {
            check!(bits_to_double(d, bits, R9), "vmov {d_name}, {}", names([bits, R9]));
            check!(double_to_bits(R9, bits, d), "vmov {}, {d_name}", names([R9, bits]));
        }
    }
    for value in checks::float_immediates() {
        let encoded = FloatImmediate::new(value).unwrap();
        let exponent = value.abs().log10().floor() as i32;
        let text = format!("#{:.6}e{exponent:+03}", value / 10f64.powi(exponent));
        check!(float_imm(W32, Reg::float(21), encoded), "vmov.f32 s21, {text}");
        check!(float_imm(W64, Reg::float(20), encoded), "vmov.f64 d10, {text}");
    }
    check!(vmrs(), "vmrs apsr_nzcv, fpscr");
}

/// Gaps around both ends of a field of `bits` halfwords.
fn edges(bits: u32) -> impl Iterator<Item = i32> + Clone {
    pairs([-1 << bits, 1 << bits], [-4, -2, 0, 2, 4, 6]).map(|(end, skew)| end + skew)
}

#[test]
fn branches() {
    // A branch that ends the form, alone or after its opposite.
    let conditional = |gap: i32, cond: Cond, prefix: &str| {
        let size = if prefix.is_empty() { 6 } else { 8 };
        let after = TARGET as i64 - i64::from(gap) + if gap < 0 { size } else { 0 };
        format!("{prefix}b{cond} #{TARGET} | {prefix}b{} #{after}; b #{TARGET}", cond.negate())
    };
    let far = [-0x5_5554, 0xA_AAAA, -0x55_5554, 0x2A_AAAA];
    for (&cond, gap) in pairs(Cond::ALL, edges(8)).chain(pairs(&[Cond::Gt], edges(20).chain(far))) {
        check!(label at gap, branch_if(cond, label), "{}", conditional(gap, cond, ""));
    }
    for (zero, cond, mnemonic) in [(true, Cond::Eq, "cbz"), (false, Cond::Ne, "cbnz")] {
        let gaps = [0, 2, 66, 128, 130].into_iter().chain(edges(8)).chain(edges(20));
        for (n, gap) in pairs([Reg::int(6), R9], gaps) {
            let compared = conditional(gap, cond, &format!("cmp {}, #0; ", name(n)));
            let wanted = format!("{mnemonic} {}, #{TARGET} | {compared}", name(n));
            // The longer comparison of a high register is checked with the shorter branches.
            if n != R9 || gap.abs() < 1000 {
                check!(label at gap, branch_on_zero(zero, n, label), "{wanted}");
            }
        }
    }
    for (&op, gap) in pairs(BranchOp::ALL, edges(11).chain(far)) {
        check!(label at gap, branch(op, label), "{op} #{TARGET}");
        check!(branch_to_symbol(op, SYMBOL), "{op} #{TARGET}");
    }
    for (&op, target) in pairs(RegisterBranchOp::ALL, ints()) {
        check!(branch_to_register(op, target), "{op} {}", name(target));
    }
    check!(nop(), "nop");
    check!(udf(), "udf #0");
}

#[test]
fn label_addresses() {
    for (d, thumb_bit) in pairs(ints(), [false, true]) {
        let (r, bit) = (name(d), u32::from(thumb_bit));
        check!(label at 4088, label_address(d, label, thumb_bit), "addw {r}, pc, #{}", 4088 + bit);
        check!(label at -4088, label_address(d, label, thumb_bit), "subw {r}, pc, #{}", 4092 - bit);
        check!(label at -4090, label_address(d, label, thumb_bit), "subw {r}, pc, #{}", 4092 - bit);
        for (gap, offset) in [(0x1_2344, 0x1_2342), (-4092, -4104)] {
            let (low, high) = (offset as u16 as u32 + bit, (offset >> 16) as u16);
            let text = format!("movw {r}, #{low}; movt {r}, #{high}; add {r}, pc");
            check!(label at gap, label_address(d, label, thumb_bit), "{text}");
        }
    }
}

#[test]
fn shortest_encodings() {
    let size = |gap, form: fn(&mut Assembler, Label)| {
        checks::assemble(gap, |code, label| form(&mut Assembler { code }, label)).0.len()
    };
    let narrow: [fn(&mut Assembler, Label); 11] = [
        |asm, _| asm.alu(AluOp::Add, Flags::Any, R9, R1, R9),
        |asm, _| asm.alu(AluOp::Eor, Flags::Any, R0, R1, R0),
        |asm, _| asm.alu(AluOp::Sub, Flags::Set, R1, R1, Immediate::byte(255)),
        |asm, _| asm.alu(AluOp::Sub, Flags::Any, SP, SP, Immediate::new(508).unwrap()),
        |asm, _| asm.alu(AluOp::Add, Flags::Any, R1, SP, Immediate::new(1020).unwrap()),
        |asm, _| asm.move_operand(MoveOp::Mov, R1, Immediate::byte(255)),
        |asm, _| asm.compare(CompareOp::Cmp, R1, R9),
        |asm, _| asm.mul(R0, R0, R1),
        |asm, _| asm.load(Scalar::I32, R0, Mem::Offset(SP, 1020)),
        |asm, _| asm.store(Scalar::I16, R0, Mem::Offset(R1, 62)),
        |asm, _| asm.pop(RegSet::of(&[R1, PC])),
    ];
    assert_eq!(narrow.map(|form| size(0, form)), [2; 11]);
    let branch = |gap| size(gap, |asm, label| asm.branch_if(Cond::Eq, label));
    assert_eq!([-254, -252, 256, 258, 1 << 20].map(branch), [4, 2, 2, 4, 6]);
    let on_zero = |gap| size(gap, |asm, label| asm.branch_on_zero(true, R1, label));
    assert_eq!([0, 2, 128, 130].map(on_zero), [4, 2, 2, 4]);
}
