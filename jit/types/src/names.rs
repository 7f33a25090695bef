//! Names for people: types as .NET's `Type.ToString()` prints them, and members after `::`.
//!
//! These never fail. Whatever cannot be read prints as `?`.

use std::fmt::Write;

use tatsu_cil::{Module, Token};

use crate::limits::MAX_LOAD_DEPTH;
use crate::{ArrayMethod, FieldId, LoadErrorKind, MethodId, TypeId, TypeKind, TypeSystem};

impl TypeSystem {
    /// Such as ``System.Collections.Generic.List`1+Enumerator[System.Int32]``.
    pub fn type_name(&self, ty: TypeId) -> String {
        let mut name = String::new();
        self.write_type(&mut name, ty);
        name
    }

    /// The namespace and the name of a definition. A nested type has no namespace of its own.
    pub fn simple_type_name(&self, ty: TypeId) -> (&str, &str) {
        let name =
            self.type_token(ty).map(|(module, token)| self.metadata(module).type_name(token));
        name.and_then(Result::ok).unwrap_or(("", "?"))
    }

    /// Such as `Program::Swap[System.Int32]`.
    pub fn method_name(&self, method: MethodId) -> String {
        let mut name = self.type_name(self.method_owner(method));
        name.extend(["::", self.simple_method_name(method)]);
        self.write_arguments(&mut name, self.types(self.method_args(method)));
        name
    }

    /// The name with the parameters and the result, which tells overloads apart.
    pub fn method_description(&self, method: MethodId) -> String {
        let name = self.method_name(method);
        let Ok(signature) = self.signature(method) else { return format!("{name}(?)") };
        let params = self.list_name(self.types(signature.params));
        format!("{name}({params}):{}", self.type_name(signature.result))
    }

    pub fn simple_method_name(&self, method: MethodId) -> &str {
        match (self.method_token(method), self.array_method(method)) {
            (Some((module, token)), _) => self.metadata(module).method_name(token).unwrap_or("?"),
            (_, Some(ArrayMethod::Get)) => "Get",
            (_, Some(ArrayMethod::Set)) => "Set",
            (_, Some(ArrayMethod::Address)) => "Address",
            (_, Some(ArrayMethod::ReadOnlyAddress)) => "ReadOnlyAddress",
            (_, Some(ArrayMethod::Create { .. })) => "Create",
            _ => ".ctor",
        }
    }

    pub fn field_name(&self, field: FieldId) -> String {
        format!("{}::{}", self.type_name(self.field_owner(field)), self.simple_field_name(field))
    }

    pub fn simple_field_name(&self, field: FieldId) -> &str {
        let (module, token) = self.field_token(field);
        self.metadata(module).field(token).map_or("?", |row| row.name)
    }

    pub(crate) fn list_name(&self, types: &[TypeId]) -> String {
        let mut name = String::new();
        self.write_list(&mut name, types, ", ");
        name
    }

    fn write_type(&self, out: &mut String, ty: TypeId) {
        if let Some(element) = self.element_type(ty) {
            self.write_type(out, element);
        }
        match self.kind(ty) {
            TypeKind::Defined { args, .. } => {
                let (module, token) = self.type_token(ty).expect("the type is defined");
                write_definition(out, self.metadata(module), token, MAX_LOAD_DEPTH);
                self.write_arguments(out, self.types(args));
            }
            TypeKind::Array(_) => out.push_str("[]"),
            TypeKind::MultiArray { rank: 1, .. } => out.push_str("[*]"),
            TypeKind::MultiArray { rank, .. } => {
                out.extend(["[", &",".repeat(rank as usize - 1), "]"])
            }
            TypeKind::ByRef(_) => out.push('&'),
            TypeKind::Pointer(_) => out.push('*'),
            TypeKind::FunctionPointer(signature) => {
                self.write_type(out, signature.result);
                out.push('(');
                self.write_list(out, self.types(signature.params), ", ");
                out.push(')');
            }
            TypeKind::TypeVar(index) => _ = write!(out, "!{index}"),
            TypeKind::MethodVar(index) => _ = write!(out, "!!{index}"),
            TypeKind::Canon => out.push_str("System.__Canon"),
            TypeKind::Missing { index, .. } => match self.missing[index as usize].kind() {
                LoadErrorKind::Missing { name, .. } => out.push_str(name),
                _ => out.push('?'),
            },
        }
    }

    fn write_arguments(&self, out: &mut String, args: &[TypeId]) {
        if !args.is_empty() {
            out.push('[');
            self.write_list(out, args, ",");
            out.push(']');
        }
    }

    fn write_list(&self, out: &mut String, types: &[TypeId], separator: &str) {
        for (index, &ty) in types.iter().enumerate() {
            if index != 0 {
                out.push_str(separator);
            }
            self.write_type(out, ty);
        }
    }
}

fn write_definition(out: &mut String, metadata: &Module, token: Token, depth_left: u32) {
    if let Some(enclosing) = metadata.enclosing_type(token).filter(|_| depth_left != 0) {
        write_definition(out, metadata, enclosing, depth_left - 1);
        out.push('+');
    }
    match metadata.type_name(token).unwrap_or(("", "?")) {
        ("", name) => out.push_str(name),
        (namespace, name) => out.extend([namespace, ".", name]),
    }
}
