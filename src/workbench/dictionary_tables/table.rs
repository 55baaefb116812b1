//! Tables and structures, with their settings and indexes, as the structures of abapGit's XML.

use std::collections::BTreeSet;

use super::records::{ACTIVE, Records, listed, missing, renamed};
use crate::abap::sql::literal;
use crate::error::Result;
use crate::xml::Tree;

pub async fn definition(records: &Records<'_>) -> Result<Vec<Tree>> {
    let head = records.described_head(["DD02L", "DD02T"], "TABCLASS SQLTAB CONTFLAG MAINFLAG EXCLASS").await?;
    // An active view has a row here too.
    if head.value("TABCLASS") == "VIEW" {
        return Err(missing());
    }
    let columns = "POSITION FIELDNAME KEYFLAG ROLLNAME ADMINFIELD REFTABLE PRECFIELD REFFIELD NOTNULL DATATYPE LENG \
                   DECIMALS COMPTYPE REFTYPE DEPTH LANGUFLAG";
    let mut fields = records.list("DD03L", columns).await?;
    records.add_texts(&mut fields, "DD03T", "FIELDNAME", "DDTEXT").await?;
    // An include has no type name, and keeps the name of its group in that column.
    for include in fields.iter_mut().filter(|field| field.value("FIELDNAME").starts_with('.')) {
        let group = include.value("ROLLNAME").to_owned();
        include.set_fields(&[("GROUPNAME", &group)]);
    }
    let mut keys = records.list("DD08L", "FIELDNAME CHECKTABLE FRKART CARD CARDLEFT CHECKFLAG ARBGB MSGNR").await?;
    records.add_texts(&mut keys, "DD08T", "FIELDNAME", "DDTEXT").await?;
    let key_fields = foreign_key_fields(records, &keys).await?;
    let helps = records.list("DD35L", "FIELDNAME SHLPNAME").await?;
    let help_fields = match helps.is_empty() {
        true => Vec::new(),
        false => records.list("DD36S", "SHLPFIELD FIELDNAME SHTYPE SHTABLE SHFIELD").await?,
    };
    Ok(vec![
        renamed("DD02V", head),
        listed("DD03P_TABLE", "DD03P", fields),
        listed("DD05M_TABLE", "DD05M", key_fields),
        listed("DD08V_TABLE", "DD08V", keys),
        listed("DD35V_TALE", "DD35V", helps),
        listed("DD36M", "DD36M", help_fields),
    ])
}

/// DD05S knows a field of the check table only by its place in that table's key.
async fn foreign_key_fields(records: &Records<'_>, keys: &[Tree]) -> Result<Vec<Tree>> {
    let tables: BTreeSet<_> = keys.iter().map(|key| key.value("CHECKTABLE")).collect();
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let tables = tables.into_iter().map(literal).collect::<Result<Vec<_>>>()?.join(", ");
    let condition = format!("TABNAME IN ( {tables} ) AND KEYFLAG = 'X' AND {ACTIVE}");
    let mut checked = records.list_where("DD03L", "POSITION TABNAME FIELDNAME", &condition).await?;
    checked.retain(|field| !field.value("FIELDNAME").starts_with('.'));
    let complete = |mut pair: Tree| {
        let key = keys.iter().find(|key| key.value("FIELDNAME") == pair.value("FIELDNAME"))?;
        let mut candidates = checked.iter().filter(|field| field.value("TABNAME") == key.value("CHECKTABLE"));
        let field = candidates.nth(pair.value("PRIMPOS").parse::<usize>().ok()?.checked_sub(1)?)?;
        let constant = Some(pair.value("FORSTRING")).filter(|text| text.starts_with('\''));
        let source = constant.unwrap_or(pair.value("FORTABLE")).to_owned();
        pair.set_fields(&[("CHECKFIELD", field.value("FIELDNAME")), ("FORTABLE", &source)]);
        Some(pair)
    };
    let pairs = records.list("DD05S", "PRIMPOS FIELDNAME FORTABLE FORKEY FORSTRING").await?;
    Ok(pairs.into_iter().filter_map(complete).collect())
}

pub async fn settings(records: &Records<'_>) -> Result<Vec<Tree>> {
    let columns = "TABKAT TABART PUFFERUNG SCHFELDANZ PROTOKOLL UEBERSETZ BUFALLOW ROWORCOLST";
    Ok(vec![records.head("DD09L", columns).await?])
}

pub async fn index(records: &Records<'_>) -> Result<Vec<Tree>> {
    let head = records.described_head(["DD12L", "DD12T"], "INDEXNAME UNIQUEFLAG").await?;
    let fields = records.list("DD17S", "POSITION INDEXNAME FIELDNAME").await?;
    Ok(vec![listed("DD12V", "DD12V", vec![head]), listed("DD17V", "DD17V", fields)])
}
