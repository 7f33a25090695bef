//! Lets an access do the work of the null check before it.
//!
//! This comes late, because an access that may fault can no longer be moved or deleted.

use super::Unit;
use crate::Transformation;
use crate::ir::{AccessFlags, Effects, Op};

#[inline(never)]
pub fn merge_null_checks(unit: &mut Unit<'_>) {
    let function = &mut *unit.function;
    // A wide access may reach a little further than its offset.
    let reach = i64::from(unit.host.object_model().null_page_size / 2);
    for &block in unit.cfg.order() {
        // The last null check, if nothing since could be told apart from coming before it.
        let mut pending = None;
        let mut cursor = function.first_inst(block);
        while let Some(inst) = cursor {
            cursor = function.next_inst(inst);
            let data = function[inst];
            match (data.op, pending) {
                (Op::NullCheck, _) => pending = Some(inst),
                (Op::Load(access) | Op::Store(access), Some(check)) => {
                    let (base, offset) = function.split_address(data.args[0]);
                    let (checked, checked_offset) = function.split_address(function[check].args[0]);
                    let offsets =
                        [i64::from(offset) + i64::from(access.offset), checked_offset.into()];
                    if base == checked
                        && offsets.iter().all(|offset| (0..reach).contains(offset))
                        && !access.flags.contains(AccessFlags::BARRIER)
                    {
                        function.count(Transformation::MergeNullCheck);
                        function.insts[inst].op.set_access_flag(AccessFlags::MAY_FAULT, true);
                        function.remove(block, check);
                    }
                    pending = None;
                }
                (Op::LoadSlot(..), _) => {}
                // A division counts on the checks before it, but not on a null check.
                (op, _) if op.effects() != Effects::empty() => pending = None,
                _ => {}
            }
        }
    }
}
