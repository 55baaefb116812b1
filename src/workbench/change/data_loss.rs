//! What activating a new definition would do to the rows of tables, which no undo brings back.

use std::collections::BTreeSet;

use super::context::TransactionContext;
use super::loss::{may_have_rows, refuse_unless_forced};
use super::phases::Planned;
use crate::abap::document::DocumentKey;
use crate::abap::format::DataRisk;
use crate::abap::kind::{Content, Loss};
use crate::abap::object::Object;
use crate::adt::usages;
use crate::error::{Code, Result};
use crate::workbench::{Workbench, query};

/// The most definitions whose users are looked up for one object.
const MAX_LOOKUPS: usize = 50;

/// Refuses such a change unless it is forced. Gives a note if it is.
pub(super) async fn check(context: &TransactionContext<'_>, item: &Planned) -> Result<Option<String>> {
    let (bench, object) = (context.bench, item.object());
    let old = item.before.as_ref().and_then(|before| before.document(DocumentKey::Main)?.active.as_deref());
    let Some(old) = old.filter(|_| item.activates) else { return Ok(None) };
    let risks = object.main().format().data_risks(old, item.text(DocumentKey::Main));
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
    match tables_using(bench, object).await? {
        Some(tables) => {
            for table in tables {
                losses.extend(may_have_rows(bench, &table).await.then(|| format!("data in {table} (which uses it)")));
            }
        }
        None => losses.push("data in any table that uses it (they cannot all be listed)".into()),
    }
    refuse_unless_forced(context, object, &losses, "change")
}

fn is_table(object: &Object) -> bool {
    object.kind.spec().lost_on_delete.contains(&Loss::Rows)
}

/// Two distinct values are enough to show one that is not initial.
async fn may_have_values(bench: &Workbench, table: &Object, column: &str) -> bool {
    let is_initial = |value: &String| value.chars().all(|c| " 0".contains(c)) || is_zero_with_separators(value);
    let is_name = column.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c));
    let statement = format!("SELECT DISTINCT {column} FROM {}", table.name);
    let is_empty = |found: query::Selection| !found.has_more && found.table.rows.iter().flatten().all(is_initial);
    !is_name || !query::select(bench, &statement, 2).await.is_ok_and(is_empty)
}

/// Such as `0.00` or `00:00:00`.
fn is_zero_with_separators(value: &str) -> bool {
    value.trim().starts_with('0') && value.trim().chars().all(|c| "0.:-".contains(c))
}

/// Directly, or through structures and other tables. `None` if they cannot all be found.
async fn tables_using(bench: &Workbench, object: &Object) -> Result<Option<Vec<Object>>> {
    let (mut seen, mut waiting) = (BTreeSet::from([object.clone()]), vec![object.clone()]);
    while let Some(next) = waiting.pop() {
        let users = match usages::find(&bench.sap, &next.uri()).await {
            _ if seen.len() > MAX_LOOKUPS => return Ok(None),
            Err(error) if error.code == Code::NotSupported => return Ok(None),
            found => found?.users,
        };
        let users = users.iter().filter_map(|user| Object::from_url(&user.uri).ok());
        waiting
            .extend(users.filter(|user| user.kind.spec().content == Content::Dictionary && seen.insert(user.clone())));
    }
    Ok(Some(seen.into_iter().filter(|other| other != object && is_table(other)).collect()))
}
