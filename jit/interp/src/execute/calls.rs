//! Enters methods, translating each when it is first called.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tatsu_corelib::{Native, Outcome};
use tatsu_types::MethodId;

use super::{Frame, Machine, Receiver, Role};
use crate::code::{Callee, Code, Destination, FRAME, Shape};
use crate::limits::MAX_REGISTERS;
use crate::memory::GAP;
use crate::translate::{shape_of, translate};
use crate::trap::{Result, Trap};
use crate::world::{ClassId, Initialization, Member};

#[derive(Clone)]
enum Function {
    Managed(Rc<Code>),
    Native(Native),
}

#[derive(Default)]
pub struct Functions {
    by_index: Vec<Option<Function>>,
    shapes: FxHashMap<MethodId, Shape>,
    /// The address and size of heap memory where a tail call parks its struct arguments.
    transit: (u64, u64),
}

impl Functions {
    pub fn translated(&self) -> impl Iterator<Item = &Code> {
        self.by_index.iter().filter_map(|function| match function {
            Some(Function::Managed(code)) => Some(&**code),
            _ => None,
        })
    }
}

impl Machine<'_> {
    pub(super) fn call(&mut self, site: u32) -> Result<()> {
        let frame = self.top();
        let (code, base) = (Rc::clone(&frame.code), frame.base);
        let site = &code.calls[site as usize];
        let registers = &self.registers[base..];
        self.arguments.clear();
        self.arguments.extend(site.arguments.iter().map(|&from| registers[from as usize]));
        let frame_address = registers[FRAME as usize];

        let method = match site.callee {
            Callee::Direct(method) => method,
            Callee::Virtual(method) => {
                let target = self.world.dispatch(self.arguments[0], method)?;
                self.unbox_this(target)?;
                target
            }
            Callee::Indirect { pointer, ref shape, object_first } => {
                let target = self.function_at(registers[pointer as usize], shape)?;
                if object_first && self.world.types.signature(target)?.has_this {
                    self.unbox_this(target)?;
                }
                target
            }
        };
        let receiver = match site.result {
            Destination::Nowhere => Receiver::Nowhere,
            Destination::Register(to) => Receiver::Register(base + to as usize),
            Destination::Temporary(offset) => Receiver::Memory(frame_address + u64::from(offset)),
            Destination::Caller(ref structs) => {
                // Whatever fails in loading the callee is reported against the caller.
                self.function(method)?;
                self.park(structs)?;
                let role = self.pop().role;
                return self.enter(method, role);
            }
        };
        self.enter(method, Role::Call(receiver))
    }

    pub(super) fn initialize(&mut self, class: ClassId) -> Result<()> {
        match self.world.start_initialization(class) {
            Initialization::Pending(constructor) => {
                self.arguments.clear();
                self.enter(constructor, Role::Initializer(class))
            }
            Initialization::Failed(exception) => Err(Trap::Throw(exception)),
            Initialization::Started => Ok(()),
        }
    }

    /// Calls a method with `self.arguments`.
    pub(super) fn enter(&mut self, method: MethodId, role: Role) -> Result<()> {
        let code = match self.function(method)? {
            Function::Managed(code) => code,
            Function::Native(native) => {
                let result = native.call(&mut self.world.library(), &self.arguments)?;
                if let Role::Call(Receiver::Register(to)) = role {
                    self.registers[to] = result;
                }
                return Ok(());
            }
        };
        let base = self.registers.len();
        let end = base + code.stack.end as usize;
        if self.frames.len() >= self.max_depth || end > MAX_REGISTERS {
            return Err(Outcome::StackOverflow.into());
        }
        let stack_mark = self.world.memory.stack_mark();
        let mut address = 0;
        if !code.frame.is_empty() {
            address = self.world.memory.push_frame(&code.frame).ok_or(Outcome::StackOverflow)?;
        }
        self.world.spend_on_bytes((code.frame.len() + (end - base) * size_of::<u64>()) as u64)?;
        self.registers.push(address);
        self.registers.extend_from_slice(&self.arguments);
        self.registers.resize(end, 0);
        self.frames.push(Frame { code, pc: 0, base, registers_mark: base, stack_mark, role });
        Ok(())
    }

    #[inline]
    fn function(&mut self, method: MethodId) -> Result<Function> {
        match self.functions.by_index.get(method.index()) {
            Some(Some(function)) => Ok(function.clone()),
            _ => self.load(method),
        }
    }

    #[cold]
    fn load(&mut self, method: MethodId) -> Result<Function> {
        let function = match Native::find(self.world.types, method)? {
            Some(native) => Function::Native(native),
            None => Function::Managed(Rc::new(translate(&mut self.world, method)?)),
        };
        let functions = &mut self.functions.by_index;
        functions.resize(functions.len().max(method.index() + 1), None);
        Ok(functions[method.index()].insert(function).clone())
    }

    fn function_at(&mut self, pointer: u64, expected: &Shape) -> Result<MethodId> {
        let Some(Member::Method(method)) = self.world.member(pointer) else {
            return Err(Trap::Undefined("a call through something that is not a function pointer"));
        };
        if !self.functions.shapes.contains_key(&method) {
            let types = self.world.types;
            self.functions.shapes.insert(method, shape_of(types, &types.signature(method)?)?);
        }
        if self.functions.shapes[&method] != *expected {
            return Err(Trap::Undefined("an indirect call with the wrong signature"));
        }
        Ok(method)
    }

    /// A struct's method takes the address of the value, not the box around it.
    fn unbox_this(&mut self, method: MethodId) -> Result<()> {
        let types = self.world.types;
        if types.is_value_type(types.method_owner(method)) {
            self.world.type_of(self.arguments[0])?;
            self.arguments[0] += u64::from(types.pointer_size());
        }
        Ok(())
    }

    /// Moves struct arguments out of a frame that is about to end.
    fn park(&mut self, structs: &[(usize, u32)]) -> Result<()> {
        let room = |size: u32| u64::from(size.next_multiple_of(GAP));
        let needed = structs.iter().map(|&(_, size)| room(size)).sum();
        if self.functions.transit.1 < needed {
            self.functions.transit = (self.world.allocate_bytes(needed)?, needed);
        }
        let mut address = self.functions.transit.0;
        for &(position, size) in structs {
            self.world.copy_bytes((address, 0), (self.arguments[position], 0), size.into())?;
            self.arguments[position] = address;
            address += room(size);
        }
        Ok(())
    }
}
