//! Locates the cells of the table stream.

use std::ops::Range;

use crate::bytes::Cursor;
use crate::schema::{MAX_COLUMNS, Sizes};
use crate::{Error, Module, Result, Table, Token, Tokens};

#[derive(Clone, Copy, Default)]
struct Layout {
    /// The file offset of row 1.
    start: usize,
    rows: u32,
    row_size: u8,
    /// Where each column starts within a row, and then where the row ends.
    bounds: [u8; MAX_COLUMNS + 1],
}

/// Every table, checked to lie within the file.
pub(super) struct Tables([Layout; Table::COUNT]);

impl Tables {
    pub fn parse(file: &[u8], stream: Range<usize>) -> Result<Tables> {
        const HAS_EXTRA_WORD: u8 = 0x40;
        let mut at = Cursor::new(&file[stream.clone()], "the table stream");
        let [.., heaps, _] = at.array::<8>()?;
        let present = u64::from_le_bytes(at.array()?);
        let _sorted = at.take(8)?;
        if present >> Table::COUNT != 0 {
            return Err(at.error("has an unknown table"));
        }
        let mut sizes = Sizes { rows: [0; Table::COUNT], heaps };
        for table in (0..Table::COUNT).filter(|table| present >> table & 1 != 0) {
            sizes.rows[table] = at.u32()?;
            if sizes.rows[table] >= Token::MAX_ROW {
                return Err(at.error("has too many rows"));
            }
        }
        if heaps & HAS_EXTRA_WORD != 0 {
            at.u32()?;
        }
        let indirect = [
            Table::FieldPtr,
            Table::MethodPtr,
            Table::ParamPtr,
            Table::EventPtr,
            Table::PropertyPtr,
        ];
        if indirect.iter().any(|&table| sizes.rows[table as usize] != 0) {
            return Err(Error::new("edit-and-continue metadata is not supported"));
        }

        let mut layouts = [Layout::default(); Table::COUNT];
        for (table, layout) in Table::ALL.into_iter().zip(&mut layouts) {
            layout.rows = sizes.rows[table as usize];
            if layout.rows == 0 {
                continue;
            }
            for (index, &column) in table.columns().iter().enumerate() {
                layout.row_size += sizes.width(column);
                layout.bounds[index + 1] = layout.row_size;
            }
            layout.start = stream.end - at.rest.len();
            at.take(layout.rows as usize * usize::from(layout.row_size))?;
        }
        Ok(Tables(layouts))
    }
}

impl Module {
    #[inline]
    pub fn row_count(&self, table: Table) -> u32 {
        self.tables.0[table as usize].rows
    }

    /// Every row of `table`.
    pub fn tokens(&self, table: Table) -> Tokens {
        Tokens::new(table, 1..self.row_count(table) + 1)
    }

    /// Fails unless `token` names a row of `table`.
    #[inline]
    pub fn check_token(&self, table: Table, token: Token) -> Result<()> {
        if token.is(table) && token.index() < self.row_count(table) as usize {
            return Ok(());
        }
        Err(no_such_row(table, token))
    }

    #[inline]
    pub(crate) fn cells<const N: usize>(&self, table: Table, token: Token) -> Result<[u32; N]> {
        self.check_token(table, token)?;
        Ok(std::array::from_fn(|column| self.cell(table, token.row(), column)))
    }

    /// The stored value of one cell of a row that exists.
    #[inline]
    pub(super) fn cell(&self, table: Table, row: u32, column: usize) -> u32 {
        let layout = &self.tables.0[table as usize];
        let start = layout.start + (row - 1) as usize * usize::from(layout.row_size);
        let bound = |column: usize| start + usize::from(layout.bounds[column]);
        match self.bytes[bound(column)..bound(column + 1)] {
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => unreachable!("a column is two or four bytes wide"),
        }
    }

    /// The first row whose `column` is at least `value`, or the row after the last.
    pub(super) fn first_row_from(&self, table: Table, column: usize, value: u32) -> u32 {
        let layout = &self.tables.0[table as usize];
        if layout.rows == 0 {
            return 1;
        }
        let cells = &self.bytes[layout.start + usize::from(layout.bounds[column])..];
        let is_wide = layout.bounds[column + 1] - layout.bounds[column] == 4;
        let is_below = |index: u32| {
            let cell = &cells[index as usize * usize::from(layout.row_size)..];
            match *cell {
                [a, b, c, d, ..] if is_wide => u32::from_le_bytes([a, b, c, d]) < value,
                _ => u32::from(u16::from_le_bytes([cell[0], cell[1]])) < value,
            }
        };
        // Which half it is in cannot be predicted, so the search has no branch on that.
        let (mut low, mut count) = (0, layout.rows);
        while count > 1 {
            let half = count / 2;
            low = std::hint::select_unpredictable(is_below(low + half), low + half, low);
            count -= half;
        }
        1 + low + u32::from(is_below(low))
    }
}

#[cold]
fn no_such_row(table: Table, token: Token) -> Error {
    Error::malformed(format_args!("token {token} names no {table:?} row"))
}
