//! Windows `UNWIND_INFO`, which CoreCLR uses on Linux too.

use smallvec::{SmallVec, smallvec};
use tatsu_compiler::output::{FrameOp, Routine};
use tatsu_compiler::target::x64::RBP;

const VERSION: u8 = 1;
const PUSH: u8 = 0;
const ALLOCATE_LARGE: u8 = 1;
const ALLOCATE_SMALL: u8 = 2;
const SET_FRAME_POINTER: u8 = 3;
/// CoreCLR's own code, for an offset that the header has no room for.
const SET_FAR_FRAME_POINTER: u8 = 11;

/// The frame pointer is left out unless the stack pointer `moves` after the prolog: the runtime's
/// quick stack walks do not always restore it.
pub fn unwind_info(routine: &Routine, moves: bool) -> SmallVec<[u8; 32]> {
    let mut info = smallvec![VERSION, routine.prolog_size() as u8, 0, 0];
    for step in routine.steps.iter().rev() {
        let code = |operation: u8, detail: u8| [step.end as u8, operation | detail << 4];
        match step.op {
            FrameOp::Push { regs, .. } => {
                info.extend(regs.iter().flat_map(|reg| code(PUSH, reg.number())))
            }
            FrameOp::Allocate { size: size @ ..=128 } => {
                info.extend(code(ALLOCATE_SMALL, (size / 8 - 1) as u8))
            }
            FrameOp::Allocate { size } => match u16::try_from(size / 8) {
                Ok(words) => {
                    info.extend(code(ALLOCATE_LARGE, 0).into_iter().chain(words.to_le_bytes()))
                }
                Err(_) => {
                    info.extend(code(ALLOCATE_LARGE, 1).into_iter().chain(size.to_le_bytes()))
                }
            },
            FrameOp::SetFramePointer { .. } if !moves => {}
            FrameOp::SetFramePointer { offset } => {
                let units = offset / 16;
                info[3] = RBP.number() | (units.min(15) as u8) << 4;
                if units <= 15 {
                    info.extend(code(SET_FRAME_POINTER, 0));
                } else {
                    info.extend(
                        code(SET_FAR_FRAME_POINTER, 0).into_iter().chain(units.to_le_bytes()),
                    );
                }
            }
            FrameOp::SaveVector { .. } => unreachable!("linux-x64 preserves no vector register"),
        }
    }
    info[2] = (info.len() / 2 - 2) as u8;
    info
}
