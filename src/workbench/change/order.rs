//! The order in which objects are created and deleted.

use std::collections::{BTreeSet, HashMap};

use super::phases::Applied;
use crate::abap::includes;
use crate::abap::kind::{Content, UsedBy};
use crate::workbench::journal::Action;

/// The indexes of the items with this action, each after the package, group or owner that holds it.
pub(super) fn outermost_first(items: &[Applied], action: Action) -> Vec<usize> {
    let above = |item: &&Applied| {
        let package = item.before.as_ref().map_or(&item.step.attributes, |state| &state.attributes).package.as_ref()?;
        items.iter().find(|other| other.object().kind.is_package() && other.package == *package)
    };
    let mut order: Vec<_> = (0..items.len()).filter(|index| items[*index].action == action).collect();
    order.sort_by_cached_key(|index| {
        let item = &items[*index];
        let depth = || std::iter::successors(Some(item), above).take(items.len()).count();
        (item.object().holder().is_some(), if item.object().kind.is_package() { depth() } else { usize::MAX })
    });
    order
}

/// The indexes of the items to delete: each before what holds it, and before what it uses, which SAP would refuse.
pub(super) fn for_deleting(items: &[Applied]) -> Vec<usize> {
    let innermost_first = outermost_first(items, Action::Delete).into_iter().rev();
    let (packages, mut waiting): (Vec<_>, Vec<_>) =
        innermost_first.partition(|index| items[*index].object().kind.is_package());
    let uses = uses(items, &waiting);
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let used: BTreeSet<_> = waiting.iter().filter_map(|index| uses.get(index)).flatten().collect();
        let (mut free, mut rest): (Vec<usize>, Vec<usize>) = waiting.iter().partition(|index| !used.contains(index));
        // Views can use each other in a circle. The dictionary types that they use are not part of it.
        if free.is_empty() {
            let view = rest.iter().position(|index| !items[*index].object().kind.is_dictionary_type());
            free.push(rest.remove(view.unwrap_or(0)));
        }
        order.append(&mut free);
        waiting = rest;
    }
    order.extend(packages);
    order
}

/// Which of these items each one uses. A group goes with its members, so it takes over their uses.
fn uses(items: &[Applied], among: &[usize]) -> HashMap<usize, Vec<usize>> {
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for index in among {
        by_name.entry(items[*index].object().name.as_str()).or_default().push(*index);
    }
    let named = |name: &str| by_name.get(name).into_iter().flatten().copied();
    let mut uses: HashMap<_, Vec<_>> = HashMap::new();
    for &index in among {
        let object = items[index].object();
        let is_its_group = |other: &usize| Some(items[*other].object()) == object.container().as_ref();
        let user = object.group.iter().flat_map(|group| named(group.as_str())).find(is_its_group).unwrap_or(index);
        let can_be_used = |other: &usize| {
            let (used, is_abap) = (items[*other].object().kind, object.kind.spec().content == Content::Abap);
            // A group's include goes with its group, and only an outsider must go before it.
            let is_outsider = user == index && !object.kind.has_members();
            match used.spec().used_by {
                UsedBy::IncludeStatements => is_abap && (is_outsider || !used.is_in_group()),
                UsedBy::Definitions => !is_abap && object.kind.can_name(used),
                UsedBy::Nothing => false,
            }
        };
        let names = items[index].old_texts().flat_map(|text| match object.kind.spec().content {
            Content::Abap => includes::named_in(text),
            _ if object.kind.is_dictionary_type() => object.main().format().built_from(text),
            _ => text.split(|c: char| !c.is_alphanumeric() && !"_/".contains(c)).map(str::to_uppercase).collect(),
        });
        let used = names.flat_map(|name| named(&name).collect::<Vec<_>>());
        let owner = object.owner();
        let owners =
            owner.iter().flat_map(|owner| named(owner.name.as_str()).filter(move |it| items[*it].object() == owner));
        uses.entry(user).or_default().extend(owners);
        uses.entry(user).or_default().extend(used.filter(|other| *other != index && can_be_used(other)));
    }
    uses
}
