//! Compiles each method at its first call, and gives each symbol an address.
//!
//! A method's cell and the vtable slots that lead to it start out at stubs, and are patched once
//! there is code. Its entry, which programs can hold and compare, is a thunk through the cell.

use std::collections::hash_map::Entry;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tatsu_compiler::abi::CallLayout;
use tatsu_compiler::host::{Helper, HostError, MethodHandle, Symbol};
use tatsu_compiler::output::CompiledMethod;
use tatsu_compiler::{CompileError, Compiler, Options};
use tatsu_corelib::{DataBlock, Fault, Native, Outcome, Refusal, Stop};
use tatsu_types::{FieldId, LoadError, MethodId, ModuleId, TypeId};

use super::Process;
use super::code::Code;
use super::placement;
use super::stubs::Stub;
use super::tail_calls::dispatcher_layout;
use crate::failure::{Result, crash};
use crate::heap::Header;
use crate::host::{Context, Referent, VARARGS_REFUSED};
use crate::{CompileFailure, CompileFailureCause, MethodSize, thunks};

#[derive(Default)]
pub struct Links {
    /// By symbol. Zero until it is linked.
    addresses: Vec<u64>,
    /// The symbols whose addresses code passes back to the runtime.
    handles: FxHashMap<u64, Symbol>,
    /// Of each method that has code or is native.
    code: FxHashMap<MethodHandle, u64>,
    /// The method that each function pointer leads to.
    pub entries: FxHashMap<u64, MethodHandle>,
    /// The stub for each vtable slot, which serves every type.
    slot_stubs: Vec<u64>,
    /// The copies of initial data, by [`DataBlock::key`].
    data_blocks: FxHashMap<(ModuleId, u32), u64>,
    /// By context and lookup.
    lookups: FxHashMap<(u64, u64), u64>,
    /// By type pointer and method handle.
    implementations: FxHashMap<(u64, u64), MethodHandle>,
}

impl Links {
    fn add_handle(&mut self, handle: u64, symbol: Symbol) -> u64 {
        self.handles.insert(handle, symbol);
        handle
    }
}

impl<'a> Process<'a> {
    /// The address of the code for an exact method, compiled if need be.
    pub(super) fn compile_exact(&mut self, method: MethodId) -> Result<u64> {
        self.compile(self.host.entry(method)?)
    }

    pub(super) fn compile(&mut self, method: MethodHandle) -> Result<u64> {
        if let Some(&code) = self.links.code.get(&method) {
            return Ok(code);
        }
        let own = self.host.method_of(method);
        let code = if let Some(id) = own
            && let Some(native) = Native::find(self.types, id)?
        {
            if let Some(code) = self.direct_call(native.c_function())? {
                return self.set_code(method, code).and(Ok(code));
            }
            let layout = CallLayout::new(self.convention.target, &*self.host.signature(method)?);
            let stub = self.add_stub(Stub::Native(native, Rc::new(layout)))?;
            let types = self.types;
            let (_, class) = types.simple_type_name(types.method_owner(id));
            self.with_fast_path(|| format!("{class}{}", types.simple_method_name(id)), stub)?
        } else if let Some(helper) = own.and_then(|id| self.helper_behind(id)) {
            self.link(Referent::Helper(helper))?
        } else {
            let mut options = self.settings.options;
            options.fully_interruptible |=
                self.stress.as_mut().is_some_and(|stress| stress.interrupts_next_method());
            let compiled = self.run_compiler(method, &options)?;
            self.place(method, compiled)?
        };
        self.set_code(method, code).and(Ok(code))
    }

    pub(super) fn set_code(&mut self, method: MethodHandle, code: u64) -> Result<()> {
        self.links.code.insert(method, code);
        let cell = self.link(Referent::MethodCell(method))?;
        Ok(self.memory.write_pointer(cell, code)?)
    }

    pub(super) fn run_compiler(
        &mut self,
        method: MethodHandle,
        options: &Options,
    ) -> Result<CompiledMethod> {
        use CompileFailureCause::{Error, Panic};
        let compile = AssertUnwindSafe(|| self.compiler.compile(self.host, method, options));
        let cause = match panic::catch_unwind(compile) {
            Ok(Ok(compiled)) => return Ok(compiled),
            Ok(Err(error)) => Error(error),
            Err(payload) => {
                *self.compiler = Compiler::new();
                let text = payload.downcast_ref::<String>().map(String::as_str);
                let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
                Panic(text.unwrap_or_default().to_owned())
            }
        };
        let failure = CompileFailure { method: self.host.method_name(method), cause };
        let reason = failure.to_string();
        let stop = match &failure.cause {
            // .NET refuses varargs with an exception, which a program may catch.
            Error(CompileError::Host { cause: HostError::Failed(message), .. })
                if message == VARARGS_REFUSED =>
            {
                let can_throw = !self.transitions.is_empty();
                if can_throw { Fault::Varargs.into() } else { Outcome::Invalid(reason).into() }
            }
            Error(
                CompileError::InvalidIl { .. }
                | CompileError::Host { cause: HostError::InvalidIl(_), .. },
            ) => {
                self.refusal = Refusal::InvalidIl;
                Outcome::Invalid(reason).into()
            }
            Error(CompileError::Host { .. }) => match self.host.describe_method(method) {
                Err(error) if error.is_missing() => return Err(error.into()),
                _ => Outcome::Invalid(reason).into(),
            },
            _ => Outcome::CompileFailed(reason).into(),
        };
        self.compile_failure = Some(failure);
        Err(stop)
    }

    /// Links `compiled` into the guest, and returns the address to call.
    pub(super) fn place(
        &mut self,
        method: MethodHandle,
        mut compiled: CompiledMethod,
    ) -> Result<u64> {
        let size = compiled.code.len() as u64;
        let former_place = self.take_former_place(method, size);
        let address = match former_place {
            Some(address) => address,
            None => {
                let padding = placement::padding(&compiled, self.text.next());
                self.text.reserve(padding + size)? + padding
            }
        };
        for relocation in &compiled.relocations {
            let symbol = self.address_of(relocation.symbol)?;
            relocation.apply(&mut compiled.code, address, symbol).map_err(|error| {
                crash(format!("cannot link {}: {error}", self.host.method_name(method)))
            })?;
        }
        match former_place {
            Some(_) => self.overwrite_code(address, &compiled.code)?,
            None => self.memory.write(address, &compiled.code)?,
        }
        if let Some(stress) = &mut self.stress {
            for stop in stress.plant_breakpoints(address, &compiled.gc.stops) {
                self.memory.write(stop, thunks::breakpoint(compiled.target.isa()))?;
            }
        }
        self.code.add(Code { method, address, compiled });
        Ok(address | self.convention.code_bit)
    }

    pub(super) fn size_of(&self, code: &Code, program: ModuleId) -> MethodSize {
        let token = self.host.method_of(code.method).and_then(|id| self.types.method_token(id));
        MethodSize {
            method: code.method,
            in_program: token.is_some_and(|(module, _)| module == program),
            il_bytes: self.host.describe_method(code.method).map_or(0, |info| info.il.len() as u32),
            code_bytes: code.compiled.code.len() as u32,
        }
    }

    pub(super) fn link(&mut self, referent: Referent) -> Result<u64> {
        self.address_of(self.host.symbol(referent))
    }

    pub(super) fn address_of(&mut self, symbol: Symbol) -> Result<u64> {
        let index = symbol.0 as usize;
        if index >= self.links.addresses.len() {
            self.links.addresses.resize(index + 1, 0);
        }
        if self.links.addresses[index] == 0 {
            self.links.addresses[index] = self.create(symbol)?;
        }
        Ok(self.links.addresses[index])
    }

    fn create(&mut self, symbol: Symbol) -> Result<u64> {
        let target = self.convention.target;
        match *self.host.referent(symbol) {
            Referent::Helper(helper) => self.link_helper(helper),
            Referent::MethodCell(method) => {
                let stub = self.add_stub(Stub::Compile(method))?;
                self.data.allocate_cell(stub)
            }
            Referent::MethodEntry(method) => {
                let cell = self.link(Referent::MethodCell(method))?;
                let thunk = self.text.allocate(thunks::THUNK_SIZE)?;
                self.memory.write(thunk, &thunks::jump_through_cell(target.isa(), thunk, cell))?;
                self.links.entries.insert(thunk | self.convention.code_bit, method);
                Ok(thunk | self.convention.code_bit)
            }
            Referent::Type(ty) => self.type_pointer(ty),
            Referent::StaticBase(ty) => self.static_fields(ty),
            Referent::InitFlag(ty) => self.done_flag(ty),
            Referent::FieldData(field) => {
                let DataBlock { key, bytes, offset } = DataBlock::of(self.types, field)?;
                let block = match self.links.data_blocks.entry(key) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => *entry.insert(self.data.allocate_copy(bytes)?),
                };
                Ok(block + u64::from(offset))
            }
            Referent::StringCell { module, token } => {
                let text =
                    self.types.metadata(module).user_string(token).map_err(LoadError::from)?;
                let string = self.literal(text.as_bytes())?;
                self.data.allocate_cell(string)
            }
            Referent::Method(method) => {
                let handle = if self.types.is_virtual(method) {
                    let stub = self.add_stub(Stub::TableSlot(symbol))?;
                    self.tables.add(&mut self.data, stub)?
                } else {
                    self.data.allocate(Header::SIZE + 1)? + Header::SIZE
                };
                self.tables.add_column(handle)?;
                Ok(self.links.add_handle(handle, symbol))
            }
            Referent::Lookup(_) => {
                let table = self.tables.add(&mut self.data, 0)?;
                Ok(self.links.add_handle(table, symbol))
            }
            Referent::Field(_) | Referent::Unresolved(_) => {
                let handle = self.data.reserve(0)?;
                Ok(self.links.add_handle(handle, symbol))
            }
            Referent::TailCallArguments(ref signature) => {
                let shape = self.tail_call_shape(signature)?;
                self.add_stub(Stub::StoreTailCall(Rc::new(shape)))
            }
            Referent::TailCallDispatcher => {
                self.add_stub(Stub::DispatchTailCall(Rc::new(dispatcher_layout(target))))
            }
        }
    }

    fn link_helper(&mut self, helper: Helper) -> Result<u64> {
        let target = self.convention.target;
        let (namespace, class, name) = match helper {
            Helper::TypeObject => ("System", "RuntimeType", "From"),
            Helper::MonitorEnter => ("System.Threading", "Monitor", "Enter"),
            Helper::MonitorExit => ("System.Threading", "Monitor", "Exit"),
            Helper::WriteBarrier if self.stress.is_none() => {
                let code = self.text.allocate_copy(thunks::store_pointer(target))?;
                return Ok(code | self.convention.code_bit);
            }
            _ => {
                let layout = CallLayout::new(target, &helper.signature(target.pointer_size()));
                let stub = self.add_stub(Stub::Helper(helper, Rc::new(layout)))?;
                return self.with_fast_path(|| format!("{helper:?}"), stub);
            }
        };
        let class = self.types.find_type(ModuleId::core(), namespace, class)?;
        // The overload with one parameter comes first.
        let method = self.host.entry(self.types.method_named(class, name)?)?;
        self.link(Referent::MethodEntry(method))
    }

    /// Points every slot of a new class's vtable at the stub that fills it in.
    pub(super) fn fill_vtable(&mut self, ty: TypeId, class: u64) -> Result<()> {
        for slot in 0..self.types.vtable(ty)?.len() {
            if slot == self.links.slot_stubs.len() {
                let stub = self.add_stub(Stub::VirtualSlot(slot as u32))?;
                self.links.slot_stubs.push(stub);
            }
            let address = class + slot as u64 * self.memory.pointer_size();
            self.memory.write_pointer(address, self.links.slot_stubs[slot])?;
        }
        Ok(())
    }

    /// Compiles the method in `slot` for the object that a virtual call is made on.
    pub(super) fn fill_slot(&mut self, slot: u32) -> Result<u64> {
        let this = self.registers.get(self.convention.file.int_arguments[0]);
        let class = self.memory.read_pointer(this)?;
        let method = self.types.vtable(self.type_at(class)?)?.get(slot as usize);
        let method =
            method.ok_or_else(|| crash("a virtual call passes the wrong object".into()))?;
        let code = self.compile(self.host.virtual_entry(method.implementation)?)?;
        self.memory.write_pointer(class + u64::from(slot) * self.memory.pointer_size(), code)?;
        Ok(code)
    }

    /// Compiles what `method` means for the object that it is called on.
    pub(super) fn fill_table(&mut self, method: Symbol) -> Result<u64> {
        let this = self.registers.get(self.convention.file.int_arguments[0]);
        let (class, table) = (self.memory.read_pointer(this)?, self.address_of(method)?);
        let implementation = self.implementation(class, table)?;
        let code = self.compile(implementation)?;
        self.tables.set(table, class, code).and(Ok(code))
    }

    /// The entry of the method that implements `method`, a handle, for `object`.
    pub(super) fn virtual_function(&mut self, object: u64, method: u64) -> Result<u64> {
        let implementation = self.implementation(self.memory.read_pointer(object)?, method)?;
        self.link(Referent::MethodEntry(implementation))
    }

    fn implementation(&mut self, class: u64, method: u64) -> Result<MethodHandle> {
        if let Some(&implementation) = self.links.implementations.get(&(class, method)) {
            return Ok(implementation);
        }
        let Some(&Referent::Method(declared)) = self.referent_at(method) else {
            return Err(bad_handle(method, "a method"));
        };
        let found = self.types.resolve_virtual(self.type_at(class)?, declared).map_err(thrown)?;
        let implementation = self.host.virtual_entry(found)?;
        self.links.implementations.insert((class, method), implementation);
        Ok(implementation)
    }

    #[inline]
    pub(super) fn generic_lookup(&mut self, context: u64, lookup: u64) -> Result<u64> {
        if let Some(&answer) = self.links.lookups.get(&(context, lookup)) {
            return Ok(answer);
        }
        let Some(&Referent::Lookup(question)) = self.referent_at(lookup) else {
            return Err(bad_handle(lookup, "a generic lookup"));
        };
        let exact = match self.referent_at(context) {
            Some(&Referent::Method(method)) => Context::Method(method),
            _ => Context::Type(self.type_at(context)?),
        };
        let answer = self.address_of(self.host.resolve_lookup(question, exact).map_err(thrown)?)?;
        self.links.lookups.insert((context, lookup), answer);
        self.tables.set(lookup, context, answer)?;
        Ok(answer)
    }

    pub(super) fn field_at(&self, handle: u64) -> Result<FieldId> {
        match self.referent_at(handle) {
            Some(&Referent::Field(field)) => Ok(field),
            _ if handle == 0 => Err(Fault::NullReference.into()),
            _ => Err(bad_handle(handle, "a field")),
        }
    }

    /// What happens when code reaches an instruction that could not be resolved.
    pub(super) fn unresolved(&self, handle: u64) -> Stop {
        match self.referent_at(handle) {
            Some(Referent::Unresolved(error)) => thrown(error.clone()),
            _ => bad_handle(handle, "an unresolved instruction"),
        }
    }

    fn referent_at(&self, handle: u64) -> Option<&'a Referent> {
        self.links.handles.get(&handle).map(|&symbol| self.host.referent(symbol))
    }
}

/// A call that finds no method throws. Any other load error ends the run.
fn thrown(error: LoadError) -> Stop {
    Fault::of_load_error(&error).map_or_else(|| error.into(), Stop::from)
}

fn bad_handle(handle: u64, of: &str) -> Stop {
    crash(format!("{handle:#x} is used as the handle of {of}, and is none"))
}
