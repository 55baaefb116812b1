//! Finding what each step means in SAP, and asking the policy with each object's real package.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::try_join_all;

use super::context::TransactionContext;
use super::locks::TransactionLocks;
use super::phases::Surveyed;
use super::step::{Found, Step, Verb};
use super::{dependents, drafts, groups, moves};
use crate::abap::hash::source_hash;
use crate::abap::kind::Create;
use crate::abap::name::PackageName;
use crate::abap::object::{INDEX_SIGN, Object};
use crate::adt::create::{Attributes, Delivery};
use crate::adt::metadata::{self, Metadata};
use crate::adt::package;
use crate::error::{Code, Error, Optional, Result};
use crate::policy::Operation;
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Extent};

const BY_HAND: &str = "Maintain it in Eclipse or SAP GUI.";

pub(super) async fn run(
    context: &TransactionContext<'_>,
    locks: &mut TransactionLocks,
    mut steps: Vec<Step>,
    notes: &mut Vec<String>,
) -> Result<Vec<Surveyed>> {
    context.check_cancelled()?;
    steps.iter().try_for_each(require_writable)?;
    locks.borrow(context, &mut steps)?;
    let mut known = open_lock_context(context, locks, steps.first()).await?;
    let lookups: Vec<_> = steps.into_iter().map(|step| step.find(context.bench, known.take())).collect();
    let complete = async {
        let mut found = try_join_all(lookups).await?;
        found.sort_by(|a, b| a.0.object.cmp(&b.0.object));
        if let Some(pair) = found.windows(2).find(|pair| pair[0].0.object == pair[1].0.object) {
            return Err(Error::invalid(format!("{} is named under two types", pair[0].0.object)).hint("Use one."));
        }
        groups::add_members(context, &mut found).await?;
        dependents::add_deleted(context, &mut found).await?;
        place(context, &mut found).await?;
        groups::add_main_programs(context, &mut found).await?;
        notes.extend(groups::add_waiting_groups(context, &mut found).await?);
        Ok(found)
    };
    let found = context.job.unless_cancelled(complete).await?;
    let admitted = found.into_iter().filter_map(|(step, metadata)| admit(context, step, metadata).transpose());
    let surveyed = admitted.collect::<Result<Vec<_>>>()?;
    locks.share_out(context, &surveyed).await?;
    Ok(surveyed)
}

/// The first object's metadata also opens the lock's context, which saves a round trip.
async fn open_lock_context(
    context: &TransactionContext<'_>,
    locks: &TransactionLocks,
    first: Option<&Step>,
) -> Result<Option<Metadata>> {
    let Some(step) = first.filter(|_| !context.options.dry_run && !locks.is_borrowed()) else { return Ok(None) };
    let mut session = locks.of(&step.object, step.verb == Verb::Delete).await;
    let reply = session.open_with(metadata::request(&step.object)).await.optional();
    let parsed = reply.and_then(|reply| reply.map(|reply| metadata::parse(&reply.body)).transpose());
    parsed.map_err(|error| error.context(&step.object))
}

fn require_writable(step: &Step) -> Result<()> {
    let kind = step.object.kind;
    if kind.spec().create == Create::ReadOnly {
        return Err(Error::not_supported(format!("vsp can only read {}", step.object)).hint(BY_HAND));
    }
    if step.is_move {
        return moves::require_movable(&step.object);
    }
    if kind.spec().owner.is_some()
        && kind.spec().create != Create::WithOwner
        && !step.object.name.as_str().contains(INDEX_SIGN)
    {
        return Err(Error::invalid(format!("{} does not name its table", step.object)).hint("Name it as TABLE~ID."));
    }
    step.keys().into_iter().try_for_each(|key| kind.require_document(key))
}

/// Completes the attributes of new objects. One that another holds is in its package, whatever the caller says.
async fn place(context: &TransactionContext<'_>, found: &mut [Found]) -> Result<()> {
    let bench = context.bench;
    let is_new = |step: &Step, metadata: &Option<Metadata>| {
        metadata.is_none() && matches!(step.verb, Verb::Create | Verb::Upsert)
    };
    let new = || found.iter().filter(|(step, metadata)| is_new(step, metadata)).map(|(step, _)| step);
    let mut homes: BTreeMap<_, _> = new().map(|step| (step.object.clone(), step.attributes.clone())).collect();
    let outside: BTreeSet<_> = new().filter_map(Step::home).filter(|home| !homes.contains_key(home)).collect();
    let reads: Vec<_> = outside.into_iter().map(|home| read_home(context, home)).collect();
    homes.extend(try_join_all(reads).await?.into_iter().flatten());
    for (step, _) in found.iter_mut().filter(|(step, metadata)| is_new(step, metadata)) {
        if let Some(group) = step.object.holder() {
            step.attributes.package = homes.get(&group).and_then(|group| group.package.clone());
        }
        if step.object.kind.is_package() && step.reverses.is_none() {
            let above = |package: &Object| Some(Object::package(homes.get(package)?.package.as_ref()?));
            let mut line = std::iter::successors(above(&step.object), above).take(homes.len() + 1);
            let inherited = line.find_map(|package| homes.get(&package)?.delivery.clone());
            let usual = Delivery::for_new(step.object.name.as_str(), inherited);
            let delivery = step.attributes.delivery.get_or_insert_with(|| usual.clone());
            delivery.is_unrecorded = usual.is_unrecorded && usual.software_component == delivery.software_component;
        }
        for (value, usual) in [
            (&mut step.attributes.description, step.object.name.as_str()),
            (&mut step.attributes.language, bench.system.language.as_str()),
        ] {
            if value.trim().is_empty() {
                *value = usual.into();
            }
        }
    }
    Ok(())
}

/// The attributes of a group, owner or package that is to hold a new object, if the system shows them.
async fn read_home(context: &TransactionContext<'_>, home: Object) -> Result<Option<(Object, Attributes)>> {
    let sap = &context.bench.sap;
    let seen = match snapshot::take(sap, &home, &[], Extent::Named).await {
        // Old releases have no service for packages.
        Err(error) if error.code == Code::NotSupported && home.kind.is_package() => {
            package::require(sap, &PackageName::new(home.name.as_str())?).await?;
            return Ok(None);
        }
        seen => seen?,
    };
    let missing = || Error::not_found(format!("{home} does not exist")).hint("Create it first, with CreateObject.");
    let mut seen = seen.ok_or_else(missing)?;
    // SAP may activate a group's main program along with a new member.
    let is_edited = seen.state.keys().any(|key| !seen.state.is_active_with(key, seen.state.latest(key)));
    if is_edited && home.kind.has_members() && !(context.options.force || context.is_rollback) {
        drafts::review(context, &home, &mut seen).await?;
    }
    Ok(Some((home, seen.state.attributes)))
}

/// `None` when there is nothing left to do for the step.
fn admit(context: &TransactionContext, step: Step, metadata: Option<Metadata>) -> Result<Option<Surveyed>> {
    let object = &step.object;
    let action = match step.reverses.as_ref().map(|reversal| reversal.action(metadata.is_some())) {
        None => action_of(context, &step, metadata.is_some())?,
        Some(Ok(Some(action))) => action,
        Some(Err(how)) if !context.is_rollback => return Err(step.drifted(&how)),
        Some(_) => return Ok(None),
    };
    let package = match &metadata {
        Some(metadata) => metadata.guarded_package(object)?,
        None if object.kind.is_package() => PackageName::new(object.name.as_str())?,
        None => step.attributes.package.clone().ok_or_else(|| {
            Error::invalid(format!("{object} does not exist, and no package is named to create it in"))
                .hint("Check the name. To create it, name a package such as $TMP.")
        })?,
    };
    let ask = |operation| context.bench.policy.permit_object(operation, object, &package);
    let permit = match (&step.permit, action, step.implied_by) {
        (Some(permit), ..) => Ok(permit.clone()),
        (_, Action::Create, _) => ask(Operation::Create),
        (_, Action::Delete, _) => ask(Operation::Delete),
        _ if step.is_move => moves::permit(context, &step, &package).and_then(|_| ask(Operation::Update)),
        _ if step.edits.is_empty() && step.reverses.is_none() => ask(Operation::Activate),
        (.., Some(cause)) => context.bench.policy.permit_implied_update(cause, object, &package),
        _ => ask(Operation::Update),
    };
    let permit = permit.map_err(|error| error.context(object))?;
    Ok(Some(Surveyed { step, action, package, permit, metadata }))
}

fn action_of(context: &TransactionContext, step: &Step, exists: bool) -> Result<Action> {
    match (step.verb, exists) {
        (Verb::Update | Verb::Delete, false) => Err(step.drifted("it has been deleted")),
        (_, false) if step.expected.iter().any(|(_, hash)| *hash != source_hash("")) => {
            Err(step.drifted("a hash was expected, but it does not exist"))
        }
        (_, false) if step.object.kind.spec().create == Create::NotSupported => {
            Err(Error::not_supported(format!("{} does not exist, and vsp cannot create it", step.object)).hint(BY_HAND))
        }
        (_, false) => Ok(Action::Create),
        (Verb::Create, true) if context.job.pins.is_some() => Err(step.drifted("it has been created meanwhile")),
        (Verb::Create, true) => Err(Error::new(Code::AlreadyExists, format!("{} exists already", step.object))
            .hint("Choose another name, or update the existing object.")),
        (Verb::Delete, true) => Ok(Action::Delete),
        (Verb::Update | Verb::Upsert, true) => Ok(Action::Update),
    }
}
