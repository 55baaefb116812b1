//! Telling a reader that a text is not the active one, and whose it is.

use futures_util::future::join_all;

use super::{Workbench, user};
use crate::abap::object::Document;
use crate::adt::source::{Source, Version};
use crate::adt::{inactive, metadata, versions};
use crate::text::count;

/// For so many drafts the author is looked up, or the name is given.
const MAX_NAMED: usize = 20;

/// Whether SAP's reply shows that it is a draft. It costs no request.
pub fn is_evident(document: &Document, source: &Source) -> bool {
    !document.is_live() && inactive::is_draft(source) == Some(true)
}

/// For a text that was read as this version. Where the reply does not tell, `may_ask` allows a request for the
/// metadata. An active text with a usual ETag costs none.
pub async fn of_one(
    bench: &Workbench,
    document: &Document,
    source: &Source,
    version: Version,
    may_ask: bool,
) -> Option<String> {
    let is_draft = match inactive::is_draft(source) {
        _ if document.is_live() => false,
        Some(is_draft) => is_draft,
        None if may_ask && version != Version::Active => {
            let request = if version == Version::Inactive { metadata::request_for_draft } else { metadata::request };
            match bench.sap.send(request(&document.object)).await.and_then(|reply| metadata::parse(&reply.body)) {
                Ok(metadata) => metadata.inactive_document(document.key).is_some(),
                Err(error) => return Some(format!("Whether {document} is a draft is unknown: {}", error.message)),
            }
        }
        None => false,
    };
    if is_draft { Some(describe(bench, document).await) } else { None }
}

/// For texts that are known to be drafts.
pub async fn of_all(bench: &Workbench, drafts: &[Document]) -> Vec<String> {
    let (named, rest) = drafts.split_at(drafts.len().min(MAX_NAMED));
    let mut notes = join_all(named.iter().map(|document| describe(bench, document)).collect::<Vec<_>>()).await;
    notes.extend((!rest.is_empty()).then(|| format!("Drafts too: {}.", count(rest.len(), "further source"))));
    notes
}

/// A plain read also gives a colleague's draft, if the object has never been active.
async fn describe(bench: &Workbench, document: &Document) -> String {
    let whose = match author(bench, document).await {
        Some(author) if matches!(user::is(bench, &author).await, Ok(Some(true))) => "your draft".into(),
        Some(author) => format!("a draft by {author}"),
        None => "a draft whose author SAP does not tell".into(),
    };
    format!("{document} is shown as {whose}, which is not active.")
}

async fn author(bench: &Workbench, document: &Document) -> Option<String> {
    if let Ok(Some(author)) = versions::draft_author(&bench.sap, document).await {
        return Some(author);
    }
    let reply = bench.sap.send(metadata::request_for_draft(&document.object)).await.ok()?;
    let author = metadata::parse(&reply.body).ok()?.inactive_document(document.key)?.changed_by.clone();
    (!author.is_empty()).then_some(author)
}
