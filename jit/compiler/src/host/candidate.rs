//! What the inliner knows of a callee before it loads anything that the callee names.

use tatsu_cil::il::{Op, Opcode, instructions};

use super::MethodHandle;

/// The estimated bytes of a call, apart from its arguments.
pub(crate) const CALL_SIZE: u32 = 8;
/// A longer callee is not measured, since only its attribute could get it inlined.
const MAX_MEASURED_IL: usize = 160;

/// A method that could be inlined. Making one reads its IL, so a host does well to keep it.
#[derive(Clone, Copy, Debug)]
pub struct InlineCandidate {
    /// The callee as this call instantiates it. Its signature has no hidden context: as a scope,
    /// it gives runtime lookups in the context of the method that is being compiled.
    pub method: MethodHandle,
    pub(crate) il_size: u32,
    pub(crate) aggressive: bool,
    /// Its IL has neither `ret` nor `jmp`.
    pub never_returns: bool,
    pub(crate) estimate: Option<Estimate>,
}

/// What a body is likely to become.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    /// In bytes of machine code.
    pub size: u16,
    /// Without those on the way to a `throw`.
    pub calls: u8,
    pub has_branch: bool,
    pub has_loop: bool,
}

impl InlineCandidate {
    /// `aggressive` says that the method is marked `AggressiveInlining`.
    pub fn new(method: MethodHandle, il: &[u8], aggressive: bool) -> InlineCandidate {
        let leaves = |op| matches!(op, Op::Return | Op::JumpToMethod(_));
        let never_returns = il.last() != Some(&(Opcode::Ret as u8))
            && instructions(il).all(|decoded| decoded.is_ok_and(|each| !leaves(each.op)));
        let estimate = (il.len() <= MAX_MEASURED_IL).then(|| Estimate::of(il));
        InlineCandidate { method, il_size: il.len() as u32, aggressive, never_returns, estimate }
    }
}

impl Estimate {
    fn of(il: &[u8]) -> Estimate {
        let (mut estimate, mut calls_before_block) = (Estimate::default(), 0);
        for instruction in instructions(il).map_while(Result::ok) {
            estimate.size += size_of(instruction.op);
            match instruction.op {
                Op::Call(_) | Op::CallVirtual(_) | Op::CallIndirect(_) | Op::NewObject(_) => {
                    estimate.calls += 1;
                }
                Op::Throw => estimate.calls = calls_before_block,
                Op::Return => calls_before_block = estimate.calls,
                op => op.for_each_target(|target| {
                    calls_before_block = estimate.calls;
                    estimate.has_branch = true;
                    estimate.has_loop |= target <= instruction.offset;
                }),
            }
        }
        estimate
    }
}

/// Variables and constants cost nothing, because their users pay for them.
fn size_of(op: Op<'_>) -> u16 {
    use Op::*;
    match op {
        Nop | Prefix(_) | LoadArg(_) | LoadLocal(_) | LoadArgAddress(_) | LoadLocalAddress(_)
        | LoadNull | LoadInt32(_) | Dup | Pop | SizeOf(_) => 0,
        StoreArg(_) | StoreLocal(_) | Return | Convert { .. } => 1,
        LoadField(_) | LoadFieldAddress(_) | LoadLength | LoadIndirect(_) | Binary(_) | Negate
        | Not | Branch(_) => 3,
        Call(_) | CallVirtual(_) | CallIndirect(_) => CALL_SIZE as u16 + 4,
        LoadElement(_)
        | LoadElementAny(_)
        | LoadElementAddress(_)
        | StoreElement(_)
        | StoreElementAny(_)
        | LoadStatic(_)
        | LoadStaticAddress(_)
        | StoreStatic(_) => 12,
        CastClass(_) | IsInstance(_) | Box(_) | Unbox(_) | UnboxAny(_) | NewArray(_) => 16,
        NewObject(_) => 24,
        Switch(targets) => 20 + 4 * targets.len() as u16,
        _ => 5,
    }
}
