//! The compiler's tables, in the encodings that CoreCLR reads on x64.

mod bits;
mod clauses;
mod gc;
#[cfg(test)]
mod tests;
mod unwind;

pub use clauses::clauses;
pub use gc::gc_info;
pub use unwind::unwind_info;
