//! Tests of the engines, and of whole programs on them.

mod c_calls;
mod engines;
mod outcomes;
mod programs;
