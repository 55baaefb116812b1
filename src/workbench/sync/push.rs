//! Sending the folder's edits to SAP as one change.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::comparison::{Comparison, UNSERVED};
use super::layout::Spelling;
use super::pair::{self, Edit, Pair, listed};
use super::steps::{self, is_creation};
use crate::abap::hash::source_hash;
use crate::abap::object::Object;
use crate::adt::{fault, inactive};
use crate::error::{Code, Error, Result};
use crate::text::count;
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
    /// Sends nothing unless every file can be carried whole.
    pub is_strict: bool,
}

pub async fn run(
    bench: &Arc<Workbench>,
    job: &Job,
    all: Comparison,
    push: PushOptions,
    options: Options,
) -> Result<Report> {
    let (root, package) = (all.checkout.root.clone(), all.ledger.package.clone());
    let may_be_refused = all.layout.has_new_name_with_hyphen();
    match send(bench, job, all, push, options.clone()).await {
        // abapGit names a package after its folder, hyphens included, and not every system takes those.
        Err(error) if may_be_refused && error.code == Code::SapError && error.status().is_some() => {
            let all = Comparison::with_names(bench, job, &root, Some(package), Spelling::Plain).await?;
            send(bench, job, all, push, options).await
        }
        outcome => outcome,
    }
}

async fn send(
    bench: &Arc<Workbench>,
    job: &Job,
    mut all: Comparison,
    push: PushOptions,
    options: Options,
) -> Result<Report> {
    if all.pairs.iter().all(|pair| pair.file.is_none()) && all.ledger.files.is_empty() && all.checkout.xml.is_empty() {
        return Err(Error::invalid(format!(
            "{} holds no ABAP or CDS sources, and no other object that vsp carries",
            all.checkout.root.display()
        ))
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
    all.skip_unserved(bench).await;
    let skipped = all.skipped_files();
    if push.is_strict && !skipped.is_empty() {
        let message = format!("nothing was pushed, as {} cannot be carried whole", count(skipped.len(), "file"));
        return Err(Error::new(
            Code::OutcomeUncertain,
            format!("{message}\n{}", all.checkout.skipped.file_notes().join("\n")),
        )
        .hint("Without --strict, push sends the rest.")
        .detail("skippedFiles", skipped));
    }
    let (sent, left) = all.choose(push.deletes);
    if !push.overwrites {
        refuse_conflicts(bench, &sent).await?;
    }
    if let Some(language) = all.other_language().filter(|_| sent.iter().any(|pair| is_creation(pair))) {
        let message =
            format!("the folder's main language is {language}, but new objects would be made in {}", all.language);
        return Err(Error::invalid(message).hint(format!("Log on with --language {language}.")));
    }
    let mut steps = steps::of(&all, &sent, options.force)?;
    let mut notes = all.remarks(&left, &steps);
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
    Ok(report.with("skipped", all.checkout.skipped.counts()).with("skippedFiles", skipped))
}

async fn refuse_conflicts(bench: &Workbench, sent: &[&Pair]) -> Result<()> {
    let conflicts: Vec<_> = pair::differences(sent.iter().copied().filter(|pair| pair.is_conflict()));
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

impl Comparison {
    /// Old releases let vsp read some kinds that they cannot write.
    async fn skip_unserved(&mut self, bench: &Workbench) {
        for pair in self.pairs.iter_mut().filter(|pair| pair.difference.local.is_some()) {
            if !bench.sap.serves(pair.document.object.kind).await {
                self.checkout.skipped.file(&pair.difference.path, UNSERVED);
                (pair.difference.local, pair.difference.sap) = (None, None);
            }
        }
    }

    /// The documents to send, and those that stay out of step. An object that is made again gets all of its own.
    fn choose(&self, deletes: bool) -> (Vec<&Pair>, Vec<&Pair>) {
        let is_edited = |pair: &Pair| pair.difference.local.is_some_and(|edit| edit != Edit::Deleted || deletes);
        let new: Vec<_> = self.differing().filter(|pair| is_edited(pair) && is_creation(pair)).collect();
        let is_of_new = |pair: &Pair| {
            let owner = pair.document.object.owner();
            let is_its = |new: &&Pair| {
                new.document.object == pair.document.object || Some(&new.document.object) == owner.as_ref()
            };
            pair.file.is_some() && new.iter().any(is_its)
        };
        self.differing().partition(|pair| is_edited(pair) || is_of_new(pair))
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

    fn remarks(&self, left: &[&Pair], steps: &[Step]) -> Vec<String> {
        let mut notes = self.notes.clone();
        let (missing, newer): (Vec<_>, Vec<_>) = left.iter().copied().partition(|pair| pair.difference.local.is_some());
        for (pairs, what) in [
            (missing, "Removed here, in whole or in part, but still in SAP; --delete deletes that"),
            (newer, "Edited only in SAP, and left so; `vsp pull` fetches that"),
        ] {
            notes.extend(
                (!pairs.is_empty()).then(|| format!("{what}:{}", listed(&pair::differences(pairs.into_iter())))),
            );
        }
        for folder in &self.layout.renamed {
            let package = self.layout.package(folder);
            if steps.iter().any(|step| step.object == Object::package(package)) {
                notes
                    .push(format!("SAP does not take abapGit's name for the package of {folder}, so it is {package}."));
            }
        }
        notes.extend(self.checkout.skipped.file_notes());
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
