//! Trying an edit of a JSON text before any lock, so that a wrong field blocks nobody.

use futures_util::future::try_join_all;

use super::context::TransactionContext;
use super::phases::Surveyed;
use crate::error::Result;
use crate::workbench::journal::Action;
use crate::workbench::snapshot::{self, Extent};

pub(super) async fn run(context: &TransactionContext<'_>, items: &[Surveyed]) -> Result<()> {
    let edited = items.iter().filter(|item| item.action == Action::Update && !context.options.dry_run);
    try_join_all(edited.map(|item| check(context, item)).collect::<Vec<_>>()).await.map(drop)
}

/// An edit that does not apply is left to the read under the lock, which can tell why.
async fn check(context: &TransactionContext<'_>, item: &Surveyed) -> Result<()> {
    let object = item.object();
    for &key in item.step.partly_edited.iter().filter(|key| object.document(**key).format().is_json()) {
        let Some(seen) = snapshot::take(&context.bench.sap, object, &[key], Extent::Named).await? else { continue };
        let mut edits = item.step.edits.iter().filter(|(other, _)| *other == key);
        let Ok(text) = edits.try_fold(seen.state.latest(key).to_string(), |text, (_, edit)| edit(&text)) else {
            continue;
        };
        let document = object.document(key);
        document.format().accept(&text).map_err(|error| error.context(&document))?;
    }
    Ok(())
}
