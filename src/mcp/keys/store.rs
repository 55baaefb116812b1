//! What a database must do to hold API keys. Every method may block.

use jiff::Timestamp;

use crate::error::Result;
use crate::mcp::scope::Client;

#[derive(Debug, PartialEq)]
pub struct Key {
    pub client: Client,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    pub is_revoked: bool,
    pub(super) sha256: String,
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
}

/// Reading creates no store. Names are compared in any letter case.
pub trait KeyStore: Send + Sync {
    /// Creates the store if need be, and fails if it is damaged or too new.
    fn prepare(&self) -> Result<()>;

    /// Adds it, unless a key that is not revoked has its name.
    fn add(&self, key: &Key) -> Result<bool>;

    /// The oldest first.
    fn list(&self) -> Result<Vec<Key>>;

    /// As it is now, also if another process has just revoked it.
    fn find(&self, id: &str) -> Result<Option<Key>>;

    /// Gives the id of the key that it revoked.
    fn revoke(&self, name: &str) -> Result<Option<String>>;
}
