//! The compiler's one door to the world.

/// Something whose address the host fills in when it links the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);
