//! Damaged input must give a one-line error or a result, never a panic or a hang.
//!
//! The runs are seeded. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make them longer or different.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tatsu_cil::model::Assembly;
use tatsu_cil::{Module, Result, Table, il, text};

use crate::{SAMPLES, assemble, disassemble};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

static IMAGES: LazyLock<[Vec<u8>; 4]> =
    LazyLock::new(|| SAMPLES.map(|(_, source)| assemble(source)));

/// Each sample as words and single marks, with the blanks that follow them.
static PIECES: LazyLock<[Vec<&str>; 4]> = LazyLock::new(|| {
    SAMPLES.map(|(_, source)| {
        let pieces = source.split_inclusive(|it: char| !it.is_alphanumeric() && it != '.');
        pieces.filter(|piece| *piece != " ").collect()
    })
});

fn is_one_line<T>(outcome: Result<T>) -> bool {
    outcome.err().is_none_or(|error| error.to_string().lines().count() == 1)
}

/// Reads each method as a compiler would, carrying on past errors.
fn browse(module: &Module) -> bool {
    module.tokens(Table::MethodDef).all(|method| {
        let read = || {
            module.find_attribute(module.owner_of(method)?, "", "Tag")?;
            module.method_signature(method)?;
            let Some(body) = module.method_body(method)? else { return Ok(0) };
            module.local_types(body.locals)?;
            let shape_of =
                |callee| module.method_signature(callee).unwrap_or_default().call_shape();
            Ok(il::max_stack(body.il, &body.clauses, shape_of)?)
        };
        is_one_line(read())
    })
}

fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![any::<u8>(), 0..0x20u8, Just(0xFF)]
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn damaged_images(sample in 0..SAMPLES.len(), edits in prop::collection::vec((any::<Index>(), byte()), 1..5)) {
        let mut image = IMAGES[sample].clone();
        edits.iter().for_each(|(place, byte)| *place.get_mut(&mut image) = *byte);
        let rewrite = |module: Module| {
            assert!(browse(&module));
            let assembly = Assembly::load(&module)?;
            assert!(is_one_line(text::print(&assembly).and_then(|printed| text::parse(&printed))));
            assembly.to_bytes()
        };
        prop_assert!(is_one_line(Module::from_bytes(image).and_then(rewrite)));
    }

    #[test]
    fn damaged_text(sample in 0..SAMPLES.len(), edits in prop::collection::vec((0..5u8, any::<[Index; 3]>()), 1..3)) {
        let mut pieces = PIECES[sample].clone();
        for (kind, [place, donor, part]) in edits {
            let (place, other) = (place.index(pieces.len()), *part.get(&PIECES[donor.index(PIECES.len())]));
            match kind {
                0 => pieces[place] = "",
                1 => pieces[place] = other,
                2 => pieces.insert(place, other),
                3 => pieces[place] = part.get::<&str>(&["-1 ", "0xFFFFFFFF ", "65535 ", "mdtoken(0x1B000001) ", "\\", "é", "'\\n' "]),
                _ => pieces.truncate(place + 1),
            }
        }
        let round_trip = text::parse(&pieces.concat()).and_then(|assembly| disassemble(assembly.to_bytes()?));
        prop_assert!(is_one_line(round_trip));
    }

    #[test]
    fn any_il_survives_printing(il in prop::collection::vec(any::<u8>(), 1..40)) {
        let mut assembly = text::parse(".method void M() { ret }").unwrap();
        let il_of = |assembly: &mut Assembly, new: Vec<u8>| {
            let body = assembly.methods.iter_mut().find_map(|(_, method)| method.body.as_mut());
            std::mem::replace(&mut body.unwrap().code.il, new)
        };
        il_of(&mut assembly, il.clone());
        prop_assert_eq!(il_of(&mut text::parse(&text::print(&assembly)?)?, Vec::new()), il);
    }

    #[test]
    fn any_name_and_string_survive_printing(name in "[^\0]{0,6}|[a-z.'\\\\0-9]{1,6}", units: Vec<u16>) {
        let mut assembly = text::parse(".method void M() { ldstr \"\" ret }").unwrap();
        assembly.methods.iter_mut().for_each(|(_, method)| method.name.clone_from(&name));
        assembly.strings.iter_mut().for_each(|(_, string)| string.clone_from(&units));
        let read_back = text::parse(&text::print(&assembly)?)?;
        prop_assert!(read_back.methods.iter().eq(assembly.methods.iter()));
        prop_assert!(read_back.strings.iter().eq(assembly.strings.iter()));
    }
}
