//! A collection: assemblies, all that they refer to, and the methods to compile, in one zip.
//!
//! It records none of the runtime's answers, so it serves every target and every revision. The zip
//! holds `manifest.json`, and each distinct image once as `assemblies/DIGEST.dll`.

mod read;
mod write;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tatsu_diff_worker::MethodName;

pub(crate) use read::{is_collection, unpack};
pub use write::{Collected, write};

const FORMAT: u32 = 1;
const MANIFEST: &str = "manifest.json";

/// Of the manifest and of each assembly, unpacked.
const MAX_ENTRY_SIZE: u64 = 1 << 30;
const MAX_UNPACKED_SIZE: u64 = 16 << 30;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    inputs: Vec<Entry>,
    /// What references resolve to: the digest of an image for each assembly name.
    scopes: Vec<BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// Distinct within the collection.
    name: String,
    /// The digest of the assembly.
    image: String,
    /// An index into the scopes.
    scope: usize,
    /// Absent for every method.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    methods: Option<Vec<MethodName>>,
}

fn entry_of(digest: &str) -> String {
    format!("assemblies/{digest}.dll")
}
