//! Prologs, epilogs and the allocator's moves.

use super::memory::scalar_size;
use super::{Emit, SCRATCH};
use crate::emit::{CodeBuffer, Emitter, InstContext, Label, Place, StackAddress};
use crate::ir::Type;
use crate::isa::x64::X64;
use crate::isa::x64::asm::{AluOp, Assembler, Cond, Mem, Size, VectorOp};
use crate::output::FrameOp;
use crate::target::Target;
use crate::target::x64::{RAX, RBP, RSP};

/// More pages than this are probed by a loop.
const MAX_UNROLLED_PROBES: u32 = 3;
/// More bytes than this are zeroed by a loop.
const MAX_UNROLLED_ZEROING: u32 = 96;
/// The bytes that each round of that loop zeroes.
const ZEROING_ROUND: u32 = 32;

impl Emitter for X64 {
    fn frame_step(code: &mut CodeBuffer, step: FrameOp) {
        let mut asm = Assembler { code };
        match step {
            FrameOp::Push { regs, .. } => regs.iter().for_each(|reg| asm.push(reg)),
            FrameOp::Allocate { size } => asm.alu_imm(AluOp::Sub, Size::Qword, RSP, size as i32),
            FrameOp::SaveVector { reg, offset } => {
                asm.store_vector(Mem::offset(RSP, offset as i32), reg)
            }
            FrameOp::SetFramePointer { offset: 0 } => asm.mov(Size::Qword, RBP, RSP),
            FrameOp::SetFramePointer { offset } => {
                asm.lea(Size::Qword, RBP, Mem::offset(RSP, offset as i32))
            }
        }
    }

    fn probe_stack(code: &mut CodeBuffer, size: u32) {
        let mut asm = Assembler { code };
        let (pages, page) = (size / Target::PAGE_SIZE, Target::PAGE_SIZE as i32);
        if pages <= MAX_UNROLLED_PROBES {
            (1..=pages as i32)
                .for_each(|n| asm.test(Size::Dword, Mem::offset(RSP, -n * page), RAX));
        } else {
            asm.constant(Size::Qword, SCRATCH, 0);
            let again = asm.label_here();
            asm.alu_imm(AluOp::Sub, Size::Qword, SCRATCH, page);
            asm.test(Size::Dword, Mem::indexed(RSP, SCRATCH, 0, 0), RAX);
            asm.alu_imm(AluOp::Cmp, Size::Qword, SCRATCH, -(pages as i32) * page);
            asm.jump_if(Cond::Ne, again);
        }
        if !size.is_multiple_of(Target::PAGE_SIZE) {
            asm.test(Size::Dword, Mem::offset(RSP, -(size as i32)), RAX);
        }
    }

    fn zero_frame(code: &mut CodeBuffer, target: Target, start: StackAddress, size: u32) {
        let mut asm = Assembler { code };
        let at = |offset: u32| Mem::offset(start.base, start.offset + offset as i32);
        if size < 16 {
            asm.constant(Size::Qword, RAX, 0);
            if size >= 8 {
                asm.store(Size::Qword, at(0), RAX);
            }
            if size != 8 {
                asm.store(Size::Dword, at(size - 4), RAX);
            }
            return;
        }
        let zero = target.registers().float_scratch.expect("x64 reserves a float register");
        asm.vector(VectorOp::Xorps, zero, zero);
        let looped = if size > MAX_UNROLLED_ZEROING { size - size % ZEROING_ROUND } else { 0 };
        if looped > 0 {
            asm.count_up(looped, ZEROING_ROUND as i32, |asm| {
                for offset in (looped..looped + ZEROING_ROUND).step_by(16) {
                    asm.store_vector(
                        Mem::indexed(start.base, SCRATCH, 0, start.offset + offset as i32),
                        zero,
                    );
                }
            });
        }
        // The last store may overlap the one before it.
        for offset in (looped..size).step_by(16) {
            asm.store_vector(at(offset.min(size - 16)), zero);
        }
    }

    fn epilog(code: &mut CodeBuffer, steps: &[FrameOp], returns: bool) {
        let mut asm = Assembler { code };
        for &step in steps {
            match step {
                FrameOp::Push { regs, .. } => regs.iter().for_each(|reg| asm.pop(reg)),
                FrameOp::Allocate { size } => {
                    asm.alu_imm(AluOp::Add, Size::Qword, RSP, size as i32)
                }
                FrameOp::SaveVector { reg, offset } => {
                    asm.load_vector(reg, Mem::offset(RSP, offset as i32))
                }
                FrameOp::SetFramePointer { offset } => {
                    asm.lea(Size::Qword, RSP, Mem::offset(RBP, -(offset as i32)))
                }
            }
        }
        if returns {
            asm.ret();
        }
    }

    fn copy(code: &mut CodeBuffer, ty: Type, to: Place, from: Place) {
        let mut asm = Assembler { code };
        let scalar = ty.scalar();
        match (to, from) {
            (Place::Register(to), Place::Register(from)) if ty.is_float() => {
                asm.vector(VectorOp::Movaps, to, from)
            }
            (Place::Register(to), Place::Register(from)) => asm.mov(scalar_size(scalar), to, from),
            (Place::Register(to), Place::Stack(from)) => asm.load_scalar(scalar, to, from.into()),
            (Place::Stack(to), Place::Register(from)) => asm.store_scalar(scalar, to.into(), from),
            (Place::Stack(to), Place::Stack(_)) => {
                asm.mov(scalar_size(scalar), SCRATCH, from);
                asm.store(scalar_size(scalar), to.into(), SCRATCH);
            }
        }
    }

    fn jump(code: &mut CodeBuffer, label: Label) {
        Assembler { code }.jump(label);
    }

    fn nop(code: &mut CodeBuffer) {
        Assembler { code }.nop();
    }

    fn trap(code: &mut CodeBuffer) {
        Assembler { code }.int3();
    }

    fn instruction(cx: &mut InstContext<'_>) {
        Emit { cx }.instruction();
    }
}
