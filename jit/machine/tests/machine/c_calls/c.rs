//! The C side: a caller and a callee for each signature, compiled by clang.

use std::collections::HashMap;
use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use tatsu_compiler::target::Target;

use super::RECEIVED;
use super::signature::{Signature, Signatures, Type};

fn name(ty: Type) -> String {
    match ty {
        Type::Primitive(primitive) => primitive.c.to_owned(),
        Type::Struct(index) => format!("struct S{index}"),
    }
}

pub fn source(signatures: &Signatures) -> String {
    let mut text = String::new();
    for (index, definition) in signatures.structs.iter().enumerate() {
        let fields = definition.fields.iter().enumerate();
        let fields: String = fields.map(|(n, &ty)| format!(" {} f{n};", name(ty))).collect();
        text += &format!("#pragma pack({})\nstruct S{index} {{{fields} }};\n", definition.packing);
    }
    for (number, signature) in signatures.all.iter().enumerate() {
        text += &functions(signatures, number, signature);
    }
    text
}

fn functions(signatures: &Signatures, number: usize, signature: &Signature) -> String {
    let (result, last) = (name(signature.result), signature.params.len());
    // Indexed by whether the value is the result.
    let (mut loads, mut stores) = ([String::new(), String::new()], [String::new(), String::new()]);
    for (value, (path, primitive), offset) in signatures.slots(signature) {
        let path: String = path.iter().map(|(_, field)| format!(".f{field}")).collect();
        let at = |offset| format!("*(volatile {}*)(buffer + {offset})", primitive.c);
        loads[usize::from(value == last)] += &format!("v{value}{path} = {};\n", at(offset));
        stores[usize::from(value == last)] +=
            &format!("{} = v{value}{path};\n", at(RECEIVED + offset));
    }
    let params = signature.list("char* buffer", |n, ty| format!("{} v{n}", name(ty))).join(", ");
    let arguments = signature.list("buffer", |n, _| format!("v{n}")).join(", ");
    let locals: String =
        signature.values().enumerate().map(|(n, ty)| format!("{} v{n};\n", name(ty))).collect();
    let ([load_arguments, load_result], [store_arguments, store_result]) = (loads, stores);
    format!(
        "{result} callee{number}({params}) {{
            {result} v{last};\n{store_arguments}{load_result}return v{last};
        }}
        void caller{number}(char* buffer, {result} (*callee)({params})) {{
            {locals}{load_arguments}v{last} = callee({arguments});\n{store_result}
        }}\n"
    )
}

/// Code that runs at any address, and the offset of each function in it.
pub fn compile(source: &str, target: Target) -> (Vec<u8>, HashMap<String, u64>) {
    let machine = match target {
        Target::LinuxX64 => "--target=x86_64-linux-gnu",
        Target::WinX64 => "--target=x86_64-pc-windows-msvc",
        Target::LinuxArm64 => "--target=aarch64-linux-gnu",
        Target::OsxArm64 => "--target=arm64-apple-macos -mcpu=generic",
        Target::LinuxArm => "--target=thumbv7a-linux-gnueabihf -mthumb -mfpu=vfpv3-d16",
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("calls.c"), source).unwrap();
    let options = "-c calls.c -o calls.o -Og -ffreestanding -fno-stack-protector -w";
    let mut clang = Command::new("clang");
    clang.current_dir(folder.path()).args(machine.split(' ').chain(options.split(' ')));
    assert!(clang.status().expect("clang runs").success());

    let bytes = std::fs::read(folder.path().join("calls.o")).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let text = file.sections().find(|section| section.kind() == SectionKind::Text).unwrap();
    assert_eq!(text.relocations().count(), 0, "the C code for {target} needs linking");
    let functions = file.symbols().filter(|symbol| symbol.section_index() == Some(text.index()));
    let offset = |symbol: object::Symbol| {
        let name = symbol.name().unwrap().trim_start_matches('_').to_owned();
        (name, (symbol.address() - text.address()) | u64::from(target == Target::LinuxArm))
    };
    (text.data().unwrap().to_vec(), functions.map(offset).collect())
}
