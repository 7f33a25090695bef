//! A campaign's folder: `campaign.json`, and a folder for each finding.
//!
//! The ledger holds one part for each shard or separate run, under a name that depends only on
//! what the part checks. So a rerun resumes its part, and a merge counts each part once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::about;
use crate::finding::{FORMAT, read_versioned};
use crate::schedule::Schedule;
use crate::tally::{MAX_LISTED, Tally};

const RECORD: &str = "campaign.json";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Ledger {
    format: u32,
    pub parts: BTreeMap<String, Part>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    /// A hash of all that decides the verdicts, but for the seed.
    pub plan: u64,
    pub seed: Option<u64>,
    pub configurations: Vec<String>,
    pub schedule: Schedule,
    pub tally: Tally,
    /// By the name of the finding's folder.
    pub groups: BTreeMap<String, Group>,
}

/// The programs that showed one fault.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Group {
    pub count: u64,
    /// The first few.
    pub programs: BTreeSet<String>,
    /// The names that this fault had before reduction.
    pub aliases: BTreeSet<String>,
}

impl Group {
    pub fn of(program: &str) -> Group {
        Group { count: 1, programs: [program.to_owned()].into(), ..Group::default() }
    }

    pub fn absorb(&mut self, other: &Group) {
        self.count += other.count;
        let room = MAX_LISTED.saturating_sub(self.programs.len());
        self.programs.extend(other.programs.iter().take(room).cloned());
        self.aliases.extend(other.aliases.iter().cloned());
    }
}

impl Ledger {
    pub fn read(folder: &Path) -> Result<Ledger> {
        match folder.join(RECORD) {
            path if path.exists() => read_versioned(&path),
            _ => Err(about(folder)(format!("not a campaign's folder, which would hold {RECORD}"))),
        }
    }

    pub fn read_or_start(folder: &Path) -> Result<Ledger> {
        match folder.join(RECORD).exists() {
            true => Ledger::read(folder),
            false => Ok(Ledger { format: FORMAT, parts: BTreeMap::new() }),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self).map_err(about(folder))?;
        write_atomically(&folder.join(RECORD), &text)
    }
}

pub(crate) fn finding_folder(campaign: &Path, id: &str) -> PathBuf {
    campaign.join("findings").join(id)
}

/// Leaves the old file as it was if the disk is full or the process is killed.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).map_err(about(folder))?;
    let create = |draft: &Path| std::fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create).map_err(about(folder))?;
    draft.as_file_mut().write_all(text.as_bytes()).map_err(about(path))?;
    draft.persist(path).map(drop).map_err(about(path))
}
