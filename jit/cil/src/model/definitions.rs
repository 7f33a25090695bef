//! What an assembly defines. The writer derives every `HAS_` flag from the parts present.

use crate::Token;
use crate::flags::*;
use crate::il::Code;
use crate::sig::{MethodSig, Type};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeDef {
    pub namespace: String,
    pub name: String,
    pub flags: TypeFlags,
    pub extends: Option<Token>,
    pub enclosing: Option<Token>,
    pub generic_params: Vec<GenericParam>,
    pub interfaces: Vec<Supertype>,
    pub layout: Option<Layout>,
    pub overrides: Vec<Override>,
    pub properties: Vec<Property>,
    pub events: Vec<Event>,
    pub attributes: Vec<Attribute>,
    pub security: Vec<Security>,
}

impl TypeDef {
    pub fn new(namespace: &str, name: &str, flags: TypeFlags, extends: Option<Token>) -> TypeDef {
        TypeDef {
            namespace: namespace.into(),
            name: name.into(),
            flags,
            extends,
            ..TypeDef::default()
        }
    }
}

/// `.pack` and `.size`; 0 leaves either to the runtime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub packing: u16,
    pub size: u32,
}

/// An implemented interface, or a constraint on a generic parameter. Make one with `token.into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supertype {
    pub token: Token,
    pub attributes: Vec<Attribute>,
}

impl From<Token> for Supertype {
    fn from(token: Token) -> Supertype {
        Supertype { token, attributes: Vec::new() }
    }
}

/// `body` implements the virtual method `declaration`, whatever their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Override {
    pub declaration: Token,
    pub body: Token,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GenericParam {
    pub name: String,
    pub flags: GenericParamFlags,
    pub constraints: Vec<Supertype>,
    pub attributes: Vec<Attribute>,
}

impl GenericParam {
    pub fn new(name: &str) -> GenericParam {
        GenericParam { name: name.into(), ..GenericParam::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldDef {
    pub owner: Token,
    pub name: String,
    pub flags: FieldFlags,
    pub ty: Type,
    /// The position in a type with explicit layout.
    pub offset: Option<u32>,
    /// Where in [`super::Assembly::data`] a static field lives.
    pub data: Option<u32>,
    pub constant: Option<Constant>,
    pub marshal: Option<Vec<u8>>,
    pub attributes: Vec<Attribute>,
}

impl FieldDef {
    pub fn new(owner: Token, name: &str, flags: FieldFlags, ty: Type) -> FieldDef {
        FieldDef { owner, name: name.into(), flags, ty, ..FieldDef::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodDef {
    pub owner: Token,
    pub name: String,
    /// A constructor needs `SPECIAL_NAME | RT_SPECIAL_NAME`.
    pub flags: MethodFlags,
    pub impl_flags: MethodImplFlags,
    pub signature: MethodSig,
    /// As many as `signature.generic_params`.
    pub generic_params: Vec<GenericParam>,
    /// Only parameters with a name or other detail need an entry. In order of `sequence`.
    pub params: Vec<Param>,
    pub body: Option<Body>,
    pub pinvoke: Option<PInvoke>,
    pub attributes: Vec<Attribute>,
    pub security: Vec<Security>,
}

impl MethodDef {
    pub fn new(owner: Token, name: &str, flags: MethodFlags, signature: MethodSig) -> MethodDef {
        MethodDef { owner, name: name.into(), flags, signature, ..MethodDef::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub code: Code,
    pub locals: Vec<Type>,
    pub init_locals: bool,
    /// `None` has the writer measure it.
    pub max_stack: Option<u16>,
}

impl Body {
    /// A body whose locals start as zero.
    pub fn new(code: Code, locals: Vec<Type>) -> Body {
        Body { code, locals, init_locals: true, max_stack: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Param {
    /// 0 is the return value and 1 the first declared parameter.
    pub sequence: u16,
    pub name: String,
    pub flags: ParamFlags,
    pub constant: Option<Constant>,
    pub marshal: Option<Vec<u8>>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PInvoke {
    /// A [`super::ModuleRef`].
    pub library: Token,
    pub import_name: String,
    pub flags: PInvokeFlags,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Property {
    pub name: String,
    pub flags: PropertyFlags,
    pub signature: MethodSig,
    pub constant: Option<Constant>,
    pub accessors: Vec<(AccessorKind, Token)>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub name: String,
    pub flags: PropertyFlags,
    pub event_type: Option<Token>,
    pub accessors: Vec<(AccessorKind, Token)>,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    /// One of [`crate::sig::element`]; `CLASS` is a null reference.
    pub element: u8,
    pub value: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub constructor: Token,
    /// The arguments, encoded as in ECMA-335 II.23.3.
    pub value: Vec<u8>,
}

/// Declarative security, which .NET Core keeps but ignores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Security {
    pub action: u16,
    pub permission_set: Vec<u8>,
}
