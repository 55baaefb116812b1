//! Database tables: their fields, as the active definition gives them, and their rows.

use rusqlite::types::Value as Cell;
use serde_json::{Map, Value};

use super::{Db, MAIN, Object};
use crate::abap::kind::Kind;
use crate::sandbox::constants::CLIENT;
use crate::sandbox::datatype::Datatype;
use crate::sandbox::ddl::{self, Member};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::quoting::quoted;

const MAX_INCLUDE_DEPTH: usize = 9;
/// The most that SAP allows in a table.
const MAX_FIELDS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub key: bool,
    pub datatype: Datatype,
}

pub struct Table {
    pub name: String,
    pub fields: Vec<Field>,
}

impl Table {
    /// The field by which SAP keeps clients apart. T000 lists the clients, so it has none.
    pub fn client_field(&self) -> Option<&Field> {
        self.fields.first().filter(|field| field.key && field.datatype.name == "CLNT" && self.name != "T000")
    }

    /// Its name in SQLite.
    pub fn storage(&self) -> String {
        storage(&self.name)
    }

    fn row(&self, values: &Map<String, Value>) -> Result<Vec<Cell>, String> {
        let mut texts = vec![None; self.fields.len()];
        for (name, value) in values {
            let mut slots = self.fields.iter().zip(&mut texts);
            let (field, slot) = slots
                .find(|(field, _)| field.name.eq_ignore_ascii_case(name))
                .ok_or_else(|| format!("{} has no field {name}", self.name))?;
            *slot = match value {
                // abapGit writes dates and times as in ISO 8601.
                Value::String(text) if matches!(field.datatype.letter(), 'D' | 'T') => {
                    Some(text.replace(['-', ':'], ""))
                }
                Value::String(text) => Some(text.clone()),
                Value::Null => None,
                other => Some(other.to_string()),
            };
        }
        let cells = self.fields.iter().zip(texts).map(|(Field { name, datatype, .. }, text)| {
            let text = text.unwrap_or_else(|| if datatype.name == "CLNT" { CLIENT.into() } else { String::new() });
            let wanted = &datatype.name;
            datatype.cell(&text).ok_or_else(|| format!("{text:?} does not fit {name}, {wanted} {}", datatype.length))
        });
        cells.collect()
    }
}

fn storage(table: &str) -> String {
    quoted(&format!("data:{table}"))
}

impl Db<'_> {
    /// An active database table.
    pub fn table(self, name: &str) -> Outcome<Option<Table>> {
        let Some(object) = self.find(Kind::Table, name)? else { return Ok(None) };
        if !self.is_active(&object)? {
            return Ok(None);
        }
        Ok(Some(Table { fields: self.fields(name)?, name: object.name }))
    }

    /// Of an active table or structure, with those of its includes and appends.
    pub fn fields(self, name: &str) -> Outcome<Vec<Field>> {
        let mut fields = Vec::new();
        self.collect_fields(name, 0, &mut fields)?;
        Ok(fields)
    }

    /// The table or structure of this name.
    pub fn structured(self, name: &str) -> Outcome<Option<Object>> {
        Ok(self.named(name)?.into_iter().find(|object| matches!(object.kind, Kind::Table | Kind::Structure)))
    }

    fn collect_fields(self, name: &str, depth: usize, fields: &mut Vec<Field>) -> Outcome<()> {
        if depth > MAX_INCLUDE_DEPTH {
            return Err(Fault::invalid(format!("Includes are nested deeper than {MAX_INCLUDE_DEPTH} levels")));
        }
        let text = self.structured(name)?.map(|object| self.active_text(&object, MAIN)).transpose()?.flatten();
        let Some(text) = text else { return Ok(()) };
        let own = ddl::parse(&text).map_err(|problem| Fault::invalid(problem.text))?.members;
        let appends =
            self.appends(name)?.into_iter().map(|append| (false, Member::Include(append.name, String::new())));
        for (key, member) in own.into_iter().chain(appends) {
            let start = fields.len();
            match member {
                Member::BuiltIn(name, datatype) => fields.push(Field { name, key, datatype }),
                Member::Typed(name, element) => fields.push(Field { name, key, datatype: self.datatype(&element)? }),
                Member::Include(name, suffix) => {
                    self.collect_fields(&name, depth + 1, fields)?;
                    for field in fields.iter_mut().skip(start) {
                        field.key = key;
                        field.name += &suffix;
                    }
                }
            }
            if fields.len() > MAX_FIELDS {
                return Err(Fault::invalid(format!("A table can have at most {MAX_FIELDS} fields")));
            }
        }
        Ok(())
    }

    /// The sandbox lacks SAP's own data elements, so it takes their values as text of any length.
    fn datatype(self, element: &str) -> Outcome<Datatype> {
        let known = self.find(Kind::DataElement, element)?.and_then(|element| element.attributes.datatype);
        Ok(known.unwrap_or_else(|| Datatype::new("STRING", 0, 0)))
    }

    /// Makes the stored rows fit the active definition, keeping the fields that stay.
    pub fn adjust_rows(self, name: &str) -> Outcome<()> {
        let Some(table) = self.table(name)?.filter(|table| !table.fields.is_empty()) else { return Ok(()) };
        let sql = "SELECT name FROM pragma_table_info(?, 'main')";
        let before: Vec<String> = self.rows(sql, [format!("data:{name}")], |row| row.get(0))?;
        let names = |keep: &dyn Fn(&Field) -> bool| {
            table
                .fields
                .iter()
                .filter(|field| keep(field))
                .map(|field| quoted(&field.name))
                .collect::<Vec<_>>()
                .join(",")
        };
        let mut columns: Vec<_> = table.fields.iter().map(column_definition).collect();
        columns
            .extend(Some(names(&|field| field.key)).filter(|key| !key.is_empty()).map(|key| format!("UNIQUE ({key})")));
        let (stored, kept) = (table.storage(), names(&|field| before.contains(&field.name)));
        let layout = format!("{stored} ({})", columns.join(","));
        if self
            .row("SELECT 1 FROM main.sqlite_schema WHERE sql = 'CREATE TABLE ' || ?", [&layout], |_| Ok(()))?
            .is_some()
        {
            return Ok(());
        }
        let create = format!("DROP TABLE IF EXISTS main.{stored}; CREATE TABLE main.{layout};");
        let script = if kept.is_empty() {
            create
        } else {
            format!(
                "CREATE TEMP TABLE kept AS SELECT {kept} FROM main.{stored}; {create}
                 INSERT OR IGNORE INTO main.{stored} ({kept}) SELECT * FROM kept; DROP TABLE kept"
            )
        };
        self.0.execute_batch(&script).map_err(|cause| Fault::invalid(format!("Table {name} cannot be built: {cause}")))
    }

    pub(super) fn drop_rows(self, table: &str) -> Outcome<()> {
        Ok(self.0.execute_batch(&format!("DROP TABLE IF EXISTS main.{}", storage(table)))?)
    }

    /// Adds rows, each replacing the one with its key. Fields that a row leaves out are initial.
    pub fn put_rows(self, name: &str, rows: &[Map<String, Value>]) -> Outcome<()> {
        rows.iter().try_for_each(self.row_writer(name)?)
    }

    /// [`Self::put_rows`], one row at a time.
    pub fn row_writer(self, name: &str) -> Outcome<impl FnMut(&Map<String, Value>) -> Outcome<()>> {
        let table = self.table(name)?.ok_or_else(|| Fault::invalid(format!("there is no table {name}")))?;
        let marks = vec!["?"; table.fields.len()].join(",");
        let mut insert =
            self.0.prepare(&format!("INSERT OR REPLACE INTO main.{} VALUES ({marks})", table.storage()))?;
        let mut number = 0;
        Ok(move |row: &Map<String, Value>| {
            number += 1;
            let cells = table.row(row).map_err(|cause| Fault::invalid(format!("row {number}: {cause}")))?;
            insert.execute(rusqlite::params_from_iter(cells))?;
            Ok(())
        })
    }
}

fn column_definition(Field { name, datatype, .. }: &Field) -> String {
    let affinity = if datatype.is_number() { "NUMERIC" } else { "TEXT" };
    format!("{} {affinity} DEFAULT {}", quoted(name), datatype.literal("").unwrap_or_else(|| "''".into()))
}
