//! The methods that the core library marks as known to the JIT.
//!
//! Most have IL that does the job, and can be compiled and called like any other. Some only call
//! themselves, and count on the JIT to replace that call: RyuJIT compiles those, unless there is
//! IL for them here.

use tatsu_compiler::host::{HostResult, Intrinsic};

use super::{Host, decline};
use crate::interface::Method;

impl Host<'_> {
    pub(super) fn recognise(&self, method: Method) -> HostResult<Option<Intrinsic>> {
        let (class, name) = self.jit.simple_names(method)?;
        let type_argument =
            || self.class_type(self.jit.get_method_instantiation_argument(method, 0));
        Ok(match (class, name) {
            ("StubHelpers" | "AsyncHelpers", _) => {
                return decline("an intrinsic that reaches into its caller's frame");
            }
            ("RuntimeHelpers", "IsReferenceOrContainsReferences") => {
                Some(Intrinsic::Constant((!type_argument()?.gc_fields().is_empty()).into()))
            }
            // With any instruction set on, the call goes to RyuJIT's code for the answer.
            // `Vector128<T>.IsSupported` is about `T` instead.
            (_, "get_IsSupported" | "get_IsHardwareAccelerated") if !class.contains('`') => {
                (!self.has_hardware_intrinsics).then_some(Intrinsic::Constant(0))
            }
            _ => Intrinsic::named(class, name),
        })
    }

    /// IL that does what the method's own leaves to the JIT.
    pub(super) fn replacement_il(&self, method: Method) -> HostResult<Option<&'static [u8]>> {
        Ok(match self.jit.simple_names(method)? {
            // ldarg.0; ldind.i; ret
            ("RuntimeHelpers", "GetMethodTable") => Some(&[0x02, 0x4d, 0x2a]),
            // ldarg.0; dup; ldlen; pop; ldc.i4.s 16; add; ret
            ("MemoryMarshal", "GetArrayDataReference")
                if self.jit.get_method_instantiation_argument(method, 0).exists().is_some() =>
            {
                Some(&[0x02, 0x25, 0x8e, 0x26, 0x1f, 16, 0x58, 0x2a])
            }
            _ => None,
        })
    }
}
