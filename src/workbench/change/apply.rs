//! The requests that change SAP: create, write, activate and delete. A lost reply is settled by reading.

use futures_util::future::{join, try_join_all};

use super::recover::{Standing, observe, twice};
use super::step::{Step, Verb};
use super::transaction::{Item, Rules, Transaction};
use super::{Options, desk, order, report, survey};
use crate::abap::hash::source_hash;
use crate::abap::kind::Kind;
use crate::abap::object::{ClassInclude, Object, Part, group_program};
use crate::adt::activation::{self, Target};
use crate::adt::lock::Locks;
use crate::adt::source::Version;
use crate::adt::{create, fault, metadata};
use crate::error::{Code, Error, Optional, Result};
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Include, Scope, reads_alike, same};

impl Transaction<'_> {
    pub(super) async fn apply(&mut self) -> Result<()> {
        let unlocked = self.unlock_growing_groups().await;
        self.create_shells().await?;
        self.lock_groups_again(unlocked).await?;
        self.lock_shells().await?;
        self.write_texts().await?;
        self.activate().await?;
        self.restore_drafts().await?;
        self.delete().await
    }

    async fn create_shells(&mut self) -> Result<()> {
        let order = order::outermost_first(&self.items, Action::Create);
        for (done, &index) in order.iter().enumerate() {
            let item = &mut self.items[index];
            self.rules.job.report(done, Some(order.len()), &format!("creating {}", item.object()));
            // A new function group brings some includes with it.
            if !item.is_touched {
                create_shell(&self.rules, item).await?;
            }
            if item.object().kind == Kind::FunctionGroup {
                self.adopt_members(index).await?;
            }
        }
        Ok(())
    }

    async fn adopt_members(&mut self, group: usize) -> Result<()> {
        let object = self.items[group].object().clone();
        for member in twice(|| survey::members(self.rules.bench, &object)).await? {
            if let Some(item) = self.items.iter_mut().find(|item| *item.object() == member) {
                item.is_touched = true;
                continue;
            }
            let Item { package, permit, transport, activates, .. } = &self.items[group];
            let item =
                Item::new(Step::new(Verb::Create, member), Action::Create, package.clone(), permit.clone(), None);
            self.items.push(Item { transport: transport.clone(), activates: *activates, is_touched: true, ..item });
        }
        Ok(())
    }

    async fn lock_shells(&mut self) -> Result<()> {
        let is_new = |item: &&mut Item| item.action == Action::Create;
        for item in self.items.iter_mut().filter(is_new).filter(|item| !item.writes.is_empty()) {
            self.writing.lock(&item.permit, &item.step.object).await?;
        }
        let reads: Vec<_> = self.items.iter_mut().filter(is_new).map(|item| read_shell(&self.rules, item)).collect();
        try_join_all(reads).await.map(drop)
    }

    async fn write_texts(&mut self) -> Result<()> {
        let total = self.items.len();
        for (done, item) in self.items.iter_mut().enumerate() {
            for (include, text) in item.due_writes() {
                self.rules.job.report(done, Some(total), &format!("writing {}", item.object()));
                item.is_touched = true;
                let outcome = write(&self.rules, &mut self.writing, item, include, &text).await;
                self.rules.tolerate(item, outcome)?;
            }
        }
        self.drop_skipped();
        let reads: Vec<_> = self.items.iter_mut().map(|item| read_stored(&self.rules, item)).collect();
        try_join_all(reads).await.map(drop)
    }

    async fn activate(&mut self) -> Result<()> {
        let Some(permit) = self.items.iter().find(|item| item.activates).map(|item| item.permit.clone()) else {
            return Ok(());
        };
        self.rules.job.report(0, Some(1), "activating");
        self.items.iter_mut().filter(|item| item.activates).for_each(|item| item.is_touched = true);
        // Our own lock would stand in the way. Once it is surely gone, the context can be closed on the side.
        if !self.writing.unlock().await {
            self.leftovers.extend(self.writing.release().await.err().map(|leftover| leftover.warning()));
        }
        let chosen: Vec<_> = self.items.iter().filter(|item| item.activates).collect();
        let targets = chosen.iter().map(|item| Target::new(item.object(), item.main_program.as_deref())).collect();
        let belongs = |target: &Target| target.object().is_some_and(|object| is_part_of_change(&chosen, &object));
        let (answer, closed) =
            join(activation::activate(&self.rules.bench.sap, &permit, targets, belongs), self.writing.release()).await;
        self.leftovers.extend(closed.err().map(|leftover| leftover.warning()));
        self.messages = answer.as_ref().ok().cloned();
        let errors: Vec<_> = self.messages.iter().flatten().filter(|message| message.is_error()).collect();
        if !errors.is_empty() {
            let lines = errors.iter().map(|error| report::located(&error.href, error.line, &error.short_text));
            return Err(Error::new(
                Code::ActivationFailed,
                format!("SAP refused the activation{}", report::list(lines)),
            ));
        }
        match answer {
            Err(error) if !fault::may_have_been_done(&error) => Err(error.context("cannot activate")),
            Err(error) => self.verify().await.map_err(|_| error.context("cannot activate")),
            Ok(_) => self.verify().await,
        }
    }

    /// Success is what SAP then reads back as active.
    async fn verify(&mut self) -> Result<()> {
        let rules = &self.rules;
        let checks = self.items.iter_mut().filter(|item| item.activates).map(|item| async move {
            match observe(rules, item).await? {
                Standing::Active => Ok(()),
                Standing::Foreign => {
                    Err(item.step.drifted("someone else changed it just as this change was activated"))
                }
                _ => Err(Error::new(
                    Code::ActivationFailed,
                    format!("SAP gave no error, but left {} inactive", item.object()),
                )),
            }
        });
        try_join_all(checks.collect::<Vec<_>>()).await.map(drop)
    }

    async fn restore_drafts(&mut self) -> Result<()> {
        for index in 0..self.items.len() {
            let item = &self.items[index];
            let step =
                item.drafts.iter().fold(Step::new(Verb::Update, item.object().clone()), |step, (include, draft)| {
                    let current = item.after.as_ref().map(|after| source_hash(after.latest(*include)));
                    let draft = draft.clone();
                    step.rewrite(*include, move |_| Ok(draft.clone())).expect(*include, current)
                });
            if !step.edits.is_empty() {
                let options = Options { transport: item.transport.clone(), stays_inactive: true, ..Options::default() };
                self.follow_up(vec![step], options, false).await?;
            }
        }
        Ok(())
    }

    async fn delete(&mut self) -> Result<()> {
        let order = order::for_deleting(&self.items);
        let doomed: Vec<_> = order.iter().map(|index| self.items[*index].object().clone()).collect();
        for (done, &index) in order.iter().enumerate() {
            let item = &mut self.items[index];
            self.rules.job.report(done, Some(order.len()), &format!("deleting {}", item.object()));
            item.is_touched = true;
            if item.object().container().is_some_and(|group| doomed.contains(&group)) {
                // It goes with its group, which its own lock would prevent.
                self.deleting.unlock_one(&item.step.object).await;
            } else {
                delete(&self.rules, &mut self.deleting, item).await?;
            }
        }
        Ok(())
    }
}

/// SAP may propose further objects. Only those that a new module or include needs are taken along.
fn is_part_of_change(chosen: &[&Item], proposed: &Object) -> bool {
    chosen.iter().any(|item| {
        let object = item.object();
        let is_same_group = proposed.group.as_ref() == Some(object.group.as_ref().unwrap_or(&object.name));
        let is_main_program =
            object.kind == Kind::FunctionGroup && proposed.name.as_str() == group_program(&object.name, "SAPL");
        object == proposed
            || is_main_program
            || (is_same_group && survey::is_generated(proposed))
            || (item.action == Action::Create && object.container().as_ref() == Some(proposed))
    })
}

async fn exists(rules: &Rules<'_>, object: &Object) -> Result<bool> {
    Ok(twice(|| async { metadata::read(&rules.bench.sap, object).await.optional() }).await?.is_some())
}

async fn create_shell(rules: &Rules<'_>, item: &mut Item) -> Result<()> {
    let user = desk::user(rules.bench).await?.unwrap_or_default();
    let Item { step, permit, transport, .. } = &*item;
    let outcome =
        create::create(&rules.bench.sap, permit, &step.object, &step.attributes, &user, transport.as_ref()).await;
    item.is_touched = outcome.as_ref().err().is_none_or(fault::may_have_been_done);
    if outcome.is_err() && item.is_touched && exists(rules, item.object()).await? { Ok(()) } else { outcome }
}

/// Between its creation and its lock, a new object is open to everyone.
async fn read_shell(rules: &Rules<'_>, item: &mut Item) -> Result<()> {
    let includes = item.includes();
    let seen = twice(|| snapshot::take(&rules.bench.sap, item.object(), &includes, Scope::Whole)).await?;
    let seen = seen.ok_or_else(|| item.step.drifted("SAP accepted its creation, but it does not exist"))?;
    if desk::is_user(rules.bench, &seen.metadata.state.changed_by).await? == Some(false) {
        return Err(item.step.drifted(&format!("{} has just changed it", seen.metadata.state.changed_by)));
    }
    let mut after = seen.state.clone();
    item.writes.iter().for_each(|(include, text)| after.put(*include, text.clone()));
    (item.metadata, item.shell, item.after) = (Some(seen.metadata), Some(seen.state), Some(after));
    Ok(())
}

async fn write(rules: &Rules<'_>, locks: &mut Locks, item: &Item, include: Include, text: &str) -> Result<()> {
    let (part, transport) = (item.object().part(include), item.transport.as_ref());
    let is_listed = |metadata: &metadata::Metadata| metadata.includes.iter().any(|(other, _)| *other == include);
    if include == Some(ClassInclude::TestClasses)
        && !item.metadata.as_ref().is_some_and(is_listed)
        && let Err(error) = locks.create_test_include(item.object(), transport).await
        && !(fault::may_have_been_done(&error) && is_listed(&metadata::read(&rules.bench.sap, item.object()).await?))
    {
        return Err(error);
    }
    match locks.write(&part, text, transport).await {
        Err(error) if fault::may_have_been_done(&error) && same(&latest(rules, &part).await?, text) => Ok(()),
        outcome => outcome,
    }
}

async fn latest(rules: &Rules<'_>, part: &Part) -> Result<String> {
    twice(|| snapshot::read(&rules.bench.sap, part, Version::Inactive)).await
}

/// SAP may lay a text out anew. What it holds while the lock lasts is ours, and tells a rival's text apart later.
async fn read_stored(rules: &Rules<'_>, item: &mut Item) -> Result<()> {
    for (include, text) in item.due_writes() {
        let part = item.object().part(include);
        let stored = latest(rules, &part).await?;
        if item.base().is_some_and(|base| same(base.latest(include), &stored)) && !reads_alike(&stored, &text) {
            return Err(Error::sap(format!("SAP accepted the new text of {part}, but still holds the old one"))
                .hint("SAP drops what it has no place for, such as a comment between two methods."));
        }
        if let Some(after) = &mut item.after {
            after.put(include, stored);
        }
    }
    Ok(())
}

async fn delete(rules: &Rules<'_>, locks: &mut Locks, item: &Item) -> Result<()> {
    let outcome = locks.delete(item.object(), item.transport.as_ref()).await;
    let may_be_gone = |error: &Error| fault::may_have_been_done(error) || error.code == Code::NotFound;
    if outcome.as_ref().err().is_none_or(may_be_gone) && !exists(rules, item.object()).await? {
        locks.abandon(item.object());
        return Ok(());
    }
    // Release 7.50 answers 404 for a view that is still in use.
    outcome.map_err(|error| match error.code {
        Code::NotFound => error.with_code(Code::SapError).hint(fault::IN_USE),
        _ => error,
    })?;
    Err(Error::sap(format!("SAP accepted the deletion of {}, but it still exists", item.object())))
}
