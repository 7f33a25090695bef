//! Replaces calls of simple library functions with the instructions that compute them.

use super::{Importer, Step};
use crate::Transformation;
use crate::ir::{Builtin, Op, Signature, Type, Value, ValueType};
use crate::lower::has_builtin;

impl Importer<'_> {
    /// Returns whether the call is replaced.
    pub(super) fn expand_builtin(&mut self, builtin: Builtin, signature: &Signature) -> Step<bool> {
        let Some((x, ty)) = self.pop_builtin_operand(builtin, signature)? else { return Ok(false) };
        let result = self.ir.emit(Op::Builtin(builtin), ty, &[x]);
        self.push(result);
        Ok(true)
    }

    /// log2(x) = width - 1 - leading zeros of (x | 1), and the subtraction never borrows.
    pub(super) fn expand_log2(&mut self, signature: &Signature) -> Step<bool> {
        let builtin = Builtin::LeadingZeros;
        let Some((x, ty)) = self.pop_builtin_operand(builtin, signature)? else { return Ok(false) };
        let top_bit = 8 * self.ir.type_of(x).size(0) - 1;
        let not_zero = self.ir.with_constant(Op::Or, x, 1);
        let zeros = self.ir.emit(Op::Builtin(builtin), ty, &[not_zero]);
        let result = self.ir.with_constant(Op::Xor, zeros, top_bit.into());
        self.push(result);
        Ok(true)
    }

    /// The operand and the type of the result, if the function serves for this overload here.
    /// MinOpts calls the library, which makes each level a check on the other.
    fn pop_builtin_operand(
        &mut self,
        builtin: Builtin,
        signature: &Signature,
    ) -> Step<Option<(Value, Type)>> {
        let (&[ValueType::Scalar(operand)], Some(ValueType::Scalar(result))) =
            (&signature.params[..], &signature.result)
        else {
            return Ok(None);
        };
        let fits = !operand.is_small() && builtin.result(operand.ty()) == Some(result.ty());
        if !(self.ir.folds && fits && has_builtin(self.options.target, builtin, operand.ty())) {
            return Ok(None);
        }
        self.ir.function.count(Transformation::ExpandBuiltin);
        Ok(Some((self.pop_as(operand.ty())?, result.ty())))
    }
}
