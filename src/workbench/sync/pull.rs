//! Bringing SAP's edits into the folder, without touching what was edited there.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;

use super::checkout::SETTINGS;
use super::comparison::Comparison;
use super::ledger::FILE_NAME;
use super::pair::{self, Difference, Edit, Pair, is_companion, listed};
use super::xml_update::{self, XmlOutcome, XmlUpdates};
use crate::abap::hash::source_hash;
use crate::abap::language;
use crate::error::{Code, Error, Result};
use crate::text::{self, count};
use crate::workbench::Workbench;
use crate::workbench::job::Job;
use crate::xml::Tree;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pulled {
    pub message: String,
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// Files that still differ from SAP.
    pub kept: Vec<Difference>,
    pub unchanged: usize,
    pub skipped_files: Vec<String>,
    pub skipped_objects: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Whether what was skipped counts as a failure.
    #[serde(skip)]
    pub is_strict: bool,
}

/// `deletes` removes unedited files whose objects have gone from SAP. Conflicts are an error, after the rest is done.
pub async fn run(bench: &Workbench, job: &Job, mut all: Comparison, deletes: bool) -> Result<Pulled> {
    if !all.layout.exists(&all.ledger.package) {
        return Err(Error::not_found(format!("package {} does not exist", all.ledger.package)).hint("Check its name."));
    }
    job.unless_cancelled(xml_update::look_up_types(bench, &mut all)).await?;
    tokio::task::spawn_blocking(move || write(all, deletes)).await.map_err(Error::internal)?
}

fn write(mut all: Comparison, deletes: bool) -> Result<Pulled> {
    let mut pulled = Pulled {
        skipped_files: all.skipped_files(),
        skipped_objects: all.skipped_objects(),
        unreadable: all.gaps.clone(),
        notes: all.notes().into_iter().chain(language_note(&all)).collect(),
        ..Pulled::default()
    };
    let outcome = pulled.take_all(&mut all, deletes);
    all.ledger.is_pulled = true;
    outcome.and(all.ledger.save(&all.checkout.root))?;

    let Pulled { written, removed, kept, unchanged, .. } = &pulled;
    let counts = [(removed.len(), "removed"), (kept.len(), "kept as they are"), (*unchanged, "in step")];
    let rest: String = counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!(", {n} {what}")).collect();
    let summary = format!("Pulled {}: {} written{rest}.", all.ledger.package, count(written.len(), "file"));
    let (conflicts, others): (Vec<_>, Vec<_>) =
        kept.iter().cloned().partition(|kept| kept.local.is_some() && kept.sap.is_some());
    if !conflicts.is_empty() {
        let message = format!("both sides have changed {}", count(conflicts.len(), "file"));
        return Err(Error::new(
            Code::SourceDrift,
            format!("{message}, which pull has left alone{}", listed(&conflicts)),
        )
        .hint(format!("{summary} `vsp diff` shows both sides. To take SAP's text, move the file away and pull again."))
        .detail("conflicts", conflicts)
        .detail("written", written)
        .detail("removed", removed)
        .detail("skippedFiles", &pulled.skipped_files)
        .detail("unreadable", &pulled.unreadable));
    }
    let orphans: Vec<_> = others.into_iter().filter(|kept| kept.sap.is_some()).collect();
    if !orphans.is_empty() {
        let advice =
            if deletes { "they hold more than SAP did, so remove them yourself" } else { "--delete removes them" };
        pulled.notes.push(format!("No longer in SAP, in whole or in part; {advice}:{}", listed(&orphans)));
    }
    Ok(Pulled { message: summary, ..pulled })
}

/// SAP shows texts in the logon language, and abapGit installs them as the original ones.
fn language_note(all: &Comparison) -> Option<String> {
    let original = |pair: &Pair| pair.document.format().original_language(pair.stored.as_deref()?);
    let others: BTreeSet<_> = all.pairs.iter().filter_map(original).map(|language| language.to_uppercase()).collect();
    let others: Vec<_> = others.into_iter().filter(|language| *language != all.language).collect();
    let first = others.first()?;
    Some(format!(
        "Some objects were written in {}, and their texts were read in {}. For the originals, pull into a new folder \
         with --language {first}.",
        others.join(" or "),
        all.language
    ))
}

impl Pulled {
    fn take_all(&mut self, all: &mut Comparison, deletes: bool) -> Result<()> {
        let (in_xml, own): (Vec<_>, Vec<_>) =
            std::mem::take(&mut all.pairs).into_iter().partition(|pair| pair.is_in_xml);
        let (mut updates, mut kept) = (XmlUpdates::default(), Vec::new());
        // The folder's side of a conflict can win only while it has all of the object's files.
        let whole = |pair: &Pair| pair.document.object.owner_or_self();
        let in_conflict: BTreeSet<_> = own.iter().chain(&in_xml).filter(|pair| pair.is_conflict()).map(whole).collect();
        for mut pair in own {
            let deletes = deletes && !in_conflict.contains(&whole(&pair));
            let has_file = self.take(&mut pair, all, deletes)?;
            updates.add_source(all, &pair, has_file);
            kept.extend((!pair.is_in_step()).then_some(pair));
        }
        in_xml.into_iter().for_each(|pair| updates.add_document(pair));
        for (path, outcome, pairs) in updates.apply(all, deletes)? {
            match outcome {
                XmlOutcome::Written => self.written.push(path),
                XmlOutcome::Removed => self.removed.push(path),
                XmlOutcome::Unchanged => self.unchanged += usize::from(pairs.is_empty()),
                XmlOutcome::Absent => {}
            }
            kept.extend(pairs);
        }
        kept.sort_by(|a, b| a.difference.path.cmp(&b.difference.path));
        self.kept = pair::differences(kept.iter());
        self.written.extend(write_settings(&all.checkout.root, &all.language)?);
        self.written.sort();
        self.removed.sort();
        Ok(())
    }

    /// Says whether the document has a file afterwards. The pair is left in step, unless its file is kept.
    fn take(&mut self, pair: &mut Pair, all: &mut Comparison, deletes: bool) -> Result<bool> {
        let is_missing = pair.file.is_none() && is_companion(&pair.document);
        if pair.is_in_step() && !(is_missing && pair.stored.as_deref().is_some_and(|text| !pair.is_initial(text))) {
            self.unchanged += usize::from(pair.file.is_some());
            return Ok(pair.file.is_some());
        }
        let (path, wanted) = (all.checkout.root.join(&pair.difference.path), pair.stored_as_file(&all.context()));
        // An editor may have saved while SAP was read.
        let now = path.exists().then(|| text::read(&path)).transpose()?;
        if now.as_ref() != pair.file.as_ref().map(|file| &file.text) {
            pair.difference.local = Some(Edit::Changed);
        }
        let has_file = wanted.is_some();
        match (pair.difference.local, wanted) {
            (None | Some(Edit::Deleted), Some(file)) => {
                text::write_atomically(&path, file.as_bytes())?;
                let stored = source_hash(pair.stored.as_deref().unwrap_or_default());
                all.ledger.note(&pair.name, source_hash(&file), stored).is_fetched = true;
                self.written.push(pair.difference.path.clone());
            }
            (None, None) if deletes => {
                std::fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, cause))?;
                all.ledger.files.remove(&pair.name);
                self.removed.push(pair.difference.path.clone());
            }
            _ => return Ok(now.is_some()),
        }
        (pair.difference.local, pair.difference.sap) = (None, None);
        Ok(has_file)
    }
}

/// Makes the folder a repository of abapGit's, unless it is one or lies in one. Gives the file's name if it wrote it.
fn write_settings(root: &Path, language: &str) -> Result<Option<String>> {
    if root.ancestors().take(2).any(|folder| folder.join(SETTINGS).exists()) {
        return Ok(None);
    }
    let key = language::key(language).unwrap_or_default();
    let mut data =
        Tree::record("DATA", &[("MASTER_LANGUAGE", key), ("STARTING_FOLDER", "/"), ("FOLDER_LOGIC", "PREFIX")]);
    let ignored = [FILE_NAME, ".gitignore", "README.md", "LICENSE"].map(|name| Tree::leaf("item", format!("/{name}")));
    data.children.push(Tree::with_children("IGNORE", ignored.into()));
    let text = format!("\u{feff}{}", Tree::abap_values(vec![data]).to_file());
    text::write_atomically(&root.join(SETTINGS), text.as_bytes()).map(|()| Some(SETTINGS.into()))
}
