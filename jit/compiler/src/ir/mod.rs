//! The SSA intermediate representation.
//!
//! A [`Function`] keeps instructions, blocks and edges in dense arenas. An instruction has at
//! most one result and is named by it, so a [`Value`] is both. Blocks take parameters in place
//! of phis. Constants belong to no block: they dominate everything, and lowering makes them
//! where they are used.
//!
//! Structs are never values. They live in frame [`Slot`]s or other memory, and instructions
//! pass their addresses.
//!
//! # Typing
//!
//! Where a `ByRef` is expected (an address, or an argument, stored value or result of that
//! type), any pointer-sized value will do: a `ByRef`, a `Ref` or a native integer. Every other
//! change of type is an instruction.
//!
//! # Handlers
//!
//! The flow graph has no edges for exceptions. The entry of each funclet is a root of the graph,
//! and so is each block where a catch resumes. No value but a constant is live into a root;
//! what crosses lives in a slot.

mod builder;
mod builtin;
mod cfg;
mod display;
mod dominators;
mod edit;
pub(crate) mod evaluate;
mod fold;
mod function;
mod handlers;
mod loops;
mod op;
mod types;
mod verify;
mod watched;

pub use builder::Builder;
pub use builtin::Builtin;
pub use cfg::Cfg;
pub use dominators::Dominators;
pub use fold::Test;
pub use function::{
    Block, BlockData, Call, CallData, Callee, Edge, EdgeData, Function, Inst, LayoutId, ParamHome,
    Slot, SlotData, SlotRole, Value, ValueList,
};
pub use handlers::{Clause, ClauseData, Funclet, HandlerKind, Region};
pub use loops::{Loop, Loops};
pub use op::{Access, AccessFlags, AtomicOp, Condition, Effects, Fault, Op, Sign};
pub use types::{Field, Layout, Scalar, Signature, Type, ValueType};
pub use verify::Verifier;
