//! Gives each argument and local a register or a part of the frame's memory.

use tatsu_cil::ClauseKind;
use tatsu_corelib::Outcome;
use tatsu_types::{Body, MethodId, TypeSystem};

use super::calls::parameter_slots;
use super::graph::Graph;
use super::stack::{Kind, Slot};
use super::{Translator, invalid};
use crate::code::{Clause, FIRST_ARGUMENT, FRAME, Op, Pin, Place, Reg};
use crate::memory::{GAP, MAX_STACK_BYTES, fresh};
use crate::trap::Result;

#[derive(Clone, Copy)]
pub struct Variable {
    pub slot: Slot,
    /// Where an argument arrives. The variable stays there unless it has `memory`.
    register: Reg,
    memory: Option<Place>,
}

pub struct Variables {
    all: Vec<Variable>,
    argument_count: usize,
    /// Whether `localloc` zeroes.
    pub are_zeroed: bool,
    /// A filter can assign a variable during a call that later returns.
    may_change_in_calls: bool,
}

impl Variables {
    /// Appends the first state of the variables' memory to `frame`.
    pub fn lay_out(
        types: &TypeSystem,
        method: MethodId,
        body: &Body,
        graph: &Graph,
        frame: &mut Vec<u8>,
    ) -> Result<Variables> {
        let mut all = Vec::with_capacity(body.locals.len() + 8);
        let mut add = |slot: Slot, in_memory: bool, state: u8, frame: &mut Vec<u8>| -> Result<_> {
            let in_memory = in_memory || matches!(slot.kind, Kind::Struct { .. });
            let memory = in_memory.then_some(Place { base: FRAME, offset: frame.len() as u32 });
            if in_memory {
                let end = frame.len() + slot.size(types.pointer_size()) as usize;
                if end > MAX_STACK_BYTES {
                    return Err(Outcome::StackOverflow.into());
                }
                frame.resize(end, state);
                frame.resize(end.next_multiple_of(GAP as usize) + GAP as usize, fresh::GAP);
            }
            all.push(Variable { slot, register: FIRST_ARGUMENT + all.len() as Reg, memory });
            Ok(memory)
        };
        let is_in = |indices: &[u16], index: usize| indices.binary_search(&(index as u16)).is_ok();

        let arguments = parameter_slots(types, method)?;
        for (index, &slot) in arguments.iter().enumerate() {
            add(slot, is_in(&graph.addressed_arguments, index), fresh::ZEROED, frame)?;
        }
        for (index, local) in body.locals.iter().enumerate() {
            let (slot, is_addressed) =
                (Slot::of(types, local.ty)?, is_in(&graph.addressed_locals, index));
            // A reference always starts as null, or the collector could not read it.
            if body.init_locals || matches!(slot.kind, Kind::Object | Kind::ByRef) {
                add(slot, is_addressed, fresh::ZEROED, frame)?;
            } else if let Some(place) = add(slot, true, fresh::UNINITIALISED, frame)? {
                for reference in &types.layout(local.ty)?.gc_slots {
                    let bytes = &mut frame[(place.offset + reference.offset) as usize..];
                    bytes[..types.pointer_size() as usize].fill(fresh::ZEROED);
                }
            }
        }
        Ok(Variables {
            all,
            argument_count: arguments.len(),
            are_zeroed: body.init_locals,
            may_change_in_calls: body
                .clauses
                .iter()
                .any(|each| matches!(each.kind, ClauseKind::Filter(_))),
        })
    }

    pub fn pins(&self, body: &Body) -> Vec<Pin> {
        let locals = self.all[self.argument_count..].iter().zip(&body.locals);
        let pinned = locals.filter(|(variable, local)| {
            local.pinned && matches!(variable.slot.kind, Kind::Object | Kind::ByRef)
        });
        pinned
            .map(|(variable, _)| {
                variable.memory.map_or(Pin::Register(variable.register), Pin::Memory)
            })
            .collect()
    }

    pub fn arguments(&self) -> &[Variable] {
        &self.all[..self.argument_count]
    }

    pub fn argument(&self, index: u16) -> Result<Variable> {
        let found = self.arguments().get(usize::from(index));
        found.copied().ok_or_else(|| invalid(format!("there is no argument {index}")))
    }

    pub fn local(&self, index: u16) -> Result<Variable> {
        let found = self.all.get(self.argument_count + usize::from(index));
        found.copied().ok_or_else(|| invalid(format!("there is no local {index}")))
    }

    /// The register after the variables, which is kept for a synchronized method's lock.
    pub fn end(&self) -> Reg {
        FIRST_ARGUMENT + self.all.len() as Reg
    }

    /// The first register of an exception clause's state.
    pub fn clause_state(&self, clause: usize) -> Reg {
        self.end() + 1 + clause as Reg * Clause::REGISTERS
    }
}

impl Translator<'_, '_> {
    /// Moves each argument from where the caller put it to where it lives.
    pub(super) fn receive_arguments(&mut self) {
        for index in 0..self.variables.argument_count {
            let Variable { slot, register, memory } = self.variables.all[index];
            match (memory, slot.kind) {
                (None, _) => self.narrow(register, register, slot),
                (Some(to), Kind::Struct { size }) => {
                    self.emit(Op::Copy { to, from: Place::at(register), size });
                }
                (Some(to), _) => {
                    self.emit(Op::Store {
                        to,
                        from: register,
                        width: slot.width(self.pointer_size()),
                    });
                }
            }
        }
    }

    pub(super) fn load_variable(&mut self, variable: Variable) -> Result<()> {
        match variable.memory {
            Some(place) => self.push_read(variable.slot, place),
            None if self.variables.may_change_in_calls => {
                self.push_copy(variable.slot.kind, variable.register);
            }
            None => {
                self.push(variable.slot.kind);
                self.stack.last_mut().expect("a value was pushed").at = variable.register;
            }
        }
        Ok(())
    }

    pub(super) fn store_variable(&mut self, variable: Variable) -> Result<()> {
        let value = self.pop()?;
        if let Some(place) = variable.memory {
            return self.store(variable.slot, place, value);
        }
        self.bring_home(|register| register == variable.register);
        let from = self.coerce(value, variable.slot.kind)?;
        self.narrow(variable.register, from, variable.slot);
        Ok(())
    }

    pub(super) fn variable_address(&mut self, variable: Variable) {
        self.push_address(variable.memory.expect("the scan saw that its address is taken"));
    }
}
