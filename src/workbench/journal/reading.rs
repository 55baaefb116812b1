//! Looking changes up in the journal.

use std::collections::HashMap;

use rusqlite::{Connection, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Action, Journal, Record, Status, word};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::store::{json, unreadable};
use crate::workbench::Workbench;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: i64,
    /// In UTC.
    pub time: String,
    pub system: String,
    pub client: String,
    pub user: String,
    pub tool: String,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undone_by: Option<i64>,
    pub objects: Vec<Subject>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    pub object_type: Kind,
    pub object_name: String,
    pub action: Action,
}

impl Entry {
    fn is_of(&self, bench: &Workbench) -> bool {
        self.system == bench.system.origin && self.client == bench.system.client
    }
}

/// The changes to this system and client, newest first.
pub async fn list(bench: &Workbench) -> Result<Vec<Entry>> {
    let mut entries = Journal::open().await?.with(all).await?;
    entries.retain(|entry| entry.is_of(bench));
    Ok(entries)
}

/// Without an id: the latest change that is in force and is no undo.
pub async fn find(bench: &Workbench, id: Option<i64>) -> Result<Entry> {
    let is_wanted = |entry: &Entry| match id {
        Some(id) => entry.id == id,
        None => entry.is_of(bench) && entry.status.can_be_undone() && entry.undone_by.or(entry.undoes).is_none(),
    };
    let entry = Journal::open().await?.with(all).await?.into_iter().find(is_wanted).ok_or_else(|| {
        let wanted = id.map_or("no change to this system left to undo".into(), |id| format!("no change {id}"));
        Error::not_found(format!("the journal has {wanted}")).hint("`vsp history` (ListChanges) lists the changes.")
    })?;
    if !entry.is_of(bench) {
        return Err(Error::refused(format!(
            "change {} was made in {}, client {}",
            entry.id, entry.system, entry.client
        ))
        .hint("Choose that system and client."));
    }
    Ok(entry)
}

pub async fn records(id: i64) -> Result<Vec<Record>> {
    let read = move |store: &mut Connection| {
        let mut statement = store.prepare("SELECT content FROM record WHERE change = ? ORDER BY rowid")?;
        statement.query_map([id], |row| json(row, "content"))?.collect()
    };
    Journal::open().await?.with(read).await
}

/// The records of this object in this system and client that hold another user's draft.
pub async fn with_foreign_drafts(bench: &Workbench, object: &Object) -> Result<Vec<Record>> {
    let key = [bench.system.origin.clone(), bench.system.client.clone(), word(object.kind), object.name.to_string()];
    let read = move |store: &mut Connection| {
        let mut statement = store.prepare(
            "SELECT content FROM change CROSS JOIN record ON change = id
            WHERE system = ? AND client = ? AND type = ? AND name = ? AND instr(content, '\"draft_by\":')",
        )?;
        statement.query_map(key, |row| json(row, "content"))?.collect()
    };
    Journal::open().await?.with(read).await
}

fn all(store: &mut Connection) -> rusqlite::Result<Vec<Entry>> {
    // One transaction, so that both tables are seen at the same moment.
    let store = store.transaction()?;
    let mut subjects: HashMap<i64, Vec<Subject>> = HashMap::new();
    let mut statement = store.prepare("SELECT change, type, name, action FROM record")?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let subject = Subject { object_type: variant(row, 1)?, object_name: row.get(2)?, action: variant(row, 3)? };
        subjects.entry(row.get(0)?).or_default().push(subject);
    }
    let mut statement =
        store.prepare("SELECT id, time, system, client, user, tool, status, undoes FROM change ORDER BY id DESC")?;
    let mut undone = HashMap::new();
    let entry = |row: &Row| {
        let (id, status, undoes) = (row.get(0)?, variant(row, 6)?, row.get(7)?);
        // Newest first, so it is known by now whether this undo was itself undone.
        let undone_by = undone.remove(&id);
        if let (Some(target), Status::Done, None) = (undoes, status, undone_by) {
            undone.insert(target, id);
        }
        Ok(Entry {
            id,
            time: jiff::Timestamp::from_second(row.get(1)?).unwrap_or_default().to_string(),
            system: row.get(2)?,
            client: row.get(3)?,
            user: row.get(4)?,
            tool: row.get(5)?,
            status,
            undoes,
            undone_by,
            objects: subjects.remove(&id).unwrap_or_default(),
        })
    };
    statement.query_map([], entry)?.collect()
}

fn variant<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_value(row.get::<_, String>(column)?.into()).map_err(|cause| unreadable(column, cause))
}
