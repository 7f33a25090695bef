//! Finds the metadata streams inside a PE file (ECMA-335 II.24.2, II.25).

use std::ops::Range;

use object::read::pe::{ImageNtHeaders, optional_header_magic};
use object::{LittleEndian as LE, ReadRef, pe};
use smallvec::SmallVec;

use crate::bytes::Cursor;
use crate::schema::METADATA_MAGIC;
use crate::{Error, Result, Token};

/// Where things lie in the file. Every range is within it.
pub(super) struct Image {
    pub sections: Sections,
    pub streams: Streams,
    pub entry_point: Token,
    pub resources_rva: u32,
}

#[derive(Default)]
pub(super) struct Streams {
    pub tables: Range<usize>,
    pub strings: Range<usize>,
    pub user_strings: Range<usize>,
    pub blobs: Range<usize>,
}

/// The RVA and file range of each section.
pub(super) struct Sections(SmallVec<[(u32, Range<usize>); 4]>);

impl Sections {
    /// The file range from `rva` to the end of its section.
    #[inline]
    pub fn range_from(&self, rva: u32) -> Result<Range<usize>> {
        let within = |(start, file): &(u32, Range<usize>)| {
            let offset = rva.checked_sub(*start)? as usize;
            (offset < file.len()).then(|| file.start + offset..file.end)
        };
        let range = self.0.iter().find_map(within);
        range.ok_or_else(|| Error::malformed(format_args!("address {rva:#x} is in no section")))
    }
}

fn bad_headers(error: object::Error) -> Error {
    Error::new(format_args!("truncated or damaged PE headers ({error})"))
}

fn not_dotnet(reason: &str) -> Error {
    Error::new(format_args!("not a .NET assembly ({reason})"))
}

impl Image {
    pub fn parse(file: &[u8]) -> Result<Image> {
        if !file.starts_with(b"MZ") {
            return Err(not_dotnet(if file.is_empty() {
                "the file is empty"
            } else {
                "no PE header"
            }));
        }
        let (sections, cli_rva) = match optional_header_magic(file).map_err(bad_headers)? {
            pe::IMAGE_NT_OPTIONAL_HDR64_MAGIC => parse_headers::<pe::ImageNtHeaders64>(file)?,
            _ => parse_headers::<pe::ImageNtHeaders32>(file)?,
        };
        let cli = file[sections.range_from(cli_rva)?]
            .read_at::<pe::ImageCor20Header>(0)
            .map_err(|()| Error::malformed("the CLI header ends too soon"))?;
        let metadata = sections.range_from(cli.meta_data.virtual_address.get(LE))?;
        Ok(Image {
            streams: parse_streams(file, metadata)?,
            sections,
            entry_point: Token(cli.entry_point_token_or_rva.get(LE)),
            resources_rva: cli.resources.virtual_address.get(LE),
        })
    }
}

/// Gives the sections and the RVA of the CLI header.
fn parse_headers<Headers: ImageNtHeaders>(file: &[u8]) -> Result<(Sections, u32)> {
    let dos = pe::ImageDosHeader::parse(file).map_err(bad_headers)?;
    let mut offset = dos.nt_headers_offset().into();
    let (headers, directories) = Headers::parse(file, &mut offset).map_err(bad_headers)?;
    let cli = directories
        .get(pe::IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR)
        .ok_or_else(|| Error::new(crate::error::NATIVE_IMAGE))?;
    let mut sections = SmallVec::new();
    for section in headers.sections(file, offset).map_err(bad_headers)?.iter() {
        let (start, size) = section.pe_file_range();
        let (start, end) = (start as usize, (start as usize).saturating_add(size as usize));
        if end > file.len() {
            let length = file.len();
            return Err(Error::new(format_args!(
                "truncated: the file has {length} bytes, but a section ends at {end}"
            )));
        }
        sections.push((section.virtual_address.get(LE), start..end));
    }
    Ok((Sections(sections), cli.virtual_address.get(LE)))
}

fn parse_streams(file: &[u8], metadata: Range<usize>) -> Result<Streams> {
    let mut at = Cursor::new(&file[metadata.clone()], "the metadata root");
    if at.u32()? != METADATA_MAGIC {
        return Err(at.error("has no signature"));
    }
    let _version_and_reserved = at.take(8)?;
    let version_length = at.u32()?;
    at.take(version_length as usize)?;
    let _flags = at.u16()?;
    let mut streams = Streams::default();
    for _ in 0..at.u16()? {
        let start = metadata.start.saturating_add(at.u32()? as usize);
        let end = start.saturating_add(at.u32()? as usize);
        let name = at.rest.split(|&byte| byte == 0).next().unwrap_or_default();
        at.take((name.len() + 1).next_multiple_of(4))?;
        if end > metadata.end {
            return Err(at.error("lists a stream that lies outside it"));
        }
        match name {
            b"#~" | b"#-" => streams.tables = start..end,
            b"#Strings" => streams.strings = start..end,
            b"#US" => streams.user_strings = start..end,
            b"#Blob" => streams.blobs = start..end,
            _ => {}
        }
    }
    Ok(streams)
}
