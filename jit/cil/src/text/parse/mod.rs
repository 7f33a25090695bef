//! Parses CIL text into the model, by recursive descent over a list of lexemes.
//!
//! A first scan declares every class, so that types resolve at once wherever they are used.
//! Members are always named by reference, and the writer joins those to their definitions.

mod attributes;
mod body;
mod class;
mod cursor;
mod data;
mod handlers;
mod lexer;
mod literals;
mod manifest;
mod marshal;
mod method;
mod preprocess;
mod references;
mod source;
mod types;

use std::borrow::Cow;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::flags::MethodFlags;
use crate::model::{Assembly, MemberIndex, MemberRef, MemberSig};
use crate::{Error, Result, Token};
use attributes::Owner;
use lexer::{Kind, Lexeme};
use references::Alias;
use source::{Source, Sources};

/// The deepest nesting of braces, and of values inside an attribute.
const MAX_BLOCK_DEPTH: usize = 500;

/// Parses text that has no file. An error starts with its line and column.
pub fn parse(text: &str) -> Result<Assembly> {
    parse_source(Source::new(None, text.to_owned()))
}

/// Parses a file in UTF-8, UTF-16 with a byte-order mark, or Latin-1.
pub fn parse_file(path: impl AsRef<Path>) -> Result<Assembly> {
    let path = path.as_ref();
    Source::read(path).and_then(parse_source).map_err(|error| error.in_file(path))
}

fn parse_source(source: Source) -> Result<Assembly> {
    let stem = source.path.as_deref().and_then(Path::file_stem);
    let assembly = Assembly::new(&stem.map_or("Program".into(), |stem| stem.to_string_lossy()));
    let (sources, lexemes) = preprocess::expand(source)?;
    let mut parser = Parser {
        sources: &sources,
        lexemes: &lexemes,
        position: 0,
        block_depth: 0,
        type_depth: 0,
        skipped_locals: 0,
        assembly,
        names: Names::default(),
        generics: Generics::default(),
        class: Assembly::GLOBALS,
        pending: Pending::default(),
    };
    parser.assembly.module_name.clear();
    parser.declare_classes()?;
    if let (Some(manifest), "") = (&parser.assembly.manifest, &*parser.assembly.module_name) {
        parser.assembly.module_name = format!("{}.dll", manifest.name);
    }
    let mut owner = Owner::Module;
    while parser.peek().kind != Kind::End {
        parser.declaration(&mut owner)?;
    }
    parser.finish()
}

type Name<'a> = Cow<'a, str>;

struct Parser<'a> {
    sources: &'a Sources,
    /// Ends with [`Kind::End`], which `position` never passes.
    lexemes: &'a [Lexeme],
    position: usize,
    block_depth: usize,
    type_depth: u32,
    /// How many slots `.locals` has jumped over, in all methods together.
    skipped_locals: usize,
    assembly: Assembly,
    names: Names<'a>,
    generics: Generics<'a>,
    /// The class being defined.
    class: Token,
    pending: Pending<'a>,
}

/// What names stand for throughout the text.
#[derive(Default)]
struct Names<'a> {
    /// By enclosing class and full name.
    classes: FxHashMap<(Option<Token>, Name<'a>), Token>,
    /// By the position of their `.class`.
    class_heads: FxHashMap<usize, Token>,
    libraries: FxHashMap<Name<'a>, Token>,
    files: FxHashMap<Name<'a>, Token>,
    exported_types: FxHashMap<(Option<Token>, Name<'a>), Token>,
    data_labels: FxHashMap<Name<'a>, u32>,
    aliases: FxHashMap<Name<'a>, Alias>,
}

/// The names that `!T` and `!!T` may use.
#[derive(Default)]
struct Generics<'a> {
    of_class: FxHashMap<Name<'a>, u32>,
    of_method: FxHashMap<Name<'a>, u32>,
    /// In a header whose parameters are not known yet: whether it has used an unknown name.
    used_early: Option<bool>,
}

/// What can be checked only at the end, each with its position.
#[derive(Default)]
struct Pending<'a> {
    /// Member references that must name a definition.
    local_members: Vec<(Token, usize)>,
    methods: Vec<(Token, usize)>,
    field_data: Vec<(Token, Name<'a>, usize)>,
}

impl Parser<'_> {
    /// One declaration outside any class. `owner` takes the attributes that follow.
    fn declaration(&mut self, owner: &mut Owner) -> Result<()> {
        if self.attribute_of(*owner)? {
            return Ok(());
        }
        *owner = Owner::Module;
        if self.eat(".namespace") {
            self.dotted_name()?;
            return self.block(|this| this.declaration(owner));
        }
        if let Some(security) = self.security()? {
            self.assembly.security.extend(security);
        } else if self.eat(".typedef") {
            self.alias()?;
        } else if !(self.manifest_declaration()? || self.member(owner)?) {
            return Err(self.expected("a declaration such as .assembly, .class or .method"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Assembly> {
        self.place_field_data()?;
        let index = MemberIndex::new(&self.assembly);
        for &(token, position) in &self.pending.local_members {
            let member = &self.assembly.member_refs[token];
            if index.find(member).is_none() {
                let cause = format!("`{}` is not defined with this signature", member.name);
                return Err(self.error_at(position, cause));
            }
        }
        for &(token, position) in &self.pending.methods {
            let method = &self.assembly.methods[token];
            let signature = MemberSig::Method(method.signature.clone());
            let first = index.find(&MemberRef {
                parent: method.owner,
                name: method.name.clone(),
                signature,
            });
            if first != Some(token) && method.flags.intersects(MethodFlags::ACCESS_MASK) {
                return Err(
                    self.error_at(position, format!("method `{}` is defined twice", method.name))
                );
            }
        }
        if self.lexemes.len() == 1 {
            return Err(Error::new("the text has no declarations"));
        }
        Ok(self.assembly)
    }
}

/// Splits a full type name at its last dot.
fn split_name(full_name: &str) -> (&str, &str) {
    match full_name.rsplit_once('.') {
        Some((namespace, name)) if !namespace.is_empty() && !name.is_empty() => (namespace, name),
        _ => ("", full_name),
    }
}
