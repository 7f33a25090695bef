//! Type pointers and other handles, which shared generic code finds through its context.

use tatsu_cil::Token;
use tatsu_compiler::host::{
    ClassForm, ClassInit, DictionaryEntry, DictionaryPath, HandleKind, HostResult, Lookup,
    MethodHandle,
};

use super::symbols::{Location, Referent};
use super::{Host, ROOT, decline};
use crate::interface::{
    AccessFailure, AnyLookup, BodyFlags, Class, Constant, ContextKind, EmbeddedHandle, Indirection,
    Method, ResolvedToken, RuntimeHelper, TokenKind,
};

impl Host<'_> {
    /// What the generic context of the method that is being compiled is, if it has one.
    pub fn context_kind(&self) -> Option<ContextKind> {
        let kinds = [
            (BodyFlags::CONTEXT_IN_THIS, ContextKind::THIS),
            (BodyFlags::CONTEXT_IS_METHOD, ContextKind::METHOD),
            (BodyFlags::CONTEXT_IS_CLASS, ContextKind::CLASS),
        ];
        kinds.into_iter().find(|&(flag, _)| self.root.flags.contains(flag)).map(|(_, kind)| kind)
    }

    pub(super) fn dictionary_helper(&self) -> RuntimeHelper {
        match self.context_kind() {
            Some(ContextKind::METHOD) => RuntimeHelper::METHOD_DICTIONARY,
            _ => RuntimeHelper::CLASS_DICTIONARY,
        }
    }

    pub(super) fn exact_class(&self, class: Class) -> Lookup {
        Lookup::Address(self.symbol(Referent::Class(class)))
    }

    pub(super) fn exact_method(&self, method: Method) -> Lookup {
        Lookup::Address(self.symbol(Referent::Address(method.address())))
    }

    /// The generic context itself.
    pub(super) fn own_context(&self) -> Lookup {
        let path = DictionaryPath { offsets: Default::default(), entry: DictionaryEntry::Filled };
        Lookup::Runtime(self.symbol(Referent::Entry(path)))
    }

    pub(super) fn lookup(&self, scope: MethodHandle, lookup: &AnyLookup) -> HostResult<Lookup> {
        if !lookup.kind.at_run_time {
            return self.constant(lookup.constant());
        }
        // The runtime describes an inlined method's lookups in terms of that method's context.
        if scope != ROOT || Some(lookup.kind.context) != self.context_kind() {
            return decline("a lookup in another method's generic context");
        }
        let needs_helper = lookup.indirections == AnyLookup::USE_HELPER;
        if (needs_helper || lookup.may_be_null()) && lookup.helper != self.dictionary_helper() {
            return decline(UNKNOWN_LOOKUP);
        }
        if needs_helper {
            return Ok(Lookup::Runtime(self.symbol(Referent::Address(lookup.signature))));
        }
        let offsets = lookup.offsets.get(..lookup.indirections.into());
        let Some(offsets) = offsets.filter(|_| !lookup.has_relative_offsets()) else {
            return decline(UNKNOWN_LOOKUP);
        };
        let entry = match lookup.size_offset {
            _ if !lookup.may_be_null() => DictionaryEntry::Filled,
            AnyLookup::NO_SIZE_CHECK => DictionaryEntry::Lazy,
            offset => DictionaryEntry::Growing { size_offset: offset.into() },
        };
        let path = DictionaryPath {
            offsets: offsets.iter().map(|&offset| offset as u32).collect(),
            entry,
        };
        let signature = Location::At(lookup.signature);
        Ok(Lookup::Runtime(self.memory.symbols.located(Referent::Entry(path), Some(signature))))
    }

    /// The handle of what a token names.
    pub(super) fn handle(&self, scope: MethodHandle, token: &ResolvedToken) -> HostResult<Lookup> {
        self.embed(scope, token, false)
    }

    /// The type pointer of the class whose member a token names.
    pub(super) fn owner(&self, scope: MethodHandle, token: &ResolvedToken) -> HostResult<Lookup> {
        self.embed(scope, token, true)
    }

    fn embed(
        &self,
        scope: MethodHandle,
        token: &ResolvedToken,
        parent: bool,
    ) -> HostResult<Lookup> {
        let mut handle = EmbeddedHandle::default();
        self.jit.embed_generic_handle(token, parent, self.scope(scope).method, &mut handle)?;
        match handle.class() {
            Some(class) if !handle.lookup.kind.at_run_time => Ok(self.exact_class(class)),
            _ => self.lookup(scope, &handle.lookup),
        }
    }

    pub(super) fn type_pointer(
        &self,
        scope: MethodHandle,
        token: Token,
        form: ClassForm,
    ) -> HostResult<Lookup> {
        let kind = if form == ClassForm::Array { TokenKind::NEW_ARRAY } else { TokenKind::CLASS };
        let resolved = self.resolve(scope, token, kind)?;
        let caller = self.scope(scope).method;
        self.check_access(self.jit.can_access_class(
            &resolved,
            caller,
            &mut AccessFailure::default(),
        )?)?;
        Ok(match self.handle(scope, &resolved)? {
            Lookup::Address(_) if form == ClassForm::Boxed => {
                self.exact_class(self.jit.get_type_for_box(resolved.class))
            }
            // The general casting helpers take a `Nullable<T>` for its `T`.
            lookup => lookup,
        })
    }

    pub(super) fn any_handle(
        &self,
        scope: MethodHandle,
        token: Token,
    ) -> HostResult<(HandleKind, Lookup)> {
        let resolved = self.resolve(scope, token, TokenKind::LOAD_TOKEN)?;
        let kind = if resolved.field.exists() {
            HandleKind::Field
        } else if resolved.method != Method::default() {
            HandleKind::Method
        } else {
            HandleKind::Type
        };
        Ok((kind, self.handle(scope, &resolved)?))
    }

    pub(super) fn class_init(&self, class: Lookup) -> HostResult<ClassInit> {
        let (mut flag, mut offset) = (Constant::default(), 0);
        let has_flag = if let Lookup::Address(symbol) = class
            && let Some(class) = self.memory.symbols.class(symbol)
        {
            self.jit.get_is_class_inited_flag_address(class, &mut flag, &mut offset)?
        } else {
            false
        };
        let done_flag = (has_flag && flag.indirection == Indirection::VALUE).then(|| {
            self.symbol(Referent::Address(flag.address.wrapping_add_signed(offset.into())))
        });
        Ok(ClassInit { class, done_flag })
    }
}

const UNKNOWN_LOOKUP: &str = "an unknown kind of generic lookup";
