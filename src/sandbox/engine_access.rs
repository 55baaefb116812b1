//! What the engine gets from a system: its objects as files, and the rows of its tables.

use rusqlite::types::ValueRef;
use serde_json::Value;

use super::constants::CLIENT;
use super::export::{Export, Overlay};
use super::fault::{Fault, Outcome};
use super::quoting::{quoted, string_literal};
use super::state::Db;
use super::system::System;
use crate::engine::{Engine, Rows};
use crate::error::{Error, Result};

/// Each run copies the tables that its code names.
const MAX_ROWS: usize = 200_000;

impl System {
    /// `service` names what cannot be done without it.
    pub fn engine_for(&self, service: &str) -> Outcome<&Engine> {
        self.engine.as_deref().ok_or_else(|| {
            let text = Fault::unavailable(service).message;
            Fault::not_implemented(format!("{text} without its engine. Run `vsp sandbox setup`."))
        })
    }

    pub fn export(&self, db: Db, overlay: &Overlay) -> Outcome<Export> {
        self.exporter.export(db, self.release, overlay)
    }

    /// In a transaction of its own.
    pub fn rows_for_run(&self, table: &str) -> Result<Option<Rows>> {
        let table = table.to_uppercase();
        let rows =
            self.read(|db| first_rows(db, &table, MAX_ROWS + 1)).map_err(|fault| Error::internal(fault.message))?;
        if rows.as_ref().is_some_and(|found| found.rows.len() > MAX_ROWS) {
            return Err(Error::limit(format!("Table {table} has more than the engine's limit of {MAX_ROWS} rows")));
        }
        Ok(rows)
    }
}

fn first_rows(db: Db, name: &str, most: usize) -> Outcome<Option<Rows>> {
    let Some(table) = db.table(name)?.filter(|table| !table.fields.is_empty()) else { return Ok(None) };
    let columns: Vec<_> = table.fields.iter().map(|field| field.name.clone()).collect();
    let list = columns.iter().map(|column| quoted(column)).collect::<Vec<_>>().join(",");
    let client =
        table.client_field().map(|field| format!("WHERE {} = {}", quoted(&field.name), string_literal(CLIENT)));
    let sql = format!("SELECT {list} FROM {} {} LIMIT {most}", table.storage(), client.unwrap_or_default());
    let mut statement = db.0.prepare(&sql)?;
    let rows = statement.query_map([], |row| (0..columns.len()).map(|at| row.get_ref(at).map(value)).collect())?;
    let rows = rows.collect::<rusqlite::Result<_>>()?;
    Ok(Some(Rows { columns, rows }))
}

fn value(cell: ValueRef) -> Value {
    match cell {
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Null => "".into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::sandbox::Options;

    #[test]
    fn a_run_gets_the_rows_of_its_client_up_to_the_limit() {
        let system = System::open(&Options::default()).unwrap();
        let count = |table| system.rows_for_run(table).map(|found| found.map(|found| found.rows.len()));
        assert_eq!((count("zdemo_order").unwrap(), count("ZNONE").unwrap()), (Some(8), None));
        assert!(system.rows_for_run("TADIR").unwrap().unwrap().rows.concat().contains(&json!("ZCL_DEMO_ORDER")));
        assert!(system.rows_for_run("ZDEMO_ITEM").unwrap().unwrap().rows[0].iter().any(Value::is_number));

        let fill = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)
                    INSERT INTO \"data:TSTC\" (tcode) SELECT i FROM n";
        system.write(|db| Ok(db.0.execute_batch(fill)?)).unwrap();
        assert_eq!(count("TSTC").unwrap_err().message, "Table TSTC has more than the engine's limit of 200000 rows");
    }
}
