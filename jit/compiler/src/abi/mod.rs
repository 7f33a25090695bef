//! Calling conventions: from a signature to the places where its values travel.
//!
//! Each convention is one small classifier that cuts a value into [`Segment`]s. Callers,
//! prologs and the runtime work from the segments alone, so nothing else knows a convention.
//!
//! A small integer argument arrives with undefined upper bits, and the callee extends it.
//! The callee also extends a small result to 32 bits.

mod arm32;
mod arm64;
mod sysv;
#[cfg(test)]
mod tests;
mod windows;

use std::ops::Range;

use crate::ir::{Layout, Scalar, Signature, ValueType};
use crate::target::{Reg, Target};

/// Where one piece of a value travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// In the low bytes of a register. Eight bytes in an arm32 float register fill the pair.
    Register(Reg),
    /// At `offset` from the stack pointer as it is just before the call instruction.
    ///
    /// If `owns_slot`, the bytes up to the next multiple of the pointer size are the segment's
    /// too. Apple arm64 packs small arguments, so there a store may not always widen.
    Stack { offset: u32, owns_slot: bool },
}

/// The bytes `offset..offset + size` of a value, and where they travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub offset: u32,
    pub size: u32,
    pub location: Location,
}

/// How one argument travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument<'a> {
    /// In order of offset. Only the last can be on the stack.
    pub segments: &'a [Segment],
    /// The one segment is the address of a copy in the caller's frame, which the callee may change.
    pub by_reference: bool,
}

/// How a result that does not fit in registers comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReturnBuffer {
    /// Where the caller passes the buffer's address. The buffer is in a stack frame.
    pub address: Reg,
    /// Where the callee hands that address back, if it must.
    pub returned_in: Option<Reg>,
}

/// Where all the values of one signature travel.
#[derive(Clone, Debug, Default)]
pub struct CallLayout {
    /// Those of the result, then those of each argument.
    segments: Vec<Segment>,
    result_len: usize,
    arguments: Vec<(Range<usize>, bool)>,
    return_buffer: Option<ReturnBuffer>,
    stack_size: u32,
    has_only_registers: bool,
}

impl CallLayout {
    pub fn new(target: Target, signature: &Signature) -> CallLayout {
        let mut layout = CallLayout::default();
        layout.segments.reserve(signature.params.len() + 2);
        layout.arguments.reserve(signature.params.len());
        layout.compute(target, signature);
        layout
    }

    /// Becomes the layout of `signature`, reusing the buffers.
    pub fn compute(&mut self, target: Target, signature: &Signature) {
        match target {
            Target::LinuxX64 => self.classify(sysv::SysV::default(), target, signature),
            Target::WinX64 => self.classify(windows::Windows::default(), target, signature),
            Target::LinuxArm64 => self.classify(arm64::Arm64::standard(), target, signature),
            Target::OsxArm64 => self.classify(arm64::Arm64::apple(), target, signature),
            Target::LinuxArm => self.classify(arm32::Arm32::default(), target, signature),
        }
    }

    /// The argument for `Signature::params[index]`.
    pub fn argument(&self, index: usize) -> Argument<'_> {
        let (segments, by_reference) = self.arguments[index].clone();
        Argument { segments: &self.segments[segments], by_reference }
    }

    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Argument<'_>> {
        (0..self.arguments.len()).map(|index| self.argument(index))
    }

    /// The segment of each argument, if all are scalars that take one register.
    pub fn register_arguments(&self) -> Option<&[Segment]> {
        self.has_only_registers.then(|| &self.segments[self.result_len..])
    }

    /// The registers that hold the result: none if it is void or goes to a buffer.
    pub fn result(&self) -> &[Segment] {
        &self.segments[..self.result_len]
    }

    pub fn return_buffer(&self) -> Option<ReturnBuffer> {
        self.return_buffer
    }

    /// The bytes that the caller reserves at the stack pointer, in whole pointer-sized slots.
    /// On `win-x64` they include the home area.
    pub fn stack_size(&self) -> u32 {
        self.stack_size
    }

    fn classify(&mut self, mut classifier: impl Classifier, target: Target, signature: &Signature) {
        self.segments.clear();
        self.arguments.clear();
        self.return_buffer = None;
        let mut needs_buffer =
            signature.result.as_ref().is_some_and(|ty| !classifier.result(ty, &mut self.segments));
        self.result_len = self.segments.len();
        for (index, ty) in signature.params.iter().enumerate() {
            if needs_buffer && index == usize::from(signature.has_this) {
                self.return_buffer = Some(classifier.return_buffer());
                needs_buffer = false;
            }
            let start = self.segments.len();
            let by_reference = classifier.by_reference(ty);
            let passed = if by_reference { &ValueType::Scalar(Scalar::ByRef) } else { ty };
            classifier.argument(passed, &mut self.segments);
            self.arguments.push((start..self.segments.len(), by_reference));
        }
        if needs_buffer {
            self.return_buffer = Some(classifier.return_buffer());
        }
        self.stack_size = classifier.stack_size().next_multiple_of(target.pointer_size());
        let is_scalar = |ty: &ValueType| matches!(ty, ValueType::Scalar(_));
        let is_register = |segment: &Segment| matches!(segment.location, Location::Register(_));
        self.has_only_registers = signature.params.iter().all(is_scalar)
            && self.segments.len() == self.result_len + signature.params.len()
            && self.segments.iter().all(is_register);
    }
}

/// A convention, part of the way through a signature.
trait Classifier {
    /// Appends the segments of a result, or says that it does not fit in registers.
    fn result(&self, ty: &ValueType, out: &mut Vec<Segment>) -> bool;

    /// Takes the place of the return buffer's address, which is at most the second argument.
    fn return_buffer(&mut self) -> ReturnBuffer;

    fn by_reference(&self, _ty: &ValueType) -> bool {
        false
    }

    /// Takes the places of the next argument, and appends its segments.
    fn argument(&mut self, ty: &ValueType, out: &mut Vec<Segment>);

    fn stack_size(&self) -> u32;
}

/// Cuts the first `size` bytes of a value into pieces of `piece` bytes, one to a register.
fn spread(size: u32, piece: u32, registers: impl Iterator<Item = Reg>, out: &mut Vec<Segment>) {
    let offsets = (0..size).step_by(piece as usize);
    out.extend(offsets.zip(registers).map(|(offset, reg)| Segment {
        offset,
        size: piece.min(size - offset),
        location: Location::Register(reg),
    }));
}

/// The stack-passed arguments so far.
#[derive(Default)]
struct StackArea {
    size: u32,
}

impl StackArea {
    /// Gives `bytes` of a value whole slots of their own.
    fn slots(&mut self, bytes: Range<u32>, align: u32, slot_size: u32) -> Segment {
        let segment = self.place(bytes, align, true);
        self.size = self.size.next_multiple_of(slot_size);
        segment
    }

    fn place(&mut self, bytes: Range<u32>, align: u32, owns_slot: bool) -> Segment {
        let offset = self.size.next_multiple_of(align);
        let size = bytes.end - bytes.start;
        self.size = offset + size;
        Segment { offset: bytes.start, size, location: Location::Stack { offset, owns_slot } }
    }
}

/// The element size, if `ty` is a float or one to four floats of one type with no gaps.
fn homogeneous_float(ty: &ValueType) -> Option<u32> {
    let float_size = |scalar: Scalar| scalar.ty().is_float().then(|| scalar.size(0));
    let Layout { size, fields, .. } = match ty {
        ValueType::Scalar(scalar) => return float_size(*scalar),
        ValueType::Struct(layout) => &**layout,
    };
    let scalar = fields.first()?.scalar;
    let element = float_size(scalar)?;
    let uniform = fields.iter().all(|field| field.scalar == scalar && field.offset % element == 0);
    let is_field = |offset| fields.iter().any(|field| field.offset == offset);
    let dense = size % element == 0 && (0..*size).step_by(element as usize).all(is_field);
    (uniform && dense && size / element <= 4).then_some(element)
}
