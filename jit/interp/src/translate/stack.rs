//! The evaluation stack during translation, and the conversions that happen without an instruction.
//!
//! Each depth has a home register, where its scalar goes. A struct goes to the frame's temporaries,
//! packed in the order of the stack. So a stack of given kinds is always in the same place, and
//! paths can merge without moves.

use tatsu_cil::Token;
use tatsu_cil::il::Primitive;
use tatsu_types::{Storage, TypeId, TypeSystem};

use super::{Translator, invalid};
use crate::arithmetic::{Integer, Number, Source, Target};
use crate::code::{FRAME, Op, Place, Reg, Transfer};
use crate::memory::{GAP, Width};
use crate::trap::{Result, Trap};

/// The type of a value on the stack. As in .NET, the two sizes of float stay apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int32,
    Int64,
    NativeInt,
    Float32,
    Float64,
    Object,
    ByRef,
    Struct { size: u32 },
}

impl Kind {
    pub fn is_float(self) -> bool {
        matches!(self, Kind::Float32 | Kind::Float64)
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Kind::Int32 | Kind::Int64 | Kind::NativeInt)
    }

    /// `None` for a struct.
    pub fn number(self, pointer_size: u32) -> Option<Number> {
        Some(match self {
            Kind::Int32 => Number::I32,
            Kind::NativeInt | Kind::Object | Kind::ByRef if pointer_size == 4 => Number::I32,
            Kind::Int64 | Kind::NativeInt | Kind::Object | Kind::ByRef => Number::I64,
            Kind::Float32 => Number::F32,
            Kind::Float64 => Number::F64,
            Kind::Struct { .. } => return None,
        })
    }
}

/// The type of a variable, field or element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: Kind,
    /// For an integer that is narrower than its kind.
    pub small: Option<Integer>,
}

impl From<Kind> for Slot {
    fn from(kind: Kind) -> Slot {
        Slot { kind, small: None }
    }
}

impl Slot {
    fn small(bits: u8, signed: bool) -> Slot {
        Slot { kind: Kind::Int32, small: Some(Integer { bits, signed }) }
    }

    pub fn of(types: &TypeSystem, ty: TypeId) -> Result<Slot> {
        Slot::of_result(types, ty)?.ok_or_else(|| invalid("void is used as the type of a value"))
    }

    /// `None` for `void`.
    pub fn of_result(types: &TypeSystem, ty: TypeId) -> Result<Option<Slot>> {
        Ok(Some(match types.storage(ty) {
            Storage::Void => return Ok(None),
            Storage::I8 => Slot::small(8, true),
            Storage::U8 => Slot::small(8, false),
            Storage::I16 => Slot::small(16, true),
            Storage::U16 => Slot::small(16, false),
            Storage::I32 | Storage::U32 => Kind::Int32.into(),
            Storage::I64 | Storage::U64 => Kind::Int64.into(),
            Storage::F32 => Kind::Float32.into(),
            Storage::F64 => Kind::Float64.into(),
            Storage::IntPtr | Storage::UIntPtr => Kind::NativeInt.into(),
            Storage::Ref => Kind::Object.into(),
            Storage::ByRef => Kind::ByRef.into(),
            Storage::Struct => Kind::Struct { size: types.size_of(ty)? }.into(),
        }))
    }

    pub fn of_primitive(ty: Primitive) -> Slot {
        match ty {
            Primitive::Int8 => Slot::small(8, true),
            Primitive::UInt8 => Slot::small(8, false),
            Primitive::Int16 => Slot::small(16, true),
            Primitive::UInt16 => Slot::small(16, false),
            Primitive::Int32 | Primitive::UInt32 => Kind::Int32.into(),
            Primitive::Int64 | Primitive::UInt64 => Kind::Int64.into(),
            Primitive::NativeInt | Primitive::NativeUInt => Kind::NativeInt.into(),
            Primitive::Float32 => Kind::Float32.into(),
            Primitive::Float64 => Kind::Float64.into(),
            Primitive::Ref => Kind::Object.into(),
        }
    }

    pub fn size(self, pointer_size: u32) -> u32 {
        match (self.kind, self.small) {
            (Kind::Struct { size }, _) => size,
            (_, Some(small)) => u32::from(small.bits / 8),
            (Kind::Int32 | Kind::Float32, _) => 4,
            (Kind::Int64 | Kind::Float64, _) => 8,
            (Kind::NativeInt | Kind::Object | Kind::ByRef, _) => pointer_size,
        }
    }

    /// Only for a scalar.
    pub fn width(self, pointer_size: u32) -> Width {
        match self.size(pointer_size) {
            1 => Width::One,
            2 => Width::Two,
            4 => Width::Four,
            _ => Width::Eight,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Value {
    pub kind: Kind,
    pub home: Reg,
    /// For a scalar, its register: the home, or a variable that has not been copied there yet. For
    /// a struct, its offset in the frame's memory.
    pub at: u32,
}

impl Value {
    /// Only for a struct.
    pub fn place(self) -> Place {
        Place { base: FRAME, offset: self.at }
    }
}

#[cold]
pub fn mismatch(found: Kind, wanted: &str) -> Trap {
    invalid(format!("the stack holds {found:?} where {wanted} is needed"))
}

impl Translator<'_, '_> {
    pub(super) fn pointer_size(&self) -> u32 {
        self.types.pointer_size()
    }

    pub(super) fn resolve_slot(&self, token: Token) -> Result<Slot> {
        Slot::of(self.types, self.resolve_type(token)?)
    }

    /// A register that no value on the stack uses.
    pub(super) fn scratch(&self) -> Reg {
        self.code.stack.start
    }

    /// Gives where the value must be put: a register, or for a struct an offset in the frame.
    pub(super) fn push(&mut self, kind: Kind) -> u32 {
        if kind == Kind::NativeInt {
            self.observe_width();
        }
        self.push_quietly(kind)
    }

    /// Pushes what behaves alike at either pointer width, even if it is a native integer.
    pub(super) fn push_quietly(&mut self, kind: Kind) -> u32 {
        let home = self.scratch() + 1 + self.stack.len() as Reg;
        self.code.stack.end = self.code.stack.end.max(home + 1);
        let at = if let Kind::Struct { size } = kind { self.reserve(size) } else { home };
        self.stack.push(Value { kind, home, at });
        at
    }

    /// Takes room above the structs on the stack. A frame that is too large overflows the stack.
    pub(super) fn reserve(&mut self, size: u32) -> u32 {
        let start = self.temporaries_top;
        self.temporaries_top = start.saturating_add(size.next_multiple_of(GAP));
        self.code.temporaries.end = self.code.temporaries.end.max(self.temporaries_top);
        start
    }

    pub(super) fn push_constant(&mut self, kind: Kind, bits: u64) {
        let to = self.push(kind);
        self.emit(Op::Constant { to, bits });
    }

    pub(super) fn push_copy(&mut self, kind: Kind, from: Reg) {
        let to = self.push(kind);
        self.move_(to, from);
    }

    pub(super) fn move_(&mut self, to: Reg, from: Reg) {
        if to != from {
            self.emit(Op::Move { to, from });
        }
    }

    /// The value stays where it is until something else is pushed.
    pub(super) fn pop(&mut self) -> Result<Value> {
        let value = self.stack.pop().ok_or_else(|| invalid("the stack is empty"))?;
        if let Kind::Struct { .. } = value.kind {
            self.temporaries_top = value.at;
        }
        Ok(value)
    }

    pub(super) fn pop_as(&mut self, kind: Kind) -> Result<Reg> {
        let value = self.pop()?;
        self.coerce(value, kind)
    }

    pub(super) fn clear_stack(&mut self) {
        self.stack.clear();
        self.temporaries_top = self.code.temporaries.start;
    }

    pub(super) fn duplicate(&mut self) -> Result<()> {
        let value = *self.stack.last().ok_or_else(|| invalid("the stack is empty"))?;
        match value.kind {
            Kind::Struct { .. } => self.push_loaded(value.kind.into(), value.place()),
            kind => {
                let to = self.push_quietly(kind);
                self.move_(to, value.at);
            }
        }
        Ok(())
    }

    /// Makes the values that `is_stale` picks independent of the variables they were loaded from.
    pub(super) fn bring_home(&mut self, is_stale: impl Fn(Reg) -> bool) {
        for index in 0..self.stack.len() {
            let Value { kind, home, at } = self.stack[index];
            if !matches!(kind, Kind::Struct { .. }) && is_stale(at) {
                self.move_(home, at);
                self.stack[index].at = home;
            }
        }
    }

    /// Converts a value for a location of another kind, as .NET does, and gives where it then is.
    /// A small integer is not yet truncated.
    pub(super) fn coerce(&mut self, value: Value, to: Kind) -> Result<u32> {
        use Kind::*;
        let is_wide = self.pointer_size() == 8;
        let int = |bits| Target::Wrapping(Integer { bits, signed: true });
        let (source, target) = match (value.kind, to) {
            (from, to) if from == to => return Ok(value.at),
            (Float32, Float64) => (Source::F32, Target::F64),
            (Float64, Float32) => (Source::F64, Target::F32),
            (NativeInt, ByRef) => {
                self.transfer(Transfer::CheckPinned { address: value.at });
                return Ok(value.at);
            }
            (Object, ByRef) | (ByRef | Object, NativeInt) => return Ok(value.at),
            (Int32, NativeInt | ByRef) | (NativeInt | ByRef, Int32) if !is_wide => {
                self.observe_width();
                return Ok(value.at);
            }
            (NativeInt | ByRef, Int32) => (Source::I64, int(32)),
            (Int32, NativeInt | ByRef) => {
                self.observe_width();
                (Source::I32, int(64))
            }
            // ECMA-335 forbids these, but .NET cannot tell a 64-bit pointer from an `int64`.
            (Int32 | NativeInt | ByRef, Int64) | (Int64, Int32 | NativeInt | ByRef) if is_wide => {
                self.code.needs_wide_pointers = true;
                match (value.kind, to) {
                    (Int32, _) => (Source::I32, int(64)),
                    (_, Int32) => (Source::I64, int(32)),
                    _ => return Ok(value.at),
                }
            }
            (found, _) => return Err(mismatch(found, &format!("{to:?}"))),
        };
        self.emit(Op::Convert { source, target, to: value.home, from: value.at });
        Ok(value.home)
    }

    /// Copies a scalar between registers, truncating it if the slot is small.
    pub(super) fn narrow(&mut self, to: Reg, from: Reg, slot: Slot) {
        match slot.small {
            Some(ty) => self.emit(Op::Narrow { to, from, ty }),
            None => self.move_(to, from),
        }
    }

    pub(super) fn push_loaded(&mut self, slot: Slot, from: Place) {
        let to = self.push(slot.kind);
        if let Kind::Struct { size } = slot.kind {
            return self.emit(Op::Copy { to: Place { base: FRAME, offset: to }, from, size });
        }
        self.emit(Op::Load { to, from, width: slot.width(self.pointer_size()) });
        if slot.small.is_some_and(|small| small.signed) {
            self.narrow(to, to, slot);
        }
    }

    pub(super) fn store(&mut self, slot: Slot, to: Place, value: Value) -> Result<()> {
        let from = self.coerce(value, slot.kind)?;
        self.emit(match slot.kind {
            Kind::Struct { size } => Op::Copy { to, from: value.place(), size },
            _ => Op::Store { to, from, width: slot.width(self.pointer_size()) },
        });
        Ok(())
    }
}
