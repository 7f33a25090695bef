//! Resolves tokens, and spells types and members. Every type of the program is at the top level.

use tatsu_cil::model::{Assembly, MemberSig, MethodDef};
use tatsu_cil::sig::{MethodSig, Type};
use tatsu_cil::{Table, Token};

use crate::{INVALID, Inexpressible, Result};

/// Each with its keyword, and its name in `System`.
const PRIMITIVES: [(Type, &str, &str); 18] = [
    (Type::Void, "void", "Void"),
    (Type::Bool, "bool", "Boolean"),
    (Type::Char, "char", "Char"),
    (Type::Int8, "sbyte", "SByte"),
    (Type::UInt8, "byte", "Byte"),
    (Type::Int16, "short", "Int16"),
    (Type::UInt16, "ushort", "UInt16"),
    (Type::Int32, "int", "Int32"),
    (Type::UInt32, "uint", "UInt32"),
    (Type::Int64, "long", "Int64"),
    (Type::UInt64, "ulong", "UInt64"),
    (Type::Float32, "float", "Single"),
    (Type::Float64, "double", "Double"),
    (Type::NativeInt, "nint", "IntPtr"),
    (Type::NativeUInt, "nuint", "UIntPtr"),
    (Type::String, "string", "String"),
    (Type::Object, "object", "Object"),
    (Type::TypedRef, "TypedReference", "TypedReference"),
];

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub assembly: &'a Assembly,
}

/// A method as a call site sees it, with its type arguments filled in.
pub struct Callee<'a> {
    pub owner: Type,
    pub name: String,
    pub signature: MethodSig,
    /// `None` for a method of another assembly.
    pub definition: Option<&'a MethodDef>,
}

/// A name in lower case could be a keyword.
pub fn identifier(name: &str) -> String {
    let stem = name.split('`').next().unwrap_or(name);
    let is_plain = |it: char| it.is_ascii_alphanumeric();
    let text: String = stem.chars().map(|it| if is_plain(it) { it } else { '_' }).collect();
    let could_clash = text.starts_with(|it: char| it.is_ascii_digit())
        || text.chars().all(|it| it.is_ascii_lowercase());
    if could_clash { format!("_{text}") } else { text }
}

fn substitute(ty: &Type, of_type: &[Type], of_method: &[Type]) -> Type {
    let inner = |ty| substitute(ty, of_type, of_method);
    match ty.unmodified() {
        ty @ Type::TypeParam(index) => of_type.get(*index as usize).unwrap_or(ty).clone(),
        ty @ Type::MethodParam(index) => of_method.get(*index as usize).unwrap_or(ty).clone(),
        Type::ByRef(target) => inner(target).by_ref(),
        Type::Pointer(target) => inner(target).pointer(),
        Type::Vector(element) => inner(element).vector(),
        Type::Array(array) => inner(&array.element).array(array.rank),
        &Type::Generic { definition, is_value_type, ref arguments } => Type::Generic {
            definition,
            is_value_type,
            arguments: arguments.iter().map(inner).collect(),
        },
        plain => plain.clone(),
    }
}

fn arguments_of(ty: &Type) -> &[Type] {
    if let Type::Generic { arguments, .. } = ty { arguments } else { &[] }
}

pub fn definition_of(ty: &Type) -> Option<Token> {
    match *ty {
        Type::Class(token) | Type::ValueType(token) | Type::Generic { definition: token, .. } => {
            Some(token)
        }
        _ => None,
    }
}

impl<'a> Names<'a> {
    /// The name of the library class that a type of the program derives from.
    pub fn library_base(self, ty: Token) -> Option<&'a str> {
        Some(&self.assembly.type_refs.get(self.assembly.types.get(ty)?.extends?)?.name)
    }

    /// A generic definition stands over its own parameters.
    pub fn resolve(self, token: Token) -> Result<Type> {
        let Assembly { types, type_refs, type_specs, .. } = self.assembly;
        if let Some(definition) = types.get(token) {
            let is_value_type = matches!(self.library_base(token), Some("ValueType" | "Enum"));
            let arguments = (0..definition.generic_params.len() as u32).map(Type::TypeParam);
            Ok(match (arguments.collect::<Vec<_>>(), is_value_type) {
                (arguments, _) if !arguments.is_empty() => {
                    Type::Generic { definition: token, is_value_type, arguments }
                }
                (_, true) => Type::ValueType(token),
                (_, false) => Type::Class(token),
            })
        } else if let Some(reference) = type_refs.get(token) {
            let is_it = |name: &str| reference.namespace == "System" && reference.name == name;
            let primitive = PRIMITIVES.into_iter().find(|(.., name)| is_it(name));
            Ok(primitive.map_or(Type::Class(token), |(ty, ..)| ty))
        } else {
            type_specs.get(token).cloned().ok_or(INVALID)
        }
    }

    pub fn class(self, token: Token) -> Result<String> {
        if token == Assembly::GLOBALS {
            return Ok("Globals".to_owned());
        } else if let Some(definition) = self.assembly.types.get(token) {
            let name = identifier(&definition.name);
            let mut earlier = self.assembly.types.iter().take(token.index());
            let is_taken = earlier.any(|(_, other)| identifier(&other.name) == name);
            return Ok(if is_taken { format!("{name}_{}", token.row()) } else { name });
        }
        let reference = self.assembly.type_refs.get(token).ok_or(INVALID)?;
        let name = identifier(&reference.name);
        Ok(match reference.namespace.as_str() {
            _ if reference.scope.is(Table::TypeRef) && reference.scope.row() < token.row() => {
                format!("{}.{name}", self.class(reference.scope)?)
            }
            "" | "System" => name,
            namespace => {
                let parts: Vec<_> = namespace.split('.').map(identifier).collect();
                format!("{}.{name}", parts.join("."))
            }
        })
    }

    pub fn list(self, types: &[Type]) -> Result<String> {
        Ok(types.iter().map(|ty| self.ty(ty)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    pub fn ty(self, ty: &Type) -> Result<String> {
        if let Some((_, keyword, _)) = PRIMITIVES.iter().find(|(it, ..)| it == ty) {
            return Ok((*keyword).to_owned());
        }
        Ok(match ty {
            Type::Class(token) | Type::ValueType(token) => self.class(*token)?,
            Type::Generic { definition, arguments, .. } => {
                format!("{}<{}>", self.class(*definition)?, self.list(arguments)?)
            }
            Type::TypeParam(index) => format!("T{index}"),
            Type::MethodParam(index) => format!("U{index}"),
            Type::Pointer(target) => format!("{}*", self.ty(target)?),
            Type::ByRef(target) => format!("ref {}", self.ty(target)?),
            Type::Vector(element) => self.array(element, "")?,
            Type::Array(array) if array.rank > 1 => {
                self.array(&array.element, &",".repeat(array.rank as usize - 1))?
            }
            Type::FunctionPointer(signature) if !signature.has_this => {
                let all = [&signature.params[..], std::slice::from_ref(&signature.return_type)];
                format!("delegate*<{}>", self.list(&all.concat())?)
            }
            Type::Modified { inner, .. } => self.ty(inner)?,
            Type::Pinned(_) => return Err(Inexpressible("a pinned local")),
            _ => return Err(Inexpressible("a type")),
        })
    }

    /// C# puts the brackets of the outermost array first.
    pub fn array(self, mut element: &Type, inside: &str) -> Result<String> {
        let whole = self.ty(element)?;
        loop {
            element = match element {
                Type::Vector(inner) => inner,
                Type::Array(array) => &array.element,
                _ => break,
            };
        }
        let (base, brackets) = whole.split_at(self.ty(element)?.len());
        Ok(format!("{base}[{inside}]{brackets}"))
    }

    /// Only the entry point may be called `Main`.
    pub fn method(self, token: Token) -> String {
        match self.assembly.methods[token].name.as_str() {
            _ if self.assembly.entry_point == Some(token) => "Main".to_owned(),
            "Main" => "Main_".to_owned(),
            name => identifier(name),
        }
    }

    /// The owner, the name and the type of a field.
    pub fn field(self, token: Token) -> Result<(Type, String, Type)> {
        let (parent, name, ty) = match self.assembly.fields.get(token) {
            Some(field) => (field.owner, &field.name, &field.ty),
            None => {
                let member = self.assembly.member_refs.get(token).ok_or(INVALID)?;
                let MemberSig::Field(ty) = &member.signature else { return Err(INVALID) };
                (member.parent, &member.name, ty)
            }
        };
        let owner = self.resolve(parent)?;
        let ty = substitute(ty, arguments_of(&owner), &[]);
        Ok((owner, identifier(name), ty))
    }

    pub fn callee(self, token: Token) -> Result<Callee<'a>> {
        let Assembly { methods, member_refs, method_specs, .. } = self.assembly;
        let (token, of_method) =
            method_specs.get(token).map_or((token, &[][..]), |it| (it.method, &it.arguments));
        let mut signature = self.assembly.method_signature(token).ok_or(INVALID)?.clone();
        let (parent, name) = match member_refs.get(token) {
            Some(member) => (member.parent, &member.name),
            None => methods.get(token).map(|it| (it.owner, &it.name)).ok_or(INVALID)?,
        };
        let owner = self.resolve(parent)?;
        let own = methods.iter().find(|(_, it)| {
            Some(it.owner) == definition_of(&owner) && it.name == *name && it.signature == signature
        });
        let mut name = match own {
            Some((token, _)) if !name.starts_with('.') => self.method(token),
            _ if name == ".ctor" => name.clone(),
            _ => identifier(name),
        };
        if !of_method.is_empty() {
            name += &format!("<{}>", self.list(of_method)?);
        }
        for ty in signature.params.iter_mut().chain([&mut signature.return_type]) {
            *ty = substitute(ty, arguments_of(&owner), of_method);
        }
        Ok(Callee { owner, name, signature, definition: own.map(|(_, method)| method) })
    }
}
