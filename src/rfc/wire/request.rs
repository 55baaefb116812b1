//! The message of one call, built from values that are already encoded.

use super::length_bytes;
use super::record::{put, put_text, tag};
use super::table::Table;
use crate::rfc::error::{Result, RfcError};
use crate::rfc::limits::MAX_MESSAGE_BYTES;

/// The release that the client announces.
pub const RELEASE: &str = "754";
const XML_PIECE_BYTES: usize = 16_384;

#[derive(Debug, Default)]
pub struct Request {
    pub function: String,
    /// The outputs that the server is to send.
    pub wanted: Vec<String>,
    pub values: Vec<(String, Vec<u8>)>,
    pub tables: Vec<(String, Table)>,
    /// One document for each deep parameter; its root element is the name.
    pub documents: Vec<String>,
}

impl Request {
    pub fn new(function: &str) -> Self {
        Self { function: function.to_owned(), ..Self::default() }
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut message = Vec::new();
        put(&mut message, tag::CALL, &[]);
        put_text(&mut message, tag::RELEASE, RELEASE);
        put_text(&mut message, tag::FUNCTION, &self.function);
        put(&mut message, tag::PARAMETERS, &[]);
        for name in &self.wanted {
            put_text(&mut message, tag::WANTED, name);
        }
        for (name, value) in &self.values {
            put_text(&mut message, tag::PARAMETER_NAME, name);
            put(&mut message, tag::PARAMETER_VALUE, value);
        }
        for (name, table) in &self.tables {
            put_table(&mut message, name, table);
        }
        for document in &self.documents {
            put(&mut message, tag::XML_BRACKET, &[]);
            for piece in document.as_bytes().chunks(XML_PIECE_BYTES) {
                put(&mut message, tag::XML_PIECE, piece);
            }
            put(&mut message, tag::XML_BRACKET, &[]);
        }
        put(&mut message, tag::END, &[]);
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(RfcError::too_large("the call", MAX_MESSAGE_BYTES));
        }
        Ok(message)
    }
}

fn put_table(message: &mut Vec<u8>, name: &str, table: &Table) {
    put_text(message, tag::TABLE_NAME, name);
    let shape = [length_bytes(table.width()), length_bytes(table.row_count())];
    put(message, tag::TABLE_SHAPE, shape.as_flattened());
    for row in table.rows() {
        put(message, tag::SHORT_ROW, &row);
    }
}
