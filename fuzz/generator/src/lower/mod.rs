//! Turns a typed program into an assembly.

mod expressions;
mod statements;
mod tokens;

use cranelift_entity::EntityRef;
use tatsu_cil::Token;
use tatsu_cil::flags::{FieldFlags, GenericParamFlags, MethodFlags, MethodImplFlags, TypeFlags};
use tatsu_cil::il::Encoder;
use tatsu_cil::model::{self, Assembly, Attribute, FieldDef, GenericParam, MethodDef, TypeDef};
use tatsu_cil::sig::{MethodSig, Type};

use self::statements::BodyWriter;
use self::tokens::Tokens;
use crate::program::*;

/// The value of a custom attribute without arguments.
const EMPTY_ATTRIBUTE: [u8; 4] = [1, 0, 0, 0];

/// A program as CIL.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// `to_bytes` gives the image.
    pub assembly: Assembly,
    /// The size of the method bodies, without headers and clauses.
    pub il_bytes: usize,
}

impl Program {
    /// Builds the assembly of this name. Only a tree that was edited wrongly can fail.
    pub fn lower(&self, name: &str) -> tatsu_cil::Result<Lowered> {
        let mut tokens = Tokens::new(self, Assembly::new(name));
        for (id, definition) in &self.definitions {
            define_type(&mut tokens, id, definition);
        }
        let mut encoder = Encoder::new();
        let mut il_bytes = 0;
        for (id, owner) in self.own_methods() {
            let method = &self.methods[id];
            let mut definition = declare_method(&mut tokens, id, owner);
            if let Some(body) = &method.body {
                let body = BodyWriter::write(&mut tokens, &mut encoder, method, body)?;
                il_bytes += body.code.il.len();
                definition.body = Some(body);
            }
            tokens.assembly.methods.push(definition);
        }
        tokens.assembly.entry_point = self.entry.map(|entry| tokens.method_definition(entry));
        Ok(Lowered { assembly: tokens.assembly, il_bytes })
    }
}

fn define_type(tokens: &mut Tokens<'_>, id: DefinitionId, definition: &Definition) {
    let (mut flags, library_base) = match definition.kind {
        DefinitionKind::Class => (TypeFlags::empty(), Some("Object")),
        DefinitionKind::Struct => (TypeFlags::empty(), Some("ValueType")),
        DefinitionKind::Enum => (TypeFlags::empty(), Some("Enum")),
        DefinitionKind::Interface => (TypeFlags::INTERFACE | TypeFlags::ABSTRACT, None),
        DefinitionKind::Delegate => (TypeFlags::empty(), Some("MulticastDelegate")),
    };
    flags |= TypeFlags::PUBLIC;
    flags.set(TypeFlags::SEALED, definition.is_sealed);
    flags.set(TypeFlags::BEFORE_FIELD_INIT, definition.before_field_init);
    if matches!(definition.layout, Layout::Explicit { .. }) {
        flags |= TypeFlags::EXPLICIT_LAYOUT;
    } else if definition.kind == DefinitionKind::Struct {
        flags |= TypeFlags::SEQUENTIAL_LAYOUT;
    }
    let extends = match definition.base {
        Some(base) => Some(tokens.ty(base)),
        None => library_base.map(|name| tokens.assembly.core_type("System", name)),
    };
    let mut ty = TypeDef::new("", &definition.name, flags, extends);
    ty.interfaces = definition.interfaces.iter().map(|&it| tokens.ty(it).into()).collect();
    ty.layout = match definition.layout {
        Layout::Default | Layout::Explicit { size: 0 } => None,
        Layout::Packed { alignment } => Some(model::Layout { packing: alignment, size: 0 }),
        Layout::Explicit { size } => Some(model::Layout { packing: 0, size }),
    };
    if let Some(variance) = definition.parameter {
        let flags = match variance {
            Variance::Invariant => GenericParamFlags::empty(),
            Variance::Covariant => GenericParamFlags::COVARIANT,
            Variance::Contravariant => GenericParamFlags::CONTRAVARIANT,
        };
        ty.generic_params.push(GenericParam { flags, ..GenericParam::new("T") });
        ty.name += "`1";
    }
    let owner = tokens.assembly.types.push(ty);
    debug_assert_eq!(owner.index(), id.index() + 1);
    for (index, field) in definition.fields.iter().enumerate() {
        let field = define_field(tokens, owner, index, *field);
        if definition.kind == DefinitionKind::Enum {
            let field = &mut tokens.assembly.fields[field];
            field.name = "value__".to_owned();
            field.flags |= FieldFlags::SPECIAL_NAME | FieldFlags::RT_SPECIAL_NAME;
        }
    }
}

fn define_field(tokens: &mut Tokens<'_>, owner: Token, index: usize, field: Field) -> Token {
    let ty = tokens.signature_type(field.ty);
    let mut definition = FieldDef::new(owner, &tokens::field_name(index), FieldFlags::PUBLIC, ty);
    match field.storage {
        Storage::Instance => {}
        Storage::AtOffset(offset) => definition.offset = Some(offset),
        Storage::Static => definition.flags |= FieldFlags::STATIC,
        Storage::ReadOnlyStatic => definition.flags |= FieldFlags::STATIC | FieldFlags::INIT_ONLY,
        Storage::ThreadStatic => {
            let attribute = tokens.assembly.core_type("System", "ThreadStaticAttribute");
            let signature = MethodSig::new_instance(Type::Void, []);
            let constructor = tokens.assembly.method_ref(attribute, ".ctor", signature);
            definition.flags |= FieldFlags::STATIC;
            definition.attributes.push(Attribute { constructor, value: EMPTY_ATTRIBUTE.into() });
        }
    }
    tokens.assembly.fields.push(definition)
}

fn declare_method(tokens: &mut Tokens<'_>, id: MethodId, owner: DefinitionId) -> MethodDef {
    let program = tokens.program;
    let method = &program.methods[id];
    let owner_kind = program.definitions[owner].kind;
    let mut flags = MethodFlags::PUBLIC | MethodFlags::HIDE_BY_SIG;
    flags |= match method.kind {
        MethodKind::Static => MethodFlags::STATIC,
        MethodKind::Instance => MethodFlags::empty(),
        MethodKind::Virtual => MethodFlags::VIRTUAL | MethodFlags::NEW_SLOT,
        MethodKind::Override => MethodFlags::VIRTUAL,
        MethodKind::StaticVirtual => MethodFlags::STATIC | MethodFlags::VIRTUAL,
    };
    let is_abstract = owner_kind == DefinitionKind::Interface && method.body.is_none();
    flags.set(MethodFlags::ABSTRACT, is_abstract);
    let is_constructor = method.name.starts_with('.');
    flags.set(MethodFlags::SPECIAL_NAME | MethodFlags::RT_SPECIAL_NAME, is_constructor);

    let owner = Tokens::type_definition(owner);
    let mut definition = MethodDef::new(owner, &method.name, flags, tokens.signature(method));
    definition.impl_flags = match method.inlining {
        _ if owner_kind == DefinitionKind::Delegate => MethodImplFlags::RUNTIME,
        Inlining::Default => MethodImplFlags::empty(),
        Inlining::Aggressive => MethodImplFlags::AGGRESSIVE_INLINING,
        Inlining::Never => MethodImplFlags::NO_INLINING,
    };
    definition.impl_flags.set(MethodImplFlags::SYNCHRONIZED, method.synchronized);
    if let Some(GenericParameter { constraint }) = method.generic {
        let constraints = constraint.iter().map(|&it| tokens.ty(it).into()).collect();
        definition.generic_params.push(GenericParam { constraints, ..GenericParam::new("U") });
    }
    if let Some(declaration) = method.implements {
        let declaration = tokens.method_definition(declaration);
        let body = tokens.method_definition(id);
        tokens.assembly.types[owner].overrides.push(model::Override { declaration, body });
    }
    definition
}
