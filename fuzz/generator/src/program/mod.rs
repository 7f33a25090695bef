//! The typed program: what generation builds and lowering turns into CIL.
//!
//! The tree has the semantics of the CIL that it lowers to, with operands evaluated from left
//! to right. Guards, such as the mask of a shift count, are ordinary nodes.

mod build;
mod code;
mod types;
mod walk;

use cranelift_entity::{PrimaryMap, entity_impl};

pub use self::code::*;
pub use self::types::{LibraryType, Scalar, Ty, TypeKind, Types};
use crate::Features;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId(u32);
entity_impl!(DefinitionId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodId(u32);
entity_impl!(MethodId);

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub types: Types,
    pub definitions: PrimaryMap<DefinitionId, Definition>,
    /// The program's own methods, and the library methods that it calls.
    pub methods: PrimaryMap<MethodId, Method>,
    pub entry: Option<MethodId>,
    /// The features that generation chose at least once.
    pub features: Features,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub kind: DefinitionKind,
    /// The variance of the type parameter, if there is one.
    pub parameter: Option<Variance>,
    /// A class's base class, unless that is `object`.
    pub base: Option<Ty>,
    pub interfaces: Vec<Ty>,
    pub layout: Layout,
    pub is_sealed: bool,
    pub before_field_init: bool,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Class,
    Struct,
    Interface,
    Delegate,
    /// Its one field is of the underlying type.
    Enum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    Invariant,
    Covariant,
    Contravariant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Sequential for a struct, and automatic for a class.
    Default,
    Packed {
        alignment: u16,
    },
    /// Every instance field has an offset. A size of 0 ends the struct after its fields.
    Explicit {
        size: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub ty: Ty,
    pub storage: Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Instance,
    AtOffset(u32),
    Static,
    /// Only its class's static constructor stores to it.
    ReadOnlyStatic,
    ThreadStatic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldRef {
    /// The declaring type, instantiated.
    pub owner: Ty,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// The declaring type, over its own parameter if it is generic.
    pub owner: Ty,
    pub name: String,
    pub kind: MethodKind,
    pub generic: Option<GenericParameter>,
    /// The parameters after `this`.
    pub parameters: Vec<Parameter>,
    pub result: Ty,
    /// The static virtual method that this one implements.
    pub implements: Option<MethodId>,
    pub inlining: Inlining,
    pub synchronized: bool,
    /// Absent for abstract methods, delegates' methods and the library's.
    pub body: Option<Body>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Static,
    Instance,
    Virtual,
    /// Takes the slot of the inherited virtual method of the same name.
    Override,
    StaticVirtual,
}

impl MethodKind {
    pub fn has_this(self) -> bool {
        !matches!(self, MethodKind::Static | MethodKind::StaticVirtual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenericParameter {
    /// An interface that the argument implements.
    pub constraint: Option<Ty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub ty: Ty,
    pub contract: Contract,
}

/// What every caller promises about an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contract {
    None,
    NeverNull,
    /// A small count of the recursive calls that remain.
    RecursionDepth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Default,
    Aggressive,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodRef {
    pub method: MethodId,
    /// The declaring type, instantiated.
    pub owner: Ty,
    pub argument: Option<Ty>,
}

impl Program {
    /// The definition of one of the program's own types.
    pub fn definition(&self, ty: Ty) -> Option<&Definition> {
        self.definition_id(ty).map(|id| &self.definitions[id])
    }

    pub fn definition_id(&self, ty: Ty) -> Option<DefinitionId> {
        match self.types.kind(ty) {
            TypeKind::Defined(id, _) => Some(id),
            _ => None,
        }
    }

    /// The methods that the assembly defines, with their owners.
    pub fn own_methods(&self) -> impl Iterator<Item = (MethodId, DefinitionId)> {
        self.methods.iter().filter_map(|(id, method)| Some((id, self.definition_id(method.owner)?)))
    }

    pub fn is(&self, ty: Ty, kind: DefinitionKind) -> bool {
        self.definition(ty).is_some_and(|definition| definition.kind == kind)
    }

    /// Whether values of the type are object references, whatever the instantiation.
    pub fn is_reference(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TypeKind::Object | TypeKind::String | TypeKind::Array { .. } => true,
            TypeKind::Library(library) => library != LibraryType::RuntimeTypeHandle,
            TypeKind::Defined(id, _) => {
                !matches!(self.definitions[id].kind, DefinitionKind::Struct | DefinitionKind::Enum)
            }
            _ => false,
        }
    }
}
