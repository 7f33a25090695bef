//! A delegate's constructor and `Invoke`.
//!
//! The built-in `System.Delegate` holds a `_target`, a `_method` and, if it is multicast, the
//! `_previous` delegate to invoke first.

use tatsu_cil::il::{Op, Prefix};

use super::StubWriter;
use crate::{MethodId, Result, Signature, Storage, WellKnown};

pub(super) fn write(out: &mut StubWriter, method: MethodId) -> Result<bool> {
    let types = out.types;
    if !types.is_delegate(types.method_owner(method))? {
        return Ok(false);
    }
    let field = |name| types.field_named(types.well_known(WellKnown::Delegate), name);
    let (target, code) = (field("_target")?.token(), field("_method")?.token());
    let previous = field("_previous")?.token();
    let signature = types.signature(method)?;
    let arguments = 1..types.types(signature.params).len() + 1;
    match types.simple_method_name(method) {
        ".ctor" => {
            out.emit([Op::LoadArg(0), Op::LoadArg(1), Op::StoreField(target)]);
            out.emit([Op::LoadArg(0), Op::LoadArg(2), Op::StoreField(code)]);
            let check =
                types.method_named(types.well_known(WellKnown::Delegate), "CheckUnbound")?;
            let bound = out.encoder().new_label();
            out.emit([Op::LoadArg(1), Op::BranchIfTrue(bound)]);
            out.emit([Op::LoadArg(0), Op::LoadArg(2), Op::Call(check.token())]);
            out.encoder().bind(bound);
            out.emit([Op::Return]);
        }
        "Invoke" => {
            let (alone, unbound) = (out.encoder().new_label(), out.encoder().new_label());
            out.emit([Op::LoadArg(0), Op::LoadField(previous), Op::BranchIfFalse(alone)]);
            out.emit([Op::LoadArg(0), Op::LoadField(previous)]);
            out.load_args(arguments.clone());
            out.emit([Op::Call(method.token())]);
            if types.storage(signature.result) != Storage::Void {
                out.emit([Op::Pop]);
            }
            out.encoder().bind(alone);
            out.emit([Op::LoadArg(0), Op::LoadField(target), Op::BranchIfFalse(unbound)]);
            out.emit([Op::LoadArg(0), Op::LoadField(target)]);
            for has_this in [true, false] {
                out.load_args(arguments.clone());
                out.emit([Op::LoadArg(0), Op::LoadField(code)]);
                // A `tail.` call of the delegate must leave no frame behind.
                out.emit([Op::Prefix(Prefix::Tail)]);
                out.call_indirect(Signature { has_this, ..signature });
                out.emit([Op::Return]);
                if has_this {
                    out.encoder().bind(unbound);
                }
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}
