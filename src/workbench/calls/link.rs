//! What is directly below one node of a call tree.

use serde::Serialize;

use super::procedure::Procedure;
use crate::abap::object::Document;
use crate::error::{Code, Error, Result};

/// Why a node is below its parent, unless that is a plain call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    Implements,
    Inherits,
    /// An interface that has the other as a component.
    Includes,
    /// A method of a class, or a module of a function group.
    Member,
    /// SET HANDLER.
    Handler,
    Dynamic,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Other {
    Known(Procedure),
    /// What has no code of its own to follow.
    Named(String),
    /// A name, and why it cannot be followed.
    Gap(String, String),
}

#[derive(Clone, Debug)]
pub struct Link {
    pub other: Other,
    pub relation: Option<Relation>,
    /// The method of an interface or superclass that the call names.
    pub through: Option<String>,
    /// The source and the lines of the calls, or of the declaration.
    pub place: Option<(Document, Vec<usize>)>,
    pub is_test: bool,
    /// It is known without asking that nothing is below it.
    pub is_leaf: bool,
}

impl Link {
    pub fn new(other: Other, document: &Document, line: usize) -> Self {
        Self { place: Some((document.clone(), vec![line])), ..Self::without_place(other) }
    }

    pub fn without_place(other: Other) -> Self {
        Self { other, relation: None, through: None, place: None, is_test: false, is_leaf: false }
    }
}

#[derive(Debug, Default)]
pub struct Links {
    pub all: Vec<Link>,
    /// Why there may be more.
    pub gaps: Vec<String>,
    /// Some were left out, since the tree has no room for them.
    pub is_cut: bool,
}

impl Links {
    /// Adds the line to an equal link, if there is one.
    pub fn add(&mut self, link: Link) {
        let is_same = |known: &&mut Link| {
            (&known.other, known.relation, &known.through) == (&link.other, link.relation, &link.through)
                && known.place.as_ref().map(|place| &place.0) == link.place.as_ref().map(|place| &place.0)
        };
        match self.all.iter_mut().find(is_same) {
            Some(Link { place: Some((_, lines)), .. }) => {
                lines.extend(link.place.into_iter().flat_map(|place| place.1));
                lines.sort_unstable();
                lines.dedup();
            }
            Some(_) => {}
            None => self.all.push(link),
        }
    }

    /// `None` for a failure, which becomes a gap.
    pub fn unless_failed<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => as_gap(error).map(|gap| self.add_gap(gap)).map(|()| None),
        }
    }

    pub fn add_gap(&mut self, gap: String) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }
}

/// Its message, unless every further request would fail too.
pub fn as_gap(error: Error) -> Result<String> {
    match error.code {
        Code::LogonFailed | Code::Cancelled | Code::Config => Err(error),
        _ => Ok(error.message),
    }
}
