//! The memory of static fields that have initial data.
//!
//! Such a field lives in the image itself. Fields may overlap there, and programs walk from one to
//! the next, so an engine must copy the data of a section as one block.

use tatsu_cil::Table;
use tatsu_types::{FieldId, LoadError, ModuleId, TypeSystem};

const ALIGNMENT: u32 = 8;

pub struct DataBlock<'a> {
    /// Equal for the fields that share the block.
    pub key: (ModuleId, u32),
    /// The first contents, to be copied to an address that is a multiple of eight.
    pub bytes: &'a [u8],
    /// Where the field lies in it.
    pub offset: u32,
}

impl<'a> DataBlock<'a> {
    /// The block runs from the section's first field to the section's end.
    pub fn of(types: &'a TypeSystem, field: FieldId) -> Result<DataBlock<'a>, LoadError> {
        types.field_data(field)?;
        let (module, token) = types.field_token(field);
        let metadata = types.metadata(module);
        let own = metadata.rva_of(token).expect("the field has data");
        let section_end = |rva| metadata.data_at(rva).ok().map(|rest| rest.as_ptr_range().end);
        let rows = metadata.tokens(Table::FieldRva).filter_map(|row| metadata.field_rva(row).ok());
        let starts = rows.map(|row| row.rva - row.rva % ALIGNMENT);
        let start = starts.filter(|&rva| section_end(rva) == section_end(own)).fold(own, u32::min);
        Ok(DataBlock { key: (module, start), bytes: metadata.data_at(start)?, offset: own - start })
    }
}
