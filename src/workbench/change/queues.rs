//! Calls of one process on the same object take turns.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::OwnedMutexGuard;

use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::error::Result;
use crate::sync::lock;

#[derive(Default)]
pub struct ObjectQueues(Mutex<HashMap<ObjectName, Weak<tokio::sync::Mutex<()>>>>);

impl ObjectQueues {
    /// Waits until no other call works on these objects. Name order rules out a deadlock.
    pub(super) async fn wait_for(&self, objects: Vec<Object>) -> Result<Vec<OwnedMutexGuard<()>>> {
        let names: BTreeSet<_> = objects.into_iter().map(|object| object.group.unwrap_or(object.name)).collect();
        lock(&self.0).retain(|_, queue| queue.strong_count() > 0);
        let mut turns = Vec::new();
        for name in names {
            turns.push(self.queue_of(name).lock_owned().await);
        }
        Ok(turns)
    }

    fn queue_of(&self, name: ObjectName) -> Arc<tokio::sync::Mutex<()>> {
        let mut queues = lock(&self.0);
        let queue = queues.get(&name).and_then(Weak::upgrade).unwrap_or_default();
        queues.insert(name, Arc::downgrade(&queue));
        queue
    }
}
