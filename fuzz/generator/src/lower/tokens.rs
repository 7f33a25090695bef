//! Names the typed program's types and members in the assembly that is being built.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use tatsu_cil::model::Assembly;
use tatsu_cil::sig::{MethodSig, Type};
use tatsu_cil::{Table, Token};

use crate::program::*;

/// Definitions are added in the program's order, so their tokens are known in advance.
pub(super) struct Tokens<'a> {
    pub program: &'a Program,
    pub assembly: Assembly,
    first_fields: SecondaryMap<DefinitionId, usize>,
    method_definitions: SecondaryMap<MethodId, Token>,
    types: FxHashMap<Ty, Token>,
    methods: FxHashMap<MethodRef, Token>,
}

/// The methods that the runtime gives a multi-dimensional array.
#[derive(Clone, Copy)]
pub(super) enum ArrayMethod {
    Constructor,
    Get,
    Set,
    Address,
}

pub(super) fn field_name(index: usize) -> String {
    format!("f{index}")
}

impl<'a> Tokens<'a> {
    pub fn new(program: &'a Program, assembly: Assembly) -> Self {
        let mut first_fields = SecondaryMap::new();
        let mut fields = 0;
        for (id, definition) in &program.definitions {
            first_fields[id] = fields;
            fields += definition.fields.len();
        }
        let mut method_definitions = SecondaryMap::new();
        for (index, (id, _)) in program.own_methods().enumerate() {
            method_definitions[id] = Token::from_index(Table::MethodDef, index);
        }
        let (types, methods) = Default::default();
        Tokens { program, assembly, first_fields, method_definitions, types, methods }
    }

    pub fn type_definition(id: DefinitionId) -> Token {
        // The first row is `<Module>`.
        Token::from_index(Table::TypeDef, id.index() + 1)
    }

    pub fn method_definition(&self, id: MethodId) -> Token {
        self.method_definitions[id]
    }

    pub fn signature_type(&mut self, ty: Ty) -> Type {
        let is_value_type = !self.program.is_reference(ty);
        let named = |token| if is_value_type { Type::ValueType(token) } else { Type::Class(token) };
        let instance = |definition, argument| Type::Generic {
            definition,
            is_value_type,
            arguments: vec![argument],
        };
        match self.program.types.kind(ty) {
            TypeKind::Scalar(scalar) => scalar_type(scalar).0,
            TypeKind::Void => Type::Void,
            TypeKind::Object => Type::Object,
            TypeKind::String => Type::String,
            TypeKind::TypedReference => Type::TypedRef,
            TypeKind::TypeParameter => Type::TypeParam(0),
            TypeKind::MethodParameter => Type::MethodParam(0),
            TypeKind::Library(library) => {
                let (namespace, name) = library_name(library);
                named(self.assembly.core_type(namespace, name))
            }
            TypeKind::Defined(id, None) => named(Self::type_definition(id)),
            TypeKind::Defined(id, Some(argument)) => {
                instance(Self::type_definition(id), self.signature_type(argument))
            }
            TypeKind::Nullable(argument) => {
                let definition = self.assembly.core_type("System", "Nullable`1");
                instance(definition, self.signature_type(argument))
            }
            TypeKind::Array { element, rank: 1 } => self.signature_type(element).vector(),
            TypeKind::Array { element, rank } => self.signature_type(element).array(rank.into()),
            TypeKind::ByRef(referent) => self.signature_type(referent).by_ref(),
            TypeKind::Pointer(referent) => self.signature_type(referent).pointer(),
        }
    }

    pub fn ty(&mut self, ty: Ty) -> Token {
        if let Some(&token) = self.types.get(&ty) {
            return token;
        }
        let token = match self.program.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.assembly.core_type("System", scalar_type(scalar).1),
            TypeKind::Object => self.assembly.core_type("System", "Object"),
            TypeKind::String => self.assembly.core_type("System", "String"),
            _ => {
                let signature = self.signature_type(ty);
                self.assembly.type_token(signature)
            }
        };
        self.types.insert(ty, token);
        token
    }

    pub fn signature(&mut self, method: &Method) -> MethodSig {
        let parameters = method.parameters.iter().map(|parameter| parameter.ty);
        let signature = self.call_site(method.kind.has_this(), parameters, method.result);
        MethodSig { generic_params: method.generic.is_some().into(), ..signature }
    }

    pub fn call_site(
        &mut self,
        has_this: bool,
        parameters: impl Iterator<Item = Ty>,
        result: Ty,
    ) -> MethodSig {
        let parameters: Vec<Type> = parameters.map(|ty| self.signature_type(ty)).collect();
        MethodSig { has_this, ..MethodSig::new_static(self.signature_type(result), parameters) }
    }

    pub fn field(&mut self, FieldRef { owner, index }: FieldRef) -> Token {
        match self.program.types.kind(owner) {
            TypeKind::Defined(id, None) => {
                Token::from_index(Table::Field, self.first_fields[id] + index)
            }
            TypeKind::Defined(id, Some(_)) => {
                let ty = self.signature_type(self.program.definitions[id].fields[index].ty);
                let parent = self.ty(owner);
                self.assembly.field_ref(parent, &field_name(index), ty)
            }
            _ => Token::NIL,
        }
    }

    pub fn method(&mut self, reference: MethodRef) -> Token {
        if let Some(&token) = self.methods.get(&reference) {
            return token;
        }
        let mut token = match self.program.types.kind(reference.owner) {
            TypeKind::Defined(_, None) => self.method_definition(reference.method),
            _ => {
                let method = &self.program.methods[reference.method];
                let (parent, signature) = (self.ty(reference.owner), self.signature(method));
                self.assembly.method_ref(parent, &method.name, signature)
            }
        };
        if let Some(argument) = reference.argument {
            let arguments = vec![self.signature_type(argument)];
            token = self.assembly.method_spec(token, arguments);
        }
        self.methods.insert(reference, token);
        token
    }

    pub fn array_method(&mut self, array: Ty, rank: usize, method: ArrayMethod) -> Token {
        let element = self.signature_type(self.program.types.inner(array).unwrap_or(Ty::VOID));
        let mut parameters = vec![Type::Int32; rank];
        let (name, result) = match method {
            ArrayMethod::Constructor => (".ctor", Type::Void),
            ArrayMethod::Get => ("Get", element),
            ArrayMethod::Address => ("Address", element.by_ref()),
            ArrayMethod::Set => {
                parameters.push(element);
                ("Set", Type::Void)
            }
        };
        let parent = self.ty(array);
        self.assembly.method_ref(parent, name, MethodSig::new_instance(result, parameters))
    }
}

fn scalar_type(scalar: Scalar) -> (Type, &'static str) {
    match scalar {
        Scalar::Bool => (Type::Bool, "Boolean"),
        Scalar::Char => (Type::Char, "Char"),
        Scalar::I8 => (Type::Int8, "SByte"),
        Scalar::U8 => (Type::UInt8, "Byte"),
        Scalar::I16 => (Type::Int16, "Int16"),
        Scalar::U16 => (Type::UInt16, "UInt16"),
        Scalar::I32 => (Type::Int32, "Int32"),
        Scalar::U32 => (Type::UInt32, "UInt32"),
        Scalar::I64 => (Type::Int64, "Int64"),
        Scalar::U64 => (Type::UInt64, "UInt64"),
        Scalar::NativeInt => (Type::NativeInt, "IntPtr"),
        Scalar::NativeUInt => (Type::NativeUInt, "UIntPtr"),
        Scalar::F32 => (Type::Float32, "Single"),
        Scalar::F64 => (Type::Float64, "Double"),
    }
}

fn library_name(ty: LibraryType) -> (&'static str, &'static str) {
    let name = match ty {
        LibraryType::Interlocked => return ("System.Threading", "Interlocked"),
        LibraryType::ArithmeticException => "ArithmeticException",
        LibraryType::ArrayTypeMismatchException => "ArrayTypeMismatchException",
        LibraryType::Console => "Console",
        LibraryType::DivideByZeroException => "DivideByZeroException",
        LibraryType::Exception => "Exception",
        LibraryType::Gc => "GC",
        LibraryType::IndexOutOfRangeException => "IndexOutOfRangeException",
        LibraryType::InvalidCastException => "InvalidCastException",
        LibraryType::Math => "Math",
        LibraryType::NullReferenceException => "NullReferenceException",
        LibraryType::OverflowException => "OverflowException",
        LibraryType::RuntimeTypeHandle => "RuntimeTypeHandle",
        LibraryType::Type => "Type",
    };
    ("System", name)
}
