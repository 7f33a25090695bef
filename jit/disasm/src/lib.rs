//! Prints compiled methods as annotated assembly.
