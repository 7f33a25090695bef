//! Steps through lexemes: keywords, names, lists, blocks and errors.

use std::fmt::Display;

use super::lexer::{Kind, Lexeme, unquote};
use super::{MAX_BLOCK_DEPTH, Name, Parser};
use crate::text::keywords::{FlagWord, Spellings};
use crate::{Error, Result};

/// How much of an unexpected lexeme an error quotes.
const MAX_QUOTED_CHARS: usize = 40;

impl<'a> Parser<'a> {
    fn lexeme(&self, position: usize) -> Lexeme {
        self.lexemes[position.min(self.lexemes.len() - 1)]
    }

    pub(super) fn peek(&self) -> Lexeme {
        self.lexemes[self.position]
    }

    pub(super) fn kind_ahead(&self, distance: usize) -> Kind {
        self.lexeme(self.position + distance).kind
    }

    /// The text of a lexeme to come. Quotes are part of it, so a quoted name equals no keyword.
    pub(super) fn ahead(&self, distance: usize) -> &'a str {
        self.sources.text(self.lexeme(self.position + distance))
    }

    pub(super) fn advance(&mut self) -> &'a str {
        let text = self.ahead(0);
        self.position += usize::from(self.peek().kind != Kind::End);
        text
    }

    pub(super) fn at(&self, text: &str) -> bool {
        self.ahead(0) == text
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    pub(super) fn at_words(&self, words: &str) -> bool {
        words.starts_with(self.ahead(0))
            && words.split(' ').enumerate().all(|(distance, word)| self.ahead(distance) == word)
    }

    /// Consumes several lexemes, given with spaces between them, or none.
    pub(super) fn eat_words(&mut self, words: &str) -> bool {
        let found = self.at_words(words);
        if found {
            self.position += words.split(' ').count();
        }
        found
    }

    pub(super) fn eat_any(&mut self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.eat_words(words))
    }

    pub(super) fn eat_spelling<T: Clone>(&mut self, table: Spellings<T>) -> Option<T> {
        table.iter().find(|(words, _)| self.eat_words(words)).map(|(_, value)| value.clone())
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(format_args!("`{text}`"))) }
    }

    pub(super) fn error_at(&self, position: usize, cause: impl Display) -> Error {
        self.sources.error(self.lexeme(position), cause)
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.position, cause)
    }

    pub(super) fn expected(&self, what: impl Display) -> Error {
        match self.peek().kind {
            Kind::End => self.error(format_args!("expected {what}, but the text ends")),
            _ => self.error(format_args!(
                "expected {what}, found `{:.MAX_QUOTED_CHARS$}`",
                self.ahead(0)
            )),
        }
    }

    /// Applies one flag of `table`, or `flags(N)`, if that comes next.
    pub(super) fn flag(&mut self, table: &[FlagWord], bits: &mut u32) -> Result<bool> {
        if self.eat_words("flags (") {
            *bits = self.int32()? as u32;
            return self.expect(")").map(|()| true);
        }
        let flag = table.iter().find(|flag| self.eat_words(flag.words));
        Ok(flag.map(|flag| *bits = *bits & !flag.mask | flag.value).is_some())
    }

    pub(super) fn flags(&mut self, table: &[FlagWord]) -> Result<u32> {
        let mut bits = 0;
        while self.flag(table, &mut bits)? {}
        Ok(bits)
    }

    pub(super) fn at_name(&self) -> bool {
        matches!(self.peek().kind, Kind::Word | Kind::Quoted)
    }

    pub(super) fn name(&mut self) -> Result<Name<'a>> {
        match self.peek().kind {
            Kind::Word => Ok(self.advance().into()),
            Kind::Quoted => match unquote(self.advance()) {
                name if name.contains('\0') => {
                    Err(self.error_at(self.position - 1, "a name cannot hold NUL"))
                }
                name => Ok(name),
            },
            _ => Err(self.expected("a name")),
        }
    }

    /// A name whose parts may be quoted one by one, as in `System.'value'.Holder`.
    pub(super) fn dotted_name(&mut self) -> Result<Name<'a>> {
        let mut name = self.name()?;
        loop {
            let (previous, next) = (self.lexemes[self.position - 1], self.peek());
            let awaits_part = previous.kind != Kind::Quoted && name.ends_with('.');
            if self.at(".") || next.kind == Kind::Directive && next.start == previous.end {
                name.to_mut().push_str(self.advance());
            } else if awaits_part && self.at_name() {
                name.to_mut().push_str(&self.name()?);
            } else {
                return Ok(name);
            }
        }
    }

    pub(super) fn between<T>(
        &mut self,
        [opening, closing]: [&str; 2],
        contents: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(opening)?;
        let value = contents(self)?;
        self.expect(closing).map(|()| value)
    }

    pub(super) fn parenthesised<T>(
        &mut self,
        contents: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.between(["(", ")"], contents)
    }

    /// Items between brackets, with commas between them.
    pub(super) fn list<T>(
        &mut self,
        [opening, closing]: [&str; 2],
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.expect(opening)?;
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(item(self)?);
            if !self.eat(",") && !self.at(closing) {
                return Err(self.expected(format_args!("`,` or `{closing}`")));
            }
        }
        Ok(items)
    }

    /// Runs `contents` one level deeper.
    pub(super) fn nested(&mut self, contents: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.block_depth == MAX_BLOCK_DEPTH {
            return Err(
                self.error(format_args!("blocks are nested more than {MAX_BLOCK_DEPTH} deep"))
            );
        }
        self.block_depth += 1;
        contents(self)?;
        self.block_depth -= 1;
        Ok(())
    }

    /// Items between braces.
    pub(super) fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let opening = self.position;
        self.expect("{")?;
        self.nested(|this| {
            while !this.eat("}") {
                if this.peek().kind == Kind::End {
                    return Err(this.error_at(opening, "this { is never closed"));
                }
                item(this)?;
            }
            Ok(())
        })
    }
}
