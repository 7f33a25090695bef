//! What older runtimes lack or define differently, none of which is a fault.
//!
//! The generator leaves these things out. Given programs and a reducer's candidates may still have
//! them, and are then inconclusive if that runtime disagrees.

use tatsu_cil::Module;
use tatsu_cil::flags::{MethodFlags, TypeFlags};
use tatsu_cil::model::{Assembly, MemberSig, MethodDef};
use tatsu_cil::sig::Type;
use tatsu_generator::{Feature, Features};

use super::{Runtime, Setting};
use crate::Case;
use crate::verdict::Doubt;
use crate::worker::Measures;

/// The first major version in which each feature means what the interpreter takes it to.
const SINCE: [(Feature, u32); 5] = [
    (Feature::DefaultMethods, 3),
    (Feature::FloatPrinting, 3),
    (Feature::StaticVirtuals, 7),
    (Feature::SaturatingConversions, 9),
    (Feature::RoundingConversions, 10),
];

/// The features that some runtime among `settings` does not have.
pub fn lacking_features(settings: &[Setting]) -> Features {
    settings.iter().flat_map(|setting| lacking(&setting.runtime)).collect()
}

fn lacking(runtime: &Runtime) -> impl Iterator<Item = Feature> {
    SINCE.into_iter().filter(|&(_, first)| runtime.major < first).map(|(feature, _)| feature)
}

fn doubt(runtime: &Runtime, is_used: impl Fn(Feature) -> bool) -> Option<Doubt> {
    let feature = lacking(runtime).find(|&feature| is_used(feature))?;
    Some(Doubt::new("runtime too old", format!("{} lacks {feature}", runtime.name)))
}

/// From what the interpreter saw the program do.
pub(super) fn doubt_about_run(runtime: &Runtime, measures: &Measures) -> Option<Doubt> {
    if measures.oversized_shift {
        return Some(Doubt::new("unspecified behaviour", "a shift count is too large"));
    }
    doubt(runtime, |feature| match feature {
        Feature::SaturatingConversions => measures.saturated_conversion,
        Feature::RoundingConversions => measures.rounded_conversion,
        _ => false,
    })
}

/// From what the program declares and refers to.
pub(super) fn doubt_about_code(runtime: &Runtime, case: &Case) -> Option<Doubt> {
    lacking(runtime).next()?;
    let assembly = Assembly::load(&Module::from_bytes(case.image.to_vec()).ok()?).ok()?;
    let interface_has = |test: fn(&MethodDef) -> bool| {
        let mut methods = assembly.methods.iter().map(|(_, method)| method);
        methods.any(|it| assembly.types[it.owner].flags.contains(TypeFlags::INTERFACE) && test(it))
    };
    doubt(runtime, |feature| match feature {
        Feature::DefaultMethods => interface_has(|it| it.signature.has_this && it.body.is_some()),
        Feature::StaticVirtuals => {
            interface_has(|it| it.flags.contains(MethodFlags::STATIC | MethodFlags::VIRTUAL))
        }
        Feature::FloatPrinting => assembly.member_refs.iter().any(|(_, member)| {
            let MemberSig::Method(signature) = &member.signature else { return false };
            member.name.starts_with("Write")
                && matches!(signature.params[..], [Type::Float32 | Type::Float64])
        }),
        _ => false,
    })
}
