//! Reads, writes, prints and parses CIL assemblies.
