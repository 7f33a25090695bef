//! Casting and unboxing.

use crate::load;

const SOURCE: &str = "
    .class interface abstract IBase {}
    .class interface abstract IDerived implements IBase {}
    .class interface abstract IOut`1<+T> {}
    .class interface abstract IIn`1<-T> {}
    .class interface abstract IBoth`1<T> {}
    .class Base implements IDerived {}
    .class Derived extends Base implements class IOut`1<string>, class IIn`1<object>, class IBoth`1<string> {}
    .class Numbers implements class IOut`1<int32> {}
    .class Knot implements class IIn`1<class IIn`1<class Knot>> {}
    .class Growing`1<T> implements class IIn`1<class IIn`1<class Growing`1<class Growing`1<!T>>>> {}
    .class sealed Value extends [mscorlib]System.ValueType implements IBase {}
    .class sealed Colour extends [mscorlib]System.Enum { .field int32 value__ }";

#[test]
fn casts_follow_inheritance_variance_and_array_rules() {
    let loaded = load(SOURCE);
    for (from, to, expected) in [
        ("Derived", "Base", true),
        ("Base", "Derived", false),
        ("Derived", "IBase", true),
        ("Value", "IBase", true),
        ("Value", "ValueType", true),
        ("Colour", "Enum", true),
        ("Colour", "Int32", false),
        ("Int32", "Nullable<Int32>", true),
        ("Derived", "IOut<Object>", true),
        ("Derived", "IIn<String>", true),
        ("Derived", "IIn<Int32>", false),
        ("Derived", "IBoth<Object>", false),
        ("Numbers", "IOut<Object>", false),
        ("Numbers", "IOut<UInt32>", false),
        ("Knot", "IIn<Knot>", false),
        ("Func<String>", "Func<Object>", true),
        ("Func<Object>", "Func<String>", false),
        ("Derived[]", "IBase[]", true),
        ("IBase[]", "Object[]", true),
        ("Value[]", "Object[]", false),
        ("Int32[]", "UInt32[]", true),
        ("Colour[]", "UInt32[]", true),
        ("Int32[]", "Single[]", false),
        ("Int64[]", "IntPtr[]", false),
        ("Byte[]", "Boolean[]", false),
        ("Char[]", "UInt16[]", false),
        ("Int32[]", "Nullable<Int32>[]", false),
        ("Int32[][]", "UInt32[][]", true),
        ("Int32[][]", "Array[]", true),
        ("String[]", "IList<Object>", true),
        ("Int32[]", "IEnumerable<UInt32>", true),
        ("Int32[]", "IEnumerable<Object>", false),
        ("String[,]", "Object[,]", true),
        ("String[,]", "Object[]", false),
        ("String[,]", "IList<String>", false),
    ] {
        assert_eq!(loaded.can_cast(loaded.ty(from), loaded.ty(to)), Ok(expected), "{from} to {to}");
    }
}

#[test]
fn unboxing_ignores_enums_but_not_signs() {
    let loaded = load(SOURCE);
    let unboxes = |from, to| loaded.can_unbox(loaded.ty(from), loaded.ty(to));
    assert!(unboxes("Colour", "Int32") && unboxes("Int32", "Colour"));
    assert!(unboxes("Colour", "Nullable<Colour>"));
    assert!(!unboxes("Int32", "UInt32") && !unboxes("Int32", "Nullable<Colour>"));
}

#[test]
fn a_cast_that_expands_forever_is_an_error() {
    let loaded = load(SOURCE);
    let cast = loaded.can_cast(loaded.ty("Growing<String>"), loaded.ty("IIn<Growing<String>>"));
    assert!(cast.unwrap_err().to_string().contains("exceeds the limit"));
}
