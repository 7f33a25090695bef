//! IL for the methods that metadata declares and leaves to the runtime: those of arrays and
//! delegates, and the intrinsics that C# cannot express.
//!
//! Both the interpreter and the compiler run these bodies as they would any other. Their tokens
//! belong to a module of their own, in which a token's row is simply an id.

mod arrays;
mod delegates;
mod intrinsics;

use tatsu_cil::il::{Code, Encoder, Label, Op};
use tatsu_cil::{Table, Token};

use crate::tokens::Entity;
use crate::{
    Body, FieldId, Generics, Local, MethodId, ModuleId, Result, Scope, Signature, TypeId, TypeKind,
    TypeSystem,
};

/// Writes a body whose instructions name loaded types and members directly.
pub struct StubWriter<'a> {
    pub types: &'a TypeSystem,
    encoder: Encoder,
    locals: Vec<Local>,
}

/// A finished synthetic body.
pub struct Stub {
    code: Code,
    locals: Vec<Local>,
}

impl Stub {
    pub(crate) fn il(&self) -> &[u8] {
        &self.code.il
    }

    pub fn body(&self) -> Body<'_> {
        Body {
            il: &self.code.il,
            clauses: self.code.clauses.clone(),
            max_stack: u16::MAX,
            locals: self.locals.clone(),
            init_locals: true,
            scope: Scope::synthetic(),
        }
    }
}

impl Scope {
    /// The scope of every [`Stub`].
    pub fn synthetic() -> Scope {
        Scope { module: ModuleId::from_u32(u32::MAX - 1), generics: Generics::NONE }
    }

    pub fn is_synthetic(self) -> bool {
        self.module == Scope::synthetic().module
    }
}

impl TypeId {
    /// The token of this type in [`Scope::synthetic`].
    pub fn token(self) -> Token {
        Token::from_index(Table::TypeSpec, self.index())
    }
}

impl MethodId {
    /// The token of this method in [`Scope::synthetic`].
    pub fn token(self) -> Token {
        Token::from_index(Table::MethodSpec, self.index())
    }
}

impl FieldId {
    /// The token of this field in [`Scope::synthetic`].
    pub fn token(self) -> Token {
        Token::from_index(Table::Field, self.index())
    }
}

impl<'a> StubWriter<'a> {
    pub fn new(types: &'a TypeSystem) -> Self {
        StubWriter { types, encoder: Encoder::new(), locals: Vec::new() }
    }

    pub fn emit<const N: usize>(&mut self, ops: [Op<'_, Label>; N]) {
        for op in ops {
            self.encoder.emit(op);
        }
    }

    pub fn load_args(&mut self, indices: std::ops::Range<usize>) {
        for index in indices {
            self.encoder.emit(Op::LoadArg(index as u16));
        }
    }

    pub fn new_local(&mut self, ty: TypeId) -> u16 {
        self.locals.push(Local { ty, pinned: false });
        self.locals.len() as u16 - 1
    }

    /// For labels and exception clauses.
    pub fn encoder(&mut self) -> &mut Encoder {
        &mut self.encoder
    }

    pub fn call_indirect(&mut self, signature: Signature) {
        let pointer = self.types.intern(TypeKind::FunctionPointer(signature));
        self.emit([Op::CallIndirect(Token::from_index(Table::StandAloneSig, pointer.index()))]);
    }

    pub fn finish(mut self) -> Stub {
        Stub { code: self.encoder.finish().expect("stubs are valid IL"), locals: self.locals }
    }
}

impl TypeSystem {
    pub(crate) fn synthetic_entity(&self, token: Token) -> Entity {
        let index = token.index() as u32;
        match token.table() {
            Some(Table::MethodSpec) => Entity::Method(MethodId::from_u32(index)),
            Some(Table::Field) => Entity::Field(FieldId::from_u32(index)),
            _ => Entity::Type(TypeId::from_u32(index)),
        }
    }

    pub(crate) fn synthesize(&self, method: MethodId) -> Result<Option<Stub>> {
        let mut writer = StubWriter::new(self);
        let is_written = if let Some(accessor) = self.array_method(method) {
            arrays::write(&mut writer, self.method_owner(method), accessor)?
        } else if self.is_runtime_implemented(method) {
            delegates::write(&mut writer, method)?
        } else {
            intrinsics::write(&mut writer, method)?
        };
        Ok(is_written.then(|| writer.finish()))
    }

    /// Whether [`TypeSystem::synthesize`] is worth asking.
    pub(crate) fn may_be_synthetic(&self, method: MethodId) -> bool {
        self.is_runtime_implemented(method) || intrinsics::has_intrinsics(self, method)
    }

    /// A field whose address is just past any object's type pointer.
    pub fn raw_data_field(&self) -> Result<FieldId> {
        self.field_named(self.well_known(crate::WellKnown::RawData), "Data")
    }
}
