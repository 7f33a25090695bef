//! AAPCS64, and Apple's variant of it, which packs small arguments on the stack.

use super::{Classifier, ReturnBuffer, Segment, StackArea, homogeneous_float, spread};
use crate::ir::ValueType;
use crate::target::{Reg, arm64};

/// How many registers of each bank carry arguments.
const ARGUMENT_REGISTERS: u32 = 8;

#[derive(Default)]
pub(super) struct Arm64 {
    packs_stack: bool,
    ints: u32,
    floats: u32,
    stack: StackArea,
}

impl Arm64 {
    pub(super) fn standard() -> Arm64 {
        Arm64::default()
    }

    pub(super) fn apple() -> Arm64 {
        Arm64 { packs_stack: true, ..Arm64::default() }
    }
}

impl Classifier for Arm64 {
    fn result(&self, ty: &ValueType, out: &mut Vec<Segment>) -> bool {
        let fits = !self.by_reference(ty);
        if fits {
            Arm64::standard().argument(ty, out);
        }
        fits
    }

    fn return_buffer(&mut self) -> ReturnBuffer {
        ReturnBuffer { address: arm64::RETURN_BUFFER, returned_in: None }
    }

    fn by_reference(&self, ty: &ValueType) -> bool {
        ty.size(8) > 16 && homogeneous_float(ty).is_none()
    }

    fn argument(&mut self, ty: &ValueType, out: &mut Vec<Segment>) {
        let size = ty.size(8);
        let element = homogeneous_float(ty);
        let (used, piece, bank): (_, _, fn(u8) -> Reg) = match element {
            Some(element) => (&mut self.floats, element, Reg::float),
            None => (&mut self.ints, 8, Reg::int),
        };
        // A value that does not fit still advances the count, which closes its bank.
        let first = *used;
        *used += size.div_ceil(piece);
        if *used <= ARGUMENT_REGISTERS {
            return spread(size, piece, (first as u8..).map(bank), out);
        }
        let natural = element.or(matches!(ty, ValueType::Scalar(_)).then_some(size));
        out.push(match natural {
            Some(align) if self.packs_stack && align < 8 => self.stack.place(0..size, align, false),
            _ => self.stack.slots(0..size, 8, 8),
        });
    }

    fn stack_size(&self) -> u32 {
        self.stack.size
    }
}
