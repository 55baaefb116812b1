//! A function group whose parts come or go.
//!
//! SAP edits the main program when an include is created or deleted, and leaves that as a draft. So the main program
//! is part of such a change: it is locked, journalled, given its text by vsp and activated.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::recover::twice;
use super::step::{Step, Verb};
use super::survey::{self, Found, find};
use super::transaction::{Item, Rules, Transaction};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::abap::{includes, rewrite};
use crate::adt::source::Version;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Scope, reads_alike};

/// Makes sure that there is a step for the main program.
pub(super) async fn add_main_programs(rules: &Rules<'_>, found: &mut Vec<Found>) -> Result<()> {
    let cause = |(step, metadata): &Found| {
        let operation = match (step.verb, metadata) {
            (Verb::Create | Verb::Upsert, None) => Operation::Create,
            (Verb::Delete, Some(_)) => Operation::Delete,
            _ => return None,
        };
        Some((step.object.container().filter(|_| step.object.kind == Kind::GroupInclude)?, operation))
    };
    for (group, operation) in found.iter().filter_map(cause).collect::<Vec<_>>() {
        if !found.iter().any(|(step, _)| step.object == group) {
            found.push(find(rules.bench, Step::new(Verb::Update, group.clone()), None).await?);
        }
        let has_no_text = |step: &Step| step.verb == Verb::Update && step.edits.is_empty() && step.reverses.is_none();
        for (step, _) in found.iter_mut().filter(|(step, _)| step.object == group && has_no_text(step)) {
            *step = step.clone().rewrite(None, |text| Ok(text.into()));
            step.implied_by = Some(operation);
        }
    }
    Ok(())
}

/// An include that was created earlier has left its line in a draft of the main program. If that draft holds nothing
/// else, it is activated with the include. Gives notes.
pub(super) async fn add_waiting_groups(rules: &Rules<'_>, found: &mut Vec<Found>) -> Result<Vec<String>> {
    let is_activated = |(step, metadata): &&Found| {
        let is_kept = step.verb != Verb::Delete && step.reverses.is_none() && !rules.options.stays_inactive;
        is_kept && step.object.kind == Kind::GroupInclude && metadata.as_ref().is_some_and(|known| known.has_draft())
    };
    let activated: Vec<_> = found.iter().filter(is_activated).map(|(step, _)| step.object.clone()).collect();
    let names: Vec<_> = activated.iter().map(|include| include.name.to_string()).collect();
    let mut notes = Vec::new();
    for group in activated.iter().filter_map(Object::container).collect::<BTreeSet<_>>() {
        if found.iter().any(|(step, _)| step.object == group) {
            continue;
        }
        let seen = snapshot::take(&rules.bench.sap, &group, &[None], Scope::Named).await?;
        let Some(text) = seen.as_ref().and_then(|seen| seen.state.text(None)) else { continue };
        let (active, draft) = (text.active.as_deref().unwrap_or_default(), text.latest());
        let (old, new) = (includes::named_in(active), includes::named_in(draft));
        if !names.iter().any(|name| new.contains(name) && !old.contains(name)) {
            continue;
        }
        if reads_alike(&includes::without(active, &names), &includes::without(draft, &names)) {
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

fn is_changed_group(item: &Item) -> bool {
    item.action == Action::Update && item.object().kind == Kind::FunctionGroup
}

fn parts<'a>(items: &'a [Item], group: &'a Object) -> impl Iterator<Item = &'a Item> {
    items.iter().filter(|item| item.object().group.as_ref() == Some(&group.name))
}

/// An object, and the includes that it names.
type User = (Object, Vec<String>);

/// The includes that each of the group's includes is to name.
async fn nested(rules: &Rules<'_>, items: &[Item], group: &Object) -> Result<Vec<User>> {
    let mut others = survey::members(rules.bench, group).await?;
    others.retain(|part| part.kind == Kind::GroupInclude && parts(items, group).all(|item| item.object() != part));
    let reads = others.into_iter().map(|other| async {
        let text = snapshot::read(&rules.bench.sap, &other.part(None), Version::Inactive).await?;
        Ok::<_, Error>((other, includes::named_in(&text)))
    });
    let changed = parts(items, group).map(|item| (item.object().clone(), includes::named_in(item.new_text())));
    Ok(try_join_all(reads.collect::<Vec<_>>()).await?.into_iter().chain(changed).collect())
}

/// The main program without the lines of includes that go, and with one for each new one that nothing else names.
fn with_lines(items: &[Item], group: &Item, new: &[String], gone: &[String], users: &[User]) -> String {
    let before = group.new_text();
    let mut text = match (gone, new) {
        // The order of the lines matters, so a renamed include keeps its place.
        ([old], [new]) if !includes::named_in(before).contains(new) => rewrite::name(before, old, new),
        _ => includes::without(before, gone),
    };
    let named_here = includes::named_in(&text);
    for name in new {
        let is_named = named_here.contains(name) || users.iter().any(|(_, named)| named.contains(name));
        // Undo adds no line that was not there. SAP turns that of a deleted include into a comment.
        let is_restored = |part: &Item| part.object().name.as_str() == name && part.step.reverses.is_some();
        let had_no_line = parts(items, group.object()).any(is_restored) && !text.to_uppercase().contains(name);
        if !is_named && !had_no_line {
            text = format!("{}\nINCLUDE {name}.\n", text.trim_end());
        }
    }
    text
}

/// Works out each main program's INCLUDE lines. A text that the caller gave is taken as it is.
pub(super) async fn name_includes(rules: &Rules<'_>, items: &mut [Item]) -> Result<()> {
    for index in 0..items.len() {
        let group = &items[index];
        if !is_changed_group(group) {
            continue;
        }
        let [new, gone] = [Action::Create, Action::Delete].map(|action| {
            let includes = parts(items, group.object()).filter(|item| item.object().kind == Kind::GroupInclude);
            includes.filter(|item| item.action == action).map(|item| item.object().name.to_string()).collect::<Vec<_>>()
        });
        if new.is_empty() && gone.is_empty() {
            continue;
        }
        let is_implied = group.step.implied_by.is_some();
        let mut users =
            if is_implied || !gone.is_empty() { nested(rules, items, group.object()).await? } else { Vec::new() };
        let text = if is_implied { with_lines(items, group, &new, &gone, &users) } else { group.new_text().to_owned() };
        users.push((group.object().clone(), includes::named_in(&text)));
        let broken =
            users.iter().find_map(|(user, named)| Some((user, named.iter().find(|name| gone.contains(name))?)));
        if let Some((user, name)) = broken.filter(|_| !rules.is_repair) {
            return Err(Error::invalid(format!("{user} would still include {name}"))
                .hint("Remove that INCLUDE statement from it first."));
        }
        let group = &mut items[index];
        if is_implied {
            group.after.iter_mut().for_each(|after| after.put(None, text.clone()));
            group.writes = vec![(None, text)];
        }
        group.new_includes = new;
        let is_altered = !group.new_includes.is_empty() || (is_implied && !group.due_writes().is_empty());
        if is_altered && !rules.options.stays_inactive && group.step.reverses.is_none() {
            rules.bench.policy.does_not_deny(Operation::Activate)?;
            group.activates = true;
        }
    }
    Ok(())
}

impl Transaction<'_> {
    /// SAP may need a group's lock to give it a new part. Gives the indexes of the groups that were unlocked.
    pub(super) async fn unlock_growing_groups(&mut self) -> Vec<usize> {
        let grows = |item: &Item| parts(&self.items, item.object()).any(|part| part.action == Action::Create);
        let is_growing = |index: &usize| is_changed_group(&self.items[*index]) && grows(&self.items[*index]);
        let growing: Vec<_> = (0..self.items.len()).filter(is_growing).collect();
        for index in &growing {
            let group = &mut self.items[*index];
            group.is_touched |= !group.new_includes.is_empty();
            self.writing.unlock_one(&group.step.object).await;
        }
        growing
    }

    /// Meanwhile nothing but the lines for the new includes may have come.
    pub(super) async fn lock_groups_again(&mut self, groups: Vec<usize>) -> Result<()> {
        for index in groups {
            let group = &mut self.items[index];
            self.writing.lock(&group.permit, &group.step.object).await?;
            let seen = twice(|| snapshot::take(&self.rules.bench.sap, group.object(), &[None], Scope::Named)).await?;
            let now = seen.ok_or_else(|| group.step.drifted("it has been deleted"))?.state;
            let others = |text| includes::without(text, &group.new_includes);
            let old_text = group.before.as_ref().and_then(|before| before.text(None));
            if old_text.is_some_and(|old| !reads_alike(&others(old.latest()), &others(now.latest(None)))) {
                // SAP's added line has made us the draft's author, but recovery must not take the text for ours.
                group.new_includes.clear();
                return Err(group.step.drifted("someone else changed it while its new parts were created"));
            }
            group.shell = Some(now);
        }
        Ok(())
    }
}
