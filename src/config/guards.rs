//! The guards as one place states them. `policy` adds the places up.

/// What one source (the flags, the variables or one file entry) says. Empty lists limit nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guards {
    /// Where these were set, for messages: "the command line", "entry dev of ~/.vsp.json".
    pub origin: String,
    pub read_only: bool,
    pub block_free_sql: bool,
    /// Upper-case operation letters.
    pub allowed_ops: String,
    pub disallowed_ops: String,
    pub allowed_packages: Vec<String>,
    /// `Some(false)` forbids, whatever another source says.
    pub enable_transports: Option<bool>,
    pub transport_read_only: bool,
    pub allowed_transports: Vec<String>,
    /// `Some(false)` forbids, whatever another source says.
    pub allow_transportable_edits: Option<bool>,
    pub allowed_functions: Vec<String>,
    pub allowed_reports: Vec<String>,
}
