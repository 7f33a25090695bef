//! Checks programs across the configuration matrix.
