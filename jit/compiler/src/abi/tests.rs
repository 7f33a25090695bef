//! Each convention against a table worked out from its specification.
//!
//! A row is a signature and its layout. `{f32 i8}` is a struct with natural alignment. A
//! register stands for a piece; `[8]` is a stack offset, `[8!]` one whose slot is shared, and
//! `&` marks a copy passed by reference.

use std::sync::Arc;

use super::*;
use crate::ir::Field;

fn scalar(name: &str) -> Scalar {
    match name {
        "i8" => Scalar::I8,
        "i16" => Scalar::I16,
        "i32" => Scalar::I32,
        "i64" => Scalar::I64,
        "f32" => Scalar::F32,
        "f64" => Scalar::F64,
        "this" | "ref" => Scalar::Ref,
        _ => panic!("no scalar is called {name}"),
    }
}

fn value_type(text: &str, target: Target) -> ValueType {
    let Some(names) = text.strip_prefix('{') else { return ValueType::Scalar(scalar(text)) };
    let mut layout = Layout::opaque(0, 1);
    for scalar in names.trim_end_matches('}').split(' ').map(scalar) {
        let size = scalar.size(target.pointer_size());
        let offset = layout.size.next_multiple_of(size);
        layout.fields.push(Field { offset, scalar });
        (layout.size, layout.align) = (offset + size, layout.align.max(size));
    }
    layout.size = layout.size.next_multiple_of(layout.align);
    ValueType::Struct(Arc::new(layout))
}

fn describe(target: Target, signature: &Signature) -> String {
    let layout = CallLayout::new(target, signature);
    let places = |segments: &[Segment]| {
        let place = |segment: &Segment| match segment.location {
            Location::Register(reg) => reg.name(target.isa()),
            Location::Stack { offset, owns_slot: true } => format!("[{offset}]"),
            Location::Stack { offset, owns_slot: false } => format!("[{offset}!]"),
        };
        segments.iter().map(place).collect::<Vec<_>>().join(" ")
    };
    let arguments: Vec<_> = layout
        .arguments()
        .map(|arg| format!("{}{}", if arg.by_reference { "&" } else { "" }, places(arg.segments)))
        .collect();
    let result = match layout.return_buffer() {
        Some(buffer) => format!(" -> &{}", buffer.address.name(target.isa())),
        None if layout.result().is_empty() => String::new(),
        None => format!(" -> {}", places(layout.result())),
    };
    format!("{}{result}; {}", arguments.join(", "), layout.stack_size())
}

#[track_caller]
fn check(target: Target, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        let (params, result) = text.split_once(" -> ").map_or((*text, None), |(p, r)| (p, Some(r)));
        let signature = Signature {
            params: params.split(", ").map(|param| value_type(param, target)).collect(),
            has_this: params.starts_with("this"),
            result: result.map(|result| value_type(result, target)),
        };
        assert_eq!(describe(target, &signature), *expected, "{target}: {text}");
    }
}

#[test]
fn system_v() {
    check(
        Target::LinuxX64,
        &[
            ("i8, f32, i64, f64 -> f32", "rdi, xmm0, rsi, xmm1 -> xmm0; 0"),
            ("{f32 f32 i32}, {i32 f32} -> {f64 i8}", "xmm0 rdi, rsi -> xmm0 rax; 0"),
            ("{i64 i64 i8}, i32 -> {i64 ref}", "[0], rdi -> rax rdx; 24"),
            (
                "{i64 i64}, {i64 i64}, i8, {i64 i64}, i8, i8",
                "rdi rsi, rdx rcx, r8, [0], r9, [16]; 24",
            ),
            ("this, i32 -> {i64 i64 i64}", "rdi, rdx -> &rsi; 0"),
            ("this -> {i64 i64 i64}", "rdi -> &rsi; 0"),
            ("i32 -> {f64 f64 f64}", "rsi -> &rdi; 0"),
        ],
    );
}

#[test]
fn system_v_passes_a_misaligned_struct_in_memory() {
    let fields =
        vec![Field { offset: 0, scalar: Scalar::I8 }, Field { offset: 1, scalar: Scalar::I32 }];
    let packed = ValueType::Struct(Arc::new(Layout { fields, ..Layout::opaque(5, 1) }));
    let signature = Signature {
        params: [packed.clone()].into_iter().collect(),
        has_this: false,
        result: Some(packed),
    };
    assert_eq!(describe(Target::LinuxX64, &signature), "[0] -> &rdi; 8");
}

#[test]
fn windows() {
    check(
        Target::WinX64,
        &[
            ("i8 -> f64", "rcx -> xmm0; 32"),
            ("i8, f32, i64, f64, i8, f32", "rcx, xmm1, r8, xmm3, [32], [40]; 48"),
            ("{f32 f32}, {i8 i8 i8}, {i64 i64} -> {f64}", "rcx, &rdx, &r8 -> rax; 32"),
            ("this, f32, i8, {i16 i16 i16} -> {i8 i8 i8}", "rcx, xmm2, r9, &[32] -> &rdx; 40"),
        ],
    );
}

#[test]
fn aapcs64() {
    check(
        Target::LinuxArm64,
        &[
            ("{f32 f32 f32}, {f32 f64}, f64 -> {f64 f64}", "v0 v1 v2, x0 x1, v3 -> v0 v1; 0"),
            ("this, {i64 i64 i8} -> {i64 i64 i8}", "x0, &x1 -> &x8; 0"),
            ("{f32 f32 f32 f32 f32}, {f64 f64 f64 f64}", "&x0, v0 v1 v2 v3; 0"),
            (
                "{i64 i64}, {i64 i64}, {i64 i64}, i8, {i64 i8}, i8, i8",
                "x0 x1, x2 x3, x4 x5, x6, [0], [16], [24]; 32",
            ),
            (
                "{f32 f32 f32 f32}, {f32 f32 f32}, {f32 f32 f32}, f32, i8",
                "v0 v1 v2 v3, v4 v5 v6, [0], [16], x0; 24",
            ),
        ],
    );
}

#[test]
fn apple_packs_primitives_and_float_aggregates() {
    check(
        Target::OsxArm64,
        &[
            (
                "{i64 i64}, {i64 i64}, {i64 i64}, {i64 i64}, i8, i8, i32, i16, {i8}, i8, i64",
                "x0 x1, x2 x3, x4 x5, x6 x7, [0!], [1!], [4!], [8!], [16], [24!], [32]; 40",
            ),
            (
                "{f32 f32 f32 f32}, {f32 f32 f32 f32}, f32, {f32 f32 f32}, f32, f64",
                "v0 v1 v2 v3, v4 v5 v6 v7, [0!], [4!], [16!], [24]; 32",
            ),
        ],
    );
}

#[test]
fn aapcs() {
    check(
        Target::LinuxArm,
        &[
            ("i32, i64, i32 -> i64", "r0, r2 r3, [0] -> r0 r1; 4"),
            ("i32, i32, i32, i64, i32", "r0, r1, r2, [0], [8]; 12"),
            ("i32, {i32 i32 i32 i32 i8}, i8 -> {i16 i8}", "r0, r1 r2 r3 [0], [8] -> r0; 12"),
            ("i32, {i64 i64}, i64 -> {i32 i32}", "r1, r2 r3 [0], [8] -> &r0; 16"),
            ("f32, f64, f32, {f32 f32} -> {f64 f64}", "s0, s2, s1, s4 s5 -> s0 s2; 0"),
            (
                "f32, {f64 f64 f64 f64}, {f64 f64 f64 f64}, f32, i32, {i64 i64}, i32",
                "s0, s2 s4 s6 s8, [0], [32], r0, [40], [56]; 60",
            ),
        ],
    );
}

#[test]
fn segments_cover_a_struct_exactly() {
    for target in Target::ALL {
        for (size, position) in (1..=80).flat_map(|size| (0..10).map(move |at| (size, at))) {
            let mut signature = Signature::default();
            signature.params.resize(position, ValueType::Scalar(Scalar::I32));
            signature.params.push(ValueType::Struct(Arc::new(Layout::opaque(size, 1))));
            let layout = CallLayout::new(target, &signature);
            let argument = layout.argument(position);
            let end = argument.segments.iter().fold(0, |end, segment| {
                assert_eq!(segment.offset, end);
                end + segment.size
            });
            assert_eq!(end, if argument.by_reference { target.pointer_size() } else { size });
        }
    }
}
