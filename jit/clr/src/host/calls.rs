//! How calls find their code, and what they pass to it.

use std::sync::Arc;

use tatsu_compiler::host::{
    CallInfo, CallKind, CallSite, CallTarget, CalledMethod, Construction, Dispatch,
    FunctionPointer, HostResult, Intrinsic, Lookup, MethodHandle, Resolver, ThisTransform,
};
use tatsu_compiler::ir::{Scalar, Signature, ValueType};

use super::symbols::Referent;
use super::values::this_type;
use super::{Host, ROOT, decline};
use crate::interface::{
    CallDetails, CallFlags, CallShape, ClassFlags, Constant, Convention, DelegateArguments, Method,
    MethodFlags, Owner, ResolvedToken, RuntimeHelper, SigInfo, ThisUse, TokenKind,
};

const DELEGATE_INVOKE: Dispatch = Dispatch::Delegate { target: 8, code: 24 };

/// What the runtime says of a call site.
struct Answer {
    token: ResolvedToken,
    details: CallDetails,
}

fn plain_call(signature: Signature, dispatch: Dispatch) -> CallInfo {
    CallInfo {
        signature: Arc::new(signature),
        context: None,
        dispatch,
        this: ThisTransform::None,
        construction: None,
        intrinsic: None,
        unmanaged: false,
        callee: None,
    }
}

impl Host<'_> {
    fn ask(
        &self,
        scope: MethodHandle,
        site: CallSite,
        kind: TokenKind,
        mut flags: CallFlags,
    ) -> HostResult<Answer> {
        let token = self.resolve(scope, site.token, kind)?;
        let constraint = site
            .constrained
            .map(|class| self.resolve(scope, class, TokenKind::CONSTRAINED))
            .transpose()?;
        flags.set(CallFlags::VIRTUAL, site.kind == CallKind::Virtual);
        let (caller, mut details) = (self.scope(scope).method, CallDetails::default());
        self.jit.get_call_info(
            &token,
            constraint.as_ref(),
            caller,
            flags | CallFlags::CHECK_ACCESS,
            &mut details,
        )?;
        self.check_access(details.forbidden)?;
        Ok(Answer { token, details })
    }

    pub(super) fn describe_call(
        &self,
        scope: MethodHandle,
        site: CallSite,
    ) -> HostResult<CallInfo> {
        let kind = match site.kind {
            CallKind::Indirect => return self.describe_indirect_call(scope, site),
            CallKind::New => TokenKind::NEW_OBJECT,
            CallKind::Call | CallKind::Virtual => TokenKind::METHOD,
        };
        let answer = self.ask(scope, site, kind, CallFlags::MAY_PASS_CONTEXT)?;
        let details = &answer.details;
        if details.method_flags.contains(MethodFlags::WALKS_STACK) {
            if scope != ROOT {
                return decline("the callee looks for its caller's frame");
            }
            self.needs_own_frame.set(true);
        }
        if site.kind == CallKind::New && details.class_flags.contains(ClassFlags::VARIABLE_SIZE) {
            return self.describe_factory(scope, &answer);
        }
        let this = match details.this {
            ThisUse::BOX => ThisTransform::Box,
            ThisUse::DEREFERENCE => ThisTransform::Dereference,
            _ => ThisTransform::None,
        };
        let is_in_value = this == ThisTransform::None
            && (site.constrained.is_some()
                || details.class_flags.contains(ClassFlags::VALUE_CLASS));
        let context = self.hidden_context(scope, site, &answer)?;
        let signature = self.signature(
            &details.signature,
            this_type(&details.signature, is_in_value),
            context.is_some(),
        )?;
        let mut call = CallInfo {
            context,
            this,
            intrinsic: self.intrinsic(scope, details)?,
            callee: Some(CalledMethod(self.scope_of(details).0)),
            ..plain_call(signature, self.dispatch(scope, &answer)?)
        };
        if site.kind == CallKind::New {
            self.construct(scope, site, &answer, &mut call)?;
        }
        Ok(call)
    }

    fn describe_indirect_call(&self, scope: MethodHandle, site: CallSite) -> HostResult<CallInfo> {
        let (context, mut info) = (self.scope(scope).context, SigInfo::default());
        self.jit.find_sig(self.module(scope), site.token.0, context, &mut info)?;
        Ok(plain_call(self.signature(&info, this_type(&info, true), false)?, Dispatch::Operand))
    }

    /// A `newobj` of a string or of an array with bounds.
    fn describe_factory(
        &self,
        scope: MethodHandle,
        Answer { token, details }: &Answer,
    ) -> HostResult<CallInfo> {
        let result = Some(ValueType::Scalar(Scalar::Ref));
        let signature = Signature { result, ..self.signature(&details.signature, None, false)? };
        let (construction, code) = if details.class_flags.contains(ClassFlags::ARRAY) {
            let allocate = self.runtime_helper(match self.jit.get_array_rank(token.class)? {
                1 => RuntimeHelper::NEW_RANK_ONE_ARRAY,
                _ => RuntimeHelper::NEW_RECTANGULAR_ARRAY,
            })?;
            (Construction::Array { class: self.owner(scope, token)?, allocate }, allocate)
        } else {
            (Construction::Factory, self.entry_point(details.method))
        };
        Ok(CallInfo {
            construction: Some(construction),
            ..plain_call(signature, Dispatch::Static(code))
        })
    }

    fn construct(
        &self,
        scope: MethodHandle,
        site: CallSite,
        answer: &Answer,
        call: &mut CallInfo,
    ) -> HostResult<()> {
        let Answer { token, details } = answer;
        if details.class_flags.contains(ClassFlags::VALUE_CLASS) {
            call.construction = Some(Construction::Value(self.class_type(token.class)?));
            return Ok(());
        }
        call.construction = Some(Construction::Object(self.owner(scope, token)?));
        let mut has_finalizer = false;
        self.jit.get_new_helper(token.class, &mut has_finalizer)?;
        if has_finalizer {
            // An object that is passed to a call is never found to be needless.
            call.callee = None;
        }
        if let Some(function) =
            site.function.filter(|_| details.class_flags.contains(ClassFlags::DELEGATE))
        {
            // The general constructor must work out the method from its address.
            let target = self.resolve(scope, function, TokenKind::METHOD)?.method;
            let mut arguments =
                DelegateArguments { caller: self.root.method, ..Default::default() };
            let special =
                self.jit.get_delegate_ctor(details.method, token.class, target, &mut arguments)?;
            if arguments.extra == [0; 3] {
                (call.dispatch, call.callee) = (Dispatch::Static(self.entry_point(special)), None);
            }
        }
        Ok(())
    }

    fn entry_point(&self, method: Method) -> CallTarget {
        CallTarget::Cell(self.symbol(Referent::EntryPoint(method)))
    }

    fn intrinsic(
        &self,
        scope: MethodHandle,
        details: &CallDetails,
    ) -> HostResult<Option<Intrinsic>> {
        if !details.method_flags.contains(MethodFlags::INTRINSIC) {
            return Ok(None);
        }
        match self.recognise(details.method)? {
            constant @ Some(Intrinsic::Constant(_)) => Ok(constant),
            _ if self.jit.have_same_method_definition(details.method, self.scope(scope).method) => {
                decline("an intrinsic that only RyuJIT can expand")
            }
            other => Ok(other),
        }
    }

    fn hidden_context(
        &self,
        scope: MethodHandle,
        site: CallSite,
        answer: &Answer,
    ) -> HostResult<Option<Lookup>> {
        let Answer { token, details } = answer;
        if !details.signature.convention.contains(Convention::HAS_CONTEXT) {
            return Ok(None);
        }
        let is_constrained = site.constrained.is_some() && details.this == ThisUse::default();
        Ok(Some(match (details.context.owner(), details.context_needs_lookup) {
            // Without a type to compare with, an array's `Address` method checks none.
            _ if site.read_only => Lookup::Cell(self.symbol(Referent::Literal(0))),
            (Owner::Method(method), false) => self.exact_method(method),
            (Owner::Class(class), false) => self.exact_class(class),
            (_, true) if is_constrained => {
                return decline("a constrained call that needs a generic lookup");
            }
            (Owner::Method(_), true) => self.handle(scope, token)?,
            (Owner::Class(_) | Owner::BeingCompiled, _) => self.owner(scope, token)?,
        }))
    }

    fn dispatch(&self, scope: MethodHandle, answer: &Answer) -> HostResult<Dispatch> {
        let details = &answer.details;
        if details.method_flags.contains(MethodFlags::DELEGATE_INVOKE) {
            return Ok(DELEGATE_INVOKE);
        }
        Ok(match details.shape {
            CallShape::DIRECT => Dispatch::Static(self.entry_point(details.method)),
            CallShape::CODE_POINTER => Dispatch::Lookup(self.lookup(scope, &details.lookup)?),
            CallShape::STUB => Dispatch::Stub(match self.lookup(scope, &details.lookup)? {
                Lookup::Cell(cell) => Lookup::Address(cell),
                found_at_run_time => found_at_run_time,
            }),
            CallShape::RESOLVED => Dispatch::Computed(self.resolver(scope, &answer.token)?),
            CallShape::VTABLE => {
                let (mut chunk, mut slot, mut is_relative) = (0, 0, false);
                self.jit.get_method_vtable_offset(
                    details.method,
                    &mut chunk,
                    &mut slot,
                    &mut is_relative,
                )?;
                if is_relative {
                    return decline(UNKNOWN_CALL);
                }
                Dispatch::Vtable { chunk: (chunk != u32::MAX).then_some(chunk), slot }
            }
            _ => return decline(UNKNOWN_CALL),
        })
    }

    fn resolver(&self, scope: MethodHandle, token: &ResolvedToken) -> HostResult<Resolver> {
        let function = self.runtime_helper(RuntimeHelper::VIRTUAL_FUNCTION)?;
        Ok(Resolver {
            function,
            class: self.owner(scope, token)?,
            method: self.handle(scope, token)?,
        })
    }

    pub(super) fn describe_function(
        &self,
        scope: MethodHandle,
        site: CallSite,
    ) -> HostResult<FunctionPointer> {
        let kind = if site.kind == CallKind::Virtual {
            TokenKind::VIRTUAL_FUNCTION
        } else {
            TokenKind::METHOD
        };
        let Answer { token, details } = self.ask(scope, site, kind, CallFlags::FUNCTION_POINTER)?;
        // The runtime describes the method that is named, even if it may be overridden.
        let is_overridable = details.method_flags.contains(MethodFlags::VIRTUAL)
            && !details.method_flags.contains(MethodFlags::FINAL);
        Ok(match details.shape {
            _ if site.kind == CallKind::Virtual && is_overridable => {
                FunctionPointer::Computed(self.resolver(scope, &token)?)
            }
            CallShape::DIRECT => {
                let mut entry = Constant::default();
                self.jit.get_function_fixed_entry_point(details.method, false, &mut entry)?;
                FunctionPointer::Lookup(self.constant(entry)?)
            }
            CallShape::CODE_POINTER => {
                FunctionPointer::Lookup(self.lookup(scope, &details.lookup)?)
            }
            _ => return decline(UNKNOWN_CALL),
        })
    }
}

const UNKNOWN_CALL: &str = "an unknown kind of call";
