//! What a working copy remembers of each document beside its base, as it is stored. Texts are named by their hashes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::git::Branch;
use super::ledger::Base;
use super::storage::{self, Storage};
use crate::error::Result;

const FORMAT: u64 = 1;
const REMEDY: &str = "Delete it. vsp then cannot tell a file from before the last pull, so look at `vsp diff` first.";
/// For each document, the most edits from SAP and the most texts sent that are remembered.
const MAX_REMEMBERED: usize = 16;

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
    pub moves: Vec<Move>,
    /// Oldest first. Each is noted before SAP is touched, so it may never have got there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sent: Vec<Sent>,
    /// A pull has met a conflict that is not settled yet. This is the merge with the file's side of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unresolved: Option<String>,
    /// The file as a pull found it in a conflict that has no base.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_seen: Option<String>,
    /// The folder has followed its deletion in SAP.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_deleted: bool,
}

/// A change of the base. See [`super::age::Step`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Move {
    /// `None` for a document that was new.
    pub before: Option<String>,
    pub after: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_sent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sent {
    pub text: String,
    pub base: Option<Base>,
    /// The newest change in the journal at that time. The next one of this object is the one that sent it.
    pub after_change: i64,
    /// It was undone, and taken out of this base. The ledger is saved later, so it may still have that base.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undone_from: Option<String>,
    /// The base has moved since. If SAP has this text again, somebody else has put it there.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_outdated: bool,
}

impl History {
    pub fn is_empty(&self) -> bool {
        !self.is_deleted && self.texts().next().is_none()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let moves = self.moves.iter().flat_map(|it| {
            [it.before.as_ref(), Some(&it.after), it.own.as_ref(), it.resolved.as_ref()].into_iter().flatten()
        });
        let sent = self.sent.iter().flat_map(|it| it.base.iter().map(|base| &base.file).chain([&it.text]));
        moves.chain(sent).chain(&self.first_seen).chain(&self.unresolved).map(String::as_str)
    }

    /// Many pushes do not crowd out the edits from SAP.
    pub fn add_move(&mut self, new: Move) {
        let alike: Vec<_> = (0..self.moves.len()).filter(|index| self.moves[*index].is_sent == new.is_sent).collect();
        if alike.len() >= MAX_REMEMBERED {
            self.moves.remove(alike[0]);
        }
        self.moves.push(new);
    }

    pub fn add_sent(&mut self, new: Sent) {
        self.sent.retain(|other| (&other.text, other.after_change) != (&new.text, new.after_change));
        self.sent.push(new);
        self.sent.drain(..self.sent.len().saturating_sub(MAX_REMEMBERED));
    }
}
