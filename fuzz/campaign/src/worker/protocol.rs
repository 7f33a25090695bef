//! What a campaign and its worker say to each other: a line of JSON each way for each run.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Configuration;
use crate::verdict::{Doubt, Fault};

/// A worker's first line. The number changes with the protocol.
pub const GREETING: &str = "tatsu campaign worker 1\n";

/// The exit codes of a worker that stops itself in the middle of a run.
pub const OUT_OF_TIME: i32 = 124;
pub const OUT_OF_MEMORY: i32 = 125;

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// Absent if the program is that of the last request. Its image follows the line.
    pub program: Option<Upload>,
    pub configuration: Configuration,
    pub bounds: Bounds,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Upload {
    pub size: usize,
    pub name: String,
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bounds {
    /// IL instructions for the interpreter, and machine instructions otherwise.
    pub steps: u64,
    /// For the interpreter.
    pub call_depth: Option<usize>,
    pub cpu_time: Duration,
    /// How much of each stream is worth sending back.
    pub output_bytes: usize,
}

/// An error means that the worker cannot provide the engine.
pub type Reply = Result<Run, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    #[serde(default)]
    pub errors: String,
    #[serde(default)]
    pub measures: Measures,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With an exit code or an unhandled exception.
    Finished(String),
    StackOverflow,
    OutOfMemory,
    OutOfBudget,
    Doubt(Doubt),
    Fault(Fault),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Ending::Finished(how) => how,
            Ending::StackOverflow => "the stack overflowed",
            Ending::OutOfMemory => "the heap limit was reached",
            Ending::OutOfBudget => "the step budget ran out",
            Ending::Doubt(doubt) => &doubt.detail,
            Ending::Fault(fault) => fault.headline(),
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Measures {
    /// The worker's, since it started.
    pub peak_memory: u64,

    // From the interpreter.
    pub steps: u64,
    pub observed_pointer_width: bool,
    pub saturated_conversion: bool,
    pub rounded_conversion: bool,
    pub oversized_shift: bool,
    pub il_bytes: u64,
    pub instructions: u64,
    pub executed_instructions: u64,

    // From the JIT.
    pub code_bytes: u64,
    /// In the order of `Transformation::ALL`.
    pub transformations: Vec<u64>,
}
