//! Names the parts of the language, so that callers and programs can switch them off.

use std::fmt;
use std::str::FromStr;

macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident = $name:literal,)*) => {
        /// A part of the generated language. Every subset of the features gives valid programs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Feature {
            $($(#[$doc])* $feature,)*
        }

        impl Feature {
            pub const ALL: &[Feature] = &[$(Feature::$feature,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Feature::$feature => $name,)*
                }
            }
        }
    };
}

features! {
    SmallIntegers = "small-integers",
    Longs = "longs",
    NativeIntegers = "native-integers",
    Floats = "floats",
    Division = "division",
    Shifts = "shifts",
    /// Stores, arguments and results that narrow an `int32` without a `conv`.
    ImplicitTruncation = "implicit-truncation",
    /// Expressions and conditions that occur more than once in a method.
    Repetition = "repetition",
    /// Bit tricks, algebraic identities and special tests.
    Idioms = "idioms",
    Branches = "branches",
    Switches = "switches",
    Loops = "loops",
    /// Arbitrary jumps, which make irreducible loops.
    Gotos = "gotos",
    /// `break`, `continue` and early `return`.
    EarlyExits = "early-exits",
    /// Branches and whole statements that run with values on the evaluation stack.
    StackValues = "stack-values",
    /// Operands that modify what earlier operands read.
    NestedAssignments = "nested-assignments",
    StaticConstructors = "static-constructors",
    Structs = "structs",
    Byrefs = "byrefs",
    Calls = "calls",
    WideSignatures = "wide-signatures",
    Recursion = "recursion",
    /// Methods without `.locals init`.
    UninitialisedLocals = "uninitialised-locals",
    Printing = "printing",
    FloatPrinting = "float-printing",
    /// Floats that do not fit the integers that they become.
    SaturatingConversions = "saturating-conversions",
    /// Long integers that would round differently if they became floats in two steps.
    RoundingConversions = "rounding-conversions",
    Classes = "classes",
    VirtualCalls = "virtual-calls",
    Interfaces = "interfaces",
    DefaultMethods = "default-methods",
    StaticVirtuals = "static-virtuals",
    ConstrainedCalls = "constrained-calls",
    Generics = "generics",
    GenericVirtuals = "generic-virtuals",
    Variance = "variance",
    Casts = "casts",
    Boxing = "boxing",
    Enums = "enums",
    Nullables = "nullables",
    Arrays = "arrays",
    MultiArrays = "multi-arrays",
    CovariantStores = "covariant-stores",
    Strings = "strings",
    Delegates = "delegates",
    FunctionPointers = "function-pointers",
    CheckedArithmetic = "checked-arithmetic",
    Catches = "catches",
    Filters = "filters",
    /// `finally` and fault handlers.
    Finallies = "finallies",
    /// Null, bounds, division, overflow and cast exceptions.
    ImplicitExceptions = "implicit-exceptions",
    Pointers = "pointers",
    /// Byrefs that move along an array.
    ByrefArithmetic = "byref-arithmetic",
    Pinning = "pinning",
    Localloc = "localloc",
    /// `cpblk` and `initblk`.
    BlockOperations = "block-operations",
    ExplicitLayout = "explicit-layout",
    Packing = "packing",
    Volatile = "volatile",
    Unaligned = "unaligned",
    Interlocked = "interlocked",
    Synchronized = "synchronized",
    TailCalls = "tail-calls",
    Jumps = "jmp",
    TypedReferences = "typed-references",
    ThreadStatics = "thread-statics",
    /// Calls of `GC.Collect`.
    Collections = "collections",
    InliningAttributes = "inlining-attributes",
    /// Members of `System.Math` whose results are exact.
    Math = "math",
    /// The shapes that jump threading, range analysis and hoisting look for.
    Patterns = "patterns",
    /// Comparisons, indices and overflows at the edge of what guards and loop bounds establish.
    Ranges = "ranges",
    /// Objects and arrays that do not escape.
    LocalObjects = "local-objects",
    /// Spellings that no C# compiler uses, such as `ldobj int32` and `leave` for `br`.
    EccentricCil = "eccentric-cil",
    /// Copies between struct fields of a union that partly overlap.
    OverlappingCopies = "overlapping-copies",
    /// `initblk` over a small integer.
    SmallFills = "small-fills",
    /// Stores to one byte of a two-byte integer.
    PartialSmallStores = "partial-small-stores",
    /// `box` of a small type that narrows its `int32` operand.
    TruncatingBoxes = "truncating-boxes",
    /// An `int8` that becomes a `uint16` or `char` without a `conv`.
    SignDroppingStores = "sign-dropping-stores",
    /// Rotations whose result may be compared with zero as it is.
    BareRotations = "bare-rotations",
    /// Shifts by a variable count and by its complement, joined with `xor`.
    XorRotations = "xor-rotations",
    /// A `float32` that becomes an element of a multi-dimensional array of `float64` without a `conv`.
    WideningMatrixStores = "widening-matrix-stores",
    /// Stores to multi-dimensional arrays that may throw, of values that have effects.
    FaultingMatrixStores = "faulting-matrix-stores",
    /// Structs that are read through an address as arguments of a `tail.` call.
    AliasedTailArguments = "aliased-tail-arguments",
    /// `tail.` calls of static virtual methods.
    ConstrainedTailCalls = "constrained-tail-calls",
    /// Thread statics whose first use runs a static constructor.
    ConstructedThreadStatics = "constructed-thread-statics",
    /// Generic virtual calls on null.
    NullGenericVirtuals = "null-generic-virtuals",
}

#[derive(Debug, thiserror::Error)]
#[error("unknown feature '{0}'; the features are all, default, basic, dotnet-faults, {all}", all = Features::ALL)]
pub struct UnknownFeature(String);

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Feature {
    type Err = UnknownFeature;

    fn from_str(name: &str) -> Result<Self, UnknownFeature> {
        let found = Feature::ALL.iter().find(|feature| feature.name() == name);
        found.copied().ok_or_else(|| UnknownFeature(name.to_owned()))
    }
}

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u128);

impl Features {
    pub const NONE: Features = Features(0);
    pub const ALL: Features = Features((1 << Feature::ALL.len()) - 1);
    /// What needs no heap, handlers or generics: numbers, control flow, structs and calls.
    pub const BASIC: Features = Features((1 << Feature::Classes as u32) - 1);

    /// Shapes that the JIT of .NET 10 is known to compile wrongly.
    pub const DOTNET_FAULTS: Features =
        Features(Self::ALL.0 & !((1 << Feature::OverlappingCopies as u32) - 1));

    /// What programs use unless they are told otherwise, so that they also run right on .NET 10.
    pub const DEFAULT: Features = Features::ALL.difference(Features::DOTNET_FAULTS);

    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    #[must_use]
    pub fn with(self, feature: Feature) -> Features {
        Features(self.0 | 1 << feature as u32)
    }

    #[must_use]
    pub fn union(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    #[must_use]
    pub const fn difference(self, other: Features) -> Features {
        Features(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.contains(feature))
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Features {
        features.into_iter().fold(Features::NONE, Features::with)
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Feature::name).collect::<Vec<_>>().join(", "))
    }
}

/// Reads a list such as `basic,arrays` or `all,-floats`, from left to right. A list that starts
/// by taking something away starts from the default.
impl FromStr for Features {
    type Err = UnknownFeature;

    fn from_str(list: &str) -> Result<Self, UnknownFeature> {
        let start = if list.starts_with('-') { Features::DEFAULT } else { Features::NONE };
        list.split(',').map(str::trim).try_fold(start, |set, item| {
            let named = match item.strip_prefix('-').unwrap_or(item) {
                "all" => Features::ALL,
                "basic" => Features::BASIC,
                "default" => Features::DEFAULT,
                "dotnet-faults" => Features::DOTNET_FAULTS,
                name => Features::NONE.with(name.parse()?),
            };
            Ok(if item.starts_with('-') { set.difference(named) } else { set.union(named) })
        })
    }
}
