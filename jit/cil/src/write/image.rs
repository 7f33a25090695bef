//! Wraps code and metadata in a PE file (ECMA-335 II.24.2, II.25).
//!
//! Field data has a writable section of its own. It comes first, so that every address is known
//! before the metadata is packed. There is no import table or start-up stub: only .NET Framework
//! on Windows XP needed them.

use std::hash::BuildHasher;

use object::pe;
use object::write::pe::{NtHeaders, Writer};
use rustc_hash::FxSeededState;

use super::heaps::Heaps;
use crate::bytes::align;
use crate::schema::METADATA_MAGIC;
use crate::{Error, Result, Token};

const SECTION_ALIGNMENT: u32 = 0x2000;
const FILE_ALIGNMENT: u32 = 0x200;
pub(super) const DATA_RVA: u32 = SECTION_ALIGNMENT;
const CLI_HEADER_SIZE: usize = size_of::<pe::ImageCor20Header>();
const MAX_IMAGE_SIZE: usize = 1 << 30;

/// The `.text` section, which starts with room for the CLI header.
pub(super) struct Code {
    pub bytes: Vec<u8>,
    rva: u32,
    resources: Vec<u8>,
}

impl Code {
    pub fn new(data_size: usize) -> Code {
        let rva =
            DATA_RVA + (data_size.min(MAX_IMAGE_SIZE) as u32).next_multiple_of(SECTION_ALIGNMENT);
        Code { bytes: vec![0; CLI_HEADER_SIZE], rva, resources: Vec::new() }
    }

    pub fn next_rva(&self) -> u32 {
        self.rva.wrapping_add(self.bytes.len() as u32)
    }

    /// Gives the resource's offset.
    pub fn add_resource(&mut self, bytes: &[u8]) -> u32 {
        align(&mut self.resources, 8);
        let offset = self.resources.len() as u32;
        self.resources.extend((bytes.len() as u32).to_le_bytes());
        self.resources.extend_from_slice(bytes);
        offset
    }

    /// Appends what `write` produces, and gives its RVA and size.
    fn directory(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> [u32; 2] {
        align(&mut self.bytes, 8);
        let rva = self.next_rva();
        write(&mut self.bytes);
        match self.next_rva().wrapping_sub(rva) {
            0 => [0, 0],
            size => [rva, size],
        }
    }
}

pub(super) fn build(
    data: &[u8],
    mut code: Code,
    tables: Vec<u8>,
    heaps: Heaps<'_>,
    entry_point: Token,
) -> Result<Vec<u8>> {
    let contents = [data, &code.bytes, &tables, &heaps.strings, &heaps.user_strings, &heaps.blobs];
    let version_id =
        [1, 2].map(|seed| FxSeededState::with_seed(seed).hash_one(contents).to_le_bytes());
    let streams: [(&str, &[u8]); 5] = [
        ("#~", &tables),
        ("#Strings", &heaps.strings),
        ("#US", &heaps.user_strings),
        ("#GUID", version_id.as_flattened()),
        ("#Blob", &heaps.blobs),
    ];
    let resources = std::mem::take(&mut code.resources);
    let [resources_rva, resources_size] = code.directory(|out| out.extend(resources));
    let [metadata_rva, metadata_size] = code.directory(|out| put_metadata(out, streams));
    if data.len() + code.bytes.len() > MAX_IMAGE_SIZE {
        return Err(Error::new("the image would exceed 1 GiB"));
    }

    let runtime_version_2_5 = 0x0005_0002;
    let header = [
        CLI_HEADER_SIZE as u32,
        runtime_version_2_5,
        metadata_rva,
        metadata_size,
        pe::COMIMAGE_FLAGS_ILONLY.0,
        entry_point.0,
        resources_rva,
        resources_size,
    ];
    code.bytes[..size_of_val(&header)].copy_from_slice(header.map(u32::to_le_bytes).as_flattened());
    wrap(data, &code, entry_point.is_nil())
}

fn put_metadata(out: &mut Vec<u8>, streams: [(&str, &[u8]); 5]) {
    const VERSION: &[u8; 12] = b"v4.0.30319\0\0";
    let root = out.len();
    let format_1_1 = 0x0001_0001;
    out.extend(
        [METADATA_MAGIC, format_1_1, 0, VERSION.len() as u32].map(u32::to_le_bytes).as_flattened(),
    );
    out.extend(VERSION);
    out.extend([0, 0, streams.len() as u8, 0]);
    let headers = streams.map(|(name, _)| {
        let header = out.len();
        out.extend([0; 8].iter().chain(name.as_bytes()).chain(&[0]));
        align(out, 4);
        header
    });
    for (header, (_, bytes)) in headers.into_iter().zip(streams) {
        let start = out.len();
        out.extend_from_slice(bytes);
        align(out, 4);
        let place = [start - root, out.len() - start].map(|number| (number as u32).to_le_bytes());
        out[header..header + 8].copy_from_slice(place.as_flattened());
    }
}

fn wrap(data: &[u8], code: &Code, is_library: bool) -> Result<Vec<u8>> {
    let mut image = Vec::new();
    let mut writer = Writer::new(false, SECTION_ALIGNMENT, FILE_ALIGNMENT, &mut image);
    writer.reserve_dos_header_and_stub();
    writer.reserve_nt_headers(pe::IMAGE_NUMBEROF_DIRECTORY_ENTRIES);
    writer.reserve_section_headers(1 + u16::from(!data.is_empty()));
    let data_size = data.len() as u32;
    let data_section = (data_size > 0).then(|| writer.reserve_data_section(data_size, data_size));
    let text = writer.reserve_text_section(code.bytes.len() as u32);
    debug_assert_eq!(text.virtual_address, code.rva);
    writer.set_data_directory(
        pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR,
        code.rva,
        CLI_HEADER_SIZE as u32,
    );

    let kind = if is_library { pe::IMAGE_FILE_DLL } else { pe::IMAGE_FILE_EXECUTABLE_IMAGE };
    writer.write_dos_header_and_stub().map_err(Error::new)?;
    writer.write_nt_headers(NtHeaders {
        machine: pe::IMAGE_FILE_MACHINE_I386,
        time_date_stamp: 0,
        characteristics: kind
            | pe::IMAGE_FILE_EXECUTABLE_IMAGE
            | pe::IMAGE_FILE_LARGE_ADDRESS_AWARE,
        major_linker_version: 8,
        minor_linker_version: 0,
        address_of_entry_point: 0,
        image_base: 0x40_0000,
        major_operating_system_version: 4,
        minor_operating_system_version: 0,
        major_image_version: 0,
        minor_image_version: 0,
        major_subsystem_version: 4,
        minor_subsystem_version: 0,
        subsystem: pe::IMAGE_SUBSYSTEM_WINDOWS_CUI,
        dll_characteristics: pe::IMAGE_DLLCHARACTERISTICS_DYNAMIC_BASE
            | pe::IMAGE_DLLCHARACTERISTICS_NX_COMPAT
            | pe::IMAGE_DLLCHARACTERISTICS_NO_SEH,
        size_of_stack_reserve: 0x10_0000,
        size_of_stack_commit: 0x1000,
        size_of_heap_reserve: 0x10_0000,
        size_of_heap_commit: 0x1000,
    });
    writer.write_section_headers();
    if let Some(section) = data_section {
        writer.write_section(section.file_offset, data);
    }
    writer.write_section(text.file_offset, &code.bytes);
    Ok(image)
}
