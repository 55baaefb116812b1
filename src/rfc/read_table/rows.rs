//! A reply of RFC_READ_TABLE as rows, with the columns that are not whole.

use serde_json::Value;

use super::cells::{CellFormat, CellLoss};
use crate::rfc::call::Outputs;
use crate::rfc::error::{Result, RfcError};
use crate::rfc::{Flaws, text_of, utf16};

/// What is known of the columns before the call.
#[derive(Default)]
pub struct Layout {
    /// In order. Empty if neither the caller nor the dictionary names them.
    pub(super) wanted: Vec<String>,
    /// The table's columns in the dictionary.
    pub(super) known: Vec<(String, CellFormat)>,
    pub(super) has_et_data: bool,
}

impl Layout {
    pub(super) fn form(&self, column: &str) -> Option<CellFormat> {
        self.known.iter().find(|(name, _)| name == column).map(|(_, form)| *form)
    }

    pub(super) fn is_string(&self, column: &str) -> bool {
        self.form(column) == Some(CellFormat::String)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// The ABAP type letter.
    pub letter: String,
    pub length: usize,
    pub description: String,
    offset: usize,
    /// Its place in SAP's row. Some releases keep the dictionary's order, whatever was asked for.
    position: usize,
    form: CellFormat,
    /// Each kind of loss, with the first row that has it.
    losses: Vec<(CellLoss, usize)>,
}

impl Column {
    /// The value; if it is not whole, the text as SAP sent it.
    fn take(&mut self, row: usize, cell: Result<String, (CellLoss, String)>) -> String {
        cell.unwrap_or_else(|(loss, text)| {
            if self.losses.iter().all(|(known, _)| *known != loss) {
                self.losses.push((loss, row));
            }
            text
        })
    }

    /// The losses in the first `rows` rows.
    fn losses(&self, rows: usize) -> impl Iterator<Item = CellLoss> {
        self.losses.iter().filter(move |(_, first)| *first < rows).map(|(loss, _)| *loss)
    }
}

pub struct Rows {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    /// Columns that were wanted and did not come.
    left_out: Vec<String>,
}

impl Rows {
    fn described(outputs: &Outputs, layout: &Layout) -> Result<Self> {
        let column = |(position, field): (usize, &Value)| {
            let number =
                |name| text_of(field, name).parse().map_err(|_| RfcError::protocol("a column has no position"));
            let (name, letter, length) = (text_of(field, "FIELDNAME"), text_of(field, "TYPE"), number("LENGTH")?);
            Ok(Column {
                form: layout.form(&name).unwrap_or_else(|| CellFormat::of_letter(&letter, length)),
                description: text_of(field, "FIELDTEXT"),
                offset: number("OFFSET")?,
                losses: Vec::new(),
                name,
                letter,
                length,
                position,
            })
        };
        let mut columns = outputs.rows("FIELDS")?.iter().enumerate().map(column).collect::<Result<Vec<_>>>()?;
        columns.sort_by_cached_key(|column| layout.wanted.iter().position(|name| *name == column.name));
        let left_out = layout.wanted.iter().filter(|name| columns.iter().all(|column| column.name != **name));
        Ok(Self { left_out: left_out.cloned().collect(), columns, rows: Vec::new() })
    }

    /// The rows of DATA are cut by offset, never at a delimiter: the data could hold it.
    pub(in crate::rfc) fn padded(outputs: &Outputs, layout: &Layout) -> Result<Self> {
        let mut read = Self::described(outputs, layout)?;
        for (index, row) in outputs.raw_table("DATA").into_iter().flat_map(|table| table.rows()).enumerate() {
            let cells = read.columns.iter_mut().map(|column| {
                let bytes = utf16::slice(&row, column.offset, column.length);
                let cell = match utf16::decode(bytes) {
                    text if !text.is_ascii() && !utf16::is_valid(bytes) => Err((CellLoss::BadText, text)),
                    text => column.form.read_padded(text, column.length, layout.has_et_data),
                };
                column.take(index, cell)
            });
            read.rows.push(cells.collect());
        }
        Ok(read)
    }

    /// The rows of ET_DATA; `None` if some row does not split into exactly its fields.
    pub(super) fn delimited(outputs: &Outputs, delimiter: Option<char>, layout: &Layout) -> Result<Option<Self>> {
        let (mut read, mut flaws) = (Self::described(outputs, layout)?, Flaws::default());
        if read.columns.is_empty() {
            return Ok(Some(read));
        }
        for (index, row) in outputs.rows_noting("ET_DATA", &mut flaws)?.into_iter().enumerate() {
            let line =
                row.get("LINE").unwrap_or(&row).as_str().ok_or_else(|| RfcError::protocol("a row has no text"))?;
            let parts: Vec<&str> = line.split(delimiter.as_slice()).collect();
            if parts.len() != read.columns.len() {
                return Ok(None);
            }
            let cells = read.columns.iter_mut().map(|column| {
                let cell = match parts[column.position] {
                    text if !flaws.is_empty() && text.contains(char::REPLACEMENT_CHARACTER) => {
                        Err((CellLoss::BadText, text.to_owned()))
                    }
                    text => column.form.read_delimited(text),
                };
                column.take(index, cell)
            });
            read.rows.push(cells.collect());
        }
        Ok(Some(read))
    }

    /// Whether ET_DATA may have what DATA lacks. One system is reported to fill only ET_DATA.
    pub(super) fn needs_et_data(&self) -> bool {
        self.columns.is_empty() || !self.left_out.is_empty() || !self.columns_with(CellLoss::Cut).is_empty()
    }

    fn columns_with(&self, loss: CellLoss) -> String {
        let affected = self.columns.iter().filter(|column| column.losses(self.rows.len()).any(|has| has == loss));
        affected.map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// What `rows`, as it stands now, lacks. Empty if it is whole.
    pub fn gaps(&self) -> Vec<String> {
        let gaps = [
            (self.columns_with(CellLoss::Cut), "SAP cut or rounded values, which are shown as it sent them, in"),
            (self.left_out.join(", "), "RFC_READ_TABLE cannot return these columns here, so they are left out:"),
            (self.columns_with(CellLoss::Notation), "Values are shown in the SAP user's own notation in"),
            (self.columns_with(CellLoss::BadText), "Bytes that are no valid text are shown as U+FFFD in"),
        ];
        let named = gaps.into_iter().filter(|(names, _)| !names.is_empty());
        let mut notes: Vec<_> = named.map(|(names, gap)| format!("{gap} {names}.")).collect();
        if !notes.is_empty() {
            notes.push(super::USE_QUERY.to_owned());
        }
        notes
    }
}
