//! Runs ABAP SQL by translating it for SQLite. Only tables and views of the dictionary can be named.

pub mod cds;
mod cursor;
mod expression;
mod function;
mod select;
#[cfg(test)]
mod tests;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rusqlite::types::ValueRef;

use super::fault::{Fault, Outcome};
use super::state::{Db, Field};
use super::tokens;

/// One statement must not keep the system from everyone else for long.
const TIME_LIMIT: Duration = Duration::from_secs(20);
const DIVISION_BY_ZERO: &str = "division by zero";

pub struct Rows {
    pub columns: Vec<Field>,
    /// Numbers have a leading minus and their field's decimals.
    pub rows: Vec<Vec<String>>,
    /// How many rows match, also beyond those that were asked for.
    pub total: usize,
}

impl Db<'_> {
    /// Runs one SELECT in the sandbox's client.
    pub fn select(self, statement: &str, max_rows: usize) -> Outcome<Rows> {
        let tokens = tokens::tokenize(statement, tokens::Dialect::AbapSql).map_err(|problem| refusal(problem.text))?;
        let query = select::translate(self, tokens, 0)?;
        let (running, finished) = channel::<()>();
        let interrupt = self.0.get_interrupt_handle();
        std::thread::spawn(move || {
            if finished.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                interrupt.interrupt();
            }
        });
        let rows = self.fetch(query, max_rows).map_err(|cause| match cause {
            rusqlite::Error::SqlInputError { msg, .. } => refusal(format!("The database refused the statement: {msg}")),
            cause if cause.to_string().contains(DIVISION_BY_ZERO) => refusal("The statement divides by zero."),
            cause => refusal(format!("The database ended the statement: {cause}")),
        });
        drop(running);
        rows
    }

    fn fetch(self, query: select::Query, max_rows: usize) -> rusqlite::Result<Rows> {
        let mut statement = self.0.prepare(&query.sql)?;
        let mut found = statement.query([])?;
        let mut result = Rows { columns: query.columns, rows: Vec::new(), total: 0 };
        while let Some(row) = found.next()? {
            if result.total < max_rows {
                let cells = result.columns.iter().enumerate().map(|(at, field)| Ok(cell(row.get_ref(at)?, field)));
                result.rows.push(cells.collect::<rusqlite::Result<_>>()?);
            }
            result.total += 1;
        }
        Ok(result)
    }
}

fn cell(value: ValueRef, Field { datatype, .. }: &Field) -> String {
    match value {
        ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text).into_owned(),
        ValueRef::Integer(number) if datatype.decimals == 0 => number.to_string(),
        ValueRef::Integer(number) => format!("{number}.{}", "0".repeat(datatype.decimals)),
        ValueRef::Real(number) if datatype.letter() == 'F' => number.to_string(),
        ValueRef::Real(number) => format!("{number:.0$}", datatype.decimals),
        // ABAP has no null: it arrives as the initial value.
        ValueRef::Null if datatype.is_number() => format!("{:.1$}", 0.0, datatype.decimals),
        ValueRef::Null if matches!(datatype.letter(), 'N' | 'D' | 'T') => "0".repeat(datatype.length),
        ValueRef::Null => String::new(),
    }
}

fn refusal(text: impl Into<String>) -> Fault {
    Fault::new(400, "ExceptionDataPreviewGeneral", text)
}

/// SQLite divides by zero without complaint, and has no function that just fails. An invalid JSON path does fail,
/// with its text in the message. A null stays null, and the value is written once, so nesting cannot multiply it.
fn divisor(sql: &str) -> String {
    format!("nullif(coalesce(nullif(ifnull({sql}, ''), 0), json_extract('0', '{DIVISION_BY_ZERO}')), '')")
}
