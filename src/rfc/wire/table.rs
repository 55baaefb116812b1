//! The rows of a TABLES parameter as they travel: plain, shortened, compressed, or as edits.

use std::borrow::Cow;

use bytes::Bytes;

use super::lzh;
use super::record::{numbers, tag};
use crate::rfc::error::{Result, RfcError};
use crate::rfc::limits::{MAX_ROW_BYTES, MAX_ROWS, MAX_TABLE_BYTES};

/// A row shares the memory of its message, so that a large table is never copied.
#[derive(Clone, Debug)]
struct Row {
    bytes: Bytes,
    /// Its last byte repeats up to the width of the table.
    is_shortened: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    width: usize,
    rows: Vec<Row>,
}

impl Table {
    pub fn new(width: usize) -> Self {
        Self { width, rows: Vec::new() }
    }

    pub fn push(&mut self, bytes: Bytes) {
        self.rows.push(Row { bytes, is_shortened: false });
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// A row can lack the padding at its end, so it may be narrower than the table.
    pub fn rows(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        self.rows.iter().map(|row| match row.bytes.last() {
            Some(last) if row.is_shortened && row.bytes.len() < self.width => {
                let mut filled = row.bytes.to_vec();
                filled.resize(self.width, *last);
                Cow::Owned(filled)
            }
            _ => Cow::Borrowed(row.bytes.as_ref()),
        })
    }

    /// Applies one edit; `position` counts from 1.
    fn edit(&mut self, operation: usize, position: usize, bytes: Bytes) -> Result<()> {
        const APPEND: usize = 4;
        const DELETE: usize = 5;
        const INSERT: usize = 6;
        const REPLACE: usize = 7;
        let row = Row { bytes, is_shortened: false };
        let count = self.rows.len();
        match (operation, position.checked_sub(1)) {
            (APPEND, _) => self.rows.push(row),
            (INSERT, Some(index)) if index <= count => self.rows.insert(index, row),
            (DELETE, Some(index)) if index < count => drop(self.rows.remove(index)),
            (REPLACE, Some(index)) if index < count => drop(self.rows.splice(index..=index, [row])),
            _ => {
                return Err(RfcError::protocol(format!(
                    "table edit {operation} at row {position} does not fit a table of {count} rows"
                )));
            }
        }
        Ok(())
    }
}

/// A table whose rows are still arriving.
#[derive(Default)]
struct PartialTable {
    name: String,
    table: Table,
    declared_rows: usize,
    compressed: Vec<u8>,
}

/// Collects the tables of one reply from its records.
pub(super) struct TableCollector<'a> {
    sent: &'a [(String, Table)],
    complete: Vec<(String, Table)>,
    arriving: Option<PartialTable>,
    /// Operation, table id and position of the edit whose row comes next.
    pending_edit: Option<[usize; 3]>,
    declared_bytes: usize,
    declared_rows: usize,
}

impl<'a> TableCollector<'a> {
    pub fn new(sent: &'a [(String, Table)]) -> Self {
        Self { sent, complete: Vec::new(), arriving: None, pending_edit: None, declared_bytes: 0, declared_rows: 0 }
    }

    pub fn open(&mut self, name: String) -> Result<()> {
        self.close()?;
        self.arriving = Some(PartialTable { name, ..PartialTable::default() });
        Ok(())
    }

    pub fn take(&mut self, tag: u16, value: Bytes) -> Result<()> {
        match tag {
            tag::TABLE_SHAPE => self.shape(numbers(tag, &value)?)?,
            tag::ROW | tag::SHORT_ROW => self.row(Row { bytes: value, is_shortened: tag == tag::SHORT_ROW })?,
            tag::COMPRESSED => self.arriving()?.compressed.extend_from_slice(&value),
            tag::COMPRESSED_END => self.close()?,
            tag::TABLE_KEPT => {
                let [id] = numbers(tag, &value)?;
                // An id that we cannot place is harmless until an edit names it.
                self.by_id(id).ok();
            }
            tag::DELETE_ROW => self.edit(numbers(tag, &value)?, Bytes::new())?,
            tag::EDIT_ROW => self.pending_edit = Some(numbers(tag, &value)?),
            tag::EDITED_ROW => {
                let edit = self.pending_edit.take();
                self.edit(edit.ok_or_else(|| RfcError::protocol("a row comes without its edit"))?, value)?;
            }
            tag::TABLE_RESENT => {
                let [_, id] = numbers(tag, &value)?;
                self.open(self.sent(id)?.0.clone())?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<(String, Table)>> {
        self.close()?;
        Ok(self.complete)
    }

    fn arriving(&mut self) -> Result<&mut PartialTable> {
        self.arriving.as_mut().ok_or_else(|| RfcError::protocol("rows come without a table"))
    }

    fn shape(&mut self, [width, rows]: [usize; 2]) -> Result<()> {
        self.declared_bytes = self.declared_bytes.saturating_add(width.saturating_mul(rows));
        self.declared_rows = self.declared_rows.saturating_add(rows);
        if width > MAX_ROW_BYTES {
            return Err(RfcError::too_large("a table row", MAX_ROW_BYTES));
        }
        if self.declared_bytes > MAX_TABLE_BYTES {
            return Err(RfcError::too_large("the table data of the reply", MAX_TABLE_BYTES));
        }
        if self.declared_rows > MAX_ROWS {
            return Err(RfcError::Limit(format!("the reply has more than {MAX_ROWS} rows")));
        }
        let arriving = self.arriving()?;
        (arriving.table.width, arriving.declared_rows) = (width, rows);
        Ok(())
    }

    fn row(&mut self, row: Row) -> Result<()> {
        let PartialTable { name, table, declared_rows, .. } = self.arriving()?;
        if table.rows.len() == *declared_rows || row.bytes.len() > table.width {
            return Err(RfcError::protocol(format!("table {name} holds more than it declares")));
        }
        table.rows.push(row);
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let Some(PartialTable { name, mut table, declared_rows, compressed }) = self.arriving.take() else {
            return Ok(());
        };
        if !compressed.is_empty() {
            let plain = Bytes::from(lzh::decompress(&compressed, table.width * declared_rows)?);
            for row in plain.chunks(table.width.max(1)) {
                table.push(plain.slice_ref(row));
            }
        }
        if table.rows.len() != declared_rows {
            let found = table.rows.len();
            return Err(RfcError::protocol(format!("table {name} declares {declared_rows} rows and has {found}")));
        }
        self.complete.retain(|(known, _)| *known != name);
        self.complete.push((name, table));
        Ok(())
    }

    /// Ids number the tables of the call from 1, in the order in which they were sent.
    fn sent(&self, id: usize) -> Result<&'a (String, Table)> {
        let table = id.checked_sub(1).and_then(|index| self.sent.get(index));
        table.ok_or_else(|| RfcError::protocol(format!("the reply edits table {id}, which was not sent")))
    }

    fn by_id(&mut self, id: usize) -> Result<&mut Table> {
        let sent = self.sent(id)?;
        let index = self.complete.iter().position(|(name, _)| *name == sent.0).unwrap_or_else(|| {
            self.complete.push(sent.clone());
            self.complete.len() - 1
        });
        Ok(&mut self.complete[index].1)
    }

    fn edit(&mut self, [operation, id, position]: [usize; 3], row: Bytes) -> Result<()> {
        self.close()?;
        self.by_id(id)?.edit(operation, position, row)
    }
}
