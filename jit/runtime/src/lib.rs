//! Answers the compiler and supports the code that it emits.
