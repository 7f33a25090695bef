//! Splits text into lexemes. They are only spans; the parser reads values from them, because
//! what `1E` or `0A` means depends on where it stands.

use std::borrow::Cow;

use crate::text::keywords::is_name_byte;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, keyword or instruction, with any dots inside it.
    Word,
    /// A word that starts with a dot.
    Directive,
    Number,
    /// `'name'`.
    Quoted,
    /// `"text"`.
    String,
    Punctuation,
    /// A string or comment without its end.
    Unterminated,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub kind: Kind,
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

/// The lexeme of `text` that starts at or after `offset`.
pub(super) fn lexeme_at(text: &str, source: u32, offset: u32) -> Lexeme {
    let rest = skip_blanks(&text[offset as usize..]);
    let (kind, length) = match rest.as_bytes() {
        [] => (Kind::End, 0),
        [b'/', b'*', ..] => (Kind::Unterminated, 2),
        [b'"', ..] => quoted(rest.as_bytes(), Kind::String),
        [b'\'', ..] => quoted(rest.as_bytes(), Kind::Quoted),
        [b'.', b'.', b'.', ..] => (Kind::Punctuation, 3),
        [b':', b':', ..] => (Kind::Punctuation, 2),
        [b'0'..=b'9', ..] | [b'-' | b'.', b'0'..=b'9', ..] | [b'-', b'.', b'0'..=b'9', ..] => {
            (Kind::Number, number_length(rest.as_bytes()))
        }
        [b'.', next, ..] if starts_word(*next) => (Kind::Directive, word_length(rest)),
        [first, ..] if starts_word(*first) => (Kind::Word, word_length(rest)),
        _ => (Kind::Punctuation, 1),
    };
    let start = text.len() - rest.len();
    Lexeme { kind, source, start: start as u32, end: (start + length) as u32 }
}

fn is_blank(character: char) -> bool {
    // Old editors leave NUL and Ctrl-Z at the end, and joined files a byte-order mark inside.
    // Semicolons mean nothing, but authors add them from habit.
    character.is_whitespace() || matches!(character, ';' | '\0' | '\x1A' | '\u{FEFF}')
}

fn skip_blanks(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_start_matches(is_blank);
        if rest.starts_with("//") {
            rest = rest.find(['\n', '\r']).map_or("", |end| &rest[end..]);
        } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|it| it.split_once("*/"))
        {
            rest = after;
        } else {
            return rest;
        }
    }
}

fn starts_word(byte: u8) -> bool {
    is_name_byte(byte) || byte == b'#' || !byte.is_ascii()
}

fn word_length(text: &str) -> usize {
    let continues =
        |it: char| if it.is_ascii() { it == '.' || is_name_byte(it as u8) } else { !is_blank(it) };
    text.char_indices().skip(1).find(|&(_, it)| !continues(it)).map_or(text.len(), |(end, _)| end)
}

fn number_length(text: &[u8]) -> usize {
    let is_hex = matches!(text.strip_prefix(b"-").unwrap_or(text), [b'0', b'x' | b'X', ..]);
    let continues = |index: usize| match text[index - 1..] {
        [_, b'.', b'.', ..] => false,
        [_, b'.', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => !is_hex,
        _ => text[index].is_ascii_alphanumeric(),
    };
    (1..text.len()).find(|&index| !continues(index)).unwrap_or(text.len())
}

fn quoted(text: &[u8], kind: Kind) -> (Kind, usize) {
    let mut index = 1;
    loop {
        index += match text.get(index..).unwrap_or_default() {
            [closing, ..] if *closing == text[0] => return (kind, index + 1),
            [] | [b'\n', ..] => return (Kind::Unterminated, 1),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
}

/// The contents of a quoted lexeme, with its escapes replaced.
pub(super) fn unquote(lexeme: &str) -> Cow<'_, str> {
    let mut rest = &lexeme[1..lexeme.len() - 1];
    if !rest.contains('\\') {
        return rest.into();
    }
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        if let Some(code) = escape
            .get(..3)
            .filter(|it| !it.starts_with('+'))
            .and_then(|it| u8::from_str_radix(it, 8).ok())
        {
            text.push(code.into());
            rest = &escape[3..];
            continue;
        }
        let mut characters = escape.chars();
        let escaped = characters.next();
        rest = characters.as_str();
        match escaped {
            // A continued line resumes at its first visible character.
            Some('\r' | '\n') | None => rest = rest.trim_start(),
            Some('0') => text.push('\0'),
            Some('a') => text.push('\x07'),
            Some('b') => text.push('\x08'),
            Some('f') => text.push('\x0C'),
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('t') => text.push('\t'),
            Some('v') => text.push('\x0B'),
            Some(other) => text.push(other),
        }
    }
    (text + rest).into()
}
