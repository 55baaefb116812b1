//! What the changes of one system share: their queue, LockObject's locks, and the user's name.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OnceCell, OwnedMutexGuard};

use super::held::Held;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::adt::identity;
use crate::error::Result;
use crate::sync::lock;
use crate::workbench::Workbench;

#[derive(Default)]
pub struct Desk {
    queues: Mutex<HashMap<ObjectName, Weak<tokio::sync::Mutex<()>>>>,
    pub(super) held: Mutex<HashMap<Object, Held>>,
    user: OnceCell<Option<String>>,
}

impl Desk {
    /// Waits until no other call of this process works on these objects. Name order rules out a deadlock.
    pub(super) async fn queue(&self, objects: Vec<Object>) -> Result<Vec<OwnedMutexGuard<()>>> {
        let names: BTreeSet<_> = objects.into_iter().map(|object| object.group.unwrap_or(object.name)).collect();
        lock(&self.queues).retain(|_, queue| queue.strong_count() > 0);
        let mut turns = Vec::new();
        for name in names {
            turns.push(self.queue_of(name).lock_owned().await);
        }
        Ok(turns)
    }

    fn queue_of(&self, name: ObjectName) -> Arc<tokio::sync::Mutex<()>> {
        let mut queues = lock(&self.queues);
        let queue = queues.get(&name).and_then(Weak::upgrade).unwrap_or_default();
        queues.insert(name, Arc::downgrade(&queue));
        queue
    }
}

/// SAP's name for the logon user, which differs from the configured one where that is an alias.
pub async fn user(bench: &Workbench) -> Result<Option<String>> {
    let ask = || async { identity::read(&bench.sap).await.map(|found| found.map(|identity| identity.user)) };
    Ok(bench.desk.user.get_or_try_init(ask).await?.clone().or_else(|| configured_user(bench).map(str::to_owned)))
}

/// Through the gateway, ADT works as the RFC user.
fn configured_user(bench: &Workbench) -> Option<&str> {
    let system = &bench.system;
    system.rfc.user.as_deref().filter(|_| system.adt_via_rfc).or(system.user.as_deref())
}

/// Whether `name` is the logon user; `None` when that cannot be told.
pub(super) async fn is_user(bench: &Workbench, name: &str) -> Result<Option<bool>> {
    if configured_user(bench).is_some_and(|user| user.eq_ignore_ascii_case(name)) {
        return Ok(Some(true));
    }
    Ok(user(bench).await?.filter(|_| !name.is_empty()).map(|user| user.eq_ignore_ascii_case(name)))
}
