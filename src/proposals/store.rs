//! The stored proposals. Every change of state is one conditional statement, so two processes cannot both win.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, named_params, params};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::store::{self, Format};

const FORMAT: Format = Format {
    name: "proposal store",
    migrations: &["CREATE TABLE proposal (
        id TEXT PRIMARY KEY, state TEXT NOT NULL, proposer_id TEXT NOT NULL, proposer TEXT NOT NULL,
        system TEXT NOT NULL, origin TEXT NOT NULL, client TEXT NOT NULL,
        tool TEXT NOT NULL, object TEXT, destructive INTEGER NOT NULL,
        created_at INTEGER NOT NULL, expires_at INTEGER NOT NULL, result TEXT NOT NULL,
        arguments TEXT NOT NULL, pins TEXT NOT NULL, diff TEXT NOT NULL, notes TEXT NOT NULL) STRICT;
    CREATE INDEX proposal_of_proposer ON proposal (proposer_id, state)"],
};
/// Per proposer.
const MAX_PENDING: u32 = 200;
/// How long a proposal is kept after its expiry date, whatever became of it.
const KEPT_SECONDS: i64 = 30 * 86_400;
const IS_OPEN: &str = "state = 'pending' AND expires_at > unixepoch()";

pub const PENDING: &str = "pending";
/// Also what remains when vsp is killed during an approval. It is never applied again.
pub const APPLYING: &str = "applying";
pub const APPLIED: &str = "applied";
pub const FAILED: &str = "failed";
pub const REJECTED: &str = "rejected";
const EXPIRED: &str = "expired";

#[derive(Clone, Debug)]
pub struct Proposer {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Proposal {
    pub id: String,
    pub state: String,
    pub proposer: Proposer,
    /// The system's name, for people. `origin` and `client` say which it really is.
    pub system: String,
    pub origin: String,
    pub client: String,
    pub tool: String,
    pub object: Option<String>,
    pub is_destructive: bool,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
    /// What the proposer is told of the decision.
    pub result: Value,
    pub arguments: Value,
    /// The hashes that the change was worked out from.
    pub pins: Value,
    pub diff: String,
    /// What the dry run had to say, such as that the syntax was not checked.
    pub notes: Vec<String>,
}

impl Proposal {
    pub fn summary(&self) -> Value {
        json!({
            "proposalId": self.id, "state": self.state, "tool": self.tool, "object": self.object,
            "destructive": self.is_destructive, "proposer": self.proposer.name, "system": self.system,
            "createdAt": self.created_at.to_string(), "expiresAt": self.expires_at.to_string(), "result": self.result,
        })
    }

    fn of(row: &Row) -> rusqlite::Result<Self> {
        let (state, expires_at): (String, _) = (row.get("state")?, store::time(row.get("expires_at")?));
        Ok(Self {
            id: row.get("id")?,
            state: if state == PENDING && expires_at <= Timestamp::now() { EXPIRED.into() } else { state },
            proposer: Proposer { id: row.get("proposer_id")?, name: row.get("proposer")? },
            system: row.get("system")?,
            origin: row.get("origin")?,
            client: row.get("client")?,
            tool: row.get("tool")?,
            object: row.get("object")?,
            is_destructive: row.get("destructive")?,
            created_at: store::time(row.get("created_at")?),
            expires_at,
            result: store::json(row, "result")?,
            arguments: store::json(row, "arguments")?,
            pins: store::json(row, "pins")?,
            diff: row.get("diff")?,
            notes: store::json(row, "notes")?,
        })
    }
}

pub struct Proposals {
    path: PathBuf,
}

impl Proposals {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join("proposals.db") }
    }

    /// Like [`Proposals::new`], but fails now if the store is damaged or too new.
    pub fn open(folder: &Path) -> Result<Self> {
        let proposals = Self::new(folder);
        FORMAT.open(&proposals.path).map(|_| proposals)
    }

    /// How many wait for a decision. It creates no store.
    pub async fn count_open(&self, owner: Option<String>) -> Result<usize> {
        Ok(if self.path.exists() { self.list(owner, true, usize::MAX).await?.len() } else { 0 })
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let path = self.path.clone();
        let task =
            tokio::task::spawn_blocking(move || work(&FORMAT.open(&path)?).map_err(|cause| FORMAT.error(&path, cause)));
        task.await.map_err(Error::internal)?
    }

    /// The proposal is on disk when this returns.
    pub(super) async fn add(&self, new: Proposal) -> Result<()> {
        let added = self.with(move |store| {
            store.execute("DELETE FROM proposal WHERE expires_at < unixepoch() - ?", [KEPT_SECONDS])?;
            let sql = format!(
                "INSERT INTO proposal SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17
                WHERE (SELECT count(*) FROM proposal WHERE proposer_id = ?3 AND {IS_OPEN}) < {MAX_PENDING}"
            );
            let [created_at, expires_at] = [new.created_at, new.expires_at].map(Timestamp::as_second);
            let [result, arguments, pins, notes] =
                [new.result, new.arguments, new.pins, new.notes.into()].map(|json| json.to_string());
            let Proposal { id, state, proposer, system, origin, client, tool, object, is_destructive, diff, .. } = new;
            store.execute(
                &sql,
                params![
                    id,
                    state,
                    proposer.id,
                    proposer.name,
                    system,
                    origin,
                    client,
                    tool,
                    object,
                    is_destructive,
                    created_at,
                    expires_at,
                    result,
                    arguments,
                    pins,
                    diff,
                    notes
                ],
            )
        });
        match added.await? {
            0 => Err(Error::limit(format!("{MAX_PENDING} of your proposals are still waiting"))
                .hint("Ask a person to approve or reject some with `vsp proposals`.")),
            _ => Ok(()),
        }
    }

    /// With an `owner`, only that proposer's are found.
    pub async fn get(&self, id: String, owner: Option<String>) -> Result<Proposal> {
        let sql = "SELECT * FROM proposal WHERE id = lower(trim(?1)) AND proposer_id = coalesce(?2, proposer_id)";
        self.with(move |store| store.query_row(sql, params![id, owner], Proposal::of).optional()).await?.ok_or_else(
            || {
                Error::not_found("there is no proposal with that id")
                    .hint("`vsp proposals list --all` or get_proposal lists them.")
            },
        )
    }

    /// The newest first, without their arguments and diffs.
    pub async fn list(&self, owner: Option<String>, only_open: bool, limit: usize) -> Result<Vec<Proposal>> {
        let sql = format!(
            "SELECT id, state, proposer_id, proposer, system, origin, client, tool, object, destructive, created_at,
                expires_at, result, 'null' AS arguments, 'null' AS pins, '' AS diff, notes
            FROM proposal WHERE proposer_id = coalesce(:owner, proposer_id) AND (NOT :open OR {IS_OPEN})
            ORDER BY rowid DESC LIMIT :limit"
        );
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        self.with(move |store| {
            let values = named_params! {":owner": owner, ":open": only_open, ":limit": limit};
            store.prepare(&sql)?.query_map(values, Proposal::of)?.collect()
        })
        .await
    }

    /// Moves a proposal on, and says whether it was still pending and in date.
    pub(super) async fn take(&self, id: &str, state: &'static str, result: Value) -> Result<bool> {
        self.update(id, state, result, IS_OPEN).await
    }

    pub(super) async fn settle(&self, id: &str, state: &'static str, result: Value) -> Result<()> {
        self.update(id, state, result, "state = 'applying'").await.map(drop)
    }

    async fn update(&self, id: &str, state: &'static str, result: Value, condition: &str) -> Result<bool> {
        let (id, sql) =
            (id.to_owned(), format!("UPDATE proposal SET state = ?, result = ? WHERE id = ? AND {condition}"));
        self.with(move |store| store.execute(&sql, params![state, result.to_string(), id])).await.map(|rows| rows == 1)
    }
}
