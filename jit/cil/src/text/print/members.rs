//! Prints the declarations of types and their members.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::flags::{AccessorKind, MethodFlags};
use crate::model::*;
use crate::sig::Type;
use crate::text::keywords::*;
use crate::{Error, Result, Token};

impl Printer<'_> {
    pub(super) fn type_def(&mut self, token: Token) -> Result<()> {
        if self.members[token.index()].is_none() {
            return Ok(());
        }
        let ty = &self.assembly.types[token];
        self.paragraph(".class ")
            .flags(TYPE_FLAGS, ty.flags.bits())
            .full_name(&ty.namespace, &ty.name);
        self.generic_params(&ty.generic_params)?;
        if let Some(base) = ty.extends {
            self.line("    extends ").type_token(base)?;
        }
        if !ty.interfaces.is_empty() {
            self.line("    implements ")
                .commas(&ty.interfaces, |this, it| this.type_token(it.token))?;
        }
        self.block(|this| {
            this.attributes(&ty.attributes)?;
            this.security(&ty.security)?;
            if let Some(Layout { packing, size }) = ty.layout {
                put!(this.line(".pack "), "{packing}");
                put!(this.line(".size "), "{size}");
            }
            this.generic_param_attributes(&ty.generic_params)?;
            for interface in ty.interfaces.iter().filter(|it| !it.attributes.is_empty()) {
                this.line(".interfaceimpl type ").type_token(interface.token)?;
                this.attributes(&interface.attributes)?;
            }
            this.members_of(token)
        })
    }

    pub(super) fn members_of(&mut self, owner: Token) -> Result<()> {
        let assembly = self.assembly;
        let (Some(ty), Some(Some(members))) =
            (assembly.types.get(owner), self.members.get(owner.index()))
        else {
            return Ok(());
        };
        let within = |error: Error, name| error.within(format_args!("{}::{name}", ty.name));
        for field in members.fields.iter().map(|&field| &assembly.fields[field]) {
            self.field(field).map_err(|error| within(error, &field.name))?;
        }
        let mut overridden = FxHashMap::<Token, Vec<Token>>::default();
        for &Override { declaration, body } in &ty.overrides {
            if assembly.methods.get(body).is_some_and(|method| method.owner == owner) {
                overridden.entry(body).or_default().push(declaration);
            } else {
                self.line(".override method ").method_token(declaration)?;
                self.put(" with method ").method_token(body)?;
            }
        }
        for &token in &members.methods {
            let declarations = overridden.remove(&token).unwrap_or_default();
            self.method(token, &declarations)
                .map_err(|error| within(error, &assembly.methods[token].name))?;
        }
        ty.properties.iter().try_for_each(|property| self.property(property))?;
        ty.events.iter().try_for_each(|event| self.event(event))?;
        members.nested_types.iter().try_for_each(|&nested| self.type_def(nested))
    }

    fn generic_params(&mut self, params: &[GenericParam]) -> Result<()> {
        if params.is_empty() {
            return Ok(());
        }
        self.put("<").commas(params, |this, param| {
            this.flags(GENERIC_PARAM_FLAGS, param.flags.bits());
            if !param.constraints.is_empty() {
                this.put("(").commas(&param.constraints, |this, it| this.type_token(it.token))?;
                this.put(") ");
            }
            this.name(&param.name);
            Ok(())
        })?;
        self.put(">");
        Ok(())
    }

    fn generic_param_attributes(&mut self, params: &[GenericParam]) -> Result<()> {
        for (position, param) in (1..).zip(params) {
            if !param.attributes.is_empty() {
                put!(self.line(".param type "), "[{position}]");
                self.attributes(&param.attributes)?;
            }
            for constraint in param.constraints.iter().filter(|it| !it.attributes.is_empty()) {
                put!(self.line(".param constraint "), "[{position}], ");
                self.type_token(constraint.token)?;
                self.attributes(&constraint.attributes)?;
            }
        }
        Ok(())
    }

    fn field(&mut self, field: &FieldDef) -> Result<()> {
        self.line(".field ");
        if let Some(offset) = field.offset {
            put!(self, "[{offset}] ");
        }
        self.flags(FIELD_FLAGS, field.flags.bits()).marshal(field.marshal.as_deref());
        self.suffixed(&field.ty, " ")?;
        self.name(&field.name);
        if let Some(start) = field.data {
            put!(self, " at D_{start:04X}");
        }
        self.constant(field.constant.as_ref())?;
        self.attributes(&field.attributes)
    }

    fn method(&mut self, token: Token, overridden: &[Token]) -> Result<()> {
        let method = &self.assembly.methods[token];
        self.method_header(method)?;
        self.block(|this| {
            if this.assembly.entry_point == Some(token) {
                this.line(".entrypoint");
            }
            this.attributes(&method.attributes)?;
            this.security(&method.security)?;
            overridden
                .iter()
                .try_for_each(|&it| this.line(".override method ").method_token(it))?;
            this.generic_param_attributes(&method.generic_params)?;
            for param in
                method.params.iter().filter(|it| it.constant.is_some() || !it.attributes.is_empty())
            {
                put!(this.line(".param "), "[{}]", param.sequence);
                this.constant(param.constant.as_ref())?;
                this.attributes(&param.attributes)?;
            }
            method.body.as_ref().map_or(Ok(()), |body| this.body(body))
        })
    }

    fn method_header(&mut self, method: &MethodDef) -> Result<()> {
        self.paragraph(".method ")
            .flags(METHOD_FLAGS, (method.flags - MethodFlags::PINVOKE).bits());
        if let Some(PInvoke { library, import_name, flags }) = &method.pinvoke {
            let library = super::item(&self.assembly.module_refs, *library)?;
            self.put("pinvokeimpl(")
                .quoted('"', &library.name)
                .put(" as ")
                .quoted('"', import_name);
            self.put(" ").flags(PINVOKE_FLAGS, flags.bits()).trim().put(") ");
        } else if method.flags.contains(MethodFlags::PINVOKE) {
            self.put("pinvokeimpl() ");
        }
        let details = |sequence: usize| {
            let found = method.params.binary_search_by_key(&sequence, |it| it.sequence.into());
            found.ok().map(|index| &method.params[index])
        };
        self.convention(&method.signature).param(&method.signature.return_type, details(0))?;
        self.method_name(&method.name).generic_params(&method.generic_params)?;
        self.put("(").commas((1..).zip(&method.signature.params), |this, (sequence, ty)| {
            this.param(ty, details(sequence))?;
            if let Some(param) = details(sequence).filter(|it| !it.name.is_empty()) {
                this.identifier(&param.name);
            }
            this.trim();
            Ok(())
        })?;
        self.put(") ").flags(METHOD_IMPL_FLAGS, method.impl_flags.bits()).trim();
        Ok(())
    }

    /// A parameter or result up to its name.
    fn param(&mut self, ty: &Type, details: Option<&Param>) -> Result<()> {
        let sayable = PARAM_FLAGS.iter().fold(0, |mask, flag| mask | flag.mask);
        self.flags(PARAM_FLAGS, details.map_or(0, |it| u32::from(it.flags.bits()) & sayable));
        self.suffixed(ty, " ")?;
        self.marshal(details.and_then(|it| it.marshal.as_deref()));
        Ok(())
    }

    fn property(&mut self, property: &Property) -> Result<()> {
        self.paragraph(".property ")
            .flags(PROPERTY_FLAGS, property.flags.bits())
            .result(&property.signature)?;
        self.put(" ").name(&property.name).params(&property.signature)?;
        self.constant(property.constant.as_ref())?;
        self.accessors(&property.attributes, &property.accessors)
    }

    fn event(&mut self, event: &Event) -> Result<()> {
        self.paragraph(".event ").flags(PROPERTY_FLAGS, event.flags.bits());
        if let Some(ty) = event.event_type {
            self.type_token(ty)?;
            self.put(" ");
        }
        self.name(&event.name).accessors(&event.attributes, &event.accessors)
    }

    fn accessors(
        &mut self,
        attributes: &[Attribute],
        accessors: &[(AccessorKind, Token)],
    ) -> Result<()> {
        self.block(|this| {
            this.attributes(attributes)?;
            accessors.iter().try_for_each(|(kind, method)| {
                this.line(spelling(ACCESSORS, kind).unwrap_or(".other"))
                    .put(" ")
                    .method_token(*method)
            })
        })
    }

    pub(super) fn attributes(&mut self, attributes: &[Attribute]) -> Result<()> {
        attributes.iter().try_for_each(|attribute| self.line(".custom ").attribute(attribute))
    }

    pub(super) fn attribute(&mut self, attribute: &Attribute) -> Result<()> {
        self.method_token(attribute.constructor)?;
        if !attribute.value.is_empty() {
            self.put(" = ").bytes(&attribute.value);
        }
        Ok(())
    }

    pub(super) fn security(&mut self, declarations: &[Security]) -> Result<()> {
        for Security { action, permission_set } in declarations {
            let action = spelling(SECURITY_ACTIONS, action);
            let action = action.ok_or_else(|| Error::malformed("unknown security action"))?;
            self.line(".permissionset ").put(action).put(" = ").bytes(permission_set);
        }
        Ok(())
    }
}
