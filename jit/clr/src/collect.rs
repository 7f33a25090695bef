//! Turns a journal into the sources of a collection.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tatsu_diff_worker::{MethodName, Source};

use crate::journal::Entry;

pub struct Harvest {
    pub sources: Vec<Source>,
    pub methods: usize,
    /// Stubs, dynamic methods, and methods that need an assembly that is in no file.
    pub left_out: usize,
}

/// The methods of both JITs, so that a collection does not depend on what Tatsu declines.
pub fn harvest(journal: &[Entry]) -> Harvest {
    let mut by_file: BTreeMap<&Path, BTreeSet<&MethodName>> = BTreeMap::new();
    let mut folders = BTreeSet::new();
    for definition in journal.iter().filter_map(|entry| entry.definition.as_ref()) {
        by_file.entry(&definition.file).or_default().insert(&definition.method);
        folders.extend(
            definition
                .argument_files
                .iter()
                .chain([&definition.file])
                .filter_map(|file| file.parent()),
        );
    }
    // A library's method may be instantiated over the types of any other assembly.
    let source = |(file, methods): (&&Path, &BTreeSet<&MethodName>)| {
        let folders =
            file.parent().into_iter().chain(folders.iter().copied()).map(Path::to_owned).collect();
        Source::new(file.to_path_buf(), folders)
            .with_methods(methods.iter().copied().cloned().collect())
    };
    Harvest {
        sources: by_file.iter().map(source).collect(),
        methods: by_file.values().map(BTreeSet::len).sum(),
        left_out: journal.iter().filter(|entry| entry.definition.is_none()).count(),
    }
}
