//! A bounds-checked cursor over metadata, and the compressed integers of ECMA-335 II.23.2.

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a [u8],
    /// What is being read, for errors.
    what: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], what: &'static str) -> Cursor<'a> {
        Cursor { rest: bytes, what }
    }

    #[cold]
    pub fn error(&self, problem: &str) -> Error {
        Error::malformed(format_args!("{} {problem}", self.what))
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.error("ends too soon"))
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// Consumes the next byte if it is `expected`.
    #[inline]
    pub fn eat(&mut self, expected: u8) -> bool {
        self.rest.first() == Some(&expected) && self.rest.split_off_first().is_some()
    }

    #[inline]
    pub fn compressed(&mut self) -> Result<u32> {
        match self.u8()? {
            first @ 0..=0x7F => Ok(first.into()),
            first @ 0x80..=0xBF => Ok(u16::from_be_bytes([first & 0x3F, self.u8()?]).into()),
            first @ 0xC0..=0xDF => {
                let [second, third, fourth] = self.array()?;
                Ok(u32::from_be_bytes([first & 0x1F, second, third, fourth]))
            }
            _ => Err(self.error("has an invalid compressed integer")),
        }
    }

    /// The sign is rotated into bit 0 of a 7, 14 or 29 bit field.
    pub fn compressed_signed(&mut self) -> Result<i32> {
        let before = self.rest.len();
        let rotated = self.compressed()? as i32;
        let bits = match before - self.rest.len() {
            1 => 7,
            2 => 14,
            _ => 29,
        };
        Ok((rotated >> 1) - ((rotated & 1) << (bits - 1)))
    }

    /// Bytes that follow their compressed length.
    #[inline]
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.compressed()?;
        self.take(length as usize)
    }
}

const MAX_COMPRESSED: usize = 0x1FFF_FFFF;

pub(crate) fn put_compressed(out: &mut Vec<u8>, value: usize) -> Result<()> {
    match value {
        0..=0x7F => out.push(value as u8),
        0x80..=0x3FFF => out.extend((value as u16 | 0x8000).to_be_bytes()),
        0x4000..=MAX_COMPRESSED => out.extend((value as u32 | 0xC000_0000).to_be_bytes()),
        _ => return Err(Error::new(format_args!("{value} is too large for metadata"))),
    }
    Ok(())
}

pub(crate) fn put_compressed_signed(out: &mut Vec<u8>, value: i32) -> Result<()> {
    let rotated = (value as u32).rotate_left(1);
    match value {
        -0x40..0x40 => out.push(rotated as u8 & 0x7F),
        -0x2000..0x2000 => out.extend((rotated as u16 & 0x3FFF | 0x8000).to_be_bytes()),
        -0x1000_0000..0x1000_0000 => {
            out.extend((rotated & 0x1FFF_FFFF | 0xC000_0000).to_be_bytes())
        }
        _ => return Err(Error::new(format_args!("{value} is too large for metadata"))),
    }
    Ok(())
}

/// Appends `bytes` after their compressed length.
pub(crate) fn put_counted(out: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
    put_compressed(out, bytes.len())?;
    out.extend_from_slice(bytes);
    Ok(())
}

/// Pads `out` with zeros to a multiple of `alignment`.
pub(crate) fn align(out: &mut Vec<u8>, alignment: usize) {
    out.resize(out.len().next_multiple_of(alignment), 0);
}

/// The units of little-endian UTF-16. A last odd byte is ignored.
pub(crate) fn utf16_units(bytes: &[u8]) -> impl ExactSizeIterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit))
}
