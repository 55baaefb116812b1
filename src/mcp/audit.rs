//! The audit log: who called what, and how it ended, as JSON lines. It holds no source, rows or secrets.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::config::Settings;
use crate::error::{Code, Error, Result};
use crate::proposals::Proposal;

pub struct Audit {
    path: PathBuf,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The key's name; `None` without a valid key.
    pub key: Option<String>,
    pub system: Option<String>,
    /// `None` for a name that vsp does not know.
    pub tool: Option<String>,
    pub object: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal_id: Option<String>,
    /// Of a call that outlasted its request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    time: String,
    #[serde(flatten)]
    entry: &'a Entry,
    outcome: &'static str,
    code: Option<Code>,
}

pub fn outcome(failure: Option<Code>) -> &'static str {
    match failure {
        None => "ok",
        Some(Code::Refused) => "refused",
        Some(_) => "error",
    }
}

impl Audit {
    pub fn path(settings: &Settings, folder: &Path) -> PathBuf {
        settings.preferences.mcp.audit_path().unwrap_or_else(|| folder.join("audit.jsonl"))
    }

    /// Fails if the log cannot be written, so that no work starts unrecorded.
    pub fn open(settings: &Settings, folder: &Path) -> Result<Self> {
        let audit = Self { path: Self::path(settings, folder) };
        audit.append("")?;
        Ok(audit)
    }

    pub fn record(&self, entry: &Entry, failure: Option<Code>) {
        self.write(entry, outcome(failure), failure);
    }

    /// The call gets a second line when it ends.
    pub fn record_running(&self, entry: &Entry) {
        self.write(entry, "running", None);
    }

    /// The work is done or under way, so a failure here must not pass for its failure.
    fn write(&self, entry: &Entry, outcome: &'static str, code: Option<Code>) {
        let time = format!("{:.3}", jiff::Timestamp::now());
        let line = serde_json::json!(Line { time, entry, outcome, code });
        tracing::debug!("{line}");
        if let Err(error) = self.append(&format!("{line}\n")) {
            super::warn(&format!("{}; this line is not in it: {line}", error.message));
        }
    }

    /// A person's `approve` or `reject`, under the key of whoever proposed.
    pub fn record_decision(&self, decision: &str, proposal: &Proposal, failure: Option<Code>) {
        let entry = Entry {
            key: Some(proposal.proposer.name.clone()),
            system: Some(proposal.system.clone()),
            tool: Some(format!("proposals {decision}")),
            object: proposal.object.clone(),
            proposal_id: Some(proposal.id.clone()),
            call_id: None,
        };
        self.record(&entry, failure);
    }

    /// One write to a freshly opened file: lines of several processes stay whole, and the log can be rotated.
    fn append(&self, text: &str) -> Result<()> {
        crate::store::create_private(&self.path)
            .and_then(|()| std::fs::OpenOptions::new().append(true).open(&self.path)?.write_all(text.as_bytes()))
            .map_err(|cause| Error::file("write the audit log", &self.path, cause).with_code(Code::Config))
    }
}
