//! Locks that outlive a call, for LockObject. Each has a context of its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::time::Instant;

use crate::abap::object::Object;
use crate::adt::connection::warn;
use crate::adt::lock::{Grant, Locks};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::sync::lock;
use crate::workbench::job::Job;
use crate::workbench::{Workbench, locate};

/// Each lock takes an SAP session.
const MAX_HELD: usize = 32;

#[derive(Default)]
pub struct HeldLocks(Mutex<HashMap<Object, Held>>);

struct Held {
    locks: Locks,
    expires: Instant,
}

/// Locks the object, or gives the lock that this process has on it.
pub async fn acquire(bench: &Arc<Workbench>, job: &Job, object: &Object) -> Result<Grant> {
    let _turn = job.unless_cancelled(bench.queues.wait_for(vec![object.clone()])).await?;
    let (object, metadata) = job.unless_cancelled(locate::existing(bench, object)).await?;
    let permit = bench.policy.permit_object(Operation::Lock, &object, &metadata.guarded_package(&object)?)?;
    let known = bench.held_locks.take(&object, None)?;
    if known.is_none() && lock(&bench.held_locks.0).len() >= MAX_HELD {
        return Err(Error::limit(format!("{MAX_HELD} objects are locked already")).hint("Call UnlockObject first."));
    }
    let is_new = known.is_none();
    let mut locks = known.unwrap_or_else(|| Locks::new(&bench.sap));
    // A cancelled caller never learns the handle.
    let granted = locks.lock(&permit).await;
    match granted
        .and_then(|grant| if is_new && job.cancel.is_cancelled() { Err(Error::cancelled()) } else { Ok(grant) })
    {
        Ok(grant) => {
            keep(bench, object.clone(), locks);
            if is_new {
                tokio::spawn(expire(Arc::downgrade(bench), object));
            }
            Ok(grant)
        }
        Err(mut error) => {
            if let Err(leftover) = locks.release().await {
                error.message = format!("{}. {}", error.message, leftover.warning());
            }
            Err(error)
        }
    }
}

/// Says whether there was a lock.
pub async fn release(bench: &Workbench, object: &Object, handle: Option<&str>) -> Result<bool> {
    let _turn = bench.queues.wait_for(vec![object.clone()]).await?;
    let object = bench.held_locks.as_held(object);
    let Some(mut locks) =
        bench.held_locks.holds(&object).then(|| bench.held_locks.take(&object, handle)).transpose()?.flatten()
    else {
        return Ok(false);
    };
    locks.release().await.map_err(|leftover| Error::new(Code::OutcomeUncertain, leftover.warning()))?;
    Ok(true)
}

pub async fn release_all(bench: &Workbench) {
    let held = std::mem::take(&mut *lock(&bench.held_locks.0));
    futures_util::future::join_all(held.into_values().map(unlock_or_warn)).await;
}

async fn unlock_or_warn(mut held: Held) {
    if let Err(leftover) = held.locks.release().await {
        warn(&leftover.warning());
    }
}

async fn expire(bench: Weak<Workbench>, object: Object) -> Option<()> {
    let mut expires = Instant::now();
    loop {
        tokio::time::sleep_until(expires).await;
        let bench = bench.upgrade()?;
        let _turn = bench.queues.wait_for(vec![object.clone()]).await;
        expires = lock(&bench.held_locks.0).get(&object)?.expires;
        if expires <= Instant::now() {
            let held = lock(&bench.held_locks.0).remove(&object)?;
            unlock_or_warn(held).await;
            return Some(());
        }
    }
}

impl HeldLocks {
    /// A caller who took an include for a program when locking it will do so again.
    pub(super) fn as_held(&self, object: &Object) -> Object {
        let held = lock(&self.0);
        let named = || held.keys().filter(|other| other.name == object.name);
        let is_confused = |other: &&Object| object.kind.spec().confused_with == Some(other.kind);
        named().find(|other| *other == object).or_else(|| named().find(is_confused)).unwrap_or(object).clone()
    }

    pub(super) fn holds(&self, object: &Object) -> bool {
        lock(&self.0).contains_key(object)
    }

    /// Takes the object's lock out of the table. The caller has the object's turn in the queue.
    pub(super) fn take(&self, object: &Object, handle: Option<&str>) -> Result<Option<Locks>> {
        let mut held = lock(&self.0);
        let grant = held.get(object).and_then(|held| held.locks.grant(object));
        if handle.is_some_and(|handle| grant.is_none_or(|grant| grant.handle != handle.trim())) {
            return Err(Error::invalid(format!(
                "`lock_handle` is not that of a lock which this vsp holds on {object}"
            ))
            .hint("A lock ends when it lies idle, and with the process. Lock it again, or leave `lock_handle` out."));
        }
        Ok(held.remove(object).map(|held| held.locks))
    }
}

pub(super) fn keep(bench: &Workbench, object: Object, locks: Locks) {
    let expires = Instant::now() + Duration::from_secs(bench.settings.preferences.connection.idle_lock_seconds);
    lock(&bench.held_locks.0).insert(object, Held { locks, expires });
}
