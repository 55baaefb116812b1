//! The drafts among a request's objects, whoever saved them.

use std::fmt;

use futures_util::future::join_all;

use super::contents::{Item, gap};
use crate::abap::kind::Activation;
use crate::abap::object::{Document, Object};
use crate::adt::metadata::{self, Metadata};
use crate::adt::versions;
use crate::error::{Code, Result};
use crate::workbench::Workbench;

pub struct Draft {
    pub document: Document,
    /// Empty when SAP does not tell.
    pub author: String,
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let author = if self.author.is_empty() { "an unknown user" } else { &self.author };
        write!(f, "{} is inactive: it has a draft by {author}", self.document)
    }
}

/// The drafts, and what could not be read. SAP's list of inactive objects would show only the logon user's.
pub async fn among(bench: &Workbench, items: &[Item]) -> (Vec<Draft>, Vec<String>) {
    let (mut drafts, mut unread) = (Vec::new(), Vec::new());
    for (item, found) in items.iter().zip(join_all(items.iter().map(|item| of_item(bench, item))).await) {
        match found {
            Ok(found) => drafts.extend(found),
            Err(error) => unread.push(gap(&item.object, &error)),
        }
    }
    (drafts, unread)
}

async fn of_item(bench: &Workbench, item: &Item) -> Result<Vec<Draft>> {
    if item.object.kind.spec().activation == Activation::NotNeeded {
        return Ok(Vec::new());
    }
    let newest = with_drafts(bench, &item.object).await?;
    let is_held = |key| item.only.as_ref().is_none_or(|only| only.contains(&key));
    let mut drafts = Vec::new();
    for (key, state) in newest.documents().filter(|(key, state)| state.is_inactive && is_held(*key)) {
        let document = item.object.document(key);
        let listed = versions::draft_author(&bench.sap, &document).await.ok().flatten();
        drafts.push(Draft { document, author: listed.unwrap_or_else(|| state.changed_by.clone()) });
    }
    if let Some(companion) = item.object.companion().filter(|_| item.only.is_none()) {
        match with_drafts(bench, &companion).await {
            Ok(Metadata { state, .. }) if state.is_inactive => {
                drafts.push(Draft { document: companion.main(), author: state.changed_by });
            }
            Err(error) if !matches!(error.code, Code::NotFound | Code::NotSupported) => return Err(error),
            _ => {}
        }
    }
    Ok(drafts)
}

async fn with_drafts(bench: &Workbench, object: &Object) -> Result<Metadata> {
    metadata::parse(&bench.sap.send(metadata::request_for_draft(object)).await?.body)
}
