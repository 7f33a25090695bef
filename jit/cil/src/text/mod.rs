//! CIL text in the syntax of ilasm (ECMA-335 partition II and VI.C).

mod keywords;
mod parse;
mod print;

pub use parse::{parse, parse_file};
pub use print::print;
