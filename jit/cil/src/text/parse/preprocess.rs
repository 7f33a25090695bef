//! Turns a file into one list of lexemes, obeying `#define`, `#ifdef` and `#include`.

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Lexeme, lexeme_at, unquote};
use super::source::{Source, Sources};
use crate::Result;
use crate::text::keywords::OWN_MACRO;

/// The deepest nesting of includes and macros.
const MAX_EXPANSION_DEPTH: usize = 64;
/// The most text that includes and macros may bring in, counting each use.
const MAX_EXPANDED_SIZE: usize = 1 << 25;
/// What each use counts for at least, so that empty ones cannot multiply for ever either.
const MIN_MACRO_SIZE: usize = 16;
const MIN_INCLUDE_SIZE: usize = 4096;

pub(super) fn expand(source: Source) -> Result<(Sources, Vec<Lexeme>)> {
    let mut preprocessor = Preprocessor {
        sources: Sources(vec![source]),
        reading: vec![(0, 0)],
        macros: FxHashMap::from_iter([(OWN_MACRO.to_owned(), None)]),
        conditions: Vec::new(),
        expanded_size: 0,
    };
    let lexemes = preprocessor.lexemes()?;
    Ok((preprocessor.sources, lexemes))
}

struct Preprocessor {
    sources: Sources,
    /// The sources being read, innermost last, each with its offset.
    reading: Vec<(u32, u32)>,
    /// Each macro, with the source of its body if it has one.
    macros: FxHashMap<String, Option<u32>>,
    conditions: Vec<Condition>,
    expanded_size: usize,
}

struct Condition {
    start: Lexeme,
    holds: bool,
    is_reached: bool,
}

impl Preprocessor {
    fn lexemes(&mut self) -> Result<Vec<Lexeme>> {
        let mut lexemes = Vec::new();
        loop {
            let lexeme = self.next();
            match lexeme.kind {
                Kind::End => {
                    if let Some(open) = self.conditions.last() {
                        return Err(self.sources.error(open.start, "this has no #endif"));
                    }
                    lexemes.push(lexeme);
                    return Ok(lexemes);
                }
                Kind::Unterminated if self.is_active() || self.sources.text(lexeme) == "/*" => {
                    let opening = self.sources.text(lexeme);
                    return Err(self
                        .sources
                        .error(lexeme, format_args!("this {opening} is never closed")));
                }
                Kind::Word if self.command(lexeme)? => {}
                _ if self.is_active() => lexemes.push(lexeme),
                _ => {}
            }
        }
    }

    fn peek(&self) -> Lexeme {
        let (source, offset) = self.reading[self.reading.len() - 1];
        lexeme_at(&self.sources.0[source as usize].text, source, offset)
    }

    fn next(&mut self) -> Lexeme {
        loop {
            let lexeme = self.peek();
            self.reading.pop();
            if lexeme.kind != Kind::End || self.reading.is_empty() {
                self.reading.push((lexeme.source, lexeme.end));
                return lexeme;
            }
        }
    }

    fn is_active(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_reached && condition.holds)
    }

    /// Obeys `word` if it is a command or a macro.
    fn command(&mut self, word: Lexeme) -> Result<bool> {
        let unmatched = |sources: &Sources| sources.error(word, "this has no #ifdef");
        match self.sources.text(word) {
            "#ifdef" => self.condition(word, true)?,
            "#ifndef" => self.condition(word, false)?,
            "#else" => {
                self.conditions.last_mut().ok_or_else(|| unmatched(&self.sources))?.holds ^= true
            }
            "#endif" => _ = self.conditions.pop().ok_or_else(|| unmatched(&self.sources))?,
            _ if !self.is_active() => {}
            "#define" => self.define()?,
            "#undef" => {
                let name = self.macro_name()?;
                self.macros.remove(&name);
            }
            "#include" => self.include()?,
            name => match self.macros.get(name) {
                Some(&Some(body)) => self.enter(body, word, MIN_MACRO_SIZE)?,
                _ => return Ok(false),
            },
        }
        Ok(true)
    }

    fn macro_name(&mut self) -> Result<String> {
        match self.next() {
            name if name.kind == Kind::Word => Ok(self.sources.text(name).to_owned()),
            other => Err(self.sources.error(other, "expected the name of a macro")),
        }
    }

    fn condition(&mut self, start: Lexeme, if_defined: bool) -> Result<()> {
        let name = self.macro_name()?;
        let holds = self.macros.contains_key(&name) == if_defined;
        self.conditions.push(Condition { start, holds, is_reached: self.is_active() });
        Ok(())
    }

    fn define(&mut self) -> Result<()> {
        let name = self.macro_name()?;
        let body = (self.peek().kind == Kind::String).then(|| {
            let string = self.next();
            let text = unquote(self.sources.text(string)).into_owned();
            self.add(Source { path: None, text, origin: Some(string) })
        });
        self.macros.insert(name, body);
        Ok(())
    }

    fn include(&mut self) -> Result<()> {
        let name = self.next();
        if name.kind != Kind::String {
            return Err(self.sources.error(name, "expected a file name in double quotes"));
        }
        let path = self.sources.path_beside(name, &unquote(self.sources.text(name)));
        let source = Source::read(&path).map_err(|cause| {
            self.sources.error(name, format_args!("cannot include {}: {cause}", path.display()))
        })?;
        let source = self.add(source);
        self.enter(source, name, MIN_INCLUDE_SIZE)
    }

    fn add(&mut self, source: Source) -> u32 {
        self.sources.0.push(source);
        self.sources.0.len() as u32 - 1
    }

    fn enter(&mut self, source: u32, from: Lexeme, least_size: usize) -> Result<()> {
        self.expanded_size += self.sources.0[source as usize].text.len().max(least_size);
        if self.reading.len() > MAX_EXPANSION_DEPTH || self.expanded_size > MAX_EXPANDED_SIZE {
            return Err(self.sources.error(from, "includes or macros expand without end"));
        }
        self.reading.push((source, 0));
        Ok(())
    }
}
