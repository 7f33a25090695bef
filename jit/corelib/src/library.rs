//! Reads and builds the library's objects in a guest's memory.

use tatsu_types::{Storage, TypeId, TypeSystem, WellKnown};

use crate::shape::characters_offset;
use crate::{Guest, Stop};

/// A guest, seen as strings, boxes and fields. Like a native method, each operation may allocate
/// several times, and objects must stay where they are until it returns.
pub struct Library<'a> {
    pub(crate) types: &'a TypeSystem,
    pub(crate) guest: &'a mut dyn Guest,
}

impl<'a> Library<'a> {
    pub fn new(types: &'a TypeSystem, guest: &'a mut dyn Guest) -> Library<'a> {
        Library { types, guest }
    }

    pub fn new_string(&mut self, units: impl IntoIterator<Item = u16>) -> Result<u64, Stop> {
        let bytes: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
        let string = self.allocate_string((bytes.len() / 2) as u32)?;
        self.guest.write(string + characters_offset(self.types), &bytes)?;
        Ok(string)
    }

    /// What `box` gives for the value at an address. That is the reference itself for a reference
    /// type, and null or a boxed `T` for a `Nullable<T>`.
    pub fn box_value(&mut self, ty: TypeId, value: u64) -> Result<u64, Stop> {
        if self.types.storage(ty) == Storage::Ref {
            return self.read_pointer(value);
        }
        if let Some(inner) = self.types.nullable_value(ty) {
            if self.read_integer(value, 1)? == 0 {
                return Ok(0);
            }
            return self.box_value(inner, value + self.field_offset(ty, "value")?);
        }
        let object = self.guest.allocate(ty, 0)?;
        self.guest.copy(object + self.word(), value, self.types.size_of(ty)?.into())?;
        Ok(object)
    }

    /// The inverse of [`Library::box_value`] for a `Nullable<T>`. Gives the address of a value in
    /// a box of its own. `object` must be null or a boxed `T`.
    pub fn unbox_nullable(&mut self, nullable: TypeId, object: u64) -> Result<u64, Stop> {
        let value = self.guest.allocate(nullable, 0)? + self.word();
        if let Some(inner) = self.types.nullable_value(nullable).filter(|_| object != 0) {
            let payload = value + self.field_offset(nullable, "value")?;
            self.guest.write(value, &[1])?;
            self.guest.copy(payload, object + self.word(), self.types.size_of(inner)?.into())?;
        }
        Ok(value)
    }

    /// The size of a pointer, which is also the offset of an object's contents.
    pub(crate) fn word(&self) -> u64 {
        self.types.pointer_size().into()
    }

    /// Zero-extends.
    pub(crate) fn read_integer(&mut self, address: u64, size: u64) -> Result<u64, Stop> {
        let mut bytes = [0; 8];
        self.guest.read(address, &mut bytes[..size as usize])?;
        Ok(u64::from_le_bytes(bytes))
    }

    pub(crate) fn read_pointer(&mut self, address: u64) -> Result<u64, Stop> {
        self.read_integer(address, self.word())
    }

    pub(crate) fn type_of(&mut self, object: u64) -> Result<TypeId, Stop> {
        let handle = self.read_pointer(object)?;
        self.guest.type_from_handle(handle)
    }

    /// The length of an array or a string.
    pub(crate) fn length(&mut self, object: u64) -> Result<u32, Stop> {
        Ok(self.read_integer(object + self.word(), 4)? as u32)
    }

    pub(crate) fn field_offset(&self, ty: TypeId, name: &str) -> Result<u64, Stop> {
        Ok(self.types.field_offset(self.types.field_named(ty, name)?)?.into())
    }

    pub(crate) fn allocate_string(&mut self, length: u32) -> Result<u64, Stop> {
        self.guest.allocate(self.types.well_known(WellKnown::String), length)
    }

    pub(crate) fn new_text(&mut self, text: &str) -> Result<u64, Stop> {
        self.new_string(text.encode_utf16())
    }

    pub(crate) fn new_text_or_null(&mut self, text: Option<String>) -> Result<u64, Stop> {
        text.map_or(Ok(0), |text| self.new_text(&text))
    }

    /// The code units of a string, or `None` for null.
    pub(crate) fn units(&mut self, string: u64) -> Result<Option<Vec<u16>>, Stop> {
        if string == 0 {
            return Ok(None);
        }
        let mut bytes = vec![0; 2 * self.length(string)? as usize];
        self.guest.read(string + characters_offset(self.types), &mut bytes)?;
        Ok(Some(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()))
    }

    /// A string's text, in which an unpaired surrogate becomes U+FFFD as on .NET's console.
    pub(crate) fn text(&mut self, string: u64) -> Result<Option<String>, Stop> {
        Ok(self.units(string)?.map(|units| String::from_utf16_lossy(&units)))
    }
}
