//! Measures Tatsu beside RyuJIT, in one run, and compares each ratio with its target.
//!
//! Both sides run as child processes and are charged their CPU time, which other work on the
//! machine disturbs less than it does the clock. The best of several runs counts.

mod campaign;
mod compile;
mod dotnet;
mod kernels;
mod process;
mod scaling;

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use dotnet::Dotnet;

pub struct Bench {
    /// The `tatsu` executable to measure.
    pub tatsu: PathBuf,
    /// The `dotnet` of a .NET 10 SDK. Only [`Part::Scaling`] does without.
    pub dotnet: PathBuf,
    pub parts: Vec<Part>,
    /// Names of framework assemblies, for [`Part::Compile`].
    pub assemblies: Vec<String>,
    /// A folder of C# programs, for [`Part::Kernels`].
    pub kernels: PathBuf,
    pub runs: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Compile time and code size.
    Compile,
    /// Run time.
    Kernels,
    /// Time and memory for a method ten times larger.
    Scaling,
    /// Throughput of `tatsu fuzz`.
    Campaign,
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("{subject}: {cause}")]
    Io { subject: String, cause: std::io::Error },
    #[error("{0}")]
    Failed(String),
}

type Result<T> = std::result::Result<T, BenchError>;

/// Names what an I/O error is about.
fn about(subject: &std::path::Path) -> impl FnOnce(std::io::Error) -> BenchError {
    move |cause| BenchError::Io { subject: subject.display().to_string(), cause }
}

/// One comparison, in which less is better.
#[derive(Clone, Debug, Serialize)]
pub struct Ratio {
    pub name: String,
    pub unit: &'static str,
    pub measured: f64,
    /// RyuJIT's figure, or Tatsu's own for x64 or for the smaller method.
    pub reference: f64,
    pub ratio: f64,
    /// The largest ratio that meets the target, if there is one.
    pub target: Option<f64>,
}

impl Ratio {
    pub const HEADING: &str = "measure                                              Tatsu  reference  unit         ratio  target";

    fn new(
        name: String,
        unit: &'static str,
        [measured, reference]: [f64; 2],
        target: Option<f64>,
    ) -> Ratio {
        Ratio { name, unit, measured, reference, ratio: measured / reference, target }
    }

    pub fn is_missed(&self) -> bool {
        self.target.is_some_and(|target| self.ratio > target || self.ratio.is_nan())
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ratio { name, unit, measured, reference, ratio, target } = self;
        write!(f, "{name:<48}{measured:>10.2}{reference:>11.2}  {unit:<11}{ratio:>7.2}")?;
        match target {
            Some(target) => {
                write!(f, "{target:>8.2}  {}", if self.is_missed() { "MISSED" } else { "met" })
            }
            None => Ok(()),
        }
    }
}

impl Bench {
    /// Hands each ratio to `report` as soon as it is known.
    pub fn run(&self, report: &mut dyn FnMut(Ratio)) -> Result<()> {
        let scratch = tempfile::tempdir().map_err(about(&std::env::temp_dir()))?;
        let scratch = scratch.path();
        let dotnet = || Dotnet::find(&self.dotnet);
        if self.parts.contains(&Part::Compile) {
            compile::measure(self, &dotnet()?, scratch, report)?;
        }
        if self.parts.contains(&Part::Kernels) {
            kernels::measure(self, &dotnet()?, scratch, report)?;
        }
        if self.parts.contains(&Part::Scaling) {
            scaling::measure(self, scratch, report)?;
        }
        if self.parts.contains(&Part::Campaign) {
            campaign::measure(self, &dotnet()?, scratch, report)?;
        }
        Ok(())
    }
}
