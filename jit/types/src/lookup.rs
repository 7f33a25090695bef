//! Finds methods and fields by name and signature.

use tatsu_cil::flags::MethodFlags;
use tatsu_cil::sig::{self, CallingConvention, MethodSig, Type};

use crate::{
    ArrayMethod, FieldId, LoadError, LoadErrorKind, MethodId, MissingKind, ModuleId, Result,
    Signature, TypeId, TypeKind, TypeSystem, WellKnown,
};

impl TypeSystem {
    pub fn entry_point(&self, module: ModuleId) -> Result<MethodId> {
        let token = self.metadata(module).entry_point();
        let token = token.ok_or_else(|| LoadError::invalid("the assembly has no entry point"))?;
        let method = self.open_method(module, token)?;
        let is_generic = self.arity(self.method_owner(method)) != 0
            || self.signature(method)?.generic_count != 0;
        if is_generic || !self.is_static(method) {
            return Err(LoadError::invalid("the entry point must be static and not generic"));
        }
        Ok(method)
    }

    /// The first method of that name that `ty` itself declares.
    pub fn method_named(&self, ty: TypeId, name: &str) -> Result<MethodId> {
        let found = self.methods_named(ty, name).next();
        found.unwrap_or_else(|| Err(self.missing_member(MissingKind::Method, ty, name)))
    }

    /// The method that `ty` itself declares with that name and those parameters.
    pub fn method_taking(&self, ty: TypeId, name: &str, params: &[TypeId]) -> Result<MethodId> {
        for method in self.methods_named(ty, name) {
            if self.types(self.signature(method.clone()?)?.params) == params {
                return method;
            }
        }
        let name = format!("{name}({})", self.list_name(params));
        Err(self.missing_member(MissingKind::Method, ty, &name))
    }

    fn methods_named<'a>(
        &'a self,
        ty: TypeId,
        name: &'a str,
    ) -> impl Iterator<Item = Result<MethodId>> + 'a {
        let tokens = self.type_token(ty).into_iter();
        tokens
            .flat_map(move |(module, token)| self.assembly(module).methods_named(token, name))
            .map(move |token| self.method_of(ty, token))
    }

    pub fn class_constructor(&self, ty: TypeId) -> Result<Option<MethodId>> {
        let cache = &self.data(ty).class_constructor;
        let found = self.cached(ty, cache, || {
            let Some((module, type_def)) = self.type_token(ty) else { return Ok(None) };
            let metadata = self.metadata(module);
            // Few methods are static and take nothing, so few names are read.
            for token in metadata.methods_of(type_def) {
                if metadata.method_flags(token)?.0.contains(MethodFlags::STATIC)
                    && metadata.method_signature_blob(token)?.get(1) == Some(&0)
                    && metadata.method_name(token)? == ".cctor"
                {
                    return self.method_of(ty, token).map(Some);
                }
            }
            Ok(None)
        });
        found.copied()
    }

    /// The static method that `newobj` calls in place of a constructor of a string or an array,
    /// whose size depends on the arguments. It takes those arguments and returns the object.
    pub fn factory(&self, constructor: MethodId) -> Result<Option<MethodId>> {
        let owner = self.method_owner(constructor);
        if let Some(ArrayMethod::Constructor { arguments }) = self.array_method(constructor) {
            return Ok(Some(self.array_method_of(owner, ArrayMethod::Create { arguments })));
        }
        if self.as_well_known(owner) != Some(WellKnown::String) {
            return Ok(None);
        }
        self.method_taking(owner, "Ctor", self.types(self.signature(constructor)?.params)).map(Some)
    }

    /// The field of that name in `ty` or a base.
    pub fn field_named(&self, ty: TypeId, name: &str) -> Result<FieldId> {
        self.find_field(ty, name, None)
    }

    pub(crate) fn find_field(
        &self,
        ty: TypeId,
        name: &str,
        open: Option<TypeId>,
    ) -> Result<FieldId> {
        let found = self.search_upwards(ty, |class| {
            let Some((module, token)) = self.type_token(class) else { return Ok(None) };
            let metadata = self.metadata(module);
            for row in metadata.fields_of(token) {
                if metadata.field_name(row)? == name {
                    let field = self.field_of(class, row)?;
                    if open.is_none() || Some(self.field_type(field)?) == open {
                        return Ok(Some(field));
                    }
                }
            }
            Ok(None)
        })?;
        let field = found.ok_or_else(|| self.missing_member(MissingKind::Field, ty, name))?;
        Ok(self.field_on(self.owner_seen_from(ty, self.field_owner(field))?, field))
    }

    /// Resolves a `MemberRef` of `module`.
    pub(crate) fn find_method(
        &self,
        ty: TypeId,
        name: &str,
        module: ModuleId,
        blob: &[u8],
    ) -> Result<MethodId> {
        let signature = self.open_signature(module, blob)?;
        if let Some(accessor) = self.find_array_method(ty, name, self.types(signature.params).len())
        {
            return Ok(self.array_method_of(ty, accessor));
        }
        // The first bytes hold the convention and a count, which rule out most overloads unread.
        let compared = if signature.convention == CallingConvention::VarArg { 1 } else { 2 };
        let found = self.search_upwards(ty, |class| {
            let Some((home, type_def)) = self.type_token(class) else { return Ok(None) };
            let mut best = None;
            for token in self.assembly(home).methods_named(type_def, name) {
                let candidate = self.metadata(home).method_signature_blob(token)?;
                if candidate.get(..compared) != blob.get(..compared) {
                    continue;
                }
                let method = self.method_of(class, token)?;
                if self.signature(method)? == signature
                    && (best.is_none()
                        || self.modifiers_of(method)?
                            == self.modifiers(module, &sig::method(blob)?))
                {
                    best = Some(method);
                }
            }
            Ok(best)
        })?;
        let method = found.ok_or_else(|| self.missing_method(ty, name, signature))?;
        let owner = self.owner_seen_from(ty, self.method_owner(method))?;
        Ok(self.method_on(owner, method, self.method_args(method)))
    }

    /// Searches the definition of `ty` and then its bases, where members have open types.
    fn search_upwards<T>(
        &self,
        ty: TypeId,
        search: impl Fn(TypeId) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if let Some(found) = search(self.definition(ty))? {
            return Ok(Some(found));
        }
        if matches!(self.kind(ty), TypeKind::Missing { .. }) {
            return Ok(None);
        }
        let object = self.is_interface(ty).then(|| self.well_known(WellKnown::Object));
        for base in self.ancestry(self.typical(ty))?[1..].iter().copied().chain(object) {
            if let Some(found) = search(base)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn owner_seen_from(&self, ty: TypeId, open_owner: TypeId) -> Result<TypeId> {
        match open_owner == self.definition(ty) {
            true => Ok(ty),
            false => self.substitute(open_owner, self.type_generics(ty)),
        }
    }

    fn find_array_method(&self, ty: TypeId, name: &str, count: usize) -> Option<ArrayMethod> {
        let rank = Some(self.rank(ty) as usize).filter(|&rank| rank != 0)?;
        let is_vector = |ty: &TypeId| matches!(self.kind(*ty), TypeKind::Array(_));
        let constructs = || match is_vector(&ty) {
            true => {
                let levels = std::iter::successors(Some(ty), |&ty| self.element_type(ty));
                (1..=levels.take_while(is_vector).count()).contains(&count)
            }
            false => count == rank || count == 2 * rank,
        };
        match name {
            "Get" if count == rank => Some(ArrayMethod::Get),
            "Address" if count == rank => Some(ArrayMethod::Address),
            "Set" if count == rank + 1 => Some(ArrayMethod::Set),
            ".ctor" if constructs() => Some(ArrayMethod::Constructor { arguments: count as u8 }),
            _ => None,
        }
    }

    /// Whether two methods have the same `modreq`s and `modopt`s, which only breaks ties.
    pub(crate) fn modifiers_match(&self, first: MethodId, second: MethodId) -> Result<bool> {
        Ok(self.modifiers_of(first)? == self.modifiers_of(second)?)
    }

    fn modifiers_of(&self, method: MethodId) -> Result<Vec<Modifier<'_>>> {
        let Some((module, token)) = self.method_token(method) else { return Ok(Vec::new()) };
        Ok(self.modifiers(module, &self.metadata(module).method_signature(token)?))
    }

    fn modifiers(&self, module: ModuleId, declared: &MethodSig) -> Vec<Modifier<'_>> {
        let mut all = Vec::new();
        for (position, mut ty) in
            [&declared.return_type].into_iter().chain(&declared.params).enumerate()
        {
            loop {
                ty = match ty {
                    Type::Modified { required, modifier, inner } => {
                        let name = self.metadata(module).type_name(*modifier).ok();
                        all.push(Modifier { position, required: *required, name });
                        inner
                    }
                    Type::Pointer(inner) | Type::ByRef(inner) | Type::Vector(inner) => inner,
                    _ => break,
                };
            }
        }
        all
    }

    fn missing_method(&self, ty: TypeId, name: &str, signature: Signature) -> LoadError {
        let params = self.list_name(self.types(signature.params));
        self.missing_member(MissingKind::Method, ty, &format!("{name}({params})"))
    }

    /// Names the member even if its whole type is missing, since that says more.
    fn missing_member(&self, what: MissingKind, ty: TypeId, member: &str) -> LoadError {
        let provider = match self.kind(ty) {
            TypeKind::Missing { .. } => match self.missing_type(ty).kind() {
                LoadErrorKind::Missing { provider, .. } => provider.clone(),
                _ => return self.missing_type(ty),
            },
            _ => self.provider(self.defining_module(ty)),
        };
        let name = format!("{}::{member}", self.type_name(self.definition(ty)));
        LoadErrorKind::Missing { what, name, provider }.into()
    }
}

#[derive(PartialEq)]
struct Modifier<'a> {
    position: usize,
    required: bool,
    name: Option<(&'a str, &'a str)>,
}
