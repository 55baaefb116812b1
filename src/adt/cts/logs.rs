//! What has happened to a request: its logs, and its steps in table TPALOG.

use serde::Serialize;

use super::{REQUESTS, send};
use crate::abap::name::TransportNumber;
use crate::abap::sql::{self, literal};
use crate::adt::connection::Connection;
use crate::adt::preview;
use crate::adt::request::{Request, media_type};
use crate::error::{Error, Result};
use crate::xml::{self, Lookup};

const MAX_STEPS: usize = 2000;

#[derive(Clone, Copy)]
pub enum Log {
    Actions,
    Transports,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct LogEntry {
    pub severity: String,
    pub text: String,
}

pub async fn read(sap: &Connection, number: &TransportNumber, log: Log) -> Result<Vec<LogEntry>> {
    let resource = match log {
        Log::Actions => "actionlogs",
        Log::Transports => "transportlogs",
    };
    parse(&send(sap, Request::get(format!("{REQUESTS}/{number}/{resource}")).accept(media_type("logs"))).await?.body)
}

/// Entries can be nested.
fn parse(text: &str) -> Result<Vec<LogEntry>> {
    let document = xml::parse(text, &["log"])?;
    let entries = document.root_element().all_named("entry").map(|entry| LogEntry {
        severity: entry.attr("severity").into(),
        text: entry.child("message").map_or("", |message| message.child_text("messageText")).into(),
    });
    Ok(entries.collect())
}

/// A step of an export or import.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// `YYYYMMDDhhmmss`
    pub time: String,
    pub system: String,
    pub client: String,
    /// E export, < queued, I import, and others.
    pub step: String,
    pub return_code: u32,
}

/// The oldest first.
pub async fn steps(sap: &Connection, number: &str) -> Result<Vec<Step>> {
    let columns = "trtime, tarsystem, trcli, trstep, retcode";
    let statement = format!("SELECT {columns} FROM tpalog WHERE trkorr = {} ORDER BY trtime", literal(number)?);
    let table = preview::select(sap, &sql::prepare(&statement)?.text, MAX_STEPS).await?;
    if table.is_cut || table.rows.len() >= MAX_STEPS {
        return Err(Error::limit(format!("TPALOG has more steps of {number} than SAP sends")).hint("Look in STMS."));
    }
    let step = |row: Vec<String>| {
        let [time, system, client, step, code] = row.try_into().ok()?;
        let return_code = if code.trim().is_empty() { 0 } else { code.trim().parse().ok()? };
        Some(Step { time, system, client, step, return_code })
    };
    table
        .rows
        .into_iter()
        .map(|row| step(row).ok_or_else(|| xml::unexpected("a row is not a step of TPALOG")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_entry_has_its_own_text() {
        let text = r#"<log><type>X</type><entry severity="error"><message><messageText key="TK(191)">a</messageText>
            </message><entry severity="information"><message><messageText>b</messageText></message></entry></entry></log>"#;
        let found: Vec<_> = parse(text).unwrap().into_iter().map(|entry| entry.severity + &entry.text).collect();
        assert_eq!(found, ["errora", "informationb"]);
        assert!(parse("<root/>").is_err());
    }
}
