//! Classes, and their members other than methods.

use super::attributes::Owner;
use super::lexer::Kind;
use super::types::numbered;
use super::{Name, Parser, split_name};
use crate::flags::{AccessorKind, FieldFlags, PropertyFlags, TypeFlags};
use crate::model::*;
use crate::sig::Type;
use crate::text::keywords::{ACCESSORS, FIELD_FLAGS, PROPERTY_FLAGS, TYPE_FLAGS};
use crate::{Result, Token};

/// The start of a `.class`.
struct Head<'a> {
    flags: TypeFlags,
    /// The base that `value` or `enum` implies.
    implied_base: Option<&'static str>,
    name: Name<'a>,
}

/// What surrounds a point of the text, during the first scan.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    class: Option<Token>,
    namespace_length: usize,
}

/// The longest namespace that `.namespace` may build, as every class inside copies it.
const MAX_NAMESPACE_LENGTH: usize = 1024;

/// The visibility that means the same for a class that is, or is not, nested.
fn fit_visibility(flags: TypeFlags, is_nested: bool) -> TypeFlags {
    let visibility = match (flags & TypeFlags::VISIBILITY_MASK, is_nested) {
        (TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC, true) => TypeFlags::NESTED_PUBLIC,
        (TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC, false) => TypeFlags::PUBLIC,
        (private, true) if private.is_empty() => TypeFlags::NESTED_PRIVATE,
        (nested, true) => nested,
        (_, false) => TypeFlags::empty(),
    };
    (flags - TypeFlags::VISIBILITY_MASK) | visibility
}

impl<'a> Parser<'a> {
    /// The first scan: declares every class. One that is opened again keeps its first flags.
    pub(super) fn declare_classes(&mut self) -> Result<()> {
        let mut namespace = String::new();
        let (mut outer, mut current, mut next) = (Vec::new(), Surroundings::default(), None);
        while self.peek().kind != Kind::End {
            let position = self.position;
            if outer.is_empty() && !self.eat("[") && self.own_name()? {
                continue;
            }
            match self.advance() {
                "{" => {
                    outer.push(current);
                    current = next.take().unwrap_or(current);
                }
                "}" => current = outer.pop().unwrap_or_default(),
                ".namespace" => {
                    namespace.truncate(current.namespace_length);
                    let name = self.dotted_name()?;
                    namespace.extend([&*name, if name.is_empty() { "" } else { "." }]);
                    if namespace.len() > MAX_NAMESPACE_LENGTH {
                        return Err(self.error_at(position, "the namespace is too long"));
                    }
                    next = Some(Surroundings { namespace_length: namespace.len(), ..current });
                }
                ".class" if !self.at("extern") && !self.at_number() => {
                    let class =
                        self.declare_class(current.class, &namespace[..current.namespace_length])?;
                    self.names.class_heads.insert(position, class);
                    next = Some(Surroundings { class: Some(class), namespace_length: 0 });
                }
                _ => {}
            }
        }
        self.position = 0;
        Ok(())
    }

    fn declare_class(&mut self, enclosing: Option<Token>, prefix: &str) -> Result<Token> {
        let Head { flags, name, .. } = self.class_head()?;
        let full_name = if prefix.is_empty() { name } else { format!("{prefix}{name}").into() };
        Ok(*self.names.classes.entry((enclosing, full_name)).or_insert_with_key(
            |(_, full_name)| {
                let (namespace, name) = split_name(full_name);
                let flags = fit_visibility(flags, enclosing.is_some());
                self.assembly
                    .types
                    .push(TypeDef { enclosing, ..TypeDef::new(namespace, name, flags, None) })
            },
        ))
    }

    fn class_head(&mut self) -> Result<Head<'a>> {
        let (mut bits, mut implied_base) = (0, None);
        loop {
            if self.eat("value") {
                implied_base.get_or_insert("System.ValueType");
            } else if self.eat("enum") {
                implied_base = Some("System.Enum");
            } else if !self.flag(TYPE_FLAGS, &mut bits)? {
                break;
            }
        }
        let mut flags = TypeFlags::from_bits_retain(bits);
        if flags.contains(TypeFlags::INTERFACE) {
            flags |= TypeFlags::ABSTRACT;
        }
        Ok(Head { flags, implied_base, name: self.dotted_name()? })
    }

    /// Parses a declaration that may stand in a class or outside one, if one comes next.
    pub(super) fn member(&mut self, owner: &mut Owner) -> Result<bool> {
        if let Some(&class) = self.names.class_heads.get(&self.position) {
            self.advance();
            self.class(class)?;
        } else if self.eat(".method") {
            self.method()?;
        } else if self.eat(".field") {
            *owner = Owner::Field(self.field()?);
        } else if self.eat(".data") {
            self.data()?;
        } else {
            return self.debug_information();
        }
        Ok(true)
    }

    fn class(&mut self, class: Token) -> Result<()> {
        let head = self.class_head()?;
        let outer_class = std::mem::replace(&mut self.class, class);
        let outer_generics = std::mem::take(&mut self.generics);
        let generic_params = self.generic_header(Self::generic_params, |this, params| {
            let earlier = &this.assembly.types[class].generic_params;
            this.generics.of_class = numbered(if params.is_empty() { earlier } else { params });
        })?;
        let ty = &mut self.assembly.types[class];
        if ty.generic_params.is_empty() {
            ty.generic_params = generic_params;
        }
        self.base(head.implied_base)?;
        self.interfaces()?;
        let mut owner = Owner::Class(class);
        self.block(|this| this.class_item(&mut owner))?;
        (self.class, self.generics) = (outer_class, outer_generics);
        Ok(())
    }

    fn base(&mut self, implied: Option<&'static str>) -> Result<()> {
        let is_object = |this: &Self, token| {
            this.assembly.type_specs.get(token) == Some(&Type::Object)
                || this.top_level_name(token) == Some(("System", "Object"))
        };
        let written = self.eat("extends").then(|| self.type_token()).transpose()?;
        let ty = &self.assembly.types[self.class];
        if ty.flags.contains(TypeFlags::INTERFACE) || is_object(self, self.class) {
            return Ok(());
        }
        let base = match (written.or(ty.extends), implied) {
            (Some(base), _) if !is_object(self, base) => base,
            (Some(object), None) if self.assembly.type_specs.get(object).is_none() => object,
            _ => self.core_class(implied.unwrap_or("System.Object")),
        };
        let is_value_type =
            matches!(self.top_level_name(base), Some(("System", "ValueType" | "Enum")))
                && self.top_level_name(self.class) != Some(("System", "Enum"));
        let ty = &mut self.assembly.types[self.class];
        ty.extends = Some(base);
        if is_value_type {
            ty.flags |= TypeFlags::SEALED;
        }
        Ok(())
    }

    fn interfaces(&mut self) -> Result<()> {
        let mut interfaces = Vec::new();
        while self.eat(if interfaces.is_empty() { "implements" } else { "," }) {
            interfaces.push(self.type_token()?.into());
        }
        let ty = &mut self.assembly.types[self.class];
        if ty.interfaces.is_empty() {
            ty.interfaces = interfaces;
        }
        Ok(())
    }

    /// One item of a class. `owner` takes the attributes that follow.
    fn class_item(&mut self, owner: &mut Owner) -> Result<()> {
        let class = self.class;
        if self.attribute_of(*owner)? {
            return Ok(());
        }
        *owner = Owner::Class(class);
        if self.eat(".pack") {
            self.assembly.types[class].layout.get_or_insert_default().packing = self.number()?;
        } else if self.eat(".size") {
            self.assembly.types[class].layout.get_or_insert_default().size = self.number()?;
        } else if self.eat(".property") {
            self.property()?;
        } else if self.eat(".event") {
            self.event()?;
        } else if self.eat(".override") {
            self.class_override()?;
        } else if self.eat(".param") {
            *owner = self.generic_param_owner(class)?;
        } else if self.eat_words(".interfaceimpl type") {
            let (position, interface) = (self.position, self.type_token()?);
            let index =
                self.assembly.types[class].interfaces.iter().position(|it| it.token == interface);
            let index = index
                .ok_or_else(|| self.error_at(position, "the class does not implement this"))?;
            *owner = Owner::Interface(class, index);
        } else if let Some(security) = self.security()? {
            self.assembly.types[class].security.extend(security);
        } else if !self.member(owner)? {
            return Err(self.expected("a member such as .field or .method"));
        }
        Ok(())
    }

    fn field(&mut self) -> Result<Token> {
        let offset = self.bracketed_number()?;
        let (mut bits, mut marshal) = (0, None);
        loop {
            if self.at("marshal") {
                marshal = self.marshal()?;
            } else if !self.flag(FIELD_FLAGS, &mut bits)? {
                break;
            }
        }
        let mut flags = FieldFlags::from_bits_retain(bits as u16);
        let (ty, name) = (self.ty()?, self.dotted_name()?);
        if self.class == Assembly::GLOBALS {
            flags |= FieldFlags::STATIC;
        }
        if self.eat("at") {
            let (position, label) = (self.position, self.name()?);
            self.pending.field_data.push((self.assembly.fields.next_token(), label, position));
        }
        let constant = self.initialiser()?;
        Ok(self.assembly.fields.push(FieldDef {
            offset,
            marshal,
            constant,
            ..FieldDef::new(self.class, &name, flags, ty)
        }))
    }

    fn class_override(&mut self) -> Result<()> {
        let (declaration, body) = if self.eat("method") {
            let declaration = self.method_token()?;
            self.expect("with")?;
            self.expect("method")?;
            (declaration, self.method_token()?)
        } else {
            let (parent, name) = self.qualified_name(Assembly::GLOBALS)?;
            self.expect("with")?;
            let body = self.method_token()?;
            let signature = self.assembly.method_signature(body).cloned().unwrap_or_default();
            (self.assembly.method_ref(parent, &name, signature), body)
        };
        self.assembly.types[self.class].overrides.push(Override { declaration, body });
        Ok(())
    }

    fn property(&mut self) -> Result<()> {
        let flags = PropertyFlags::from_bits_retain(self.flags(PROPERTY_FLAGS)? as u16);
        let (mut signature, name) = (self.result()?, self.dotted_name()?.into());
        self.params(&mut signature)?;
        let (constant, mut attributes) = (self.initialiser()?, Vec::new());
        let accessors = self.accessors(&mut attributes)?;
        let property = Property { name, flags, signature, constant, accessors, attributes };
        self.assembly.types[self.class].properties.push(property);
        Ok(())
    }

    fn event(&mut self) -> Result<()> {
        let flags = PropertyFlags::from_bits_retain(self.flags(PROPERTY_FLAGS)? as u16);
        let event_type = (self.ahead(1) != "{").then(|| self.type_token()).transpose()?;
        let (name, mut attributes) = (self.dotted_name()?.into(), Vec::new());
        let accessors = self.accessors(&mut attributes)?;
        self.assembly.types[self.class].events.push(Event {
            name,
            flags,
            event_type,
            accessors,
            attributes,
        });
        Ok(())
    }

    fn accessors(&mut self, attributes: &mut Vec<Attribute>) -> Result<Vec<(AccessorKind, Token)>> {
        let mut accessors = Vec::new();
        self.block(|this| {
            if let Some(kind) = this.eat_spelling(ACCESSORS) {
                accessors.push((kind, this.accessor()?));
            } else if !this.attribute_into(attributes)? && !this.debug_information()? {
                return Err(this.expected("an accessor such as .get or .addon"));
            }
            Ok(())
        })?;
        Ok(accessors)
    }

    /// An accessor is a definition, even where the text names it through an instantiation.
    fn accessor(&mut self) -> Result<Token> {
        let (position, token) = (self.position, self.method_token_in(self.class, false)?);
        let Some(mut member) = self.assembly.member_refs.get(token).cloned() else {
            return Ok(token);
        };
        if let Some(&Type::Generic { definition, .. }) = self.assembly.type_specs.get(member.parent)
        {
            member.parent = definition;
        }
        let token = self.assembly.member_refs.intern(member);
        self.pending.local_members.push((token, position));
        Ok(token)
    }

    /// Skips a `.line` or `.language`, if one comes next.
    pub(super) fn debug_information(&mut self) -> Result<bool> {
        if !self.eat_any(&[".line", "#line", ".language"]) {
            return Ok(false);
        }
        let mut is_due = true;
        while is_due {
            let is_number = self.at_number();
            self.advance();
            let has_file = is_number
                && matches!(self.peek().kind, Kind::Quoted | Kind::String)
                && self.ahead(1) != ":";
            is_due = has_file || self.eat_any(&[",", ":"]);
        }
        Ok(true)
    }
}
