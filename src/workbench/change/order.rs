//! The order in which objects are created and deleted.

use std::collections::{BTreeSet, HashMap};

use super::transaction::Item;
use crate::abap::includes;
use crate::abap::kind::{Content, Kind};
use crate::workbench::journal::Action;

/// The indexes of the items with this action, each after the package or group that holds it.
pub(super) fn outermost_first(items: &[Item], action: Action) -> Vec<usize> {
    let above = |item: &&Item| {
        let package = item.before.as_ref().map_or(&item.step.attributes, |state| &state.attributes).package.as_ref()?;
        items.iter().find(|other| other.object().kind == Kind::Package && other.package == *package)
    };
    let mut order: Vec<_> = (0..items.len()).filter(|index| items[*index].action == action).collect();
    order.sort_by_cached_key(|index| {
        let item = &items[*index];
        let depth = || std::iter::successors(Some(item), above).take(items.len()).count();
        (item.object().group.is_some(), if item.object().kind == Kind::Package { depth() } else { usize::MAX })
    });
    order
}

/// The indexes of the items to delete: each before what holds it, and before what it uses, which SAP would refuse.
pub(super) fn for_deleting(items: &[Item]) -> Vec<usize> {
    let innermost_first = outermost_first(items, Action::Delete).into_iter().rev();
    let (packages, mut waiting): (Vec<_>, Vec<_>) =
        innermost_first.partition(|index| items[*index].object().kind == Kind::Package);
    let uses = uses(items, &waiting);
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let used: BTreeSet<_> = waiting.iter().filter_map(|index| uses.get(index)).flatten().collect();
        let (mut free, mut rest): (Vec<usize>, Vec<usize>) = waiting.iter().partition(|index| !used.contains(index));
        // Views can use each other in a circle.
        if free.is_empty() {
            free.push(rest.remove(0));
        }
        order.append(&mut free);
        waiting = rest;
    }
    order.extend(packages);
    order
}

/// Which of these items each one uses. A group goes with its parts, so it takes over their uses.
fn uses(items: &[Item], among: &[usize]) -> HashMap<usize, Vec<usize>> {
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
        let can_be_used = |other: &usize| match object.kind.row().content {
            Content::Abap => match items[*other].object().kind {
                Kind::GroupInclude => user == index && object.kind != Kind::FunctionGroup,
                kind => kind == Kind::Include,
            },
            _ => matches!(items[*other].object().kind, Kind::DataDefinition | Kind::Table | Kind::Structure),
        };
        let names = items[index].old_texts().flat_map(|text| match object.kind.row().content {
            Content::Abap => includes::named_in(text),
            _ => text.split(|c: char| !c.is_alphanumeric() && !"_/".contains(c)).map(str::to_uppercase).collect(),
        });
        let used = names.flat_map(|name| named(&name).collect::<Vec<_>>());
        uses.entry(user).or_default().extend(used.filter(|other| *other != index && can_be_used(other)));
    }
    uses
}
