//! The one transaction through which every object is changed: guarded, journalled, verified and reversible.
//!
//! `survey` finds the objects and asks the policy, `prepare` locks and works out the new texts, `apply` writes,
//! activates and deletes, and `recover` deals with a failure on the way.

mod apply;
mod desk;
mod drafts;
mod groups;
pub mod held;
mod loss;
mod order;
mod prepare;
mod recover;
mod report;
mod step;
mod survey;
mod transaction;
mod transport;
pub mod undo;

use std::time::Duration;

pub use self::desk::{Desk, user};
pub use self::prepare::storable;
pub use self::report::{Report, diff, list, unified};
pub use self::step::{Step, Verb};
pub use self::survey::is_generated;
use self::transaction::Transaction;
use super::Workbench;
use super::job::Job;
use crate::abap::name::TransportNumber;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;

/// The most objects in one change.
pub const MAX_OBJECTS: usize = 5000;
/// How long a cancelled change that has begun to write may take to finish, or to be put back.
const WIND_DOWN: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub struct Change {
    /// What the journal calls it: the tool's name.
    pub title: &'static str,
    pub steps: Vec<Step>,
    pub options: Options,
}

#[derive(Clone, Default)]
pub struct Options {
    pub transport: Option<TransportNumber>,
    pub dry_run: bool,
    /// Accepts another user's draft, and a delete that cannot be fully restored.
    pub force: bool,
    pub skips_syntax_check: bool,
    /// Saves drafts and activates nothing.
    pub stays_inactive: bool,
    /// Works under the lock that LockObject took, if there is one.
    pub joins_lock: bool,
    /// The handle that this lock must have.
    pub lock_handle: Option<String>,
    /// The journal entry that this change reverses.
    pub undoes: Option<i64>,
}

/// Carries out all steps or, if there are several objects and one fails, none.
pub async fn run(bench: &Workbench, job: &Job, change: Change) -> Result<Report> {
    let Change { title, steps, options } = change;
    let steps = step::merge(steps)?;
    if steps.len() > MAX_OBJECTS {
        return Err(Error::limit(format!("a change takes at most {MAX_OBJECTS} objects, not {}", steps.len()))
            .hint("Split it, for example by package."));
    }
    bench.policy.does_not_deny(Operation::Lock)?;
    if let Some(request) = &options.transport {
        bench.policy.allows_edit_in(request)?;
    }
    let objects = steps.iter().map(|step| step.object.clone()).filter(|_| !options.dry_run).collect();
    let _turn = job.unless_cancelled(bench.desk.queue(objects)).await?;
    let overdue = async {
        job.cancel.cancelled().await;
        tokio::time::sleep(WIND_DOWN).await;
    };
    tokio::select! {
        outcome = Box::pin(Transaction::new(bench, job.clone(), options).run(title, steps)) => outcome,
        () = overdue => Err(Error::new(Code::OutcomeUncertain, "the cancelled change did not come to an end in time")
            .hint("`vsp history` shows it and `vsp undo` puts it back. Objects may still be locked: see SM12.")),
    }
}
