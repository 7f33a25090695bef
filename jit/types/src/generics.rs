//! Instantiation, substitution and the canonical forms that shared code is compiled for.
//!
//! Signatures are read once, in open form (with `!n` and `!!n`), and substituted for each
//! instantiation. The canonical form of an instantiation has `__Canon` in place of every
//! reference type among its arguments, so that all such instantiations share one body.

use smallvec::SmallVec;

use crate::limits::{MAX_TYPE_DEPTH, MAX_TYPE_WEIGHT, MAX_TYPES};
use crate::types::Contents;
use crate::{
    FieldId, Generics, LoadError, MethodId, Result, Signature, Storage, TypeId, TypeKind, TypeList,
    TypeSystem,
};

pub(crate) type TypeBuffer = SmallVec<[TypeId; 8]>;

impl TypeSystem {
    /// Applies a generic type, or any instantiation of it, to `args`.
    pub fn instantiate(&self, generic: TypeId, args: &[TypeId]) -> Result<TypeId> {
        self.instantiate_list(generic, self.list(args))
    }

    pub(crate) fn instantiate_list(&self, generic: TypeId, args: TypeList) -> Result<TypeId> {
        match self.kind(generic) {
            TypeKind::Missing { .. } => Ok(generic),
            TypeKind::Defined { module, row, .. }
                if self.arity(generic) as usize == self.types(args).len() =>
            {
                self.check_arguments(args)?;
                let kind = TypeKind::Defined { module, row, args };
                self.within_limits(self.intern_instance(kind, self.definition(generic)))
            }
            _ => Err(self.wrong_arity(self.type_name(generic), args)),
        }
    }

    /// Applies a generic method, or any instantiation of it, to `args`.
    pub fn instantiate_method(&self, generic: MethodId, args: TypeList) -> Result<MethodId> {
        if self.signature(generic)?.generic_count as usize != self.types(args).len() {
            return Err(self.wrong_arity(self.method_name(generic), args));
        }
        self.check_arguments(args)?;
        Ok(self.method_on(self.method_owner(generic), generic, args))
    }

    /// Fails for a generic definition, which only `ldtoken` may name.
    #[inline]
    pub fn require_instantiated(&self, ty: TypeId) -> Result<()> {
        let data = self.data(ty);
        if data.traits.arity != 0 && data.definition == ty {
            return Err(self.wrong_arity(self.type_name(ty), TypeList::EMPTY));
        }
        Ok(())
    }

    /// The array type that `newarr` makes, if `element` can be an element.
    pub fn checked_array_of(&self, element: TypeId) -> Result<TypeId> {
        self.require_instantiated(element)?;
        if matches!(self.storage(element), Storage::Void | Storage::ByRef) {
            let name = self.type_name(element);
            return Err(LoadError::invalid(format!("there are no arrays of {name}")));
        }
        self.within_limits(self.array_of(element))
    }

    #[cold]
    fn wrong_arity(&self, name: String, args: TypeList) -> LoadError {
        let count = self.types(args).len();
        LoadError::invalid(format!("{name} does not take {count} generic arguments"))
    }

    fn check_arguments(&self, args: TypeList) -> Result<()> {
        let is_illegal =
            |&&arg: &&TypeId| matches!(self.storage(arg), Storage::Void | Storage::ByRef);
        match self.types(args).iter().find(is_illegal) {
            Some(&arg) => Err(LoadError::invalid(format!(
                "{} cannot be a generic argument",
                self.type_name(arg)
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn within_limits(&self, ty: TypeId) -> Result<TypeId> {
        let extent = self.data(ty).extent;
        let (measure, limit) = if extent.depth > MAX_TYPE_DEPTH {
            ("the nesting of types", MAX_TYPE_DEPTH)
        } else if extent.weight > MAX_TYPE_WEIGHT {
            ("the types that one type mentions", MAX_TYPE_WEIGHT)
        } else if ty.as_u32() >= MAX_TYPES {
            ("loaded types", MAX_TYPES)
        } else {
            return Ok(ty);
        };
        let mut outermost = ty;
        while let Some(element) = self.element_type(outermost) {
            outermost = element;
        }
        let subject = match self.kind(outermost) {
            TypeKind::FunctionPointer(_) => "a function pointer".to_owned(),
            _ => format!("a type made of {}", self.type_name(self.definition(outermost))),
        };
        Err(LoadError::limit(subject, measure, limit))
    }

    /// Replaces the variables in `ty`. An empty list leaves its kind of variable in place.
    pub fn substitute(&self, ty: TypeId, generics: Generics) -> Result<TypeId> {
        if !self.data(ty).extent.contents.intersects(Contents::replaced_by(generics)) {
            return Ok(ty);
        }
        let argument = |list, index: u32| {
            self.types(list).get(index as usize).copied().ok_or_else(|| self.unbound(ty))
        };
        match self.kind(ty) {
            TypeKind::TypeVar(index) => argument(generics.type_args, index),
            TypeKind::MethodVar(index) => argument(generics.method_args, index),
            _ => self.map_parts(ty, &mut |part| self.substitute(part, generics)),
        }
    }

    pub(crate) fn unbound(&self, ty: TypeId) -> LoadError {
        let name = self.type_name(ty);
        LoadError::invalid(format!("{name} uses a generic parameter that is not in scope"))
    }

    /// Rebuilds `ty` with each of its arguments, elements or parameters mapped by `map`.
    pub fn map_parts(
        &self,
        ty: TypeId,
        map: &mut dyn FnMut(TypeId) -> Result<TypeId>,
    ) -> Result<TypeId> {
        let mapped = match self.kind(ty) {
            TypeKind::Defined { module, row, args } => {
                let args = self.map_list(args, map)?;
                self.intern_instance(TypeKind::Defined { module, row, args }, self.definition(ty))
            }
            TypeKind::Array(element) => self.array_of(map(element)?),
            TypeKind::MultiArray { element, rank } => self.multi_array_of(map(element)?, rank),
            TypeKind::ByRef(target) => self.byref_to(map(target)?),
            TypeKind::Pointer(target) => self.pointer_to(map(target)?),
            TypeKind::FunctionPointer(signature) => {
                let (result, params) =
                    (map(signature.result)?, self.map_list(signature.params, map)?);
                self.intern(TypeKind::FunctionPointer(Signature { result, params, ..signature }))
            }
            TypeKind::TypeVar(_)
            | TypeKind::MethodVar(_)
            | TypeKind::Canon
            | TypeKind::Missing { .. } => ty,
        };
        self.within_limits(mapped)
    }

    pub fn map_list(
        &self,
        list: TypeList,
        map: &mut dyn FnMut(TypeId) -> Result<TypeId>,
    ) -> Result<TypeList> {
        let mut mapped = TypeBuffer::new();
        for &ty in self.types(list) {
            mapped.push(map(ty)?);
        }
        Ok(self.list(&mapped))
    }

    pub fn substitute_list(&self, list: TypeList, generics: Generics) -> Result<TypeList> {
        if !self.list_contents(list).intersects(Contents::replaced_by(generics)) {
            return Ok(list);
        }
        self.map_list(list, &mut |ty| self.substitute(ty, generics))
    }

    pub fn substitute_signature(&self, open: Signature, generics: Generics) -> Result<Signature> {
        let result = self.substitute(open.result, generics)?;
        Ok(Signature { result, params: self.substitute_list(open.params, generics)?, ..open })
    }

    pub fn substitute_method(&self, method: MethodId, generics: Generics) -> Result<MethodId> {
        let owner = self.substitute(self.method_owner(method), generics)?;
        let args = self.substitute_list(self.method_args(method), generics)?;
        Ok(self.method_on(owner, method, args))
    }

    pub fn substitute_field(&self, field: FieldId, generics: Generics) -> Result<FieldId> {
        Ok(self.field_on(self.substitute(self.field_owner(field), generics)?, field))
    }

    /// Whether `ty` mentions a generic variable.
    pub fn is_open(&self, ty: TypeId) -> bool {
        self.data(ty).extent.contents.intersects(Contents::VARIABLES)
    }

    pub fn is_method_open(&self, method: MethodId) -> bool {
        self.method_contents(method).intersects(Contents::VARIABLES)
    }

    /// Whether `ty` mentions `__Canon`, and so stands for many exact types.
    pub fn is_shared(&self, ty: TypeId) -> bool {
        self.data(ty).extent.contents.contains(Contents::CANON)
    }

    pub fn is_method_shared(&self, method: MethodId) -> bool {
        self.method_contents(method).contains(Contents::CANON)
    }

    pub(crate) fn method_contents(&self, method: MethodId) -> Contents {
        self.data(self.method_owner(method)).extent.contents
            | self.list_contents(self.method_args(method))
    }

    /// The instantiation whose code `ty` uses. A generic variable counts as a reference type.
    pub fn canonical(&self, ty: TypeId) -> TypeId {
        match self.kind(ty) {
            TypeKind::Defined { args, .. } if args.is_empty() => ty,
            TypeKind::Defined { module, row, args } => {
                let cache = &self.data(ty).canonical;
                cache.get().unwrap_or_else(|| {
                    let kind = TypeKind::Defined { module, row, args: self.canonical_list(args) };
                    let canonical = self.intern_instance(kind, self.definition(ty));
                    cache.set(Some(canonical));
                    canonical
                })
            }
            TypeKind::Array(element) => self.array_of(self.canonical_argument(element)),
            TypeKind::MultiArray { element, rank } => {
                self.multi_array_of(self.canonical_argument(element), rank)
            }
            TypeKind::TypeVar(_) | TypeKind::MethodVar(_) => self.canon(),
            _ => ty,
        }
    }

    fn canonical_argument(&self, arg: TypeId) -> TypeId {
        match self.kind(arg) {
            // Only the element of an array gets here, and all pointers are stored alike.
            TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) if self.is_open(arg) => {
                self.pointer_to(self.canon())
            }
            _ if self.storage(arg) == Storage::Ref => self.canon(),
            _ => self.canonical(arg),
        }
    }

    fn canonical_list(&self, args: TypeList) -> TypeList {
        if args.is_empty() {
            return args;
        }
        let args = self.types(args).iter().map(|&arg| self.canonical_argument(arg));
        self.list(&args.collect::<TypeBuffer>())
    }

    /// The instantiation whose code `method` uses.
    pub fn canonical_method(&self, method: MethodId) -> MethodId {
        let owner = self.canonical(self.method_owner(method));
        self.method_on(owner, method, self.canonical_list(self.method_args(method)))
    }
}
