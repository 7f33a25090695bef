//! What a type is, and the questions about it that need no further loading.

use std::cell::{Cell, OnceCell};

use crate::generics::TypeBuffer;
use crate::vtable::Override;
use crate::{
    FieldId, Generics, Layout, LoadError, MethodId, ModuleId, Result, Signature, Slot, Storage,
    TypeId, TypeList, TypeSystem, WellKnown,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// A class, interface or value type, primitives included. A generic definition has no `args`.
    Defined {
        module: ModuleId,
        row: u32,
        args: TypeList,
    },
    /// A single-dimensional array that starts at zero.
    Array(TypeId),
    MultiArray {
        element: TypeId,
        rank: u32,
    },
    ByRef(TypeId),
    Pointer(TypeId),
    FunctionPointer(Signature),
    /// `!n`, which is laid out as a reference.
    TypeVar(u32),
    /// `!!n`.
    MethodVar(u32),
    /// Any reference type, in shared code.
    Canon,
    /// A type that a signature names and nothing defines. It is an error only once it is used.
    Missing {
        index: u32,
        is_value_type: bool,
    },
}

bitflags::bitflags! {
    /// What occurs anywhere inside a type.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Contents: u8 {
        const TYPE_VAR = 1;
        const METHOD_VAR = 2;
        const VARIABLES = 3;
        const CANON = 4;
        const MISSING = 8;
    }
}

impl Contents {
    pub fn replaced_by(generics: Generics) -> Contents {
        let mut replaced = Contents::empty();
        replaced.set(Contents::TYPE_VAR, !generics.type_args.is_empty());
        replaced.set(Contents::METHOD_VAR, !generics.method_args.is_empty());
        replaced
    }
}

/// A summary of a type's tree, or of several trees side by side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub contents: Contents,
    pub depth: u32,
    pub weight: u32,
}

impl Extent {
    fn of(contents: Contents) -> Extent {
        Extent { contents, depth: 0, weight: 0 }
    }

    fn beside(self, other: Extent) -> Extent {
        Extent {
            contents: self.contents | other.contents,
            depth: self.depth.max(other.depth),
            weight: self.weight.saturating_add(other.weight),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Category {
    #[default]
    Other,
    Interface,
    /// With the primitive underneath.
    Enum(WellKnown),
}

/// What all instantiations of a definition have in common.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub storage: Storage,
    pub category: Category,
    pub well_known: Option<WellKnown>,
    pub arity: u32,
    pub is_sealed: bool,
    pub is_abstract: bool,
    pub is_before_field_init: bool,
}

pub(crate) struct TypeRecord {
    pub kind: TypeKind,
    pub extent: Extent,
    pub traits: Traits,
    pub definition: TypeId,
    pub typical: Cell<Option<TypeId>>,
    pub canonical: Cell<Option<TypeId>>,
    pub class_constructor: OnceCell<Option<MethodId>>,
    pub ancestry: OnceCell<Box<[TypeId]>>,
    pub interfaces: OnceCell<Box<[TypeId]>>,
    pub fields: OnceCell<Box<[FieldId]>>,
    pub vtable: OnceCell<Box<[Slot]>>,
    pub overrides: OnceCell<Box<[Override]>>,
    pub layout: OnceCell<Box<Layout>>,
    pub object_layout: OnceCell<Box<Layout>>,
    pub statics: OnceCell<Box<Layout>>,
    pub thread_statics: OnceCell<Box<Layout>>,
}

#[derive(Default)]
pub(crate) struct ListRecord {
    types: smallvec::SmallVec<[TypeId; 4]>,
    extent: Extent,
}

impl TypeSystem {
    #[inline]
    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.data(ty).kind
    }

    #[inline]
    pub fn storage(&self, ty: TypeId) -> Storage {
        self.data(ty).traits.storage
    }

    /// Whether `ty` is a struct, an enum or a primitive. A pointer is not.
    #[inline]
    pub fn is_value_type(&self, ty: TypeId) -> bool {
        let data = self.data(ty);
        data.traits.storage != Storage::Ref
            && matches!(data.kind, TypeKind::Defined { .. } | TypeKind::Missing { .. })
    }

    pub fn is_interface(&self, ty: TypeId) -> bool {
        self.data(ty).traits.category == Category::Interface
    }

    pub fn is_sealed(&self, ty: TypeId) -> bool {
        self.data(ty).traits.is_sealed
    }

    /// Whether no object can have exactly this type.
    pub fn is_abstract_type(&self, ty: TypeId) -> bool {
        self.data(ty).traits.is_abstract
    }

    /// Whether the static constructor need run only before a static field is touched.
    pub fn is_before_field_init(&self, ty: TypeId) -> bool {
        self.data(ty).traits.is_before_field_init
    }

    pub fn enum_underlying(&self, ty: TypeId) -> Option<TypeId> {
        match self.data(ty).traits.category {
            Category::Enum(primitive) => Some(self.well_known(primitive)),
            _ => None,
        }
    }

    /// The `T` of a `Nullable<T>`.
    pub fn nullable_value(&self, ty: TypeId) -> Option<TypeId> {
        let is_nullable = self.as_well_known(ty) == Some(WellKnown::Nullable);
        self.type_args(ty).first().copied().filter(|_| is_nullable)
    }

    /// The element of an array, or the target of a pointer or byref.
    pub fn element_type(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::Array(element)
            | TypeKind::MultiArray { element, .. }
            | TypeKind::ByRef(element)
            | TypeKind::Pointer(element) => Some(element),
            _ => None,
        }
    }

    /// Where an array's first element lies. The 32-bit element count follows the type pointer;
    /// a multi-dimensional array then has, from two pointers on, each dimension's 32-bit length
    /// and then each lower bound.
    pub fn array_data_offset(&self, array: TypeId) -> u32 {
        let rank = if let TypeKind::MultiArray { rank, .. } = self.kind(array) { rank } else { 0 };
        2 * self.pointer_size() + 8 * rank
    }

    /// Which well-known type `ty` is, or is an instantiation of.
    pub fn as_well_known(&self, ty: TypeId) -> Option<WellKnown> {
        self.data(ty).traits.well_known
    }

    /// How many generic parameters the definition has.
    #[inline]
    pub fn arity(&self, ty: TypeId) -> u32 {
        self.data(ty).traits.arity
    }

    pub fn type_args(&self, ty: TypeId) -> &[TypeId] {
        self.types(self.type_generics(ty).type_args)
    }

    pub fn type_generics(&self, ty: TypeId) -> Generics {
        match self.kind(ty) {
            TypeKind::Defined { args, .. } => Generics::of_type(args),
            _ => Generics::NONE,
        }
    }

    /// `List<>` for `List<int>`. Any other type is its own definition.
    pub fn definition(&self, ty: TypeId) -> TypeId {
        self.data(ty).definition
    }

    /// `List<!0>` for `List<int>`. A type that is not generic is its own typical instantiation.
    pub fn typical(&self, ty: TypeId) -> TypeId {
        let data = self.data(ty);
        let (TypeKind::Defined { module, row, .. }, arity @ 1..) = (data.kind, data.traits.arity)
        else {
            return ty;
        };
        let cache = &self.data(data.definition).typical;
        cache.get().unwrap_or_else(|| {
            let variables: TypeBuffer = (0..arity).map(|index| self.type_var(index)).collect();
            let kind = TypeKind::Defined { module, row, args: self.list(&variables) };
            cache.set(Some(self.intern_instance(kind, data.definition)));
            self.typical(ty)
        })
    }

    pub fn array_of(&self, element: TypeId) -> TypeId {
        self.intern(TypeKind::Array(element))
    }

    pub fn multi_array_of(&self, element: TypeId, rank: u32) -> TypeId {
        self.intern(TypeKind::MultiArray { element, rank })
    }

    pub fn byref_to(&self, target: TypeId) -> TypeId {
        self.intern(TypeKind::ByRef(target))
    }

    pub fn pointer_to(&self, target: TypeId) -> TypeId {
        self.intern(TypeKind::Pointer(target))
    }

    pub fn type_var(&self, index: u32) -> TypeId {
        self.intern(TypeKind::TypeVar(index))
    }

    pub fn canon(&self) -> TypeId {
        self.intern(TypeKind::Canon)
    }

    pub fn list(&self, types: &[TypeId]) -> TypeList {
        if types.is_empty() {
            return TypeList::EMPTY;
        }
        if let Some(&list) = self.list_ids.borrow().get(types) {
            return list;
        }
        let extents = types.iter().map(|&ty| self.data(ty).extent);
        let extent = extents.fold(Extent::default(), Extent::beside);
        let types = smallvec::SmallVec::from_slice(types);
        let list = TypeList::from_u32(self.lists.push(ListRecord { types: types.clone(), extent }));
        self.list_ids.borrow_mut().insert(types, list);
        list
    }

    #[inline]
    pub fn types(&self, list: TypeList) -> &[TypeId] {
        &self.lists[list.index()].types
    }

    pub(crate) fn list_contents(&self, list: TypeList) -> Contents {
        self.lists[list.index()].extent.contents
    }

    /// Fails if `ty` is, or mentions, a type that nothing defines.
    pub fn require_defined(&self, ty: TypeId) -> Result<()> {
        match self.data(ty).extent.contents.contains(Contents::MISSING) {
            true => Err(self.missing_type(ty)),
            false => Ok(()),
        }
    }

    /// The error for the first missing type that `ty` mentions.
    pub(crate) fn missing_type(&self, ty: TypeId) -> LoadError {
        match self.kind(ty) {
            TypeKind::Missing { index, .. } => self.missing[index as usize].clone(),
            _ => self
                .map_parts(ty, &mut |part| self.require_defined(part).map(|()| part))
                .expect_err("some part is missing"),
        }
    }

    /// Interns any type but a defined one.
    pub(crate) fn intern(&self, kind: TypeKind) -> TypeId {
        self.types.find(&kind).map(TypeId::from_u32).unwrap_or_else(|| {
            let storage = match kind {
                TypeKind::ByRef(_) => Storage::ByRef,
                TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) => Storage::UIntPtr,
                TypeKind::Missing { is_value_type: true, .. } => Storage::Struct,
                _ => Storage::Ref,
            };
            let traits = Traits {
                storage,
                category: Category::Other,
                well_known: None,
                arity: 0,
                is_sealed: false,
                is_abstract: false,
                is_before_field_init: true,
            };
            self.add_type(kind, traits, None)
        })
    }

    pub(crate) fn intern_instance(&self, kind: TypeKind, definition: TypeId) -> TypeId {
        let known = self.types.find(&kind).map(TypeId::from_u32);
        known.unwrap_or_else(|| self.add_type(kind, self.data(definition).traits, Some(definition)))
    }

    pub(crate) fn add_type(
        &self,
        kind: TypeKind,
        traits: Traits,
        definition: Option<TypeId>,
    ) -> TypeId {
        let parts = match kind {
            TypeKind::Defined { args, .. } => self.lists[args.index()].extent,
            TypeKind::Array(element)
            | TypeKind::MultiArray { element, .. }
            | TypeKind::ByRef(element)
            | TypeKind::Pointer(element) => self.data(element).extent,
            TypeKind::FunctionPointer(signature) => self
                .data(signature.result)
                .extent
                .beside(self.lists[signature.params.index()].extent),
            TypeKind::TypeVar(_) => Extent::of(Contents::TYPE_VAR),
            TypeKind::MethodVar(_) => Extent::of(Contents::METHOD_VAR),
            TypeKind::Canon => Extent::of(Contents::CANON),
            TypeKind::Missing { .. } => Extent::of(Contents::MISSING),
        };
        TypeId::from_u32(self.types.insert(kind, |index| TypeRecord {
            kind,
            extent: Extent {
                depth: parts.depth + 1,
                weight: parts.weight.saturating_add(1),
                ..parts
            },
            traits,
            definition: definition.unwrap_or(TypeId::from_u32(index)),
            typical: Cell::default(),
            canonical: Cell::default(),
            class_constructor: OnceCell::new(),
            ancestry: OnceCell::new(),
            interfaces: OnceCell::new(),
            fields: OnceCell::new(),
            vtable: OnceCell::new(),
            overrides: OnceCell::new(),
            layout: OnceCell::new(),
            object_layout: OnceCell::new(),
            statics: OnceCell::new(),
            thread_statics: OnceCell::new(),
        }))
    }
}
