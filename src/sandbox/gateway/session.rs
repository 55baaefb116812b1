//! One user's ABAP session.

use std::sync::Arc;

use serde_json::Value;

use crate::sandbox::system::{Context, System};

/// What a session remembers between calls.
#[derive(Default)]
pub struct SessionMemory {
    /// Rows, with their table, that wait for a commit.
    pub pending: Vec<(&'static str, Value)>,
    pub has_xmi_logon: bool,
    pub open_idoc: Option<String>,
    pub adt_context: Option<Context>,
    pub temporary_programs: usize,
}

pub struct RfcSession {
    pub system: Arc<System>,
    pub user: String,
    /// SAP's one-character key.
    pub language: String,
    pub id: Vec<u8>,
    /// Whether tables get ids and may be compressed.
    pub uses_sdk_dialect: bool,
    pub memory: SessionMemory,
    /// How many requests the last call held: one, or the parts of a batch.
    pub requests_in_call: u32,
}

impl RfcSession {
    pub fn new(system: Arc<System>, user: String, language: String) -> Self {
        Self {
            system,
            user,
            language,
            id: Vec::new(),
            uses_sdk_dialect: false,
            memory: SessionMemory::default(),
            requests_in_call: 1,
        }
    }
}
