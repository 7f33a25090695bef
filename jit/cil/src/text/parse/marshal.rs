//! `marshal(...)`: how a value is passed to native code (ECMA-335 II.7.4, II.23.4).

use super::Parser;
use super::lexer::Kind;
use crate::Result;
use crate::bytes::{put_compressed, put_counted};
use crate::text::keywords::{NATIVE_TYPES, VARIANT_TYPES};

const POINTER: u8 = 0x10;
const FIXED_STRING: u8 = 0x17;
const SAFE_ARRAY: u8 = 0x1D;
const FIXED_ARRAY: u8 = 0x1E;
const ARRAY: u8 = 0x2A;
const CUSTOM: u8 = 0x2C;
/// An array's element type when none is given.
const UNSPECIFIED: u8 = 0x50;

impl Parser<'_> {
    /// Parses a `marshal(...)`, if one comes next.
    pub(super) fn marshal(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.eat_words("marshal (") {
            return Ok(None);
        }
        let mut blob = Vec::new();
        if self.at("{") {
            blob = self.between(["{", "}"], Self::hex)?;
        } else {
            self.native_type(&mut blob)?;
        }
        self.expect(")").map(|()| Some(blob))
    }

    fn native_type(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        let start = blob.len();
        if self.eat("custom") {
            let mut names = self.list(["(", ")"], Self::string)?;
            // The short form leaves out the GUID and the native type's name.
            names.splice(..0, vec!["".into(); 4usize.saturating_sub(names.len())]);
            blob.push(CUSTOM);
            names.iter().try_for_each(|name| put_counted(blob, name.as_bytes()))?;
        } else if self.eat_words("fixed sysstring") {
            blob.push(FIXED_STRING);
            self.between(["[", "]"], |this| this.compressed(blob))?;
        } else if self.eat_words("fixed array") {
            blob.push(FIXED_ARRAY);
            self.between(["[", "]"], |this| this.compressed(blob))?;
            self.nested(|this| this.native_type(blob))?;
        } else if self.eat("safearray") {
            self.safe_array(blob)?;
        } else if let Some(code) = self.eat_spelling(NATIVE_TYPES) {
            blob.push(code);
            if self.eat_words("( iidparam =") {
                self.compressed(blob)?;
                self.expect(")")?;
            }
        }
        if self.eat("*") {
            blob.insert(start, POINTER);
        }
        if self.at("[") {
            if blob.len() == start {
                blob.push(UNSPECIFIED);
            }
            blob.insert(start, ARRAY);
            self.between(["[", "]"], |this| this.array_size(blob))?;
        }
        Ok(())
    }

    /// Nothing, `COUNT`, `+PARAMETER` or `COUNT+PARAMETER`.
    fn array_size(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        let count = self.at_number().then(|| self.number()).transpose()?;
        let parameter = self.eat("+").then(|| self.number()).transpose()?;
        let numbers = match (count, parameter) {
            (None, None) => vec![],
            (None, Some(parameter)) => vec![parameter],
            (Some(count), _) => vec![parameter.unwrap_or(0), count, parameter.is_some().into()],
        };
        numbers.into_iter().try_for_each(|number| put_compressed(blob, number))
    }

    fn safe_array(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        let mut variant = self.eat_spelling(VARIANT_TYPES).unwrap_or(0);
        while let Some(flag) =
            self.eat_spelling(&[("vector", 0x1000), ("[ ]", 0x2000), ("&", 0x4000)])
        {
            variant |= flag;
        }
        blob.push(SAFE_ARRAY);
        put_compressed(blob, variant as usize)?;
        if self.at(",") && self.kind_ahead(1) == Kind::String {
            self.advance();
            put_counted(blob, self.string()?.as_bytes())?;
        }
        Ok(())
    }

    fn compressed(&mut self, blob: &mut Vec<u8>) -> Result<()> {
        let position = self.position;
        put_compressed(blob, self.number()?).map_err(|cause| self.error_at(position, cause))
    }
}
