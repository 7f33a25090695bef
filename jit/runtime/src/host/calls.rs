//! Decides how each call finds its code and its generic context.

use std::sync::Arc;

use tatsu_cil::Token;
use tatsu_cil::il::{Op, instructions};
use tatsu_cil::sig::CallingConvention;
use tatsu_compiler::host::{
    CallInfo, CallKind, CallSite, CallTarget, Construction, Dispatch, FunctionPointer, Intrinsic,
    MethodHandle, Symbol, ThisTransform,
};
use tatsu_compiler::ir::{self, Scalar};
use tatsu_types::{Constrained, Generics, LoadError, MethodId, Result, Storage, TypeId, TypeKind};

use super::code::Code;
use super::sharing::Wanted;
use super::{Host, Referent, inlining, intrinsics};

/// Where a method's code learns its instantiation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ContextSource {
    None,
    This,
    /// A hidden parameter holds the owner's type pointer.
    Type,
    /// A hidden parameter holds the method's handle.
    Method,
}

impl ContextSource {
    pub fn is_parameter(self) -> bool {
        matches!(self, ContextSource::Type | ContextSource::Method)
    }
}

/// What every direct call of one method has in common.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub handle: MethodHandle,
    pub cell: Symbol,
    pub context: ContextSource,
    intrinsic: Option<Intrinsic>,
}

impl Host {
    #[inline]
    pub(super) fn callee(&self, method: MethodId) -> Result<Callee> {
        self.callees.get_or_try(method.index(), || self.new_callee(method))
    }

    /// The signature of [`Callee::handle`].
    pub(super) fn direct_signature(&self, method: MethodId) -> Result<Arc<ir::Signature>> {
        if !self.callee(method)?.context.is_parameter() {
            return self.plain_signature(method);
        }
        self.lower_signature(self.types.signature(method)?, self.this_scalar(method), true)
    }

    /// The signature without a hidden context.
    #[inline]
    pub(super) fn plain_signature(&self, method: MethodId) -> Result<Arc<ir::Signature>> {
        self.plain_signatures.get_or_try(method.index(), || {
            self.lower_signature(self.types.signature(method)?, self.this_scalar(method), false)
        })
    }

    fn new_callee(&self, method: MethodId) -> Result<Callee> {
        let types = self.types();
        let owner = types.method_owner(method);
        let is_generic = types.method_generics(method) != Generics::NONE || types.rank(owner) != 0;
        let compiled = if is_generic { self.numbered_form(method)? } else { method };
        if compiled != method {
            return self.callee(compiled);
        }
        let context =
            if !types.is_method_open(method) || intrinsics::ignores_context(types, method)? {
                ContextSource::None
            } else if !types.method_args(method).is_empty() {
                ContextSource::Method
            } else if self.this_scalar(method) == Some(Scalar::Ref)
                && !types.is_interface(owner)
                && types.rank(owner) == 0
            {
                ContextSource::This
            } else {
                ContextSource::Type
            };
        let intrinsic = intrinsics::recognize(types, method)?;
        let handle = self.add_code(Code::Body(method));
        let cell = self.symbol(Referent::MethodCell(handle));
        Ok(Callee { handle, cell, context, intrinsic })
    }

    pub(super) fn this_scalar(&self, method: MethodId) -> Option<Scalar> {
        let is_object = self.types.storage(self.types.method_owner(method)) == Storage::Ref;
        (!self.types.is_static(method)).then_some(if is_object {
            Scalar::Ref
        } else {
            Scalar::ByRef
        })
    }

    #[inline]
    pub(super) fn describe_call(&self, scope: MethodHandle, site: CallSite) -> Result<CallInfo> {
        if site.kind == CallKind::Indirect {
            return self.indirect_call(scope, site.token);
        }
        let method = self.called_method(scope, site.token)?;
        let method = if site.read_only { self.types.read_only_form(method) } else { method };
        match (site.kind, site.constrained) {
            (CallKind::New, _) => self.construction(scope, method),
            (_, Some(ty)) => self.constrained_call(scope, self.resolve_type(scope, ty)?, method),
            (CallKind::Virtual, None) => self.virtual_call(scope, method),
            _ => self.direct_call(scope, method),
        }
    }

    #[inline(always)]
    fn called_method(&self, scope: MethodHandle, token: Token) -> Result<MethodId> {
        let types = self.types();
        let method = types.resolve_method(self.scope(scope)?, token)?;
        types.require_instantiated(types.method_owner(method))?;
        Ok(method)
    }

    pub(super) fn direct_call(&self, scope: MethodHandle, method: MethodId) -> Result<CallInfo> {
        let types = self.types();
        if types.is_abstract(method) {
            return Err(self.bad_call(method, "is abstract, so it cannot be called directly"));
        }
        let callee = self.callee(method)?;
        let context = match callee.context {
            ContextSource::None | ContextSource::This => None,
            ContextSource::Type => {
                Some(self.lookup(scope, Wanted::Type(types.method_owner(method)))?)
            }
            ContextSource::Method => Some(self.lookup(scope, Wanted::Method(method))?),
        };
        Ok(CallInfo {
            signature: match context {
                None => self.plain_signature(method)?,
                Some(_) => self.direct_signature(method)?,
            },
            context,
            dispatch: Dispatch::Static(CallTarget::Cell(callee.cell)),
            this: ThisTransform::None,
            construction: None,
            intrinsic: callee.intrinsic,
            unmanaged: types.is_pinvoke(method),
            callee: Some(inlining::called(method)),
        })
    }

    fn dispatched_as(
        &self,
        signature: tatsu_types::Signature,
        this: Option<Scalar>,
        dispatch: Dispatch,
    ) -> Result<CallInfo> {
        Ok(dispatched(signature, self.lower_signature(signature, this, false)?, dispatch))
    }

    fn indirect_call(&self, scope: MethodHandle, token: Token) -> Result<CallInfo> {
        let signature = self.types.resolve_signature(self.scope(scope)?, token)?;
        // The signature does not say whether `this` is an object, and a byref can hold either.
        let this = (signature.has_this && !signature.explicit_this).then_some(Scalar::ByRef);
        self.dispatched_as(signature, this, Dispatch::Operand)
    }

    fn virtual_call(&self, scope: MethodHandle, method: MethodId) -> Result<CallInfo> {
        let types = self.types();
        if types.is_static(method) {
            return Err(self.bad_call(method, "is static, so it cannot be called virtually"));
        }
        if types.is_sealed_target(method) {
            return self.direct_call(scope, method);
        }
        let is_generic = !types.method_args(method).is_empty();
        let dispatch = if is_generic || types.is_interface(types.method_owner(method)) {
            Dispatch::Resolve(self.lookup(scope, Wanted::Method(method))?)
        } else {
            Dispatch::Vtable { chunk: None, slot: types.slot(method)? * types.pointer_size() }
        };
        let declared = types.signature(method)?;
        let signature = match self.this_scalar(method) {
            Some(Scalar::Ref) => self.plain_signature(method)?,
            _ => self.lower_signature(declared, Some(Scalar::Ref), false)?,
        };
        let call = dispatched(declared, signature, dispatch);
        Ok(CallInfo { callee: Some(inlining::called(method)), ..call })
    }

    fn constrained_call(
        &self,
        scope: MethodHandle,
        ty: TypeId,
        method: MethodId,
    ) -> Result<CallInfo> {
        let types = self.types();
        if self.constraint_needs_lookup(ty, method) {
            let entry = self.lookup(scope, Wanted::ConstrainedEntry(ty, method))?;
            let this = (!types.is_static(method)).then_some(Scalar::ByRef);
            return self.dispatched_as(types.signature(method)?, this, Dispatch::Lookup(entry));
        }
        let this = match types.resolve_constrained(ty, method)? {
            Constrained::Direct(target) => return self.direct_call(scope, target),
            Constrained::Dereference => ThisTransform::Dereference,
            Constrained::Box => ThisTransform::Box,
        };
        Ok(CallInfo { this, ..self.virtual_call(scope, method)? })
    }

    /// Whether the target of a constrained call can differ between the instantiations that share
    /// the caller: a type may implement both `I<T>` and `I<string>`, or `I<T>` by variance.
    fn constraint_needs_lookup(&self, ty: TypeId, method: MethodId) -> bool {
        let types = self.types();
        if !types.is_static(method) && !types.is_value_type(ty) {
            return false;
        }
        let interface = types.method_owner(method);
        matches!(types.kind(ty), TypeKind::TypeVar(_))
            || (types.arity(interface) != 0 && (types.is_open(ty) || types.is_open(interface)))
    }

    fn construction(&self, scope: MethodHandle, constructor: MethodId) -> Result<CallInfo> {
        let types = self.types();
        let owner = types.method_owner(constructor);
        if types.is_static(constructor) || types.is_abstract_type(owner) {
            return Err(self.bad_call(constructor, "cannot construct an object"));
        }
        let (method, construction) = match types.factory(constructor)? {
            Some(factory) => (factory, Construction::Factory),
            None if types.is_value_type(owner) => {
                (constructor, Construction::Value(self.value_type(owner)?))
            }
            None => {
                // An invalid class must be refused even if the allocation is optimised away.
                types.object_layout(types.canonical(owner))?;
                (constructor, Construction::Object(self.lookup(scope, Wanted::Type(owner))?))
            }
        };
        Ok(CallInfo { construction: Some(construction), ..self.direct_call(scope, method)? })
    }

    pub(super) fn describe_function_pointer(
        &self,
        scope: MethodHandle,
        site: CallSite,
    ) -> Result<FunctionPointer> {
        let types = self.types();
        let method = self.called_method(scope, site.token)?;
        let wanted = match (site.kind, site.constrained) {
            (CallKind::Virtual, _) if types.is_static(method) => {
                return Err(self.bad_call(method, "is static, so it has no virtual address"));
            }
            (CallKind::Virtual, _) if types.is_sealed_target(method) => {
                Wanted::VirtualEntry(method)
            }
            (CallKind::Virtual, _) => {
                return Ok(FunctionPointer::Resolve(self.lookup(scope, Wanted::Method(method))?));
            }
            (_, Some(ty)) => Wanted::ConstrainedEntry(self.resolve_type(scope, ty)?, method),
            _ if self.this_scalar(method) == Some(Scalar::ByRef)
                && self.makes_delegate(scope, site.token)? =>
            {
                Wanted::VirtualEntry(method)
            }
            _ => Wanted::Entry(method),
        };
        self.lookup(scope, wanted).map(FunctionPointer::Lookup)
    }

    /// Whether `ldftn token` feeds a delegate, which will pass a box where `calli` would pass a
    /// pointer. ECMA-335 III.1.8.1.5 puts the `newobj` right after it.
    fn makes_delegate(&self, scope: MethodHandle, token: Token) -> Result<bool> {
        let mut follows_ldftn = false;
        for instruction in instructions(self.body(scope)?.il).map_while(|decoded| decoded.ok()) {
            if follows_ldftn && matches!(instruction.op, Op::NewObject(_)) {
                return Ok(true);
            }
            follows_ldftn = instruction.op == Op::LoadFunction(token);
        }
        Ok(false)
    }

    fn bad_call(&self, method: MethodId, fault: &str) -> LoadError {
        LoadError::invalid(format!("{} {fault}", self.types.method_name(method)))
    }
}

/// A call of code that takes no hidden context.
fn dispatched(
    declared: tatsu_types::Signature,
    signature: Arc<ir::Signature>,
    dispatch: Dispatch,
) -> CallInfo {
    CallInfo {
        signature,
        context: None,
        dispatch,
        this: ThisTransform::None,
        construction: None,
        intrinsic: None,
        unmanaged: declared.convention != CallingConvention::Managed,
        callee: None,
    }
}
