//! Every weighted choice, with the feature that each alternative needs.
//!
//! An alternative that does not fit where it is drawn is drawn again, so rare contexts make
//! their alternatives rarer than these weights say.

use crate::Feature;

pub struct Entry<T> {
    pub alternative: T,
    pub weight: u16,
    pub feature: Option<Feature>,
}

pub trait Weighted: Copy + 'static {
    const TABLE: &[Entry<Self>];
}

macro_rules! tables {
    (@feature) => { None };
    (@feature $feature:ident) => { Some(Feature::$feature) };
    ($($(#[$doc:meta])* $table:ident {
        $($(#[$note:meta])* $name:ident = $weight:literal $(if $feature:ident)?,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($(#[$note])* $name,)*
        }

        impl Weighted for $table {
            const TABLE: &[Entry<Self>] = &[$(Entry {
                alternative: $table::$name,
                weight: $weight,
                feature: tables!(@feature $($feature)?),
            },)*];
        }
    )*};
}

tables! {
    ScalarFamily {
        Int = 30,
        Small = 30 if SmallIntegers,
        Long = 20 if Longs,
        Float = 20 if Floats,
        Native = 7 if NativeIntegers,
    }

    TypeForm {
        Scalar = 56,
        Struct = 20 if Structs,
        Class = 9 if Classes,
        Interface = 3 if Interfaces,
        Array = 8 if Arrays,
        MultiArray = 2 if MultiArrays,
        String = 2 if Strings,
        Object = 3 if Boxing,
        Nullable = 2 if Nullables,
        Instantiation = 5 if Generics,
        /// A generic parameter in scope, or a type made from it.
        Open = 35 if Generics,
    }

    StructShape {
        Mixed = 25,
        /// Passed in float registers by the Arm conventions, unless it is too long.
        Floats = 18 if Floats,
        /// One integer type throughout, which gives the odd sizes.
        Dense = 22,
        Nested = 14,
        /// Fields at both ends of any size, with holes between.
        Sparse = 12 if ExplicitLayout,
        Union = 9 if ExplicitLayout,
        Packed = 8 if Packing,
        WithReferences = 16 if Classes,
    }

    ConstantForm {
        Tiny = 30,
        Byte = 15,
        Boundary = 25,
        PowerOfTwo = 12,
        /// A run of ones, or a repeated byte: the patterns that Arm can encode.
        Mask = 9,
        Random = 9,
    }

    NumberForm {
        Variable = 70,
        Constant = 6,
        Arithmetic = 70,
        Unary = 10,
        Conversion = 22,
        Division = 12 if Division,
        Shift = 16 if Shifts,
        Idiom = 26 if Idioms,
        Enum = 2 if Enums,
        Comparison = 8,
        Select = 7 if StackValues,
        Sequence = 4 if StackValues,
        Assignment = 6 if NestedAssignments,
        /// `x + (x = y)`, where the second operand changes what the first read.
        Interference = 5 if NestedAssignments,
        Repeated = 20 if Repetition,
        Call = 14 if Calls,
        FieldOfValue = 3 if Structs,
        Checked = 7 if CheckedArithmetic,
        Fault = 14 if ImplicitExceptions,
        TypeTest = 5 if Casts,
        Unboxed = 3 if Boxing,
        Length = 3 if Arrays,
        StringQuery = 2 if Strings,
        NullableQuery = 2 if Nullables,
        Reinterpreted = 3 if Pointers,
        Atomic = 2 if Interlocked,
        Math = 3 if Math,
    }

    /// Shapes that have their own instruction somewhere, or that an algebraic rule rewrites.
    IntegerIdiom {
        ScaledIndex = 4,
        Rotation = 5 if Shifts,
        BitField = 4 if Shifts,
        ShiftPair = 5 if Shifts,
        MultiplyAdd = 4,
        ShiftedOperand = 4 if Shifts,
        LowestBit = 3,
        SingleBit = 5 if Shifts,
        Magnitude = 2 if StackValues,
        Selection = 5 if StackValues,
        Negation = 6,
        ConstantChain = 7,
        Factoring = 3,
        CastChain = 6,
    }

    ConditionIdiom {
        /// A result is compared with zero, so the flags of its last operation may serve.
        Flags = 8,
        Membership = 2 if Branches,
        Interval = 3 if Branches,
        Mask = 3,
        Offset = 3,
        /// A bound at the edge of the operand's type.
        Extreme = 4,
        /// Comparisons that are combined without branches.
        Bitwise = 3,
    }

    ValueForm {
        Variable = 50,
        Fresh = 18,
        Default = 5,
        Call = 22 if Calls,
        Select = 6 if StackValues,
        Sequence = 2 if StackValues,
        Assignment = 3 if NestedAssignments,
        Cast = 6 if Casts,
        Unboxed = 3 if Boxing,
    }

    AddressForm {
        Place = 70,
        Call = 10 if Calls,
        Select = 8 if StackValues,
        TypedReference = 5 if TypedReferences,
        Box = 3 if Boxing,
    }

    ConditionForm {
        Compare = 40,
        Fair = 20,
        Bits = 10,
        Idiom = 24 if Idioms,
        Repeated = 20 if Repetition,
        ShortCircuit = 10 if Branches,
        Reference = 5 if Classes,
    }

    StatementForm {
        Assign = 60,
        Update = 36,
        Declare = 22,
        Checksum = 14,
        Call = 34 if Calls,
        If = 26 if Branches,
        Switch = 9 if Switches,
        CountedLoop = 20 if Loops,
        ArrayLoop = 9 if Arrays,
        GotoWeb = 8 if Gotos,
        FlagTest = 5 if Patterns,
        GuardedElement = 4 if Patterns,
        GuardedObject = 3 if Patterns,
        LoopNest = 3 if Patterns,
        RangeFacts = 9 if Ranges,
        StrayingLoop = 5 if Ranges,
        AdjacentStores = 4 if Patterns,
        LocalObjects = 4 if LocalObjects,
        MovingByref = 2 if ByrefArithmetic,
        Exit = 8 if EarlyExits,
        Print = 3 if Printing,
        StaticConstructor = 2 if StaticConstructors,
        StructOperation = 8 if Structs,
        Repoint = 5 if Byrefs,
        Catch = 14 if Catches,
        Cleanup = 7 if Finallies,
        Throw = 8 if Catches,
        Fault = 10 if ImplicitExceptions,
        CovariantStore = 3 if CovariantStores,
        Pin = 3 if Pinning,
        StackBuffer = 3 if Localloc,
        BlockOperation = 3 if BlockOperations,
        UnionCopy = 4 if ExplicitLayout,
        AtomicReference = 1 if Interlocked,
        Collect = 3 if Collections,
    }

    FaultForm {
        Divide = 16 if Division,
        CheckedArithmetic = 18 if CheckedArithmetic,
        CheckedConversion = 22 if CheckedArithmetic,
        NotFinite = 3 if Floats,
        Null = 16 if Classes,
        Index = 22 if Arrays,
        NegativeLength = 2 if Arrays,
        StringIndex = 2 if Strings,
        Cast = 6 if Casts,
        Unbox = 4 if Boxing,
    }

    CalleeForm {
        Static = 50,
        StructMethod = 16 if Structs,
        ClassMethod = 7 if Classes,
        Virtual = 14 if VirtualCalls,
        Interface = 10 if Interfaces,
        StaticVirtual = 3 if StaticVirtuals,
        Generic = 10 if Generics,
        OfGenericType = 8 if Generics,
        GenericVirtual = 4 if GenericVirtuals,
        Constrained = 5 if ConstrainedCalls,
    }

    Invocation {
        Plain = 80,
        Delegate = 8 if Delegates,
        Pointer = 7 if FunctionPointers,
    }

    SignatureShape {
        Few = 34,
        Several = 18,
        Wide = 12 if WideSignatures,
        /// Small integers behind enough others to fill the registers.
        Packed = 10 if WideSignatures,
        Floats = 7 if WideSignatures,
        Structs = 14 if Structs,
    }

    MethodEnding {
        Return = 60,
        /// `call; ret`, which an optimiser may turn into a jump.
        ReturnCall = 8 if Calls,
        TailCall = 11 if TailCalls,
        Jump = 6 if Jumps,
    }
}
