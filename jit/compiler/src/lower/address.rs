//! Places in memory, and the folding of pointer arithmetic into address modes.

use cranelift_entity::EntityRef;

use super::Lowerer;
use super::builder::Uses;
use crate::host::Symbol;
use crate::ir::{self, Scalar, Sign, Type, Value, ValueType};
use crate::lir::{Address, Area, Base, Op, Operand, Slot, SlotData, VReg};
use crate::target::RegSet;

/// Larger constants stay out of address modes, so that sums of offsets cannot overflow.
const MAX_FOLDED_OFFSET: i64 = 1 << 24;
/// How many additions one address mode looks through.
const MAX_FOLDED_STEPS: usize = 4;

/// Where the memory of an IR slot is.
#[derive(Clone, Copy)]
pub(super) enum SlotHome {
    Frame(Slot),
    /// In the caller's copy of a struct that was passed by reference.
    Behind(VReg),
    /// Nowhere: it is leaving as a range of the parts.
    Sent {
        start: u32,
        end: u32,
    },
    /// Nowhere: it has arrived as a range of the pieces.
    Received {
        start: u32,
        end: u32,
    },
}

/// An address with the registers that it uses.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub address: Address,
    base: VReg,
    index: VReg,
}

impl Place {
    pub fn fixed(base: Base) -> Place {
        let address = Address { base, index_shift: None, narrow_index: false, offset: 0 };
        Place { address, base: VReg::NONE, index: VReg::NONE }
    }

    pub fn behind(pointer: VReg) -> Place {
        Place { base: pointer, ..Place::fixed(Base::Operand) }
    }

    pub fn at(mut self, offset: i32) -> Place {
        self.address.offset = self.address.offset.wrapping_add(offset);
        self
    }

    pub fn area(&self) -> Area {
        debug_assert_eq!(self.address.index_shift, None);
        Area { base: self.address.base, offset: self.address.offset }
    }

    #[inline(always)]
    pub fn for_each_use(&self, mut visit: impl FnMut(VReg)) {
        if matches!(self.address.base, Base::Operand) {
            visit(self.base);
        }
        if self.address.index_shift.is_some() {
            visit(self.index);
        }
    }

    pub fn uses(&self) -> Uses {
        let mut uses = Uses::new();
        self.for_each_use(|vreg| uses.push(vreg));
        uses
    }
}

/// `base + (index << shift) + offset`, over IR values.
#[derive(Clone, Copy)]
struct Sum {
    base: Value,
    index: Option<(Value, u8)>,
    offset: i32,
}

impl Lowerer<'_> {
    pub(super) fn new_slot(&mut self, ty: ValueType) -> Place {
        let data = SlotData { ty, pinned: false, zeroed: false, incoming: None };
        Place::fixed(Base::Slot(self.lir.slots.push(data)))
    }

    /// Gives an IR slot its memory: in the frame, or at an offset in the incoming area.
    #[inline(never)]
    pub(super) fn assign_slot(&mut self, slot: ir::Slot, incoming: Option<u32>) -> SlotHome {
        let ir::SlotData { ty, zeroed, pinned, .. } = self.ir.slots[slot].clone();
        let home = SlotHome::Frame(self.lir.slots.push(SlotData { ty, pinned, zeroed, incoming }));
        *self.state.slots[slot.index()].insert(home)
    }

    #[inline(always)]
    pub(super) fn slot_place(&mut self, slot: ir::Slot) -> Place {
        match self.state.slots[slot.index()].unwrap_or_else(|| self.assign_slot(slot, None)) {
            SlotHome::Frame(slot) => Place::fixed(Base::Slot(slot)),
            SlotHome::Behind(pointer) => Place::behind(pointer),
            SlotHome::Sent { .. } | SlotHome::Received { .. } => {
                unreachable!("{slot} is not in memory")
            }
        }
    }

    /// The place at `pointer + offset`, to which any further offset may be added.
    pub(super) fn place(&mut self, pointer: Value, offset: i32) -> Place {
        let sum = self.fold_sum(Sum { base: pointer, index: None, offset }, false);
        self.base_place(sum.base).at(sum.offset)
    }

    /// The place at `pointer + offset`, in the best mode for one access to `scalar`.
    #[inline]
    pub(super) fn scalar_place(&mut self, pointer: Value, offset: i32, scalar: Scalar) -> Place {
        if !matches!(self.ir[pointer].op, ir::Op::Add | ir::Op::SymbolAddress(_)) {
            return self.base_place(pointer).at(offset);
        }
        self.folded_place(pointer, offset, scalar)
    }

    #[inline(never)]
    fn folded_place(&mut self, pointer: Value, offset: i32, scalar: Scalar) -> Place {
        let plain = self.fold_sum(Sum { base: pointer, index: None, offset }, false);
        if let ir::Op::SymbolAddress(symbol) = self.ir[plain.base].op
            && self.host.far_address(symbol).is_none()
        {
            let place = Place::fixed(Base::Symbol(symbol)).at(plain.offset);
            if self.rules.is_address(&place.address, Some(scalar)) {
                return place;
            }
        }
        let indexed = self.fold_sum(plain, true);
        if let Some((index, shift)) = indexed.index {
            let place = self.base_place(indexed.base).at(indexed.offset);
            if let Some(place) = self.indexed(place, index, shift, Some(scalar)) {
                return place;
            }
        }
        self.base_place(plain.base).at(plain.offset)
    }

    /// `place` with an index, if the target takes that for an access to `scalar`.
    fn indexed(
        &mut self,
        place: Place,
        index: Value,
        shift: u8,
        scalar: Option<Scalar>,
    ) -> Option<Place> {
        let narrow = self.local_inst(index).filter(|inst| inst.op == ir::Op::Widen(Sign::Unsigned));
        // A widened load has been folded, and must not be read again.
        let narrow =
            narrow.map(|inst| inst.args[0]).filter(|&narrow| self.forwarded_load(narrow).is_none());
        let mut choices = narrow.map(|narrow| (narrow, true)).into_iter().chain([(index, false)]);
        choices.find_map(|(index, narrow_index)| {
            let address = Address { index_shift: Some(shift), narrow_index, ..place.address };
            self.rules.is_address(&address, scalar).then(|| Place {
                address,
                index: self.reg(index),
                ..place
            })
        })
    }

    #[inline]
    fn base_place(&mut self, pointer: Value) -> Place {
        match self.ir[pointer].op {
            ir::Op::SlotAddress(slot, offset) => self.slot_place(slot).at(offset),
            _ => Place::behind(self.reg(pointer)),
        }
    }

    /// Takes constants out of the base, and an index too if `may_index`.
    fn fold_sum(&self, mut sum: Sum, may_index: bool) -> Sum {
        for _ in 0..MAX_FOLDED_STEPS {
            let inst = &self.ir[sum.base];
            let ir::Op::Add = inst.op else { break };
            let [x, y, _] = inst.args;
            let offset = self.ir.constant(y).and_then(|bits| bits.checked_add(sum.offset.into()));
            match offset {
                Some(offset @ -0x100..=MAX_FOLDED_OFFSET) => sum.offset = offset as i32,
                None if may_index && sum.index.is_none() && self.local_inst(sum.base).is_some() => {
                    sum.index = Some(self.scaled(y));
                }
                _ => break,
            }
            sum.base = x;
        }
        sum
    }

    /// `value` as an index and a shift that scales it by the size of a scalar.
    fn scaled(&self, value: Value) -> (Value, u8) {
        let scaled = self.local_inst(value).and_then(|inst| {
            let shift = match inst.op {
                ir::Op::ShiftLeft => self.ir.constant(inst.args[1])?,
                ir::Op::Mul => {
                    let factor = self.ir.constant(inst.args[1])?;
                    [1, 2, 4, 8].iter().position(|&scale| scale == factor)? as i64
                }
                _ => return None,
            };
            (0..=3).contains(&shift).then_some((inst.args[0], shift as u8))
        });
        scaled.unwrap_or((value, 0))
    }

    /// An addition of a scaled value as one address computation, where the target has that.
    pub(super) fn scaled_sum(&mut self, inst: &ir::Inst) -> Option<VReg> {
        let [x, y, _] = inst.args;
        let mut orders =
            [(x, y), (y, x)].into_iter().map(|(base, index)| (base, self.scaled(index)));
        let (base, (index, shift)) = orders.find(|&(_, (_, shift))| shift > 0)?;
        if self.ir.constant(base).is_some() {
            return None;
        }
        let place = Place::behind(self.reg(base));
        let place = self.indexed(place, index, shift, None)?;
        Some(self.value(Op::Address(place.address), inst.ty, &place.uses()))
    }

    /// The address of a place without an index, in a register.
    pub(super) fn address_of(&mut self, place: Place) -> VReg {
        let ty = match place.address.base {
            Base::Operand if place.address.offset == 0 => return place.base,
            Base::Operand if self.lir.vregs[place.base].is_gc() => Type::ByRef,
            _ => self.native_int(),
        };
        self.value_at(Op::Address(place.address), ty, place)
    }

    /// As [`Self::value`], for an operation whose only uses are those of `place`.
    #[inline(always)]
    pub(super) fn value_at(&mut self, op: Op, ty: Type, place: Place) -> VReg {
        let (result, first) = (self.vreg(ty), self.lir.operands.len());
        self.lir.operands.push(Operand::def(result));
        place.for_each_use(|vreg| self.lir.operands.push(Operand::read(vreg)));
        self.finish_inst(op, first, 1, RegSet::EMPTY).removable = true;
        result
    }

    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> VReg {
        self.far_address(symbol)
            .unwrap_or_else(|| self.address_of(Place::fixed(Base::Symbol(symbol))))
    }

    pub(super) fn far_address(&mut self, symbol: Symbol) -> Option<VReg> {
        let address = self.host.far_address(symbol)?;
        Some(self.constant(self.native_int(), address as i64))
    }
}
