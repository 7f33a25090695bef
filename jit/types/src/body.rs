//! A method's IL, whether metadata holds it or the loader writes it.

use tatsu_cil::ExceptionClause;
use tatsu_cil::sig::Type;

use crate::{MethodId, Result, Scope, Stub, TypeId, TypeSystem};

#[derive(Clone, Debug)]
pub struct Body<'a> {
    pub il: &'a [u8],
    pub clauses: Vec<ExceptionClause>,
    /// As declared, so only an upper bound.
    pub max_stack: u16,
    pub locals: Vec<Local>,
    pub init_locals: bool,
    /// Where the tokens in `il` and `clauses` are resolved.
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub ty: TypeId,
    pub pinned: bool,
}

impl TypeSystem {
    /// `None` for a method that is abstract, native or a P/Invoke. Each call reads the body anew.
    pub fn body(&self, method: MethodId) -> Result<Option<Body<'_>>> {
        if let Some(stub) = self.stub(method)? {
            return Ok(Some(stub.body()));
        }
        let Some((module, token)) = self.method_token(method) else { return Ok(None) };
        let metadata = self.metadata(module);
        let Some(body) = metadata.method_body(token)? else { return Ok(None) };
        let scope = Scope { module, generics: self.method_generics(method) };
        let local = |declared: &Type| -> Result<Local> {
            let open = self.read_type(module, declared)?;
            self.require_bound(open, scope)?;
            let pinned = matches!(declared.unmodified(), Type::Pinned(_));
            Ok(Local { ty: self.substitute(open, scope.generics)?, pinned })
        };
        let mut locals = Vec::new();
        if body.locals.is_some() {
            let declared = metadata.local_types(body.locals)?;
            locals.reserve_exact(declared.len());
            for declared in &declared {
                locals.push(local(declared)?);
            }
        }
        let tatsu_cil::MethodBody { il, clauses, max_stack, init_locals, .. } = body;
        Ok(Some(Body { il, clauses, max_stack, locals, init_locals, scope }))
    }

    /// The [`Body::il`] of a method, without loading its locals.
    pub fn il(&self, method: MethodId) -> Result<Option<&[u8]>> {
        Ok(match (self.stub(method)?, self.method_token(method)) {
            (Some(stub), _) => Some(stub.il()),
            (_, Some((module, token))) => {
                self.metadata(module).method_body(token)?.map(|body| body.il)
            }
            _ => None,
        })
    }

    /// The [`Body::scope`] of a method, without reading the body.
    pub fn scope(&self, method: MethodId) -> Result<Scope> {
        Ok(match self.method_token(method) {
            Some((module, _)) if self.stub(method)?.is_none() => {
                Scope { module, generics: self.method_generics(method) }
            }
            _ => Scope::synthetic(),
        })
    }

    fn stub(&self, method: MethodId) -> Result<Option<&Stub>> {
        let cache = &self.method_record(method).stub;
        if cache.get().is_none() {
            let stub = if self.may_be_synthetic(method) { self.synthesize(method)? } else { None };
            cache.get_or_init(|| stub.map(Box::new));
        }
        Ok(cache.get().and_then(|stub| stub.as_deref()))
    }
}
