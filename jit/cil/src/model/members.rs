//! Views of the model's definitions by owner and by name.

use rustc_hash::FxHashMap;

use super::{Assembly, MAX_NESTING, MemberRef, MemberSig};
use crate::sig::{MethodSig, Type};
use crate::{Error, Result, Token};

/// What remains in one type after removals.
#[derive(Clone, Debug, Default)]
pub struct Members {
    pub fields: Vec<Token>,
    pub methods: Vec<Token>,
    pub nested_types: Vec<Token>,
    depth: usize,
}

impl Assembly {
    /// The members of each type, by [`Token::index`], or `None` for a type that is removed.
    pub fn members(&self) -> Result<Vec<Option<Members>>> {
        fn owner<'a>(
            all: &'a mut [Option<Members>],
            owner: Token,
            name: &str,
        ) -> Result<Option<&'a mut Members>> {
            let members = all.get_mut(owner.index()).map(Option::as_mut);
            members.ok_or_else(|| Error::new(format_args!("{name} has no valid enclosing type")))
        }
        let mut all = vec![Some(Members::default()); self.types.len()];
        let remains = |token: &Token| !self.removed.contains(token);
        for (token, ty) in self.types.iter() {
            let mut depth = remains(&token).then_some(0);
            if let (Some(enclosing), true) = (ty.enclosing, remains(&token)) {
                depth = owner(&mut all[..token.index()], enclosing, &ty.name)?.map(|outer| {
                    outer.nested_types.push(token);
                    outer.depth + 1
                });
            }
            if depth > Some(MAX_NESTING) {
                return Err(Error::new(format_args!(
                    "types are nested more than {MAX_NESTING} deep"
                )));
            }
            all[token.index()] = depth.map(|depth| Members { depth, ..Members::default() });
        }
        for (token, field) in self.fields.iter().filter(|(token, _)| remains(token)) {
            if let Some(members) = owner(&mut all, field.owner, &field.name)? {
                members.fields.push(token);
            }
        }
        for (token, method) in self.methods.iter().filter(|(token, _)| remains(token)) {
            if let Some(members) = owner(&mut all, method.owner, &method.name)? {
                members.methods.push(token);
            }
        }
        Ok(all)
    }
}

/// Finds the definition that a reference names.
pub(crate) struct MemberIndex<'a> {
    fields: FxHashMap<(Token, &'a str, &'a Type), Token>,
    methods: FxHashMap<(Token, &'a str, &'a MethodSig), Token>,
}

impl<'a> MemberIndex<'a> {
    pub fn new(assembly: &'a Assembly) -> MemberIndex<'a> {
        // Reversed, so that the first of two equal definitions wins.
        let (fields, methods) = (assembly.fields.iter().rev(), assembly.methods.iter().rev());
        MemberIndex {
            fields: fields.map(|(token, it)| ((it.owner, &*it.name, &it.ty), token)).collect(),
            methods: methods
                .map(|(token, it)| ((it.owner, &*it.name, &it.signature), token))
                .collect(),
        }
    }

    /// A vararg call site finds the method that its fixed parameters match.
    pub fn find(&self, member: &MemberRef) -> Option<Token> {
        let (parent, name) = (member.parent, member.name.as_str());
        match &member.signature {
            MemberSig::Field(ty) => self.fields.get(&(parent, name, ty)).copied(),
            MemberSig::Method(site @ MethodSig { sentinel: Some(fixed), .. }) => {
                let mut declared = MethodSig { sentinel: None, ..site.clone() };
                declared.params.truncate(*fixed);
                self.methods.get(&(parent, name, &declared)).copied()
            }
            MemberSig::Method(signature) => self.methods.get(&(parent, name, signature)).copied(),
        }
    }
}
