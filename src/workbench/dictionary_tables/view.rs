//! A classic view.

use serde_json::{Value, json};

use super::json::{self, is_set, word};
use super::records::{ACTIVE, Records, missing};
use super::rows::equals;
use crate::error::Result;
use crate::xml::Tree;

const TYPES: &[(&str, &str)] =
    &[("D", "database"), ("P", "projection"), ("C", "maintenance"), ("H", "help"), ("A", "append")];
const ACCESSES: &[(&str, &str)] = &[("R", "readOnly"), ("U", "readAndChange")];
/// A join is two rows among the conditions, marked in the column NEGATION.
const JOIN_SIDES: [&str; 2] = ["JL", "JR"];

pub async fn text(records: &Records<'_>) -> Result<String> {
    let head = records.described_head(["DD25L", "DD25T"], "AGGTYPE ROOTTAB VIEWCLASS VIEWGRANT").await?;
    // Lock objects are in the same tables.
    if head.value("AGGTYPE") != "V" {
        return Err(missing());
    }
    let tables = records.list("DD26S", "TABPOS TABNAME FORTABNAME FORFIELD").await?;
    let fields = records.list("DD27S", "OBJPOS VIEWFIELD TABNAME FIELDNAME KEYFLAG").await?;
    let own = format!("{} AND {ACTIVE}", equals("CONDNAME", records.name)?);
    let columns = "POSITION TABNAME FIELDNAME NEGATION OPERATOR CONSTANTS AND_OR";
    let conditions = records.list_where("DD28S", columns, &own).await?;
    let (joins, selections): (Vec<_>, Vec<_>) =
        conditions.iter().partition(|row| JOIN_SIDES.contains(&row.value("NEGATION")));
    let side = |mark| joins.iter().filter(move |row| row.value("NEGATION") == mark).map(|row| qualified(row));
    let joins = side(JOIN_SIDES[0]).zip(side(JOIN_SIDES[1])).map(|(left, right)| json!({"left": left, "right": right}));
    let content = json!({
        "generalInformation": {
            "viewType": word(TYPES, head.value("VIEWCLASS")),
            "primaryTable": head.value("ROOTTAB"),
            "access": word(ACCESSES, head.value("VIEWGRANT")),
        },
        "tables": tables.iter().map(table).collect::<Value>(),
        "joinConditions": joins.collect::<Value>(),
        "fields": fields.iter().map(field).collect::<Value>(),
        "selectionConditions": selections.into_iter().map(selection).collect::<Value>(),
    });
    Ok(json::text(records, head.value("DDTEXT"), content))
}

fn qualified(row: &Tree) -> String {
    format!("{}-{}", row.value("TABNAME"), row.value("FIELDNAME"))
}

/// Maintenance and help views join their tables by foreign keys.
fn table(row: &Tree) -> Value {
    let key = json!({"table": row.value("FORTABNAME"), "field": row.value("FORFIELD")});
    json!({"name": row.value("TABNAME"), "foreignKey": (!row.value("FORFIELD").is_empty()).then_some(key)})
}

fn field(row: &Tree) -> Value {
    json!({"name": row.value("VIEWFIELD"), "source": qualified(row), "isKey": is_set(row, "KEYFLAG")})
}

fn selection(row: &Tree) -> Value {
    json!({
        "field": qualified(row),
        "isNegated": !row.value("NEGATION").is_empty(),
        "operator": row.value("OPERATOR"),
        "value": row.value("CONSTANTS"),
        "linkToNext": row.value("AND_OR"),
    })
}
