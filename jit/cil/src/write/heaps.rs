//! Builds the string, blob and user-string heaps, storing each value once.

use rustc_hash::FxHashMap;

use crate::bytes::{put_compressed, put_counted};
use crate::schema::Sizes;
use crate::{Error, Result, Token};

pub(super) struct Heaps<'a> {
    pub strings: Vec<u8>,
    pub blobs: Vec<u8>,
    pub user_strings: Vec<u8>,
    string_offsets: FxHashMap<&'a str, u32>,
    blob_offsets: FxHashMap<Box<[u8]>, u32>,
    user_string_tokens: FxHashMap<Token, Token>,
}

impl Default for Heaps<'_> {
    /// Offset 0 of each heap is the empty value.
    fn default() -> Self {
        Heaps {
            strings: vec![0],
            blobs: vec![0],
            user_strings: vec![0],
            string_offsets: FxHashMap::from_iter([("", 0)]),
            blob_offsets: FxHashMap::from_iter([(Box::default(), 0)]),
            user_string_tokens: FxHashMap::default(),
        }
    }
}

impl<'a> Heaps<'a> {
    pub fn text(&mut self, text: &'a str) -> u32 {
        *self.string_offsets.entry(text).or_insert_with(|| {
            let offset = self.strings.len() as u32;
            self.strings.extend_from_slice(text.as_bytes());
            self.strings.push(0);
            offset
        })
    }

    pub fn blob(&mut self, bytes: &[u8]) -> Result<u32> {
        if let Some(&offset) = self.blob_offsets.get(bytes) {
            return Ok(offset);
        }
        let offset = self.blobs.len() as u32;
        put_counted(&mut self.blobs, bytes)?;
        self.blob_offsets.insert(bytes.into(), offset);
        Ok(offset)
    }

    /// The image's token for the model's string `token`.
    pub fn user_string(&mut self, token: Token, units: &[u16]) -> Result<Token> {
        if let Some(&new) = self.user_string_tokens.get(&token) {
            return Ok(new);
        }
        if self.user_strings.len() > Token::MAX_ROW as usize {
            return Err(Error::new("string literals exceed the 16 MiB that tokens can address"));
        }
        let new = Token::user_string(self.user_strings.len() as u32);
        put_compressed(&mut self.user_strings, 2 * units.len() + 1)?;
        self.user_strings.extend(units.iter().flat_map(|unit| unit.to_le_bytes()));
        // The last byte says whether sorting needs more than plain ASCII rules (II.24.2.4).
        let is_special =
            |unit: &u16| matches!(unit, 0x01..=0x08 | 0x0E..=0x1F | 0x27 | 0x2D | 0x7F..);
        self.user_strings.push(units.iter().any(is_special).into());
        self.user_string_tokens.insert(token, new);
        Ok(new)
    }

    pub fn wide_flags(&self) -> u8 {
        let flag = |heap: &[u8], flag| if heap.len() > usize::from(u16::MAX) { flag } else { 0 };
        flag(&self.strings, Sizes::WIDE_STRINGS) | flag(&self.blobs, Sizes::WIDE_BLOBS)
    }
}
