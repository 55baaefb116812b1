//! What a working copy remembers of each document beside its base, as it is stored. Texts are named by their hashes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ledger::Base;
use super::storage::{self, Storage};
use crate::error::Result;

const FORMAT: u64 = 1;
const REMEDY: &str = "Delete it. vsp then cannot tell a file from before the last pull, so look at `vsp diff` first.";
/// For each document, the most edits from SAP and the most texts sent that are remembered.
pub const MAX_REMEMBERED: usize = 16;

/// One of the files in `.vsp/`: a value for each document.
#[derive(Serialize, Deserialize)]
pub struct ByDocument<T> {
    format: u64,
    /// The package, system and client that it is about.
    tie: String,
    pub documents: BTreeMap<String, T>,
    #[serde(skip)]
    pub is_new: bool,
}

impl<T: Serialize + serde::de::DeserializeOwned> ByDocument<T> {
    /// One that is about another package or system counts as empty.
    pub fn read(storage: &Storage, name: &str, tie: String) -> Result<Self> {
        let known = storage::read_json::<Self>(&storage.path(name), FORMAT, REMEDY)?.filter(|known| known.tie == tie);
        Ok(known.unwrap_or(Self { format: FORMAT, tie, documents: BTreeMap::new(), is_new: true }))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct History {
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrived: Vec<Arrived>,
    /// Oldest first. Each is noted before SAP is touched, so it may never have got there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sent: Vec<Sent>,
    /// A pull has left markers, and nobody has said that the conflict is settled.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unresolved: bool,
    /// The file as a pull found it in a conflict that has no base.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_seen: Option<String>,
}

/// The base has moved on because of an edit that was not sent from here.
#[derive(Serialize, Deserialize)]
pub struct Arrived {
    /// `None` for a document that was new.
    pub before: Option<String>,
    pub after: String,
    /// The edited file that it was merged into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own: Option<String>,
    /// The file as it was last resolved. What that lacks was left out on purpose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolved: Option<String>,
    /// What git had checked out at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sent {
    pub text: String,
    pub base: Option<Base>,
    /// The newest change in the journal at that time. The next one of this object is the one that sent it.
    pub after_change: i64,
}

impl History {
    pub fn is_empty(&self) -> bool {
        self.arrived.is_empty() && self.sent.is_empty() && !self.is_unresolved && self.first_seen.is_none()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let arrived = self.arrived.iter().flat_map(|it| {
            [it.before.as_ref(), Some(&it.after), it.own.as_ref(), it.resolved.as_ref()].into_iter().flatten()
        });
        let sent = self.sent.iter().flat_map(|it| it.base.iter().map(|base| &base.file).chain([&it.text]));
        arrived.chain(sent).chain(&self.first_seen).map(String::as_str)
    }
}

pub fn push_bounded<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
    list.drain(..list.len().saturating_sub(MAX_REMEMBERED));
}
