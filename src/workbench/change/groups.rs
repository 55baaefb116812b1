//! A function group whose parts come or go.
//!
//! SAP edits the main program when an include is created or deleted, and leaves that as a draft. So the main program
//! is part of such a change: it is locked, journalled, given its text by vsp and activated.

use std::collections::BTreeSet;

use super::recover::twice;
use super::step::{Step, Verb};
use super::survey::{Found, find};
use super::transaction::{Item, Rules, Transaction};
use crate::abap::includes;
use crate::abap::kind::Kind;
use crate::abap::object::Object;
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

fn is_changed_group(item: &Item) -> bool {
    item.action == Action::Update && item.object().kind == Kind::FunctionGroup
}

fn parts<'a>(items: &'a [Item], group: &'a Object) -> impl Iterator<Item = &'a Item> {
    items.iter().filter(|item| item.object().group.as_ref() == Some(&group.name))
}

/// Works out each main program's INCLUDE lines. A text that the caller gave is taken as it is.
pub(super) fn name_includes(rules: &Rules, items: &mut [Item]) -> Result<()> {
    for index in 0..items.len() {
        let group = &items[index];
        if !is_changed_group(group) {
            continue;
        }
        let [new, gone] = [Action::Create, Action::Delete].map(|action| {
            let includes = parts(items, group.object()).filter(|item| item.object().kind == Kind::GroupInclude);
            includes.filter(|item| item.action == action).map(|item| item.object().name.to_string()).collect::<Vec<_>>()
        });
        let mut text = group.new_text().to_owned();
        if group.step.implied_by.is_some() {
            let texts = parts(items, group.object()).chain([group]).map(Item::new_text);
            let named: BTreeSet<_> = texts.flat_map(includes::named_in).collect();
            text = includes::without(&text, &gone);
            for name in new.iter().filter(|name| !named.contains(*name)) {
                text = format!("{}\nINCLUDE {name}.\n", text.trim_end());
            }
        }
        if let Some(name) = includes::named_in(&text).iter().find(|name| gone.contains(name) && !rules.is_repair) {
            return Err(Error::invalid(format!("the main program of {} would still include {name}", group.object()))
                .hint("Remove that INCLUDE statement from it as well."));
        }
        let group = &mut items[index];
        if group.step.implied_by.is_some() {
            group.after.iter_mut().for_each(|after| after.put(None, text.clone()));
            group.writes = vec![(None, text)];
        }
        group.new_includes = new;
        let is_altered =
            !group.new_includes.is_empty() || (group.step.implied_by.is_some() && !group.due_writes().is_empty());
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
                return Err(group.step.drifted("someone else changed it while its new parts were created"));
            }
            group.shell = Some(now);
        }
        Ok(())
    }
}
