//! The locks of one transaction.

use super::context::TransactionContext;
use super::held;
use super::step::{Step, Verb};
use crate::abap::object::Object;
use crate::adt::lock::{self, Grant, Locks};
use crate::error::{Code, Error, Result};
use crate::workbench::Workbench;

pub(super) struct TransactionLocks {
    /// These end before the activation.
    pub writing: Locks,
    /// These last through it: nothing is deleted until the rest is active.
    pub deleting: Locks,
    /// The object whose lock belongs to LockObject.
    borrowed: Option<Object>,
    /// Of locks and sessions that may remain in SAP.
    pub warnings: Vec<String>,
}

impl TransactionLocks {
    pub fn new(bench: &Workbench) -> Self {
        let (writing, deleting) = (Locks::new(&bench.sap), Locks::new(&bench.sap));
        Self { writing, deleting, borrowed: None, warnings: Vec::new() }
    }

    pub fn of(&mut self, is_for_deleting: bool) -> &mut Locks {
        if is_for_deleting { &mut self.deleting } else { &mut self.writing }
    }

    pub fn grant(&self, object: &Object) -> Option<&Grant> {
        self.writing.grant(object).or(self.deleting.grant(object))
    }

    pub fn is_borrowed(&self) -> bool {
        self.borrowed.is_some()
    }

    /// Takes over LockObject's lock on the object of one of these steps.
    pub fn borrow(&mut self, context: &TransactionContext, steps: &mut [Step]) -> Result<()> {
        let TransactionContext { bench, options, .. } = context;
        for step in steps.iter_mut().filter(|_| !options.dry_run) {
            let object = bench.held_locks.as_held(&step.object);
            if !options.joins_lock && bench.held_locks.holds(&object) {
                return Err(Error::new(Code::Locked, format!("{object} is locked by this vsp's own LockObject"))
                    .hint("Call UnlockObject first, or write with UpdateSource."));
            }
            if let Some(locks) = bench.held_locks.take(&object, options.lock_handle.as_deref())? {
                *self.of(step.verb == Verb::Delete) = locks;
                step.object = object.clone();
                self.borrowed = Some(object);
            }
        }
        Ok(())
    }

    pub async fn release_writing(&mut self) {
        self.warnings.extend(self.writing.release().await.err().map(|leftover| leftover.warning()));
    }

    /// LockObject's lock goes back to it, unless its object or its session is gone.
    pub async fn release_all(&mut self, bench: &Workbench, error: Option<&Error>) {
        let borrowed = self.borrowed.take().filter(|_| !error.is_some_and(lock::has_ended));
        for locks in [&mut self.writing, &mut self.deleting] {
            if let Some(object) = borrowed.as_ref().filter(|object| locks.grant(object).is_some()) {
                held::keep(bench, object.clone(), std::mem::replace(locks, Locks::new(&bench.sap)));
            }
            self.warnings.extend(locks.release().await.err().map(|leftover| leftover.warning()));
        }
    }
}
