//! Runs programs written in CIL text.

mod arithmetic;
mod mutation;
mod programs;
mod support;
mod verdicts;
