//! Gives tokens and signatures their meaning.
//!
//! Each token is resolved once, in open form, and then substituted for the scope that asks. A
//! type that nothing defines becomes a placeholder, so that it is an error only where it is used.

use std::num::NonZeroU32;

use tatsu_cil::sig::{self, MethodSig, Type};
use tatsu_cil::{Table, Token};

use crate::definition::{missing_type, qualified};
use crate::generics::TypeBuffer;
use crate::limits::MAX_ARRAY_RANK;
use crate::types::Contents;
use crate::{
    FieldId, LoadError, MethodId, ModuleId, Result, Scope, Signature, TypeId, TypeKind, TypeList,
    TypeSystem, WellKnown,
};

/// What a token can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Type(TypeId),
    Method(MethodId),
    Field(FieldId),
}

/// What a token names, in open form.
#[derive(Clone, Copy)]
struct Meaning {
    entity: Entity,
    /// It mentions no variable and nothing missing, so it is the same in every scope.
    is_closed: bool,
}

impl TypeSystem {
    /// The operand of `ldtoken`, or of any other instruction, as `scope` sees it.
    #[inline]
    pub fn resolve(&self, scope: Scope, token: Token) -> Result<Entity> {
        if scope.is_synthetic() {
            return Ok(self.synthetic_entity(token));
        }
        let Meaning { entity, is_closed } = self.meaning(scope.module, token)?;
        if is_closed { Ok(entity) } else { self.bind(entity, scope) }
    }

    /// The type that an entity is or belongs to, and its own generic arguments.
    fn parts_of(&self, entity: Entity) -> (TypeId, TypeList) {
        match entity {
            Entity::Type(ty) => (ty, TypeList::EMPTY),
            Entity::Method(method) => (self.method_owner(method), self.method_args(method)),
            Entity::Field(field) => (self.field_owner(field), TypeList::EMPTY),
        }
    }

    #[inline(never)]
    fn bind(&self, open: Entity, scope: Scope) -> Result<Entity> {
        let (ty, args) = self.parts_of(open);
        for &part in self.types(args).iter().chain([&ty]) {
            self.require_defined(part)?;
            self.require_bound(part, scope)?;
        }
        Ok(match open {
            Entity::Type(ty) => Entity::Type(self.substitute(ty, scope.generics)?),
            Entity::Method(method) => {
                Entity::Method(self.substitute_method(method, scope.generics)?)
            }
            Entity::Field(field) => Entity::Field(self.substitute_field(field, scope.generics)?),
        })
    }

    pub fn resolve_type(&self, scope: Scope, token: Token) -> Result<TypeId> {
        self.resolve(scope, token)?.into_type(token)
    }

    /// The method may be declared by a base of the type that the token names.
    #[inline]
    pub fn resolve_method(&self, scope: Scope, token: Token) -> Result<MethodId> {
        let method = self.resolve(scope, token)?.into_method(token)?;
        if self.method_args(method).is_empty() && self.signature(method)?.generic_count != 0 {
            let name = self.method_name(method);
            return Err(LoadError::invalid(format!("{name} is used without generic arguments")));
        }
        Ok(method)
    }

    #[inline]
    pub fn resolve_field(&self, scope: Scope, token: Token) -> Result<FieldId> {
        match self.resolve(scope, token)? {
            Entity::Field(field) => Ok(field),
            _ => Err(wrong_token(token, "a field")),
        }
    }

    /// The operand of `calli`.
    pub fn resolve_signature(&self, scope: Scope, token: Token) -> Result<Signature> {
        match self.kind(self.resolve_type(scope, token)?) {
            TypeKind::FunctionPointer(signature) if token.is(Table::StandAloneSig) => Ok(signature),
            _ => Err(wrong_token(token, "a method signature")),
        }
    }

    pub(crate) fn require_bound(&self, open: TypeId, scope: Scope) -> Result<()> {
        let unbound = Contents::VARIABLES - Contents::replaced_by(scope.generics);
        if self.data(open).extent.contents.intersects(unbound) {
            return Err(self.unbound(open));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn open_type(&self, module: ModuleId, token: Token) -> Result<TypeId> {
        self.open_entity(module, token)?.into_type(token)
    }

    pub(crate) fn open_method(&self, module: ModuleId, token: Token) -> Result<MethodId> {
        self.open_entity(module, token)?.into_method(token)
    }

    #[inline]
    fn open_entity(&self, module: ModuleId, token: Token) -> Result<Entity> {
        Ok(self.meaning(module, token)?.entity)
    }

    #[inline]
    fn meaning(&self, module: ModuleId, token: Token) -> Result<Meaning> {
        let Some(table) = self.module(module).tokens.get((token.0 >> 24) as usize) else {
            return Err(wrong_token(token, "a type or member"));
        };
        let packed = table.get_or_try(token.index(), || {
            let entity =
                self.nested(|| format!("token {token}"), || self.read_entity(module, token))?;
            let (ty, args) = self.parts_of(entity);
            let contents = self.data(ty).extent.contents | self.list_contents(args);
            Ok::<_, LoadError>(Meaning { entity, is_closed: contents.is_empty() }.pack())
        });
        packed.map(Meaning::unpack)
    }

    fn read_entity(&self, module: ModuleId, token: Token) -> Result<Entity> {
        let metadata = self.metadata(module);
        let owner = || self.open_type(module, metadata.owner_of(token)?);
        Ok(match token.table() {
            Some(Table::TypeDef) => Entity::Type(self.type_definition(module, token)?),
            Some(Table::TypeRef) => Entity::Type(match self.read_type_ref(module, token) {
                Err(error) if error.is_missing() => self.placeholder(error),
                other => other?,
            }),
            Some(Table::TypeSpec) => {
                let ty = sig::type_spec(metadata.type_spec(token)?.signature)?;
                Entity::Type(self.read_type(module, &ty)?)
            }
            Some(Table::StandAloneSig) => {
                let signature = self.read_signature(module, &metadata.method_signature(token)?)?;
                Entity::Type(self.intern(TypeKind::FunctionPointer(signature)))
            }
            Some(Table::MethodDef) => Entity::Method(self.method_of(owner()?, token)?),
            Some(Table::Field) => Entity::Field(self.field_of(owner()?, token)?),
            Some(Table::MemberRef) => self.read_member_ref(module, token)?,
            Some(Table::MethodSpec) => {
                let row = metadata.method_spec(token)?;
                let args = self.read_list(module, &sig::method_arguments(row.instantiation)?)?;
                Entity::Method(
                    self.instantiate_method(self.open_method(module, row.method)?, args)?,
                )
            }
            _ => return Err(wrong_token(token, "a type or member")),
        })
    }

    fn read_type_ref(&self, module: ModuleId, token: Token) -> Result<TypeId> {
        let row = self.metadata(module).type_ref(token)?;
        let (namespace, name) = (row.namespace, row.name);
        match row.scope.table() {
            Some(Table::TypeRef) => {
                self.find_nested(self.open_type(module, row.scope)?, namespace, name)
            }
            Some(Table::AssemblyRef) => match self.referenced_module(module, row.scope)? {
                Ok(target) => self.find_type(target, namespace, name),
                Err(provider) => Err(missing_type(qualified(namespace, name), provider)),
            },
            _ => self.find_type(module, namespace, name),
        }
    }

    fn read_member_ref(&self, module: ModuleId, token: Token) -> Result<Entity> {
        let row = self.metadata(module).member_ref(token)?;
        let parent = match row.parent.table() {
            // The call site of a vararg method.
            Some(Table::MethodDef) => return self.open_entity(module, row.parent),
            Some(Table::ModuleRef) => {
                self.type_definition(module, Token::new(Table::TypeDef, 1))?
            }
            _ => self.open_type(module, row.parent)?,
        };
        if sig::is_field(row.signature) {
            let ty = self.read_type(module, &sig::field_type(row.signature)?)?;
            return self.find_field(parent, row.name, Some(ty)).map(Entity::Field);
        }
        self.find_method(parent, row.name, module, row.signature).map(Entity::Method)
    }

    /// The signature of a method's definition or reference, without any extra vararg arguments.
    pub(crate) fn open_signature(&self, module: ModuleId, blob: &[u8]) -> Result<Signature> {
        let (cache, place) = (&self.module(module).signatures, (blob.as_ptr().addr(), blob.len()));
        if let Some(&known) = cache.borrow().get(&place) {
            return Ok(known);
        }
        let mut declared = sig::method(blob)?;
        declared.params.truncate(declared.sentinel.unwrap_or(usize::MAX));
        let signature = self.read_signature(module, &declared)?;
        cache.borrow_mut().insert(place, signature);
        Ok(signature)
    }

    fn read_signature(&self, module: ModuleId, declared: &MethodSig) -> Result<Signature> {
        Ok(Signature {
            convention: declared.convention,
            has_this: declared.has_this,
            explicit_this: declared.explicit_this,
            generic_count: declared.generic_params as u16,
            result: self.read_type(module, &declared.return_type)?,
            params: self.read_list(module, &declared.params)?,
        })
    }

    fn read_list(&self, module: ModuleId, types: &[Type]) -> Result<TypeList> {
        let mut list = TypeBuffer::new();
        for ty in types {
            list.push(self.read_type(module, ty)?);
        }
        Ok(self.list(&list))
    }

    /// The open form of a type in a signature. Modifiers and array bounds are not part of it.
    pub(crate) fn read_type(&self, module: ModuleId, ty: &Type) -> Result<TypeId> {
        let named = |token: Token, is_value_type| {
            if token.is(Table::TypeSpec) {
                return Err(wrong_token(token, "a named type"));
            }
            let ty = self.open_type(module, token)?;
            Ok::<_, LoadError>(match self.kind(ty) {
                TypeKind::Missing { index, .. } => {
                    self.intern(TypeKind::Missing { index, is_value_type })
                }
                _ => ty,
            })
        };
        let composite = match ty {
            Type::Class(token) => return named(*token, false),
            Type::ValueType(token) => return named(*token, true),
            Type::Generic { definition, is_value_type, arguments } => {
                let args = self.read_list(module, arguments)?;
                return self.instantiate_list(named(*definition, *is_value_type)?, args);
            }
            Type::Modified { inner, .. } | Type::Pinned(inner) => {
                return self.read_type(module, inner);
            }
            Type::TypeParam(index) => TypeKind::TypeVar(*index),
            Type::MethodParam(index) => TypeKind::MethodVar(*index),
            Type::Pointer(target) => TypeKind::Pointer(self.read_type(module, target)?),
            Type::ByRef(target) => TypeKind::ByRef(self.read_type(module, target)?),
            Type::Vector(element) => TypeKind::Array(self.read_type(module, element)?),
            Type::Array(array) if array.rank > MAX_ARRAY_RANK => {
                return Err(LoadError::limit("an array".into(), "dimensions", MAX_ARRAY_RANK));
            }
            Type::Array(array) => TypeKind::MultiArray {
                element: self.read_type(module, &array.element)?,
                rank: array.rank,
            },
            Type::FunctionPointer(declared) => {
                TypeKind::FunctionPointer(self.read_signature(module, declared)?)
            }
            simple => {
                return Ok(self.well_known(primitive_of(simple).expect("the rest are simple")));
            }
        };
        self.within_limits(self.intern(composite))
    }
}

impl Meaning {
    /// A module has a place for each of its rows, and half the size is half the page faults.
    fn pack(self) -> NonZeroU32 {
        let (kind, id) = match self.entity {
            Entity::Type(ty) => (1, ty.as_u32()),
            Entity::Method(method) => (2, method.as_u32()),
            Entity::Field(field) => (3, field.as_u32()),
        };
        NonZeroU32::new(id << 3 | u32::from(self.is_closed) << 2 | kind).expect("no kind is zero")
    }

    #[inline]
    fn unpack(packed: NonZeroU32) -> Meaning {
        let (bits, id) = (packed.get(), packed.get() >> 3);
        let entity = match bits & 3 {
            1 => Entity::Type(TypeId::from_u32(id)),
            2 => Entity::Method(MethodId::from_u32(id)),
            _ => Entity::Field(FieldId::from_u32(id)),
        };
        Meaning { entity, is_closed: bits & 4 != 0 }
    }
}

impl Entity {
    fn into_type(self, token: Token) -> Result<TypeId> {
        if let Entity::Type(ty) = self { Ok(ty) } else { Err(wrong_token(token, "a type")) }
    }

    fn into_method(self, token: Token) -> Result<MethodId> {
        if let Entity::Method(method) = self {
            Ok(method)
        } else {
            Err(wrong_token(token, "a method"))
        }
    }
}

#[cold]
fn wrong_token(token: Token, expected: &str) -> LoadError {
    LoadError::invalid(format!("token {token} is not {expected}"))
}

/// The type that a one-byte signature element stands for.
pub(crate) fn primitive_of(ty: &Type) -> Option<WellKnown> {
    Some(match ty {
        Type::Void => WellKnown::Void,
        Type::Bool => WellKnown::Boolean,
        Type::Char => WellKnown::Char,
        Type::Int8 => WellKnown::SByte,
        Type::UInt8 => WellKnown::Byte,
        Type::Int16 => WellKnown::Int16,
        Type::UInt16 => WellKnown::UInt16,
        Type::Int32 => WellKnown::Int32,
        Type::UInt32 => WellKnown::UInt32,
        Type::Int64 => WellKnown::Int64,
        Type::UInt64 => WellKnown::UInt64,
        Type::Float32 => WellKnown::Single,
        Type::Float64 => WellKnown::Double,
        Type::NativeInt => WellKnown::IntPtr,
        Type::NativeUInt => WellKnown::UIntPtr,
        Type::String => WellKnown::String,
        Type::Object => WellKnown::Object,
        Type::TypedRef => WellKnown::TypedReference,
        _ => return None,
    })
}
