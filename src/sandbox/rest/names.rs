//! The names that a new object may have.

use super::call::Call;
use crate::abap::kind::Kind;
use crate::sandbox::address::{Address, noun};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::namespaced;

/// Kinds whose names must differ from each other's.
const NAME_SPACES: [&[Kind]; 2] = [
    &[Kind::Program, Kind::Include, Kind::GroupInclude],
    &[
        Kind::Class,
        Kind::Interface,
        Kind::Table,
        Kind::Structure,
        Kind::DataElement,
        Kind::TableType,
        Kind::DataDefinition,
        Kind::View,
    ],
];

/// SAP prescribes how some function modules start, so these are no breach of its namespace.
const PRESCRIBED_MODULES: &[&str] = &[
    "CONVERSION_EXIT_",
    "DEQUEUE_",
    "ENQUEUE_",
    "FIELD_EXIT_",
    "TABLEFRAME_",
    "TABLEPROC_",
    "VIEWFRAME_",
    "VIEWPROC_",
];

fn longest(kind: Kind) -> usize {
    match kind {
        Kind::NumberRange => 10,
        Kind::ChangeDocument => 15,
        Kind::Table | Kind::LockObject => 16,
        Kind::MessageClass | Kind::LogObject => 20,
        Kind::FunctionGroup | Kind::ServiceBinding => 26,
        Kind::Program | Kind::Include | Kind::GroupInclude | Kind::Transformation => 40,
        _ => 30,
    }
}

pub fn check(collection: &Address, name: &str) -> Outcome<()> {
    let (kind, longest) = (collection.kind, longest(collection.kind));
    if kind == Kind::TypeGroup && (name.len() > 5 || name.contains('_')) {
        return Err(Fault::no_access("The name of a type group has at most five characters, and no underscore"));
    }
    let bare = match name.split('/').collect::<Vec<_>>().as_slice() {
        ["", namespace, bare] if !namespace.is_empty() => format!("Z{namespace}{bare}"),
        _ if kind == Kind::Package && name.starts_with('$') => name.replacen('$', "Z", 1),
        _ if kind == Kind::LockObject => name.replacen('E', "", 1),
        _ => name.to_owned(),
    };
    let (reserved, group_prefix) = (!bare.starts_with(['Y', 'Z']), namespaced("L", &collection.group, ""));
    let is_allowed = |c: char| match c {
        '=' => matches!(kind, Kind::Program | Kind::Include),
        '~' => kind == Kind::TableIndex,
        _ => c.is_ascii_alphanumeric() || c == '_',
    };
    let problem = match kind {
        _ if name.len() > longest => format!("is longer than {longest} characters"),
        _ if !bare.chars().all(is_allowed) => "has a character that is not allowed".into(),
        Kind::GroupInclude if name.starts_with(&group_prefix) => return Ok(()),
        Kind::GroupInclude => format!("does not start with {group_prefix}"),
        Kind::FunctionModule if PRESCRIBED_MODULES.iter().any(|start| name.starts_with(start)) => return Ok(()),
        Kind::LockObject if !name.rsplit('/').next().is_some_and(|own| own.starts_with('E')) => {
            "does not start with E".into()
        }
        Kind::TableIndex if !name.split_once('~').is_some_and(|(_, id)| (1..=3).contains(&id.len())) => {
            "is not the table's name, a tilde and up to three characters".into()
        }
        _ if reserved => "is not in the customer namespace".into(),
        _ => return Ok(()),
    };
    Err(Fault::new(400, "ExceptionResourceCreationFailure", format!("The name \"{name}\" {problem}")))
}

pub fn check_unused(call: &Call, kind: Kind, name: &str) -> Outcome<()> {
    let clashes = |other: Kind| NAME_SPACES.iter().any(|set| set.contains(&kind) && set.contains(&other));
    let other = call.db.named(name)?.into_iter().find(|other| clashes(other.kind));
    let Some(taken) = call.db.find(kind, name)?.or(other) else { return Ok(()) };
    Err(if matches!(kind, Kind::Program | Kind::Include) {
        let text = format!("A program or include already exists with the name {name}.");
        Fault::new(500, "ExceptionResourceCreationFailure", text)
    } else {
        let text = format!("Resource {} {name} does already exist.", noun(taken.kind));
        Fault::new(400, "ExceptionResourceAlreadyExists", text)
    })
}
