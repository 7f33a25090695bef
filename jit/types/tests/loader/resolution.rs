//! Finding assemblies, types and members, and what happens when they are missing.

use tatsu_cil::il::{Op, instructions};
use tatsu_types::{Entity, Result};

use crate::{Loaded, assemble, load, load_with};

/// The name of what each `ldtoken` in `Program::Main` resolves to.
fn tokens(loaded: &Loaded) -> Vec<Result<String>> {
    let body = loaded.body(loaded.method("Program::Main")).unwrap().unwrap();
    let resolve = |token| {
        Ok(match loaded.resolve(body.scope, token)? {
            Entity::Type(ty) => loaded.type_name(ty),
            Entity::Method(method) => loaded.method_description(method),
            Entity::Field(field) => loaded.field_name(field),
        })
    };
    instructions(body.il)
        .filter_map(|each| {
            if let Op::LoadToken(token) = each.unwrap().op { Some(resolve(token)) } else { None }
        })
        .collect()
}

fn program(operands: &[&str]) -> String {
    let code: String = operands.iter().map(|operand| format!("ldtoken {operand} pop\n")).collect();
    format!(".class Program {{ .method static void Main() {{ {code} ret }} }}\n")
}

#[test]
fn every_facade_means_the_built_in_library() {
    let facades = ["mscorlib", "netstandard", "System.Runtime", "System.Collections"];
    let declarations: String =
        facades.iter().map(|name| format!(".assembly extern {name} {{}}\n")).collect();
    let operands = facades.map(|name| format!("[{name}]System.Exception"));
    let loaded = load(&(declarations + &program(&operands.each_ref().map(String::as_str))));
    assert_eq!(tokens(&loaded), vec![Ok("System.Exception".to_owned()); 4]);
}

#[test]
fn names_need_not_be_ascii() {
    let loaded = load(".class 'Größenordnung' { .method static void 'measure_größe'() { ret } }");
    let name = "Größenordnung::measure_größe";
    assert_eq!(loaded.method_name(loaded.method(name)), name);
}

#[test]
fn a_member_is_found_in_a_base_and_by_its_modifiers() {
    let loaded = load(
        &(program(&[
            "method instance void Derived::Take(string)",
            "field string Derived::held",
            "method void Derived::Twin(int32 modopt(Derived))",
        ]) + ".class Base`1<T> { .field !T held .method instance void Take(!T) { ret } }
            .class Middle extends class Base`1<string> {
                .method static void Twin(int32) { ret }
                .method static void Twin(int32 modopt(Derived)) { nop ret }
            }
            .class Derived extends Middle {}"),
    );
    let names: Vec<String> = tokens(&loaded).into_iter().map(Result::unwrap).collect();
    assert_eq!(names[0], "Base`1[System.String]::Take(System.String):System.Void");
    assert_eq!(names[1], "Base`1[System.String]::held");
    let body = loaded.body(loaded.method("Program::Main")).unwrap().unwrap();
    let Op::LoadToken(twin) = instructions(body.il).nth(4).unwrap().unwrap().op else { panic!() };
    assert_eq!(
        loaded.resolve_method(body.scope, twin),
        Ok(loaded.methods(loaded.ty("Middle")).unwrap()[1])
    );
}

#[test]
fn a_missing_type_is_an_error_only_where_it_is_used() {
    let loaded = load(
        &(".assembly extern Absent {}".to_owned()
            + &program(&[
                "[mscorlib]System.Nowhere",
                "method void [mscorlib]System.Console::Nothing(int32)",
                "[Absent]Thing",
            ])
            + ".class User implements [mscorlib]System.INowhere {
                .field class [mscorlib]System.Nowhere held
                .method public virtual newslot void Take(valuetype [mscorlib]System.Nowhere) { ret }
                .method public virtual newslot void M() { .override [mscorlib]System.INowhere::M ret }
            }"),
    );
    let user = loaded.ty("User");
    assert_eq!(loaded.object_layout(user).unwrap().size, 16);
    assert_eq!(loaded.interfaces(user), Ok(&[][..]));
    assert_eq!(
        loaded.vtable(user).unwrap().len(),
        loaded.vtable(loaded.ty("Object")).unwrap().len() + 2
    );
    let errors: Vec<String> =
        tokens(&loaded).into_iter().map(|each| each.unwrap_err().to_string()).collect();
    assert_eq!(
        errors,
        [
            "System.Nowhere is missing from the built-in core library",
            "System.Console::Nothing(System.Int32) is missing from the built-in core library",
            "Thing is missing from this program: Absent.dll was not found",
        ]
    );
}

#[test]
fn forwarders_are_followed_but_not_in_circles() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, source: &str| {
        std::fs::write(folder.path().join(format!("{name}.dll")), assemble(source)).unwrap();
    };
    write(
        "Facade",
        ".assembly Facade {} .assembly extern Real {}
        .class extern forwarder N.Outer { .assembly extern Real }
        .class extern forwarder N.Circle { .assembly extern Real }",
    );
    write(
        "Real",
        ".assembly Real {} .assembly extern Facade {}
        .class extern forwarder N.Circle { .assembly extern Facade }
        .class public N.Outer { .class nested public Inner {} }",
    );
    let source = ".assembly extern Facade {}".to_owned()
        + &program(&["[Facade]N.Outer/Inner", "[Facade]N.Circle"]);
    let found =
        tokens(&load_with(&source, 8, tatsu_corelib::resolver(vec![folder.path().to_owned()])));
    assert_eq!(found[0].as_deref(), Ok("N.Outer+Inner"));
    assert!(
        found[1]
            .as_ref()
            .unwrap_err()
            .to_string()
            .starts_with("N.Circle is defined in terms of itself")
    );
}
