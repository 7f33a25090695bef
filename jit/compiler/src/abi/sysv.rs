//! The System V x86-64 convention: each eightbyte of a small value picks its register bank.

use super::{Classifier, Location, ReturnBuffer, Segment, StackArea};
use crate::ir::ValueType;
use crate::target::{Reg, Target, x64};

const INT_ARGUMENTS: &[Reg] = Target::LinuxX64.registers().int_arguments;
const FLOAT_ARGUMENTS: usize = 8;

#[derive(Default)]
pub(super) struct SysV {
    ints: usize,
    floats: usize,
    stack: StackArea,
}

/// Whether each eightbyte goes in a float register, or `None` for a value passed in memory.
fn float_eightbytes(ty: &ValueType) -> Option<[bool; 2]> {
    let layout = match ty {
        ValueType::Scalar(scalar) => return Some([scalar.ty().is_float(), false]),
        ValueType::Struct(layout) => layout,
    };
    if layout.size > 16 || layout.fields.iter().any(|f| f.offset % f.scalar.size(8) != 0) {
        return None;
    }
    Some([0, 1].map(|eightbyte| {
        let mut fields = layout.fields.iter().filter(|f| f.offset / 8 == eightbyte).peekable();
        // An explicit size can leave a tail that no float register move matches.
        let size = layout.size.saturating_sub(8 * eightbyte).min(8);
        size % 4 == 0 && fields.peek().is_some() && fields.all(|f| f.scalar.ty().is_float())
    }))
}

impl SysV {
    /// Puts the whole value in registers, or none of it.
    #[inline]
    fn take_registers(&mut self, ty: &ValueType, ints: &[Reg], out: &mut Vec<Segment>) -> bool {
        // Nearly every value is an integer or a reference that finds a register.
        if let (ValueType::Scalar(scalar), Some(&reg)) = (ty, ints.get(self.ints))
            && !scalar.ty().is_float()
        {
            self.ints += 1;
            out.push(Segment {
                offset: 0,
                size: scalar.size(8),
                location: Location::Register(reg),
            });
            return true;
        }
        self.take_eightbytes(ty, ints, out)
    }

    fn take_eightbytes(&mut self, ty: &ValueType, ints: &[Reg], out: &mut Vec<Segment>) -> bool {
        let Some(is_float) = float_eightbytes(ty) else { return false };
        let size = ty.size(8);
        let is_float = &is_float[..size.div_ceil(8) as usize];
        let floats = is_float.iter().filter(|&&is_float| is_float).count();
        if self.floats + floats > FLOAT_ARGUMENTS
            || self.ints + is_float.len() - floats > ints.len()
        {
            return false;
        }
        for (offset, &is_float) in [0, 8].into_iter().zip(is_float) {
            let reg = if is_float { Reg::float(self.floats as u8) } else { ints[self.ints] };
            *(if is_float { &mut self.floats } else { &mut self.ints }) += 1;
            let size = (size - offset).min(8);
            out.push(Segment { offset, size, location: Location::Register(reg) });
        }
        true
    }
}

impl Classifier for SysV {
    fn result(&self, ty: &ValueType, out: &mut Vec<Segment>) -> bool {
        SysV::default().take_registers(ty, Target::LinuxX64.registers().int_results, out)
    }

    fn return_buffer(&mut self) -> ReturnBuffer {
        self.ints += 1;
        ReturnBuffer { address: INT_ARGUMENTS[self.ints - 1], returned_in: Some(x64::RAX) }
    }

    fn argument(&mut self, ty: &ValueType, out: &mut Vec<Segment>) {
        if !self.take_registers(ty, INT_ARGUMENTS, out) {
            out.push(self.stack.slots(0..ty.size(8), 8, 8));
        }
    }

    fn stack_size(&self) -> u32 {
        self.stack.size
    }
}
