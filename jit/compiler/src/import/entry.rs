//! A method's frame, and what it does before its first instruction and after its last.

use cranelift_entity::EntityRef;

use super::scopes::Scope;
use super::variables::Variable;
use super::{Importer, Step, invalid};
use crate::host::{
    DictionaryEntry, DictionaryPath, GenericContext, Helper, Lookup, Monitor, Symbol,
};
use crate::ir::{
    Access, AccessFlags, ClauseData, Funclet, Function, HandlerKind, Op, ParamHome, Region, Scalar,
    Slot, Value, ValueType,
};

impl Importer<'_> {
    pub(super) fn enter_method(&mut self) -> Step {
        let info = self.info;
        self.ir.function.signature = info.signature.clone();
        self.ir.function.add_block(Region::default(), 0);
        let hidden =
            (info.context == GenericContext::Parameter).then_some(info.signature.has_this.into());
        for (index, ty) in info.signature.params.iter().enumerate() {
            let slot = self.ir.add_slot(ty.clone());
            self.ir.function.params.push(ParamHome::Slot(slot));
            if Some(index) != hidden {
                self.state.variables.push(Variable::in_slot(slot));
            }
        }
        for local in &info.locals {
            let pinned = local.pinned
                && matches!(local.ty, ValueType::Scalar(scalar) if scalar.ty().is_gc());
            let slot = self.ir.add_slot(local.ty.clone());
            let data = &mut self.ir.function.slots[slot];
            (data.zeroed, data.pinned) = (info.init_locals, pinned);
            self.state.variables.push(Variable::in_slot(slot));
        }
        self.context = self.context_slot(hidden).map(|slot| (info.context, slot));
        if let Some(init) = info.class_init {
            self.run_class_constructor(init)?;
        }
        if let Some(monitor) = info.monitor {
            self.lock(monitor)?;
        }
        let block = self.ir.block;
        self.declare_clauses()?;
        if info.monitor.is_some() {
            self.unlock_on_exception();
        }
        (self.ir.block, self.scope) = (block, Scope::METHOD);
        self.move_to(0);
        Ok(())
    }

    fn context_slot(&mut self, hidden_param: Option<usize>) -> Option<Slot> {
        let first = Slot::new(0);
        match self.info.context {
            GenericContext::This if self.state.scan.variables[0].is_read_only() => Some(first),
            GenericContext::This => {
                let this = self.ir.load_slot(first, Scalar::Ref);
                Some(self.keep_reference(this))
            }
            _ => hidden_param.map(Slot::new),
        }
    }

    fn keep_reference(&mut self, object: Value) -> Slot {
        let slot = self.ir.add_slot(ValueType::Scalar(Scalar::Ref));
        self.ir.store_slot(slot, Scalar::Ref, object);
        slot
    }

    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> Value {
        self.ir.floating(Op::SymbolAddress(symbol), self.ir.native_int())
    }

    /// Loads a pointer that the runtime owns.
    pub(super) fn load_invariant(&mut self, base: Value, offset: u32, flags: AccessFlags) -> Value {
        let access = Access::new(self.native_scalar(), offset as i32);
        self.ir.load(base, access.with(AccessFlags::INVARIANT | flags))
    }

    pub(super) fn look_up(&mut self, lookup: Lookup) -> Step<Value> {
        Ok(match lookup {
            Lookup::Address(symbol) => self.symbol_address(symbol),
            Lookup::Cell(symbol) => {
                let cell = self.symbol_address(symbol);
                self.load_invariant(cell, 0, AccessFlags::empty())
            }
            Lookup::Runtime(symbol) => {
                let Some((kind, slot)) = self.context else {
                    return invalid("a generic parameter is used where there is none");
                };
                let context = if kind == GenericContext::This {
                    let this = self.ir.load_slot(slot, Scalar::Ref);
                    self.load_invariant(this, 0, AccessFlags::MAY_FAULT)
                } else {
                    self.ir.load_slot(slot, self.native_scalar())
                };
                if self.model.reads_generic_context {
                    let follows_this =
                        kind == GenericContext::Parameter && self.ir.function.signature.has_this;
                    self.ir.function.context = Some(follows_this.into());
                }
                self.read_dictionary(context, symbol)
            }
        })
    }

    fn read_dictionary(&mut self, context: Value, lookup: Symbol) -> Value {
        match self.host.dictionary_path(lookup) {
            Some(DictionaryPath { offsets, entry: DictionaryEntry::Filled }) => {
                offsets.iter().fold(context, |base, &offset| {
                    self.load_invariant(base, offset, AccessFlags::empty())
                })
            }
            path => {
                self.ir.function.needs_expansion |= path.is_some();
                let signature = self.symbol_address(lookup);
                self.ir.call_helper(Helper::GenericLookup, &[context, signature])
            }
        }
    }

    fn lock(&mut self, monitor: Monitor) -> Step {
        let object = match monitor {
            Monitor::This
                if self.info.signature.params.first() != Some(&ValueType::Scalar(Scalar::Ref)) =>
            {
                return invalid("a method of a value type is synchronized");
            }
            Monitor::This => self.ir.load_slot(Slot::new(0), Scalar::Ref),
            Monitor::Type(class) => {
                let class = self.look_up(class)?;
                self.ir.call_helper(Helper::TypeObject, &[class])
            }
        };
        self.lock = Some(self.keep_reference(object));
        self.ir.call_helper(Helper::MonitorEnter, &[object]);
        Ok(())
    }

    fn unlock(&mut self) {
        if let Some(lock) = self.lock {
            let object = self.ir.load_slot(lock, Scalar::Ref);
            self.ir.call_helper(Helper::MonitorExit, &[object]);
        }
    }

    /// Adds the fault clause that encloses the whole of a synchronized method.
    fn unlock_on_exception(&mut self) {
        let funclet = Funclet::Handler(self.ir.function.clauses.next_key());
        let handler = self.extra_block(Region { funclet, protected_by: None });
        let outer = self.ir.function.blocks[Function::ENTRY].region;
        self.ir.function.clauses.push(ClauseData { kind: HandlerKind::Fault, handler, outer });
        self.ir.block = handler;
        self.unlock();
        self.ir.effect(Op::EndFinally, &[]);
    }

    pub(super) fn unlock_before_return(&mut self) {
        if self.lock.is_some() {
            self.own_borrowed_structs();
            let outside = self.extra_block(Region::default());
            self.ir.jump(outside, &[]);
            self.ir.block = outside;
            self.unlock();
        }
    }
}
