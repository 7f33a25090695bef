//! Custom attributes and declarative security, as bytes or spelled out (ECMA-335 II.23.3).

use super::Parser;
use super::lexer::{Kind, unquote};
use super::literals::{Integers, utf16_bytes};
use super::references::Alias;
use crate::bytes::{put_compressed, put_counted};
use crate::model::{Assembly, Attribute, GenericParam, MAX_NESTING, Security};
use crate::sig::element;
use crate::text::keywords::{SECURITY_ACTIONS, SIMPLE_TYPES};
use crate::{Result, Table, Token};

const PROLOG: [u8; 2] = [1, 0];
const SYSTEM_TYPE: u8 = 0x50;
const BOXED: u8 = 0x51;
const FIELD: u8 = 0x53;
const PROPERTY: u8 = 0x54;
const ENUM: u8 = 0x55;
const NULL_STRING: u8 = 0xFF;

/// What a `.custom` applies to: usually the declaration before it.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Module,
    Class(Token),
    Interface(Token, usize),
    Field(Token),
    Method(Token),
    Param(Token, usize),
    GenericParam(Token, usize),
    Constraint(Token, usize, usize),
}

fn generic_params_of(assembly: &mut Assembly, owner: Token) -> &mut [GenericParam] {
    match owner.table() {
        Some(Table::MethodDef) => &mut assembly.methods[owner].generic_params,
        _ => &mut assembly.types[owner].generic_params,
    }
}

impl Parser<'_> {
    /// Parses an attribute of `owner`, if one comes next.
    pub(super) fn attribute_of(&mut self, owner: Owner) -> Result<bool> {
        let mut parsed = Vec::new();
        if !self.attribute_into(&mut parsed)? {
            return Ok(false);
        }
        let assembly = &mut self.assembly;
        let list = match owner {
            Owner::Module => {
                assembly
                    .other_attributes
                    .extend(parsed.into_iter().map(|it| (Assembly::MODULE, it)));
                return Ok(true);
            }
            Owner::Class(class) => &mut assembly.types[class].attributes,
            Owner::Interface(class, index) => {
                &mut assembly.types[class].interfaces[index].attributes
            }
            Owner::Field(field) => &mut assembly.fields[field].attributes,
            Owner::Method(method) => &mut assembly.methods[method].attributes,
            Owner::Param(method, index) => &mut assembly.methods[method].params[index].attributes,
            Owner::GenericParam(of, index) => {
                &mut generic_params_of(assembly, of)[index].attributes
            }
            Owner::Constraint(of, param, index) => {
                &mut generic_params_of(assembly, of)[param].constraints[index].attributes
            }
        };
        list.extend(parsed);
        Ok(true)
    }

    /// Parses an attribute, if one comes next. It joins `list` unless it names its own owner.
    pub(super) fn attribute_into(&mut self, list: &mut Vec<Attribute>) -> Result<bool> {
        let (owner, attribute) = if self.eat(".custom") {
            self.attribute_with_owner()?
        } else if let Some(Alias::Attribute(owner, attribute)) = self.alias_ahead().cloned() {
            self.advance();
            (owner, attribute)
        } else {
            return Ok(false);
        };
        match owner {
            Some(owner) => self.assembly.other_attributes.push((owner, attribute)),
            None => list.push(attribute),
        }
        Ok(true)
    }

    /// The rest of a `.custom`.
    pub(super) fn attribute_with_owner(&mut self) -> Result<(Option<Token>, Attribute)> {
        let owner = self.at("(").then(|| self.parenthesised(Self::any_token)).transpose()?;
        let constructor = self.method_token_in(Assembly::GLOBALS, true)?;
        let value = if !self.eat("=") {
            Vec::new()
        } else if self.at("{") {
            self.between(["{", "}"], Self::spelled_arguments)?
        } else if self.at("(") {
            self.bytes()?
        } else {
            self.string()?.as_bytes().to_vec()
        };
        Ok((owner, Attribute { constructor, value }))
    }

    /// The rest of a `.param type` or `.param constraint` of the class or method `of`.
    pub(super) fn generic_param_owner(&mut self, of: Token) -> Result<Owner> {
        let is_constraint = self.eat("constraint");
        if !is_constraint {
            self.expect("type")?;
        }
        let position = self.position;
        let index = match self.bracketed_number::<usize>()? {
            Some(from_one) => from_one.checked_sub(1),
            None => {
                let name = self.dotted_name()?;
                generic_params_of(&mut self.assembly, of)
                    .iter()
                    .position(|param| param.name == name)
            }
        };
        let count = generic_params_of(&mut self.assembly, of).len();
        let index = index.filter(|&index| index < count);
        let index =
            index.ok_or_else(|| self.error_at(position, "there is no such generic parameter"))?;
        if !is_constraint {
            return Ok(Owner::GenericParam(of, index));
        }
        self.expect(",")?;
        let token = self.type_token()?;
        let constraints = &mut generic_params_of(&mut self.assembly, of)[index].constraints;
        let constraint = constraints.iter().position(|it| it.token == token).unwrap_or_else(|| {
            constraints.push(token.into());
            constraints.len() - 1
        });
        Ok(Owner::Constraint(of, index, constraint))
    }

    fn spelled_arguments(&mut self) -> Result<Vec<u8>> {
        let mut blob = PROLOG.to_vec();
        while !matches!(self.ahead(0), "}" | "field" | "property") {
            self.argument(&mut blob, false)?;
        }
        let (count, named) = self.named_arguments()?;
        blob.extend((count as u16).to_le_bytes());
        blob.extend(named);
        Ok(blob)
    }

    /// Gives their number and their bytes.
    fn named_arguments(&mut self) -> Result<(usize, Vec<u8>)> {
        let (mut count, mut blob) = (0, Vec::new());
        while let Some(kind) = self.eat_spelling(&[("field", FIELD), ("property", PROPERTY)]) {
            blob.push(kind);
            let start = blob.len();
            if self.eat("enum") {
                blob.push(ENUM);
                self.reflected_type(&mut blob)?;
            } else {
                blob.push(self.argument_tag()?);
            }
            if self.eat_words("[ ]") {
                blob.insert(start, element::VECTOR);
            }
            put_counted(&mut blob, self.dotted_name()?.as_bytes())?;
            self.expect("=")?;
            self.argument(&mut blob, false)?;
            count += 1;
        }
        Ok((count, blob))
    }

    fn argument_tag(&mut self) -> Result<u8> {
        let tag = self.eat_spelling(&[("type", SYSTEM_TYPE), ("object", BOXED)]);
        tag.or_else(|| self.eat_spelling(SIMPLE_TYPES)?.element())
            .ok_or_else(|| self.expected("an argument's type"))
    }

    /// `TYPE(value)` or `TYPE[count](value ...)`. A boxed one starts with its type.
    fn argument(&mut self, blob: &mut Vec<u8>, is_boxed: bool) -> Result<()> {
        if self.eat("bytearray") {
            return self.bytes().map(|bytes| blob.extend(bytes));
        }
        let start = self.position;
        let scalar = match self.ahead(0) {
            "type" | "object" | "string" => None,
            _ => Some(self.scalar_type()?),
        };
        self.position = start;
        let tag = self.argument_tag()?;
        let count = self.bracketed_number::<i32>()?;
        if is_boxed {
            blob.extend(count.map(|_| element::VECTOR).into_iter().chain([tag]));
        }
        blob.extend(count.into_iter().flat_map(i32::to_le_bytes));
        self.expect("(")?;
        while !self.eat(")") {
            match (&scalar, tag) {
                (Some(scalar), _) => blob.extend(self.scalar(scalar, Integers::AreBits)?),
                (_, BOXED) => self.nested(|this| this.argument(blob, true))?,
                _ if self.eat("nullref") => blob.push(NULL_STRING),
                (_, SYSTEM_TYPE) => self.reflected_type(blob)?,
                _ => self.argument_text(blob)?,
            }
        }
        Ok(())
    }

    fn argument_text(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        match self.peek().kind {
            Kind::Quoted | Kind::String => put_counted(blob, unquote(self.advance()).as_bytes()),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// A class, stored by the name that reflection knows it by.
    fn reflected_type(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        if self.eat("class") {
            return self.argument_text(blob);
        }
        let innermost = self.class_name()?;
        let Assembly { types, type_refs, assembly_refs, .. } = &self.assembly;
        let outer = |&class: &Token| {
            types.get(class).map_or_else(|| Some(type_refs.get(class)?.scope), |it| it.enclosing)
        };
        let path: Vec<_> =
            std::iter::successors(Some(innermost), outer).take(MAX_NESTING).collect();
        let names = path.iter().rev().filter_map(|&class| self.top_level_name(class));
        let names = names.map(|(namespace, name)| {
            [namespace, name].join(if namespace.is_empty() { "" } else { "." })
        });
        let mut text = names.collect::<Vec<_>>().join("+");
        if let Some(library) = path.last().and_then(|&scope| assembly_refs.get(scope)) {
            text.extend([", ", &library.name]);
        }
        put_counted(blob, text.as_bytes())
    }

    /// Parses a `.permissionset` or `.permission`, if one comes next. The latter is dropped,
    /// because only the .NET Framework could turn it into a set.
    pub(super) fn security(&mut self) -> Result<Option<Option<Security>>> {
        let Some(is_set) = self.eat_spelling(&[(".permissionset", true), (".permission", false)])
        else {
            return Ok(None);
        };
        let action = self
            .eat_spelling(SECURITY_ACTIONS)
            .ok_or_else(|| self.expected("a security action"))?;
        if !is_set {
            return self.skip_permission().map(|()| Some(None));
        }
        self.eat("=");
        let permission_set = match self.ahead(0) {
            "(" => self.bytes()?,
            "{" => self.spelled_permissions()?,
            _ => utf16_bytes(&self.string()?),
        };
        Ok(Some(Some(Security { action, permission_set })))
    }

    fn skip_permission(&mut self) -> Result<()> {
        self.type_token()?;
        if self.eat("=") {
            self.between(["{", "}"], Self::spelled_arguments)?;
        } else if self.at("(") {
            self.list(["(", ")"], |this| {
                this.string()?;
                this.expect("=")?;
                this.skip_permission_value()
            })?;
        }
        Ok(())
    }

    fn skip_permission_value(&mut self) -> Result<()> {
        if self.peek().kind == Kind::String {
            return self.string().map(drop);
        }
        if self.eat_any(&["true", "false"]) {
            return Ok(());
        }
        if self.at_number() {
            return self.int32().map(drop);
        }
        if !self.eat("int32") {
            self.class_name()?;
        }
        self.parenthesised(|this| {
            this.eat_any(&["int8 :", "int16 :", "int32 :"]);
            this.int32().map(drop)
        })
    }

    fn spelled_permissions(&mut self) -> Result<Vec<u8>> {
        let permissions = self.list(["{", "}"], |this| {
            let (mut permission, mut arguments) = (Vec::new(), Vec::new());
            this.reflected_type(&mut permission)?;
            this.expect("=")?;
            let (count, named) = this.between(["{", "}"], Self::named_arguments)?;
            put_compressed(&mut arguments, count)?;
            put_counted(&mut permission, &[arguments, named].concat())?;
            Ok(permission)
        })?;
        let mut blob = vec![b'.'];
        put_compressed(&mut blob, permissions.len())?;
        blob.extend(permissions.concat());
        Ok(blob)
    }
}
