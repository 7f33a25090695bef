//! Opens an assembly with the means to resolve its references.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tatsu_cil::{Table, Token};
use tatsu_types::{Assembly, LoadError, Resolver};

use crate::{MethodName, Source};

#[derive(Clone)]
pub struct Input {
    /// Its methods are sorted and distinct.
    pub source: Arc<Source>,
    pub assembly: Arc<Assembly>,
    pub resolver: Arc<Resolver>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Unreadable(#[from] tatsu_cil::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{assembly}: no method has the token {token:#010x}")]
    NoSuchMethod { assembly: String, token: u32 },
}

impl Input {
    /// The `MethodDef`s to compile, in order.
    pub fn tokens(&self) -> Vec<Token> {
        let Some(methods) = &self.source.methods else {
            return self.assembly.module().tokens(Table::MethodDef).collect();
        };
        let distinct = methods.chunk_by(|first, second| first.token == second.token);
        distinct.map(|methods| Token(methods[0].token)).collect()
    }
}

impl Source {
    /// The entries for one `MethodDef`, if this sorted source has a list.
    pub(crate) fn methods_at(&self, token: Token) -> Option<&[MethodName]> {
        let methods = self.methods.as_ref()?;
        let from = &methods[methods.partition_point(|method| method.token < token.0)..];
        Some(&from[..from.partition_point(|method| method.token == token.0)])
    }
}

/// Inputs with the same folders share a resolver, so each reference is opened once.
#[derive(Default)]
pub struct Opener {
    resolvers: HashMap<Vec<PathBuf>, Arc<Resolver>>,
}

impl Opener {
    pub fn open(&mut self, mut source: Source) -> Result<Input, OpenError> {
        let module = tatsu_cil::open_program(&source.file)?;
        if let Some(methods) = &mut source.methods {
            methods.sort();
            methods.dedup();
            let known = module.tokens(Table::MethodDef);
            if let Some(stray) = methods.iter().find(|each| !known.contains(Token(each.token))) {
                let token = stray.token;
                return Err(OpenError::NoSuchMethod { assembly: source.description(), token });
            }
        }
        let resolver = self.resolver(&source.folders)?;
        // The core library is one assembly, whether it is an input or a reference.
        let assembly = match Path::new(resolver.core().origin()) == source.file {
            true => resolver.core().clone(),
            false => Assembly::new(module, source.description()),
        };
        Ok(Input { source: Arc::new(source), assembly, resolver })
    }

    fn resolver(&mut self, folders: &[PathBuf]) -> Result<Arc<Resolver>, OpenError> {
        if let Some(known) = self.resolvers.get(folders) {
            return Ok(known.clone());
        }
        let resolver = Resolver::framework(folders.to_vec())?
            .unwrap_or_else(|| tatsu_corelib::resolver(folders.to_vec()));
        self.resolvers.insert(folders.to_vec(), resolver.clone());
        Ok(resolver)
    }
}
