//! The methods that the library declares as `MethodImpl(InternalCall)`.
//!
//! To add one, declare it in C# and add an arm to the `find` of the module for its class. It may
//! not be generic, and its arguments and result are scalars, objects or byrefs, never structs.

mod activation;
mod array;
mod character;
mod console;
mod decimal;
mod enums;
mod environment;
mod math;
mod object;
mod string;
mod types;

use tatsu_cil::flags::MethodImplFlags;
use tatsu_types::{LoadError, MethodId, Storage, TypeSystem};

use crate::{Library, Stop, is_in_library};

/// Takes `this`, if any, and the arguments. The result's bits are zero-extended to 64; for a type
/// smaller than 32 bits, they are first extended to 32 as on the evaluation stack.
type Body = fn(&mut Library, &[u64]) -> Result<u64, Stop>;

#[derive(Clone, Copy)]
pub enum Native {
    General(Body),
    /// A function of up to three numbers. It ignores the arguments that the method lacks.
    Single(extern "C" fn(f32, f32, f32) -> f32),
    Double(extern "C" fn(f64, f64, f64) -> f64),
}

impl Native {
    /// `None` unless the method is an internal call that is implemented here.
    pub fn find(types: &TypeSystem, method: MethodId) -> Result<Option<Native>, LoadError> {
        let owner = types.method_owner(method);
        if !types.method_impl_flags(method).contains(MethodImplFlags::INTERNAL_CALL)
            || !is_in_library(types, method)
        {
            return Ok(None);
        }
        let name = types.simple_method_name(method);
        let params = types.types(types.signature(method)?.params);
        let params: Vec<Storage> = params.iter().map(|&param| types.storage(param)).collect();
        let body = match types.type_name(owner).as_str() {
            "System.Array" => array::find(name),
            "System.Console" => console::find(name, &params),
            "System.Char" => character::find(name),
            "System.Text.UTF8Encoding" => string::find(name),
            "System.Decimal" => decimal::find(name),
            "System.Environment" | "System.Threading.Thread" => environment::find(name),
            "System.Enum" => enums::find(name),
            "System.Math" | "System.MathF" => return Ok(math::find(name, &params)),
            "System.Number" => string::find_formatter(name, &params),
            "System.RuntimeType" => types::find(name),
            "System.String" => string::find(name),
            class => object::find(class, name),
        };
        Ok(body.map(Native::General))
    }

    /// Each argument is the bits of a scalar. Addresses and native integers must be zero-extended;
    /// in a narrower type the unused bits may hold anything. The result is zero-extended.
    pub fn call(self, library: &mut Library, arguments: &[u64]) -> Result<u64, Stop> {
        let three = || [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(0));
        match self {
            Native::General(body) => body(library, arguments),
            Native::Single(function) => {
                let [x, y, z] = three().map(single);
                Ok(function(x, y, z).to_bits().into())
            }
            Native::Double(function) => {
                let [x, y, z] = three().map(double);
                Ok(function(x, y, z).to_bits())
            }
        }
    }

    /// The method as a C function, if it needs nothing but its arguments.
    pub fn c_function(self) -> Option<*const ()> {
        match self {
            Native::General(_) => None,
            Native::Single(function) => Some(function as _),
            Native::Double(function) => Some(function as _),
        }
    }
}

/// An `int` argument that managed code has checked is not negative.
fn count(argument: u64) -> u64 {
    (argument as u32).into()
}

fn single(argument: u64) -> f32 {
    f32::from_bits(argument as u32)
}

fn double(argument: u64) -> f64 {
    f64::from_bits(argument)
}
