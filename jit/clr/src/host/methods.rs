//! The method that is being compiled, and those that may be inlined into it.

use std::sync::Arc;

use tatsu_cil::{ClauseKind, ExceptionClause, Token};
use tatsu_compiler::host::{
    ClassInit, GenericContext, HostResult, InlineCandidate, MethodHandle, MethodInfo,
};

use super::values::this_type;
use super::{Host, ROOT, decline, remembered};
use crate::interface::{
    Body, BodyFlags, CallDetails, Clause, ClauseFlags, Context, ContextKind, Field, InitFlags,
    LookupKind, Method, MethodFlags, Module, Owner,
};

/// A method whose IL the compiler may read, as one call instantiates it.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub method: Method,
    pub context: Context,
    pub flags: MethodFlags,
}

impl<'a> Host<'a> {
    pub(super) fn scope(&self, scope: MethodHandle) -> Scope {
        self.memory.scopes.borrow()[scope.0 as usize]
    }

    pub(super) fn scope_of(&self, call: &CallDetails) -> MethodHandle {
        *self.memory.scope_numbers.borrow_mut().entry((call.method, call.context)).or_insert_with(
            || {
                let mut scopes = self.memory.scopes.borrow_mut();
                scopes.push(Scope {
                    method: call.method,
                    context: call.context,
                    flags: call.method_flags,
                });
                MethodHandle(scopes.len() as u64 - 1)
            },
        )
    }

    /// Of a scope whose IL is being read.
    pub(super) fn module(&self, scope: MethodHandle) -> Module {
        match scope {
            ROOT => self.root.module,
            _ => self.memory.bodies.borrow()[&scope].expect("the scope has IL").module,
        }
    }

    fn body(&self, handle: MethodHandle) -> HostResult<Option<Body>> {
        if handle == ROOT {
            return Ok(Some(*self.root));
        }
        remembered(&self.memory.bodies, handle, || {
            let (scope, mut body) = (self.scope(handle), Body::default());
            Ok(self.jit.get_method_info(scope.method, &mut body, scope.context)?.then_some(body))
        })
    }

    fn il(&self, scope: Scope, body: &Body) -> HostResult<&'a [u8]> {
        let is_intrinsic = scope.flags.contains(MethodFlags::INTRINSIC);
        let replacement = if is_intrinsic { self.replacement_il(scope.method)? } else { None };
        Ok(replacement.unwrap_or(self.jit.il(body)))
    }

    pub(super) fn candidate(&self, handle: MethodHandle) -> HostResult<Option<InlineCandidate>> {
        let scope = self.scope(handle);
        let keeps_frame = MethodFlags::DONT_INLINE
            | MethodFlags::SYNCHRONIZED
            | MethodFlags::PINVOKE
            | MethodFlags::WALKS_STACK;
        if scope.flags.intersects(keeps_frame) || scope.method == self.root.method {
            return Ok(None);
        }
        let Some(body) = self.body(handle)? else { return Ok(None) };
        Ok(Some(InlineCandidate::new(
            handle,
            self.il(scope, &body)?,
            scope.flags.contains(MethodFlags::FORCE_INLINE),
        )))
    }

    pub(super) fn describe_method(&self, handle: MethodHandle) -> HostResult<MethodInfo<'a>> {
        let (scope, body) = (self.scope(handle), self.body(handle)?.expect("the scope has IL"));
        if scope.flags.contains(MethodFlags::SYNCHRONIZED) {
            return decline("a synchronized method");
        }
        let (context, class_init) = if handle == ROOT {
            let context = match self.context_kind() {
                None => GenericContext::None,
                Some(ContextKind::THIS) => GenericContext::This,
                Some(_) => GenericContext::Parameter,
            };
            (context, self.root_class_init()?)
        } else if body.clause_count > 0 || self.jit.can_inline(self.root.method, scope.method)? < 0
        {
            return decline(NOT_INLINABLE);
        } else {
            (GenericContext::None, self.inlined_class_init(scope)?)
        };
        let this = this_type(
            &body.signature,
            self.jit.is_value_class(self.jit.get_method_class(scope.method)),
        );
        let mut locals = Vec::with_capacity(body.locals.count.into());
        self.for_each_declared(&body.locals, |local| locals.push(local))?;
        Ok(MethodInfo {
            il: self.il(scope, &body)?,
            clauses: (0..body.clause_count)
                .map(|index| self.clause(index))
                .collect::<HostResult<_>>()?,
            signature: Arc::new(self.signature(
                &body.signature,
                this,
                context == GenericContext::Parameter,
            )?),
            context,
            locals,
            init_locals: body.flags.contains(BodyFlags::INIT_LOCALS),
            class_init,
            monitor: None,
        })
    }

    /// Of the method that is being compiled.
    pub fn clause(&self, index: u32) -> HostResult<ExceptionClause> {
        let mut clause = Clause::default();
        self.jit.get_eh_info(self.root.method, index, &mut clause)?;
        let kind = match clause.flags {
            flags if flags.contains(ClauseFlags::FILTER) => {
                ClauseKind::Filter(clause.token_or_filter)
            }
            flags if flags.contains(ClauseFlags::FINALLY) => ClauseKind::Finally,
            flags if flags.contains(ClauseFlags::FAULT) => ClauseKind::Fault,
            _ => ClauseKind::Catch(Token(clause.token_or_filter)),
        };
        Ok(ExceptionClause {
            kind,
            try_start: clause.try_start,
            try_end: clause.try_start.saturating_add(clause.try_extent),
            handler_start: clause.handler_start,
            handler_end: clause.handler_start.saturating_add(clause.handler_extent),
        })
    }

    fn root_class_init(&self) -> HostResult<Option<ClassInit>> {
        let verdict =
            self.jit.init_class(Field::default(), Method::default(), Context::BEING_COMPILED)?;
        if !verdict.contains(InitFlags::NEEDED) {
            return Ok(None);
        }
        let mut kind = LookupKind::default();
        self.jit.get_location_of_this_type(self.root.method, &mut kind)?;
        let class = match (kind.at_run_time, kind.context) {
            (false, _) => self.exact_class(self.jit.get_method_class(self.root.method)),
            (true, ContextKind::CLASS) => self.own_context(),
            (true, _) => {
                return decline(
                    "shared code that must find its class to run the static constructor",
                );
            }
        };
        self.class_init(class).map(Some)
    }

    fn inlined_class_init(&self, scope: Scope) -> HostResult<Option<ClassInit>> {
        let verdict = self.jit.init_class(Field::default(), scope.method, scope.context)?;
        let class = match scope.context.owner() {
            _ if verdict.contains(InitFlags::DONT_INLINE) => return decline(NOT_INLINABLE),
            _ if !verdict.contains(InitFlags::NEEDED) => return Ok(None),
            Owner::Class(class) => class,
            Owner::Method(method) => self.jit.get_method_class(method),
            Owner::BeingCompiled => return decline(NOT_INLINABLE),
        };
        self.class_init(self.exact_class(class)).map(Some)
    }
}

const NOT_INLINABLE: &str = "the runtime forbids inlining";
