//! Adding entries to a request and removing them. SAP lets anyone do that, and may answer 200 and do nothing.

use super::contents::find;
use super::{is_unanswered, logon_user};
use crate::abap::name::{PackageName, TransportNumber};
use crate::abap::object::Object;
use crate::adt::cts::change::{self, Edit};
use crate::adt::cts::entry::RequestEntry;
use crate::adt::cts::{self, TransportRequest, check};
use crate::error::{Code, Error, LeftInSap, Optional, Result};
use crate::policy::{Permit, RequestEdit};
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// What a caller names.
pub enum Wanted {
    /// In a removal, with the entries of its parts.
    Object(Object),
    Entry(RequestEntry),
}

/// An edit that has passed the guards, and all checks that need no change.
pub struct Plan {
    permit: Permit<RequestEdit>,
    user: String,
    steps: Steps,
    /// A sentence for each wish that is already met.
    done: Vec<String>,
}

enum Steps {
    Add(Destination, Vec<RequestEntry>),
    /// Each with the request or task that holds it.
    Remove(Vec<(TransportNumber, RequestEntry)>),
}

enum Destination {
    Ready(TransportNumber),
    Unclassified(TransportNumber),
    NewTask,
}

/// The guards on the number answer before SAP is asked.
async fn open_request(bench: &Workbench, number: &TransportNumber) -> Result<(TransportRequest, TransportRequest)> {
    bench.policy.permit_request_edit(number, &[])?;
    let request = cts::read(&bench.sap, number).await?;
    let named = request.find(number.as_str()).filter(|named| named.is_open()).cloned().ok_or_else(|| {
        Error::invalid(format!("{number} is released, so its objects are fixed")).hint("Name a modifiable request.")
    })?;
    Ok((request, named))
}

/// A released task has handed its entries to the request.
fn open_parts(request: &TransportRequest) -> impl Iterator<Item = &TransportRequest> {
    request.with_tasks().filter(|part| part.is_open())
}

fn not_yours(part: &TransportRequest, what: &str) -> Error {
    Error::new(Code::Locked, format!("{} belongs to {}{what}", part.number, part.owner))
        .hint("Nothing was changed. Ask them to do it.")
}

pub async fn plan_addition(bench: &Workbench, number: &TransportNumber, wanted: Vec<Wanted>) -> Result<Plan> {
    let (request, named) = open_request(bench, number).await?;
    let user = logon_user(bench).await?;
    let destination = destination(&request, &named, &user)?;
    let (mut entries, mut packages, mut done) = (Vec::<RequestEntry>::new(), Vec::new(), Vec::new());
    for wanted in wanted {
        let (object, given) = match wanted {
            Wanted::Object(object) => (object.owner_or_self(), None),
            Wanted::Entry(entry) => {
                let transported = entry.transported().ok_or_else(|| {
                    Error::not_supported(format!("vsp cannot tell what {entry} belongs to")).hint("Add it in SE09.")
                })?;
                (transported.object.owner_or_self(), Some(entry))
            }
        };
        let (object, metadata) = find(bench, &object).await?;
        let (entry, package) = (given.unwrap_or_else(|| RequestEntry::of(&object)), metadata.guarded_package(&object)?);
        bench.policy.permit_request_edit(number, &[Some(package.clone())])?;
        let whole = RequestEntry::of(&object.container().unwrap_or_else(|| object.clone()));
        let holds_it = |other: &RequestEntry| other.has_key_of(&entry) || other.has_key_of(&whole);
        if let Some(part) = open_parts(&request).find(|part| part.objects.iter().any(holds_it)) {
            done.push(format!("{entry} was already in {}.", part.number));
        } else if !entries.iter().any(|other| other.has_key_of(&entry)) {
            require_free(bench, &request, &object, &package).await?;
            entries.push(entry);
        }
        packages.push(Some(package));
    }
    let permit = bench.policy.permit_request_edit(number, &packages)?;
    Ok(Plan { permit, user, steps: Steps::Add(destination, entries), done })
}

/// The user's own task, or a transport of copies itself.
fn destination(request: &TransportRequest, named: &TransportRequest, user: &str) -> Result<Destination> {
    if request.r#type == "W" {
        return Err(Error::invalid(format!("{} is a customizing request", request.number))
            .hint("Repository objects need a workbench request or a transport of copies."));
    }
    let own_task = open_parts(named).filter(|part| part.number != request.number && part.owner == user);
    match own_task.min_by_key(|task| !task.is_classified()).filter(|_| !named.is_copies()) {
        Some(task) if task.is_classified() => task.number.parse().map(Destination::Ready),
        Some(task) => task.number.parse().map(Destination::Unclassified),
        None if named.owner != user => Err(not_yours(named, ", and you have no open task in it")),
        None if named.is_copies() => named.number.parse().map(Destination::Ready),
        None => Ok(Destination::NewTask),
    }
}

/// SAP would let a request take an object that another one holds, without its lock.
async fn require_free(
    bench: &Workbench,
    request: &TransportRequest,
    object: &Object,
    package: &PackageName,
) -> Result<()> {
    let check = check::check(&bench.sap, &object.uri(), package, false).await?;
    if check.is_local {
        return Err(Error::invalid(format!("{object} is local, in {package}, so no request can transport it"))
            .hint("Move it to a transportable package first."));
    }
    match check.held_by.filter(|holder| holder.number.as_str() != request.number && !request.is_copies()) {
        Some(holder) => Err(Error::new(
            Code::Locked,
            format!("{object} is locked in request {} of {}", holder.number, holder.owner),
        )
        .hint("Nothing was changed. Remove it there first, or use a transport of copies.")),
        None => Ok(()),
    }
}

pub async fn plan_removal(bench: &Workbench, number: &TransportNumber, wanted: Vec<Wanted>) -> Result<Plan> {
    let (_, named) = open_request(bench, number).await?;
    let user = logon_user(bench).await?;
    let (mut entries, mut packages) = (Vec::new(), Vec::new());
    for wanted in &wanted {
        let all = open_parts(&named).flat_map(|part| part.objects.iter().map(move |entry| (part, entry)));
        let found: Vec<_> = all.filter(|(_, entry)| wanted.covers(entry)).collect();
        let Some((_, first)) = found.first() else {
            return Err(Error::not_found(format!("{number} has no entry for {}", wanted.label()))
                .hint("Nothing was changed. GetTransport (`vsp transport get`) shows its entries."));
        };
        if let Some((part, entry)) = found.iter().find(|(part, _)| part.owner != user) {
            return Err(not_yours(part, &format!(", and holds {entry}")));
        }
        packages.push(package_of(bench, first).await?);
        for (part, entry) in found {
            let step = (part.number.parse()?, entry.clone());
            if !entries.contains(&step) {
                entries.push(step);
            }
        }
    }
    let permit = bench.policy.permit_request_edit(number, &packages)?;
    Ok(Plan { permit, user, steps: Steps::Remove(entries), done: Vec::new() })
}

/// `None` for a deleted object, or one that vsp cannot read.
async fn package_of(bench: &Workbench, entry: &RequestEntry) -> Result<Option<PackageName>> {
    let Some(transported) = entry.transported() else { return Ok(None) };
    let found = find(bench, &transported.object.owner_or_self()).await.optional()?;
    Ok(found.and_then(|(object, metadata)| metadata.guarded_package(&object).ok()))
}

impl Wanted {
    fn covers(&self, entry: &RequestEntry) -> bool {
        let Self::Object(object) = self else { return matches!(self, Self::Entry(own) if own.has_key_of(entry)) };
        entry.transported().is_some_and(|found| match object.owner() {
            Some(_) => found.object == *object,
            None => RequestEntry::of(&found.object).has_key_of(&RequestEntry::of(object)),
        })
    }

    fn label(&self) -> String {
        match self {
            Self::Object(object) => object.to_string(),
            Self::Entry(entry) => entry.to_string(),
        }
    }
}

impl Plan {
    /// Gives a sentence for each step.
    pub async fn carry_out(self, bench: &Workbench, job: &Job) -> Result<Vec<String>> {
        let mut changed = Vec::new();
        match self.run(bench, job, &mut changed).await {
            Ok(()) => Ok([self.done, changed].concat()),
            Err(error) if changed.is_empty() => Err(error),
            Err(mut error) => {
                error.message += &format!(" (already done by this call: {})", changed.join(" "));
                Err(error.leaving(LeftInSap::Part))
            }
        }
    }

    async fn run(&self, bench: &Workbench, job: &Job, changed: &mut Vec<String>) -> Result<()> {
        let go_ahead = || if job.cancel.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) };
        match &self.steps {
            Steps::Add(_, entries) if entries.is_empty() => {}
            Steps::Add(destination, entries) => {
                go_ahead()?;
                let task = self.prepare(bench, destination, changed).await?;
                for entry in entries {
                    go_ahead()?;
                    self.send(bench, &task, entry, Edit::Add(entry)).await?;
                    changed.push(format!("Added {entry} to {task}."));
                }
            }
            // The last first, in case SAP numbers the later entries anew.
            Steps::Remove(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                entries.sort_by(|a, b| b.1.position.cmp(&a.1.position));
                for (task, entry) in entries {
                    go_ahead()?;
                    self.send(bench, task, entry, Edit::Remove(entry)).await?;
                    changed.push(format!("Removed {entry} from {task}."));
                }
            }
        }
        Ok(())
    }

    async fn prepare(
        &self,
        bench: &Workbench,
        destination: &Destination,
        changed: &mut Vec<String>,
    ) -> Result<TransportNumber> {
        let task = match destination {
            Destination::Ready(task) => return Ok(task.clone()),
            Destination::Unclassified(task) => task.clone(),
            Destination::NewTask => {
                let created = change::create_task(&bench.sap, &self.permit, &self.user).await;
                let task = created.map_err(|error| match error.may_have_been_done() {
                    true => uncertain("a task was created", &error.message),
                    false => error,
                })?;
                changed.push(format!("Created the task {task}."));
                task
            }
        };
        match change::edit(&bench.sap, &self.permit.for_task(task.clone()), Edit::Classify).await {
            // If it was not done, SAP refuses the first entry.
            Err(error) if !is_unanswered(&error) => Err(error),
            _ => Ok(task),
        }
    }

    /// The entries, read again, decide.
    async fn send(
        &self,
        bench: &Workbench,
        task: &TransportNumber,
        entry: &RequestEntry,
        edit: Edit<'_>,
    ) -> Result<()> {
        let is_addition = matches!(edit, Edit::Add(_));
        let what = format!("{entry} was {} {task}", if is_addition { "added to" } else { "removed from" });
        let sent = change::edit(&bench.sap, &self.permit.for_task(task.clone()), edit).await;
        let is_it = |other: &RequestEntry| other.has_key_of(entry) && (is_addition || other.position == entry.position);
        let is_done = |request: TransportRequest| {
            request.find(task.as_str()).is_some_and(|part| part.objects.iter().any(is_it)) == is_addition
        };
        match (cts::read(&bench.sap, task).await.map(is_done), sent) {
            (Ok(true), _) => Ok(()),
            (Ok(false), Ok(())) => Err(Error::sap(format!("SAP answered that {what}, but did not do it"))
                .hint("Try again, or use transaction SE09, which tells why.")),
            (_, Err(error)) if is_unanswered(&error) => Err(uncertain(&what, &error.message)),
            (Err(error), Ok(())) => Err(uncertain(&what, &error.message)),
            (_, Err(error)) => Err(error),
        }
    }
}

fn uncertain(what: &str, cause: &str) -> Error {
    Error::new(Code::OutcomeUncertain, format!("whether {what} is unknown: {cause}"))
        .hint("Look at it with GetTransport (`vsp transport get`) before you try again.")
}
