//! Finding what each step means in SAP, and asking the policy with each object's real package.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::try_join_all;

use super::step::{Step, Verb};
use super::transaction::{Item, Rules, Transaction};
use super::{drafts, groups, held};
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::abap::object::{Object, group_program};
use crate::adt::create::Delivery;
use crate::adt::metadata::{self, Metadata};
use crate::adt::{function_group, package};
use crate::error::{Code, Error, Optional, Result};
use crate::policy::Operation;
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Scope};
use crate::workbench::{Workbench, locate};

/// A step, and its object's metadata if that exists.
pub(super) type Found = (Step, Option<Metadata>);

impl Transaction<'_> {
    pub(super) async fn survey(&mut self, mut steps: Vec<Step>) -> Result<()> {
        self.rules.go_on()?;
        steps.iter().try_for_each(require_writable)?;
        self.borrow_lock(&mut steps)?;
        let mut known = self.open(steps.first()).await?;
        let (bench, job) = (self.rules.bench, self.rules.job.clone());
        let lookups: Vec<_> = steps.into_iter().map(|step| find(bench, step, known.take())).collect();
        let mut found = job.unless_cancelled(try_join_all(lookups)).await?;
        found.sort_by(|a, b| a.0.object.cmp(&b.0.object));
        if let Some(pair) = found.windows(2).find(|pair| pair[0].0.object == pair[1].0.object) {
            return Err(Error::invalid(format!("{} is named under two types", pair[0].0.object)).hint("Use one."));
        }
        job.unless_cancelled(add_members(&self.rules, &mut found)).await?;
        job.unless_cancelled(place(&self.rules, &mut found)).await?;
        job.unless_cancelled(groups::add_main_programs(&self.rules, &mut found)).await?;
        self.notes.extend(job.unless_cancelled(groups::add_waiting_groups(&self.rules, &mut found)).await?);
        for (step, metadata) in found {
            self.items.extend(admit(&self.rules, step, metadata)?);
        }
        Ok(())
    }

    fn borrow_lock(&mut self, steps: &mut [Step]) -> Result<()> {
        let Rules { bench, options, .. } = &self.rules;
        for step in steps.iter_mut().filter(|_| !options.dry_run) {
            let object = held::as_held(bench, &step.object);
            if !options.joins_lock && held::is_held(bench, &object) {
                return Err(Error::new(Code::Locked, format!("{object} is locked by this vsp's own LockObject"))
                    .hint("Call UnlockObject first, or write with UpdateSource."));
            }
            if let Some(locks) = held::take(bench, &object, options.lock_handle.as_deref())? {
                *(if step.verb == Verb::Delete { &mut self.deleting } else { &mut self.writing }) = locks;
                step.object = object.clone();
                self.borrowed = Some(object);
            }
        }
        Ok(())
    }

    /// The first object's metadata also opens the lock's context, which saves a round trip.
    async fn open(&mut self, first: Option<&Step>) -> Result<Option<Metadata>> {
        let Some(step) = first.filter(|_| !self.rules.options.dry_run && self.borrowed.is_none()) else {
            return Ok(None);
        };
        let locks = if step.verb == Verb::Delete { &mut self.deleting } else { &mut self.writing };
        let reply = locks.open_with(metadata::request(&step.object)).await.optional();
        let parsed = reply.and_then(|reply| reply.map(|reply| metadata::parse(&reply.body)).transpose());
        parsed.map_err(|error| error.context(&step.object))
    }
}

fn require_writable(step: &Step) -> Result<()> {
    let kind = step.object.kind;
    let is_possible = kind.has_source()
        || (step.edits.is_empty() && (kind == Kind::Package || matches!(step.verb, Verb::Delete | Verb::Update)));
    if !is_possible {
        return Err(Error::not_supported(format!("vsp cannot write {}: a {kind} has no source", step.object))
            .hint("Maintain it in Eclipse or SAP GUI."));
    }
    if kind != Kind::Class && step.includes().iter().any(Option::is_some) {
        return Err(Error::invalid(format!("a {kind} has no class includes")).hint("Leave out `include`."));
    }
    Ok(())
}

pub(super) async fn find(bench: &Workbench, mut step: Step, known: Option<Metadata>) -> Result<Found> {
    if known.is_some() {
        return Ok((step, known));
    }
    match locate::existing(bench, &step.object).await {
        Ok((object, metadata)) => {
            step.object = object;
            Ok((step, Some(metadata)))
        }
        Err(error) if error.code != Code::NotFound => Err(error),
        Err(error) if matches!(step.verb, Verb::Update | Verb::Delete) && step.reverses.is_none() => Err(error),
        Err(_) => Ok((step, None)),
    }
}

/// The parts of a function group that hold someone's text.
pub(super) async fn members(bench: &Workbench, group: &Object) -> Result<Vec<Object>> {
    let mut members = function_group::members(&bench.sap, &group.name).await?;
    members.retain(|member| !is_generated(member));
    Ok(members)
}

/// SAP maintains the include that lists a group's modules, and the numbered ones behind each module.
pub fn is_generated(object: &Object) -> bool {
    let suffix = object.group.as_ref().and_then(|group| object.name.as_str().strip_prefix(&group_program(group, "L")));
    let is_numbered = |suffix: &str| suffix.strip_prefix(['U', '$']).is_some_and(|rest| rest.parse::<u8>().is_ok());
    object.kind == Kind::GroupInclude && suffix.is_some_and(|suffix| suffix == "UXX" || is_numbered(suffix))
}

/// A function group takes its modules and includes with it, so they are journalled too.
async fn add_members(rules: &Rules<'_>, found: &mut Vec<Found>) -> Result<()> {
    let is_doomed_group = |(step, metadata): &&Found| {
        step.verb == Verb::Delete && step.object.kind == Kind::FunctionGroup && metadata.is_some()
    };
    let groups: Vec<_> = found.iter().filter(is_doomed_group).map(|(step, _)| step.clone()).collect();
    for group in groups {
        for member in members(rules.bench, &group.object).await? {
            if !found.iter().any(|(step, _)| step.object == member) {
                let reverses = group.reverses.as_ref().map(|reversal| reversal.for_unrecorded(member.clone()));
                found.push(find(rules.bench, Step::new(Verb::Delete, member).reversing(reverses), None).await?);
            }
        }
    }
    Ok(())
}

/// Completes the attributes of new objects. A member's package is its group's, whatever the caller says.
async fn place(rules: &Rules<'_>, found: &mut [Found]) -> Result<()> {
    let bench = rules.bench;
    let is_new = |step: &Step, metadata: &Option<Metadata>| {
        metadata.is_none() && matches!(step.verb, Verb::Create | Verb::Upsert)
    };
    let new = || found.iter().filter(|(step, metadata)| is_new(step, metadata)).map(|(step, _)| step);
    let mut homes: BTreeMap<_, _> = new().map(|step| (step.object.clone(), step.attributes.clone())).collect();
    let outside: BTreeSet<_> = new().filter_map(home).filter(|home| !homes.contains_key(home)).collect();
    for home in outside {
        let seen = match snapshot::take(&bench.sap, &home, &[], Scope::Named).await {
            // Old releases have no service for packages.
            Err(error) if error.code == Code::NotSupported && home.kind == Kind::Package => {
                package::require(&bench.sap, &PackageName::new(home.name.as_str())?).await?;
                continue;
            }
            seen => seen?,
        };
        let missing = || Error::not_found(format!("{home} does not exist")).hint("Create it first, with CreateObject.");
        let mut seen = seen.ok_or_else(missing)?;
        // SAP may activate a group's main program along with a new member.
        let is_edited = seen.state.texts.iter().any(|text| !seen.state.is_active_with(text.include, text.latest()));
        if is_edited && !(rules.options.force || rules.is_repair) {
            drafts::review(rules, &home, &mut seen).await?;
        }
        homes.insert(home.clone(), seen.state.attributes);
    }
    for (step, _) in found.iter_mut().filter(|(step, metadata)| is_new(step, metadata)) {
        if let Some(group) = step.object.container() {
            step.attributes.package = homes.get(&group).and_then(|group| group.package.clone());
        }
        if step.object.kind == Kind::Package && step.reverses.is_none() {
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

/// The group or package that must exist before a new object can.
pub(super) fn home(step: &Step) -> Option<Object> {
    step.object.container().or_else(|| step.attributes.package.as_ref().map(Object::package))
}

pub(super) fn package_of(object: &Object, metadata: &Metadata) -> Result<PackageName> {
    if object.kind == Kind::Package {
        return PackageName::new(object.name.as_str());
    }
    metadata.package.clone().ok_or_else(|| {
        Error::sap(format!("SAP does not say which package {object} is in, so the guards cannot judge it"))
            .hint("Give it an object directory entry (SE80).")
    })
}

/// `None` when there is nothing left to do for the step.
fn admit(rules: &Rules, mut step: Step, metadata: Option<Metadata>) -> Result<Option<Item>> {
    let is_unsure = step.reverses.as_ref().is_some_and(|reversal| !reversal.is_sure);
    // An uncertain delete never happened only if the object of that name still has its texts.
    if let Some(reversal) = &mut step.reverses
        && is_unsure
        && step.verb == Verb::Create
        && metadata.is_some()
        && !rules.is_repair
    {
        reversal.record.after = reversal.record.before.clone();
        step.verb = Verb::Update;
    }
    let object = &step.object;
    let (action, operation) = match (step.verb, &metadata) {
        (Verb::Create | Verb::Delete, _) if is_unsure && metadata.is_some() == (step.verb == Verb::Create) => {
            return Ok(None);
        }
        (Verb::Update, None) if rules.is_repair => return Ok(None),
        (Verb::Update | Verb::Delete, None) => return Err(step.drifted("it has been deleted")),
        (_, None) if step.expected.iter().any(|(_, hash)| *hash != crate::abap::hash::source_hash("")) => {
            return Err(step.drifted("a hash was expected, but it does not exist"));
        }
        (Verb::Create, Some(_)) if step.reverses.is_some() || rules.job.pins.is_some() => {
            return Err(step.drifted("it has been created meanwhile"));
        }
        (Verb::Create, Some(_)) => {
            return Err(Error::new(Code::AlreadyExists, format!("{object} exists already"))
                .hint("Choose another name, or update the existing object."));
        }
        (_, None) => (Action::Create, Operation::Create),
        (Verb::Delete, _) => (Action::Delete, Operation::Delete),
        _ if step.edits.is_empty() && step.reverses.is_none() => (Action::Update, Operation::Activate),
        _ => (Action::Update, step.implied_by.unwrap_or(Operation::Update)),
    };
    let package = match &metadata {
        Some(metadata) => package_of(object, metadata)?,
        None if object.kind == Kind::Package => PackageName::new(object.name.as_str())?,
        None => step.attributes.package.clone().ok_or_else(|| {
            Error::invalid(format!("{object} does not exist, and no package is named to create it in"))
                .hint("Check the name. To create it, name a package such as $TMP.")
        })?,
    };
    let granted = step.reverses.as_ref().and_then(|reversal| reversal.permit.clone());
    let permit = granted.map_or_else(|| rules.bench.policy.permit(operation, &package), Ok);
    let permit = permit.map_err(|error| error.context(object))?;
    Ok(Some(Item::new(step, action, package, permit, metadata)))
}

impl Step {
    pub(super) fn drifted(&self, how: &str) -> Error {
        let error = Error::new(Code::SourceDrift, format!("{} is not as expected: {how}", self.object));
        error.detail("objectUrl", self.object.uri()).hint(match self.reverses {
            Some(_) => "Undo the later changes first. `vsp history ID` shows the old text, to merge by hand.",
            None => "Read it again, and base the change on what it holds now.",
        })
    }
}
