//! Sending the folder's edits to SAP as one change.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::comparison::{Comparison, UNSERVED};
use super::layout::Spelling;
use super::pair::{self, Edit, Pair, listed};
use super::records::{Access, Records};
use super::skipped::Skipped;
use super::steps::{self, is_creation};
use super::working_copy::from_here;
use super::{conflicts, drafts};
use crate::abap::object::Object;
use crate::error::{Code, Error, Result};
use crate::text::count;
use crate::workbench::Workbench;
use crate::workbench::change::{self, Change, Options, Report, Step, Verb};
use crate::workbench::job::Job;

#[derive(Clone, Copy)]
pub struct PushOptions {
    /// Deletes what was in step once and has no file now.
    pub deletes: bool,
    /// In a conflict that the user has been shown, the file wins.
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
    let (selection, package) = (all.selection.clone(), Some(all.records.ledger.package.clone()));
    let may_be_refused = all.layout.has_new_name_with_hyphen();
    match send(bench, job, all, push, options.clone()).await {
        // abapGit names a package after its folder, hyphens included, and not every system takes those.
        Err(error) if may_be_refused && error.code == Code::SapError && error.status().is_some() => {
            let all = Comparison::with_names(bench, job, selection, package, Access::of(&options), Spelling::Plain)
                .await?
                .narrowed()?;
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
    if all.pairs.iter().all(|pair| pair.file.is_none())
        && all.records.ledger.files.is_empty()
        && all.checkout.xml.is_empty()
    {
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
    let (sent, left) = choose(&all.pairs, &all.records, push.deletes);
    conflicts::refuse(&mut all.records, &sent, push.overwrites, "nothing was pushed")?;
    if !options.force {
        drafts::refuse_unsent(&all.pairs, &sent)?;
    }
    if let Some(language) = all.other_language().filter(|_| sent.iter().any(|pair| is_creation(pair))) {
        let message =
            format!("the folder's main language is {language}, but new objects would be made in {}", all.language);
        return Err(Error::invalid(message).hint(format!("Log on with --language {language}.")));
    }
    let (edited, saved): (Vec<_>, Vec<_>) = sent.iter().copied().partition(|pair| !pair.is_in_step());
    let mut steps = steps::of(&all, &edited, options.force)?;
    let notes = all.remarks(&left, &sent, &steps);
    steps.extend(saved.iter().map(|pair| {
        Step::new(Verb::Update, pair.document.object.clone()).expect(pair.document.key, Some(pair.stored_hash()))
    }));
    let own_files = all.pairs.iter().filter(|pair| pair.file.is_some() && !pair.is_in_xml);
    let paths =
        Arc::new(own_files.map(|it| (it.name.clone(), from_here(&all.root().join(&it.difference.path)))).collect());
    let overwritten = sent.iter().filter(|pair| pair.is_conflict() && pair.obstacle.is_none());
    let overwritten: Vec<_> =
        overwritten.filter_map(|it| Some((&it.name, it.stored_as_file(&all.context())?))).collect();
    overwritten.iter().for_each(|(name, theirs)| all.records.note_overwriting(name, theirs));
    let change = Change { title: "PushFolder", steps, options: Options { paths, ..options } };
    let outcome = send_and_note(bench, job, &mut all.records, &sent, change).await;
    let mut report = outcome.map_err(|error| with_cause(error, &all.checkout.skipped))?;
    report.notes.extend(notes);
    Ok(report.with("skipped", all.checkout.skipped.counts()).with("skippedFiles", skipped))
}

/// Runs the change that sends these documents, and makes their files the bases.
pub(super) async fn send_and_note(
    bench: &Workbench,
    job: &Job,
    records: &mut Records,
    sent: &[&Pair],
    change: Change,
) -> Result<Report> {
    if change.options.dry_run {
        return change::run(bench, job, change).await;
    }
    sent.iter().for_each(|pair| pair.text().into_iter().for_each(|text| records.note_sending(&pair.name, text)));
    // If this fails, a text that the change leaves behind shows as a conflict, which loses nothing.
    let _ = records.save_history();
    let outcome = change::run(bench, job, change).await;
    if outcome.as_ref().is_err_and(|error| error.code == Code::ActivationFailed) {
        let _ = records.save();
    }
    let mut report = outcome?;
    for pair in sent {
        match pair.text().zip(report.stored_hashes.get(&pair.name)) {
            Some((text, stored)) => records.note_sent(&pair.name, text, stored.clone()),
            None => records.forget(&pair.name),
        }
    }
    report.notes.extend(records.save().err().map(|error| format!("The hashes were not noted: {}.", error.message)));
    Ok(report)
}

/// One file that was not sent can make every source that uses its object fail.
fn with_cause(mut error: Error, skipped: &Skipped) -> Error {
    if !matches!(error.code, Code::ActivationFailed | Code::SyntaxError) {
        return error;
    }
    let (causes, paths) = (skipped.causes_of(&error.message), skipped.paths());
    if !causes.is_empty() {
        error.message =
            format!("SAP's errors name objects whose files were not sent\n{}\n{}", causes.join("\n"), error.message);
        error.hint = Some("Make those objects in SAP first, and push again.".into());
    } else if !paths.is_empty() {
        error.message +=
            &format!("\n{} could not be carried whole; `vsp diff -l` names them.", count(paths.len(), "file"));
    }
    error.detail("skippedFiles", paths)
}

/// The documents to send, and the selected ones that stay out of step. A new object gets all of its own.
fn choose<'a>(pairs: &'a [Pair], records: &Records, deletes: bool) -> (Vec<&'a Pair>, Vec<&'a Pair>) {
    let is_edited = |pair: &Pair| {
        let is_edited = pair.difference.local.is_some_and(|edit| edit != Edit::Deleted || deletes);
        pair.is_selected && (is_edited || drafts::awaits_activation(pair, records))
    };
    let new: BTreeSet<_> =
        pairs.iter().filter(|it| is_edited(it) && is_creation(it)).map(|it| &it.document.object).collect();
    let is_of_new = |pair: &Pair| {
        let object = &pair.document.object;
        let is_its = new.contains(object) || object.owner().is_some_and(|owner| new.contains(&owner));
        is_its && pair.file.is_some() && !pair.is_in_step()
    };
    let (sent, mut left): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| is_edited(pair) || is_of_new(pair));
    left.retain(|pair| pair.is_selected && !pair.is_in_step());
    (sent, left)
}

impl Comparison {
    /// Old releases let vsp read some kinds that they cannot write.
    async fn skip_unserved(&mut self, bench: &Workbench) {
        for pair in self.pairs.iter_mut().filter(|pair| pair.is_selected && pair.difference.local.is_some()) {
            if !bench.sap.serves(pair.document.object.kind).await {
                self.checkout.skipped.file(&pair.difference.path, UNSERVED);
                (pair.difference.local, pair.difference.sap) = (None, None);
            }
        }
    }

    fn remarks(&self, left: &[&Pair], sent: &[&Pair], steps: &[Step]) -> Vec<String> {
        let mut notes = self.notes.clone();
        let is_activated = |pair: &&Pair| sent.iter().any(|other| other.document.object == pair.document.object);
        for draft in self.pairs.iter().filter(|pair| pair.is_selected && pair.is_draft && !is_activated(pair)) {
            notes.push(format!("Your draft of {} was not made here, so it stays inactive.", draft.document));
        }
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
}
