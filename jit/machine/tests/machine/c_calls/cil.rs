//! The managed side: a caller and a callee for each signature, and a `Main` that pairs each with C.

use super::RECEIVED;
use super::signature::{Signature, Signatures, Type};

fn name(ty: Type) -> String {
    match ty {
        Type::Primitive(primitive) => primitive.cil.to_owned(),
        Type::Struct(index) => format!("valuetype S{index}"),
    }
}

/// `Main` returns -1, or the number of the first signature that loses a value.
pub fn source(signatures: &Signatures, address_of: impl Fn(String) -> u64) -> String {
    let (mut text, mut main) = (String::new(), String::new());
    for (index, definition) in signatures.structs.iter().enumerate() {
        let fields = definition.fields.iter().enumerate();
        let fields: String =
            fields.map(|(n, &ty)| format!(".field public {} f{n} ", name(ty))).collect();
        text += &format!(
            ".class sequential sealed S{index} extends [mscorlib]System.ValueType {{ .pack {} {fields} }}\n",
            definition.packing
        );
    }
    for (number, signature) in signatures.all.iter().enumerate() {
        text += &methods(signatures, number, signature);
        let [callee, caller] =
            ["callee", "caller"].map(|side| address_of(format!("{side}{number}")));
        let (result, params) = (name(signature.result), parameter_types(signature));
        let check = format!("ldloc.0 call bool Arrived{number}(uint8*) brfalse wrong");
        main += &format!(
            "ldc.i4 {number} stloc.1
            ldloc.0 ldc.i8 {callee} conv.u call void Caller{number}(uint8*, native int) {check}
            ldloc.0 ldftn {result} Callee{number}({params})
            ldc.i8 {caller} conv.u calli void(uint8*, native int) {check}\n"
        );
    }
    // No byte is above 113, so no float is a NaN.
    format!(
        "{text}
        .method static int32 Main() {{
            .entrypoint .locals init (uint8* buffer, int32 number)
            ldc.i4 {RECEIVED} ldc.i4.2 mul localloc stloc.0
          fill:
            ldloc.0 ldloc.1 add ldloc.1 ldc.i4.7 mul ldc.i4 113 rem ldc.i4.1 add stind.i1
            ldloc.1 ldc.i4.1 add dup stloc.1 ldc.i4 {RECEIVED} blt fill
            {main}
            ldc.i4.m1 ret
          wrong: ldloc.1 ret
        }}"
    )
}

fn parameter_types(signature: &Signature) -> String {
    signature.list("uint8*", |_, ty| name(ty)).join(", ")
}

fn methods(signatures: &Signatures, number: usize, signature: &Signature) -> String {
    let (result, last) = (name(signature.result), signature.params.len());
    let (mut send, mut receive, mut answer, mut take_answer, mut compare) =
        <(String, String, String, String, String)>::default();
    for (value, (path, primitive), offset) in signatures.slots(signature) {
        let field = |&(owner, field): &(usize, usize)| {
            format!(" ldflda {} S{owner}::f{field}", name(signatures.structs[owner].fields[field]))
        };
        let (path, suffix): (String, _) = (path.iter().map(field).collect(), primitive.suffix);
        let (sent, received) = (format!("ldarg buffer ldc.i4 {offset} add"), RECEIVED + offset);
        let received = format!("ldarg buffer ldc.i4 {received} add");
        let load =
            format!("ldloca v{value}{path} {sent} ldind.{suffix} unaligned. 1 stind.{suffix}\n");
        let store = |address_of| {
            format!(
                "{received} {address_of} v{value}{path} unaligned. 1 ldind.{suffix} stind.{suffix}\n"
            )
        };
        if value == last {
            answer += &load;
            take_answer += &store("ldloca");
        } else {
            send += &load;
            receive += &store("ldarga");
        }
        compare += &format!("{sent} ldind.i{0} {received} ldind.i{0} bne.un no\n", primitive.size);
    }
    let params = signature.list("uint8* buffer", |n, ty| format!("{} v{n}", name(ty))).join(", ");
    let arguments = signature.list("ldarg buffer", |n, _| format!("ldloc v{n}")).join(" ");
    let locals = signature.values().enumerate().map(|(n, ty)| format!("{} v{n}", name(ty)));
    let (locals, types) = (locals.collect::<Vec<_>>().join(", "), parameter_types(signature));
    format!(
        ".method static {result} Callee{number}({params}) {{
            .locals ({result} v{last}) {receive}{answer} ldloc.0 ret
        }}
        .method static void Caller{number}(uint8* buffer, native int callee) noinlining {{
            .maxstack 32 .locals ({locals})
            {send}{arguments} ldarg callee calli {result}({types}) stloc v{last} {take_answer} ret
        }}
        .method static bool Arrived{number}(uint8* buffer) noinlining {{
            {compare} ldarg buffer ldc.i4 {RECEIVED} add ldc.i4.0 ldc.i4 {RECEIVED} initblk ldc.i4.1 ret
          no: ldc.i4.0 ret
        }}\n"
    )
}
