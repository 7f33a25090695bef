//! Tests for a type that nothing derives from by comparing type pointers, in place of a helper.

use super::expand::cut_out;
use crate::Transformation;
use crate::host::{Helper, JitHost};
use crate::ir::{Access, AccessFlags, Block, Builder, Condition, Op, Type, Value};

/// Does nothing unless `inst` is such a test, cast or unboxing.
pub(super) fn expand_type_test(
    ir: &mut Builder<'_>,
    host: &dyn JitHost,
    block: Block,
    inst: Value,
) {
    use Helper::{CastClass, IsInstance, Unbox};
    let Some((helper @ (IsInstance | CastClass | Unbox), &[class, object])) =
        ir.function.helper_call(inst)
    else {
        return;
    };
    let is_final =
        matches!(ir.function[class].op, Op::SymbolAddress(class) if host.is_final(class));
    if !is_final || ir.function.blocks[block].cold {
        return;
    }
    ir.function.count(Transformation::CompareType);
    let (slow, rest) = cut_out(ir, block, inst);
    let compare = ir.function.add_block(ir.function.blocks[block].region, ir.il_offset);
    let null = ir.constant(Type::Ref, 0);
    let goes_on_without_helper = |ir: &mut Builder<'_>, goes_on: bool, result: Value| {
        let (to, args) = if goes_on { (rest, &[result][..]) } else { (slow, &[][..]) };
        ir.function.add_edge(ir.block, to, args);
    };
    goes_on_without_helper(ir, helper != Unbox, object);
    ir.function.add_edge(block, compare, &[]);
    ir.effect(Op::Branch(Condition::Eq), &[object, null]);

    ir.block = compare;
    let actual =
        ir.load(object, Access::new(ir.native_int().scalar(), 0).with(AccessFlags::INVARIANT));
    let found = match helper {
        Unbox => ir.offset_address(object, host.object_model().box_data_offset as i32),
        _ => object,
    };
    ir.function.add_edge(compare, rest, &[found]);
    goes_on_without_helper(ir, helper == IsInstance, null);
    ir.effect(Op::Branch(Condition::Eq), &[actual, class]);

    // The helper throws, or lets an enum pass for its underlying type.
    ir.block = slow;
    let answer = ir.call_helper(helper, &[class, object]);
    ir.jump(rest, &[answer]);
    let result = ir.function.add_param(rest, ir.type_of(found));
    ir.function.alias(inst, result);
}
