//! Where fields are.

use tatsu_cil::Token;
use tatsu_compiler::host::{FieldInfo, FieldStorage, HostResult, Lookup, MethodHandle};
use tatsu_compiler::ir::{Scalar, ValueType};

use super::symbols::Referent;
use super::{Host, decline};
use crate::interface::{
    Accessor, FieldDetails, FieldFlags, FieldUse, Indirection, InitFlags, ResolvedToken,
    RuntimeHelper, TokenKind,
};

/// Statics this close together share a base, and the compiler tells them apart by their offsets.
const STATICS_SPAN: u64 = 128;

impl Host<'_> {
    pub(super) fn describe_field(
        &self,
        scope: MethodHandle,
        token: Token,
    ) -> HostResult<FieldInfo> {
        let resolved = self.resolve(scope, token, TokenKind::FIELD)?;
        let (caller, mut details) = (self.scope(scope).method, FieldDetails::default());
        self.jit.get_field_info(&resolved, caller, FieldUse::READ, &mut details)?;
        self.check_access(details.forbidden)?;
        let constant = match details.accessor {
            Accessor::ZERO => Some(0),
            Accessor::IS_LITTLE_ENDIAN => Some(1),
            _ => None,
        };
        if constant.is_some() || details.accessor == Accessor::EMPTY_STRING {
            self.jit.get_field_info(&resolved, caller, FieldUse::ADDRESS, &mut details)?;
        }
        let mut field = FieldInfo {
            ty: self.value_type(details.ty.element(), details.class)?,
            offset: details.offset,
            unaligned: false,
            invariant: false,
            constant,
            storage: FieldStorage::Instance,
        };
        if details.helper.is_direct_thread_statics()
            && self.jit.simple_names(caller)? == ("Thread", "GetThreadStaticsBase")
        {
            // Every helper for thread statics calls this method.
            return decline("an intrinsic that only RyuJIT can expand");
        }
        let boxed = details.flags.contains(FieldFlags::BOXED);
        match (details.accessor, details.helper.general_statics()) {
            (Accessor::INSTANCE, _) => {}
            (Accessor::ADDRESS | Accessor::IN_IMAGE, _)
                if !boxed && details.address.indirection == Indirection::VALUE =>
            {
                self.place_static(scope, &resolved, &details, &mut field)?;
            }
            (Accessor::ADDRESS, _) if boxed => {
                field.storage = self.computed(scope, &resolved, RuntimeHelper::GC_STATICS, boxed)?
            }
            (
                Accessor::SHARED_HELPER | Accessor::GENERIC_HELPER | Accessor::THREAD_LOCAL,
                Some(helper),
            ) => {
                field.storage = self.computed(scope, &resolved, helper, boxed)?;
            }
            _ => return decline("an unknown kind of field"),
        }
        Ok(field)
    }

    fn computed(
        &self,
        scope: MethodHandle,
        field: &ResolvedToken,
        helper: RuntimeHelper,
        boxed: bool,
    ) -> HostResult<FieldStorage> {
        Ok(FieldStorage::Computed {
            base: self.runtime_helper(helper)?,
            class: self.owner(scope, field)?,
            boxed,
        })
    }

    fn place_static(
        &self,
        scope: MethodHandle,
        resolved: &ResolvedToken,
        details: &FieldDetails,
        field: &mut FieldInfo,
    ) -> HostResult<()> {
        let mut init = None;
        if details.flags.contains(FieldFlags::NEEDS_CLASS_INIT) {
            let caller = self.scope(scope);
            if self
                .jit
                .init_class(resolved.field, caller.method, caller.context)?
                .contains(InitFlags::NEEDED)
            {
                init = Some(self.class_init(self.owner(scope, resolved)?)?);
            }
        } else if let ValueType::Scalar(scalar) = field.ty
            && scalar.ty().is_integer()
            && details.flags.contains(FieldFlags::READ_ONLY)
        {
            let value = self.jit.static_bits(resolved.field, scalar.size(8))?;
            field.constant = field.constant.or(value.map(|bits| match scalar {
                Scalar::I8 => (bits as i8).into(),
                Scalar::I16 => (bits as i16).into(),
                _ => bits as i64,
            }));
        }
        let (address, offset) = (details.address.address, details.address.address % STATICS_SPAN);
        let base = Lookup::Address(self.symbol(Referent::Address(address - offset)));
        (field.offset, field.storage) = (offset as u32, FieldStorage::Static { base, init });
        Ok(())
    }
}
