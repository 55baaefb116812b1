//! SAP's test modules, which echo what they get, and one of our own that can dump.

use serde_json::{Value, json};

use super::{ModuleFailure, ModuleResult, RfcSession};
use crate::sandbox::clock;
use crate::sandbox::constants::{CLIENT, SYSTEM_ID};
use crate::sandbox::gateway::image::{from_bytes, rows};

fn echo(
    RfcSession { system, user, language, .. }: &RfcSession,
    variables: &mut Value,
    from: &str,
    to: &str,
) -> ModuleResult {
    let (release, date, time) = (system.release.basis(), clock::date(clock::now()), clock::time(clock::now()));
    variables[to] = variables[from].clone();
    variables["RESPTEXT"] = json!(format!(
        "SAP R/3 Rel. {release}   Sysid: {SYSTEM_ID:8} Date: {date}   Time: {time}   Logon_Data: {CLIENT}/{user}/{language}"
    ));
    Ok(())
}

fn append(table: &mut Value, row: Value) {
    *table = rows(table).iter().cloned().chain([row]).collect();
}

fn sum(left: &Value, right: &Value) -> Result<Value, ModuleFailure> {
    let sum = i32::try_from(left.as_i64().unwrap_or_default() + right.as_i64().unwrap_or_default());
    sum.map(Value::from)
        .map_err(|_| ModuleFailure::Dump("COMPUTE_INT_PLUS_OVERFLOW", "Whole number overflow on addition.".into()))
}

pub fn connection(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    echo(session, variables, "REQUTEXT", "ECHOTEXT")
}

pub fn changing(_: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    variables["RESULT"] = sum(&variables["START_VALUE"], &variables["COUNTER"])?;
    variables["COUNTER"] = sum(&variables["COUNTER"], &json!(1))?;
    Ok(())
}

pub fn double(_: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    variables["RESULT"] = sum(&variables["N"], &variables["N"])?;
    Ok(())
}

pub fn structure(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let given = &variables["IMPORTSTRUCT"];
    let next = |field: &str| sum(&given[field], &json!(1));
    let row = json!({
        "RFCFLOAT": given["RFCFLOAT"].as_f64().unwrap_or_default() + 1.0, "RFCCHAR1": "X", "RFCINT2": next("RFCINT2")?,
        "RFCINT1": next("RFCINT1")?, "RFCCHAR4": SYSTEM_ID, "RFCINT4": next("RFCINT4")?,
        "RFCHEX3": from_bytes(&[0xf1, 0xf2, 0xf3]), "RFCCHAR2": "YZ", "RFCTIME": clock::time(clock::now()),
        "RFCDATE": clock::date(clock::now()), "RFCDATA1": given["RFCDATA1"], "RFCDATA2": given["RFCDATA2"],
    });
    append(&mut variables["RFCTABLE"], row);
    echo(session, variables, "IMPORTSTRUCT", "ECHOSTRUCT")
}

pub fn deep_structure(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    echo(session, variables, "IMPORTSTRUCT", "ECHOSTRUCT")
}

pub fn deep_table(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let row = json!({"I": 10, "C": "Appended", "STR": clock::date(clock::now()), "XSTR": from_bytes(&[0xde, 0xad, 0xbe, 0xef])});
    append(&mut variables["IMPORT_TAB"], row);
    echo(session, variables, "IMPORT_TAB", "EXPORT_TAB")
}
