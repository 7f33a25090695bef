//! Generates CIL programs that are valid, terminate, and have one result on every target.
//!
//! Bytes become choices, choices become a typed [`Program`], and [`Program::lower`] makes that
//! an assembly. `docs/generator.md` describes the programs.
//!
//! ```
//! let program = tatsu_generator::from_seed(7, &tatsu_generator::Settings::default());
//! let image = program.lower("Example")?.assembly.to_bytes()?;
//! # Ok::<(), tatsu_cil::Error>(())
//! ```

mod choices;
mod features;
mod generate;
mod lower;
pub mod program;
mod settings;

pub use features::{Feature, Features, UnknownFeature};
pub use lower::Lowered;
pub use program::Program;
pub use settings::{BadWeight, Settings, Weights};

use choices::Choices;

/// Ample for the choices behind one node of the tree, and for a program's declarations.
const BYTES_PER_NODE: usize = 16;
const BYTES_FOR_DECLARATIONS: usize = 4096;

/// The program of a seed. It depends on nothing but the seed, the settings and this crate.
pub fn from_seed(seed: u64, settings: &Settings) -> Program {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes = vec![0; BYTES_FOR_DECLARATIONS];
    random.fill(&mut bytes);
    let nodes = generate::choose_size(&mut Choices::new(&bytes));
    bytes.resize(BYTES_FOR_DECLARATIONS + nodes as usize * BYTES_PER_NODE, 0);
    random.fill(&mut bytes[BYTES_FOR_DECLARATIONS..]);
    from_bytes(&bytes, settings)
}

/// The program that a fuzzer's input stands for. Any bytes will do, and fewer give less code.
pub fn from_bytes(bytes: &[u8], settings: &Settings) -> Program {
    generate::program(Choices::new(bytes), settings)
}

/// The name of a seed's assembly and files.
pub fn name_of_seed(seed: u64) -> String {
    format!("seed-{seed}")
}
