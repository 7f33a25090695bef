//! Which method a virtual, interface or constrained call runs.

use tatsu_types::{Constrained, LoadErrorKind};

use crate::{Loaded, load};

fn assert_targets(loaded: &Loaded, cases: &[(&str, &str, &str)]) {
    for &(ty, method, expected) in cases {
        let target = loaded.resolve_virtual(loaded.ty(ty), loaded.method(method));
        assert_eq!(
            target.map(|target| loaded.method_name(target)).as_deref(),
            Ok(expected),
            "{method} on {ty}"
        );
    }
}

#[test]
fn overrides_follow_slots() {
    let loaded = load(
        ".class A { .method public virtual newslot void M() { ret } }
        .class B extends A { .method public virtual void M() { ret } }
        .class C extends B { .method public virtual newslot void M() { ret } }
        .class D extends C { .method public virtual void M() { ret } }
        .class E extends A { .method public virtual newslot void Other() { .override A::M ret } }
        .class F extends E { .method public virtual void Other() { ret } }
        .class G extends F { .method public virtual void M() { ret } }",
    );
    assert_targets(
        &loaded,
        &[
            ("B", "A::M", "B::M"),
            ("D", "A::M", "B::M"),
            ("D", "C::M", "D::M"),
            ("E", "A::M", "E::Other"),
            ("F", "A::M", "F::Other"),
            ("G", "A::M", "G::M"),
            ("G", "E::Other", "F::Other"),
        ],
    );
}

#[test]
fn a_covariant_return_overrides_every_slot_above_it() {
    let loaded = load(
        ".class A { .method public virtual newslot object Make() { ldnull ret } }
        .class B extends A {
            .method public virtual newslot class A Make() { .override method instance object A::Make() ldnull ret }
        }
        .class C extends B {
            .method public virtual newslot class B Make() { .override method instance class A B::Make() ldnull ret }
        }",
    );
    assert_targets(&loaded, &[("C", "A::Make", "C::Make"), ("C", "B::Make", "C::Make")]);
}

#[test]
fn interfaces_bind_where_they_are_declared() {
    let loaded = load(
        ".class interface abstract I { .method public abstract virtual newslot void M() {} }
        .class A implements I { .method public virtual newslot void M() { ret } }
        .class Overrides extends A { .method public virtual void M() { ret } }
        .class Hides extends A { .method public virtual newslot void M() { ret } }
        .class Rebinds extends A implements I { .method public virtual newslot void M() { ret } }
        .class Repeats extends Hides implements I {}
        .class Plain { .method public virtual newslot void M() { ret } }
        .class Adopts extends Plain implements I {}
        .class abstract Leaves implements I {}
        .class Completes extends Leaves { .method public virtual newslot void M() { ret } }
        .class Explicit implements I {
            .method public virtual newslot void M() { ret }
            .method private virtual final newslot void Own() { .override I::M ret }
        }",
    );
    assert_targets(
        &loaded,
        &[
            ("Overrides", "I::M", "Overrides::M"),
            ("Hides", "I::M", "A::M"),
            ("Rebinds", "I::M", "Rebinds::M"),
            ("Repeats", "I::M", "A::M"),
            ("Adopts", "I::M", "Plain::M"),
            ("Completes", "I::M", "Completes::M"),
            ("Explicit", "I::M", "Explicit::Own"),
        ],
    );
}

#[test]
fn the_most_specific_default_wins() {
    let loaded = load(
        ".class interface abstract I { .method public virtual newslot void M() { ret } }
        .class interface abstract L implements I { .method private virtual final void N() { .override I::M ret } }
        .class interface abstract R implements I { .method private virtual final void N() { .override I::M ret } }
        .class interface abstract Both implements L, R { .method private virtual final void N() { .override I::M ret } }
        .class interface abstract Again implements L { .method private abstract virtual final void N() { .override I::M } }
        .class OnlyI implements I {}
        .class OnlyL implements I, L {}
        .class Diamond implements L, R {}
        .class Settled extends Diamond implements Both {}
        .class Abstracted implements Again {}",
    );
    assert_targets(
        &loaded,
        &[("OnlyI", "I::M", "I::M"), ("OnlyL", "I::M", "L::N"), ("Settled", "I::M", "Both::N")],
    );
    let failure = |ty| loaded.resolve_virtual(loaded.ty(ty), loaded.method("I::M")).unwrap_err();
    assert!(matches!(failure("Diamond").kind(), LoadErrorKind::Ambiguous { .. }));
    assert!(matches!(failure("Abstracted").kind(), LoadErrorKind::NotImplemented { .. }));
}

#[test]
fn generic_types_match_signatures_before_substitution() {
    let loaded = load(
        ".class interface abstract I`1<-T> { .method public abstract virtual newslot void M(!T) {} }
        .class C`1<T> implements class I`1<!T> {
            .method public virtual newslot void M(!T) { ret }
            .method public virtual newslot void M(int32) { ret }
            .method public virtual newslot void G<U>(!T, !!U) { ret }
        }
        .class D extends class C`1<string> { .method public virtual void G<U>(string, !!U) { ret } }",
    );
    let target = loaded.resolve_virtual(loaded.ty("C<Int32>"), loaded.method("I<Int32>::M"));
    assert_eq!(target, Ok(loaded.methods(loaded.ty("C<Int32>")).unwrap()[0]));
    assert_targets(
        &loaded,
        &[
            ("C<Object>", "I<String>::M", "C`1[System.Object]::M"),
            (
                "String[]",
                "IList<Object>::get_Item",
                "System.SZArrayHelper::get_Item[System.Object]",
            ),
        ],
    );
    let args = loaded.list(&[loaded.ty("Byte")]);
    let generic = loaded.instantiate_method(loaded.method("C<String>::G"), args).unwrap();
    let target = loaded.resolve_virtual(loaded.ty("D"), generic).unwrap();
    assert_eq!(
        loaded.method_description(target),
        "D::G[System.Byte](System.String, System.Byte):System.Void"
    );
}

#[test]
fn constraints_call_directly_box_or_dereference() {
    let loaded = load(
        ".class interface abstract I {
            .method public abstract virtual static void Make() {}
            .method public virtual static void Usual() { ret }
        }
        .class sealed S extends [mscorlib]System.ValueType implements I {
            .method public virtual string ToString() { ldnull ret }
            .method public static void Own() { .override I::Make ret }
        }",
    );
    let resolve =
        |ty, method| loaded.resolve_constrained(loaded.ty(ty), loaded.method(method)).unwrap();
    assert_eq!(resolve("S", "Object::ToString"), Constrained::Direct(loaded.method("S::ToString")));
    assert_eq!(resolve("S", "Object::GetHashCode"), Constrained::Box);
    assert_eq!(resolve("String", "Object::ToString"), Constrained::Dereference);
    assert_eq!(resolve("S", "I::Make"), Constrained::Direct(loaded.method("S::Own")));
    assert_eq!(resolve("S", "I::Usual"), Constrained::Direct(loaded.method("I::Usual")));
}
