//! Jobs of several steps on one system, and the state that they share.

pub mod cds;
pub mod change;
pub mod context;
pub mod doctor;
pub mod grep;
pub mod job;
pub mod journal;
pub mod locate;
pub mod places;
pub mod query;
pub mod snapshot;
pub mod transports;
pub mod tree;

use std::sync::Arc;
use std::time::Duration;

use crate::adt::connection::{Connection, Transport};
use crate::adt::http::Http;
use crate::adt::recorder::Recorder;
use crate::config::Settings;
use crate::config::system::System;
use crate::policy::Policy;

/// One system at work. Making it does no I/O.
pub struct Workbench {
    pub system: Arc<System>,
    pub settings: Arc<Settings>,
    pub policy: Policy,
    pub sap: Connection,
    desk: change::Desk,
}

impl Workbench {
    pub fn new(system: System, settings: Arc<Settings>) -> Self {
        let system = Arc::new(system);
        let limits = &settings.preferences.connection;
        let mut transport: Arc<dyn Transport> =
            Arc::new(Http::new(system.clone(), Duration::from_secs(limits.request_timeout_seconds)));
        if let Some(path) = &settings.options.record {
            transport = Arc::new(Recorder::new(transport, &system, path));
        }
        Self {
            policy: Policy::new(system.guards.clone()),
            sap: Connection::new(transport, limits.concurrency),
            desk: change::Desk::default(),
            system,
            settings,
        }
    }

    /// Gives back what is still held in SAP. Runs once, after the last call.
    pub async fn close(&self) {
        change::held::release_all(self).await;
    }
}
