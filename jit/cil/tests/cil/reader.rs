//! Rows, lookups and signatures.

use tatsu_cil::sig::{self, ArrayType, Type};
use tatsu_cil::{ClauseKind, Module, Op, Table, Token, decode};

use crate::{SAMPLES, assemble};

fn sample(index: usize) -> Module {
    Module::from_bytes(assemble(SAMPLES[index].1)).unwrap()
}

fn type_named(module: &Module, name: &str) -> Token {
    module.tokens(Table::TypeDef).find(|&it| module.type_def(it).unwrap().name == name).unwrap()
}

fn method_named(module: &Module, name: &str) -> Token {
    module.tokens(Table::MethodDef).find(|&it| module.method_def(it).unwrap().name == name).unwrap()
}

#[test]
fn a_module_can_be_shared_between_threads() {
    let module = sample(0);
    let name = std::thread::scope(|scope| scope.spawn(|| module.name()).join().unwrap());
    assert_eq!(name, Ok("metadata"));
}

#[test]
fn every_member_leads_back_to_its_type() {
    let module = sample(0);
    let mut count = 0;
    for ty in module.tokens(Table::TypeDef) {
        for member in module.fields_of(ty).chain(module.methods_of(ty)) {
            assert_eq!(module.owner_of(member), Ok(ty));
            count += 1;
        }
    }
    assert_eq!(count, module.row_count(Table::Field) + module.row_count(Table::MethodDef));
}

#[test]
fn sorted_tables_answer_by_owner() {
    let module = sample(0);
    let (union, class) = (type_named(&module, "Union"), type_named(&module, "Box"));
    let layout = module.class_layout_of(union).unwrap();
    assert_eq!((layout.packing, layout.size, module.class_layout_of(class)), (2, 16, None));
    let offsets: Vec<_> = module.fields_of(union).map(|field| module.field_offset(field)).collect();
    assert_eq!(offsets, [Some(0), Some(2)]);
    assert_eq!(module.enclosing_type(type_named(&module, "größe 2")), Some(class));
    assert_eq!(
        (module.interface_impls_of(class).len(), module.method_impls_of(class).len()),
        (1, 1)
    );
    assert!(module.find_attribute(class, "", "Tag").unwrap().is_some());
    assert_eq!(module.find_attribute(union, "", "Tag"), Ok(None));

    let params = module.generic_params_of(method_named(&module, "Pick"));
    let params =
        params.map(|it| (module.generic_param(it).unwrap().name, module.constraints_of(it).len()));
    assert_eq!(params.collect::<Vec<_>>(), [("T", 1), ("U", 0)]);
    assert_eq!(
        module.impl_map_of(method_named(&module, "Length")).unwrap().unwrap().import_name,
        "strlen"
    );
    let global = module.rva_of(Token::new(Table::Field, 1)).unwrap();
    assert_eq!(module.data_at(global).unwrap()[..8], 7u64.to_le_bytes());
}

#[test]
fn bodies_carry_their_strings_locals_and_clauses() {
    let module = sample(0);
    let body_of = |name| module.method_body(method_named(&module, name)).unwrap();
    let Op::LoadString(text) = decode(body_of("IBox<string>.Get").unwrap().il, 0).unwrap().op
    else {
        panic!("the method starts with ldstr");
    };
    assert_eq!(module.user_string(text).unwrap().to_string(), "boxed");
    assert_eq!(module.local_types(body_of("Main").unwrap().locals), Ok(vec![Type::Int32]));
    assert_eq!(body_of("Get"), None);

    let module = sample(1);
    let clauses = module.method_body(method_named(&module, "Labels")).unwrap().unwrap().clauses;
    let kinds: Vec<_> = clauses.iter().map(|clause| clause.kind).collect();
    assert_eq!(kinds, [ClauseKind::Finally, ClauseKind::Filter(10)]);
}

#[test]
fn a_token_of_the_wrong_table_or_row_is_an_error() {
    let module = sample(0);
    for token in [
        Token::new(Table::TypeDef, 0),
        Token::new(Table::TypeDef, 999),
        Token::new(Table::Field, 1),
    ] {
        let expected = format!("malformed metadata: token {token} names no TypeDef row");
        assert_eq!(module.type_def(token).unwrap_err().to_string(), expected);
        assert_eq!(module.methods_of(token).len(), 0);
    }
}

/// The encodings are the examples of ECMA-335 II.23.2.
#[test]
fn compressed_integers_match_the_standard() {
    let sizes = [0x02, 0xAE, 0x57, 0xC0, 0x00, 0x40, 0x00];
    let bounds = [0x04, 0x7B, 0x80, 0x80, 0x80, 0x01, 0xC0, 0x00, 0x00, 0x01];
    let blob = [&[0x14, 0x08, 0x04][..], &sizes, &bounds].concat();
    let array = ArrayType {
        element: Type::Int32,
        rank: 4,
        sizes: vec![0x2E57, 0x4000],
        lower_bounds: vec![-3, 64, -8192, -268_435_456],
    };
    assert_eq!(sig::type_spec(&blob), Ok(Type::Array(Box::new(array))));

    let module = assemble(".field static int32[-3...11859, 64...16447, -8192..., -268435456...] F");
    let module = Module::from_bytes(module).unwrap();
    assert_eq!(module.field(Token::new(Table::Field, 1)).unwrap().signature[1..], blob);
}

#[test]
fn signatures_have_limits() {
    let nested = |depth| {
        sig::type_spec(&[vec![sig::element::VECTOR; depth], vec![sig::element::INT32]].concat())
    };
    assert!(nested(sig::MAX_TYPE_DEPTH as usize).is_ok());
    assert!(nested(100_000).unwrap_err().to_string().ends_with("nests types more than 128 deep"));
    let half_a_billion_locals = [0x07, 0xDF, 0xFF, 0xFF, 0xFF, 0x08];
    assert!(
        sig::locals(&half_a_billion_locals).unwrap_err().to_string().ends_with("ends too soon")
    );
}
