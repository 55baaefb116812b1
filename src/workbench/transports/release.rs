//! Releasing a request with its tasks, and telling beforehand what that would do.

use futures_util::future::join_all;
use serde::Serialize;

use super::contents::{Contents, Item, gap};
use super::{drafts, is_unanswered, logon_user};
use crate::abap::name::TransportNumber;
use crate::adt::cts::change::{self, ReleaseMode};
use crate::adt::cts::{self, RequestStatus, TransportRequest, check};
use crate::error::{Code, Error, LeftInSap, Result};
use crate::policy::{Permit, RequestRelease};
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// Releases a task, or a request after the logon user's tasks in it. Gives the numbers that it released.
pub async fn release(
    bench: &Workbench,
    job: &Job,
    permit: &Permit<RequestRelease>,
    how: ReleaseMode,
) -> Result<Vec<TransportNumber>> {
    let RequestRelease(number) = permit.subject();
    let steps = job.unless_cancelled(release_steps(bench, number)).await?;
    let mut released = Vec::new();
    for step in steps {
        let outcome = if job.cancel.is_cancelled() {
            Err(Error::cancelled())
        } else {
            release_one(bench, &permit.for_task(step.clone()), how).await
        };
        if let Err(mut error) = outcome {
            if !released.is_empty() {
                let tasks: Vec<_> = released.iter().map(TransportNumber::as_str).collect();
                error.message += &format!(" (already released by this call: {})", tasks.join(", "));
                error = error.leaving(LeftInSap::Part);
            }
            return Err(error.detail("released", released));
        }
        released.push(step);
    }
    Ok(released)
}

async fn release_steps(bench: &Workbench, number: &TransportNumber) -> Result<Vec<TransportNumber>> {
    let request = cts::read(&bench.sap, number).await?;
    let steps = steps(&request, number);
    if let Some(task) = foreign_tasks(bench, &steps).await?.first() {
        return Err(Error::new(Code::Locked, task)
            .hint("Nothing was released. Ask them to release it, or release that task by its own number."));
    }
    steps.iter().map(|step| TransportNumber::new(&step.number)).collect()
}

/// The open tasks, and then what was named. SAP cannot release an unclassified task, and drops it with its request.
fn steps<'a>(request: &'a TransportRequest, number: &TransportNumber) -> Vec<&'a TransportRequest> {
    let Some(open) = request.find(number.as_str()).filter(|found| found.is_open()) else { return Vec::new() };
    open.tasks.iter().filter(|task| task.is_open() && task.is_classified()).chain([open]).collect()
}

/// A sentence for each.
async fn foreign_tasks(bench: &Workbench, steps: &[&TransportRequest]) -> Result<Vec<String>> {
    let [tasks @ .., request] = steps else { return Ok(Vec::new()) };
    if tasks.is_empty() {
        return Ok(Vec::new());
    }
    let user = logon_user(bench).await?;
    let foreign = tasks.iter().filter(|task| task.owner != user);
    Ok(foreign
        .map(|task| format!("{} holds the open task {} of {}", request.number, task.number, task.owner))
        .collect())
}

/// What a release would do.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReleasePlan {
    /// In this order.
    pub would_release: Vec<String>,
    pub obstacles: Vec<String>,
    /// What could not be read, and so may be an obstacle too.
    pub unread: Vec<String>,
}

/// Only reads.
pub async fn plan(bench: &Workbench, number: &TransportNumber, how: ReleaseMode) -> Result<ReleasePlan> {
    let bench = &bench.batched();
    let request = cts::read(&bench.sap, number).await?;
    let steps = steps(&request, number);
    let Some(last) = steps.last() else { return Ok(ReleasePlan::default()) };
    let would_release = steps.iter().map(|step| step.number.clone()).collect();
    let mut obstacles = foreign_tasks(bench, &steps).await?;
    if last.number != request.number && !last.is_classified() {
        obstacles.push(format!("task {number} is empty and unclassified, so SAP cannot release it"));
    }
    let contents = Contents::of(bench, request.clone(), number).await;
    let (drafts, mut unread) = drafts::among(bench, &contents.items).await;
    obstacles.extend(drafts.iter().map(ToString::to_string));
    let unlocked = contents.items.iter().filter(|item| !item.is_locked && how != ReleaseMode::IgnoringLocks);
    for (item, holder) in join_all(unlocked.map(|item| async move { (item, holder(bench, item).await) })).await {
        match holder {
            Ok(Some(holder)) if holder.as_str() != request.number => {
                obstacles.push(format!("{} is locked in request {holder}, so the locks must be ignored", item.object));
            }
            Ok(_) => {}
            Err(error) => unread.push(gap(&item.object, &error)),
        }
    }
    unread.extend(contents.unread);
    Ok(ReleasePlan { would_release, obstacles, unread })
}

async fn holder(bench: &Workbench, item: &Item) -> Result<Option<TransportNumber>> {
    let package = item.metadata.guarded_package(&item.object)?;
    Ok(check::check(&bench.sap, &item.object.uri(), &package, false).await?.held_by.map(|header| header.number))
}

/// SAP's report can be wrong both ways, and can be lost. The status, read again, decides.
async fn release_one(bench: &Workbench, permit: &Permit<RequestRelease>, how: ReleaseMode) -> Result<()> {
    let RequestRelease(number) = permit.subject();
    let report = change::release(&bench.sap, permit, how).await;
    let is_released = |request: TransportRequest| {
        request.find(number.as_str()).is_some_and(|it| it.bucket == RequestStatus::Released)
    };
    let uncertain = |cause: &str| {
        Error::new(Code::OutcomeUncertain, format!("whether {number} is released is unknown: {cause}"))
            .hint("Look at it with GetTransport (`vsp transport get`) before you try again.")
    };
    match (cts::read(&bench.sap, number).await.map(is_released), report) {
        (Ok(true), _) => Ok(()),
        (Ok(false), Ok(report)) if report.is_released => {
            Err(uncertain("SAP reports success, but still shows it as modifiable"))
        }
        (Ok(false), Ok(report)) => {
            Err(Error::sap(format!("SAP did not release {number}. {}", report.messages.join(" ")).trim_end())
                .hint("Remove the cause, and release it again."))
        }
        (_, Err(error)) if is_unanswered(&error) => Err(uncertain(&error.message)),
        (_, Err(error)) => Err(error),
        (Err(error), Ok(_)) => Err(uncertain(&error.message)),
    }
}
