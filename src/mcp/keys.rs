//! API keys. A key is random, is shown once, and is stored only as a hash.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, params};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::scope::{Client, Scope};
use crate::error::{Code, Error, Result};
use crate::store::{self, Format};
use crate::text::{excerpt, hex};

const FORMAT: Format = Format {
    name: "key store",
    migrations: &["CREATE TABLE api_key (
        id TEXT PRIMARY KEY, name TEXT NOT NULL COLLATE NOCASE, sha256 TEXT NOT NULL, scopes TEXT NOT NULL,
        system TEXT, created_at INTEGER NOT NULL, expires_at INTEGER, revoked_at INTEGER) STRICT;
    CREATE UNIQUE INDEX api_key_name ON api_key (name) WHERE revoked_at IS NULL"],
};
const MAX_NAME_LENGTH: usize = 64;
const PREFIX: &str = "vsp_";

pub struct Keys {
    path: PathBuf,
    store: Connection,
}

pub struct Key {
    pub client: Client,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    pub is_revoked: bool,
    sha256: String,
}

impl Key {
    pub fn is_active(&self) -> bool {
        self.state() == "active"
    }

    pub fn state(&self) -> &'static str {
        match self.expires_at {
            _ if self.is_revoked => "revoked",
            Some(end) if end <= Timestamp::now() => "expired",
            _ => "active",
        }
    }

    fn of(row: &Row) -> rusqlite::Result<Self> {
        // A scope from a newer vsp grants nothing here.
        let scopes = row.get::<_, String>("scopes")?.split(',').filter_map(|scope| scope.parse().ok()).collect();
        Ok(Self {
            client: Client { id: row.get("id")?, name: row.get("name")?, scopes, system: row.get("system")? },
            created_at: store::time(row.get("created_at")?),
            expires_at: row.get::<_, Option<i64>>("expires_at")?.map(store::time),
            is_revoked: row.get::<_, Option<i64>>("revoked_at")?.is_some(),
            sha256: row.get("sha256")?,
        })
    }
}

impl Keys {
    fn path(folder: &Path) -> PathBuf {
        folder.join("keys.db")
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let path = Self::path(folder);
        Ok(Self { store: FORMAT.open(&path)?, path })
    }

    /// Gives the key itself, which cannot be had again.
    pub fn create(&self, name: &str, scopes: &[Scope], system: Option<&str>, end: Option<Timestamp>) -> Result<String> {
        check(name, scopes)?;
        let id = store::random_hex::<6>()?;
        let key = format!("{PREFIX}{id}_{}", store::random_hex::<32>()?);
        let scopes: Vec<_> = Scope::ALL.into_iter().filter(|scope| scopes.contains(scope)).map(Scope::name).collect();
        let row = params![id, name, digest(&key), scopes.join(","), system, end.map(|end| end.as_second())];
        match self.store.execute("INSERT INTO api_key VALUES (?, ?, ?, ?, ?, unixepoch(), ?, NULL)", row) {
            Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
                Err(Error::new(Code::AlreadyExists, format!("there already is a key named {name}"))
                    .hint(format!("Choose another name, or first run `vsp keys revoke {name}`.")))
            }
            outcome => outcome.map(|_| key).map_err(|cause| FORMAT.error(&self.path, cause)),
        }
    }

    pub fn list(&self) -> Result<Vec<Key>> {
        let read = || self.store.prepare("SELECT * FROM api_key ORDER BY rowid")?.query_map([], Key::of)?.collect();
        Result::map_err(read(), |cause: rusqlite::Error| FORMAT.error(&self.path, cause))
    }

    /// Like [`Keys::list`], but it creates no store.
    pub fn list_in(folder: &Path) -> Result<Vec<Key>> {
        if Self::path(folder).exists() { Self::open(folder)?.list() } else { Ok(Vec::new()) }
    }

    /// Gives the id of the key's client.
    pub fn revoke(&self, name: &str) -> Result<String> {
        let sql = "UPDATE api_key SET revoked_at = unixepoch() WHERE name = ? AND revoked_at IS NULL RETURNING id";
        let id = self.store.query_one(sql, [name], |row| row.get(0)).optional();
        // The text may be a key that was pasted in place of its name.
        id.map_err(|cause| FORMAT.error(&self.path, cause))?.ok_or_else(|| {
            Error::not_found("no key of that name is left to revoke").hint("`vsp keys list` shows the names.")
        })
    }

    /// The client that a key stands for, if it is known, not revoked and not expired.
    pub fn identify(&self, key: &str) -> Result<Option<Client>> {
        let Some((id, _)) = key.strip_prefix(PREFIX).and_then(|rest| rest.split_once('_')) else { return Ok(None) };
        let read = || self.store.prepare_cached("SELECT * FROM api_key WHERE id = ?")?.query_row([id], Key::of);
        let stored = read().optional().map_err(|cause| FORMAT.error(&self.path, cause))?;
        Ok(stored.filter(|stored| has_digest(key, &stored.sha256) && stored.is_active()).map(|stored| stored.client))
    }
}

pub fn digest(key: &str) -> String {
    hex(&Sha256::digest(key))
}

pub fn has_digest(key: &str, sha256: &str) -> bool {
    digest(key).as_bytes().ct_eq(sha256.as_bytes()).into()
}

fn check(name: &str, scopes: &[Scope]) -> Result<()> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.@".contains(c));
    if !is_plain || !(1..=MAX_NAME_LENGTH).contains(&name.len()) {
        return Err(Error::invalid(format!("{:?} cannot be a key's name", excerpt(name, 20)))
            .hint(format!("Use up to {MAX_NAME_LENGTH} letters, digits and - _ . @")));
    }
    if scopes.iter().all(|scope| *scope == Scope::Data) {
        return Err(Error::invalid("these scopes allow nothing").hint("Use --scopes mcp:read, with sap:data for rows."));
    }
    Ok(())
}
