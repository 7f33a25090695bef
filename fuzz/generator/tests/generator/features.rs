use tatsu_cil::{Op, il};
use tatsu_generator::{Feature, Features, Settings, Weights, from_seed};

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
fn weights_change_how_often_a_feature_is_chosen() {
    let switches = |list: &str| {
        let settings = Settings { weights: list.parse().unwrap(), ..Settings::default() };
        let count = |seed| {
            let assembly = from_seed(seed, &settings).lower("test").unwrap().assembly;
            let bodies = assembly.methods.iter().filter_map(|(_, method)| method.body.as_ref());
            let ops =
                bodies.flat_map(|body| il::instructions(&body.code.il)).map(|it| it.unwrap().op);
            ops.filter(|op| matches!(op, Op::Switch(targets) if !targets.is_empty())).count()
        };
        (0..60).map(count).sum::<usize>()
    };
    let [none, few, usual, many] = ["switches=0", "switches=0.2", "", "switches=8"].map(switches);
    // Factories of objects have a switch whatever the weights.
    assert!(none < few && few < usual && 2 * usual < many, "{none} {few} {usual} {many}");
    for list in ["loops", "loops=-1", "loops=NaN", "loops=1000", "lops=2"] {
        assert!(list.parse::<Weights>().is_err(), "{list}");
    }
    let weights: Weights = "loops=4, floats=0.25".parse().unwrap();
    assert_eq!(weights.to_string(), "floats=0.25,loops=4");
}

#[test]
fn conversions_are_guarded_for_runtimes_that_differ() {
    let leeway = |list: &str, seed| {
        let leeway = assert_defined(&from_seed(seed, &only(list.parse().unwrap())), seed).0.leeway;
        assert!(!leeway.overshifted, "seed {seed}");
        (leeway.saturated, leeway.rounded)
    };
    assert!((0..40).any(|seed| leeway("default", seed) == (true, true)));
    for seed in 0..40 {
        assert_eq!(leeway("-saturating-conversions,-rounding-conversions", seed), (false, false));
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
