//! Reads an assembly in place.
//!
//! Opening parses only the headers. Every later access checks its own bounds, so a malformed row
//! is an error when it is reached and costs nothing until then.

mod body;
mod image;
mod lookup;
mod tables;

use std::ffi::CStr;
use std::ops::{Deref, Range};
use std::path::Path;

use memmap2::Mmap;

use crate::bytes::Cursor;
use crate::{Error, Result, Table, Token};
use image::Image;
use tables::Tables;

enum Storage {
    Mapped(Mmap),
    Owned(Vec<u8>),
    Static(&'static [u8]),
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Storage::Mapped(map) => map,
            Storage::Owned(bytes) => bytes,
            Storage::Static(bytes) => bytes,
        }
    }
}

/// A .NET image. [`crate::rows`] lists the methods that read its rows.
pub struct Module {
    bytes: Storage,
    image: Image,
    tables: Tables,
}

impl Module {
    /// Maps a `.dll` or `.exe`.
    pub fn open(path: impl AsRef<Path>) -> Result<Module> {
        let path = path.as_ref();
        let open = || {
            let file = std::fs::File::open(path)?;
            if !file.metadata()?.is_file() {
                return Err(Error::new("not a regular file"));
            }
            // SAFETY: the map is read-only and every read of it is bounds-checked. Like any
            // loader, we rely on nobody rewriting an assembly while it is in use.
            Module::new(Storage::Mapped(unsafe { Mmap::map(&file) }?))
        };
        open().map_err(|error| error.in_file(path))
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Module> {
        Module::new(Storage::Owned(bytes))
    }

    pub fn from_static(bytes: &'static [u8]) -> Result<Module> {
        Module::new(Storage::Static(bytes))
    }

    fn new(bytes: Storage) -> Result<Module> {
        let image = Image::parse(&bytes)?;
        let tables = Tables::parse(&bytes, image.streams.tables.clone())?;
        Ok(Module { bytes, image, tables })
    }

    /// The whole file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The assembly's simple name, or the module's name if it has no manifest.
    pub fn name(&self) -> Result<&str> {
        match self.tokens(Table::Assembly).next() {
            Some(assembly) => Ok(self.assembly_def(assembly)?.name),
            None => Ok(self.module_def(Token::new(Table::Module, 1))?.name),
        }
    }

    /// The `MethodDef` that starts the program.
    pub fn entry_point(&self) -> Option<Token> {
        self.image.entry_point.non_nil().filter(|token| token.is(Table::MethodDef))
    }

    /// The bytes from `rva` to the end of its section.
    #[inline]
    pub fn data_at(&self, rva: u32) -> Result<&[u8]> {
        Ok(&self.bytes[self.image.sections.range_from(rva)?])
    }

    /// The contents of the embedded resource at `offset`.
    pub fn resource_data(&self, offset: u32) -> Result<&[u8]> {
        let mut at = Cursor::new(self.data_at(self.image.resources_rva)?, "a resource");
        at.take(offset as usize)?;
        let length = at.u32()?;
        at.take(length as usize)
    }

    /// The operand of `ldstr`.
    pub fn user_string(&self, token: Token) -> Result<UserString<'_>> {
        if !token.is_user_string() {
            return Err(Error::malformed(format_args!("token {token} is not a string")));
        }
        let heap = self.heap_from(&self.image.streams.user_strings, token.row());
        Ok(UserString(Cursor::new(heap, "a string literal").counted()?.as_chunks().0))
    }

    #[inline]
    pub(crate) fn string(&self, offset: u32) -> Result<&str> {
        if offset == 0 {
            return Ok("");
        }
        let heap = self.heap_from(&self.image.streams.strings, offset);
        if let Some(name) = ascii_until_nul(heap) {
            return Ok(name);
        }
        CStr::from_bytes_until_nul(heap)
            .map_err(|_| Error::malformed("a name lies outside the string heap"))?
            .to_str()
            .map_err(|_| Error::malformed("a name is not UTF-8"))
    }

    #[inline]
    pub(crate) fn blob(&self, offset: u32) -> Result<&[u8]> {
        if offset == 0 {
            return Ok(&[]);
        }
        Cursor::new(self.heap_from(&self.image.streams.blobs, offset), "a blob").counted()
    }

    #[inline]
    fn heap_from(&self, heap: &Range<usize>, offset: u32) -> &[u8] {
        self.bytes.get(heap.start.saturating_add(offset as usize)..heap.end).unwrap_or_default()
    }
}

/// Finds the end of an ASCII name and checks it in one pass, a word at a time.
#[inline]
fn ascii_until_nul(heap: &[u8]) -> Option<&str> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    for (index, &word) in heap.as_chunks().0.iter().enumerate() {
        let word = u64::from_le_bytes(word);
        // The lowest bit set here is the top bit of the first byte that is zero or above 127.
        let stops = (word | word.wrapping_sub(ONES)) & (ONES << 7);
        if stops != 0 {
            let (name, rest) = heap.split_at(8 * index + stops.trailing_zeros() as usize / 8);
            // SAFETY: every byte before the first stop is from 1 to 127.
            return (rest[0] == 0).then(|| unsafe { str::from_utf8_unchecked(name) });
        }
    }
    None
}

impl std::fmt::Debug for Module {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Module").field(&self.name().unwrap_or("?")).finish()
    }
}

/// A string literal: UTF-16 that may hold unpaired surrogates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UserString<'a>(&'a [[u8; 2]]);

impl<'a> UserString<'a> {
    pub fn units(self) -> impl ExactSizeIterator<Item = u16> + 'a {
        self.0.iter().map(|&unit| u16::from_le_bytes(unit))
    }

    /// The units as little-endian bytes.
    pub fn as_bytes(self) -> &'a [u8] {
        self.0.as_flattened()
    }
}

impl std::fmt::Display for UserString<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&String::from_utf16_lossy(&self.units().collect::<Vec<_>>()))
    }
}
