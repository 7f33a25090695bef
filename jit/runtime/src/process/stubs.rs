//! The addresses at which the guest calls the runtime.

use std::rc::Rc;

use smallvec::SmallVec;
use tatsu_compiler::abi::CallLayout;
use tatsu_compiler::host::{Helper, MethodHandle, Symbol};
use tatsu_corelib::{Library, Native, Outcome};

use super::Process;
use super::helpers::Completion;
use super::roots::Stopped;
use super::stack::Purpose;
use super::tail_calls::TailCallShape;
use crate::failure::{Result, crash};
use crate::machine::{Region, STUB_SIZE};

#[derive(Clone)]
pub enum Stub {
    /// The guest returns here from a transition.
    Return,
    /// Compiles the method, and goes on to it.
    Compile(MethodHandle),
    /// Fills in this slot of the vtable of `this`, and goes on to the method.
    VirtualSlot(u32),
    /// Likewise for the entry of `this` in the table of an interface or generic virtual method.
    TableSlot(Symbol),
    Helper(Helper, Rc<CallLayout>),
    Native(Native, Rc<CallLayout>),
    StoreTailCall(Rc<TailCallShape>),
    DispatchTailCall(Rc<CallLayout>),
}

impl Process<'_> {
    /// Returns the address to call.
    pub(super) fn add_stub(&mut self, stub: Stub) -> Result<u64> {
        let region = self.memory.range(Region::STUBS);
        let address = region.start + self.stubs.len() as u64 * STUB_SIZE;
        if !region.contains(&address) {
            return Err(Outcome::OutOfMemory.into());
        }
        self.engine.install_stub(address);
        self.stubs.push(stub);
        Ok(address | self.convention.code_bit)
    }

    /// Gives the result of the method at the bottom of the stack, once it has returned.
    #[inline]
    pub(super) fn serve_stub(&mut self) -> Result<Option<u64>> {
        let offset = self.registers.pc - self.memory.range(Region::STUBS).start;
        let stub = self.stubs.get((offset / STUB_SIZE) as usize);
        let stub = stub.filter(|_| offset.is_multiple_of(STUB_SIZE)).cloned();
        match stub.ok_or_else(|| crash("a jump between the runtime's stubs".into()))? {
            Stub::Return => return self.return_to_transition(),
            Stub::Compile(method) => self.forward(|process| process.compile(method)),
            Stub::VirtualSlot(slot) => self.forward(|process| process.fill_slot(slot)),
            Stub::TableSlot(method) => self.forward(|process| process.fill_table(method)),
            Stub::Helper(helper, layout) => self
                .serve_call(&layout, |process, arguments| process.call_helper(helper, arguments)),
            Stub::Native(native, layout) => self.serve_call(&layout, |process, arguments| {
                let mut library = Library::new(process.types, process);
                native.call(&mut library, arguments).map(Completion::Return)
            }),
            Stub::StoreTailCall(shape) => {
                self.return_to_caller().and_then(|()| self.store_tail_call(shape))
            }
            Stub::DispatchTailCall(layout) => {
                self.return_to_caller().and_then(|()| self.dispatch_tail_call(&layout))
            }
        }
        .map(|()| None)
    }

    /// Lets the call go on to the code that `find` gives, with its arguments untouched.
    fn forward(&mut self, find: impl FnOnce(&mut Self) -> Result<u64>) -> Result<()> {
        let (_, stack_pointer) = self.convention.caller(&self.registers)?;
        match self.convention.check_stack(stack_pointer).and_then(|()| find(self)) {
            Ok(code) => {
                self.registers.pc = code & !self.convention.code_bit;
                Ok(())
            }
            Err(failure) => self.return_to_caller().and(Err(failure)),
        }
    }

    /// Makes the caller the top frame. The arguments stay where they are.
    #[inline]
    fn return_to_caller(&mut self) -> Result<()> {
        let (pc, stack_pointer) = self.convention.caller(&self.registers)?;
        self.registers.pc = pc;
        self.registers.set(self.convention.file.stack_pointer, stack_pointer);
        self.convention.check_stack(stack_pointer)
    }

    /// Serves a call whose arguments and result are scalars.
    #[inline]
    fn serve_call(
        &mut self,
        layout: &CallLayout,
        body: impl FnOnce(&mut Self, &[u64]) -> Result<Completion>,
    ) -> Result<()> {
        self.return_to_caller()?;
        let mut arguments = SmallVec::<[u64; 8]>::new();
        for argument in layout.arguments() {
            arguments.push(self.convention.read_scalar(&self.registers, argument.segments)?);
        }
        match body(self, &arguments)? {
            Completion::Return(result) => {
                if self.fast_paths.is_none() {
                    self.convention.clobber(&mut self.registers, layout.stack_size())?;
                }
                self.convention.write_scalar(&mut self.registers, layout.result(), result)?;
                // After a tail call there may be no caller whose tables cover the result.
                if self.collection_requested && self.registers.pc != self.return_stub {
                    self.collect(Stopped::Interrupted)?;
                }
                Ok(())
            }
            Completion::Throw(exception) => self.throw(exception),
            Completion::Deferred => Ok(()),
        }
    }

    fn return_to_transition(&mut self) -> Result<Option<u64>> {
        let (purpose, callee) = self.pop_transition()?;
        let result = callee.get(self.convention.file.int_results[0]);
        match purpose {
            Purpose::Main => return Ok(Some(result)),
            Purpose::Initializer(ty) => {
                self.mark_initialized(ty)?;
                self.convention.clobber(&mut self.registers, 0)
            }
            Purpose::Filter(search) => self.filter_returned(search, result as u32 != 0),
            Purpose::Handler(handler) => self.handler_returned(handler, result),
            Purpose::TailCalls(calls) => self.tail_calls_returned(calls, &callee),
        }
        .map(|()| None)
    }
}
