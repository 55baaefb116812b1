//! The EDI modules. A session reads one document at a time, and only after opening it.

use serde_json::{Value, json};

use super::{ModuleFailure, ModuleResult, RfcSession, quote, raise, raise_message, select, text};

/// The position of a segment's first character in an IDoc's external record.
const FIRST_DATA_POSITION: usize = 64;

/// The rows of `table` whose `field` is `value`; the exception if there are none.
fn rows_with(
    session: &RfcSession,
    table: &str,
    field: &str,
    value: &Value,
    otherwise: ModuleFailure,
) -> Result<Vec<Value>, ModuleFailure> {
    let rest = format!("{table} WHERE {field} = {} ORDER BY PRIMARY KEY", quote(value));
    Some(session.system.read(|db| select(db, &rest))?).filter(|rows| !rows.is_empty()).ok_or(otherwise)
}

fn opened<'v>(session: &RfcSession, variables: &'v Value, otherwise: &'static str) -> Result<&'v Value, ModuleFailure> {
    Some(&variables["DOCUMENT_NUMBER"])
        .filter(|number| session.memory.open_idoc == Some(text(number)))
        .ok_or_else(|| raise(otherwise))
}

pub fn open(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    if session.memory.open_idoc.is_some() {
        return Err(raise("DOCUMENT_IS_ALREADY_OPEN"));
    }
    let number = variables["DOCUMENT_NUMBER"].clone();
    variables["IDOC_CONTROL"] =
        rows_with(session, "EDIDC", "DOCNUM", &number, raise("DOCUMENT_NOT_EXIST"))?.swap_remove(0);
    session.memory.open_idoc = Some(text(&number));
    Ok(())
}

pub fn segments(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let number = opened(session, variables, "DOCUMENT_NUMBER_INVALID")?;
    variables["IDOC_CONTAINERS"] =
        rows_with(session, "SBX_IDOC_DATA", "DOCNUM", number, raise("END_OF_DOCUMENT"))?.into();
    Ok(())
}

pub fn statuses(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let number = opened(session, variables, "DOCUMENT_NOT_OPEN")?;
    variables["INT_EDIDS"] = rows_with(session, "EDIDS", "DOCNUM", number, raise("NO_STATUS_RECORD_FOUND"))?.into();
    Ok(())
}

pub fn close(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    opened(session, variables, "DOCUMENT_NOT_OPEN")?;
    session.memory.open_idoc = None;
    Ok(())
}

pub fn type_layout(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let mut fields = Vec::new();
    for name in [&variables["PI_IDOCTYP"], &variables["PI_CIMTYP"]].into_iter().filter(|name| *name != "") {
        let unknown = raise_message("OBJECT_UNKNOWN", "SBX", "001", &text(name));
        for segment in rows_with(session, "SBX_IDOC_TYPE", "IDOCTYP", name, unknown)? {
            fields.extend(layout(session, &segment["SEGTYP"], &segment["SEGTYP"])?);
        }
    }
    variables["PT_FIELDS"] = fields.into();
    Ok(())
}

/// Like SAP's, it leaves the segment's name out of the rows.
pub fn segment_layout(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    variables["PT_FIELDS"] = layout(session, &variables["PI_SEGTYP"], &Value::Null)?.into();
    Ok(())
}

fn layout(session: &RfcSession, segment: &Value, label: &Value) -> Result<Vec<Value>, ModuleFailure> {
    let mut next = FIRST_DATA_POSITION;
    let fields = rows_with(session, "EDSAPPL", "SEGTYP", segment, raise("SEGMENT_UNKNOWN"))?.into_iter().map(|field| {
        let (first, length) = (next, text(&field["EXPLENG"]).parse::<usize>().unwrap_or_default());
        next += length;
        json!({
            "SEGMENTTYP": label, "FIELDNAME": field["FIELDNAME"], "EXTLEN": length, "FIELD_POS": field["POS"],
            "BYTE_FIRST": first, "BYTE_LAST": next - 1,
        })
    });
    Ok(fields.collect())
}
