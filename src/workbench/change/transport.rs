//! Which request records the change of an object.

use super::survey;
use super::transaction::{Item, Rules};
use crate::abap::name::TransportNumber;
use crate::abap::object::Object;
use crate::adt::cts;
use crate::adt::cts::check::{self, Check, Header};
use crate::adt::lock::Grant;
use crate::error::{Error, Result};
use crate::workbench::journal::Action;

/// The request that the caller named or, as SAP refuses a task there, the request of that task.
pub(super) async fn named_request(rules: &Rules<'_>, is_needed: bool) -> Result<Option<TransportNumber>> {
    let Some(named) = rules.options.transport.clone() else { return Ok(None) };
    let found = if is_needed { cts::read(&rules.bench.sap, &named).await.ok() } else { None };
    // What cannot be looked up is left for SAP to judge.
    Ok(Some(found.and_then(|request| TransportNumber::new(&request.number).ok()).unwrap_or(named)))
}

/// `new` lists the objects that the change creates, about which SAP cannot be asked yet.
pub(super) async fn choose(rules: &Rules<'_>, item: &mut Item, grant: Option<&Grant>, new: &[Object]) -> Result<()> {
    let is_local = grant.is_some_and(|grant| grant.is_local) || item.package.as_str().starts_with('$');
    if is_local {
        return Ok(());
    }
    item.transport = find(rules, item, grant, new).await?;
    let allowed = item.transport.iter().try_for_each(|request| rules.bench.policy.allows_edit_in(request));
    allowed.map_err(|error| error.context(item.object()))
}

async fn find(
    rules: &Rules<'_>,
    item: &Item,
    grant: Option<&Grant>,
    new: &[Object],
) -> Result<Option<TransportNumber>> {
    let named = rules.options.transport.as_ref();
    let earlier = item.step.reverses.as_ref().and_then(|reversal| reversal.record.transport.as_ref());
    let is_free = grant.is_some() || (item.action == Action::Create && item.object().group.is_none());
    match grant.and_then(|grant| grant.request.as_ref()) {
        Some(holder) if named.is_none_or(|named| named == holder) => return own(rules, item, holder).map(Some),
        None if rules.is_repair => return Ok(earlier.cloned()),
        None if named.is_some() && is_free => return Ok(named.cloned()),
        _ => {}
    }
    let is_homeless = survey::home(&item.step).is_some_and(|home| new.contains(&home));
    let asked =
        check::check(&rules.bench.sap, &item.object().uri(), &item.package, item.action == Action::Create).await;
    let check = match asked {
        Err(_) if is_homeless || new.contains(item.object()) && item.step.attributes.delivery.is_some() => {
            Check { is_local: false, held_by: None, candidates: Vec::new() }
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
        (Some(holder), _) => own(rules, item, holder).map(Some),
        (None, _) if check.is_local => Ok(None),
        (None, _) => {
            named.or(earlier.filter(is_open)).cloned().map(Some).ok_or_else(|| needed(rules, item, &check.candidates))
        }
    }
}

/// The request that holds the object already.
fn own(rules: &Rules, item: &Item, holder: &TransportNumber) -> Result<TransportNumber> {
    if rules.bench.system.chooses_transport || rules.options.transport.is_some() || rules.is_repair {
        return Ok(holder.clone());
    }
    Err(Error::invalid(format!("{} is in request {holder}, and --transport-choice is off", item.object()))
        .hint(format!("Name {holder} as `transport`.")))
}

fn needed(rules: &Rules, item: &Item, open: &[Header]) -> Error {
    let listed = super::report::list(open.iter().map(|header| format!("{} {}", header.number, header.description)));
    let offer =
        if open.is_empty() { "you have no open one that fits".into() } else { format!("your open ones are:{listed}") };
    let refusal = open.first().and_then(|header| rules.bench.policy.allows_edit_in(&header.number).err());
    let guard = refusal.and_then(|refusal| refusal.hint).map(|hint| format!(" {hint}")).unwrap_or_default();
    Error::invalid(format!(
        "{} is in package {}, which needs a transport request; {offer}",
        item.object(),
        item.package
    ))
    .hint(format!("Name one as `transport` (--transport), or make one with CreateTransport.{guard}"))
    .detail("openTransports", open)
}
