//! Loads types and methods and lays them out.
