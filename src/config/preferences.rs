//! `config.toml`: preferences and limits. `config.example.toml` documents every key.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub connection: ConnectionPreferences,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectionPreferences {
    /// Requests in flight at once, per system. Each takes an SAP work process.
    pub concurrency: usize,
    pub request_timeout_seconds: u64,
    /// The deadline of a whole tool call; 0 is none.
    pub call_timeout_seconds: u64,
}

impl Default for ConnectionPreferences {
    fn default() -> Self {
        Self { concurrency: 10, request_timeout_seconds: 60, call_timeout_seconds: 0 }
    }
}
