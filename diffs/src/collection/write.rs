//! Gathers assemblies into a collection. The same assemblies always give the same bytes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use tatsu_diff_worker::{Input, Opener, Source};
use tatsu_types::{Assembly, Resolver};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Entry, FORMAT, MANIFEST, Manifest, entry_of};
use crate::error::{Result, about};
use crate::inputs::{Digests, References};

/// The default level takes twice as long to save a further 3%.
const COMPRESSION_LEVEL: i64 = 3;

#[derive(Debug, Serialize)]
pub struct Collected {
    /// Assemblies to compile.
    pub inputs: usize,
    /// With those that they refer to.
    pub assemblies: usize,
    /// Of the collection.
    pub bytes: u64,
    /// Names of assemblies that an input refers to, and that were not found.
    pub missing: BTreeSet<String>,
}

/// Replaces `path` only once the collection is complete. Sources with the same assembly and the
/// same references become one input.
pub fn write(path: &Path, sources: &[Source]) -> Result<Collected> {
    let (mut opener, mut contents) = (Opener::default(), Contents::default());
    for source in sources {
        contents.add(&opener.open(source.clone())?);
    }
    let Contents { entries, scopes, images, missing, .. } = contents;
    let manifest = Manifest { format: FORMAT, inputs: entries, scopes };
    tatsu_report::write_atomically_with(path, |out| write_zip(out, &manifest, &images))
        .map_err(about(path))?;
    let bytes = path.metadata().map_err(about(path))?.len();
    Ok(Collected { inputs: manifest.inputs.len(), assemblies: images.len(), bytes, missing })
}

#[derive(Default)]
struct Contents {
    entries: Vec<Entry>,
    scopes: Vec<BTreeMap<String, String>>,
    /// By digest.
    images: BTreeMap<String, Arc<Assembly>>,
    missing: BTreeSet<String>,
    digests: Digests,
    /// The opener keeps the resolvers alive.
    scope_of_resolver: HashMap<*const Resolver, usize>,
    entry_of_digest: HashMap<u128, usize>,
    uses_of_name: HashMap<String, u32>,
}

impl Contents {
    fn add(&mut self, input: &Input) {
        let references = References::of(input);
        let digest = self.digests.of_all(input, &references);
        if let Some(&known) = self.entry_of_digest.get(&digest) {
            let methods = &mut self.entries[known].methods;
            *methods = methods.take().zip(input.source.methods.clone()).map(|(first, second)| {
                BTreeSet::from_iter(first.into_iter().chain(second)).into_iter().collect()
            });
            return;
        }
        self.entry_of_digest.insert(digest, self.entries.len());
        let scope =
            *self.scope_of_resolver.entry(Arc::as_ptr(&input.resolver)).or_insert_with(|| {
                self.scopes.push(BTreeMap::new());
                self.scopes.len() - 1
            });
        for (name, assembly) in references.found {
            let image = self.store(&assembly);
            self.scopes[scope].insert(name, image);
        }
        self.missing.extend(references.missing);
        let (name, image) = (self.distinct_name(&input.source.name), self.store(&input.assembly));
        self.entries.push(Entry { name, image, scope, methods: input.source.methods.clone() });
    }

    fn store(&mut self, assembly: &Arc<Assembly>) -> String {
        let digest = format!("{:032x}", self.digests.of(assembly));
        self.images.entry(digest.clone()).or_insert_with(|| assembly.clone());
        digest
    }

    fn distinct_name(&mut self, wanted: &str) -> String {
        let uses = self.uses_of_name.entry(wanted.to_owned()).or_default();
        *uses += 1;
        match *uses {
            1 => wanted.to_owned(),
            number => self.distinct_name(&format!("{wanted}~{number}")),
        }
    }
}

fn write_zip(
    out: impl Write + Seek,
    manifest: &Manifest,
    images: &BTreeMap<String, Arc<Assembly>>,
) -> io::Result<()> {
    let mut zip = ZipWriter::new(out);
    let options = SimpleFileOptions::default().compression_level(Some(COMPRESSION_LEVEL));
    zip.start_file(MANIFEST, options)?;
    zip.write_all(&serde_json::to_vec(manifest)?)?;
    for (digest, assembly) in images {
        zip.start_file(entry_of(digest), options)?;
        zip.write_all(assembly.module().bytes())?;
    }
    zip.finish()?;
    Ok(())
}
