//! A dictionary type that a change replaces by an equal one of another name. Tables that use it lose no data.

use super::phases::Inspected;
use crate::abap::document::DocumentKey::Main;
use crate::abap::mentions;
use crate::abap::object::Object;
use crate::workbench::journal::Action;

/// The definition that an object is created with, also by an undo.
fn first_text(item: &Inspected) -> Option<String> {
    if let Some(reversal) = &item.step.reverses {
        return Some(reversal.record.before.as_ref()?.latest(Main).to_string());
    }
    let mut edits = item.step.edits.iter().filter(|(key, _)| *key == Main);
    edits.try_fold(String::new(), |text, (_, edit)| edit(&text).ok())
}

/// The new type that takes the place of this one, which is to be deleted.
pub(super) fn successor<'a>(item: &Inspected, mut all: impl Iterator<Item = &'a Inspected>) -> Option<&'a Object> {
    let old = item.before.as_ref()?.document(Main)?.active.as_deref()?;
    let (object, is_deleted) = (item.object(), item.action == Action::Delete);
    let format = (is_deleted && object.kind.is_dictionary_type()).then(|| object.main().format())?;
    let is_equal = |new: String| format.data_risks(old, &new).is_empty() && format.data_risks(&new, old).is_empty();
    let takes_its_place = |other: &&Inspected| {
        other.action == Action::Create && other.object().kind == object.kind && first_text(other).is_some_and(is_equal)
    };
    all.find(takes_its_place).map(|other| other.object())
}

/// A user's definition with each such type under its new name. `renamed` holds pairs of an old and a new type.
pub(super) fn applied_to(text: &str, user: &Object, renamed: &[(Object, Object)]) -> String {
    renamed.iter().filter(|(old, _)| user.kind.can_name(old.kind)).fold(text.into(), |text, (old, new)| {
        let places = mentions::in_definition(&text, user.kind, old.kind, old.name.as_str());
        mentions::renamed(&text, places, new.name.as_str())
    })
}

pub(super) fn all(items: &[&Inspected]) -> Vec<(Object, Object)> {
    let pair = |item: &&Inspected| Some((item.object().clone(), successor(item, items.iter().copied())?.clone()));
    items.iter().filter_map(pair).collect()
}
