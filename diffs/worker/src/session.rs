//! Lists and compiles the methods of one assembly, for one pointer width.

use std::cell::OnceCell;
use std::sync::Arc;

use tatsu_cil::Token;
use tatsu_cil::il::{Op, Opcode, instructions};
use tatsu_compiler::host::MethodHandle;
use tatsu_runtime::host::{Host, OnMissing};
use tatsu_types::{
    Entity, Generics, LoadError, MethodId, ModuleId, Result, Scope, TypeId, TypeSystem,
};

use crate::{Input, Source, instantiations};

pub struct Session {
    host: Host,
    module: ModuleId,
    source: Arc<Source>,
    value_types: OnceCell<Vec<TypeId>>,
}

/// What there is to compile for one `MethodDef`.
pub enum Plan {
    /// It has no IL, its source does not list it, or it is generic and those are left out.
    Nothing,
    /// An `[Intrinsic]` whose body only calls itself, for a JIT to replace.
    SetAside(MethodId),
    /// The method, or its chosen instantiations.
    Compile { methods: Vec<MethodHandle>, il_bytes: usize },
}

impl Session {
    pub fn new(input: &Input, pointer_size: u32, on_missing: OnMissing) -> Session {
        let types = TypeSystem::new(input.resolver.clone(), pointer_size);
        let module = types.add_assembly(&input.assembly);
        let (host, source) = (Host::new(types, on_missing), input.source.clone());
        Session { host, module, source, value_types: OnceCell::new() }
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The method that a `MethodDef` declares, with no generic arguments.
    pub fn declaration(&self, token: Token) -> Result<MethodId> {
        let scope = Scope { module: self.module, generics: Generics::NONE };
        match self.host.types().resolve(scope, token)? {
            Entity::Method(method) => Ok(method),
            _ => Err(LoadError::invalid(format!("token {token} is not a method"))),
        }
    }

    /// The name of a `MethodDef`, or its token if not even that can be read.
    pub fn declared_name(&self, token: Token) -> String {
        match self.declaration(token) {
            Ok(method) => self.host.types().method_description(method),
            Err(_) => format!("method {token}"),
        }
    }

    pub fn plan(&self, token: Token, with_generics: bool) -> Result<Plan> {
        let types = self.host.types();
        let metadata = types.metadata(self.module);
        let listed = self.source.methods_at(token);
        if listed.is_some_and(<[_]>::is_empty) {
            return Ok(Plan::Nothing);
        }
        let Some(body) = metadata.method_body(token)? else { return Ok(Plan::Nothing) };
        let declared = self.declaration(token)?;
        let is_generic = types.arity(types.method_owner(declared)) != 0
            || metadata.generic_params_of(token).len() != 0;
        let methods = match (is_generic, with_generics) {
            (false, _) => vec![declared],
            (true, false) => return Ok(Plan::Nothing),
            (true, true) => {
                let candidates = self.value_types.get_or_init(|| instantiations::candidates(types));
                match listed {
                    Some(listed) => instantiations::find(types, declared, listed, candidates)?,
                    None => instantiations::choose(types, declared, candidates)?,
                }
            }
        };
        if self.is_placeholder(methods[0], body.il)? {
            return Ok(Plan::SetAside(declared));
        }
        let methods =
            methods.iter().map(|&method| self.host.handle(method)).collect::<Result<_>>()?;
        Ok(Plan::Compile { methods, il_bytes: body.il.len() })
    }

    fn is_placeholder(&self, method: MethodId, il: &[u8]) -> Result<bool> {
        let types = self.host.types();
        // The call and the `ret` are its last six bytes, which rules out most methods unread.
        let is_call = |byte: u8| byte == Opcode::Call as u8 || byte == Opcode::Callvirt as u8;
        if !il.last_chunk().is_some_and(|&[call, _, _, _, _, _]| is_call(call)) {
            return Ok(false);
        }
        let ops = instructions(il).map_while(|decoded| decoded.ok()).map(|each| each.op);
        let mut ops = ops.skip_while(|op| matches!(op, Op::LoadArg(_)));
        let (Some(Op::Call(callee) | Op::CallVirtual(callee)), Some(Op::Return)) =
            (ops.next(), ops.next())
        else {
            return Ok(false);
        };
        let scope = types.scope(method)?;
        Ok(!scope.is_synthetic()
            && types.resolve_method(scope, callee).is_ok_and(|callee| callee == method)
            && types.is_intrinsic(method)?)
    }
}
