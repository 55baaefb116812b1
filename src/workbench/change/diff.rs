//! Unified diffs, under abapGit's file names.

use std::time::Duration;

use similar::TextDiff;

use crate::abap::hash::normalize;
use crate::workbench::journal::Record;
use crate::workbench::state::DocumentState;

/// After this, a diff is finished coarsely.
const DIFF_EFFORT: Duration = Duration::from_secs(2);

pub fn diff(record: &Record) -> String {
    let states = [record.before.as_ref(), record.after.as_ref()];
    let of_document = |key| {
        let [old, new] = states.map(|state| state.map(|state| &**state.latest(key)));
        unified(&record.object.document(key).file_name(), old, new)
    };
    let description = record.sets_description.then(|| {
        let [old, new] = states.map(|state| state.map(|state| state.attributes.description.as_str()));
        unified(&format!("{}.description", record.object.main().file_name()), old, new)
    });
    let package = record.is_move.then(|| {
        let [old, new] = record.packages().map(|package| package.map(|name| name.as_str()));
        unified(&format!("{}.package", record.object.main().file_name()), old, new)
    });
    record.keys().into_iter().map(of_document).chain(description).chain(package).collect()
}

/// From the active texts to the drafts that a change found.
pub fn draft_diff(record: &Record) -> String {
    let of_document = |old: &DocumentState| {
        Some(unified(&record.object.document(old.key).file_name(), old.active.as_deref(), Some(old.draft.as_deref()?)))
    };
    record.before.iter().flat_map(|state| &state.documents).filter_map(of_document).collect()
}

/// One file's unified diff. `None` is a side on which it does not exist.
pub fn unified(file: &str, old: Option<&str>, new: Option<&str>) -> String {
    unified_between((file, old), (file, new))
}

/// The same for two files, each a name and its text.
pub fn unified_between(old: (&str, Option<&str>), new: (&str, Option<&str>)) -> String {
    let [(old, old_name), (new, new_name)] = [(old, "a"), (new, "b")].map(|((file, text), side)| {
        let name = text.map_or("/dev/null".into(), |_| format!("{side}/{file}"));
        (text.map(normalize).filter(|text| !text.is_empty()).map(|text| text + "\n").unwrap_or_default(), name)
    });
    if old == new {
        return String::new();
    }
    let lines = TextDiff::configure().timeout(DIFF_EFFORT).diff_lines(&old, &new);
    lines.unified_diff().header(&old_name, &new_name).to_string()
}
