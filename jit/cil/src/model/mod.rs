//! An assembly that can be built and edited: the form between readers, writers and text.
//!
//! Tokens here, including those inside IL, index the model's own lists and stay valid whatever
//! is added or removed. [`Assembly::to_bytes`] renumbers them, and writes only the references
//! that something uses, so definitions may be added in any order and nothing needs cleaning up.
//!
//! ```
//! use tatsu_cil::flags::MethodFlags;
//! use tatsu_cil::model::{Assembly, Body, MethodDef};
//! use tatsu_cil::sig::{MethodSig, Type};
//! use tatsu_cil::{Module, Op, il::Encoder};
//!
//! let mut assembly = Assembly::new("Hello");
//! let console = assembly.core_type("System", "Console");
//! let signature = MethodSig::new_static(Type::Void, [Type::String]);
//! let write_line = assembly.method_ref(console, "WriteLine", signature);
//!
//! let mut code = Encoder::new();
//! code.emit(Op::LoadString(assembly.string("Hello")));
//! code.emit(Op::Call(write_line));
//! code.emit(Op::Return);
//!
//! let signature = MethodSig::new_static(Type::Void, []);
//! let mut main = MethodDef::new(Assembly::GLOBALS, "Main", MethodFlags::STATIC, signature);
//! main.body = Some(Body::new(code.finish()?, Vec::new()));
//! assembly.entry_point = Some(assembly.methods.push(main));
//!
//! assert!(Module::from_bytes(assembly.to_bytes()?)?.entry_point().is_some());
//! # Ok::<(), tatsu_cil::Error>(())
//! ```

mod definitions;
mod list;
mod load;
mod members;
mod references;

pub use definitions::*;
pub use list::{Item, List};
pub(crate) use members::MemberIndex;
pub use members::Members;
pub use references::*;

use rustc_hash::FxHashSet;

use crate::flags::TypeFlags;
use crate::sig::{MethodSig, Type};
use crate::{Table, Token, il};

/// The deepest that types may be nested in one another.
pub const MAX_NESTING: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    /// `None` for a module that is not an assembly by itself.
    pub manifest: Option<AssemblyName>,
    pub security: Vec<Security>,
    pub module_name: String,
    pub entry_point: Option<Token>,

    /// Starts with [`Assembly::GLOBALS`]. An enclosing type comes before those nested in it.
    pub types: List<TypeDef>,
    /// The fields of one type are laid out in the order of this list.
    pub fields: List<FieldDef>,
    pub methods: List<MethodDef>,
    /// Types, fields and methods to leave out. A type takes its members and nested types along.
    /// Writing fails if what remains still uses one.
    pub removed: FxHashSet<Token>,
    /// The initial contents of fields that have [`FieldDef::data`].
    pub data: Vec<u8>,

    pub assembly_refs: List<AssemblyName>,
    pub module_refs: List<ModuleRef>,
    pub type_refs: List<TypeRef>,
    pub type_specs: List<Type>,
    pub member_refs: List<MemberRef>,
    pub method_specs: List<MethodSpec>,
    /// The operands of `calli`.
    pub call_sites: List<MethodSig>,
    /// The operands of `ldstr`, in UTF-16.
    pub strings: List<Vec<u16>>,

    pub files: List<File>,
    pub exported_types: List<ExportedType>,
    pub resources: Vec<Resource>,
    /// Attributes of [`Assembly::MODULE`], and of references, by their token.
    pub other_attributes: Vec<(Token, Attribute)>,
}

impl Assembly {
    /// The type `<Module>`, which owns global fields and methods.
    pub const GLOBALS: Token = Token::new(Table::TypeDef, 1);
    pub const MODULE: Token = Token::new(Table::Module, 1);

    pub fn new(name: &str) -> Assembly {
        let mut assembly = Assembly {
            manifest: Some(AssemblyName::new(name)),
            module_name: format!("{name}.dll"),
            ..Assembly::default()
        };
        assembly.types.push(TypeDef::new("", "<Module>", TypeFlags::empty(), None));
        assembly
    }

    /// A reference to a type of `mscorlib` 4.0, which every .NET runtime forwards.
    pub fn core_type(&mut self, namespace: &str, name: &str) -> Token {
        let known = self.assembly_refs.iter().find(|(_, library)| library.name == "mscorlib");
        let known = known.map(|(token, _)| token);
        let scope = known.unwrap_or_else(|| self.assembly_refs.push(AssemblyName::mscorlib()));
        self.type_ref(scope, namespace, name)
    }

    /// `scope` is an assembly reference, or the reference to the enclosing type.
    pub fn type_ref(&mut self, scope: Token, namespace: &str, name: &str) -> Token {
        self.type_refs.intern(TypeRef { scope, namespace: namespace.into(), name: name.into() })
    }

    /// The token by which an instruction names `ty`. Primitives become type specifications.
    pub fn type_token(&mut self, ty: Type) -> Token {
        match ty {
            Type::Class(token) | Type::ValueType(token) => token,
            _ => self.type_specs.intern(ty),
        }
    }

    pub fn method_ref(&mut self, parent: Token, name: &str, signature: MethodSig) -> Token {
        let signature = MemberSig::Method(signature);
        self.member_refs.intern(MemberRef { parent, name: name.into(), signature })
    }

    pub fn field_ref(&mut self, parent: Token, name: &str, ty: Type) -> Token {
        let signature = MemberSig::Field(ty);
        self.member_refs.intern(MemberRef { parent, name: name.into(), signature })
    }

    /// An instantiation of a generic method.
    pub fn method_spec(&mut self, method: Token, arguments: Vec<Type>) -> Token {
        self.method_specs.intern(MethodSpec { method, arguments })
    }

    pub fn string(&mut self, text: &str) -> Token {
        self.strings.intern(text.encode_utf16().collect())
    }

    /// Appends initial data, aligned for any primitive, and gives its [`FieldDef::data`].
    pub fn add_data(&mut self, bytes: &[u8]) -> u32 {
        let offset = self.data.len().next_multiple_of(8);
        self.data.resize(offset, 0);
        self.data.extend_from_slice(bytes);
        offset as u32
    }

    /// The depth that `body` declares, or else the one that it needs.
    pub(crate) fn max_stack(&self, body: &Body) -> u16 {
        let shape_of =
            |callee| self.method_signature(callee).map(MethodSig::call_shape).unwrap_or_default();
        // IL that does not decode is kept as it is, for the runtime to reject.
        let measure = || il::max_stack(&body.code.il, &body.code.clauses, shape_of).ok();
        body.max_stack.or_else(measure).unwrap_or(il::format::TINY_MAX_STACK)
    }

    /// The uninstantiated signature behind the operand of a call.
    pub fn method_signature(&self, token: Token) -> Option<&MethodSig> {
        let token = self.method_specs.get(token).map_or(token, |spec| spec.method);
        match token.table()? {
            Table::MethodDef => Some(&self.methods.get(token)?.signature),
            Table::StandAloneSig => self.call_sites.get(token),
            _ => match &self.member_refs.get(token)?.signature {
                MemberSig::Method(signature) => Some(signature),
                MemberSig::Field(_) => None,
            },
        }
    }
}
