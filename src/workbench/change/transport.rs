//! Which request records the change of an object.

use futures_util::future::try_join_all;

use super::context::TransactionContext;
use super::locks::TransactionLocks;
use super::phases::Planned;
use crate::abap::name::{PackageName, TransportNumber};
use crate::abap::object::Object;
use crate::adt::cts;
use crate::adt::cts::check::{self, RequestHeader, TransportCheck};
use crate::adt::lock::Grant;
use crate::error::{Error, Result};
use crate::text::indented_list;
use crate::workbench::journal::Action;

/// The request that the caller named or, as SAP refuses a task there, the request of that task.
pub(super) async fn named_request(
    context: &TransactionContext<'_>,
    is_needed: bool,
) -> Result<Option<TransportNumber>> {
    let Some(named) = context.options.transport.clone() else { return Ok(None) };
    let found = if is_needed { cts::read(&context.bench.sap, &named).await.ok() } else { None };
    // What cannot be looked up is left for SAP to judge.
    Ok(Some(found.and_then(|request| TransportNumber::new(&request.number).ok()).unwrap_or(named)))
}

pub(super) async fn choose_all(
    context: &TransactionContext<'_>,
    locks: &TransactionLocks,
    items: &mut [Planned],
) -> Result<()> {
    let new: Vec<_> =
        items.iter().filter(|item| item.action == Action::Create).map(|item| item.object().clone()).collect();
    // Activating records nothing new, but it changes what the object's request will ship.
    let is_only_activated = |item: &&Planned| item.activates && item.due_writes().is_empty() && !context.is_rollback;
    for item in items.iter().filter(is_only_activated).collect::<Vec<_>>() {
        if let Some(holder) = &locks.grant(item.object()).await.and_then(|grant| grant.request) {
            context.bench.policy.allows_edit_in(holder).map_err(|error| error.context(item.object()))?;
        }
    }
    // SAP cannot be asked about a new package that records nothing, or would ask for a request all the same.
    let is_unrecorded = |item: &&Planned| item.step.attributes.delivery.as_ref().is_some_and(|how| how.is_unrecorded);
    let unrecorded: Vec<_> = items.iter().filter(is_unrecorded).map(|item| item.package.clone()).collect();
    let is_recorded =
        |item: &&mut Planned| (item.is_saved() || !item.drafts.is_empty()) && !unrecorded.contains(&item.package);
    let choices = items.iter_mut().filter(is_recorded).map(|item| choose(context, locks, item, &new));
    try_join_all(choices.collect::<Vec<_>>()).await.map(drop)
}

/// `new` lists the objects that the change creates, about which SAP cannot be asked yet.
async fn choose(
    context: &TransactionContext<'_>,
    locks: &TransactionLocks,
    item: &mut Planned,
    new: &[Object],
) -> Result<()> {
    let grant = locks.grant(item.object()).await;
    let is_local = grant.as_ref().is_some_and(|grant| grant.is_local) || item.package.as_str().starts_with('$');
    if is_local {
        return Ok(());
    }
    item.transport = find(context, item, grant.as_ref(), new, None).await?;
    require_allowed(context, item)
}

/// `recording` is one of the move's two packages whose changes need a request.
pub(super) async fn choose_for_move(
    context: &TransactionContext<'_>,
    item: &mut Planned,
    grant: Option<&Grant>,
    recording: &PackageName,
) -> Result<()> {
    item.transport = find(context, item, grant, &[], Some(recording)).await?;
    require_allowed(context, item)
}

/// For a request that SAP names where vsp expected none.
pub(super) fn accept_proposed(
    context: &TransactionContext,
    item: &mut Planned,
    request: &TransportNumber,
) -> Result<()> {
    item.transport = Some(own(context, item, request)?);
    require_allowed(context, item)
}

fn require_allowed(context: &TransactionContext, item: &Planned) -> Result<()> {
    let allowed = item.transport.iter().try_for_each(|request| context.bench.policy.allows_edit_in(request));
    allowed.map_err(|error| error.context(item.object()))
}

/// SAP's check may judge an object by the package that it is in, so `recording` overrules its word "local".
async fn find(
    context: &TransactionContext<'_>,
    item: &Planned,
    grant: Option<&Grant>,
    new: &[Object],
    recording: Option<&PackageName>,
) -> Result<Option<TransportNumber>> {
    let named = context.options.transport.as_ref();
    let earlier = item.step.reverses.as_ref().and_then(|reversal| reversal.record.transport.as_ref());
    let is_free = grant.is_some() || (item.action == Action::Create && item.object().holder().is_none());
    match grant.and_then(|grant| grant.request.as_ref()) {
        Some(holder) if named.is_none_or(|named| named == holder) => return own(context, item, holder).map(Some),
        None if context.is_rollback => return Ok(earlier.cloned()),
        None if named.is_some() && is_free => return Ok(named.cloned()),
        _ => {}
    }
    let is_homeless = item.step.home().is_some_and(|home| new.contains(&home));
    let package = recording.unwrap_or(&item.package);
    let asked = check::check(&context.bench.sap, &item.object().uri(), package, item.action == Action::Create).await;
    let check = match asked {
        Err(_) if is_homeless || new.contains(item.object()) && item.step.attributes.delivery.is_some() => {
            TransportCheck { is_local: false, held_by: None, candidates: Vec::new() }
        }
        check => check?,
    };
    let holder = grant.and_then(|grant| grant.request.as_ref()).or(check.held_by.as_ref().map(|header| &header.number));
    let is_task = |named: &TransportNumber| check.held_by.as_ref().is_some_and(|header| header.tasks.contains(named));
    let is_open = |number: &&TransportNumber| check.candidates.iter().any(|header| header.number == **number);
    match (holder, named) {
        (Some(holder), Some(named)) if named != holder && !is_task(named) => Err(Error::invalid(format!(
            "{} is already in request {holder}, so {named} cannot record it",
            item.object()
        ))
        .hint(format!("Name {holder}, or leave `transport` out."))
        .detail("transport", holder)),
        (Some(holder), _) => own(context, item, holder).map(Some),
        (None, _) if check.is_local && recording.is_none() => Ok(None),
        (None, None) if *package != item.package && earlier.filter(is_open).is_none() => {
            Err(Error::invalid(format!("moving {} to package {package} needs a transport request", item.object()))
                .hint("Name one as `transport` (--transport). `vsp transport list` (ListTransports) shows yours."))
        }
        (None, _) => {
            named.or(earlier.filter(is_open)).cloned().map(Some).ok_or_else(|| needed(context, item, &check.candidates))
        }
    }
}

/// The request that holds the object already.
fn own(context: &TransactionContext, item: &Planned, holder: &TransportNumber) -> Result<TransportNumber> {
    if context.bench.system.chooses_transport || context.options.transport.is_some() || context.is_rollback {
        return Ok(holder.clone());
    }
    Err(Error::invalid(format!("{} is in request {holder}, and --transport-choice is off", item.object()))
        .hint(format!("Name {holder} as `transport`.")))
}

fn needed(context: &TransactionContext, item: &Planned, open: &[RequestHeader]) -> Error {
    let listed = indented_list(open.iter().map(|header| format!("{} {}", header.number, header.description)));
    let offer =
        if open.is_empty() { "you have no open one that fits".into() } else { format!("your open ones are:{listed}") };
    let refusal = open.first().and_then(|header| context.bench.policy.allows_edit_in(&header.number).err());
    let guard = refusal.and_then(|refusal| refusal.hint).map(|hint| format!(" {hint}")).unwrap_or_default();
    Error::invalid(format!(
        "{} is in package {}, which needs a transport request; {offer}",
        item.object(),
        item.package
    ))
    .hint(format!("Name one as `transport` (--transport), or make one with CreateTransport.{guard}"))
    .detail("openTransports", open)
}
