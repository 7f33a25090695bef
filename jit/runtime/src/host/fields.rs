//! Where fields lie, and when static constructors must run (ECMA-335 I.8.9.5).

use tatsu_cil::Token;
use tatsu_compiler::host::{ClassInit, FieldInfo, FieldStorage, Lookup, MethodHandle};
use tatsu_types::{FieldHome, MethodId, Result, TypeId, WellKnown};

use super::sharing::Wanted;
use super::{Host, Referent};

impl Host {
    pub(super) fn describe_field(&self, scope: MethodHandle, token: Token) -> Result<FieldInfo> {
        let types = self.types();
        let field = types.resolve_field(self.scope(scope)?, token)?;
        let owner = types.field_owner(field);
        types.require_instantiated(owner)?;
        let shared_owner = if types.arity(owner) == 0 { owner } else { types.canonical(owner) };
        let ty = self.value_type(types.field_type(field)?)?;
        let shared =
            if shared_owner == owner { field } else { types.field_on(shared_owner, field) };
        let offset = types.field_offset(shared)?;
        let align = ty.align(types.pointer_size());
        let mut unaligned = offset & (align - 1) != 0;
        let init = || self.init_before_access(scope, owner);
        let storage = match types.field_home(field) {
            FieldHome::Instance | FieldHome::Literal => {
                unaligned |=
                    types.is_value_type(owner) && types.layout(shared_owner)?.align < align;
                FieldStorage::Instance
            }
            FieldHome::Static => FieldStorage::Static {
                base: self.lookup(scope, Wanted::StaticBase(owner))?,
                init: init()?,
            },
            FieldHome::ThreadStatic => FieldStorage::ThreadStatic {
                class: self.lookup(scope, Wanted::Type(owner))?,
                init: init()?,
            },
            FieldHome::Data => {
                // All instantiations share the data in the image.
                let field = types.field_on(types.definition(owner), field);
                types.field_data(field)?;
                let base = Lookup::Address(self.symbol(Referent::FieldData(field)));
                FieldStorage::Static { base, init: init()? }
            }
        };
        let invariant = types.as_well_known(owner) == Some(WellKnown::String)
            && types.simple_field_name(field) == "_stringLength";
        Ok(FieldInfo { ty, offset, unaligned, invariant, constant: None, storage })
    }

    fn init_before_access(&self, scope: MethodHandle, owner: TypeId) -> Result<Option<ClassInit>> {
        let method = self.code(scope).method();
        let has_started = self.types.method_owner(method) == owner
            && (self.types.class_constructor(owner)? == Some(method)
                || self.initializes_owner(method)?);
        if has_started { Ok(None) } else { self.class_init(scope, owner) }
    }

    /// Whether entering `method` runs the static constructor of its owner.
    pub(super) fn initializes_owner(&self, method: MethodId) -> Result<bool> {
        let types = self.types();
        let owner = types.method_owner(method);
        if types.is_before_field_init(owner) {
            return Ok(false);
        }
        // An instance method of a class can rely on the constructor that made its object.
        Ok(types.class_constructor(owner)?.is_some_and(|initializer| initializer != method)
            && (types.is_static(method)
                || types.is_value_type(owner)
                || types.is_interface(owner)
                || types.simple_method_name(method) == ".ctor"))
    }

    pub(super) fn class_init(&self, scope: MethodHandle, ty: TypeId) -> Result<Option<ClassInit>> {
        let types = self.types();
        // The constructor of `<Module>` runs when the program starts.
        let is_module = types.type_token(ty).is_some_and(|(_, token)| token.row() == 1);
        if is_module || types.class_constructor(types.definition(ty))?.is_none() {
            return Ok(None);
        }
        let done_flag = (!types.is_open(ty)).then(|| self.symbol(Referent::InitFlag(ty)));
        Ok(Some(ClassInit { class: self.lookup(scope, Wanted::Type(ty))?, done_flag }))
    }
}
