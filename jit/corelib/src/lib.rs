//! The built-in core library and its native methods.
