// Attributes and modifiers that the C# compiler needs for this library, or that signatures name.

namespace System
{
    public abstract class Attribute { }
    public class FlagsAttribute : Attribute { }
    public sealed class ParamArrayAttribute : Attribute { }
    public sealed class ThreadStaticAttribute : Attribute { }

    public enum AttributeTargets { All = 0x7FFF }

    public sealed class AttributeUsageAttribute(AttributeTargets validOn) : Attribute
    {
        public AttributeTargets ValidOn => validOn;
        public bool AllowMultiple { get; set; }
        public bool Inherited { get; set; }
    }
}

namespace System.Reflection
{
    public sealed class DefaultMemberAttribute(string memberName) : Attribute
    {
        public string MemberName => memberName;
    }
}

namespace System.Runtime.CompilerServices
{
    public enum MethodImplOptions { NoInlining = 8, AggressiveInlining = 0x100, InternalCall = 0x1000 }

    public sealed class MethodImplAttribute(MethodImplOptions options) : Attribute
    {
        public MethodImplOptions Value => options;
    }

    public sealed class IndexerNameAttribute : Attribute
    {
        public IndexerNameAttribute(string indexerName) { }
    }

    public sealed class ExtensionAttribute : Attribute { }
    public sealed class IsByRefLikeAttribute : Attribute { }
    public sealed class IsReadOnlyAttribute : Attribute { }
    internal sealed class IntrinsicAttribute : Attribute { }

    public sealed class InterpolatedStringHandlerAttribute : Attribute { }
    public sealed class InlineArrayAttribute(int length) : Attribute { }
    public sealed class CallerArgumentExpressionAttribute(string parameterName) : Attribute { }
    public sealed class TupleElementNamesAttribute(string[] transformNames) : Attribute { }
    public sealed class ParamCollectionAttribute : Attribute { }
    public sealed class RequiresLocationAttribute : Attribute { }

    public sealed class DecimalConstantAttribute : Attribute
    {
        public DecimalConstantAttribute(byte scale, byte sign, uint hi, uint mid, uint low) { }
    }

    public static class IsExternalInit { }
    public static class IsVolatile { }
}

namespace System.Runtime.InteropServices
{
    public sealed class InAttribute : Attribute { }
    public sealed class OutAttribute : Attribute { }
    public enum UnmanagedType { }
}
