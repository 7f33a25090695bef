//! A module with the indices that find its types and methods by name.
//!
//! The indices are built on first use and shared by every type system on every thread.

use std::hash::{BuildHasher, Hash};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxBuildHasher;
use tatsu_cil::flags::TypeFlags;
use tatsu_cil::{Module, Table, Token};

use crate::{LoadErrorKind, Result};

pub struct Assembly {
    module: Module,
    origin: String,
    name: String,
    /// Every `TypeDef` and `ExportedType`, sorted by the hash of its [`TypeName`].
    types: OnceLock<Box<[(u32, Token)]>>,
    /// For each `TypeDef`, the hashes of its methods' names.
    method_names: Box<[OnceLock<Box<[u32]>>]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TypeName<'a> {
    /// The `TypeDef` of the enclosing type, or nil.
    pub enclosing: Token,
    pub namespace: &'a str,
    pub name: &'a str,
}

pub(crate) fn hash_of(name: impl Hash) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}

impl Assembly {
    /// `origin` is what errors call the assembly: usually its path.
    pub fn new(module: Module, origin: impl Into<String>) -> Arc<Assembly> {
        let method_names = module.tokens(Table::TypeDef).map(|_| OnceLock::new()).collect();
        let origin = origin.into();
        let name = module.name().unwrap_or(&origin).to_owned();
        Arc::new(Assembly { module, origin, name, types: OnceLock::new(), method_names })
    }

    pub fn open(path: &Path) -> Result<Arc<Assembly>> {
        let module =
            Module::open(path).map_err(|error| LoadErrorKind::Unreadable(error.to_string()))?;
        Ok(Assembly::new(module, path.display().to_string()))
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `TypeDef` of that name, or else the `ExportedType` that forwards it.
    pub(crate) fn find_type(&self, name: TypeName) -> Option<Token> {
        let index = self.types.get_or_init(|| {
            let tokens = self.module.tokens(Table::TypeDef);
            self.module.prefetch_names(tokens.clone());
            self.module.prefetch_names(self.module.tokens(Table::ExportedType));
            let mut index: Box<[_]> = tokens
                .chain(self.module.tokens(Table::ExportedType))
                .filter_map(|token| Some((hash_of(self.type_name(token)?), token)))
                .collect();
            index.sort_unstable_by_key(|&(hash, token)| u64::from(hash) << 32 | u64::from(token.0));
            index
        });
        let hash = hash_of(name);
        index[index.partition_point(|entry| entry.0 < hash)..]
            .iter()
            .take_while(|entry| entry.0 == hash)
            .map(|entry| entry.1)
            .find(|&token| self.type_name(token) == Some(name))
    }

    /// A nested type is forwarded with its outermost type, so its own row has no name here.
    fn type_name(&self, token: Token) -> Option<TypeName<'_>> {
        if token.is(Table::ExportedType) {
            let row = self.module.exported_type(token).ok()?;
            let name = TypeName { enclosing: Token::NIL, namespace: row.namespace, name: row.name };
            return row.implementation.is(Table::AssemblyRef).then_some(name);
        }
        let (flags, namespace, name) = self.module.type_def_name(token).ok()?;
        let is_nested = (flags & TypeFlags::VISIBILITY_MASK).bits() > TypeFlags::PUBLIC.bits();
        let enclosing = if is_nested { self.module.enclosing_type(token)? } else { Token::NIL };
        Some(TypeName { enclosing, namespace, name })
    }

    /// The `MethodDef`s of a type that have the given name.
    pub(crate) fn methods_named<'a>(
        &'a self,
        type_def: Token,
        name: &'a str,
    ) -> impl Iterator<Item = Token> + 'a {
        let name_of = |method| self.module.method_name(method).unwrap_or_default();
        let methods = self.module.methods_of(type_def);
        let hashes = self.method_names[type_def.index()].get_or_init(|| {
            self.module.prefetch_names(methods.clone());
            methods.clone().map(|method| hash_of(name_of(method))).collect()
        });
        let hash = hash_of(name);
        let mut next = 0;
        std::iter::from_fn(move || {
            next += hashes[next..].iter().position(|&candidate| candidate == hash)? + 1;
            methods.clone().nth(next - 1)
        })
        .filter(move |&method| name_of(method) == name)
    }
}
