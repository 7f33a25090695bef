//! CIL text in the syntax of ilasm (ECMA-335 partition II and VI.C).

mod keywords;
mod print;

pub use print::print;
