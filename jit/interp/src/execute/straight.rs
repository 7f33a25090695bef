//! Runs one frame's operations until one needs another frame. This is the inner loop.

use super::services;
use crate::arithmetic::{convert, float32, float64, int32, int64, unary};
use crate::code::{Code, Op, Place, Transfer};
use crate::memory::{check_not_null, is_in_heap};
use crate::trap::Result;
use crate::world::World;

/// Leaves `pc` just after the operation that trapped or that is returned.
pub fn run(
    world: &mut World,
    code: &Code,
    registers: &mut [u64],
    pc: &mut u32,
) -> Result<Transfer> {
    let mut next = *pc;
    let result = run_from(world, code, registers, &mut next);
    *pc = next;
    result
}

#[inline(always)]
fn run_from(
    world: &mut World,
    code: &Code,
    registers: &mut [u64],
    pc: &mut u32,
) -> Result<Transfer> {
    macro_rules! r {
        ($register:expr) => {
            registers[$register as usize]
        };
    }
    let ops = &code.ops[..];
    loop {
        let op = &ops[*pc as usize];
        *pc += 1;
        match *op {
            Op::Constant { to, bits } => r!(to) = bits,
            Op::Move { to, from } => r!(to) = r!(from),
            Op::Narrow { to, from, ty } => r!(to) = ty.wrap(r!(from)),
            Op::Int32 { op, to, left, right } => {
                r!(to) = int32(op, r!(left), r!(right), &mut world.leeway)?
            }
            Op::Int64 { op, to, left, right } => {
                r!(to) = int64(op, r!(left), r!(right), &mut world.leeway)?
            }
            Op::Float32 { op, to, left, right } => r!(to) = float32(op, r!(left), r!(right)),
            Op::Float64 { op, to, left, right } => r!(to) = float64(op, r!(left), r!(right)),
            Op::Unary { op, number, to, from } => r!(to) = unary(op, number, r!(from))?,
            Op::Convert { source, target, to, from } => {
                world.leeway.note_conversion(source, target, r!(from));
                r!(to) = convert(source, target, r!(from))?;
            }
            Op::Compare { test, to, left, right } => {
                r!(to) = test.holds(r!(left), r!(right)).into()
            }

            Op::Load { to, from: Place { base, offset }, width } => {
                r!(to) = world.memory.load(r!(base), offset, width)?;
            }
            Op::Store { to: Place { base, offset }, from, width } => {
                world.memory.store(r!(base), offset, width, r!(from))?;
            }
            Op::Address { to, of: Place { base, offset } } => {
                check_not_null(r!(base))?;
                r!(to) = world.wrap_pointer(r!(base).wrapping_add(offset.into()));
            }
            Op::Copy { to, from, size } => {
                let (to, from) = ((r!(to.base), to.offset), (r!(from.base), from.offset));
                world.copy_bytes(to, from, size.into())?;
            }
            Op::Zero { to, size } => world.fill_bytes((r!(to.base), to.offset), 0, size.into())?,
            Op::Length { to, array } => r!(to) = world.array_length(r!(array))?,
            Op::ElementAddress { to, array, index, size } => {
                r!(to) = world.element_address(r!(array), r!(index), size)?;
            }
            Op::Service(service) => services::perform(world, registers, service)?,

            Op::Tick { block, steps } => {
                world.spend(steps.into())?;
                let block = &code.blocks[block as usize];
                block.reached.set(block.offsets.end);
            }
            Op::Jump { target } => *pc = target,
            Op::JumpIf { test, left, right, target } => {
                if test.holds(r!(left), r!(right)) {
                    *pc = target;
                }
            }
            Op::JumpIfZero { value, target } => {
                if r!(value) == 0 {
                    *pc = target;
                }
            }
            Op::JumpUnlessZero { value, target } => {
                if r!(value) != 0 {
                    *pc = target;
                }
            }
            Op::Switch { value, cases } => *pc += r!(value).min(cases.into()) as u32,
            Op::CallFinally { state, target } => {
                r!(state) = (*pc).into();
                *pc = target;
            }
            Op::Transfer(Transfer::Initialize { class }) if world.class(class).is_usable() => {}
            Op::Transfer(Transfer::CheckPinned { address }) if !is_in_heap(r!(address)) => {}
            Op::Transfer(transfer) => return Ok(transfer),
        }
    }
}
