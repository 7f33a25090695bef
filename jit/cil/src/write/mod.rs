//! Turns the model into a PE image. The same model always gives the same bytes.

mod body;
mod definitions;
mod heaps;
mod image;
mod manifest;
mod references;
mod renumber;
mod tables;

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::model::{Assembly, Attribute, GenericParam};
use crate::sig::{SigWriter, Signature};
use crate::{Error, Result, Table, Token};
use heaps::Heaps;
use image::Code;
use renumber::Renumbering;
use tables::Tables;

/// Makes `dotnet` run a program on the newest runtime that it has, from 2.1 on.
pub const RUNTIME_CONFIG: &str = r#"{
  "runtimeOptions": {
    "framework": { "name": "Microsoft.NETCore.App", "version": "2.1.0" },
    "rollForward": "LatestMajor",
    "configProperties": { "System.Globalization.Invariant": true }
  }
}
"#;

/// Writes `image` to `path`, and beside it the `.runtimeconfig.json` that `dotnet` needs.
pub fn write_program(path: impl AsRef<Path>, image: &[u8]) -> Result<()> {
    let write = |path: &Path, bytes: &[u8]| {
        std::fs::write(path, bytes).map_err(|error| Error::from(error).in_file(path))
    };
    write(path.as_ref(), image)?;
    write(&path.as_ref().with_extension("runtimeconfig.json"), RUNTIME_CONFIG.as_bytes())
}

impl Assembly {
    /// The image of a `.dll` that runs on any processor.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let members = self.members()?;
        let mut writer = Writer {
            assembly: self,
            tokens: Renumbering::new(self, &members),
            tables: Tables::default(),
            heaps: Heaps::default(),
            code: Code::new(self.data.len()),
            generic_owners: Vec::new(),
            local_signatures: FxHashMap::default(),
            scratch: Vec::new(),
        };
        writer.manifest()?;
        writer.definitions(&members)?;
        let entry_point = writer.tokens.definition(self.entry_point.unwrap_or_default())?;
        writer.references()?;
        let Writer { tables, heaps, code, .. } = writer;
        let stream = tables.into_stream(heaps.wide_flags())?;
        image::build(&self.data, code, stream, heaps, entry_point)
    }
}

struct Writer<'a> {
    assembly: &'a Assembly,
    tokens: Renumbering<'a>,
    tables: Tables,
    heaps: Heaps<'a>,
    code: Code,
    /// Generic parameters wait here, because their table interleaves types and methods.
    generic_owners: Vec<(Token, &'a [GenericParam])>,
    /// The `StandAloneSig` row for each blob of locals.
    local_signatures: FxHashMap<u32, Token>,
    scratch: Vec<u8>,
}

impl Writer<'_> {
    /// The blob that holds `signature`.
    fn signature(&mut self, signature: Signature<'_>) -> Result<u32> {
        self.scratch.clear();
        let renumber = |token| self.tokens.get(token);
        SigWriter { out: &mut self.scratch, renumber }.signature(signature)?;
        self.heaps.blob(&self.scratch)
    }

    fn attributes(&mut self, parent: Token, attributes: &[Attribute]) -> Result<()> {
        for attribute in attributes {
            let constructor = self.tokens.get(attribute.constructor)?;
            let value = self.heaps.blob(&attribute.value)?;
            self.tables.push(Table::CustomAttribute, [parent.0, constructor.0, value]);
        }
        Ok(())
    }
}
