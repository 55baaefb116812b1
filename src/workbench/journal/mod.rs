//! The journal: the state of every object before and after each change, committed before SAP is touched.

mod reading;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rusqlite::{Connection, TransactionBehavior, params};
use serde::{Deserialize, Serialize};

pub use self::reading::{Entry, find, list, records, with_foreign_drafts};
use super::Workbench;
use super::snapshot::{Include, State};
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::config::paths;
use crate::error::{Error, Result};
use crate::store::Format;
use crate::sync::lock;

const FORMAT: Format = Format {
    name: "journal",
    migrations: &["CREATE TABLE change (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            time INTEGER NOT NULL,
            system TEXT NOT NULL,
            client TEXT NOT NULL,
            user TEXT NOT NULL,
            tool TEXT NOT NULL,
            status TEXT NOT NULL,
            undoes INTEGER
        );
        CREATE TABLE record (
            change INTEGER NOT NULL REFERENCES change ON DELETE CASCADE,
            type TEXT NOT NULL,
            name TEXT NOT NULL,
            action TEXT NOT NULL,
            content TEXT NOT NULL
        );
        CREATE INDEX record_of_change ON record (change, type, name, action);"],
};

const SECONDS_A_DAY: i64 = 86_400;

/// One object in one change. Its JSON is the stored form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub object: Object,
    pub transport: Option<TransportNumber>,
    /// `None` for an object that did not exist.
    pub before: Option<State>,
    pub after: Option<State>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Create,
    Update,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Every entry starts so, and stays so if vsp is killed.
    Uncertain,
    Done,
    /// It left a draft or an empty shell.
    Inactive,
    /// It changed nothing.
    Failed,
    PutBack,
}

impl Status {
    pub fn can_be_undone(self) -> bool {
        !matches!(self, Self::Failed | Self::PutBack)
    }
}

impl Record {
    pub fn action(&self) -> Action {
        match (&self.before, &self.after) {
            (None, _) => Action::Create,
            (_, None) => Action::Delete,
            _ => Action::Update,
        }
    }

    pub fn includes(&self) -> std::collections::BTreeSet<Include> {
        self.before.iter().chain(&self.after).flat_map(|state| &state.texts).map(|text| text.include).collect()
    }
}

#[derive(Clone)]
struct Journal {
    path: PathBuf,
    store: Arc<Mutex<Connection>>,
}

impl Journal {
    async fn open() -> Result<Self> {
        let path = paths::data_dir()?.join("journal.db");
        let open = move || Ok(Self { store: Arc::new(Mutex::new(FORMAT.open(&path)?)), path });
        tokio::task::spawn_blocking(open).await.map_err(Error::internal)?
    }

    /// SQLite waits for the disk and for other processes, so it runs beside the runtime.
    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { path, store } = self.clone();
        let run = move || work(&mut lock(&store)).map_err(|cause| FORMAT.error(&path, cause));
        tokio::task::spawn_blocking(run).await.map_err(Error::internal)?
    }
}

/// The entry of a change that is under way.
pub struct Pen {
    pub id: i64,
    journal: Journal,
}

impl Pen {
    /// Commits the entry durably, and drops those that are past their retention.
    pub async fn begin(bench: &Workbench, tool: &str, undoes: Option<i64>, records: Vec<Record>) -> Result<Self> {
        let (system, tool) = (bench.system.clone(), tool.to_owned());
        let (now, days) = (jiff::Timestamp::now().as_second(), bench.settings.preferences.journal.keep_days);
        let write = move |store: &mut Connection| {
            let commit = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if days > 0 {
                commit.execute("DELETE FROM change WHERE time < ?", [now - i64::from(days) * SECONDS_A_DAY])?;
            }
            let user = system.user.as_deref().unwrap_or_default();
            commit.execute(
                "INSERT INTO change (time, system, client, user, tool, status, undoes) VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![now, system.origin, system.client, user, tool, word(Status::Uncertain), undoes],
            )?;
            let id = commit.last_insert_rowid();
            insert(&commit, id, &records)?;
            commit.commit().map(|()| id)
        };
        let begin = async {
            let journal = Journal::open().await?;
            Ok(Self { id: journal.with(write).await?, journal })
        };
        begin.await.map_err(|mut error: Error| {
            error.message.push_str("; nothing was changed (--no-journal changes SAP without a way back)");
            error
        })
    }

    pub async fn finish(&self, status: Status, records: Vec<Record>) -> Result<()> {
        let id = self.id;
        let write = move |store: &mut Connection| {
            let commit = store.transaction_with_behavior(TransactionBehavior::Immediate)?;
            commit.execute("DELETE FROM record WHERE change = ?", [id])?;
            insert(&commit, id, &records)?;
            set_status(&commit, id, status)?;
            commit.commit()
        };
        self.journal.with(write).await
    }
}

/// For an entry of which SAP turns out to hold nothing.
pub async fn mark_void(id: i64) -> Result<()> {
    Journal::open().await?.with(move |store| set_status(store, id, Status::Failed)).await
}

fn set_status(store: &Connection, id: i64, status: Status) -> rusqlite::Result<()> {
    store.execute("UPDATE change SET status = ? WHERE id = ?", params![word(status), id]).map(drop)
}

fn insert(store: &Connection, id: i64, records: &[Record]) -> rusqlite::Result<()> {
    let mut statement = store.prepare("INSERT INTO record VALUES (?, ?, ?, ?, ?)")?;
    records.iter().try_for_each(|record| {
        let Object { kind, name, .. } = &record.object;
        let content = serde_json::json!(record).to_string();
        statement.execute(params![id, word(kind), name.as_str(), word(record.action()), content]).map(drop)
    })
}

/// The serialized name of a variant.
pub fn word(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}
