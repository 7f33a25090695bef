//! Runs programs written in CIL text.

mod arithmetic;
mod programs;
mod support;
mod verdicts;
