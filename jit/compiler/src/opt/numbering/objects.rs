//! What follows from knowing where an object was allocated.
//!
//! Once its casts and unboxings are gone and its loads have been replaced by what was stored, a
//! box has no reader left, and dead-code removal takes the allocation too.

use super::Walk;
use crate::Transformation;
use crate::host::Helper;
use crate::ir::{Access, AccessFlags, Op, Type, Value};

impl Walk<'_> {
    pub(super) fn fold_new_object(&mut self, inst: Value) -> Option<Value> {
        let function = &*self.ir.function;
        if let Op::Load(access) = function[inst].op {
            return self.fold_header_load(access, function[inst].args[0]);
        }
        let (helper, &[wanted, object]) = function.helper_call(inst)? else { return None };
        let is_cast = matches!(helper, Helper::IsInstance | Helper::CastClass);
        if is_cast && function.constant(object).is_some() {
            function.count(Transformation::FoldCast);
            return Some(object);
        }
        let (Helper::NewObject | Helper::NewArray, &[class, ..]) = function.helper_call(object)?
        else {
            return None;
        };
        let is_same = function.is_same(class, wanted);
        if helper == Helper::Unbox && is_same {
            function.count(Transformation::FoldUnbox);
            return Some(
                self.ir.offset_address(object, self.host.object_model().box_data_offset as i32),
            );
        }
        let is_instance = match (function[class].op, function[wanted].op) {
            _ if !is_cast => return None,
            _ if is_same => true,
            (Op::SymbolAddress(class), Op::SymbolAddress(wanted)) => {
                self.host.is_instance(class, wanted)?
            }
            _ => return None,
        };
        // A cast that fails must still throw.
        (is_instance || helper == Helper::IsInstance).then(|| {
            self.ir.function.count(Transformation::FoldCast);
            if is_instance { object } else { self.ir.constant(Type::Ref, 0) }
        })
    }

    /// The type pointer or the length of a new object.
    fn fold_header_load(&mut self, access: Access, object: Value) -> Option<Value> {
        let folded = match self.ir.function.helper_call(object)? {
            (Helper::NewArray, &[_, length]) if access.flags.contains(AccessFlags::LENGTH) => {
                match self.ir.type_of(length) {
                    Type::I64 => self.ir.emit(Op::Truncate, Type::I32, &[length]),
                    _ => length,
                }
            }
            (Helper::NewObject | Helper::NewArray, &[class, ..])
                if access.offset == 0 && access.flags.contains(AccessFlags::INVARIANT) =>
            {
                class
            }
            _ => return None,
        };
        self.ir.function.count(Transformation::ReuseLoad);
        Some(folded)
    }
}
