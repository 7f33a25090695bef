//! Sizes, offsets and references, for both pointer widths.

use tatsu_types::{FieldHome, Storage};

use crate::{Loaded, load, load_with};

const SOURCE: &str = "
    .class sequential sealed Plain extends [mscorlib]System.ValueType { .field uint8 a .field int64 b .field int16 c }
    .class sequential sealed Packed extends [mscorlib]System.ValueType { .pack 2 .field uint8 a .field int64 b }
    .class sequential sealed Mixed extends [mscorlib]System.ValueType { .field uint8 a .field object b .field int64 c }
    .class auto sealed Auto extends [mscorlib]System.ValueType { .field uint8 a .field int16 b }
    .class sequential sealed Empty extends [mscorlib]System.ValueType {}
    .class sequential sealed Buffer extends [mscorlib]System.ValueType { .size 12 .field float32 a }
    .class explicit sealed Union extends [mscorlib]System.ValueType { .field [0] float64 a .field [4] int32 b }
    .class sequential sealed Slice extends [mscorlib]System.ValueType { .field int32 a .field int32& b }
    .class sequential sealed Three extends [mscorlib]System.ValueType {
        .custom instance void [mscorlib]System.Runtime.CompilerServices.InlineArrayAttribute::.ctor(int32) = (01 00 03 00 00 00 00 00)
        .field valuetype Mixed a
    }
    .class Base { .field uint8 a }
    .class Derived extends Base { .field int64 a .field object b .field uint8 c }
    .class Statics {
        .field static uint8 a
        .field static object b
        .field static int32 c
        .custom instance void [mscorlib]System.ThreadStaticAttribute::.ctor()
        .field static int32 d at Data
    }
    .data Data = int32(258)
    .class explicit sealed Forged extends [mscorlib]System.ValueType { .field [0] object a .field [0] int32 b }
    .class sequential sealed Cycle extends [mscorlib]System.ValueType { .field valuetype Cycle a }
    .class sequential sealed Huge extends [mscorlib]System.ValueType { .size 2000000000 }
    .class Ouroboros extends Ouroboros {}";

/// The size, the fields' offsets and the references' offsets.
fn shape(loaded: &Loaded, name: &str) -> (u32, Vec<u32>, Vec<u32>) {
    let ty = loaded.ty(name);
    let layout =
        if loaded.is_value_type(ty) { loaded.layout(ty) } else { loaded.object_layout(ty) }
            .unwrap();
    let offsets =
        loaded.fields(ty).unwrap().iter().map(|&field| loaded.field_offset(field).unwrap());
    (layout.size, offsets.collect(), layout.gc_slots.iter().map(|slot| slot.offset).collect())
}

#[test]
fn with_eight_byte_pointers() {
    let loaded = load(SOURCE);
    assert_eq!(shape(&loaded, "Plain"), (24, vec![0, 8, 16], vec![]));
    assert_eq!(shape(&loaded, "Packed"), (10, vec![0, 2], vec![]));
    assert_eq!(shape(&loaded, "Mixed"), (24, vec![16, 0, 8], vec![0]));
    assert_eq!(shape(&loaded, "Auto"), (4, vec![2, 0], vec![]));
    assert_eq!(shape(&loaded, "Empty"), (1, vec![], vec![]));
    assert_eq!(shape(&loaded, "Union"), (8, vec![0, 4], vec![]));
    assert_eq!(shape(&loaded, "Slice"), (16, vec![8, 0], vec![0]));
    assert_eq!(shape(&loaded, "Three"), (72, vec![0], vec![0, 24, 48]));
    assert_eq!(shape(&loaded, "Derived"), (32, vec![24, 16, 9], vec![16]));
    assert_eq!(shape(&loaded, "Nullable<Int16>"), (4, vec![0, 2], vec![]));
}

#[test]
fn with_four_byte_pointers_longs_keep_their_alignment() {
    let loaded = load_with(SOURCE, 4, tatsu_corelib::resolver(Vec::new()));
    assert_eq!(shape(&loaded, "Plain"), (24, vec![0, 8, 16], vec![]));
    assert_eq!(shape(&loaded, "Mixed"), (16, vec![12, 8, 0], vec![8]));
    assert_eq!(shape(&loaded, "Slice"), (8, vec![0, 4], vec![4]));
    assert_eq!(shape(&loaded, "Derived"), (20, vec![8, 16, 5], vec![16]));
    assert_eq!(loaded.object_layout(loaded.ty("Derived")).unwrap().align, 8);
}

#[test]
fn a_fixed_buffer_flattens_to_all_its_elements() {
    let loaded = load(SOURCE);
    let primitives = &loaded.layout(loaded.ty("Buffer")).unwrap().primitives;
    let found: Vec<_> = primitives.iter().map(|each| (each.offset, each.storage)).collect();
    assert_eq!(found, [0, 4, 8].map(|offset| (offset, Storage::F32)));
}

#[test]
fn each_kind_of_static_has_its_own_home() {
    let loaded = load(SOURCE);
    let ty = loaded.ty("Statics");
    let fields = loaded.fields(ty).unwrap();
    let homes: Vec<_> = fields.iter().map(|&field| loaded.field_home(field)).collect();
    assert_eq!(
        homes,
        [FieldHome::Static, FieldHome::Static, FieldHome::ThreadStatic, FieldHome::Data]
    );
    assert_eq!((loaded.statics(ty).unwrap().size, loaded.thread_statics(ty).unwrap().size), (9, 4));
    assert_eq!(loaded.field_data(fields[3]), Ok(&[2, 1, 0, 0][..]));
}

#[test]
fn impossible_types_are_errors() {
    let loaded = load(SOURCE);
    for (name, fault) in [
        ("Forged", "has a reference that is misaligned or overlaps"),
        ("Cycle", "is defined in terms of itself"),
        ("Huge", "exceeds the limit"),
        ("Ouroboros", "is defined in terms of itself"),
    ] {
        let error = loaded.object_layout(loaded.ty(name)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{name} {fault}")), "{error}");
    }
}
