//! Method headers, and the items of a method that are not code.

use super::Parser;
use super::attributes::Owner;
use super::body::BodyBuilder;
use super::types::numbered;
use crate::flags::{MethodFlags, MethodImplFlags, PInvokeFlags, TypeFlags};
use crate::model::{Assembly, MethodDef, Override, PInvoke, Param};
use crate::text::keywords::{METHOD_FLAGS, METHOD_IMPL_FLAGS, PINVOKE_FLAGS};
use crate::{Result, Token};

impl Parser<'_> {
    pub(super) fn method(&mut self) -> Result<()> {
        let position = self.position;
        let mut method = self.generic_header(Self::method_header, |this, method| {
            this.generics.of_method = numbered(&method.generic_params);
        })?;
        imply_flags(&mut method);
        let token = self.assembly.methods.next_token();
        let mut body = BodyBuilder::new(token, &method);
        self.assembly.methods.push(method);
        self.pending.methods.push((token, position));
        self.scope_block(&mut body)?;
        self.generics.of_method.clear();

        let in_interface = self.assembly.types[self.class].flags.contains(TypeFlags::INTERFACE);
        let method = &mut self.assembly.methods[token];
        method
            .params
            .retain(|param| *param != Param { sequence: param.sequence, ..Param::default() });
        if body.is_empty() {
            if in_interface && method.signature.has_this {
                method.flags |= MethodFlags::VIRTUAL | MethodFlags::ABSTRACT;
            }
            if !needs_body(method) {
                return Ok(());
            }
        }
        self.assembly.methods[token].body = Some(self.finish_body(body)?);
        Ok(())
    }

    /// Gives a method with a `Param` for the result and for every parameter.
    fn method_header(&mut self) -> Result<MethodDef> {
        let mut method = MethodDef { owner: self.class, ..MethodDef::default() };
        let mut bits = 0;
        loop {
            if self.eat("pinvokeimpl") {
                bits |= u32::from(MethodFlags::PINVOKE.bits());
                method.pinvoke = self.parenthesised(Self::pinvoke)?;
            } else if !self.flag(METHOD_FLAGS, &mut bits)? {
                break;
            }
        }
        method.flags = MethodFlags::from_bits_retain(bits as u16);
        method.signature = self.convention()?;
        let (return_type, result) = self.unnamed_param()?;
        method.signature.return_type = return_type;
        method.name = self.member_name()?.into();
        method.generic_params = self.generic_params()?;
        method.signature.generic_params = method.generic_params.len() as u32;
        method.params = self.params(&mut method.signature)?;
        method.params.insert(0, result);
        method.signature.sentinel = None;

        let mut bits = 0;
        while self.flag(METHOD_IMPL_FLAGS, &mut bits)? || self.eat("il") {}
        method.impl_flags = MethodImplFlags::from_bits_retain(bits as u16);
        Ok(method)
    }

    fn pinvoke(&mut self) -> Result<Option<PInvoke>> {
        let has_library = self.peek().kind == super::Kind::String;
        let library = has_library.then(|| self.string()).transpose()?;
        let import_name = if self.eat("as") { self.string()?.into() } else { String::new() };
        let flags = PInvokeFlags::from_bits_retain(self.flags(PINVOKE_FLAGS)? as u16);
        Ok(library.map(|library| PInvoke {
            library: self.module_ref(&library),
            import_name,
            flags,
        }))
    }

    /// Parses an item that describes `method`, if one comes next. `owner` takes later attributes.
    pub(super) fn method_detail(&mut self, method: Token, owner: &mut Owner) -> Result<bool> {
        if self.attribute_of(*owner)? {
            return Ok(true);
        }
        *owner = Owner::Method(method);
        if self.at(".entrypoint") {
            if self.assembly.entry_point.replace(method).is_some_and(|earlier| earlier != method) {
                return Err(self.error("another method is the entry point already"));
            }
            self.advance();
        } else if self.eat(".override") {
            let declaration = self.overridden(method)?;
            self.assembly.types[self.class].overrides.push(Override { declaration, body: method });
        } else if self.eat(".param") {
            *owner = self.param_owner(method)?;
        } else if self.eat(".data") {
            self.data()?;
        } else if let Some(security) = self.security()? {
            self.assembly.methods[method].security.extend(security);
        } else {
            return Ok(self.native_export()? || self.debug_information()?);
        }
        Ok(true)
    }

    fn overridden(&mut self, method: Token) -> Result<Token> {
        if self.eat("method") {
            return self.method_token();
        }
        let (parent, name) = self.qualified_name(Assembly::GLOBALS)?;
        let signature = self.assembly.methods[method].signature.clone();
        Ok(self.assembly.method_ref(parent, &name, signature))
    }

    fn param_owner(&mut self, method: Token) -> Result<Owner> {
        let position = self.position;
        let Some(sequence) = self.bracketed_number::<usize>()? else {
            return self.generic_param_owner(method);
        };
        if sequence >= self.assembly.methods[method].params.len() {
            return Err(
                self.error_at(position, format_args!("the method has no parameter {sequence}"))
            );
        }
        if let Some(constant) = self.initialiser()? {
            self.assembly.methods[method].params[sequence].constant = Some(constant);
        }
        Ok(Owner::Param(method, sequence))
    }

    /// Skips an export to native code, which only Windows images have, if one comes next.
    fn native_export(&mut self) -> Result<bool> {
        if self.eat(".vtentry") {
            self.int32()?;
            self.expect(":")?;
            self.int32()?;
        } else if self.eat(".export") {
            self.bracketed_number::<u32>()?;
            if self.eat("as") {
                self.name()?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

/// Fills in what ilasm lets a header leave unsaid.
fn imply_flags(method: &mut MethodDef) {
    if method.owner == Assembly::GLOBALS || method.name == ".cctor" {
        method.flags |= MethodFlags::STATIC;
    }
    if matches!(method.name.as_str(), ".ctor" | ".cctor") {
        method.flags |= MethodFlags::SPECIAL_NAME | MethodFlags::RT_SPECIAL_NAME;
    }
    method.signature.has_this = !method.flags.contains(MethodFlags::STATIC);
    if let Some(pinvoke) = method.pinvoke.as_mut().filter(|it| it.import_name.is_empty()) {
        pinvoke.import_name.clone_from(&method.name);
    }
}

fn needs_body(method: &MethodDef) -> bool {
    let supplied = MethodImplFlags::CODE_TYPE_MASK
        | MethodImplFlags::UNMANAGED
        | MethodImplFlags::INTERNAL_CALL
        | MethodImplFlags::FORWARD_REF;
    // An `extern` method of C# is one that an attribute tells the runtime how to supply.
    !method.flags.intersects(MethodFlags::ABSTRACT | MethodFlags::PINVOKE)
        && !method.impl_flags.intersects(supplied)
        && method.attributes.is_empty()
}
