//! Writes the rows of types and their members.

use bitflags::Flags;

use super::Writer;
use super::image::DATA_RVA;
use crate::flags::*;
use crate::model::*;
use crate::schema::TYPE_OR_METHOD_DEF;
use crate::sig::Signature;
use crate::{Error, Result, Table, Token};

/// The bits of `flags`, with each derived flag added where its part is present.
fn with<F: Flags<Bits: Into<u32>>, const N: usize>(mut flags: F, derived: [(F, bool); N]) -> u32 {
    derived
        .into_iter()
        .filter(|(_, is_present)| *is_present)
        .for_each(|(flag, _)| flags.insert(flag));
    flags.bits().into()
}

impl<'a> Writer<'a> {
    pub(super) fn definitions(&mut self, members: &[Option<Members>]) -> Result<()> {
        let assembly = self.assembly;
        for ((_, ty), members) in assembly.types.iter().zip(members) {
            let Some(members) = members else { continue };
            self.type_def(ty).map_err(|error| error.within(&ty.name))?;
            let within = |error: Error, name| error.within(format_args!("{}::{name}", ty.name));
            for field in members.fields.iter().map(|&field| &assembly.fields[field]) {
                self.field(field).map_err(|error| within(error, &field.name))?;
            }
            for method in members.methods.iter().map(|&method| &assembly.methods[method]) {
                self.method(method).map_err(|error| within(error, &method.name))?;
            }
        }
        self.generic_params()
    }

    fn type_def(&mut self, ty: &'a TypeDef) -> Result<()> {
        let cells = [
            with(ty.flags, [(TypeFlags::HAS_SECURITY, !ty.security.is_empty())]),
            self.heaps.text(&ty.name),
            self.heaps.text(&ty.namespace),
            self.tokens.get(ty.extends.unwrap_or_default())?.0,
            self.tables.next(Table::Field).0,
            self.tables.next(Table::MethodDef).0,
        ];
        let row = self.tables.push(Table::TypeDef, cells);
        if let Some(enclosing) = ty.enclosing {
            self.tables.push(Table::NestedClass, [row.0, self.tokens.get(enclosing)?.0]);
        }
        if let Some(Layout { packing, size }) = ty.layout {
            self.tables.push(Table::ClassLayout, [packing.into(), size, row.0]);
        }
        for &Override { declaration, body } in &ty.overrides {
            let cells = [row.0, self.tokens.get(body)?.0, self.tokens.get(declaration)?.0];
            self.tables.push(Table::MethodImpl, cells);
        }
        self.supertypes(Table::InterfaceImpl, row, &ty.interfaces)?;
        self.properties(row, &ty.properties)?;
        self.events(row, &ty.events)?;
        self.defer_generic_params(row, &ty.generic_params);
        self.security(row, &ty.security)?;
        self.attributes(row, &ty.attributes)
    }

    fn field(&mut self, field: &'a FieldDef) -> Result<()> {
        let derived = [
            (FieldFlags::HAS_DEFAULT, field.constant.is_some()),
            (FieldFlags::HAS_MARSHAL, field.marshal.is_some()),
            (FieldFlags::HAS_RVA, field.data.is_some()),
        ];
        let signature = self.signature(Signature::Field(&field.ty))?;
        let cells = [with(field.flags, derived), self.heaps.text(&field.name), signature];
        let row = self.tables.push(Table::Field, cells);
        if let Some(offset) = field.offset {
            self.tables.push(Table::FieldLayout, [offset, row.0]);
        }
        if let Some(data) = field.data {
            if data as usize >= self.assembly.data.len() {
                return Err(Error::new("its data lies outside the assembly's"));
            }
            self.tables.push(Table::FieldRva, [DATA_RVA + data, row.0]);
        }
        self.constant(row, field.constant.as_ref())?;
        self.marshal(row, field.marshal.as_deref())?;
        self.attributes(row, &field.attributes)
    }

    fn method(&mut self, method: &'a MethodDef) -> Result<()> {
        let derived = [
            (MethodFlags::HAS_SECURITY, !method.security.is_empty()),
            (MethodFlags::PINVOKE, method.pinvoke.is_some()),
        ];
        let cells = [
            method.body.as_ref().map_or(Ok(0), |body| self.body(body))?,
            method.impl_flags.bits().into(),
            with(method.flags, derived),
            self.heaps.text(&method.name),
            self.signature(Signature::Method(&method.signature))?,
            self.tables.next(Table::Param).0,
        ];
        let row = self.tables.push(Table::MethodDef, cells);
        if let Some(PInvoke { library, import_name, flags }) = &method.pinvoke {
            let (name, library) = (self.heaps.text(import_name), self.tokens.get(*library)?);
            self.tables.push(Table::ImplMap, [flags.bits().into(), row.0, name, library.0]);
        }
        method.params.iter().try_for_each(|param| self.param(param))?;
        self.defer_generic_params(row, &method.generic_params);
        self.security(row, &method.security)?;
        self.attributes(row, &method.attributes)
    }

    fn param(&mut self, param: &'a Param) -> Result<()> {
        let derived = [
            (ParamFlags::HAS_DEFAULT, param.constant.is_some()),
            (ParamFlags::HAS_MARSHAL, param.marshal.is_some()),
        ];
        let cells =
            [with(param.flags, derived), param.sequence.into(), self.heaps.text(&param.name)];
        let row = self.tables.push(Table::Param, cells);
        self.constant(row, param.constant.as_ref())?;
        self.marshal(row, param.marshal.as_deref())?;
        self.attributes(row, &param.attributes)
    }

    fn properties(&mut self, owner: Token, properties: &'a [Property]) -> Result<()> {
        if !properties.is_empty() {
            self.tables.push(Table::PropertyMap, [owner.0, self.tables.next(Table::Property).0]);
        }
        for property in properties {
            let flags =
                with(property.flags, [(PropertyFlags::HAS_DEFAULT, property.constant.is_some())]);
            let signature = self.signature(Signature::Property(&property.signature))?;
            let row = self
                .tables
                .push(Table::Property, [flags, self.heaps.text(&property.name), signature]);
            self.constant(row, property.constant.as_ref())?;
            self.accessors(row, &property.accessors)?;
            self.attributes(row, &property.attributes)?;
        }
        Ok(())
    }

    fn events(&mut self, owner: Token, events: &'a [Event]) -> Result<()> {
        if !events.is_empty() {
            self.tables.push(Table::EventMap, [owner.0, self.tables.next(Table::Event).0]);
        }
        for event in events {
            let ty = self.tokens.get(event.event_type.unwrap_or_default())?;
            let cells = [event.flags.bits().into(), self.heaps.text(&event.name), ty.0];
            let row = self.tables.push(Table::Event, cells);
            self.accessors(row, &event.accessors)?;
            self.attributes(row, &event.attributes)?;
        }
        Ok(())
    }

    fn accessors(&mut self, owner: Token, accessors: &[(AccessorKind, Token)]) -> Result<()> {
        for &(kind, method) in accessors {
            let method = self.tokens.definition(method)?;
            self.tables.push(Table::MethodSemantics, [kind.bits().into(), method.0, owner.0]);
        }
        Ok(())
    }

    fn defer_generic_params(&mut self, owner: Token, params: &'a [GenericParam]) {
        if !params.is_empty() {
            self.generic_owners.push((owner, params));
        }
    }

    fn generic_params(&mut self) -> Result<()> {
        let mut owners = std::mem::take(&mut self.generic_owners);
        owners.sort_unstable_by_key(|&(owner, _)| TYPE_OR_METHOD_DEF.encode(owner));
        for (owner, params) in owners {
            for (number, param) in (0..).zip(params) {
                let cells =
                    [number, param.flags.bits().into(), owner.0, self.heaps.text(&param.name)];
                let row = self.tables.push(Table::GenericParam, cells);
                self.supertypes(Table::GenericParamConstraint, row, &param.constraints)?;
                self.attributes(row, &param.attributes)?;
            }
        }
        Ok(())
    }

    fn supertypes(&mut self, table: Table, owner: Token, supertypes: &[Supertype]) -> Result<()> {
        for supertype in supertypes {
            let row = self.tables.push(table, [owner.0, self.tokens.get(supertype.token)?.0]);
            self.attributes(row, &supertype.attributes)?;
        }
        Ok(())
    }

    fn constant(&mut self, parent: Token, constant: Option<&Constant>) -> Result<()> {
        if let Some(Constant { element, value }) = constant {
            self.tables
                .push(Table::Constant, [(*element).into(), parent.0, self.heaps.blob(value)?]);
        }
        Ok(())
    }

    fn marshal(&mut self, parent: Token, native_type: Option<&[u8]>) -> Result<()> {
        if let Some(native_type) = native_type {
            self.tables.push(Table::FieldMarshal, [parent.0, self.heaps.blob(native_type)?]);
        }
        Ok(())
    }

    pub(super) fn security(&mut self, parent: Token, declarations: &[Security]) -> Result<()> {
        for Security { action, permission_set } in declarations {
            let cells = [(*action).into(), parent.0, self.heaps.blob(permission_set)?];
            self.tables.push(Table::DeclSecurity, cells);
        }
        Ok(())
    }
}
