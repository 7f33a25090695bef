//! What the optimiser needs to inline and devirtualise a call.
//!
//! An inlined method keeps the instantiation that its call names, in the numbered variables of the
//! method being compiled. Its lookups therefore use that method's context, and it needs none.

use tatsu_cil::flags::MethodImplFlags;
use tatsu_compiler::host::{
    CallInfo, CalledMethod, InlineCandidate, MethodHandle, Symbol, ThisTransform,
};
use tatsu_types::{MethodId, TypeId};

use super::code::Code;
use super::{Host, Referent};

pub(super) fn called(method: MethodId) -> CalledMethod {
    CalledMethod(method.as_u32().into())
}

fn method_of(callee: CalledMethod) -> MethodId {
    MethodId::from_u32(callee.0 as u32)
}

impl Host {
    pub(super) fn find_inline_candidate(
        &self,
        scope: MethodHandle,
        callee: CalledMethod,
    ) -> Option<InlineCandidate> {
        let method = method_of(callee);
        let root = self.types.is_method_open(method).then(|| self.root_owner(scope));
        let code = Code::Inlined { method, root };
        *self.inline_candidates.borrow_mut().entry(code).or_insert_with(|| self.examine(code))
    }

    fn examine(&self, code: Code) -> Option<InlineCandidate> {
        let (types, method) = (self.types(), code.method());
        let il = types.il(method).ok()??;
        let flags = types.method_impl_flags(method);
        let keeps_frame = MethodImplFlags::NO_INLINING | MethodImplFlags::NO_OPTIMIZATION;
        if types.is_synchronized(method) {
            return None;
        }
        // The loader's bodies stand for what other JITs expand by themselves.
        let is_synthetic = types.scope(method).ok()?.is_synthetic();
        let is_delegate_call = is_synthetic && types.simple_method_name(method) == "Invoke";
        let aggressive = flags.contains(MethodImplFlags::AGGRESSIVE_INLINING)
            || (is_synthetic && !is_delegate_call);
        let candidate = InlineCandidate::new(self.add_code(code), il, aggressive);
        (candidate.never_returns || !flags.intersects(keeps_frame)).then_some(candidate)
    }

    pub(super) fn devirtualized_call(
        &self,
        scope: MethodHandle,
        callee: CalledMethod,
        class: Symbol,
    ) -> Option<CallInfo> {
        let (types, method) = (self.types(), method_of(callee));
        let declaring = types.method_owner(method);
        if types.is_interface(declaring) && types.is_open(declaring) {
            return None;
        }
        let target = types.resolve_virtual(self.type_at(class)?, method).ok()?;
        let is_boxed = types.is_value_type(types.method_owner(target));
        let this = if is_boxed { ThisTransform::Unbox } else { ThisTransform::None };
        Some(CallInfo { this, ..self.direct_call(scope, target).ok()? })
    }

    pub(super) fn type_at(&self, symbol: Symbol) -> Option<TypeId> {
        match *self.referent(symbol) {
            Referent::Type(ty) => Some(ty),
            _ => None,
        }
    }
}
