//! Explicit tail calls whose arguments do not fit where the caller's own came.
//!
//! The caller hands its arguments to the runtime, which keeps them in a buffer, and calls the
//! dispatcher, which calls the callee from a transition. When that callee makes such a call in
//! turn, its frame is dropped and the same transition calls the next, so the stack stays level.

use std::rc::Rc;

use tatsu_compiler::abi::CallLayout;
use tatsu_compiler::ir::{Field, Scalar, Signature, Type, ValueType};
use tatsu_compiler::target::Target;

use super::Process;
use super::stack::{Purpose, Running};
use crate::failure::{Result, crash};
use crate::machine::Registers;

/// Enough for any argument.
const ARGUMENT_ALIGNMENT: u32 = 16;

/// How the calls of one signature are stored and made.
pub struct TailCallShape {
    params: Vec<ValueType>,
    /// Of the stub that takes the arguments and then the callee's address.
    store: CallLayout,
    call: CallLayout,
    /// Of each argument in the buffer, and then the buffer's size.
    offsets: Vec<u32>,
    buffer: u64,
}

impl TailCallShape {
    fn arguments(&self) -> impl Iterator<Item = (usize, &ValueType, u64)> {
        self.params.iter().enumerate().map(|(index, ty)| (index, ty, self.offsets[index].into()))
    }

    /// Arguments that go by reference are copied to the stack, past the others.
    fn copies_offset(&self) -> u64 {
        self.call.stack_size().next_multiple_of(ARGUMENT_ALIGNMENT).into()
    }

    fn stack_size(&self) -> u64 {
        let has_copies = self.call.arguments().any(|argument| argument.by_reference);
        self.copies_offset() + if has_copies { self.offsets[self.params.len()].into() } else { 0 }
    }
}

/// The dispatcher's state between the two calls that a caller makes.
#[derive(Default)]
pub struct TailCalls {
    /// The stored arguments' shape, and the code to call.
    pending: Option<(Rc<TailCallShape>, u64)>,
}

impl TailCalls {
    pub fn pending_references(&self) -> impl Iterator<Item = (u64, Field)> {
        self.pending.iter().flat_map(|(shape, _)| {
            shape.arguments().flat_map(|(_, ty, offset)| fields(ty, shape.buffer + offset))
        })
    }
}

/// A dispatcher that is waiting for its latest callee.
pub struct TailCallLoop {
    shape: Rc<TailCallShape>,
    /// The first caller's slot for the result.
    result: u64,
}

impl TailCallLoop {
    /// The references in arguments that the callee has only the address of.
    pub fn copied_references(&self, stack_pointer: u64) -> impl Iterator<Item = (u64, Field)> {
        let copies = stack_pointer + self.shape.copies_offset();
        let arguments = self.shape.arguments();
        arguments
            .filter(|&(index, ..)| self.shape.call.argument(index).by_reference)
            .flat_map(move |(_, ty, offset)| fields(ty, copies + offset))
    }
}

fn fields(ty: &ValueType, address: u64) -> impl Iterator<Item = (u64, Field)> {
    ty.gc_fields().iter().map(move |&field| (address, field))
}

/// Of the dispatcher, which takes the call's symbol and the address for its result.
pub fn dispatcher_layout(target: Target) -> CallLayout {
    let params = [native_int(target), ValueType::Scalar(Scalar::ByRef)].into_iter().collect();
    CallLayout::new(target, &Signature { params, ..Signature::default() })
}

fn native_int(target: Target) -> ValueType {
    ValueType::Scalar(Type::native_int(target.pointer_size()).scalar())
}

impl Process<'_> {
    pub(super) fn tail_call_shape(&mut self, signature: &Signature) -> Result<TailCallShape> {
        let target = self.convention.target;
        let params = signature.params.iter().cloned().chain([native_int(target)]).collect();
        let store = CallLayout::new(target, &Signature { params, ..Signature::default() });
        let (mut offsets, mut size) = (vec![0], 0);
        for ty in &signature.params {
            size += ty.size(target.pointer_size()).next_multiple_of(ARGUMENT_ALIGNMENT);
            offsets.push(size);
        }
        let (call, buffer) = (CallLayout::new(target, signature), self.data.allocate(size.into())?);
        Ok(TailCallShape { params: signature.params.to_vec(), store, call, offsets, buffer })
    }

    pub(super) fn store_tail_call(&mut self, shape: Rc<TailCallShape>) -> Result<()> {
        let read = |index| {
            self.convention.read_scalar(&self.registers, shape.store.argument(index).segments)
        };
        for (index, ty, offset) in shape.arguments() {
            let (argument, to) = (shape.store.argument(index), shape.buffer + offset);
            if argument.by_reference {
                self.memory.copy(to, read(index)?, ty.size(0).into())?;
            } else {
                self.convention.store(&self.registers, argument.segments, to)?;
            }
        }
        let callee = read(shape.params.len())?;

        if let Some(result) = self.drop_dispatched_frame()? {
            return self.make_tail_call(shape, callee, result);
        }
        self.convention.clobber(&mut self.registers, shape.store.stack_size())?;
        self.tail_calls.pending = Some((shape, callee));
        Ok(())
    }

    /// If a dispatcher called the top frame, drops both and returns where the result belongs.
    fn drop_dispatched_frame(&mut self) -> Result<Option<u64>> {
        let frame = self.top_frame();
        let Running::Method(code, offset) = self.running(&frame)? else { return Ok(None) };
        let (caller, _) = self.unwind(&frame, code, offset)?;
        let Running::Runtime(transition) = self.running(&caller)? else { return Ok(None) };
        let Purpose::TailCalls(TailCallLoop { result, .. }) = transition.purpose else {
            return Ok(None);
        };
        self.registers = self.transitions.pop().expect("it is running").caller;
        Ok(Some(result))
    }

    pub(super) fn dispatch_tail_call(&mut self, layout: &CallLayout) -> Result<()> {
        let result = self.convention.read_scalar(&self.registers, layout.argument(1).segments)?;
        let (shape, callee) = (self.tail_calls.pending.take())
            .ok_or_else(|| crash("a tail call is dispatched with no arguments stored".into()))?;
        self.make_tail_call(shape, callee, result)
    }

    fn make_tail_call(&mut self, shape: Rc<TailCallShape>, callee: u64, result: u64) -> Result<()> {
        let purpose = Purpose::TailCalls(TailCallLoop { shape: Rc::clone(&shape), result });
        self.push_transition(purpose, shape.stack_size(), None)?;
        let copies = self.registers.get(self.convention.file.stack_pointer) + shape.copies_offset();
        for (index, ty, offset) in shape.arguments() {
            let (argument, from) = (shape.call.argument(index), shape.buffer + offset);
            if argument.by_reference {
                self.memory.copy(copies + offset, from, ty.size(0).into())?;
                let registers = &mut self.registers;
                self.convention.write_scalar(registers, argument.segments, copies + offset)?;
            } else {
                self.convention.load(&mut self.registers, argument.segments, from)?;
            }
        }
        if let Some(buffer) = shape.call.return_buffer() {
            self.registers.set(buffer.address, result);
        }
        self.enter(callee)
    }

    pub(super) fn tail_calls_returned(
        &mut self,
        calls: TailCallLoop,
        callee: &Registers,
    ) -> Result<()> {
        if calls.result != 0 {
            self.convention.store(callee, calls.shape.call.result(), calls.result)?;
        }
        self.convention.clobber(&mut self.registers, 0)
    }
}
