//! What an assembly refers to, and the entries of its manifest.

use super::Attribute;
use crate::Token;
use crate::flags::{AssemblyFlags, TypeFlags};
use crate::sig::{MethodSig, Type};

/// The identity of this assembly, or of one that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AssemblyName {
    pub name: String,
    pub version: [u16; 4],
    pub flags: AssemblyFlags,
    /// A whole key if `flags` has `PUBLIC_KEY`, and otherwise its eight-byte token.
    pub public_key: Vec<u8>,
    pub culture: String,
    pub attributes: Vec<Attribute>,
}

impl AssemblyName {
    pub fn new(name: &str) -> AssemblyName {
        AssemblyName { name: name.into(), ..AssemblyName::default() }
    }

    pub fn mscorlib() -> AssemblyName {
        let public_key = 0xB77A_5C56_1934_E089_u64.to_be_bytes().to_vec();
        AssemblyName { version: [4, 0, 0, 0], public_key, ..AssemblyName::new("mscorlib") }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModuleRef {
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeRef {
    /// An assembly or module reference, the enclosing [`TypeRef`], or nil.
    pub scope: Token,
    pub namespace: String,
    pub name: String,
}

/// A member by name. One that matches a definition in this assembly is written as that definition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef {
    pub parent: Token,
    pub name: String,
    pub signature: MemberSig,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MemberSig {
    Field(Type),
    Method(MethodSig),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodSpec {
    pub method: Token,
    pub arguments: Vec<Type>,
}

/// Another file of this assembly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub has_metadata: bool,
    pub hash: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportedType {
    pub namespace: String,
    pub name: String,
    pub flags: TypeFlags,
    /// The assembly reference forwarded to, a [`File`], or the enclosing [`ExportedType`].
    pub implementation: Token,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    pub name: String,
    pub is_public: bool,
    pub contents: ResourceContents,
    pub attributes: Vec<Attribute>,
}

impl Resource {
    pub(crate) const PUBLIC: u32 = 1;
    pub(crate) const PRIVATE: u32 = 2;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResourceContents {
    Embedded(Vec<u8>),
    /// In a [`File`] or another assembly.
    Elsewhere {
        location: Token,
        offset: u32,
    },
}
