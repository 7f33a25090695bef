//! A campaign's folder, which `docs/campaigns.md` describes.
//!
//! A finding is written before the ledger names it, and every file is replaced in one step. So the
//! folder makes sense wherever a writer stops. Writers take turns, so shards can share a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::about;
use crate::finding::read_versioned;
use crate::ledger::Ledger;
use crate::{Finding, Result};

const LEDGER: &str = "campaign.json";
const LOCK: &str = ".lock";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Archive<'a>(pub &'a Path);

impl Archive<'_> {
    pub fn findings(self) -> PathBuf {
        self.0.join("findings")
    }

    pub fn finding(self, name: &str) -> PathBuf {
        self.findings().join(name)
    }

    /// Where a finding of the baseline is kept once it no longer fails.
    pub fn fixed(self, name: &str) -> PathBuf {
        self.0.join("fixed").join(name)
    }

    pub fn exists(self) -> bool {
        self.0.join(LEDGER).exists()
    }

    pub fn ledger(self) -> Result<Ledger> {
        let path = self.0.join(LEDGER);
        if !path.exists() {
            return Err(about(self.0)(format!(
                "not a campaign's folder, which would hold {LEDGER}"
            )));
        }
        let ledger: Ledger = read_versioned(&path)?;
        // The names become paths, and a folder may come from anywhere.
        let is_plain = |name: &String| {
            !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
        };
        match ledger.findings().into_iter().find(|name| !is_plain(name)) {
            Some(name) => Err(about(&path)(format!("{name:?} is not the name of a finding"))),
            None => Ok(ledger),
        }
    }

    pub fn ledger_or_new(self) -> Result<Ledger> {
        if self.exists() { self.ledger() } else { Ok(Ledger::default()) }
    }

    /// Keeps other writers out until the result is dropped.
    pub fn lock(self) -> Result<File> {
        fs::create_dir_all(self.0).map_err(about(self.0))?;
        let file = File::create(self.0.join(LOCK)).map_err(about(self.0))?;
        file.lock().map_err(about(self.0))?;
        Ok(file)
    }

    /// Gives the ledger as it now is.
    pub fn update(self, change: impl FnOnce(&mut Ledger) -> Result<()>) -> Result<Ledger> {
        let _lock = self.lock()?;
        let mut ledger = self.ledger_or_new()?;
        change(&mut ledger)?;
        let text = serde_json::to_string_pretty(&ledger).map_err(about(self.0))?;
        self.write(LEDGER, &text)?;
        Ok(ledger)
    }

    pub fn write(self, name: &str, text: &str) -> Result<()> {
        let path = self.0.join(name);
        tatsu_report::write_atomically(&path, text).map_err(about(&path))
    }

    pub fn held(self, name: &str) -> Result<Option<Finding>> {
        let folder = self.finding(name);
        Finding::is_in(&folder).then(|| Finding::read(&folder)).transpose()
    }

    /// Removes a finding that another has taken the place of, unless the ledger still names it.
    pub fn discard(self, name: &str) -> Result<()> {
        let (_lock, folder) = (self.lock()?, self.finding(name));
        if folder.exists() && !self.ledger()?.findings().contains(name) {
            let bin = tempfile::tempdir_in(self.findings()).map_err(about(&folder))?;
            fs::rename(&folder, bin.path().join(name)).map_err(about(&folder))?;
        }
        Ok(())
    }
}
