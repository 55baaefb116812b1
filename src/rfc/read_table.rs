//! Reading a table's rows through RFC_READ_TABLE.

use serde_json::{Value, json};

use super::call::Outputs;
use super::error::{Result, RfcError};
use super::session::Session;
use super::{text_of, utf16};
use crate::abap::sql::condition_lines;
use crate::error::Error;

const FUNCTION: &str = "RFC_READ_TABLE";
const OPTION_WIDTH: usize = 72;
/// The switch for rows of any width, which newer releases have.
const WIDE_ROWS: &str = "USE_ET_DATA_4_RETURN";
/// Wide rows can only be split, so their delimiter must not occur in the data. These are tried in turn.
const DELIMITERS: [char; 3] = ['|', '~', '¦'];

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// The ABAP type letter.
    pub letter: String,
    pub length: usize,
    pub description: String,
    offset: usize,
}

pub struct Query<'a> {
    pub table: &'a str,
    /// Empty for all of them.
    pub fields: &'a [&'a str],
    /// In ABAP SQL; empty for all rows.
    pub condition: &'a str,
    /// 0 for all rows.
    pub top: u32,
}

impl<'a> Query<'a> {
    pub fn new(table: &'a str, fields: &'a [&'a str], condition: &'a str) -> Self {
        Self { table, fields, condition, top: 0 }
    }

    pub async fn rows(&self, session: &mut Session) -> Result<Vec<Vec<String>>> {
        Ok(self.read(session).await?.rows().collect())
    }

    pub async fn read(&self, session: &mut Session) -> Result<Rows> {
        let mut arguments = json!({
            "QUERY_TABLE": self.table,
            "ROWCOUNT": self.top,
            "OPTIONS": condition_lines(self.condition, OPTION_WIDTH)?.iter().map(|line| json!({"TEXT": line})).collect::<Value>(),
            "FIELDS": self.fields.iter().map(|name| json!({"FIELDNAME": name})).collect::<Value>(),
        });
        let error = match session.call(FUNCTION, &arguments).await {
            Ok(outputs) => return Rows::padded(outputs),
            Err(error) => error,
        };
        if error.exception() != Some("DATA_BUFFER_EXCEEDED")
            || session.interface(FUNCTION).await?.parameter(WIDE_ROWS).is_none()
        {
            return Err(self.explain(error));
        }
        arguments[WIDE_ROWS] = "X".into();
        for delimiter in DELIMITERS {
            arguments["DELIMITER"] = delimiter.to_string().into();
            let outputs = session.call(FUNCTION, &arguments).await.map_err(|error| self.explain(error))?;
            if let Some(rows) = Rows::delimited(&outputs, delimiter)? {
                return Ok(rows);
            }
        }
        Err(Error::limit(format!("the rows of {} hold every delimiter that could separate their fields", self.table))
            .hint(FEWER_FIELDS)
            .into())
    }

    fn explain(&self, error: RfcError) -> RfcError {
        let table = self.table;
        let explained = match error.exception() {
            Some("TABLE_NOT_AVAILABLE") => Error::not_found(format!("{table} is not a table that {FUNCTION} reads"))
                .hint("Check the name. Some tables can only be read with `vsp query`."),
            Some("TABLE_WITHOUT_DATA") => Error::invalid(format!("{table} is a structure, which has no rows")),
            Some("FIELD_NOT_VALID") => {
                Error::invalid(format!("{table} lacks one of the fields {}", self.fields.join(", ")))
                    .hint("Read one row without `fields` to see the names.")
            }
            Some("OPTION_NOT_VALID") => Error::invalid(format!("SAP does not accept the condition for {table}"))
                .hint("Write it in ABAP SQL, with text in single quotes: MANDT = '001'."),
            Some("DATA_BUFFER_EXCEEDED") => {
                Error::limit(format!("a row of {table} is wider than the 512 characters that this release returns"))
                    .hint(FEWER_FIELDS)
            }
            _ => return error,
        };
        explained.detail("exception", error.exception()).into()
    }
}

const FEWER_FIELDS: &str = "Name fewer columns in `fields`.";

/// The result. Its rows are cut into fields only as they are taken.
pub struct Rows {
    pub columns: Vec<Column>,
    data: Data,
}

enum Data {
    Padded(Outputs),
    Split(Vec<Vec<String>>),
}

impl Rows {
    pub(super) fn padded(outputs: Outputs) -> Result<Self> {
        Ok(Self { columns: columns(&outputs)?, data: Data::Padded(outputs) })
    }

    /// `None` if some row does not split into exactly its fields.
    fn delimited(outputs: &Outputs, delimiter: char) -> Result<Option<Self>> {
        let columns = columns(outputs)?;
        let split = |row: &Value| {
            let line = row.get("LINE").unwrap_or(row).as_str()?;
            let parts: Vec<&str> = line.split(delimiter).collect();
            let cell = |(column, part): (&Column, &str)| column.tidy(part.trim_end_matches(' ').to_owned());
            (parts.len() == columns.len()).then(|| columns.iter().zip(parts).map(cell).collect())
        };
        let rows: Option<Vec<_>> = outputs.rows("ET_DATA")?.iter().map(split).collect();
        Ok(rows.map(|rows| Self { columns, data: Data::Split(rows) }))
    }

    /// Padded rows are cut by offset, never at a delimiter: the data could hold it.
    pub fn rows(&self) -> Box<dyn Iterator<Item = Vec<String>> + Send + '_> {
        match &self.data {
            Data::Split(rows) => Box::new(rows.iter().cloned()),
            Data::Padded(outputs) => {
                let rows = outputs.raw_table("DATA").into_iter().flat_map(|table| table.rows());
                Box::new(rows.map(|row| {
                    self.columns
                        .iter()
                        .map(|column| column.tidy(utf16::cut(&row, column.offset, column.length)))
                        .collect()
                }))
            }
        }
    }
}

impl Column {
    /// Numbers arrive right-aligned with their sign behind them. Text keeps its leading blanks.
    fn tidy(&self, cell: String) -> String {
        if !matches!(self.letter.as_str(), "P" | "I" | "b" | "s" | "8" | "F" | "a" | "e") {
            return cell;
        }
        let number = cell.trim_start();
        number.strip_suffix('-').map_or_else(|| number.to_owned(), |magnitude| format!("-{magnitude}"))
    }
}

fn columns(outputs: &Outputs) -> Result<Vec<Column>> {
    let column = |field: &Value| {
        let number = |name| text_of(field, name).parse().map_err(|_| RfcError::protocol("a column has no position"));
        Ok(Column {
            name: text_of(field, "FIELDNAME"),
            letter: text_of(field, "TYPE"),
            length: number("LENGTH")?,
            description: text_of(field, "FIELDTEXT"),
            offset: number("OFFSET")?,
        })
    };
    outputs.rows("FIELDS")?.iter().map(column).collect()
}
