//! `System.Decimal`. Operands and results are passed by reference, and an operation says whether
//! its result fits.

use super::Body;
use crate::decimal::Decimal;
use crate::number::{Digits, format_decimal};
use crate::{Fault, Library, Stop};

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "TryAdd" => |lib, args| binary(lib, args, Decimal::plus),
        "TryMultiply" => |lib, args| binary(lib, args, Decimal::times),
        "TryDivide" => |lib, args| divide(lib, args, Decimal::divided_by),
        "TryRemainder" => |lib, args| divide(lib, args, |a, b| Some(a.remainder(b))),
        "Order" => |lib, args| {
            let order = read(lib, args[0])?.compare(read(lib, args[1])?);
            Ok((order as i32).cast_unsigned().into())
        },
        "RoundInPlace" => |lib, args| {
            let rounded = read(lib, args[0])?.round(args[1] as u32, args[2] as u32);
            write(lib, args[0], Some(rounded))
        },
        "TrimInPlace" => |lib, args| {
            let trimmed = read(lib, args[0])?.trimmed();
            write(lib, args[0], Some(trimmed))
        },
        "TryRead" => |lib, args| {
            let text = lib.text(args[0])?.unwrap_or_default();
            write(lib, args[1], Decimal::parse(&text))
        },
        "Format" => |lib, args| {
            let Decimal { is_negative, magnitude, scale } = read(lib, args[0])?;
            let format = lib.text(args[1])?.unwrap_or_default();
            let digits = Digits::of_scaled(is_negative, magnitude, scale);
            lib.new_text_or_null(format_decimal(digits, scale, &format))
        },
        _ => return None,
    })
}

type Operation = fn(Decimal, Decimal) -> Option<Decimal>;

fn binary(lib: &mut Library, args: &[u64], operation: Operation) -> Result<u64, Stop> {
    let result = operation(read(lib, args[0])?, read(lib, args[1])?);
    write(lib, args[2], result)
}

fn divide(lib: &mut Library, args: &[u64], operation: Operation) -> Result<u64, Stop> {
    match read(lib, args[1])?.magnitude {
        0 => Err(Fault::DivideByZero.into()),
        _ => binary(lib, args, operation),
    }
}

fn read(lib: &mut Library, address: u64) -> Result<Decimal, Stop> {
    let mut bytes = [0; 16];
    lib.guest.read(address, &mut bytes).and(Ok(Decimal::from_bytes(bytes)))
}

fn write(lib: &mut Library, address: u64, value: Option<Decimal>) -> Result<u64, Stop> {
    lib.guest.write(address, &value.map_or([0; 16], Decimal::to_bytes))?;
    Ok(value.is_some().into())
}
