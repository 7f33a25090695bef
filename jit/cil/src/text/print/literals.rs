//! Prints names, strings, numbers and bytes so that they read back exactly.

use super::Printer;
use crate::model::Constant;
use crate::sig::{Type, element};
use crate::text::keywords::{NATIVE_TYPES, SIMPLE_TYPES, is_name_byte, is_reserved, spelling};
use crate::{Error, Result};

const BYTES_PER_LINE: usize = 16;

fn is_identifier(word: &str) -> bool {
    word.bytes().next().is_some_and(|first| !first.is_ascii_digit() && first != b'`')
        && word.bytes().all(is_name_byte)
}

impl Printer<'_> {
    /// A name where the grammar allows dots.
    pub(super) fn name(&mut self, name: &str) -> &mut Self {
        if name.split('.').all(is_identifier) && !is_reserved(name) {
            return self.put(name);
        }
        self.quoted('\'', name)
    }

    /// A name where it does not.
    pub(super) fn identifier(&mut self, name: &str) -> &mut Self {
        if name.contains('.') { self.quoted('\'', name) } else { self.name(name) }
    }

    pub(super) fn method_name(&mut self, name: &str) -> &mut Self {
        if matches!(name, ".ctor" | ".cctor") { self.put(name) } else { self.name(name) }
    }

    pub(super) fn full_name(&mut self, namespace: &str, name: &str) -> &mut Self {
        if namespace.is_empty() {
            self.name(name)
        } else {
            self.name(&format!("{namespace}.{name}"))
        }
    }

    pub(super) fn quoted(&mut self, quote: char, text: &str) -> &mut Self {
        self.out.push(quote);
        for character in text.chars() {
            match character {
                '\n' => self.out.push_str("\\n"),
                '\r' => self.out.push_str("\\r"),
                '\t' => self.out.push_str("\\t"),
                _ if character == quote || character == '\\' => self.out.extend(['\\', character]),
                _ if character.is_ascii_control() => put!(self, "\\{:03o}", u32::from(character)),
                _ => self.out.push(character),
            }
        }
        self.out.push(quote);
        self
    }

    /// A string literal, as bytes if it holds what text cannot.
    pub(super) fn string(&mut self, units: &[u16]) {
        match String::from_utf16(units) {
            Ok(text) if !text.contains('\0') => self.quoted('"', &text),
            _ => {
                let bytes: Vec<u8> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
                self.put("bytearray ").bytes(&bytes)
            }
        };
    }

    /// Hexadecimal bytes in parentheses.
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.put("(").hex(bytes).put(")")
    }

    fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        for row in bytes.chunks(BYTES_PER_LINE) {
            if bytes.len() > BYTES_PER_LINE {
                self.trim().line("    ");
            }
            for byte in row {
                put!(self, "{byte:02X} ");
            }
        }
        self.trim()
    }

    /// A decimal where it reads back to the same bits, and otherwise `bits`.
    fn float(&mut self, decimal: String, is_exact: impl Fn(f64) -> bool, bits: String) {
        match decimal.parse::<f64>() {
            Ok(value) if value.is_finite() && is_exact(value) => self.put(&decimal),
            _ => self.put(&bits),
        };
    }

    /// ilasm reads every decimal as a `float64` first, so the check rounds twice too.
    fn float32_or(&mut self, value: f32, bits: String) {
        self.float(format!("{value:?}"), |read| (read as f32).to_bits() == value.to_bits(), bits);
    }

    fn float64_or(&mut self, value: f64, bits: String) {
        self.float(format!("{value:?}"), |read| read.to_bits() == value.to_bits(), bits);
    }

    pub(super) fn float32(&mut self, value: f32) {
        self.float32_or(value, format!("float32({:#010X})", value.to_bits()));
    }

    pub(super) fn float64(&mut self, value: f64) {
        self.float64_or(value, format!("float64({:#018X})", value.to_bits()));
    }

    /// ` = value`, if there is one.
    pub(super) fn constant(&mut self, constant: Option<&Constant>) -> Result<()> {
        let Some(Constant { element: code, value }) = constant else { return Ok(()) };
        self.put(" = ");
        match *code {
            element::CLASS => put!(self, "nullref"),
            element::STRING => self.string(&crate::bytes::utf16_units(value).collect::<Vec<_>>()),
            _ => {
                let ty =
                    Type::from_element(*code).filter(|ty| ty.fixed_size() == Some(value.len()));
                let ty = ty.ok_or_else(|| Error::malformed("a constant does not fit its type"))?;
                let bits = value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let unused = 64 - 8 * value.len();
                self.put(spelling(SIMPLE_TYPES, &ty).unwrap_or_default()).put("(");
                match ty {
                    Type::Bool => put!(self, "{}", bits != 0),
                    Type::Float32 => {
                        self.float32_or(f32::from_bits(bits as u32), format!("{bits:#X}"))
                    }
                    Type::Float64 => self.float64_or(f64::from_bits(bits), format!("{bits:#X}")),
                    Type::Int8 | Type::Int16 | Type::Int32 | Type::Int64 => {
                        put!(self, "{}", (bits as i64) << unused >> unused);
                    }
                    _ => put!(self, "{bits}"),
                }
                self.put(")");
            }
        }
        Ok(())
    }

    /// `marshal(...) `, if there is one.
    pub(super) fn marshal(&mut self, native_type: Option<&[u8]>) -> &mut Self {
        let Some(native_type) = native_type else { return self };
        self.put("marshal(");
        match native_type.first().and_then(|first| spelling(NATIVE_TYPES, first)) {
            Some(words) if native_type.len() == 1 => self.put(words),
            _ => self.put("{").hex(native_type).put("}"),
        };
        self.put(") ")
    }
}
