//! Which tables hold data, as far as the logon client shows. In doubt they do.

use std::collections::BTreeSet;

use super::phases::Inspected;
use crate::abap::kind::Loss;
use crate::abap::object::Object;
use crate::adt::usages;
use crate::error::{Code, Optional, Result};
use crate::workbench::{Workbench, locate, query};

/// The most definitions whose users are looked up for one object.
const MAX_LOOKUPS: usize = 50;
/// The ABAP type kinds in which a zero is a value like any other: text and string.
const TEXT_TYPES: [&str; 2] = ["C", "g"];

pub(super) fn is_table(object: &Object) -> bool {
    object.kind.spec().lost_on_delete.contains(&Loss::Rows)
}

pub(super) async fn may_have_rows(bench: &Workbench, table: &Object) -> bool {
    let statement = format!("SELECT * FROM {}", table.name);
    !query::select(bench, &statement, 1).await.is_ok_and(|found| found.table.rows.is_empty())
}

/// Of two distinct values, at least one is not initial.
pub(super) async fn may_have_values(bench: &Workbench, table: &Object, column: &str) -> bool {
    let is_empty = |query::Selection { table, has_more, .. }| {
        let is_text = table.columns.iter().any(|column| TEXT_TYPES.contains(&column.r#type.as_str()));
        let is_initial = |value: &String| value.chars().all(|c| c == ' ' || (!is_text && "0.:-".contains(c)));
        !has_more && table.rows.iter().flatten().all(is_initial)
    };
    let is_name = column.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c));
    !is_name
        || !query::select(bench, &format!("SELECT DISTINCT {column} FROM {}", table.name), 1).await.is_ok_and(is_empty)
}

/// A phrase for each table with rows that uses the object, directly or through other types and tables.
/// Definitions for which `is_passed_over` holds do not count.
pub(super) async fn in_users(
    bench: &Workbench,
    item: &Inspected,
    is_passed_over: impl Fn(&Object) -> bool,
) -> Result<Vec<String>> {
    let object = item.object();
    let unlisted = || Ok(vec!["data in any table that uses it (they cannot all be listed)".into()]);
    let (mut seen, mut waiting) = (BTreeSet::from([object.clone()]), vec![object.clone()]);
    // An append's fields are its base's.
    let base =
        item.old_texts().find_map(|text| object.main().format().prerequisite(text)).and_then(|it| it.parse().ok());
    if let Some((base, kind)) = base.zip(object.kind.spec().confused_with) {
        let base = locate::existing(bench, &Object::new(kind, base)).await.optional()?.map(|(base, _)| base);
        waiting.extend(base.filter(|base| !is_passed_over(base) && seen.insert(base.clone())));
    }
    while let Some(next) = waiting.pop() {
        let users = match usages::find(&bench.sap, &next.uri()).await {
            _ if seen.len() > MAX_LOOKUPS => return unlisted(),
            Err(error) if error.code == Code::NotSupported => return unlisted(),
            found => found?.users,
        };
        let users = users.iter().filter_map(|user| Object::from_url(&user.uri).ok());
        let definitions = users.filter(|user| user.kind.is_dictionary_type() && !is_passed_over(user));
        waiting.extend(definitions.filter(|user| seen.insert(user.clone())));
    }
    let mut phrases = Vec::new();
    for table in seen.iter().filter(|other| *other != object && is_table(other)) {
        phrases.extend(may_have_rows(bench, table).await.then(|| format!("data in {table} (which uses it)")));
    }
    Ok(phrases)
}
