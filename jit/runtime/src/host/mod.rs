//! Answers the compiler's questions from the type loader.
//!
//! The [`Host`] knows no address and no guest memory, so it serves running programs and
//! compile-only work alike, and one host can serve many runs. Whatever code needs from the runtime
//! is a [`Symbol`], which stands for a [`Referent`] and gets its address when the code is linked.
//!
//! A type pointer is the address of the type's vtable: slot `n` of
//! [`TypeSystem::vtable`] is `n` pointers after it, and holds a [`Host::virtual_entry`].

mod calls;
mod code;
mod fields;
mod inlining;
mod intrinsics;
mod sharing;
mod symbols;
mod values;

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tatsu_cil::Token;
use tatsu_cil::flags::MethodFlags;
use tatsu_compiler::host::{
    CallInfo, CallSite, CallTarget, CalledMethod, ClassForm, ClassInfo, FieldInfo, FunctionPointer,
    HandleKind, HandleStruct, Helper, HostError, HostResult, InlineCandidate, JitHost, Lookup,
    MethodHandle, MethodInfo, ObjectModel, Symbol, TailCallHelpers,
};
use tatsu_compiler::ir::{self, Scalar, ValueType};
use tatsu_types::arena::DenseCache;
use tatsu_types::{Entity, LoadError, ModuleId, Result, TypeId, TypeSystem, WellKnown};

pub use sharing::{Context, GenericLookup};
pub use symbols::Referent;

use calls::Callee;
use code::{Code, CodeRecord};
use sharing::Wanted;
use symbols::Interned;
use values::SignatureKey;

/// An access below this address is a null dereference.
pub const NULL_PAGE_SIZE: u32 = 4096;

/// Why a method that has or calls a vararg signature fails to compile.
pub(crate) const VARARGS_REFUSED: &str = "the vararg calling convention is not supported";

/// What becomes of an instruction that names a missing type or member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnMissing {
    /// It compiles to a call that reports a [`Referent::Unresolved`] if it is reached.
    Defer,
    /// Its method fails to compile.
    Fail,
}

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

pub struct Host {
    types: Rc<TypeSystem>,
    on_missing: OnMissing,
    symbols: Interned<Referent, Referent>,
    /// Three places for each type.
    type_symbols: DenseCache<Symbol>,
    string_symbols: Cache<(ModuleId, Token), Symbol>,
    codes: Interned<Code, CodeRecord>,
    /// By method, like the next.
    callees: DenseCache<Callee>,
    plain_signatures: DenseCache<Arc<ir::Signature>>,
    /// By helper.
    helpers: DenseCache<Symbol>,
    inline_candidates: Cache<Code, Option<InlineCandidate>>,
    /// By canonical type.
    layouts: DenseCache<Arc<ir::Layout>>,
    signatures: Cache<SignatureKey, Arc<ir::Signature>>,
}

impl Host {
    /// The host serves every target whose pointer width `types` has.
    pub fn new(types: impl Into<Rc<TypeSystem>>, on_missing: OnMissing) -> Host {
        Host {
            types: types.into(),
            on_missing,
            symbols: Interned::default(),
            type_symbols: DenseCache::default(),
            string_symbols: Cache::default(),
            codes: Interned::default(),
            callees: DenseCache::default(),
            plain_signatures: DenseCache::default(),
            helpers: DenseCache::default(),
            inline_candidates: Cache::default(),
            layouts: DenseCache::default(),
            signatures: Cache::default(),
        }
    }

    pub fn types(&self) -> &TypeSystem {
        &self.types
    }

    fn answer<T>(&self, query: impl FnOnce() -> Result<T>) -> HostResult<T> {
        query().map_err(|error| self.refusal(error))
    }

    #[cold]
    fn refusal(&self, error: LoadError) -> HostError {
        let message = error.to_string();
        if self.on_missing == OnMissing::Defer
            && (error.is_missing() || error.throws_when_reached())
        {
            return HostError::Unresolved {
                symbol: self.symbol(Referent::Unresolved(error)),
                message,
            };
        }
        HostError::Failed(message)
    }

    fn resolve_type(&self, scope: MethodHandle, token: Token) -> Result<TypeId> {
        self.types.resolve_type(self.scope(scope)?, token)
    }

    /// The real framework's handle structs hold an object, which this method of its finds.
    fn handle_converter(&self, kind: HandleKind) -> Result<CallTarget> {
        let (owner, name) = match kind {
            HandleKind::Type => return Ok(self.helper(Helper::TypeObject)),
            HandleKind::Field => ("RuntimeFieldInfoStub", "FromPtr"),
            HandleKind::Method => ("RuntimeMethodInfoStub", "FromPtr"),
        };
        let owner = self.types.find_type(ModuleId::core(), "System", owner)?;
        Ok(CallTarget::Cell(self.callee(self.types.method_named(owner, name)?)?.cell))
    }
}

impl JitHost for Host {
    fn object_model(&self) -> ObjectModel {
        let word = self.types.pointer_size();
        ObjectModel {
            box_data_offset: word,
            array_length_offset: word,
            array_data_offset: 2 * word,
            dispatch_column_offset: crate::heap::Header::Column.offset(),
            null_page_size: NULL_PAGE_SIZE,
            class_init_mask: u8::MAX,
            reads_generic_context: false,
        }
    }

    fn method_info(&self, method: MethodHandle) -> HostResult<MethodInfo<'_>> {
        self.answer(|| self.describe_method(method))
    }

    fn class_info(&self, scope: MethodHandle, token: Token) -> HostResult<ClassInfo> {
        self.answer(|| {
            let ty = self.resolve_type(scope, token)?;
            let is_nullable = self.types.nullable_value(ty).is_some();
            Ok(ClassInfo { ty: self.value_type(ty)?, is_nullable })
        })
    }

    fn class_lookup(
        &self,
        scope: MethodHandle,
        token: Token,
        form: ClassForm,
    ) -> HostResult<Lookup> {
        let ty = self.answer(|| self.resolve_type(scope, token))?;
        if form == ClassForm::Array && ty == self.types.well_known(WellKnown::Void) {
            return Err(HostError::InvalidIl("there are no arrays of void".into()));
        }
        self.answer(|| {
            let ty = match form {
                ClassForm::Exact => ty,
                ClassForm::Array => self.types.checked_array_of(ty)?,
                ClassForm::Boxed => self.types.nullable_value(ty).unwrap_or(ty),
            };
            self.lookup(scope, Wanted::Type(ty))
        })
    }

    fn field_info(&self, scope: MethodHandle, token: Token) -> HostResult<FieldInfo> {
        self.answer(|| self.describe_field(scope, token))
    }

    fn call_info(&self, scope: MethodHandle, site: CallSite) -> HostResult<CallInfo> {
        self.answer(|| self.describe_call(scope, site))
    }

    fn function_pointer(&self, scope: MethodHandle, site: CallSite) -> HostResult<FunctionPointer> {
        self.answer(|| self.describe_function_pointer(scope, site))
    }

    fn tail_call_helpers(
        &self,
        scope: MethodHandle,
        site: CallSite,
    ) -> HostResult<TailCallHelpers> {
        let signature = self.call_info(scope, site)?.signature;
        let arguments = self.symbol(Referent::TailCallArguments(signature));
        Ok(TailCallHelpers {
            store_arguments: CallTarget::Direct(arguments),
            call_target: Lookup::Address(arguments),
            dispatcher: CallTarget::Direct(self.symbol(Referent::TailCallDispatcher)),
        })
    }

    fn string_literal(&self, scope: MethodHandle, token: Token) -> HostResult<Symbol> {
        self.answer(|| {
            let module = self.scope(scope)?.module;
            self.types.metadata(module).user_string(token)?;
            Ok(self.symbol(Referent::StringCell { module, token }))
        })
    }

    fn token_handle(&self, scope: MethodHandle, token: Token) -> HostResult<(HandleKind, Lookup)> {
        self.answer(|| {
            let (kind, wanted) = match self.types.resolve(self.scope(scope)?, token)? {
                Entity::Type(ty) => (HandleKind::Type, Wanted::Type(ty)),
                Entity::Method(method) => (HandleKind::Method, Wanted::Method(method)),
                Entity::Field(field) => (HandleKind::Field, Wanted::Field(field)),
            };
            Ok((kind, self.lookup(scope, wanted)?))
        })
    }

    fn handle_struct(&self, kind: HandleKind) -> HostResult<HandleStruct> {
        self.answer(|| {
            let layout = self.struct_layout(self.types.well_known(match kind {
                HandleKind::Type => WellKnown::RuntimeTypeHandle,
                HandleKind::Field => WellKnown::RuntimeFieldHandle,
                HandleKind::Method => WellKnown::RuntimeMethodHandle,
            }))?;
            let holds_object = layout.gc_fields == ValueType::Scalar(Scalar::Ref).gc_fields();
            let convert = holds_object.then(|| self.handle_converter(kind)).transpose()?;
            Ok(HandleStruct { layout, convert })
        })
    }

    fn is_call_of(&self, target: CallTarget, method: MethodHandle) -> bool {
        matches!(target, CallTarget::Cell(cell) if matches!(*self.referent(cell), Referent::MethodCell(callee) if callee == method))
    }

    fn helper(&self, helper: Helper) -> CallTarget {
        let intern = || Ok::<_, Infallible>(self.symbol(Referent::Helper(helper)));
        let Ok(symbol) = self.helpers.get_or_try(helper as usize, intern);
        CallTarget::Direct(symbol)
    }

    fn inline_candidate(
        &self,
        scope: MethodHandle,
        callee: CalledMethod,
    ) -> Option<InlineCandidate> {
        self.find_inline_candidate(scope, callee)
    }

    fn runs_once(&self, method: MethodHandle) -> bool {
        let method = self.code(method).method();
        self.types.is_static(method)
            && self.types.method_flags(method).contains(MethodFlags::RT_SPECIAL_NAME)
    }

    fn devirtualize(
        &self,
        scope: MethodHandle,
        callee: CalledMethod,
        class: Symbol,
    ) -> Option<CallInfo> {
        self.devirtualized_call(scope, callee, class)
    }

    fn is_final(&self, class: Symbol) -> bool {
        // Arrays and delegates convert by variance.
        self.type_at(class).is_some_and(|ty| {
            self.types.is_sealed(ty)
                && self.types.element_type(ty).is_none()
                && self.types.is_delegate(ty).is_ok_and(|is_delegate| !is_delegate)
        })
    }

    fn is_instance(&self, class: Symbol, wanted: Symbol) -> Option<bool> {
        self.types.can_cast(self.type_at(class)?, self.type_at(wanted)?).ok()
    }
}
