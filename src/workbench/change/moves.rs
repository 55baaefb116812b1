//! Moving one object to another package: its plan, its request, and what became of it.
//!
//! SAP's refactoring takes no lock of the caller's, and would be stopped by one. So the lock only shows that nobody is
//! editing the object, and which request holds it. The package is then read just before the request, and after it.

use super::context::{TransactionContext, retry_once};
use super::locks::TransactionLocks;
use super::observed::ObservedState;
use super::phases::{Applied, Inspected, Planned};
use super::step::Step;
use super::transport;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::adt::connection::Connection;
use crate::adt::create::Attributes;
use crate::adt::lock::Grant;
use crate::adt::{fault, metadata, package, package_change};
use crate::error::{Code, Error, Optional, Result};
use crate::policy::{PackageChange, Permit};

const NOT_BACK_TO_LOCAL: &str = "SAP may refuse to move an object from a transportable package into a local one";

pub(super) fn require_movable(object: &Object) -> Result<()> {
    if let Some(holder) = object.holder() {
        return Err(Error::invalid(format!("{object} belongs to {holder}, and has no package of its own"))
            .hint(format!("Move {holder}, which takes it along.")));
    }
    if object.kind.is_package() {
        return Err(Error::not_supported("vsp cannot move a package")
            .hint("Change its superpackage in Eclipse or SE80, or move its objects."));
    }
    Ok(())
}

/// `from` is the package that SAP reports for the step's object.
pub(super) fn permit(context: &TransactionContext, step: &Step, from: &PackageName) -> Result<Permit<PackageChange>> {
    let to = step.attributes.package.clone().ok_or_else(|| Error::internal("a move has no package"))?;
    context.bench.policy.permit_package_change(PackageChange { object: step.object.clone(), from: from.clone(), to })
}

/// Gives up the locks.
pub(super) async fn plan(
    context: &TransactionContext<'_>,
    locks: &mut TransactionLocks,
    inspected: Vec<Inspected>,
    notes: &mut Vec<String>,
) -> Result<Vec<Planned>> {
    let mut items = Vec::new();
    for item in inspected {
        let grant = locks.grant(item.object()).await;
        locks.release_writing().await;
        items.push(context.job.unless_cancelled(plan_one(context, item, grant, notes)).await?);
    }
    Ok(items)
}

async fn plan_one(
    context: &TransactionContext<'_>,
    inspected: Inspected,
    grant: Option<Grant>,
    notes: &mut Vec<String>,
) -> Result<Planned> {
    let (sap, mut item) = (&context.bench.sap, Planned::empty(inspected));
    let permit = permit(context, &item.step, &item.package)?;
    let change @ PackageChange { object, from, to } = permit.subject();
    if from == to {
        return Ok(item);
    }
    let enters_recording = records_changes(sap, to).await?;
    let leaves_recording = !from.as_str().starts_with('$') && records_changes(sap, from).await?;
    if enters_recording || leaves_recording {
        transport::choose_for_move(context, &mut item, grant.as_ref(), if leaves_recording { from } else { to })
            .await?;
    }
    let preview = package_change::preview(sap, change, item.transport.as_ref()).await;
    let preview = preview.map_err(|error| refusal(error, change))?;
    if let Some(request) = preview.transport.as_ref().filter(|_| item.transport.is_none()) {
        transport::accept_proposed(context, &mut item, request)?;
    }
    match (leaves_recording, enters_recording) {
        (false, true) => notes.push(format!("{NOT_BACK_TO_LOCAL}, and then undo cannot take this back.")),
        (true, false) => notes.push(format!(
            "In {to}, changes to {object} are not transported. A request or a system that has it keeps it."
        )),
        _ => {}
    }
    item.package_change = Some((permit, preview));
    Ok(item)
}

/// Fails if there is no such package.
async fn records_changes(sap: &Connection, name: &PackageName) -> Result<bool> {
    let is_local = name.as_str().starts_with('$');
    let xml = match metadata::read_xml(sap, &Object::package(name)).await {
        // Old releases have no service for packages.
        Err(error) if fault::is_missing_service(&error) => {
            return package::require(sap, name).await.map(|()| !is_local);
        }
        Err(error) if error.code == Code::NotFound => {
            return Err(Error::not_found(format!("there is no package {name}"))
                .hint("Check the name, or create the package with CreateObject."));
        }
        xml => xml?,
    };
    let delivery = Attributes::parse(&xml, &metadata::parse(&xml)?)?.delivery;
    Ok(!is_local && !delivery.is_some_and(|how| how.is_unrecorded || how.software_component == "LOCAL"))
}

fn refusal(error: Error, PackageChange { object, to, .. }: &PackageChange) -> Error {
    let error = error.context(format_args!("cannot move {object} to {to}"));
    if error.code != Code::NotAuthorized {
        return error;
    }
    error.hint(format!("You must be allowed to develop in both packages. {NOT_BACK_TO_LOCAL}."))
}

/// Success is the package that SAP reads back, which also settles a lost reply.
pub(super) async fn apply(context: &TransactionContext<'_>, items: &mut [Applied]) -> Result<()> {
    for item in items {
        let Some((permit, preview)) = &item.planned.package_change else { continue };
        let change @ PackageChange { object, from, to } = permit.subject();
        if context.job.unless_cancelled(package_of(context, object)).await?.as_ref() != Some(from) {
            return Err(item.step.drifted("it has just been moved or deleted"));
        }
        context.job.report(0, Some(1), &format!("moving {object}"));
        let answer =
            package_change::execute(&context.bench.sap, permit, preview, item.planned.transport.as_ref()).await;
        item.is_touched = answer.as_ref().err().is_none_or(Error::may_have_been_done);
        let answer = answer.map_err(|error| refusal(error, change));
        if !item.is_touched {
            return answer;
        }
        match observe(context, item).await {
            Ok(ObservedState::Moved) => {}
            Ok(ObservedState::ChangedByAnother) => {
                return Err(item.step.drifted("someone else moved or deleted it at the same moment"));
            }
            Ok(_) => {
                answer?;
                return Err(Error::sap(format!(
                    "SAP accepted the move of {object} to {to}, but it is still in {from}"
                )));
            }
            Err(error) => return answer.and(Err(error)),
        }
    }
    Ok(())
}

pub(super) async fn observe(context: &TransactionContext<'_>, item: &Applied) -> Result<ObservedState> {
    Ok(match package_of(context, item.object()).await? {
        Some(now) if now == item.package => ObservedState::Unchanged,
        Some(now) if item.moves().is_some_and(|change| change.to == now) => ObservedState::Moved,
        _ => ObservedState::ChangedByAnother,
    })
}

/// `None` if the object does not exist.
async fn package_of(context: &TransactionContext<'_>, object: &Object) -> Result<Option<PackageName>> {
    let found = retry_once(|| async { metadata::read(&context.bench.sap, object).await.optional() }).await?;
    found.map(|metadata| metadata.guarded_package(object)).transpose()
}
