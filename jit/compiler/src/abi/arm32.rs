//! AAPCS with hard floats: structs split between registers and stack, and floats back-fill.

use super::{Classifier, ReturnBuffer, Segment, StackArea, homogeneous_float, spread};
use crate::ir::ValueType;
use crate::target::Reg;

const INT_ARGUMENTS: u32 = 4;
const FLOAT_ARGUMENTS: u32 = 16;

#[derive(Default)]
pub(super) struct Arm32 {
    ints: u32,
    /// A bit for each of `s0` to `s15` that is taken.
    floats: u32,
    stack: StackArea,
}

impl Arm32 {
    fn float_argument(&mut self, size: u32, element: u32, out: &mut Vec<Segment>) {
        let (count, step) = (size / 4, element as usize / 4);
        let run = (1 << count) - 1;
        let mut starts = (0..=FLOAT_ARGUMENTS - count).step_by(step);
        if let Some(first) = starts.find(|first| self.floats & (run << first) == 0) {
            self.floats |= run << first;
            spread(size, element, (first as u8..).step_by(step).map(Reg::float), out);
        } else {
            self.floats = u32::MAX;
            out.push(self.stack.slots(0..size, element, 4));
        }
    }

    fn int_argument(&mut self, size: u32, align: u32, out: &mut Vec<Segment>) {
        let first = self.ints.next_multiple_of(align / 4);
        let room = 4 * (INT_ARGUMENTS - first);
        let may_split = self.stack.size == 0;
        let in_registers = if size <= room || may_split { size.min(room) } else { 0 };
        spread(in_registers, 4, (first as u8..).map(Reg::int), out);
        self.ints = first + in_registers.div_ceil(4);
        if in_registers < size {
            self.ints = INT_ARGUMENTS;
            out.push(self.stack.slots(in_registers..size, align, 4));
        }
    }
}

impl Classifier for Arm32 {
    fn result(&self, ty: &ValueType, out: &mut Vec<Segment>) -> bool {
        let fits = matches!(ty, ValueType::Scalar(_))
            || ty.size(4) <= 4
            || homogeneous_float(ty).is_some();
        if fits {
            Arm32::default().argument(ty, out);
        }
        fits
    }

    fn return_buffer(&mut self) -> ReturnBuffer {
        self.ints += 1;
        ReturnBuffer { address: Reg::int(self.ints as u8 - 1), returned_in: None }
    }

    fn argument(&mut self, ty: &ValueType, out: &mut Vec<Segment>) {
        match homogeneous_float(ty) {
            Some(element) => self.float_argument(ty.size(4), element, out),
            None => self.int_argument(ty.size(4), ty.align(4).clamp(4, 8), out),
        }
    }

    fn stack_size(&self) -> u32 {
        self.stack.size
    }
}
