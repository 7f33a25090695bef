//! Bounds that turn runaway metadata into an error. All lie far above the framework's needs.

/// How deeply generic arguments, array elements and pointer targets may nest in one type.
pub const MAX_TYPE_DEPTH: u32 = 128;

/// How many types one type may mention, counting repeats, which bounds the length of its name.
pub const MAX_TYPE_WEIGHT: u32 = 16_384;

/// How long a chain of base types, struct fields, enclosing types or forwarders may be. A
/// generic base counts twice.
pub const MAX_LOAD_DEPTH: u32 = 256;

/// How many types one type system may hold. A few generic structs can define billions.
pub const MAX_TYPES: u32 = 1 << 20;

/// How many interfaces one type may implement.
pub const MAX_INTERFACES: usize = 2_048;

/// The size of a struct, an object's fields or a type's statics. CoreCLR has the same limit.
pub const MAX_TYPE_SIZE: u32 = 1 << 27;

/// How many instance or static fields one type may declare. CoreCLR has the same limit.
pub const MAX_FIELDS: u32 = 65_535;

/// How many references one struct or object may hold.
pub const MAX_GC_SLOTS: usize = 1 << 18;

/// The rank of an array. CoreCLR has the same limit.
pub const MAX_ARRAY_RANK: u32 = 32;

/// How many pairs of types one cast may compare on account of variance.
pub const MAX_CAST_STEPS: u32 = 4_096;
