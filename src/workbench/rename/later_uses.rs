//! Code that has taken up the new name since a rename. Undoing the rename would break it.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::uses;
use crate::abap::kind::Content;
use crate::abap::mentions;
use crate::abap::object::Object;
use crate::abap::type_definitions;
use crate::adt::usages;
use crate::error::{Error, Result};
use crate::text::indented_list;
use crate::workbench::Workbench;
use crate::workbench::journal::{Action, Record};

/// Gives a note if SAP cannot tell, since that must not stand in the way of an undo.
pub async fn require_none(bench: &Workbench, records: &[Record]) -> Result<Option<String>> {
    let users = match users(bench, records).await {
        Ok(users) if users.is_empty() => return Ok(None),
        Ok(users) => users,
        Err(error) => return Ok(Some(format!("Later uses of the new name were not looked for: {}.", error.message))),
    };
    let message = format!("the new name has been used since the rename:{}", indented_list(users.iter().cloned()));
    Err(Error::refused(message)
        .hint("Rename it back with `vsp rename`. To undo it and break that code, give `force` (--force).")
        .detail("users", users))
}

async fn users(bench: &Workbench, records: &[Record]) -> Result<BTreeSet<String>> {
    let is_copy = |record: &&Record| record.action() == Action::Create && record.object.owner().is_none();
    let mut uris: Vec<_> = records.iter().filter(is_copy).map(|record| record.object.uri()).collect();
    if uris.is_empty() {
        uris = new_declarations(bench, records).await?;
    }
    let lists = try_join_all(uris.iter().map(|uri| usages::find(&bench.sap, uri)).collect::<Vec<_>>()).await?;
    let is_renamed = |object: &Object| records.iter().any(|record| record.object == *object);
    let mut found = BTreeSet::new();
    for user in lists.iter().flat_map(|list| &list.users) {
        found.extend(user.usages.iter().filter_map(|usage| match &usage.place.document {
            Some(document) => (!is_renamed(&document.object)).then(|| document.object.to_string()),
            None => Some(format!("{} {}", user.r#type, user.name)),
        }));
    }
    if found.is_empty() && lists.iter().any(usages::WhereUsed::is_cut) {
        return Err(Error::limit("SAP counts more uses than it lists"));
    }
    Ok(found)
}

/// The URIs of the members that the records declare under another name than before.
async fn new_declarations(bench: &Workbench, records: &[Record]) -> Result<Vec<String>> {
    let mut uris = Vec::new();
    for record in records.iter().filter(|record| record.object.kind.spec().content == Content::Abap) {
        let Some((before, after)) = record.before.as_ref().zip(record.after.as_ref()) else { continue };
        for key in record.keys() {
            let (document, text) = (record.object.document(key), after.latest(key));
            let [old, new] = [before.latest(key), text].map(|text| type_definitions::all(text));
            let members = old.iter().zip(&new).flat_map(|(old, new)| old.members.iter().zip(&new.members));
            let renamed = members.filter(|(old, new)| old.name != new.name && new.is_declaration());
            for member in renamed.map(|(_, new)| new).collect::<Vec<_>>() {
                for mention in mentions::in_code(text, &member.name).iter().filter(|it| it.bytes.start == member.offset)
                {
                    uris.push(uses::cursor(bench, &document, "", mention).await?.uri());
                }
            }
        }
    }
    Ok(uris)
}
