//! Microsoft's x64 convention: every argument takes one position, and has a stack slot for it.

use super::{Classifier, Location, ReturnBuffer, Segment};
use crate::ir::ValueType;
use crate::target::{Reg, Target, x64};

const INT_ARGUMENTS: &[Reg] = Target::WinX64.registers().int_arguments;

#[derive(Default)]
pub(super) struct Windows {
    position: usize,
}

/// Structs travel as integers, even if they hold floats.
fn is_float(ty: &ValueType) -> bool {
    matches!(ty, ValueType::Scalar(scalar) if scalar.ty().is_float())
}

impl Classifier for Windows {
    fn result(&self, ty: &ValueType, out: &mut Vec<Segment>) -> bool {
        let fits = !self.by_reference(ty);
        if fits {
            let reg = if is_float(ty) { Reg::float(0) } else { x64::RAX };
            out.push(Segment { offset: 0, size: ty.size(8), location: Location::Register(reg) });
        }
        fits
    }

    fn return_buffer(&mut self) -> ReturnBuffer {
        self.position += 1;
        ReturnBuffer { address: INT_ARGUMENTS[self.position - 1], returned_in: Some(x64::RAX) }
    }

    fn by_reference(&self, ty: &ValueType) -> bool {
        !matches!(ty.size(8), 1 | 2 | 4 | 8)
    }

    fn argument(&mut self, ty: &ValueType, out: &mut Vec<Segment>) {
        let location = match INT_ARGUMENTS.get(self.position) {
            Some(_) if is_float(ty) => Location::Register(Reg::float(self.position as u8)),
            Some(&reg) => Location::Register(reg),
            None => Location::Stack { offset: 8 * self.position as u32, owns_slot: true },
        };
        self.position += 1;
        out.push(Segment { offset: 0, size: ty.size(8), location });
    }

    fn stack_size(&self) -> u32 {
        8 * self.position.max(INT_ARGUMENTS.len()) as u32
    }
}
