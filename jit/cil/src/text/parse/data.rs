//! `.data`: bytes that static fields start with. Declarations follow one another without padding.

use super::Parser;
use super::literals::{Integers, utf16_bytes};
use crate::Result;

/// The most data that repeat counts may ask for.
const MAX_REPEATED_DATA: usize = 1 << 26;

impl Parser<'_> {
    /// The rest of a `.data`. Thread-local data becomes ordinary data: .NET Core has no other.
    pub(super) fn data(&mut self) -> Result<()> {
        if self.ahead(1) != "=" {
            self.eat_any(&["tls", "cil"]);
        }
        if self.at_name() && self.ahead(1) == "=" {
            let (position, label) = (self.position, self.name()?);
            self.advance();
            if self
                .names
                .data_labels
                .insert(label.clone(), self.assembly.data.len() as u32)
                .is_some()
            {
                return Err(
                    self.error_at(position, format_args!("data label `{label}` is defined twice"))
                );
            }
        }
        if self.at("{") {
            self.list(["{", "}"], Self::data_item).map(drop)
        } else {
            self.data_item()
        }
    }

    fn data_item(&mut self) -> Result<()> {
        let bytes = if self.eat("&") {
            // An address needs a native image, which .NET Core does not load, so it stays null.
            self.parenthesised(Self::name)?;
            vec![0; size_of::<u32>()]
        } else if self.eat("bytearray") {
            self.bytes()?
        } else if self.eat_any(&["char *", "wchar *"]) {
            [utf16_bytes(&self.parenthesised(Self::string)?), vec![0; 2]].concat()
        } else {
            self.repeated_scalar()?
        };
        self.assembly.data.extend(bytes);
        Ok(())
    }

    fn repeated_scalar(&mut self) -> Result<Vec<u8>> {
        let scalar = self.scalar_type()?;
        let value = match self.at("(") {
            true => self.parenthesised(|this| this.scalar(&scalar, Integers::AreValues))?,
            false => vec![0; scalar.1],
        };
        let (position, count) = (self.position, self.bracketed_number::<usize>()?.unwrap_or(1));
        if count > MAX_REPEATED_DATA.saturating_sub(self.assembly.data.len()) / value.len() {
            return Err(self.error_at(
                position,
                format_args!("the data exceeds {} MiB", MAX_REPEATED_DATA >> 20),
            ));
        }
        Ok(value.repeat(count))
    }

    /// Gives each field declared `at` a label its offset.
    pub(super) fn place_field_data(&mut self) -> Result<()> {
        for (field, label, position) in std::mem::take(&mut self.pending.field_data) {
            let undefined =
                || self.error_at(position, format_args!("data label `{label}` is not defined"));
            let offset = *self.names.data_labels.get(&label).ok_or_else(undefined)?;
            self.assembly.fields[field].data = Some(offset);
            // A label after the last byte still needs an address inside the data.
            self.assembly.data.resize(self.assembly.data.len().max(offset as usize + 1), 0);
        }
        Ok(())
    }
}
