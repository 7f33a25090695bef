//! What the three assemblers share: operand sizes, and tables of opcodes.

/// The format of a floating-point operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    pub const fn is_double(self) -> bool {
        matches!(self, Precision::Double)
    }
}

/// Declares instructions that differ in one field of their encoding. A variant's name is its
/// mnemonic and its value is the field. The tests walk `ALL`, so they check a new row unasked.
macro_rules! opcodes {
    ($(#[$meta:meta])* $name:ident { $($(#[$row_meta:meta])* $row:ident = $bits:expr),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum $name {
            $($(#[$row_meta])* $row = $bits),+
        }

        #[cfg(test)]
        impl $name {
            pub const ALL: &[$name] = &[$($name::$row),+];
        }

        #[cfg(test)]
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&format!("{self:?}").to_lowercase())
            }
        }
    };
}

pub(super) use opcodes;
