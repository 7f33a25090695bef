//! What a diff and its workers say to each other.
//!
//! A worker's standard input is a socket, and carries both directions, so that a `println!` in the
//! compiler disturbs nothing. The worker starts with the line `tatsu-diff-worker VERSION` and a
//! [`Greeting`], and then answers each [`Request`] with an [`Answer`]. A message is its length in
//! four bytes and then `postcard`.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Source;

/// The argument that makes `tatsu` a worker.
pub const COMMAND: &str = "diff-worker";

pub const NAME: &str = "tatsu-diff-worker";

/// Raise it whenever a message changes, [`Source`] and [`Code`](crate::Code) included. Revisions
/// on either side of such a change cannot be compared.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greeting {
    /// How the worker was built. Instruction counts are comparable only if this is the same.
    pub build: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Checks the options of a configuration. Gives `()`.
    Validate(Configuration),
    /// Chooses the assembly for what follows. Gives `()`.
    Open(Source),
    /// Compiles some `MethodDef`s. Gives a [`Summary`] for each instantiation, in order.
    Compile(Configuration, Vec<u32>),
    /// Gives the [`Code`](crate::Code) of each of these methods, which have compiled before.
    Describe(Configuration, Vec<MethodKey>),
    /// Compiles some `MethodDef`s to load what they need, and again inside the counted function.
    /// Gives the number of methods as a `u64`.
    Count(Configuration, Vec<u32>),
}

/// `Err` says why the request makes no sense to this worker.
pub type Answer<T> = Result<T, String>;

/// In words, since the worker's revision may know other targets and options than the asker's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Configuration {
    pub target: String,
    pub optimises: bool,
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MethodKey {
    pub token: u32,
    /// A hash of the instantiation's name, or 0 for the definition itself.
    pub instance: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub key: MethodKey,
    pub outcome: Result<Figures, Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// Of the bytes, the relocations by the names of their symbols, and the EH regions.
    pub digest: u64,
    pub bytes: u32,
    pub frame_bytes: u32,
    pub spills: u32,
}

/// Why a method did not compile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub method: String,
    pub cause: String,
}

pub fn send(mut to: impl Write, message: &impl Serialize) -> io::Result<()> {
    let invalid = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(invalid)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

/// Fails with `UnexpectedEof` once the other end has gone.
pub fn receive<T: DeserializeOwned>(mut from: impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    from.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}
