//! Arguments and locals.

use super::{Importer, Item, Step, invalid};
use crate::host::Symbol;
use crate::ir::{Slot, ValueType};

#[derive(Clone, Copy)]
pub enum Variable {
    /// With the exact class of all the objects that it is ever given, if that is known.
    Slot { slot: Slot, class: Option<Symbol> },
    /// An argument that an inlined method never changes.
    Item(Item),
}

impl Variable {
    pub fn in_slot(slot: Slot) -> Variable {
        Variable::Slot { slot, class: None }
    }
}

/// Arguments come first and then locals, in one numbering.
impl Importer<'_> {
    #[inline]
    pub(super) fn argument(&self, index: u16) -> Step<usize> {
        if usize::from(index) >= self.info.argument_count() {
            return missing("argument", index);
        }
        Ok(index.into())
    }

    #[inline]
    pub(super) fn local(&self, index: u16) -> Step<usize> {
        if usize::from(index) >= self.info.locals.len() {
            return missing("local", index);
        }
        Ok(self.info.argument_count() + usize::from(index))
    }

    /// The slot of a variable that the method writes or takes the address of.
    fn variable_slot(&self, variable: usize) -> Slot {
        match self.state.variables[variable] {
            Variable::Slot { slot, .. } => slot,
            Variable::Item(_) => unreachable!("only a variable that is just read has no slot"),
        }
    }

    pub(super) fn load_variable(&mut self, variable: usize) {
        let item = match self.state.variables[variable] {
            Variable::Item(item) => item,
            Variable::Slot { slot, class } => match self.ir.function.slots[slot].ty {
                ValueType::Scalar(scalar) => {
                    Item::Scalar { value: self.ir.load_slot(slot, scalar), non_null: false, class }
                }
                ValueType::Struct(_) => {
                    let (place, ty) =
                        (self.slot_place(slot), self.ir.function.slots[slot].ty.clone());
                    self.load(place, &ty)
                }
            },
        };
        self.push_item(item);
    }

    pub(super) fn load_variable_address(&mut self, variable: usize) {
        let address = self.ir.slot_address(self.variable_slot(variable));
        self.push_item(Item::non_null(address));
    }

    pub(super) fn store_variable(&mut self, variable: usize) -> Step {
        let (slot, item) = (self.variable_slot(variable), self.pop_item()?);
        if let Item::Scalar { class: class @ Some(_), .. } = item
            && variable >= self.info.argument_count()
            && self.state.scan.variables[variable].is_assigned_once()
        {
            self.state.variables[variable] = Variable::Slot { slot, class };
        }
        match self.ir.function.slots[slot].ty {
            ValueType::Scalar(scalar) => {
                let value = self.coerce(self.scalar_of(item)?, scalar.ty())?;
                self.own_borrowed_structs();
                self.ir.store_slot(slot, scalar, value);
                Ok(())
            }
            ValueType::Struct(_) => {
                let (place, ty) = (self.slot_place(slot), self.ir.function.slots[slot].ty.clone());
                self.store(place, &ty, item)
            }
        }
    }
}

#[cold]
fn missing(kind: &str, index: u16) -> Step<usize> {
    invalid(format!("the method has no {kind} {index}"))
}
