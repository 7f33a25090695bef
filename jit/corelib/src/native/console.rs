//! `System.Console`.

use std::fmt::Display;
use std::io::Write;

use tatsu_types::Storage;

use super::{Body, double, single};
use crate::{Library, Stop, Stream, number};

pub(super) fn find(name: &str, params: &[Storage]) -> Option<Body> {
    match name {
        "Write" => writer::<false>(params),
        "WriteLine" => writer::<true>(params),
        "WriteOutput" => Some(|lib, args| write_to(lib, Stream::Output, args[0])),
        "WriteError" => Some(|lib, args| write_to(lib, Stream::Error, args[0])),
        "Capture" => Some(|lib, args| {
            lib.guest.state().capture = (lib.read_pointer(args[0])? != 0).then_some(args[0]);
            Ok(0)
        }),
        _ => None,
    }
}

fn writer<const LINE: bool>(params: &[Storage]) -> Option<Body> {
    Some(match params {
        [] => |lib, _| print(lib, "", LINE),
        [Storage::U8] => {
            |lib, args| print(lib, if args[0] as u8 == 0 { "False" } else { "True" }, LINE)
        }
        [Storage::U16] => |lib, args| print(lib, String::from_utf16_lossy(&[args[0] as u16]), LINE),
        [Storage::I32] => |lib, args| print(lib, args[0] as i32, LINE),
        [Storage::U32] => |lib, args| print(lib, args[0] as u32, LINE),
        [Storage::I64] => |lib, args| print(lib, args[0] as i64, LINE),
        [Storage::U64] => |lib, args| print(lib, args[0], LINE),
        [Storage::F32] => |lib, args| print(lib, number::shortest(single(args[0])), LINE),
        [Storage::F64] => |lib, args| print(lib, number::shortest(double(args[0])), LINE),
        [Storage::Ref] => |lib, args| {
            let text = lib.text(args[0])?.unwrap_or_default();
            print(lib, text, LINE)
        },
        _ => return None,
    })
}

fn write_to(lib: &mut Library, stream: Stream, string: u64) -> Result<u64, Stop> {
    let text = lib.text(string)?.unwrap_or_default();
    lib.guest.output(stream, text.as_bytes());
    Ok(0)
}

/// Appends to the `StringBuilder` that the static field at `field` holds.
#[cold]
fn capture(lib: &mut Library, field: u64, text: &str) -> Result<u64, Stop> {
    let builder = lib.read_pointer(field)?;
    let class = lib.type_of(builder)?;
    let buffer_field = builder + lib.field_offset(class, "_buffer")?;
    let length_field = builder + lib.field_offset(class, "_length")?;
    let (mut buffer, used) = (lib.read_pointer(buffer_field)?, lib.read_integer(length_field, 4)?);
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let length = used as u32 + (bytes.len() / 2) as u32;
    let array = lib.type_of(buffer)?;
    let first = u64::from(lib.types.array_data_offset(array));
    if length > lib.length(buffer)? {
        let larger = lib.guest.allocate(array, length.saturating_mul(2))?;
        lib.guest.copy(larger + first, buffer + first, 2 * used)?;
        lib.guest.write_reference(buffer_field, larger)?;
        buffer = larger;
    }
    lib.guest.write(buffer + first + 2 * used, &bytes)?;
    lib.guest.write(length_field, &length.to_le_bytes()).and(Ok(0))
}

fn print(lib: &mut Library, value: impl Display, ends_line: bool) -> Result<u64, Stop> {
    if let Some(field) = lib.guest.state().capture {
        return capture(lib, field, &format!("{value}{}", if ends_line { "\n" } else { "" }));
    }
    const USUAL_LENGTH: usize = 32;
    let mut text = Vec::with_capacity(USUAL_LENGTH);
    write!(text, "{value}").expect("a vector accepts every write");
    text.extend(ends_line.then_some(b'\n'));
    lib.guest.output(Stream::Output, &text);
    Ok(0)
}
