//! An append changes its base table, which may lie in another package.

use std::collections::BTreeSet;

use super::context::TransactionContext;
use super::phases::Planned;
use crate::abap::document::DocumentKey;
use crate::abap::object::Object;
use crate::error::{Optional, Result};
use crate::policy::Operation;
use crate::workbench::journal::Action;
use crate::workbench::locate;

/// A base that does not exist yet is part of the change, and is judged as such.
pub(super) async fn require_base_allowed(context: &TransactionContext<'_>, item: &Planned) -> Result<()> {
    let object = item.object();
    let Some(kind) = object.kind.spec().confused_with.filter(|_| !context.is_rollback) else { return Ok(()) };
    let operation = match item.action {
        Action::Create => Operation::Create,
        Action::Delete => Operation::Delete,
        Action::Update if item.due_writes().is_empty() => Operation::Activate,
        Action::Update => Operation::Update,
    };
    let texts = item.old_texts().chain([&**item.text(DocumentKey::Main)]);
    let bases: BTreeSet<_> = texts.filter_map(|text| object.main().format().prerequisite(text)).collect();
    for name in bases.iter().filter_map(|name| name.parse().ok()) {
        if let Some((base, metadata)) = locate::existing(context.bench, &Object::new(kind, name)).await.optional()? {
            let permit = context.bench.policy.permit_object(operation, &base, &metadata.guarded_package(&base)?);
            permit.map_err(|error| error.context(format_args!("{object} extends {base}")))?;
        }
    }
    Ok(())
}
