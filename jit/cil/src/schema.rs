//! How columns are stored (ECMA-335 II.24.2.6). The reader and the writer both work from this.

use crate::Table::{self, *};
use crate::Token;

pub(crate) const MAX_COLUMNS: usize = 9;
pub(crate) const METADATA_MAGIC: u32 = 0x424A_5342;

#[derive(Clone, Copy)]
pub(crate) enum Column {
    U16,
    U32,
    Text,
    Guid,
    Blob,
    Index(Table),
    Coded(Coding),
}

/// The tables that a coded index chooses between, in tag order.
#[derive(Clone, Copy)]
pub(crate) struct Coding(&'static [Table]);

/// Stands for a tag that ECMA-335 leaves unused.
const UNUSED: Table = EncLog;

pub(crate) const TYPE_DEF_OR_REF: Coding = Coding(&[TypeDef, TypeRef, TypeSpec]);
pub(crate) const HAS_CONSTANT: Coding = Coding(&[Field, Param, Property]);
#[rustfmt::skip]
pub(crate) const HAS_CUSTOM_ATTRIBUTE: Coding = Coding(&[
    MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity,
    Property, Event, StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, File, ExportedType,
    ManifestResource, GenericParam, GenericParamConstraint, MethodSpec,
]);
pub(crate) const HAS_FIELD_MARSHAL: Coding = Coding(&[Field, Param]);
pub(crate) const HAS_DECL_SECURITY: Coding = Coding(&[TypeDef, MethodDef, Assembly]);
pub(crate) const MEMBER_REF_PARENT: Coding =
    Coding(&[TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec]);
pub(crate) const HAS_SEMANTICS: Coding = Coding(&[Event, Property]);
pub(crate) const METHOD_DEF_OR_REF: Coding = Coding(&[MethodDef, MemberRef]);
pub(crate) const MEMBER_FORWARDED: Coding = Coding(&[Field, MethodDef]);
pub(crate) const IMPLEMENTATION: Coding = Coding(&[File, AssemblyRef, ExportedType]);
pub(crate) const ATTRIBUTE_TYPE: Coding = Coding(&[UNUSED, UNUSED, MethodDef, MemberRef, UNUSED]);
pub(crate) const RESOLUTION_SCOPE: Coding = Coding(&[Module, ModuleRef, AssemblyRef, TypeRef]);
pub(crate) const TYPE_OR_METHOD_DEF: Coding = Coding(&[TypeDef, MethodDef]);

impl Coding {
    #[inline]
    fn tag_bits(self) -> u32 {
        self.0.len().next_power_of_two().trailing_zeros()
    }

    #[inline]
    pub fn decode(self, cell: u32) -> Option<Token> {
        let row = cell >> self.tag_bits();
        let table = *self.0.get((cell - (row << self.tag_bits())) as usize)?;
        (table != UNUSED && row <= Token::MAX_ROW).then(|| Token::new(table, row))
    }

    pub fn encode(self, token: Token) -> Option<u32> {
        if token.is_nil() {
            return Some(0);
        }
        let tag = self.0.iter().position(|&table| token.is(table))?;
        Some(token.row() << self.tag_bits() | tag as u32)
    }
}

impl Column {
    /// The stored form of `value`, which is a token for an index column.
    pub fn encode(self, value: u32) -> Option<u32> {
        match self {
            Column::Index(table) => {
                let token = Token(value);
                (token.is(table) || token.is_nil()).then_some(token.row())
            }
            Column::Coded(coding) => coding.encode(Token(value)),
            _ => Some(value),
        }
    }
}

/// The counts that decide how wide each column is.
pub(crate) struct Sizes {
    pub rows: [u32; Table::COUNT],
    /// The `WIDE_` bits of heaps that need four-byte indices.
    pub heaps: u8,
}

impl Sizes {
    pub const WIDE_STRINGS: u8 = 1;
    pub const WIDE_GUIDS: u8 = 2;
    pub const WIDE_BLOBS: u8 = 4;

    pub fn width(&self, column: Column) -> u8 {
        let overflows = |table: Table, bits: u32| self.rows[table as usize] >= 1 << bits;
        let wide = match column {
            Column::U16 => false,
            Column::U32 => true,
            Column::Text => self.heaps & Sizes::WIDE_STRINGS != 0,
            Column::Guid => self.heaps & Sizes::WIDE_GUIDS != 0,
            Column::Blob => self.heaps & Sizes::WIDE_BLOBS != 0,
            Column::Index(table) => overflows(table, 16),
            Column::Coded(coding) => coding.0.iter().any(|&t| overflows(t, 16 - coding.tag_bits())),
        };
        if wide { 4 } else { 2 }
    }
}

impl Table {
    /// The column by which ECMA-335 requires this table to be sorted.
    pub(crate) const fn key_column(self) -> Option<usize> {
        match self {
            InterfaceImpl | CustomAttribute | FieldMarshal | MethodImpl | NestedClass => Some(0),
            GenericParamConstraint => Some(0),
            Constant | DeclSecurity | FieldLayout | ImplMap | FieldRva => Some(1),
            ClassLayout | MethodSemantics | GenericParam => Some(2),
            _ => None,
        }
    }
}
