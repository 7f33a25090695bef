//! The services that compiled code calls.

use tatsu_compiler::host::Helper;
use tatsu_corelib::{Fault, Library};

use super::Process;
use crate::failure::{Result, crash};

/// How a call into the runtime ends.
pub enum Completion {
    /// With these bits, if the callee has a result.
    Return(u64),
    Throw(u64),
    /// The runtime has called the guest, and will return when that does.
    Deferred,
}

impl Process<'_> {
    /// Each argument is zero-extended.
    pub(super) fn call_helper(&mut self, helper: Helper, arguments: &[u64]) -> Result<Completion> {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or(0);
        let (a, b, c) = (argument(0), argument(1), argument(2));
        Ok(Completion::Return(match helper {
            Helper::NewObject => self.new_object(a, 0)?,
            Helper::NewArray => self.new_array(a, b)?,
            Helper::BoxNullable => {
                let ty = self.type_at(a)?;
                Library::new(self.types, self).box_value(ty, b)?
            }
            Helper::Unbox => return self.unbox(a, b),
            Helper::UnboxNullable => return self.unbox_nullable(a, b, c),
            Helper::IsInstance if b != 0 && self.is_instance(b, a)? => b,
            Helper::IsInstance => 0,
            Helper::CastClass if b == 0 || self.is_instance(b, a)? => b,
            Helper::CastClass => return self.invalid_cast(b, self.type_at(a)?),
            Helper::ArrayStore => self.store_element(a, b, c).and(Ok(0))?,
            Helper::ArrayElementAddress => self.element_address(a, b, c)?,

            Helper::WriteBarrier => self.store_reference(a, b).and(Ok(0))?,
            Helper::CopyWithBarrier => self.copy_references(a, b, c).and(Ok(0))?,
            Helper::MemoryMove => self.memory.copy(a, b, c).and(Ok(0))?,
            Helper::MemorySet => self.memory.fill(a, c, b as u8).and(Ok(0))?,

            Helper::InitClass => return self.initialize(self.type_at(a)?),
            Helper::ThreadStaticBase => self.thread_statics(a)?,
            Helper::GenericLookup => self.generic_lookup(a, b)?,
            Helper::VirtualFunction => self.virtual_function(a, b)?,
            Helper::TypeObject | Helper::MonitorEnter | Helper::MonitorExit => {
                unreachable!("{helper:?} is linked to the core library")
            }

            Helper::Throw => {
                // A null or stale exception should fail here, in the frame that threw it.
                self.type_of(a)?;
                return Ok(Completion::Throw(a));
            }
            Helper::Rethrow => return self.caught_exception().map(Completion::Throw),
            Helper::ThrowIndexOutOfRange => return Err(Fault::IndexOutOfRange.into()),
            Helper::ThrowOverflow => return Err(Fault::Overflow.into()),
            Helper::ThrowDivideByZero => return Err(Fault::DivideByZero.into()),
            Helper::ThrowInvalidCast => return Err(Fault::InvalidCast.into()),
            Helper::ThrowUnresolved => return Err(self.unresolved(a)),

            Helper::RemF32 => (single(a) % single(b)).to_bits().into(),
            Helper::RemF64 => (f64::from_bits(a) % f64::from_bits(b)).to_bits(),
            Helper::DivI32 => divided((a as i32).checked_div(b as i32))? as u64,
            Helper::RemI32 => divided((a as i32).checked_rem(b as i32))? as u64,
            Helper::DivI64 => divided((a as i64).checked_div(b as i64))? as u64,
            Helper::RemI64 => divided((a as i64).checked_rem(b as i64))? as u64,
            Helper::DivU32 | Helper::DivU64 => divided(a.checked_div(b))?,
            Helper::RemU32 | Helper::RemU64 => divided(a.checked_rem(b))?,
            Helper::I64ToF32 => (a as i64 as f32).to_bits().into(),
            Helper::I64ToF64 => (a as i64 as f64).to_bits(),
            Helper::U64ToF32 => (a as f32).to_bits().into(),
            Helper::U64ToF64 => (a as f64).to_bits(),
            Helper::F64ToI64 => f64::from_bits(a) as i64 as u64,
            Helper::F64ToU64 => f64::from_bits(a) as u64,
            Helper::CheckedMulI64 => {
                (a as i64).checked_mul(b as i64).ok_or(Fault::Overflow)? as u64
            }
            Helper::CheckedMulU64 => a.checked_mul(b).ok_or(Fault::Overflow)?,
        }))
    }
}

fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

fn divided<T>(result: Option<T>) -> Result<T> {
    result.ok_or_else(|| crash("a division helper was called without checking the divisor".into()))
}
