//! What became of each method that the runtime asked for.
//!
//! The JIT appends a line for each at once, so the journal survives a crash.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tatsu_diff_worker::MethodName;

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// Only if it was asked for, and the method is in a file.
    pub definition: Option<Definition>,
    /// Why RyuJIT compiled it.
    pub refusal: Option<Refusal>,
    pub il_bytes: u32,
    pub code_bytes: u32,
    /// Processor time in Tatsu, with that of the runtime's answers.
    pub nanoseconds: u64,
    pub ryujit_nanoseconds: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Refusal {
    Unsupported(String),
    /// A panic, or the finding of a checker.
    Fault(String),
}

/// A method in a file, with its instantiation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    pub file: PathBuf,
    pub method: MethodName,
    /// Those that define its type arguments.
    pub argument_files: BTreeSet<PathBuf>,
}

pub(crate) struct Journal(File);

impl Journal {
    pub fn open(path: &Path) -> io::Result<Journal> {
        File::options().append(true).open(path).map(Journal)
    }

    pub fn write(&self, entry: &Entry) {
        if let Ok(mut line) = serde_json::to_vec(entry) {
            line.push(b'\n');
            // A full disk must not stop the application.
            _ = (&self.0).write_all(&line);
        }
    }

    /// Leaves out a line that a crash cut short.
    pub fn read(path: &Path) -> io::Result<Vec<Entry>> {
        let text = std::fs::read(path)?;
        Ok(text
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect())
    }
}
