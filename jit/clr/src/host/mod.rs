//! Answers the compiler's questions by asking CoreCLR.
//!
//! Whatever has no exact counterpart is an error, and the method then goes to RyuJIT.

mod calls;
mod fields;
mod intrinsics;
mod lookups;
mod methods;
mod symbols;
mod values;

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
pub use symbols::Location;
use tatsu_cil::Token;
use tatsu_compiler::host::{
    CallInfo, CallSite, CallTarget, CalledMethod, ClassForm, ClassInfo, DictionaryPath, Dispatch,
    FieldInfo, FunctionPointer, HandleKind, HandleStruct, Helper, HostError, HostResult,
    InlineCandidate, JitHost, Lookup, MethodHandle, MethodInfo, ObjectModel, Symbol,
    TailCallHelpers,
};
use tatsu_compiler::ir::{Field, Layout, Scalar};

use self::methods::Scope;
use self::symbols::{Referent, Symbols};
use crate::interface::{
    Body, Certainty, Class, Context, Indirection, JitInfo, Method, MethodFlags, RELATIVE_32,
    Request, ResolvedToken, RuntimeHelper, TokenKind,
};

/// The method that is being compiled.
pub const ROOT: MethodHandle = MethodHandle(0);

type Answers<K, V> = RefCell<FxHashMap<K, V>>;

/// What the runtime has said during one compilation. None of it can be kept for the next: the
/// handles of an assembly that is unloaded are used again.
#[derive(Default)]
pub struct Memory {
    symbols: Symbols,
    scopes: RefCell<Vec<Scope>>,
    scope_numbers: Answers<(Method, Context), MethodHandle>,
    bodies: Answers<MethodHandle, Option<Body>>,
    candidates: Answers<MethodHandle, Option<InlineCandidate>>,
    layouts: Answers<Class, Arc<Layout>>,
    classes: Answers<(MethodHandle, Token), ClassInfo>,
    type_pointers: Answers<(MethodHandle, Token, ClassForm), Lookup>,
    fields: Answers<(MethodHandle, Token), FieldInfo>,
    calls: Answers<(MethodHandle, CallSite), CallInfo>,
}

impl Memory {
    fn clear(&mut self) {
        /// Emptying a table takes time in proportion to the most that it has held.
        fn empty<K: Eq + Hash, V>(answers: &mut Answers<K, V>) {
            answers.get_mut().clear();
            answers.get_mut().shrink_to(100);
        }
        self.symbols.clear();
        self.scopes.get_mut().clear();
        empty(&mut self.scope_numbers);
        empty(&mut self.bodies);
        empty(&mut self.candidates);
        empty(&mut self.layouts);
        empty(&mut self.classes);
        empty(&mut self.type_pointers);
        empty(&mut self.fields);
        empty(&mut self.calls);
    }
}

pub struct Host<'a> {
    jit: JitInfo<'a>,
    root: &'a Body,
    memory: &'a Memory,
    has_hardware_intrinsics: bool,
    /// A callee looks for this method's frame.
    needs_own_frame: Cell<bool>,
    /// The first failure in an answer that has no way to report one.
    failure: RefCell<Option<HostError>>,
}

fn decline<T>(reason: &str) -> HostResult<T> {
    Err(HostError::Failed(reason.into()))
}

fn remembered<K: Eq + Hash, V: Clone>(
    answers: &Answers<K, V>,
    key: K,
    ask: impl FnOnce() -> HostResult<V>,
) -> HostResult<V> {
    if let Some(answer) = answers.borrow().get(&key) {
        return Ok(answer.clone());
    }
    let answer = ask()?;
    answers.borrow_mut().insert(key, answer.clone());
    Ok(answer)
}

impl<'a> Host<'a> {
    pub fn new(
        jit: JitInfo<'a>,
        root: &'a Body,
        request: Request,
        memory: &'a mut Memory,
    ) -> HostResult<Host<'a>> {
        memory.clear();
        let flags = jit.get_method_attribs(root.method)?;
        memory.scopes.get_mut().push(Scope {
            method: root.method,
            context: Context::BEING_COMPILED,
            flags,
        });
        Ok(Host {
            jit,
            root,
            memory,
            has_hardware_intrinsics: request.instruction_sets != [0; 2],
            needs_own_frame: Cell::new(false),
            failure: RefCell::new(None),
        })
    }

    /// Whether every answer so far was a true one.
    pub fn verdict(&self) -> HostResult<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The answer, or else a stand-in that spoils the [`Host::verdict`].
    fn or_spoil<T>(&self, answer: HostResult<T>, stand_in: impl FnOnce() -> T) -> T {
        answer.unwrap_or_else(|error| {
            self.failure.borrow_mut().get_or_insert(error);
            stand_in()
        })
    }

    fn helper_target(&self, helper: HostResult<RuntimeHelper>) -> CallTarget {
        let target = helper.and_then(|helper| self.runtime_helper(helper));
        self.or_spoil(target, || CallTarget::Direct(self.symbol(Referent::Address(0))))
    }

    fn resolve(
        &self,
        scope: MethodHandle,
        token: Token,
        kind: TokenKind,
    ) -> HostResult<ResolvedToken> {
        let mut resolved =
            ResolvedToken::question(self.scope(scope).context, self.module(scope), token.0, kind);
        self.jit.resolve_token(&mut resolved)?;
        Ok(resolved)
    }

    fn check_access(&self, forbidden: u32) -> HostResult<()> {
        if forbidden == 0 { Ok(()) } else { decline("an access that must throw") }
    }
}

impl JitHost for Host<'_> {
    fn object_model(&self) -> ObjectModel {
        ObjectModel {
            box_data_offset: 8,
            array_length_offset: 8,
            array_data_offset: 16,
            // No answer is a `Dispatch::Resolve`.
            dispatch_column_offset: 0,
            null_page_size: 4096,
            class_init_mask: 1,
            reads_generic_context: true,
        }
    }

    fn method_info(&self, method: MethodHandle) -> HostResult<MethodInfo<'_>> {
        self.describe_method(method)
    }

    fn class_info(&self, scope: MethodHandle, token: Token) -> HostResult<ClassInfo> {
        remembered(&self.memory.classes, (scope, token), || {
            let class = self.resolve(scope, token, TokenKind::CLASS)?.class;
            Ok(ClassInfo {
                ty: self.class_type(class)?,
                is_nullable: self.jit.get_type_for_box(class) != class,
            })
        })
    }

    fn class_lookup(
        &self,
        scope: MethodHandle,
        token: Token,
        form: ClassForm,
    ) -> HostResult<Lookup> {
        remembered(&self.memory.type_pointers, (scope, token, form), || {
            self.type_pointer(scope, token, form)
        })
    }

    fn field_info(&self, scope: MethodHandle, token: Token) -> HostResult<FieldInfo> {
        remembered(&self.memory.fields, (scope, token), || self.describe_field(scope, token))
    }

    fn call_info(&self, scope: MethodHandle, site: CallSite) -> HostResult<CallInfo> {
        let call =
            remembered(&self.memory.calls, (scope, site), || self.describe_call(scope, site))?;
        if let Dispatch::Stub(Lookup::Address(_)) = call.dispatch {
            // A stub adapts to the types that come through its cell, so each site wants its own.
            self.memory.calls.borrow_mut().remove(&(scope, site));
        }
        Ok(call)
    }

    fn function_pointer(&self, scope: MethodHandle, site: CallSite) -> HostResult<FunctionPointer> {
        self.describe_function(scope, site)
    }

    fn tail_call_helpers(&self, _: MethodHandle, _: CallSite) -> HostResult<TailCallHelpers> {
        decline("a `tail.` call that cannot be a jump")
    }

    fn string_literal(&self, scope: MethodHandle, token: Token) -> HostResult<Symbol> {
        let mut address = 0;
        match self.jit.construct_string_literal(self.module(scope), token.0, &mut address)? {
            // The string is outside the collected heap, and never moves.
            Indirection::VALUE => Ok(self.symbol(Referent::Literal(address))),
            Indirection::CELL => Ok(self.symbol(Referent::Address(address))),
            _ => decline("a string behind two cells"),
        }
    }

    fn token_handle(&self, scope: MethodHandle, token: Token) -> HostResult<(HandleKind, Lookup)> {
        self.any_handle(scope, token)
    }

    fn handle_struct(&self, kind: HandleKind) -> HostResult<HandleStruct> {
        let convert = self.runtime_helper(match kind {
            HandleKind::Type => RuntimeHelper::TYPE_OBJECT_OR_NULL,
            HandleKind::Field => RuntimeHelper::FIELD_OBJECT,
            HandleKind::Method => RuntimeHelper::METHOD_OBJECT,
        })?;
        let fields = vec![Field { offset: 0, scalar: Scalar::Ref }];
        let layout =
            Layout { size: 8, align: 8, gc_fields: fields.clone(), fields, padding_is_data: false };
        Ok(HandleStruct { layout: Arc::new(layout), convert: Some(convert) })
    }

    fn helper(&self, helper: Helper) -> CallTarget {
        use RuntimeHelper as R;
        self.helper_target(Ok(match helper {
            Helper::NewObject => R::NEW_OBJECT,
            Helper::NewArray => R::NEW_ARRAY,
            Helper::BoxNullable => R::BOX_NULLABLE,
            Helper::Unbox => R::UNBOX,
            Helper::UnboxNullable => R::UNBOX_NULLABLE,
            Helper::IsInstance => R::IS_INSTANCE,
            Helper::CastClass => R::CAST,
            Helper::ArrayStore => R::ARRAY_STORE,
            Helper::ArrayElementAddress => R::ARRAY_ELEMENT_ADDRESS,
            Helper::WriteBarrier => R::CHECKED_WRITE_BARRIER,
            Helper::CopyWithBarrier => R::BULK_WRITE_BARRIER,
            Helper::MemoryMove => R::MEMORY_MOVE,
            Helper::MemorySet => R::MEMORY_SET,
            Helper::InitClass => R::INIT_CLASS,
            Helper::GenericLookup => self.dictionary_helper(),
            Helper::TypeObject => R::TYPE_OBJECT_OR_NULL,
            Helper::Throw => R::THROW,
            Helper::Rethrow => R::RETHROW,
            Helper::ThrowIndexOutOfRange => R::THROW_RANGE,
            Helper::ThrowOverflow => R::THROW_OVERFLOW,
            Helper::ThrowDivideByZero => R::THROW_DIVIDE_BY_ZERO,
            Helper::RemF32 => R::FLOAT_REMAINDER,
            Helper::RemF64 => R::DOUBLE_REMAINDER,
            _ => {
                return self
                    .helper_target(decline(&format!("the runtime has no helper for {helper:?}")));
            }
        }))
    }

    fn helper_for_class(&self, helper: Helper, class: Symbol) -> CallTarget {
        let special = match (helper, self.memory.symbols.class(class)) {
            (Helper::NewObject, Some(class)) => self.jit.get_new_helper(class, &mut false),
            (Helper::NewArray, Some(class)) => self.jit.get_new_arr_helper(class),
            (Helper::IsInstance | Helper::CastClass, Some(class)) => self
                .jit
                .get_casting_helper(&ResolvedToken::of_class(class), helper == Helper::CastClass),
            _ => return self.helper(helper),
        };
        self.helper_target(special.map_err(HostError::from))
    }

    fn far_address(&self, symbol: Symbol) -> Option<u64> {
        match self.or_spoil(self.locate(symbol), || Location::Literal(0)) {
            Location::At(address) if self.jit.get_reloc_type_hint(address) != RELATIVE_32 => {
                Some(address)
            }
            _ => None,
        }
    }

    fn dictionary_path(&self, lookup: Symbol) -> Option<DictionaryPath> {
        match self.memory.symbols.referent(lookup) {
            Referent::Entry(path) => Some(path),
            _ => None,
        }
    }

    fn allows_tail_calls(&self) -> bool {
        let caller = self.root.method;
        !self.needs_own_frame.get()
            && self.jit.can_tail_call(caller, caller, Method::default(), false).unwrap_or(false)
    }

    fn is_call_of(&self, target: CallTarget, _: MethodHandle) -> bool {
        let (CallTarget::Cell(cell) | CallTarget::Direct(cell)) = target;
        self.context_kind().is_none()
            && self.memory.symbols.referent(cell) == Referent::EntryPoint(self.root.method)
    }

    fn inline_candidate(&self, _: MethodHandle, callee: CalledMethod) -> Option<InlineCandidate> {
        let callee = MethodHandle(callee.0);
        remembered(&self.memory.candidates, callee, || self.candidate(callee)).ok()?
    }

    fn runs_once(&self, method: MethodHandle) -> bool {
        self.scope(method).flags.contains(MethodFlags::STATIC | MethodFlags::CONSTRUCTOR)
    }

    fn is_instance(&self, class: Symbol, wanted: Symbol) -> Option<bool> {
        let symbols = &self.memory.symbols;
        match self.jit.compare_types_for_cast(symbols.class(class)?, symbols.class(wanted)?).ok()? {
            Certainty::ALWAYS => Some(true),
            Certainty::NEVER => Some(false),
            _ => None,
        }
    }
}
