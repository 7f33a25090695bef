//! A program to check, and where it came from.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tatsu_generator::{Feature, Features, Settings};

use crate::{Configuration, Result, as_text};

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub image: Arc<[u8]>,
    /// Where the assemblies that it refers to are.
    pub folder: Option<PathBuf>,
    /// Decides the stress configurations.
    pub seed: u64,
    pub recipe: Option<Recipe>,
    /// The configuration that it failed in, if it comes from a finding.
    pub recorded: Option<Configuration>,
}

/// What the generator made a program from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub seed: u64,
    #[serde(with = "as_text::list")]
    features: Vec<Feature>,
    /// As `--weights` takes them.
    #[serde(default)]
    weights: String,
    swarm: bool,
}

impl Case {
    pub(crate) fn of_image(name: &str, image: Vec<u8>) -> Case {
        let (name, image) = (name.to_owned(), image.into());
        Case { name, image, folder: None, seed: 0, recipe: None, recorded: None }
    }

    /// Also gives the features that the program uses.
    pub fn generate(seed: u64, settings: &Settings) -> Result<(Case, Features)> {
        let name = tatsu_generator::name_of_seed(seed);
        let program = tatsu_generator::from_seed(seed, settings);
        let image = program.lower(&name)?.assembly.to_bytes()?.into();
        let recipe = Some(Recipe {
            seed,
            features: settings.features.iter().collect(),
            weights: settings.weights.to_string(),
            swarm: settings.swarm,
        });
        Ok((Case { name, image, folder: None, seed, recipe, recorded: None }, program.features))
    }
}

/// FNV-1a, for names and seeds that must not change with the machine or the release.
pub(crate) fn stable_hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
