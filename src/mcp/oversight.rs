//! What a server keeps about clients that it does not fully trust: their proposals, an audit log and telemetry.

use std::path::Path;
use std::time::Duration;

use super::audit::{Audit, Entry};
use super::telemetry::Telemetry;
use crate::config::Settings;
use crate::error::{Code, Result};
use crate::tools::proposals::Proposals;

pub struct Oversight {
    pub proposals: Proposals,
    pub telemetry: Telemetry,
    audit: Audit,
}

/// What is known of a call so far.
#[derive(Default)]
pub struct Trail {
    pub entry: Entry,
    /// It came through a `propose_*` twin.
    pub is_projected: bool,
}

impl Oversight {
    pub fn open(settings: &Settings, folder: &Path, telemetry: Telemetry) -> Result<Self> {
        Ok(Self { proposals: Proposals::open(folder)?, audit: Audit::open(settings, folder)?, telemetry })
    }

    pub fn record(&self, mut trail: Trail, failure: Option<Code>, took: Duration) {
        trail.entry.object.take_if(|_| !failure.is_none_or(proves_an_object));
        self.audit.record(&trail.entry, failure);
        self.telemetry.record(trail.entry.tool.as_deref(), trail.is_projected, failure, took);
    }
}

/// After any other failure the "object" is only text that a caller sent, and may be a secret in the wrong field.
fn proves_an_object(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        NoMatch
            | NotUnique
            | SyntaxError
            | ActivationFailed
            | AbapException
            | Locked
            | SourceDrift
            | AlreadyExists
            | OutcomeUncertain
    )
}
