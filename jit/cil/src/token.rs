//! Tokens: how IL and metadata name a row of a table.

use std::fmt;
use std::ops::Range;

macro_rules! tables {
    ($($name:ident = $number:literal,)*) => {
        /// A metadata table (ECMA-335 II.22).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Table {
            $($name = $number,)*
        }

        impl Table {
            /// Every table, indexed by its number.
            pub const ALL: [Table; Table::COUNT] = [$(Table::$name,)*];
        }
    };
}

tables! {
    Module = 0x00,
    TypeRef = 0x01,
    TypeDef = 0x02,
    FieldPtr = 0x03,
    Field = 0x04,
    MethodPtr = 0x05,
    MethodDef = 0x06,
    ParamPtr = 0x07,
    Param = 0x08,
    InterfaceImpl = 0x09,
    MemberRef = 0x0A,
    Constant = 0x0B,
    CustomAttribute = 0x0C,
    FieldMarshal = 0x0D,
    DeclSecurity = 0x0E,
    ClassLayout = 0x0F,
    FieldLayout = 0x10,
    StandAloneSig = 0x11,
    EventMap = 0x12,
    EventPtr = 0x13,
    Event = 0x14,
    PropertyMap = 0x15,
    PropertyPtr = 0x16,
    Property = 0x17,
    MethodSemantics = 0x18,
    MethodImpl = 0x19,
    ModuleRef = 0x1A,
    TypeSpec = 0x1B,
    ImplMap = 0x1C,
    FieldRva = 0x1D,
    EncLog = 0x1E,
    EncMap = 0x1F,
    Assembly = 0x20,
    AssemblyProcessor = 0x21,
    AssemblyOs = 0x22,
    AssemblyRef = 0x23,
    AssemblyRefProcessor = 0x24,
    AssemblyRefOs = 0x25,
    File = 0x26,
    ExportedType = 0x27,
    ManifestResource = 0x28,
    NestedClass = 0x29,
    GenericParam = 0x2A,
    MethodSpec = 0x2B,
    GenericParamConstraint = 0x2C,
}

impl Table {
    pub const COUNT: usize = 0x2D;
}

/// A table number in the top byte and a row, counted from 1, below it. Row 0 means "none".
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token(pub u32);

impl Token {
    pub const NIL: Token = Token(0);
    pub const MAX_ROW: u32 = 0x00FF_FFFF;
    const USER_STRING: u32 = 0x70;

    pub const fn new(table: Table, row: u32) -> Token {
        Token((table as u32) << 24 | row & Token::MAX_ROW)
    }

    /// The token of the row at `index`, counted from 0.
    pub const fn from_index(table: Table, index: usize) -> Token {
        Token::new(table, index as u32 + 1)
    }

    /// The operand of `ldstr` for the string at `offset` in the user-string heap.
    pub const fn user_string(offset: u32) -> Token {
        Token(Token::USER_STRING << 24 | offset & Token::MAX_ROW)
    }

    /// `None` for a user string or a number that names no table.
    #[inline]
    pub fn table(self) -> Option<Table> {
        Table::ALL.get((self.0 >> 24) as usize).copied()
    }

    pub const fn is(self, table: Table) -> bool {
        self.0 >> 24 == table as u32
    }

    pub const fn is_user_string(self) -> bool {
        self.0 >> 24 == Token::USER_STRING
    }

    pub const fn row(self) -> u32 {
        self.0 & Token::MAX_ROW
    }

    /// The row counted from 0. A nil token gives an index past the end of any table.
    pub const fn index(self) -> usize {
        self.row().wrapping_sub(1) as usize
    }

    pub const fn is_nil(self) -> bool {
        self.row() == 0
    }

    pub const fn to_le_bytes(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// `None` if the token is nil.
    pub const fn non_nil(self) -> Option<Token> {
        if self.is_nil() { None } else { Some(self) }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.table() {
            Some(table) => write!(f, "{table:?}({})", self.row()),
            None => fmt::Display::fmt(self, f),
        }
    }
}

/// Consecutive rows of one table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tokens(Range<u32>);

impl Tokens {
    pub fn new(table: Table, rows: Range<u32>) -> Tokens {
        let base = Token::new(table, 0).0;
        Tokens(base + rows.start..base + rows.end)
    }

    pub fn contains(&self, token: Token) -> bool {
        self.0.contains(&token.0)
    }
}

impl Iterator for Tokens {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        self.0.next().map(Token)
    }

    fn nth(&mut self, n: usize) -> Option<Token> {
        self.0.nth(n).map(Token)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Tokens {
    fn next_back(&mut self) -> Option<Token> {
        self.0.next_back().map(Token)
    }
}

impl ExactSizeIterator for Tokens {}
