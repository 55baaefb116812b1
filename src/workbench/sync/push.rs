//! Sending the folder's edits to SAP as one change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::checkout::File;
use super::{Comparison, Difference, Edit, Pair, listed};
use crate::abap::document::DocumentKey;
use crate::abap::hash::source_hash;
use crate::abap::object::Object;
use crate::adt::{fault, inactive};
use crate::error::{Code, Error, Result};
use crate::text::{count, indented_list};
use crate::workbench::Workbench;
use crate::workbench::change::{self, Change, Options, Report, Step, Verb};
use crate::workbench::job::Job;
use crate::workbench::journal::{Entry, ListedObject, Status};

#[derive(Clone, Copy)]
pub struct PushOptions {
    /// Deletes what was in step once and has no file now.
    pub deletes: bool,
    /// In a conflict, the file wins.
    pub overwrites: bool,
}

pub async fn run(
    bench: &Arc<Workbench>,
    job: &Job,
    mut all: Comparison,
    push: PushOptions,
    options: Options,
) -> Result<Report> {
    if all.pairs.iter().all(|pair| pair.file.is_none()) && all.ledger.files.is_empty() {
        return Err(Error::invalid(format!("{} holds no ABAP or CDS sources", all.checkout.root.display()))
            .hint("Check the folder. Files are named as in abapGit, such as zcl_order.clas.abap."));
    }
    if let Some(gap) = all.gaps.first() {
        return Err(Error::new(
            Code::OutcomeUncertain,
            format!("nothing was pushed, as not all of SAP's side was read: {gap}"),
        )
        .hint("Try again, or send single files with `vsp deploy`.")
        .detail("unreadable", &all.gaps));
    }
    let is_sent = |pair: &&Pair| match pair.difference.local {
        Some(Edit::Deleted) => push.deletes,
        Some(_) => true,
        None => false,
    };
    let (sent, left): (Vec<_>, Vec<_>) = all.differing().partition(is_sent);
    if !push.overwrites {
        refuse_conflicts(bench, &sent).await?;
    }
    let mut steps = all.steps(&sent)?;
    let mut notes = all.remarks(&left, steps.iter().any(|step| step.verb == Verb::Create));
    steps.extend(job.unless_cancelled(all.drafts(bench, &mut notes)).await?);
    let sent: BTreeSet<_> = sent.iter().map(|pair| pair.name.clone()).collect();

    let (root, dry_run) = (all.checkout.root.clone(), options.dry_run);
    let mut report = match change::run(bench, job, Change { title: "PushFolder", steps, options }).await {
        Ok(report) => report,
        Err(error) => {
            // A draft that stays is ours, and must not count as a colleague's edit next time.
            if error.code == Code::ActivationFailed
                && let Ok(after) = Comparison::of(bench, job, &root, Some(all.ledger.package.clone())).await
            {
                let _ = after.ledger.save(&root);
            }
            return Err(error);
        }
    };
    report.notes.extend(notes);
    if !dry_run {
        all.note_sent(&sent, &report.stored_hashes);
        let unsaved = all.ledger.save(&root).err();
        report.notes.extend(unsaved.map(|error| format!("The hashes were not noted: {}.", error.message)));
    }
    let skipped: BTreeMap<_, _> = all.checkout.skipped.iter().map(|(kind, names)| (kind, names.len())).collect();
    Ok(report.with("skipped", skipped))
}

async fn refuse_conflicts(bench: &Workbench, sent: &[&Pair]) -> Result<()> {
    let conflicts: Vec<_> = sent.iter().filter(|pair| pair.is_conflict()).map(|pair| pair.difference.clone()).collect();
    if conflicts.is_empty() {
        return Ok(());
    }
    let number = count(conflicts.len(), "file");
    let message = format!("nothing was pushed: for {number}, SAP has a state that this folder has not seen");
    let is_in_conflict = |listed: &ListedObject| {
        sent.iter().any(|pair| pair.is_conflict() && pair.document.object.name.as_str() == listed.object_name)
    };
    let is_cause = |entry: &Entry| {
        entry.status == Status::Uncertain && entry.is_in_force() && entry.objects.iter().any(is_in_conflict)
    };
    // The journal only improves the advice.
    let hint = match bench.journal.list().await.unwrap_or_default().into_iter().find(is_cause) {
        Some(Entry { id, .. }) => {
            format!("Change {id} was cut short, and may have left that state. Run `vsp undo {id}`, and push again.")
        }
        None => {
            "`vsp diff` shows both sides. Merge by hand, then push with --overwrite; `vsp undo` reverses that.".into()
        }
    };
    Err(Error::new(Code::SourceDrift, message + &listed(&conflicts)).hint(hint).detail("conflicts", conflicts))
}

/// Whether deleting `whole` takes `object` with it.
fn holds(whole: &Object, object: &Object) -> bool {
    whole == object || object.container().as_ref() == Some(whole)
}

impl Comparison {
    fn steps(&self, sent: &[&Pair]) -> Result<Vec<Step>> {
        let is_removed = |pair: &&&Pair| pair.file.is_none() && pair.document.key.is_main();
        let to_delete: BTreeSet<_> = sent.iter().filter(is_removed).map(|pair| &pair.document.object).collect();
        to_delete.iter().try_for_each(|object| self.require_gone(object))?;
        let (mut steps, mut folders) = (Vec::new(), BTreeSet::new());
        for pair in sent {
            let (object, key) = (&pair.document.object, pair.document.key);
            let expected = Some(source_hash(pair.stored.as_deref().unwrap_or_default()));
            let step = |verb| Step::new(verb, object.clone()).expect(key, expected.clone());
            steps.push(match &pair.file {
                None if to_delete.contains(object) => step(Verb::Delete),
                None => step(Verb::Update).write(key, String::new()),
                Some(file) if pair.stored.is_some() || !key.is_main() => {
                    step(Verb::Update).write(key, text_of(pair, file)?)
                }
                Some(file) => {
                    folders.extend(std::iter::successors(Some(file.folder.as_str()), |folder| above(folder)));
                    self.creation(file)?.write(DocumentKey::Main, text_of(pair, file)?)
                }
            });
        }
        for folder in folders.into_iter().filter(|folder| !self.layout.exists(self.layout.package(folder))) {
            let package = Object::package(self.layout.package(folder));
            let description = self.checkout.describe(folder, &package, "")?.description;
            let parent = above(folder).map(|folder| self.layout.package(folder).clone());
            steps.push(Step::new(Verb::Create, package).placed(parent, description));
        }
        Ok(steps)
    }

    fn creation(&self, file: &File) -> Result<Step> {
        let mut object = file.document.object.clone();
        let described = self.checkout.describe(&file.folder, &object, &file.text)?;
        object.kind = object.kind.as_include(described.is_include);
        Ok(Step::new(Verb::Create, object)
            .placed(Some(self.layout.package(&file.folder).clone()), described.description))
    }

    /// An object is deleted whole, so each of its sources must have been seen here and then removed.
    fn require_gone(&self, object: &Object) -> Result<()> {
        for pair in self.pairs.iter().filter(|pair| holds(object, &pair.document.object)) {
            let path = &pair.difference.path;
            if pair.file.is_some() {
                return Err(Error::invalid(format!("the main file of {object} is gone, but {path} is still there"))
                    .hint("Remove all its files to delete it, or pull to get the main file back."));
            }
            if self.checkout.ignores(path) && pair.stored_as_file().is_some() {
                return Err(Error::invalid(format!("{object} is not deleted, as that would take the ignored {path}"))
                    .hint("Use `vsp delete` to delete it whole."));
            }
            if pair.difference.sap == Some(Edit::Added) {
                return Err(Error::new(
                    Code::SourceDrift,
                    format!("{object} has gained {path} in SAP, so it is not deleted"),
                )
                .hint("Pull, and look at it first."));
            }
        }
        Ok(())
    }

    /// Activates the user's drafts that equal their files, as a push that failed may have left them.
    /// One that a pull fetched is unfinished work from elsewhere, and gets only a note.
    async fn drafts(&self, bench: &Workbench, notes: &mut Vec<String>) -> Result<Vec<Step>> {
        let inactive = match inactive::list(&bench.sap).await {
            Err(error) if error.code == Code::NotFound || fault::is_missing_service(&error) => Vec::new(),
            other => other?,
        };
        let mut steps = Vec::new();
        let drafts = inactive.iter().map(|entry| &entry.object).filter(|draft| !draft.deleted);
        for object in drafts.filter_map(|draft| Object::from_url(&draft.uri).ok()).collect::<BTreeSet<_>>() {
            let own: Vec<_> = self.pairs.iter().filter(|pair| pair.document.object == object).collect();
            let bases: Vec<_> = own.iter().filter_map(|pair| self.ledger.files.get(&pair.name)).collect();
            if bases.is_empty() || !own.iter().all(|pair| pair.is_in_step()) {
                continue;
            }
            if bases.iter().all(|base| base.is_fetched) {
                notes.push(format!("Your draft of {object} was not made here, so it stays inactive."));
            } else {
                let expect =
                    |step: Step, pair: &&Pair| step.expect(pair.document.key, pair.stored.as_deref().map(source_hash));
                steps.push(own.iter().fold(Step::new(Verb::Update, object), expect));
            }
        }
        Ok(steps)
    }

    fn remarks(&self, left: &[&Pair], creates: bool) -> Vec<String> {
        let mut notes = self.notes.clone();
        let (missing, newer): (Vec<Difference>, _) =
            left.iter().map(|pair| pair.difference.clone()).partition(|difference| difference.local.is_some());
        for (differences, what) in [
            (missing, "Their files are gone, but they stay in SAP; --delete deletes them"),
            (newer, "Edited only in SAP, and left so; `vsp pull` fetches that"),
        ] {
            notes.extend((!differences.is_empty()).then(|| format!("{what}:{}", listed(&differences))));
        }
        let skipped: Vec<_> =
            self.checkout.skipped.iter().map(|(kind, names)| format!("{} {kind}", names.len())).collect();
        if !skipped.is_empty() {
            notes.push(format!("Skipped, as push sends only ABAP and CDS source: {}.", skipped.join(", ")));
        }
        if !self.checkout.strays.is_empty() {
            let strays = indented_list(self.checkout.strays.iter().cloned());
            notes.push(format!("Skipped, as their names are not abapGit's for any source:{strays}"));
        }
        if creates && self.checkout.has_metadata() {
            notes.push(
                "The XML files gave only descriptions: no text elements, screens or settings such as remote-enabled."
                    .into(),
            );
        }
        notes
    }

    fn note_sent(&mut self, sent: &BTreeSet<String>, stored: &BTreeMap<String, String>) {
        for pair in self.pairs.iter().filter(|pair| sent.contains(&pair.name)) {
            match pair.file.as_ref().zip(stored.get(&pair.name)) {
                Some((file, stored)) => _ = self.ledger.note(&pair.name, source_hash(&file.text), stored.clone()),
                None => drop(self.ledger.files.remove(&pair.name)),
            }
        }
    }
}

fn above(folder: &str) -> Option<&str> {
    (!folder.is_empty()).then(|| folder.rsplit_once('/').map_or("", |(above, _)| above))
}

/// Faults are found here, where the file can be named and nothing is locked yet.
fn text_of(pair: &Pair, file: &File) -> Result<String> {
    let may_be_empty = !pair.document.key.is_main() || pair.stored.is_none();
    if file.text.trim().is_empty() && !may_be_empty {
        return Err(Error::invalid(format!("{} is empty", file.path))
            .hint("To delete the object, remove its files and push with --delete."));
    }
    let text = pair.document.format().accept(&file.text).map_err(|error| error.context(&file.path))?;
    Ok(pair.document.object.kind.spec().files.text_of(&text))
}
