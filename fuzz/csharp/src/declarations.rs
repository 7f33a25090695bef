//! Writes types, fields and the heads of methods. Everything is public.

use tatsu_cil::Token;
use tatsu_cil::flags::{FieldFlags, GenericParamFlags, MethodFlags, MethodImplFlags, TypeFlags};
use tatsu_cil::model::{Assembly, FieldDef, GenericParam, Members, MethodDef, TypeDef};
use tatsu_cil::sig::Type;

use crate::body::Body;
use crate::names::{Names, definition_of, identifier};
use crate::{INVALID, Inexpressible, Result};

const USINGS: &str = "using System;\nusing System.Runtime.CompilerServices;\nusing System.Runtime.InteropServices;\n";

const METHOD_OPTIONS: [(MethodImplFlags, &str); 5] = [
    (MethodImplFlags::NO_INLINING, "NoInlining"),
    (MethodImplFlags::AGGRESSIVE_INLINING, "AggressiveInlining"),
    (MethodImplFlags::NO_OPTIMIZATION, "NoOptimization"),
    (MethodImplFlags::AGGRESSIVE_OPTIMIZATION, "AggressiveOptimization"),
    (MethodImplFlags::SYNCHRONIZED, "Synchronized"),
];

pub fn program(names: Names) -> Result<String> {
    let mut lines = Vec::new();
    let members = names.assembly.members().map_err(|_| INVALID)?;
    for ((token, definition), members) in names.assembly.types.iter().zip(members) {
        let is_empty = |it: &Members| it.fields.is_empty() && it.methods.is_empty();
        if let Some(members) = members.filter(|it| token != Assembly::GLOBALS || !is_empty(it)) {
            lines.push(String::new());
            names.declare_type(token, definition, &members, &mut lines)?;
        }
    }
    let (mut text, mut depth) = (USINGS.to_owned(), 0);
    for line in lines {
        depth -= usize::from(line == "}");
        let indent = if line.is_empty() { 0 } else { depth - usize::from(line.ends_with(":;")) };
        text += &format!("{}{line}\n", "    ".repeat(indent));
        depth += usize::from(line == "{");
    }
    Ok(text)
}

impl Names<'_> {
    fn declare_type(
        self,
        token: Token,
        definition: &TypeDef,
        members: &Members,
        lines: &mut Vec<String>,
    ) -> Result<()> {
        let (parameters, constraints) = self.generic_parameters('T', &definition.generic_params)?;
        let name = self.class(token)? + &parameters;
        let mut fields = members.fields.iter().map(|&field| &self.assembly.fields[field]);
        let kind = match self.library_base(token) {
            Some("MulticastDelegate") => {
                let mut methods = members.methods.iter().map(|&it| &self.assembly.methods[it]);
                let invoke = methods.find(|it| it.name == "Invoke").ok_or(INVALID)?;
                lines.push(format!("public unsafe delegate {};", self.signature(invoke, &name)?));
                return Ok(());
            }
            Some("Enum") => {
                let value = fields.find(|it| !it.flags.contains(FieldFlags::STATIC));
                lines.push(format!(
                    "public enum {name} : {} {{ }}",
                    self.ty(&value.ok_or(INVALID)?.ty)?
                ));
                return Ok(());
            }
            Some("ValueType") => "struct",
            _ if definition.flags.contains(TypeFlags::INTERFACE) => "interface",
            _ if definition.flags.contains(TypeFlags::SEALED) => "sealed class",
            _ if definition.flags.contains(TypeFlags::ABSTRACT) => "abstract class",
            _ => "class",
        };
        let is_explicit = definition.flags.contains(TypeFlags::EXPLICIT_LAYOUT);
        if is_explicit || definition.layout.is_some() {
            let layout = definition.layout.unwrap_or_default();
            lines.push(format!(
                "[StructLayout(LayoutKind.{}, Pack = {}, Size = {})]",
                if is_explicit { "Explicit" } else { "Sequential" },
                layout.packing,
                layout.size
            ));
        }
        let is_implied = matches!(self.library_base(token), Some("Object" | "ValueType"));
        let base = definition.extends.filter(|_| !is_implied);
        let supertypes = base.into_iter().chain(definition.interfaces.iter().map(|it| it.token));
        let supertypes = supertypes.map(|it| self.resolve(it)).collect::<Result<Vec<_>>>()?;
        let colon = if supertypes.is_empty() { "" } else { " : " };
        lines.push(format!(
            "public unsafe {kind} {name}{colon}{}{constraints}",
            self.list(&supertypes)?
        ));
        lines.push("{".to_owned());
        for field in fields {
            lines.push(self.declare_field(field)?);
        }
        let methods = members.methods.iter().map(|&it| &self.assembly.methods[it]);
        let shortest =
            methods.filter(|it| it.name == ".ctor").map(|it| it.signature.params.len()).min();
        let mut bases =
            self.assembly.types.iter().filter_map(|(_, it)| self.resolve(it.extends?).ok());
        // A derived class may have no constructor, and C# then gives it one that calls this.
        if shortest > Some(0) && bases.any(|base| definition_of(&base) == Some(token)) {
            lines.push(format!("protected {}() {{ }}", self.class(token)?));
        }
        for &method in &members.methods {
            if lines.last().is_some_and(|line| line != "{") {
                lines.push(String::new());
            }
            self.declare_method(method, kind, lines)?;
        }
        lines.push("}".to_owned());
        Ok(())
    }

    /// The list in angle brackets, and the `where` clauses.
    fn generic_parameters(
        self,
        letter: char,
        parameters: &[GenericParam],
    ) -> Result<(String, String)> {
        let (mut names, mut clauses) = (Vec::new(), String::new());
        for (index, parameter) in parameters.iter().enumerate() {
            let has = |flag| parameter.flags.contains(flag);
            let variance =
                match (has(GenericParamFlags::COVARIANT), has(GenericParamFlags::CONTRAVARIANT)) {
                    (true, _) => "out ",
                    (_, true) => "in ",
                    _ => "",
                };
            names.push(format!("{variance}{letter}{index}"));
            let mut bounds = Vec::new();
            for constraint in &parameter.constraints {
                bounds.push(self.ty(&self.resolve(constraint.token)?)?);
            }
            bounds.retain(|bound| bound != "ValueType");
            if has(GenericParamFlags::VALUE_TYPE) {
                bounds.insert(0, "struct".to_owned());
            } else if has(GenericParamFlags::REFERENCE_TYPE) {
                bounds.insert(0, "class".to_owned());
            }
            if !bounds.is_empty() {
                clauses += &format!(" where {letter}{index} : {}", bounds.join(", "));
            }
        }
        Ok((
            if names.is_empty() { String::new() } else { format!("<{}>", names.join(", ")) },
            clauses,
        ))
    }

    fn declare_field(self, field: &FieldDef) -> Result<String> {
        if field.data.is_some() || matches!(field.ty, Type::ByRef(_)) {
            return Err(Inexpressible("a field with initial data, or of a byref"));
        }
        let mut text = field.offset.map(|it| format!("[FieldOffset({it})] ")).unwrap_or_default();
        for attribute in &field.attributes {
            if self.ty(&self.callee(attribute.constructor)?.owner)? == "ThreadStaticAttribute" {
                text += "[ThreadStatic] ";
            }
        }
        text += "public ";
        if field.flags.contains(FieldFlags::STATIC) {
            text += if field.flags.contains(FieldFlags::INIT_ONLY) {
                "static readonly "
            } else {
                "static "
            };
        }
        Ok(format!("{text}{} {};", self.ty(&field.ty)?, identifier(&field.name)))
    }

    fn parameters(self, method: &MethodDef) -> Result<String> {
        let first = usize::from(method.signature.has_this);
        let declare = |(ty, index)| Ok(format!("{} a{index}", self.ty(ty)?));
        let parameters = method.signature.params.iter().zip(first..).map(declare);
        Ok(parameters.collect::<Result<Vec<_>>>()?.join(", "))
    }

    fn signature(self, method: &MethodDef, name: &str) -> Result<String> {
        Ok(format!(
            "{} {name}({})",
            self.ty(&method.signature.return_type)?,
            self.parameters(method)?
        ))
    }

    fn declare_method(self, token: Token, owner_kind: &str, lines: &mut Vec<String>) -> Result<()> {
        let method = &self.assembly.methods[token];
        let has = |flag| method.flags.contains(flag);
        let options = METHOD_OPTIONS.iter().filter(|(flag, _)| method.impl_flags.contains(*flag));
        let options: Vec<_> =
            options.map(|(_, name)| format!("MethodImplOptions.{name}")).collect();
        if !options.is_empty() {
            lines.push(format!("[MethodImpl({})]", options.join(" | ")));
        }
        let is_interface = owner_kind == "interface";
        let overrides = has(MethodFlags::VIRTUAL) && !has(MethodFlags::NEW_SLOT) && !is_interface;
        let dispatch = match owner_kind {
            _ if overrides => "override ",
            _ if has(MethodFlags::ABSTRACT) => "abstract ",
            "struct" | "sealed class" => "",
            _ if has(MethodFlags::VIRTUAL) => "virtual ",
            _ => "",
        };
        let body =
            method.body.as_ref().map(|body| Body::translate(self, method, body)).transpose()?;
        let (class, base_call) =
            (self.class(method.owner)?, body.as_ref().map_or("", |it| &it.base_call));
        let head = match method.name.as_str() {
            ".cctor" => format!("static {class}()"),
            ".ctor" => format!("public {class}({}){base_call}", self.parameters(method)?),
            _ => {
                let (parameters, constraints) =
                    self.generic_parameters('U', &method.generic_params)?;
                format!(
                    "public {}{dispatch}{}{}",
                    if has(MethodFlags::STATIC) { "static " } else { "" },
                    self.signature(method, &(self.method(token) + &parameters))?,
                    if overrides { "" } else { &constraints },
                )
            }
        };
        match body {
            Some(body) => {
                lines.extend([head, "{".into()].into_iter().chain(body.lines).chain(["}".into()]))
            }
            None if has(MethodFlags::ABSTRACT) => lines.push(head + ";"),
            None => return Err(Inexpressible("a method without CIL")),
        }
        Ok(())
    }
}
