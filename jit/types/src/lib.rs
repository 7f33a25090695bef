//! The type loader that the interpreter, the runtime and the compiler's host share.
//!
//! A [`Resolver`] finds [`Assembly`]s, and a [`TypeSystem`] loads their types for one pointer
//! width, lazily, as interned [`TypeId`]s, [`MethodId`]s and [`FieldId`]s. Its queries are
//! grouped by subject:
//!
//! | Module | Answers |
//! | --- | --- |
//! | `tokens` | what a token means in a [`Scope`] |
//! | `types`, `definition` | what kind of type it is, and its [`Storage`] |
//! | `members`, `lookup`, `body` | signatures, flags, lookup by name, and IL |
//! | `generics` | instantiation, substitution and canonical forms |
//! | `layout` | sizes, offsets, references and statics |
//! | `hierarchy`, `cast` | bases, interfaces and casts |
//! | `vtable`, `dispatch` | which method a call runs |
//! | `names` | names as .NET prints them |

pub mod arena;
mod assembly;
mod body;
mod cast;
mod constraints;
mod definition;
mod dispatch;
mod error;
mod generics;
mod hierarchy;
mod ids;
mod layout;
pub mod limits;
mod lookup;
mod members;
mod names;
mod resolver;
mod storage;
mod synthetic;
mod system;
mod tokens;
mod types;
mod vtable;
mod well_known;

pub use assembly::Assembly;
pub use body::{Body, Local};
pub use constraints::GenericParameter;
pub use dispatch::Constrained;
pub use error::{LoadError, LoadErrorKind, MissingKind, Provider, Result};
pub use ids::{FieldId, Generics, MethodId, ModuleId, Scope, TypeId, TypeList};
pub use layout::{FieldHome, Layout, Primitive};
pub use members::{ArrayMethod, Signature};
pub use resolver::Resolver;
pub use storage::Storage;
pub use synthetic::{Stub, StubWriter};
pub use system::TypeSystem;
pub use tokens::Entity;
pub use types::TypeKind;
pub use vtable::Slot;
pub use well_known::WellKnown;
