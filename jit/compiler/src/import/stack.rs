//! The evaluation stack.
//!
//! A struct on the stack is an address. Loading one copies nothing: the struct is borrowed from
//! where it lies, and moves to a temporary only if something might change it before it is used.

use std::sync::Arc;

use super::{Importer, Step, invalid};
use crate::host::Symbol;
use crate::ir::{Funclet, Layout, LayoutId, Op, Scalar, Sign, Slot, Type, Value, ValueType};

#[derive(Clone, Copy)]
pub enum Item {
    /// `class` is the type pointer of the object, if it is not null and is known exactly.
    Scalar {
        value: Value,
        non_null: bool,
        class: Option<Symbol>,
    },
    Struct {
        address: Value,
        layout: LayoutId,
        borrowed: bool,
    },
}

impl Item {
    pub fn scalar(value: Value) -> Item {
        Item::Scalar { value, non_null: false, class: None }
    }

    pub fn non_null(value: Value) -> Item {
        Item::Scalar { value, non_null: true, class: None }
    }
}

struct Temporary {
    slot: Slot,
    /// A filter runs while its parent's temporaries are in use, so funclets share none.
    funclet: Funclet,
    /// The statement that last took it.
    taken_in: u32,
}

/// Slots that are reused once the stack has been empty.
#[derive(Default)]
pub struct Temporaries {
    all: Vec<Temporary>,
    statement: u32,
}

impl Temporaries {
    /// How many of the newest temporaries are considered for reuse, to keep the search short.
    const WINDOW: usize = 64;

    pub fn clear(&mut self) {
        self.all.clear();
        self.statement = 0;
    }

    pub fn release_all(&mut self) {
        self.statement += 1;
    }
}

impl Importer<'_> {
    #[inline]
    pub(super) fn push(&mut self, value: Value) {
        self.state.stack.push(Item::scalar(value));
    }

    #[inline]
    pub(super) fn push_item(&mut self, item: Item) {
        self.has_borrowed_structs |= matches!(item, Item::Struct { borrowed: true, .. });
        self.state.stack.push(item);
    }

    #[inline]
    pub(super) fn pop_item(&mut self) -> Step<Item> {
        self.state.stack.pop().map_or_else(|| invalid("the evaluation stack is empty"), Ok)
    }

    /// Pops a scalar of any type.
    #[inline]
    pub(super) fn pop(&mut self) -> Step<Value> {
        let item = self.pop_item()?;
        self.scalar_of(item)
    }

    pub(super) fn pop_as(&mut self, ty: Type) -> Step<Value> {
        let value = self.pop()?;
        self.coerce(value, ty)
    }

    pub(super) fn pop_native_int(&mut self) -> Step<Value> {
        self.pop_as(self.ir.native_int())
    }

    /// Pops a count of bytes, which is unsigned.
    pub(super) fn pop_size(&mut self) -> Step<Value> {
        let size = self.pop()?;
        self.resize_integer(size, self.ir.native_int(), Sign::Unsigned)
    }

    #[inline]
    pub(super) fn scalar_of(&self, item: Item) -> Step<Value> {
        match item {
            Item::Scalar { value, .. } => Ok(value),
            Item::Struct { .. } => invalid("expected a primitive or a reference, found a struct"),
        }
    }

    /// The address of a struct that is used as one with this layout.
    pub(super) fn struct_of(&self, item: Item, expected: &Layout) -> Step<Value> {
        match item {
            Item::Struct { address, layout, .. }
                if self.ir.function.layouts[layout].size == expected.size =>
            {
                Ok(address)
            }
            Item::Struct { .. } => invalid("the struct is not of the type that is expected"),
            Item::Scalar { .. } => invalid("expected a struct, found a primitive or a reference"),
        }
    }

    /// What to pass, store or return for an item that is used as a `ty`.
    #[inline(always)]
    pub(super) fn operand_of(&mut self, item: Item, ty: &ValueType) -> Step<Value> {
        match ty {
            ValueType::Scalar(scalar) => self.coerce(self.scalar_of(item)?, scalar.ty()),
            ValueType::Struct(layout) => self.struct_of(item, layout),
        }
    }

    /// Applies the conversions that CIL leaves implicit. The result may be of any pointer-sized
    /// type if `ty` is `ByRef`.
    #[inline]
    pub(super) fn coerce(&mut self, value: Value, ty: Type) -> Step<Value> {
        let from = self.ir.type_of(value);
        let fits = from == ty || (from, ty) == (Type::Ref, Type::ByRef);
        if fits { Ok(value) } else { self.convert_implicitly(value, from, ty) }
    }

    #[inline(never)]
    fn convert_implicitly(&mut self, value: Value, from: Type, ty: Type) -> Step<Value> {
        match ty {
            Type::F32 | Type::F64 if from.is_float() => {
                Ok(self.ir.emit(Op::FloatToFloat, ty, &[value]))
            }
            Type::F32 | Type::F64 => invalid("expected a floating-point number"),
            Type::ByRef => self.resize_integer(value, self.ir.native_int(), Sign::Signed),
            Type::Ref => {
                let pointer = self.coerce(value, Type::ByRef)?;
                Ok(self.ir.retype(pointer, ty))
            }
            _ => self.resize_integer(value, ty, Sign::Signed),
        }
    }

    /// An integer, or a pointer as an integer that the collector no longer follows.
    pub(super) fn integer(&mut self, value: Value) -> Step<Value> {
        match self.ir.type_of(value) {
            Type::I32 | Type::I64 => Ok(value),
            Type::Ref | Type::ByRef => Ok(self.ir.retype(value, self.ir.native_int())),
            _ => invalid("expected an integer or a pointer, found a floating-point number"),
        }
    }

    pub(super) fn resize_integer(&mut self, value: Value, ty: Type, sign: Sign) -> Step<Value> {
        let value = self.integer(value)?;
        Ok(match (self.ir.type_of(value), self.ir.function.constant(value)) {
            (from, _) if from == ty => value,
            // CIL has no short form for a wide constant, so this is how one is written.
            (Type::I32, Some(bits @ 0..)) => self.ir.constant(ty, bits),
            (Type::I32, _) => self.ir.emit(Op::Widen(sign), ty, &[value]),
            _ => self.ir.emit(Op::Truncate, ty, &[value]),
        })
    }

    pub(super) fn layout_id(&mut self, layout: &Arc<Layout>) -> LayoutId {
        self.ir.function.layouts.push(layout.clone())
    }

    /// A slot that is free to use until the stack is next empty.
    pub(super) fn temporary(&mut self, ty: ValueType) -> Slot {
        // What is done with one temporary must not keep another from being split.
        if self.ir.folds && ty.layout().is_some() {
            return self.ir.add_slot(ty);
        }
        let funclet = self.state.scopes[self.scope].region.funclet;
        let Temporaries { all, statement } = &mut self.state.temporaries;
        for temporary in all.iter_mut().rev().take(Temporaries::WINDOW) {
            if temporary.taken_in != *statement
                && temporary.funclet == funclet
                && self.ir.function.slots[temporary.slot].ty == ty
            {
                temporary.taken_in = *statement;
                return temporary.slot;
            }
        }
        let slot = self.ir.add_slot(ty);
        all.push(Temporary { slot, funclet, taken_in: *statement });
        slot
    }

    /// The value in a temporary that nothing else will write to.
    pub(super) fn take_temporary(&mut self, slot: Slot) -> Item {
        match self.ir.function.slots[slot].ty.clone() {
            ValueType::Scalar(scalar) => Item::scalar(self.ir.load_slot(slot, scalar)),
            ValueType::Struct(layout) => Item::Struct {
                address: self.ir.slot_address(slot),
                layout: self.ir.function.layouts.push(layout),
                borrowed: false,
            },
        }
    }

    /// The item, in a form that no store can change.
    pub(super) fn owned(&mut self, item: Item) -> Item {
        let Item::Struct { address: source, layout, borrowed: true } = item else { return item };
        let slot = self.temporary(ValueType::Struct(self.ir.function.layouts[layout].clone()));
        let address = self.ir.slot_address(slot);
        self.ir.effect(Op::Copy { layout, barrier: false }, &[address, source]);
        Item::Struct { address, layout, borrowed: false }
    }

    /// To be called before anything that may write to memory.
    #[inline]
    pub(super) fn own_borrowed_structs(&mut self) {
        if std::mem::take(&mut self.has_borrowed_structs) {
            self.own_stack();
        }
    }

    #[inline(never)]
    fn own_stack(&mut self) {
        for depth in 0..self.state.stack.len() {
            self.state.stack[depth] = self.owned(self.state.stack[depth]);
        }
    }

    /// The scalar that is as wide as a pointer.
    pub(super) fn native_scalar(&self) -> Scalar {
        self.ir.native_int().scalar()
    }
}
