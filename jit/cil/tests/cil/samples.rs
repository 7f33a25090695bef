//! Whole programs through text and images. `INSTA_UPDATE=always` rewrites the snapshots.

use std::process::Command;

use tatsu_cil::{open_program, text, write_program};

use crate::{SAMPLES, assemble, disassemble};

#[test]
fn images_print_as_their_snapshots() {
    for (name, source) in SAMPLES {
        insta::assert_snapshot!(name, disassemble(assemble(source)).unwrap(), name);
    }
}

#[test]
fn printed_text_reads_back_the_same() {
    for (name, source) in SAMPLES {
        let printed = disassemble(assemble(source)).unwrap();
        assert_eq!(disassemble(assemble(&printed)).unwrap(), printed, "{name}");
        let unwritten = text::print(&text::parse(source).unwrap()).unwrap();
        assert_eq!(disassemble(assemble(&unwritten)).unwrap(), printed, "{name}");
    }
}

#[test]
fn encoding_and_line_endings_do_not_matter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("with space.IL");
    for (name, source) in SAMPLES {
        let read_back = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            open_program(&path).unwrap().bytes().to_vec()
        };
        let marked = format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let plain = read_back(source.as_bytes());
        for variant in [marked.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
            assert!(read_back(variant) == plain, "{name}");
        }
    }
}

#[test]
fn includes_and_resources_are_found_beside_the_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("main.il", b"#include \"part.il\"\n.mresource public 'notes.txt' as Notes {}");
    write("part.il", b".class 'Latin\xE9' {}");
    write("notes.txt", b"contents");
    let module = open_program(folder.path().join("main.il")).unwrap();
    let class = module.tokens(tatsu_cil::Table::TypeDef).next_back().unwrap();
    assert_eq!(module.type_def(class).unwrap().name, "Latiné");
    assert_eq!(module.resource_data(0).unwrap(), b"contents");
}

#[test]
#[ignore = "needs .NET 10"]
fn dotnet_runs_every_sample() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in SAMPLES {
        let path = folder.path().join(name).with_extension("dll");
        write_program(&path, &assemble(source)).unwrap();
        let output = Command::new("dotnet").arg(&path).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(100),
            "{name}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
