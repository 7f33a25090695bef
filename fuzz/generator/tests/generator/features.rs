use tatsu_cil::{Op, il};
use tatsu_generator::{Feature, Features, Settings, from_seed};

use crate::assert_defined;

fn only(features: Features) -> Settings {
    Settings { features, ..Settings::default() }
}

#[test]
fn every_feature_is_used() {
    let used = (0..1000).map(|seed| from_seed(seed, &only(Features::ALL)).features);
    let unused = Features::ALL.difference(used.fold(Features::NONE, Features::union));
    assert!(unused == Features::NONE, "never used: {unused}");
}

#[test]
fn each_feature_works_alone() {
    for (seed, &feature) in (0..).zip(Feature::ALL) {
        let weights = format!("{feature}=3").parse().unwrap();
        let program = from_seed(seed, &Settings { weights, ..only(Features::NONE) });
        assert_eq!(program.features.difference(Features::NONE.with(feature)), Features::NONE);
        assert_defined(&program, feature);
    }
}

#[test]
fn the_basic_language_has_no_heap_handlers_or_generics() {
    for seed in 0..100 {
        let assembly = from_seed(seed, &only(Features::BASIC)).lower("test").unwrap().assembly;
        assert!(assembly.method_specs.is_empty() && assembly.type_specs.is_empty(), "seed {seed}");
        for body in assembly.methods.iter().filter_map(|(_, method)| method.body.as_ref()) {
            assert!(body.code.clauses.is_empty(), "seed {seed}");
            for instruction in il::instructions(&body.code.il) {
                let op = instruction.unwrap().op;
                let is_advanced = matches!(
                    op,
                    Op::CallVirtual(_) | Op::NewArray(_) | Op::Box(_) | Op::Throw | Op::Prefix(_)
                );
                assert!(!is_advanced, "seed {seed}: {op:?}");
            }
        }
    }
}

#[test]
fn lists_are_read_from_left_to_right() {
    let parse = |list: &str| list.parse::<Features>().unwrap();
    let floats = Features::NONE.with(Feature::Floats);
    assert_eq!(parse("basic, arrays"), Features::BASIC.with(Feature::Arrays));
    assert_eq!(parse("-floats"), Features::DEFAULT.difference(floats));
    assert_eq!(parse("all,-basic,floats"), Features::ALL.difference(Features::BASIC).union(floats));
    assert_eq!(parse(&Features::ALL.to_string()), Features::ALL);
    let error = "basic,flots".parse::<Features>().unwrap_err().to_string();
    assert!(error.starts_with("unknown feature 'flots'") && error.contains("floats"), "{error}");
}
