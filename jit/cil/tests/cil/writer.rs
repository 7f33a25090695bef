//! Building and editing the model.

use tatsu_cil::flags::{FieldFlags, MethodFlags, TypeFlags};
use tatsu_cil::il::Encoder;
use tatsu_cil::model::{Assembly, Body, FieldDef, MethodDef, TypeDef};
use tatsu_cil::sig::{MethodSig, Type};
use tatsu_cil::{Module, Op, Table, Token, decode};

use crate::{SAMPLES, assemble};

fn load(source: &str) -> Assembly {
    Assembly::load(&Module::from_bytes(assemble(source)).unwrap()).unwrap()
}

fn write(assembly: &Assembly) -> Module {
    Module::from_bytes(assembly.to_bytes().unwrap()).unwrap()
}

#[test]
fn loading_and_writing_changes_no_byte() {
    for (name, source) in SAMPLES {
        let image = write(&load(source));
        assert!(write(&Assembly::load(&image).unwrap()).bytes() == image.bytes(), "{name}");
    }
}

#[test]
fn members_may_be_added_in_any_order() {
    let mut assembly = Assembly::new("Order");
    let class = assembly.types.push(TypeDef::new("", "Class", TypeFlags::PUBLIC, None));
    let signature = MethodSig::new_static(Type::Void, [Type::Int32]);
    let callee = assembly.methods.push(MethodDef::new(
        class,
        "Callee",
        MethodFlags::STATIC,
        signature.clone(),
    ));
    let mut caller = MethodDef::new(Assembly::GLOBALS, "Caller", MethodFlags::STATIC, signature);
    let mut code = Encoder::new();
    [Op::LoadArg(0), Op::Call(callee), Op::Return].into_iter().for_each(|op| code.emit(op));
    caller.body = Some(Body::new(code.finish().unwrap(), Vec::new()));
    assembly.entry_point = Some(assembly.methods.push(caller));

    let module = write(&assembly);
    let body = module.method_body(module.entry_point().unwrap()).unwrap().unwrap();
    let Op::Call(callee) = decode(body.il, 1).unwrap().op else {
        panic!("the second instruction calls")
    };
    assert_eq!((module.method_def(callee).unwrap().name, body.max_stack), ("Callee", 1));
}

#[test]
fn removal_takes_nested_types_and_unused_references_along() {
    let mut assembly = load(
        ".class interface A { .class interface B { .method static void M() { call void System.GC::Collect() ret } } }
         .class interface C {}",
    );
    assembly.removed.insert(Token::new(Table::TypeDef, 2));
    let module = write(&assembly);
    let tables =
        [Table::TypeDef, Table::MethodDef, Table::MemberRef, Table::TypeRef, Table::NestedClass];
    assert_eq!(tables.map(|table| module.row_count(table)), [2, 0, 0, 0, 0]);
}

#[test]
fn removing_what_is_still_used_is_an_error() {
    let mut assembly = load(".method void A() { ret } .method void B() { call void A() ret }");
    assembly.removed.insert(Token::new(Table::MethodDef, 1));
    let error = assembly.to_bytes().unwrap_err();
    assert_eq!(error.to_string(), "<Module>::B: MethodDef(1) is removed but still used");
}

#[test]
fn large_tables_and_heaps_get_wide_indices() {
    let mut assembly = Assembly::new("Wide");
    for number in 0..70_000 {
        let mut field = FieldDef::new(
            Assembly::GLOBALS,
            &format!("F{number}"),
            FieldFlags::STATIC,
            Type::TypeParam(number),
        );
        field.offset = Some(number);
        assembly.fields.push(field);
    }
    assembly.types.push(TypeDef::new("", "Empty", TypeFlags::PUBLIC, None));
    assert!(Assembly::load(&write(&assembly)).unwrap().fields.iter().eq(assembly.fields.iter()));
}

#[test]
fn shared_signatures_cannot_blow_up_the_model() {
    let mut assembly = Assembly::new("Shared");
    let signature = MethodSig::new_static(Type::Void, vec![Type::Int32; 10_000]);
    for _ in 0..300 {
        assembly.methods.push(MethodDef::new(
            Assembly::GLOBALS,
            "M",
            MethodFlags::STATIC,
            signature.clone(),
        ));
    }
    let error = Assembly::load(&write(&assembly)).map(drop).unwrap_err();
    assert_eq!(
        error.to_string(),
        "<Module>::M: malformed metadata: the contents exceed 64 times the file's size"
    );
}
