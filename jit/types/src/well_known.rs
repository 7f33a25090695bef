//! The types of the core library that the loader and the runtimes know by name.

macro_rules! well_known {
    ($($namespace:literal { $($variant:ident $(/ $arity:literal)?)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum WellKnown {
            $($($variant,)*)*
        }

        impl WellKnown {
            pub(crate) const COUNT: usize = [$($(WellKnown::$variant,)*)*].len();

            /// The namespace and the name, as metadata spells them.
            pub fn name(self) -> (&'static str, &'static str) {
                match self {
                    $($(WellKnown::$variant =>
                        ($namespace, concat!(stringify!($variant) $(, "`", $arity)?)),)*)*
                }
            }

            pub(crate) fn from_name(namespace: &str, name: &str) -> Option<WellKnown> {
                match namespace {
                    $($namespace => match name {
                        $(concat!(stringify!($variant) $(, "`", $arity)?) =>
                            Some(WellKnown::$variant),)*
                        _ => None,
                    })*
                    _ => None,
                }
            }
        }
    };
}

well_known! {
    "System" {
        Void Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double
        IntPtr UIntPtr Int128 UInt128 Math MathF BitConverter ThrowHelper
        Object String ValueType Enum Array SZArrayHelper Delegate MulticastDelegate Type
        Nullable/1 Span/1 ReadOnlySpan/1 TypedReference
        RuntimeTypeHandle RuntimeMethodHandle RuntimeFieldHandle RuntimeArgumentHandle
        Exception ArgumentException ArgumentOutOfRangeException ArithmeticException
        ArrayTypeMismatchException DivideByZeroException EntryPointNotFoundException
        IndexOutOfRangeException InvalidCastException InvalidOperationException
        InvalidProgramException MissingFieldException NullReferenceException OutOfMemoryException OverflowException
        PlatformNotSupportedException TypeInitializationException TypeLoadException
    }
    "System.Buffers.Binary" { BinaryPrimitives }
    "System.Collections.Generic" {
        IEnumerable/1 ICollection/1 IList/1 IReadOnlyCollection/1 IReadOnlyList/1
    }
    "System.Numerics" { BitOperations }
    "System.Runtime" { AmbiguousImplementationException }
    "System.Runtime.CompilerServices" { RawData RuntimeHelpers RuntimeWrappedException Unsafe }
    "System.Runtime.InteropServices" { MemoryMarshal }
    "System.Runtime.Intrinsics" { Vector64/1 Vector128/1 Vector256/1 Vector512/1 }
    "System.Threading" { Interlocked Monitor Volatile }
}
