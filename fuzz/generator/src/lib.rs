//! Generates valid, deterministic CIL programs.
