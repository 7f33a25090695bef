//! Runs machine code, under Unicorn or natively.
