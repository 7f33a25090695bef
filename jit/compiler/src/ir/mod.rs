//! The SSA intermediate representation.

mod types;

pub use types::{Field, Layout, Scalar, Signature, Type, ValueType};
