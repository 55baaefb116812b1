//! Which objects must wait until others are active. Without such objects, a change has one activation.

use super::phases::{Planned, Wave};
use crate::abap::document::DocumentKey;
use crate::abap::kind::{Create, UsedBy};
use crate::workbench::journal::Action;

pub(super) fn assign(items: &mut [Planned]) {
    let is_dictionary =
        |item: &Planned| item.object().owner().map_or(item.object().kind, |it| it.kind).is_dictionary_type();
    let wave_of = |item: &Planned| {
        let is_own_creation = item.object().kind.spec().create != Create::WithOwner;
        let owner = item.object().owner().filter(|_| is_own_creation).map(|owner| owner.name.to_string());
        let name = owner.or_else(|| item.object().main().format().prerequisite(item.text(DocumentKey::Main)))?;
        // An object of another kind can have the same name.
        let is_needed = |other: &&Planned| {
            let (object, is_for_tables) = (other.object(), item.object().kind.spec().collection.starts_with("ddic/"));
            let is_usable = object.kind.spec().used_by == UsedBy::Definitions;
            other.activates && object.name.as_str() == name && is_usable && is_dictionary(other) == is_for_tables
        };
        items.iter().find(is_needed).map(|other| if is_dictionary(other) { Wave::AfterDictionary } else { Wave::Last })
    };
    let waves: Vec<_> =
        items.iter().map(|item| (item.action == Action::Create).then(|| wave_of(item)).flatten()).collect();
    let is_split = waves.contains(&Some(Wave::AfterDictionary));
    for (item, wave) in items.iter_mut().zip(waves) {
        item.saved_in = wave.unwrap_or_default();
        // Code may use the fields of a new append.
        item.activated_in =
            wave.unwrap_or(if is_split && !is_dictionary(item) { Wave::AfterDictionary } else { Wave::First });
    }
}
