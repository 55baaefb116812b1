//! Bringing SAP's edits into XML files, each of which holds several documents and repeats some of the sources.

use std::collections::{BTreeMap, BTreeSet};

use super::checkout::Xml;
use super::comparison::Comparison;
use super::pair::{Edit, Obstacle, Pair, is_companion};
use crate::abap::document::InFolder;
use crate::abap::files::{Context, XmlFile, file_mapping, xml_file_name};
use crate::abap::object::{Document, Object};
use crate::error::{Error, Result};
use crate::text;
use crate::workbench::Workbench;

pub enum XmlOutcome {
    Written,
    Merged,
    Removed,
    Unchanged,
    Absent,
}

#[derive(Default)]
pub struct XmlUpdates {
    /// By path.
    files: BTreeMap<String, Update>,
    /// The objects whose main sources have files, and those whose files the pull has removed.
    present: BTreeSet<Object>,
    removed: BTreeSet<Object>,
}

struct Update {
    /// The content that the file starts from if it is new.
    empty: XmlFile,
    pairs: Vec<Pair>,
    /// Sources that are in step, each with SAP's text if it has a file.
    sources: Vec<(Document, Option<String>)>,
}

/// Whether SAP's text is to replace the folder's.
fn is_taken(pair: &Pair) -> bool {
    let is_unedited = matches!(pair.difference.local, None | Some(Edit::Deleted));
    is_unedited && pair.stored.is_some() && (pair.difference.sap.is_some() || pair.file.is_none())
}

fn existing<'a>(all: &'a Comparison, path: &str) -> Option<&'a Xml> {
    all.checkout.xml.get(&path.to_lowercase())
}

/// Learns the kinds of the types that the definitions to be written name.
pub async fn look_up_types(bench: &Workbench, all: &mut Comparison) -> Result<()> {
    let mut lookup = std::mem::take(&mut all.lookup);
    let taken = || {
        all.pairs
            .iter()
            .filter(|pair| pair.is_in_xml && pair.document.object.kind.is_dictionary_type())
            .filter(|pair| is_taken(pair) || pair.is_conflict())
    };
    let try_writing = |types: &_| {
        for pair in taken() {
            let known = existing(all, &pair.difference.path).map(|xml| xml.content.clone());
            let mut file = known.unwrap_or_else(|| XmlFile::empty_for(&pair.document.object));
            let _ = file.set(&pair.document, pair.stored.as_deref(), &Context { language: &all.language, types });
        }
    };
    lookup.complete_for(bench, try_writing).await?;
    all.lookup = lookup;
    Ok(())
}

impl XmlUpdates {
    fn of_file(&mut self, path: String, object: &Object) -> &mut Update {
        self.files.entry(path).or_insert_with(|| Update {
            empty: XmlFile::empty_for(object),
            pairs: Vec::new(),
            sources: Vec::new(),
        })
    }

    /// For a document with a file of its own, after the pull has dealt with it.
    pub fn add_source(&mut self, all: &Comparison, pair: &Pair, has_file: bool) {
        let Document { object, key } = &pair.document;
        if key.is_main() && (has_file || pair.file.is_some()) {
            if has_file { &mut self.present } else { &mut self.removed }.insert(object.clone());
        }
        if !pair.is_in_step() || !object.kind.is_code() || all.other_language().is_some() {
            return;
        }
        let folder = all.checkout.folder_of(&pair.difference.path);
        for other in file_mapping(object.kind).repeated_by(object) {
            let source = (pair.document.clone(), pair.stored.clone().filter(|_| has_file));
            self.of_file(all.xml_path(folder, &xml_file_name(&other)), &other).sources.push(source);
        }
    }

    pub fn add_document(&mut self, pair: Pair) {
        self.of_file(pair.difference.path.clone(), &pair.document.object).pairs.push(pair);
    }

    /// Gives each file's path, what became of it, and its documents that still differ from SAP.
    pub fn apply(mut self, all: &mut Comparison, deletes: bool) -> Result<Vec<(String, XmlOutcome, Vec<Pair>)>> {
        let files = std::mem::take(&mut self.files);
        let apply = |(path, update): (String, Update)| {
            let (outcome, kept) = self.apply_one(all, &path, update, deletes)?;
            Ok((path, outcome, kept))
        };
        files.into_iter().map(apply).collect()
    }

    /// Whether the object's files are in the folder, so that an XML file for it makes sense.
    fn is_present(&self, object: &Object, file: &XmlFile, context: &Context) -> bool {
        let main = object.owner_or_self().main();
        match main.in_folder() {
            InFolder::OwnFile => self.present.contains(&main.object),
            _ => main.object == *object || file.text(&main, context).is_some(),
        }
    }

    fn apply_one(
        &self,
        all: &mut Comparison,
        path: &str,
        update: Update,
        deletes: bool,
    ) -> Result<(XmlOutcome, Vec<Pair>)> {
        let Update { empty, mut pairs, sources } = update;
        let (place, old) = (all.checkout.root.join(path), existing(all, path));
        let as_it_is = if old.is_some() { XmlOutcome::Unchanged } else { XmlOutcome::Absent };
        let (mut file, context) = (old.map_or(&empty, |old| &old.content).clone(), all.context());
        let is_gone =
            |pair: &Pair| deletes && pair.difference.local.is_none() && pair.difference.sap == Some(Edit::Deleted);
        let subject = file.object.owner_or_self();
        let is_main_gone = |pair: &Pair| pair.document == subject.main() && is_gone(pair);
        let goes = old.is_some() && (self.removed.contains(&subject) || pairs.iter().any(is_main_gone));
        // What vsp does not carry may have its only copy there.
        let is_removed = goes && pairs.iter().all(|pair| pair.difference.local.is_none()) && file.left_out().is_empty();
        let (mut done, mut merged) = (Vec::new(), Vec::new());
        for (index, pair) in pairs.iter().enumerate().filter(|_| is_removed || !goes) {
            // An index or a module can go while the file stays.
            let object = &pair.document.object;
            let goes_alone =
                self.removed.contains(object) || (object.owner().is_some() && !is_companion(&pair.document));
            let is_edited_out = old.is_some() && pair.difference.local == Some(Edit::Deleted);
            if is_removed || (is_gone(pair) && goes_alone) {
                file.set(&pair.document, None, &context)?;
                done.push((index, None));
            } else if is_taken(pair) && !is_edited_out && self.is_present(&pair.document.object, &file, &context) {
                file.set(&pair.document, pair.stored.as_deref(), &context).map_err(|error| error.context(path))?;
                done.push((index, file.text(&pair.document, &context)));
            } else if let Some(both) = pair.is_conflict().then(|| pair.merged(&all.records, &context)).flatten() {
                let mut with_both = file.clone();
                if with_both.set(&pair.document, Some(&both.with_own_side), &context).is_ok() {
                    file = with_both;
                    merged.extend(pair.stored_as_file(&context).map(|theirs| (index, theirs, both)));
                }
            }
        }
        // An include's file holds nothing else. Any other comes into being with its object's attributes.
        if !goes && (!file.is_empty() || file.object.holder().is_some()) && !all.checkout.ignores(path) {
            for (document, source) in &sources {
                file.repeat(document, source.as_deref());
            }
        }
        let is_changed = is_removed || (file != *old.map_or(&empty, |old| &old.content) && !file.is_empty());
        // An editor may have saved while SAP was read.
        if is_changed && place.exists().then(|| text::read(&place)).transpose()?.as_ref() != old.map(|old| &old.text) {
            done.iter().for_each(|(index, _)| pairs[*index].difference.local = Some(Edit::Changed));
            pairs.retain(|pair| !pair.is_in_step());
            return Ok((as_it_is, pairs));
        }
        let outcome = match (is_removed, is_changed) {
            (true, _) => std::fs::remove_file(&place)
                .map(|()| XmlOutcome::Removed)
                .map_err(|cause| Error::file("remove", &place, cause))?,
            (_, true) => {
                text::write_atomically(&place, file.to_text().as_bytes())?;
                if merged.is_empty() { XmlOutcome::Written } else { XmlOutcome::Merged }
            }
            _ => as_it_is,
        };
        for (index, text) in done {
            let pair = &mut pairs[index];
            match text.filter(|text| !text.is_empty() && pair.stored.is_some()) {
                Some(text) => all.records.note_arrived(&pair.name, &text, pair.stored_hash(), None).is_fetched = true,
                None if pair.stored.is_none() => all.records.note_deleted(&pair.name),
                None => all.records.forget(&pair.name),
            }
            (pair.difference.local, pair.difference.sap) = (None, None);
        }
        for (index, theirs, both) in merged {
            let pair = &mut pairs[index];
            all.records.note_merged(&pair.name, &theirs, pair.stored_hash(), pair.text(), &both);
            pair.obstacle = (!both.is_clean).then_some(Obstacle::Unresolved);
            pair.difference.sap = pair.difference.sap.filter(|_| !both.is_clean);
        }
        pairs.retain(|pair| !pair.is_in_step());
        Ok((outcome, pairs))
    }
}
