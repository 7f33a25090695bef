//! Prints types, signatures, and the types and members that tokens name.

use super::{Printer, item};
use crate::model::{Assembly, MAX_NESTING, MemberSig};
use crate::sig::{ArrayType, CallingConvention, MAX_TYPE_DEPTH, MethodSig, Type};
use crate::text::keywords::{CONVENTIONS, SIMPLE_TYPES, spelling};
use crate::{Error, Result, Table, Token};

impl Printer<'_> {
    /// Runs `print` one level deeper; malformed tokens can form a cycle.
    fn nested(&mut self, print: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.check_size()?;
        if self.depth > MAX_TYPE_DEPTH + MAX_NESTING as u32 {
            return Err(Error::malformed("a type contains itself"));
        }
        self.depth += 1;
        let printed = print(self);
        self.depth -= 1;
        printed
    }

    pub(super) fn ty(&mut self, ty: &Type) -> Result<()> {
        self.nested(|this| this.type_shape(ty))
    }

    fn type_shape(&mut self, ty: &Type) -> Result<()> {
        match ty {
            Type::Class(token) => self.put("class ").type_token(*token),
            Type::ValueType(token) => self.put("valuetype ").type_token(*token),
            Type::Generic { definition, is_value_type, arguments } => {
                self.put(if *is_value_type { "valuetype " } else { "class " })
                    .type_token(*definition)?;
                self.type_arguments(arguments)
            }
            Type::Pointer(inner) => self.suffixed(inner, "*"),
            Type::ByRef(inner) => self.suffixed(inner, "&"),
            Type::Vector(inner) => self.suffixed(inner, "[]"),
            Type::Pinned(inner) => self.suffixed(inner, " pinned"),
            Type::Array(array) => self.array(array),
            Type::FunctionPointer(signature) => {
                self.put("method ").result(signature)?;
                self.put(" *").params(signature)
            }
            Type::Modified { required, modifier, inner } => {
                self.suffixed(inner, if *required { " modreq(" } else { " modopt(" })?;
                self.type_token(*modifier)?;
                put!(self, ")");
                Ok(())
            }
            leaf => {
                match leaf {
                    Type::TypeParam(number) => put!(self, "!{number}"),
                    Type::MethodParam(number) => put!(self, "!!{number}"),
                    _ => self.out.extend(spelling(SIMPLE_TYPES, leaf)),
                }
                Ok(())
            }
        }
    }

    pub(super) fn suffixed(&mut self, ty: &Type, suffix: &str) -> Result<()> {
        self.ty(ty)?;
        self.put(suffix);
        Ok(())
    }

    fn array(&mut self, array: &ArrayType) -> Result<()> {
        self.suffixed(&array.element, "[")?;
        for dimension in 0..array.rank as usize {
            self.put(if dimension == 0 { "" } else { "," });
            match (array.lower_bounds.get(dimension), array.sizes.get(dimension)) {
                (None | Some(0), Some(size)) => put!(self, "{size}"),
                (Some(&low), Some(&size)) => {
                    put!(self, "{low}...{}", i64::from(low) + i64::from(size) - 1)
                }
                (Some(low), None) => put!(self, "{low}..."),
                (None, None) if array.rank == 1 => put!(self, "..."),
                (None, None) => {}
            }
        }
        self.put("]");
        Ok(())
    }

    fn type_arguments(&mut self, arguments: &[Type]) -> Result<()> {
        self.put("<").commas(arguments, Self::ty)?;
        self.put(">");
        Ok(())
    }

    /// The calling convention and return type.
    pub(super) fn result(&mut self, signature: &MethodSig) -> Result<()> {
        self.convention(signature).ty(&signature.return_type)
    }

    pub(super) fn convention(&mut self, signature: &MethodSig) -> &mut Self {
        self.put(if signature.has_this { "instance " } else { "" });
        self.put(if signature.explicit_this { "explicit " } else { "" });
        if signature.convention != CallingConvention::Managed {
            self.put(spelling(CONVENTIONS, &signature.convention).unwrap_or_default()).put(" ");
        }
        self
    }

    pub(super) fn params(&mut self, signature: &MethodSig) -> Result<()> {
        self.put("(").commas(signature.params.iter().enumerate(), |this, (index, param)| {
            this.put(if signature.sentinel == Some(index) { "..., " } else { "" }).ty(param)
        })?;
        self.put(")");
        Ok(())
    }

    pub(super) fn type_token(&mut self, token: Token) -> Result<()> {
        let assembly = self.assembly;
        self.nested(|this| {
            let (namespace, name) = match token.table() {
                Some(Table::TypeSpec) => {
                    return this.type_shape(item(&assembly.type_specs, token)?);
                }
                Some(Table::TypeRef) => {
                    let ty = item(&assembly.type_refs, token)?;
                    this.scope(ty.scope)?;
                    (&ty.namespace, &ty.name)
                }
                _ => {
                    let ty = item(&assembly.types, token)?;
                    ty.enclosing.map_or(Ok(()), |enclosing| this.scope(enclosing))?;
                    (&ty.namespace, &ty.name)
                }
            };
            this.full_name(namespace, name);
            Ok(())
        })
    }

    /// What precedes the name of a type in `scope`.
    fn scope(&mut self, scope: Token) -> Result<()> {
        let assembly = self.assembly;
        match scope.table() {
            _ if scope.is_nil() => self.put("[*]"),
            Some(Table::Module) => self,
            Some(Table::AssemblyRef) => self.put("[").library(scope)?.put("]"),
            Some(Table::ModuleRef) => {
                self.put("[.module ").name(&item(&assembly.module_refs, scope)?.name).put("]")
            }
            _ => {
                self.type_token(scope)?;
                self.put("/")
            }
        };
        Ok(())
    }

    /// What precedes the name of a member of `parent`.
    fn parent(&mut self, parent: Token) -> Result<()> {
        let parent = self.assembly.methods.get(parent).map_or(parent, |vararg| vararg.owner);
        match parent.table() {
            _ if parent == Assembly::GLOBALS || parent.is_nil() => return Ok(()),
            Some(Table::ModuleRef) => self.scope(parent)?,
            _ => self.type_token(parent)?,
        }
        self.put("::");
        Ok(())
    }

    pub(super) fn method_token(&mut self, token: Token) -> Result<()> {
        let assembly = self.assembly;
        let spec = assembly.method_specs.get(token);
        let token = spec.map_or(token, |spec| spec.method);
        let (parent, name, signature) = match assembly.member_refs.get(token) {
            Some(member) if let MemberSig::Method(signature) = &member.signature => {
                (member.parent, &member.name, signature)
            }
            _ => item(&assembly.methods, token).map(|it| (it.owner, &it.name, &it.signature))?,
        };
        self.result(signature)?;
        self.put(" ").parent(parent)?;
        self.method_name(name);
        match spec {
            Some(spec) => self.type_arguments(&spec.arguments)?,
            None if signature.generic_params > 0 => put!(self, "<[{}]>", signature.generic_params),
            None => {}
        }
        self.params(signature)
    }

    pub(super) fn field_token(&mut self, token: Token) -> Result<()> {
        let assembly = self.assembly;
        let (parent, name, ty) = match assembly.member_refs.get(token) {
            Some(member) if let MemberSig::Field(ty) = &member.signature => {
                (member.parent, &member.name, ty)
            }
            _ => item(&assembly.fields, token).map(|it| (it.owner, &it.name, &it.ty))?,
        };
        self.suffixed(ty, " ")?;
        self.parent(parent)?;
        self.name(name);
        Ok(())
    }

    /// A type, `method ...` or `field ...`.
    pub(super) fn any_token(&mut self, token: Token) -> Result<()> {
        match token.table() {
            Some(Table::TypeDef | Table::TypeRef | Table::TypeSpec) => self.type_token(token),
            _ if self.assembly.method_signature(token).is_some() => {
                self.put("method ").method_token(token)
            }
            _ => self.put("field ").field_token(token),
        }
    }
}
