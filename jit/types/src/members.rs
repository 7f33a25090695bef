//! Methods and fields: their identity, flags and types.

use std::cell::{Cell, OnceCell};
use std::convert::Infallible;

use tatsu_cil::flags::{FieldFlags, MethodFlags, MethodImplFlags};
use tatsu_cil::sig::{self, CallingConvention};
use tatsu_cil::{Table, Token};

use crate::assembly::hash_of;
use crate::generics::TypeBuffer;
use crate::system::LoadedModule;
use crate::{
    FieldHome, FieldId, Generics, LoadError, MethodId, ModuleId, Result, Storage, Stub, TypeId,
    TypeKind, TypeList, TypeSystem, WellKnown,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub convention: CallingConvention,
    pub has_this: bool,
    /// Only for `calli`: `this` is the first of `params`.
    pub explicit_this: bool,
    pub generic_count: u16,
    /// `System.Void` if there is none.
    pub result: TypeId,
    /// Without `this`.
    pub params: TypeList,
}

impl Signature {
    pub fn new_static(result: TypeId, params: TypeList) -> Signature {
        let convention = CallingConvention::Managed;
        Signature {
            convention,
            has_this: false,
            explicit_this: false,
            generic_count: 0,
            result,
            params,
        }
    }
}

/// A method that the runtime provides on every array type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayMethod {
    Get,
    Set,
    Address,
    /// `Address` after `readonly.`, which does not check the type of the elements.
    ReadOnlyAddress,
    Constructor {
        arguments: u8,
    },
    /// The static [factory](TypeSystem::factory) behind a constructor.
    Create {
        arguments: u8,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Defined(Token),
    Array(ArrayMethod),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MethodKey {
    owner: TypeId,
    member: Member,
    args: TypeList,
}

pub(crate) struct MethodRecord {
    key: MethodKey,
    flags: MethodFlags,
    impl_flags: MethodImplFlags,
    /// Only of a virtual method, for matching overrides.
    pub name_hash: u32,
    /// Set on the typical method when its owner's vtable is built.
    pub slot: Cell<Option<u32>>,
    signature: Cell<Option<Signature>>,
    pub stub: OnceCell<Option<Box<Stub>>>,
}

pub(crate) struct FieldRecord {
    owner: TypeId,
    token: Token,
    home: FieldHome,
    ty: Cell<Option<TypeId>>,
    /// Set when the field's home is laid out.
    pub offset: Cell<Option<u32>>,
}

impl TypeSystem {
    /// The method that a `MethodDef` of the owner's definition declares.
    pub fn method_of(&self, owner: TypeId, token: Token) -> Result<MethodId> {
        let key = MethodKey { owner, member: Member::Defined(token), args: TypeList::EMPTY };
        self.intern_method(key, || {
            let metadata = self.metadata(self.defining_module(owner));
            let (flags, impl_flags) = metadata.method_flags(token)?;
            let is_virtual = flags.contains(MethodFlags::VIRTUAL);
            let name_hash = if is_virtual { hash_of(metadata.method_name(token)?) } else { 0 };
            Ok((flags, impl_flags, name_hash))
        })
    }

    /// What a call of `method` runs when it has the `readonly.` prefix.
    pub fn read_only_form(&self, method: MethodId) -> MethodId {
        match self.array_method(method) {
            Some(ArrayMethod::Address) => {
                self.array_method_of(self.method_owner(method), ArrayMethod::ReadOnlyAddress)
            }
            _ => method,
        }
    }

    pub fn array_method_of(&self, array: TypeId, method: ArrayMethod) -> MethodId {
        let key = MethodKey { owner: array, member: Member::Array(method), args: TypeList::EMPTY };
        let mut flags = MethodFlags::PUBLIC;
        flags.set(MethodFlags::STATIC, matches!(method, ArrayMethod::Create { .. }));
        let Ok(method) =
            self.intern_method::<Infallible>(key, || Ok((flags, MethodImplFlags::RUNTIME, 0)));
        method
    }

    /// The same declaration as `like`, in another instantiation.
    pub fn method_on(&self, owner: TypeId, like: MethodId, args: TypeList) -> MethodId {
        let MethodRecord { key: like_key, flags, impl_flags, name_hash, .. } =
            *self.method_record(like);
        let key = MethodKey { owner, args, ..like_key };
        if key == like_key {
            return like;
        }
        let Ok(method) =
            self.intern_method::<Infallible>(key, || Ok((flags, impl_flags, name_hash)));
        method
    }

    /// `describe` gives a new method's flags and the hash of its name.
    fn intern_method<E>(
        &self,
        key: MethodKey,
        describe: impl FnOnce() -> Result<(MethodFlags, MethodImplFlags, u32), E>,
    ) -> Result<MethodId, E> {
        let row = match (key.member, self.module_defining(key.owner)) {
            (Member::Defined(token), Some(module)) if key.args.is_empty() => {
                Some((&module.methods, token.index()))
            }
            _ => None,
        };
        let record = || {
            let (flags, impl_flags, name_hash) = describe()?;
            let (slot, signature, stub) = Default::default();
            Ok(MethodRecord { key, flags, impl_flags, name_hash, slot, signature, stub })
        };
        self.methods.intern(key, row, |known| known.key == key, record).map(MethodId::from_u32)
    }

    /// The module of a type that is a definition, and no instantiation.
    fn module_defining(&self, ty: TypeId) -> Option<&LoadedModule> {
        match self.kind(ty) {
            TypeKind::Defined { module, args: TypeList::EMPTY, .. } => Some(self.module(module)),
            _ => None,
        }
    }

    /// The module of a type's members. Those of an array belong to the core library.
    pub(crate) fn defining_module(&self, ty: TypeId) -> ModuleId {
        self.type_token(ty).map_or(ModuleId::core(), |(module, _)| module)
    }

    #[inline]
    pub fn method_owner(&self, method: MethodId) -> TypeId {
        self.method_record(method).key.owner
    }

    #[inline]
    pub fn method_args(&self, method: MethodId) -> TypeList {
        self.method_record(method).key.args
    }

    #[inline]
    pub fn method_generics(&self, method: MethodId) -> Generics {
        let key = self.method_record(method).key;
        Generics { method_args: key.args, ..self.type_generics(key.owner) }
    }

    /// The module and `MethodDef` of any method but an array's.
    #[inline]
    pub fn method_token(&self, method: MethodId) -> Option<(ModuleId, Token)> {
        match self.method_record(method).key {
            MethodKey { owner, member: Member::Defined(token), .. } => {
                Some((self.defining_module(owner), token))
            }
            _ => None,
        }
    }

    pub fn array_method(&self, method: MethodId) -> Option<ArrayMethod> {
        match self.method_record(method).key.member {
            Member::Array(method) => Some(method),
            Member::Defined(_) => None,
        }
    }

    /// The declaration on the owner's typical instantiation, without arguments of its own.
    pub fn typical_method(&self, method: MethodId) -> MethodId {
        self.method_on(self.typical(self.method_owner(method)), method, TypeList::EMPTY)
    }

    #[inline]
    pub fn method_flags(&self, method: MethodId) -> MethodFlags {
        self.method_record(method).flags
    }

    pub fn method_impl_flags(&self, method: MethodId) -> MethodImplFlags {
        self.method_record(method).impl_flags
    }

    #[inline]
    pub fn is_static(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::STATIC)
    }

    pub fn is_virtual(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::VIRTUAL)
    }

    pub fn is_abstract(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::ABSTRACT)
    }

    pub fn is_pinvoke(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::PINVOKE)
    }

    pub fn is_synchronized(&self, method: MethodId) -> bool {
        self.method_impl_flags(method).contains(MethodImplFlags::SYNCHRONIZED)
    }

    pub(crate) fn is_final(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::FINAL)
    }

    pub(crate) fn is_new_slot(&self, method: MethodId) -> bool {
        self.method_flags(method).contains(MethodFlags::NEW_SLOT)
    }

    pub(crate) fn is_public(&self, method: MethodId) -> bool {
        self.method_flags(method) & MethodFlags::ACCESS_MASK == MethodFlags::PUBLIC
    }

    pub(crate) fn is_runtime_implemented(&self, method: MethodId) -> bool {
        self.method_impl_flags(method) & MethodImplFlags::CODE_TYPE_MASK == MethodImplFlags::RUNTIME
    }

    /// Whether the method or its owner is marked `[Intrinsic]`.
    pub fn is_intrinsic(&self, method: MethodId) -> Result<bool> {
        let owner = self.type_token(self.method_owner(method));
        for (module, token) in self.method_token(method).into_iter().chain(owner) {
            if self.has_compiler_attribute(module, token, "IntrinsicAttribute")? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The signature, with the generic arguments of the method and its owner applied.
    #[inline]
    pub fn signature(&self, method: MethodId) -> Result<Signature> {
        self.method_record(method).signature.get().map_or_else(|| self.load_signature(method), Ok)
    }

    fn load_signature(&self, method: MethodId) -> Result<Signature> {
        let record = self.method_record(method);
        let signature = match record.key.member {
            Member::Array(accessor) => self.array_signature(record.key.owner, accessor),
            Member::Defined(token) if self.method_generics(method) == Generics::NONE => {
                let module = self.defining_module(record.key.owner);
                let declared = self
                    .open_signature(module, self.metadata(module).method_signature_blob(token)?)?;
                if declared.has_this == self.is_static(method) || declared.explicit_this {
                    let name = self.method_name(method);
                    return Err(LoadError::invalid(format!("{name} misdeclares its `this`")));
                }
                declared
            }
            Member::Defined(_) => {
                let bare =
                    self.method_on(self.definition(record.key.owner), method, TypeList::EMPTY);
                self.substitute_signature(self.signature(bare)?, self.method_generics(method))?
            }
        };
        record.signature.set(Some(signature));
        Ok(signature)
    }

    fn array_signature(&self, array: TypeId, method: ArrayMethod) -> Signature {
        let element = self.element_type(array).expect("the owner is an array");
        let void = self.well_known(WellKnown::Void);
        let rank = self.rank(array) as u8;
        let (result, integers, value) = match method {
            ArrayMethod::Get => (element, rank, None),
            ArrayMethod::Set => (void, rank, Some(element)),
            ArrayMethod::Address | ArrayMethod::ReadOnlyAddress => {
                (self.byref_to(element), rank, None)
            }
            ArrayMethod::Constructor { arguments } => (void, arguments, None),
            ArrayMethod::Create { arguments } => (array, arguments, None),
        };
        let integers = std::iter::repeat_n(self.well_known(WellKnown::Int32), integers.into());
        let params = self.list(&integers.chain(value).collect::<TypeBuffer>());
        let has_this = !matches!(method, ArrayMethod::Create { .. });
        Signature { has_this, ..Signature::new_static(result, params) }
    }

    /// The dimensions of an array, and 0 for any other type.
    pub fn rank(&self, ty: TypeId) -> u32 {
        match self.kind(ty) {
            TypeKind::Array(_) => 1,
            TypeKind::MultiArray { rank, .. } => rank,
            _ => 0,
        }
    }

    /// The type of `this` in a method of `owner`: a byref for a value type.
    pub fn this_type(&self, owner: TypeId) -> TypeId {
        if self.storage(owner) == Storage::Ref { owner } else { self.byref_to(owner) }
    }

    /// The methods that `ty` itself declares.
    pub fn methods(&self, ty: TypeId) -> Result<Vec<MethodId>> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(Vec::new()) };
        self.metadata(module).methods_of(token).map(|method| self.method_of(ty, method)).collect()
    }

    pub(crate) fn virtual_methods(&self, ty: TypeId) -> Result<Vec<MethodId>> {
        let mut methods = Vec::new();
        let Some((module, token)) = self.type_token(ty) else { return Ok(methods) };
        for method in self.metadata(module).methods_of(token) {
            let flags = self.metadata(module).method_flags(method)?.0;
            if flags & (MethodFlags::VIRTUAL | MethodFlags::STATIC) == MethodFlags::VIRTUAL {
                methods.push(self.method_of(ty, method)?);
            }
        }
        Ok(methods)
    }

    /// The fields that `ty` itself declares, static ones and constants included.
    pub fn fields(&self, ty: TypeId) -> Result<&[FieldId]> {
        let Some((module, token)) = self.type_token(ty) else { return Ok(&[]) };
        let fields = self.cached(ty, &self.data(ty).fields, || {
            self.metadata(module).fields_of(token).map(|field| self.field_of(ty, field)).collect()
        });
        Ok(fields?)
    }

    pub(crate) fn field_of(&self, owner: TypeId, token: Token) -> Result<FieldId> {
        self.intern_field(owner, token, || self.read_field_home(owner, token))
    }

    fn read_field_home(&self, owner: TypeId, token: Token) -> Result<FieldHome> {
        let metadata = self.metadata(self.defining_module(owner));
        let flags = metadata.field_flags(token)?;
        Ok(if !flags.contains(FieldFlags::STATIC) {
            FieldHome::Instance
        } else if flags.contains(FieldFlags::LITERAL) {
            FieldHome::Literal
        } else if flags.contains(FieldFlags::HAS_RVA) {
            FieldHome::Data
        } else if metadata.find_attribute(token, "System", "ThreadStaticAttribute")?.is_some() {
            FieldHome::ThreadStatic
        } else {
            FieldHome::Static
        })
    }

    /// The same declaration as `like`, in another instantiation.
    pub fn field_on(&self, owner: TypeId, like: FieldId) -> FieldId {
        if self.field_owner(like) == owner {
            return like;
        }
        let like = self.field_record(like);
        let Ok(field) = self.intern_field::<Infallible>(owner, like.token, || Ok(like.home));
        field
    }

    fn intern_field<E>(
        &self,
        owner: TypeId,
        token: Token,
        home: impl FnOnce() -> Result<FieldHome, E>,
    ) -> Result<FieldId, E> {
        let row = self.module_defining(owner).map(|module| (&module.fields, token.index()));
        let record = || {
            let (home, ty, offset) = (home()?, Cell::default(), Cell::default());
            Ok(FieldRecord { owner, token, home, ty, offset })
        };
        let is_own = |known: &FieldRecord| known.owner == owner;
        self.fields.intern((owner, token.row()), row, is_own, record).map(FieldId::from_u32)
    }

    #[inline]
    pub fn field_owner(&self, field: FieldId) -> TypeId {
        self.field_record(field).owner
    }

    #[inline]
    pub fn field_home(&self, field: FieldId) -> FieldHome {
        self.field_record(field).home
    }

    /// The module and `Field` row, through which a constant's value can be read.
    pub fn field_token(&self, field: FieldId) -> (ModuleId, Token) {
        let record = self.field_record(field);
        debug_assert!(record.token.is(Table::Field));
        (self.defining_module(record.owner), record.token)
    }

    #[inline]
    pub fn field_type(&self, field: FieldId) -> Result<TypeId> {
        self.field_record(field).ty.get().map_or_else(|| self.load_field_type(field), Ok)
    }

    fn load_field_type(&self, field: FieldId) -> Result<TypeId> {
        let record = self.field_record(field);
        let definition = self.definition(record.owner);
        let ty = if definition == record.owner {
            let (module, token) = self.field_token(field);
            self.read_type(
                module,
                &sig::field_type(self.metadata(module).field_signature_blob(token)?)?,
            )?
        } else {
            let open = self.field_type(self.field_on(definition, field))?;
            self.substitute(open, self.type_generics(record.owner))?
        };
        record.ty.set(Some(ty));
        Ok(ty)
    }

    /// The initial bytes of a field whose home is [`FieldHome::Data`].
    pub fn field_data(&self, field: FieldId) -> Result<&[u8]> {
        let invalid = |fault| LoadError::invalid(format!("{} {fault}", self.field_name(field)));
        let (module, token) = self.field_token(field);
        let metadata = self.metadata(module);
        let rva = metadata.rva_of(token).ok_or_else(|| invalid("has no initial data"))?;
        let layout = self.layout(self.field_type(field)?)?;
        if !layout.gc_slots.is_empty() {
            return Err(invalid("has initial data, so it cannot hold references"));
        }
        let data = metadata.data_at(rva)?.get(..layout.size as usize);
        data.ok_or_else(|| invalid("is larger than its initial data"))
    }

    pub(crate) fn explicit_offset(&self, field: FieldId) -> Option<u32> {
        let (module, token) = self.field_token(field);
        self.metadata(module).field_offset(token)
    }
}
