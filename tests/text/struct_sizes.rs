//! Structs of every size from 1 to 80 bytes travel intact from every argument position.
//!
//! Nothing reads past them. On `linux-arm` that is every way to split one between r0-r3 and the stack.

use std::fmt::Write;

use tatsu_compiler::target::Target;
use tatsu_compiler::{OptLevel, StressMode};
use tatsu_runtime::Program;
use tatsu_runtime::machine::Region;

use crate::running::{returns_100, settings};

const MAX_SIZE: u32 = 80;

/// `Main` passes bytes 1, 2, 3... as each struct, after each number of integers in `positions`
/// and before one more. The callee checks the integers and returns the struct, and `Main` checks
/// that and the byte after it. A failure returns the size.
///
/// Then `Main` passes, and has returned, the struct that ends `overhang` bytes into the guard
/// below the stack.
fn program(positions: &[u32], overhang: u32) -> String {
    let (mut text, mut main) = (String::new(), String::new());
    for size in 1..=MAX_SIZE {
        let ty = format!("valuetype S{size}");
        writeln!(
            text,
            ".class sequential sealed S{size} extends [mscorlib]System.ValueType {{ .pack 1 .size {size} .field uint8 first }}"
        )
        .unwrap();
        writeln!(
            text,
            ".method static {ty} Get{size}(uint8*) noinlining {{ ldarg.0 ldobj {ty} ret }}"
        )
        .unwrap();
        let at_edge = format!("ldloc.3 ldc.i4 {size} sub");
        writeln!(main, "{at_edge} call {ty} Get{size}(uint8*) pop").unwrap();
        for &position in positions {
            let signature =
                format!("{ty} Pass{size}({}{ty}, int32)", "int32, ".repeat(position as usize));
            let integers = (0..position).chain([position + 1]);
            let checks: String =
                integers.map(|n| format!("ldarg {n} ldc.i4 {n} bne.un wrong\n")).collect();
            let leading: String = (0..position).map(|n| format!("ldc.i4 {n} ")).collect();
            writeln!(text, ".method static {signature} noinlining {{ {checks} ldarg {position} ret wrong: ldnull throw }}").unwrap();
            writeln!(
                main,
                "ldc.i4 {size} stloc.2 ldloc.1 {leading} ldloc.0 ldobj {ty} ldc.i4 {last} call {signature} stobj {ty}
                 ldloc.1 ldloc.2 call bool Take(uint8*, int32) brfalse wrong
                 {leading} {at_edge} ldobj {ty} ldc.i4 {last} call {signature} pop",
                last = position + 1
            )
            .unwrap();
        }
    }
    let edge = Region::STACK.size() + Region::STACK_GUARD.size() - u64::from(overhang);
    format!(
        "{text}
        // Whether the bytes count up from 1 and are followed by zero. Clears them.
        .method static bool Take(uint8* bytes, int32 size) noinlining {{
            ldarg.0 ldarg.1 add ldind.u1 brtrue no
          next:
            ldarg.1 ldc.i4.1 sub starg size
            ldarg.0 ldarg.1 add ldind.u1 ldarg.1 ldc.i4.1 add bne.un no
            ldarg.0 ldarg.1 add ldc.i4.0 stind.i1
            ldarg.1 brtrue next
            ldc.i4.1 ret
          no: ldc.i4.0 ret
        }}
        .method static int32 Main() {{
            .entrypoint
            .locals init (uint8* source, uint8* result, int32 size, uint8* edge)
            // The stack ends at the next multiple of a megabyte.
            ldc.i4.8 localloc ldc.i4 0xFFFFF or ldc.i4.1 add ldc.i4 {edge} sub stloc.3
            ldc.i4 128 localloc ldc.i4.1 add stloc.0
            ldc.i4 128 localloc ldc.i4.3 add stloc.1
          fill:
            ldloc.0 ldloc.2 add ldloc.2 ldc.i4.1 add dup stloc.2 stind.i1
            ldloc.2 ldc.i4 {MAX_SIZE} ble fill
            {main}
            ldc.i4 100 ret
          wrong: ldloc.2 ret
        }}"
    )
}

fn open(text: String) -> Program {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Sizes.il");
    std::fs::write(&path, text).unwrap();
    Program::open(&path).unwrap()
}

fn check(target: Target, positions: &[u32], variants: &[(OptLevel, &[StressMode])]) {
    let program = open(program(positions, 0));
    for &(level, modes) in variants {
        returns_100(&program, &settings(target, level, modes))
            .unwrap_or_else(|cause| panic!("{cause}"));
    }
}

const SPILLS: &[StressMode] = &[StressMode::FewRegisters, StressMode::ForcedSpills];

#[test]
fn arm32_splits_structs_between_registers_and_stack() {
    let variants = [(OptLevel::Min, SPILLS), (OptLevel::Full, &[]), (OptLevel::Full, SPILLS)];
    check(Target::LinuxArm, &[0, 1, 2, 3, 4, 5], &variants);
}

#[test]
fn structs_take_the_last_registers_or_the_stack() {
    let variants = [(OptLevel::Min, &[][..]), (OptLevel::Full, SPILLS)];
    check(Target::LinuxX64, &[0, 4, 5, 6], &variants);
    check(Target::WinX64, &[0, 3, 4], &variants);
    check(Target::LinuxArm64, &[0, 7, 8], &variants);
    check(Target::OsxArm64, &[6, 7, 9], &variants);
}

#[test]
fn reading_one_byte_too_many_would_be_noticed() {
    let program = open(program(&[], 1));
    for target in Target::ALL {
        assert!(returns_100(&program, &settings(target, OptLevel::Min, &[])).is_err(), "{target}");
    }
}
