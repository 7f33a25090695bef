//! The built-in core library, which stands in for `System.Runtime` and its relatives.
//!
//! Most of it is C# (`csharp/`), which `regenerate` compiles to the CIL text that the build script
//! assembles into [`image`]. The rest is [`Native`] methods, written once over the [`Guest`] trait
//! that each engine implements. The crate also holds what the engines must agree on: the shape of
//! objects, the exceptions that they raise, and the [`Outcome`] of a run.

mod data;
mod decimal;
mod exception;
mod guest;
mod library;
mod native;
mod number;
mod outcome;
mod shape;
mod startup;
mod state;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use tatsu_cil::Module;
use tatsu_types::{Assembly, MethodId, ModuleId, Resolver, TypeSystem};

pub use data::DataBlock;
pub use exception::{Fault, Refusal};
pub use guest::{Guest, Stop, Stream};
pub use library::Library;
pub use native::Native;
pub use outcome::{Crash, Outcome};
pub use shape::{ArrayShape, MAX_ARRAY_LENGTH, object_size};
pub use startup::Startup;
pub use state::{Clock, State};

/// The assembly `System.Private.CoreLib`.
pub fn image() -> &'static [u8] {
    include_bytes!(concat!(env!("OUT_DIR"), "/CoreLib.dll"))
}

/// Resolves the framework's assemblies to this library, and any other from `folders`.
pub fn resolver(folders: Vec<PathBuf>) -> Arc<Resolver> {
    static CORE: LazyLock<Arc<Assembly>> = LazyLock::new(|| {
        let module = Module::from_static(image()).expect("the build script wrote a valid image");
        Assembly::new(module, "the built-in core library")
    });
    Resolver::built_in(CORE.clone(), folders)
}

/// Whether the core library declares the method.
pub fn is_in_library(types: &TypeSystem, method: MethodId) -> bool {
    types.method_token(method).is_some_and(|(module, _)| module == ModuleId::core())
}
