//! Prints what describes the assembly as a whole, and its data.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Printer, item};
use crate::flags::AssemblyFlags;
use crate::model::{Assembly, AssemblyName, ExportedType, MAX_NESTING, Resource, ResourceContents};
use crate::text::keywords::{ASSEMBLY_FLAGS, EXPORTED_TYPE_FLAGS, OWN_MACRO};
use crate::{Error, Result, Table, Token};

impl Printer<'_> {
    pub(super) fn manifest(&mut self) -> Result<()> {
        let assembly = self.assembly;
        for (_, module) in assembly.module_refs.iter() {
            self.line(".module extern ").name(&module.name);
        }
        let mut names = FxHashSet::default();
        for (token, library) in assembly.assembly_refs.iter() {
            self.line(".assembly extern ").assembly_head(library);
            if !names.insert(&library.name) {
                self.aliased_libraries.insert(token);
                self.put(" as ").library(token)?;
            }
            self.identity(library)?;
            self.close();
        }
        if let Some(manifest) = &assembly.manifest {
            self.line(".assembly ").assembly_head(manifest).identity(manifest)?;
            self.security(&assembly.security)?;
            self.close();
        }
        for (_, file) in assembly.files.iter() {
            self.line(if file.has_metadata { ".file " } else { ".file nometadata " })
                .name(&file.name);
            self.put(" .hash = ").bytes(&file.hash);
        }
        assembly.exported_types.iter().try_for_each(|(_, ty)| self.exported_type(ty))?;
        assembly.resources.iter().try_for_each(|resource| self.resource(resource))?;
        self.line(".module ").name(&assembly.module_name);
        for (parent, attribute) in &assembly.other_attributes {
            self.line(".custom ");
            if *parent != Assembly::MODULE {
                self.put("(").any_token(*parent)?;
                self.put(") ");
            }
            self.attribute(attribute)?;
        }
        Ok(())
    }

    /// The name by which the text refers to an assembly.
    pub(super) fn library(&mut self, token: Token) -> Result<&mut Self> {
        let name = &item(&self.assembly.assembly_refs, token)?.name;
        if self.aliased_libraries.contains(&token) {
            return Ok(self.name(&format!("{name}_{}", token.row())));
        }
        Ok(self.name(name))
    }

    fn assembly_head(&mut self, identity: &AssemblyName) -> &mut Self {
        // Other bits are hints for loaders of the past, and have no words.
        let flags = identity.flags & (AssemblyFlags::RETARGETABLE | AssemblyFlags::WINDOWS_RUNTIME);
        self.flags(ASSEMBLY_FLAGS, flags.bits()).name(&identity.name)
    }

    /// Leaves the block open.
    fn identity(&mut self, identity: &AssemblyName) -> Result<()> {
        self.open();
        self.attributes(&identity.attributes)?;
        if !identity.public_key.is_empty() {
            let is_whole = identity.flags.contains(AssemblyFlags::PUBLIC_KEY);
            self.line(if is_whole { ".publickey = " } else { ".publickeytoken = " });
            self.bytes(&identity.public_key);
        }
        if !identity.culture.is_empty() {
            self.line(".locale ").quoted('"', &identity.culture);
        }
        let [major, minor, build, revision] = identity.version;
        put!(self.line(".ver "), "{major}:{minor}:{build}:{revision}");
        Ok(())
    }

    fn exported_type(&mut self, ty: &ExportedType) -> Result<()> {
        let sayable = EXPORTED_TYPE_FLAGS.iter().fold(0, |mask, flag| mask | flag.mask);
        self.line(".class extern ").flags(EXPORTED_TYPE_FLAGS, ty.flags.bits() & sayable);
        self.full_name(&ty.namespace, &ty.name).block(|this| {
            this.location(ty.implementation)?;
            this.attributes(&ty.attributes)
        })
    }

    fn location(&mut self, location: Token) -> Result<()> {
        let assembly = self.assembly;
        match location.table() {
            Some(Table::File) => self.line(".file ").name(&item(&assembly.files, location)?.name),
            Some(Table::AssemblyRef) => self.line(".assembly extern ").library(location)?,
            _ => {
                let innermost = item(&assembly.exported_types, location)?;
                let enclosing = |ty: &&ExportedType| assembly.exported_types.get(ty.implementation);
                let path: Vec<_> =
                    std::iter::successors(Some(innermost), enclosing).take(MAX_NESTING).collect();
                if path.len() == MAX_NESTING {
                    return Err(Error::malformed("an exported type is nested in itself"));
                }
                self.line(".class extern ");
                for (index, ty) in path.into_iter().rev().enumerate() {
                    self.put(if index == 0 { "" } else { "/" }).full_name(&ty.namespace, &ty.name);
                }
                return self.check_size();
            }
        };
        self.check_size()
    }

    fn resource(&mut self, resource: &Resource) -> Result<()> {
        self.line(if resource.is_public { ".mresource public " } else { ".mresource private " });
        self.name(&resource.name).block(|this| {
            match resource.contents {
                // ilasm reads the contents from a file of the resource's name.
                ResourceContents::Embedded(ref bytes) => {
                    this.line("#ifdef ")
                        .put(OWN_MACRO)
                        .line("bytearray ")
                        .bytes(bytes)
                        .line("#endif");
                }
                ResourceContents::Elsewhere { location, offset } => {
                    this.location(location)?;
                    if location.is(Table::File) {
                        put!(this, " at {offset:#x}");
                    }
                }
            }
            this.attributes(&resource.attributes)
        })
    }

    /// Prints the data in order, with a label wherever a field starts.
    pub(super) fn data(&mut self) {
        let data = &self.assembly.data;
        let fields = self.assembly.fields.iter().filter_map(|(_, field)| field.data);
        let starts: BTreeSet<usize> = fields
            .map(|start| start as usize)
            .chain([0])
            .filter(|&start| start < data.len())
            .collect();
        for (&start, &end) in starts.iter().zip(starts.iter().skip(1).chain([&data.len()])) {
            put!(self.paragraph(".data "), "D_{start:04X} = bytearray ");
            self.bytes(&data[start..end]);
        }
    }
}
