//! Moves two registers at a time: neighbouring scalars, and blocks.

use super::Arm64;
use super::asm::{self, Assembler, ZR};
use crate::emit::{CodeBuffer, InstContext, StackAddress};
use crate::ir::Scalar;
use crate::isa::arm::{Machine, Mem};
use crate::lir::{Address, Area, Base};
use crate::target::Reg;
use crate::target::arm64::{IP0, IP1};

/// The same place, from a base from which pairs reach it and `span` bytes further.
fn near(
    code: &mut CodeBuffer,
    scalar: Scalar,
    at: StackAddress,
    span: i32,
    scratch: Reg,
) -> StackAddress {
    if asm::pair_reaches(scalar, at.offset) && asm::pair_reaches(scalar, at.offset + span) {
        return at;
    }
    Arm64::add_offset(code, scratch, at.base, at.offset);
    StackAddress { base: scratch, offset: 0 }
}

fn operand(context: &mut InstContext<'_>, scalar: Scalar, address: Address) -> Mem {
    let at = context.area(Area { base: address.base, offset: address.offset }, 0);
    let at = near(context.code, scalar, at, 0, IP0);
    Mem::Offset(at.base, at.offset)
}

pub(super) fn load(context: &mut InstContext<'_>, scalar: Scalar, address: Address) {
    let (first, second, mem) = (context.def(0), context.def(1), operand(context, scalar, address));
    Assembler { code: context.code }.load_pair(scalar, first, second, mem);
}

pub(super) fn store(context: &mut InstContext<'_>, scalar: Scalar, address: Address) {
    let [first, second] = [2, 1].map(|from_end| context.input(context.input_count() - from_end));
    let mem = operand(context, scalar, address);
    Assembler { code: context.code }.store_pair(scalar, first, second, mem);
}

/// Fills from `source`, or else with zeros.
pub(super) fn fill_block(context: &mut InstContext<'_>, to: Area, source: Option<Area>, size: u16) {
    /// Pairs reach this far from a scratch register.
    const STRETCH: i32 = 512;
    let source = source.map(|from| context.area(from, usize::from(to.base == Base::Operand)));
    let (first, second) =
        if source.is_some() { (context.temp(0), context.temp(1)) } else { (ZR, ZR) };
    let (to, code, word) = (context.area(to, 0), &mut *context.code, Scalar::I64);
    for start in (0..size.into()).step_by(STRETCH as usize) {
        let span = STRETCH.min(i32::from(size) - start) - 16;
        let mut near = |at: StackAddress, scratch| {
            near(code, word, StackAddress { offset: at.offset + start, ..at }, span, scratch)
        };
        let (to, source) = (near(to, IP0), source.map(|from| near(from, IP1)));
        let mut asm = Assembler { code };
        for offset in (0..=span).step_by(16) {
            if let Some(from) = source {
                asm.load_pair(word, first, second, Mem::Offset(from.base, from.offset + offset));
            }
            asm.store_pair(word, first, second, Mem::Offset(to.base, to.offset + offset));
        }
    }
}
