//! Streams a JSON array of rows into its table, so that a large file is never held as values.

use serde::Deserializer as _;
use serde::de::{Error, SeqAccess, Visitor};
use serde_json::{Deserializer, Map, Value};

use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::Db;

pub fn install(db: Db, table: &str, json: &str) -> Outcome<()> {
    let mut reader = Deserializer::from_str(json);
    let read = reader.deserialize_seq(EachRow(db.row_writer(table)?));
    read.and_then(|()| reader.end()).map_err(|cause| Fault::invalid(cause.to_string()))
}

struct EachRow<F>(F);

impl<'de, F: FnMut(&Map<String, Value>) -> Outcome<()>> Visitor<'de> for EachRow<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<(), A::Error> {
        while let Some(row) = rows.next_element()? {
            (self.0)(&row).map_err(|fault| A::Error::custom(fault.message))?;
        }
        Ok(())
    }
}
