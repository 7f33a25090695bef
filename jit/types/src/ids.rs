//! The dense, interned names of everything that a [`TypeSystem`](crate::TypeSystem) loads.
//!
//! Two ids of one type system are equal exactly when they name the same thing. Their numbers
//! depend on the order of loading, so nothing that is printed or emitted may depend on them.

use cranelift_entity::entity_impl;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A loaded assembly.
    ModuleId;
    /// A type, with its generic arguments.
    TypeId;
    /// A method of one instantiation of a type, with its own generic arguments.
    MethodId;
    /// A field of one instantiation of a type.
    FieldId;
    /// A sequence of types, which [`TypeSystem::types`](crate::TypeSystem::types) opens.
    TypeList;
}

impl TypeList {
    pub const EMPTY: TypeList = TypeList(0);

    pub fn is_empty(self) -> bool {
        self == TypeList::EMPTY
    }
}

/// What `!n` and `!!n` stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generics {
    pub type_args: TypeList,
    pub method_args: TypeList,
}

impl Generics {
    pub const NONE: Generics = Generics::of_type(TypeList::EMPTY);

    pub const fn of_type(type_args: TypeList) -> Generics {
        Generics { type_args, method_args: TypeList::EMPTY }
    }
}

/// All that is needed to resolve the tokens in one method's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub module: ModuleId,
    pub generics: Generics,
}
