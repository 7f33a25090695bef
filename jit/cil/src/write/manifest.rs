//! Writes the rows that describe the assembly as a whole.

use super::Writer;
use crate::model::{AssemblyName, Resource, ResourceContents};
use crate::{Result, Table, Token};

const SHA1: u32 = 0x8004;

impl<'a> Writer<'a> {
    pub(super) fn manifest(&mut self) -> Result<()> {
        let assembly = self.assembly;
        let only_guid = 1;
        self.tables
            .push(Table::Module, [0, self.heaps.text(&assembly.module_name), only_guid, 0, 0]);
        if let Some(manifest) = &assembly.manifest {
            let [a, b, c, d, flags, key, name, culture] = self.identity(manifest)?;
            let row =
                self.tables.push(Table::Assembly, [SHA1, a, b, c, d, flags, key, name, culture]);
            self.attributes(row, &manifest.attributes)?;
            self.security(row, &assembly.security)?;
        }
        for (_, library) in assembly.assembly_refs.iter() {
            let [a, b, c, d, flags, key, name, culture] = self.identity(library)?;
            let row =
                self.tables.push(Table::AssemblyRef, [a, b, c, d, flags, key, name, culture, 0]);
            self.attributes(row, &library.attributes)?;
        }
        for (_, module) in assembly.module_refs.iter() {
            self.tables.push(Table::ModuleRef, [self.heaps.text(&module.name)]);
        }
        for (_, file) in assembly.files.iter() {
            let (name, hash) = (self.heaps.text(&file.name), self.heaps.blob(&file.hash)?);
            self.tables.push(Table::File, [u32::from(!file.has_metadata), name, hash]);
        }
        for (_, ty) in assembly.exported_types.iter() {
            let (name, namespace) = (self.heaps.text(&ty.name), self.heaps.text(&ty.namespace));
            let location = self.tokens.get(ty.implementation)?.0;
            let row = self
                .tables
                .push(Table::ExportedType, [ty.flags.bits(), 0, name, namespace, location]);
            self.attributes(row, &ty.attributes)?;
        }
        for resource in &assembly.resources {
            let (location, offset) = match resource.contents {
                ResourceContents::Embedded(ref bytes) => {
                    (Token::NIL, self.code.add_resource(bytes))
                }
                ResourceContents::Elsewhere { location, offset } => {
                    (self.tokens.get(location)?, offset)
                }
            };
            let flags = if resource.is_public { Resource::PUBLIC } else { Resource::PRIVATE };
            let name = self.heaps.text(&resource.name);
            let row = self.tables.push(Table::ManifestResource, [offset, flags, name, location.0]);
            self.attributes(row, &resource.attributes)?;
        }
        for (parent, attribute) in &assembly.other_attributes {
            let parent = self.tokens.get(*parent)?;
            self.attributes(parent, std::slice::from_ref(attribute))?;
        }
        Ok(())
    }

    /// The columns that `Assembly` and `AssemblyRef` share.
    fn identity(&mut self, identity: &'a AssemblyName) -> Result<[u32; 8]> {
        let [major, minor, build, revision] = identity.version.map(u32::from);
        let key = self.heaps.blob(&identity.public_key)?;
        let (name, culture) = (self.heaps.text(&identity.name), self.heaps.text(&identity.culture));
        Ok([major, minor, build, revision, identity.flags.bits(), key, name, culture])
    }
}
