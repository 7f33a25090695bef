//! Spells out checks for static constructors, lookups in generic dictionaries and type tests, which
//! stay one instruction until now so that they can be hoisted and removed.

use super::Unit;
use super::exact_types::expand_type_test;
use super::finally_calls::move_references_to_frame;
use crate::Pass;
use crate::host::{DictionaryEntry, DictionaryPath, Helper, Symbol};
use crate::ir::{Access, AccessFlags, Block, Builder, Condition, Op, Scalar, Type, Value};

#[inline(never)]
pub fn expand(unit: &mut Unit<'_>) {
    if std::mem::take(&mut unit.function.needs_expansion) {
        expand_fast_paths(unit);
    }
    if unit.options.handlers_hide_parent && !unit.function.clauses.is_empty() {
        move_references_to_frame(unit);
    }
}

fn expand_fast_paths(unit: &mut Unit<'_>) {
    let pointer_size = unit.pointer_size();
    let mut ir = Builder::new(unit.function, pointer_size, false);
    for &block in unit.cfg.order() {
        // Going backwards, each split leaves what is still to be visited in `block`.
        let mut cursor = ir.function.last_inst(block);
        while let Some(inst) = cursor {
            cursor = ir.function.previous_inst(inst);
            if let Op::InitClass(flag) = ir.function[inst].op {
                expand_class_init(
                    &mut ir,
                    block,
                    inst,
                    flag,
                    unit.host.object_model().class_init_mask,
                );
            } else if let Some((Helper::GenericLookup, &[context, signature])) =
                ir.function.helper_call(inst)
                && let Op::SymbolAddress(lookup) = ir.function[signature].op
                && let Some(path) = unit.host.dictionary_path(lookup)
            {
                expand_lookup(&mut ir, block, inst, [context, signature], &path);
            } else if unit.options.runs(Pass::Devirtualize) {
                expand_type_test(&mut ir, unit.host, block, inst);
            }
        }
    }
    unit.find_flow();
    unit.function.resolve_aliases(unit.cfg);
}

/// Takes `inst` out of its block, and leaves the builder where it was. Gives an empty cold block,
/// and the block with the instructions that followed.
pub(super) fn cut_out(ir: &mut Builder<'_>, block: Block, inst: Value) -> (Block, Block) {
    (ir.block, ir.il_offset) = (block, ir.function[inst].il_offset);
    let rest = ir.function.split_after(block, inst);
    ir.function.remove(block, inst);
    let slow = ir.function.add_block(ir.function.blocks[block].region, ir.il_offset);
    ir.function.blocks[slow].cold = true;
    (slow, rest)
}

fn expand_class_init(ir: &mut Builder<'_>, block: Block, inst: Value, flag: Symbol, mask: u8) {
    let class = ir.function[inst].args[0];
    let (run, rest) = cut_out(ir, block, inst);
    let flag = ir.floating(Op::SymbolAddress(flag), ir.native_int());
    let mut done = ir.load(flag, Access::new(Scalar::U8, 0).with(AccessFlags::VOLATILE));
    if mask != u8::MAX {
        done = ir.with_constant(Op::And, done, mask.into());
    }
    let zero = ir.constant(Type::I32, 0);
    ir.function.add_edge(block, run, &[]);
    ir.function.add_edge(block, rest, &[]);
    ir.effect(Op::Branch(Condition::Eq), &[done, zero]);

    ir.block = run;
    ir.call_helper(Helper::InitClass, &[class]);
    ir.jump(rest, &[]);
}

fn expand_lookup(
    ir: &mut Builder<'_>,
    block: Block,
    inst: Value,
    args: [Value; 2],
    path: &DictionaryPath,
) {
    let (&last, leading) = path.offsets.split_last().expect("a lazy entry has an offset");
    let (fill, rest) = cut_out(ir, block, inst);
    let native = ir.native_int();
    let load = |ir: &mut Builder<'_>, base, offset: u32| {
        ir.load(base, Access::new(native.scalar(), offset as i32))
    };
    let dictionary = leading.iter().fold(args[0], |base, &offset| load(ir, base, offset));
    if let DictionaryEntry::Growing { size_offset } = path.entry {
        let (size, limit) = (load(ir, dictionary, size_offset), ir.constant(native, last.into()));
        let exists = ir.function.add_block(ir.function.blocks[block].region, ir.il_offset);
        ir.function.blocks[exists].cold = ir.function.blocks[block].cold;
        ir.function.add_edge(block, fill, &[]);
        ir.function.add_edge(block, exists, &[]);
        ir.effect(Op::Branch(Condition::Le), &[size, limit]);
        ir.block = exists;
    }
    let (entry, null) = (load(ir, dictionary, last), ir.constant(native, 0));
    ir.function.add_edge(ir.block, fill, &[]);
    ir.function.add_edge(ir.block, rest, &[entry]);
    ir.effect(Op::Branch(Condition::Eq), &[entry, null]);

    ir.block = fill;
    let filled = ir.call_helper(Helper::GenericLookup, &args);
    ir.jump(rest, &[filled]);
    let result = ir.function.add_param(rest, native);
    ir.function.alias(inst, result);
}
