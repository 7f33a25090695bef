//! Instantiation, canonical forms and names.

use tatsu_cil::il::{Op, instructions};

use crate::load;

const SOURCE: &str = "
    .class sealed Pair`2<A, B> extends [mscorlib]System.ValueType { .field !A a .field !B b }
    .class Box`1<T> {
        .method static void Make<U>() { ldnull isinst valuetype Pair`2<!T, !!U[0...,0...]> pop ret }
    }
    .class Plain { .method static void Make() { ldnull isinst !0 pop ret } }";

#[test]
fn the_canonical_form_keeps_only_value_types() {
    let loaded = load(SOURCE);
    let canonical = |name| loaded.type_name(loaded.canonical(loaded.ty(name)));
    assert_eq!(canonical("Box<Int32>"), "Box`1[System.Int32]");
    assert_eq!(canonical("Box<Box<Int32>>"), "Box`1[System.__Canon]");
    assert_eq!(canonical("Box<Pair<Int32[],Byte>>"), "Box`1[Pair`2[System.__Canon,System.Byte]]");
}

#[test]
fn tokens_resolve_in_the_scope_of_an_instantiation() {
    let loaded = load(SOURCE);
    let tested_type = |method| {
        let body = loaded.body(method).unwrap().unwrap();
        let Op::IsInstance(token) = instructions(body.il).nth(1).unwrap().unwrap().op else {
            panic!()
        };
        loaded
            .resolve_type(body.scope, token)
            .map(|ty| loaded.type_name(ty))
            .map_err(|error| error.to_string())
    };
    let args = loaded.list(&[loaded.ty("Char")]);
    let make = loaded.instantiate_method(loaded.method("Box<String>::Make"), args).unwrap();
    assert_eq!(tested_type(make).unwrap(), "Pair`2[System.String,System.Char[,]]");
    assert_eq!(
        tested_type(loaded.method("Plain::Make")).unwrap_err(),
        "!0 uses a generic parameter that is not in scope"
    );
}

#[test]
fn runaway_instantiations_meet_a_limit() {
    let loaded = load(SOURCE);
    for (generic, arity, measure) in [("Box`1", 1, "nesting"), ("Pair`2", 2, "mentions")] {
        let wrap = |ty, _| loaded.instantiate(loaded.ty(generic), &vec![ty; arity]);
        let error = (0..1000).try_fold(loaded.ty("Int32"), wrap).unwrap_err().to_string();
        assert!(error.contains(generic) && error.contains(measure), "{error}");
    }
}

#[test]
fn arguments_must_fit_the_definition() {
    let loaded = load(SOURCE);
    let error = |args: &[_]| loaded.instantiate(loaded.ty("Box`1"), args).unwrap_err().to_string();
    assert_eq!(error(&[]), "Box`1 does not take 0 generic arguments");
    assert_eq!(error(&[loaded.ty("Void")]), "System.Void cannot be a generic argument");
}
