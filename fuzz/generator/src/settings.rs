//! What a caller asks of the generator: which features, and how much of each.

use std::fmt;
use std::str::FromStr;

use crate::{Feature, Features, UnknownFeature};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The features that programs may use.
    pub features: Features,
    /// A feature whose weight is raised is on in every program.
    pub weights: Weights,
    /// Whether each program switches a random part of `features` off, so that the rest meet more.
    pub swarm: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { features: Features::DEFAULT, weights: Weights::EVEN, swarm: true }
    }
}

impl Settings {
    #[must_use]
    pub fn without(mut self, features: Features) -> Settings {
        self.features = self.features.difference(features);
        features.iter().for_each(|feature| self.weights.set(feature, Weights::UNIT));
        self
    }
}

/// For each feature, a factor on how often it is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights([u16; Feature::ALL.len()]);

#[derive(Debug, thiserror::Error)]
pub enum BadWeight {
    #[error(transparent)]
    Feature(#[from] UnknownFeature),
    #[error("'{0}' is not NAME=FACTOR, with a factor of 0 or from 0.05 to 100")]
    Factor(String),
}

impl Weights {
    /// A factor of 1.
    pub(crate) const UNIT: u16 = 20;
    pub const EVEN: Weights = Weights([Weights::UNIT; Feature::ALL.len()]);

    pub(crate) fn of(&self, feature: Feature) -> u16 {
        self.0[feature as usize]
    }

    pub(crate) fn set(&mut self, feature: Feature, weight: u16) {
        self.0[feature as usize] = weight;
    }
}

/// Reads a list such as `loops=4,floats=0.5`. A name may be that of a set.
impl FromStr for Weights {
    type Err = BadWeight;

    fn from_str(list: &str) -> Result<Weights, BadWeight> {
        let mut weights = Weights::EVEN;
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let bad = || BadWeight::Factor(item.to_owned());
            let (name, factor) = item.split_once('=').ok_or_else(bad)?;
            let factor =
                factor.parse::<f32>().ok().filter(|it| *it == 0.0 || (0.05..=100.0).contains(it));
            let weight = (factor.ok_or_else(bad)? * f32::from(Weights::UNIT)).round() as u16;
            name.parse::<Features>()?.iter().for_each(|feature| weights.set(feature, weight));
        }
        Ok(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = Feature::ALL.iter().filter(|&&it| self.of(it) != Weights::UNIT);
        let factor = |feature| f32::from(self.of(feature)) / f32::from(Weights::UNIT);
        let items: Vec<_> = changed.map(|&it| format!("{it}={}", factor(it))).collect();
        f.write_str(&items.join(","))
    }
}
