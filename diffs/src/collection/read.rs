//! Unpacks a collection into folders, from which assemblies are then opened like any others.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tatsu_diff_worker::{Origin, Source};
use zip::ZipArchive;

use super::{Entry, FORMAT, MANIFEST, MAX_ENTRY_SIZE, MAX_UNPACKED_SIZE, Manifest, entry_of};
use crate::error::{Error, Result, about};

/// A collection may have any name, so it is known by the first bytes of a zip.
pub(crate) fn is_collection(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK\x03\x04"
}

pub(crate) fn unpack(path: &Path, folder: &Path) -> Result<Vec<Source>> {
    let file = BufReader::new(File::open(path).map_err(about(path))?);
    let zip = ZipArchive::new(file).map_err(|cause| damaged(path, cause))?;
    let mut unpacker = Unpacker { path, folder, zip, unpacked_size: 0, images: HashMap::new() };
    let manifest = unpacker.manifest()?;
    let scope_folder = |index: usize| folder.join(format!("scope-{index}"));
    for (index, scope) in manifest.scopes.iter().enumerate() {
        let folder = scope_folder(index);
        fs::create_dir(&folder).map_err(about(&folder))?;
        for (name, digest) in scope {
            if name.contains('/') {
                return Err(damaged(path, format!("{name} is not the name of an assembly")));
            }
            let link = folder.join(format!("{name}.dll"));
            fs::hard_link(unpacker.image(digest)?, &link).map_err(about(&link))?;
        }
    }
    let source = |Entry { name, image, scope, methods }| {
        let names = manifest.scopes.get(scope);
        let names = names.ok_or_else(|| damaged(path, format!("{name} has no scope")))?;
        // The core library must be the very file that references find.
        let file = match names.iter().find(|&(_, digest)| *digest == image) {
            Some((name, _)) => scope_folder(scope).join(format!("{name}.dll")),
            None => unpacker.image(&image)?,
        };
        let origin = Origin::Collection(path.to_owned());
        Ok(Source { name, origin, file, folders: vec![scope_folder(scope)], methods })
    };
    manifest.inputs.into_iter().map(source).collect()
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(path.display(), format!("the collection is truncated or damaged ({cause})"))
}

struct Unpacker<'a> {
    path: &'a Path,
    folder: &'a Path,
    zip: ZipArchive<BufReader<File>>,
    unpacked_size: u64,
    /// Where each digest has been unpacked.
    images: HashMap<String, PathBuf>,
}

impl Unpacker<'_> {
    fn manifest(&mut self) -> Result<Manifest> {
        #[derive(Deserialize)]
        struct AnyFormat {
            format: u32,
        }
        let path = self.path;
        if self.zip.index_for_name(MANIFEST).is_none() {
            return Err(Error::new(path.display(), "a zip, but not a collection of Tatsu's"));
        }
        let text = self.read(MANIFEST)?;
        let invalid = |cause| damaged(path, format!("{MANIFEST}: {cause}"));
        let AnyFormat { format } = serde_json::from_slice(&text).map_err(invalid)?;
        if format != FORMAT {
            let advice = if format > FORMAT { "use a newer tatsu" } else { "collect it again" };
            let cause = format!("the collection has format {format}, not {FORMAT}; {advice}");
            return Err(Error::new(path.display(), cause));
        }
        serde_json::from_slice(&text).map_err(invalid)
    }

    fn image(&mut self, digest: &str) -> Result<PathBuf> {
        if let Some(known) = self.images.get(digest) {
            return Ok(known.clone());
        }
        let file = self.folder.join(format!("{}.dll", self.images.len()));
        fs::write(&file, self.read(&entry_of(digest))?).map_err(about(&file))?;
        self.images.insert(digest.to_owned(), file.clone());
        Ok(file)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let path = self.path;
        let failed = |cause: io::Error| damaged(path, format!("{name}: {cause}"));
        let entry = self.zip.by_name(name).map_err(|cause| failed(cause.into()))?;
        let size = entry.size();
        self.unpacked_size = self.unpacked_size.saturating_add(size);
        if size > MAX_ENTRY_SIZE || self.unpacked_size > MAX_UNPACKED_SIZE {
            let (each, all) = (MAX_ENTRY_SIZE >> 30, MAX_UNPACKED_SIZE >> 30);
            let cause = format!("past the limits of {each} GiB a file and {all} GiB in all");
            return Err(Error::new(path.display(), cause));
        }
        // The checksum is checked at the end of the entry, which the one further byte reaches.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(failed)?;
        if bytes.len() as u64 != size {
            return Err(failed(io::Error::other("not of its stated size")));
        }
        Ok(bytes)
    }
}
