//! The operations that are kept out of the inner loop.

use tatsu_corelib::{Fault, Outcome};

use crate::code::Service;
use crate::memory::fresh;
use crate::trap::Result;
use crate::world::{Member, World};

#[inline(never)]
pub fn perform(world: &mut World, registers: &mut [u64], service: Service) -> Result<()> {
    macro_rules! r {
        ($register:expr) => {
            registers[$register as usize]
        };
    }
    match service {
        Service::New { to, class } => r!(to) = world.new_object(class, 0)?,
        Service::NewVector { to, class, length } => {
            r!(to) = world.new_vector(class, r!(length) as i32)?
        }
        Service::CheckElementStore { array, value } => {
            let element = world.array_shape(r!(array))?.element;
            if r!(value) != 0 && !world.is_instance(r!(value), element)? {
                return Err(Fault::ArrayTypeMismatch.into());
            }
        }
        Service::CheckElementType { array, element } => {
            if world.array_shape(r!(array))?.element != element {
                return Err(Fault::ArrayTypeMismatch.into());
            }
        }
        Service::Cast { object, ty } => {
            if r!(object) != 0 && !world.is_instance(r!(object), ty)? {
                return Err(world.invalid_cast(r!(object), ty));
            }
        }
        Service::IsInstance { to, object, ty } => {
            let object = r!(object);
            r!(to) = if object != 0 && world.is_instance(object, ty)? { object } else { 0 };
        }
        Service::Box { to, value, ty } => r!(to) = world.library().box_value(ty, r!(value))?,
        Service::Unbox { to, object, ty } => r!(to) = world.unbox(r!(object), ty)?,
        Service::CheckHandle { handle, class } => {
            if r!(handle) != class.handle() {
                return Err(Fault::InvalidCast.into());
            }
        }
        Service::VirtualFunction { to, object, method } => {
            let target = world.dispatch(r!(object), method)?;
            r!(to) = world.member_handle(Member::Method(target));
        }
        Service::CopyBlock { size, .. } | Service::FillBlock { size, .. } if r!(size) == 0 => {}
        Service::CopyBlock { to, from, size } => {
            world.copy_bytes((r!(to), 0), (r!(from), 0), r!(size))?;
        }
        Service::FillBlock { to, value, size } => {
            world.fill_bytes((r!(to), 0), r!(value) as u8, r!(size))?;
        }
        Service::LocalAlloc { to, size, .. } if r!(size) == 0 => r!(to) = 0,
        Service::LocalAlloc { to, size, zeroed } => {
            let (size, state) =
                (r!(size), if zeroed { fresh::ZEROED } else { fresh::UNINITIALISED });
            r!(to) = world.memory.push_block(size, state).ok_or(Outcome::StackOverflow)?;
            world.spend_on_bytes(size)?;
        }
    }
    Ok(())
}
