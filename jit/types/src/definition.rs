//! Reads what a `TypeDef` declares, and finds definitions by name.

use tatsu_cil::flags::{GenericParamFlags, TypeFlags};
use tatsu_cil::{Module, Table, Token, sig};

use crate::assembly::TypeName;
use crate::cast::Variance;
use crate::layout::{LayoutRules, Ordering};
use crate::tokens::primitive_of;
use crate::types::{Category, Traits};
use crate::vtable::Override;
use crate::{
    LoadError, LoadErrorKind, MissingKind, ModuleId, Provider, Result, Storage, TypeId, TypeKind,
    TypeList, TypeSystem, WellKnown,
};

const COMPILER_SERVICES: &str = "System.Runtime.CompilerServices";

impl TypeSystem {
    pub fn metadata(&self, module: ModuleId) -> &Module {
        self.assembly(module).module()
    }

    /// The module and `TypeDef` that define `ty`.
    pub fn type_token(&self, ty: TypeId) -> Option<(ModuleId, Token)> {
        match self.kind(ty) {
            TypeKind::Defined { module, row, .. } => {
                Some((module, Token::new(Table::TypeDef, row)))
            }
            _ => None,
        }
    }

    /// A type of the core library. If the library lacks it, using it is an error.
    pub fn well_known(&self, known: WellKnown) -> TypeId {
        let cache = &self.well_known[known as usize];
        cache.get().unwrap_or_else(|| {
            let (namespace, name) = known.name();
            let ty = self.find_type(ModuleId::core(), namespace, name);
            let ty = ty.unwrap_or_else(|error| self.placeholder(error));
            cache.set(Some(ty));
            ty
        })
    }

    /// A type that is not nested, as `module` defines or forwards it.
    pub fn find_type(&self, module: ModuleId, namespace: &str, name: &str) -> Result<TypeId> {
        let wanted = TypeName { enclosing: Token::NIL, namespace, name };
        let missing = |provider| missing_type(qualified(namespace, name), provider);
        match self.assembly(module).find_type(wanted) {
            Some(token) if token.is(Table::TypeDef) => self.type_definition(module, token),
            Some(forwarder) => {
                let target = self.metadata(module).exported_type(forwarder)?.implementation;
                let target = self.referenced_module(module, target)?.map_err(missing)?;
                self.nested(
                    || qualified(namespace, name),
                    || self.find_type(target, namespace, name),
                )
            }
            None => Err(missing(self.provider(module))),
        }
    }

    /// The definition that `assembly` defines or forwards as `Namespace.Outer+Inner`.
    pub fn type_named(&self, assembly: &str, full_name: &str) -> Result<TypeId> {
        let module = self.module_named(assembly)?;
        let module = module.map_err(|provider| missing_type(full_name.to_owned(), provider))?;
        let mut parts = full_name.split('+');
        let outermost = parts.next().unwrap_or_default();
        let (namespace, name) = outermost.rsplit_once('.').unwrap_or(("", outermost));
        let outermost = self.find_type(module, namespace, name)?;
        parts.try_fold(outermost, |outer, name| self.find_nested(outer, "", name))
    }

    pub(crate) fn find_nested(&self, outer: TypeId, namespace: &str, name: &str) -> Result<TypeId> {
        let (module, enclosing) = self.type_token(outer).ok_or_else(|| self.missing_type(outer))?;
        match self.assembly(module).find_type(TypeName { enclosing, namespace, name }) {
            Some(token) => self.type_definition(module, token),
            None => {
                let name = format!("{}+{name}", self.type_name(outer));
                Err(missing_type(name, self.provider(module)))
            }
        }
    }

    /// The module that an `AssemblyRef` names, or what to blame for its absence.
    pub(crate) fn referenced_module(
        &self,
        module: ModuleId,
        reference: Token,
    ) -> Result<Result<ModuleId, Provider>> {
        self.module_named(self.metadata(module).assembly_ref(reference)?.name)
    }

    fn module_named(&self, name: &str) -> Result<Result<ModuleId, Provider>> {
        let mut others = self.modules().skip(1);
        if let Some(loaded) = others.find(|&other| self.assembly(other).name() == name) {
            return Ok(Ok(loaded));
        }
        let found = self.resolver.resolve(name)?.map(|assembly| self.add_assembly(&assembly));
        Ok(found.ok_or_else(|| Provider::AbsentAssembly(name.to_owned())))
    }

    pub(crate) fn provider(&self, module: ModuleId) -> Provider {
        match module == ModuleId::core() && self.resolver.is_built_in() {
            true => Provider::BuiltInLibrary,
            false => Provider::Assembly(self.assembly(module).name().to_owned()),
        }
    }

    /// A type that stands for `error` until something needs it.
    pub(crate) fn placeholder(&self, error: LoadError) -> TypeId {
        let index = *self.missing_ids.borrow_mut().entry(error.to_string()).or_insert_with(|| {
            self.missing.push(Box::new(error));
            self.missing.len() as u32 - 1
        });
        self.intern(TypeKind::Missing { index, is_value_type: false })
    }

    /// The type that a `TypeDef` defines, without generic arguments.
    pub fn type_definition(&self, module: ModuleId, token: Token) -> Result<TypeId> {
        let kind = TypeKind::Defined { module, row: token.row(), args: TypeList::EMPTY };
        if let Some(known) = self.types.find(&kind) {
            return Ok(TypeId::from_u32(known));
        }
        let metadata = self.metadata(module);
        let row = metadata.type_def(token)?;
        let is_core = module == ModuleId::core();
        let well_known = is_core.then(|| WellKnown::from_name(row.namespace, row.name)).flatten();
        let base_name = match row.extends.non_nil().filter(|base| !base.is(Table::TypeSpec)) {
            Some(base) => metadata.type_name(base)?,
            None => ("", ""),
        };
        let (storage, category) = match base_name {
            _ if row.flags.contains(TypeFlags::INTERFACE) => (Storage::Ref, Category::Interface),
            ("System", "Enum") => {
                let invalid = || LoadError::invalid(format!("the enum {} has no base", row.name));
                let primitive = enum_primitive(metadata, token)?.ok_or_else(invalid)?;
                (Storage::of_primitive(primitive).ok_or_else(invalid)?, Category::Enum(primitive))
            }
            ("System", "ValueType") if well_known != Some(WellKnown::Enum) => {
                let primitive = well_known.and_then(Storage::of_primitive);
                (primitive.unwrap_or(Storage::Struct), Category::Other)
            }
            _ => (Storage::Ref, Category::Other),
        };
        let traits = Traits {
            storage,
            category,
            well_known,
            arity: metadata.generic_params_of(token).len() as u32,
            is_sealed: row.flags.contains(TypeFlags::SEALED),
            is_abstract: row.flags.intersects(TypeFlags::ABSTRACT | TypeFlags::INTERFACE),
            is_before_field_init: row.flags.contains(TypeFlags::BEFORE_FIELD_INIT),
        };
        Ok(self.add_type(kind, traits, None))
    }

    pub(crate) fn declared_base(&self, ty: TypeId) -> Result<Option<TypeId>> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(None) };
        let extends = self.metadata(module).type_def(token)?.extends;
        if extends.is_nil() || self.is_interface(ty) {
            return Ok(None);
        }
        let base = self.substitute(self.open_type(module, extends)?, self.type_generics(ty))?;
        let is_class = match self.kind(base) {
            TypeKind::Defined { args, .. } => {
                self.storage(base) == Storage::Ref
                    && !self.is_interface(base)
                    && (self.arity(base) == 0 || !args.is_empty())
            }
            TypeKind::Missing { .. } => return Err(self.missing_type(base)),
            _ => false,
        };
        if !is_class || self.as_well_known(base) == Some(WellKnown::String) {
            let (name, base) = (self.type_name(ty), self.type_name(base));
            return Err(LoadError::invalid(format!("{name} cannot derive from {base}")));
        }
        Ok(Some(base))
    }

    /// The `InterfaceImpl` rows of a definition, in open form.
    pub(crate) fn declared_interfaces(&self, ty: TypeId) -> Result<Vec<TypeId>> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(Vec::new()) };
        let metadata = self.metadata(module);
        let rows = metadata.interface_impls_of(token);
        rows.map(|row| self.open_type(module, metadata.interface_impl(row)?.interface)).collect()
    }

    /// The `MethodImpl` rows of a typical instantiation, without those of missing methods.
    pub(crate) fn overrides(&self, ty: TypeId) -> Result<&[Override]> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(&[]) };
        let overrides = self.cached(ty, &self.data(ty).overrides, || {
            let metadata = self.metadata(module);
            let method = |token| {
                let method = self.open_method(module, token)?;
                let is_bare = self.method_owner(method) == self.definition(ty);
                Ok::<_, LoadError>(if is_bare { self.typical_method(method) } else { method })
            };
            let mut overrides = Vec::new();
            for row in metadata.method_impls_of(token) {
                let row = metadata.method_impl(row)?;
                let (declaration, body) = match method(row.declaration) {
                    Err(error) if error.is_missing() => continue,
                    declaration => (declaration?, method(row.body)?),
                };
                overrides.push(Override { declaration, body });
            }
            Ok(overrides.into_boxed_slice())
        });
        Ok(overrides?)
    }

    pub(crate) fn variance(&self, ty: TypeId, index: usize) -> Result<Variance> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(Variance::Invariant) };
        let metadata = self.metadata(module);
        let flags = match metadata.generic_params_of(token).nth(index) {
            Some(param) => metadata.generic_param(param)?.flags,
            None => GenericParamFlags::empty(),
        };
        Ok(if flags.contains(GenericParamFlags::COVARIANT) {
            Variance::Covariant
        } else if flags.contains(GenericParamFlags::CONTRAVARIANT) {
            Variance::Contravariant
        } else {
            Variance::Invariant
        })
    }

    pub(crate) fn layout_rules(&self, ty: TypeId) -> Result<LayoutRules> {
        let mut rules = LayoutRules::default();
        let Some((module, token)) = self.type_token(ty) else { return Ok(rules) };
        let metadata = self.metadata(module);
        rules.ordering = match metadata.type_def(token)?.flags & TypeFlags::LAYOUT_MASK {
            TypeFlags::SEQUENTIAL_LAYOUT => Ordering::Sequential,
            TypeFlags::EXPLICIT_LAYOUT => Ordering::Explicit,
            _ => Ordering::Auto,
        };
        if rules.ordering == Ordering::Explicit && self.arity(ty) != 0 {
            return Err(self.bad_layout(ty, "is generic, so it cannot have explicit offsets"));
        }
        if let Some(row) = metadata.class_layout_of(token) {
            if row.packing != 0 && (!row.packing.is_power_of_two() || row.packing > 128) {
                return Err(self.bad_layout(ty, "has an impossible packing"));
            }
            rules.packing = (row.packing != 0).then_some(row.packing.into());
            rules.size = (row.size != 0).then_some(row.size);
        }
        // The attribute's value is a two-byte prolog and then its one argument.
        if let Some(&[_, _, a, b, c, d, ..]) =
            metadata.find_attribute(token, COMPILER_SERVICES, "InlineArrayAttribute")?
        {
            rules.inline_array_length = Some(u32::from_le_bytes([a, b, c, d]));
        }
        Ok(rules)
    }

    /// Whether `ty` is a `ref struct`, which cannot be boxed.
    pub fn is_byref_like(&self, ty: TypeId) -> Result<bool> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(false) };
        self.has_compiler_attribute(module, token, "IsByRefLikeAttribute")
    }

    pub(crate) fn has_compiler_attribute(
        &self,
        module: ModuleId,
        token: Token,
        name: &str,
    ) -> Result<bool> {
        Ok(self.metadata(module).find_attribute(token, COMPILER_SERVICES, name)?.is_some())
    }
}

fn enum_primitive(metadata: &Module, type_def: Token) -> Result<Option<WellKnown>> {
    for field in metadata.fields_of(type_def) {
        let row = metadata.field(field)?;
        if !row.flags.contains(tatsu_cil::flags::FieldFlags::STATIC) {
            let primitive = primitive_of(sig::field_type(row.signature)?.unmodified());
            return Ok(primitive.filter(|&primitive| primitive != WellKnown::Void));
        }
    }
    Ok(None)
}

pub(crate) fn qualified(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
}

pub(crate) fn missing_type(name: String, provider: Provider) -> LoadError {
    LoadErrorKind::Missing { what: MissingKind::Type, name, provider }.into()
}
