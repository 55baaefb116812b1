//! Jobs of several steps on one system, and the state that they share.

pub mod background;
pub mod cds;
pub mod change;
pub mod context;
pub mod doctor;
pub mod grep;
pub mod idoc;
pub mod job;
pub mod journal;
pub mod locate;
pub mod mirror;
pub mod places;
pub mod query;
pub mod snapshot;
pub mod state;
pub mod sync;
pub mod transports;
pub mod tree;
pub mod user;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OnceCell;

use self::journal::{Journal, JournalStore};
use crate::adt::capabilities::{Capabilities, Notes};
use crate::adt::connection::{Connection, Transport};
use crate::adt::http::Http;
use crate::adt::recorder::Recorder;
use crate::adt::tunnel::Tunnel;
use crate::config::Settings;
use crate::config::system::System;
use crate::policy::Policy;
use crate::rfc;

/// One system at work. Making it does no I/O.
pub struct Workbench {
    pub system: Arc<System>,
    pub settings: Arc<Settings>,
    pub policy: Policy,
    pub sap: Connection,
    pub rfc: Arc<rfc::Access>,
    pub journal: Journal,
    queues: change::ObjectQueues,
    held_locks: change::held::HeldLocks,
    /// As SAP names the logon user.
    user: OnceCell<Option<String>>,
}

impl Workbench {
    pub fn new(mut system: System, settings: Arc<Settings>, journal: Arc<dyn JournalStore>) -> Self {
        if system.adt_via_rfc {
            // Locks, drafts and requests then belong to the RFC user.
            system.user = system.rfc.user.clone().or(system.user);
        }
        let system = Arc::new(system);
        let rfc = Arc::new(rfc::Access::new(system.clone(), settings.clone()));
        let limits = &settings.preferences.connection;
        let mut transport: Arc<dyn Transport> = if system.adt_via_rfc {
            Arc::new(Tunnel(rfc.clone()))
        } else {
            Arc::new(Http::new(system.clone(), Duration::from_secs(limits.request_timeout_seconds)))
        };
        if let Some(path) = &settings.options.record {
            transport = Arc::new(Recorder::new(transport, &system, path));
        }
        // A system may offer other services over RFC than over HTTP.
        let notes = cache_key(&system, &settings).map(|key| Notes::stored(&format!("{key} {}", system.adt_via_rfc)));
        Self {
            policy: Policy::new(system.guards.clone()),
            sap: Connection::new(transport, limits.concurrency, Capabilities::new(notes.unwrap_or_default())),
            rfc,
            journal: Journal::new(journal, &system, settings.preferences.journal.keep_days),
            queues: change::ObjectQueues::default(),
            held_locks: change::held::HeldLocks::default(),
            user: OnceCell::new(),
            system,
            settings,
        }
    }

    /// Gives back what is still held in SAP. Runs once, after the last call.
    pub async fn close(&self) {
        change::held::release_all(self).await;
    }
}

/// Tells one user of one system from others. `None` when the settings want no cache: a recording must hold every
/// reply, or it could not be replayed.
fn cache_key(system: &System, settings: &Settings) -> Option<String> {
    let user = system.user.clone().unwrap_or_else(|| system.logon.describe());
    (!settings.options.no_cache && settings.options.record.is_none())
        .then(|| format!("{}{} {} {user}", system.origin, system.url.path(), system.client))
}
