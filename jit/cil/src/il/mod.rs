//! Instructions and method bodies: decoding, encoding and stack depth.

mod body;
mod decode;
mod encode;
mod op;
mod opcode;
mod raw;
mod stack;
mod table;

pub(crate) use body::format;
pub use body::{ClauseKind, ExceptionClause, MethodBody};
pub use decode::{DecodeError, Instruction, decode, instructions};
pub use encode::{Code, EncodeError, Encoder, Label};
pub use op::{BinaryOp, Condition, Op, Overflow, Prefix, Primitive, SwitchTargets};
pub use opcode::{Flow, Opcode, OperandKind};
pub(crate) use raw::{RawInstruction, copy_with_tokens, raw_instructions};
pub use stack::{CallShape, max_stack};
