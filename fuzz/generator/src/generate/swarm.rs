//! Gives each program its own subset of the features, and its own emphasis among them.

use crate::choices::Choices;
use crate::{Feature, Settings, Weights};

/// A swarm switches off one feature in this many.
const SWARM_ODDS: usize = 4;
/// A swarm favours one of the remaining features in this many.
const FAVOUR_ODDS: usize = 12;
const FAVOUR_FACTOR: u16 = 3;

/// Any of these makes the interpreter run a program once for each pointer size. They are on together
/// in half of the programs, and twice as common there.
const WIDTH_DEPENDENT: [Feature; 7] = [
    Feature::NativeIntegers,
    Feature::FunctionPointers,
    Feature::Pointers,
    Feature::Pinning,
    Feature::Localloc,
    Feature::BlockOperations,
    Feature::ByrefArithmetic,
];

/// The weights of one program, where 0 is a feature that is off.
pub fn draw(choices: &mut Choices<'_>, settings: &Settings) -> Weights {
    let mut weights = settings.weights;
    let ignores_width = settings.swarm && choices.one_in(2);
    for &feature in Feature::ALL {
        // Every feature takes its draws, so that leaving one out does not change the others.
        let (is_dropped, is_favoured) = (choices.one_in(SWARM_ODDS), choices.one_in(FAVOUR_ODDS));
        let weight = weights.of(feature);
        let factor = match WIDTH_DEPENDENT.contains(&feature) {
            _ if weight > Weights::UNIT => 1,
            _ if !settings.features.contains(feature) => 0,
            _ if !settings.swarm => 1,
            _ if is_dropped => 0,
            true if ignores_width => 0,
            _ if is_favoured => FAVOUR_FACTOR,
            true => 2,
            false => 1,
        };
        weights.set(feature, weight * factor);
    }
    weights
}
