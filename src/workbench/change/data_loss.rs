//! What activating a new definition would do to the rows of tables, which no undo brings back.

use super::context::TransactionContext;
use super::loss::refuse_unless_forced;
use super::phases::Planned;
use super::renamed_types;
use super::table_data::{self, is_table, may_have_rows, may_have_values};
use crate::abap::document::DocumentKey;
use crate::abap::format::DataRisk;
use crate::abap::object::Object;
use crate::error::Result;

/// Refuses such a change unless it is forced. Gives a note if it is. `renamed` holds types that only change their names.
pub(super) async fn check(
    context: &TransactionContext<'_>,
    item: &Planned,
    renamed: &[(Object, Object)],
) -> Result<Option<String>> {
    let (bench, object) = (context.bench, item.object());
    let old = item.before.as_ref().and_then(|before| before.document(DocumentKey::Main)?.active.as_deref());
    let Some(old) = old.filter(|_| item.activates) else { return Ok(None) };
    let risks = object
        .main()
        .format()
        .data_risks(&renamed_types::applied_to(old, object, renamed), item.text(DocumentKey::Main));
    if risks.is_empty() {
        return Ok(None);
    }
    let mut losses = Vec::new();
    if is_table(object) && may_have_rows(bench, object).await {
        for risk in &risks {
            match risk {
                DataRisk::Column(column) if !may_have_values(bench, object, column).await => {}
                DataRisk::Column(column) => losses.push(format!("the values of its column {column}")),
                DataRisk::Rows(how) => losses.push(format!("some of its data ({how})")),
            }
        }
    }
    losses.extend(table_data::in_users(bench, item, |_| false).await?);
    refuse_unless_forced(context, object, &losses, "change")
}
