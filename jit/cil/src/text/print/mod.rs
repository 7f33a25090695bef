//! Prints the model as text that both the parser here and ilasm turn back into the same assembly.

/// Appends formatted text.
macro_rules! put {
    ($printer:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        // Writing to a `String` cannot fail.
        let _ = write!($printer.out, $($format)*);
    }};
}

mod body;
mod handlers;
mod literals;
mod manifest;
mod members;
mod references;

use rustc_hash::FxHashSet;

use super::keywords::FlagWord;
use crate::model::{Assembly, Item, List, Members};
use crate::{Error, Result, Token};

/// Every use of a name prints it in full, so a small malformed file could print without end.
const MAX_TEXT_SIZE: usize = 1 << 29;

/// The whole assembly as text.
pub fn print(assembly: &Assembly) -> Result<String> {
    let members = assembly.members()?;
    let mut printer = Printer {
        assembly,
        members: &members,
        aliased_libraries: FxHashSet::default(),
        out: String::new(),
        indent: 0,
        depth: 0,
    };
    printer.manifest()?;
    printer.members_of(Assembly::GLOBALS)?;
    for (token, _) in assembly.types.iter().skip(1).filter(|(_, ty)| ty.enclosing.is_none()) {
        printer.type_def(token)?;
    }
    printer.data();
    printer.out.push('\n');
    Ok(printer.out)
}

struct Printer<'a> {
    assembly: &'a Assembly,
    members: &'a [Option<Members>],
    /// References to an assembly whose name an earlier reference has taken.
    aliased_libraries: FxHashSet<Token>,
    out: String,
    indent: usize,
    /// How deep the type being printed is, counting those that tokens lead to.
    depth: u32,
}

fn item<T: Item>(list: &List<T>, token: Token) -> Result<&T> {
    list.get(token).ok_or_else(|| Error::malformed(format_args!("token {token} is out of place")))
}

impl Printer<'_> {
    fn put(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    /// Starts a line with `text`.
    fn line(&mut self, text: &str) -> &mut Self {
        if !self.out.is_empty() {
            self.out.push('\n');
        }
        self.out.extend(std::iter::repeat_n("  ", self.indent));
        self.put(text)
    }

    /// Starts a line with `text`, after an empty one unless it opens a block.
    fn paragraph(&mut self, text: &str) -> &mut Self {
        if !self.out.is_empty() && !self.out.ends_with('{') {
            self.out.push('\n');
        }
        self.line(text)
    }

    fn open(&mut self) {
        self.line("{").indent += 1;
    }

    fn close(&mut self) {
        self.indent -= 1;
        self.line("}");
    }

    fn block(&mut self, contents: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.open();
        contents(self)?;
        self.close();
        Ok(())
    }

    fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        for (index, item) in items.into_iter().enumerate() {
            print(self.put(if index == 0 { "" } else { ", " }), item)?;
        }
        Ok(())
    }

    /// Prints the words for `bits`, each followed by a space, or the number if they cannot say all.
    fn flags(&mut self, table: &[FlagWord], bits: impl Into<u32>) -> &mut Self {
        let bits = bits.into();
        let matching = || table.iter().filter(|flag| bits & flag.mask == flag.value);
        if matching().fold(0, |said, flag| said | flag.value) != bits {
            put!(self, "flags({bits:#x}) ");
            return self;
        }
        for flag in matching() {
            if flag.words.contains(['[', ':']) {
                self.out.extend(flag.words.split(' '));
            } else {
                self.put(flag.words);
            }
            self.put(" ");
        }
        self
    }

    /// Drops the space after the last word.
    fn trim(&mut self) -> &mut Self {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self
    }

    fn check_size(&self) -> Result<()> {
        if self.out.len() > MAX_TEXT_SIZE {
            return Err(Error::new(format_args!(
                "the text would exceed {} MiB",
                MAX_TEXT_SIZE >> 20
            )));
        }
        Ok(())
    }
}
