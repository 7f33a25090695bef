//! Collects rows as plain numbers and tokens, and packs them once every table's size is known.

use crate::schema::Sizes;
use crate::{Error, Result, Table, Token};

/// The cells of each table, row after row.
pub(super) struct Tables([Vec<u32>; Table::COUNT]);

impl Default for Tables {
    fn default() -> Tables {
        Tables([const { Vec::new() }; Table::COUNT])
    }
}

impl Tables {
    fn row_count(&self, table: Table) -> usize {
        self.0[table as usize].len() / table.columns().len()
    }

    /// The token that the next row of `table` will have.
    pub fn next(&self, table: Table) -> Token {
        Token::from_index(table, self.row_count(table))
    }

    pub fn push<const N: usize>(&mut self, table: Table, cells: [u32; N]) -> Token {
        debug_assert_eq!(N, table.columns().len());
        let token = self.next(table);
        self.0[table as usize].extend(cells);
        token
    }

    /// Fills a row whose number was handed out earlier.
    pub fn set<const N: usize>(&mut self, row: Token, cells: [u32; N]) {
        let table = &mut self.0[row.table().expect("the row is in a table") as usize];
        let start = row.index() * N;
        table.resize(table.len().max(start + N), 0);
        table[start..start + N].copy_from_slice(&cells);
    }

    /// The `#~` stream (ECMA-335 II.24.2.6).
    pub fn into_stream(mut self, heaps: u8) -> Result<Vec<u8>> {
        let sizes = Sizes { rows: Table::ALL.map(|table| self.row_count(table) as u32), heaps };
        if sizes.rows.iter().any(|&rows| rows >= Token::MAX_ROW) {
            return Err(Error::new("a table has more rows than tokens can address"));
        }
        let is_present = |table: &Table| sizes.rows[*table as usize] > 0;
        let present = || Table::ALL.into_iter().filter(is_present);
        let sorted = Table::ALL.into_iter().filter(|table| table.key_column().is_some());
        let bit = |table: Table| 1u64 << table as u8;

        let mut out = Vec::with_capacity(256 + 2 * self.0.iter().map(Vec::len).sum::<usize>());
        let (major_version, minor_version) = (2, 0);
        out.extend([0, 0, 0, 0, major_version, minor_version, heaps, 1]);
        out.extend(present().map(bit).sum::<u64>().to_le_bytes());
        out.extend(sorted.map(bit).sum::<u64>().to_le_bytes());
        out.extend(present().flat_map(|table| sizes.rows[table as usize].to_le_bytes()));
        for table in present() {
            pack(table, &mut self.0[table as usize], &sizes, &mut out)?;
        }
        Ok(out)
    }
}

fn pack(table: Table, cells: &mut [u32], sizes: &Sizes, out: &mut Vec<u8>) -> Result<()> {
    let columns = table.columns();
    for (cell, column) in cells.iter_mut().zip(columns.iter().cycle()) {
        *cell = column.encode(*cell).ok_or_else(|| {
            Error::new(format_args!("a {table:?} row cannot refer to {:?}", Token(*cell)))
        })?;
    }
    let mut rows: Vec<&[u32]> = cells.chunks_exact(columns.len()).collect();
    // Tables that other rows point into were written in order, so this stable sort moves none.
    if let Some(key) = table.key_column() {
        rows.sort_by_key(|row| row[key]);
    }
    let widths: Vec<u8> = columns.iter().map(|&column| sizes.width(column)).collect();
    for row in rows {
        for (&cell, &width) in row.iter().zip(&widths) {
            match width {
                2 => {
                    let too_large =
                        |_| Error::new(format_args!("{cell} overflows a {table:?} row"));
                    out.extend(u16::try_from(cell).map_err(too_large)?.to_le_bytes());
                }
                _ => out.extend(cell.to_le_bytes()),
            }
        }
    }
    Ok(())
}
