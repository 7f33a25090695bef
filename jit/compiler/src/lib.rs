//! Compiles CIL to machine code for five targets.
