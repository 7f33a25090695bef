//! Loads, stores and atomics on Arm, at any address.
//!
//! What an instruction cannot encode of an address is added up in a scratch register first.

use super::{Cond, Machine, Mem};
use crate::emit::{CodeBuffer, InstContext, Place, StackAddress};
use crate::ir::{AtomicOp, Scalar, Type};
use crate::lir::{Address, Area, Base, Fence, Rhs, Width};
use crate::target::Reg;

/// Gives an encodable form of `base + offset`, leaving as many low bits as it can to the access.
pub fn reach<M: Machine>(
    code: &mut CodeBuffer,
    scalar: Scalar,
    base: Reg,
    offset: i32,
    scratch: Reg,
) -> Mem {
    if M::reaches(scalar, offset) {
        return Mem::Offset(base, offset);
    }
    let low_parts = [offset & 0xFFF, offset & 0x3FC];
    let low = low_parts.into_iter().find(|&low| M::reaches(scalar, low)).unwrap_or(0);
    M::add_offset(code, scratch, base, offset - low);
    Mem::Offset(scratch, low)
}

/// The register and the offset of an address, but for its index. Only a symbol needs `scratch`.
fn base_of<M: Machine>(
    context: &mut InstContext<'_>,
    address: Address,
    scratch: Reg,
) -> (Reg, i32) {
    if let Base::Symbol(symbol) = address.base {
        M::symbol_address(context.code, scratch, symbol, address.offset);
        return (scratch, 0);
    }
    let start = context.area(Area { base: address.base, offset: address.offset }, 0);
    (start.base, start.offset)
}

fn index_width<M: Machine>(address: Address) -> Width {
    if address.narrow_index { Width::W32 } else { M::WIDTH }
}

fn operand<M: Machine>(
    context: &mut InstContext<'_>,
    scalar: Scalar,
    address: Address,
    scratch: Reg,
) -> Mem {
    let (mut base, offset) = base_of::<M>(context, address, scratch);
    if let Some(shift) = address.index_shift {
        let index = context.input(1);
        if offset == 0 && !address.narrow_index && M::indexes(scalar, shift) {
            return Mem::Indexed { base, index, shift };
        }
        M::add_index(context.code, scratch, base, index, index_width::<M>(address), shift);
        base = scratch;
    }
    reach::<M>(context.code, scalar, base, offset, scratch)
}

pub fn address<M: Machine>(context: &mut InstContext<'_>, address: Address) {
    let d = context.def(0);
    let (mut base, offset) = base_of::<M>(context, address, d);
    if let Some(shift) = address.index_shift {
        M::add_index(context.code, d, base, context.input(1), index_width::<M>(address), shift);
        base = d;
    }
    M::add_offset(context.code, d, base, offset);
}

pub fn load<M: Machine>(context: &mut InstContext<'_>, scalar: Scalar, address: Address) {
    let d = context.def(0);
    if let (Scalar::Ref, Base::Symbol(symbol)) = (scalar, address.base) {
        return M::load_cell(context.code, d, symbol, address.offset);
    }
    // Thumb has shorter encodings for most destinations than for the scratch registers.
    let scratch = if d.is_float() { M::SCRATCH[0] } else { d };
    let mem = operand::<M>(context, scalar, address, scratch);
    M::load(context.code, scalar, d, mem);
}

pub fn touch<M: Machine>(context: &mut InstContext<'_>, address: Address) {
    let mem = operand::<M>(context, Scalar::U8, address, M::SCRATCH[0]);
    M::load(context.code, Scalar::U8, context.temp(0), mem);
}

/// The only immediate that the rules admit is zero.
pub fn store<M: Machine>(
    context: &mut InstContext<'_>,
    scalar: Scalar,
    address: Address,
    value: Rhs,
) {
    let mem = operand::<M>(context, scalar, address, M::SCRATCH[0]);
    let value = match value {
        Rhs::Operand => context.input(context.input_count() - 1),
        Rhs::Immediate(_) => M::zero(context.code, M::SCRATCH[1]),
    };
    M::store(context.code, scalar, value, mem);
}

pub fn copy<M: Machine>(code: &mut CodeBuffer, ty: Type, to: Place, from: Place) {
    let [value, far] = M::SCRATCH;
    let load = |code: &mut CodeBuffer, scalar, t, from: StackAddress, skip: i32| {
        let mem = reach::<M>(code, scalar, from.base, from.offset + skip, far);
        M::load(code, scalar, t, mem);
    };
    let store = |code: &mut CodeBuffer, scalar, t, to: StackAddress, skip: i32| {
        let mem = reach::<M>(code, scalar, to.base, to.offset + skip, far);
        M::store(code, scalar, t, mem);
    };
    match (to, from) {
        (Place::Register(to), Place::Register(from)) => M::mov(code, ty, to, from),
        (Place::Register(to), Place::Stack(from)) => load(code, ty.scalar(), to, from, 0),
        (Place::Stack(to), Place::Register(from)) => store(code, ty.scalar(), from, to, 0),
        (Place::Stack(to), Place::Stack(from)) => {
            let word = M::WIDTH.bits() / 8;
            let size = ty.size(word);
            let piece = if size < word { Scalar::I32 } else { M::WORD };
            for skip in (0..size as i32).step_by(word as usize) {
                load(code, piece, value, from, skip);
                store(code, piece, value, to, skip);
            }
        }
    }
}

/// Copies or zeroes words. The addresses may be misaligned, which rules out pairs on arm32.
pub fn fill_words<M: Machine>(context: &mut InstContext<'_>, count: u32, copies: bool) {
    let (destination, source) = (context.input(0), copies.then(|| context.input(1)));
    let (size, [index, spare]) = (context.temp(0), M::SCRATCH);
    let (code, word) = (&mut *context.code, M::WIDTH.bits() / 8);
    M::constant(code, M::WIDTH, size, i64::from(count) * i64::from(word));
    M::constant(code, M::WIDTH, index, 0);
    let value = if copies { spare } else { M::zero(code, spare) };
    let again = code.new_label();
    code.bind(again);
    if let Some(base) = source {
        M::load(code, M::WORD, value, Mem::Indexed { base, index, shift: 0 });
    }
    M::store(code, M::WORD, value, Mem::Indexed { base: destination, index, shift: 0 });
    M::add_offset(code, index, index, word as i32);
    M::compare(code, M::WIDTH, index, size);
    M::branch_if(code, Cond::Ne, again);
}

/// A loop of an exclusive load and store, with a full fence on each side.
pub fn atomic<M: Machine>(context: &mut InstContext<'_>, op: AtomicOp, width: Width) {
    let (old, pointer, mut value) = (context.def(0), context.input(0), context.input(1));
    let [status, sum] = M::SCRATCH;
    let (again, done) = (context.code.new_label(), context.code.new_label());
    M::fence(context.code, Fence::Full);
    context.code.bind(again);
    M::load_exclusive(context.code, width, old, pointer);
    match op {
        AtomicOp::Exchange => {}
        AtomicOp::Add => {
            M::add_index(context.code, sum, old, value, M::WIDTH, 0);
            value = sum;
        }
        AtomicOp::CompareExchange => {
            M::compare(context.code, width, old, context.input(2));
            M::branch_if(context.code, Cond::Ne, done);
        }
    }
    M::store_exclusive(context.code, width, status, value, pointer);
    M::branch_on_zero(context.code, false, Width::W32, status, again);
    context.code.bind(done);
    M::fence(context.code, Fence::Full);
}
