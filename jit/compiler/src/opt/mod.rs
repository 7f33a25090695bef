//! The optimisations. Each is a struct that holds its reusable buffers, with a `run` method.
//!
//! A pass is given a [`Cfg`](crate::ir::Cfg) that is up to date, and leaves it so. It leaves no
//! aliases behind.

mod dead_code;
mod frontiers;
mod lists;
mod promote;
mod simplify;

pub use dead_code::DeadCode;
pub use promote::Promote;
pub use simplify::Simplify;
