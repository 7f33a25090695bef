//! Copies a whole [`Module`] into the model. Tokens of types and members keep their values.

use std::cell::Cell;

use super::*;
use crate::flags::*;
use crate::il::{Code, copy_with_tokens};
use crate::{Error, Module, Result, Tokens, sig};

/// Rows may share names, blobs and bodies, so a small file can describe a huge model. Copying
/// stops at this multiple of the file's size, plus an allowance.
const MAX_EXPANSION: usize = 64;
const ALLOWANCE: usize = 1 << 26;

impl Assembly {
    pub fn load(module: &Module) -> Result<Assembly> {
        let budget = Cell::new(ALLOWANCE + MAX_EXPANSION * module.bytes().len());
        Loader { module, budget }.assembly()
    }
}

struct Loader<'a> {
    module: &'a Module,
    /// How many more bytes may be copied.
    budget: Cell<usize>,
}

fn each<T, C: FromIterator<T>>(rows: Tokens, load: impl FnMut(Token) -> Result<T>) -> Result<C> {
    rows.map(load).collect()
}

impl Loader<'_> {
    fn assembly(&self) -> Result<Assembly> {
        let module = self.module;
        let manifest = module.tokens(Table::Assembly).next();
        let mut assembly = Assembly {
            manifest: manifest.map(|token| self.manifest(token)).transpose()?,
            security: self.security(Token::new(Table::Assembly, 1))?,
            module_name: module.module_def(Assembly::MODULE)?.name.into(),
            entry_point: module.entry_point(),
            types: self.all(Table::TypeDef, Self::type_def)?,
            fields: self.all(Table::Field, Self::field)?,
            assembly_refs: self.all(Table::AssemblyRef, Self::assembly_ref)?,
            module_refs: self.all(Table::ModuleRef, Self::module_ref)?,
            type_refs: self.all(Table::TypeRef, Self::type_ref)?,
            type_specs: self.all(Table::TypeSpec, Self::type_spec)?,
            member_refs: self.all(Table::MemberRef, Self::member_ref)?,
            method_specs: self.all(Table::MethodSpec, Self::method_spec)?,
            files: self.all(Table::File, Self::file)?,
            exported_types: self.all(Table::ExportedType, Self::exported_type)?,
            resources: self.all(Table::ManifestResource, Self::resource)?,
            ..Assembly::default()
        };
        module.check_token(Table::TypeDef, Assembly::GLOBALS)?;
        for token in module.tokens(Table::MethodDef) {
            let method = self.method(token, &mut assembly);
            assembly.methods.push(method.map_err(|error| error.within(self.method_name(token)))?);
        }
        self.properties_and_events(&mut assembly)?;
        self.data(&mut assembly)?;
        for table in [Table::Module, Table::TypeRef, Table::TypeSpec, Table::MemberRef] {
            for token in module.tokens(table) {
                let attributes = self.attributes(token)?.into_iter();
                assembly.other_attributes.extend(attributes.map(|attribute| (token, attribute)));
            }
        }
        Ok(assembly)
    }

    fn all<T, C: FromIterator<T>>(
        &self,
        table: Table,
        load: fn(&Self, Token) -> Result<T>,
    ) -> Result<C> {
        each(self.module.tokens(table), |token| load(self, token))
    }

    /// Charges the budget for copying `part`.
    fn take<'b, T: AsRef<[u8]> + ?Sized>(&self, part: &'b T) -> Result<&'b T> {
        self.spend(part.as_ref().len()).map(|()| part)
    }

    /// Charges the budget for decoding `blob`, of which each byte may be a type.
    fn take_signature<'b>(&self, blob: &'b [u8]) -> Result<&'b [u8]> {
        self.spend(blob.len() * size_of::<Type>()).map(|()| blob)
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.budget.get().checked_sub(bytes).ok_or_else(|| {
            Error::malformed(format_args!(
                "the contents exceed {MAX_EXPANSION} times the file's size"
            ))
        })?;
        self.budget.set(left);
        Ok(())
    }

    /// Loads a run of rows, which a malformed table may give to many owners.
    fn run<T>(&self, rows: Tokens, load: impl FnMut(Token) -> Result<T>) -> Result<Vec<T>> {
        self.spend(rows.len() * size_of::<u64>())?;
        each(rows, load)
    }

    fn method_name(&self, method: Token) -> String {
        let named = || -> Result<String> {
            let owner = self.module.type_def(self.module.owner_of(method)?)?;
            Ok(format!("{}::{}", owner.name, self.module.method_def(method)?.name))
        };
        named().unwrap_or_else(|_| format!("method {method}"))
    }

    fn manifest(&self, token: Token) -> Result<AssemblyName> {
        let row = self.module.assembly_def(token)?;
        Ok(AssemblyName {
            name: row.name.into(),
            version: [row.major, row.minor, row.build, row.revision],
            flags: row.flags,
            public_key: row.public_key.into(),
            culture: row.culture.into(),
            attributes: self.attributes(token)?,
        })
    }

    fn assembly_ref(&self, token: Token) -> Result<AssemblyName> {
        let row = self.module.assembly_ref(token)?;
        Ok(AssemblyName {
            name: self.take(row.name)?.into(),
            version: [row.major, row.minor, row.build, row.revision],
            flags: row.flags,
            public_key: self.take(row.public_key_or_token)?.into(),
            culture: self.take(row.culture)?.into(),
            attributes: self.attributes(token)?,
        })
    }

    fn module_ref(&self, token: Token) -> Result<ModuleRef> {
        Ok(ModuleRef { name: self.take(self.module.module_ref(token)?.name)?.into() })
    }

    fn type_ref(&self, token: Token) -> Result<TypeRef> {
        let row = self.module.type_ref(token)?;
        let (namespace, name) = (self.take(row.namespace)?.into(), self.take(row.name)?.into());
        Ok(TypeRef { scope: row.scope, namespace, name })
    }

    fn type_spec(&self, token: Token) -> Result<Type> {
        sig::type_spec(self.take_signature(self.module.type_spec(token)?.signature)?)
    }

    fn member_ref(&self, token: Token) -> Result<MemberRef> {
        let row = self.module.member_ref(token)?;
        let signature = match self.take_signature(row.signature)? {
            blob if sig::is_field(blob) => MemberSig::Field(sig::field_type(blob)?),
            blob => MemberSig::Method(sig::method(blob)?),
        };
        Ok(MemberRef { parent: row.parent, name: self.take(row.name)?.into(), signature })
    }

    fn method_spec(&self, token: Token) -> Result<MethodSpec> {
        let row = self.module.method_spec(token)?;
        let arguments = sig::method_arguments(self.take_signature(row.instantiation)?)?;
        Ok(MethodSpec { method: row.method, arguments })
    }

    fn file(&self, token: Token) -> Result<File> {
        let row = self.module.file(token)?;
        let (name, hash) = (self.take(row.name)?.into(), self.take(row.hash)?.into());
        Ok(File { name, has_metadata: row.flags == 0, hash })
    }

    fn exported_type(&self, token: Token) -> Result<ExportedType> {
        let row = self.module.exported_type(token)?;
        Ok(ExportedType {
            namespace: self.take(row.namespace)?.into(),
            name: self.take(row.name)?.into(),
            flags: row.flags,
            implementation: row.implementation,
            attributes: self.attributes(token)?,
        })
    }

    fn resource(&self, token: Token) -> Result<Resource> {
        let row = self.module.manifest_resource(token)?;
        let contents = match row.implementation.non_nil() {
            Some(location) => ResourceContents::Elsewhere { location, offset: row.offset },
            None => ResourceContents::Embedded(
                self.take(self.module.resource_data(row.offset)?)?.into(),
            ),
        };
        let (name, attributes) = (self.take(row.name)?.into(), self.attributes(token)?);
        Ok(Resource { name, is_public: row.flags == Resource::PUBLIC, contents, attributes })
    }

    fn type_def(&self, token: Token) -> Result<TypeDef> {
        let module = self.module;
        let row = module.type_def(token)?;
        Ok(TypeDef {
            namespace: self.take(row.namespace)?.into(),
            name: self.take(row.name)?.into(),
            flags: row.flags - TypeFlags::HAS_SECURITY,
            extends: row.extends.non_nil(),
            enclosing: module.enclosing_type(token),
            generic_params: self.generic_params(token)?,
            interfaces: self.run(module.interface_impls_of(token), |row| {
                self.supertype(row, module.interface_impl(row)?.interface)
            })?,
            layout: module
                .class_layout_of(token)
                .map(|it| Layout { packing: it.packing, size: it.size }),
            overrides: self.run(module.method_impls_of(token), |row| {
                module
                    .method_impl(row)
                    .map(|it| Override { declaration: it.declaration, body: it.body })
            })?,
            attributes: self.attributes(token)?,
            security: self.security(token)?,
            ..TypeDef::default()
        })
    }

    fn supertype(&self, row: Token, token: Token) -> Result<Supertype> {
        Ok(Supertype { token, attributes: self.attributes(row)? })
    }

    fn generic_params(&self, owner: Token) -> Result<Vec<GenericParam>> {
        self.run(self.module.generic_params_of(owner), |token| {
            let row = self.module.generic_param(token)?;
            Ok(GenericParam {
                name: self.take(row.name)?.into(),
                flags: row.flags,
                constraints: self.run(self.module.constraints_of(token), |row| {
                    self.supertype(row, self.module.generic_param_constraint(row)?.constraint)
                })?,
                attributes: self.attributes(token)?,
            })
        })
    }

    fn field(&self, token: Token) -> Result<FieldDef> {
        let row = self.module.field(token)?;
        Ok(FieldDef {
            owner: self.module.owner_of(token)?,
            name: self.take(row.name)?.into(),
            flags: row.flags
                - FieldFlags::HAS_DEFAULT
                - FieldFlags::HAS_MARSHAL
                - FieldFlags::HAS_RVA,
            ty: sig::field_type(self.take_signature(row.signature)?)?,
            offset: self.module.field_offset(token),
            data: None,
            constant: self.constant(token)?,
            marshal: self.marshal(token)?,
            attributes: self.attributes(token)?,
        })
    }

    fn method(&self, token: Token, assembly: &mut Assembly) -> Result<MethodDef> {
        let row = self.module.method_def(token)?;
        let pinvoke = self.module.impl_map_of(token)?.map(|map| {
            let import_name = self.take(map.import_name)?.into();
            Ok::<_, Error>(PInvoke { library: map.library, import_name, flags: map.flags })
        });
        Ok(MethodDef {
            owner: self.module.owner_of(token)?,
            name: self.take(row.name)?.into(),
            flags: row.flags - MethodFlags::HAS_SECURITY,
            impl_flags: row.impl_flags,
            signature: sig::method(self.take_signature(row.signature)?)?,
            generic_params: self.generic_params(token)?,
            params: self.run(self.module.params_of(token), |param| self.param(param))?,
            body: self.body(token, assembly)?,
            pinvoke: pinvoke.transpose()?,
            attributes: self.attributes(token)?,
            security: self.security(token)?,
        })
    }

    fn param(&self, token: Token) -> Result<Param> {
        let row = self.module.param(token)?;
        Ok(Param {
            sequence: row.sequence,
            name: self.take(row.name)?.into(),
            flags: row.flags - ParamFlags::HAS_DEFAULT - ParamFlags::HAS_MARSHAL,
            constant: self.constant(token)?,
            marshal: self.marshal(token)?,
            attributes: self.attributes(token)?,
        })
    }

    fn body(&self, method: Token, assembly: &mut Assembly) -> Result<Option<Body>> {
        let module = self.module;
        let Some(body) = module.method_body(method)? else { return Ok(None) };
        let signature = |token| self.take_signature(module.stand_alone_sig(token)?.signature);
        let mut il = Vec::new();
        copy_with_tokens(self.take(body.il)?, &mut il, |token| {
            Ok::<_, Error>(if token.is_user_string() {
                let text = module.user_string(token)?;
                self.take(text.as_bytes())?;
                assembly.strings.intern(text.units().collect())
            } else if token.is(Table::StandAloneSig) {
                assembly.call_sites.intern(sig::method(signature(token)?)?)
            } else {
                token
            })
        })?;
        self.spend(size_of_val(body.clauses.as_slice()))?;
        Ok(Some(Body {
            locals: body.locals.map_or(Ok(Vec::new()), |token| sig::locals(signature(token)?))?,
            code: Code { il, clauses: body.clauses },
            init_locals: body.init_locals,
            max_stack: Some(body.max_stack),
        }))
    }

    fn properties_and_events(&self, assembly: &mut Assembly) -> Result<()> {
        let module = self.module;
        let owner = |token| module.check_token(Table::TypeDef, token).map(|()| token);
        for map in module.tokens(Table::PropertyMap) {
            let owner = owner(module.property_map(map)?.parent)?;
            assembly.types[owner].properties = self.run(module.properties_of(map), |token| {
                let row = module.property(token)?;
                Ok(Property {
                    name: self.take(row.name)?.into(),
                    flags: row.flags - PropertyFlags::HAS_DEFAULT,
                    signature: sig::property(self.take_signature(row.signature)?)?,
                    constant: self.constant(token)?,
                    accessors: self.accessors(token)?,
                    attributes: self.attributes(token)?,
                })
            })?;
        }
        for map in module.tokens(Table::EventMap) {
            let owner = owner(module.event_map(map)?.parent)?;
            assembly.types[owner].events = self.run(module.events_of(map), |token| {
                let row = module.event(token)?;
                Ok(Event {
                    name: self.take(row.name)?.into(),
                    flags: row.flags,
                    event_type: row.event_type.non_nil(),
                    accessors: self.accessors(token)?,
                    attributes: self.attributes(token)?,
                })
            })?;
        }
        Ok(())
    }

    fn accessors(&self, owner: Token) -> Result<Vec<(AccessorKind, Token)>> {
        self.run(self.module.rows_keyed(Table::MethodSemantics, owner), |row| {
            self.module.method_semantics(row).map(|it| (it.kind, it.method))
        })
    }

    /// Copies the data of fields, keeping its alignment and any overlaps.
    fn data(&self, assembly: &mut Assembly) -> Result<()> {
        let mut placed: Vec<_> = self.all(Table::FieldRva, |it, row| it.module.field_rva(row))?;
        placed.sort_by_key(|row| row.rva);
        let mut copied_to_rva = 0;
        for row in &placed {
            self.module.check_token(Table::Field, row.field)?;
            let (rva, bytes) = (row.rva as usize, self.module.data_at(row.rva)?);
            let following = placed.get(placed.partition_point(|other| other.rva <= row.rva));
            let gap = following.map_or(usize::MAX, |next| (next.rva - row.rva) as usize);
            let size = declared_size(assembly, &assembly.fields[row.field].ty).unwrap_or(gap);
            let bytes = &bytes[..size.min(bytes.len())];
            if rva >= copied_to_rva {
                let padding = rva.wrapping_sub(assembly.data.len()) % 8;
                assembly.data.resize(assembly.data.len() + padding, 0);
                copied_to_rva = rva;
            }
            let overlap = copied_to_rva - rva;
            assembly.fields[row.field].data = Some((assembly.data.len() - overlap) as u32);
            assembly.data.extend_from_slice(self.take(bytes.get(overlap..).unwrap_or_default())?);
            copied_to_rva = copied_to_rva.max(rva + bytes.len());
        }
        Ok(())
    }

    fn constant(&self, parent: Token) -> Result<Option<Constant>> {
        let Some(row) = self.module.constant_of(parent)? else { return Ok(None) };
        Ok(Some(Constant { element: row.element, value: self.take(row.value)?.into() }))
    }

    fn marshal(&self, parent: Token) -> Result<Option<Vec<u8>>> {
        let row = self.module.rows_keyed(Table::FieldMarshal, parent).next();
        row.map(|row| Ok(self.take(self.module.field_marshal(row)?.native_type)?.into()))
            .transpose()
    }

    fn attributes(&self, parent: Token) -> Result<Vec<Attribute>> {
        self.run(self.module.custom_attributes_of(parent), |row| {
            let row = self.module.custom_attribute(row)?;
            Ok(Attribute { constructor: row.constructor, value: self.take(row.value)?.into() })
        })
    }

    fn security(&self, parent: Token) -> Result<Vec<Security>> {
        self.run(self.module.rows_keyed(Table::DeclSecurity, parent), |row| {
            let row = self.module.decl_security(row)?;
            Ok(Security {
                action: row.action,
                permission_set: self.take(row.permission_set)?.into(),
            })
        })
    }
}

/// The size of `ty` where it is known without laying out fields.
fn declared_size(assembly: &Assembly, ty: &Type) -> Option<usize> {
    match ty.unmodified() {
        Type::ValueType(token) => {
            Some(assembly.types.get(*token)?.layout?.size as usize).filter(|&size| size > 0)
        }
        other => Some(other.fixed_size().unwrap_or(size_of::<u64>())),
    }
}
