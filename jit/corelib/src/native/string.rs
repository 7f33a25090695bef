//! `System.String`, UTF-8, and the conversion of numbers to and from strings.

use std::str::FromStr;

use tatsu_types::{Storage, WellKnown};

use super::{Body, array, count, double, single};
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
        "ToUtf8" => |lib, args| {
            let text = lib.text(args[0])?.unwrap_or_default();
            let ty = lib.types.array_of(lib.types.well_known(WellKnown::Byte));
            let bytes = lib.guest.allocate(ty, text.len() as u32)?;
            let first = array::first_element(lib, &[bytes])?;
            lib.guest.write(first, text.as_bytes()).and(Ok(bytes))
        },
        "FromUtf8" => |lib, args| {
            let mut bytes = vec![0; lib.length(args[0])? as usize];
            let first = array::first_element(lib, args)?;
            lib.guest.read(first, &mut bytes)?;
            lib.new_text(&String::from_utf8_lossy(&bytes))
        },
        _ => return None,
    })
}

pub(super) fn find_formatter(name: &str, params: &[Storage]) -> Option<Body> {
    Some(match (name, params) {
        ("Format", [Storage::F32]) => |lib, args| lib.new_text(&number::shortest(single(args[0]))),
        ("Format", [Storage::F64]) => |lib, args| lib.new_text(&number::shortest(double(args[0]))),
        ("Format", [Storage::F32, Storage::Ref]) => |lib, args| {
            let format = lib.text(args[1])?.unwrap_or_default();
            lib.new_text_or_null(number::format_float(single(args[0]), &format))
        },
        ("Format", [Storage::F64, Storage::Ref]) => |lib, args| {
            let format = lib.text(args[1])?.unwrap_or_default();
            lib.new_text_or_null(number::format_float(double(args[0]), &format))
        },
        ("FormatInteger", _) => |lib, args| {
            let value = u128::from(args[0]) << 64 | u128::from(args[1]);
            let (bits, is_signed) = ((args[2] as u32).clamp(8, 128), args[3] as u8 != 0);
            let format = lib.text(args[4])?.unwrap_or_default();
            lib.new_text_or_null(number::format_integer(value, bits, is_signed, &format))
        },
        ("TryReadSingle", _) => |lib, args| parse(lib, args, f32::to_le_bytes),
        ("TryReadDouble", _) => |lib, args| parse(lib, args, f64::to_le_bytes),
        _ => return None,
    })
}

fn parse<F: FromStr, const SIZE: usize>(
    lib: &mut Library,
    args: &[u64],
    to_bytes: fn(F) -> [u8; SIZE],
) -> Result<u64, Stop> {
    let bytes = lib.text(args[0])?.and_then(|text| text.parse().ok()).map(to_bytes);
    lib.guest.write(args[1], &bytes.unwrap_or([0; SIZE])).and(Ok(bytes.is_some().into()))
}
