//! Tests of the engines, and of whole programs on them.

mod engines;
mod outcomes;
mod programs;
