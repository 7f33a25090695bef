//! Declarations about the assembly as a whole.

use super::lexer::Kind;
use super::source::read_file;
use super::{Name, Parser, split_name};
use crate::flags::{AssemblyFlags, TypeFlags};
use crate::model::{AssemblyName, ExportedType, File, Resource, ResourceContents};
use crate::text::keywords::{ASSEMBLY_FLAGS, EXPORTED_TYPE_FLAGS};
use crate::{Result, Token};

impl<'a> Parser<'a> {
    /// Parses a manifest declaration, if one comes next.
    pub(super) fn manifest_declaration(&mut self) -> Result<bool> {
        if self.eat_words(".assembly extern") {
            self.assembly_ref()?;
        } else if self.eat(".assembly") {
            let (flags, name) = self.assembly_head()?;
            self.assembly.manifest = Some(self.identity(flags, &name)?);
        } else if self.eat_words(".module extern") {
            let name = self.dotted_name()?;
            self.module_ref(&name);
        } else if self.eat(".module") {
            if self.at_name() {
                self.dotted_name()?;
            }
        } else if self.eat_words(".class extern") {
            self.exported_type()?;
        } else if self.eat(".mresource") {
            self.resource()?;
        } else if !self.image_setting()? {
            return if self.eat(".file") { self.file().map(|()| true) } else { Ok(false) };
        }
        Ok(true)
    }

    /// Notes the names of this assembly and module during the first scan, if one comes next.
    pub(super) fn own_name(&mut self) -> Result<bool> {
        if self.ahead(1) == "extern" {
            return Ok(false);
        }
        if self.eat(".assembly") {
            self.assembly.manifest = Some(AssemblyName::new(&self.assembly_head()?.1));
        } else if self.at(".module") && matches!(self.kind_ahead(1), Kind::Word | Kind::Quoted) {
            self.advance();
            self.assembly.module_name = self.dotted_name()?.into();
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Skips a setting that only native loaders and linkers read, if one comes next.
    fn image_setting(&mut self) -> Result<bool> {
        if self.eat_any(&[
            ".file alignment",
            ".imagebase",
            ".stackreserve",
            ".subsystem",
            ".corflags",
        ]) {
            self.int64()?;
        } else if self.eat(".vtfixup") {
            self.bracketed_number::<u32>()?;
            while self.eat_any(&[
                "int32",
                "int64",
                "fromunmanaged",
                "callmostderived",
                "retainappdomain",
            ]) {}
            self.expect("at")?;
            self.name()?;
        } else if self.eat_words(".vtable =") {
            self.bytes()?;
        } else if self.eat(".typelist") {
            self.block(|this| this.class_name().map(drop))?;
        } else {
            return Ok(self.eat(".mscorlib"));
        }
        Ok(true)
    }

    fn assembly_head(&mut self) -> Result<(AssemblyFlags, Name<'a>)> {
        const PLATFORMS: &[&str] =
            &["legacy library", "noplatform", "cil", "x86", "ia64", "amd64", "arm", "arm64"];
        let mut flags = 0;
        while self.ahead(1) != "{"
            && (self.flag(ASSEMBLY_FLAGS, &mut flags)? || self.eat_any(PLATFORMS))
        {}
        Ok((AssemblyFlags::from_bits_retain(flags), self.dotted_name()?))
    }

    fn assembly_ref(&mut self) -> Result<()> {
        let (flags, name) = self.assembly_head()?;
        let alias = if self.eat("as") { self.dotted_name()? } else { name.clone() };
        let (identity, token) = (self.identity(flags, &name)?, self.library(alias));
        self.assembly.assembly_refs[token] = identity;
        self.names.libraries.entry(name).or_insert(token);
        Ok(())
    }

    fn identity(&mut self, flags: AssemblyFlags, name: &str) -> Result<AssemblyName> {
        let mut identity = AssemblyName { flags, ..AssemblyName::new(name) };
        self.block(|this| {
            if this.eat(".ver") {
                for (index, part) in identity.version.iter_mut().enumerate() {
                    if index == 0 || this.eat(":") {
                        *part = if this.eat("*") { 0 } else { this.int32()? as u16 };
                    }
                }
            } else if this.eat_words(".publickey =") {
                identity.flags |= AssemblyFlags::PUBLIC_KEY;
                identity.public_key = this.bytes()?;
            } else if this.eat_words(".publickeytoken =") {
                identity.flags -= AssemblyFlags::PUBLIC_KEY;
                identity.public_key = this.bytes()?;
            } else if this.eat_any(&[".locale", ".culture"]) {
                identity.culture = this.culture()?;
            } else if this.eat_words(".hash =") {
                this.bytes()?;
            } else if this.eat_any(&[".hash algorithm", ".processor"]) {
                this.int32()?;
            } else if let Some(security) = this.security()? {
                this.assembly.security.extend(security);
            } else if !this.eat("auto") && !this.attribute_into(&mut identity.attributes)? {
                return Err(this.expected("a detail of the assembly, such as .ver"));
            }
            Ok(())
        })?;
        Ok(identity)
    }

    fn culture(&mut self) -> Result<String> {
        if !self.eat("=") {
            return self.string().map(Name::into_owned);
        }
        let bytes = self.bytes()?;
        let units = crate::bytes::utf16_units(&bytes);
        Ok(String::from_utf16_lossy(&units.take_while(|&unit| unit != 0).collect::<Vec<_>>()))
    }

    fn file(&mut self) -> Result<()> {
        let has_metadata = !self.eat("nometadata");
        let name = self.dotted_name()?;
        self.eat(".entrypoint");
        let hash = if self.eat_words(".hash =") { self.bytes()? } else { Vec::new() };
        self.eat(".entrypoint");
        let token = self.assembly.files.push(File { name: name.to_string(), has_metadata, hash });
        self.names.files.insert(name, token);
        Ok(())
    }

    /// The file, assembly or exported type that holds something, if one comes next.
    fn location(&mut self) -> Result<Option<Token>> {
        let position = self.position;
        let found = if self.eat_words(".assembly extern") {
            let name = self.dotted_name()?;
            Some(self.library(name))
        } else if self.eat(".file") {
            let name = self.dotted_name()?;
            self.names.files.get(&name).copied()
        } else if self.eat_words(".class extern") {
            let mut enclosing = None;
            loop {
                let key = (enclosing, self.dotted_name()?);
                enclosing = self.names.exported_types.get(&key).copied();
                if enclosing.is_none() || !self.eat("/") {
                    break enclosing;
                }
            }
        } else {
            return Ok(None);
        };
        found.map(Some).ok_or_else(|| self.error_at(position, "this names nothing declared above"))
    }

    fn exported_type(&mut self) -> Result<()> {
        let flags = TypeFlags::from_bits_retain(self.flags(EXPORTED_TYPE_FLAGS)?);
        let full_name = self.dotted_name()?;
        let (namespace, name) = split_name(&full_name);
        let mut ty = ExportedType {
            namespace: namespace.into(),
            name: name.into(),
            flags,
            ..Default::default()
        };
        self.block(|this| {
            if let Some(location) = this.location()? {
                ty.implementation = location;
            } else if this.eat(".class") {
                this.int32()?;
            } else if !this.attribute_into(&mut ty.attributes)? {
                return Err(this.expected("the place of the type, such as .assembly extern"));
            }
            Ok(())
        })?;
        let enclosing = Some(ty.implementation).filter(|it| it.is(crate::Table::ExportedType));
        self.names
            .exported_types
            .insert((enclosing, full_name), self.assembly.exported_types.push(ty));
        Ok(())
    }

    fn resource(&mut self) -> Result<()> {
        let is_public = self.eat("public");
        self.eat("private");
        let (position, file_name) = (self.position, self.dotted_name()?);
        let name = if self.eat("as") { self.dotted_name()? } else { file_name.clone() };
        let (mut contents, mut attributes) = (None, Vec::new());
        self.block(|this| {
            if let Some(location) = this.location()? {
                let offset = if this.eat("at") { this.number()? } else { 0 };
                contents = Some(ResourceContents::Elsewhere { location, offset });
            } else if this.eat("bytearray") {
                contents = Some(ResourceContents::Embedded(this.bytes()?));
            } else if !this.attribute_into(&mut attributes)? {
                return Err(this.expected("the place of the resource, such as .file"));
            }
            Ok(())
        })?;
        let embed = || {
            let path = self.sources.path_beside(self.lexemes[position], &file_name);
            let bytes = read_file(&path).map(ResourceContents::Embedded);
            bytes.map_err(|cause| {
                self.error_at(position, format_args!("cannot embed {}: {cause}", path.display()))
            })
        };
        let contents = contents.map_or_else(embed, Ok)?;
        self.assembly.resources.push(Resource {
            name: name.into(),
            is_public,
            contents,
            attributes,
        });
        Ok(())
    }
}
