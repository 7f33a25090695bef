//! Writes a small CIL program as C#, for a bug report.
//!
//! The aim is source that compiles back to nearly the same instructions, so expressions keep their
//! shape and branches stay as `goto`. Prefixes such as `tail.` and `volatile.` are dropped.
//!
//! | Module | Job |
//! | --- | --- |
//! | `names` | types and members, as C# spells them |
//! | `declarations` | classes, fields and signatures |
//! | `value`, `body` | the evaluation stack as expressions; branches and handlers |
//! | `numbers`, `memory`, `calls` | the instructions |

mod body;
mod calls;
mod declarations;
mod memory;
mod names;
mod numbers;
mod value;

use tatsu_cil::model::Assembly;

/// The major version of the first .NET SDK whose compiler takes the source, which is C# 11.
pub const OLDEST_SDK: u32 = 7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("C# cannot express {0}")]
pub struct Inexpressible(&'static str);

type Result<T> = std::result::Result<T, Inexpressible>;

const INVALID: Inexpressible = Inexpressible("invalid CIL");

/// The source of a whole program, which needs the compiler's `-unsafe`.
pub fn translate(assembly: &Assembly) -> Result<String> {
    declarations::program(names::Names { assembly })
}
