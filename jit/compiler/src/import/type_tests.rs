//! Questions about types that need no `System.Type`.
//!
//! Generic code asks `typeof(T) == typeof(int)` and `typeof(T).IsValueType`, and counts on the
//! answer being known when it is compiled, so that the other branch is never imported.

use tatsu_cil::Token;
use tatsu_cil::il::Op as Il;

use super::{Importer, Item, Step};
use crate::Transformation;
use crate::host::{CallKind, CallSite, HandleKind, Helper, Intrinsic, Lookup};
use crate::ir::{AccessFlags, Condition, Op, Scalar, Type, Value, ValueType};

/// A `typeof` in the IL.
#[derive(Clone, Copy)]
struct TypeOf {
    token: Token,
    lookup: Lookup,
    next: u32,
}

impl Importer<'_> {
    /// The intrinsic that the instruction at `offset` calls, within the block, and what follows it.
    fn intrinsic_at(&self, offset: u32) -> Option<(Intrinsic, u32)> {
        if self.starts_block(offset) { None } else { self.called_intrinsic(offset) }
    }

    pub(super) fn called_intrinsic(&self, offset: u32) -> Option<(Intrinsic, u32)> {
        let instruction = self.decode(offset).ok()?;
        let site = match instruction.op {
            Il::Call(token) => CallSite::new(CallKind::Call, token),
            Il::CallVirtual(token) => CallSite::new(CallKind::Virtual, token),
            _ => return None,
        };
        Some((self.host.call_info(self.method, site).ok()?.intrinsic?, instruction.next))
    }

    fn type_of_at(&self, offset: u32) -> Option<TypeOf> {
        let instruction = self.decode(offset).ok()?;
        let Il::LoadToken(token) = instruction.op else { return None };
        let (Intrinsic::TypeFromHandle, next) = self.intrinsic_at(instruction.next)? else {
            return None;
        };
        let (HandleKind::Type, lookup) = self.host.token_handle(self.method, token).ok()? else {
            return None;
        };
        Some(TypeOf { token, lookup, next })
    }

    /// A `typeof` at `offset` that is compared with what came before it, and how.
    fn compared_type_at(&self, offset: u32) -> Option<(TypeOf, Condition, u32)> {
        let right = self.type_of_at(offset).filter(|_| !self.starts_block(offset))?;
        let (Intrinsic::TypesEqual(equal), next) = self.intrinsic_at(right.next)? else {
            return None;
        };
        Some((right, if equal { Condition::Eq } else { Condition::Ne }, next))
    }

    fn is_reference_type(&self, ty: TypeOf) -> Option<bool> {
        Some(self.class_type(ty.token).ok()? == ValueType::Scalar(Scalar::Ref))
    }

    /// Translates a `typeof` at the current `ldtoken`, with any test of it, and gives the offset after it.
    pub(super) fn fold_type_of(&mut self) -> Step<Option<u32>> {
        let Some(left) = self.type_of_at(self.offset) else { return Ok(None) };
        if let Some((Intrinsic::TypeIsValueType, next)) = self.intrinsic_at(left.next) {
            // A pointer is stored as an integer, and yet is no value type.
            return Ok(match self.class_type(left.token) {
                Ok(ty) if ty != ValueType::Scalar(self.native_scalar()) => {
                    Some(self.answer(ty != ValueType::Scalar(Scalar::Ref), next))
                }
                _ => None,
            });
        }
        let Some((right, condition, next)) = self.compared_type_at(left.next) else {
            let class = self.look_up(left.lookup)?;
            let object = self.ir.call_helper(Helper::TypeObject, &[class]);
            self.push_item(Item::non_null(object));
            return Ok(Some(left.next));
        };
        let equal = match (left.lookup, right.lookup) {
            (a, b) if a == b => true,
            (Lookup::Address(_), Lookup::Address(_)) => false,
            _ if matches!(self.is_reference_type(left).zip(self.is_reference_type(right)), Some((a, b)) if a != b) => {
                false
            }
            _ => {
                let class = self.look_up(left.lookup)?;
                return self.compare_type_pointers(class, right, condition).map(|()| Some(next));
            }
        };
        Ok(Some(self.answer(equal == (condition == Condition::Eq), next)))
    }

    /// Translates `GetType() == typeof(T)`, given the offset after the call of `GetType`.
    pub(super) fn fold_type_of_object(&mut self, after_call: u32) -> Step<Option<u32>> {
        let Some((right, condition, next)) = self.compared_type_at(after_call) else {
            return Ok(None);
        };
        let object = self.pop_place()?;
        let class = self.load_invariant(object.base, 0, object.flags & AccessFlags::MAY_FAULT);
        self.compare_type_pointers(class, right, condition).map(|()| Some(next))
    }

    fn answer(&mut self, holds: bool, next: u32) -> u32 {
        self.ir.function.count(Transformation::FoldTypeTest);
        self.push_constant(Type::I32, holds.into());
        next
    }

    fn compare_type_pointers(&mut self, left: Value, right: TypeOf, condition: Condition) -> Step {
        self.ir.function.count(Transformation::FoldTypeTest);
        let right = self.look_up(right.lookup)?;
        let result = self.ir.emit(Op::Compare(condition), Type::I32, &[left, right]);
        self.push(result);
        Ok(())
    }
}
