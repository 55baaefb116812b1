//! A lock object.

use serde_json::Value;

use super::json::invalid;
use super::schema::Need::{Listed, Optional, Required};
use super::schema::Shape::{Choice, Flag, List, Object};
use super::schema::{Choices, Field, Shape};
use super::structured::{FORMAT_VERSION, HEADER, NAME, Structured, list};
use crate::abap::binding::{Binding, Codec};
use crate::error::Result;

/// The other modes of the file format do not activate.
pub const LOCK_MODES: Choices =
    &[("exclusive", "E"), ("shared", "S"), ("exclusiveNotCumulative", "X"), ("initial", "")];
const TABLE: Shape = Object(&[Field("name", Required, NAME), Field("lockMode", Listed, Choice(LOCK_MODES))]);
const PARAMETER: Shape = Object(&[
    Field("name", Required, NAME),
    Field("table", Required, NAME),
    Field("field", Required, NAME),
    Field("active", Optional, Flag),
]);

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    HEADER,
    Field("primaryTable", Required, TABLE),
    Field("secondaryTables", Optional, List(&TABLE)),
    Field("lockParameters", Listed, List(&PARAMETER)),
    Field("lockModules", Listed, Object(&[Field("allowRfc", Optional, Flag)])),
];

const BINDINGS: &[Binding] = &[
    Binding("content/allowRFC", "lockModules.allowRfc", Codec::Flag),
    Binding("content/primaryTable/tableName", "primaryTable.name", Codec::Text),
    Binding("content/primaryTable/lockMode", "primaryTable.lockMode", Codec::Choice(LOCK_MODES)),
    Binding(
        "content/secondaryTables/secondaryTable",
        "secondaryTables",
        Codec::List(&[
            Binding("tableName", "name", Codec::Text),
            Binding("lockMode", "lockMode", Codec::Choice(LOCK_MODES)),
        ]),
    ),
    Binding(
        "content/lockParameters/lockParameter",
        "lockParameters",
        Codec::List(&[
            Binding("parameterWanted", "active", Codec::Flag),
            Binding("parameterName", "name", Codec::Text),
            Binding("tableName", "table", Codec::Text),
            Binding("fieldName", "field", Codec::Text),
        ]),
    ),
    Binding("content/lockModules", "", Codec::Initial("")),
];

pub struct LockObject;

impl Structured for LockObject {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn add_missing(&self, value: &mut Value, old: &Value) {
        if list(&value["lockParameters"]).is_empty() && value["primaryTable"]["name"] == old["primaryTable"]["name"] {
            value["lockParameters"] = old["lockParameters"].clone();
        }
    }

    /// SAP would derive the parameters and switch them all off, so that every lock covers the whole table.
    fn check_edit(&self, old: &Value, new: &Value) -> Result<()> {
        if list(&new["lockParameters"]).is_empty() && old != new {
            return Err(invalid("lockParameters", "only a new lock object can leave them to SAP, so list them"));
        }
        Ok(())
    }

    /// On activation SAP lists the tables' key fields, in their order. The active ones are the lock's interface.
    fn allow_for_sap(&self, known: &mut Value, found: &Value) {
        let active = |value: &Value| {
            let mut active: Vec<_> = list(&value["lockParameters"]).iter().filter(|it| it["active"] == true).collect();
            active.sort_by_key(|parameter| parameter.to_string());
            active.into_iter().cloned().collect::<Vec<_>>()
        };
        if list(&known["lockParameters"]).is_empty() || active(known) == active(found) {
            known["lockParameters"] = found["lockParameters"].clone();
        }
    }

    fn prerequisite_at(&self) -> Option<&'static str> {
        Some("/primaryTable/name")
    }
}
