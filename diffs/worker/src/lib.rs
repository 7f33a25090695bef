//! One side of a diff: the compiler and the runtime behind a small [`protocol`].
//!
//! `--base REV` builds this crate at that revision, so it depends on as little as it can: the
//! disassemblers and the reports belong to the process that asks.
//!
//! A [`Source`] says where an assembly is, an [`Opener`] makes an [`Input`] of it, and a
//! [`Session`] lists and compiles its methods.

pub mod checkout;
mod code;
mod input;
mod instantiations;
pub mod panics;
pub mod protocol;
mod serve;
mod session;
mod source;

pub use code::Code;
pub use input::{Input, OpenError, Opener};
pub use serve::{COUNTED_FUNCTION, serve};
pub use session::{Plan, Session};
pub use source::{MethodName, Origin, Source, TypeName};

/// The [`checkout::digest`] of the checkout that this was built from.
pub const CHECKOUT_DIGEST: &str = env!("TATSU_CHECKOUT_DIGEST");
