//! Names of classes, methods and fields, and the `.typedef` aliases that can stand for them.

use super::lexer::Kind;
use super::{Name, Parser, split_name};
use crate::model::{
    Assembly, AssemblyName, Attribute, MAX_NESTING, MemberRef, MemberSig, ModuleRef,
};
use crate::sig::Type;
use crate::{Result, Token};

/// The most parts of a type, or bytes of an attribute, in one alias. Each use copies them.
const MAX_ALIAS_SIZE: usize = 1024;

#[derive(Clone)]
pub(super) enum Alias {
    Type(Type),
    Class(Token),
    Member(Token),
    /// With its owner, if that was given.
    Attribute(Option<Token>, Attribute),
}

impl<'a> Parser<'a> {
    /// The rest of a `.typedef`.
    pub(super) fn alias(&mut self) -> Result<()> {
        let position = self.position;
        let alias = if self.eat(".custom") {
            let (owner, attribute) = self.attribute_with_owner()?;
            Alias::Attribute(owner, attribute)
        } else if self.at_member()? {
            Alias::Member(self.any_token()?)
        } else if self.at_type() {
            Alias::Type(self.ty()?)
        } else {
            Alias::Class(self.class_name()?)
        };
        let size = match &alias {
            Alias::Type(ty) => ty.part_count(),
            Alias::Attribute(_, attribute) => attribute.value.len(),
            _ => 0,
        };
        if size > MAX_ALIAS_SIZE {
            return Err(self.error_at(position, "this is too large for a .typedef"));
        }
        self.expect("as")?;
        let name = self.dotted_name()?;
        self.names.aliases.insert(name, alias);
        Ok(())
    }

    pub(super) fn alias_ahead(&self) -> Option<&Alias> {
        self.names.aliases.get(self.ahead(0).trim_matches('\''))
    }

    /// `mdtoken(N)`, if that comes next.
    fn raw_token(&mut self) -> Result<Option<Token>> {
        let number = self.eat("mdtoken").then(|| self.parenthesised(Self::int32)).transpose()?;
        Ok(number.map(|number| Token(number as u32)))
    }

    /// The reference to an assembly, which is declared here if the text has not done so.
    pub(super) fn library(&mut self, name: Name<'a>) -> Token {
        *self.names.libraries.entry(name).or_insert_with_key(|name| {
            let identity =
                if name == "mscorlib" { AssemblyName::mscorlib() } else { AssemblyName::new(name) };
            self.assembly.assembly_refs.push(identity)
        })
    }

    pub(super) fn module_ref(&mut self, name: &str) -> Token {
        self.assembly.module_refs.intern(ModuleRef { name: name.to_owned() })
    }

    /// A class of the core library, which may be the assembly being defined.
    pub(super) fn core_class(&mut self, full_name: &'static str) -> Token {
        let local = self.names.classes.get(&(None, full_name.into())).copied();
        local.unwrap_or_else(|| {
            let core = self.library("mscorlib".into());
            self.class_in(core, full_name)
        })
    }

    fn class_in(&mut self, scope: Token, full_name: &str) -> Token {
        let (namespace, name) = split_name(full_name);
        self.assembly.type_ref(scope, namespace, name)
    }

    /// `[assembly]`, `[.module name]` or `[*]`. Gives `None` for this very module.
    fn scope(&mut self) -> Result<Option<Token>> {
        self.between(["[", "]"], |this| {
            if this.eat("*") {
                return Ok(Some(Token::NIL));
            }
            if this.eat(".module") {
                let name = this.dotted_name()?;
                return Ok((name != this.assembly.module_name).then(|| this.module_ref(&name)));
            }
            if let Some(token) = this.raw_token()? {
                return Ok(Some(token));
            }
            let name = this.dotted_name()?;
            let is_own = this.assembly.manifest.as_ref().is_some_and(|own| own.name == name);
            Ok((!is_own || this.names.libraries.contains_key(&name)).then(|| this.library(name)))
        })
    }

    pub(super) fn class_name(&mut self) -> Result<Token> {
        if let Some(&Alias::Class(class)) = self.alias_ahead() {
            self.advance();
            return Ok(class);
        }
        if let Some(token) = self.raw_token()? {
            return Ok(token);
        }
        if self.peek().kind == Kind::Directive {
            let current = &self.assembly.types[self.class];
            let relative = match self.ahead(0) {
                ".this" => Some(self.class).filter(|&class| class != Assembly::GLOBALS),
                ".base" => current.extends,
                ".nester" => current.enclosing,
                _ => None,
            };
            let class = relative.ok_or_else(|| self.expected("the name of a class"))?;
            self.advance();
            return Ok(class);
        }
        let scope = if self.at("[") { self.scope()? } else { None };
        self.class_path(scope)
    }

    /// `Outer/Inner`, in another assembly or module or else in this one.
    fn class_path(&mut self, mut scope: Option<Token>) -> Result<Token> {
        let mut enclosing = None;
        for _ in 0..=MAX_NESTING {
            let (position, name) = (self.position, self.dotted_name()?);
            let key = (enclosing, name);
            let class = match (scope, self.names.classes.get(&key)) {
                (Some(scope), _) => self.class_in(scope, &key.1),
                (None, Some(&local)) => local,
                (None, None) if enclosing.is_none() && self.is_implicit_core_class(&key.1) => {
                    let core = self.library("mscorlib".into());
                    self.class_in(core, &key.1)
                }
                (None, None) => {
                    let cause =
                        format!("class `{}` is not defined here and names no [assembly]", key.1);
                    return Err(self.error_at(position, cause));
                }
            };
            if !self.eat("/") {
                return Ok(class);
            }
            enclosing = Some(class);
            scope = enclosing.filter(|class| !class.is(crate::Table::TypeDef));
        }
        Err(self.error(format_args!("types are nested more than {MAX_NESTING} deep")))
    }

    fn is_implicit_core_class(&self, full_name: &str) -> bool {
        full_name.starts_with("System.")
            && !self.names.classes.contains_key(&(None, "System.Object".into()))
    }

    /// A class name or any type, as a token.
    pub(super) fn type_token(&mut self) -> Result<Token> {
        if !self.at_type() {
            return self.class_name();
        }
        let ty = self.ty()?;
        Ok(self.assembly.type_token(ty))
    }

    pub(super) fn member_name(&mut self) -> Result<Name<'a>> {
        if self.at(".ctor") || self.at(".cctor") {
            Ok(self.advance().into())
        } else {
            self.dotted_name()
        }
    }

    /// `Parent::name`, or a bare name, which belongs to `default_parent`.
    pub(super) fn qualified_name(&mut self, default_parent: Token) -> Result<(Token, Name<'a>)> {
        let start = self.position;
        if self.at(".ctor")
            || self.at(".cctor")
            || self.at_name() && !self.at_type() && !self.at("mdtoken")
        {
            let name = self.member_name()?;
            if !self.at("::") && !self.at("/") {
                return Ok((default_parent, name));
            }
        } else if self.at("[") {
            let module = self.scope()?.unwrap_or(Assembly::GLOBALS);
            if self.eat("::") {
                return Ok((module, self.member_name()?));
            }
        }
        self.position = start;
        let parent = self.type_token()?;
        self.expect("::")?;
        Ok((parent, self.member_name()?))
    }

    /// A member given by an alias or a raw token, if that comes next.
    fn abbreviated_member(&mut self) -> Result<Option<Token>> {
        if let Some(&Alias::Member(member)) = self.alias_ahead() {
            self.advance();
            return Ok(Some(member));
        }
        self.raw_token()
    }

    fn intern_member(&mut self, position: usize, member: MemberRef) -> Token {
        let is_global = member.parent == Assembly::GLOBALS;
        let token = self.assembly.member_refs.intern(member);
        if is_global && self.generics.used_early.is_none() {
            self.pending.local_members.push((token, position));
        }
        token
    }

    pub(super) fn method_token(&mut self) -> Result<Token> {
        self.method_token_in(Assembly::GLOBALS, false)
    }

    /// `needs_this` is for the instructions after which `instance` goes without saying.
    pub(super) fn method_token_in(
        &mut self,
        default_parent: Token,
        needs_this: bool,
    ) -> Result<Token> {
        if let Some(token) = self.abbreviated_member()? {
            return Ok(token);
        }
        let mut signature = self.result()?;
        signature.has_this |= needs_this;
        let (position, (parent, name)) = (self.position, self.qualified_name(default_parent)?);
        let mut arguments = Vec::new();
        if self.eat_words("< [") {
            signature.generic_params = self.number::<u16>()?.into();
            self.expect("]")?;
            self.expect(">")?;
        } else if self.at("<") {
            arguments = self.type_arguments()?;
            signature.generic_params = arguments.len() as u32;
        }
        self.params(&mut signature)?;
        let member =
            MemberRef { parent, name: name.into(), signature: MemberSig::Method(signature) };
        let method = self.intern_member(position, member);
        Ok(if arguments.is_empty() { method } else { self.assembly.method_spec(method, arguments) })
    }

    pub(super) fn field_token(&mut self) -> Result<Token> {
        if let Some(token) = self.abbreviated_member()? {
            return Ok(token);
        }
        let signature = MemberSig::Field(self.ty()?);
        let (position, (parent, name)) = (self.position, self.qualified_name(Assembly::GLOBALS)?);
        Ok(self.intern_member(position, MemberRef { parent, name: name.into(), signature }))
    }

    fn at_member(&mut self) -> Result<bool> {
        Ok(self.at("field")
            || matches!(self.alias_ahead(), Some(Alias::Member(_)))
            || self.at("method") && !self.at_function_pointer()?)
    }

    /// A type, `method ...` or `field ...`.
    pub(super) fn any_token(&mut self) -> Result<Token> {
        if self.at_number() {
            return Ok(Token(self.int32()? as u32));
        }
        if !self.at_member()? {
            return self.type_token();
        }
        if self.eat("field") {
            return self.field_token();
        }
        self.eat("method");
        self.method_token()
    }
}
