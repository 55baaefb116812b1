//! A function group whose members come or go.
//!
//! SAP edits the main program when an include is created or deleted, and leaves that as a draft. So the main program
//! is part of such a change: it is locked, journalled, given its text by vsp and activated.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::context::{TransactionContext, retry_once};
use super::locks::TransactionLocks;
use super::phases::{Applied, Planned};
use super::step::{Found, Step, Verb};
use crate::abap::document::DocumentKey::Main;
use crate::abap::object::Object;
use crate::abap::{includes, rewrite};
use crate::adt::function_group;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Extent};

/// A deleted group takes its modules and includes with it, so they are journalled too.
pub(super) async fn add_members(context: &TransactionContext<'_>, found: &mut Vec<Found>) -> Result<()> {
    let is_deleted_group =
        |(step, metadata): &&Found| step.verb == Verb::Delete && step.object.kind.has_members() && metadata.is_some();
    let groups: Vec<_> = found.iter().filter(is_deleted_group).map(|(step, _)| step.clone()).collect();
    for group in groups {
        for member in function_group::written_members(&context.bench.sap, &group.object.name).await? {
            if found.iter().any(|(step, _)| step.object == member) {
                continue;
            }
            let permit = group.permit.as_ref().map(|permit| permit.for_member(&member)).transpose()?;
            let step = match &group.reverses {
                Some(reversal) => Step::reversing(reversal.of_unrecorded_member(member), permit),
                None => Step::new(Verb::Delete, member),
            };
            found.push(step.find(context.bench, None).await?);
        }
    }
    Ok(())
}

/// Whether two texts of a main program differ in more than the lines of these includes.
fn differ_beyond(group: &Object, includes: &[String], old: &str, new: &str) -> bool {
    !group.main().format().same(&includes::without(old, includes), &includes::without(new, includes))
}

/// Makes sure that there is a step for the main program.
pub(super) async fn add_main_programs(context: &TransactionContext<'_>, found: &mut Vec<Found>) -> Result<()> {
    let cause = |(step, metadata): &Found| {
        let operation = match (step.verb, metadata) {
            (Verb::Create | Verb::Upsert, None) => Operation::Create,
            (Verb::Delete, Some(_)) => Operation::Delete,
            _ => return None,
        };
        Some((step.object.container().filter(|_| step.object.kind.is_included_by_parent())?, operation))
    };
    for (group, operation) in found.iter().filter_map(cause).collect::<Vec<_>>() {
        if !found.iter().any(|(step, _)| step.object == group) {
            found.push(Step::new(Verb::Update, group.clone()).find(context.bench, None).await?);
        }
        let has_no_text = |step: &Step| step.verb == Verb::Update && step.edits.is_empty() && step.reverses.is_none();
        for (step, _) in found.iter_mut().filter(|(step, _)| step.object == group && has_no_text(step)) {
            *step = step.clone().rewrite(Main, |text| Ok(text.into()));
            step.implied_by = Some(operation);
        }
    }
    Ok(())
}

/// An include that was created earlier has left its line in a draft of the main program. If that draft holds nothing
/// else, it is activated with the include. Gives notes.
pub(super) async fn add_waiting_groups(
    context: &TransactionContext<'_>,
    found: &mut Vec<Found>,
) -> Result<Vec<String>> {
    let is_activated = |(step, metadata): &&Found| {
        let is_kept = step.verb != Verb::Delete && step.reverses.is_none() && !context.options.stays_inactive;
        is_kept && step.object.kind.is_included_by_parent() && metadata.as_ref().is_some_and(|known| known.has_draft())
    };
    let activated: Vec<_> = found.iter().filter(is_activated).map(|(step, _)| step.object.clone()).collect();
    let names: Vec<_> = activated.iter().map(|include| include.name.to_string()).collect();
    let mut notes = Vec::new();
    for group in activated.iter().filter_map(Object::container).collect::<BTreeSet<_>>() {
        if found.iter().any(|(step, _)| step.object == group) {
            continue;
        }
        let seen = snapshot::take(&context.bench.sap, &group, &[Main], Extent::Named).await?;
        let Some(text) = seen.as_ref().and_then(|seen| seen.state.document(Main)) else { continue };
        let (active, draft) = (text.active.as_deref().unwrap_or_default(), text.latest());
        let (old, new) = (includes::named_in(active), includes::named_in(draft));
        if !names.iter().any(|name| new.contains(name) && !old.contains(name)) {
            continue;
        }
        if !differ_beyond(&group, &names, active, draft) {
            let mut step = Step::new(Verb::Update, group);
            step.implied_by = Some(Operation::Activate);
            found.push((step, seen.map(|seen| seen.metadata)));
        } else {
            notes.push(format!(
                "Only a draft of {group} names the new include. It holds other changes too, so activate it yourself."
            ));
        }
    }
    Ok(notes)
}

fn is_changed_group(item: &Planned) -> bool {
    item.action == Action::Update && item.object().kind.has_members()
}

fn members<'a>(items: &'a [Planned], group: &'a Object) -> impl Iterator<Item = &'a Planned> {
    items.iter().filter(|item| is_member(item, group))
}

fn is_member(item: &Planned, group: &Object) -> bool {
    item.object().group.as_ref() == Some(&group.name)
}

/// An object, and the includes that it names.
type User = (Object, Vec<String>);

/// The includes that each of the group's includes is to name.
async fn nested(context: &TransactionContext<'_>, items: &[Planned], group: &Object) -> Result<Vec<User>> {
    let mut others = function_group::written_members(&context.bench.sap, &group.name).await?;
    others
        .retain(|other| other.kind.is_included_by_parent() && members(items, group).all(|item| item.object() != other));
    let reads = others.into_iter().map(|other| async {
        let text = snapshot::read_latest(&context.bench.sap, &other.main()).await?;
        Ok::<_, Error>((other, includes::named_in(&text)))
    });
    let changed = members(items, group).map(|item| (item.object().clone(), includes::named_in(item.text(Main))));
    Ok(try_join_all(reads.collect::<Vec<_>>()).await?.into_iter().chain(changed).collect())
}

/// The main program without the lines of includes that go, and with one for each new one that nothing else names.
fn with_lines(items: &[Planned], group: &Planned, new: &[String], gone: &[String], users: &[User]) -> String {
    let before = group.text(Main);
    let mut text = match (gone, new) {
        // The order of the lines matters, so a renamed include keeps its place.
        ([old], [new]) if !includes::named_in(before).contains(new) => rewrite::name(before, old, new),
        _ => includes::without(before, gone),
    };
    let named_here = includes::named_in(&text);
    for name in new {
        let is_named = named_here.contains(name) || users.iter().any(|(_, named)| named.contains(name));
        // Undo adds no line that was not there. SAP turns that of a deleted include into a comment.
        let is_restored = |member: &Planned| member.object().name.as_str() == name && member.step.reverses.is_some();
        let had_no_line = members(items, group.object()).any(is_restored) && !text.to_uppercase().contains(name);
        if !is_named && !had_no_line {
            text = format!("{}\nINCLUDE {name}.\n", text.trim_end());
        }
    }
    text
}

/// Works out each main program's INCLUDE lines. A text that the caller gave is taken as it is.
pub(super) async fn name_includes(context: &TransactionContext<'_>, items: &mut [Planned]) -> Result<()> {
    for index in 0..items.len() {
        let group = &items[index];
        if !is_changed_group(group) {
            continue;
        }
        let [new, gone] = [Action::Create, Action::Delete].map(|action| {
            let includes = members(items, group.object()).filter(|item| item.object().kind.is_included_by_parent());
            includes.filter(|item| item.action == action).map(|item| item.object().name.to_string()).collect::<Vec<_>>()
        });
        if new.is_empty() && gone.is_empty() {
            continue;
        }
        let is_implied = group.step.implied_by.is_some();
        let mut users =
            if is_implied || !gone.is_empty() { nested(context, items, group.object()).await? } else { Vec::new() };
        let text =
            if is_implied { with_lines(items, group, &new, &gone, &users) } else { group.text(Main).to_string() };
        users.push((group.object().clone(), includes::named_in(&text)));
        let broken =
            users.iter().find_map(|(user, named)| Some((user, named.iter().find(|name| gone.contains(name))?)));
        if let Some((user, name)) = broken.filter(|_| !context.is_rollback) {
            return Err(Error::invalid(format!("{user} would still include {name}"))
                .hint("Remove that INCLUDE statement from it first."));
        }
        let group = &mut items[index];
        if is_implied {
            group.write(Main, group.object().main().format().accept(&text)?);
        }
        group.new_includes = new;
        let is_altered = !group.new_includes.is_empty() || (is_implied && !group.due_writes().is_empty());
        if is_altered && !context.options.stays_inactive && group.step.reverses.is_none() {
            context.bench.policy.does_not_deny(Operation::Activate)?;
            group.activates = true;
        }
    }
    Ok(())
}

/// SAP may need a group's lock to give it a new member. Gives the indexes of the groups that were unlocked.
pub(super) async fn unlock_growing(locks: &TransactionLocks, items: &mut [Applied]) -> Vec<usize> {
    let grows =
        |group: &Applied| items.iter().any(|item| item.action == Action::Create && is_member(item, group.object()));
    let growing: Vec<_> =
        (0..items.len()).filter(|index| is_changed_group(&items[*index]) && grows(&items[*index])).collect();
    for index in &growing {
        let group = &mut items[*index];
        group.is_touched |= !group.new_includes.is_empty();
        locks.for_writing(group.object()).await.unlock_one(group.object()).await;
    }
    growing
}

/// Meanwhile nothing but the lines for the new includes may have come.
pub(super) async fn lock_again(
    context: &TransactionContext<'_>,
    locks: &TransactionLocks,
    group: &mut Applied,
) -> Result<()> {
    locks.for_writing(group.object()).await.lock(&group.permit).await?;
    let seen = retry_once(|| snapshot::take(&context.bench.sap, group.object(), &[Main], Extent::Named)).await?;
    let now = seen.ok_or_else(|| group.step.drifted("it has been deleted"))?;
    let old = group.before.as_ref().and_then(|before| before.document(Main));
    if old.is_some_and(|old| differ_beyond(group.object(), &group.new_includes, old.latest(), now.state.latest(Main))) {
        return Err(group.step.drifted("someone else changed it while its new parts were created"));
    }
    group.shell = Some(now);
    Ok(())
}
