//! Joins the folders of shards, or of separate campaigns.

use std::path::{Path, PathBuf};

use crate::ledger::{Ledger, finding_folder};
use crate::{Finding, Result, Summary};

/// Adds the campaigns in `folders` to whatever `out` holds. Of two cases for one fault, the
/// smaller is kept. Merging a folder again changes nothing.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<Summary> {
    let ledgers = folders.iter().map(|folder| Ledger::read(folder)).collect::<Result<Vec<_>>>()?;
    let mut merged = Ledger::read_or_start(out)?;
    for (folder, ledger) in folders.iter().zip(ledgers) {
        for (name, part) in ledger.parts {
            for id in part.groups.keys() {
                let (from, to) = (finding_folder(folder, id), finding_folder(out, id));
                if !Finding::is_in(&to) || rank(&from)? < rank(&to)? {
                    Finding::copy(&from, &to)?;
                }
            }
            // A part that has been resumed replaces its earlier state.
            if merged.parts.get(&name).is_none_or(|it| it.tally.programs < part.tally.programs) {
                merged.parts.insert(name, part);
            }
        }
    }
    merged.write(out)?;
    Summary::new(out, merged.parts.values())
}

fn rank(folder: &Path) -> Result<(u64, String)> {
    let finding = Finding::read(folder)?;
    Ok((finding.instructions(), finding.program))
}
