//! The units of compilation: method bodies, and the stubs that adapt them to their callers.
//!
//! A vtable slot, a function pointer or a delegate passes no hidden context and may pass a boxed
//! `this`. A stub bridges the difference. It is only IL that calls the exact method, because the
//! ordinary answer about that call supplies the context.

use std::cell::OnceCell;
use std::sync::Arc;

use tatsu_cil::il::{Op, Prefix};
use tatsu_compiler::host::{GenericContext, Local, MethodHandle, MethodInfo, Monitor, Symbol};
use tatsu_compiler::ir::{self, Scalar};
use tatsu_types::{
    Body, Constrained, LoadError, MethodId, Result, Scope, Stub, StubWriter, TypeId,
};

use super::Host;
use super::calls::ContextSource;
use super::sharing::Wanted;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Code {
    /// A method's own IL, in its numbered form if it is shared.
    Body(MethodId),
    /// A method's IL as part of another's. If it mentions variables, they are those of the method
    /// being compiled, which `root` defines.
    Inlined { method: MethodId, root: Option<TypeId> },
    /// Supplies the hidden context of an exact method.
    Instantiating(MethodId),
    /// Takes a box as `this`, and calls an exact method of the value in it.
    Unboxing(MethodId),
    /// Takes a pointer to a value as `this`, and calls a method that the value only inherits.
    Boxing(TypeId, MethodId),
}

impl Code {
    pub fn method(self) -> MethodId {
        let (Code::Body(method)
        | Code::Inlined { method, .. }
        | Code::Instantiating(method)
        | Code::Unboxing(method)
        | Code::Boxing(_, method)) = self;
        method
    }

    /// The method whose own IL this is.
    fn source(self) -> Option<MethodId> {
        matches!(self, Code::Body(_) | Code::Inlined { .. }).then(|| self.method())
    }
}

pub(super) struct CodeRecord {
    code: Code,
    cell: OnceCell<Symbol>,
    scope: OnceCell<Scope>,
    stub: OnceCell<Box<Stub>>,
}

impl CodeRecord {
    fn new(code: Code) -> CodeRecord {
        CodeRecord { code, cell: OnceCell::new(), scope: OnceCell::new(), stub: OnceCell::new() }
    }
}

impl Host {
    /// The code that a direct call of `method` runs. All instantiations that have one canonical
    /// form share it, and it may then take a hidden context.
    pub fn handle(&self, method: MethodId) -> Result<MethodHandle> {
        Ok(self.callee(method)?.handle)
    }

    /// Code that runs an exact method and takes no hidden context.
    pub fn entry(&self, method: MethodId) -> Result<MethodHandle> {
        let callee = self.callee(method)?;
        Ok(match callee.context {
            ContextSource::None | ContextSource::This => callee.handle,
            _ => self.intern_code(Code::Instantiating(method)),
        })
    }

    /// Like [`Host::entry`], but `this` is an object even for a method of a value type.
    pub fn virtual_entry(&self, method: MethodId) -> Result<MethodHandle> {
        match self.this_scalar(method) {
            Some(Scalar::ByRef) => Ok(self.intern_code(Code::Unboxing(method))),
            _ => self.entry(method),
        }
    }

    pub(super) fn constrained_entry(&self, ty: TypeId, method: MethodId) -> Result<MethodHandle> {
        match self.types.resolve_constrained(ty, method)? {
            Constrained::Direct(target) => self.entry(target),
            _ => Ok(self.intern_code(Code::Boxing(ty, method))),
        }
    }

    /// The method, in canonical form, whose own body `handle` is. `None` for a stub.
    pub fn method_of(&self, handle: MethodHandle) -> Option<MethodId> {
        self.code(handle).source().map(|method| self.types.canonical_method(method))
    }

    /// The definition that declares the method being compiled, which may have inlined `scope`.
    pub(super) fn root_owner(&self, scope: MethodHandle) -> TypeId {
        match self.code(scope) {
            Code::Inlined { root: Some(root), .. } => root,
            code => self.types.definition(self.types.method_owner(code.method())),
        }
    }

    /// The name with the parameters and the result.
    pub fn method_name(&self, handle: MethodHandle) -> String {
        let describe = |method| self.types.method_description(method);
        match self.code(handle) {
            Code::Body(method) | Code::Inlined { method, .. } => {
                describe(self.types.canonical_method(method))
            }
            Code::Instantiating(method) => format!("{} (instantiating stub)", describe(method)),
            Code::Unboxing(method) => format!("{} (unboxing stub)", describe(method)),
            Code::Boxing(ty, method) => {
                format!("{} (boxing stub for {})", describe(method), self.types.type_name(ty))
            }
        }
    }

    /// How the code is called. A native method has a signature too.
    pub fn signature(&self, handle: MethodHandle) -> Result<Arc<ir::Signature>> {
        let code = self.code(handle);
        let method = code.method();
        let this = match code {
            Code::Body(_) => return self.direct_signature(method),
            Code::Inlined { .. } | Code::Instantiating(_) => return self.plain_signature(method),
            Code::Unboxing(_) => Some(Scalar::Ref),
            Code::Boxing(..) => Some(Scalar::ByRef),
        };
        self.lower_signature(self.types.signature(method)?, this, false)
    }

    pub(super) fn intern_code(&self, code: Code) -> MethodHandle {
        MethodHandle(self.codes.intern(code, |&code| CodeRecord::new(code)).into())
    }

    /// For a body or an inlinee, whose one handle the caller remembers.
    pub(super) fn add_code(&self, code: Code) -> MethodHandle {
        MethodHandle(self.codes.add(CodeRecord::new(code)).into())
    }

    pub(super) fn cell_of(&self, handle: MethodHandle) -> &OnceCell<Symbol> {
        &self.record(handle).cell
    }

    fn record(&self, handle: MethodHandle) -> &CodeRecord {
        self.codes.get(handle.0 as u32)
    }

    pub(super) fn code(&self, handle: MethodHandle) -> Code {
        self.record(handle).code
    }

    /// Where the tokens of the code's IL are resolved, such as those of its catch clauses.
    #[inline]
    pub fn scope(&self, handle: MethodHandle) -> Result<Scope> {
        let record = self.record(handle);
        record.scope.get().map_or_else(|| self.find_scope(record), |&scope| Ok(scope))
    }

    #[inline(never)]
    fn find_scope(&self, record: &CodeRecord) -> Result<Scope> {
        let scope = match record.code.source() {
            Some(method) => self.types.scope(method)?,
            None => Scope::synthetic(),
        };
        Ok(*record.scope.get_or_init(|| scope))
    }

    pub(super) fn body(&self, handle: MethodHandle) -> Result<Body<'_>> {
        let record = self.record(handle);
        if let Some(method) = record.code.source() {
            let lacks_body =
                || LoadError::invalid(format!("{} has no IL", self.method_name(handle)));
            return self.types.body(method)?.ok_or_else(lacks_body);
        }
        if let Some(stub) = record.stub.get() {
            return Ok(stub.body());
        }
        let stub = self.write_stub(record.code)?;
        Ok(record.stub.get_or_init(|| Box::new(stub)).body())
    }

    fn write_stub(&self, code: Code) -> Result<Stub> {
        let (types, method) = (self.types(), code.method());
        let signature = types.signature(method)?;
        let mut out = StubWriter::new(types);
        let this = usize::from(signature.has_this);
        out.load_args(0..this);
        if let Code::Unboxing(_) = code {
            out.emit([Op::LoadFieldAddress(types.raw_data_field()?.token())]);
        }
        out.load_args(this..this + types.types(signature.params).len());
        out.emit(match code {
            Code::Boxing(ty, _) => {
                [Op::Prefix(Prefix::Constrained(ty.token())), Op::CallVirtual(method.token())]
            }
            // A stub must not add a frame to a chain of tail calls.
            _ => [Op::Prefix(Prefix::Tail), Op::Call(method.token())],
        });
        out.emit([Op::Return]);
        Ok(out.finish())
    }

    pub(crate) fn describe_method(&self, handle: MethodHandle) -> Result<MethodInfo<'_>> {
        let types = self.types();
        let Body { il, clauses, locals, init_locals, .. } = self.body(handle)?;
        let mut info = MethodInfo {
            il,
            clauses,
            signature: self.signature(handle)?,
            context: GenericContext::None,
            locals: Vec::with_capacity(locals.len()),
            init_locals,
            class_init: None,
            monitor: None,
        };
        for local in locals {
            info.locals.push(Local { ty: self.value_type(local.ty)?, pinned: local.pinned });
        }
        let code = self.code(handle);
        let Some(method) = code.source() else { return Ok(info) };
        let owner = types.method_owner(method);
        let is_own = matches!(code, Code::Body(_));
        info.context = match if is_own { self.callee(method)?.context } else { ContextSource::None }
        {
            ContextSource::None => GenericContext::None,
            ContextSource::This => GenericContext::This,
            ContextSource::Type | ContextSource::Method => GenericContext::Parameter,
        };
        if self.initializes_owner(method)? {
            info.class_init = self.class_init(handle, owner)?;
        }
        if types.is_synchronized(method) {
            info.monitor = Some(match self.this_scalar(method) {
                Some(Scalar::Ref) => Monitor::This,
                _ => Monitor::Type(self.lookup(handle, Wanted::Type(owner))?),
            });
        }
        Ok(info)
    }
}
