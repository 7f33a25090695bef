//! Keeps built workers and the results of bases between runs.
//!
//! Everything is named by a hash of what it depends on, so nothing goes stale. The entries that
//! were used least recently make room.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use tatsu_diff_worker::protocol::{self, Summary};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_128};

use super::Side;
use crate::error::{Result, about};

const KEPT_WORKERS: usize = 32;
const KEPT_BASES: usize = 8;

pub(crate) struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn new(root: &Path) -> Result<Cache> {
        Ok(Cache { root: std::path::absolute(root).map_err(about(root))? })
    }

    /// Where revisions are checked out and built.
    pub(super) fn workshop(&self) -> PathBuf {
        self.root.join("build")
    }

    /// Where the worker with that key is, or is to go.
    pub(super) fn worker(&self, key: &str) -> io::Result<PathBuf> {
        Ok(self.use_entry("workers", key, KEPT_WORKERS)?.join(protocol::NAME))
    }

    /// `None` if the cache cannot be written, which only costs time.
    pub fn results(&self, side: &Side) -> Option<Results> {
        let mut hasher = Xxh3Default::new();
        io::copy(&mut File::open(&side.executable).ok()?, &mut hasher).ok()?;
        hasher.update(side.options.join(" ").as_bytes());
        let key = format!("{:032x}", hasher.digest128());
        Some(Results { folder: self.use_entry("results", &key, KEPT_BASES).ok()? })
    }

    /// Makes the entry's folder the most recent of its kind, and removes all but `kept` of them.
    fn use_entry(&self, kind: &str, key: &str, kept: usize) -> io::Result<PathBuf> {
        let (entries, folder) = (self.root.join(kind), self.root.join(kind).join(key));
        fs::create_dir_all(&folder)?;
        File::open(&folder)?.set_modified(SystemTime::now())?;
        let dated = |entry: fs::DirEntry| {
            // The root is the user's choice, and may hold folders that are not ours.
            let is_key = |name: &str| name.len() >= 32 && name.bytes().all(is_in_keys);
            entry.file_name().to_str().filter(|name| is_key(name))?;
            Some((entry.metadata().ok()?.modified().ok()?, entry.path()))
        };
        let mut by_age: Vec<_> = entries.read_dir()?.flatten().filter_map(dated).collect();
        by_age.sort();
        for (_, old) in by_age.iter().rev().skip(kept) {
            // Another run may be removing it too.
            let _ = fs::remove_dir_all(old);
        }
        Ok(folder)
    }
}

fn is_in_keys(byte: u8) -> bool {
    byte.is_ascii_hexdigit() || byte == b'-'
}

/// The summaries that one JIT has given. A file that is absent or damaged is a miss.
pub(crate) struct Results {
    folder: PathBuf,
}

impl Results {
    pub fn get(&self, question: &impl Serialize) -> Option<Vec<Vec<Summary>>> {
        let file = fs::read(self.path(question)?).ok()?;
        let (bytes, checksum) = file.split_last_chunk()?;
        (xxh3_64(bytes).to_le_bytes() == *checksum).then(|| postcard::from_bytes(bytes).ok())?
    }

    pub fn put(&self, question: &impl Serialize, summaries: &[Vec<Summary>]) {
        if let (Some(path), Ok(mut bytes)) = (self.path(question), postcard::to_stdvec(summaries)) {
            bytes.extend(xxh3_64(&bytes).to_le_bytes());
            // A full disk costs the next run some time, and this one nothing.
            let _ = tatsu_report::write_atomically(&path, bytes);
        }
    }

    fn path(&self, question: &impl Serialize) -> Option<PathBuf> {
        let key = xxh3_128(&postcard::to_stdvec(question).ok()?);
        Some(self.folder.join(format!("{key:032x}")))
    }
}
