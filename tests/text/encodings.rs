//! Runs code whose constants and offsets lie on both sides of what an instruction can encode.

use std::fmt::Write;

use tatsu_compiler::OptLevel;
use tatsu_compiler::target::Target;
use tatsu_runtime::Program;

use crate::running::{returns_100, settings};

/// Runs `methods` with a `Main` that does `checks`, which jump to `wrong` if they fail.
fn check(methods: &str, checks: &str, level: OptLevel) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Encodings.il");
    let main = format!(".entrypoint {checks} ldc.i4 100 ret wrong: ldc.i4.1 ret");
    std::fs::write(&path, format!("{methods} .method static int32 Main() {{ {main} }}")).unwrap();
    let program = Program::open(&path).unwrap();
    for target in [Target::LinuxX64, Target::OsxArm64, Target::LinuxArm] {
        returns_100(&program, &settings(target, level, &[]))
            .unwrap_or_else(|cause| panic!("{cause}"));
    }
}

#[rustfmt::skip]
const MAGNITUDES: [i64; 21] = [
    0, 1, 2, 7, 8, 128, 255, 256, 4095, 4096, 4097, 0xFFFF, 0xFF_F000, 0xFF_00FF, 0x1234_5678,
    0x7FFF_FFFF, 0x8000_0000, 0xFFFF_1234, 0x1234_0000_5678, 0x5555_5555_5555_5555, i64::MIN,
];

/// Each takes two integers of one type, and leaves one that `conv.i8` accepts.
#[rustfmt::skip]
const OPERATIONS: [&str; 20] = [
    "add", "sub", "mul", "and", "or", "xor", "div", "div.un", "rem", "rem.un", "ceq", "clt",
    "cgt.un", "add.ovf", "add.ovf.un", "sub.ovf", "sub.ovf.un", "mul.ovf", "mul.ovf.un",
    "and brtrue set ldc.i4.0 br known set: ldc.i4.1 known:",
];

#[test]
fn a_constant_operand_acts_as_the_same_value_in_a_register() {
    let (mut methods, mut checks) = (String::new(), String::new());
    for (ty, suffix) in [("int32", "i4"), ("int64", "i8")] {
        // The constant comes in pieces, so that one that is loaded wrongly cannot agree with itself.
        let signature = format!("bool Agree({ty}*, {ty}*, int32, int32, int32, int32)");
        let agrees_at = |x: &str| {
            format!(
                "{x} ldloc.0 ldarg.0 calli int64({ty}, {ty})
                 {x} ldloc.0 ldarg.1 calli int64({ty}, {ty}) bne.un no"
            )
        };
        let [below, above] = ["sub", "add"].map(|op| format!("ldloc.0 ldc.{suffix} 1 {op}"));
        let top_bit = format!("ldc.{suffix} 1 ldc.i4.m1 shl");
        let inputs =
            ["ldloc.0", &below, &above, "ldloc.0 neg", &top_bit, &format!("{top_bit} not")];
        write!(
            methods,
            ".method static {signature} noinlining {{
                .locals init ({ty} y)
                ldarg.2 conv.u8 ldc.i4 16 shl ldarg.3 conv.u8 or ldc.i4 16 shl ldarg 4 conv.u8 or
                ldc.i4 16 shl ldarg 5 conv.u8 or conv.{suffix} stloc.0
                {} ldc.i4.1 ret no: ldc.i4.0 ret
            }}",
            inputs.map(agrees_at).join(" ")
        )
        .unwrap();
        let mut count = 0;
        let mut define = |operand: &str, operation: &str| {
            count += 1;
            let method = format!("int64 M{count}({ty}, {ty})");
            write!(
                methods,
                ".method static {method} {{
                    .locals init (int64)
                    .try {{ ldarg.0 {operand} {operation} conv.i8 stloc.0 leave done }}
                    catch [mscorlib]System.ArithmeticException {{ pop ldc.i8 777 stloc.0 leave done }}
                    done: ldloc.0 ret
                }}"
            )
            .unwrap();
            method
        };
        for operation in OPERATIONS {
            let general = define("ldarg.1", operation);
            for value in
                MAGNITUDES.into_iter().flat_map(|magnitude| [magnitude, magnitude.wrapping_neg()])
            {
                let literal = if ty == "int32" { (value as i32).into() } else { value };
                let special = define(&format!("ldc.{suffix} {literal}"), operation);
                let pieces =
                    [48, 32, 16, 0].map(|shift| format!("ldc.i4 {}", (value >> shift) as u16));
                let pieces = pieces.join(" ");
                writeln!(
                    checks,
                    "ldftn {general} ldftn {special} {pieces} call {signature} brfalse wrong"
                )
                .unwrap();
            }
        }
    }
    check(&methods, &checks, OptLevel::Full);
}

const OFFSETS: [i32; 24] = [
    -256, -255, -129, -128, -4, 1, 31, 32, 124, 127, 128, 255, 257, 1020, 1024, 4095, 4096, 8190,
    16380, 16384, 32760, 32768, 0xFF_FFFF, 0x100_0000,
];

#[test]
fn loads_and_stores_reach_any_offset() {
    let mut methods = String::new();
    let mut checks = ".locals init (int64 cell)".to_owned();
    for suffix in ["i1", "i2", "i4", "i8", "r4", "r8"] {
        for (index, offset) in OFFSETS.into_iter().enumerate() {
            let signature = format!("void Scale_{suffix}_{index}(native int)");
            let place = format!("ldarg.0 ldc.i4 {offset} add");
            let load = format!("ldind.{suffix}");
            write!(
                methods,
                ".method static {signature} noinlining {{
                    {place} {place} {load} dup add neg stind.{suffix} ret
                }}"
            )
            .unwrap();
            write!(
                checks,
                " ldloca cell ldc.i4.3 conv.{suffix} stind.{suffix}
                ldloca cell conv.u ldc.i4 {offset} sub call {signature}
                ldloca cell {load} ldc.i4 -6 conv.{suffix} bne.un wrong"
            )
            .unwrap();
        }
    }
    check(&methods, &checks, OptLevel::Full);
}

#[test]
fn a_prolog_zeroes_locals_of_any_size() {
    let mut methods = ".method static bool IsZero(uint8&, int32) noinlining {
        next:
            ldarg.1 ldc.i4.1 sub starg 1
            ldarg.0 ldarg.1 add ldind.u1 brtrue no
            ldarg.0 ldarg.1 add ldc.i4.m1 stind.i1
            ldarg.1 brtrue next
            ldc.i4.1 ret
        no: ldc.i4.0 ret
    }"
    .to_owned();
    let mut checks = String::new();
    for size in (4..=260).step_by(4).chain([4092, 4096, 8200, 70_000]) {
        write!(
            methods,
            ".class sequential sealed S{size} extends [mscorlib]System.ValueType {{ .size {size} }}
            .method static bool Local{size}() noinlining {{
                .locals init (valuetype S{size})
                ldloca 0 ldc.i4 {size} call bool IsZero(uint8&, int32) ret
            }}"
        )
        .unwrap();
        write!(checks, " call bool Local{size}() brfalse wrong").unwrap();
    }
    check(&methods, &checks, OptLevel::Min);
}

#[test]
fn a_switch_has_more_cases_than_an_immediate_holds() {
    const CASES: i32 = 4099;
    let labels: Vec<String> = (0..CASES).map(|case| format!("case{}", case % 3)).collect();
    let method = format!(
        ".method static int32 Remainder(int32) noinlining {{
            ldarg.0 switch ({}) ldc.i4.m1 ret
            case0: ldc.i4.0 ret case1: ldc.i4.1 ret case2: ldc.i4.2 ret
        }}",
        labels.join(", ")
    );
    let checks =
        [(0, 0), (CASES - 2, 2), (CASES - 1, 0), (CASES, -1), (-1, -1)].map(|(index, result)| {
            format!("ldc.i4 {index} call int32 Remainder(int32) ldc.i4 {result} bne.un wrong")
        });
    check(&method, &checks.join(" "), OptLevel::Full);
}
