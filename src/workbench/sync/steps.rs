//! From the documents that a push sends to the steps of its change.

use std::collections::BTreeSet;

use super::checkout::{File, above};
use super::comparison::{Comparison, holds_more_than_file};
use super::pair::{Edit, Pair, is_companion};
use crate::abap::files::file_mapping;
use crate::abap::format::{header_field, with_header_field};
use crate::abap::hash::source_hash;
use crate::abap::object::Object;
use crate::error::{Code, Error, Result};
use crate::workbench::change::{Step, Verb};

/// Whether deleting `whole` takes `object` with it.
fn holds(whole: &Object, object: &Object) -> bool {
    whole == object || object.holder().as_ref() == Some(whole)
}

pub fn is_creation(pair: &Pair) -> bool {
    let is_own = !is_companion(&pair.document) || pair.document.object.kind.is_package();
    pair.file.is_some() && pair.stored.is_none() && pair.document.key.is_main() && is_own
}

pub fn of(all: &Comparison, sent: &[&Pair], is_forced: bool) -> Result<Vec<Step>> {
    let is_removed = |pair: &&&Pair| pair.file.is_none() && pair.document.key.is_main();
    let to_delete: BTreeSet<_> = sent.iter().filter(is_removed).map(|pair| &pair.document.object).collect();
    to_delete.iter().try_for_each(|object| require_gone(all, object))?;
    let (mut steps, mut folders) = (Vec::new(), BTreeSet::new());
    for pair in sent {
        let (object, key) = (&pair.document.object, pair.document.key);
        let expected = Some(pair.stored_hash());
        let step = |verb| Step::new(verb, object.clone()).expect(key, expected.clone());
        let Some(file) = &pair.file else {
            steps.push(if to_delete.contains(object) {
                step(Verb::Delete)
            } else {
                step(Verb::Update).write(key, String::new())
            });
            continue;
        };
        if holds_more_than_file(pair, &all.context()) && !is_forced {
            return Err(Error::refused(format!(
                "{object} has more in SAP than {} can hold, which would be lost",
                file.path
            ))
            .hint("Change it with `vsp edit`, or push with --force."));
        }
        let text = text_of(pair, file)?;
        if !is_creation(pair) {
            // Text elements and settings come into being with a new owner.
            steps.push(step(if object.owner().is_some() { Verb::Upsert } else { Verb::Update }).write(key, text));
            continue;
        }
        folders.extend(std::iter::successors(Some(file.folder.as_str()), |folder| above(folder)));
        let attributes = sent.iter().find(|other| other.document.object == *object && is_companion(&other.document));
        let described = attributes.and_then(|other| other.file.as_ref()).unwrap_or(file);
        let folder = if object.kind.is_package() { above(&file.folder) } else { Some(file.folder.as_str()) };
        let creation = Step::new(Verb::Create, object.clone()).placed(
            folder.map(|folder| all.layout.package(folder).clone()),
            header_field(&described.text, "description"),
        );
        // A package's lock can outlast its UNLOCK, so it is not taken for nothing.
        steps.push(if object.kind.is_package() && pair.is_initial(&text) {
            creation
        } else {
            creation.write(key, text)
        });
    }
    for folder in folders.into_iter().filter(|folder| !all.layout.exists(all.layout.package(folder))) {
        let parent = above(folder).map(|folder| all.layout.package(folder).clone());
        steps.push(Step::new(Verb::Create, Object::package(all.layout.package(folder))).placed(parent, None));
    }
    Ok(steps)
}

/// An object is deleted whole, so each of its sources must have been seen here and then removed.
fn require_gone(all: &Comparison, object: &Object) -> Result<()> {
    let is_part = |pair: &&Pair| holds(object, &pair.document.object);
    let is_source = |pair: &&Pair| !is_companion(&pair.document) && pair.stored_as_file(&all.context()).is_some();
    if let Some(pair) = all.ignored.iter().filter(is_part).find(is_source) {
        let path = &pair.difference.path;
        return Err(Error::invalid(format!("{object} is not deleted, as that would take the ignored {path}"))
            .hint("Use `vsp delete` to delete it whole."));
    }
    for pair in all.pairs.iter().filter(is_part) {
        let path = &pair.difference.path;
        if pair.file.is_some() && !is_companion(&pair.document) {
            return Err(Error::invalid(format!("the main file of {object} is gone, but {path} is still there"))
                .hint("Remove all its files to delete it, or pull to get the main file back."));
        }
        // Without its file, such a part shows no difference.
        let base = all.records.base(&pair.name).filter(|_| is_companion(&pair.document));
        if base.zip(pair.stored.as_deref()).is_some_and(|(base, stored)| base.sap() != source_hash(stored)) {
            let message = format!("{} has changed in SAP, so {object} is not deleted", pair.document);
            return Err(Error::new(Code::SourceDrift, message).hint("Pull, and look at it first."));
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

/// Faults are found here, where the file can be named and nothing is locked yet.
fn text_of(pair: &Pair, file: &File) -> Result<String> {
    let may_be_empty = !pair.document.key.is_main() || pair.stored.is_none() || is_companion(&pair.document);
    if file.text.trim().is_empty() && !may_be_empty {
        return Err(Error::invalid(format!("{} is empty", file.path))
            .hint("To delete the object, remove its files and push with --delete."));
    }
    let format = pair.document.format();
    let text = format.accept(&file.text).map_err(|error| error.context(&file.path))?;
    // An XML file does not say in which language an object was first written.
    let language =
        pair.stored.as_deref().and_then(|stored| format.original_language(stored)).filter(|_| file.is_in_xml);
    let in_original = language.and_then(|language| with_header_field(&text, "originalLanguage", &language));
    Ok(in_original.unwrap_or_else(|| file_mapping(pair.document.object.kind).text_of(&text)))
}
