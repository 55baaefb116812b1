//! An IDoc's status records, with the meaning of each code and the text of each message.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;
use serde_json::Value;

use super::Reader;
use crate::abap::sql::literal;
use crate::error::Result;
use crate::rfc::read_table::Query;
use crate::rfc::{messages, text_of};

#[derive(Serialize)]
pub struct Status {
    status: String,
    meaning: String,
    date: String,
    time: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    message: String,
    /// The message's class and number.
    #[serde(skip_serializing_if = "Option::is_none")]
    message_key: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    severity: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    user: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    program: String,
    /// The number of the segment that the message is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    segment: Option<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    field: String,
}

type MessageKey = [String; 2];

impl Reader {
    pub(super) async fn statuses(&mut self, mut records: Vec<Value>) -> Vec<Status> {
        // Several records often share a second.
        records.sort_by_cached_key(|record| ["LOGDAT", "LOGTIM", "COUNTR"].map(|field| text_of(record, field)));
        let meanings = self.meanings(&records).await;
        let meanings = self.or_note("The meanings of the status codes", meanings).unwrap_or_default();
        let templates = self.templates(&records).await;
        let templates = self.or_note("The message texts", templates).unwrap_or_default();
        records.iter().rev().map(|record| status(record, &meanings, &templates)).collect()
    }

    async fn meanings(&mut self, records: &[Value]) -> Result<HashMap<String, String>> {
        let codes: BTreeSet<String> = records.iter().map(|record| text_of(record, "STATUS")).collect();
        if codes.is_empty() {
            return Ok(HashMap::new());
        }
        let listed = codes.iter().map(|code| literal(code)).collect::<Result<Vec<_>>>()?.join(", ");
        let (condition, session) = (format!("STATUS IN ( {listed} )"), self.session().await?);
        let rows = Query::new("TEDS2", &["LANGUA", "DESCRP", "STATUS"], &condition).texts(session).await?;
        let meaning = |code: String| {
            let texts = rows.iter().filter(|row| row.last() == Some(&code)).map(Vec::as_slice);
            messages::in_best_language(session.language(), texts).map(|text| (code, text))
        };
        Ok(codes.into_iter().filter_map(meaning).collect())
    }

    async fn templates(&mut self, records: &[Value]) -> Result<HashMap<MessageKey, String>> {
        let mut templates = HashMap::new();
        for key in records.iter().filter_map(message_key).collect::<BTreeSet<_>>() {
            let template = messages::template(self.session().await?, &key[0], &key[1]).await?;
            templates.extend(template.map(|template| (key, template)));
        }
        Ok(templates)
    }
}

fn message_key(record: &Value) -> Option<MessageKey> {
    Some(["STAMID", "STAMNO"].map(|field| text_of(record, field))).filter(|[class, _]| !class.is_empty())
}

fn status(record: &Value, meanings: &HashMap<String, String>, templates: &HashMap<MessageKey, String>) -> Status {
    let text = |field: &str| text_of(record, field);
    let (key, variables) = (message_key(record), ["STAPA1", "STAPA2", "STAPA3", "STAPA4"].map(text));
    let template = key.as_ref().and_then(|key| templates.get(key).cloned()).unwrap_or_else(|| text("STATXT"));
    // With no text at all, the variables alone still say something.
    let template = if template.is_empty() { "& & & &" } else { &template };
    Status {
        meaning: meanings.get(&text("STATUS")).cloned().unwrap_or_default(),
        status: text("STATUS"),
        date: text("LOGDAT"),
        time: text("LOGTIM"),
        message: messages::fill_placeholders(template, &variables),
        message_key: key.map(|key| key.join(" ")),
        severity: text("STATYP"),
        user: text("UNAME"),
        program: text("REPID"),
        segment: text("SEGNUM").parse().ok().filter(|number| *number > 0),
        field: text("SEGFLD"),
    }
}
