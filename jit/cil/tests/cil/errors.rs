//! What bad text and bad files are told.

use tatsu_cil::{Module, open_program, text};

use crate::{SAMPLES, assemble};

fn error_of(source: &str) -> String {
    text::parse(source).map(drop).unwrap_err().to_string()
}

#[test]
fn text_errors_give_line_column_and_cause() {
    let cases = [
        ("", "the text has no declarations"),
        (
            "using System;",
            "1:1: expected a declaration such as .assembly, .class or .method, found `using`",
        ),
        (".class A {\r\n  .field int33 x }", "2:10: expected a type, found `int33`"),
        (".class 'é' { ?", "1:14: expected a member such as .field or .method, found `?`"),
        (".class A {", "1:10: this { is never closed"),
        (".class A /* {}", "1:10: this /* is never closed"),
        (".class A extends B {}", "1:18: class `B` is not defined here and names no [assembly]"),
        (".class A<T> { .field !U x }", "1:23: no generic parameter is named `U`"),
        (".field int32 x at D", "1:19: data label `D` is not defined"),
        (".data int64[99999999]", "1:12: the data exceeds 64 MiB"),
        (".method void M() {} .method public void M() {}", "1:29: method `M` is defined twice"),
        ("#ifdef A", "1:1: this has no #endif"),
        ("#endif", "1:1: this has no #ifdef"),
        ("#define A \"A\" A", "1:11: includes or macros expand without end"),
    ];
    for (source, expected) in cases {
        assert_eq!(error_of(source), expected);
    }
}

#[test]
fn code_errors_point_at_the_operand() {
    let far = format!("br.s L {} L: ret", "nop ".repeat(128));
    let cases = [
        ("ldc.i5", "2:1: expected an instruction, found `ldc.i5`"),
        ("ldc.i4 0x100000000", "2:8: expected a 32-bit integer, found `0x100000000`"),
        ("ldstr \"open", "2:7: this \" is never closed"),
        ("br Nowhere", "2:4: label `Nowhere` is not defined"),
        ("L: L: ret", "2:4: label `L` is defined twice"),
        (&far, "2:6: `L` is too far for a short branch"),
        ("{ .locals (int32 x) } ldloc x", "2:29: no local is named `x`"),
        ("ldarg.s 256", "2:9: ldarg.s cannot reach variable 256"),
        ("call void M(int32)", "2:11: `M` is not defined with this signature"),
        (".try { nop } ret", "2:14: expected catch, filter, finally or fault, found `ret`"),
    ];
    for (code, expected) in cases {
        assert_eq!(error_of(&format!(".method void M() {{\n{code}\n}}")), expected);
    }
}

#[test]
fn endless_nesting_and_expansion_are_refused() {
    let many = |part: &str| part.repeat(20_000);
    let doubling = |line: fn(usize) -> String| (0..40).map(line).collect::<String>();
    let cases = [
        (format!(".method void M() {}", many("{ .try ")), "blocks are nested more than 500 deep"),
        (many(".class A {"), "blocks are nested more than 500 deep"),
        (many(".method void M() { .locals ([65535] int8) }"), "too many locals are skipped"),
        (many(".namespace A {"), "the namespace is too long"),
        (format!(".field int32{} x", many("[]")), "types are nested more than 128 deep"),
        (format!(".field {}", many("class [a]B<")), "types are nested more than 128 deep"),
        (format!(".field {}", many("method ")), "types are nested more than 128 deep"),
        (format!(".field class [a]{}", many("B/")), "types are nested more than 128 deep"),
        (
            format!(".custom void [a]B::.ctor() = {{ {}", many("object(")),
            "blocks are nested more than 500 deep",
        ),
        (doubling(|n| format!("#define M{n} \"M{0} M{0}\"\n", n + 1)) + "M0", "expand without end"),
        (
            ".typedef int32 as T0 ".to_owned()
                + &doubling(|n| format!(".typedef class [a]P<T{n}, T{n}> as T{} ", n + 1)),
            "this is too large for a .typedef",
        ),
    ];
    for (source, expected) in cases {
        let error = error_of(&source);
        assert!(error.ends_with(expected), "{error}");
    }
}

#[test]
fn bad_images_are_told_apart() {
    let image = assemble(SAMPLES[1].1);
    let error = |bytes: &[u8]| Module::from_bytes(bytes.to_vec()).unwrap_err().to_string();
    assert_eq!(error(b""), "not a .NET assembly (the file is empty)");
    assert_eq!(error(b"\x7FELF"), "not a .NET assembly (no PE header)");
    assert!(error(&image[..100]).starts_with("truncated or damaged PE headers"));
    assert!(error(&image[..600]).starts_with("truncated: the file has 600 bytes"));

    let mut native = image.clone();
    let cli_directory = usize::from(image[0x3C]) + 24 + 96 + 14 * 8;
    native[cli_directory..][..8].fill(0);
    assert_eq!(error(&native), "not a .NET assembly (a native PE file, with no CLI header)");
}

#[test]
fn errors_name_the_file_that_holds_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    let (main, part) = (folder.path().join("main.il"), folder.path().join("part.il"));
    std::fs::write(&main, "#include \"part.il\"").unwrap();
    std::fs::write(&part, "\n .clas").unwrap();
    let error = |path| open_program(path).unwrap_err().to_string();
    assert!(error(&*main).starts_with(&format!("{}:2:2: ", part.display())));
    assert_eq!(error(folder.path()), format!("{}: not a regular file", folder.path().display()));
    std::fs::write(&part, "#include \"main.il\"").unwrap();
    assert!(error(&main).ends_with("expand without end"));
}
