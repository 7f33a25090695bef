//! The texts that lexemes point into: the file, what it includes, and its macros.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::lexer::Lexeme;
use crate::{Error, Result};

const MAX_FILE_SIZE: u64 = 1 << 30;

pub(super) struct Source {
    pub path: Option<PathBuf>,
    pub text: String,
    /// For the body of a macro, the string that defined it.
    pub origin: Option<Lexeme>,
}

impl Source {
    pub fn new(path: Option<PathBuf>, text: String) -> Source {
        Source { path, text, origin: None }
    }

    pub fn read(path: &Path) -> Result<Source> {
        let bytes = read_file(path)?;
        if bytes.starts_with(b"MZ") {
            return Err(Error::new("this is a binary, not CIL text"));
        }
        Ok(Source::new(Some(path.to_owned()), decode(bytes)))
    }
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    match std::fs::metadata(path)? {
        file if !file.is_file() => Err(Error::new("not a regular file")),
        file if file.len() > MAX_FILE_SIZE => Err(Error::new("the file exceeds 1 GiB")),
        _ => Ok(std::fs::read(path)?),
    }
}

fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|latin1| latin1.as_bytes().iter().copied().map(char::from).collect()),
    }
}

pub(super) struct Sources(pub Vec<Source>);

impl Sources {
    #[inline]
    pub fn text(&self, lexeme: Lexeme) -> &str {
        &self.0[lexeme.source as usize].text[lexeme.start as usize..lexeme.end as usize]
    }

    /// The source file that `lexeme` came from, and its place there.
    fn locate(&self, mut lexeme: Lexeme) -> (&Source, usize) {
        while let Some(origin) = self.0[lexeme.source as usize].origin {
            lexeme = origin;
        }
        (&self.0[lexeme.source as usize], lexeme.start as usize)
    }

    /// The file that `name` means where `lexeme` stands.
    pub fn path_beside(&self, lexeme: Lexeme, name: &str) -> PathBuf {
        let folder = self.locate(lexeme).0.path.as_deref().and_then(Path::parent);
        folder.unwrap_or(Path::new("")).join(name.replace('\\', "/"))
    }

    #[cold]
    pub fn error(&self, lexeme: Lexeme, cause: impl Display) -> Error {
        let (source, offset) = self.locate(lexeme);
        let before = &source.text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        let error = Error::new(cause).at(line, column);
        match &source.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }
}
