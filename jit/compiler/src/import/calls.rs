//! Calls, constructions and function pointers.

use std::sync::Arc;

use smallvec::SmallVec;
use tatsu_cil::Token;
use tatsu_cil::il::Op as Il;

use super::instruction::{Next, Prefixes};
use super::scopes::Scope;
use super::{Importer, Item, Step, invalid, unsupported};
use crate::host::{
    CallInfo, CallKind, CallSite, CallTarget, Construction, Dispatch, FunctionPointer, Helper,
    Intrinsic, Lookup, Resolver, Symbol, ThisTransform,
};
use crate::ir::{
    Access, AccessFlags, AtomicOp, CallData, Callee, Layout, Op, Scalar, Signature, Type, Value,
    ValueType,
};
use crate::lower::can_tail_call;
use crate::target::Isa;
use crate::{Pass, Transformation};

type Arguments = SmallVec<[Value; 8]>;

/// What a call takes from the stack.
#[derive(Default)]
struct Operands {
    /// With `this`, and without a hidden context.
    args: SmallVec<[Item; 8]>,
    /// For `calli`.
    pointer: Option<Value>,
    /// Whether the call throws if `this` is null.
    checks_this: bool,
}

impl Importer<'_> {
    #[inline]
    fn call_site(&self, kind: CallKind, token: Token) -> CallSite {
        let is_last = |function| matches!(self.state.stack.last(), Some(&Item::Scalar { value, .. }) if value == function);
        let function =
            self.loaded_function.filter(|&(value, _)| is_last(value)).map(|(_, token)| token);
        let Prefixes { constrained, read_only, .. } = self.prefixes;
        CallSite { kind, token, constrained, read_only, function }
    }

    pub(super) fn call(&mut self, kind: CallKind, token: Token, next: u32) -> Step<Next> {
        let site = self.call_site(kind, token);
        let info = self.host.call_info(self.method, site)?;
        if self.ir.folds
            && info.intrinsic == Some(Intrinsic::TypeOfObject)
            && site.constrained.is_none()
            && let Some(next) = self.fold_type_of_object(next)?
        {
            return Ok(Next::At(next));
        }
        if let Some(intrinsic) = info.intrinsic
            && matches!(info.this, ThisTransform::None)
            && self.expand_intrinsic(intrinsic, &info.signature)?
        {
            return Ok(Next::At(next));
        }
        if self.prefixes.tail {
            if self.decode(next)?.op != Il::Return {
                return invalid("a `tail.` call is not followed by `ret`");
            }
            // An inlined method has no frame to give up, so its plain call uses no more stack.
            if self.site.is_none() && self.may_replace_frame(&info) {
                self.tail_call(site, &info)?;
                return Ok(Next::BlockEnded);
            }
        }
        self.ordinary_call(site, &info, None)?;
        Ok(Next::At(next))
    }

    pub(super) fn jump_to_method(&mut self, token: Token) -> Step {
        let site = self.call_site(CallKind::Call, token);
        let info = self.host.call_info(self.method, site)?;
        let count = info.signature.params.len() - usize::from(info.context.is_some());
        if !self.state.stack.is_empty() || count != self.info.argument_count() {
            return invalid("`jmp` needs an empty stack and a method of the same signature");
        }
        for index in 0..count {
            self.load_variable(index);
        }
        if self.may_replace_frame(&info) {
            return self.tail_call(site, &info);
        }
        self.ordinary_call(site, &info, None)?;
        self.return_from_method()
    }

    pub(super) fn new_object(&mut self, token: Token) -> Step {
        let site = self.call_site(CallKind::New, token);
        let info = self.host.call_info(self.method, site)?;
        let result = match &info.construction {
            Some(Construction::Factory) => return self.ordinary_call(site, &info, None),
            &Some(Construction::Array { class, allocate }) => {
                self.new_rectangular_array(class, allocate, info.signature.params.len() as u32)?
            }
            _ if !info.signature.has_this || info.signature.result.is_some() => {
                return invalid("`newobj` names a method that is not a constructor");
            }
            None => return invalid("`newobj` names a method that is not a constructor"),
            Some(Construction::Object(class)) => {
                let object = self.allocate(*class)?;
                self.ordinary_call(site, &info, Some(object))?;
                object
            }
            Some(Construction::Value(ty)) => {
                let slot = self.temporary(ty.clone());
                let place = self.slot_place(slot);
                // No struct on the stack is borrowed from a fresh temporary.
                let has_borrowed_structs = std::mem::take(&mut self.has_borrowed_structs);
                self.zero(place, ty)?;
                self.has_borrowed_structs = has_borrowed_structs;
                self.ordinary_call(site, &info, Some(Item::non_null(place.base)))?;
                self.take_temporary(slot)
            }
        };
        self.push_item(result);
        Ok(())
    }

    fn new_rectangular_array(
        &mut self,
        class: Lookup,
        allocate: CallTarget,
        count: u32,
    ) -> Step<Item> {
        let bounds =
            self.ir.add_slot(ValueType::Struct(Arc::new(Layout::opaque(4 * count.max(1), 4))));
        for index in (0..count as i32).rev() {
            let bound = self.pop_as(Type::I32)?;
            self.ir.effect(Op::StoreSlot(bounds, Access::new(Scalar::I32, 4 * index)), &[bound]);
        }
        let args = [
            self.look_up(class)?,
            self.ir.constant(Type::I32, count.into()),
            self.ir.slot_address(bounds),
        ];
        Ok(Item::non_null(self.call_routine(allocate, &args, Scalar::Ref)))
    }

    /// Calls code of the host's whose parameters have the types of `args`.
    pub(super) fn call_routine(
        &mut self,
        target: CallTarget,
        args: &[Value],
        result: Scalar,
    ) -> Value {
        let params =
            args.iter().map(|&arg| ValueType::Scalar(self.ir.type_of(arg).scalar())).collect();
        let signature =
            Signature { params, has_this: false, result: Some(ValueType::Scalar(result)) };
        let call = self.ir.call_data(Callee::Target(target), Arc::new(signature), args);
        self.ir.call(call)
    }

    /// Makes the call and pushes its result. `newobj` supplies `this` itself.
    fn ordinary_call(&mut self, site: CallSite, info: &CallInfo, this: Option<Item>) -> Step {
        let mut operands = Operands::default();
        self.pop_operands(site, info, this, &mut operands)?;
        let direct = match operands.args.first() {
            Some(&Item::Scalar { value, class: Some(class), .. }) => {
                self.devirtualize(info, value, class, &mut operands)?
            }
            _ => None,
        };
        let info = direct.as_ref().unwrap_or(info);
        let candidate = self.inline_candidate(info);
        if let Some(candidate) = candidate {
            self.check_this(&mut operands)?;
            if self.try_inline(candidate, info, &operands.args) {
                return Ok(());
            }
        }
        let mut args = Arguments::new();
        let callee = self.prepare_call(info, &operands, &mut args)?;
        let call = self.ir.call_data(callee, info.signature.clone(), &args);
        match &info.signature.result {
            None => _ = self.ir.call(call),
            Some(ValueType::Scalar(scalar)) => {
                let result = self.ir.call(call);
                let result = if info.unmanaged { self.ir.narrow(result, *scalar) } else { result };
                self.push(result);
            }
            Some(ty) => {
                let slot = self.temporary(ty.clone());
                self.ir.call(CallData { result: Some(slot), ..call });
                let result = self.take_temporary(slot);
                self.push_item(result);
            }
        }
        if candidate.is_some_and(|candidate| candidate.never_returns) {
            // The rest of the block goes where nothing leads.
            self.end_after_throw();
            self.ir.block = self.extra_block(self.current_region());
        }
        Ok(())
    }

    #[inline(always)]
    fn pop_operands(
        &mut self,
        site: CallSite,
        info: &CallInfo,
        this: Option<Item>,
        operands: &mut Operands,
    ) -> Step {
        let (signature, args) = (&*info.signature, &mut operands.args);
        operands.pointer = matches!(info.dispatch, Dispatch::Operand)
            .then(|| self.pop_native_int())
            .transpose()?;
        let count = signature.params.len()
            - usize::from(info.context.is_some())
            - usize::from(this.is_some());
        let Some(first) = self.state.stack.len().checked_sub(count) else {
            return invalid("the evaluation stack holds too few arguments");
        };
        this.into_iter().for_each(|this| args.push(this));
        self.state.stack[first..].iter().for_each(|&arg| args.push(arg));
        self.state.stack.truncate(first);
        self.own_borrowed_structs();
        if signature.has_this {
            if site.constrained.is_some() {
                args[0] = self.constrain_this(args[0], info.this, site)?;
            }
        } else if site.kind == CallKind::Virtual {
            return invalid("a virtual call names a static method");
        }
        // A constrained call that goes straight to a value type's method has no object to check.
        operands.checks_this = site.kind == CallKind::Virtual
            && site.constrained.is_none_or(|_| info.this != ThisTransform::None);
        Ok(())
    }

    #[inline]
    fn check_this(&mut self, operands: &mut Operands) -> Step {
        if std::mem::take(&mut operands.checks_this) {
            let object = self.place_of(operands.args[0])?;
            self.check_null(object);
            if let Item::Scalar { non_null, .. } = &mut operands.args[0] {
                *non_null = true;
            }
        }
        Ok(())
    }

    /// The direct call that a virtual one is, given its `this` and that object's class.
    fn devirtualize(
        &mut self,
        info: &CallInfo,
        value: Value,
        class: Symbol,
        operands: &mut Operands,
    ) -> Step<Option<CallInfo>> {
        let is_virtual = matches!(
            info.dispatch,
            Dispatch::Vtable { .. } | Dispatch::Resolve(_) | Dispatch::Stub(_)
        );
        if is_virtual
            && self.options.runs(Pass::Devirtualize)
            && let Some(callee) = info.callee
            && let Some(direct) = self.host.devirtualize(self.method, callee, class)
        {
            self.ir.function.count(Transformation::Devirtualize);
            self.check_this(operands)?;
            if direct.this == ThisTransform::Unbox {
                let address = self.ir.offset_address(value, self.model.box_data_offset as i32);
                operands.args[0] = Item::non_null(address);
            }
            return Ok(Some(direct));
        }
        Ok(None)
    }

    /// Finds the code, and the values to pass to it.
    #[inline(always)]
    fn prepare_call(
        &mut self,
        info: &CallInfo,
        operands: &Operands,
        args: &mut Arguments,
    ) -> Step<Callee> {
        let signature = &*info.signature;
        let mut items = operands.args.iter();
        for (index, ty) in signature.params.iter().enumerate() {
            if let Some(context) = info.context.filter(|_| index == signature.has_this.into()) {
                args.push(self.look_up(context)?);
                continue;
            }
            let Some(&item) = items.next() else {
                return invalid("the override has another signature");
            };
            let value = self.operand_of(item, ty)?;
            args.push(match ty {
                ValueType::Scalar(scalar) if info.unmanaged => self.ir.narrow(value, *scalar),
                _ => value,
            });
        }

        let this = operands.args.first().copied();
        let callee = match info.dispatch {
            Dispatch::Static(target) => Callee::Target(target),
            Dispatch::Lookup(code) => Callee::Pointer(self.look_up(code)?),
            Dispatch::Operand => {
                Callee::Pointer(operands.pointer.expect("`calli` pops its pointer"))
            }
            Dispatch::Stub(_) if self.options.target.isa() != Isa::X64 => {
                return unsupported("only x64 has dispatch stubs");
            }
            Dispatch::Stub(cell) => Callee::Stub(self.look_up(cell)?),
            Dispatch::Computed(resolver) => {
                return Ok(Callee::Pointer(self.call_resolver(this, resolver)?));
            }
            Dispatch::Delegate { target, code } => {
                let delegate = self.place_of(receiver(this)?)?;
                let target = Access::new(Scalar::Ref, target as i32)
                    .with(delegate.flags & AccessFlags::MAY_FAULT);
                args[0] = self.ir.load(delegate.base, target);
                let code = Access::new(self.native_scalar(), code as i32).with(target.flags);
                return Ok(Callee::Pointer(self.ir.load(delegate.base, code)));
            }
            Dispatch::Resolve(method) => {
                return Ok(Callee::Pointer(self.load_from_table(this, method)?));
            }
            Dispatch::Vtable { chunk, slot } => {
                let object = self.place_of(receiver(this)?)?;
                let mut table =
                    self.load_invariant(object.base, 0, object.flags & AccessFlags::MAY_FAULT);
                if let Some(offset) = chunk {
                    table = self.load_invariant(table, offset, AccessFlags::empty());
                }
                return Ok(Callee::Pointer(self.load_code_address(table, slot)));
            }
        };
        if operands.checks_this {
            let object = self.place_of(receiver(this)?)?;
            self.check_null(object);
        }
        Ok(callee)
    }

    fn constrain_this(
        &mut self,
        this: Item,
        transform: ThisTransform,
        site: CallSite,
    ) -> Step<Item> {
        let (Some(class), ThisTransform::Dereference | ThisTransform::Box) =
            (site.constrained, transform)
        else {
            return Ok(this);
        };
        let place = self.place_of(this)?;
        let value = self.load(place, &self.class_type(class)?);
        if transform == ThisTransform::Box { self.box_value(value, class) } else { Ok(value) }
    }

    fn load_from_table(&mut self, this: Option<Item>, table: Lookup) -> Step<Value> {
        let (object, table) = (self.place_of(receiver(this)?)?, self.look_up(table)?);
        let class = self.load_invariant(object.base, 0, object.flags & AccessFlags::MAY_FAULT);
        let column =
            Access::new(self.native_scalar(), self.host.object_model().dispatch_column_offset);
        let column = self.ir.load(class, column.with(AccessFlags::INVARIANT));
        let entry = self.ir.binary(Op::Add, table, column);
        Ok(self.load_code_address(entry, 0))
    }

    /// Not invariant: the host patches a slot after its first call, and a loop that kept the
    /// old address would go through the host's stub every time.
    fn load_code_address(&mut self, table: Value, offset: u32) -> Value {
        self.ir.load(table, Access::new(self.native_scalar(), offset as i32))
    }

    fn checked_receiver(&mut self, this: Option<Item>) -> Step<Value> {
        let place = self.place_of(receiver(this)?)?;
        self.check_null(place);
        self.coerce(place.base, Type::Ref)
    }

    fn call_resolver(&mut self, this: Option<Item>, resolver: Resolver) -> Step<Value> {
        let args = [
            self.checked_receiver(this)?,
            self.look_up(resolver.class)?,
            self.look_up(resolver.method)?,
        ];
        Ok(self.call_routine(resolver.function, &args, self.native_scalar()))
    }

    fn resolve_virtual(&mut self, this: Option<Item>, method: Lookup) -> Step<Value> {
        let (object, method) = (self.checked_receiver(this)?, self.look_up(method)?);
        Ok(self.ir.call_helper(Helper::VirtualFunction, &[object, method]))
    }

    pub(super) fn load_function(&mut self, kind: CallKind, token: Token) -> Step {
        let pointer = self.host.function_pointer(self.method, self.call_site(kind, token))?;
        let this = (kind == CallKind::Virtual).then(|| self.pop_item()).transpose()?;
        let code = match pointer {
            FunctionPointer::Resolve(method) => self.resolve_virtual(this, method)?,
            FunctionPointer::Computed(resolver) => self.call_resolver(this, resolver)?,
            FunctionPointer::Lookup(code) => {
                if let Some(this) = this {
                    let place = self.place_of(this)?;
                    self.check_null(place);
                }
                self.look_up(code)?
            }
        };
        let is_plain = kind == CallKind::Call && self.prefixes.constrained.is_none();
        self.loaded_function = is_plain.then_some((code, token));
        self.push(code);
        Ok(())
    }

    /// Whether nothing is left for this method to do once the callee has returned.
    fn may_replace_frame(&self, callee: &CallInfo) -> bool {
        let result_passes_through = match (&self.info.signature.result, &callee.signature.result) {
            (Some(ValueType::Scalar(ours)), Some(ValueType::Scalar(theirs)))
                if !ours.is_small() =>
            {
                ours.ty() == theirs.ty()
            }
            (ours, theirs) => ours == theirs,
        };
        result_passes_through
            && self.scope == Scope::METHOD
            && self.lock.is_none()
            && !callee.unmanaged
    }

    fn tail_call(&mut self, site: CallSite, info: &CallInfo) -> Step {
        let (mut operands, mut args) = (Operands::default(), Arguments::new());
        self.pop_operands(site, info, None, &mut operands)?;
        let callee = self.prepare_call(info, &operands, &mut args)?;
        if can_tail_call(self.options.target, &self.info.signature, &info.signature) {
            let call = self.ir.call_data(callee, info.signature.clone(), &args);
            let call = self.ir.function.calls.push(call);
            self.ir.effect(Op::TailCall(call), &[]);
            return Ok(());
        }

        let helpers = self.host.tail_call_helpers(self.method, site)?;
        let native = ValueType::Scalar(self.native_scalar());
        args.push(match callee {
            Callee::Pointer(code) => code,
            Callee::Target(CallTarget::Direct(code)) => self.symbol_address(code),
            Callee::Target(CallTarget::Cell(cell)) => self.look_up(Lookup::Cell(cell))?,
            Callee::Stub(_) => {
                return unsupported("a `tail.` call through a stub needs more stack");
            }
            Callee::Helper(_) => unreachable!("IL cannot name a helper"),
        });
        let call_target = self.look_up(helpers.call_target)?;
        let params = info.signature.params.iter().cloned().chain([native.clone()]).collect();
        self.call_for_effect(helpers.store_arguments, params, &args);

        let result = info.signature.result.clone().map(|ty| self.temporary(ty));
        let address = match result {
            Some(slot) => self.ir.slot_address(slot),
            None => self.ir.constant(Type::ByRef, 0),
        };
        let params = [native, ValueType::Scalar(Scalar::ByRef)].into_iter().collect();
        self.call_for_effect(helpers.dispatcher, params, &[call_target, address]);
        if let Some(slot) = result {
            let item = self.take_temporary(slot);
            self.push_item(item);
        }
        self.return_from_method()
    }

    fn call_for_effect(
        &mut self,
        target: CallTarget,
        params: SmallVec<[ValueType; 4]>,
        args: &[Value],
    ) {
        let signature = Arc::new(Signature { params, has_this: false, result: None });
        let call = self.ir.call_data(Callee::Target(target), signature, args);
        self.ir.call(call);
    }

    /// Returns whether the intrinsic has replaced the call.
    fn expand_intrinsic(&mut self, intrinsic: Intrinsic, signature: &Signature) -> Step<bool> {
        let operation = match intrinsic {
            Intrinsic::Constant(value) => {
                self.push_constant(Type::I32, value.into());
                return Ok(true);
            }
            Intrinsic::Builtin(builtin) => return self.expand_builtin(builtin, signature),
            Intrinsic::Log2 => return self.expand_log2(signature),
            // MinOpts calls these, which makes each level a check on the other.
            Intrinsic::ArrayAccess(_) | Intrinsic::DimensionLength { .. } if !self.ir.folds => {
                return Ok(false);
            }
            Intrinsic::ArrayAccess(access) => {
                return self.expand_array_access(access, signature).map(|()| true);
            }
            Intrinsic::DimensionLength { rank_offset } => {
                return self.expand_dimension_length(rank_offset).map(|()| true);
            }
            Intrinsic::MemoryBarrier => {
                self.own_borrowed_structs();
                self.ir.effect(Op::Fence, &[]);
                return Ok(true);
            }
            Intrinsic::TypeFromHandle
            | Intrinsic::TypesEqual(_)
            | Intrinsic::TypeIsValueType
            | Intrinsic::ThrowIndexOutOfRange
            | Intrinsic::TypeOfObject => return Ok(false),
            Intrinsic::CompareExchange => AtomicOp::CompareExchange,
            Intrinsic::Exchange => AtomicOp::Exchange,
            Intrinsic::ExchangeAdd => AtomicOp::Add,
        };
        let ty = match signature.result {
            Some(ValueType::Scalar(scalar))
                if scalar == Scalar::I32 || scalar == self.native_scalar() =>
            {
                scalar.ty()
            }
            _ => return Ok(false),
        };
        let op = Op::Atomic(operation);
        let mut operands = Arguments::new();
        for _ in 1..op.arity() {
            operands.push(self.pop_as(ty)?);
        }
        let place = self.pop_place()?;
        operands.push(self.address_of(place));
        operands.reverse();
        self.own_borrowed_structs();
        let old = self.ir.emit(op, ty, &operands);
        self.push(old);
        Ok(true)
    }
}

fn receiver(this: Option<Item>) -> Step<Item> {
    this.map_or_else(|| invalid("a virtual call names a static method"), Ok)
}
