//! Joins the folders of shards, or of separate campaigns.

use std::path::{Path, PathBuf};

use crate::archive::Archive;
use crate::ledger::{Ledger, groups};
use crate::{Finding, Result, Summary};

/// Adds the campaigns in `folders` to whatever `out` holds. Of two cases for one fault, the
/// smaller is kept. Merging a folder again changes nothing.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<Summary> {
    let ledgers = folders.iter().map(|folder| Archive(folder).ledger());
    let ledgers = ledgers.collect::<Result<Vec<_>>>()?;
    let merged = Archive(out).update(|merged| {
        let mut sources = folders.iter().zip(ledgers);
        sources.try_for_each(|(folder, it)| absorb(merged, it, Archive(folder), Archive(out)))
    })?;
    Summary::new(out, &Vec::from_iter(merged.parts.values()))
}

fn absorb(merged: &mut Ledger, ledger: Ledger, from: Archive, to: Archive) -> Result<()> {
    for (name, part) in ledger.parts {
        // A part that has been resumed replaces its earlier state.
        if merged.parts.get(&name).is_some_and(|known| known.progress() >= part.progress()) {
            continue;
        }
        for name in groups([&part]).into_keys() {
            let offered = Finding::read(&from.finding(&name))?;
            if to.held(&name)?.is_none_or(|held| offered.rank() < held.rank()) {
                Finding::copy(&from.finding(&name), &to.finding(&name))?;
            }
        }
        merged.parts.insert(name, part);
    }
    Ok(())
}
