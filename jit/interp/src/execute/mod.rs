//! The machine: a stack of frames in a vector, so that no depth of calls uses the Rust stack.

mod calls;
mod exceptions;
mod services;
mod straight;

use std::rc::Rc;

use tatsu_corelib::Outcome;
use tatsu_types::{MethodId, TypeId};

use self::calls::Functions;
use self::exceptions::PausedSearch;
use crate::code::{Code, NO_OFFSET, Pin, Place, Reg, Transfer};
use crate::memory::StackMark;
use crate::trap::{Result, Trap};
use crate::world::{ClassId, World};

/// Where a result goes. A register is an index into all frames' registers.
#[derive(Clone, Copy)]
enum Receiver {
    Nowhere,
    Register(usize),
    Memory(u64),
}

/// Why a frame exists, which decides what its end means.
enum Role {
    Call(Receiver),
    Initializer(ClassId),
    /// Shares the registers and memory of the frame whose clause it decides.
    Filter(Box<PausedSearch>),
}

struct Frame {
    code: Rc<Code>,
    /// The next operation.
    pc: u32,
    /// The index of its first register.
    base: usize,
    /// What the registers and the stack shrink to when it ends.
    registers_mark: usize,
    stack_mark: StackMark,
    role: Role,
}

impl Frame {
    /// The IL offset of the operation that is in progress.
    fn offset(&self) -> u32 {
        self.pc.checked_sub(1).map_or(NO_OFFSET, |current| self.code.offsets[current as usize])
    }

    fn register(&self, register: Reg) -> usize {
        self.base + register as usize
    }
}

pub struct Machine<'a> {
    pub world: World<'a>,
    functions: Functions,
    frames: Vec<Frame>,
    max_depth: usize,
    registers: Vec<u64>,
    /// The arguments of the call that is being made.
    arguments: Vec<u64>,
}

impl<'a> Machine<'a> {
    pub fn new(world: World<'a>, max_depth: usize) -> Machine<'a> {
        let (functions, frames, arguments) = Default::default();
        Machine { world, functions, frames, max_depth, registers: vec![0], arguments }
    }

    /// Runs a method that returns nothing or a scalar, with no frame below it.
    pub fn run(&mut self, method: MethodId, arguments: &[u64]) -> Result<u64, Outcome> {
        self.arguments = arguments.to_vec();
        let first = self.enter(method, Role::Call(Receiver::Register(0)));
        self.finish(first).map(|()| self.registers[0])
    }

    /// Runs a static constructor, with no frame below it.
    pub fn run_initializer(&mut self, ty: TypeId) -> Result<(), Outcome> {
        let first = self.world.class_id(ty).and_then(|class| self.initialize(class));
        self.finish(first)
    }

    /// Goes on from the result of a step until no frame is left.
    fn finish(&mut self, mut step: Result<()>) -> Result<(), Outcome> {
        loop {
            step = match step {
                Ok(()) if self.frames.is_empty() => return Ok(()),
                Ok(()) => self.advance(),
                Err(Trap::Raise(fault)) => match self.world.library().fault(fault) {
                    Ok(exception) => self.throw(exception),
                    Err(stop) => Err(stop.into()),
                },
                Err(Trap::Throw(exception)) => self.throw(exception),
                Err(Trap::Undefined(reason)) => {
                    return Err(self.end(Outcome::Undefined(reason.into())));
                }
                Err(Trap::InvalidIl(reason)) => return Err(self.end(Outcome::Invalid(reason))),
                Err(Trap::Load(error)) => return Err(self.end(error.into())),
                Err(Trap::End(outcome)) => return Err(self.end(*outcome)),
            }
        }
    }

    /// Every method that was translated, with the record of what ran.
    pub fn translated(&self) -> impl Iterator<Item = &Code> {
        self.functions.translated()
    }

    /// Runs until the bottom frame returns, or something traps.
    fn advance(&mut self) -> Result<()> {
        while let Some(frame) = self.frames.last_mut() {
            let registers = &mut self.registers[frame.base..];
            match straight::run(&mut self.world, &frame.code, registers, &mut frame.pc)? {
                Transfer::Call { site } => self.call(site)?,
                Transfer::Initialize { class } => self.initialize(class)?,
                Transfer::CheckPinned { address } => {
                    let address = registers[address as usize];
                    self.check_pinned(address)?;
                }
                Transfer::Return { value } => {
                    let value = registers[value as usize];
                    if let Role::Call(Receiver::Register(to)) = self.pop().role {
                        self.registers[to] = value;
                    }
                }
                Transfer::ReturnStruct { value, size } => {
                    if let Role::Call(Receiver::Memory(to)) = frame.role {
                        let from = (registers[value.base as usize], value.offset);
                        self.world.copy_bytes((to, 0), from, size.into())?;
                    }
                    self.pop();
                }
                Transfer::Throw { exception } => {
                    let exception = registers[exception as usize];
                    self.world.type_of(exception)?;
                    self.throw(exception)?;
                }
                Transfer::Raise(fault) => return Err(fault.into()),
                Transfer::EndFinally { clause } => self.end_cleanup(clause)?,
                Transfer::EndFilter { verdict } => {
                    let accepts = registers[verdict as usize] == 1;
                    self.end_filter(accepts)?;
                }
                Transfer::Fail { failure } => {
                    return Err(frame.code.failures[failure as usize].clone().into());
                }
            }
        }
        Ok(())
    }

    fn check_pinned(&mut self, address: u64) -> Result<()> {
        let Some(object) = self.world.object_around(address) else { return Ok(()) };
        for frame in self.frames.iter().rev() {
            self.world.spend(1)?;
            let register = |register| self.registers[frame.register(register)];
            for &pin in &frame.code.pins {
                let pinned = match pin {
                    Pin::Register(holder) => register(holder),
                    Pin::Memory(Place { base, offset }) => {
                        self.world.memory.load(register(base), offset, self.world.pointer)?
                    }
                };
                if object.contains(&pinned) {
                    return Ok(());
                }
            }
        }
        Err(Trap::Undefined("an unmanaged pointer into an object that is not pinned"))
    }

    fn top(&self) -> &Frame {
        self.frames.last().expect("a frame is running")
    }

    #[inline]
    fn pop(&mut self) -> Frame {
        let frame = self.frames.pop().expect("a frame is running");
        self.registers.truncate(frame.registers_mark);
        self.world.memory.pop_to(frame.stack_mark);
        frame
    }

    /// Abandons every frame, and says where the run was if it went wrong.
    fn end(&mut self, outcome: Outcome) -> Outcome {
        self.frames.iter().for_each(|frame| frame.code.note_reached(frame.offset()));
        let Some(frame) = self.frames.last() else { return outcome };
        let place = self.world.place(frame.code.method, frame.offset());
        match outcome {
            Outcome::Undefined(reason) => Outcome::Undefined(format!("{place}: {reason}")),
            Outcome::Missing(reason) => Outcome::Missing(format!("{place}: {reason}")),
            other => other,
        }
    }
}
