//! Every numeric instruction, on every legal combination of kinds, at boundary values.

use std::fmt::Write;

use tatsu_corelib::Outcome;
use tatsu_interp::Limits;

use crate::support::Program;

const INT32: &str = "int32";
const INT64: &str = "int64";
const NATIVE: &str = "native int";
const FLOAT32: &str = "float32";
const FLOAT64: &str = "float64";

/// The instructions that push each boundary value of a type.
fn values(ty: &str) -> Vec<String> {
    let small = [0, 1, -1, 33, -128, 255, 32768, -65537, i32::MAX, i32::MIN];
    let large = [1 << 31, u32::MAX.into(), -(1 << 31) - 1, i64::MAX, i64::MIN];
    // Rounding these to float64 and then to float32 differs from rounding once.
    let halfway = [0x0100_0001_0000_0001, 0x8000_0080_0000_0001_u64 as i64];
    let floats = [
        0.0,
        -0.0,
        -0.9,
        1.5,
        -1.0,
        255.9,
        -40000.5,
        2147483647.5,
        -2147483648.5,
        4294967295.5,
        4294967296.0,
        9223372036854775808.0,
        -9223372036854775808.0,
        18446744073709551616.0,
        1e-320,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::NAN,
    ];
    let longs = small.map(i64::from).into_iter().chain(large).chain(halfway);
    let doubles = floats.map(|value| format!("ldc.r8 float64({:#x})", value.to_bits()));
    match ty {
        INT32 => small.map(|value| format!("ldc.i4 {value}")).into(),
        INT64 => longs.map(|value| format!("ldc.i8 {value}")).collect(),
        NATIVE => longs.map(|value| format!("ldc.i8 {value} conv.i")).collect(),
        FLOAT32 => doubles.map(|load| load + " conv.r4").into(),
        _ => doubles.into(),
    }
}

/// Instructions, the types of their operands, and the type that their result is printed as.
fn cases() -> Vec<(String, Vec<&'static str>, &'static str)> {
    let integers =
        [[INT32; 3], [INT64; 3], [NATIVE; 3], [INT32, NATIVE, NATIVE], [NATIVE, INT32, NATIVE]];
    let floats = [[FLOAT32; 3], [FLOAT64; 3], [FLOAT32, FLOAT64, FLOAT64]];
    let both = [&integers[..], &floats].concat();
    let shifts = [[INT32; 3], [INT64, INT32, INT64], [NATIVE; 3], [INT32, NATIVE, INT32]];
    let mut cases = Vec::new();
    let mut add = |names: &str, types: &[[&'static str; 3]], spell: fn(&str) -> String, is_test| {
        for (name, &[left, right, result]) in
            names.split(' ').flat_map(|name| types.iter().map(move |each| (name, each)))
        {
            cases.push((spell(name), vec![left, right], if is_test { INT32 } else { result }));
        }
    };
    add("add sub mul div rem", &both, str::to_owned, false);
    add("div.un rem.un and or xor", &integers, str::to_owned, false);
    add(
        "add.ovf sub.ovf mul.ovf add.ovf.un sub.ovf.un mul.ovf.un",
        &integers,
        str::to_owned,
        false,
    );
    add("shl shr shr.un", &shifts, str::to_owned, false);
    add("ceq clt cgt clt.un cgt.un", &both, str::to_owned, true);
    let branch = |name: &str| format!("{name} yes  ldc.i4.0  br join  yes: ldc.i4.1  join:");
    add("beq bne.un blt ble bgt bge blt.un ble.un bgt.un bge.un", &both, branch, true);

    for ty in [INT32, INT64, NATIVE, FLOAT32, FLOAT64] {
        let mut unary = |name: String, result| cases.push((name, vec![ty], result));
        for (sizes, result) in [(&["1", "2", "4"][..], INT32), (&["8"], INT64), (&[""], NATIVE)] {
            for target in sizes.iter().flat_map(|size| [format!("i{size}"), format!("u{size}")]) {
                unary(format!("conv.{target}"), result);
                unary(format!("conv.ovf.{target}"), result);
                unary(format!("conv.ovf.{target}.un"), result);
            }
        }
        for name in
            ["conv.r4", "conv.r8", "conv.r.un", "conv.r.un conv.r4", "conv.r.un nop conv.r4"]
        {
            unary(name.into(), FLOAT64);
        }
        unary("neg".into(), ty);
        unary(if ty.starts_with("float") { "ckfinite" } else { "not" }.into(), ty);
    }
    cases
}

/// Prints a line for each case: its name, then each result or the type of the exception.
fn program() -> Program {
    const WRITE: &str = "call void [mscorlib]System.Console::Write";
    let (mut source, mut main) = (String::new(), String::new());
    for (index, (code, operands, result)) in cases().into_iter().enumerate() {
        let params = operands.join(", ");
        let loads = ["ldarg.0 ", "ldarg.1 "][..operands.len()].concat();
        let write = if result == NATIVE {
            format!("conv.i8 {WRITE}(int64)")
        } else {
            format!("{WRITE}({result})")
        };
        let name = code.split(" yes").next().unwrap();
        writeln!(
            source,
            ".method static void Case{index}({params}) {{
               ldc.i4 32  {WRITE}(char)
               .try {{ {loads} {code} {write}  leave done }}
               catch [mscorlib]System.OverflowException {{ pop  ldstr \"overflow\"  {WRITE}(string)  leave done }}
               catch [mscorlib]System.DivideByZeroException {{ pop  ldstr \"zero\"  {WRITE}(string)  leave done }}
               done: ret
             }}
             .method static void Row{index}() {{ ldstr \"{name}({params}):\"  {WRITE}(string)"
        )
        .unwrap();
        let seconds = operands.get(1).map_or(vec![String::new()], |ty| values(ty));
        for first in values(operands[0]) {
            for second in &seconds {
                writeln!(source, "{first} {second} call void Case{index}({params})").unwrap();
            }
        }
        writeln!(source, "{WRITE}Line()  ret }}").unwrap();
        writeln!(main, "call void Row{index}()").unwrap();
    }
    Program::new(&format!("{source} .method static void Main() {{ .entrypoint {main} ret }}"))
}

/// The snapshot has a checksum of each line, since the lines themselves come to a megabyte.
#[test]
fn results() {
    let (report, output) = program().run(8, Limits::default());
    assert_eq!(report.outcome, Outcome::Exited(0));
    let mut summary = String::new();
    for (name, results) in output.lines().filter_map(|line| line.split_once(':')) {
        let checksum =
            results.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        writeln!(summary, "{checksum:08x} {name}").unwrap();
    }
    insta::assert_snapshot!(summary);
}

#[test]
#[ignore = "needs .NET 10"]
fn results_agree_with_dotnet() {
    program().assert_agrees_with_dotnet();
}
