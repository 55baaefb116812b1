//! What a server keeps about clients that it does not fully trust: their proposals, an audit log and telemetry.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::audit::{Audit, Entry};
use super::telemetry::Telemetry;
use crate::config::Settings;
use crate::error::{Code, Result};
use crate::sync::lock;
use crate::tools::proposals::Proposals;

/// Past this many, they are forgotten and collected anew.
const MAX_KNOWN_OBJECTS: usize = 50_000;

pub struct Oversight {
    pub proposals: Proposals,
    pub telemetry: Telemetry,
    audit: Audit,
    /// What the log has named so far, and so may name again.
    known_objects: Mutex<HashSet<String>>,
}

/// What is known of a call so far.
#[derive(Default)]
pub struct Trail {
    pub entry: Entry,
    /// It came through a `propose_*` twin.
    pub is_projected: bool,
    /// It answered although a part could not be read, which may be the object that it names.
    pub is_incomplete: bool,
}

impl Oversight {
    pub fn open(settings: &Settings, folder: &Path, telemetry: Telemetry) -> Result<Self> {
        let (proposals, audit) = (Proposals::open(folder)?, Audit::open(settings, folder)?);
        Ok(Self { proposals, audit, telemetry, known_objects: Mutex::default() })
    }

    pub fn record(&self, mut trail: Trail, failure: Option<Code>, took: Duration) {
        let is_confirmed = failure.map_or(!trail.is_incomplete, proves_an_object);
        trail.entry.object.take_if(|object| !self.may_name(object, is_confirmed));
        self.audit.record(&trail.entry, failure);
        self.telemetry.record(trail.entry.tool.as_deref(), trail.is_projected, failure, took);
    }

    pub fn record_running(&self, entry: Entry) {
        self.audit.record_running(&entry);
    }

    fn may_name(&self, objects: &str, is_confirmed: bool) -> bool {
        let mut known = lock(&self.known_objects);
        if !is_confirmed {
            return known.contains(objects);
        }
        if known.len() >= MAX_KNOWN_OBJECTS {
            known.clear();
        }
        known.extend(objects.split(", ").map(str::to_owned));
        true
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
