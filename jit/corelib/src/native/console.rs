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
        "WriteError" => Some(|lib, args| {
            let text = lib.text(args[0])?.unwrap_or_default();
            lib.guest.output(Stream::Error, text.as_bytes());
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

fn print(lib: &mut Library, value: impl Display, ends_line: bool) -> Result<u64, Stop> {
    const USUAL_LENGTH: usize = 32;
    let mut text = Vec::with_capacity(USUAL_LENGTH);
    write!(text, "{value}").expect("a vector accepts every write");
    text.extend(ends_line.then_some(b'\n'));
    lib.guest.output(Stream::Output, &text);
    Ok(0)
}
