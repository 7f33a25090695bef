//! `System.String`, and the conversion of numbers to strings.

use tatsu_types::Storage;

use super::{Body, count, double, single};
use crate::{Fault, Library, Stop, number};

/// The longest string that .NET allocates.
const MAX_STRING_LENGTH: u32 = 0x3FFF_FFDF;

pub(super) fn find(name: &str) -> Option<Body> {
    Some(match name {
        "Allocate" => |lib, args| match args[0] as u32 {
            length @ ..=MAX_STRING_LENGTH => lib.allocate_string(length),
            _ => Err(Fault::OutOfMemory.into()),
        },
        "CopyChars" => |lib, args| lib.guest.copy(args[0], args[1], 2 * count(args[2])).and(Ok(0)),
        "CompareOrdinal" => compare_ordinal,
        _ => return None,
    })
}

pub(super) fn find_formatter(name: &str, params: &[Storage]) -> Option<Body> {
    Some(match (name, params) {
        ("Format", [Storage::I64]) => |lib, args| lib.new_text(&(args[0] as i64).to_string()),
        ("Format", [Storage::U64]) => |lib, args| lib.new_text(&args[0].to_string()),
        ("Format", [Storage::F32]) => |lib, args| lib.new_text(&number::shortest(single(args[0]))),
        ("Format", [Storage::F64]) => |lib, args| lib.new_text(&number::shortest(double(args[0]))),
        _ => return None,
    })
}

/// The difference of the first characters that differ, or else of the lengths.
fn compare_ordinal(lib: &mut Library, args: &[u64]) -> Result<u64, Stop> {
    let order = match (lib.units(args[0])?, lib.units(args[1])?) {
        (Some(a), Some(b)) => match a.iter().zip(&b).find(|(x, y)| x != y) {
            Some((&x, &y)) => i32::from(x) - i32::from(y),
            // .NET compares the first characters before the lengths, and an empty string's is 0.
            None if a.is_empty() != b.is_empty() && a.iter().chain(&b).next() != Some(&0) => {
                let first = |units: &[u16]| units.first().copied().map_or(0, i32::from);
                first(&a) - first(&b)
            }
            None => a.len() as i32 - b.len() as i32,
        },
        (a, b) => i32::from(a.is_some()) - i32::from(b.is_some()),
    };
    Ok(order.cast_unsigned().into())
}
