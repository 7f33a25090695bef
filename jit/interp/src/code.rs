//! The form in which a method runs: operations on numbered registers, with every type resolved.
//!
//! A register holds one scalar. A frame's registers are [`FRAME`], the arguments, the locals, the
//! state of each exception clause, and the evaluation stack. Structs, and variables whose address
//! is taken or that start uninitialised, live in the frame's memory instead.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;
use tatsu_cil::il::BinaryOp;
use tatsu_corelib::Fault;
use tatsu_types::{LoadError, MethodId, TypeId};

use crate::arithmetic::{FloatOp, Integer, Number, Source, Target, Test, UnaryOp};
use crate::memory::Width;
use crate::world::ClassId;

pub type Reg = u32;

/// Holds the address of the frame's memory.
pub const FRAME: Reg = 0;
pub const FIRST_ARGUMENT: Reg = 1;

/// The IL offset of operations that belong to no instruction, and so to no protected range.
pub const NO_OFFSET: u32 = u32::MAX;

/// The memory at `offset` from the address in `base`.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub base: Reg,
    pub offset: u32,
}

impl Place {
    pub fn at(base: Reg) -> Place {
        Place { base, offset: 0 }
    }

    pub fn plus(self, offset: u32) -> Place {
        Place { offset: self.offset.saturating_add(offset), ..self }
    }
}

/// Jump targets are block numbers during translation, and operation numbers after it.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Constant { to: Reg, bits: u64 },
    Move { to: Reg, from: Reg },
    Narrow { to: Reg, from: Reg, ty: Integer },
    Int32 { op: BinaryOp, to: Reg, left: Reg, right: Reg },
    Int64 { op: BinaryOp, to: Reg, left: Reg, right: Reg },
    Float32 { op: FloatOp, to: Reg, left: Reg, right: Reg },
    Float64 { op: FloatOp, to: Reg, left: Reg, right: Reg },
    Unary { op: UnaryOp, number: Number, to: Reg, from: Reg },
    Convert { source: Source, target: Target, to: Reg, from: Reg },
    Compare { test: Test, to: Reg, left: Reg, right: Reg },

    /// Zero-extends.
    Load { to: Reg, from: Place, width: Width },
    Store { to: Place, from: Reg, width: Width },
    /// Faults if the base is null.
    Address { to: Reg, of: Place },
    Copy { to: Place, from: Place, size: u32 },
    Zero { to: Place, size: u32 },
    Length { to: Reg, array: Reg },
    ElementAddress { to: Reg, array: Reg, index: Reg, size: u32 },
    Service(Service),

    /// Ends a block: pays for its instructions and records that they all ran.
    Tick { block: u32, steps: u32 },
    Jump { target: u32 },
    JumpIf { test: Test, left: Reg, right: Reg, target: u32 },
    JumpIfZero { value: Reg, target: u32 },
    JumpUnlessZero { value: Reg, target: u32 },
    /// Followed by one `Jump` for each case, and then the code for the default.
    Switch { value: Reg, cases: u32 },
    /// Enters a `finally` from a `leave`. `state` is the clause's first register.
    CallFinally { state: Reg, target: u32 },
    Transfer(Transfer),
}

/// An operation that is rare, or slow enough that a second dispatch does not matter.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug)]
pub enum Service {
    New { to: Reg, class: ClassId },
    NewVector { to: Reg, class: ClassId, length: Reg },
    /// Faults unless `value` may be stored in the array.
    CheckElementStore { array: Reg, value: Reg },
    /// Faults unless the array's elements are exactly of this type.
    CheckElementType { array: Reg, element: TypeId },
    Cast { object: Reg, ty: TypeId },
    IsInstance { to: Reg, object: Reg, ty: TypeId },
    /// Boxes the value at the address in `value`.
    Box { to: Reg, value: Reg, ty: TypeId },
    /// Gives the address of the value. A `Nullable<T>` is rebuilt in a new box.
    Unbox { to: Reg, object: Reg, ty: TypeId },
    /// Faults unless a typed reference's handle is that of the class.
    CheckHandle { handle: Reg, class: ClassId },
    VirtualFunction { to: Reg, object: Reg, method: MethodId },
    CopyBlock { to: Reg, from: Reg, size: Reg },
    FillBlock { to: Reg, value: Reg, size: Reg },
    LocalAlloc { to: Reg, size: Reg, zeroed: bool },
}

/// An operation that involves other frames.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug)]
pub enum Transfer {
    /// Indexes [`Code::calls`].
    Call { site: u32 },
    /// Runs the static constructor, unless it has started.
    Initialize { class: ClassId },
    /// Makes sure that an unmanaged pointer does not lead into an object that could have moved.
    CheckPinned { address: Reg },
    Return { value: Reg },
    ReturnStruct { value: Place, size: u32 },
    Throw { exception: Reg },
    Raise(Fault),
    EndFinally { clause: u32 },
    EndFilter { verdict: Reg },
    /// Indexes [`Code::failures`].
    Fail { failure: u32 },
}

/// What caller and callee must agree on about one argument or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passed {
    Nothing,
    Scalar(Number),
    Struct { size: u32 },
}

/// The result, and then each argument.
pub type Shape = Box<[Passed]>;

pub enum Callee {
    Direct(MethodId),
    Virtual(MethodId),
    /// `object_first` says that the first argument is an object, which a struct's method unboxes.
    Indirect {
        pointer: Reg,
        shape: Shape,
        object_first: bool,
    },
}

pub enum Destination {
    Nowhere,
    Register(Reg),
    /// An offset in the frame's memory.
    Temporary(u32),
    /// A tail call. Lists the position and size of each struct argument, since those must outlive
    /// the frame.
    Caller(Box<[(usize, u32)]>),
}

/// A struct is passed as its address, and the callee's first operations copy it.
pub struct CallSite {
    pub callee: Callee,
    pub arguments: SmallVec<[Reg; 6]>,
    pub result: Destination,
}

#[derive(Clone, Copy)]
pub enum Handles {
    Type(TypeId),
    /// Starts at this operation.
    Filter(u32),
    /// A `finally` or a `fault`.
    Cleanup,
}

pub struct Clause {
    pub protected: Range<u32>,
    pub handles: Handles,
    pub handler: u32,
    /// The first of [`Clause::REGISTERS`]. A catch keeps its exception there, and a cleanup what
    /// to do when it ends.
    pub state: Reg,
}

impl Clause {
    pub const REGISTERS: u32 = 4;
}

/// Where a pinned local lives.
#[derive(Clone, Copy)]
pub enum Pin {
    Register(Reg),
    Memory(Place),
}

/// A basic block of IL.
pub struct Block {
    pub offsets: Range<u32>,
    /// Whether what it does may depend on the size of a pointer.
    pub observes_width: bool,
    /// The instructions that start before this offset have run.
    pub reached: Cell<u32>,
}

pub struct Code {
    pub method: MethodId,
    /// Whether the type loader wrote the IL.
    pub is_synthetic: bool,
    /// Whether the IL would be invalid with 4-byte pointers.
    pub needs_wide_pointers: bool,
    pub ops: Vec<Op>,
    /// The IL offset of each operation.
    pub offsets: Vec<u32>,
    pub calls: Vec<CallSite>,
    /// What could not be loaded. That is an error only if the instruction is reached.
    pub failures: Vec<LoadError>,
    pub pins: Vec<Pin>,
    /// Innermost first.
    pub clauses: Vec<Clause>,
    /// In order of offset.
    pub blocks: Vec<Block>,
    /// The registers of the evaluation stack, which are the frame's last.
    pub stack: Range<Reg>,
    /// The first state of each byte of the frame's memory.
    pub frame: Vec<u8>,
    /// The part of that memory that holds the structs on the evaluation stack.
    pub temporaries: Range<u32>,
}

impl Code {
    /// Records that a block ran as far as the instruction at `offset`, and no further.
    pub fn note_reached(&self, offset: u32) {
        let index = self.blocks.partition_point(|block| block.offsets.end <= offset);
        if let Some(block) = self.blocks.get(index) {
            block.reached.set(block.reached.get().max(offset + 1));
        }
    }
}
